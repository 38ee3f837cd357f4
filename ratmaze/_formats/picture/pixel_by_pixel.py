"""Read a drawing that fits no grid, with each pixel as a cell.

Where some greys may be wall or floor, the drawing is read both ways. If the route is the same,
those greys do not matter, and they are left as wall.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from PIL import Image, ImageChops

from ratmaze._core.grid import WALL
from ratmaze._formats.picture import enclosure, tone_checks
from ratmaze._formats.picture.advice import Undecided
from ratmaze._formats.picture.colors import Layers
from ratmaze._formats.picture.cropping import inside_frame_line, walls_box
from ratmaze._formats.picture.ends import door_for, maze_with_ends
from ratmaze._formats.picture.picture_grid import PictureGrid, wall_rows
from ratmaze._formats.picture.pixels import (
    Box,
    Pixel,
    between,
    closed,
    components,
    extent,
    grown,
    joined_diagonally,
    placed,
    whole,
)
from ratmaze._formats.picture.request import Request
from ratmaze._formats.picture.tones import (
    DARK,
    FRINGE,
    dark_pixels_with_edges,
    darkness,
    has_contrast,
)
from ratmaze._maze_builders import maze_from_drawing
from ratmaze.errors import MazeValueError, ParseError, option
from ratmaze.maze import Maze
from ratmaze.solvers.shortest import ShortestPathSolver

_MIN_CLEAR_PASSAGE = 5  # pixels; the blurred edges of the walls can shut a narrower passage
_HALF_DARK = 128  # the darkness at the true edge of a blurred wall


class DrawnMaze(NamedTuple):
    grid: PictureGrid
    maze: Maze


class _Doubt(NamedTuple):
    """Greys that may be wall or floor, as the masks of the walls in each case."""

    most_walls: Image.Image
    fewest_walls: Image.Image
    #: What to raise if the choice matters.
    error: Undecided


def read_drawing(layers: Layers, request: Request) -> DrawnMaze:
    box = walls_box(layers.grey)
    if not has_contrast(layers.grey.crop(box)):  # the drawing is one solid wall
        box = whole(layers.grey)
    dark = darkness(layers.grey.crop(box))
    walls = dark_pixels_with_edges(dark)
    doubt = _doubt_of_third_tone(dark, walls, box, layers, request)
    doubt = doubt or _doubt_of_blur(dark, walls, box, layers, request)
    if not doubt:
        return _read_walls(walls, box, layers, request)

    fewest_walls = doubt.fewest_walls
    if enclosure.passage_width(doubt.most_walls) >= _MIN_CLEAR_PASSAGE:
        # A grey gap of a pixel or two is much narrower than the passages, so it is part of a wall.
        fewest_walls = ImageChops.darker(closed(fewest_walls), doubt.most_walls)
    with suppress(MazeValueError):
        cautious = _read_walls(doubt.most_walls, box, layers, request)
        if _has_same_route(cautious, _read_walls(fewest_walls, box, layers, request), request):
            return cautious
    raise doubt.error


def _doubt_of_third_tone(
    dark: Image.Image, walls: Image.Image, box: Box, layers: Layers, request: Request
) -> _Doubt | None:
    third_tone = tone_checks.third_tone(dark)
    if not third_tone.getbbox():
        return None
    error = tone_checks.third_tone_error(layers.grey, box, third_tone, request)
    needs_doors = request.ends_given + len(layers.marks) < 2
    if needs_doors and len(components(grown(third_tone, FRINGE))) == 2:
        raise error  # two grey spots may be the start and the goal
    darkest = max(value for value, count in enumerate(dark.histogram(third_tone)) if count)
    most_walls = ImageChops.lighter(walls, third_tone)
    return _Doubt(most_walls, between(dark, max(darkest + 1, DARK)), error)


def _doubt_of_blur(
    dark: Image.Image, walls: Image.Image, box: Box, layers: Layers, request: Request
) -> _Doubt | None:
    """The blurred edges of the walls are in doubt only if they could shut a passage."""
    min_passage = _MIN_CLEAR_PASSAGE
    if layers.removed_color:  # colour spreads further than grey does
        min_passage += 2 * FRINGE
    fewest_walls = between(dark, _HALF_DARK)
    edges = ImageChops.subtract(walls, fewest_walls)
    if not edges.getbbox() or enclosure.passage_width(walls) >= min_passage:
        return None
    return _Doubt(walls, fewest_walls, tone_checks.blur_error(layers.grey, box, edges, request))


def _has_same_route(first: DrawnMaze, second: DrawnMaze, request: Request) -> bool:
    """Whether `second`, which has fewer walls, has a shortest path right beside that of `first`.

    Among pixels, many paths tie for the shortest. So the two are not compared directly. Instead,
    `second` is solved again in a narrow band along the first path, which must cost no more.
    """
    solver = ShortestPathSolver()
    route = solver.solve(first.maze)
    best = solver.solve(second.maze)
    if not route or not best:
        return False
    # The middle of a door moves when the door's edges do.
    end_boxes = [Box.around([Box.at(route.path[i]), Box.at(best.path[i])]) for i in (0, -1)]
    if any(max(box.size) > first.grid.passage_pixels for box in end_boxes):
        return False
    size = first.grid.box.size
    radius = min(first.grid.passage_pixels - 1, FRINGE + 1)
    route_mask = _mask_of(route.path, end_boxes, size)
    beyond_band = ImageChops.invert(grown(route_mask, radius))
    walls = wall_rows(ImageChops.lighter(second.grid.mask(WALL), beyond_band))
    in_band = solver.solve(
        maze_from_drawing(walls, request.maze_options(best.path[0], [best.path[-1]]))
    )
    if not in_band or not math.isclose(in_band.cost or 0, best.cost or 0):
        return False
    # The band covers a thin wall that the route follows on both sides. A short cut through that
    # wall stays in the band, but leaves out a part of the route.
    followed = grown(_mask_of(in_band.path, end_boxes, size), 2 * radius)
    return not ImageChops.subtract(route_mask, followed).getbbox()


def _mask_of(path: Iterable[Pixel], boxes: Iterable[Box], size: tuple[int, int]) -> Image.Image:
    mask = Image.new("L", size)
    for row, col in path:
        mask.putpixel((col, row), 255)
    for box in boxes:
        mask.paste(255, box)
    return mask


def _read_walls(walls: Image.Image, box: Box, layers: Layers, request: Request) -> DrawnMaze:
    """The maze of a mask of the walls, which covers `box` of the picture."""
    size = layers.grey.size
    walls = placed(enclosure.without_pinholes(walls), box, size)
    if request.options.get("diagonals") == "always":
        # A slanted line that is one pixel wide would let diagonal moves through.
        walls = joined_diagonally(walls)
    ends: list[Pixel] = [*request.pixels, *filter(None, [request.start]), *request.goals]
    if request.ends_given < 2:
        ends += [mark.box.center for mark in layers.marks]

    inner = inside_frame_line(layers.grey, box)
    unframed = placed(walls.crop(inner), inner, size) if inner else walls
    grid = enclosure.enclosed_drawing(unframed, ends)
    frame_is_outer_wall = inner is not None and grid is None
    if frame_is_outer_wall:
        grid = enclosure.enclosed_drawing(walls, ends)
    if grid and not _is_obstacle_between_ends(grid, request):
        maze = maze_with_ends(grid, layers, request)
        if frame_is_outer_wall and not request.cell_size:
            _check_no_short_cut_along_frame(maze, unframed)
        if inner and len(grid.doors or []) > 2:
            _check_no_route_is_lost(maze, unframed, request)
        return DrawnMaze(grid, maze)
    for grid in enclosure.open_drawings(walls, ends):
        maze = maze_with_ends(grid, layers, request)
        if ShortestPathSolver().solve(maze):
            return DrawnMaze(grid, maze)
    raise ParseError(
        "the picture has no grid and no outer wall, and its lines shut one end off from the other; "
        "if some of them are only ruled lines, erase those"
    )


def _check_no_short_cut_along_frame(maze: Maze, inner_walls: Image.Image) -> None:
    """Refuse a maze whose route depends on the gap between its walls and a frame line around them.

    That gap is floor if the frame is the wall of a room, but not if it is the axes of a plot.
    """
    solver = ShortestPathSolver()
    route = solver.solve(maze)
    if not route:
        return
    ends = [route.path[0], route.path[-1]]
    drawing = Box.around([extent(inner_walls), *map(Box.at, ends)])
    if drawing.contains(Box.around(map(Box.at, route.path))):
        return
    # A wall of one pixel around the drawing shuts the gap.
    fence = [
        (row, col)
        for side in drawing.grown(1).sides()
        for row in range(side.top, side.bottom)
        for col in range(side.left, side.right)
    ]
    inner_route = solver.solve(maze.with_walls(fence))
    if inner_route and math.isclose(inner_route.cost or 0, route.cost or 0):
        return
    if not inner_route and not enclosure.has_corridors(inner_walls, ends):
        return  # the drawing is an obstacle, and the path must go round it
    raise ParseError(
        "the shortest route runs between the drawing and the frame line around it, which may be "
        "the axes of a plot; if the frame is not part of the maze, crop it off; if it is a wall, "
        f"pass {option('cell_size', 1)}"
    )


def _check_no_route_is_lost(maze: Maze, walls: Image.Image, request: Request) -> None:
    """Refuse a maze that has no route only because some of its floor was counted as outside.

    That happens to a corridor along the edge of the maze, where the outer wall is missing.
    """
    solver = ShortestPathSolver()
    if not maze.start or solver.solve(maze):
        return
    drawing = Box.around([extent(walls), *map(Box.at, [maze.start, *maze.goals])])
    floor = placed(ImageChops.invert(walls.crop(drawing)), drawing, walls.size)
    options = request.maze_options(maze.start, list(maze.goals))
    if solver.solve(maze_from_drawing(wall_rows(ImageChops.invert(floor)), options)):
        raise ParseError(
            "the only route leaves the maze by one opening and comes back by another, so a part of "
            "the outer wall may be missing; draw the whole outer wall"
        )


def _is_obstacle_between_ends(grid: PictureGrid, request: Request) -> bool:
    """Whether both given pixels are outside an obstacle, so that the path goes round it."""
    doors = {door_for(grid, pixel) or pixel for pixel in request.pixels}
    return len(doors) < len(set(request.pixels)) and enclosure.may_be_obstacle(grid, request.pixels)
