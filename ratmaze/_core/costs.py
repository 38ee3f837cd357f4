"""Check the cost of entering each cell, and pack those costs into little memory."""

import sys
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from math import inf
from numbers import Integral, Real
from typing import Any, NamedTuple

import attrs

from ratmaze._core.caching import Cache
from ratmaze._core.grid import WALL, Grid, frame
from ratmaze._core.packing import as_dense, rows_of_shape, stored_rows
from ratmaze._guards.checks import show
from ratmaze.errors import MazeValueError

# With this cost on each cell, a path of a hundred million cells still has a finite total.
MAX_COST = 1e299
# The relative tolerance within which two float costs count as equal.
TIE_TOLERANCE = 1e-9
# A float holds every integer up to this exactly.
MAX_EXACT_INTEGER = 2**53

_OPEN_MASK = bytes.maketrans(b"\0\1", b"\xff\0")


@attrs.frozen(repr=False)
class Costs:
    """The cost of entering each cell, in the layout of `Grid.cells`, with 0 on walls.

    The costs are all ``int`` or all ``float``, in the smallest container that holds them. So equal
    costs are always stored in the same form.
    """

    by_cell: Sequence[float] = attrs.field(hash=False)
    min_cost: float
    max_cost: float
    cache: Cache = attrs.field(factory=Cache, eq=False)
    #: The costs from before an edit that lowered `min_cost`, raised `max_cost`, or turned integers
    #: into floats; see ``_edits/cost_storage.py``.
    baseline: "Baseline | None" = attrs.field(default=None, eq=False)
    #: The exact value of each integer cost that had to be rounded because the costs are floats. An
    #: edit that removes the last fraction brings these back.
    rounded_integers: Mapping[int, int] = attrs.field(factory=dict, eq=False)

    def __reduce__(self) -> tuple[Any, ...]:
        rebuild = partial(Costs, rounded_integers=self.rounded_integers)
        return rebuild, (self.by_cell, self.min_cost, self.max_cost)


class Baseline(NamedTuple):
    """The costs from before some edits, and what those edits changed."""

    costs: Costs
    #: Maps each changed cell to its new cost.
    changes: dict[int, float]


def type_code(max_cost: float) -> str:
    """The ``array`` type code for costs up to `max_cost`; empty for integers beyond 64 bits."""
    if isinstance(max_cost, float):
        return "d"
    if max_cost < 256:
        return "B"
    return "q" if max_cost < 2**63 else ""


def pack_costs(costs: Any, grid: Grid) -> Costs:
    """Check a user's rows of costs against a grid, and pack them."""
    costs = as_dense("costs", costs)
    if packed := _array_costs(costs, grid):
        return packed
    expectation = f"the grid is {grid.rows} x {grid.cols}; give one cost for each cell"
    rows = rows_of_shape("costs", costs, grid.rows, grid.cols, expectation)
    return _byte_costs(rows, grid) or _any_costs(rows, grid)


def walls_among(costs: Any) -> tuple[Any, Any]:
    """Find the walls in rows of costs: the cells whose cost is 0, negative or infinite.

    This returns rows with 1 for a wall, and the costs in a form that can be read again.
    """
    costs = as_dense("costs", costs)
    if _is_numeric_array(costs):
        return (costs <= 0) | (costs == inf), costs
    rows = stored_rows("costs", costs)
    return map(_walls_in_row, rows), rows


def _walls_in_row(row: Sequence[Any]) -> bytes:
    try:
        return bytes([1 if cost <= 0 or cost == inf else 0 for cost in row])
    except (TypeError, ValueError, ArithmeticError):
        # A value that is not a number counts as open here. Packing the costs then reports it.
        return _walls_in_row([cost if isinstance(cost, Real) else 1 for cost in row])


def _is_numeric_array(costs: Any) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and type(costs) is numpy.ndarray and costs.dtype.kind in "biuf"


