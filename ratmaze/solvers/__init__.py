"""Ways of searching a maze."""
