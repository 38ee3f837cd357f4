"""Refuse a picture whose tones do not tell wall from floor: too alike, too many, or swapped."""

from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps

from ratmaze._core.grid import WALL
from ratmaze._core.outline import is_carved
from ratmaze._formats.picture.advice import Choice, Undecided, threshold_choices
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

_TONE_TOLERANCE = 16  # darknesses that differ by less than this are one tone
_MIN_LINE = 7  # pixels; faint specks that are shorter come from compression
_MAX_DARK_SHARE = 2 / 3
_MIN_SIDE = 5  # cells; a smaller grid looks carved by chance
_MIN_SIDE_WITHOUT_DOORS = 9  # cells; in a smaller maze, a corridor may go all round by chance
# ROS is the Robot Operating System. In a map that it saves in raw mode, a grey is the probability,
# in percent, that the cell is occupied.
_RAW_WALL = 100
_RAW_THRESHOLD = 20  # a cell that is less likely than this to be occupied is floor


class _GreyRange(NamedTuple):
    darkest: int
    lightest: int

    def __str__(self) -> str:
        if self.darkest == self.lightest:
            return f"a grey of about {self.darkest}"
        return f"greys from {self.darkest} to {self.lightest}"

    def choices(self, subject: str, request: Request) -> list[Choice]:
        """The thresholds that make all these greys wall, and floor."""
        below, above = self.darkest, self.lightest + 1
        if request.light_walls:
            return threshold_choices(below, above, subject)
        return threshold_choices(above, below, subject)


def check_not_raw_map(image: Image.Image, request: Request) -> None:
    """ROS's raw mode saves free ground as 0, a wall as 100 and unknown ground as 255."""
    if image.mode != "L" or "wall" in request.options:
        return
    counts = image.histogram()
    if counts[0] and counts[_RAW_WALL] and not any(counts[_RAW_WALL + 1 : 255]):
        raise Undecided(
            "the picture has the greys of a ROS map in raw mode, where 0 is free, 100 is wall and "
            "255 is unknown",
            [
                Choice({"wall": 0, "threshold": _RAW_THRESHOLD}, "it is such a map"),
                Choice({"wall": 1}, "its walls are dark"),
            ],
        )


