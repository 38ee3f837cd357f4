"""Tell a move through a portal from other moves, and draw it as a dashed arrow."""

import math
from collections.abc import Sequence

from ratmaze._core.directions import PORTAL
from ratmaze.maze import Maze, moves_of
from ratmaze.render.shapes import Point

# These are in cells.
_DASH_PERIOD = 0.5
_DASH_LENGTH = 0.22
_MAX_DASHES = 40
_HEAD_LENGTH = 0.3
_HEAD_HALF_WIDTH = 0.22
_TIP_GAP = 0.4  # the tip stops at the marker on the exit


def portal_moves(maze: Maze) -> set[tuple[int, int]]:
    """The portals, as ``(entrance, exit)`` pairs.

    A portal is left out if a path between its two cells would take an ordinary step instead.
    """
    moves = moves_of(maze)
    used = set()
    for entrance, exit_ in moves.rules.portals:
        if move := moves.between(entrance, exit_):
            _, _, direction = move
            if direction == PORTAL:
                used.add((entrance, exit_))
    return used


def arrowhead(tip: Point, toward: Point, length: float, half_width: float) -> list[Point]:
    """A line of three points, whose tip points along the unit vector `toward`."""
    right, down = toward
    col, row = tip[0] - right * length, tip[1] - down * length
    return [
        (col - down * half_width, row + right * half_width),
        tip,
        (col + down * half_width, row - right * half_width),
    ]


def dashed_arrow(start: Point, end: Point) -> list[Sequence[Point]]:
    """The lines of an arrow from the centre of one cell to the edge of another."""
    distance = math.dist(start, end)
    if not distance:  # in an overview, both may be the same point
        return []
    right, down = (end[0] - start[0]) / distance, (end[1] - start[1]) / distance

    def along(length: float) -> Point:
        return start[0] + right * length, start[1] + down * length

    length = distance - _TIP_GAP
    count = min(math.ceil(length / _DASH_PERIOD), _MAX_DASHES)
    period = length / count
    dash = period * _DASH_LENGTH / _DASH_PERIOD
    dashes = [
        [along(index * period - dash), along(index * period)] for index in range(1, count + 1)
    ]
    return [*dashes, arrowhead(along(length), (right, down), _HEAD_LENGTH, _HEAD_HALF_WIDTH)]
