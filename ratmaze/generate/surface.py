"""The surface on which perfect mazes are carved."""

from collections.abc import Iterator
from itertools import permutations
from random import Random

from ratmaze._core import checks
from ratmaze._core.grid import OPEN, WALL, Grid
from ratmaze.generate.randomness import dice

UNREACHED = 2  # a room that no passage leads to yet


class Surface:
    """Cells in the maze's own layout: at first, rooms with a wall between each two.

    One step from a room is the wall beside it, and two steps the next room or, at the edge, the
    frame. So no algorithm checks bounds.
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

    def room(self, row: int, col: int) -> int:
        return (2 * row + 2) * self.width + 2 * col + 2

    def room_lines(self) -> list[range]:
        """The rooms of each row."""
        firsts = (self.room(row, 0) for row in range(self.room_rows))
        return [range(first, first + 2 * self.room_cols, 2) for first in firsts]

    def random_room(self, rng: Random) -> int:
        return self.room(
            *divmod(int(rng.random() * self.room_rows * self.room_cols), self.room_cols)
        )

    def random_orders(self, rng: Random) -> Iterator[tuple[int, ...]]:
        """The four steps, in a fresh order each time."""
        return map(list(permutations(self.steps)).__getitem__, dice(rng, 24))

    def open_all_passages(self) -> None:
        """Leave only the border and the posts, for algorithms that build walls."""
        cells, width, cols = self.cells, self.width, self.room_cols
        for rooms in self.room_lines():
            cells[rooms[0] : rooms[-1] + 1] = bytes(2 * cols - 1)
            if rooms[0] != self.room(0, 0):
                cells[rooms[0] - width : rooms[-1] - width + 1 : 2] = bytes(cols)

    def finished(self) -> Grid:
        cells = self.cells.translate(bytes.maketrans(bytes([UNREACHED]), bytes([OPEN])))
        return Grid(self.rows, self.cols, bytes(cells))
