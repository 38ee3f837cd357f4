"""Thin-wall art, such as ``+---+`` and micromouse files, read as a carved maze."""

import math
import re

import attrs

from ratmaze.formats.legend import Legend
from ratmaze.formats.sheet import Line, Sheet, error_at

_TOP = re.compile(r"\s*+([+o])[-+o \w]*\1\s*")


def is_art(lines: list[Line], legend: Legend) -> bool:
    top = _TOP.fullmatch(lines[0].text)
    if not top or legend.wall is not None or len(lines) < 3:
        return False
    return top[1] == "+" or any("|" in line.text for line in lines)


def read_art(text: str, lines: list[Line], legend: Legend) -> tuple[Sheet, Legend]:
    """A sheet with ``|`` for wall, and the legend that reads it."""
    indent = len(lines[0].text) - len(lines[0].text.lstrip())
    post, width = lines[0].text[indent], len(lines[0].text.strip())
    uprights = re.compile(f"[{post}|]")
    pitch = math.gcd(
        *(found.start() - indent for line in lines[:3] for found in uprights.finditer(line.text))
    )
    if pitch < 2:
        raise error_at(
            text, lines[0].offset, "the posts and bars are not evenly spaced; align them"
        )
    if len(lines) % 2 == 0:
        raise error_at(text, lines[-1].offset, "thin-wall art must end with a line of posts")
    rows = []
    for number, line in enumerate(lines):
        drawn = line.text[indent:].rstrip()
        on_posts = number % 2 == 0
        # A line of rooms may stop early, at a door; a line of posts may not.
        if line.text[:indent].strip() or len(drawn) > width or (on_posts and len(drawn) < width):
            raise error_at(text, line.offset, f"this line must be {width} wide, like the first")
        try:
            rows.append(_row(drawn.ljust(width), pitch, post if on_posts else ""))
        except _Misplaced as misplaced:
            col = misplaced.args[0]
            raise error_at(
                text,
                line.offset + indent + col,
                f"{drawn[col : col + 1] or ' '!r} is out of place in thin-wall art with posts "
                f"{pitch} apart; lines of posts and of rooms take turns, with one mark a room",
            ) from None
    sheet = Sheet(text, [line.offset for line in lines], rows)
    return sheet, attrs.evolve(legend, wall="|", open=[" ", *(legend.open or ())])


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
