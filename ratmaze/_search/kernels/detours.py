"""Hadlock's minimum-detour algorithm (1977) on rows of bits, for four moves among scattered walls.

**Idea.** A *detour* is a move away from the goal. The length of a path is the Manhattan distance
plus twice its number of detours, so a shortest path is one with the fewest detours.

**Invariant.** *Level* k holds the cells that can be reached with k detours, and no fewer. Its
*seeds* are the cells that are one detour from level k - 1. The rest of it is all that the seeds
reach by moves toward the goal.

Each row is an integer, with a bit for each cell. Adding the seeds to the open cells makes a carry
run from each seed to the next wall, which fills the row. A *sweep* does that for one row after
another, toward the goal's row.

A carry runs only toward higher bits, and it must run toward the goal from both sides. So a row is
*folded*: the part on the right of the goal is reversed. With the goal in column 3 of 6::

    bit      0  1  2  3  4  5  6  7  8
    column   #  1  2  3  #  6  5  4  3      (# is the frame; the goal's column appears twice)

**Tables.** Each maps a row's number to folded bits: `unvisited` has the open cells that are in no
level yet, `seeds` has the seeds still to be used, and ``levels[k]`` has the cells of level k.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from ratmaze._core.bits import open_bits
from ratmaze._core.caching import Memo, cached
from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves, Problem
from ratmaze._search.method import Method, Search
from ratmaze._search.sampling import blind_search_work, sample_of

#: A set of cells. It maps a row's number to the folded bits of the cells in that row.
_Cells: TypeAlias = dict[int, int]

# With a smaller share of open cells, the regions are small and paths need many detours.
_MIN_OPENNESS = 0.63
# The work of filling one row is ``_WORK_PER_ROW + column count / _COLS_PER_WORK``.
_WORK_PER_ROW = 14
_COLS_PER_WORK = 400


def search(problem: Problem) -> Search:
    grid, _, start, [goal] = problem
    width = grid.width
    work_per_row = _WORK_PER_ROW + grid.cols / _COLS_PER_WORK
    start_row, start_col = divmod(start, width)
    goal_row, goal_col = divmod(goal, width)
    manhattan = abs(start_row - goal_row) + abs(start_col - goal_col)
    yield abs(start_row - goal_row) * work_per_row / 2, manhattan  # to convert those rows to bits

    unvisited = _folded_rows(grid, goal_col)
    goal_col_bits = 1 << goal_col
    if goal_col < grid.cols:
        goal_col_bits |= 1 << width  # its second bit, at the end of the reversed part
    start_bit = start_col if start_col <= goal_col else width + goal_col - start_col
    seeds = {start_row: 1 << start_bit}
    levels: list[_Cells] = []
    while seeds:
        seed_row_count = len(seeds)
        level = _fill_level(seeds, unvisited, goal_row, goal_col_bits)
        levels.append(level)
        if level.get(goal_row, 0) & goal_col_bits:
            return _walk_back(levels, start, goal, width)
        yield (len(level) + 2) * work_per_row + 2 * seed_row_count, manhattan + 2 * len(levels)
        seeds = _one_detour_from(level, goal_row)
    return []


def _fill_level(seeds: _Cells, unvisited: _Cells, goal_row: int, goal_col_bits: int) -> _Cells:
    """The cells that the seeds reach by moves toward the goal. They are removed from `unvisited`.

    This empties `seeds`.
    """
    level: _Cells = {}
    rows = sorted(seeds)
    above_count = bisect_left(rows, goal_row)
    outermost_first = chain(rows[:above_count], reversed(rows[above_count:]))
    # A sweep also takes the seeds of the rows that it passes, so those rows begin no sweep.
    for row in filter(seeds.__contains__, outermost_first):
        toward_goal = 1 if row < goal_row else -1
        filled = 0
        while True:
            available = unvisited[row]
            filled = (filled | seeds.pop(row, 0)) & available
            if not filled:
                break
            filled |= ((available + filled) ^ available) & available  # the bits that a carry passed
            if filled & goal_col_bits:
                filled |= goal_col_bits
            unvisited[row] = available ^ filled
            if row == goal_row:  # sweeps end here, both from above and from below
                level[row] = level.get(row, 0) | filled
                break
            level[row] = filled
            row += toward_goal
    return level


def _one_detour_from(level: _Cells, goal_row: int) -> _Cells:
    """The cells that are one move farther from the goal. Some may be walls, or visited already."""
    seeds: _Cells = {}
    for row, bits in level.items():
        seeds[row] = seeds.get(row, 0) | bits >> 1
        outer_row = row - 1 if row < goal_row else row + 1
        seeds[outer_row] = seeds[outer_row] | bits if outer_row in seeds else bits
    if goal_row in level:  # from the goal's row, a move up is a detour too
        seeds[goal_row - 1] = seeds.get(goal_row - 1, 0) | level[goal_row]
    return seeds


def _walk_back(levels: list[_Cells], start: int, goal: int, width: int) -> list[int]:
    """The path, found from the goal backward.

    A cell's parent is a neighbor in the same level that is farther from the goal, if there is one.
    Otherwise the cell was a seed, and its parent is nearer to the goal, in the level before.
    """
    goal_row, goal_col = divmod(goal, width)
    row = goal_row
    col = goal_col
    mirror = width + goal_col  # in the reversed part, a column's bit is this minus the column
    level = levels.pop()
    path = [goal]
    while path[-1] != start:
        bit = col if col <= goal_col else mirror - col
        if row <= goal_row and (level.get(row - 1, 0) >> bit) & 1:
            row -= 1
        elif col <= goal_col and (level[row] >> (bit - 1)) & 1:
            col -= 1
        elif row >= goal_row and (level.get(row + 1, 0) >> bit) & 1:
            row += 1
        elif col >= goal_col and (level[row] >> (mirror - col - 1)) & 1:
            col += 1
        else:
            level = levels.pop()
            if col != goal_col and (level.get(row, 0) >> (bit + 1)) & 1:
                col += 1 if col < goal_col else -1
            else:
                row += 1 if row < goal_row else -1
        path.append(row * width + col)
    return path[::-1]


class _RowBits(NamedTuple):
    """Each maps a row's number to the bits of its open cells, which are made on first use."""

    left_to_right: Memo[int, int]
    right_to_left: Memo[int, int]


