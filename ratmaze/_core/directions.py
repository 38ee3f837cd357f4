"""The eight directions as indexes, and bit masks of them.

A direction's *index* runs from 0 to 7, clockwise from the right, so the odd ones are the diagonals.
A *direction mask* is a byte with one bit for each index. A cell's *wall mask* is the direction mask
of the walls around it.
"""

import sys
from array import array
from collections.abc import Sequence
from functools import cache, lru_cache

from ratmaze._core.caching import cached
from ratmaze._core.grid import Grid
from ratmaze.geometry import CLOCKWISE, Direction

DIRECTION_INDEXES = tuple(range(8))
PORTAL = 8  # the direction index of a move through a portal
STRAIGHT = 0b01010101
DIAGONAL = 0b10101010
#: The change of (row, col) for each direction index.
OFFSETS: tuple[tuple[int, int], ...] = tuple(direction.value for direction in CLOCKWISE)


@lru_cache
def steps_for(width: int) -> tuple[int, ...]:
    """The step for each direction index, in a grid whose framed rows have this width."""
    return tuple(down * width + right for down, right in OFFSETS)


def indexes_of_directions(order: Sequence[Direction]) -> tuple[int, ...]:
    return DIRECTION_INDEXES if order == CLOCKWISE else tuple(map(CLOCKWISE.index, order))


def opposite_directions(direction_mask: int) -> int:
    """The mask with each direction reversed, which rotates the byte by four bits."""
    return (direction_mask << 4 | direction_mask >> 4) & 255


@cache
def exits_by_wall_mask(open_sides_needed: int) -> bytes:
    """A table from a cell's wall mask to the mask of the directions in which a move may leave it.

    A diagonal passes between two cells, of which `open_sides_needed` must be open.
    """

    def exits(walls: int) -> int:
        free = walls ^ 255
        # A diagonal lies between two straight directions. Its bit is set in `before` if the
        # counterclockwise one is free, and in `after` if the clockwise one is free.
        before = free << 1
        after = (free >> 1) | (free << 7)
        passable = (255, before | after, before & after)[open_sides_needed]
        return free & (STRAIGHT | (passable & DIAGONAL))

    return bytes(map(exits, range(256)))


def _build_wall_masks(grid: Grid) -> bytes:
    """The wall mask of every cell.

    The cells are the base-256 digits of one integer, so one shift finds the neighbor in one
    direction for all of them.
    """
    cells, width = grid.cells, grid.width
    walls = int.from_bytes(cells, "little")
    masks = 0
    for direction, step in enumerate(steps_for(width)):
        masks |= walls >> (8 * step - direction) if step > 0 else walls << (direction - 8 * step)
    return masks.to_bytes(len(cells) + width + 1, "little")[: len(cells)]


def walls_around_cell(cells: bytes, cell: int, width: int) -> int:
    """The wall mask of one cell, for a search that is too short to need all of them."""
    left = cell - 1
    under, over = left + width, left - width
    return (
        cells[left + 2] + 2 * cells[under + 2] + 4 * cells[under + 1] + 8 * cells[under]
        + 16 * cells[left] + 32 * cells[over] + 64 * cells[over + 1] + 128 * cells[over + 2]
    )  # fmt: skip


def _update_wall_masks(old: bytes, changed: Sequence[int], grid: Grid) -> bytes:
    masks = bytearray(old)
    for cell in changed:
        for direction, step in enumerate(steps_for(grid.width)):
            other_bits = masks[cell - step] & ~(1 << direction)
            masks[cell - step] = other_bits | (grid.cells[cell] << direction)
    return bytes(masks)


#: The wall mask of every cell of a grid.
walls_around = cached(_build_wall_masks, _update_wall_masks)


def int_array_from_bytes(low: bytes, high: bytes = b"") -> "array[int]":
    """An array whose item `i` is ``low[i] + 256 * high[i]``, made without a Python loop."""
    size = array("i").itemsize
    raw = bytearray(size * len(low))
    first, second = (0, 1) if sys.byteorder == "little" else (size - 1, size - 2)
    raw[first::size] = low
    if high:
        raw[second::size] = high
    return array("i", raw)
