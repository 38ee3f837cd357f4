"""Grow the walls, so that a unit larger than a cell can be planned for as if it were one cell.

This is obstacle inflation: a morphological dilation of the walls by a disc, or an erosion of the
open cells by a rectangle. The grid is one integer with a bit for each cell, so a shift moves every
wall at once.
"""

import math
from typing import Any

from ratmaze._core.bits import cells_from, open_bits
from ratmaze._core.moves import Moves
from ratmaze._guards import checks
from ratmaze.errors import MazeTypeError, MazeValueError


def inflated_cells(moves: Moves, radius: Any, size: Any) -> bytes:
    """The cells of the grid, with a wall wherever the unit does not fit."""
    if (radius is None) == (size is None):
        raise MazeValueError("pass either radius=, for a round unit, or size=, for a rectangle")
    shifter = _Shifter(moves)
    cells = moves.grid.cells
    if size is None:
        walls = shifter.inside ^ open_bits(cells)
        free = shifter.inside ^ _dilated(shifter, walls, squared_radius(radius))
    else:
        free = _eroded(shifter, open_bits(cells), *_checked_size(size))
    return cells_from(free, len(cells))


def squared_radius(radius: Any) -> int:
    """The largest squared distance between the centres of two cells that is within `radius`."""
    reach = min(checks.within("radius", radius, 0, math.inf), checks.MAX_CELLS)
    # A radius such as 0.3 / 0.1 falls just short of the integer that was meant.
    return math.floor(reach * reach + 1e-9)


def _checked_size(size: Any) -> tuple[int, int]:
    try:
        rows, cols = size
    except (TypeError, ValueError):
        raise MazeTypeError(f"size must be (rows, cols), not {checks.show(size)}") from None
    return checks.integer("the rows of size", rows), checks.integer("the cols of size", cols)


class _Shifter:
    """Shifts the bits of a grid. A bit that crosses an edge is lost, unless that edge wraps."""

    def __init__(self, moves: Moves) -> None:
        grid = moves.grid
        self.rows_wrap, self.cols_wrap = moves.wraps
        self.rows = grid.rows
        self.cols = grid.cols
        self.width = grid.width
        # Build a column of bits by doubling its height.
        column = 1
        height = 1
        while height < grid.rows:
            column |= column << (height * grid.width)
            height *= 2
        #: A bit for each cell of column 0.
        self.first_col = (column & ((1 << (grid.rows * grid.width)) - 1)) << grid.cell(0, 0)
        #: A bit for each cell that is not part of the frame.
        self.inside = (self.first_col << grid.cols) - self.first_col

    def left(self, bits: int) -> int:
        wrapped = (bits & self.first_col) << (self.cols - 1) if self.cols_wrap else 0
        return ((bits >> 1) & self.inside) | wrapped

    def right(self, bits: int) -> int:
        wrapped = (bits >> (self.cols - 1)) & self.first_col if self.cols_wrap else 0
        return ((bits << 1) & self.inside) | wrapped

    def up(self, bits: int, rows: int) -> int:
        wrapped = bits << (self.rows - rows) * self.width if self.rows_wrap else 0
        return (bits >> (rows * self.width) | wrapped) & self.inside

    def down(self, bits: int, rows: int) -> int:
        wrapped = bits >> (self.rows - rows) * self.width if self.rows_wrap else 0
        return (bits << (rows * self.width) | wrapped) & self.inside


def _dilated(shifter: _Shifter, walls: int, squared: int) -> int:
    """The cells whose squared distance from a wall is at most `squared`.

    This draws a disc around every wall at once, row by row from the top and the bottom to the
    middle. Each row is at least as wide as the one before, so the walls only need to grow.
    """
    covered = 0
    half_width = 0
    for row_offset in range(min(math.isqrt(squared), shifter.rows), -1, -1):
        while half_width < min(math.isqrt(squared - row_offset * row_offset), shifter.cols):
            walls |= shifter.left(walls) | shifter.right(walls)
            half_width += 1
        covered |= shifter.up(walls, row_offset) | shifter.down(walls, row_offset)
    return covered


def _eroded(shifter: _Shifter, free: int, rows: int, cols: int) -> int:
    """The cells at which the top left of a rectangle can be, with all of it on free cells."""
    if rows > shifter.rows or cols > shifter.cols:
        return 0
    for _ in range(cols - 1):
        free &= shifter.left(free)
    for _ in range(rows - 1):
        free &= shifter.up(free, 1)
    return free
