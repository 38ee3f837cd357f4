"""Tell a shaped maze by its cells alone, and find which of its walls lie outside the shape.

A *shaped* maze is a carved one in which some rooms are solid wall. It has no door or two, and
nothing but wall lies between a door and the edge of the grid. ``generate.perfect`` makes just these
from a mask. The test is strict so that other mazes with a thick wall are not taken for one.
"""

import re

from ratmaze._core.grid import OPEN, SWAP_WALLS, WALL, Grid, has_posts
from ratmaze._core.tables import table


@table
def doors_of_shape(grid: Grid) -> dict[int, int] | None:
    """The doors of a shaped maze, each with the step that leads out; None for any other maze."""
    if not grid.rows % 2 == grid.cols % 2 == 1 or not has_posts(grid, 0, 0):
        return None
    rooms = _open_rooms(grid)
    if rooms.bit_count() in (0, (grid.rows // 2) * (grid.cols // 2)):
        return None
    cells, across, down = grid.cells, 8, 8 * grid.width
    passages = rooms << across & rooms >> across | rooms << down & rooms >> down
    others = int.from_bytes(cells.translate(SWAP_WALLS), "little") & ~(rooms | passages)
    if others.bit_count() not in (0, 2):
        return None
    doors = [found.start() for found in re.finditer(b"\1", others.to_bytes(len(cells), "little"))]
    steps = {door: step for door in doors if (step := _way_out(grid, door))}
    return steps if len(steps) == len(doors) else None


def visible_walls(grid: Grid) -> bytes:
    """The cells, less the walls outside a shaped maze: those that touch no open room."""
    if doors_of_shape(grid) is None:
        return grid.cells
    near = _open_rooms(grid)
    for shift in 8, 8 * grid.width:
        near |= near << shift | near >> shift
    return (near & int.from_bytes(grid.cells, "little")).to_bytes(len(grid.cells), "little")


def _open_rooms(grid: Grid) -> int:
    """An integer with a base-256 digit for each cell, so that a step is a shift."""
    blank = bytes(grid.width)
    line = b"\0" + b"\0\1" * (grid.cols // 2) + b"\0\0"
    rooms = int.from_bytes(blank + (blank + line) * (grid.rows // 2), "little")
    return rooms & ~int.from_bytes(grid.cells, "little")


def _way_out(grid: Grid, door: int) -> int | None:
    cells, width = grid.cells, grid.width
    row_start = door - door % width
    beyond = {
        1: cells[door + 1 : row_start + width],
        width: cells[door + width :: width],
        -1: cells[row_start:door],
        -width: cells[door - width :: -width],
    }
    ways = (step for step in beyond if cells[door - step] != WALL and OPEN not in beyond[step])
    return next(ways, None)
