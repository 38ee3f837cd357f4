"""The cells of some kind that are nearest to a target in a straight line.

Rows are looked at from the target's outward, and each offers at most two cells, one on either side
of the target's column. So the work grows with the distance to the answer, not with its square.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from math import isqrt
from typing import TypeAlias

from ratmaze._core.grid import OPEN, Grid

#: From the cells `first`, `middle` and `end` of a row to the cells of the kind next to `middle`,
#: one below it and one not. Any that is not from `first` up to `end` is ignored.
_Beside: TypeAlias = Callable[[int, int, int], Iterable[int]]


def nearest_open(grid: Grid, marks: bytes | bytearray, target: int, known: int) -> list[int]:
    """Of the cells that are open in `marks`, of which `known` is one, all the nearest."""

    def beside(first: int, middle: int, end: int) -> Iterable[int]:
        return marks.rfind(OPEN, first, middle), marks.find(OPEN, middle, end)

    return _nearest(grid, beside, target, known) if marks[target] else [target]


def nearest_among(grid: Grid, cells: Sequence[int], target: int) -> list[int]:
    """Of some cells in reading order, all the nearest."""

    def beside(_first: int, middle: int, _end: int) -> Iterable[int]:
        place = bisect_left(cells, middle)
        return cells[max(place - 1, 0) : place + 1]

    rows = range(cells[0] // grid.width, cells[-1] // grid.width + 1)
    return _nearest(grid, beside, target, cells[0], rows)


def _nearest(
    grid: Grid, beside: _Beside, target: int, known: int, rows: range | None = None
) -> list[int]:
    width, rows = grid.width, rows or range(1, grid.rows + 1)
    row, col = divmod(target, width)
    least = (known // width - row) ** 2 + (known % width - col) ** 2
    found: list[int] = []
    for rise in range(
        max(rows[0] - row, row - rows[-1], 0), max(rows[-1] - row, row - rows[0]) + 1
    ):
        if rise * rise > least:
            break
        reach = isqrt(least - rise * rise)
        for line in filter(rows.__contains__, {row - rise, row + rise}):
            middle = line * width + col
            first, end = middle - min(reach, col), middle + min(reach + 1, width - col)
            for cell in beside(first, middle, end):
                if first <= cell < end and (square := rise**2 + (cell - middle) ** 2) <= least:
                    found = [*found, cell] if square == least else [cell]
                    least = square
    return sorted(found)
