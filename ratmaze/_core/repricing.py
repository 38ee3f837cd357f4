"""Change the costs as walls come and go, without packing them again."""

from array import array
from collections.abc import Sequence
from operator import mul
from typing import Any

import attrs

from ratmaze._core.costs import (
    Costs,
    costs_of_bytes,
    costs_of_numbers,
    has_fractions,
    on_open_cells,
    type_code,
)
from ratmaze._core.grid import SWAP_WALLS
from ratmaze._core.tables import Tables


def repriced(costs: Costs, cells: Sequence[int], price: float) -> Costs:
    """The costs with one price on these cells, which is 0 if they have been walled.

    It takes about as long as a copy, unless that changes the kind of the prices or takes away the
    last of the least or the most.
    """
    outliers, usual = costs.outliers or (frozenset(), costs)
    if price and (
        not usual.least <= price <= usual.most or (price % 1 and isinstance(usual.most, int))
    ):
        outliers = outliers.union(cells)
    else:
        if others := [cell for cell in cells if cell not in outliers]:
            usual = _repriced(usual, others, price)
        outliers = outliers.difference(cells)
    return (
        attrs.evolve(_repriced(costs, cells, price), outliers=(outliers, usual))
        if outliers
        else usual
    )


def _repriced(costs: Costs, cells: Sequence[int], price: float) -> Costs:
    old, is_whole = costs.prices, isinstance(costs.most, int)
    price = float(price) if price % 1 or not is_whole else int(price)
    least, most = min(costs.least, price or costs.least), max(costs.most, price)
    fits = type_code(most) == type_code(costs.most) and type(price) is type(costs.most)
    if isinstance(old, bytes) and price % 1:
        old, least, most, fits = _as_floats(old), float(least), float(most), True
    prices: Any = list(old) if not fits or isinstance(old, tuple) else _copy(old)
    for cell in cells:
        prices[cell] = price
    prices = bytes(prices) if isinstance(prices, bytearray) else prices
    # A maze with no open cell has 1 as its least and most, so a wall counts as having had that.
    in_doubt = {old[cell] or 1 for cell in cells} & {least, most}
    if isinstance(prices, list) or not _keeps(prices, least, most, in_doubt, cells[0]):
        return costs_of_numbers(prices)
    # Tables made from bytes are not those that would be made from floats.
    same_kind = type(prices) is type(costs.prices)
    return Costs(prices, least, most, costs.tables.after_edit(cells) if same_kind else Tables())


def masked(costs: Costs, cells: bytes) -> Costs:
    """The costs with 0 on every wall of `cells`."""
    old, least, most = costs.prices, costs.least, costs.most
    if isinstance(old, bytes):
        return costs_of_bytes(on_open_cells(old, cells))
    if not isinstance(old, array):
        return costs_of_numbers(list(map(mul, old, cells.translate(SWAP_WALLS))))
    spread = bytearray(old.itemsize * len(cells))
    for byte in range(old.itemsize):
        spread[byte :: old.itemsize] = cells
    prices = array(old.typecode, on_open_cells(old.tobytes(), spread))
    return (
        Costs(prices, least, most)
        if _keeps(prices, least, most, {least, most}, 0)
        else costs_of_numbers(prices)
    )


def _keeps(
    prices: Sequence[float], least: float, most: float, in_doubt: set[float], near: int
) -> bool:
    """Whether changed prices still reach the bounds that are in doubt, and are of the same kind."""
    return all(_holds(prices, bound, near) for bound in in_doubt) and (
        isinstance(most, int) or has_fractions([least, most]) or has_fractions(prices)
    )


def _as_floats(prices: bytes) -> "array[float]":
    """Without a loop: each byte of a float is a translation of the price."""
    floats = array("d", range(256))
    raw, size = bytearray(floats.itemsize * len(prices)), floats.itemsize
    for byte in range(size):
        if any(table := floats.tobytes()[byte::size]):
            raw[byte::size] = prices.translate(table)
    return array("d", raw)


def _copy(prices: Any) -> Any:
    return bytearray(prices) if isinstance(prices, bytes) else prices[:]


def _holds(prices: Sequence[float], price: float, cell: int) -> bool:
    """Whether any cell has a price. Terrain comes in patches, so the look begins at `cell`."""
    try:
        return prices.index(price, cell) >= 0
    except ValueError:
        return price in prices
