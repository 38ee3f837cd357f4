"""Tell the inside of a maze of any shape from its outside, and find its doors.

The outside is all that lies beyond the convex hull of the walls. The doors are where the largest
stretch of floor within the hull meets it.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from PIL import Image, ImageChops

from ratmaze._formats.picture.cropping import inside_frame_line, walls_box
from ratmaze._formats.picture.pixels import (
    Box,
    Patch,
    Pixel,
    area,
    filled_hull,
    grown,
    joined_diagonally,
    only_within,
    patches,
    perimeter,
    rows_of,
    shrunk,
    whole,
)

# The outside reaches this many pixels into the hull, so that rounding leaves no channel between
# the hull and a straight wall.
_INSET = 2
_LARGE_PART = 0.25  # ink that spans this share of the drawing is wall, and not lettering
_MOST_EXTRAS = 0.5  # with more of the ink than this outside the large parts, none is lettering
_RIVAL = 0.25  # the least share of the largest region at which another may be the maze
_WIDE_CORRIDOR = 8  # pixels


class Enclosure(NamedTuple):
    #: A mask of the walls and of all that is outside.
    walls: Image.Image
    doors: list[Patch]
    #: Whether the floor meets the outside only here and there, as it does in a walled maze.
    is_closed: bool


def enclose(walls: Image.Image) -> Enclosure:
    proper = _without_extras(walls)
    if proper is not walls and (enclosure := _within_hull(proper)).is_closed:
        return enclosure
    return _within_hull(walls)


def _without_extras(walls: Image.Image) -> Image.Image:
    """Without a frame line round everything, and without lettering and arrows that stand out."""
    proper, extent = walls, Box(*walls.getbbox() or whole(walls))
    if inside := inside_frame_line(walls.crop(extent)):
        proper = only_within(walls, inside.within(extent))
    parts = [(part, part.box) for part in patches(joined_diagonally(proper))]
    if not parts:
        return walls
    least = _LARGE_PART * max(Box.around(box for _, box in parts).size)
    large = Patch([run for part, box in parts if max(box.size) >= least for run in part.runs])
    if not large.runs:
        return walls
    within = rows_of(filled_hull(large.mask(walls.size)))
    small = (part for part, box in parts if max(box.size) < least)
    extras = [run for part in small if not part.lies_within(within) for run in part.runs]
    if Patch(extras).area > _MOST_EXTRAS * sum(part.area for part, _ in parts):
        return walls
    return ImageChops.subtract(proper, Patch(extras).mask(walls.size)) if extras else proper


def _within_hull(walls: Image.Image) -> Enclosure:
    floor, rim = _floor_within(filled_hull(walls), walls)
    regions = sorted(patches(floor), key=lambda region: region.area, reverse=True)
    # The largest may be a sealed middle, as in a maze that is a ring.
    large = [x for x in regions[:2] if x.area > _RIVAL * regions[0].area]
    found = [(x.area, ImageChops.darker(rim, x.mask(walls.size))) for x in large]
    size, mouths = next((x for x in found if x[1].getbbox()), found[0] if found else (0, rim))
    # A bay in an outline, or an open floor, is no deeper than its mouths are wide.
    return Enclosure(ImageChops.invert(floor), patches(mouths), 2 * size > area(mouths) ** 2)


def corridor_width(walls: Image.Image) -> float:
    """A corridor has two sides, so its width is about twice its area over their length."""
    return 2 * (walls.width * walls.height - area(walls)) / max(perimeter(walls), 1)


def without_pinholes(walls: Image.Image) -> Image.Image:
    """Among wide corridors, a gap of a pixel or two is a break in a line and not a passage."""
    if corridor_width(walls) < _WIDE_CORRIDOR:
        return walls
    framed = walls.crop(whole(walls).grown(1))
    return shrunk(grown(framed, 1), 1).crop(whole(framed).grown(-1))


def is_margin(grey: Image.Image, walls: Image.Image, pixel: Pixel) -> bool:
    """Whether a pixel lies in a margin round all of the walls, or well outside a walled maze."""
    if not walls.getbbox() or walls.getpixel(pixel[::-1]):
        return False
    box = walls_box(grey)
    if box.gap(Box.at(pixel)) >= 0 and Box.around([box.grown(1), whole(grey)]) == whole(grey):
        return True
    near_hull = filled_hull(walls).crop(Box.at(pixel).grown(_INSET)).getbbox()
    return not near_hull and enclose(walls).is_closed


def _floor_within(hull: Image.Image, walls: Image.Image) -> tuple[Image.Image, Image.Image]:
    """Masks of the floor within a hull, and of its rim, where it meets the outside."""
    framed = whole(walls).grown(1)
    outside, framed_walls = ImageChops.invert(hull.crop(framed)), walls.crop(framed)

    def spread(mask: Image.Image) -> Image.Image:
        for shift in (1, 0), (0, 1):
            moved = (ImageChops.offset(mask, sign * shift[0], sign * shift[1]) for sign in (1, -1))
            mask = ImageChops.subtract(reduce(ImageChops.lighter, moved, mask), framed_walls)
        return mask

    for _ in range(_INSET):
        outside = spread(outside)
    floor = ImageChops.invert(ImageChops.lighter(outside, framed_walls))
    rim = ImageChops.darker(spread(outside), floor)
    return floor.crop(whole(floor).grown(-1)), rim.crop(whole(floor).grown(-1))


def open_layout(walls: Image.Image, ends: Sequence[Pixel]) -> Image.Image:
    """The walls of a maze with no outer wall: those drawn, and the outside if a way leads between.

    A path should not go round such a maze where it can go through.
    """
    for outline in _without_extras(walls), walls:
        spread = outline.copy()
        for end in ends:
            spread.paste(255, Box.at(end).grown(2 * _INSET))
        floor, _ = _floor_within(filled_hull(spread), walls)
        if any(all(region.nearest(end) == end for end in ends) for region in patches(floor)):
            return ImageChops.invert(floor)
    return walls
