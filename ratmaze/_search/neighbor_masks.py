"""The neighbor mask of a cell, which is all that `pruning` needs to know about its surroundings.

The low byte is the wall mask: a bit for each of the eight directions in which there is a wall. In a
maze with costs, the high byte has a bit for each direction in which the cost differs from the
cell's own.

A search works out the mask of each cell that it expands. That is slow in the interpreter, so once a
maze has been searched enough to repay a pass over the grid, all its masks are put in a table.
"""

from array import array
from collections.abc import Sequence
from itertools import islice
from operator import ne

import attrs

from ratmaze._core.caching import cached
from ratmaze._core.costs import Costs
from ratmaze._core.directions import (
    int_array_from_bytes,
    steps_for,
    walls_around,
    walls_around_cell,
)
from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves

# The table is built once it would have paid for itself: after this many pops for
# each cell of the grid. Building it takes ten times as long if the costs do not fit in a byte.
_POPS_TO_REPAY_MASKS = 1 / 50
_WIDE_COST_SLOWDOWN = 10


def neighbor_mask(
    walls: bytes, cell_costs: Sequence[float], has_costs: bool, cell: int, width: int
) -> int:
    """The mask of one open cell. Numba compiles this too."""
    wall_mask = walls_around_cell(walls, cell, width)
    if not has_costs:
        return wall_mask
    own = cell_costs[cell]
    left = cell - 1
    under = left + width
    over = left - width
    cost_mask = (
        (cell_costs[left + 2] != own) + 2 * (cell_costs[under + 2] != own)
        + 4 * (cell_costs[under + 1] != own) + 8 * (cell_costs[under] != own)
        + 16 * (cell_costs[left] != own) + 32 * (cell_costs[over] != own)
        + 64 * (cell_costs[over + 1] != own) + 128 * (cell_costs[over + 2] != own)
    )  # fmt: skip
    return wall_mask + 256 * cost_mask


def all_neighbor_masks(moves: Moves) -> Sequence[int]:
    """The mask of every open cell. The first use on a maze takes a pass over it."""
    if moves.costs:
        return _masks_with_costs(_GridWithCosts(moves.grid, moves.costs))
    return walls_around(moves.grid)


@attrs.define
class Countdown:
    #: How many more cells to pop before the table of masks is worth building.
    pops_left: int


def countdown_to_masks(moves: Moves) -> Countdown:
    """A copy of a maze with small edits shares this countdown, since it also reuses the masks."""
    return _countdown(moves.costs or moves.grid)


def _new_countdown(owner: Costs | Grid) -> Countdown:
    cell_values = owner.by_cell if isinstance(owner, Costs) else owner.cells
    pops_per_cell = _POPS_TO_REPAY_MASKS
    if not isinstance(cell_values, bytes):
        pops_per_cell *= _WIDE_COST_SLOWDOWN
    return Countdown(int(pops_per_cell * len(cell_values)))


_countdown = cached(_new_countdown, lambda old, *_: old)


class _GridWithCosts:
    """The owner of the cached masks. They are kept with the costs, which fit only these walls."""

    def __init__(self, grid: Grid, costs: Costs) -> None:
        self.grid = grid
        self.cell_costs = costs.by_cell
        self.cache = costs.cache


def _build(owner: _GridWithCosts) -> "array[int]":
    """Treat the cells as the base-256 digits of one integer, so that a step is a shift."""
    grid = owner.grid
    cell_costs = owner.cell_costs
    size = len(cell_costs)
    digits = int.from_bytes(cell_costs, "little") if isinstance(cell_costs, bytes) else None
    cost_masks = 0
    # Four comparisons are enough, since each also gives the neighbor's bit for this cell.
    for direction, step in enumerate(steps_for(grid.width)[:4]):
        if digits is None:
            differences = bytes(map(ne, cell_costs, islice(cell_costs, step, None)))
        else:
            differences = (digits ^ digits >> 8 * step).to_bytes(size, "little")
        nonzero_as_bit = bytes([0] + [1 << direction] * 255)
        forward_bits = int.from_bytes(differences.translate(nonzero_as_bit), "little")
        cost_masks |= forward_bits | forward_bits << 8 * step + 4
    high_bytes = cost_masks.to_bytes(size + grid.width + 1, "little")[:size]
    return int_array_from_bytes(walls_around(grid), high_bytes)


def _update(old: "array[int]", changed: Sequence[int], owner: _GridWithCosts) -> "array[int]":
    masks = old[:]
    grid = owner.grid
    for cell in {center + step for center in changed for step in (0, *steps_for(grid.width))}:
        if not grid.cells[cell]:
            masks[cell] = neighbor_mask(grid.cells, owner.cell_costs, True, cell, grid.width)
    return masks


_masks_with_costs = cached(_build, _update)
