"""The shortest-path solver."""

import attrs

from ratmaze._search.choice import cheapest_path
from ratmaze.maze import Maze, problem_of
from ratmaze.solution import Solution, solution_of


@attrs.frozen
class ShortestPathSolver:
    """Finds a path of the least cost, by whichever method suits the maze.

    It takes at most about linear time, times a logarithm with costs or diagonals, and often far
    less; see :doc:`/algorithms`. The same question always gives the same path. It keeps no record
    of explored cells.

    >>> ShortestPathSolver().solve(Maze.blank(2, 2, costs=[[1, 9], [2, 1]])).path.letters
    'DR'
    """

    def solve(self, maze: Maze) -> Solution:
        """Search the maze."""
        return solution_of(maze, cheapest_path(problem_of(maze)) or [])
