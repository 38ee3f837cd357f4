"""Read thin-wall art as a carved maze, in which rooms, walls and corners are all cells.

This is ASCII art whose walls are lines. One kind has a *post* at each corner of a room (``+---+``
or ``o---o``). The other has only underscores and bars (``|_ _|``). The *pitch* is the number of
characters from one corner to the next.
"""

import math
import re
from collections.abc import Iterator
from itertools import filterfalse, islice
from operator import indexOf
from typing import NamedTuple

import attrs

from ratmaze._formats.text.legend import DRAWN_WALL, Legend, legend_option, tokens_for
from ratmaze._formats.text.roles import assign_roles
from ratmaze._formats.text.sheet import Sheet, join_rows
from ratmaze.errors import ParseError

_TOP_OF_POSTS = re.compile(r"\s*+([+o])[-+o \w]*\1\s*")
_TOP_OF_UNDERSCORES = re.compile(r"[ .]*+_[_ .]*+")


class _Misplaced(NamedTuple):
    """The column of a character that does not fit the art."""

    column: int


def is_art(lines: Sheet, legend: Legend) -> bool:
    """Whether the lines are thin-wall art. With walls named in the legend, they are a drawing."""
    if legend.wall is not None:
        return False
    if top := _TOP_OF_POSTS.fullmatch(lines.first):
        return lines.height > 2 and (top[1] == "+" or "|" in lines.body)
    return bool(_TOP_OF_UNDERSCORES.fullmatch(lines.first)) and "|" in lines.body


def read_art(lines: Sheet, legend: Legend) -> Sheet:
    """The cells, with `DRAWN_WALL` for a wall and a space for the floor."""
    if _TOP_OF_POSTS.fullmatch(lines.first):
        try:
            body = join_rows(_read_art_with_posts(lines))
        except ParseError as error:
            message = f"{error.args[0]}; {_advice_to_read_as_drawing(lines, legend)}"
            raise ParseError(message, error.line, error.column) from None
    else:
        body = _read_underscore_art(lines)
    return attrs.evolve(lines, body=body.replace("|", DRAWN_WALL))


def _advice_to_read_as_drawing(lines: Sheet, legend: Legend) -> str:
    """Uneven art has no rooms, but it is still a maze if each character is a cell."""
    floor = tokens_for(legend, "open")
    taken = {*floor, *tokens_for(legend, "start"), *tokens_for(legend, "goal")}
    taken.update(legend.costs or ())
    walls = [symbol for symbol in lines.first.lstrip()[0] + "-|" if symbol not in taken]
    as_drawing = attrs.evolve(legend, wall=walls, open=floor if " " in taken else [" ", *floor])
    try:
        assign_roles(lines, as_drawing)
    except ParseError as error:
        return f"or read each character as a cell, with a legend: {error.args[0]}"
    return f"or, to read each character as a cell, pass {legend_option(as_drawing)}"


def _read_art_with_posts(lines: Sheet) -> Iterator[str]:
    top = lines.first
    post = top.lstrip()[0]
    indent = top.index(post)
    width = len(top.strip())
    columns = [
        vertical.start() - indent
        for line in islice(lines.rows(), 3)
        for vertical in re.finditer(f"[{post}|]", line)
    ]
    pitch = math.gcd(*columns)
    if pitch < 2:
        raise lines.error(0, "the posts and bars are not evenly spaced; align them")
    if lines.height % 2 == 0:
        raise lines.error(lines.height - 1, "thin-wall art must end with a line of posts")
    for number, line in enumerate(lines.rows()):
        drawn = line[indent:].rstrip()
        has_posts = number % 2 == 0
        # A line of rooms may end early, at a door. A line of posts may not.
        if line[:indent].strip() or len(drawn) > width or (has_posts and len(drawn) < width):
            raise lines.error(number, f"this line must be {width} wide, like the first")
        row = _read_line(drawn.ljust(width), pitch, post if has_posts else "")
        if isinstance(row, _Misplaced):
            raise lines.error(
                number,
                f"{drawn.ljust(width + 1)[row.column]!r} is out of place in thin-wall art with "
                f"posts {pitch} apart; lines of posts and of rooms must alternate, and a room can "
                "hold only one mark",
                indent + row.column,
            )
        yield row


