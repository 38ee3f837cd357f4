"""`solve` and `shortest_path`: find a path in a maze, a grid or a text, with one call."""

# Annotations stay as they are written, which keeps the signature in help() short.
from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from os import PathLike
from typing import TYPE_CHECKING, Any, Never, Unpack

from ratmaze._core.ends import missing_ends
from ratmaze._default_ends import with_corner_ends, with_door_ends
from ratmaze._guards import checks
from ratmaze._guards.suggestions import hide_catch_alls
from ratmaze._maze_builders import with_overrides
from ratmaze._maze_options import MazeOptions, Rows, already_read_error, check_options
from ratmaze.errors import MazeTypeError, RatMazeError
from ratmaze.maze import Maze, grid_of
from ratmaze.solution import Solution, solution_of
from ratmaze.solvers.depth_first import DEPTH_FIRST, DepthFirstSolver
from ratmaze.solvers.protocol import Solver, answer_of, check_is_solver
from ratmaze.solvers.shortest import ShortestPathSolver

if TYPE_CHECKING:
    from ratmaze._formats.text.legend import Legend

_SHORTEST = ShortestPathSolver()


@hide_catch_alls
def solve(
    grid: Maze | Rows | str,
    *_unnamed: Never,
    solver: Solver = DEPTH_FIRST,
    legend: Legend | None = None,
    **maze_options: Unpack[MazeOptions],
) -> Solution:
    """Find a path from the start to a goal, by default depth first.

    In a grid, 0 is open and 1 is a wall; if 1 is open in yours, pass ``wall=0``. The path runs
    from the top left to the bottom right, unless you pass ``start=`` or ``goal=`` as
    ``(row, col)``.

    >>> solution = solve([[0, 0, 1], [1, 0, 1], [1, 0, 0]])
    >>> [tuple(position) for position in solution.path]  # as a plain list of cells
    [(0, 0), (0, 1), (1, 1), (2, 1), (2, 2)]
    >>> solve([[1, 1], [0, 1]], wall=0, start=(1, 1), goal=(0, 0)).path.letters
    'UL'
    >>> solve([[0, 0], [0, 1]])
    <Solution: no route: the goal (1, 1) is a wall>

    A maze that is drawn with an outer wall has other default ends. If the wall is solid, they are
    the corners inside it. If it has exactly two doors and a route joins them, they are the doors.
    Doors are recognized only if at least nine tenths of the border is wall, or in a carved maze
    (rooms with walls between them, as :meth:`Maze.from_rooms` makes) of at least 2 x 2 rooms.

    :param grid: A :class:`Maze`, anything that :class:`Maze` takes, or maze text: one string, a
        list of lines, or rows of symbols such as ``[["S", "."], ["#", "G"]]``.
    :param solver: The search algorithm: any :class:`Solver`.
    :param legend: The symbols of the grid, where they are not the usual ones.
    :param maze_options: The keywords of :class:`Maze`. They override the maze's own settings.
        ``start=None`` and ``goal=None`` are ignored.
    :returns: A :class:`Solution`, which is false if there is no route. A grid of numbers has no
        route if the corner that is its start or its goal is a wall.
    :raises MazeValueError: If the rows differ in length, or a cell is not 0 or 1. If an end that
        you pass is on a wall or outside the grid. If a :class:`Maze` or a text lacks an end. If a
        corner is a wall and you probably meant something else: all four corners are walls, or
        there would be a route with ``wall=0``.
    :raises ParseError: If a text has an unknown symbol, or can be read in more than one way.
    :raises MazeTypeError: If `grid` is not rows, or an option does not exist.
    :raises StackFullError: If the solver's fixed stack overflows.
    """
    if _unnamed:
        raise _positional_arguments_error(_unnamed)
    check_is_solver(solver)
    maze = _to_maze(grid, legend, maze_options)
    if maze.start and maze.goals:
        return answer_of(solver, maze)
    # An end is a wall, so nothing is searched. The solver's stack is still cleared, because it may
    # hold the path of an earlier search.
    if isinstance(solver, DepthFirstSolver) and solver.stack is not None:
        solver.stack.clear()
    return solution_of(maze, [], reached=grid_of(maze).cells)


@hide_catch_alls
def shortest_path(
    grid: Maze | Rows | str,
    *_unnamed: Never,
    legend: Legend | None = None,
    **maze_options: Unpack[MazeOptions],
) -> Solution:
    """Find a path with the lowest cost from the start to any goal.

    It takes the same arguments as :func:`solve`, except `solver`. By default, 0 is open and the
    path runs from the top left to the bottom right. For many queries on one map, make one
    :class:`Maze` and pass ``start=`` and ``goal=``. The caches that speed up the search are then
    built only once.

    >>> solution = shortest_path([[0, 0, 0], [0, 0, 0]], diagonals="both-open")
    >>> solution.steps, round(solution.cost, 3)
    (2, 2.414)
    """
    if _unnamed:
        raise _positional_arguments_error(_unnamed)
    maze = _to_maze(grid, legend, maze_options)
    return _SHORTEST.solve(maze) if maze.start and maze.goals else solution_of(maze, [])


def _positional_arguments_error(arguments: tuple[object, ...]) -> MazeTypeError:
    first, *others = map(checks.show, arguments)
    if hasattr(arguments[0], "solve"):
        advice = f"solve(grid, solver={type(arguments[0]).__name__}())"
    else:
        advice = f"start={first}, goal={others[0] if others else '(row, col)'}"
    return MazeTypeError(f"every argument except the grid must be passed by name, as in {advice}")


def _to_maze(grid: Any, legend: Legend | None, options: MazeOptions) -> Maze:
    """The maze to search. An end is unset only if that corner of a grid of numbers is a wall."""
    if isinstance(grid, Maze):
        if legend is not None:
            raise already_read_error("legend")
        return _with_both_ends(with_overrides(grid, options) if options else grid)
    check_options(options)
    if isinstance(grid, PathLike):
        raise MazeTypeError(f"{checks.show(grid)} is a file's path; to read it, call load()")
    is_text = legend is not None or isinstance(grid, str)
    if isinstance(grid, Iterator):
        # It can be read only once, so its first row must tell whether it holds numbers.
        head = list(islice(grid, 1))
        grid = chain(head, grid)
        is_text = is_text or any(map(_is_row_of_symbols, head))
    if not is_text:
        try:
            maze = Maze(grid, **options)
        except RatMazeError:
            from ratmaze._formats.text.symbol_rows import has_symbols

            if not has_symbols(grid):
                raise
        else:
            return with_corner_ends(maze, options)
    from ratmaze._formats.text.symbol_rows import read_rows  # loaded on first use

    return _with_both_ends(read_rows(grid, legend, options))


def _with_both_ends(maze: Maze) -> Maze:
    if maze.start and maze.goals:
        return maze
    maze = with_door_ends(maze)
    if not (maze.start and maze.goals):
        raise missing_ends(grid_of(maze), maze.start, maze.goals)
    return maze


def _is_row_of_symbols(row: object) -> bool:
    return isinstance(row, str | list | tuple) and any(isinstance(cell, str) for cell in row)
