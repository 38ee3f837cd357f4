"""From a picture's file to its maze: as a grid if one fits, and otherwise pixel by pixel."""

from typing import NamedTuple

from PIL import Image

from ratmaze._core.grid import OPEN
from ratmaze._formats.picture import enclosure, landmarks, tone_checks
from ratmaze._formats.picture.colors import Layers, separate
from ratmaze._formats.picture.cropping import inside_frame_line, walls_box
from ratmaze._formats.picture.decoding import decode_maze
from ratmaze._formats.picture.grid_check import Misfit
from ratmaze._formats.picture.grid_search import InDoubt, find_grid
from ratmaze._formats.picture.picture_grid import PictureGrid, has_wide_passages, pixel_grid
from ratmaze._formats.picture.pixels import Box, Pixel, extent, joined_diagonally, placed, whole
from ratmaze._formats.picture.request import Request
from ratmaze._formats.picture.tones import (
    FRINGE,
    dark_pixels,
    dark_pixels_with_edges,
    darkness,
    has_contrast,
)
from ratmaze.errors import MazeValueError, ParseError, option
from ratmaze.maze import Maze, drawn_maze
from ratmaze.solvers.shortest import ShortestPathSolver

_MIN_SOFT_PASSAGE = 5  # pixels; the soft edges of their walls may shut some narrower ones


class Reading(NamedTuple):
    image: Image.Image
    grid: PictureGrid
    maze: Maze


def read(data: bytes, request: Request) -> Reading:
    image, drawing = decode_maze(data, request)
    request.check_pixels(image.height, image.width)
    layers = separate(drawing, request.light_walls, request.threshold)
    tone_checks.check_contrast(layers, request)
    if request.cell_size == 1:
        return Reading(image, *_pixels_as_they_are(layers, request))
    has_ends = request.ends_given + len(layers.marks) >= 2
    try:
        grid = find_grid(layers, request.cell_size, has_ends, request.pixels)
    except Misfit as misfit:
        if not isinstance(misfit, InDoubt):
            tone_checks.check_polarity(layers, request, None)
        if request.any_shape and not request.cell_size:
            return Reading(image, *_pixel_by_pixel(layers, request))
        tone_checks.check_two_tones(layers.grey, walls_box(layers.grey), request, are_cells=False)
        raise _no_grid(str(misfit), request) from None
    tone_checks.check_polarity(layers, request, grid)
    has_cell_marks = grid.doors is None and len(layers.marks) > 1  # else it would not have fitted
    if request.any_shape and has_wide_passages(grid) and not (grid.doors or has_cell_marks):
        return Reading(image, *_pixel_by_pixel(layers, request))
    return Reading(image, grid, _maze_of(grid, layers, request))


def _no_grid(reason: str, request: Request) -> ParseError:
    any_shape = "read_picture, or the command's --overlay, reads a maze of any shape"
    if not request.cell_size:
        advice = f"for a grid whose cells you know, pass {option('cell_size')}"
        return ParseError(f"found no grid in the picture: {reason}; {any_shape}; {advice}")
    remedy = "leave it out, to have the size found" if request.any_shape else any_shape
    size = option("cell_size", request.cell_size)
    return ParseError(f"{size} does not fit the picture: {reason}; {remedy}")


def _pixels_as_they_are(layers: Layers, request: Request) -> tuple[PictureGrid, Maze]:
    tone_checks.check_two_tones(layers.grey, whole(layers.grey), request)
    dark = darkness(layers.grey)
    grid = pixel_grid(walls := dark_pixels(dark))
    if has_wide_passages(grid):
        grid = pixel_grid(walls := dark_pixels_with_edges(dark))
    has_margin = _has_margin(walls)
    if has_margin and request.any_shape:
        return _pixel_by_pixel(layers, request)
    maze = _maze_of(grid := enclosure.as_rectangle(grid), layers, request)
    if has_margin and not layers.marks:  # the default ends would lie in the margin
        maze = maze.replace(start=request.start, goal=request.goals or None)
    return grid, maze


def _has_margin(walls: Image.Image) -> bool:
    """Whether the first pixel lies well outside the ink, which has a margin or an outer wall."""
    if not walls.getbbox() or walls.crop(Box.at((0, 0)).grown(FRINGE)).getbbox():
        return False
    is_all_round = extent(walls).clipped(whole(walls).grown(-1)) == extent(walls)
    grid = None if is_all_round else enclosure.enclosed_drawing(walls, [])
    return is_all_round or bool(grid and grid.is_outside((0, 0)))


