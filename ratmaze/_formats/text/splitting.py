"""Split lines into cells.

In a *drawing*, each character is a cell. In a *table*, the cells are tokens with separators between
them. The hard case is the space, which can be a separator or the floor.
"""

import math
import re
from itertools import pairwise
from typing import NamedTuple

import attrs

from ratmaze._formats.text.legend import Legend, given_roles, legend_option
from ratmaze._formats.text.roles import assign_roles, blank_is_floor
from ratmaze._formats.text.sheet import Sheet, line_at
from ratmaze._formats.text.tokens import NUMBER, TokenEncoder, is_number

SEPARATORS = ",;\t"

# Alone on its line, such a token is still one cell of a table, as in "1.0e+00" or "True".
_LONG_FORM_OF_BIT = re.compile(r"[01]\.0+(e[+-]0+)?|true|false", re.I)
_SAMPLE_WIDTH = 400
_SAMPLE_CHARACTERS_PER_ROW = 4


class SplitRows(NamedTuple):
    #: The cells, without the indent and without trailing spaces or empty fields.
    cells: Sheet
    #: The width of the indent that was removed.
    indent: int


def strip_empty_lines(lines: Sheet, legend: Legend) -> Sheet:
    """The lines, without the empty ones at the top and the bottom."""
    body = lines.body
    empty = _trailing_characters(legend) + "\n"
    content_start = len(body) - len(body.lstrip(empty))
    content_end = len(body.rstrip(empty))
    start = body.rfind("\n", 0, content_start) + 1
    end = body.find("\n", content_end) if content_end else 0
    kept = body[start:] if end < 0 else body[start:end]
    return Sheet(lines.source, kept, lines.offset(0) + start)


def split_rows(lines: Sheet, legend: Legend) -> SplitRows:
    encoder = TokenEncoder(given_roles(legend))
    trimmed = attrs.evolve(_trimmed(lines, legend), tokens=encoder.tokens)
    separator = _find_separator(lines, trimmed, legend)
    if separator in ("", "\t"):
        table = _split_at_whitespace(trimmed, encoder, legend, has_tabs=separator == "\t")
        if table:
            return SplitRows(table, _common_indent(trimmed))
    if separator:
        cells = trimmed.map_rows(lambda row: _split_row(row, separator, encoder).rstrip())
        return _dedented(attrs.evolve(cells, separator=separator))
    body = trimmed.body
    for token in sorted(encoder.legend_tokens, key=len, reverse=True):
        if len(token) > 1:
            body = body.replace(token, encoder[token])
    drawing = _dedented(attrs.evolve(trimmed, body=body))
    refuse_if_evenly_spaced(drawing.cells, legend)
    return drawing


def refuse_if_evenly_spaced(drawing: Sheet, legend: Legend) -> None:
    """Refuse a drawing whose symbols are all evenly spaced, since it could be a table."""
    if drawing.separator or " " in given_roles(legend) or re.search(r"\S\S", drawing.body):
        return
    # Four spaced symbols in a row suggest a table, even if another row is misaligned.
    if re.search(r"\S \S \S \S", drawing.body) or _is_evenly_spaced(drawing):
        # An unknown symbol is reported first: if it is the floor, the spaces are separators.
        assign_roles(attrs.evolve(drawing, body=drawing.body.replace(" ", "")), legend)
        raise drawing.error(
            0,
            "every other column is blank, so the blanks could be cells or separators; "
            f"for cells, pass {legend_option(legend, open=' ')}; "
            f"for separators, write any floor as '.' and pass {legend_option(legend, open='.')}",
        )


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _trailing_characters(legend: Legend) -> str:
    """The characters that are not cells when they end a row."""
    return " " + "".join(set(SEPARATORS) - given_roles(legend).keys())


def _trimmed(lines: Sheet, legend: Legend) -> Sheet:
    trailing = _trailing_characters(legend)
    if lines.endings.isdisjoint(trailing):
        return lines
    return lines.map_rows(lambda row: row.rstrip(trailing))


