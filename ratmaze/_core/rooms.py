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
    (cols, batches), packed = row_batches("rooms", rooms), bytearray()
    for number, row in enumerate(chain.from_iterable(batches)):
        check_room_count(len(rooms) if isinstance(rooms, Sized) else number + 1, cols)
        packed.extend(_bits(room, number, col) for col, room in enumerate(row))
    return carve_packed(bytes(packed), cols, lambda row, col: f"room {row, col}")


def check_room_count(rows: int, cols: int) -> None:
    if (2 * rows + 1) * (2 * cols + 1) > MAX_CELLS:
        raise MazeValueError(
            f"{rows} x {cols} rooms is past the limit of {MAX_CELLS:,} cells; use a smaller maze"
        )


def _bits(room: Any, row: int, col: int) -> int:
    # Going through a mapping would give all of its sides, whatever it says of each.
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


def carve_packed(rooms: bytes, cols: int, name: Callable[[int, int], str]) -> list[bytes]:
    """The rows of 0 and 1 for rooms in reading order. `name` words a room's place for an error."""
    _check_neighbors(rooms, cols, name)

    def between(sides: bytes, filler: int) -> bytearray:
        cells = bytearray([filler]) * (2 * cols + 1)
        cells[(filler == WALL) :: 2] = sides
        return cells

    @functools.lru_cache  # the rows of a tall and narrow maze repeat, and can share their memory
    def carved(row: bytes) -> tuple[bytes, bytes]:
        beside = row[:1].translate(_CELL_ON["L"]) + row.translate(_CELL_ON["R"])
        return bytes(between(beside, OPEN)), bytes(between(row.translate(_CELL_ON["D"]), WALL))

    rows = [bytes(between(rooms[:cols].translate(_CELL_ON["U"]), WALL))]
    for first in range(0, len(rooms), cols):
        rows += carved(rooms[first : first + cols])
    return rows


def _check_neighbors(rooms: bytes, cols: int, name: Callable[[int, int], str]) -> None:
    for side, facing, step in ("R", "L", 1), ("D", "U", cols):
        ours = bytearray(rooms[:-step].translate(_CELL_ON[side]))
        theirs = rooms[step:].translate(_CELL_ON[facing])
        if side == "R":  # the last room of a row does not face the first of the next
            ours[cols - 1 :: cols] = theirs[cols - 1 :: cols]
        if ours != theirs:
            room = next(compress(count(), map(ne, ours, theirs)))
            mine, other = ("open", "shut") if ours[room] == OPEN else ("shut", "open")
            raise MazeValueError(
                f"the {_SIDE_NAMES[side]} side of {name(*divmod(room, cols))} is {mine}, but the "
                f"{_SIDE_NAMES[facing]} side of {name(*divmod(room + step, cols))} is {other}; "
                "make the two agree"
            )
