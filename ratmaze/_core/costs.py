"""The price of entering each cell: checked and packed."""

import sys
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from math import inf
from numbers import Integral, Real
from typing import Any

import attrs

from ratmaze._core.caching import Cache
from ratmaze._core.grid import WALL, Grid, frame
from ratmaze._core.packing import as_dense, rows_of_shape, stored_rows
from ratmaze._guards.checks import show
from ratmaze.errors import MazeValueError

# A path of a hundred million such cells still has a finite cost.
MAX_COST = 1e299
# Costs that are not whole numbers count as equal within this share of their size.
TIE_TOLERANCE = 1e-9
# A float holds every integer up to this exactly.
MAX_EXACT_INTEGER = 2**53

_OPEN_MASK = bytes.maketrans(b"\0\1", b"\xff\0")


@attrs.frozen(repr=False)
class Costs:
    """Prices laid out like the cells, with 0 on walls.

    They are all ``int`` or all ``float``, in the smallest container that holds them, so equal
    prices are always stored alike.
    """

    by_cell: Sequence[float] = attrs.field(hash=False)
    min_cost: float
    max_cost: float
    cache: Cache = attrs.field(factory=Cache, eq=False)
    #: While an edit's price stands out from the others: the costs before it, and the changes since.
    origin: "tuple[Costs, dict[int, float]] | None" = attrs.field(default=None, eq=False)
    #: The exact value of each integer cost that had to be rounded because the costs are floats. An
    #: edit that removes the last fraction brings these back.
    rounded_integers: Mapping[int, int] = attrs.field(factory=dict, eq=False)

    def __reduce__(self) -> tuple[Any, ...]:
        rebuild = partial(Costs, rounded_integers=self.rounded_integers)
        return rebuild, (self.by_cell, self.min_cost, self.max_cost)


def type_code(most: float) -> str:
    """The ``array`` type for prices up to `most`; none if they fit no machine word."""
    return "d" if isinstance(most, float) else "B" if most < 256 else "q" if most < 2**63 else ""


def pack_costs(costs: Any, grid: Grid) -> Costs:
    costs = as_dense("costs", costs)
    if packed := _array_costs(costs, grid):
        return packed
    expectation = f"the grid is {grid.rows} x {grid.cols}; give one cost for each cell"
    rows = rows_of_shape("costs", costs, grid.rows, grid.cols, expectation)
    return _byte_costs(rows, grid) or _any_costs(rows, grid)


def walls_among(costs: Any) -> tuple[Any, Any]:
    """Rows of 1 where a cost is 0, negative or infinite; and the costs, to be read once more."""
    costs = as_dense("costs", costs)
    if _is_numeric_array(costs):
        return (costs <= 0) | (costs == inf), costs
    rows = stored_rows("costs", costs)
    return map(_walls_in_row, rows), rows


def _walls_in_row(row: Sequence[Any]) -> bytes:
    try:
        return bytes([1 if cost <= 0 or cost == inf else 0 for cost in row])
    except (TypeError, ValueError, ArithmeticError):
        # What is no number is left open, and is named when the costs are packed.
        return _walls_in_row([cost if isinstance(cost, Real) else 1 for cost in row])


def _is_numeric_array(costs: Any) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and type(costs) is numpy.ndarray and costs.dtype.kind in "biuf"


def _array_costs(costs: Any, grid: Grid) -> Costs | None:
    """Let a NumPy array of sound costs pack itself; None for anything else."""
    if not _is_numeric_array(costs) or costs.shape != (grid.rows, grid.cols):
        return None
    numpy = sys.modules["numpy"]
    framed = numpy.zeros((grid.rows + 2, grid.width), "d" if costs.dtype.kind == "f" else "q")
    framed[1:-1, 1:-1] = costs
    walls = numpy.frombuffer(grid.cells, bool)
    prices = numpy.where(walls, 0, framed.ravel())
    least, most = prices.min(where=~walls, initial=prices.max()).item(), prices.max().item()
    if not 0 < least <= most < 2**63:
        return None
    if costs.dtype.kind == "f" and (numpy.floor(prices) == prices).all():
        least, most = int(least), int(most)
    raw = prices.astype(code := type_code(most), copy=False).tobytes()
    return Costs(raw if code == "B" else array(code, raw), least, most)


def _byte_costs(rows: list[Any], grid: Grid) -> Costs | None:
    """Pack whole costs from 1 to 255 without a loop over the cells; None for any others."""
    try:
        given = frame(map(bytearray, rows), grid.cols)
    except (TypeError, ValueError):
        return None
    prices = on_open_cells(given, grid.cells)
    return costs_of_bytes(prices) if prices.count(0) == grid.cells.count(WALL) else None


def costs_of_bytes(prices: bytes, possible: range = range(1, 256)) -> Costs:
    least = next((price for price in possible if price in prices), 1)
    most = next((price for price in reversed(possible) if price in prices), 1)
    return Costs(prices, least, most)


def _any_costs(rows: list[Any], grid: Grid) -> Costs:
    edge = [0] * (grid.width + 1)
    given = chain(edge, chain.from_iterable((*row, 0, 0) for row in rows), edge[2:])
    return costs_of_numbers(
        [
            0
            if wall
            else cost
            if type(cost) in (float, int) and 0 < cost <= MAX_COST
            else checked_cost(cost, cell, grid)
            for cell, (wall, cost) in enumerate(zip(grid.cells, given, strict=True))
        ]
    )


def costs_of_numbers(prices: Sequence[float]) -> Costs:
    kind = float if has_fractions(prices) else int
    least, most = kind(min(filter(None, prices), default=1)), kind(max(prices) or 1)
    if (code := type_code(most)) == "d":
        floats = array(code, prices)
        rounded = {}
        if most >= MAX_EXACT_INTEGER:
            rounded = {cell: int(cost) for cell, cost in enumerate(prices) if cost != floats[cell]}
        return Costs(floats, least, most, rounded_integers=rounded)
    whole = map(int, prices)
    packed = bytes(whole) if code == "B" else array(code, whole) if code else tuple(whole)
    return Costs(packed, least, most)


def has_fractions(prices: Iterable[float]) -> bool:
    return any(price % 1 for price in prices)


def checked_cost(cost: Any, cell: int, grid: Grid) -> float:
    try:
        price = int(cost) if isinstance(cost, Integral) else float(cost)
    except (TypeError, ValueError, OverflowError):
        price = 0
    if isinstance(cost, str | bytes) or not 0 < price <= MAX_COST:
        raise MazeValueError(
            f"the cost of open cell {tuple(grid.position(cell))} is {show(cost)}; "
            f"it must be a finite number above 0 (at most {MAX_COST}), or the cell a wall"
        )
    return price


def on_open_cells(raw: bytes, cells: bytes | bytearray) -> bytes:
    return (int.from_bytes(raw) & int.from_bytes(cells.translate(_OPEN_MASK))).to_bytes(len(raw))
