"""Where in a picture the maze is: inside any margins and frame line, and apart from a caption."""

import re

from PIL import Image

from ratmaze._formats.picture.edges import profiles
from ratmaze._formats.picture.pixels import Box, area, between, extrema, grown, sides, whole
from ratmaze._formats.picture.tones import FAINT, FRINGE, INK, darkness, ink

_MOST_MARGINS = 4
_LINED = 0.9  # the share of a side that a line along it covers


def is_framed(dark: Image.Image) -> bool:
    """Whether each side is mostly wall."""
    return all(2 * area(ink(side)) > max(side.size) for side in sides(dark))


def has_ink_on_a_side(dark: Image.Image) -> bool:
    return any(extrema(side)[1] >= INK for side in sides(dark))


def walls_box(grey: Image.Image) -> Box:
    """The box round the maze's walls."""
    box = _inside_margins(grey)
    return _apart_from_extras(darkness(grey.crop(box))).within(box)


def outlined_box(grey: Image.Image, painted: Image.Image | None) -> Box | None:
    """The inside of a faint line round all of the walls, which shows how far an open maze goes."""
    drawn = between(dark := darkness(grey), FAINT)
    if not (found := drawn.getbbox()) or min(Box(*found).size) < 3:
        return None
    outer = Box(*found)
    if has_ink_on_a_side(dark.crop(outer)):
        return None
    if painted:
        drawn.paste(255, mask=grown(painted, FRINGE))
    lined = all(area(side) >= _LINED * max(side.size) for side in sides(drawn.crop(outer)))
    return outer.grown(-1) if lined else None


def _inside_margins(grey: Image.Image) -> Box:
    """Peel off margins, which are any grey lighter than the walls."""
    box = whole(grey)
    darkest, lightest = extrema(grey)
    tolerance = (lightest - darkest) / 5
    for peeled in range(_MOST_MARGINS):
        inner = grey.crop(box)
        lows, highs = zip(*map(extrema, sides(inner)), strict=True)
        margin = max(lows)
        # A faint outer wall looks like a margin too, but is not even all the way round.
        if margin - darkest <= tolerance or (peeled and max(highs) - min(lows) > tolerance):
            break
        walls = between(inner, 0, margin - INK / 255 * (margin - darkest))
        box = Box(*walls.getbbox() or whole(inner)).within(box)
    return box


def _apart_from_extras(dark: Image.Image) -> Box:
    """Where a framed maze is, if it has a frame line round it or a caption beside it."""
    inked = ink(dark)
    inner = inside_frame_line(dark) or whole(dark)
    first, stop = _broadest_band(inked.crop(inner).getprojection()[1])
    box = inner._replace(top=inner.top + first, bottom=inner.top + stop)
    first, stop = _broadest_band(inked.crop(box).getprojection()[0])
    box = box._replace(left=box.left + first, right=box.left + stop)
    inked.paste(0, box)
    # Two doors in line cut a maze into bands too, but each then reaches the maze's whole breadth.
    beside = inked.getbbox() or box
    halved = box[::2] == beside[::2] or box[1::2] == beside[1::2]
    return box if not halved and is_framed(dark.crop(box)) else whole(dark)


def inside_frame_line(dark: Image.Image) -> Box | None:
    """The inside of an unbroken line round the picture that no wall touches."""
    if not all(extrema(side)[0] >= INK for side in sides(dark)):
        return None
    (left, right), (top, bottom) = (profile.borders for profile in profiles(dark))
    box = Box(left + 1, top + 1, dark.width - right - 1, dark.height - bottom - 1)
    is_clear = min(box.size) > 0 and not has_ink_on_a_side(dark.crop(box))
    return box if is_clear else None


def _broadest_band(projection: list[int]) -> tuple[int, int]:
    bands = (band.span() for band in re.finditer(b"\1+", bytes(projection)))
    return max(bands, key=lambda band: band[1] - band[0], default=(0, 1))
