"""Where blanks are the floor, refuse those that could be either cells or layout."""

import re
from itertools import compress
from operator import indexOf, not_

from ratmaze._formats.text.legend import Role, symbols_of
from ratmaze._formats.text.text_rows import Sheet, error_at, line_at

_WRITE_THE_FLOOR = "for cells, write the floor as '.', and otherwise remove the blank margin"
_EMPTY_LINE = "an empty line inside the grid; remove it, and any header above or trailer below"


def refuse_empty_lines(lines: Sheet) -> None:
    if "" in lines.endings and (place := lines.body.find("\n\n")) >= 0:
        raise lines.error(lines.body.count("\n", 0, place) + 1, _EMPTY_LINE)


def check_blank_rows(lines: Sheet, cells: Sheet, indent: int, *, blank_floor: bool) -> None:
    """Refuse a row with no symbol in it, unless it spells out a whole row of blank floor."""
    if 0 not in cells.lengths:
        return
    width = indent + max(cells.lengths)
    blank_lines = dict.fromkeys(compress(lines.rows(), map(not_, cells.rows())))
    # Where blanks are both separator and floor, nothing in such a row tells the two apart.
    may_be_floor = blank_floor and cells.separator != " "
    for line in blank_lines:
        if not (may_be_floor and _is_row_of_floor(line, width, cells.separator)):
            raise lines.error(indexOf(lines.rows(), line), _EMPTY_LINE)


def _fields(line: str) -> int:
    return sum(map(line.count, ",;\t")) + 1


def _is_row_of_floor(line: str, width: int, separator: str) -> bool:
    """Whether a blank line spells out every one of its cells, as spaces or as empty fields."""
    as_spaces = separator in ("", " ") and line == separator.join(" " * width)
    return not line.strip(" ,;\t") and (as_spaces or _fields(line) >= max(width, 2))


def check_edges(lines: Sheet, cells: Sheet, roles: dict[str, Role], indent: int) -> None:
    """Refuse a blank margin, which may be an open edge, unless it surrounds a framed drawing."""
    if re.fullmatch(r"(?:[SG] (?:\n|\Z))++", lines.source):
        return  # a column of ends alone, as the "blocks" style draws it
    width = max(cells.lengths)
    walls = "".join(symbols_of(roles, "wall"))
    margin = _margin(lines, cells.separator, indent, width)
    if margin and (cells.separator or not _is_framed(cells, walls, width)):
        offset, problem = margin
        raise error_at(lines.source, offset, f"{problem}; {_WRITE_THE_FLOOR}")
    if not cells.separator and cells.height > 2:
        _check_outer_rows(cells, walls, width)


def _margin(lines: Sheet, separator: str, indent: int, width: int) -> tuple[int, str] | None:
    """The place and the description of a blank edge that was trimmed from the grid."""
    top, source = lines.offset(0), lines.source
    if indent:
        return top, "the blanks on the left could be an indent or open cells"
    if _spells_more_than(width, lines, separator):
        kind = "empty fields" if separator.strip() else "blanks"
        return top, f"the {kind} on the right could be open cells"
    for offset in top - 1, top + len(lines.body) + 1:
        if 0 <= offset <= len(source) and _is_row_of_floor(
            line_at(source, offset), width, separator
        ):
            start = source.rfind("\n", 0, offset) + 1
            return start, "this blank line could be a row of open cells"
    return None


def _spells_more_than(width: int, lines: Sheet, separator: str) -> bool:
    rows = lines.distinct_rows()
    if separator not in ("", " "):
        return any(row.count(separator) >= width for row in rows)
    # Spaces are left at the ends of lines by accident, so only those on every line count.
    length = 2 * width - 1 if separator else width
    return all(row[-1:] in " ,;\t" and max(len(row), _fields(row)) > length for row in rows)


def _is_framed(cells: Sheet, walls: str, width: int) -> bool:
    """Whether every side is mostly wall, with at most two gaps in all."""
    if min(cells.height, width) < 3 or not walls:
        return False

    def column(col: int) -> str:
        return cells.mapped(lambda row: row[col : col + 1] or " ").body.replace("\n", "")

    top, bottom = cells.first.ljust(width), cells.last.ljust(width)
    clockwise = top, column(width - 1), bottom[::-1], column(0)[::-1]
    if any(2 * _count(walls, side) <= len(side) for side in clockwise):
        return False
    gap_ends = f"[^{re.escape(walls)}][{re.escape(walls)}]"
    return re.subn(gap_ends, "", "".join(clockwise), count=3)[1] <= 2


def _check_outer_rows(cells: Sheet, walls: str, width: int) -> None:
    """Refuse a first or last line that padding would make into a row that nobody drew."""
    body, top, bottom = cells.body, cells.first, cells.last
    indent = "\n" + " " * (width - len(top))
    is_short_wall = len(top) < width and 2 * _count(walls, top) > len(top)
    if is_short_wall and body.count(indent) == cells.height - 1 > body.count(f"{indent} "):
        raise cells.error(0, "every row but this one is indented; indent them all alike")
    ends = (0, top, len(top) + 1), (cells.height - 1, bottom, len(body) - len(bottom) - 1)
    for number, row, inward in ends if cells.height > 3 else ():
        if len(row) < width - 1 and _count(walls, line_at(body, inward)) >= width - 1 > 2:
            raise cells.error(number, "this short line lies outside the maze's wall; remove it")


def _count(symbols: str, cells: str) -> int:
    return sum(map(cells.count, symbols))
