"""From a picture's file to its maze: as a grid if one fits, and otherwise pixel by pixel."""

from typing import NamedTuple

from PIL import Image, ImageChops

from ratmaze._core.advice import Message, Option
from ratmaze._core.grid import OPEN
from ratmaze._formats.picture.clues import entrance, grid_clues, pixel_clues, place_of
from ratmaze._formats.picture.cropping import walls_box
from ratmaze._formats.picture.decoding import decode
from ratmaze._formats.picture.enclosure import enclose, is_margin, open_layout, without_pinholes
from ratmaze._formats.picture.grid_check import Misfit
from ratmaze._formats.picture.grid_search import find_grid
from ratmaze._formats.picture.hues import separate
from ratmaze._formats.picture.landmarks import Clues, check_routes, settle, unsettled
from ratmaze._formats.picture.paint import Layers
from ratmaze._formats.picture.picture_grid import (
    PictureGrid,
    door_count,
    has_frame,
    has_wide_passages,
    pixel_grid,
)
from ratmaze._formats.picture.pixels import Box, Pixel, joined_diagonally, only_within, whole
from ratmaze._formats.picture.refusals import (
    check_contrast,
    check_nothing_hidden,
    check_polarity,
    check_two_tones,
    no_grid,
)
from ratmaze._formats.picture.request import Request
from ratmaze._formats.picture.tones import darkness, ink, unbroken_ink
from ratmaze.errors import MazeValueError, ParseError
from ratmaze.maze import Maze, drawn_maze, maze_from_walls


class Reading(NamedTuple):
    image: Image.Image
    grid: PictureGrid
    maze: Maze


def read(data: bytes, request: Request) -> Reading:
    image = decode(data, "black" if request.light_walls else "white")
    request.check_pixels(image.height, image.width)
    layers = separate(image, request.light_walls, request.threshold)
    check_contrast(layers.grey, request)
    if request.cell_size == 1:
        return Reading(image, *_pixels_as_they_are(layers, request))
    has_ends = request.ends_given + len(layers.marks) >= 2
    try:
        grid = find_grid(layers, request.cell_size, has_ends)
    except Misfit as misfit:
        check_polarity(layers, request, None)
        if request.any_shape and not request.cell_size:
            return Reading(image, *_pixel_by_pixel(layers, request))
        check_two_tones(layers.grey, walls_box(layers.grey), request, are_cells=False)
        raise no_grid(str(misfit), request) from None
    check_polarity(layers, request, grid)
    if request.any_shape and has_wide_passages(grid) and not door_count(grid.rows):
        return Reading(image, *_pixel_by_pixel(layers, request))
    return Reading(image, grid, _grid_maze(grid, layers, request))


def _grid_maze(grid: PictureGrid, layers: Layers, request: Request) -> Maze:
    check_nothing_hidden(layers, grid, request)
    clues = grid_clues(grid, layers.marks)
    start, goals = _given_cells(grid, request)
    if clues.marks or (request.any_shape and len(clues.doors) == 1):
        start, goals = _settled(grid, start, goals, clues, request)
    elif not (start and goals) and _ends_are_in_doubt(layers, clues, request):
        raise _unsettled(grid, start, goals, clues, request)
    maze = drawn_maze(grid.rows, request.with_ends(start, goals))
    if request.any_shape and not (maze.start and maze.goals):
        raise _unsettled(grid, maze.start, list(maze.goals), clues, request)
    if layers.routes:
        ends = [place_of(grid, cell) for cell in [maze.start, *maze.goals] if cell]
        check_routes(only_within(layers.routes, grid.box), ends, clues)
    return maze


def _ends_are_in_doubt(layers: Layers, clues: Clues, request: Request) -> bool:
    """Whether a grid with no marks in it shows signs that its ends are not the default ones."""
    if not clues.doors:
        return len(layers.marks) == 2
    return len(clues.doors) != 2 and not request.cell_size


