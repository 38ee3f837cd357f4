"""Check the rows that users pass, and pack walls into the cell layout."""

import contextlib
import sys
from collections.abc import Iterable, Iterator, Mapping, Set, Sized
from itertools import chain, count, islice
from os import PathLike
from typing import Any

from ratmaze._core.grid import ROWS_PER_BATCH, SWAP_WALLS, Grid, frame_flat
from ratmaze._guards import checks
from ratmaze._guards.checks import MAX_CELLS, show
from ratmaze.errors import MazeTypeError, MazeValueError

_SEQUENCES = {list, tuple, bytes, bytearray}
_BITS = {0: 0, 1: 1}  # 1.0, True and NumPy's scalars hash as these do
# For each argument that is rows, what those hold, and the advice for text in their place.
_ROWS_OF = {
    "grid": ("numbers", "for maze text, call parse()"),
    "costs": ("numbers", "for lines of digits, pass [[int(digit) for digit in x] for x in lines]"),
    "rooms": ("rooms", "pass a list of rows, each a list such as ['RD', 'L']"),
    "mask": (
        "true and false",
        'pass PIL.Image.open(file), or for lines [[x == "#" for x in line] for line in lines]',
    ),
}


def pack_walls(grid: Any, wall: object) -> Grid:
    edge = bytes([checks.bit("wall", wall)])
    grid = as_dense("grid", grid)
    if (walls := _array_walls(grid, edge[0])) is not None:
        cols, cells = grid.shape[1], frame_flat(walls, grid.shape[1])
    else:
        cols, batches = row_batches("grid", grid)
        packed = [_bits(rows, number * ROWS_PER_BATCH, edge) for number, rows in enumerate(batches)]
        cells = (edge * 2).join([end := edge * (cols + 1), *packed, end])
        cells = cells if wall else cells.translate(SWAP_WALLS)
    return Grid(len(cells) // (cols + 2) - 2, cols, cells, may_be_inverted=bool(wall))


def _bits(rows: list[Any], first_row: int, edge: bytes) -> bytes:
    """Rows of 0 and 1, with the frame between them."""
    with contextlib.suppress(TypeError, ValueError):
        if not (bits := (edge * 2).join(map(bytearray, rows))).translate(None, b"\0\1"):
            return bits
    return (edge * 2).join(map(_row_bits, rows, count(first_row)))


def _row_bits(row: Any, number: int) -> bytes:
    try:
        return bytes(map(_BITS.__getitem__, row))
    except (KeyError, TypeError):
        col, value = next((col, x) for col, x in enumerate(row) if not checks.is_bit(x))
    found = f"cell ({number}, {col}) of grid is {show(value)}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        raise MazeValueError(f"{found}; a grid has 2 dimensions: rows of 0 and 1")
    advice = "for other symbols, pass legend= to solve(), and for costs, call Maze.from_costs()"
    if isinstance(value, str):
        advice = "for symbols, join each row into a line and call parse()"
    raise MazeValueError(f"{found}; a cell must be 0 or 1; {advice}")


def as_dense(name: str, grid: Any) -> Any:
    """An array of any kind as one that has ``tolist``, checked for its shape; rows as they are."""
    if not hasattr(grid, "ndim") and hasattr(grid, "__array__"):
        grid = grid.__array__()
    if not hasattr(grid, "ndim"):
        return grid
    if grid.ndim != 2:
        raise MazeValueError(f"{name} has {grid.ndim} dimensions; it needs 2: rows and columns")
    checks.size(*(side or 1 for side in grid.shape))
    if hasattr(grid, "toarray"):
        return grid.toarray()
    return grid.__array__() if hasattr(grid, "__array__") and not hasattr(grid, "tolist") else grid


def _array_walls(array: Any, wall: int) -> bytes | None:
    """Let a NumPy array of 0 and 1 pack itself; None for anything else."""
    if getattr(getattr(array, "dtype", None), "kind", "?") not in "biuf" or not array.size:
        return None
    walls: bytes = (array == wall).tobytes()
    return walls if walls.translate(SWAP_WALLS) == (array == 1 - wall).tobytes() else None


def _listed(name: str, array: Any) -> list[Any]:
    try:
        return array.tolist()  # type: ignore[no-any-return]
    except (AttributeError, NotImplementedError):
        raise MazeTypeError(
            f"{name} is a {type(array).__name__} whose values Python cannot list, as with a "
            "foreign byte order; pass numpy.asarray() of it"
        ) from None


def row_batches(name: str, grid: Any) -> tuple[int, Iterator[list[Any]]]:
    """The width of a rectangle, and its rows a batch at a time, each a list, a tuple or bytes."""
    if hasattr(grid, "ndim"):
        grid = _listed(name, grid)
    if isinstance(grid, bytes) or not _is_row(grid):
        items, for_text = _ROWS_OF[name]
        advice = f"; {for_text}" if isinstance(grid, str | PathLike) else ""
        advice += "; that is a puzzle to print, and this needs a Maze" * hasattr(grid, "tiling")
        raise MazeTypeError(f"{name} must be rows of {items}, not {show(grid)}{advice}")
    rows = iter(grid) if type(grid) in _SEQUENCES else map(_snapshot, grid)
    first = _row(name, next(rows, ()), 0)
    if not (cols := len(first)):
        raise MazeValueError(f"{name} is empty at row 0; it needs at least one cell")
    if isinstance(grid, Sized):
        checks.size(_length(grid), cols)
    return cols, _checked_batches(name, islice(chain([first], rows), MAX_CELLS // cols + 1), cols)


def _checked_batches(name: str, rows: Iterator[Any], cols: int) -> Iterator[list[Any]]:
    done = 0
    while batch := list(islice(rows, ROWS_PER_BATCH)):
        checks.size(done + len(batch), cols)
        if not _SEQUENCES.issuperset(map(type, batch)) or set(map(len, batch)) != {cols}:
            batch = [_row(name, row, number, cols) for number, row in enumerate(batch, done)]
        yield batch
        done += len(batch)


def _snapshot(row: Any) -> Any:
    """A generator may hand out the same list or array again and again, refilled."""
    if type(row) in _SEQUENCES:
        return row[:]
    return _row("grid", row, 0) if _is_row(row) else row


def _length(items: Sized) -> int:
    try:
        return len(items)
    except OverflowError:  # a range may be longer than len() can say
        return sys.maxsize


def _is_row(row: object) -> bool:
    return isinstance(row, Iterable) and not isinstance(row, str | Mapping | Set)


def _row(name: str, row: Any, number: int, cols: int | None = None) -> Any:
    if not _is_row(row):
        items, for_text = _ROWS_OF[name]
        advice = for_text if isinstance(row, str) else "pass a list of rows"
        raise MazeTypeError(
            f"row {number} of {name} is {show(row)}, not a row of {items}; {advice}"
        )
    if type(row) not in _SEQUENCES:
        if isinstance(row, Sized):
            checks.size(1, _length(row) or 1)
        # Never bytearray(row): of an array, that copies the raw memory.
        row = _listed(name, row) if hasattr(row, "tolist") else list(islice(row, MAX_CELLS + 1))
    if cols is not None and len(row) != cols:
        raise MazeValueError(
            f"row {number} of {name} has {len(row)} cells, but row 0 has {cols}; "
            "make every row the same length"
        )
    return row
