"""Where the maze is in a picture: inside any margins and frame line, and apart from a caption."""

import re
from typing import NamedTuple

from PIL import Image

from ratmaze._formats.picture.enclosure import passage_width
from ratmaze._formats.picture.lattices import inner_wall_thickness
from ratmaze._formats.picture.pixels import (
    Box,
    area,
    between,
    extent,
    extrema,
    grown,
    rows_of,
    sides,
    transposed,
    whole,
)
from ratmaze._formats.picture.tones import DARK, FAINT, FRINGE, dark_pixels, darkness

_MAX_MARGINS = 4  # margins of different greys, one inside another
_MIN_MAZE_SHARE = 2 / 3  # of the dark pixels; the rest may be a caption
_MIN_LINE_SHARE = 0.9  # a line along a side must cover at least this share of its length
_MIN_FRAME_SHARE = 0.8  # a side of a frame is at least this long, relative to the longest line
_MAX_TICK_SHARE = 0.2  # if more of a side has dark pixels beyond it, they are walls and not ticks


class Frame(NamedTuple):
    """An unbroken rectangle of dark pixels."""

    outside: Box
    #: The pixels across its thinnest side.
    thickness: int

    @property
    def inside(self) -> Box:
        return self.outside.grown(-self.thickness)


def has_dark_side(dark: Image.Image) -> bool:
    return any(extrema(side)[1] >= DARK for side in sides(dark))


def outlined_box(grey: Image.Image, colored: Image.Image | None) -> Box | None:
    """The inside of a faint line around all the walls, which shows where an open maze ends."""
    dark = darkness(grey)
    drawn = between(dark, FAINT)
    outer = extent(drawn)
    if min(outer.size) < 3 or has_dark_side(dark.crop(outer)):
        return None
    if colored:
        drawn.paste(255, mask=grown(colored, FRINGE))
    return outer.grown(-1) if _has_line_on_each_side(drawn.crop(outer)) else None


def _has_line_on_each_side(mask: Image.Image, share: float = _MIN_LINE_SHARE) -> bool:
    return all(area(side) >= share * max(side.size) for side in sides(mask))


def walls_box(grey: Image.Image) -> Box:
    """The box around all dark pixels. A margin may be of any grey lighter than the walls."""
    box = whole(grey)
    darkest, lightest = extrema(grey)
    tolerance = (lightest - darkest) / 5
    for margins_removed in range(_MAX_MARGINS):
        inner = grey.crop(box)
        ranges = list(map(extrema, sides(inner)))
        margin = max((low for low, high in ranges if high - low <= tolerance), default=darkest)
        # A faint outer wall looks like a margin too, but its grey varies from side to side.
        is_uneven = max(map(max, ranges)) - min(map(min, ranges)) > tolerance
        may_be_wall = margins_removed or margin - darkest < lightest - margin
        if margin - darkest <= tolerance or (may_be_wall and is_uneven):
            break
        walls = between(inner, 0, margin - DARK / 255 * (margin - darkest))
        box = extent(walls).uncropped(box)
    return box


def crops(grey: Image.Image) -> list[Box]:
    """Where a walled maze may be: inside a frame line, beside a caption, or in all dark pixels."""
    outer = walls_box(grey)
    inner = inside_frame_line(grey, outer)
    box = walls_box(grey.crop(inner)).uncropped(inner) if inner else outer
    found = [box]
    walls = dark_pixels(darkness(grey.crop(box)))
    # A caption is separated from the maze by blank rows or columns. But two doors that face each
    # other also make a blank band. So first allow gaps as wide as a passage, and then no gaps.
    for gap in passage_width(walls) + FRINGE, 0:
        top, bottom = _widest_band(walls.getprojection()[1], gap)
        rows = walls.crop((0, top, walls.width, bottom))
        left, right = _widest_band(rows.getprojection()[0], gap)
        band = Box(left, top, right, bottom)
        # What is left out must be the smaller part, or the maze might be taken for the caption.
        if area(walls.crop(band)) > _MIN_MAZE_SHARE * area(walls):
            found.append(band.uncropped(box))
    return list(dict.fromkeys([*found, outer]))


def inside_frame_line(grey: Image.Image, outer: Box) -> Box | None:
    """The inside of a frame within `outer`, if it has walls and none of them touches the frame."""
    walls = dark_pixels(darkness(grey.crop(outer)))
    frame = _outermost_frame(walls)
    if not frame:
        return None
    # Smoothing can make one side of the frame a pixel thicker than another.
    for box in frame.inside, frame.inside.grown(-1):
        if min(box.size) > 0 and not any(side.getbbox() for side in sides(walls.crop(box))):
            return box.uncropped(outer) if walls.crop(box).getbbox() else None
    return None


def frame_over_outer_wall(grey: Image.Image) -> Frame | None:
    """A frame with a wall directly inside it, so that the frame covers the wall's doors."""
    outer = walls_box(grey)
    walls = dark_pixels(darkness(grey.crop(outer)))
    frame = _outermost_frame(walls)
    if frame and _has_line_on_each_side(walls.crop(frame.inside), share=2 / 3):
        return frame._replace(outside=frame.outside.uncropped(outer))
    return None


def has_thin_frame(grey: Image.Image) -> bool:
    """Whether the outer wall is much thinner than the others, so that it may be a plot's frame."""
    dark = darkness(grey)
    frame = _outermost_frame(between(dark, FAINT))
    # At the picture's edge, a wall may be thin only because half of it is cut off.
    if not frame or not whole(grey).grown(-1).contains(frame.outside):
        return False
    return 2 * frame.thickness <= inner_wall_thickness(dark_pixels(dark.crop(frame.outside)))


def _outermost_frame(walls: Image.Image) -> Frame | None:
    """The rectangle of the outermost long lines. The ticks and labels of a plot lie outside it."""
    top, bottom = _span_of_long_lines(walls)
    left, right = _span_of_long_lines(transposed(walls))
    outside = Box(left, top, right, bottom)
    if area(walls.crop(outside)) <= _MIN_MAZE_SHARE * area(walls):
        return None
    if any(
        area(side) > _MAX_TICK_SHARE * max(side.size)
        for side in sides(walls.crop(outside.grown(1)))
    ):
        return None
    thickness = 0
    while min((ring := outside.grown(-thickness)).size) > 0:
        if not all(area(walls.crop(side)) == max(side.size) for side in ring.sides()):
            return Frame(outside, thickness) if thickness else None
        thickness += 1
    return None


def _span_of_long_lines(walls: Image.Image) -> tuple[int, int]:
    """The start and stop of the range that holds every row with nearly the most dark pixels."""
    counts = [row.count(255) for row in rows_of(walls)]
    min_count = _MIN_FRAME_SHARE * max(counts)
    long_rows = [row for row, count in enumerate(counts) if count >= min_count]
    return long_rows[0], long_rows[-1] + 1


def _widest_band(projection: list[int], max_gap: int) -> tuple[int, int]:
    """The longest stretch of 1s that has no more than `max_gap` 0s in a row."""
    matches = re.finditer(b"\1(?:\0{0,%d}\1)*" % max_gap, bytes(projection))
    bands = (match.span() for match in matches)
    return max(bands, key=lambda band: band[1] - band[0], default=(0, 1))
