"""Carve a grid from rooms that each list their open sides.

Room ``(r, c)`` becomes cell ``(2 * r + 1, 2 * c + 1)``. The cells between rooms are the sides, and
the posts between the sides are always wall.
"""

import functools
from collections.abc import Callable, Iterable, Mapping, Sized
from itertools import chain, compress, count
from operator import ne
from typing import Any

from ratmaze._core.grid import OPEN, WALL
from ratmaze._core.packing import row_batches
from ratmaze._guards.checks import MAX_CELLS, show
from ratmaze.errors import MazeTypeError, MazeValueError

#: A room is held as a byte, with a bit for each open side.
SIDE_BITS = {"U": 1, "R": 2, "D": 4, "L": 8}
_SIDE_NAMES = {"U": "top", "R": "right", "D": "bottom", "L": "left"}
# For each side, a translation from a room's byte to the cell on that side of it.
_CELL_ON = {
    side: bytes(OPEN if room & bit else WALL for room in range(256))
    for side, bit in SIDE_BITS.items()
}


def carve_rooms(rooms: Iterable[Iterable[Iterable[str]]]) -> list[bytes]:
    """The rows of 0 and 1 for rows of rooms, each room the letters of its open sides."""
    cols, batches = row_batches("rooms", rooms)
    packed = bytearray()
    for number, row in enumerate(chain.from_iterable(batches)):
        check_room_count(len(rooms) if isinstance(rooms, Sized) else number + 1, cols)
        packed.extend(_packed_room(room, number, col) for col, room in enumerate(row))
    return carve_packed(bytes(packed), cols, lambda row, col: f"room {row, col}")


def check_room_count(rows: int, cols: int) -> None:
    if (2 * rows + 1) * (2 * cols + 1) > MAX_CELLS:
        raise MazeValueError(
            f"{rows} x {cols} rooms is past the limit of {MAX_CELLS:,} cells; use a smaller maze"
        )


def _packed_room(room: Any, row: int, col: int) -> int:
    # A mapping is refused: iterating over it gives every key, even one whose value is false.
    if isinstance(room, Mapping) or not isinstance(room, Iterable):
        raise MazeTypeError(
            f"room {row, col} is {show(room)}, not the letters of its open sides, such as 'RD'"
        )
    bits = 0
    for side in room:
        if not isinstance(side, str) or side not in SIDE_BITS:
            raise MazeValueError(
                f"room {row, col} has the side {show(side)}; the sides are R, D, L and U"
            )
        bits |= SIDE_BITS[side]
    return bits


def carve_packed(rooms: bytes, cols: int, room_name: Callable[[int, int], str]) -> list[bytes]:
    """The rows of 0 and 1 for packed rooms in reading order.

    ``room_name(row, col)`` is what an error message calls a room.
    """
    _check_neighbors(rooms, cols, room_name)

    def alternating(sides: bytes, filler: int) -> bytearray:
        """A row of cells in which the sides alternate with `filler`: open rooms, or posts."""
        cells = bytearray([filler]) * (2 * cols + 1)
        first_side = 1 if filler == WALL else 0
        cells[first_side::2] = sides
        return cells

    @functools.lru_cache  # the rows of a tall and narrow maze repeat, and can share their memory
    def cell_rows(row: bytes) -> tuple[bytes, bytes]:
        """The row of cells through a row of rooms, and the row of cells below it."""
        beside = row[:1].translate(_CELL_ON["L"]) + row.translate(_CELL_ON["R"])
        return bytes(alternating(beside, OPEN)), bytes(
            alternating(row.translate(_CELL_ON["D"]), WALL)
        )

    rows = [bytes(alternating(rooms[:cols].translate(_CELL_ON["U"]), WALL))]
    for first in range(0, len(rooms), cols):
        rows += cell_rows(rooms[first : first + cols])
    return rows


def _check_neighbors(rooms: bytes, cols: int, room_name: Callable[[int, int], str]) -> None:
    """Raise an error if two neighboring rooms disagree about the side between them."""
    for side, facing, step in ("R", "L", 1), ("D", "U", cols):
        these_sides = bytearray(rooms[:-step].translate(_CELL_ON[side]))
        facing_sides = rooms[step:].translate(_CELL_ON[facing])
        if side == "R":  # the last room of a row does not face the first of the next
            these_sides[cols - 1 :: cols] = facing_sides[cols - 1 :: cols]
        if these_sides != facing_sides:
            room = next(compress(count(), map(ne, these_sides, facing_sides)))
            state, other_state = ("open", "shut") if these_sides[room] == OPEN else ("shut", "open")
            first = room_name(*divmod(room, cols))
            second = room_name(*divmod(room + step, cols))
            raise MazeValueError(
                f"the {_SIDE_NAMES[side]} side of {first} is {state}, but the "
                f"{_SIDE_NAMES[facing]} side of {second} is {other_state}; make the two agree"
            )
