"""Read a grid that is in memory as lines, or as rows of symbols, in the way that its text is."""

import contextlib
import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import Any

from ratmaze._formats.text.grid_text import read_cells
from ratmaze._formats.text.legend import Legend, given_roles
from ratmaze._formats.text.parsing import parse
from ratmaze._formats.text.text_rows import Sheet, Tokens
from ratmaze._guards.checks import MAX_CELLS, show
from ratmaze.errors import MazeTypeError, ParseError
from ratmaze.maze import Maze, MazeOptions

_SEPARATOR = re.compile(r"[ \t,;|]")


def has_symbols(grid: Any) -> bool:
    """Whether a grid that is within the limit on size has text among its rows or its cells."""
    if hasattr(grid, "__array__"):
        array = grid.__array__()
        is_text = array.dtype.kind in "USO" and array.size <= MAX_CELLS
        return is_text and has_symbols(_as_lists(array))
    if not isinstance(grid, list | tuple) or not all(isinstance(row, Collection) for row in grid):
        return False
    rows = [row for row in grid if not isinstance(row, range)]
    kinds = set(map(type, chain(*rows))) if sum(map(len, rows)) <= MAX_CELLS else ()
    return any(issubclass(kind, str) for kind in kinds)


def read_rows(grid: Any, legend: Legend | None, options: MazeOptions) -> Maze:
    if isinstance(grid, str):
        return parse(grid, legend=legend, **options)
    rows = _as_lists(grid.__array__()) if hasattr(grid, "__array__") else grid
    if not isinstance(rows, Sequence) or not all(isinstance(row, Iterable) for row in rows):
        raise MazeTypeError(f"grid must be rows of symbols, not {show(grid)}")
    if all(isinstance(row, str) for row in rows):
        return parse(_joined(rows), legend=legend, **options)
    rows = [list(map(str, row)) for row in rows]
    if set(map(len, chain.from_iterable(rows))) != {1}:
        return read_cells(_as_cells(rows, legend), legend, options)
    text = _joined(map("".join, rows))
    if _SEPARATOR.search(text):
        # In a line, a blank or a comma could pass for a separator, where here it is surely a cell.
        with contextlib.suppress(ParseError):
            return read_cells(_as_cells(text.split("\n"), legend), legend, options)
    return parse(text, legend=legend, **options)


def _as_lists(array: Any) -> Any:
    return (array.astype(str) if array.dtype.kind == "S" else array).tolist()


def _joined(lines: Iterable[str]) -> str:
    return "\n".join(line.rstrip("\r\n") for line in lines)


def _as_cells(rows: Iterable[Iterable[str]], legend: Legend | None) -> Sheet:
    """The sheet is its own source, so an error's line and column are those of its cell."""
    tokens = Tokens(given_roles(legend) if isinstance(legend, Legend) else ())
    body = "\n".join(map(tokens.spell, rows))
    return Sheet(body, body, names=tokens.names, separator=",")
