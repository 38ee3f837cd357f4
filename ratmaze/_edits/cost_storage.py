"""Update the packed costs of a maze after an edit, usually without a scan of every cell.

Equal costs must be stored in the same form, with their exact *bounds*: the minimum and the maximum.
An edit derives the new bounds from the old ones. It needs a scan only if it may have removed the
last cell with the minimum, with the maximum, or with a fraction.

Games do that often: they make one cell very expensive for a while, and then restore it. So while an
edit has widened the bounds, or has turned integers into floats, the costs keep a `Baseline`. That
holds the costs from before, and later edits start from its bounds.
"""

from array import array
from collections.abc import Collection, Mapping, MutableSequence, Sequence
from operator import mul
from typing import cast

import attrs

from ratmaze._core.caching import Cache
from ratmaze._core.costs import (
    MAX_EXACT_INTEGER,
    Baseline,
    Costs,
    costs_of_bytes,
    costs_of_numbers,
    has_fractions,
    type_code,
    zero_on_walls,
)
from ratmaze._core.grid import SWAP_WALLS

# Each edit loops over every change since the baseline, so a baseline with many changes is dropped.
# A baseline may hold `_CHANGES_FOR_ANY_GRID` changes, plus one for every `_CELLS_PER_CHANGE` cells.
# Looping over one change takes about as long as copying the costs of that many cells.
_CELLS_PER_CHANGE = 500
_CHANGES_FOR_ANY_GRID = 32


def with_cell_costs(costs: Costs, changes: Mapping[int, float]) -> Costs:
    """The costs after `changes`, which maps a cell to its new cost, or to 0 if it is now a wall."""
    if _may_round_integers(costs, changes.values()):
        exact = _exact_costs(costs)
        for cell, cost in changes.items():
            exact[cell] = cost
        return costs_of_numbers(exact)

    base, earlier_changes = costs.baseline or (costs, {})
    all_changes = {
        cell: cost
        for cell, cost in {**earlier_changes, **changes}.items()
        if cost != base.by_cell[cell]
    }
    if not all_changes:
        return base

    min_cost, max_cost = _widened_bounds(base, all_changes.values())
    if type_code(max_cost) == type_code(costs.max_cost):
        edited = _copy_with_changes(costs, changes, min_cost, max_cost)
    else:
        edited = _copy_with_changes(base, all_changes, min_cost, max_cost)

    # A maze with no open cell has 1 for both bounds, although no cell costs 1. So opening a wall
    # counts as removing a cost of 1, which makes sure that such a bound is checked.
    removed = {base.by_cell[cell] or 1: cell for cell in all_changes}
    if not _bounds_are_exact(edited, removed):
        return _with_exact_bounds(edited)

    has_same_bounds = min_cost == base.min_cost and max_cost == base.max_cost
    if has_same_bounds and type(max_cost) is type(base.max_cost):
        return edited
    if len(all_changes) > _CHANGES_FOR_ANY_GRID + len(costs.by_cell) // _CELLS_PER_CHANGE:
        return edited
    return attrs.evolve(edited, baseline=Baseline(base, all_changes))


def without_wall_costs(costs: Costs, cells: bytes) -> Costs:
    """The costs with 0 on every wall of `cells`."""
    old = costs.by_cell
    if isinstance(old, bytes):
        return costs_of_bytes(zero_on_walls(old, cells))
    if costs.rounded_integers or not isinstance(old, array):
        return costs_of_numbers(list(map(mul, _exact_costs(costs), cells.translate(SWAP_WALLS))))
    # Repeat each cell once for every byte of its cost, so that the raw bytes can be masked.
    repeated_cells = bytearray(old.itemsize * len(cells))
    for byte in range(old.itemsize):
        repeated_cells[byte :: old.itemsize] = cells
    by_cell = array(old.typecode, zero_on_walls(old.tobytes(), repeated_cells))
    edited = Costs(by_cell, costs.min_cost, costs.max_cost)
    # The new walls may have removed either bound. We do not know where, so scan from cell 0.
    removed = {costs.min_cost: 0, costs.max_cost: 0}
    return edited if _bounds_are_exact(edited, removed) else _with_exact_bounds(edited)


