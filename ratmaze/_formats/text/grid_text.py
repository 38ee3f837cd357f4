"""Read text that shows a grid: remove its title and size, and choose the reader for its rows."""

import re

import attrs

from ratmaze._formats import movingai, room_lists
from ratmaze._formats.text import blank_floor, headings, nested_lists, other_formats, wall_art
from ratmaze._formats.text.headings import DeclaredSize
from ratmaze._formats.text.labelled_tables import read_labelled
from ratmaze._formats.text.legend import DRAWN_WALL, Legend, tokens_for
from ratmaze._formats.text.padded_outside import with_outside_closed
from ratmaze._formats.text.roles import assign_roles, blank_is_floor
from ratmaze._formats.text.sheet import Sheet
from ratmaze._formats.text.sheet_to_maze import (
    ParsedGrid,
    as_rectangle,
    build_maze,
    with_default_ends,
    with_ends_and_costs,
    without_start_on_goal,
)
from ratmaze._formats.text.splitting import refuse_if_evenly_spaced, split_rows, strip_empty_lines
from ratmaze._formats.text.stray_lines import (
    StrayLines,
    find_number_lines,
    find_numbers_in_padded_grid,
    find_stray_lines,
)
from ratmaze._guards import checks
from ratmaze._maze_options import MazeOptions
from ratmaze.errors import MazeValueError, ParseError, option
from ratmaze.maze import Maze


def read_cells(lines: Sheet, legend: Legend | None, options: MazeOptions) -> Maze:
    """The maze of a sheet. A sheet that has a separator is already split into cells."""
    options = options.copy()
    legend = _with_wall_option(lines.body, legend, options.pop("wall", 1))
    if lines.separator:
        parsed = _read_split_cells(lines, legend)
    else:
        lines = strip_empty_lines(lines, legend)
        if movingai.is_map(lines):
            options.setdefault("diagonals", "both-open")
            terrain = movingai.read_terrain(lines)
            parsed = _read_split_cells(terrain, movingai.terrain_legend(legend))
        else:
            parsed = _read_text(lines, legend)
    options = with_ends_and_costs(parsed, options)
    maze = build_maze(parsed, options)
    rooms = maze.rows // 2, maze.cols // 2
    if parsed.is_wall_art and rooms in room_lists.CONTEST_SHAPES and "o" in lines.last:
        return with_default_ends(maze, options, room_lists.contest_ends(*rooms))
    maze = without_start_on_goal(maze, options)
    return with_outside_closed(maze, options) if parsed.is_padded else maze


def _with_wall_option(text: str, legend: Legend | None, wall: int) -> Legend:
    """The legend, with ``wall=0`` turned into ``Legend(wall="0")``."""
    legend = Legend() if legend is None else checks.instance("legend", legend, Legend)
    if isinstance(wall, str):
        advice = f"for a symbol, pass {option('legend', {'wall': wall})}"
        raise MazeValueError(f"{option('wall')} takes 0 or 1; {advice}")
    if checks.bit("wall", wall) or "0" in tokens_for(legend, "wall"):
        return legend
    wall_0 = option("wall", 0)
    if legend.wall is not None:
        raise MazeValueError(f"{wall_0} and the legend both say what a wall is; pass only one")
    if not re.search("[01]|true|false", text, re.IGNORECASE):
        advice = f"use {option('legend', {'wall': ...})}"
        raise MazeValueError(f"{wall_0} is for grids of 0 and 1, and this has neither; {advice}")
    return attrs.evolve(legend, wall="0")


# Each of the following functions removes one layer, and passes the rest on to the next: the title,
# the size, a list's brackets, and then the separators.


def _read_text(lines: Sheet, legend: Legend) -> ParsedGrid:
    if not lines.body:
        raise ParseError("there is no maze here, only empty lines", 1, 1)
    try:
        return _read_with_title(lines, legend)
    except ParseError as error:
        if _begins_with_list(lines, legend):
            raise
        raise other_formats.other_format_error(lines, legend) or error from None


