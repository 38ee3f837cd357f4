"""Find the lines above and below a grid that are not part of it, so that an error can name them."""

import re
from collections import deque
from collections.abc import Iterable
from itertools import islice, takewhile
from typing import NamedTuple

from ratmaze._formats.text.headings import FIELD, MAX_HEADING_LENGTH, WORD
from ratmaze._formats.text.labelled_tables import last_consecutive_number
from ratmaze._formats.text.legend import Legend, role_of
from ratmaze._formats.text.sheet import Sheet, join_rows, line_at
from ratmaze._formats.text.tokens import is_number
from ratmaze.errors import option

#: Three different lowercase letters in a row, which are common in prose and rare in a grid.
PROSE = re.compile(r"([a-z])(?!\1)([a-z])(?!\1|\2)[a-z]")

_MAX_STRAY_LINES = 100
_MIN_ROWS_ABOVE_NUMBERS = 3  # with fewer rows, we cannot tell what a normal row looks like
_DIMENSIONS = re.compile(r"\d[x\u00d7]\d")  # as in 10x10
# What Markdown puts around a block of code, and Python around a string of several lines.
_FENCES = "```", '"""', "'''"
# A size or some coordinates, such as "8 8" or "(0, 3)".
_FEW_NUMBERS = re.compile(
    r"[\s(]*+-?\d{1,4}+(?:(?:[\s)]*+[,;]|[\s)])[\s(]*+-?\d{1,4}+){0,5}[\s,;)]*+"
)


class StrayLines(NamedTuple):
    """The rows of a sheet that lie above its grid, in it, and below it."""

    header: range
    grid: range
    footer: range
    #: Whether the stray lines hold only numbers.
    is_numeric: bool = False

    def grid_lines(self, lines: Sheet) -> Sheet:
        rows = islice(lines.rows(), self.grid.start, self.grid.stop)
        return Sheet(lines.source, join_rows(rows), lines.offset(self.grid.start))

    @property
    def first_row(self) -> int:
        return (self.header or self.footer).start

    def line_numbers(self, lines: Sheet) -> str:
        """Such as "line 1 and lines 8 to 9"."""
        top = lines.line_number(0)
        return " and ".join(
            f"lines {top + rows[0]} to {top + rows[-1]}" if rows[1:] else f"line {top + rows[0]}"
            for rows in (self.header, self.footer)
            if rows
        )

    def message(self, lines: Sheet) -> str:
        removal = f"remove {self.line_numbers(lines)}"
        kinds = {"a header": self.header, "a footer": self.footer}
        kind = " with ".join(name for name, rows in kinds.items() if rows)
        if self.is_numeric:
            return (
                f"this line of numbers does not look like a row of the grid; if it is {kind}, "
                f"{removal}, and pass any start or goal that it gives as {option('start')} and "
                f"{option('goal')}; otherwise correct it"
            )
        return (
            f"this does not look like a row of the grid; if it is {kind}, {removal}; otherwise "
            f"correct it, or name its symbols with {option('legend')}"
        )


def find_stray_lines(lines: Sheet, legend: Legend) -> StrayLines | None:
    """The header and the footer of lines that could not be read; None if they have neither."""
    return find_number_lines(lines) or _find_text_around_grid(lines, legend)


def find_numbers_in_padded_grid(lines: Sheet, legend: Legend) -> StrayLines | None:
    """Stray lines of numbers that caused no error, because they were padded like short rows."""
    stray = find_number_lines(lines)
    if stray is None or legend.costs:
        return None
    in_grid = stray.grid_lines(lines).symbols
    if "0" in in_grid and role_of("0", legend) == "open":
        return stray  # the floor has its own symbol, so no row should need padding
    digits = set(filter(str.isdigit, lines.first if stray.header else lines.last))
    are_marks = any(role_of(digit, legend) in ("start", "goal") for digit in digits)
    if are_marks or any(map(str.isdigit, in_grid)):
        return None
    has_other_walls = any(role_of(symbol, legend) == "wall" for symbol in in_grid)
    return stray if has_other_walls or digits != {"1"} else None


