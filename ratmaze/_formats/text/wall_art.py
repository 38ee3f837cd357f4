"""Thin-wall art, of posts (``+---+``, ``o---o``) or of underscores, read as a carved maze."""

import math
import re
from collections.abc import Iterator
from itertools import chain, filterfalse, islice
from operator import indexOf

import attrs

from ratmaze._formats.text.legend import DRAWN_WALL, Legend
from ratmaze._formats.text.sheet import Sheet, join_rows

_TOP_OF_POSTS = re.compile(r"\s*+([+o])[-+o \w]*\1\s*")
_TOP_OF_UNDERSCORES = re.compile(r"[ .]*+_[_ .]*+")


def read_art(lines: Sheet, legend: Legend) -> Sheet | None:
    """The cells, with a space for floor; None if the lines are no such art."""
    if legend.wall is not None:
        return None
    posts = _TOP_OF_POSTS.fullmatch(lines.first)
    if posts and lines.height > 2 and (posts[1] == "+" or "|" in lines.body):
        body = join_rows(_rows_of_posts(lines))
    elif _TOP_OF_UNDERSCORES.fullmatch(lines.first) and "|" in lines.body:
        body = _rows_of_underscores(lines)
    else:
        return None
    return attrs.evolve(lines, body=body.replace("|", DRAWN_WALL))


def _rows_of_posts(lines: Sheet) -> Iterator[str]:
    top = lines.first
    indent, width = len(top) - len(top.lstrip()), len(top.strip())
    post = top[indent]
    uprights = (re.finditer(f"[{post}|]", line) for line in islice(lines.rows(), 3))
    pitch = math.gcd(*(found.start() - indent for found in chain.from_iterable(uprights)))
    if pitch < 2:
        raise lines.error(0, "the posts and bars are not evenly spaced; align them")
    if lines.height % 2 == 0:
        raise lines.error(lines.height - 1, "thin-wall art must end with a line of posts")
    for number, line in enumerate(lines.rows()):
        drawn = line[indent:].rstrip()
        on_posts = number % 2 == 0
        # A line of rooms may stop early, at a door; a line of posts may not.
        if line[:indent].strip() or len(drawn) > width or (on_posts and len(drawn) < width):
            raise lines.error(number, f"this line must be {width} wide, like the first")
        row = _row(drawn.ljust(width), pitch, post if on_posts else "")
        if isinstance(row, int):
            raise lines.error(
                number,
                f"{drawn[row : row + 1] or ' '!r} is out of place in thin-wall art with posts "
                f"{pitch} apart; lines of posts and of rooms take turns, with one mark a room",
                indent + row,
            )
        yield row


def _row(drawn: str, pitch: int, post: str) -> str | int:
    """The cells of a line of posts (or of rooms, without `post`), or a misplaced mark's column."""
    marks = {found.start(): found[0] for found in re.finditer(f"[^-+| {post}]", drawn)}
    bare = re.sub(f"[^-+| {post}]", " ", drawn) if marks else drawn
    blank, bar = " " * (pitch - 1), "-" * (pitch - 1)
    upright, span = (f"[-+| {post}]", f"(?:{bar}|{blank})") if post else ("[| ]", blank)
    sound = re.match(f"(?:{upright}{span})*+({upright}?)", bare)
    if sound and sound.end() < len(bare):
        rest = bare[sound.end() :]
        return sound.end() + (len(rest) - len(rest.lstrip()) if sound[1] else 0)
    row = [""] * (2 * (len(bare) // pitch) + 1)
    row[::2] = "|" * len(bare[::pitch]) if post else bare[::pitch]
    row[1::2] = bare[1::pitch].replace("-", "|")
    for col, mark in marks.items():
        cell = 2 * (col // pitch) + bool(col % pitch)
        if row[cell] not in (" ", mark):
            return col
        row[cell] = mark
    return "".join(row)


def _rows_of_underscores(lines: Sheet) -> str:
    """Each line draws a row of rooms, and the walls below them."""
    if mark := re.search(r"[^_|. \n]", lines.body):
        problem = f"{mark[0]!r} hides whether there is a wall; underscore art has only _ and |"
        raise lines.error_on(mark[0], problem)
    bars = {bar.start() for row in lines.distinct_rows() for bar in re.finditer(r"\|", row)}
    left, right = min(bars), max(bars)
    for row in lines.distinct_rows():
        if row[:left].strip() or row[right + 1 :].strip() or left == right:
            raise _error(lines, row, "this line reaches past the bars of the maze's sides")
    drawn = lines.map_rows(lambda row: row[left : right + 1].ljust(right + 1 - left))
    pitch = _pitch(drawn, math.gcd(*(bar - left for bar in bars)))

    def walls_below(row: str) -> str:
        return "|" + "|".join(row[1::pitch]).replace("_", "|") + "|"

    def carved(row: str) -> str:
        beside = " ".join(re.sub("[_.]", " ", row[::pitch]))
        return f"{beside}\n{walls_below(row)}"

    return drawn.map_rows(carved).body.partition("\n")[2]  # the top line has no rooms


def _pitch(drawn: Sheet, spacing: int) -> int:
    """The characters from one post to the next: the most at which every room is drawn evenly."""
    top = drawn.first
    if spacing == len(top) - 1 and spacing % 2 == 0 and not top.strip(" .").strip("_"):
        spacing = 2  # nothing shows where the posts are, so they are as close as is usual
    pitches = [pitch for pitch in range(spacing, 1, -1) if spacing % pitch == 0] or [2]
    for pitch in pitches:
        even = re.compile(f"(?:.(?:_{{{pitch - 1}}}| {{{pitch - 1}}}))*+.")
        if (odd := next(filterfalse(even.fullmatch, drawn.distinct_rows()), None)) is None:
            return pitch
    raise _error(drawn, odd or top, "the bars and underscores are not evenly spaced")


def _error(lines: Sheet, row: str, problem: str) -> Exception:
    return lines.error(indexOf(lines.rows(), row), f"{problem}; align them with the other lines")
