"""Read maze text: tell which kind it is, set its header aside, and pass it to a reader."""

import re
from itertools import accumulate
from typing import NamedTuple, Unpack

import attrs

from ratmaze._core import checks
from ratmaze._core.advice import Message, Option
from ratmaze._formats import json as document
from ratmaze.errors import MazeValueError, ParseError
from ratmaze.formats import art, header, lists, movingai, spacing
from ratmaze.formats.building import build, square_up
from ratmaze.formats.legend import Legend, Role, assign_roles, role_of
from ratmaze.formats.rows import split_rows, trimmings
from ratmaze.formats.sheet import Line, Sheet, error_at
from ratmaze.maze import Maze, MazeOptions, check_options, overridden

DRAWING_CAPTION = "This is a drawing of a solution, and cannot be read as a maze."


class _Reading(NamedTuple):
    sheet: Sheet
    legend: Legend
    roles: dict[str, Role]
    in_rooms: bool = False


def parse(text: str, *, legend: Legend | None = None, **maze_options: Unpack[MazeOptions]) -> Maze:
    """Read a maze from text: a drawing, a table, nested lists, thin-wall art, a map or our JSON.

    It gives the right maze or an error, and never guesses; :doc:`formats` has the rules. It takes
    linear time.

    :param legend: The symbols, where they are not the usual ones.
    :param maze_options: The keywords of :class:`Maze`. They override what the text brings.
    :raises ParseError: With the line, the column, the cause and what settles it.

    >>> parse('''
    ...     #####
    ...     #S#G#
    ...     #...#
    ...     #####
    ... ''')
    <Maze 4 x 5, start (1, 1), goal (1, 3)>
    """
    check_options(maze_options)
    text = _normalized(checks.instance("text", text, str, "; to read a file, call load()"))
    if text.rstrip().endswith(DRAWING_CAPTION):
        raise error_at(
            text, text.rindex(DRAWING_CAPTION), "this is a solution's drawing, not a maze"
        )
    if document.is_document(text):
        if legend is not None:
            raise MazeValueError("ratmaze's JSON has fixed symbols; drop legend=")
        return overridden(document.read_document(text), maze_options)

    legend = _with_wall(text, legend, maze_options.pop("wall", 1))
    lines = _lines(text, legend)
    if movingai.is_map(lines):
        maze_options.setdefault("diagonals", "both-open")
        reading = _finish(*movingai.read_map(text, lines, legend))
    else:
        reading = _read_titled(text, lines, legend)
    return build(reading.sheet, reading.roles, reading.legend, maze_options)


def _normalized(text: str) -> str:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise error_at(
            text,
            text.index("\0"),
            Message("a NUL character is not text; for UTF-16, pass ", Option("encoding", "utf-16")),
        )
    return text.replace("\N{NO-BREAK SPACE}", " ")


def _with_wall(text: str, legend: Legend | None, wall: int) -> Legend:
    legend = Legend() if legend is None else checks.instance("legend", legend, Legend)
    if checks.bit("wall", wall):
        return legend
    if legend.wall is not None:
        raise MazeValueError("wall=0 and the legend both say what a wall is; pass only one")
    if not re.search("[01]|true|false", text, re.IGNORECASE):
        raise MazeValueError("wall=0 is for grids of 0 and 1, and this has neither; use legend=")
    return attrs.evolve(legend, wall="0")


def _lines(text: str, legend: Legend) -> list[Line]:
    texts = text.split("\n")
    offsets = accumulate((len(line) + 1 for line in texts), initial=0)
    lines = _without_empty_ends(list(map(Line, texts, offsets)), legend)
    if not lines:
        raise ParseError("there is no maze here, only empty lines", 1, 1)
    return lines