def check_contrast(layers: Layers, request: Request) -> None:
    grey = ImageOps.invert(layers.grey) if request.light_walls else layers.grey
    darkest, lightest = extrema(grey)
    if darkest == lightest and not request.cell_size:
        problem = "the picture has no walls on a floor: it is all of one tone"
        if layers.marks:
            problem += f", except for its marks; if it is all floor, pass {option('cell_size')}"
        raise ParseError(problem)
    if darkest != lightest and not has_contrast(grey):
        threshold = {"threshold": (darkest + lightest + 1) // 2}
        choices = [Choice(threshold)]
        if "wall" not in request.options:
            choices = [
                Choice(threshold, "the darker is the wall"),
                Choice({**threshold, "wall": 0}, "the lighter is the wall"),
            ]
        problem = f"the picture's greys, from {darkest} to {lightest}, are too alike"
        raise Undecided(f"{problem} to tell wall from floor", choices)


def check_two_tones(grey: Image.Image, box: Box, request: Request, are_cells: bool = True) -> None:
    mask = third_tone(darkness(grey.crop(box)), are_cells)
    if mask.getbbox():
        raise third_tone_error(grey, box, mask, request)


def third_tone_error(grey: Image.Image, box: Box, mask: Image.Image, request: Request) -> Undecided:
    """The error for the greys under a mask, which covers `box` of the picture."""
    greys = _greys_under(mask, grey.crop(box), request)
    row, col = divmod(mask.tobytes().find(255), mask.width)
    return Undecided(
        f"the picture has a third tone, {greys}, at pixel {(box.top + row, box.left + col)}, which "
        "may be wall or floor",
        greys.choices("it is", request),
    )


def blur_error(grey: Image.Image, box: Box, mask: Image.Image, request: Request) -> Undecided:
    """The error for blurred edges, under a mask which covers `box` of the picture."""
    greys = _greys_under(mask, grey.crop(box), request)
    return Undecided(
        f"the picture is blurred, and its edges, {greys}, may be wall or floor",
        greys.choices("they are", request),
    )


def _greys_under(mask: Image.Image, grey: Image.Image, request: Request) -> _GreyRange:
    counts = (ImageOps.invert(grey) if request.light_walls else grey).histogram(mask)
    used = [tone for tone, count in enumerate(counts) if count]
    return _GreyRange(used[0], used[-1])


def third_tone(dark: Image.Image, are_cells: bool = True) -> Image.Image:
    """A mask of the greys between wall and floor that are not just the blurred edge of a wall.

    :param are_cells: Whether each pixel will be a cell.
    """
    in_between = between(dark, FAINT, SOLID)
    if not in_between.getbbox() or dark.getcolors(3) is not None:
        return in_between
    # Beside a passage of one pixel there is no room for a blurred edge, so each grey is a cell.
    has_mid_greys = between(dark, NOISY, SOLID).getbbox()
    if are_cells and has_mid_greys and not has_wide_passages(pixel_grid(dark_pixels(dark))):
        return in_between
    # An edge always has a darker pixel close by. An area of one grey, or a faint line, does not.
    darkest_nearby = grown(dark, FRINGE)
    flat_areas = between(
        ImageChops.subtract(darkest_nearby, shrunk(dark, FRINGE)), 0, _TONE_TOLERANCE
    )
    local_maxima = between(ImageChops.subtract(darkest_nearby, dark), 0, _TONE_TOLERANCE)
    faint = ImageChops.darker(local_maxima, between(dark, FAINT, NOISY))
    density = faint.filter(ImageFilter.BoxBlur(_MIN_LINE // 2))
    faint_lines = ImageChops.darker(faint, between(density, 255 // _MIN_LINE - 1))
    return ImageChops.darker(in_between, ImageChops.lighter(flat_areas, faint_lines))


def check_walls_not_light(layers: Layers, request: Request, grid: PictureGrid | None) -> None:
    """Light walls on a dark floor would otherwise be read with wall and floor swapped."""
    if "wall" in request.options:
        return
    dark = darkness(layers.grey)
    if grid and (len(grid.doors or []) == 2 or _has_marked_room(grid, layers)):
        # What was cropped off as a margin may have been a light outer wall, with dark doors in it.
        may_have_lost_wall = grid.box.size != dark.size and has_dark_side(dark)
        if not may_have_lost_wall:
            return
    is_mostly_dark = not grid and request.threshold is None and _is_mostly_dark(layers)
    if is_mostly_dark or _has_light_walls(layers, grid):
        raise Undecided(
            "the picture seems to have light walls on a dark floor",
            [Choice({"wall": 0}, "its walls are light"), Choice({"wall": 1}, "its walls are dark")],
        )
    if not grid and _has_marks_on_lines(layers, dark_pixels(dark)):
        raise Undecided(
            "the picture's marks sit on its dark lines",
            [Choice({"wall": 0}, "those are the paths"), Choice({"wall": 1}, "those are walls")],
        )


def _has_marks_on_lines(layers: Layers, walls: Image.Image) -> bool:
    """Whether all marks touch dark pixels, and are far smaller than the gaps between those."""
    boxes = [mark.box for mark in layers.marks]
    if not boxes or not all(walls.crop(box.grown(1)).getbbox() for box in boxes):
        return False
    return 3 * max(min(box.size) for box in boxes) <= passage_width(walls)


def _is_mostly_dark(layers: Layers) -> bool:
    dark = darkness(layers.grey.crop(walls_box(layers.grey)))
    max_dark_area = max(
        _MAX_DARK_SHARE * dark.width * dark.height, layers.grey.width * layers.grey.height / 2
    )
    return area(dark_pixels(dark)) > max_dark_area


def _has_light_walls(layers: Layers, dark_grid: PictureGrid | None) -> bool:
    """Whether the negative of the picture is a maze of rooms, whose walls are the light parts.

    The floor of such a maze also looks like the walls of one, so more evidence is needed.

    :param dark_grid: The grid that was found with dark walls, if any.
    """
    negative = ImageOps.invert(layers.grey)
    if layers.removed_color:
        negative.paste(extrema(negative)[1], mask=layers.removed_color)
    try:
        grid = find_grid(
            Layers(layers.source, negative, layers.removed_color), cell_size=None, has_ends=False
        )
    except Misfit:
        return False
    if min(grid.shape) < _MIN_SIDE or not is_carved(grid.walls):
        return False
    if _has_marked_room(grid, layers):  # only a floor has marks in its rooms
        return True
    if len(grid.doors or []) != 2 and shrunk(grid.mask(WALL), 1).getbbox():
        return False  # solid squares, such as those of graph paper, are not the walls of a maze
    if len(grid.doors or []) >= 2:
        return _doors_divide_walls(grid)
    if min(grid.shape) < _MIN_SIDE_WITHOUT_DOORS or len(components(grid.mask(WALL))) > 1:
        return False
    if not dark_grid:
        return bool(grid.doors)  # a wall with no door may be only a light margin
    if not _doors_divide_walls(dark_grid):
        return True
    # Both readings are valid mazes. But the larger one takes a margin for its outer wall, and the
    # real outer wall for a corridor that goes all round.
    return dark_grid.box.grown(-1).contains(grid.box)


def _doors_divide_walls(grid: PictureGrid) -> bool:
    """Whether the walls have a component for each door, as they do around a connected floor.

    If wall and floor are swapped, the supposed walls are really the floor, and stay connected.
    """
    return len(components(grid.mask(WALL))) >= len(grid.doors or [])


def _has_marked_room(grid: PictureGrid, layers: Layers) -> bool:
    marked = (grid.cell_at(mark.box.center) for mark in layers.marks)
    return any(row % 2 and col % 2 for row, col in marked) and is_carved(grid.walls)
