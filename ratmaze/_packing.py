"""Check the walls and costs that users pass, and pack them into the cell layout."""

from collections.abc import Iterable, Mapping, Set, Sized
from itertools import chain, islice
from numbers import Integral
from typing import Any

from ratmaze import _checks
from ratmaze._checks import MAX_CELLS, show
from ratmaze._grid import SWAP_WALLS, WALL, Costs, Grid, frame, split
from ratmaze.errors import MazeTypeError, MazeValueError

# A path of a hundred million such cells still has a finite cost.
MAX_COST = 1e299

_SEQUENCES = {list, tuple, bytes, bytearray}
_BITS = {0: 0, 1: 1}  # 1.0, True and NumPy's scalars hash as these do
_OPEN_MASK = bytes.maketrans(b"\0\1", b"\xff\0")


def pack_walls(grid: Any, wall: object) -> Grid:
    edge = bytes([_checks.bit("wall", wall)])
    rows = _array_bits(grid) or _rows("grid", grid)
    cols = len(rows[0])
    try:
        cells = frame(map(bytearray, rows), cols, edge)
    except (TypeError, ValueError):
        cells = b"?"
    if cells.translate(None, b"\0\1"):
        cells = frame(map(_bits, rows, range(len(rows))), cols, edge)
    if wall:
        return Grid(len(rows), cols, cells, may_be_inverted=True)
    return Grid(len(rows), cols, cells.translate(SWAP_WALLS))


def _is_bit(value: object) -> bool:
    try:
        return value in _BITS
    except TypeError:
        return False


def _bits(row: Any, number: int) -> bytes:
    try:
        return bytes(map(_BITS.__getitem__, row))
    except (KeyError, TypeError):
        col, value = next((col, value) for col, value in enumerate(row) if not _is_bit(value))
    found = f"cell ({number}, {col}) of grid is {show(value)}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        raise MazeValueError(f"{found}; a grid has 2 dimensions: rows of 0 and 1")
    raise MazeValueError(f"{found}; a cell must be 0 or 1")


def _array_bits(array: Any) -> list[bytes] | None:
    """Let a NumPy array of 0 and 1 pack itself; None for anything else."""
    if getattr(getattr(array, "dtype", None), "kind", "?") not in "biuf":
        return None
    if array.ndim != 2 or not array.size:
        return None
    _checks.size(*array.shape)
    ones = (array == 1).tobytes()
    if ones.translate(SWAP_WALLS) != (array == 0).tobytes():
        return None
    return split(ones, array.shape[1])


def _rows(name: str, grid: Any) -> list[Any]:
    """The rows of a rectangle within the limit, each a list, a tuple or bytes."""
    if hasattr(grid, "ndim"):
        if grid.ndim != 2:
            raise MazeValueError(f"{name} has {grid.ndim} dimensions; it needs 2: rows and columns")
        _checks.size(*(side or 1 for side in grid.shape))
        grid = (grid if hasattr(grid, "tolist") else grid.__array__()).tolist()
    if isinstance(grid, str | bytes | Mapping | Set) or not isinstance(grid, Iterable):
        advice = "; for maze text, call parse()" if isinstance(grid, str) else ""
        raise MazeTypeError(f"{name} must be rows of numbers, not {show(grid)}{advice}")

    # A generator may hand out the same list again and again, refilled.
    remaining = iter(grid) if isinstance(grid, Sized) else map(_snapshot, grid)
    first = _row(name, next(remaining, ()), 0)
    if not (cols := len(first)):
        raise MazeValueError(f"{name} is empty at row 0; it needs at least one cell")
    if isinstance(grid, Sized):
        _checks.size(len(grid), cols)
    rows = [first]
    for row in islice(remaining, MAX_CELLS // cols):
        if type(row) not in _SEQUENCES:
            row = _row(name, row, len(rows))
        if len(row) != cols:
            raise MazeValueError(
                f"row {len(rows)} of {name} has {len(row)} cells, but row 0 has {cols}; "
                "make every row the same length"
            )
        rows.append(row)
    _checks.size(len(rows), cols)
    return rows


def _snapshot(row: Any) -> Any:
    return row[:] if type(row) in _SEQUENCES else row


def _row(name: str, row: Any, number: int) -> Any:
    if type(row) in _SEQUENCES:
        return row
    if isinstance(row, str | Mapping | Set) or not isinstance(row, Iterable):
        advice = "for maze text, call parse()" if isinstance(row, str) else "pass a list of rows"
        raise MazeTypeError(
            f"row {number} of {name} is {show(row)}, not a row of numbers; {advice}"
        )
    if isinstance(row, Sized):
        _checks.size(1, len(row) or 1)
    # Never bytearray(row): of an array, that copies the raw memory.
    return row.tolist() if hasattr(row, "tolist") else list(islice(row, MAX_CELLS + 1))


def pack_costs(costs: Any, grid: Grid) -> Costs:
    rows = _rows("costs", costs)
    if (len(rows), len(rows[0])) != (grid.rows, grid.cols):
        raise MazeValueError(
            f"costs is {len(rows)} x {len(rows[0])}, but the grid is {grid.rows} x {grid.cols}; "
            "give one cost for each cell"
        )
    return _byte_costs(rows, grid) or _any_costs(rows, grid)


def _byte_costs(rows: list[Any], grid: Grid) -> Costs | None:
    """Pack whole costs from 1 to 255 without a loop over the cells; None for any others."""
    try:
        given = frame(map(bytearray, rows), grid.cols)
    except (TypeError, ValueError):
        return None
    on_open = int.from_bytes(given) & int.from_bytes(grid.cells.translate(_OPEN_MASK))
    prices = on_open.to_bytes(len(given))
    if prices.count(0) != grid.cells.count(WALL):
        return None
    least = next((price for price in range(1, 256) if price in prices), 1)
    most = next((price for price in range(255, 0, -1) if price in prices), 1)
    return Costs(prices, least, most)


def _any_costs(rows: list[Any], grid: Grid) -> Costs:
    edge = [0] * (grid.width + 1)
    given = chain(edge, chain.from_iterable((*row, 0, 0) for row in rows), edge[2:])
    prices = [
        0
        if wall
        else cost
        if type(cost) in (int, float) and 0 < cost <= MAX_COST
        else _price(cost, cell, grid)
        for cell, (wall, cost) in enumerate(zip(grid.cells, given, strict=True))
    ]
    whole = not any(price % 1 for price in prices)
    prices = list(map(int if whole else float, prices))
    least, most = min(filter(None, prices), default=1), max(prices) or 1
    return Costs(bytes(map(int, prices)) if whole and most < 256 else tuple(prices), least, most)


def _price(cost: Any, cell: int, grid: Grid) -> float:
    try:
        price = int(cost) if isinstance(cost, Integral) else float(cost)
    except (TypeError, ValueError, OverflowError):
        price = 0
    if isinstance(cost, str | bytes) or not 0 < price <= MAX_COST:
        raise MazeValueError(
            f"the cost of open cell {divmod(cell - grid.width - 1, grid.width)} is {show(cost)}; "
            f"it must be a finite number above 0 (at most {MAX_COST}), or the cell a wall"
        )
    return price