def _pixels_as_they_are(layers: Layers, request: Request) -> tuple[PictureGrid, Maze]:
    check_two_tones(layers.grey, whole(layers.grey), request)
    dark = darkness(layers.grey)
    grid = pixel_grid(walls := ink(dark))
    if has_wide_passages(grid):
        grid = pixel_grid(walls := unbroken_ink(dark))
    if request.any_shape and is_margin(layers.grey, walls, (0, 0)):
        return _pixel_by_pixel(layers, request)
    maze = _grid_maze(grid, layers, request)
    if layers.marks or (has_frame(grid.rows) and grid_clues(grid, ()).doors):
        return grid, maze
    start, goals = _given_cells(grid, request)
    if maze.start and not start and is_margin(layers.grey, walls, maze.start):
        maze = maze.replace(start=None)
    if maze.goals and not goals and is_margin(layers.grey, walls, maze.goals[0]):
        maze = maze.replace(goal=None)
    return grid, maze


def _pixel_by_pixel(layers: Layers, request: Request) -> tuple[PictureGrid, Maze]:
    box = walls_box(layers.grey)
    check_two_tones(layers.grey, box, request)
    walls = Image.new("L", layers.grey.size)
    walls.paste(without_pinholes(unbroken_ink(darkness(layers.grey.crop(box)))), box)
    if request.options.get("diagonals") == "always":
        # A line one pixel wide that runs at a slant would let diagonal moves through.
        walls = joined_diagonally(walls)
    grid, enclosure = pixel_grid(walls), enclose(walls)
    clues = pixel_clues(enclosure, walls, layers.marks)

    def inside(cell: Pixel) -> Pixel:
        on_floor = grid.box.gap(Box.at(cell)) < 0 and grid.rows[cell[0]][cell[1]] == OPEN
        place = entrance(place_of(grid, cell), enclosure, clues) if on_floor else None
        if on_floor and not place:
            raise MazeValueError(f"pixel {tuple(cell)} is outside the maze, which has no door")
        return place.cell if place else cell

    start, goals = _given_cells(grid, request)
    start, goals = _settled(grid, start and inside(start), list(map(inside, goals)), clues, request)
    if layers.routes:
        ends = [place_of(grid, cell) for cell in [start, *goals]]
        routes = ImageChops.subtract(layers.routes, enclosure.walls)
        check_routes(routes if enclosure.is_closed else layers.routes, ends, clues)
    grid = pixel_grid(
        enclosure.walls if enclosure.is_closed else open_layout(walls, [start, *goals])
    )
    return grid, maze_from_walls(grid.rows, request.with_ends(start, goals))


def _given_cells(grid: PictureGrid, request: Request) -> tuple[Pixel | None, list[Pixel]]:
    def cell_at(name: str, pixel: Pixel) -> Pixel:
        row, col = grid.cell_at(pixel)
        if grid.box.gap(Box.at(pixel)) >= 0 and (doors := grid_clues(grid, ()).doors):
            return min(doors, key=lambda door: door.box.gap(Box.at(pixel))).cell
        if grid.rows[row][col] != OPEN:
            raise MazeValueError(
                Message(Option(name, tuple(pixel)), " is on a wall; pick a pixel of the floor")
            )
        return row, col

    start = cell_at("start_pixel", request.start_pixel) if request.start_pixel else request.start
    goals = [cell_at("goal_pixel", request.goal_pixel)] if request.goal_pixel else request.goals
    return start, list(goals)


def _settled(
    grid: PictureGrid, start: Pixel | None, goals: list[Pixel], clues: Clues, request: Request
) -> tuple[Pixel, list[Pixel]]:
    given = start and place_of(grid, start), place_of(grid, goals[0]) if goals else None
    first, last = settle(*given, clues)
    if not request.any_shape:
        first, last = (None if end and end.is_vague else end for end in (first, last))
    if not first or not last:
        raise _unsettled(grid, first and first.cell, [last.cell] if last else [], clues, request)
    return first.cell, goals or [last.cell]


def _unsettled(
    grid: PictureGrid, start: Pixel | None, goals: list[Pixel], clues: Clues, request: Request
) -> ParseError:
    missing = [name for name, end in [("start", start), ("goal", goals)] if not end]
    return unsettled(missing, clues, grid.pixel_of if request.any_shape else None)
