"""Cut lines into cells: a character each, or tokens between separators."""

import re

from ratmaze.formats.legend import Legend, given_roles, role_of
from ratmaze.formats.sheet import NUMBER, Line, Sheet, Tokens

SEPARATORS = ",;\t"
_LONE_NUMBER = re.compile(r"[01]\.0+(e[+-]0+)?|true|false", re.I)
_RUN_OF_BITS = re.compile("[01]{2,}")
_SAMPLE_WIDTH = 400


def trimmings(legend: Legend) -> str:
    """What may trail a row without being a cell."""
    return " " + "".join(set(SEPARATORS) - given_roles(legend).keys())


def split_rows(text: str, lines: list[Line], legend: Legend) -> tuple[Sheet, int]:
    """The sheet, its rows trimmed on the right, and the width of the indent that was dropped."""
    tokens, trim = Tokens(given_roles(legend)), trimmings(legend)
    rows = [line.text.rstrip(trim) for line in lines]
    sample = [row.strip()[:_SAMPLE_WIDTH] for row in (*rows[:3], rows[len(rows) // 2], rows[-1])]
    separator = next((mark for mark in SEPARATORS if mark in trim and mark in "".join(sample)), "")
    if _blanks_separate(sample, separator, legend) and not _has_blank_floor(rows, separator):
        rows = [_split(row.lstrip(), None, tokens) for row in rows]
    elif separator:
        rows = [_split(row, separator, tokens).rstrip() for row in rows]
    else:
        for token in sorted(tokens.literal, key=len, reverse=True):
            if len(token) > 1:
                rows = [row.replace(token, tokens[token]) for row in rows]
    indent = min((len(row) - len(row.lstrip(" \t")) for row in rows if row), default=0)
    margin = next((row[:indent] for row in rows if row), "")
    if indent and all(row.startswith(margin) for row in rows if row):
        rows = [row[indent:] for row in rows]
    sheet = Sheet(text, [line.offset for line in lines], rows, tokens)
    if not separator and _is_spaced_out(sheet, legend):
        sheet.rows = [row[::2] for row in rows]
    return sheet, indent


def _blanks_separate(sample: list[str], separator: str, legend: Legend) -> bool:
    """Whether this is a grid of numbers, or of a legend's words, with blanks between them."""
    literal = given_roles(legend)
    if separator not in ("", "\t") or " " in literal:
        return False
    split = [row.split()[: -1 if len(row) == _SAMPLE_WIDTH else None] for row in sample]
    words = {word for row in split for word in row}
    if all(len(row) < 2 for row in split):
        return bool(words) and all(map(_LONE_NUMBER.fullmatch, words))
    if any(len(word) > 1 and word in literal for word in words):
        return True
    numbers = {
        word for word in words if NUMBER.fullmatch(word) and not _RUN_OF_BITS.fullmatch(word)
    }
    return bool(numbers) and all(len(word) == 1 and word.isalpha() for word in words - numbers)


def _has_blank_floor(rows: list[str], separator: str) -> bool:
    """Whether the walls are 1 and the floor is left empty, so that each blank counts."""
    cells = "\n".join(row.lstrip(" ") for row in rows)
    return "0" not in cells and "1" in cells and (separator or " ") * 2 in cells


def _split(row: str, separator: str | None, tokens: Tokens) -> str:
    cells, between = row[::2], separator or " "
    if row[1::2] == between * (len(row) // 2) and between not in cells and "\t" not in cells:
        return cells  # single characters, the usual case, need no loop
    return tokens.spell(row.split(separator))


def _is_spaced_out(sheet: Sheet, legend: Legend) -> bool:
    """Whether spaces separate the cells of a drawing, rather than being its floor."""
    if any(row[1::2].strip() for row in sheet.rows) or " " in (legend.open or ()):
        return False
    symbols = sheet.symbols() - {" "}
    if any(role_of(sheet.name(symbol), legend) == "open" for symbol in symbols):
        return True
    top = sheet.rows[0]
    if len(sheet.rows) > 2 and len(top) > 4 and all(role_of(symbol, legend) for symbol in symbols):
        raise sheet.error(
            0,
            "every other column is blank, so spaces could be separators or floor; write the floor "
            "as '.', or pass legend=Legend(open=' ') to take every character as a cell",
        )
    return False
