"""Questions about a maze."""
