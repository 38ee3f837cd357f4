"""Nested lists as Python, JSON, C or NumPy write them. Nothing is evaluated."""

import re
from array import array
from collections.abc import Iterator
from itertools import chain

from ratmaze._formats.text.legend import Legend, given_roles
from ratmaze._formats.text.sheet import Sheet, error_at, join_rows
from ratmaze._formats.text.tokens import TokenEncoder, unescape
from ratmaze._guards.checks import show

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_GAP = r"(?:[\s,;]++|(?://|\#)[^\n]*+|/\*(?s:.{0,500}?)\*/)*+"
_INSIDE = rf"""(?:[^][{{}}()"']++|{_STRING})*+"""
_ROW = rf"\[({_INSIDE})\]|\{{({_INSIDE})\}}|\(({_INSIDE})\)"
_HOLE = re.compile(r",\s*+,")
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_DECLARATION = (
    r"""\s*+(?:[A-Za-z_][^=\n"']{0,200}=\s*+)?(?:new [\w ]+(?:\[\])+\s*)?"""
    r"(?:[\w.]{0,30}(?:array|matrix|tensor)\(\s*)?"
)
_ENDING = rf"(?:,\s*dtype=[^\n)]*)?\s*\)?{_GAP}"


def list_start(text: str, offset: int, legend: Legend) -> int | None:
    """Where the list that begins at `offset` opens, past any ``maze =``; None if there is none."""
    found = re.compile(rf"""{_DECLARATION}(?=([\[{{("']))""").match(text, offset)
    if not found or any(token.startswith(found[1]) for token in given_roles(legend)):
        return None
    if found[1] in _CLOSERS:
        return found.end()
    is_quoted_row = re.compile(rf'(?!"")(?:{_STRING})[ ,;]*(\n|$)').match(text, found.end())
    return found.end() if is_quoted_row else None


def read_list(text: str, start: int, legend: Legend) -> Sheet:
    """The cells of a list of rows; or, with no separator, the lines of a list of strings."""
    items = _items(text, start)
    if (first := next(items, None)) is None:
        raise error_at(text, start, "the list is empty; a maze needs at least one cell")
    tokens, offsets, nested = TokenEncoder(given_roles(legend)), array("L"), bool(first.lastindex)

    def row(item: re.Match[str]) -> str:
        if bool(item.lastindex) != nested:
            problem = "the list mixes strings and lists; use one kind of row"
            raise error_at(text, item.start(), problem)
        offsets.append(item.start() + (not nested))
        return _cells(item, tokens) if nested else unescape(item[0][1:-1])

    body = join_rows(map(row, chain([first], items)))
    return Sheet(text, body, offsets, tokens.names, "," if nested else "")


def _cells(row: re.Match[str], tokens: TokenEncoder) -> str:
    text, inside = row.string, row[0][1:-1]
    if "'" in inside or '"' in inside:
        return tokens.encode(re.findall(rf"{_STRING}|[^\s,]+", inside))
    if "..." in inside:
        raise _cut_short(text, text.index("...", row.start()))
    if hole := _HOLE.search(inside):
        raise error_at(text, row.start() + hole.end(), "no cell between two commas; add it")
    return tokens.encode(inside.replace(",", " ").split())


def _items(text: str, start: int) -> Iterator[re.Match[str]]:
    item, gap = re.compile(f"{_ROW}|{_STRING}"), re.compile(_GAP)

    def skip(pattern: re.Pattern[str], offset: int) -> int:
        found = pattern.match(text, offset)
        return found.end() if found else offset

    # Rows that were printed one by one have no brackets around them all.
    after_first = skip(gap, skip(item, start))
    loose = after_first > start and text[after_first : after_first + 1] == text[start]
    closer = "" if loose else _CLOSERS.get(text[start], "")
    offset = skip(gap, start + len(closer))
    while found := item.match(text, offset):
        yield found
        offset = skip(gap, found.end())
    if text.startswith("...", offset):
        raise _cut_short(text, offset)
    if text.startswith(closer, offset):
        offset = skip(re.compile(_ENDING), offset + len(closer))
        if offset == len(text):
            return
        problem = "after the list; remove it"
    elif offset == len(text):
        raise error_at(text, start, f"this {text[start]!r} is never closed; add the {closer!r}")
    else:
        problem = "where a row should be; a maze is a list of rows, each a closed list of cells"
    raise error_at(text, offset, f"found {show(text[offset : offset + 20])} {problem}")


def _cut_short(text: str, offset: int) -> Exception:
    return error_at(text, offset, "'...' stands for cells that were not printed; use numpy.savetxt")
