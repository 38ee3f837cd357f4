"""What may stand around a grid, and what may not.

It may have a title, lines that give its size, and the row and column labels of pandas and R.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice, takewhile

import attrs

from ratmaze._formats.text.legend import Legend, Role, given_roles, role_of
from ratmaze._formats.text.sheet import Sheet, join_rows, line_at
from ratmaze._formats.text.splitting import SEPARATORS
from ratmaze._formats.text.tokens import TokenEncoder
from ratmaze.errors import ParseError, option

_SIZE = re.compile(r"""["\s]*[(\[]?(\d{1,18})(?:["\s,;xX\u00d7]+(\d{1,18}))?[])]?["\s,;]*""")
_SIDE = re.compile(r"""["\s]*(?:(?:rows|col(?:umn)?s|height|width)\W+)?(\d{1,18})["\s,;]*""", re.I)
_WORD = re.compile(r"[^\W\d_]{2,}")
_BY = re.compile(r"\d[x\u00d7]\d")  # as in 10x10
_PROSE = re.compile(r"([a-z])(?!\1)([a-z])(?!\1|\2)[a-z]")  # a row seldom has three such letters
_FIELD = re.compile(r'[^\s,;"]+')
_MOST_READ = 500
_MOST_STRAY = 100  # lines
# Grids use 2 and 3 for their ends and paths, so a count that stands alone must go past them.
_LEAST_LAST_LABEL = 4
_MOST_LABELS_CHECKED = 100


def declared_size(lines: Sheet, legend: Legend) -> tuple[tuple[int, int], Sheet] | None:
    """The two sides that the first line or two declare, in either order, and the lines below."""
    first, second, third, *_ = [row.rstrip(" ,;\t") for row in islice(lines.rows(), 3)] + ["", ""]
    if len(first) > _MOST_READ or lines.height == 1:
        return None
    if (one := _SIDE.fullmatch(first)) and (other := _SIDE.fullmatch(second[:_MOST_READ])):
        is_like_cells = second.isdigit() and (third.isdigit() or could_be_a_row(second, legend))
        if lines.height > 2 and not (is_like_cells and len(second) >= len(third)):
            return (int(one[1]), int(other[1])), lines.below_first().below_first()
    found = _SIZE.fullmatch(first)  # one number is a square
    return found and ((int(found[1]), int(found[2] or found[1])), lines.below_first())


def could_be_a_row(line: str, legend: Legend) -> bool:
    """Whether a line of numbers holds nothing but known symbols."""
    numbers = re.findall(r"\d+", line)
    return all(role_of(x, legend) or all(role_of(digit, legend) for digit in x) for x in numbers)


def could_be_a_title(line: str, below: str, legend: Legend) -> bool:
    """Whether a line holds a word, and is not just a row with a slip in it."""
    line = line.strip()[:_MOST_READ]
    words = [word for word in _WORD.findall(line) if word.lower() not in ("true", "false")]
    if all(role_of(word, legend) or all(role_of(x, legend) for x in word) for word in words):
        return False
    fields = _FIELD.findall(line)
    known = sum(bool(role_of(field, legend)) for field in fields)
    if len(fields) == len(_FIELD.findall(below[:_MOST_READ])) > 1 and 2 * known >= len(fields):
        return False
    inked = "".join(fields)
    shared = [x for x in inked if x in below and (role_of(x, legend) or not x.isalpha())]
    return 2 * len(shared) < len(inked)


def check_title(lines: Sheet, cells: Sheet, roles: dict[str, Role]) -> None:
    """Refuse to drop the first of the lines as a title, if it could be a row of the grid below."""
    title, symbols = lines.first, {cells.name(symbol): role for symbol, role in roles.items()}
    walls = [symbol for symbol, role in symbols.items() if role == "wall" and symbol in title]
    touches_the_grid = isinstance(cells.origin, int) and cells.origin == lines.offset(1)
    if walls:
        column, likeness = title.index(walls[0]), f"holds the wall symbol {walls[0]!r}"
    elif cells.separator and touches_the_grid and _fits_the_table(title, cells, symbols):
        column, likeness = 0, "has fields like those of the table"
    elif not cells.separator and _fits_the_drawing(title, len(cells.first), symbols):
        column, likeness = 0, "is as wide as the grid"
    else:
        return
    problem = f"this line {likeness}, so it could be a title or a row; remove it, or correct it"
    raise lines.error(0, problem, column)


