"""Grow the walls, so that a unit larger than a cell can be planned for as if it were one cell.

The grid is one integer with a bit for each cell, so a shift moves every wall at once.
"""

import math
from typing import Any

from ratmaze._core.bits import cells_from, open_bits
from ratmaze._core.moves import Moves
from ratmaze._guards import checks
from ratmaze.errors import MazeTypeError, MazeValueError


def inflated_cells(moves: Moves, radius: Any, size: Any) -> bytes:
    if (radius is None) == (size is None):
        raise MazeValueError("pass either radius=, for a round unit, or size=, for a rectangle")
    plane, cells = _Plane(moves), moves.grid.cells
    if size is None:
        free = plane.inside ^ _near(plane, plane.inside ^ open_bits(cells), squared_radius(radius))
    else:
        free = _fitting(plane, open_bits(cells), *_checked_size(size))
    return cells_from(free, len(cells))


def squared_radius(radius: Any) -> int:
    """The most that ``rows**2 + cols**2`` may be between the centres of cells within a radius."""
    reach = min(checks.within("radius", radius, 0, math.inf), checks.MAX_CELLS)
    # A radius such as 0.3 / 0.1 falls just short of the whole number that it stands for.
    return math.floor(reach * reach + 1e-9)


def _checked_size(size: Any) -> tuple[int, int]:
    try:
        rows, cols = size
    except (TypeError, ValueError):
        raise MazeTypeError(f"size must be (rows, cols), not {checks.show(size)}") from None
    return checks.integer("the rows of size", rows), checks.integer("the cols of size", cols)


class _Plane:
    """Shifts of a grid's bits. What leaves by an edge is lost, unless that edge wraps."""

    def __init__(self, moves: Moves) -> None:
        grid, (self.rows_wrap, self.cols_wrap) = moves.grid, moves.wraps
        self.rows, self.cols, self.width = grid.rows, grid.cols, grid.width
        column, height = 1, 1
        while height < grid.rows:
            column, height = column | column << height * grid.width, 2 * height
        self.first_col = (column & (1 << grid.rows * grid.width) - 1) << grid.cell(0, 0)
        self.inside = (self.first_col << grid.cols) - self.first_col

    def left(self, bits: int) -> int:
        around = (bits & self.first_col) << self.cols - 1 if self.cols_wrap else 0
        return bits >> 1 & self.inside | around

    def right(self, bits: int) -> int:
        around = bits >> self.cols - 1 & self.first_col if self.cols_wrap else 0
        return bits << 1 & self.inside | around

    def up(self, bits: int, rows: int) -> int:
        around = bits << (self.rows - rows) * self.width if self.rows_wrap else 0
        return (bits >> rows * self.width | around) & self.inside

    def down(self, bits: int, rows: int) -> int:
        around = bits >> (self.rows - rows) * self.width if self.rows_wrap else 0
        return (bits << rows * self.width | around) & self.inside


def _near(plane: _Plane, walls: int, squared: int) -> int:
    """A disc is a stack of rows, each no narrower than the one farther from its middle."""
    near, grown = 0, 0
    for rise in range(min(math.isqrt(squared), plane.rows), -1, -1):
        while grown < min(math.isqrt(squared - rise * rise), plane.cols):
            walls, grown = walls | plane.left(walls) | plane.right(walls), grown + 1
        near |= plane.up(walls, rise) | plane.down(walls, rise)
    return near


def _fitting(plane: _Plane, free: int, rows: int, cols: int) -> int:
    if rows > plane.rows or cols > plane.cols:
        return 0
    for _ in range(cols - 1):
        free &= plane.left(free)
    for _ in range(rows - 1):
        free &= plane.up(free, 1)
    return free