def find_number_lines(lines: Sheet) -> StrayLines | None:
    """Lines of a few numbers at the top, or else at the bottom, that are not shaped like rows."""
    body = lines.body
    height = lines.height
    # The top and the bottom are each compared with two distant rows, in case one is stray too.
    lower_rows = line_at(body, 2 * len(body) // 3), lines.last
    top = _count_number_lines(islice(lines.rows(), _MAX_STRAY_LINES), lower_rows)
    if 0 < top < height:
        return StrayLines(range(top), range(top, height), range(0), is_numeric=True)
    upper_rows = line_at(body, len(body) // 3), lines.middle
    last_lines = body[-MAX_HEADING_LENGTH:].split("\n")[1:]  # the first may be incomplete
    bottom = height - _count_number_lines(reversed(last_lines), upper_rows)
    if _MIN_ROWS_ABOVE_NUMBERS <= bottom < height:
        return StrayLines(range(0), range(bottom), range(bottom, height), is_numeric=True)
    return None


def _count_number_lines(lines: Iterable[str], rows: Iterable[str]) -> int:
    """How many of the first lines hold a few numbers, and have the shape of none of the rows."""
    rows = [row[:MAX_HEADING_LENGTH] for row in rows]
    count = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if not _FEW_NUMBERS.fullmatch(line) or any(_has_shape_of(line, row) for row in rows):
            break
        count = number
    return count


def _has_shape_of(numbers: str, row: str) -> bool:
    """Whether a line of numbers could be a row of the same grid as `row`."""
    if set(numbers) <= set("1 ,;\t") and "1" in row and "0" not in row:
        return True  # the walls are 1 and the floor is blank, so a row may have any shape
    cells = FIELD.findall(row)
    are_tokens = all(len(cell) == 1 or is_number(cell) for cell in cells)
    is_table = len(cells) > 1 and (are_tokens or "," in row)
    has_as_many_cells = is_table and len(FIELD.findall(numbers)) == len(cells)
    if is_table and "  " not in row.strip():
        return has_as_many_cells
    # A row with wider gaps is a table of aligned numbers, or a drawing with a blank floor.
    if has_as_many_cells and any(map(is_number, cells)):
        return True
    return len(numbers) == len(row) or len(numbers.rstrip()) == len(row.rstrip())


def _find_text_around_grid(lines: Sheet, legend: Legend) -> StrayLines | None:
    """Take one row near the middle as typical, and go up and down while rows resemble it."""
    numbered = enumerate(row[:MAX_HEADING_LENGTH].rstrip() for row in lines.rows())
    first_rows = list(islice(numbered, _MAX_STRAY_LINES))
    last_rows = deque(numbered, maxlen=_MAX_STRAY_LINES)
    rows = {number: row for number, row in [*first_rows, *last_rows] if row}
    if not rows:
        return None
    without_prose = [number for number in rows if not PROSE.search(rows[number])] or list(rows)
    middle = without_prose[len(without_prose) // 2]

    def is_in_grid(number: int) -> bool:
        return _resembles(rows[number], rows[middle], legend)

    top = min(takewhile(is_in_grid, (number for number in reversed(rows) if number <= middle)))
    bottom = max(takewhile(is_in_grid, (number for number in rows if number >= middle)))
    header = range(0) if is_in_grid(min(rows)) else range(top)
    footer = range(0) if is_in_grid(max(rows)) else range(bottom + 1, lines.height)
    return StrayLines(header, range(top, bottom + 1), footer) if header or footer else None


def _resembles(line: str, row: str, legend: Legend) -> bool:
    """Whether a line could belong to the same grid as `row`, perhaps with a typing mistake."""
    if any(fence in line and fence[0] not in row for fence in _FENCES):
        return False
    fields = FIELD.findall(line)
    cells = FIELD.findall(row)
    characters = "".join(fields)
    foreign = [character for character in characters if character not in row]
    if all(role_of(character, legend) or not character.isalnum() for character in foreign):
        return True
    if len(fields) == len(cells) > 1:
        names = {field for field in fields if field[0].isalpha() or _DIMENSIONS.search(field)}
        are_column_names = len(names.difference(cells)) == len(fields)
        return not are_column_names and last_consecutive_number(fields) is None
    has_same_shape = len(fields) == len(cells) and len(characters) == len(row.strip())
    has_words = WORD.search(line) or _DIMENSIONS.search(line)
    could_be_a_comment = has_words or characters.isdigit() or len(line) > len(row)
    return has_same_shape or not could_be_a_comment or 2 * len(foreign) < len(characters)