def _fits_the_table(title: str, cells: Sheet, symbols: dict[str, Role]) -> bool:
    width, separator = len(cells.first), cells.separator
    if separator == " " and "\t" not in title:
        # A title is words between blanks as well, so their number alone says nothing.
        words = title.split()
        is_prose = len(set(words)) == len(words) > 1 and symbols.keys().isdisjoint(words)
        return len(words) == width and not is_prose
    separator = separator.replace(" ", "\t")
    written = title if " " in symbols else title.rstrip(f" {separator}")
    fields = [field.strip(' "') or " " for field in written.split(separator)]
    return len(fields) == width or not symbols.keys().isdisjoint(fields)


def _fits_the_drawing(title: str, width: int, symbols: dict[str, Role]) -> bool:
    words = title.strip()
    if len(words) != width:
        return " " in symbols and len(title) == width
    roles = symbols.values()
    holds_the_start = "S" in words and "goal" in roles and "start" not in roles
    holds_a_symbol = any(x in words for x in symbols if x != " " and not x.isalpha())
    is_prose = " " in words or (words.isalnum() and words.istitle())
    return holds_the_start or holds_a_symbol or not is_prose


def stray_lines(
    lines: Sheet, legend: Legend, read: Callable[[Sheet, Legend], object]
) -> ParseError | None:
    """For lines that did not read, an error at the whole header or trailer that explains it."""
    numbered = enumerate(row[:_MOST_READ].rstrip() for row in lines.rows())
    rows = dict([*islice(numbered, _MOST_STRAY), *deque(numbered, _MOST_STRAY)])
    inked = [number for number, row in rows.items() if row] or [0]
    drawn = [number for number in inked if not _PROSE.search(rows[number])] or inked
    middle = drawn[len(drawn) // 2]
    like = {number: not _is_unlike(rows[number], rows[middle], legend) for number in inked}
    first = min(takewhile(like.get, (x for x in reversed(inked) if x <= middle)))
    last = max(takewhile(like.get, (x for x in inked if x >= middle)))
    spans = {} if like[inked[0]] else {"a header": range(first)}
    spans |= {} if like[inked[-1]] else {"a trailer": range(last + 1, lines.height)}
    if not spans:
        return None
    top = lines.error(0, "").line or 1
    places = (
        f"lines {top + x[0]} to {top + x[-1]}" if len(x) > 1 else f"line {top + x[0]}"
        for x in spans.values()
    )
    message = (
        f"this is unlike the rows of the grid; if it is {' with '.join(spans)}, remove "
        f"{' and '.join(places)}; otherwise correct it, or name its symbols with {option('legend')}"
    )
    try:
        # One error tells all that is to be done, so the rows that would be left are read too.
        left = join_rows(islice(lines.rows(), first, last + 1))
        read(Sheet(lines.source, left, lines.offset(first)), legend)
    except ParseError as error:
        message += f". The grid has a fault too, at {error}"
    return lines.error(next(iter(spans.values())).start, message)


def _is_unlike(line: str, row: str, legend: Legend) -> bool:
    fields, cells = _FIELD.findall(line), _FIELD.findall(row)
    inked = "".join(fields)
    foreign = [x for x in inked if x not in row]
    if all(role_of(x, legend) or not x.isalnum() for x in foreign):
        return False
    if len(fields) == len(cells) > 1:
        names = {x for x in fields if x[0].isalpha() or _BY.search(x)}.difference(cells)
        return _last_of_count(fields) is not None or len(names) == len(fields)  # column labels
    has_its_shape = len(fields) == len(cells) and len(inked) == len(row.strip())
    is_remark = inked.isdigit() or _WORD.search(line) or _BY.search(line) or len(line) > len(row)
    return bool(is_remark) and not has_its_shape and 2 * len(foreign) >= len(inked)


def _last_of_count(labels: Iterable[str]) -> int | None:
    """The last of the labels, if they count up from 0 or from 1."""
    last = None
    for label in labels:
        if label not in (("0", "1") if last is None else (str(last + 1),)):
            return None
        last = int(label)
    return last


def read_labelled(lines: Sheet, legend: Legend) -> Sheet | None:
    """The cells inside a header, an index or both; None for a table that has neither."""
    tokens = TokenEncoder(given_roles(legend))
    separator = next(
        (x for x in SEPARATORS if x in lines.first and x not in tokens.legend_tokens), None
    )
    if lines.height < 2 or (not separator and " " in tokens.legend_tokens):
        return None
    has_header, has_index = _find_labels(lines, separator, legend)
    if not (has_header or has_index):
        return None
    width = len(_header(lines, separator)) - has_index

    def cells(row: str) -> str:
        # Only the empty fields that the header spans are cells.
        spelled = tokens.encode(row.split(separator)[has_index:])
        return spelled.rstrip().ljust(width if has_header else 0) if separator else spelled

    table = (lines.below_first() if has_header else lines).map_rows(cells)
    if has_header and len(table.first) != width:
        problem = f"this header names {width} columns, but the row below has {len(table.first)}"
        raise lines.error(0, f"{problem}; correct one of them")
    return attrs.evolve(table, names=tokens.names, separator=separator or " ")


def _header(lines: Sheet, separator: str | None, most: int = -1) -> list[str]:
    """The fields of the first line, with an empty one for a blank corner; at most `most`."""
    top = lines.first.rstrip(f" {separator or ''}")
    fields = [field.strip(' "') for field in top.split(separator, most)]
    # Where blanks set the cells apart, an empty corner shows only as a deeper indent.
    if not separator and top.startswith(" "):
        below = line_at(lines.body, len(lines.first) + 1)
        if len(top) - len(top.lstrip()) > len(below) - len(below.lstrip()):
            fields.insert(0, "")
    return fields[:most] if most > 0 else fields


def _find_labels(lines: Sheet, separator: str | None, legend: Legend) -> tuple[bool, bool]:
    """Whether there is a header, and whether there is an index."""

    def index(skipped: int) -> int | None:
        rows = islice(lines.rows(), skipped, None)
        return _last_of_count((row.split(separator, 1) or [""])[0].strip(' "') for row in rows)

    def is_name(label: str) -> bool:
        return not role_of(label, legend) and any(
            x.isalpha() and not role_of(x, legend) for x in set(label)
        )

    def stands_alone(last: int | None) -> bool:
        return last is not None and last >= _LEAST_LAST_LABEL and not role_of(str(last), legend)

    corner, *names = header = _header(lines, separator, _MOST_LABELS_CHECKED)
    named = len(set(names)) == len(names) > 0 and all(map(is_name, names))
    last_col = _last_of_count(names)
    if (not corner or is_name(corner)) and (named or last_col is not None):
        last_row = index(1)
        # Zeros and ones could be cells, unless a blank corner stands above a floor of zeros.
        counts_past_1 = max(last_row or 0, last_col or 0) > 1
        starts_at_0 = last_row == lines.height - 2
        if last_row is not None and (counts_past_1 or (starts_at_0 and not corner)):
            return True, True
        if not corner and (last_col or 0) > 1 and not role_of("2", legend):
            raise lines.error(
                0,
                "this line numbers the columns, but the first column does not number every row "
                "below it in turn; correct it, or write the table with no header and no index",
            )
    return stands_alone(_last_of_count(header)), stands_alone(index(0))
