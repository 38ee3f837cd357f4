"""The eight directions as numbers, and the bytes that hold one bit for each.

A *way* is a number from 0 to 7, clockwise from the right, so the odd ones are the diagonals.
"""

import sys
from array import array
from collections.abc import Sequence
from functools import cache, lru_cache

from ratmaze._core.caching import cached
from ratmaze._core.grid import Grid
from ratmaze.geometry import CLOCKWISE, Direction

DIRECTION_INDEXES = tuple(range(8))
PORTAL = 8  # the way of a move that has no direction
STRAIGHT, DIAGONAL = 0b01010101, 0b10101010
OFFSETS: tuple[tuple[int, int], ...] = tuple(direction.value for direction in CLOCKWISE)


@lru_cache
def steps_for(width: int) -> tuple[int, ...]:
    """The step of each way."""
    return tuple(down * width + right for down, right in OFFSETS)


def indexes_of_directions(order: Sequence[Direction]) -> tuple[int, ...]:
    return DIRECTION_INDEXES if order == CLOCKWISE else tuple(map(CLOCKWISE.index, order))


def opposite_directions(ways: int) -> int:
    return (ways << 4 | ways >> 4) & 255


@cache
def exits_by_wall_mask(open_sides_needed: int) -> bytes:
    """The corner rule: from the walls around a cell to the ways by which a move may leave it."""

    def exits(walls: int) -> int:
        free = walls ^ 255
        before, after = free << 1, free >> 1 | free << 7
        passable = (255, before | after, before & after)[open_sides_needed]
        return free & (STRAIGHT | passable & DIAGONAL)

    return bytes(map(exits, range(256)))


def _build(grid: Grid) -> bytes:
    """A byte for each cell, with the bit of each way that has a wall.

    The cells are the base-256 digits of one integer, so a look at a neighbour is a shift.
    """
    cells, width = grid.cells, grid.width
    walls, around = int.from_bytes(cells, "little"), 0
    for way, step in enumerate(steps_for(width)):
        around |= walls >> 8 * step - way if step > 0 else walls << way - 8 * step
    return around.to_bytes(len(cells) + width + 1, "little")[: len(cells)]


def walls_around_cell(cells: bytes, cell: int, width: int) -> int:
    """One entry of :func:`walls_around`, for a search too short to repay a pass over the grid."""
    left = cell - 1
    under, over = left + width, left - width
    return (
        cells[left + 2] + 2 * cells[under + 2] + 4 * cells[under + 1] + 8 * cells[under]
        + 16 * cells[left] + 32 * cells[over] + 64 * cells[over + 1] + 128 * cells[over + 2]
    )  # fmt: skip


def _mend(old: bytes, changed: Sequence[int], grid: Grid) -> bytes:
    around = bytearray(old)
    for cell in changed:
        for way, step in enumerate(steps_for(grid.width)):
            around[cell - step] = around[cell - step] & ~(1 << way) | grid.cells[cell] << way
    return bytes(around)


walls_around = cached(_build, _mend)


def int_array_from_bytes(low: bytes, high: bytes = b"") -> "array[int]":
    """Numbers from their two lowest bytes, without a loop."""
    size = array("i").itemsize
    raw = bytearray(size * len(low))
    first, second = (0, 1) if sys.byteorder == "little" else (size - 1, size - 2)
    raw[first::size] = low
    if high:
        raw[second::size] = high
    return array("i", raw)
