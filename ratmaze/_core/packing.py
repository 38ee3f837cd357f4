"""Check the rows that users pass, and pack walls into the cell layout."""

import contextlib
import sys
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set, Sized
from itertools import chain, count, islice
from os import PathLike
from typing import Any

from ratmaze._core.grid import ROWS_PER_BATCH, SWAP_WALLS, Grid, frame_flat, split
from ratmaze._guards import checks
from ratmaze._guards.checks import MAX_CELLS, show
from ratmaze.errors import MazeTypeError, MazeValueError

_CELLS_PER_BATCH = 2**20
_SEQUENCES = {list, tuple, bytes, bytearray}
_BITS = {0: 0, 1: 1}  # also finds 1.0, True and NumPy's scalars, which equal these keys
# For error messages. Maps an argument's name to what its rows hold, and to the advice for a user
# who passed text instead.
_WORDING = {
    "grid": ("numbers", "for maze text, call parse()"),
    "costs": ("numbers", "for lines of digits, pass [[int(digit) for digit in x] for x in lines]"),
    "rooms": ("rooms", "pass a list of rows, each a list such as ['RD', 'L']"),
    "mask": (
        "true and false",
        'pass PIL.Image.open(file), or for lines [[x == "#" for x in line] for line in lines]',
    ),
}


