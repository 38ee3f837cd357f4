"""What it takes to be a solver."""

from typing import Protocol, runtime_checkable

from ratmaze.maze import Maze
from ratmaze.solution import Solution


@runtime_checkable
class Solver(Protocol):
    """A way of searching. Any object with this one method can be passed to :func:`solve`."""

    def solve(self, maze: Maze, /) -> Solution:
        """Search from the maze's start to any of its goals."""
