"""A rat that sees only the cells beside it, and the strategies that lead it through a maze."""
