"""Cut lines into cells: a character each, or tokens between separators."""

import math
import re
from itertools import pairwise

import attrs

from ratmaze._formats.text.legend import Legend, given_roles, legend_option
from ratmaze._formats.text.roles import assign_roles, blank_is_floor
from ratmaze._formats.text.sheet import Sheet, line_at
from ratmaze._formats.text.tokens import NUMBER, TokenEncoder

SEPARATORS = ",;\t"
_LONE_NUMBER = re.compile(r"[01]\.0+(e[+-]0+)?|true|false", re.I)
_RUN_OF_BITS = re.compile("[01]{2,}")
_SAMPLE_WIDTH = 400
_OPENING_PER_ROW = 4  # characters


def _trimmings(legend: Legend) -> str:
    """What may trail a row without being a cell."""
    return " " + "".join(set(SEPARATORS) - given_roles(legend).keys())


def without_empty_ends(lines: Sheet, legend: Legend) -> Sheet:
    body, empty = lines.body, _trimmings(legend) + "\n"
    start = body.rfind("\n", 0, len(body) - len(body.lstrip(empty))) + 1
    end = (inked := len(body.rstrip(empty))) and body.find("\n", inked)
    return Sheet(lines.source, body[start : len(body) if end < 0 else end], lines.offset(0) + start)


def split_rows(lines: Sheet, legend: Legend) -> tuple[Sheet, int]:
    """The cells, trimmed on the right, and the width of the indent that was dropped."""
    tokens, trim = TokenEncoder(given_roles(legend)), _trimmings(legend)
    trimmed = attrs.evolve(_trimmed(lines, trim), names=tokens.names)
    separator = _separator(lines, trimmed, legend)
    if separator in ("", "\t") and (table := _between_blanks(trimmed, separator, tokens, legend)):
        return table, _indent(trimmed)
    if separator:
        cells = trimmed.map_rows(lambda row: _split(row, separator, tokens).rstrip())
        return _dedented(attrs.evolve(cells, separator=separator))
    body = trimmed.body
    for token in sorted(tokens.legend_tokens, key=len, reverse=True):
        if len(token) > 1:
            body = body.replace(token, tokens[token])
    drawing, indent = _dedented(attrs.evolve(trimmed, body=body))
    refuse_if_spaced_out(drawing, legend)
    return drawing, indent


def _trimmed(lines: Sheet, trim: str) -> Sheet:
    return lines if lines.endings.isdisjoint(trim) else lines.map_rows(lambda row: row.rstrip(trim))


def _separator(lines: Sheet, trimmed: Sheet, legend: Legend) -> str:
    """The mark that most lines hold between their cells, and not just as an indent."""

    def is_common(mark: str) -> bool:
        # In most tables the start of the text settles it, and saves counting through the rest.
        ends = _OPENING_PER_ROW * lines.height, len(lines.body)
        return any(2 * lines.body.count(mark, 0, end) >= lines.height for end in ends)

    def is_drawn(row: str) -> bool:
        """Whether symbols stand side by side in it, which in a table they do not."""
        runs = re.findall(r"""[^\s,;'"]{2,}""", row)
        return not all(run.isalpha() or NUMBER.fullmatch(run) or run in named for run in runs)

    named = given_roles(legend)
    if sum(map(is_drawn, rows := _sample_rows(lines))) > len(rows) // 2:
        return ""
    for mark in SEPARATORS:
        if mark not in named and mark in trimmed.body and is_common(mark):
            return mark if mark in _dedented(trimmed)[0].body else ""
    return ""


def _indent(sheet: Sheet) -> int:
    """The number of blanks that every row begins with alike."""
    if not sheet.body.startswith((" ", "\t")):
        return 0
    margins = {row[: -len(row.lstrip(" \t"))] for row in sheet.distinct_rows() if row}
    indent = min(map(len, margins))
    return indent if len({margin[:indent] for margin in margins}) == 1 else 0


