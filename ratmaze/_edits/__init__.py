"""Make a changed maze from an old one, sharing all that has not changed."""
