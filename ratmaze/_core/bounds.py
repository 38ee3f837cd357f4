"""Lower bounds on the length of a path, which steer A*.

They are in *lengths*, to be multiplied by the least price. No bound falls by more than a move's
length, which is what A* calls consistent.
"""

from array import array
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves
from ratmaze._core.tables import table


class Guide(NamedTuple):
    """A bound as tables: the greater of a cell's two gaps, plus `extra` times the lesser."""

    #: For each row of the cell layout, the number of rows to the nearest that holds a target.
    row_gaps: Sequence[float]
    col_gaps: Sequence[float]
    #: What a diagonal move adds to a straight one, or 1 if it takes two moves.
    extra: float


def diagonal_extra(moves: Moves) -> float:
    return moves.rules.diagonal_cost - 1 if moves.has_diagonals else 1


def octile(rise: float, run: float, extra: float) -> float:
    """The length of the shortest way across open ground."""
    return rise + extra * run if rise > run else run + extra * rise


def guide(moves: Moves, goals: Iterable[int]) -> Guide:
    # From the entrance of a portal, a goal may be a single move away.
    targets = [*goals, *(entrance for entrance, _ in moves.rules.portals)]
    grid, (rows_wrap, cols_wrap) = moves.grid, moves.wraps
    return Guide(
        _gaps(grid, {cell // grid.width for cell in targets}, grid.rows, rows_wrap),
        _gaps(grid, {cell % grid.width for cell in targets}, grid.cols, cols_wrap),
        diagonal_extra(moves),
    )


def estimator(moves: Moves, goals: Collection[int]) -> Callable[[int], float]:
    """A function from a cell to a cost that no path from it to a goal undercuts."""
    (row_gaps, col_gaps, extra), width = guide(moves, goals), moves.grid.width
    price = moves.least_price
    return lambda cell: price * octile(row_gaps[cell // width], col_gaps[cell % width], extra)


def least_length(moves: Moves, cell: int, other: int) -> float:
    """The bound between two cells."""
    if not moves.is_regular:
        return estimator(moves, [other])(cell) / moves.least_price
    width = moves.grid.cols + 2
    rise, run = abs(cell // width - other // width), abs(cell % width - other % width)
    return octile(rise, run, diagonal_extra(moves))


@table
def _counting(grid: Grid) -> tuple["array[float]", "array[float]"]:
    """The numbers from 0 up past the longer side, and the same going down."""
    up = array("d", range(max(grid.rows, grid.cols) + 2))
    return up, up[::-1]


def _gaps(grid: Grid, targets: set[int], side: int, wraps: bool) -> Sequence[float]:
    """The distance from each of the lines 0 to `side` to the nearest target, by slices alone."""
    up, down = _counting(grid)
    lines = sorted(targets)
    if wraps:
        lines = [lines[-1] - side, *lines, lines[0] + side]
    gaps = down[len(down) - 1 - max(lines[0], 0) : -1]
    for line, following in pairwise(lines):
        half = (following - line) // 2
        gaps += up[: half + 1] + down[len(down) - (following - line - half) : -1]
    gaps += up[: max(side + 1 - lines[-1], 0)]
    return gaps[-lines[0] :] if lines[0] < 0 else gaps
