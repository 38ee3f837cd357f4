"""Checks that functions run first: that arguments are valid and optional packages installed."""
