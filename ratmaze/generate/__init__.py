"""Make mazes. A seed gives the same maze on every Python and in every release."""

from ratmaze.carving_record import Carving
from ratmaze.generate.braiding import braid
from ratmaze.generate.cellular_caves import caves
from ratmaze.generate.dungeons import dungeon
from ratmaze.generate.perfect_mazes import Algorithm, carving, perfect
from ratmaze.generate.scattered_walls import scatter
from ratmaze.generate.tiled_mazes import tiled
from ratmaze.generate.tilings import Tiling

__all__ = [
    "Algorithm",
    "Carving",
    "Tiling",
    "braid",
    "carving",
    "caves",
    "dungeon",
    "perfect",
    "scatter",
    "tiled",
]
