"""Settle a picture's start and goal from those that were given, its marks and its doors."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PIL import Image

from ratmaze._core.advice import Message, Option
from ratmaze._core.checks import counted
from ratmaze._formats.picture.pixels import Box, Pixel, grown, patches
from ratmaze.errors import ParseError

_LISTED = 6
_FOR_ANY_SHAPE = (
    ", or use read_picture or the command's --overlay, which keep a path inside the maze"
)
_BROKEN_ROUTE = 2  # pixels; a grid line may cut a drawn route with a gap of twice this


class Place(NamedTuple):
    """A cell that may be an end, with the pixels of the mark or door that it stands for."""

    cell: Pixel
    box: Box
    is_green: bool = False
    #: Whether it is a mark that covers several cells, of which this is only the middle one.
    is_vague: bool = False


class Clues(NamedTuple):
    marks: Sequence[Place]
    doors: Sequence[Place]
    #: How many pixels from a door or a mark still count as being at it.
    reach: int

    def is_at(self, place: Place, other: Place) -> bool:
        return place.box.gap(other.box) < self.reach

    def door_at(self, place: Place) -> Place | None:
        """The nearest door, if the place is at one."""
        near = (door for door in self.doors if self.is_at(place, door))
        return min(
            near, key=lambda door: math.dist(door.box.centre, place.box.centre), default=None
        )


def settle(
    start: Place | None, goal: Place | None, clues: Clues
) -> tuple[Place | None, Place | None]:
    """The start and the goal. An end that the clues leave in doubt stays None."""
    if start and goal:
        return start, goal
    found = _candidates(clues)
    if given := start or goal:
        if len(found) == 2 and any(clues.is_at(given, place) for place in found):
            found.remove(min(found, key=lambda place: place.box.gap(given.box)))
        elif len(found) == 2 and clues.marks:
            found.pop(0 if start else 1)
        elif len(found) == 1 and clues.is_at(given, found[0]):
            found.clear()
        other = found[0] if len(found) == 1 else None
        return start or other, goal or other
    if len(found) == 1:
        return (None, found[0]) if clues.marks and not found[0].is_green else (found[0], None)
    return (found[0], found[1]) if len(found) == 2 else (None, None)


def _candidates(clues: Clues) -> list[Place]:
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
    missing: Sequence[str], clues: Clues, pixel_of: Callable[[Pixel], Pixel] | None
) -> ParseError:
    """The error that asks for the missing ends, and lists what the picture offers."""

    def listed(kind: str, places: Sequence[Place]) -> str:
        shown = [pixel_of(x.cell) if pixel_of else x.cell for x in places[:_LISTED]]
        text = ", ".join(str(tuple(place)) for place in shown) + ", ..." * (len(places) > _LISTED)
        return f"{counted(len(places), kind)}, at {text}"

    kinds = {"coloured mark": clues.marks, "door": clues.doors}
    found = " and ".join(listed(kind, places) for kind, places in kinds.items() if places)
    if is_vague := not pixel_of and any(mark.is_vague for mark in clues.marks):
        found += ", and a mark covers several cells"
    options = [Option(f"{name}_pixel" if pixel_of else name) for name in missing]
    return ParseError(
        Message(
            f"the picture does not settle its {' and '.join(missing)}: ",
            f"it has {found or 'no doors and no coloured marks'}; pass ",
            *(options if len(options) == 1 else (options[0], " and ", options[1])),
            _FOR_ANY_SHAPE if is_vague else "",
        )
    )


def check_routes(routes: Image.Image, ends: Sequence[Place], clues: Clues) -> None:
    """A long stretch of colour is floor if it joins two ends. Any other may be a wall."""
    for route in patches(grown(routes, _BROKEN_ROUTE)):
        touched = [
            place.box
            for place in [*clues.marks, *clues.doors, *ends]
            if Box.at(route.nearest(place.box.centre)).gap(place.box) < clues.reach
        ]
        if not any(first.gap(second) > 0 for first in touched for second in touched):
            raise ParseError(
                Message(
                    f"the colour near pixel {route.nearest(route.box.centre)} is not a route from "
                    "one end to the other, so it may be wall or floor; to go by its grey, pass ",
                    Option("threshold"),
                    ", the darkest grey that is floor",
                )
            )
