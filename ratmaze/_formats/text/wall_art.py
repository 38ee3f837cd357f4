"""Thin-wall art, such as ``+---+`` and micromouse files, read as a carved maze."""

import math
import re
from collections.abc import Iterator
from itertools import chain, islice

import attrs

from ratmaze._formats.text.legend import Legend
from ratmaze._formats.text.text_rows import Sheet, joined

_TOP = re.compile(r"\s*+([+o])[-+o \w]*\1\s*")


def is_art(lines: Sheet, legend: Legend) -> bool:
    top = _TOP.fullmatch(lines.first)
    if not top or legend.wall is not None or lines.height < 3:
        return False
    return top[1] == "+" or "|" in lines.body


def read_art(lines: Sheet) -> Sheet:
    """A sheet with ``|`` for wall and a space for floor."""
    return attrs.evolve(lines, body=joined(_rows(lines)))


def _rows(lines: Sheet) -> Iterator[str]:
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
        try:
            yield _row(drawn.ljust(width), pitch, post if on_posts else "")
        except _Misplaced as misplaced:
            col = misplaced.args[0]
            raise lines.error(
                number,
                f"{drawn[col : col + 1] or ' '!r} is out of place in thin-wall art with posts "
                f"{pitch} apart; lines of posts and of rooms take turns, with one mark a room",
                indent + col,
            ) from None


class _Misplaced(Exception):
    """Holds the column of a character that the art's layout does not allow."""


def _row(drawn: str, pitch: int, post: str) -> str:
    """The cells of a line of posts or, without `post`, of a line of rooms."""
    marks = {found.start(): found[0] for found in re.finditer(f"[^-+| {post}]", drawn)}
    bare = re.sub(f"[^-+| {post}]", " ", drawn) if marks else drawn
    blank, bar = " " * (pitch - 1), "-" * (pitch - 1)
    upright, span = (f"[-+| {post}]", f"(?:{bar}|{blank})") if post else ("[| ]", blank)
    sound = re.match(f"(?:{upright}{span})*+({upright}?)", bare)
    if sound and sound.end() < len(bare):
        rest = bare[sound.end() :]
        raise _Misplaced(sound.end() + (len(rest) - len(rest.lstrip()) if sound[1] else 0))
    row = [""] * (2 * (len(bare) // pitch) + 1)
    row[::2] = "|" * len(bare[::pitch]) if post else bare[::pitch]
    row[1::2] = bare[1::pitch].replace("-", "|")
    for col, mark in marks.items():
        cell = 2 * (col // pitch) + bool(col % pitch)
        if row[cell] not in (" ", mark):
            raise _Misplaced(col)
        row[cell] = mark
    return "".join(row)
