"""Refuse a picture whose tones do not tell wall from floor: too alike, too many, or swapped."""

from PIL import Image, ImageChops, ImageFilter, ImageOps

from ratmaze._core.grid import WALL
from ratmaze._core.outline import is_carved
from ratmaze._formats.picture.colors import Layers
from ratmaze._formats.picture.cropping import has_dark_side, walls_box
from ratmaze._formats.picture.enclosure import passage_width
from ratmaze._formats.picture.grid_check import Misfit
from ratmaze._formats.picture.grid_search import find_grid
from ratmaze._formats.picture.picture_grid import PictureGrid, has_wide_passages, pixel_grid
from ratmaze._formats.picture.pixels import Box, area, between, components, extrema, grown, shrunk
from ratmaze._formats.picture.request import Request
from ratmaze._formats.picture.tones import (
    FAINT,
    FRINGE,
    NOISY,
    SOLID,
    dark_pixels,
    darkness,
    has_contrast,
)
from ratmaze.errors import ParseError, option

_EVEN = 16  # darknesses that differ by less than this are one tone
_SHORTEST_LINE = 7  # pixels; faint specks that are shorter come from compression
_MOSTLY = 2 / 3
_MIN_SIDE = 5  # cells; a smaller grid looks carved by chance


def if_paths() -> str:
    return f" or, if the dark lines are the paths, pass {option('wall', 0)}"


def check_contrast(layers: Layers, request: Request) -> None:
    grey = layers.grey
    darkest, lightest = sorted(255 - x if request.light_walls else x for x in extrema(grey))
    if darkest == lightest and not request.cell_size:
        advice = f", but for its marks; if it is all floor, pass {option('cell_size')}"
        problem = "the picture has no walls on a floor: it is all of one tone"
        raise ParseError(problem + (advice if layers.marks else ""))
    if darkest != lightest and not has_contrast(grey):
        if_light = f", and {option('wall', 0)} if the lighter is the wall"
        raise ParseError(
            f"the picture's greys, from {darkest} to {lightest}, are too alike to tell wall from "
            f"floor; pass {option('threshold', (darkest + lightest + 1) // 2)} to part them "
            f"there{'' if request.light_walls else if_light}"
        )


def check_two_tones(grey: Image.Image, box: Box, request: Request, are_cells: bool = True) -> None:
    grey = grey.crop(box)
    dark = darkness(grey)
    third = _third_tone(dark)
    # Beside a passage of one pixel, no edge can be soft: each grey is a cell of its own.
    if are_cells and between(dark, NOISY, SOLID).getbbox():
        third = (
            third
            if has_wide_passages(pixel_grid(dark_pixels(dark)))
            else between(dark, FAINT, SOLID)
        )
    if not third.getbbox():
        return
    counts = (ImageOps.invert(grey) if request.light_walls else grey).histogram(third)
    used = [tone for tone, count in enumerate(counts) if count]
    tones = f"greys from {used[0]} to {used[-1]}" if used[1:] else f"a grey of about {used[0]}"
    row, col = divmod(third.tobytes().find(255), grey.width)
    raise ParseError(
        f"the picture has a third tone, {tones}, at pixel {(box.top + row, box.left + col)}, which "
        f"may be wall or floor; pass {option('threshold')}, the darkest grey that is "
        f"{'wall' if request.light_walls else 'floor'}"
    )


def _third_tone(dark: Image.Image) -> Image.Image:
    """A mask of the greys between wall and floor that do more than smooth the edge of a wall."""
    third = between(dark, FAINT, SOLID)
    if third.getbbox() and dark.getcolors(3) is None:
        # On the edge of a wall there is always a darker pixel close by.
        darkest = grown(dark, FRINGE)
        even = between(ImageChops.subtract(darkest, shrunk(dark, FRINGE)), 0, _EVEN)
        crest = between(ImageChops.subtract(darkest, dark), 0, _EVEN)
        faint = ImageChops.darker(crest, between(dark, FAINT, NOISY))
        crowd = faint.filter(ImageFilter.BoxBlur(_SHORTEST_LINE // 2))
        lines = ImageChops.darker(faint, between(crowd, 255 // _SHORTEST_LINE - 1))
        third = ImageChops.darker(third, ImageChops.lighter(even, lines))
    return third


def check_polarity(layers: Layers, request: Request, grid: PictureGrid | None) -> None:
    """Light walls on a dark floor would otherwise be read with wall and floor swapped."""
    dark = darkness(layers.grey)
    # What was peeled off as a margin may have been a light outer wall, with dark doors in it.
    is_peeled = grid and grid.box.size != dark.size and has_dark_side(dark)
    is_plain = grid and (len(grid.doors or []) == 2 or _has_marked_room(grid, layers))
    if "wall" in request.options or (is_plain and not is_peeled):
        return
    is_dark = not grid and request.threshold is None and _is_mostly_dark(layers)
    if is_dark or _is_carved_in_negative(layers):
        advice = (
            f"pass {option('wall', 0)} if it has, and {option('wall', 1)} if its walls are dark"
        )
        raise ParseError(f"the picture seems to have light walls on a dark floor; {advice}")
    # Marks that all touch ink, and are far too small for its gaps to be their passages, are on it.
    walls, boxes = dark_pixels(dark), [mark.box for mark in layers.marks]
    on_walls = not grid and boxes and all(walls.crop(box.grown(1)).getbbox() for box in boxes)
    if on_walls and 3 * max(min(box.size) for box in boxes) <= passage_width(walls):
        advice = f"pass {option('wall', 1)} if those are walls{if_paths()}"
        raise ParseError(f"the picture's marks sit on its dark lines; {advice}")


def _is_mostly_dark(layers: Layers) -> bool:
    dark = darkness(layers.grey.crop(walls_box(layers.grey)))
    least = max(_MOSTLY * dark.width * dark.height, layers.grey.width * layers.grey.height / 2)
    return area(dark_pixels(dark)) > least


def _is_carved_in_negative(layers: Layers) -> bool:
    """Whether the light parts are the walls of a maze of rooms.

    The floor of any carved maze looks carved too. But a floor is in one piece, where two doors cut
    the walls in two, and only a floor has marks in its rooms.
    """
    negative = ImageOps.invert(layers.grey)
    if layers.colored:
        negative.paste(extrema(negative)[1], mask=layers.colored)
    try:
        grid = find_grid(Layers(negative, layers.colored), size=None, has_ends=False)
    except Misfit:
        return False
    if min(grid.shape) < _MIN_SIDE or not is_carved(grid.walls):
        return False
    has_two_doors = len(grid.doors or []) == 2 and len(components(grid.mask(WALL))) > 1
    return has_two_doors or _has_marked_room(grid, layers)


def _has_marked_room(grid: PictureGrid, layers: Layers) -> bool:
    marked = (grid.cell_at(mark.box.centre) for mark in layers.marks)
    return any(row % 2 and col % 2 for row, col in marked) and is_carved(grid.walls)
