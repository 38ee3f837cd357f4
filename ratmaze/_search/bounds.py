"""Lower bounds on the length of a path, which steer A*.

They are in *lengths*, to be multiplied by the least price. No bound falls by more than a move's
length, which is what A* calls consistent.
"""

from array import array
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves


def diagonal_extra(moves: Moves) -> float:
    """What a diagonal move adds to a straight one, or 1 if it takes two moves."""
    return moves.rules.diagonal_cost - 1 if moves.has_diagonals else 1


def octile(rise: float, run: float, extra: float) -> float:
    """The length of the shortest way across open ground."""
    return rise + extra * run if rise > run else run + extra * rise


def line_gaps(moves: Moves, goals: Collection[int]) -> tuple[Sequence[float], Sequence[float]]:
    """For each row of the cell layout, the rows to the nearest target's; and the same by column."""
    grid = moves.grid
    if len(goals) == 1 and moves.is_regular:
        return gaps_to_cell(grid, *goals)
    up, down = _counting(max(grid.rows, grid.cols))
    # From the entrance of a portal, a goal may be a single move away.
    targets = [*goals, *(entrance for entrance, _ in moves.rules.portals)]
    rows_wrap, cols_wrap = moves.wraps
    return (
        _gaps(up, down, {cell // grid.width for cell in targets}, grid.rows, rows_wrap),
        _gaps(up, down, {cell % grid.width for cell in targets}, grid.cols, cols_wrap),
    )


def gaps_to_cell(grid: Grid, cell: int) -> tuple[Sequence[float], Sequence[float]]:
    """What `line_gaps` gives for one goal, with no wrap and no portal."""
    row, col = divmod(cell, grid.cols + 2)
    rows = grid.rows
    cols = grid.cols
    return _gaps_around_middle(rows)[rows - row :], _gaps_around_middle(cols)[cols - col :]


def estimator(moves: Moves, goals: Collection[int]) -> Callable[[int], float]:
    """A function from a cell to a cost that no path from it to a goal undercuts."""
    row_gaps, col_gaps = line_gaps(moves, goals)
    width, price, extra = moves.grid.width, moves.least_price, diagonal_extra(moves)
    return lambda cell: price * octile(row_gaps[cell // width], col_gaps[cell % width], extra)


def length_bound(moves: Moves, cell: int, other: int) -> float:
    """The bound between two cells."""
    if not moves.is_regular:
        return estimator(moves, [other])(cell) / moves.least_price
    width = moves.grid.cols + 2
    rise, run = abs(cell // width - other // width), abs(cell % width - other % width)
    return octile(rise, run, diagonal_extra(moves))


@lru_cache(maxsize=16)
def _counting(side: int) -> tuple["array[float]", "array[float]"]:
    """The numbers from 0 up past a side, and the same going down."""
    up = array("d", range(side + 2))
    return up, up[::-1]


@lru_cache(maxsize=16)
def _gaps_around_middle(side: int) -> "array[float]":
    """The numbers from `side` down to 0 and up to `side` again."""
    return array("d", map(abs, range(-side, side + 1)))


def _gaps(up: Any, down: Any, targets: set[int], side: int, wraps: bool) -> Sequence[float]:
    """The distance from each of the lines 0 to `side` to the nearest target, by slices alone."""
    lines = sorted(targets)
    if wraps:
        lines = [lines[-1] - side, *lines, lines[0] + side]
    gaps: array[float] = down[len(down) - 1 - max(lines[0], 0) : -1]
    for line, following in pairwise(lines):
        half = (following - line) // 2
        gaps += up[: half + 1] + down[len(down) - (following - line - half) : -1]
    gaps += up[: max(side + 1 - lines[-1], 0)]
    return gaps[-lines[0] :] if lines[0] < 0 else gaps
