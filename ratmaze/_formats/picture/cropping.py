"""Where in a picture the maze is: inside any margins and frame line, and apart from a caption."""

import re

from PIL import Image

from ratmaze._formats.picture.enclosure import passage_width
from ratmaze._formats.picture.lattices import profiles
from ratmaze._formats.picture.pixels import Box, area, between, extent, extrema, grown, sides, whole
from ratmaze._formats.picture.tones import DARK, FAINT, FRINGE, dark_pixels, darkness

_MAX_MARGINS = 4
_MIN_MAZE_SHARE = 2 / 3  # a maze has at least this share of the ink, and its caption the rest
_LINED = 0.9  # the share of a side that a line along it covers


def has_dark_side(dark: Image.Image) -> bool:
    return any(extrema(side)[1] >= DARK for side in sides(dark))


def outlined_box(grey: Image.Image, colored: Image.Image | None) -> Box | None:
    """The inside of a faint line round all of the walls, which shows how far an open maze goes."""
    drawn = between(dark := darkness(grey), FAINT)
    outer = extent(drawn)
    if min(outer.size) < 3 or has_dark_side(dark.crop(outer)):
        return None
    if colored:
        drawn.paste(255, mask=grown(colored, FRINGE))
    lined = all(area(side) >= _LINED * max(side.size) for side in sides(drawn.crop(outer)))
    return outer.grown(-1) if lined else None


def walls_box(grey: Image.Image) -> Box:
    """The box round all of the ink, within margins, which are any grey lighter than the walls."""
    box = whole(grey)
    darkest, lightest = extrema(grey)
    tolerance = (lightest - darkest) / 5
    for peeled in range(_MAX_MARGINS):
        inner = grey.crop(box)
        tones = list(map(extrema, sides(inner)))
        margin = max((low for low, high in tones if high - low <= tolerance), default=darkest)
        # A faint outer wall looks like a margin too, but is not even all the way round.
        is_uneven = max(map(max, tones)) - min(map(min, tones)) > tolerance
        may_be_wall = peeled or margin - darkest < lightest - margin
        if margin - darkest <= tolerance or (may_be_wall and is_uneven):
            break
        walls = between(inner, 0, margin - DARK / 255 * (margin - darkest))
        box = extent(walls).within(box)
    return box


def crops(grey: Image.Image) -> list[Box]:
    """Where a walled maze may be: within a frame line, in all of the ink, or beside a caption."""
    inner = inside_frame_line(grey, outer := walls_box(grey))
    found = [box := walls_box(grey.crop(inner)).within(inner) if inner else outer]
    dark_mask = dark_pixels(darkness(grey.crop(box)))
    # Two doors in line part the ink too, so the first try keeps all that is a passage away.
    for gap in passage_width(dark_mask) + FRINGE, 0:
        top, bottom = _broadest_band(dark_mask.getprojection()[1], gap)
        rows = dark_mask.crop((0, top, dark_mask.width, bottom))
        left, right = _broadest_band(rows.getprojection()[0], gap)
        # What is left out must be the lesser part, or the maze might be taken for the caption.
        if area(dark_mask.crop(band := Box(left, top, right, bottom))) > _MIN_MAZE_SHARE * area(
            dark_mask
        ):
            found.append(band.within(box))
    return list(dict.fromkeys([*found, outer]))


def inside_frame_line(grey: Image.Image, outer: Box) -> Box | None:
    """The inside of an unbroken line along a box, if no wall touches the line."""
    dark = darkness(grey.crop(outer))
    if not all(extrema(side)[0] >= DARK for side in sides(dark)):
        return None
    (left, right), (top, bottom) = (profile.borders for profile in profiles(dark))
    box = Box(left + 1, top + 1, dark.width - right - 1, dark.height - bottom - 1)
    is_clear = min(box.size) > 0 and not has_dark_side(dark.crop(box))
    return box.within(outer) if is_clear and dark_pixels(dark.crop(box)).getbbox() else None


def _broadest_band(projection: list[int], gap: int) -> tuple[int, int]:
    bands = (band.span() for band in re.finditer(b"\1(?:\0{0,%d}\1)*" % gap, bytes(projection)))
    return max(bands, key=lambda band: band[1] - band[0], default=(0, 1))
