"""Underscore art, in which one line of text draws a row of rooms and the walls below them."""

import math
import re
from itertools import filterfalse
from operator import indexOf

import attrs

from ratmaze._formats.text.legend import Legend
from ratmaze._formats.text.text_rows import Sheet

_TOP = re.compile(r"[ .]*+_[_ .]*+")


def is_art(lines: Sheet, legend: Legend) -> bool:
    return legend.wall is None and bool(_TOP.fullmatch(lines.first)) and "|" in lines.body


def read_art(lines: Sheet) -> Sheet:
    """A sheet with ``|`` for wall and a space for floor."""
    if mark := re.search(r"[^_|. \n]", lines.body):
        problem = f"{mark[0]!r} hides whether there is a wall; underscore art has only _ and |"
        raise lines.error_on(mark[0], problem)
    bars = {bar.start() for row in lines.distinct_rows() for bar in re.finditer(r"\|", row)}
    left, right = min(bars), max(bars)
    for row in lines.distinct_rows():
        if row[:left].strip() or row[right + 1 :].strip() or left == right:
            raise _error(lines, row, "this line reaches past the bars of the maze's sides")
    drawn = lines.mapped(lambda row: row[left : right + 1].ljust(right + 1 - left))
    pitch = _pitch(drawn, math.gcd(*(bar - left for bar in bars)))

    def walls_below(row: str) -> str:
        return "|" + "|".join(row[1::pitch]).replace("_", "|") + "|"

    def carved(row: str) -> str:
        beside = " ".join(re.sub("[_.]", " ", row[::pitch]))
        return f"{beside}\n{walls_below(row)}"

    body = drawn.mapped(carved).body.partition("\n")[2]  # the top line has no rooms
    return attrs.evolve(lines, body=body)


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
