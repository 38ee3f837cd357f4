"""Recognize text that is not a grid at all, so that its error gives no advice on symbols.

These checks run only after reading has failed. They choose the message, and never the result.
"""

import re
from itertools import islice, pairwise

from ratmaze._formats.text.headings import FIELD, MAX_HEADING_LENGTH, WORD, is_known
from ratmaze._formats.text.legend import Legend, role_of
from ratmaze._formats.text.sheet import Sheet
from ratmaze._formats.text.stray_lines import PROSE
from ratmaze._formats.text.tokens import NUMBER
from ratmaze.errors import ParseError

_MAX_LINES_CHECKED = 200
_MIN_DISTINCT_WORDS = 4
_MIN_DISTINCT_NUMBERS = 6
_MAX_RECORD_WIDTH = 4  # as in "x1 y1 x2 y2"
_XML = re.compile(r"\s*+<(?:\?xml|!doctype|!--|[a-z][\w:-]*+(?:>\s*+<|\s++[\w:-]++=))", re.I)
_YAML_KEY = re.compile(r"[\s-]*+[A-Za-z_][\w-]*+:(?:\s|$)")
_YAML_ITEM = re.compile(r"""\s*+- (?:[\[{"'(]|[\w-]++:|\S{2,}+$)""")


def not_a_grid(lines: Sheet, reason: str, otherwise: str = "") -> ParseError:
    """The error for text that is not a grid. `otherwise` is advice in case it really is one."""
    message = (
        f"this does not look like a grid: {reason}; write the maze with a line for each row and a "
        "symbol for each cell, or build a Maze from it in your own code"
    )
    return lines.error(0, f"{message}; {otherwise}" if otherwise else message)


def other_format_error(lines: Sheet, legend: Legend) -> ParseError | None:
    """An error if the lines are XML, YAML, prose, or records of numbers."""
    sample = islice(lines.rows(), _MAX_LINES_CHECKED)
    rows = [row[:MAX_HEADING_LENGTH].rstrip() for row in sample if row.strip()]
    if _XML.match("\n".join(rows)):
        return not_a_grid(lines, "it looks like XML or HTML")
    if _is_yaml(rows, legend):
        return not_a_grid(lines, "it looks like YAML, or other keys with values")
    if _is_prose(rows, legend):
        return not_a_grid(lines, "most of its lines hold words")
    if legend == Legend() and _is_list_of_records(rows):
        return not_a_grid(lines, "it looks like a list of coordinates or edges")
    return None


def is_numeric_data(rest: Sheet, legend: Legend) -> bool:
    """Whether a text with stray lines of numbers has unknown numbers in its other lines too.

    A user who passes a legend knows that the text is a grid.
    """
    digits = filter(str.isdigit, rest.symbols)
    return legend == Legend() and not all(role_of(digit, legend) for digit in digits)


def _is_yaml(rows: list[str], legend: Legend) -> bool:
    keys = [row for row in rows if _YAML_KEY.match(row)]
    others = [row for row in rows if not _YAML_KEY.match(row) and row != "---"]
    if keys and any(map(_YAML_ITEM.match, others)):
        return True
    # Keys such as "width: 5" above a grid are a header, and have their own error.
    return len(keys) > len(others) + 1 and not _has_grid_rows(others, legend)


def _is_prose(rows: list[str], legend: Legend) -> bool:
    def words_of(row: str) -> set[str]:
        words = (word for word in WORD.findall(row) if PROSE.search(word.lower()))
        return {word for word in words if not (is_known(word, legend) or NUMBER.fullmatch(word))}

    prose = [row for row in rows if words_of(row)]
    if 2 * len(prose) <= len(rows):
        return False
    # A grid of letters has rows of one length, and a table of words has rows with as many fields.
    lengths = set(map(len, rows))
    field_counts = {len(FIELD.findall(row)) for row in rows}
    if len(rows) > 1 and (len(lengths) == 1 or len(field_counts) == 1):
        return False
    has_many_words = len(set().union(*map(words_of, prose))) >= _MIN_DISTINCT_WORDS
    return has_many_words and not _has_grid_rows(rows, legend)


def _has_grid_rows(rows: list[str], legend: Legend) -> bool:
    """Whether two lines in a row have the same length, some known symbol, and no words."""

    def could_be_a_row(row: str) -> bool:
        return not PROSE.search(row) and any(role_of(symbol, legend) for symbol in row.strip())

    return any(
        len(upper) == len(lower) and could_be_a_row(upper) and could_be_a_row(lower)
        for upper, lower in pairwise(rows)
    )


def _is_list_of_records(rows: list[str]) -> bool:
    """Whether the lines are a long, narrow table of many different integers."""
    records = [re.split(r"[\s,;()]+", row.strip(" \t,;()")) for row in rows[1:]]  # skip any header
    numbers = {field for record in records for field in record}
    widths = set(map(len, records))
    if len(widths) != 1:
        return False
    width = widths.pop()
    is_narrow = 2 <= width <= _MAX_RECORD_WIDTH and len(records) > width + 1
    return is_narrow and len(numbers) >= _MIN_DISTINCT_NUMBERS and all(map(str.isdigit, numbers))
