"""The cells that a carver works on."""

from collections.abc import Iterator
from itertools import permutations
from random import Random

from ratmaze._core.bits import walls_at
from ratmaze._core.grid import OPEN, WALL, Grid, split
from ratmaze._guards import checks
from ratmaze.generate.randomness import dice

# Besides OPEN and WALL, a cell of a surface may hold one of these marks.
UNREACHED = 2  # a room that no passage leads to yet
IN_FRONTIER = 3  # an unreached room that Prim's algorithm may join next
WALKED = 4  # plus a direction from 0 to 3: a post that Wilson's walk left in that direction
_MASK_AS_ROOMS = bytes.maketrans(b"\0\1", bytes([WALL, UNREACHED]))
_ROOMS_AS_ONE = bytes(cell == UNREACHED for cell in range(256))
_TWO_AS_OPEN = bytes(OPEN if count == 2 else WALL for count in range(256))


class Surface:
    """Cells in the maze's own layout: at first, rooms with a wall between each two.

    One step from a room is the wall beside it, and two steps the next room or, at the edge, the
    frame. So no algorithm checks bounds. A room outside a mask is wall, just as the frame is.
    """

    def __init__(self, room_rows: int, room_cols: int) -> None:
        self.room_rows = checks.whole("room_rows", room_rows)
        self.room_cols = checks.whole("room_cols", room_cols)
        self.rows, self.cols = checks.size(2 * self.room_rows + 1, 2 * self.room_cols + 1)
        self.width = self.cols + 2
        self.steps = (1, self.width, -1, -self.width)
        wall = bytes([WALL]) * self.width
        rooms = wall[:1] + bytes([WALL, UNREACHED]) * self.room_cols + wall[:2]
        self.cells = bytearray(wall + (wall + rooms) * self.room_rows + wall * 2)
        #: A byte for each room in reading order, 1 inside the mask; None if no room is left out.
        self.inside: bytes | None = None

    def keep_only(self, inside: bytes) -> None:
        if not all(inside):
            self.inside = inside
            rows = split(inside.translate(_MASK_AS_ROOMS), self.room_cols)
            for rooms, row in zip(self.room_lines(), rows, strict=True):
                self.cells[rooms.start : rooms.stop : 2] = row

    def room(self, row: int, col: int) -> int:
        return (2 * row + 2) * self.width + 2 * col + 2

    def room_lines(self) -> list[range]:
        """The rooms of each row."""
        firsts = (self.room(row, 0) for row in range(self.room_rows))
        return [range(first, first + 2 * self.room_cols, 2) for first in firsts]

    def random_room(self, rng: Random) -> int:
        while True:
            number = int(rng.random() * self.room_rows * self.room_cols)
            if self.inside is None or self.inside[number]:
                return self.room(*divmod(number, self.room_cols))

    def random_orders(self, rng: Random) -> Iterator[tuple[int, ...]]:
        """The four steps, in a fresh order each time."""
        return map(list(permutations(self.steps)).__getitem__, dice(rng, 24))

    def new_stack(self) -> list[int]:
        """An empty stack of rooms. A surface that records gives one that it can watch."""
        return []

    def with_all_passages_open(self) -> bytes:
        """The cells with no wall except the border, the posts and what is outside the mask."""
        rooms = self.cells.translate(_ROOMS_AS_ONE)
        # A room counts itself twice, and a passage has a room on either side. No other cell has 2.
        return walls_at(rooms, (0, 0, *self.steps)).translate(_TWO_AS_OPEN)

    def open_all_passages(self) -> None:
        """Prepare for an algorithm that builds walls."""
        self.cells[:] = self.with_all_passages_open()

    def finished(self) -> Grid:
        cells = self.cells.translate(bytes.maketrans(bytes([UNREACHED]), bytes([OPEN])))
        return Grid(self.rows, self.cols, bytes(cells))
