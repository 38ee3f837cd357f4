"""Measure the walls of a picture, from the darkness of its pixels. Needs Pillow."""

import re
from collections import Counter
from collections.abc import Iterable

from PIL import Image, ImageChops

from ratmaze._core.grid import split
from ratmaze._formats.picture.darkness import Box, below, extrema, ink, sides
from ratmaze._formats.picture.proposals import Profile

_STEEP = 64
_SAMPLED_ROWS = 300


def profiles(dark: Image.Image) -> list[Profile]:
    """The picture across, and down."""
    return [_profile(dark), _profile(dark.transpose(Image.Transpose.TRANSPOSE))]


def _profile(dark: Image.Image) -> Profile:
    width = dark.width
    rows = split(ink(dark).tobytes(), width)[:: 1 + dark.height // _SAMPLED_ROWS]
    runs = [run.span() for row in rows for run in re.finditer(b"\xff+", row) if 0 in row]
    before = _usual(end for begin, end in runs if begin == 0) or 1
    after = _usual(end - begin for begin, end in runs if end == width) or 1
    if max(before, after) > 3 * min(before, after):
        # A side that is mostly door shows only the length of the walls that end in it.
        before = after = min(before, after)
    line = _usual(end - begin for begin, end in runs if begin > 0 and end < width)
    border = max(before, after)
    return Profile(width, _edges(dark), (before, after), min(line or border, border))


def _usual(lengths: Iterable[int]) -> int | None:
    counts = Counter(lengths)
    return max(counts, key=lambda length: (counts[length], -length), default=None)


def _edges(dark: Image.Image) -> list[int]:
    """The columns at whose left a wall begins or ends, in any row."""

    def change(picture: Image.Image, left: int, right: int) -> Image.Image:
        shifted = (ImageChops.offset(picture, shift, 0) for shift in (left, -right))
        return ImageChops.difference(*shifted)

    # The blurred fringe of a wall flickers in and out of ink along its length, but only gently.
    steep = below(ImageChops.lighter(change(dark, 1, 0), change(dark, 2, 1)), _STEEP, invert=True)
    found = ImageChops.darker(change(ink(dark), 1, 0), steep).getprojection()[0]
    return [col for col in range(1, dark.width) if found[col]]


def is_framed(dark: Image.Image) -> bool:
    """Whether each side is mostly wall."""
    strips = [ink(dark.crop(side)).tobytes() for side in sides(dark)]
    return all(2 * strip.count(255) > len(strip) for strip in strips)


def maze_box(dark: Image.Image) -> Box:
    """Where the maze is, if it has a frame line round it or a caption beside it."""
    whole = box = 0, 0, *dark.size
    inked = ink(dark)
    if all(extrema(inked.crop(side))[0] for side in sides(dark)):
        (left, right), (top, bottom) = (profile.borders for profile in profiles(dark))
        if left + right + 2 >= dark.width or top + bottom + 2 >= dark.height:
            return whole
        box = left + 1, top + 1, dark.width - right - 1, dark.height - bottom - 1
        within = inked.crop(box)
        if any(within.crop(side).getbbox() for side in sides(within)):
            return whole
    for axis in (1, 0):
        bands = re.finditer(b"\1+", bytes(inked.crop(box).getprojection()[axis]))
        begin, end = max((band.span() for band in bands), key=lambda x: x[1] - x[0], default=(0, 1))
        corners = list(box)
        corners[axis], corners[axis + 2] = box[axis] + begin, box[axis] + end
        box = corners[0], corners[1], corners[2], corners[3]
    if box == whole or not is_framed(dark.crop(box)):
        return whole
    # Two doors in line cut a maze into bands too, but each then reaches the maze's whole breadth.
    rest = inked.copy()
    rest.paste(0, box)
    beside = rest.getbbox() or whole
    return whole if box[::2] == beside[::2] or box[1::2] == beside[1::2] else box
