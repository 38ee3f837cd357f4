"""Measure where the walls of a picture begin and end, and how thick they are."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from PIL import Image, ImageChops

from ratmaze._formats.picture.pixels import between, grown, rows_of, transposed
from ratmaze._formats.picture.tones import ink

_STEEP = 64  # the least change of darkness across an edge
_SAMPLED_ROWS = 300


class Profile(NamedTuple):
    """What a picture shows along one axis, in pixels."""

    length: int
    edges: Sequence[int]  # where walls begin or end
    borders: tuple[int, int]  # the thickness of the two outer walls
    line: int  # the usual thickness of an inner wall
    is_sharp: bool  # whether every pixel is plainly wall or floor, as in a picture never smoothed


def profiles(dark: Image.Image, painted: Image.Image | None = None) -> list[Profile]:
    """The picture across, and down. Paint may cut a wall short, so edges at paint do not count."""
    hidden = painted and grown(painted, 1)
    flipped = transposed(dark), hidden and transposed(hidden)
    return [_profile(dark, hidden), _profile(*flipped)]


def _profile(dark: Image.Image, hidden: Image.Image | None) -> Profile:
    width = dark.width
    rows = rows_of(inked := ink(dark))[:: 1 + dark.height // _SAMPLED_ROWS]
    runs = [row.split(b"\0") for row in rows if 0 in row]
    before = _usual(row[0] for row in runs) or 1
    after = _usual(row[-1] for row in runs) or 1
    if max(before, after) > 3 * min(before, after):
        # A side that is mostly door shows only the length of the walls that end in it.
        before = after = min(before, after)
    line = _usual(chain.from_iterable(row[1:-1] for row in runs))
    border = max(before, after)
    edges, is_sharp = _edges(dark, inked, hidden), dark.getcolors(2) is not None
    return Profile(width, edges, (before, after), min(line or border, border), is_sharp)


def _usual(runs: Iterable[bytes]) -> int | None:
    """The commonest length of the runs that are not empty."""
    counts = Counter(map(len, filter(None, runs)))
    return max(counts, key=lambda length: (counts[length], -length), default=None)


def _edges(dark: Image.Image, inked: Image.Image, hidden: Image.Image | None) -> list[int]:
    """The columns at whose left a wall begins or ends, in any row."""

    def change(image: Image.Image, left: int, right: int) -> Image.Image:
        shifted = (ImageChops.offset(image, shift, 0) for shift in (left, -right))
        return ImageChops.difference(*shifted)

    # The blurred fringe of a wall flickers in and out of ink along its length, but only gently.
    steep = between(ImageChops.lighter(change(dark, 1, 0), change(dark, 2, 1)), _STEEP)
    found = ImageChops.darker(change(inked, 1, 0), steep)
    if hidden:
        found = ImageChops.subtract(found, hidden)
    return [col for col, is_edge in enumerate(found.getprojection()[0]) if is_edge and col]
