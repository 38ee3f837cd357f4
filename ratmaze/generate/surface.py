"""The mutable grid of a maze while it is made. A *carver* is an algorithm that works on it.

A carved maze has three kinds of cell. A *room* is at an odd row and an odd column. A *passage* lies
between two rooms, and is either open or wall. A *post* is at an even row and an even column, where
four passages meet, and is always wall.
"""

from collections.abc import Iterator
from itertools import permutations
from random import Random

from ratmaze._core.bits import count_walls_at
from ratmaze._core.grid import OPEN, WALL, Grid, split
from ratmaze._guards import checks
from ratmaze.generate.randomness import roll_dice

# Besides OPEN and WALL, a cell of a surface may hold one of these marks.
UNREACHED = 2  # a room that no passage leads to yet
IN_FRONTIER = 3  # an unreached room that Prim's algorithm may join next
WALKED = 4  # plus a direction from 0 to 3: a post that Wilson's walk left in that direction

# Tables for bytes.translate. The table _X_AS_Y replaces X by Y.
_MASK_AS_ROOMS = bytes.maketrans(b"\0\1", bytes([WALL, UNREACHED]))
_ROOMS_AS_ONE = bytes(cell == UNREACHED for cell in range(256))
_TWO_AS_OPEN = bytes(OPEN if count == 2 else WALL for count in range(256))
_UNREACHED_AS_OPEN = bytes.maketrans(bytes([UNREACHED]), bytes([OPEN]))


class Surface:
    """Cells laid out as in a `Grid`. At first every room is unreached and every passage is wall.

    For each of the four `offsets`, ``room + offset`` is a passage and ``room + 2 * offset`` is the
    next room. At the edge, that is a cell of the frame of wall around the grid, so no carver checks
    bounds. A room outside a mask is wall, like the frame.
    """

    def __init__(self, room_rows: int, room_cols: int) -> None:
        self.room_rows = checks.integer("room_rows", room_rows)
        self.room_cols = checks.integer("room_cols", room_cols)
        self.rows, self.cols = checks.size(2 * self.room_rows + 1, 2 * self.room_cols + 1)
        self.width = self.cols + 2
        #: What to add to a cell to go right, down, left and up.
        self.offsets = (1, self.width, -1, -self.width)
        wall_row = bytes([WALL]) * self.width
        room_row = bytes([WALL]) + bytes([WALL, UNREACHED]) * self.room_cols + bytes([WALL, WALL])
        self.cells = bytearray(wall_row + (wall_row + room_row) * self.room_rows + wall_row * 2)
        #: A byte for each room in reading order, 1 inside the mask; None if no room is left out.
        self.mask: bytes | None = None

    def apply_mask(self, inside: bytes) -> None:
        """Turn each room that is outside the mask into wall."""
        if not all(inside):
            self.mask = inside
            mask_rows = split(inside.translate(_MASK_AS_ROOMS), self.room_cols)
            for rooms, mask_row in zip(self.rows_of_rooms(), mask_rows, strict=True):
                self.cells[rooms.start : rooms.stop : 2] = mask_row

    def room(self, row: int, col: int) -> int:
        """The cell of a room, from its row and column among the rooms."""
        return (2 * row + 2) * self.width + 2 * col + 2

    def rows_of_rooms(self) -> list[range]:
        """The cells of the rooms, row by row."""
        firsts = (self.room(row, 0) for row in range(self.room_rows))
        return [range(first, first + 2 * self.room_cols, 2) for first in firsts]

    def random_room(self, rng: Random) -> int:
        while True:
            number = int(rng.random() * self.room_rows * self.room_cols)
            if self.mask is None or self.mask[number]:
                return self.room(*divmod(number, self.room_cols))

    def shuffled_offsets(self, rng: Random) -> Iterator[tuple[int, ...]]:
        """An endless series of the four offsets, each time in a random order."""
        orders = list(permutations(self.offsets))
        return map(orders.__getitem__, roll_dice(rng, len(orders)))

    def new_stack(self) -> list[int]:
        """An empty stack of rooms. `RecordingSurface` overrides this to watch the stack."""
        return []

    def with_all_passages_open(self) -> bytes:
        """The cells with no wall except the border, the posts and what is outside the mask."""
        rooms = self.cells.translate(_ROOMS_AS_ONE)
        # `count_walls_at` counts the cells that hold 1, here the rooms. It counts the four
        # neighbors of each cell, and the cell itself twice. The result is 2 for a room and for a
        # passage between two rooms, and for no other cell.
        return count_walls_at(rooms, (0, 0, *self.offsets)).translate(_TWO_AS_OPEN)

    def open_all_passages(self) -> None:
        """Prepare for an algorithm that builds walls."""
        self.cells[:] = self.with_all_passages_open()

    def to_grid(self) -> Grid:
        """The walls. Some carvers never mark the rooms, so unreached rooms count as open."""
        return Grid(self.rows, self.cols, bytes(self.cells.translate(_UNREACHED_AS_OPEN)))
