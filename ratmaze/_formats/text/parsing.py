"""Read text, a file's bytes or rows of symbols: tell JSON, lists of rooms and grids apart."""

import codecs
import contextlib
import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import Any, Unpack

from ratmaze._formats import json_documents, room_lists
from ratmaze._formats.text.grid_text import read_cells
from ratmaze._formats.text.legend import Legend, given_roles
from ratmaze._formats.text.sheet import Sheet, error_at
from ratmaze._formats.text.splitting import without_empty_ends
from ratmaze._formats.text.tokens import TokenEncoder
from ratmaze._guards import checks
from ratmaze._guards.checks import MAX_CELLS, show
from ratmaze.errors import MazeTypeError, MazeValueError, ParseError, option
from ratmaze.maze import Maze, MazeOptions, check_options, overridden

DRAWING_CAPTION = "This is a drawing of a solution, and cannot be read as a maze."
UTF_8 = "utf-8-sig"  # with or without a byte-order mark
_UTF_16_MARKS = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
# Control characters other than blanks and escapes. UTF-16 has NULs too, but one at a time.
_BINARY = re.compile(rb"\0\0|[\x01-\x08\x0e-\x19]|\A%PDF-")
_MOST_SNIFFED = 4096
_SEPARATOR = re.compile(r"[ \t,;|]")


def parse(text: str, *, legend: Legend | None = None, **maze_options: Unpack[MazeOptions]) -> Maze:
    """Read a maze from text: a drawing, a table, lists, thin-wall art, rooms, a map or JSON.

    It gives the right maze or an error, and never guesses; :doc:`/formats` has the rules. It takes
    linear time.

    :param legend: The symbols, where they are not the usual ones.
    :param maze_options: The keywords of :class:`Maze`. They override what the text brings.
    :raises ParseError: With the line, the column, the cause and what settles it.

    >>> parse('''
    ...     #####
    ...     #S#G#
    ...     #...#
    ...     #####
    ... ''')
    <Maze 4 x 5, start (1, 1), goal (1, 3)>
    """
    check_options(maze_options)
    text = checks.instance("text", text, str, "; to read a file, call load()")
    return _read_text(text, "", legend, maze_options)


def read_contents(
    data: bytes | str, suffix: str, encoding: str, legend: Legend | None, options: MazeOptions
) -> Maze:
    if suffix in (".svg", ".html"):
        raise ParseError(f"{suffix} is written but not read; keep the maze as .json, .txt or .png")
    if isinstance(data, bytes) and room_lists.is_maz(data):
        _refuse_symbols("a list of rooms", legend, options)
        if encoding != UTF_8:
            raise MazeValueError(f"{option('encoding')} is for text, and a .maz is binary")
        return room_lists.read_maz(data, options)
    if isinstance(data, bytes):
        data = _decode(data, suffix, encoding)
    elif encoding != UTF_8:
        raise MazeValueError("this file is open as text already; pass encoding= to open()")
    return _read_text(data, suffix, legend, options)


def _read_text(text: str, suffix: str, legend: Legend | None, options: MazeOptions) -> Maze:
    text = _normalized(text)
    if text.rstrip().endswith(DRAWING_CAPTION):
        place = text.rindex(DRAWING_CAPTION)
        raise error_at(text, place, "this is a solution's drawing, not a maze")
    if json_documents.is_ours(text):
        _refuse_symbols("ratmaze's JSON", legend, {})
        return overridden(json_documents.read_document(text), options)
    text = json_documents.unwrapped(text)
    lines = without_empty_ends(Sheet(text, text), Legend())
    is_num = suffix == ".num" or (legend is None and room_lists.is_num(lines))
    if is_num or room_lists.is_pyamaze(lines):
        _refuse_symbols("a list of rooms", legend, options)
        return (room_lists.read_num if is_num else room_lists.read_pyamaze)(lines, options)
    del lines  # it is a copy of the whole text
    return read_cells(Sheet(text, text), legend, options)


def _refuse_symbols(kind: str, legend: Legend | None, options: MazeOptions) -> None:
    if legend is not None or "wall" in options:
        unused = option("wall" if legend is None else "legend")
        raise MazeValueError(f"{kind} has fixed symbols; drop {unused}")


def _decode(data: bytes, suffix: str, encoding: str) -> str:
    is_utf_16 = data.startswith(_UTF_16_MARKS)
    # What is no text in any encoding is refused first, so that the error does not advise one.
    if encoding == UTF_8 and not is_utf_16 and _BINARY.search(data, 0, _MOST_SNIFFED):
        if suffix == ".maz":
            raise ParseError(
                f"this binary file of {len(data):,} bytes is no micromouse maze, which has 256 or "
                "1,024 bytes, each from 0 to 15"
            )
        raise ParseError(
            "this is a binary file, not text or a picture that can be read; export the maze from "
            "the program that made it, as CSV or PNG"
        )
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode("latin-1")  # a character for each byte
        likely = "utf-16" if is_utf_16 or b"\0" in data else "cp1252"
        problem = f"the file is not {encoding.removesuffix('-sig')} text"
        example = option("encoding", likely if encoding == UTF_8 else ...)
        advice = f"pass the encoding that it was saved in, as in {example}"
        raise error_at(before, len(before), f"{problem}; {advice}") from None
    except (LookupError, TypeError, ValueError):
        raise MazeValueError(f"{option('encoding', encoding)} is no text encoding") from None


def _normalized(text: str) -> str:
    text = text.removeprefix("\ufeff").replace("\N{NO-BREAK SPACE}", " ")
    if "\r" in text:
        # Python's csv module writes the first of these on Windows, unless it is told otherwise.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        advice = f"if this is UTF-16, pass {option('encoding', 'utf-16')}"
        raise error_at(text, text.index("\0"), f"a NUL character is not text; {advice}")
    return text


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
    """Read a grid that is in memory as lines, or as rows of symbols, as its text is read."""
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
    tokens = TokenEncoder(given_roles(legend) if isinstance(legend, Legend) else ())
    body = "\n".join(map(tokens.encode, rows))
    return Sheet(body, body, names=tokens.names, separator=",")
