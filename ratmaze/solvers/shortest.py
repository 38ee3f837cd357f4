"""The shortest-path solver."""

import attrs

from ratmaze.maze import Maze, as_maze
from ratmaze.solution import Solution
from ratmaze.solvers.best_first import cheapest
from ratmaze.solvers.waves import fewest_steps


@attrs.frozen
class ShortestPathSolver:
    """Finds a path of the least cost."""

    def solve(self, maze: Maze) -> Solution:
        """Search the maze."""
        grid, start, goals = as_maze(maze)._question()
        if grid.is_uniform and grid.diagonals == "never":
            return Solution._of(maze, fewest_steps(grid, start, goals)[0])
        return Solution._of(maze, cheapest(grid, start, goals))