def _read_line(line: str, pitch: int, post: str) -> str | _Misplaced:
    """The cells of a line of posts or, if `post` is empty, of a line of rooms. A wall is ``|``."""
    mark_pattern = f"[^-+| {post}]"
    marks = {found.start(): found[0] for found in re.finditer(mark_pattern, line)}
    walls = re.sub(mark_pattern, " ", line) if marks else line

    gap = " " * (pitch - 1)
    vertical = f"[-+| {post}]" if post else "[| ]"
    horizontal = f"(?:{'-' * (pitch - 1)}|{gap})" if post else gap
    valid = re.match(f"(?:{vertical}{horizontal})*+({vertical}?)", walls)
    if valid and valid.end() < len(walls):
        rest = walls[valid.end() :]
        spaces = len(rest) - len(rest.lstrip()) if valid[1] else 0
        return _Misplaced(valid.end() + spaces)

    cells = [""] * (2 * (len(walls) // pitch) + 1)
    verticals = walls[::pitch]
    cells[::2] = "|" * len(verticals) if post else verticals
    cells[1::2] = walls[1::pitch].replace("-", "|")
    for column, mark in marks.items():
        room, offset = divmod(column, pitch)
        cell = 2 * room + 1 if offset else 2 * room
        if cells[cell] not in (" ", mark):
            return _Misplaced(column)
        cells[cell] = mark
    return "".join(cells)


def _read_underscore_art(lines: Sheet) -> str:
    """Each line gives two rows of cells: its rooms, and the walls below them."""
    if mark := re.search(r"[^_|. \n]", lines.body):
        problem = f"{mark[0]!r} hides whether there is a wall; underscore art has only _ and |"
        raise lines.error_at_symbol(mark[0], problem)
    bars = {bar.start() for row in lines.distinct_rows() for bar in re.finditer(r"\|", row)}
    left = min(bars)
    right = max(bars)
    for row in lines.distinct_rows():
        if row[:left].strip() or row[right + 1 :].strip() or left == right:
            raise _misaligned(lines, row, "this line extends past the maze's left or right wall")
    art = lines.map_rows(lambda row: row[left : right + 1].ljust(right + 1 - left))
    pitch = _pitch_of_underscores(art, math.gcd(*(bar - left for bar in bars)))

    def two_rows(line: str) -> str:
        rooms = " ".join(re.sub("[_.]", " ", line[::pitch]))
        walls_below = "|".join(line[1::pitch]).replace("_", "|")
        return f"{rooms}\n|{walls_below}|"

    return art.map_rows(two_rows).body.partition("\n")[2]  # the top line has no rooms


def _pitch_of_underscores(art: Sheet, bar_spacing: int) -> int:
    """The largest pitch at which the bottom of each room is all underscores or all spaces."""
    top = art.first
    has_no_inner_bars = bar_spacing == len(top) - 1
    is_unbroken = not top.strip(" .").strip("_")
    if has_no_inner_bars and is_unbroken and bar_spacing % 2 == 0:
        bar_spacing = 2  # nothing shows where the corners are, so take the usual pitch
    pitches = [pitch for pitch in range(bar_spacing, 1, -1) if bar_spacing % pitch == 0] or [2]
    for pitch in pitches:
        even_line = re.compile(f"(?:.(?:_{{{pitch - 1}}}| {{{pitch - 1}}}))*+.")
        uneven = next(filterfalse(even_line.fullmatch, art.distinct_rows()), None)
        if uneven is None:
            return pitch
    raise _misaligned(art, uneven or top, "the bars and underscores are not evenly spaced")


def _misaligned(lines: Sheet, row: str, problem: str) -> ParseError:
    return lines.error(indexOf(lines.rows(), row), f"{problem}; align them with the other lines")
