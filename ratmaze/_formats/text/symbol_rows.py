"""Read a Python list or array whose rows are strings, or whose cells are symbols such as "#"."""

import contextlib
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from ratmaze._formats.text import size_limit
from ratmaze._formats.text.grid_text import read_cells
from ratmaze._formats.text.legend import Legend, given_roles
from ratmaze._formats.text.parsing import parse
from ratmaze._formats.text.sheet import Sheet
from ratmaze._formats.text.tokens import TokenEncoder
from ratmaze._guards import checks
from ratmaze._guards.checks import MAX_CELLS, show
from ratmaze._maze_options import MazeOptions
from ratmaze.errors import MazeTypeError, ParseError
from ratmaze.maze import Maze

_LINES_PER_BATCH = 256
_POSSIBLE_SEPARATOR = re.compile(r"[ \t,;|]")


def has_symbols(grid: Any) -> bool:
    """Whether a grid has strings among its rows or its cells."""
    if hasattr(grid, "__array__"):
        array = grid.__array__()
        if array.dtype.kind in "US":
            return array.ndim in (1, 2) and array.size > 0
        return array.dtype.kind == "O" and array.size <= MAX_CELLS and has_symbols(array.tolist())
    if not isinstance(grid, list | tuple) or not grid:
        return False
    if len(grid) > MAX_CELLS:
        return isinstance(grid[0], str)  # so that it is refused for its size, and quickly
    if not all(isinstance(row, Collection) for row in grid):
        return False
    if any(isinstance(row, str) and row for row in grid):
        return True
    rows = [row for row in grid if not isinstance(row, range)]
    if sum(map(len, rows)) > MAX_CELLS:
        return False  # Maze has refused it for its size, which is the right reason
    return any(issubclass(kind, str) for kind in set(map(type, chain.from_iterable(rows))))


def read_rows(grid: Any, legend: Legend | None, options: MazeOptions) -> Maze:
    """The maze of a text, of its lines, or of rows of symbols. The size is checked first."""
    if isinstance(grid, str):
        return parse(grid, legend=legend, **options)
    rows = _rows_of_array(grid.__array__(), legend) if hasattr(grid, "__array__") else grid
    if isinstance(rows, Iterator):
        first = next(rows, "")
        if isinstance(first, str):
            return parse(_join_lines(chain([first], rows), legend), legend=legend, **options)
        rows = _take_rows(first, rows)
    if not isinstance(rows, Sequence):
        raise _not_rows(grid)
    if len(rows) > MAX_CELLS:
        checks.size(len(rows), 1)
    if not all(isinstance(row, Iterable) for row in rows):
        raise _not_rows(grid)
    if all(isinstance(row, str) for row in rows):
        _check_lines(rows, legend)
        return parse(_join_lines(iter(rows), legend), legend=legend, **options)
    return _read_symbols([_sized_row(row, len(rows)) for row in rows], legend, options)


def _not_rows(grid: object) -> MazeTypeError:
    return MazeTypeError(f"grid must be rows of symbols, not {show(grid)}")


def _rows_of_array(array: Any, legend: Legend | None) -> Any:
    if array.ndim == 2:
        checks.size(*(side or 1 for side in array.shape))
    elif array.ndim == 1 and array.dtype.kind in "US" and array.size:
        sample = array[size_limit.sample_indexes(array.size)].astype(str).tolist()
        size_limit.check_size(array.size, sample, legend)
    else:
        checks.size(array.size or 1, 1)
    return (array.astype(str) if array.dtype.kind == "S" else array).tolist()


def _check_lines(lines: Sequence[str], legend: Legend | None) -> None:
    if sum(map(len, lines)) > MAX_CELLS:
        sample = [lines[index] for index in size_limit.sample_indexes(len(lines))]
        size_limit.check_size(len(lines), sample, legend)


def _join_lines(lines: Iterator[Any], legend: Legend | None) -> str:
    """Join the lines a batch at a time, and stop as soon as there are too many cells."""
    blocks = []
    height = length = 0
    while batch := list(islice(lines, _LINES_PER_BATCH)):
        try:
            blocks.append("\n".join([str.rstrip(line, "\r\n") for line in batch]))
        except TypeError:
            raise _not_rows(batch) from None
        height += len(batch)
        length += len(blocks[-1])
        if length > MAX_CELLS:
            sample = [batch[index] for index in size_limit.sample_indexes(len(batch))]
            size_limit.check_size(height, sample, legend)
    return "\n".join(blocks)


def _take_rows(first: object, others: Iterator[object]) -> list[object]:
    """The rows of an iterator, which may be infinite."""
    if not isinstance(first, Iterable):
        raise _not_rows([first])
    first = _sized_row(first, height=1)
    width = max(len(first), 1)
    rows = [first, *islice(others, MAX_CELLS // width)]
    checks.size(len(rows), width)
    return rows


def _sized_row(row: Iterable[object], height: int) -> Collection[object]:
    """The row as a collection that has a length. `height` such rows must fit the limit."""
    sized = row if isinstance(row, Collection) else list(islice(row, MAX_CELLS // height + 1))
    try:
        width = len(sized)
    except OverflowError:  # a range may be longer than len() can say
        width = sys.maxsize
    if height * width > MAX_CELLS:
        checks.size(height, width)
    return sized


def _read_symbols(
    rows: list[Collection[object]], legend: Legend | None, options: MazeOptions
) -> Maze:
    lines = _as_lines(rows)
    if lines is None:
        return read_cells(_as_cells(rows, legend), legend, options)
    text = "\n".join(lines)
    if _POSSIBLE_SEPARATOR.search(text):
        # In text, a space or a comma could be taken for a separator, but here it is a cell.
        with contextlib.suppress(ParseError):
            return read_cells(_as_cells(lines, legend), legend, options)
    return parse(text, legend=legend, **options)


def _as_lines(rows: list[Collection[object]]) -> list[str] | None:
    """Each row as a line of text; None unless every cell is a single character."""
    lines = []
    for row in rows:
        symbols = list(map(str, row))
        line = "".join(symbols)
        if len(line) != len(symbols) or "" in symbols:
            return None
        lines.append(line.rstrip("\r\n"))
    return lines


def _as_cells(rows: Iterable[Iterable[object]], legend: Legend | None) -> Sheet:
    """A sheet that is its own source, so that an error's line and column are those of its cell."""
    encoder = TokenEncoder(given_roles(legend) if isinstance(legend, Legend) else ())
    body = "\n".join(encoder.encode(map(str, row)) for row in rows)
    return Sheet(body, body, tokens=encoder.tokens, separator=",")
