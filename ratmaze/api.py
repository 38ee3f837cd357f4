"""One call from whatever users have to an answer."""

from typing import Unpack

from ratmaze._core import checks
from ratmaze.maze import Maze, MazeOptions, Rows, check_options, overridden
from ratmaze.solution import Solution
from ratmaze.solvers.depth_first import DEPTH_FIRST
from ratmaze.solvers.protocol import Solver
from ratmaze.solvers.shortest import ShortestPathSolver

_SHORTEST = ShortestPathSolver()
_WRAP_IT = "; return Solution(maze, path), or Solution(maze) for no route"


def solve(
    grid: Maze | Rows | str, *, solver: Solver = DEPTH_FIRST, **maze_options: Unpack[MazeOptions]
) -> Solution:
    """Find a path from the start to a goal, by default depth first.

    :param grid: A :class:`Maze`, anything that :class:`Maze` takes, or maze text as one string
        or a list of lines.
    :param solver: The way to search: any :class:`Solver`.
    :param maze_options: The keywords of :class:`Maze`. They override what the grid brings, but
        for an end of ``None``, which is one not given.
    :returns: A solution, which is false if there is no route.

    >>> solve([[0, 0, 1], [1, 0, 1], [1, 0, 0]]).path
    CellPath([(0, 0), (0, 1), (1, 1), (2, 1), (2, 2)])
    """
    checks.implements("solver", solver, ["solve"], "DepthFirstSolver()")
    answer = solver.solve(_to_maze(grid, maze_options))
    return checks.instance("the solver's answer", answer, Solution, _WRAP_IT)


def shortest_path(grid: Maze | Rows | str, **maze_options: Unpack[MazeOptions]) -> Solution:
    """Find a path of the least cost from the start to any goal.

    It takes what :func:`solve` takes. For many queries on one map, make one :class:`Maze` and
    pass ``start=`` and ``goal=``: the tables that speed up the search are then built once.

    >>> solution = shortest_path([[0, 0, 0], [0, 0, 0]], diagonals="both-open")
    >>> solution.steps, round(solution.cost, 3)
    (2, 2.414)
    """
    return _SHORTEST.solve(_to_maze(grid, maze_options))


def _to_maze(grid: Maze | Rows | str, options: MazeOptions) -> Maze:
    if isinstance(grid, Maze):
        return overridden(grid, options) if options else grid
    check_options(options)
    if isinstance(grid, list | tuple) and grid and all(isinstance(line, str) for line in grid):
        grid = "\n".join(str(line).rstrip("\r\n") for line in grid)
    if not isinstance(grid, str):
        return Maze(grid, **options)
    from ratmaze._formats.text.parsing import parse  # loaded on first use

    return parse(grid, **options)
