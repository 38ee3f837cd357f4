"""From the contents of a file that is not a picture to its maze."""

import codecs
import re

from ratmaze._core.advice import Message, Option
from ratmaze._formats import room_lists
from ratmaze._formats.text.legend import Legend
from ratmaze._formats.text.parsing import read_text
from ratmaze.errors import MazeValueError, ParseError
from ratmaze.maze import Maze, MazeOptions

UTF_8 = "utf-8-sig"  # with or without a byte-order mark
_UTF_16_MARKS = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
# Control characters other than blanks and escapes. UTF-16 has NULs too, but one at a time.
_BINARY = re.compile(rb"\0\0|[\x01-\x08\x0e-\x19]|\A%PDF-")
_MOST_SNIFFED = 4096


def read_contents(
    data: bytes | str, suffix: str, encoding: str, legend: Legend | None, options: MazeOptions
) -> Maze:
    if suffix in (".svg", ".html"):
        raise ParseError(f"{suffix} is written but not read; keep the maze as .json, .txt or .png")
    if isinstance(data, bytes) and room_lists.is_maz(data):
        room_lists.refuse_symbols(legend, options)
        if encoding != UTF_8:
            raise MazeValueError(Message(Option("encoding"), " is for text, and a .maz is binary"))
        return room_lists.read_maz(data, options)
    if isinstance(data, bytes):
        if encoding == UTF_8:
            _refuse_binary(data, suffix)
        data = _decode(data, encoding)
    elif encoding != UTF_8:
        problem = "this file is open as text already; pass "
        raise MazeValueError(Message(problem, Option("encoding"), " to open()"))
    return read_text(data, suffix, legend, options)


def _refuse_binary(data: bytes, suffix: str) -> None:
    """Refuse what is no text in any encoding, so that the error does not advise one."""
    if not data.startswith(_UTF_16_MARKS) and _BINARY.search(data, 0, _MOST_SNIFFED):
        if suffix == ".maz":
            raise ParseError(
                f"this binary file of {len(data):,} bytes is no micromouse maze, which has 256 or "
                "1,024 bytes, each from 0 to 15"
            )
        raise ParseError(
            "this is a binary file, not text or a picture that can be read; export the maze from "
            "the program that made it, as CSV or PNG"
        )


def _decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        likely = "utf-16" if data.startswith(_UTF_16_MARKS) or b"\0" in data else "cp1252"
        problem = f"the file is not {encoding.removesuffix('-sig')} text; pass the encoding that "
        example = Option("encoding", likely if encoding == UTF_8 else ...)
        raise ParseError(
            Message(problem, "it was saved in, as in ", example),
            before.count(b"\n") + 1,
            len(before) - before.rfind(b"\n"),
        ) from None
    except (LookupError, TypeError, ValueError):
        raise MazeValueError(
            Message(Option("encoding", encoding), " is no text encoding")
        ) from None