def _find_separator(lines: Sheet, trimmed: Sheet, legend: Legend) -> str:
    """The comma, semicolon or tab that most lines have between cells; ``""`` if there is none."""
    given = given_roles(legend)

    def looks_like_a_drawing(row: str) -> bool:
        """Whether the row has symbols side by side, which a row of a table does not."""
        runs = re.findall(r"""[^\s,;'"]{2,}""", row)
        return not all(run.isalpha() or NUMBER.fullmatch(run) or run in given for run in runs)

    def is_frequent(separator: str) -> bool:
        # The start of the text is usually enough, which saves counting through the rest.
        stops = _SAMPLE_CHARACTERS_PER_ROW * lines.height, len(lines.body)
        return any(2 * lines.body.count(separator, 0, stop) >= lines.height for stop in stops)

    sample = _sample_rows(lines)
    if sum(map(looks_like_a_drawing, sample)) > len(sample) // 2:
        return ""
    for separator in SEPARATORS:
        if separator not in given and separator in trimmed.body and is_frequent(separator):
            is_only_an_indent = separator not in _dedented(trimmed).cells.body
            return "" if is_only_an_indent else separator
    return ""


def _common_indent(sheet: Sheet) -> int:
    """The length of the whitespace that all rows begin with; 0 if they mix tabs and spaces."""
    if not sheet.body.startswith((" ", "\t")):
        return 0
    margins = {row[: -len(row.lstrip(" \t"))] for row in sheet.distinct_rows() if row}
    indent = min(map(len, margins))
    return indent if len({margin[:indent] for margin in margins}) == 1 else 0


def _dedented(sheet: Sheet) -> SplitRows:
    indent = _common_indent(sheet)
    return SplitRows(sheet.map_rows(lambda row: row[indent:]) if indent else sheet, indent)


def _split_at_whitespace(
    lines: Sheet, encoder: TokenEncoder, legend: Legend, *, has_tabs: bool
) -> Sheet | None:
    """The lines as a table separated by whitespace; None if the whitespace may be the floor."""
    words = _sample_words(lines)
    if " " in encoder.legend_tokens or not words:
        return None
    long_words = {word for word in words if len(word) > 1}
    numbers = set(filter(is_number, words))
    if long_words - numbers and long_words.isdisjoint(encoder.legend_tokens):
        return None
    table = lines.map_rows(lambda row: _split_row(row.lstrip(), None, encoder))
    table = attrs.evolve(table, separator=" ")

    # A floor symbol such as "." suggests that the spaces are separators. A symbol that only has a
    # cost (terrain) is weaker evidence, because a drawing may use it and have spaces for its floor.
    has_floor = not blank_is_floor(table, attrs.evolve(legend, costs=None))
    has_floor_or_terrain = not blank_is_floor(table, legend)
    is_numeric = bool(numbers) and all(word.isalpha() for word in words - numbers)
    if has_floor and (has_tabs or encoder.legend_tokens):
        return table
    if has_floor_or_terrain and is_numeric:
        return table
    is_rectangle_of_digits = "".join(table.symbols).isdigit() and len(table.lengths) == 1
    if has_tabs or not (has_floor_or_terrain or is_rectangle_of_digits or long_words):
        return None
    # The evidence is weak, so every space must be a single one between two words.
    spaced = _dedented(lines).cells.body
    has_other_spaces = "  " in spaced or "\n " in spaced or spaced.startswith(" ")
    return None if has_other_spaces else table


def _sample_rows(lines: Sheet) -> list[str]:
    """The beginnings of the first two rows, the middle row and the last row."""
    second = line_at(lines.body, min(len(lines.first) + 1, len(lines.body)))
    return [row.strip()[:_SAMPLE_WIDTH] for row in (lines.first, second, lines.middle, lines.last)]


def _sample_words(lines: Sheet) -> set[str]:
    """The words of a few rows. It is empty if each row is one word, as in most drawings."""
    rows = []
    for row in _sample_rows(lines):
        may_end_inside_a_word = len(row) == _SAMPLE_WIDTH
        rows.append(row.split()[:-1] if may_end_inside_a_word else row.split())
    words = {word for row in rows for word in row}
    is_table = max(map(len, rows)) > 1 or all(map(_LONG_FORM_OF_BIT.fullmatch, words))
    return words if is_table else set()


def _split_row(row: str, separator: str | None, encoder: TokenEncoder) -> str:
    # Most tables have single characters with one separator between them, and a slice reads those.
    between = separator or " "
    cells = row[::2]
    if row[1::2] == between * (len(row) // 2) and between not in cells and "\t" not in cells:
        return cells
    return encoder.encode(row.split(separator))


def _is_evenly_spaced(drawing: Sheet) -> bool:
    columns = {
        symbol.start() for row in drawing.distinct_rows() for symbol in re.finditer(r"\S", row)
    }
    spacing = math.gcd(*(right - left for left, right in pairwise(columns)))
    # Any two columns are evenly spaced, so an odd spacing counts only with three or more.
    return spacing > 1 and (spacing % 2 == 0 or len(columns) > 2)