def _array_costs(costs: Any, grid: Grid) -> Costs | None:
    """The fast path for a NumPy array of valid costs; None for anything else."""
    if not _is_numeric_array(costs) or costs.shape != (grid.rows, grid.cols):
        return None
    numpy = sys.modules["numpy"]
    framed = numpy.zeros((grid.rows + 2, grid.width), "d" if costs.dtype.kind == "f" else "q")
    framed[1:-1, 1:-1] = costs
    walls = numpy.frombuffer(grid.cells, bool)
    by_cell = numpy.where(walls, 0, framed.ravel())
    max_cost = by_cell.max().item()
    min_cost = by_cell.min(where=~walls, initial=max_cost).item()
    if not 0 < min_cost <= max_cost < 2**63:
        return None
    if costs.dtype.kind == "f" and (numpy.floor(by_cell) == by_cell).all():
        min_cost, max_cost = int(min_cost), int(max_cost)
    code = type_code(max_cost)
    raw = by_cell.astype(code, copy=False).tobytes()
    return Costs(raw if code == "B" else array(code, raw), min_cost, max_cost)


def _byte_costs(rows: list[Any], grid: Grid) -> Costs | None:
    """The fast path for integer costs from 1 to 255; None for any others."""
    try:
        given = frame(map(bytearray, rows), grid.cols)
    # Older NumPy warns about its booleans here, and a program may make warnings errors.
    except (TypeError, ValueError, DeprecationWarning):
        return None
    by_cell = zero_on_walls(given, grid.cells)
    return costs_of_bytes(by_cell) if by_cell.count(0) == grid.cells.count(WALL) else None


def costs_of_bytes(by_cell: bytes, possible: range = range(1, 256)) -> Costs:
    """Costs from bytes in the cell layout. Only the `possible` values are tried as bounds."""
    min_cost = next((cost for cost in possible if cost in by_cell), 1)
    max_cost = next((cost for cost in reversed(possible) if cost in by_cell), 1)
    return Costs(by_cell, min_cost, max_cost)


def _any_costs(rows: list[Any], grid: Grid) -> Costs:
    """The general path, which checks each cost and names a bad one."""
    edge = [0] * (grid.width + 1)
    framed = chain(edge, chain.from_iterable((*row, 0, 0) for row in rows), edge[2:])
    by_cell: list[float] = []
    for cell, (is_wall, cost) in enumerate(zip(grid.cells, framed, strict=True)):
        if is_wall:
            by_cell.append(0)
        elif type(cost) in (float, int) and 0 < cost <= MAX_COST:
            by_cell.append(cost)
        else:
            by_cell.append(checked_cost(cost, cell, grid))
    return costs_of_numbers(by_cell)


def costs_of_numbers(by_cell: Sequence[float]) -> Costs:
    """Costs from checked numbers in the cell layout, packed in the smallest container."""
    number_type = float if has_fractions(by_cell) else int
    min_cost = number_type(min(filter(None, by_cell), default=1))
    max_cost = number_type(max(by_cell) or 1)
    code = type_code(max_cost)
    if code == "d":
        floats = array(code, by_cell)
        rounded = {}
        if max_cost >= MAX_EXACT_INTEGER:
            rounded = {cell: int(cost) for cell, cost in enumerate(by_cell) if cost != floats[cell]}
        return Costs(floats, min_cost, max_cost, rounded_integers=rounded)
    integers = map(int, by_cell)
    if code == "B":
        return Costs(bytes(integers), min_cost, max_cost)
    return Costs(array(code, integers) if code else tuple(integers), min_cost, max_cost)


def has_fractions(by_cell: Iterable[float]) -> bool:
    return any(cost % 1 for cost in by_cell)


def checked_cost(cost: Any, cell: int, grid: Grid) -> float:
    """A user's cost as an ``int`` or a ``float``. The cell is named if the cost is not valid."""
    try:
        number = int(cost) if isinstance(cost, Integral) else float(cost)
    except (TypeError, ValueError, OverflowError):
        number = 0
    if isinstance(cost, str | bytes) or not 0 < number <= MAX_COST:
        raise MazeValueError(
            f"the cost of open cell {tuple(grid.position(cell))} is {show(cost)}; "
            f"it must be a finite number above 0 (at most {MAX_COST}), or the cell a wall"
        )
    return number


def zero_on_walls(raw: bytes, cells: bytes | bytearray) -> bytes:
    """A copy of `raw` with 0 wherever `cells` has a wall."""
    return (int.from_bytes(raw) & int.from_bytes(cells.translate(_OPEN_MASK))).to_bytes(len(raw))
