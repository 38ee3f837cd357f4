"""The cell layout: one flat ``bytes`` in row order, with a *frame* of wall cells as padding.

A *cell* is an index into it, and a *step* is the difference between two neighboring cells. So a
move is an addition, and the frame means that no loop checks bounds.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

import attrs

from ratmaze._core.caching import Cache, cached
from ratmaze.geometry import Position, new_position

Row = TypeVar("Row", bound=Sequence[Any])

# A grid holds only the first two. The marks of a search or a solution use all four.
OPEN, WALL, PATH, EXPLORED = range(4)
ROWS_PER_BATCH = 4096
SWAP_WALLS = bytes.maketrans(b"\0\1", b"\1\0")


@attrs.frozen(repr=False)
class Grid:
    """The walls of a maze. Mazes with the same walls can share one, and so share its cache."""

    rows: int
    cols: int
    cells: bytes
    #: Maps "start" or "goal" to its old position, if ``Maze.inflated`` turned that cell into a
    #: wall. It is used in error messages.
    dropped_ends: Mapping[str, Position] = attrs.field(default={}, eq=False)
    cache: Cache = attrs.field(factory=Cache, eq=False)
    #: Whether 1 was read as wall in a user's grid, so that an error should suggest ``wall=0``.
    may_be_inverted: bool = attrs.field(default=False, eq=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, (self.rows, self.cols, self.cells, self.dropped_ends)

    @property
    def width(self) -> int:
        """The step from a cell to the one below it."""
        return self.cols + 2

    def cell(self, row: int, col: int) -> int:
        return (row + 1) * (self.cols + 2) + col + 1

    def contains(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols

    def position(self, cell: int) -> Position:
        return new_position(divmod(cell - self.cols - 3, self.cols + 2))

    def lines(self, marks: bytearray) -> bytearray:
        """Turn a byte for each cell into lines of text: remove the frame and add newlines."""
        width = self.width
        lines = marks[width + 1 : -width - 1]
        lines[self.cols :: width] = b"\n" * (self.rows - 1)
        del lines[self.cols + 1 :: width]
        return lines

    def unframe(self, flat: Row) -> list[Row]:
        """The rows of any sequence in the cell layout, without the frame."""
        width, cols = self.width, self.cols
        firsts = range(width + 1, width * (self.rows + 1), width)
        return [flat[first : first + cols] for first in firsts]  # type: ignore[misc]


def frame(rows: Iterable[bytes | bytearray], cols: int) -> bytes:
    """Join rows into the cell layout, adding the frame."""
    between = b"\1\1"
    end = b"\1" * (cols + 1)
    rows = iter(rows)
    # A join needs 80 bytes for each piece, far more than a narrow row holds. So join in batches.
    batches = iter(lambda: list(islice(rows, ROWS_PER_BATCH)), [])
    return between.join([end, *map(between.join, batches), end])


def frame_flat(flat: bytes | bytearray, cols: int) -> bytes:
    """Add the frame to rows that are already joined, with nothing between them."""
    rows = len(flat) // cols
    width = cols + 2
    if rows <= cols:
        return frame(split(flat, cols), cols)
    cells = bytearray([WALL]) * ((rows + 2) * width)
    for col in range(cols):  # a tall grid has fewer columns to copy than rows
        cells[width + 1 + col : -width : width] = flat[col::cols]
    return bytes(cells)


def split(flat: Row, cols: int) -> list[Row]:
    """Cut unframed cells into rows."""
    return [flat[first : first + cols] for first in range(0, len(flat), cols)]  # type: ignore[misc]


@cached
def open_count(grid: Grid) -> int:
    return grid.cells.count(OPEN)


def has_posts(grid: Grid, row: int, col: int, inset: int = 0) -> bool:
    """Whether there is a wall at every second row and column, starting from ``(row, col)``.

    Those are the *posts* of a carved maze. The last `inset` rows and columns are not checked.
    """
    width = grid.width
    length = grid.cols - inset - col
    lines = range(grid.cell(row, col), grid.cell(grid.rows - inset, 0), 2 * width)
    # Begin in the middle, since the edges of many maps are solid.
    middle_first = chain(lines[len(lines) // 2 :], lines[: len(lines) // 2])
    return not any(OPEN in grid.cells[line : line + length : 2] for line in middle_first)


def border(grid: Grid) -> list[slice]:
    """Slices for the top, left, right and bottom sides. Each includes both of its corners."""
    first, last = grid.cell(0, 0), grid.cell(grid.rows - 1, grid.cols - 1)
    across = grid.cols - 1
    return [
        slice(first, first + across + 1),
        slice(first, last - across + 1, grid.width),
        slice(first + across, last + 1, grid.width),
        slice(last - across, last + 1),
    ]


def by_columns(flat: bytes, width: int) -> bytes:
    """Transpose bytes in the cell layout: the first column, then the second, and so on."""
    return b"".join([flat[col::width] for col in range(width)])
