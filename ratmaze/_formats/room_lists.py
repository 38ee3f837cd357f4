"""Files that list the walls of each room: pyamaze's CSV, and micromouse ``.num`` and ``.maz``."""

import math
import re
from collections.abc import Callable, Iterable
from itertools import compress, islice
from typing import NamedTuple

from ratmaze._core.grid import split
from ratmaze._core.rooms import SIDE_BITS, carve_packed, check_room_count
from ratmaze._formats.text.sheet import Sheet
from ratmaze._formats.text.sheet_to_maze import with_default_ends, without_start_on_goal
from ratmaze._maze_builders import maze_from_drawing, maze_from_walls
from ratmaze._maze_options import Changes, MazeOptions
from ratmaze.errors import MazeValueError, ParseError
from ratmaze.maze import Maze

_CLASSIC_SHAPE = 16, 16
_HALF_SIZE_SHAPE = 32, 32  # so called because its rooms are half as wide
#: The rows and columns of rooms in the two kinds of micromouse contest.
CONTEST_SHAPES = _CLASSIC_SHAPE, _HALF_SIZE_SHAPE

_COMPASS_BITS = {"N": SIDE_BITS["U"], "E": SIDE_BITS["R"], "S": SIDE_BITS["D"], "W": SIDE_BITS["L"]}
_ALL_SIDES = sum(SIDE_BITS.values())
_MAX_HEADER_OFFSET = 500  # characters, which leaves space for a title

_SEPARATOR = r'[ \t,;"()]'
_FOUR_FLAGS = rf"{_SEPARATOR}++".join([r"([01])(?:\.0++)?(?:[eE][+-]?0++)?"] * 4)
# Two coordinates, and 0 or 1 for each side.
_ROOM = re.compile(
    rf"{_SEPARATOR}*+(\d{{1,9}}){_SEPARATOR}++(\d{{1,9}}){_SEPARATOR}++{_FOUR_FLAGS}{_SEPARATOR}*+"
)
# A line with the word "cell" and at least three compass letters.
_PYAMAZE_HEADER = re.compile(r"^(?=.*\bcell\b)(?>.*?\b[NESW]\b){3}.*", re.I | re.M)
# The line of room 0 0, and the beginning of the line of a neighbor.
_NUM_FIRST_LINES = re.compile(r" *0 +0(?: +[01]){4} *\n *(?:0 +1|1 +0) ")


class _Notation(NamedTuple):
    """How a format writes its rooms."""

    #: The form of a room's line, for error messages.
    line_form: str
    #: The name of a room in error messages, from its two coordinates.
    room_name: Callable[[int, int], str]
    #: The compass letter of each flag, in order.
    sides: str
    #: The lowest coordinate.
    origin: int


_MICROMOUSE = _Notation("x y N E S W", "room x={}, y={}".format, sides="NESW", origin=0)


def is_maz(data: bytes) -> bool:
    has_contest_size = len(data) in map(math.prod, CONTEST_SHAPES)
    return has_contest_size and max(data) <= _ALL_SIDES and not data.isspace()


def is_num(lines: Sheet) -> bool:
    """Whether the lines are rooms that begin at 0 0, and end with a coordinate above 1."""
    last = _ROOM.fullmatch(lines.last)
    return bool(_NUM_FIRST_LINES.match(lines.body) and last and int(last[1]) * int(last[2]) > 1)


def is_pyamaze(lines: Sheet) -> bool:
    return bool(_PYAMAZE_HEADER.search(lines.body, 0, _MAX_HEADER_OFFSET))


def read_maz(data: bytes, options: MazeOptions) -> Maze:
    """Each byte is a room, with a bit for each wall. The rooms go up one column after another."""
    return _micromouse_maze(split(data, math.isqrt(len(data))), options)


def read_num(lines: Sheet, options: MazeOptions) -> Maze:
    """Each line is a room, ``x y N E S W``. The y axis points up, and 1 is a wall."""
    return _micromouse_maze(_read_rooms(lines, 0, _MICROMOUSE), options)


