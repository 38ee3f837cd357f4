"""Files that list the walls of each room: pyamaze's CSV, and micromouse ``.num`` and ``.maz``."""

import math
import re
from collections.abc import Callable, Iterable
from itertools import compress, islice
from typing import NamedTuple

from ratmaze._core.grid import split
from ratmaze._core.rooms import SIDE_BITS, carve_packed, check_room_count
from ratmaze._formats.text.sheet import Sheet
from ratmaze._formats.text.sheet_to_maze import with_own_ends
from ratmaze.errors import MazeValueError, ParseError
from ratmaze.maze import Changes, Maze, MazeOptions, drawn_maze, maze_from_walls

_COMPASS_BITS = dict(zip("NESW", map(SIDE_BITS.__getitem__, "URDL"), strict=True))
_ALL_SIDES = sum(SIDE_BITS.values())
_HALF_SIZE = 32, 32
CONTEST_SHAPES = (16, 16), _HALF_SIZE
_LONGEST_TITLE = 500

_GAP = r'[ \t,;"()]'
_FLAGS = rf"{_GAP}++".join([r"([01])(?:\.0++)?"] * 4)
_ROOM = re.compile(rf"{_GAP}*+(\d{{1,9}}){_GAP}++(\d{{1,9}}){_GAP}++{_FLAGS}{_GAP}*+")
_PYAMAZE_HEADER = re.compile(r"^(?=.*\bcell\b)(?>.*?\b[NESW]\b){3}.*", re.I | re.M)
_NUM_OPENING = re.compile(r" *0 +0(?: +[01]){4} *\n *(?:0 +1|1 +0) ")


class _Notation(NamedTuple):
    """How a format writes a room's line, how it names a room, and what it counts from."""

    form: str
    name: Callable[[int, int], str]
    least: int


_MICROMOUSE = _Notation("x y N E S W", "room x={}, y={}".format, 0)


def is_maz(data: bytes) -> bool:
    has_the_length = len(data) in map(math.prod, CONTEST_SHAPES)
    return has_the_length and max(data) <= _ALL_SIDES and not data.isspace()


def is_num(lines: Sheet) -> bool:
    """Whether the rooms are counted off from 0 0, past what a grid of 0 and 1 could hold."""
    last = _ROOM.fullmatch(lines.last)
    return bool(_NUM_OPENING.match(lines.body) and last and int(last[1]) * int(last[2]) > 1)


def is_pyamaze(lines: Sheet) -> bool:
    return bool(_PYAMAZE_HEADER.search(lines.body, 0, _LONGEST_TITLE))


def read_maz(data: bytes, options: MazeOptions) -> Maze:
    """A byte a room, with a bit for each wall, up one column after another."""
    return _micromouse(split(data, math.isqrt(len(data))), options)


def read_num(lines: Sheet, options: MazeOptions) -> Maze:
    """A line a room: ``x y N E S W``, with y counted upward and 1 for a wall."""
    return _micromouse(_listed(lines, 0, "NESW", _MICROMOUSE), options)


def read_pyamaze(lines: Sheet, options: MazeOptions) -> Maze:
    """A header, then a line a room: its row and column from 1, and 1 for each open side."""
    header = next(_PYAMAZE_HEADER.finditer(lines.body, 0, _LONGEST_TITLE))
    above = lines.body.count("\n", 0, header.start())
    cell, *sides = re.findall(r"\w+", header[0].upper())
    if cell != "CELL" or sorted(sides) != sorted(_COMPASS_BITS):
        raise lines.error(above, "pyamaze's columns are cell, and then each of N, E, S and W once")
    notation = _Notation(f'"(row, column)",{",".join(sides)}', "room ({}, {})".format, 1)
    rows = _listed(lines, above + 1, sides, notation)
    return drawn_maze(_carved(rows, lambda row, col: notation.name(row + 1, col + 1)), options)


def _listed(lines: Sheet, skipped: int, sides: Iterable[str], notation: _Notation) -> list[bytes]:
    """The flags of every room, by its first number and then its second. Each is listed once."""
    form, name, least = notation
    bits, rooms = [_COMPASS_BITS[side] for side in sides], {}
    for number, line in islice(enumerate(lines.rows()), skipped, None):
        if room := _ROOM.fullmatch(line):
            first, second, *flags = map(int, room.groups())
            if min(first, second) < least:
                raise lines.error(number, "pyamaze counts rows and columns from 1, not from 0")
            if (first, second) in rooms:
                raise lines.error(number, f"{name(first, second)} is listed twice; keep one")
            rooms[first, second] = sum(compress(bits, flags))
        elif line.strip(" \t,;"):
            problem = f"this line is not a room, which is written {form}, with 0 or 1 for each side"
            raise lines.error(number, f"{problem}; correct it, or remove it")
    if not rooms:
        raise lines.error(0, f"no rooms are listed; give each a line, written {form}")
    firsts, seconds = (range(least, max(room[axis] for room in rooms) + 1) for axis in (0, 1))
    try:
        # A wild number takes no memory, since one of the first rooms must then be missing.
        return [bytes(rooms[first, second] for second in seconds) for first in firsts]
    except KeyError as missing:
        span = f"the rooms run to {name(firsts[-1], seconds[-1])}"
        problem = f"{span}, but {name(*missing.args[0])} is not listed; add it"
        raise lines.error(lines.height - 1, problem) from None


def _carved(rows: list[bytes], name: Callable[[int, int], str]) -> list[bytes]:
    try:
        check_room_count(len(rows), len(rows[0]))
        return carve_packed(b"".join(rows), len(rows[0]), name)
    except MazeValueError as error:
        raise ParseError(str(error)) from None


def _micromouse(columns: Iterable[bytes], options: MazeOptions) -> Maze:
    """The maze of columns that run upward, with a bit for each wall of each room."""
    rows = [bytes(walls ^ _ALL_SIDES for walls in row) for row in zip(*columns, strict=True)][::-1]
    cells = _carved(rows, lambda row, col: _MICROMOUSE.name(col, len(rows) - 1 - row))
    ends = contest_ends(len(rows), len(rows[0]))
    return with_own_ends(maze_from_walls(cells, options), options, ends)


def contest_ends(rows: int, cols: int) -> Changes:
    """From the bottom left room to the centre; but each half-size contest picks its own goal."""

    def middle(length: int) -> set[int]:
        return {2 * ((length - 1) // 2) + 1, 2 * (length // 2) + 1}

    centre = [(row, col) for row in middle(rows) for col in middle(cols)]
    return {"start": (2 * rows - 1, 1), "goal": None if (rows, cols) == _HALF_SIZE else centre}
