"""Lift marks and routes off a picture, to leave dark walls on a light floor."""

from typing import NamedTuple

from PIL import Image, ImageChops

from ratmaze._formats.picture.pixels import (
    Box,
    Patch,
    between,
    extrema,
    filled_hull,
    grown,
    joined_diagonally,
    patches,
    rows_of,
    whole,
)
from ratmaze._formats.picture.tones import FAINT, FRINGE, LEAST_CONTRAST, floor_tone

_OUTLINE_RATIO = 3  # a mark is at least this many times as wide as the line round it


class Mark(NamedTuple):
    """A small patch of strong colour."""

    box: Box
    is_green: bool


class Layers(NamedTuple):
    grey: Image.Image
    #: Where colour was lifted off, and so hides whatever was drawn there.
    painted: Image.Image | None = None
    marks: tuple[Mark, ...] = ()
    #: The colour that is too long for a mark. It is floor only if it proves to join two ends.
    routes: Image.Image | None = None
    #: Whether the walls were drawn over the marks, which then hide none of them.
    walls_on_top: bool = False


class Color(NamedTuple):
    mask: Image.Image
    perimeter: int
    #: The patches of this colour, if all of them are small.
    marks: list[Mark]
    #: Whether it is light and covers much, as a floor does.
    is_broad: bool


def lifted(
    grey: Image.Image, colors: list[Color], blurred: bool, blends: Image.Image | None = None
) -> Layers:
    if not colors:
        return Layers(grey)
    painted, routes = blends or Image.new("L", grey.size), Image.new("L", grey.size)
    marks = [mark for color in colors for mark in color.marks]
    for color in colors:
        painted.paste(255, mask=color.mask)
        if not color.marks:
            routes.paste(255, mask=color.mask)
    if len(marks) == 3:  # a short route is small too, but it touches both of the marks
        marks = [x for x in marks if any(x.box.gap(y.box) > FRINGE for y in marks)] or marks
    # Walls show within the outline of a route that bends, and of three marks one may be a route.
    walls_on_top = len(marks) != 3 and any(
        _is_cut(grey, color, mark.box) for color in colors for mark in color.marks if mark in marks
    )
    return Layers(
        _without(grey, painted, marks, blurred),
        painted,
        tuple(marks),
        routes if routes.getbbox() else None,
        walls_on_top,
    )


def _is_cut(grey: Image.Image, color: Color, mark: Box) -> bool:
    """Whether a wall shows, at its full strength, within the outline of a mark."""
    paint = color.mask.crop(mark)
    within = ImageChops.subtract(filled_hull(paint), paint)
    return grey.crop(mark).histogram(within)[extrema(grey)[0]] > 1


def _without(
    grey: Image.Image, painted: Image.Image, marks: list[Mark], blurred: bool
) -> Image.Image:
    """With floor in place of the paint, of its fringe, and of a line round a mark."""
    fringe, grey = grown(painted, FRINGE), grey.copy()
    grey.paste(0, mask=painted)
    floor = floor_tone(grey) or 255
    grey.paste(floor, mask=painted)
    apart = ImageChops.lighter(grey, fringe)
    darkest = extrema(apart if extrema(apart)[0] <= floor - LEAST_CONTRAST else grey)[0]
    dark = between(grey, 0, (darkest + 2 * floor) / 3)
    grey.paste(floor, mask=ImageChops.subtract(fringe, dark))
    if blurred:
        solid = between(grey, 0, darkest + FAINT)
        grey.paste(floor, mask=_specks(dark, ImageChops.subtract(fringe, solid)))
    for mark in marks:
        near = mark.box.grown(max(mark.box.size) // _OUTLINE_RATIO + FRINGE).clipped(whole(grey))
        grey.paste(floor, near, _outline(dark.crop(near), mark.box, near))
    return grey.point([max(tone, darkest) for tone in range(256)])


def _outline(dark: Image.Image, mark: Box, near: Box) -> Image.Image:
    """The line round a mark, if it stays within the part of the picture that is `near` it."""
    for patch in patches(joined_diagonally(dark)):
        box = patch.box.within(near)
        if Box.around([box, mark.grown(1)]) == box == box.clipped(near.grown(-1)):
            return patch.mask(dark.size)
    return Image.new("L", dark.size)


def _specks(dark: Image.Image, fringe: Image.Image) -> Image.Image:
    """The dark patches that lie wholly within a fringe. A wall would go on, or be solid."""
    inner, near = rows_of(fringe), patches(ImageChops.darker(dark, grown(fringe, 1)))
    specks = [run for patch in near if patch.lies_within(inner) for run in patch.runs]
    return Patch(specks).mask(dark.size)
