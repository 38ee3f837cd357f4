"""Find a picture's marks and doors among its cells, and settle its start and goal by them."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from PIL import Image

from ratmaze._core.grid import OPEN
from ratmaze._formats.picture.colors import Mark
from ratmaze._formats.picture.picture_grid import Landmark, PictureGrid
from ratmaze._formats.picture.pixels import Box, Pixel, components, grown
from ratmaze._guards.checks import counted
from ratmaze.errors import ParseError, option

_SPILL = 4  # pixels by which a mark may stand off a door of small cells
_LISTED = 6
_BROKEN_ROUTE = 2  # pixels; a grid line may cut a drawn route with a gap of twice this


class Clues(NamedTuple):
    marks: Sequence[Landmark]
    doors: Sequence[Landmark]
    #: How many pixels from a door or a mark still count as being at it.
    reach: int

    def is_at(self, place: Landmark, other: Landmark) -> bool:
        return place.box.gap(other.box) < self.reach

    def door_at(self, place: Landmark) -> Landmark | None:
        """The nearest door, if the place is at one."""
        near = (door for door in self.doors if self.is_at(place, door))
        return min(near, key=lambda x: math.dist(x.box.centre, place.box.centre), default=None)


def find_clues(grid: PictureGrid, marks: tuple[Mark, ...]) -> Clues:
    clues = Clues([], grid.doors or [], max(math.ceil(grid.axes[0].step), grid.passage) + _SPILL)
    places = filter(None, (_marked_cell(grid, mark, clues) for mark in reversed(marks)))
    # Two colours in one cell are one mark.
    return clues._replace(marks=list({place.cell: place for place in places}.values())[::-1])


def _marked_cell(grid: PictureGrid, mark: Mark, clues: Clues) -> Landmark | None:
    """A mark on a door, or just outside one, stands for the door. Further out it is decoration."""
    centre = mark.box.centre
    top, left = grid.cell_at((mark.box.top - 1, mark.box.left - 1))
    bottom, right = grid.cell_at((mark.box.bottom, mark.box.right))
    touched = product(range(top, bottom + 1), range(left, right + 1))
    floor = [(row, col) for row, col in touched if grid.rows[row][col] == OPEN]
    cell = min(floor, key=lambda cell: grid.distance(cell, mark.box), default=None)
    if not cell or grid.is_outside(centre):
        if door := clues.door_at(Landmark(centre, mark.box.grown(clues.reach))):
            return door._replace(is_green=mark.is_green)
        if not cell or grid.box.gap(mark.box) >= 0:
            return None
    at_door = (x for x in clues.doors if x.box.gap(grid.landmark_at(cell).box) < 0)
    if not grid.passage and (door := next(at_door, None)):
        return door._replace(is_green=mark.is_green)
    in_corner = cell in product((0, len(grid.rows) - 1), (0, len(grid.rows[0]) - 1))
    return Landmark(cell, mark.box, mark.is_green, grid.is_vague(mark.box) and not in_corner)


def choose_ends(
    grid: PictureGrid, start: Pixel | None, goals: list[Pixel], clues: Clues, by_pixel: bool
) -> tuple[Pixel, list[Pixel]]:
    """The start and the goals, of which at most one was given."""
    found = _candidates(clues)
    first, last = start and grid.landmark_at(start), grid.landmark_at(goals[0]) if goals else None
    if given := first or last:
        if len(found) == 2 and any(clues.is_at(given, place) for place in found):
            found.remove(min(found, key=lambda place: place.box.gap(given.box)))
        elif len(found) == 2 and clues.marks:
            found.pop(0 if start else 1)
        elif len(found) == 1 and clues.is_at(given, found[0]):
            found.clear()
        if len(found) == 1:
            first, last = first or found[0], last or found[0]
    elif len(found) == 1:
        is_goal = clues.marks and not found[0].is_green
        first, last = (None, found[0]) if is_goal else (found[0], None)
    elif len(found) == 2:
        first, last = found
    start, goal = (end.cell if end and not end.is_vague else None for end in (first, last))
    if not start or not goal:
        raise unsettled(grid, start, goal, clues, by_pixel)
    return start, goals or [goal]


def _candidates(clues: Clues) -> list[Landmark]:
    """The places that the picture offers as ends, the start first."""
    marks, doors = list(clues.marks), list(clues.doors)
    marked = [clues.door_at(mark) for mark in marks]
    unmarked, at_doors = [door for door in doors if door not in marked], all(marked)
    if len(marks) > 2:
        return doors if at_doors and not unmarked else marks
    if len(marks) < 2:
        # One mark within a maze of two doors may be either end, or neither.
        marks = [*unmarked, *marks] if len(unmarked) == 1 or not marks else marks
        if not at_doors and len(doors) > 1:
            return [*clues.marks, *doors]
    by_door = len(clues.marks) == 1 and not at_doors
    return sorted(marks, key=lambda x: (not x.is_green, () if by_door else x.cell))


def unsettled(
    grid: PictureGrid, start: object, goal: object, clues: Clues, by_pixel: bool
) -> ParseError:
    """The error that asks for the missing ends, and lists what the picture offers."""

    def listed(kind: str, places: Sequence[Landmark]) -> str:
        shown = [grid.pixel_of(x.cell) if by_pixel else x.cell for x in places[:_LISTED]]
        text = ", ".join(str(tuple(place)) for place in shown) + ", ..." * (len(places) > _LISTED)
        return f"{counted(len(places), kind)}, at {text}"

    kinds = {"coloured mark": clues.marks, "door": clues.doors}
    found = " and ".join(listed(kind, places) for kind, places in kinds.items() if places)
    found = found or "no doors and no coloured marks"
    if any(mark.is_vague for mark in clues.marks):
        found += ", and a mark covers several cells"
    missing = [name for name, end in [("start", start), ("goal", goal)] if not end]
    options = " and ".join(option(name + "_pixel" * by_pixel) for name in missing)
    problem = f"the picture does not settle its {' and '.join(missing)}"
    return ParseError(f"{problem}: it has {found}; pass {options}")


def check_routes(
    routes: Image.Image, grid: PictureGrid, ends: Sequence[Pixel | None], clues: Clues
) -> None:
    """A long stretch of colour is floor if it joins two ends. Any other may be a wall."""
    boxes = [
        x.box for x in [*clues.marks, *clues.doors, *map(grid.landmark_at, filter(None, ends))]
    ]
    for route in components(grown(routes, _BROKEN_ROUTE)):
        if all(grid.is_outside((row, first)) for row, first, _ in route.runs):
            continue
        touched = [x for x in boxes if Box.at(route.nearest(x.centre)).gap(x) < 2 * clues.reach]
        if not any(first.gap(second) > 0 for first in touched for second in touched):
            raise ParseError(
                f"the colour near pixel {route.nearest(route.box.centre)} is not a route from one "
                "end to the other, so it may be wall or floor; to go by its grey, pass "
                f"{option('threshold')}, the darkest grey that is floor"
            )
