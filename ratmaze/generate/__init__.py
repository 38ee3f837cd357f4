"""Make mazes. A seed gives the same maze on every Python and in every release."""

from ratmaze.generate.braiding import braid
from ratmaze.generate.cave_growth import caves
from ratmaze.generate.dungeons import dungeon
from ratmaze.generate.perfect_mazes import perfect
from ratmaze.generate.scattering import scatter
from ratmaze.generate.tilings import tiled

__all__ = ["braid", "caves", "dungeon", "perfect", "scatter", "tiled"]
