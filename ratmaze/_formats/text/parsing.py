"""The entry points for text: decode it, and tell JSON, lists of rooms and grids apart."""

import codecs
import re
from typing import Unpack

from ratmaze._formats import json_documents, room_lists
from ratmaze._formats.text.grid_text import read_cells
from ratmaze._formats.text.legend import Legend
from ratmaze._formats.text.saved_files import as_plain_drawing
from ratmaze._formats.text.sheet import Sheet, error_at
from ratmaze._formats.text.size_limit import check_text_size
from ratmaze._formats.text.splitting import strip_empty_lines
from ratmaze._formats.text.tokens import EMOJI_SELECTOR
from ratmaze._formats.text.wrapping_objects import without_wrapping_objects
from ratmaze._guards import checks
from ratmaze._maze_builders import with_overrides
from ratmaze._maze_options import MazeOptions, check_options
from ratmaze.errors import MazeValueError, ParseError, option
from ratmaze.maze import Maze

#: `save` adds this to a drawing of a solution that would otherwise load as a different maze.
DRAWING_CAPTION = "This is a drawing of a solution, and cannot be read as a maze."
#: UTF-8, with or without a byte-order mark.
UTF_8 = "utf-8-sig"

_UTF_16_MARKS = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
# Signs of a binary file: two NUL bytes in a row, a control character other than whitespace and
# escape, or a PDF header. A single NUL is not enough, because UTF-16 text has those too.
_BINARY = re.compile(rb"\0\0|[\x01-\x08\x0e-\x19]|\A%PDF-")
_MAX_BYTES_CHECKED = 4096


def parse(text: str, *, legend: Legend | None = None, **maze_options: Unpack[MazeOptions]) -> Maze:
    """Read a maze from text.

    The text may be a drawing, a table, nested lists, thin-wall art, a list of rooms, a Moving AI
    map or JSON; see :doc:`/formats`. Text that could mean two different mazes is an error. The time
    is linear in the length of the text.

    :param legend: The symbols, if they are not the usual ones.
    :param maze_options: The keywords of :class:`Maze`. They override what the text says.
    :raises ParseError: With the line, the column, the cause and how to fix it.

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
    """The maze in a file that is not a picture."""
    if suffix in (".svg", ".html"):
        raise ParseError(
            f"{suffix} can be saved but not loaded; keep the maze as .json, .txt or .png"
        )
    if isinstance(data, bytes) and room_lists.is_maz(data):
        _refuse_symbol_options("a list of rooms", legend, options)
        if encoding != UTF_8:
            raise MazeValueError(f"{option('encoding')} is for text, and a .maz is binary")
        return room_lists.read_maz(data, options)
    if isinstance(data, bytes):
        data = _decode(data, suffix, encoding)
    elif encoding != UTF_8:
        raise MazeValueError("this file is already open in text mode; pass encoding= to open()")
    return _read_text(data, suffix, legend, options, is_file=True)


def _read_text(
    text: str, suffix: str, legend: Legend | None, options: MazeOptions, *, is_file: bool = False
) -> Maze:
    # Our JSON lists the costs as well as the grid, so the estimate would be twice too large.
    if not json_documents.is_ratmaze_json(text):
        check_text_size(text, legend)
    text = _normalized(text)
    if is_file and legend is None:
        text = as_plain_drawing(text)
    if text.rstrip().endswith(DRAWING_CAPTION):
        offset = text.rindex(DRAWING_CAPTION)
        raise error_at(text, offset, "this is a solution's drawing, not a maze")
    if json_documents.is_ratmaze_json(text):
        _refuse_symbol_options("ratmaze's JSON", legend, {})
        return with_overrides(json_documents.read_document(text), options)
    if text.startswith(r"{\rtf"):
        raise error_at(text, 0, "this is rich text (RTF); save it as plain text")
    text = without_wrapping_objects(text)
    maze = _read_room_list(text, suffix, legend, options)
    return read_cells(Sheet(text, text), legend, options) if maze is None else maze


def _read_room_list(
    text: str, suffix: str, legend: Legend | None, options: MazeOptions
) -> Maze | None:
    """The maze of a list of rooms; None if the text is not one."""
    lines = strip_empty_lines(Sheet(text, text), Legend())
    if suffix == ".num" or (legend is None and room_lists.is_num(lines)):
        read = room_lists.read_num
    elif room_lists.is_pyamaze(lines):
        read = room_lists.read_pyamaze
    else:
        return None
    _refuse_symbol_options("a list of rooms", legend, options)
    return read(lines, options)


def _refuse_symbol_options(format_name: str, legend: Legend | None, options: MazeOptions) -> None:
    if legend is not None or "wall" in options:
        unused = option("wall" if legend is None else "legend")
        raise MazeValueError(f"{format_name} has fixed symbols; remove {unused}")


def _decode(data: bytes, suffix: str, encoding: str) -> str:
    is_utf_16 = data.startswith(_UTF_16_MARKS)
    # A binary file is refused first, so that its error does not suggest an encoding.
    if encoding == UTF_8 and not is_utf_16 and _BINARY.search(data, 0, _MAX_BYTES_CHECKED):
        if suffix == ".maz":
            raise ParseError(
                f"this binary file of {len(data):,} bytes is not a micromouse maze, which has "
                "256 or 1,024 bytes, each from 0 to 15"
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
        raise MazeValueError(f"{option('encoding', encoding)} is not a text encoding") from None


def _normalized(text: str) -> str:
    """The text with plain spaces and newlines, and without invisible marks."""
    text = text.removeprefix("\ufeff").replace("\N{NO-BREAK SPACE}", " ")
    text = text.replace(EMOJI_SELECTOR, "")
    if "\r" in text:
        # On Windows, Python's csv module writes "\r\r\n" unless the file is opened with newline="".
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        advice = f"if this is UTF-16, pass {option('encoding', 'utf-16')}"
        raise error_at(text, text.index("\0"), f"a NUL character is not text; {advice}")
    return text