def _may_round_integers(costs: Costs, new_costs: Collection[float]) -> bool:
    """Whether an edit mixes fractions with integers that a float may not hold exactly."""
    if costs.rounded_integers:
        return True
    has_float_costs = isinstance(costs.max_cost, float)
    if not (has_float_costs or has_fractions(new_costs)):
        return False
    has_large_integers = not has_float_costs and costs.max_cost > MAX_EXACT_INTEGER
    return has_large_integers or any(float(cost) != cost for cost in new_costs)


def _exact_costs(costs: Costs) -> list[float]:
    """The cost of each cell as the user gave it, with no integer rounded."""
    exact = list(costs.by_cell)
    for cell, cost in costs.rounded_integers.items():
        exact[cell] = cost
    return exact


def _widened_bounds(costs: Costs, new_costs: Collection[float]) -> tuple[float, float]:
    """The minimum and the maximum of the old bounds and the new costs, ignoring walls."""
    number_type = float if has_fractions(new_costs) else type(costs.max_cost)
    candidates = [costs.min_cost, costs.max_cost, *filter(None, new_costs)]
    return number_type(min(candidates)), number_type(max(candidates))


def _copy_with_changes(
    costs: Costs, changes: Mapping[int, float], min_cost: float, max_cost: float
) -> Costs:
    """The changed costs, in the container that suits these bounds."""
    code = type_code(max_cost)
    number_type = type(max_cost)
    copy = _mutable_copy(costs.by_cell, code)
    for cell, cost in changes.items():
        copy[cell] = number_type(cost)
    by_cell: Sequence[float] = copy
    if code == "B":
        by_cell = bytes(cast(bytearray, copy))
    elif not code:
        by_cell = tuple(copy)
    # What is cached depends on the container, so a new container starts with an empty cache.
    has_same_container = code == type_code(costs.max_cost)
    cache = costs.cache.after_edit(list(changes)) if has_same_container else Cache()
    return Costs(by_cell, min_cost, max_cost, cache)


def _mutable_copy(by_cell: Sequence[float], code: str) -> MutableSequence[float]:
    """A copy with the type code `code`, which must be at least as wide as that of `by_cell`."""
    if code == "B":
        return cast("MutableSequence[float]", bytearray(cast(bytes, by_cell)))
    if not code:
        return list(by_cell)
    if not isinstance(by_cell, bytes):
        return array(code, by_cell)
    # Widen bytes without a loop over the cells. A cost has only 256 possible values, so each byte
    # of its wide form can be found with bytes.translate.
    wide_values = array(code, range(256))
    size = wide_values.itemsize
    raw = bytearray(size * len(by_cell))
    for byte in range(size):
        translation = wide_values.tobytes()[byte::size]
        if any(translation):
            raw[byte::size] = by_cell.translate(translation)
    return array(code, raw)


def _bounds_are_exact(costs: Costs, removed: Mapping[float, int]) -> bool:
    """Whether both bounds still occur, and whether float costs still include a fraction.

    `removed` maps each cost that an edit overwrote to a cell that had it.
    """
    bounds = {costs.min_cost, costs.max_cost}
    for bound in bounds:
        if bound in removed and not _has_cost(costs.by_cell, bound, removed[bound]):
            return False
    return isinstance(costs.max_cost, int) or has_fractions(bounds) or has_fractions(costs.by_cell)


def _has_cost(by_cell: Sequence[float], cost: float, first_cell: int) -> bool:
    """Whether any cell has this cost. Nearby cells often do, so the scan starts at `first_cell`."""
    try:
        return by_cell.index(cost, first_cell) >= 0
    except ValueError:
        return cost in by_cell[:first_cell]


def _with_exact_bounds(costs: Costs) -> Costs:
    """Scan the costs for their exact bounds. The bounds that they have now may be too wide."""
    if isinstance(costs.by_cell, bytes):
        exact = costs_of_bytes(costs.by_cell, range(int(costs.min_cost), int(costs.max_cost) + 1))
    else:
        exact = costs_of_numbers(costs.by_cell)
    has_same_container = type_code(exact.max_cost) == type_code(costs.max_cost)
    return attrs.evolve(exact, cache=costs.cache) if has_same_container else exact
