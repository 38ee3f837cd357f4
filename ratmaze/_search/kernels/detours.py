"""Hadlock's minimum-detour search on rows of bits, for four moves among scattered walls.

A path's length is the Manhattan distance plus twice its *detours*, the moves away from the goal.
So level k, the cells first reached with k detours, is whatever can be reached by moves toward the
goal from one move off level k - 1. Each row is an integer, and the carry of one addition floods it
from every seed to the next wall; one sweep of the rows toward the goal's row settles a level.

A carry runs only toward higher bits. So a row is *folded*: first the columns up to the goal's,
then a gap, then the columns from the far side back to the goal's, which therefore stands twice.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain

from ratmaze._core.bits import open_bits
from ratmaze._core.caching import Memo, cached
from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves, Problem
from ratmaze._search.method import Method, Search
from ratmaze._search.sampling import blind_search_work, sample_of

Level = dict[int, int]  # from a row to the bits of its cells
Rows = Memo[int, int]

_LEAST_OPENNESS = 0.63  # among denser walls than this, regions are small and detours many
_WORK_PER_SWEEP = 14  # of one row, plus one more for every so many columns:
_COLS_PER_WORK = 400


def _build_rows(grid: Grid) -> tuple[Rows, Rows]:
    """The bits of each row, forward and backward."""
    cells, width = grid.cells, grid.width
    return (
        Memo(lambda row: open_bits(cells[row * width : (row + 1) * width])),
        Memo(lambda row: open_bits(cells[row * width : (row + 1) * width], from_the_end=True)),
    )


def _mend_rows(old: tuple[Rows, Rows], changed: Sequence[int], grid: Grid) -> tuple[Rows, Rows]:
    both = _build_rows(grid)
    for rows, known in zip(both, old, strict=True):
        rows.update(known)
        for cell in changed:
            rows.pop(cell // grid.width, None)
    return both


_rows_both_ways = cached(_build_rows, _mend_rows)


def _folded_rows(grid: Grid, goal_col: int) -> Rows:
    forward, backward = _rows_both_ways(grid)
    left, right = (2 << goal_col) - 1, (1 << grid.width - goal_col) - 1
    if goal_col == grid.cols:  # no column lies beyond the goal's
        return Memo(forward.__getitem__)
    return Memo(lambda row: forward[row] & left | (backward[row] & right) << goal_col + 1)


def search(problem: Problem) -> Search:
    grid, _, start, [goal] = problem
    width, work_per_sweep = grid.width, _WORK_PER_SWEEP + grid.cols / _COLS_PER_WORK
    (start_row, start_col), (goal_row, goal_col) = divmod(start, width), divmod(goal, width)
    apart = abs(start_row - goal_row) + abs(start_col - goal_col)
    yield abs(start_row - goal_row) * work_per_sweep / 2, apart  # to make those rows into bits
    free = _folded_rows(grid, goal_col)
    seam = 1 << goal_col | (goal_col < grid.cols) << width  # the goal's column, in both halves
    levels: list[Level] = []
    seeds = {start_row: 1 << _bit(start_col, goal_col, width)}
    while seeds:
        level: Level = {}
        rows = sorted(seeds)
        above = bisect_left(rows, goal_row)
        # From the outside in; a sweep takes up the seeds of the rows that it passes.
        for row in filter(seeds.__contains__, chain(rows[:above], reversed(rows[above:]))):
            toward, inflow = 1 if row < goal_row else -1, 0
            while inflow := (inflow | seeds.pop(row, 0)) & (room := free[row]):
                inflow |= (room + inflow ^ room) & room
                if inflow & seam:
                    inflow |= seam
                free[row] = room ^ inflow
                if row == goal_row:
                    level[row] = level.get(row, 0) | inflow
                    break
                level[row] = inflow
                row += toward
        levels.append(level)
        if level.get(goal_row, 0) & seam:
            return _walk_back(levels, start, goal, width)
        yield (len(level) + 2) * work_per_sweep + 2 * len(rows), apart + 2 * len(levels)
        seeds = _one_detour_from(level, goal_row)
    return []


def _bit(col: int, goal_col: int, width: int) -> int:
    return col if col <= goal_col else width + goal_col - col


def _one_detour_from(level: Level, goal_row: int) -> Level:
    seeds: Level = {}
    for row, bits in level.items():
        seeds[row] = seeds.get(row, 0) | bits >> 1
        away = row - 1 if row < goal_row else row + 1
        seeds[away] = seeds[away] | bits if away in seeds else bits
    if goal_row in level:  # from the goal's row, both ways lead away
        seeds[goal_row - 1] = seeds.get(goal_row - 1, 0) | level[goal_row]
    return seeds


def _walk_back(levels: list[Level], start: int, goal: int, width: int) -> list[int]:
    """Each cell was entered from farther out in its level, or from farther in, a level down."""
    goal_row, goal_col = row, col = divmod(goal, width)
    level, path, mirror = levels.pop(), [goal], width + goal_col
    while path[-1] != start:
        bit = col if col <= goal_col else mirror - col
        if row <= goal_row and level.get(row - 1, 0) >> bit & 1:
            row -= 1
        elif col <= goal_col and level[row] >> bit - 1 & 1:
            col -= 1
        elif row >= goal_row and level.get(row + 1, 0) >> bit & 1:
            row += 1
        elif col >= goal_col and level[row] >> mirror - col - 1 & 1:
            col += 1
        else:
            level = levels.pop()
            if col != goal_col and level.get(row, 0) >> bit + 1 & 1:
                col += 1 if col < goal_col else -1
            else:
                row += 1 if row < goal_row else -1
        path.append(row * width + col)
    return path[::-1]


def _suits(moves: Moves) -> bool:
    sample = sample_of(moves.grid)
    return sample.has_scattered_walls and sample.openness > _LEAST_OPENNESS


KERNEL = Method("detours", frozenset(), _suits, search, blind_search_work, one_goal=True)