def read_pyamaze(lines: Sheet, options: MazeOptions) -> Maze:
    """Below a header, each line is a room: its row and column from 1, and 1 for each open side."""
    header = next(_PYAMAZE_HEADER.finditer(lines.body, 0, _MAX_HEADER_OFFSET))
    header_row = lines.body.count("\n", 0, header.start())
    first_column, *sides = re.findall(r"\w+", header[0].upper())
    if first_column != "CELL" or sorted(sides) != sorted(_COMPASS_BITS):
        problem = "pyamaze's columns are cell, and then each of N, E, S and W once"
        raise lines.error(header_row, problem)
    line_form = f'"(row, column)",{",".join(sides)}'
    notation = _Notation(line_form, "room ({}, {})".format, sides="".join(sides), origin=1)
    rooms = _read_rooms(lines, header_row + 1, notation)
    cells = _carve(rooms, lambda row, col: notation.room_name(row + 1, col + 1))
    return without_start_on_goal(maze_from_drawing(cells, options), options)


def contest_ends(rows: int, cols: int) -> Changes:
    """The ends of a micromouse maze of `rows` x `cols` rooms: the bottom left, and the centre."""
    start = 2 * rows - 1, 1
    if (rows, cols) == _HALF_SIZE_SHAPE:
        return {"start": start, "goal": None}  # each of these contests picks its own goal

    def middle_cells(rooms: int) -> set[int]:
        return {2 * room + 1 for room in ((rooms - 1) // 2, rooms // 2)}

    centre = [(row, col) for row in middle_cells(rows) for col in middle_cells(cols)]
    return {"start": start, "goal": centre}


def _read_rooms(lines: Sheet, first_row: int, notation: _Notation) -> list[bytes]:
    """The flags of each room as bits, indexed by its first coordinate and then its second."""
    rooms = _rooms_by_coordinates(lines, first_row, notation)
    if not rooms:
        problem = f"no rooms are listed; give each a line, written {notation.line_form}"
        raise lines.error(0, problem)
    firsts = range(notation.origin, max(first for first, _ in rooms) + 1)
    seconds = range(notation.origin, max(second for _, second in rooms) + 1)
    try:
        # A huge coordinate cannot fill the memory, because the first missing room stops the loop.
        return [bytes(rooms[first, second] for second in seconds) for first in firsts]
    except KeyError as error:
        last = notation.room_name(firsts[-1], seconds[-1])
        missing = notation.room_name(*error.args[0])
        problem = f"the rooms go up to {last}, but {missing} is not listed; add it"
        raise lines.error(lines.height - 1, problem) from None


def _rooms_by_coordinates(
    lines: Sheet, first_row: int, notation: _Notation
) -> dict[tuple[int, int], int]:
    bits = [_COMPASS_BITS[side] for side in notation.sides]
    rooms = {}
    for number, line in islice(enumerate(lines.rows()), first_row, None):
        if room := _ROOM.fullmatch(line):
            first, second, *flags = map(int, room.groups())
            if min(first, second) < notation.origin:
                raise lines.error(number, "pyamaze counts rows and columns from 1, not from 0")
            if (first, second) in rooms:
                name = notation.room_name(first, second)
                raise lines.error(number, f"{name} is listed twice; keep one")
            rooms[first, second] = sum(compress(bits, flags))
        elif line.strip(" \t,;"):
            raise lines.error(
                number,
                f"this line is not a room, which is written {notation.line_form}, with 0 or 1 for "
                "each side; correct it, or remove it",
            )
    return rooms


def _carve(open_sides: list[bytes], room_name: Callable[[int, int], str]) -> list[bytes]:
    """The rows of cells, from rows of rooms that have a bit for each open side."""
    rows, cols = len(open_sides), len(open_sides[0])
    try:
        check_room_count(rows, cols)
        return carve_packed(b"".join(open_sides), cols, room_name)
    except MazeValueError as error:
        raise ParseError(str(error)) from None


def _micromouse_maze(columns: Iterable[bytes], options: MazeOptions) -> Maze:
    """The maze from columns of rooms that go upward, and have a bit for each wall."""
    rows_upward = list(zip(*columns, strict=True))
    rooms = [bytes(walls ^ _ALL_SIDES for walls in row) for row in reversed(rows_upward)]
    cells = _carve(rooms, lambda row, col: _MICROMOUSE.room_name(col, len(rooms) - 1 - row))
    ends = contest_ends(len(rooms), len(rooms[0]))
    return with_default_ends(maze_from_walls(cells, options), options, ends)
