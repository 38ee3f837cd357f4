"""Hypothesis strategies for grids and mazes."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from ratmaze._guards import checks
from ratmaze._guards.extras import require
from ratmaze.errors import MissingExtraError
from ratmaze.maze import Maze
from ratmaze.solvers.depth_first import DEPTH_FIRST
from ratmaze.testing.from_bytes import Source, grid_from, maze_from

with suppress(ImportError):  # `_strategy` says what is missing
    from hypothesis import strategies as st

T = TypeVar("T")


def grids(*, max_rows: int = 8, max_cols: int = 8) -> st.SearchStrategy[list[list[int]]]:
    """A strategy for rows of 0 and 1, in which the top-left and bottom-right cells are open.

    A failing example shrinks toward fewer cells and fewer walls.

    Hypothesis limits the size of an example, so keep to about 50 rows and columns.

    >>> from hypothesis import find
    >>> find(grids(), lambda grid: len(grid) == 2 and len(grid[0]) == 3)
    [[0, 0, 0], [0, 0, 0]]
    """
    return _strategy(partial(grid_from, bytes_per_row=max_cols), max_rows, max_cols)


def mazes(
    *, max_rows: int = 8, max_cols: int = 8, solvable: bool | None = None, rules: bool = False
) -> st.SearchStrategy[Maze]:
    """A strategy for mazes whose start and goal may be anywhere, even on the same cell.

    ``from_type(Maze)`` gives the same as ``mazes()``. In a report, a maze is code to paste.

    :param solvable: Only mazes that have a route, or only those that have none.
    :param rules: Also draw diagonals, directions, wrap, portals, costs and several goals.

    >>> from hypothesis import given
    >>> @given(mazes(solvable=True, rules=True))
    ... def test_the_rat_arrives(maze):
    ...     assert solve(maze).path[-1] in maze.goals
    >>> test_the_rat_arrives()
    """
    strategy = _strategy(
        partial(maze_from, rules=rules, bytes_per_row=max_cols), max_rows, max_cols
    )
    if solvable is None:
        return strategy
    if checks.bit("solvable", solvable):
        return strategy.map(_with_a_route)
    checks.integer("for a maze with no route, max_rows * max_cols", max_rows * max_cols, minimum=3)
    return strategy.map(_with_the_start_walled_in).filter(lambda maze: not DEPTH_FIRST.solve(maze))


def _strategy(
    make: Callable[[Source, int, int], T], max_rows: int, max_cols: int
) -> st.SearchStrategy[T]:
    require("hypothesis", "grids() and mazes() need Hypothesis", "hypothesis", "testing")
    heights = st.integers(1, checks.integer("max_rows", max_rows))
    widths = st.integers(1, checks.integer("max_cols", max_cols))

    @st.composite
    def drawn(draw: st.DrawFn) -> T:
        def source(count: int) -> bytes:
            return draw(st.binary(min_size=count, max_size=count))

        return make(source, draw(heights), draw(widths))

    return drawn()


def _with_a_route(maze: Maze) -> Maze:
    """Where there is no route, the goal moves to the last cell that can be reached."""
    solution = DEPTH_FIRST.solve(maze)
    return maze if solution else maze.replace(goal=max(solution.explored or ()))


def _with_the_start_walled_in(maze: Maze) -> Maze:
    """Block the start. Most random mazes have a route, so a filter alone would reject too many."""
    if maze.start is None or not DEPTH_FIRST.solve(maze):
        return maze
    return maze.with_walls(set(maze.neighbors(maze.start)).difference(maze.goals))


# If Hypothesis is installed, make `from_type(Maze)` work.
with suppress(MissingExtraError):
    _any_maze = mazes()
    st.register_type_strategy(Maze, _any_maze)
