"""The cell layout: one flat ``bytes``, framed by wall.

A *cell* is an index into it and a *step* is the difference between two neighbours, so a move is
an addition and no loop checks bounds.
"""

import functools
import math
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, Literal, TypeAlias, TypeVar

import attrs

T = TypeVar("T")
Row = TypeVar("Row", bound=Sequence[Any])

Diagonals: TypeAlias = Literal["never", "both-open", "one-open", "always"]
DIAGONALS = ("never", "both-open", "one-open", "always")

OPEN, WALL, PATH, EXPLORED = range(4)
ROOT_2 = math.sqrt(2)
TIE = 1e-9  # costs within this relative distance are equal
ROWS_PER_BATCH = 4096
SWAP_WALLS = bytes.maketrans(b"\0\1", b"\1\0")


@attrs.frozen
class Costs:
    """The price of entering each cell, laid out like the cells, with 0 on walls.

    The prices are all ``int`` or all ``float``, and ``bytes`` where they fit.
    """

    prices: bytes | tuple[float, ...]
    least: float
    most: float


@attrs.frozen(repr=False)
class Grid:
    """All of a maze but its ends."""

    rows: int
    cols: int
    cells: bytes
    diagonals: Diagonals = "never"
    costs: Costs | None = None
    # Facts about the walls alone, so grids with other moves or costs share them.
    tables: dict[object, Any] = attrs.field(factory=dict, eq=False)
    # Whether the user gave 0 and 1 and did not say that 0 is the wall, which errors then suggest.
    may_be_inverted: bool = attrs.field(default=False, eq=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, (self.rows, self.cols, self.cells, self.diagonals, self.costs)

    @property
    def width(self) -> int:
        """The step from a cell to the one below it."""
        return self.cols + 2

    @property
    def steps(self) -> tuple[int, ...]:
        """The steps that the diagonal rule may allow, clockwise from the right."""
        down = self.cols + 2
        if self.diagonals == "never":
            return 1, down, -1, -down
        return 1, down + 1, down, down - 1, -1, -down - 1, -down, 1 - down

    @property
    def zero(self) -> float:
        """The cost of no move: an ``int`` exactly when every path's cost is one."""
        price = self.costs.least if self.costs else 1
        return price * (0 if self.diagonals == "never" else 0.0)

    @property
    def is_uniform(self) -> bool:
        """Whether every open cell has the same price."""
        return self.costs is None or self.costs.least == self.costs.most

    def cell(self, row: int, col: int) -> int:
        return (row + 1) * (self.cols + 2) + col + 1

    def holds(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols

    def length(self, step: int) -> float:
        """What a step multiplies the price of its cell by."""
        return 1 if abs(step) in (1, self.cols + 2) else ROOT_2

    def price(self, cell: int) -> float:
        return self.costs.prices[cell] if self.costs else 1

    def corner_rule(self) -> Callable[[int, int], bool] | None:
        """A test of whether a step from a cell gets past the walls beside it, if any can fail."""
        if self.diagonals in ("never", "always"):
            return None
        cells = self.cells
        walls_allowed = 1 if self.diagonals == "one-open" else 0
        # A straight step's "sides" are its own two cells, which are open.
        sideways = dict(zip(self.steps, (0, 1, 0, -1, 0, -1, 0, 1), strict=True))

        def passes(cell: int, step: int) -> bool:
            side = sideways[step]
            return cells[cell + side] + cells[cell + step - side] <= walls_allowed

        return passes

    def adjacency(self, steps: Sequence[int] = ()) -> Callable[[int], list[int]]:
        """A function from an open cell to those one legal move away, in the order of `steps`."""
        cells, passes, steps = self.cells, self.corner_rule(), steps or self.steps
        if passes is None:
            return lambda cell: [cell + step for step in steps if not cells[cell + step]]
        return lambda cell: [
            cell + step for step in steps if not cells[cell + step] and passes(cell, step)
        ]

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


def frame(rows: Iterable[bytes | bytearray], cols: int, edge: bytes = b"\1") -> bytes:
    """Lay rows out as cells."""
    between, end, rows = edge * 2, edge * (cols + 1), iter(rows)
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


def table(build: Callable[[Grid], T]) -> Callable[[Grid], T]:
    """Cache a function of the walls on the grid. Racing threads at worst build it twice."""

    @functools.wraps(build)
    def cached(grid: Grid) -> T:
        try:
            found: T = grid.tables[build]
        except KeyError:
            found = grid.tables[build] = build(grid)
        return found

    return cached


@table
def open_count(grid: Grid) -> int:
    return grid.cells.count(OPEN)


@table
def has_solid_frame(grid: Grid) -> bool:
    """Whether the maze's own outermost cells are all wall, with something inside them."""
    return min(grid.rows, grid.cols) > 2 and not border_gaps(grid)


def border_gaps(grid: Grid) -> int:
    """The number of open cells along the four sides."""
    return sum(grid.cells[side].count(OPEN) for side in border(grid))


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


def by_columns(grid: Grid) -> bytes:
    """The cells, frame and all, a column after a column."""
    return b"".join([grid.cells[col :: grid.width] for col in range(grid.width)])
