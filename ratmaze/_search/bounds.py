"""The heuristics of A*: lower bounds on the length of a path.

A bound is a *length*, which gives a cost when it is multiplied by the cost of the cheapest cell.
Every bound is consistent: along a move, it falls by no more than the move's length.
"""

from array import array
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import pairwise

from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves


def diagonal_extra(moves: Moves) -> float:
    """How much longer a diagonal step is than a straight one; 1 if there are no diagonals."""
    return moves.rules.diagonal_cost - 1 if moves.has_diagonals else 1


def octile(rows: float, cols: float, extra: float) -> float:
    """The octile distance: the length of a shortest path across open ground."""
    return rows + extra * cols if rows > cols else cols + extra * rows


def line_gaps(moves: Moves, goals: Collection[int]) -> tuple[Sequence[float], Sequence[float]]:
    """For each row, the number of rows to the nearest goal's row; and the same for each column.

    The tables are indexed by ``cell // width`` and by ``cell % width``.
    """
    grid = moves.grid
    if len(goals) == 1 and moves.is_regular:
        return gaps_to_cell(grid, *goals)
    # A goal may be a single move from a portal's entrance, so each entrance counts as a goal.
    targets = [*goals, *(entrance for entrance, _ in moves.rules.portals)]
    rows_wrap, cols_wrap = moves.wraps
    return (
        _gaps_to_nearest({cell // grid.width for cell in targets}, grid.rows, rows_wrap),
        _gaps_to_nearest({cell % grid.width for cell in targets}, grid.cols, cols_wrap),
    )


def gaps_to_cell(grid: Grid, cell: int) -> tuple[Sequence[float], Sequence[float]]:
    """What `line_gaps` gives for one goal, with no wrap and no portal."""
    rows = grid.rows
    cols = grid.cols
    row, col = divmod(cell, cols + 2)
    return _gaps_to_middle(rows)[rows - row :], _gaps_to_middle(cols)[cols - col :]


def heuristic_for(moves: Moves, goals: Collection[int]) -> Callable[[int], float]:
    """The heuristic as a function: from a cell to a lower bound on its cost to any goal."""
    row_gaps, col_gaps = line_gaps(moves, goals)
    width = moves.grid.width
    min_cost = moves.min_cell_cost
    extra = diagonal_extra(moves)
    return lambda cell: min_cost * octile(row_gaps[cell // width], col_gaps[cell % width], extra)


def length_bound(moves: Moves, cell: int, other: int) -> float:
    """A lower bound on the length of a path from one cell to another."""
    if not moves.is_regular:
        return heuristic_for(moves, [other])(cell) / moves.min_cell_cost
    width = moves.grid.cols + 2
    rows = abs(cell // width - other // width)
    cols = abs(cell % width - other % width)
    return octile(rows, cols, diagonal_extra(moves))


@lru_cache(maxsize=16)
def _gaps_to_middle(side: int) -> "array[float]":
    """The numbers from `side` down to 0 and up to `side` again. The gaps are slices of this."""
    counting_up = array("d", range(side + 1))
    return counting_up[:0:-1] + counting_up


def _gaps_to_nearest(targets: set[int], side: int, wraps: bool) -> Sequence[float]:
    """The distance from each of the lines 0 to `side` to the nearest target line."""
    numbers = _gaps_to_middle(side)

    def approaching(count: int) -> "array[float]":
        return numbers[side - count : side]  # ..., 3, 2, 1

    def leaving(count: int) -> "array[float]":
        return numbers[side : side + count]  # 0, 1, 2, ...

    lines = sorted(targets)
    if wraps:
        lines = [lines[-1] - side, *lines, lines[0] + side]
    gaps = approaching(max(lines[0], 0))
    for line, next_line in pairwise(lines):
        nearer_to_first = (next_line - line) // 2 + 1
        gaps += leaving(nearer_to_first) + approaching(next_line - line - nearer_to_first)
    gaps += leaving(max(side + 1 - lines[-1], 0))
    return gaps[-lines[0] :] if lines[0] < 0 else gaps
