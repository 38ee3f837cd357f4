"""Arrows into and out of a maze's doors, as a printed puzzle has them."""

import math
from itertools import chain, count, product, repeat
from typing import NamedTuple

from ratmaze._core.grid import WALL, Grid
from ratmaze.render.shapes import Point, Route
from ratmaze.render.theme import Theme

# These are shares of an arrow's length.
_HEAD_LENGTH, _HEAD_HALF_WIDTH, _LINE, _STANDOFF = 0.38, 0.25, 0.1, 0.15
# To clear a wall, an arrow slides outward by up to so many lengths before it takes the next size.
_SIZES, _LONGEST_SLIDE = (1, 0.75, 0.5), 1.5


class Arrow(NamedTuple):
    """An arrow that stands a little more than `gap` from the middle of a door. All is in cells."""

    door: tuple[float, float]
    outward: tuple[float, float]
    end: str  # it points in at the "start", and out at a "goal"
    gap: float
    length: float

    def shape(self, theme: Theme, cell: int) -> Route:
        return Route(self.end, self.lines(), getattr(theme, self.end), _LINE * self.length * cell)

    def lines(self) -> list[list[Point]]:
        """The shaft and the head."""
        (down, right), (row, col) = self.outward, self.door

        def point(out: float, aside: float = 0) -> Point:
            return col + right * out + down * aside, row + down * out - right * aside

        near = self.gap + _STANDOFF * self.length
        far = near + self.length
        tail, tip = (far, near) if self.end == "start" else (near, far)
        barb, half_width = tip + (tail - tip) * _HEAD_LENGTH, self.length * _HEAD_HALF_WIDTH
        head = [point(barb, -half_width), point(tip), point(barb, half_width)]
        return [[point(tail), point(tip)], head]


def clear_of_walls(arrow: Arrow, grid: Grid, walls: bytes, wall_reach: float) -> Arrow:
    """The arrow, moved outward and if need be made smaller, until its head touches no wall.

    Beside the door of a shaped maze, walls may reach farther out than the door does.

    :param wall_reach: How far a wall is drawn from the middle of its cell.
    """
    *larger, smallest = (arrow._replace(length=share * arrow.length) for share in _SIZES)
    near = product(larger, range(math.ceil(_LONGEST_SLIDE * arrow.length) + 1))
    tries = (
        sized._replace(gap=sized.gap + slide)
        for sized, slide in chain(near, zip(repeat(smallest), count()))
    )
    return next(moved for moved in tries if not _touches(moved, grid, walls, wall_reach))


def _touches(arrow: Arrow, grid: Grid, walls: bytes, wall_reach: float) -> bool:
    reach, (down, right) = wall_reach + _LINE * arrow.length, arrow.outward
    cols, rows = (
        range(math.ceil(min(places) - reach), math.floor(max(places) + reach) + 1)
        for places in zip(*arrow.lines()[1], strict=True)
    )
    # The gap already keeps it from the walls that are level with the door.
    return any(
        (row - arrow.door[0]) * down + (col - arrow.door[1]) * right > 0
        and grid.holds(row, col)
        and walls[grid.cell(row, col)] == WALL
        for row, col in product(rows, cols)
    )