def _pixel_by_pixel(layers: Layers, request: Request) -> tuple[PictureGrid, Maze]:
    box, size = walls_box(layers.grey), layers.grey.size
    box = box if has_contrast(layers.grey.crop(box)) else whole(layers.grey)  # for a lone wall
    tone_checks.check_two_tones(layers.grey, box, request)
    walls = dark_pixels_with_edges(dark := darkness(layers.grey.crop(box)))
    least = _MIN_SOFT_PASSAGE + 2 * FRINGE * bool(layers.colored)
    if dark.getcolors(2) is None and enclosure.passage_width(walls) < least:
        raise ParseError("the picture's blur hides passages this narrow; read a larger original")
    walls = placed(enclosure.without_pinholes(walls), box, size)
    if request.options.get("diagonals") == "always":
        # A line one pixel wide that runs at a slant would let diagonal moves through.
        walls = joined_diagonally(walls)
    ends: list[Pixel] = [*request.pixels, *filter(None, [request.start]), *request.goals]
    ends += [mark.box.centre for mark in layers.marks if request.ends_given < 2]
    inner = inside_frame_line(layers.grey, box)
    grid = inner and enclosure.enclosed_drawing(placed(walls.crop(inner), inner, size), ends)
    grid = grid or enclosure.enclosed_drawing(walls, ends)
    # Two pixels outside it cannot both stand for one door, so the way between them goes round.
    if grid and len({_door_for(grid, x) or x for x in request.pixels}) == len(set(request.pixels)):
        return grid, _maze_of(grid, layers, request)
    for grid in enclosure.open_drawings(walls, ends):
        if ShortestPathSolver().solve(maze := _maze_of(grid, layers, request)):
            return grid, maze
    raise ParseError(
        "the picture has no grid and no outer wall, and its lines shut one end off from the other; "
        "if some of them are only ruled lines, erase those"
    )


def _maze_of(grid: PictureGrid, layers: Layers, request: Request) -> Maze:
    clues = landmarks.find_clues(grid, layers.marks)
    start, goals = _given_cells(grid, request)
    if not (start and goals):
        _check_nothing_hidden(layers, grid, request)
        # With two doors or none, and no other clue, the ends are found as they are in a text.
        is_plain = len(clues.doors) in (0, 2) or (request.cell_size and not request.any_shape)
        has_stray_marks = len(layers.marks) == 2 and not clues.doors
        if clues.marks or grid.outside or has_stray_marks or not is_plain:
            start, goals = landmarks.choose_ends(grid, start, goals, clues, request.any_shape)
    maze = drawn_maze(grid.rows, request.with_ends(start, goals))
    if request.any_shape and not (maze.start and maze.goals):
        raise landmarks.unsettled(grid, maze.start, maze.goals, clues, by_pixel=True)
    if layers.routes:
        landmarks.check_routes(layers.routes, grid, [maze.start, *maze.goals], clues)
    return maze


def _check_nothing_hidden(layers: Layers, grid: PictureGrid, request: Request) -> None:
    """A mark counts as floor only where it is too small to cover a wall beside its own cell."""
    line = grid.axes[0].line
    # A mark as broad as the maze also hides the walls that would show the size of its cells.
    broadest = min(grid.pitch if line else 2 * grid.pitch, max(grid.box.size) - line)
    broad = [box for box, _ in layers.marks if grid.box.gap(box) < 0 and min(box.size) > broadest]
    if broad and not grid.passage and not has_wide_passages(grid):
        start, goal = (option(end + "_pixel" * request.any_shape) for end in ("start", "goal"))
        raise ParseError(
            f"the coloured mark at pixel {broad[0].centre} covers several cells, and may hide "
            f"walls; if all that it covers is floor, pass {start} and {goal}"
        )


def _door_for(grid: PictureGrid, pixel: Pixel) -> Pixel | None:
    """The nearest door, to a pixel that is outside the maze."""
    if not grid.doors or not grid.is_outside(pixel):
        return None
    return min(grid.doors, key=lambda door: door.box.gap(Box.at(pixel))).cell


def _given_cells(grid: PictureGrid, request: Request) -> tuple[Pixel | None, list[Pixel]]:
    def cell_at(name: str, pixel: Pixel) -> Pixel:
        row, col = _door_for(grid, pixel) or grid.cell_at(pixel)
        if grid.rows[row][col] == OPEN:
            return row, col
        where = "outside the maze, which has no door" if grid.is_outside(pixel) else "on a wall"
        may_be_path = "wall" not in request.options and (grid.doors is None or grid.passage)
        advice = "pick a pixel of the floor" + (tone_checks.if_paths() if may_be_path else "")
        raise MazeValueError(f"{option(name, tuple(pixel))} is {where}; {advice}")

    start = cell_at("start_pixel", request.start_pixel) if request.start_pixel else request.start
    goals = [cell_at("goal_pixel", request.goal_pixel)] if request.goal_pixel else request.goals
    if len(set(request.pixels)) == 2 and [start] == goals:
        both = f"{option('start_pixel')} and {option('goal_pixel')}"
        raise MazeValueError(f"{both} both stand for cell {start}; move one of them")
    return start, list(goals)
