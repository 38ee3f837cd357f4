"""Make mazes. A seed gives the same maze on every Python and in every release."""

from ratmaze.generate._braid import braid
from ratmaze.generate._caves import caves
from ratmaze.generate._perfect import perfect
from ratmaze.generate._scatter import scatter

__all__ = ["braid", "caves", "perfect", "scatter"]