def _build_row_bits(grid: Grid) -> _RowBits:
    cells = grid.cells
    width = grid.width
    return _RowBits(
        Memo(lambda row: open_bits(cells[row * width : (row + 1) * width])),
        Memo(lambda row: open_bits(cells[row * width : (row + 1) * width], from_the_end=True)),
    )


def _update_row_bits(old: _RowBits, changed: Sequence[int], grid: Grid) -> _RowBits:
    new = _build_row_bits(grid)
    for new_rows, old_rows in zip(new, old, strict=True):
        new_rows.update(old_rows)
        for cell in changed:
            new_rows.pop(cell // grid.width, None)
    return new


_row_bits = cached(_build_row_bits, _update_row_bits)


def _folded_rows(grid: Grid, goal_col: int) -> _Cells:
    """All the open cells. Each row is folded when it is first used."""
    left_to_right, right_to_left = _row_bits(grid)
    if goal_col == grid.cols:  # there is no column on the right of the goal
        return Memo(left_to_right.__getitem__)
    left_length = goal_col + 1
    left_mask = (1 << left_length) - 1
    right_mask = (1 << (grid.width - goal_col)) - 1

    def fold(row: int) -> int:
        return (left_to_right[row] & left_mask) | (right_to_left[row] & right_mask) << left_length

    return Memo(fold)


def _suits(moves: Moves) -> bool:
    sample = sample_of(moves.grid)
    return sample.has_scattered_walls and sample.openness > _MIN_OPENNESS


KERNEL = Method("detours", frozenset(), _suits, search, blind_search_work, one_goal=True)
