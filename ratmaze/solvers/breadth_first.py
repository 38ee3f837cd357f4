"""The breadth-first solver."""

import attrs

from ratmaze._search.waves import fewest_steps
from ratmaze.maze import Maze, as_maze
from ratmaze.solution import Solution


@attrs.frozen
class BreadthFirstSolver:
    """Finds a path of the fewest steps, in linear time.

    With costs or diagonals that need not be the cheapest path; :func:`shortest_path` finds that.
    The solution's ``explored`` is the other cells that the search reached.

    >>> solve([[0, 0, 0], [0, 0, 0]], goal=(1, 0), solver=BreadthFirstSolver()).marks()
    [[2, 3, 0], [2, 0, 0]]
    """

    def solve(self, maze: Maze) -> Solution:
        """Search the maze."""
        return Solution._of(maze, *fewest_steps(*as_maze(maze)._question()))
