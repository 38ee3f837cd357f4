"""Arrows into and out of a maze's doors, as on a printed puzzle. All lengths are in cells."""

import math
from collections.abc import Iterator
from itertools import count, product
from typing import NamedTuple

from ratmaze._core.grid import WALL, Grid
from ratmaze.render.shapes import Point, Polylines
from ratmaze.render.theme import Theme

# All of these are fractions of an arrow's length.
_HEAD_LENGTH = 0.38
_HEAD_HALF_WIDTH = 0.25
_LINE_WIDTH = 0.1
_EXTRA_GAP = 0.15
# To avoid a wall, an arrow is first moved outward by up to `_MAX_SHIFT`. If that is not enough, the
# next smaller size is tried.
_MAX_SHIFT = 1.5
_PREFERRED_SIZES = 1, 0.75
_SMALLEST_SIZE = 0.5


class Arrow(NamedTuple):
    #: The centre of the door, as ``(row, col)``.
    door: tuple[float, float]
    #: The unit vector that points out of the maze, as ``(down, right)``.
    outward: tuple[float, float]
    #: The arrow points in at the ``"start"``, and out at a ``"goal"``.
    end: str
    #: The arrow begins a little more than this from the centre of the door.
    gap: float
    length: float

    def shape(self, theme: Theme, cell: int) -> Polylines:
        color = theme.start if self.end == "start" else theme.goal
        return Polylines(self.end, self.lines(), color, _LINE_WIDTH * self.length * cell)

    def lines(self) -> list[list[Point]]:
        """The shaft and the head."""
        row, col = self.door
        down, right = self.outward

        def point(out: float, sideways: float = 0) -> Point:
            return col + right * out + down * sideways, row + down * out - right * sideways

        inner = self.gap + _EXTRA_GAP * self.length
        outer = inner + self.length
        tail, tip = (outer, inner) if self.end == "start" else (inner, outer)
        head_base = tip + (tail - tip) * _HEAD_LENGTH
        half_width = self.length * _HEAD_HALF_WIDTH
        head = [point(head_base, -half_width), point(tip), point(head_base, half_width)]
        return [[point(tail), point(tip)], head]


def clear_of_walls(arrow: Arrow, grid: Grid, walls: bytes, wall_radius: float) -> Arrow:
    """The arrow, moved outward and made smaller if necessary, so that its head touches no wall.

    Beside the door of a shaped maze, walls may reach farther out than the door does.

    :param wall_radius: How far a wall is drawn from the centre of its cell.
    """
    candidates = _candidates(arrow)
    return next(moved for moved in candidates if not _touches(moved, grid, walls, wall_radius))


def _candidates(arrow: Arrow) -> Iterator[Arrow]:
    """The arrows to try, best first. The smallest may move any distance, so one always fits."""
    shifts = range(math.ceil(_MAX_SHIFT * arrow.length) + 1)
    for size, shift in product(_PREFERRED_SIZES, shifts):
        yield arrow._replace(length=size * arrow.length, gap=arrow.gap + shift)
    for shift in count():
        yield arrow._replace(length=_SMALLEST_SIZE * arrow.length, gap=arrow.gap + shift)


def _touches(arrow: Arrow, grid: Grid, walls: bytes, wall_radius: float) -> bool:
    """Whether a wall is in the bounding box of the arrow's head."""
    reach = wall_radius + _LINE_WIDTH * arrow.length
    _, head = arrow.lines()
    cols, rows = (
        range(math.ceil(min(coordinates) - reach), math.floor(max(coordinates) + reach) + 1)
        for coordinates in zip(*head, strict=True)
    )
    door_row, door_col = arrow.door
    down, right = arrow.outward
    # Test only the walls that are farther out than the door. `arrow.gap` already avoids the others.
    return any(
        (row - door_row) * down + (col - door_col) * right > 0
        and grid.contains(row, col)
        and walls[grid.cell(row, col)] == WALL
        for row, col in product(rows, cols)
    )
