"""Nested lists as Python, JSON, C or NumPy write them. Nothing is evaluated."""

import re
from collections.abc import Iterator

from ratmaze._core.checks import show
from ratmaze.formats.legend import Legend, given_roles
from ratmaze.formats.sheet import Line, Sheet, Tokens, error_at, unescape

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_GAP = r"(?:[\s,;]++|(?://|\#)[^\n]*+|/\*(?s:.{0,500}?)\*/)*+"
_INSIDE = rf"""(?:[^][{{}}()"']++|{_STRING})*+"""
_ROW = rf"\[({_INSIDE})\]|\{{({_INSIDE})\}}|\(({_INSIDE})\)"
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
    is_quoted_row = re.compile(rf"(?:{_STRING})[ ,;]*(\n|$)").match(text, found.end())
    return found.end() if is_quoted_row else None


def read_list(text: str, start: int, legend: Legend) -> Sheet | list[Line]:
    """A sheet for a list of rows; the lines for a list of strings."""
    items = list(_items(text, start))
    if not items:
        raise error_at(text, start, "the list is empty; a maze needs at least one cell")
    odd = next((item for item in items if bool(item.lastindex) != bool(items[0].lastindex)), None)
    if odd:
        raise error_at(text, odd.start(), "the list mixes strings and lists; use one kind of row")
    if not items[0].lastindex:
        return [Line(unescape(item[0][1:-1]), item.start() + 1) for item in items]

    tokens, rows = Tokens(given_roles(legend)), []
    for item in items:
        inside = item[0][1:-1]
        if "'" in inside or '"' in inside:
            rows.append(tokens.spell(re.findall(rf"{_STRING}|[^\s,]+", inside)))
        elif "..." in inside:
            raise _cut_short(text, text.index("...", item.start()))
        elif (hole := re.search(r",\s*+,", inside)) is None:
            rows.append(tokens.spell(inside.replace(",", " ").split()))
        else:
            raise error_at(text, item.start() + hole.end(), "no cell between two commas; add it")
    return Sheet(text, [item.start() for item in items], rows, tokens)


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
