"""From a picture's file to its maze: as a grid if one fits, and otherwise pixel by pixel."""

from functools import partial
from typing import NamedTuple

from PIL import Image

from ratmaze._formats.picture import advice, enclosure, saved_maze, tone_checks
from ratmaze._formats.picture.colors import Layers, separate
from ratmaze._formats.picture.cropping import walls_box
from ratmaze._formats.picture.decoding import decode_maze, open_image
from ratmaze._formats.picture.ends import maze_with_ends, saved_maze_with_ends
from ratmaze._formats.picture.grid_check import Misfit
from ratmaze._formats.picture.grid_search import AmbiguousGrid, find_grid
from ratmaze._formats.picture.picture_grid import PictureGrid, has_wide_passages, pixel_grid
from ratmaze._formats.picture.pixel_by_pixel import read_drawing
from ratmaze._formats.picture.pixels import Box, extent, whole
from ratmaze._formats.picture.request import Request
from ratmaze._formats.picture.tones import FRINGE, dark_pixels, dark_pixels_with_edges, darkness
from ratmaze.errors import ParseError, option
from ratmaze.maze import Maze


class Reading(NamedTuple):
    #: The picture as a viewer shows it.
    image: Image.Image
    grid: PictureGrid
    maze: Maze


def read(data: bytes, request: Request) -> Reading:
    image = open_image(data)
    if reading := _read_saved_maze(image, request):
        return reading
    try:
        return _read_pixels(image, request)
    except advice.Undecided as error:
        raise advice.with_advice(error, request, partial(_read_pixels, image)) from None
    except advice.MissingEnds as error:
        raise ParseError(str(error)) from None


def _read_saved_maze(image: Image.Image, request: Request) -> Reading | None:
    """The maze that ``save`` recorded in the file, unless the request says how to read pixels."""
    if request.cell_size or request.threshold is not None or "wall" in request.options:
        return None
    saved = saved_maze.recorded_in(image)
    if not saved:
        return None
    request.check_pixels(image.height, image.width)
    lacks_an_end = not (saved.maze.start and saved.maze.goals)
    needs_doors = bool(request.pixels) or (request.any_shape and lacks_an_end)
    grid = saved_maze.picture_grid(saved, needs_doors)
    try:
        return Reading(image, grid, saved_maze_with_ends(saved.maze, grid, request))
    except advice.MissingEnds as error:
        raise ParseError(str(error)) from None


def _read_pixels(image: Image.Image, request: Request) -> Reading:
    shown, to_read = decode_maze(image, request)
    request.check_pixels(shown.height, shown.width)
    tone_checks.check_not_raw_map(to_read, request)
    layers = separate(to_read, request.light_walls, request.threshold)
    tone_checks.check_contrast(layers, request)
    if request.cell_size == 1:
        return Reading(shown, *_read_one_pixel_per_cell(layers, request))
    return Reading(shown, *_grid_or_drawing(layers, request))


def _grid_or_drawing(layers: Layers, request: Request) -> tuple[PictureGrid, Maze]:
    has_ends = request.ends_given + len(layers.marks) >= 2
    try:
        grid = find_grid(layers, request.cell_size, has_ends, request.pixels)
    except Misfit as misfit:
        if not isinstance(misfit, AmbiguousGrid):
            tone_checks.check_walls_not_light(layers, request, None)
        if request.any_shape and not request.cell_size:
            return read_drawing(layers, request)
        tone_checks.check_two_tones(layers.grey, walls_box(layers.grey), request, are_cells=False)
        raise _no_grid(str(misfit), request) from None
    tone_checks.check_walls_not_light(layers, request, grid)
    # A grid with no outer wall fits only if each of its marks is one cell.
    has_cell_marks = grid.doors is None and len(layers.marks) > 1
    if request.any_shape and has_wide_passages(grid) and not (grid.doors or has_cell_marks):
        return read_drawing(layers, request)
    return grid, maze_with_ends(grid, layers, request)


def _no_grid(reason: str, request: Request) -> ParseError:
    if not request.cell_size:
        return advice.Undecided(
            f"found no grid in the picture: {reason}",
            [advice.Choice({advice.ANY_SHAPE: True})],
            other_advice=f"for a grid whose cells you know, pass {option('cell_size')}",
        )
    size = option("cell_size", request.cell_size)
    remedy = "leave it out, to have the size found"
    if not request.any_shape:
        remedy += f", or {advice.USE_READ_PICTURE}"
    return ParseError(f"{size} does not fit the picture: {reason}; {remedy}")


def _read_one_pixel_per_cell(layers: Layers, request: Request) -> tuple[PictureGrid, Maze]:
    tone_checks.check_two_tones(layers.grey, whole(layers.grey), request)
    dark = darkness(layers.grey)
    walls = dark_pixels(dark)
    if has_wide_passages(pixel_grid(walls)):
        walls = dark_pixels_with_edges(dark)
    has_margin = _has_margin(walls)
    if has_margin and request.any_shape:
        return read_drawing(layers, request)
    grid = enclosure.as_rectangle(pixel_grid(walls))
    maze = maze_with_ends(grid, layers, request)
    if has_margin and not layers.marks:  # the default ends would lie in the margin
        maze = maze.replace(start=request.start, goal=request.goals or None)
    return grid, maze


def _has_margin(walls: Image.Image) -> bool:
    """Whether the top left pixel is outside the maze: in a margin, or beyond its outer wall."""
    if not walls.getbbox() or walls.crop(Box.at((0, 0)).grown(FRINGE)).getbbox():
        return False
    if whole(walls).grown(-1).contains(extent(walls)):
        return True
    grid = enclosure.enclosed_drawing(walls, [])
    return grid is not None and grid.is_outside((0, 0))
