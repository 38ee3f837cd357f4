"""Read nested lists as Python, JSON, C, Java or NumPy write them. Nothing is evaluated."""

import re
from array import array
from collections.abc import Iterator
from itertools import chain

from ratmaze._formats.text.legend import Legend, given_roles
from ratmaze._formats.text.sheet import Sheet, error_at, join_rows
from ratmaze._formats.text.tokens import TokenEncoder, unescape
from ratmaze._guards.checks import show
from ratmaze.errors import ParseError

_CLOSING_BRACKETS = {"[": "]", "{": "}", "(": ")"}
_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_ROW_CONTENTS = rf"""(?:[^][{{}}()"']++|{_STRING})*+"""
# One row of the maze: cells in brackets, or a string.
_ROW = re.compile(rf"\[{_ROW_CONTENTS}\]|\{{{_ROW_CONTENTS}\}}|\({_ROW_CONTENTS}\)|{_STRING}")
# What may stand between two rows: whitespace, commas, semicolons and comments.
_GAP = re.compile(r"(?:[\s,;]++|(?://|\#)[^\n]*+|/\*(?s:.{0,500}?)\*/)*+")
_OPENING = re.compile(
    r"""\s*+(?:[A-Za-z_][^=\n"']{0,200}=\s*+)?"""  # maze =
    r"(?:new [\w ]+(?:\[\])+\s*)?"  # new int[][]
    r"(?:[\w.]{0,30}(?:array|matrix|tensor)\(\s*)?"  # numpy.array(
    r"""(?=([\[{("']))"""
)
_ENDING = re.compile(rf"(?:,\s*dtype=[^\n)]*)?\s*\)?{_GAP.pattern}")
_STRING_ON_ITS_OWN_LINE = re.compile(rf'(?!"")(?:{_STRING})[ ,;]*(\n|$)')
_MISSING_CELL = re.compile(r",\s*+,")


def list_start(lines: Sheet, legend: Legend) -> int | None:
    """The offset in the source of the list's first bracket or quote; None if there is no list."""
    opening = _OPENING.match(lines.source, lines.offset(0))
    if not opening or any(token.startswith(opening[1]) for token in given_roles(legend)):
        return None
    start = opening.end()
    if opening[1] in _CLOSING_BRACKETS or _STRING_ON_ITS_OWN_LINE.match(lines.source, start):
        return start
    return None


def read_list(text: str, start: int, legend: Legend) -> Sheet:
    """A list of lists as a sheet of cells, or a list of strings as a sheet of lines."""
    rows = _find_rows(text, start)
    first = next(rows, None)
    if first is None:
        raise error_at(text, start, "the list is empty; a maze needs at least one cell")
    encoder = TokenEncoder(given_roles(legend))
    offsets = array("L")
    has_strings = _is_string(first)

    def read_row(row: re.Match[str]) -> str:
        if _is_string(row) != has_strings:
            problem = "the list mixes strings and lists; use one kind of row"
            raise error_at(text, row.start(), problem)
        if has_strings:
            offsets.append(row.start() + 1)  # after the quote
            return unescape(row[0][1:-1])
        offsets.append(row.start())
        return _read_cells(row, encoder)

    body = join_rows(map(read_row, chain([first], rows)))
    return Sheet(text, body, offsets, encoder.tokens, separator="" if has_strings else ",")


def _is_string(row: re.Match[str]) -> bool:
    return row.string[row.start()] not in _CLOSING_BRACKETS


def _read_cells(row: re.Match[str], encoder: TokenEncoder) -> str:
    text = row.string
    contents = row[0][1:-1]
    if "'" in contents or '"' in contents:
        return encoder.encode(re.findall(rf"{_STRING}|[^\s,]+", contents))
    if "..." in contents:
        raise _abbreviated_error(text, text.index("...", row.start()))
    if missing := _MISSING_CELL.search(contents):
        raise error_at(text, row.start() + missing.end(), "no cell between two commas; add it")
    return encoder.encode(contents.replace(",", " ").split())


def _find_rows(text: str, start: int) -> Iterator[re.Match[str]]:
    """Yield each row of the list, and then check that the list ends properly."""

    def skip(pattern: re.Pattern[str], offset: int) -> int:
        found = pattern.match(text, offset)
        return found.end() if found else offset

    # Rows that were printed one by one have no brackets around them all.
    after_first = skip(_GAP, skip(_ROW, start))
    has_bare_rows = after_first > start and text.startswith(text[start], after_first)
    closing_bracket = "" if has_bare_rows else _CLOSING_BRACKETS.get(text[start], "")
    offset = skip(_GAP, start + 1 if closing_bracket else start)
    while row := _ROW.match(text, offset):
        yield row
        offset = skip(_GAP, row.end())

    if text.startswith("...", offset):
        raise _abbreviated_error(text, offset)
    if text.startswith(closing_bracket, offset):
        offset = skip(_ENDING, offset + len(closing_bracket))
        if offset == len(text):
            return
        problem = "after the list; remove it"
    elif offset == len(text):
        raise error_at(
            text, start, f"this {text[start]!r} is never closed; add the {closing_bracket!r}"
        )
    elif text.startswith(":", offset):
        problem = "after a key; a JSON object is read only if nothing stands above or below it"
    else:
        problem = "where a row should be; write a list of rows, as in [[0, 1], [0, 0]]"
    raise error_at(text, offset, f"found {show(text[offset : offset + 20])} {problem}")


def _abbreviated_error(text: str, offset: int) -> ParseError:
    return error_at(text, offset, "'...' stands for cells that were not printed; use numpy.savetxt")
