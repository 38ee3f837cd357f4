"""Make mazes. A seed gives the same maze on every Python and in every release."""

from ratmaze.generate._scatter import scatter

__all__ = ["scatter"]
