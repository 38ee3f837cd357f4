"""Make a maze's moves again with other walls or costs, in about the time of a copy.

Equal prices are always stored alike, with their exact least and most. Finding those takes a pass,
so an edit works them out from the old ones. What would spoil that is a price that sets a new bound
or brings the first fraction, and is then taken back, as a door's or a spell's is. So while such a
price stands, the costs remember their *origin*, and each edit works from the bounds of that.
"""

from array import array
from collections.abc import Collection, Mapping, Sequence
from operator import mul
from typing import Any

import attrs

from ratmaze._core.caching import Cache
from ratmaze._core.costs import (
    MAX_EXACT_INTEGER,
    Costs,
    costs_of_bytes,
    costs_of_numbers,
    has_fractions,
    on_open_cells,
    type_code,
)
from ratmaze._core.grid import SWAP_WALLS

# Each edit looks at every change since the origin, which takes as long as copying this many prices.
_CELLS_PER_CHANGE = 500
_CHANGES_FOR_ANY_GRID = 32


def with_cell_costs(costs: Costs, changes: Mapping[int, float]) -> Costs:
    """The costs with a new price on each of these cells, which is 0 if it has been walled.

    It takes a pass only if the last of the origin's least, most or fractions has gone.
    """
    if _may_round_integers(costs, changes.values()):
        exact = _exact_costs(costs)
        for cell, cost in changes.items():
            exact[cell] = cost
        return costs_of_numbers(exact)
    origin, earlier = costs.origin or (costs, {})
    since = {x: price for x, price in {**earlier, **changes}.items() if price != origin.by_cell[x]}
    if not since:
        return origin
    least, most = _widened_bounds(origin, since.values())
    if type_code(most) != type_code(costs.max_cost):
        costs, changes = origin, since
    edited = _copy_with_changes(costs, changes, least, most)
    # A maze with no open cell has 1 as its least and most, so a wall counts as having had that.
    if not _bounds_are_exact(edited, {origin.by_cell[cell] or 1: cell for cell in since}):
        return _with_exact_bounds(edited)
    stands_out = (least, most, type(most)) != (
        origin.min_cost,
        origin.max_cost,
        type(origin.max_cost),
    )
    is_few = len(since) <= _CHANGES_FOR_ANY_GRID + len(costs.by_cell) // _CELLS_PER_CHANGE
    return attrs.evolve(edited, origin=(origin, since)) if stands_out and is_few else edited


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


def _widened_bounds(costs: Costs, prices: Collection[float]) -> tuple[float, float]:
    """The least and the most of the costs and these prices together."""
    kind = float if has_fractions(prices) else type(costs.max_cost)
    every = [costs.min_cost, costs.max_cost, *filter(None, prices)]
    return kind(min(every)), kind(max(every))


def _copy_with_changes(
    costs: Costs, changes: Mapping[int, float], least: float, most: float
) -> Costs:
    """The changed costs, in the container that suits these bounds."""
    prices, kind = _mutable_copy(costs.by_cell, code := type_code(most)), type(most)
    for cell, price in changes.items():
        prices[cell] = kind(price)
    prices = bytes(prices) if code == "B" else prices if code else tuple(prices)
    # Tables made from bytes are not those that would be made from floats.
    tables = costs.cache.after_edit(list(changes)) if code == type_code(costs.max_cost) else Cache()
    return Costs(prices, least, most, tables)


def _mutable_copy(prices: Any, code: str) -> Any:
    """A copy that can be changed, of an ``array`` type that is no narrower than their own."""
    if code == "B":
        return bytearray(prices)
    if not code:
        return list(prices)
    if not isinstance(prices, bytes):
        return array(code, prices)
    # Without a loop: each byte of a wider number is a translation of the price.
    numbers = array(code, range(256))
    raw, size = bytearray(numbers.itemsize * len(prices)), numbers.itemsize
    for byte in range(size):
        if any(table := numbers.tobytes()[byte::size]):
            raw[byte::size] = prices.translate(table)
    return array(code, raw)


def without_wall_costs(costs: Costs, cells: bytes) -> Costs:
    """The costs with 0 on every wall of `cells`."""
    old = costs.by_cell
    if isinstance(old, bytes):
        return costs_of_bytes(on_open_cells(old, cells))
    if costs.rounded_integers or not isinstance(old, array):
        return costs_of_numbers(list(map(mul, _exact_costs(costs), cells.translate(SWAP_WALLS))))
    spread = bytearray(old.itemsize * len(cells))
    for byte in range(old.itemsize):
        spread[byte :: old.itemsize] = cells
    left = Costs(
        array(old.typecode, on_open_cells(old.tobytes(), spread)), costs.min_cost, costs.max_cost
    )
    return (
        left
        if _bounds_are_exact(left, {costs.min_cost: 0, costs.max_cost: 0})
        else _with_exact_bounds(left)
    )


def _bounds_are_exact(costs: Costs, gone: Mapping[float, int]) -> bool:
    """Whether the bounds and their kind still hold, now that these prices have left these cells."""
    bounds = {costs.min_cost, costs.max_cost}
    return all(
        _has_cost(costs.by_cell, bound, gone[bound]) for bound in bounds if bound in gone
    ) and (isinstance(costs.max_cost, int) or has_fractions(bounds) or has_fractions(costs.by_cell))


def _has_cost(prices: Sequence[float], price: float, cell: int) -> bool:
    """Whether any cell has a price. Terrain comes in patches, so the look begins at `cell`."""
    try:
        return prices.index(price, cell) >= 0
    except ValueError:
        return price in prices[:cell]


def _with_exact_bounds(costs: Costs) -> Costs:
    """The costs with their exact bounds, which lie within those that they have."""
    if isinstance(costs.by_cell, bytes):
        exact = costs_of_bytes(costs.by_cell, range(int(costs.min_cost), int(costs.max_cost) + 1))
    else:
        exact = costs_of_numbers(costs.by_cell)
    is_alike = type_code(exact.max_cost) == type_code(costs.max_cost)
    return attrs.evolve(exact, cache=costs.cache) if is_alike else exact