def pack_walls(grid: Any, wall: object) -> Grid:
    """Check a user's grid of 0 and 1, in which `wall` marks a wall, and pack it."""
    wall_byte = bytes([checks.bit("wall", wall)])
    grid = as_dense("grid", grid)
    walls = _array_walls(grid, wall_byte[0])
    if walls is not None:
        cols = grid.shape[1]
        cells = frame_flat(walls, cols)
    else:
        cols, batches = row_batches("grid", grid)
        packed = []
        first_row = 0
        for rows in batches:
            packed.append(_joined_rows(rows, first_row, wall_byte))
            first_row += len(rows)
        end = wall_byte * (cols + 1)
        cells = (wall_byte * 2).join([end, *packed, end])
        cells = cells if wall else cells.translate(SWAP_WALLS)
    return Grid(len(cells) // (cols + 2) - 2, cols, cells, may_be_inverted=bool(wall))


def _joined_rows(rows: list[Any], first_row: int, wall_byte: bytes) -> bytes:
    """Join rows of 0 and 1, with two frame cells between each row and the next."""
    try:
        bits = (wall_byte * 2).join(map(bytearray, rows))
        if not bits.translate(None, b"\0\1"):
            return bits
    # Older NumPy warns about its booleans here, and a program may make warnings errors.
    except (TypeError, ValueError, DeprecationWarning):
        pass  # the slow path reads floats too, and names a bad cell
    return (wall_byte * 2).join(map(_row_bits, rows, count(first_row)))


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
    """Check the shape of any 2-D array, and give it a ``tolist``. Other values are unchanged."""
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


def _array_walls(grid: Any, wall: int) -> bytes | None:
    """The fast path for a NumPy array of 0 and 1; None for anything else."""
    if getattr(getattr(grid, "dtype", None), "kind", "?") not in "biuf" or not grid.size:
        return None
    walls: bytes = (grid == wall).tobytes()
    return walls if walls.translate(SWAP_WALLS) == (grid == 1 - wall).tobytes() else None


def _to_list(name: str, values: Any) -> list[Any]:
    try:
        return values.tolist()  # type: ignore[no-any-return]
    except (AttributeError, NotImplementedError):
        raise MazeTypeError(
            f"{name} is a {type(values).__name__} whose values Python cannot list, as with a "
            "foreign byte order; pass numpy.asarray() of it"
        ) from None


def row_batches(
    name: str, grid: Any, max_rows: int | None = None, max_cols: int | None = None
) -> tuple[int, Iterable[list[Any]]]:
    """Check that rows form a rectangle. Return its width, and the rows in batches.

    Each row becomes a list, a tuple or bytes. An iterator may never end, so this reads at most one
    row more than `max_rows`. It also refuses a first row that is an iterator with more than
    `max_cols` cells.
    """
    if hasattr(grid, "ndim"):
        grid = _to_list(name, grid)
    if isinstance(grid, bytes) or not _is_row(grid):
        items, for_text = _WORDING[name]
        advice = f"; {for_text}" if isinstance(grid, str | PathLike) else ""
        if hasattr(grid, "tiling"):
            advice += "; that is a puzzle to print, and this needs a Maze"
        raise MazeTypeError(f"{name} must be rows of {items}, not {show(grid)}{advice}")
    rows = iter(grid)
    first = _as_row(name, next(rows, ()), 0, max_cols or MAX_CELLS)
    cols = len(first)
    if not cols:
        raise MazeValueError(f"{name} is empty at row 0; it needs at least one cell")
    if type(grid) in _SEQUENCES:
        if len(grid) <= _rows_per_batch(cols):
            return cols, [_checked_rows(name, list(grid), 0, cols)]
        checks.size(len(grid), cols)
    else:
        if isinstance(grid, Sized):
            checks.size(_length(grid), cols)
        # A generator may refill one list or array and yield it for every row. So copy each row.
        first = first[:]
        rows = (
            row[:] if type(row) in _SEQUENCES else _as_row(name, row, number, cols)
            for number, row in enumerate(rows, 1)
        )
    all_rows = islice(chain([first], rows), min(max_rows or MAX_CELLS, MAX_CELLS // cols) + 1)
    return cols, _checked_batches(name, all_rows, cols)


def rows_of_shape(name: str, given: Any, rows: int, cols: int, expectation: str) -> list[Any]:
    """Rows that must have a known shape. `expectation` ends the error for any other shape."""
    width, batches = row_batches(name, given, rows, cols)
    found = list(chain.from_iterable(batches))
    if (len(found), width) == (rows, cols):
        return found
    subject = "the mask" if name == "mask" else name
    if len(found) > rows and not isinstance(given, Sized):
        raise MazeValueError(f"{subject} has more than {rows} rows, but {expectation}")
    height = len(given) if isinstance(given, Sized) else len(found)
    raise MazeValueError(f"{subject} is {height} x {width}, but {expectation}")


def stored_rows(name: str, given: Any) -> list[Any]:
    """Read rows of unknown size into a list. An endless iterator is refused at the size limit."""
    cols, batches = row_batches(name, given)
    if isinstance(given, Sized):
        return list(chain.from_iterable(batches))
    # Until the size is known to be within the limit, keep the cells without an object for each row.
    blocks = [_compacted(list(chain.from_iterable(batch))) for batch in batches]
    return [row for block in blocks for row in split(list(block), cols)]


def _compacted(values: list[Any]) -> Sequence[Any]:
    """The same values in less memory, if they are all ``int`` or all ``float``."""
    types = set(map(type, values))
    if types == {float}:
        return array("d", values)
    if types == {int}:
        with contextlib.suppress(ValueError):
            return bytes(values)
        with contextlib.suppress(OverflowError):
            return array("q", values)
    return values


def _rows_per_batch(cols: int) -> int:
    return min(ROWS_PER_BATCH, _CELLS_PER_BATCH // cols + 1)


def _checked_batches(name: str, rows: Iterator[Any], cols: int) -> Iterator[list[Any]]:
    first_row = 0
    while batch := list(islice(rows, _rows_per_batch(cols))):
        yield _checked_rows(name, batch, first_row, cols)
        first_row += len(batch)


def _checked_rows(name: str, rows: list[Any], first_row: int, cols: int) -> list[Any]:
    """The rows as lists, tuples or bytes, each of `cols` cells."""
    if (first_row + len(rows)) * cols > MAX_CELLS:
        checks.size(first_row + len(rows), cols)  # raises the error
    if _SEQUENCES.issuperset(map(type, rows)) and set(map(len, rows)) == {cols}:
        return rows
    checked = []
    for number, given in enumerate(rows, first_row):
        row = _as_row(name, given, number, cols)
        if len(row) != cols:
            raise _uneven_row(name, number, f"{len(row)} cells", cols)
        checked.append(row)
    return checked


def _uneven_row(name: str, number: int, length: str, cols: int) -> MazeValueError:
    return MazeValueError(
        f"row {number} of {name} has {length}, but row 0 has {cols}; make every row the same length"
    )


def _length(items: Sized) -> int:
    try:
        return len(items)
    except OverflowError:  # a range may be longer than len() can say
        return sys.maxsize


def _is_row(row: object) -> bool:
    if type(row) in _SEQUENCES:
        return True
    return isinstance(row, Iterable) and not isinstance(row, str | Mapping | Set)


def _as_row(name: str, row: Any, number: int, max_cols: int) -> Any:
    """A row as a list, a tuple or bytes. `max_cols` limits a row whose length is not known."""
    if type(row) in _SEQUENCES:
        return row
    if not _is_row(row):
        items, for_text = _WORDING[name]
        advice = for_text if isinstance(row, str) else "pass a list of rows"
        raise MazeTypeError(
            f"row {number} of {name} is {show(row)}, not a row of {items}; {advice}"
        )
    has_length = isinstance(row, Sized)
    if has_length:
        checks.size(1, _length(row) or 1)
    # Never call bytearray(row), since for an array that copies the raw memory.
    if hasattr(row, "tolist"):
        return _to_list(name, row)
    if has_length:
        return list(row)
    cells = islice(row, max_cols + 1)
    blocks = list(map(_compacted, iter(lambda: list(islice(cells, _CELLS_PER_BATCH)), [])))
    length = sum(map(len, blocks))
    if length <= max_cols:
        return list(chain.from_iterable(blocks))
    checks.size(1, length)
    if number:
        raise _uneven_row(name, number, f"more than {max_cols} cells", max_cols)
    raise MazeValueError(f"row 0 of {name} has more than {max_cols} cells, the width of the maze")
