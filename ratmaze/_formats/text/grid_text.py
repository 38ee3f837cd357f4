"""Read text that shows a grid: set its header aside, and pick the reader for its rows."""

import re

import attrs

from ratmaze._formats import movingai, room_lists
from ratmaze._formats.text import blank_floor, headings, nested_lists, wall_art
from ratmaze._formats.text.legend import DRAWN_WALL, Legend
from ratmaze._formats.text.roles import assign_roles, blank_is_floor
from ratmaze._formats.text.sheet import Sheet
from ratmaze._formats.text.sheet_to_maze import Reading, build, squared, with_marks, with_own_ends
from ratmaze._formats.text.splitting import refuse_if_spaced_out, split_rows, without_empty_ends
from ratmaze._guards import checks
from ratmaze.errors import MazeValueError, ParseError, option
from ratmaze.maze import Maze, MazeOptions


def read_cells(lines: Sheet, legend: Legend | None, options: MazeOptions) -> Maze:
    """The maze of lines as they were written or, if they have a separator, of finished cells."""
    options = options.copy()
    legend = _with_wall(lines.body, legend, options.pop("wall", 1))
    if lines.separator:
        reading = _finish(lines, legend)
    elif not (lines := without_empty_ends(lines, legend)).body:
        raise ParseError("there is no maze here, only empty lines", 1, 1)
    elif movingai.is_map(lines):
        options.setdefault("diagonals", "both-open")
        reading = _finish(*movingai.read_map(lines, legend))
    else:
        reading = _read_titled(lines, legend)
    options = with_marks(reading, options)
    maze = build(reading, options)
    rooms = maze.rows // 2, maze.cols // 2
    if reading.in_rooms and rooms in room_lists.CONTEST_SHAPES and "o" in lines.last:
        return with_own_ends(maze, options, room_lists.contest_ends(*rooms))
    return blank_floor.kept_inside(maze, options) if reading.is_padded else maze


def _with_wall(text: str, legend: Legend | None, wall: int) -> Legend:
    legend = Legend() if legend is None else checks.instance("legend", legend, Legend)
    if isinstance(wall, str):
        advice = f"for a symbol, pass {option('legend', {'wall': wall})}"
        raise MazeValueError(f"{option('wall')} takes 0 or 1; {advice}")
    if checks.bit("wall", wall) or "0" in (legend.wall or ()):
        return legend
    zero = option("wall", 0)
    if legend.wall is not None:
        raise MazeValueError(f"{zero} and the legend both say what a wall is; pass only one")
    if not re.search("[01]|true|false", text, re.IGNORECASE):
        advice = f"use {option('legend', {'wall': ...})}"
        raise MazeValueError(f"{zero} is for grids of 0 and 1, and this has neither; {advice}")
    return attrs.evolve(legend, wall="0")


def _read_titled(lines: Sheet, legend: Legend) -> Reading:
    if table := headings.read_labelled(lines, legend):
        return _finish(table, legend)
    is_titled = lines.height > 1 and headings.could_be_a_title(lines.first, lines.last, legend)
    if not is_titled or _opens_a_list(lines, legend) or headings.declared_size(lines, legend):
        return _read_sized(lines, legend)
    below = without_empty_ends(lines.below_first(), legend)
    if table := headings.read_labelled(below, legend):
        return _finish(table, legend)
    reading = _read_sized(below, legend)
    headings.check_title(lines, reading.cells, reading.roles)
    return reading


def _opens_a_list(lines: Sheet, legend: Legend) -> bool:
    start = nested_lists.list_start(lines.source, lines.offset(0), legend)
    return start is not None and (lines.source[start] in "[{(" or "=" in lines.first)


def _read_sized(lines: Sheet, legend: Legend) -> Reading:
    if not (declared := headings.declared_size(lines, legend)):
        return _read_grid(lines, legend)
    size, below = declared[0], without_empty_ends(declared[1], legend)
    if could_be_a_row := headings.could_be_a_row(lines.first, legend):
        if size == (1, 1) or not {below.height, below.height // 2} & set(size):
            return _read_grid(lines, legend)
        if whole := _read_if_whole(lines, legend):
            if sorted(size) != sorted([below.height, len(whole.cells.first)]):
                return whole
            problem = "this line could be the size or a row; remove it, or put the size above it"
            raise lines.error(0, problem)
    reading = _read_grid(below, legend)
    shape = reading.cells.height, len(reading.cells.first)
    rooms = shape[0] // 2, shape[1] // 2
    if sorted(size) == sorted(shape) or (reading.in_rooms and sorted(size) == sorted(rooms)):
        return reading
    if could_be_a_row:
        _read_grid(lines, legend)  # a fault of the whole is then the likelier cause
    raise lines.error(
        0,
        f"this line gives the size {size[0]} x {size[1]}, but the grid below is "
        f"{shape[0]} x {shape[1]}; correct it or remove it",
    )


def _read_if_whole(lines: Sheet, legend: Legend) -> Reading | None:
    try:
        reading = _read_grid(lines, legend)
    except ParseError:
        return None
    return None if reading.is_padded else reading


def _read_grid(lines: Sheet, legend: Legend) -> Reading:
    if (start := nested_lists.list_start(lines.source, lines.offset(0), legend)) is not None:
        lines = nested_lists.read_list(lines.source, start, legend)
        if lines.separator or _has_exact_rows(lines):
            refuse_if_spaced_out(lines, legend)
            return _finish(lines, legend)
    try:
        return _read_lines(lines, legend)
    except ParseError as error:
        raise headings.stray_lines(lines, legend, _read_lines) or error from None


def _read_lines(lines: Sheet, legend: Legend) -> Reading:
    blank_floor.refuse_empty_lines(lines)
    if art := wall_art.read_art(lines, legend):
        floor = dict.fromkeys([" ", *(legend.open or ())])
        thin_walls = attrs.evolve(legend, wall=DRAWN_WALL, open=floor)
        return _finish(art, thin_walls)._replace(in_rooms=True)
    cells, indent = split_rows(lines, legend)
    is_blank = blank_is_floor(cells, legend)
    blank_floor.check_blank_rows(lines, cells, indent, blank_floor=is_blank)
    if not is_blank:
        return _finish(cells, legend)
    roles = assign_roles(cells, legend)
    roles[" "] = "open"
    cells, is_padded = blank_floor.padded(lines, cells, roles, indent)
    return Reading(cells, roles, legend, is_padded=is_padded)


def _has_exact_rows(quoted: Sheet) -> bool:
    """Quoted rows of one length state their own width, so none of their spaces is stray."""
    if "|" in quoted.body or len(quoted.lengths) > 1:
        return False
    return any(" " in row[:1] + row[-1:] for row in quoted.distinct_rows())


def _finish(cells: Sheet, legend: Legend) -> Reading:
    roles = assign_roles(cells, legend)
    return Reading(squared(cells, roles), roles, legend)
