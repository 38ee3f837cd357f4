"""The shortest-path solver."""

from functools import cache
from importlib import import_module
from types import ModuleType

import attrs

from ratmaze.maze import Maze, problem_of
from ratmaze.solution import Solution, solution_of
from ratmaze.solvers.protocol import Solver


@attrs.frozen
class ShortestPathSolver(Solver):
    """Finds a path of the least cost, by whichever method suits the maze.

    It takes at most about linear time, times a logarithm with costs or diagonals, and often far
    less; see :doc:`/algorithms`. The same question always gives the same path. It keeps no record
    of explored cells.

    >>> ShortestPathSolver().solve(Maze.blank(2, 2, costs=[[1, 9], [2, 1]])).path.letters
    'DR'
    """

    def solve(self, maze: Maze) -> Solution:
        """Search the maze."""
        return solution_of(maze, _choice().cheapest_path(problem_of(maze)) or [])


@cache
def _choice() -> ModuleType:
    """The searches, loaded on first use. An import in each call would slow the quickest."""
    return import_module("ratmaze._search.choice")
