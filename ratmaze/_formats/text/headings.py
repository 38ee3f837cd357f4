"""The lines that may stand above a grid: a title, and then the grid's size."""

import re
from itertools import islice
from typing import NamedTuple

from ratmaze._formats.text.legend import Legend, Roles, role_of
from ratmaze._formats.text.sheet import Sheet

#: Only this many characters of a line are examined, which keeps the checks fast on wide mazes.
MAX_HEADING_LENGTH = 500
#: Two or more letters.
WORD = re.compile(r"[^\W\d_]{2,}")
#: The text between separators.
FIELD = re.compile(r'[^\s,;"]+')

# "10 20", "10x20", "(10, 20)" or "10", with any quotes and empty fields that a spreadsheet adds.
_SIZE = re.compile(r"""["\s]*[(\[]?(\d{1,18})(?:["\s,;xX\u00d7]+(\d{1,18}))?[])]?["\s,;]*""")
# "10" or "rows: 10".
_DIMENSION = re.compile(
    r"""["\s]*(?:(?:rows|col(?:umn)?s|height|width)\W+)?(\d{1,18})["\s,;]*""", re.I
)


class DeclaredSize(NamedTuple):
    """The height and the width of a grid, in the order written. Files put either one first."""

    first: int
    second: int
    #: The lines below the size.
    below: Sheet

    def matches(self, rows: int, cols: int) -> bool:
        return (self.first, self.second) in ((rows, cols), (cols, rows))

    def has_dimension(self, length: int) -> bool:
        return length in (self.first, self.second)


def declared_size(lines: Sheet, legend: Legend) -> DeclaredSize | None:
    """The size that the first line gives, or the first two lines with one number each."""
    top_lines = [row.rstrip(" ,;\t") for row in islice(lines.rows(), 3)]
    if len(top_lines) == 1 or len(top_lines[0]) > MAX_HEADING_LENGTH:
        return None
    if len(top_lines) == 3:
        first = _DIMENSION.fullmatch(top_lines[0])
        second = _DIMENSION.fullmatch(top_lines[1][:MAX_HEADING_LENGTH])
        if first and second and not _is_row_of_digits(top_lines[1], top_lines[2], legend):
            below = lines.below_first().below_first()
            return DeclaredSize(int(first[1]), int(second[1]), below)
    size = _SIZE.fullmatch(top_lines[0])
    if not size:
        return None
    # A single number is the side of a square.
    return DeclaredSize(int(size[1]), int(size[2] or size[1]), lines.below_first())


def _is_row_of_digits(line: str, next_line: str, legend: Legend) -> bool:
    """Whether a line such as ``10`` is more likely two cells than the number ten."""
    if not line.isdigit() or len(line) < len(next_line):
        return False
    return next_line.isdigit() or could_be_a_row(line, legend)


def could_be_a_row(line: str, legend: Legend) -> bool:
    """Whether all the numbers in a line are known symbols."""
    return all(is_known(number, legend) for number in re.findall(r"\d+", line))


def is_known(word: str, legend: Legend) -> bool:
    """Whether a word is a known token, or a run of known symbols."""
    return bool(role_of(word, legend)) or all(role_of(symbol, legend) for symbol in word)


def could_be_a_title(line: str, row: str, legend: Legend) -> bool:
    """Whether a line holds a word, and differs from the grid's `row` by more than a typo."""
    line = line.strip()[:MAX_HEADING_LENGTH]
    words = [word for word in WORD.findall(line) if word.lower() not in ("true", "false")]
    if all(is_known(word, legend) for word in words):
        return False
    fields = FIELD.findall(line)
    known_fields = [field for field in fields if role_of(field, legend)]
    has_same_fields = len(fields) == len(FIELD.findall(row[:MAX_HEADING_LENGTH])) > 1
    if has_same_fields and 2 * len(known_fields) >= len(fields):
        return False
    characters = "".join(fields)
    shared = [
        character
        for character in characters
        if character in row and (role_of(character, legend) or not character.isalpha())
    ]
    return 2 * len(shared) < len(characters)


def check_title(lines: Sheet, cells: Sheet, roles: Roles) -> None:
    """Refuse to drop the first line as a title, if it could be a row of the grid below it."""
    title = lines.first
    token_roles = {cells.token(symbol): role for symbol, role in roles.items()}
    walls = [token for token, role in token_roles.items() if role == "wall" and token in title]
    touches_the_grid = cells.origin == lines.offset(1)
    column = 0
    if walls:
        column = title.index(walls[0])
        reason = f"holds the wall symbol {walls[0]!r}"
    elif cells.separator and touches_the_grid and _fits_the_table(title, cells, token_roles):
        reason = "has fields like those of the table"
    elif not cells.separator and _fits_the_drawing(title, len(cells.first), token_roles):
        reason = "is as wide as the grid"
    else:
        return
    problem = f"this line {reason}, so it could be a title or a row; remove it, or correct it"
    raise lines.error(0, problem, column)


def _fits_the_table(title: str, cells: Sheet, roles: Roles) -> bool:
    width = len(cells.first)
    if cells.separator == " " and "\t" not in title:
        # A title may have as many words as the table has columns, so also check if it is prose.
        words = title.split()
        is_prose = len(set(words)) == len(words) > 1 and roles.keys().isdisjoint(words)
        return len(words) == width and not is_prose
    separator = cells.separator.replace(" ", "\t")
    if " " not in roles:
        title = title.rstrip(f" {separator}")
    fields = [field.strip(' "') or " " for field in title.split(separator)]
    return len(fields) == width or not roles.keys().isdisjoint(fields)


def _fits_the_drawing(title: str, width: int, roles: Roles) -> bool:
    text = title.strip()
    if len(text) != width:
        return " " in roles and len(title) == width
    grid_lacks_its_start = "goal" in roles.values() and "start" not in roles.values()
    holds_the_start = "S" in text and grid_lacks_its_start
    holds_a_symbol = any(token in text for token in roles if token != " " and not token.isalpha())
    is_prose = " " in text or (text.isalnum() and text.istitle())
    return holds_the_start or holds_a_symbol or not is_prose
