"""Grids whose floor is blank: spaces in a drawing, or empty fields in a table.

Editors trim and add whitespace freely, so a blank may be formatting and not a cell.
Short rows are padded with floor. A blank margin could be an open edge that changes the route, so it
is refused, except where it cannot matter.
"""

from operator import indexOf
from typing import NamedTuple

from ratmaze._core.outline import is_frame
from ratmaze._formats.text.legend import Legend, Roles, symbols_of
from ratmaze._formats.text.roles import assign_roles
from ratmaze._formats.text.sheet import Sheet, error_at, line_at
from ratmaze._formats.text.sheet_to_maze import ParsedGrid, as_rectangle, as_walls, without_overhang
from ratmaze._formats.text.splitting import SEPARATORS, SplitRows

_BLANKS = " " + SEPARATORS
_MARGIN_ADVICE = "for cells, write the floor as '.', and otherwise remove the blank margin"
_EMPTY_LINE = (
    "an empty line inside the grid; remove it, and any header, footer or second maze beyond it"
)


class _Margin(NamedTuple):
    """A blank edge that was trimmed from the grid."""

    offset: int
    problem: str


def refuse_empty_lines(lines: Sheet) -> None:
    if "" in lines.endings and (offset := lines.body.find("\n\n")) >= 0:
        raise lines.error(lines.body.count("\n", 0, offset) + 1, _EMPTY_LINE)


def check_blank_rows(lines: Sheet, split: SplitRows, *, has_blank_floor: bool) -> None:
    """Refuse a row that has no symbol, unless every one of its blank cells is written out."""
    cells = split.cells
    if 0 not in cells.lengths:
        return
    width = split.indent + max(cells.lengths)
    pairs = zip(lines.rows(), cells.rows(), strict=False)
    blank_lines = dict.fromkeys(line for line, row in pairs if not row)
    # If spaces are both the separator and the floor, a blank row does not show its cells.
    may_be_floor = has_blank_floor and cells.separator != " "
    for line in blank_lines:
        if not (may_be_floor and _is_row_of_floor(line, width, cells.separator)):
            raise lines.error(indexOf(lines.rows(), line), _EMPTY_LINE)


def read_padded(lines: Sheet, split: SplitRows, legend: Legend) -> ParsedGrid:
    """Give the cells their roles, and pad short rows with floor."""
    cells = split.cells
    roles = assign_roles(cells, legend)
    roles[" "] = "open"
    if exact := _rectangle_without_walls(cells, roles):
        return ParsedGrid(as_rectangle(exact, roles), roles, legend)

    separator = cells.separator
    written_widths = {
        row.count(separator) + 1 if separator else len(row) - split.indent
        for row in lines.distinct_rows()
    }
    if len(written_widths) > 1:
        trimmed = without_overhang(cells, roles)
        if trimmed is not cells and _is_framed(trimmed, roles):
            cells = trimmed
    width = max(cells.lengths)
    margin = _find_margin(lines, separator, split.indent, width)
    if margin and (separator or not _is_framed(cells, roles)):
        raise error_at(lines.source, margin.offset, f"{margin.problem}; {_MARGIN_ADVICE}")
    if not separator:
        _check_outer_rows(cells, symbols_of(roles, "wall"), width)
    is_padded = min(written_widths) < width
    return ParsedGrid(as_rectangle(cells, roles, pad=True), roles, legend, is_padded=is_padded)


def _rectangle_without_walls(cells: Sheet, roles: Roles) -> Sheet | None:
    """The whole text as cells, if it is an exact rectangle of blanks and ends.

    With no wall to go around, a blank margin cannot shorten a route, so it is kept as written.
    """
    if cells.separator or "wall" in roles.values():
        return None
    whole = Sheet(cells.source, cells.source.removesuffix("\n"))
    return whole if whole.symbols <= roles.keys() and len(whole.lengths) == 1 else None


def _count_fields(line: str) -> int:
    return sum(map(line.count, SEPARATORS)) + 1


def _is_row_of_floor(line: str, width: int, separator: str) -> bool:
    """Whether a line is `width` blank cells, written out as spaces or as empty fields."""
    if line.strip(_BLANKS):
        return False
    is_spaces = separator in ("", " ") and line == separator.join(" " * width)
    return is_spaces or _count_fields(line) >= max(width, 2)


def _find_margin(lines: Sheet, separator: str, indent: int, width: int) -> _Margin | None:
    top = lines.offset(0)
    if indent:
        return _Margin(top, "the blanks on the left could be an indent or open cells")
    if _has_right_margin(lines, separator, width):
        kind = "empty fields" if separator.strip() else "blanks"
        return _Margin(top, f"the {kind} on the right could be open cells")
    source = lines.source
    above = top - 1
    below = top + len(lines.body) + 1
    for offset in above, below:
        exists = 0 <= offset <= len(source)
        if exists and _is_row_of_floor(line_at(source, offset), width, separator):
            line_start = source.rfind("\n", 0, offset) + 1
            return _Margin(line_start, "this blank line could be a row of open cells")
    return None


def _has_right_margin(lines: Sheet, separator: str, width: int) -> bool:
    rows = lines.distinct_rows()
    if separator not in ("", " "):
        return any(row.count(separator) >= width for row in rows)
    # Trailing spaces are often an accident, so they count only if every line has them.
    length = 2 * width - 1 if separator else width
    return all(row[-1:] in _BLANKS and max(len(row), _count_fields(row)) > length for row in rows)


def _is_framed(cells: Sheet, roles: Roles) -> bool:
    """Whether the four sides of the grid are mostly wall."""
    width = max(cells.lengths)

    def column(col: int) -> str:
        return cells.map_rows(lambda row: row[col : col + 1] or " ").body.replace("\n", "")

    sides = cells.first.ljust(width), column(0), column(width - 1), cells.last.ljust(width)
    return is_frame([as_walls(side, roles) for side in sides])


def _check_outer_rows(cells: Sheet, walls: list[str], width: int) -> None:
    """Refuse a short first or last line that padding would turn into a row that nobody drew."""

    def count_walls(row: str) -> int:
        return sum(map(row.count, walls))

    def check_is_inside(number: int, row: str, inner_row: str) -> None:
        if len(row) < width - 1 and count_walls(inner_row) >= width - 1:
            raise cells.error(number, "this short line lies outside the maze's wall; remove it")

    body = cells.body
    top = cells.first
    bottom = cells.last
    is_short_wall = len(top) < width and 2 * count_walls(top) > len(top)
    if cells.height > 2 and is_short_wall:
        # This happens when the first row begins right after the quotes of an indented string.
        indent = "\n" + " " * (width - len(top))
        others = cells.height - 1
        if body.count(indent) == others and body.count(f"{indent} ") < others:
            raise cells.error(0, "every row but this one is indented; indent them all alike")
    if cells.height > 3 and width > 3:
        check_is_inside(0, top, line_at(body, len(top) + 1))
        check_is_inside(cells.height - 1, bottom, line_at(body, len(body) - len(bottom) - 1))
