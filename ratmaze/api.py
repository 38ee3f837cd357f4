"""One call from whatever users have to an answer."""

from collections.abc import Iterator
from itertools import chain, islice
from os import PathLike
from typing import TYPE_CHECKING, Any, Never, Unpack

from ratmaze._core.outline import ends_at_doors
from ratmaze._guards import checks
from ratmaze.errors import MazeTypeError, RatMazeError
from ratmaze.maze import Maze, MazeOptions, Rows, check_options, grid_of, overridden, read_already
from ratmaze.solution import Solution
from ratmaze.solvers.depth_first import DEPTH_FIRST
from ratmaze.solvers.protocol import Solver, answer_of, check_is_solver
from ratmaze.solvers.shortest import ShortestPathSolver

if TYPE_CHECKING:
    from ratmaze._formats.text.legend import Legend

_SHORTEST = ShortestPathSolver()


def solve(
    grid: Maze | Rows | str,
    *_: Never,
    solver: Solver = DEPTH_FIRST,
    legend: "Legend | None" = None,
    **maze_options: Unpack[MazeOptions],
) -> Solution:
    """Find a path from the start to a goal, by default depth first.

    In a grid, 0 is open and 1 is a wall; if 1 is open in yours, pass ``wall=0``. The path runs
    from the top left to the bottom right, unless you pass ``start=`` or ``goal=`` as
    ``(row, col)``. Where both corners are walls and a route joins exactly two doors in the border,
    it runs between those.

    >>> solve([[0, 0, 1], [1, 0, 1], [1, 0, 0]]).path
    CellPath([(0, 0), (0, 1), (1, 1), (2, 1), (2, 2)])
    >>> solve([[1, 1], [0, 1]], wall=0, start=(1, 1), goal=(0, 0)).path.letters
    'UL'

    :param grid: A :class:`Maze`, anything that :class:`Maze` takes, or maze text: one string, a
        list of lines, or rows of symbols such as ``[["S", "."], ["#", "G"]]``.
    :param solver: The way to search: any :class:`Solver`.
    :param legend: The symbols of the grid, where they are not the usual ones.
    :param maze_options: The keywords of :class:`Maze`. They override what the grid brings, but
        for an end of ``None``, which is one not given.
    :returns: A solution, which is false if there is no route.
    :raises MazeValueError: If the solver answers with the solution of another maze.
    """
    if _:
        raise _unnamed(_)
    check_is_solver(solver)
    return answer_of(solver, _to_maze(grid, legend, maze_options))


def shortest_path(
    grid: Maze | Rows | str,
    *_: Never,
    legend: "Legend | None" = None,
    **maze_options: Unpack[MazeOptions],
) -> Solution:
    """Find a path of the least cost from the start to any goal.

    It takes what :func:`solve` takes: 0 is open unless you pass ``wall=0``, and the ends are the
    top left and the bottom right by default. For many queries on one map, make one :class:`Maze`
    and pass ``start=`` and ``goal=``: the tables that speed up the search are then built once.

    >>> solution = shortest_path([[0, 0, 0], [0, 0, 0]], diagonals="both-open")
    >>> solution.steps, round(solution.cost, 3)
    (2, 2.414)
    """
    if _:
        raise _unnamed(_)
    return _SHORTEST.solve(_to_maze(grid, legend, maze_options))


def with_door_ends(maze: Maze) -> Maze:
    """A maze that has no ends, with its two doors as the ends if a route joins them.

    Without a route, the doors may be the walls of a grid in which 1 is open.
    """
    had_ends = maze.start or maze.goals or grid_of(maze).dropped_ends
    if had_ends or not (doors := ends_at_doors(grid_of(maze), None, None)):
        return maze
    between = maze.replace(start=doors["start"], goal=doors["goal"])
    return between if _SHORTEST.solve(between) else maze


def _unnamed(arguments: tuple[object, ...]) -> MazeTypeError:
    first, *others = map(checks.show, arguments)
    if hasattr(arguments[0], "solve"):
        advice = f"solve(grid, solver={type(arguments[0]).__name__}())"
    else:
        advice = f"start={first}, goal={others[0] if others else '(row, col)'}"
    return MazeTypeError(f"all but the grid must be passed by name, as in {advice}")


def _to_maze(grid: Any, legend: "Legend | None", options: MazeOptions) -> Maze:
    if not isinstance(grid, Maze):
        return with_door_ends(_read(grid, legend, options))
    if legend is not None:
        raise read_already("legend")
    maze = overridden(grid, options) if options else grid
    return maze if maze.start else with_door_ends(maze)


def _read(grid: Any, legend: "Legend | None", options: MazeOptions) -> Maze:
    check_options(options)
    if isinstance(grid, PathLike):
        raise MazeTypeError(f"{checks.show(grid)} is a file's path; to read it, call load()")
    if isinstance(grid, Iterator):
        # It can be read only once, so its first row must say whether it holds numbers.
        grid = chain(head := list(islice(grid, 1)), grid)
        first = head[0] if head and isinstance(head[0], str | list | tuple) else ()
        if legend is not None or any(isinstance(cell, str) for cell in first):
            grid = list(islice(grid, checks.MAX_CELLS // max(len(first), 1) + 1))
    if legend is None and not isinstance(grid, str):
        try:
            return Maze(grid, **options)
        except RatMazeError:
            from ratmaze._formats.text.parsing import has_symbols

            if not has_symbols(grid):
                raise
    from ratmaze._formats.text.parsing import read_rows  # loaded on first use

    return read_rows(grid, legend, options)
