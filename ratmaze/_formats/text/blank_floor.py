"""Where blanks are the floor, tell them from layout and from the outside, or refuse them."""

import re
from itertools import compress
from operator import indexOf, not_

from ratmaze._core.bits import cells_from, open_bits
from ratmaze._core.outline import is_frame, outside
from ratmaze._formats.text.legend import Role, symbols_of
from ratmaze._formats.text.sheet import Sheet, error_at, line_at
from ratmaze._formats.text.sheet_to_maze import as_walls, squared, with_own_ends, without_overshoot
from ratmaze.analysis.connectivity import regions
from ratmaze.maze import Changes, Maze, MazeOptions, grid_of

_PROBE = 2  # cells across, which is too wide for a drawing's passages
_MOST_GAPS = 100  # doors and notches; open ground has more, and is spared the search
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


def padded(lines: Sheet, cells: Sheet, roles: dict[str, Role], indent: int) -> tuple[Sheet, bool]:
    """The cells as a rectangle, and whether any of them were left unwritten.

    A blank margin may be an open edge, so it is refused unless it surrounds a framed drawing.
    """
    if re.fullmatch(r"(?:[SG] (?:\n|\Z))++", lines.source):
        return cells, False  # a column of ends alone, as the "blocks" style draws it
    cut = without_overshoot(cells, roles) if len(lines.lengths) > 1 else cells
    cells = cut if cut is not cells and _is_framed(cut, roles) else cells
    width, separator = max(cells.lengths), cells.separator
    margin = _margin(lines, separator, indent, width)
    if margin and (separator or not _is_framed(cells, roles)):
        offset, problem = margin
        raise error_at(lines.source, offset, f"{problem}; {_WRITE_THE_FLOOR}")
    if not separator and cells.height > 2:
        _check_outer_rows(cells, "".join(symbols_of(roles, "wall")), width)
    rows = lines.distinct_rows()
    written = min(row.count(separator) + 1 if separator else len(row) - indent for row in rows)
    return squared(cells, roles, pad=True), written < width


def kept_inside(maze: Maze, options: MazeOptions) -> Maze:
    """A padded maze with no default end, and no route, in what lies outside its wall."""
    unset: Changes = {"start": None} if maze.start == (0, 0) else {}
    if maze.goals == ((maze.rows - 1, maze.cols - 1),):
        unset["goal"] = None
    maze, width = with_own_ends(maze, options, unset), maze.cols + 2 * _PROBE
    rim = bytes(_PROBE * width + _PROBE)
    cells = rim + bytes(2 * _PROBE).join(grid_of(maze).unframe(grid_of(maze).cells)) + rim
    beyond = outside(floor := open_bits(cells), width, _PROBE)
    gaps = floor & ~beyond & (beyond << 1 | beyond >> 1 | beyond << width | beyond >> width)
    is_inside = cells_from(beyond, len(cells))[len(rim) :]
    ends = [end for end in (maze.start, *maze.goals) if end]
    are_inside = len(ends) > 1 and all(is_inside[row * width + col] for row, col in ends)
    if not (are_inside and 2 <= gaps.bit_count() <= _MOST_GAPS):
        return maze

    def places(bits: int) -> set[tuple[int, int]]:
        found = re.finditer(b"\0", cells_from(bits >> len(rim), len(cells)))
        return set(filter(maze.is_open, (divmod(cell.start(), width) for cell in found)))

    if not (walls := places(beyond)):
        return maze
    # It is an outer wall if a way within it joins the ends, and has two doors with a way round.
    inside = maze.with_walls(walls)
    within = next(region for region in regions(inside) if ends[0] in region)
    doors = {gap for gap in places(gaps) if gap in within}
    if len(doors) != 2 or not within >= set(ends):
        return maze
    without = maze.replace(start=None, goal=None).with_walls(within - doors)
    return inside if any(region >= doors for region in regions(without)) else maze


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


def _is_framed(cells: Sheet, roles: dict[str, Role]) -> bool:
    width = max(cells.lengths)

    def column(col: int) -> str:
        return cells.map_rows(lambda row: row[col : col + 1] or " ").body.replace("\n", "")

    sides = cells.first.ljust(width), column(0), column(width - 1), cells.last.ljust(width)
    return is_frame([as_walls(side, roles) for side in sides])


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