def _dedented(sheet: Sheet) -> tuple[Sheet, int]:
    indent = _indent(sheet)
    return sheet.map_rows(lambda row: row[indent:]) if indent else sheet, indent


def _between_blanks(
    lines: Sheet, separator: str, tokens: TokenEncoder, legend: Legend
) -> Sheet | None:
    """The table whose cells are set apart by runs of blanks, if the blanks are not its floor."""
    words = _sample_words(lines)
    if " " in tokens.legend_tokens or not words:
        return None
    long_words = {word for word in words if len(word) > 1}
    numbers = {x for x in words if NUMBER.fullmatch(x) and not _RUN_OF_BITS.fullmatch(x)}
    if long_words - numbers and long_words.isdisjoint(tokens.legend_tokens):
        return None
    table = lines.map_rows(lambda row: _split(row.lstrip(), None, tokens))
    table = attrs.evolve(table, separator=" ")
    # Symbols with a price may stand beside a blank floor, so they do not show that there is none.
    has_a_floor = not blank_is_floor(table, attrs.evolve(legend, costs=None))
    is_priced = not blank_is_floor(table, legend)
    is_numeric = numbers and all(word.isalpha() for word in words - numbers)
    if (has_a_floor and (separator or tokens.legend_tokens)) or (is_priced and is_numeric):
        return table
    is_all_wall = "".join(table.symbols).isdigit() and len(table.lengths) == 1
    if separator or not (is_priced or is_all_wall or long_words):
        return None
    # With less to go by, a blank may be a cell unless just one stands between each two words.
    spaced = _dedented(lines)[0].body
    return None if "  " in spaced or "\n " in f"\n{spaced}" else table


def _sample_rows(lines: Sheet) -> list[str]:
    """The beginnings of the first two rows, the middle one and the last."""
    body = lines.body
    offsets = 0, min(len(lines.first) + 1, len(body)), len(body) // 2, len(body)
    return [line_at(body, offset).strip()[:_SAMPLE_WIDTH] for offset in offsets]


def _sample_words(lines: Sheet) -> set[str]:
    """The words of a few rows; none if each row is a single word, as a drawing's rows are."""
    rows = [row.split()[: -1 if len(row) == _SAMPLE_WIDTH else None] for row in _sample_rows(lines)]
    words = {word for row in rows for word in row}
    is_table = max(map(len, rows)) > 1 or all(map(_LONE_NUMBER.fullmatch, words))
    return words if is_table else set()


def _split(row: str, separator: str | None, tokens: TokenEncoder) -> str:
    cells, between = row[::2], separator or " "
    if row[1::2] == between * (len(row) // 2) and between not in cells and "\t" not in cells:
        return cells  # single characters, the usual case, need no loop
    return tokens.encode(row.split(separator))


def refuse_if_spaced_out(drawing: Sheet, legend: Legend) -> None:
    """Refuse a drawing whose symbols all stand apart, at even distances, as a table's do."""
    if drawing.separator or " " in given_roles(legend) or re.search(r"\S\S", drawing.body):
        return
    # A long run shows a table even where a slip has put another row out of step.
    if re.search(r"\S \S \S \S", drawing.body) or _is_evenly_spaced(drawing):
        # An unknown symbol may be the floor, and would then settle it.
        assign_roles(attrs.evolve(drawing, body=drawing.body.replace(" ", "")), legend)
        problem = "every other column is blank, so the blanks could be cells or separators"
        as_cells = f"for cells, pass {legend_option(legend, open=' ')}"
        as_table = (
            f"for separators, write any floor as '.' and pass {legend_option(legend, open='.')}"
        )
        raise drawing.error(0, f"{problem}; {as_cells}; {as_table}")


def _is_evenly_spaced(drawing: Sheet) -> bool:
    columns = {ink.start() for row in drawing.distinct_rows() for ink in re.finditer(r"\S", row)}
    pitch = math.gcd(*(right - left for left, right in pairwise(columns)))
    # Any two columns are evenly spaced, so it takes three to show a wider separator.
    return pitch > 1 and (pitch % 2 == 0 or len(columns) > 2)
