"""The cell layout: one flat ``bytes``, framed by wall.

A *cell* is an index into it and a *step* is the difference between two neighbours, so a move is
an addition and no loop checks bounds.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

import attrs

from ratmaze._core.caching import Cache, cached
from ratmaze.geometry import Position, new_position

Row = TypeVar("Row", bound=Sequence[Any])

OPEN, WALL, PATH, EXPLORED = range(4)
ROWS_PER_BATCH = 4096
SWAP_WALLS = bytes.maketrans(b"\0\1", b"\1\0")


@attrs.frozen(repr=False)
class Grid:
    """The walls of a maze. Mazes with other ends, rules or costs share one, and so its tables."""

    rows: int
    cols: int
    cells: bytes
    #: The ends that ``inflated`` walled over, by name, so that an error can say why one is missing.
    dropped_ends: Mapping[str, Position] = attrs.field(default={}, eq=False)
    cache: Cache = attrs.field(factory=Cache, eq=False)
    #: Whether a user gave 0 and 1 without saying that 0 is the wall, which errors then suggest.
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
        """Marks that are laid out like the cells, as rows with a newline between each two."""
        width = self.width
        lines = marks[width + 1 : -width - 1]
        lines[self.cols :: width] = b"\n" * (self.rows - 1)
        del lines[self.cols + 1 :: width]
        return lines

    def unframe(self, flat: Row) -> list[Row]:
        """The rows of anything that is laid out like the cells."""
        width, cols = self.width, self.cols
        firsts = range(width + 1, width * (self.rows + 1), width)
        return [flat[first : first + cols] for first in firsts]  # type: ignore[misc]


def frame(rows: Iterable[bytes | bytearray], cols: int) -> bytes:
    """Lay rows out as cells."""
    between, end, rows = b"\1\1", b"\1" * (cols + 1), iter(rows)
    # A join takes 80 bytes for each piece, which would dwarf the cells of a narrow maze.
    batches = iter(lambda: list(islice(rows, ROWS_PER_BATCH)), [])
    return between.join([end, *map(between.join, batches), end])


def frame_flat(flat: bytes | bytearray, cols: int) -> bytes:
    """Lay out cells that are given a row after a row, with nothing between the rows."""
    rows, width = len(flat) // cols, cols + 2
    if rows <= cols:
        return frame(split(flat, cols), cols)
    cells = bytearray([WALL]) * ((rows + 2) * width)
    for col in range(cols):
        cells[width + 1 + col : -width : width] = flat[col::cols]
    return bytes(cells)


def split(flat: Row, cols: int) -> list[Row]:
    """Cut unframed cells into rows."""
    return [flat[first : first + cols] for first in range(0, len(flat), cols)]  # type: ignore[misc]


@cached
def open_count(grid: Grid) -> int:
    return grid.cells.count(OPEN)


def has_posts(grid: Grid, row: int, col: int, inset: int = 0) -> bool:
    """Whether every other cell of every other row is a wall, from a position to the far edges."""
    width, length = grid.width, grid.cols - inset - col
    lines = range(grid.cell(row, col), grid.cell(grid.rows - inset, 0), 2 * width)
    # Begin in the middle, since the edges of many maps are solid.
    middle_first = chain(lines[len(lines) // 2 :], lines[: len(lines) // 2])
    return not any(OPEN in grid.cells[line : line + length : 2] for line in middle_first)


def border(grid: Grid) -> list[slice]:
    """The cells of the top, left, right and bottom sides, each with both its corners."""
    first, last = grid.cell(0, 0), grid.cell(grid.rows - 1, grid.cols - 1)
    across = grid.cols - 1
    return [
        slice(first, first + across + 1),
        slice(first, last - across + 1, grid.width),
        slice(first + across, last + 1, grid.width),
        slice(last - across, last + 1),
    ]


def by_columns(flat: bytes, width: int) -> bytes:
    """Anything that is laid out like the cells, a column after a column."""
    return b"".join([flat[col::width] for col in range(width)])
