"""What a search works on."""

from functools import partial
from typing import NamedTuple

from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves


class Problem(NamedTuple):
    """A maze's question in cell numbers."""

    grid: Grid
    moves: Moves
    start: int
    goals: frozenset[int]


new_problem = partial(tuple.__new__, Problem)  # skips the named tuple's Python-level __new__
