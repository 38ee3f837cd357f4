"""The breadth-first solver."""

import attrs

from ratmaze._search.waves import BreadthFirst
from ratmaze.maze import Maze, problem_of
from ratmaze.solution import Solution, solution_of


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
        search = BreadthFirst(problem_of(maze))
        return solution_of(maze, search.first_goal(), search.reached())