def _read_with_title(lines: Sheet, legend: Legend) -> ParsedGrid:
    if table := read_labelled(lines, legend):
        return _read_split_cells(table, legend)
    has_title = lines.height > 1 and headings.could_be_a_title(lines.first, lines.last, legend)
    if not has_title or _begins_with_list(lines, legend) or headings.declared_size(lines, legend):
        return _read_with_size(lines, legend)
    below = strip_empty_lines(lines.below_first(), legend)
    if table := read_labelled(below, legend):
        return _read_split_cells(table, legend)
    parsed = _read_with_size(below, legend)
    headings.check_title(lines, parsed.cells, parsed.roles)
    return parsed


def _begins_with_list(lines: Sheet, legend: Legend) -> bool:
    start = nested_lists.list_start(lines, legend)
    return start is not None and (lines.source[start] in "[{(" or "=" in lines.first)


def _read_with_size(lines: Sheet, legend: Legend) -> ParsedGrid:
    size = headings.declared_size(lines, legend)
    if size is None:
        return _read_grid(lines, legend)
    below = strip_empty_lines(size.below, legend)
    could_be_a_row = headings.could_be_a_row(lines.first, legend)
    if could_be_a_row and (parsed := _read_size_as_row(lines, size, below, legend)):
        return parsed
    try:
        parsed = _read_grid(below, legend)
    except ParseError as error:
        raise _wrong_size_error(lines, size, below, legend, error) or error from None
    rows, cols = parsed.cells.height, len(parsed.cells.first)
    if size.matches(rows, cols) or (parsed.is_wall_art and size.matches(rows // 2, cols // 2)):
        return parsed
    if could_be_a_row:
        _read_grid(lines, legend)  # if the line is a row, this raises the more useful error
    raise lines.error(0, _wrong_size_message(size, parsed.cells))


def _read_size_as_row(
    lines: Sheet, size: DeclaredSize, below: Sheet, legend: Legend
) -> ParsedGrid | None:
    """Read a first line such as ``1 0`` as cells; None if it should be tried as the size."""
    matches_the_height = size.has_dimension(below.height) or size.has_dimension(below.height // 2)
    if size.matches(1, 1) or not matches_the_height:
        return _read_grid(lines, legend)
    try:
        parsed = _read_grid(lines, legend)
    except ParseError:
        return None
    if parsed.is_padded:
        return None
    if size.matches(below.height, len(parsed.cells.first)):
        problem = "this line could be the size or a row; remove it, or put the size above it"
        raise lines.error(0, problem)
    return parsed


def _wrong_size_error(
    lines: Sheet, size: DeclaredSize, below: Sheet, legend: Legend, error: ParseError
) -> ParseError | None:
    """If the grid failed with `error` and its declared size is wrong too, the error to raise.

    A wrong size suggests that the text means something else, so it matters more than the symbols.
    """
    is_list = nested_lists.list_start(below, legend) is not None
    if is_list or wall_art.is_art(below, legend) or find_stray_lines(below, legend):
        return None
    try:
        cells = split_rows(below, legend).cells
    except ParseError:
        return None
    if 0 in cells.lengths or any(size.matches(cells.height, width) for width in cells.lengths):
        return None
    fields = headings.FIELD.findall(lines.first)
    if len(fields if cells.separator else lines.first.strip()) in cells.lengths:
        return None  # it is as wide as a row, so it may be a row with unknown symbols
    if other_formats.is_numeric_data(below, legend):
        otherwise = "if the lines below are such a grid, remove the size"
        return other_formats.not_a_grid(lines, _size_mismatch(size, cells), otherwise)
    message = _wrong_size_message(size, cells)
    if not _is_art_without_posts(size, cells):
        message += f". The grid also has an error, at {error}"
    return lines.error(0, message)


def _size_mismatch(size: DeclaredSize, cells: Sheet) -> str:
    return (
        f"this line gives the size {size.first} x {size.second}, but the grid below is "
        f"{cells.height} x {max(cells.lengths)}"
    )


def _wrong_size_message(size: DeclaredSize, cells: Sheet) -> str:
    advice = "correct it or remove it"
    if _is_art_without_posts(size, cells):
        advice = "if it counts rooms, draw + at each corner, or a route can slip between two walls"
    return f"{_size_mismatch(size, cells)}; {advice}"


def _is_art_without_posts(size: DeclaredSize, cells: Sheet) -> bool:
    counts_rooms = size.matches(cells.height // 2, max(cells.lengths) // 2)
    return counts_rooms and "|" in cells.symbols and "+" not in cells.symbols


def _read_grid(lines: Sheet, legend: Legend) -> ParsedGrid:
    start = nested_lists.list_start(lines, legend)
    # Coordinates such as "(0, 1)" above a grid look like the first rows of a list of tuples.
    if start is not None and lines.first.startswith("(") and ")" not in lines.last:
        numbers = find_number_lines(lines)
        if numbers and numbers.header:
            start = None
    if start is not None:
        lines = nested_lists.read_list(lines.source, start, legend)
        if lines.separator or _edge_spaces_are_cells(lines):
            refuse_if_evenly_spaced(lines, legend)
            return _read_split_cells(lines, legend)
    try:
        parsed = _read_lines(lines, legend)
    except ParseError:
        stray = find_stray_lines(lines, legend)
        if stray is None:
            raise
    else:
        stray = find_numbers_in_padded_grid(lines, legend) if parsed.is_padded else None
        if stray is None:
            return parsed
    raise _stray_lines_error(lines, stray, legend)


def _edge_spaces_are_cells(quoted: Sheet) -> bool:
    """Whether quoted rows have one length and spaces at their ends, which must then be cells."""
    if "|" in quoted.body or len(quoted.lengths) > 1:
        return False
    return any(row.startswith(" ") or row.endswith(" ") for row in quoted.distinct_rows())


def _stray_lines_error(lines: Sheet, stray: StrayLines, legend: Legend) -> ParseError:
    """One error for the stray lines, and for any error in the grid between them."""
    message = stray.message(lines)
    grid = strip_empty_lines(stray.grid_lines(lines), legend)
    try:
        # Lines of numbers were found above the grid or below it. _read_grid checks the other side.
        if stray.is_numeric:
            _read_grid(grid, legend)
        else:
            _read_lines(grid, legend)
    except ParseError as error:
        if stray.is_numeric and other_formats.is_numeric_data(grid, legend):
            reason = "it has lines of numbers that are not rows, and the rest has unknown numbers"
            otherwise = f"if the rest is such a grid, remove {stray.line_numbers(lines)}"
            return other_formats.not_a_grid(lines, reason, otherwise)
        message += f". The grid also has an error, at {error}"
    return lines.error(stray.first_row, message)


def _read_lines(lines: Sheet, legend: Legend) -> ParsedGrid:
    blank_floor.refuse_empty_lines(lines)
    if wall_art.is_art(lines, legend):
        floor = dict.fromkeys([" ", *tokens_for(legend, "open")])
        art_legend = attrs.evolve(legend, wall=DRAWN_WALL, open=floor)
        parsed = _read_split_cells(wall_art.read_art(lines, legend), art_legend)
        return attrs.evolve(parsed, is_wall_art=True)
    split = split_rows(lines, legend)
    has_blank_floor = blank_is_floor(split.cells, legend)
    blank_floor.check_blank_rows(lines, split, has_blank_floor=has_blank_floor)
    if has_blank_floor:
        return blank_floor.read_padded(lines, split, legend)
    return _read_split_cells(split.cells, legend)


def _read_split_cells(cells: Sheet, legend: Legend) -> ParsedGrid:
    roles = assign_roles(cells, legend)
    return ParsedGrid(as_rectangle(cells, roles), roles, legend)
