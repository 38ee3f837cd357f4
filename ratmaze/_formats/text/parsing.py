"""Read maze text, or the bytes of a file: tell whether it is JSON, a list of rooms or a grid."""

import codecs
import re
from typing import Unpack

from ratmaze._formats import json_documents, room_lists
from ratmaze._formats.text.grid_text import read_cells
from ratmaze._formats.text.legend import Legend
from ratmaze._formats.text.splitting import without_empty_ends
from ratmaze._formats.text.text_rows import Sheet, error_at
from ratmaze._guards import checks
from ratmaze.errors import MazeValueError, ParseError, option
from ratmaze.maze import Maze, MazeOptions, check_options, overridden

DRAWING_CAPTION = "This is a drawing of a solution, and cannot be read as a maze."
UTF_8 = "utf-8-sig"  # with or without a byte-order mark
_UTF_16_MARKS = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
# Control characters other than blanks and escapes. UTF-16 has NULs too, but one at a time.
_BINARY = re.compile(rb"\0\0|[\x01-\x08\x0e-\x19]|\A%PDF-")
_MOST_SNIFFED = 4096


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
        before = error.object[: error.start]
        likely = "utf-16" if is_utf_16 or b"\0" in data else "cp1252"
        problem = f"the file is not {encoding.removesuffix('-sig')} text"
        example = option("encoding", likely if encoding == UTF_8 else ...)
        raise ParseError(
            f"{problem}; pass the encoding that it was saved in, as in {example}",
            before.count(b"\n") + 1,
            len(before) - before.rfind(b"\n"),
        ) from None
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
