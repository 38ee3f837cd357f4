"""Files that list the walls of each room: pyamaze's CSV, and micromouse ``.num`` and ``.maz``."""

import math
import re
from array import array
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from ratmaze._core.advice import Message, Option
from ratmaze._core.rooms import SIDE_BITS, carve_packed, check_room_count
from ratmaze._formats.text.legend import Legend
from ratmaze._formats.text.sheet_to_maze import with_own_ends
from ratmaze._formats.text.text_rows import Sheet
from ratmaze.errors import MazeValueError, ParseError
from ratmaze.maze import Changes, Maze, MazeOptions, drawn_maze, maze_from_walls

_COMPASS_BITS = dict(zip("NESW", map(SIDE_BITS.__getitem__, "URDL"), strict=True))
_ALL_SIDES = sum(SIDE_BITS.values())
_UNLISTED = 255
_HALF_SIZE = 32, 32
CONTEST_SHAPES = (16, 16), _HALF_SIZE
_LONGEST_TITLE = 500

_GAP = r'[ \t,;"()]'
_FLAGS = rf"{_GAP}++".join([r"([01])(?:\.0++)?"] * 4)
_ROOM = re.compile(rf"{_GAP}*+(\d{{1,9}}){_GAP}++(\d{{1,9}}){_GAP}++{_FLAGS}{_GAP}*+")
_PYAMAZE_HEADER = re.compile(r"^(?=.*\bcell\b)(?>.*?\b[NESW]\b){3}.*", re.I | re.M)
_NUM_OPENING = re.compile(r" *0 +0(?: +[01]){4} *\n *(?:0 +1|1 +0) ")


class _Listing(NamedTuple):
    """Each room's two numbers as the file gives them, with its flags as bits, and its line."""

    firsts: "array[int]"
    seconds: "array[int]"
    flags: bytearray
    lines: "array[int]"


def is_maz(data: bytes) -> bool:
    has_the_length = len(data) in map(math.prod, CONTEST_SHAPES)
    return has_the_length and max(data) <= _ALL_SIDES and not data.isspace()


def is_num(lines: Sheet) -> bool:
    """Whether the rooms are counted off from 0 0, past what a grid of 0 and 1 could hold."""
    last = _ROOM.fullmatch(lines.last)
    return bool(_NUM_OPENING.match(lines.body) and last and int(last[1]) * int(last[2]) > 1)


def is_pyamaze(lines: Sheet) -> bool:
    return bool(_PYAMAZE_HEADER.search(lines.body, 0, _LONGEST_TITLE))


def refuse_symbols(legend: Legend | None, options: MazeOptions) -> None:
    if legend is not None or "wall" in options:
        option = Option("wall" if legend is None else "legend")
        raise MazeValueError(Message("a list of rooms has fixed symbols; drop ", option))


def read_maz(data: bytes, options: MazeOptions) -> Maze:
    """A byte a room, with a bit for each wall, up one column after another."""
    side = math.isqrt(len(data))
    return _micromouse(b"".join(data[y::side] for y in reversed(range(side))), side, options)


def read_num(lines: Sheet, options: MazeOptions) -> Maze:
    """A line a room: ``x y N E S W``, with y counted upward and 1 for a wall."""
    listing = _listing(lines, 0, "NESW", "x y N E S W")
    rows, cols = max(listing.seconds) + 1, max(listing.firsts) + 1
    places = ((rows - 1 - y) * cols + x for x, y in zip(*listing[:2], strict=True))
    walls = _in_reading_order(lines, listing, places, (rows, cols), _micromouse_name(rows))
    return _micromouse(walls, cols, options)