def _without_empty_ends(lines: list[Line], legend: Legend) -> list[Line]:
    trim = trimmings(legend)
    filled = [number for number, line in enumerate(lines) if line.text.strip(trim)]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def _read_titled(text: str, lines: list[Line], legend: Legend) -> _Reading:
    title = lines[0]
    if (
        len(lines) == 1
        or not header.could_be_a_title(title.text, lines[-1].text, legend)
        or _opens_a_list(text, title, legend)
    ):
        return _read_sized(text, lines, legend)
    reading = _read_sized(text, _without_empty_ends(lines[1:], legend), legend)
    sheet, words = reading.sheet, title.text.strip()
    walls = [sheet.name(symbol) for symbol, role in reading.roles.items() if role == "wall"]
    if held := next((wall for wall in walls if wall in words), None):
        col, likeness = title.text.index(held), f"holds the wall symbol {held!r}"
    elif len(words) == len(sheet.rows[0]) and header.reads_like_a_row(words, reading.roles):
        col, likeness = 0, "is as wide as the grid"
    else:
        return reading
    raise error_at(
        text,
        title.offset + col,
        f"this line {likeness}, so it could be a title or a row; remove it, or correct it",
    )


def _opens_a_list(text: str, line: Line, legend: Legend) -> bool:
    start = lists.list_start(text, line.offset, legend)
    return start is not None and (text[start] in "[{(" or "=" in line.text)


def _read_sized(text: str, lines: list[Line], legend: Legend) -> _Reading:
    size = header.declared_size(lines[0].text)
    if size is None or len(lines) == 1:
        return _read_grid(text, lines, legend)
    below = _without_empty_ends(lines[1:], legend)
    could_be_a_row = header.could_be_a_row(lines[0].text, legend)
    if could_be_a_row and (len(below) not in size or size == (1, 1)):
        return _read_grid(text, lines, legend)
    reading = _read_grid(text, below, legend)
    shape = len(reading.sheet.rows), len(reading.sheet.rows[0])
    rooms = shape[0] // 2, shape[1] // 2
    if sorted(size) == sorted(shape) or (reading.in_rooms and sorted(size) == sorted(rooms)):
        return reading
    if could_be_a_row:
        return _read_grid(text, lines, legend)
    raise error_at(
        text,
        lines[0].offset,
        f"this line gives the size {size[0]} x {size[1]}, but the grid below is "
        f"{shape[0]} x {shape[1]}; correct it or remove it",
    )


def _read_grid(text: str, lines: list[Line], legend: Legend) -> _Reading:
    if (start := lists.list_start(text, lines[0].offset, legend)) is not None:
        listed = lists.read_list(text, start, legend)
        if isinstance(listed, Sheet):
            return _finish(listed, legend)
        lines = listed
        if exact := _exact_rows(text, lines):
            return _finish(exact, legend)
    if art.is_art(lines, legend):
        return _finish(*art.read_art(text, lines, legend))._replace(in_rooms=True)
    sheet, indent = split_rows(text, lines, legend)
    spacing.check_empty_rows(sheet, lines, indent, legend)
    roles = assign_roles(sheet, legend)
    floors = {symbol for symbol in roles if roles[symbol] == "open"}
    space_is_floor = " " in floors or (not floors and role_of(" ", legend) == "open")
    if space_is_floor:
        spacing.check_edges(sheet, roles, lines, indent)
    square_up(sheet, pad=" " in floors or (space_is_floor and "wall" in roles.values()))
    return _Reading(sheet, legend, roles | {" ": "open"} if space_is_floor else roles)


def _exact_rows(text: str, lines: list[Line]) -> Sheet | None:
    """Quoted rows of one length state their own width, so none of their spaces is stray."""
    rows = [line.text for line in lines]
    if len(set(map(len, rows))) > 1 or not any(" " in row[:1] + row[-1:] for row in rows):
        return None
    return None if "|" in "".join(rows) else Sheet(text, [line.offset for line in lines], rows)


def _finish(sheet: Sheet, legend: Legend) -> _Reading:
    roles = assign_roles(sheet, legend)
    square_up(sheet, pad=False)
    return _Reading(sheet, legend, roles)
