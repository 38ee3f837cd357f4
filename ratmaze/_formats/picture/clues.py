"""Find the marks and doors of a picture among the cells that were read from it."""

import math
from itertools import product

from PIL import Image, ImageChops

from ratmaze._core.grid import OPEN
from ratmaze._formats.picture.enclosure import Enclosure, corridor_width
from ratmaze._formats.picture.landmarks import Clues, Place
from ratmaze._formats.picture.paint import Mark
from ratmaze._formats.picture.picture_grid import PictureGrid, has_frame
from ratmaze._formats.picture.pixels import Box, Patch, Pixel, patches, whole
from ratmaze._formats.picture.tones import FRINGE

_SPILL = 4  # pixels by which a mark may stand off a door of small cells


def grid_clues(grid: PictureGrid, marks: tuple[Mark, ...]) -> Clues:
    clues = Clues([], _doors(grid), math.ceil(grid.pitch) + _SPILL)
    places = (_marked_cell(grid, mark, clues) for mark in marks)
    return clues._replace(marks=_distinct([place for place in places if place]))


def place_of(grid: PictureGrid, cell: Pixel) -> Place:
    return Place(cell, Box.at(grid.pixel_of(cell)))


def _doors(grid: PictureGrid) -> list[Place]:
    if not has_frame(grid.rows):
        return []
    gaps = grid.mask(OPEN)
    gaps.paste(0, whole(gaps).grown(-1))
    doors = []
    for door in patches(gaps):
        left, top, right, bottom = door.box
        ends = (Box.at(grid.pixel_of(cell)) for cell in [(top, left), (bottom - 1, right - 1)])
        doors.append(Place((top, left), Box.around(ends)))
    return doors


def _marked_cell(grid: PictureGrid, mark: Mark, clues: Clues) -> Place | None:
    """A mark on a door, or just outside one, stands for the door. Further out it is decoration."""
    centre = mark.box.centre
    cell, outside = grid.cell_at(centre), grid.box.gap(Box.at(centre)) >= 0
    if door := clues.door_at(Place(cell, mark.box)):
        # The middle of a mark that spills over several cells is known only to a pixel or two.
        middle = (
            Box.at(centre).grown(FRINGE) if grid.is_vague(mark.box) else place_of(grid, cell).box
        )
        if outside or door.box.gap(middle) < 0:
            return Place(door.cell, mark.box, mark.is_green)
    if grid.box.gap(mark.box) >= 0:
        return None
    top, left = grid.cell_at((mark.box.top, mark.box.left))
    bottom, right = grid.cell_at((mark.box.bottom - 1, mark.box.right - 1))
    covered = product(range(top, bottom + 1), range(left, right + 1))
    floor = [(row, col) for row, col in covered if grid.rows[row][col] == OPEN]
    if not floor:
        return None
    if cell not in floor:
        cell = min(floor, key=lambda cell: math.dist(grid.pixel_of(cell), centre))
    in_corner = cell in product((0, len(grid.rows) - 1), (0, len(grid.rows[0]) - 1))
    return Place(cell, mark.box, mark.is_green, grid.is_vague(mark.box) and not in_corner)


def _distinct(places: list[Place]) -> list[Place]:
    """Two colours in one cell are one mark."""
    return list({place.cell: place for place in reversed(places)}.values())[::-1]


def pixel_clues(enclosure: Enclosure, walls: Image.Image, marks: tuple[Mark, ...]) -> Clues:
    doors = [_middle(door) for door in enclosure.doors] if enclosure.is_closed else []
    clues = Clues([], doors, math.ceil(2 * corridor_width(enclosure.walls)) + _SPILL)
    places = []
    for mark in marks:
        if not (bare := patches(ImageChops.invert(walls.crop(mark.box)))):
            continue  # a speck of colour, which the mending of lines has covered
        row, col = Box(0, 0, *mark.box.size).centre
        row, col = max(bare, key=lambda patch: patch.area).nearest((row, col))
        place = Place((mark.box.top + row, mark.box.left + col), mark.box, mark.is_green)
        door = entrance(place, enclosure, clues)
        if door is place or (door and clues.is_at(door, place)):
            places.append(place._replace(cell=door.cell))
    return clues._replace(marks=_distinct(places))


def entrance(place: Place, enclosure: Enclosure, clues: Clues) -> Place | None:
    """The place itself or, if it is outside a walled maze, the nearest door."""
    if not enclosure.is_closed or not enclosure.walls.getpixel(place.cell[::-1]):
        return place
    return min(clues.doors, key=lambda door: math.dist(door.cell, place.cell), default=None)


def _middle(door: Patch) -> Place:
    cell = door.nearest(door.box.centre)
    return Place(cell, door.box)
