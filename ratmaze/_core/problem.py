"""What a search works on."""

from typing import NamedTuple

from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves


class Problem(NamedTuple):
    """A maze's question in cell numbers."""

    grid: Grid
    moves: Moves
    start: int
    goals: frozenset[int]
