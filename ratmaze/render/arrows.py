"""Arrows into and out of a maze's doors, as a printed puzzle has them."""

from ratmaze._core.grid import WALL, Grid, border_gaps, is_carved
from ratmaze._core.silhouette import doors_of_shape
from ratmaze._core.ways import OFFSETS, steps_for
from ratmaze.geometry import Position
from ratmaze.render.shapes import Point

_HEAD_LENGTH, _HEAD_HALF_WIDTH = 0.38, 0.25  # as shares of an arrow's length


def way_out(grid: Grid, end: Position) -> tuple[int, int] | None:
    """The rows and columns of a move outward from an end; None if the end is in no door."""
    cell, moves = grid.cell(*end), dict(zip(steps_for(grid.width), OFFSETS, strict=True))
    if (doors := doors_of_shape(grid)) is not None:
        return moves[doors[cell]] if cell in doors else None
    outward = [(y, x) for y, x in OFFSETS[::2] if not grid.holds(end.row + y, end.col + x)]
    if len(outward) != 1:
        return None
    sideways = grid.width if outward[0][1] else 1
    is_gap = grid.cells[cell - sideways] == grid.cells[cell + sideways] == WALL
    return outward[0] if is_gap and (border_gaps(grid) <= 2 or is_carved(grid)) else None


def arrow(
    door: Position, outward: tuple[int, int], gap: float, length: float, *, inward: bool
) -> list[list[Point]]:
    """The shaft and the head of an arrow that stands `gap` cells from the middle of a door."""
    down, right = outward

    def point(out: float, aside: float = 0) -> Point:
        return door.col + right * out + down * aside, door.row + down * out + right * aside

    tail, tip = (gap + length, gap) if inward else (gap, gap + length)
    barb, half_width = tip + (tail - tip) * _HEAD_LENGTH, length * _HEAD_HALF_WIDTH
    head = [point(barb, -half_width), point(tip), point(barb, half_width)]
    return [[point(tail), point(tip)], head]