def read_pyamaze(lines: Sheet, options: MazeOptions) -> Maze:
    """A header, then a line a room: its row and column from 1, and 1 for each open side."""
    header = next(_PYAMAZE_HEADER.finditer(lines.body, 0, _LONGEST_TITLE))
    above = lines.body.count("\n", 0, header.start())
    cell, *letters = re.findall(r"\w+", header[0].upper())
    if cell != "CELL" or sorted(letters) != sorted(_COMPASS_BITS):
        raise lines.error(above, "pyamaze's columns are cell, and then each of N, E, S and W once")
    sides = "".join(letters)
    listing = _listing(lines, above + 1, sides, f'"(row, column)",{",".join(sides)}')
    for numbers in listing[:2]:
        if 0 in numbers:
            line = listing.lines[numbers.index(0)]
            raise lines.error(line, "pyamaze counts rows and columns from 1, not from 0")
    rows, cols = max(listing.firsts), max(listing.seconds)
    places = ((row - 1) * cols + col - 1 for row, col in zip(*listing[:2], strict=True))

    def name(row: int, col: int) -> str:
        return f"room {row + 1, col + 1}"

    rooms = _in_reading_order(lines, listing, places, (rows, cols), name)
    return drawn_maze(_carved(rooms, cols, name), options)


def _listing(lines: Sheet, skipped: int, sides: str, form: str) -> _Listing:
    listing = _Listing(array("L"), array("L"), bytearray(), array("L"))
    bits = [_COMPASS_BITS[side] for side in sides]
    for number, line in islice(enumerate(lines.rows()), skipped, None):
        if room := _ROOM.fullmatch(line):
            first, second, *flags = room.groups()
            listing.firsts.append(int(first))
            listing.seconds.append(int(second))
            listing.flags.append(sum(bit for bit, x in zip(bits, flags, strict=True) if x == "1"))
            listing.lines.append(number)
        elif line.strip(" \t,;"):
            problem = f"this line is not a room, which is written {form}, with 0 or 1 for each side"
            raise lines.error(number, f"{problem}; correct it, or remove it")
    if not listing.flags:
        raise lines.error(0, f"no rooms are listed; give each a line, written {form}")
    return listing


def _in_reading_order(
    lines: Sheet,
    listing: _Listing,
    places: Iterator[int],
    shape: tuple[int, int],
    name: Callable[[int, int], str],
) -> bytes:
    """The flags of every room of the rectangle, each of which must be listed once."""
    rows, cols = shape
    # A wild number takes no memory, since one of the first rooms must then be missing.
    rooms = bytearray([_UNLISTED]) * min(rows * cols, len(listing.flags) + 1)
    for place, flags, line in zip(places, listing.flags, listing.lines, strict=True):
        if place < len(rooms):
            if rooms[place] != _UNLISTED:
                raise lines.error(line, f"{name(*divmod(place, cols))} is listed twice; keep one")
            rooms[place] = flags
    if _UNLISTED in rooms:
        missing = name(*divmod(rooms.index(_UNLISTED), cols))
        problem = f"the rooms span {rows} x {cols}, but {missing} is not listed; add it"
        raise lines.error(listing.lines[-1], problem)
    return bytes(rooms)


def _carved(rooms: bytes, cols: int, name: Callable[[int, int], str]) -> list[bytes]:
    try:
        check_room_count(len(rooms) // cols, cols)
        return carve_packed(rooms, cols, name)
    except MazeValueError as error:
        raise ParseError(error.message) from None


def _micromouse_name(rows: int) -> Callable[[int, int], str]:
    return lambda row, col: f"room x={col}, y={rows - 1 - row}"


def _micromouse(walls: bytes, cols: int, options: MazeOptions) -> Maze:
    rows, rooms = len(walls) // cols, walls.translate(bytes(x ^ _ALL_SIDES for x in range(256)))
    maze = maze_from_walls(_carved(rooms, cols, _micromouse_name(rows)), options)
    return with_own_ends(maze, options, contest_ends(rows, cols))


def contest_ends(rows: int, cols: int) -> Changes:
    """From the bottom left room to the centre; but each half-size contest picks its own goal."""

    def middle(length: int) -> set[int]:
        return {2 * ((length - 1) // 2) + 1, 2 * (length // 2) + 1}

    centre = [(row, col) for row in middle(rows) for col in middle(cols)]
    return {"start": (2 * rows - 1, 1), "goal": None if (rows, cols) == _HALF_SIZE else centre}
