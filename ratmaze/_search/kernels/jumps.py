"""Jump point search (Harabor and Grastien 2011), for eight moves on open maps.

**Idea.** Open ground has many equally short paths. Only the one that makes its diagonal moves first
is followed; `pruning` gives the rules, for every corner rule. That path needs to turn only at a
*jump point*, which is a cell with a forced neighbor. A* expands nothing but jump points, and
``bytes.find`` scans the straight lines between them.

The published algorithm also stops a scan at the goal. Here the scans ignore the goal, so that their
results can be cached. Instead, each expanded jump point is tested for a direct path to the goal.

**Invariant.** From a jump point to its successor, or to the goal, the path is some diagonal moves
and then some straight moves. So its cost is the octile distance, which is also the heuristic. So
the cost of the first direct path to the goal equals the lowest priority, and no path is cheaper.

**Tables.**

- `cost_so_far` and `parents` are those of A*, and hold only jump points.
- `_Pruning` tells from a cell's wall mask whether it is a jump point, and which directions to try.
- `_scan_stops` has a byte for each cell and straight direction, which is 1 where a scan must stop.
- The cache maps a jump point and its direction of arrival to its successors.
"""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple, TypeAlias

import attrs

from ratmaze._core.caching import cached
from ratmaze._core.directions import DIRECTION_INDEXES, OFFSETS, PORTAL, steps_for, walls_around
from ratmaze._core.grid import WALL, Grid, by_columns, split
from ratmaze._core.moves import Moves, Problem
from ratmaze._core.rules import Diagonals, Rules
from ratmaze._search.bounds import diagonal_extra, octile
from ratmaze._search.kernels.local_cache import Entry, LocalCache, local_cache
from ratmaze._search.method import WORK_PER_YIELD, Method, Search
from ratmaze._search.pruning import (
    MAX_DIAGONAL_SHORTCUT,
    MAX_LENGTH_ERROR,
    directions_worth_trying,
    rounded_length,
)
from ratmaze._search.sampling import blind_search_work, sample_of

_CELLS_PER_SETUP_WORK = 20
_WORK_PER_OPEN_CELL = 4
_WORK_PER_GOAL_TEST = 10
_WORK_PER_JUMP_POINT = 10
_WORK_PER_SCAN = 2.5
_MAX_CACHED_STARTS = 256
# A column is slow to read, so walls are looked for only this far above and below the goal.
_MAX_ROWS_FROM_GOAL = 100

_RIGHT, _DOWN, _LEFT, _UP = _STRAIGHT_DIRECTIONS = DIRECTION_INDEXES[::2]
# Cell 0 is part of the frame.
_NO_PARENT = 0

#: A successor: its cell, the cost from its parent, its row, its column and its key in the cache.
#: The key is ``8 * cell + direction of arrival``. A plain tuple is the quickest to unpack.
_Jump: TypeAlias = tuple[int, float, int, int, int]


def search(problem: Problem) -> Search:
    grid, moves, start, [goal] = problem
    width = grid.cols + 2
    goal_row, goal_col = divmod(goal, width)
    wall_above, wall_below, wall_on_left, wall_on_right = _walls_around_goal(grid, goal)
    extra = rounded_length(diagonal_extra(moves))
    cache: LocalCache[list[_Jump]] = local_cache(grid, moves.rules)
    entries = cache.entries

    cost_so_far = {start: 0.0}
    parents = {start: _NO_PARENT}
    # The cost so far is negated in the queue, so that a tie goes to the point nearest the goal.
    start_jump = (start, 0, *divmod(start, width), 0)
    queue: list[tuple[float, float, _Jump]] = [(0, -0.0, start_jump)]
    work = 0.0
    while queue:
        priority, negated_cost, (cell, _, row, col, key) = heappop(queue)
        cell_cost = -negated_cost
        if cell_cost > cost_so_far[cell]:
            continue  # the cell was pushed again later, with a lower cost

        # A direct path to the goal turns in the goal's column or row. It is quick to test whether
        # there is a wall between that turn and the goal, and usually there is.
        rows = abs(row - goal_row)
        cols = abs(col - goal_col)
        if rows > cols:
            turn_offset = rows - cols if row > goal_row else cols - rows
            may_be_clear = wall_above < turn_offset < wall_below
        else:
            turn_offset = cols - rows if col > goal_col else rows - cols
            may_be_clear = wall_on_left < turn_offset < wall_on_right
        if may_be_clear:
            if _has_direct_path(moves, cell, goal, goal_row - row, goal_col - col):
                return _path_through(parents, cell, goal, width)
            work += _WORK_PER_GOAL_TEST

        if cell == start:
            yield len(grid.cells) / _CELLS_PER_SETUP_WORK, 0
            scan = _scan_from_start(moves, start)
            jumps = scan.jumps
            work += scan.work
        else:
            entry = entries.get(key) or _scan_and_store(cache, moves, key)
            jumps = entry.value
            work += entry.work

        for jump in jumps:
            successor, cost, row, col, _ = jump
            cost += cell_cost
            if successor not in cost_so_far or cost < cost_so_far[successor]:
                cost_so_far[successor] = cost
                parents[successor] = cell
                heuristic = octile(abs(row - goal_row), abs(col - goal_col), extra)
                heappush(queue, (cost + heuristic, -cost, jump))
        if work > WORK_PER_YIELD:
            yield work, priority - MAX_LENGTH_ERROR
            work = 0
    return []


def _walls_around_goal(grid: Grid, goal: int) -> tuple[float, float, int, int]:
    """The offsets from the goal to the nearest wall above, below, on the left and on the right.

    An offset is infinite if the wall is more than `_MAX_ROWS_FROM_GOAL` away.
    """
    cells = grid.cells
    width = grid.cols + 2
    reach = _MAX_ROWS_FROM_GOAL * width
    above = cells[goal : max(goal - reach, 0) : -width].find(WALL)
    below = cells[goal : goal + reach : width].find(WALL)
    return (
        -above if above > 0 else -inf,
        below if below > 0 else inf,
        cells.rfind(WALL, 0, goal) - goal,
        cells.find(WALL, goal) - goal,
    )


def _has_direct_path(moves: Moves, cell: int, goal: int, down: int, right: int) -> bool:
    """Whether diagonal moves and then straight ones lead to the goal, which is at this offset.

    If the straight moves are horizontal, the caller has tested them already.
    """
    width = moves.grid.cols + 2
    rows = abs(down)
    cols = abs(right)
    diagonal_step = (-width if down < 0 else width) + (-1 if right < 0 else 1)
    diagonal_count = cols if rows > cols else rows
    if not moves.can_go_diagonally(cell, diagonal_step, diagonal_count):
        return False
    turn = cell + diagonal_count * diagonal_step
    return rows <= cols or WALL not in moves.grid.cells[min(turn, goal) : max(turn, goal) : width]


def _path_through(
    parents: dict[int, int], last_jump_point: int, goal: int, width: int
) -> list[int]:
    """All the cells of the path. They are listed from the goal backward, and then reversed."""
    path = [goal]
    cell = last_jump_point
    end = goal
    while cell != _NO_PARENT:
        down = end // width - cell // width
        right = end % width - cell % width
        vertical_step = width if down > 0 else -width
        horizontal_step = 1 if right > 0 else -1
        diagonal_step = vertical_step + horizontal_step
        if abs(down) > abs(right):
            straight_step = vertical_step
            turn = cell + abs(right) * diagonal_step
        else:
            straight_step = horizontal_step
            turn = cell + abs(down) * diagonal_step
        path += range(end - straight_step, turn - straight_step, -straight_step)
        path += range(turn - diagonal_step, cell - diagonal_step, -diagonal_step)
        end = cell
        cell = parents[cell]
    return path[::-1]


@attrs.define
class _Scan:
    """What the scans from one cell found."""

    jumps: list[_Jump]
    work: float


def _scan_from_start(moves: Moves, start: int) -> _Scan:
    """Starts have a small cache of their own. There are too many to update after each edit."""
    recent: dict[int, _Scan] = moves.cached("jumps from starts", dict)
    scan = recent.get(start)
    if scan is None:
        if len(recent) >= _MAX_CACHED_STARTS:
            recent.clear()
        # As after a portal, every direction is worth trying.
        jumps, line_ends = _scan(moves, start, PORTAL)
        scan = recent[start] = _Scan(jumps, _work_of_scan(line_ends))
    return scan


def _scan_and_store(cache: LocalCache[list[_Jump]], moves: Moves, key: int) -> Entry[list[_Jump]]:
    jump_point, arrival = divmod(key, 8)
    jumps, line_ends = _scan(moves, jump_point, arrival)
    # The result depends on the cells of the lines, and on all the cells that touch them.
    width = moves.grid.cols + 2
    cols = [cell % width for cell in line_ends]
    top = min(line_ends) // width - 1
    bottom = max(line_ends) // width + 1
    entry = Entry(jumps, _work_of_scan(line_ends), top, bottom, min(cols) - 1, max(cols) + 1)
    cache.store(key, entry)
    return entry


def _work_of_scan(line_ends: list[int]) -> float:
    return _WORK_PER_JUMP_POINT + _WORK_PER_SCAN * len(line_ends)


def _scan(moves: Moves, origin: int, origin_arrival: int) -> tuple[list[_Jump], list[int]]:
    """The successors of a cell, and the cells at the ends of all the lines that were scanned."""
    grid = moves.grid
    width = grid.cols + 2
    height = grid.rows + 2
    steps = steps_for(width)
    diagonal_cost = rounded_length(moves.rules.diagonal_cost)
    wall_masks = walls_around(grid)
    is_jump_point, _, directions_to_try = _pruning_for(moves.rules.diagonals)
    stops_right, stops_down, stops_left, stops_up = _scan_stops(grid, moves.rules.diagonals)

    jumps: list[_Jump] = []
    line_ends = [origin]
    # Straight scans begin at the origin, and at each cell of its diagonals. The loop adds those.
    scan_starts = [(origin, 0.0, *divmod(origin, width), origin_arrival)]
    for cell, cost, row, col, arrival in scan_starts:
        for direction in directions_to_try[arrival][wall_masks[cell]]:
            end_row = row
            end_col = col
            if direction == _RIGHT:
                length = stops_right.find(1, cell + 1) - cell
                end_col += length
            elif direction == _LEFT:
                length = cell - stops_left.rfind(1, 0, cell)
                end_col -= length
            elif direction == _DOWN:
                transposed = col * height + row
                length = stops_down.find(1, transposed + 1) - transposed
                end_row += length
            elif direction == _UP:
                transposed = col * height + row
                length = transposed - stops_up.rfind(1, 0, transposed)
                end_row -= length
            else:  # one diagonal move
                end = cell + steps[direction]
                line_ends.append(end)
                down, right = OFFSETS[direction]
                end_cost = cost + diagonal_cost
                if is_jump_point[direction][wall_masks[end]]:
                    jumps.append((end, end_cost, row + down, col + right, 8 * end + direction))
                else:
                    scan_starts.append((end, end_cost, row + down, col + right, direction))
                continue
            end = end_row * width + end_col
            line_ends.append(end)
            if is_jump_point[direction][wall_masks[end]]:
                jumps.append((end, cost + length, end_row, end_col, 8 * end + direction))
    return jumps, line_ends


class _Pruning(NamedTuple):
    """Each table is indexed by the direction of arrival at a cell, and then by its wall mask."""

    is_jump_point: list[bytes]
    #: For a straight direction: 1 at a jump point, and also in front of a wall.
    stops_scan: list[bytes]
    directions_to_try: list[list[tuple[int, ...]]]


@lru_cache
def _pruning_for(diagonals: Diagonals) -> _Pruning:
    # In each row, a byte holds a set of directions as bits.
    rows = split(directions_worth_trying(Rules(diagonals), False, False), 256)
    as_tuple = [tuple([x for x in DIRECTION_INDEXES if (bits >> x) & 1]) for bits in range(256)]
    pruning = _Pruning([], [], [])
    for arrival, row in enumerate(rows):
        on_open_ground = row[0]
        pruning.is_jump_point.append(bytes([bool(bits & ~on_open_ground) for bits in row]))
        pruning.stops_scan.append(bytes([bits != 1 << arrival for bits in row]))
        pruning.directions_to_try.append([as_tuple[bits] for bits in row])
    return pruning


def _build_scan_stops(grid: Grid, diagonals: Diagonals) -> list[bytes]:
    """A table for each straight direction. The vertical ones are transposed, for ``bytes.find``."""
    wall_masks = walls_around(grid)
    transposed_masks = by_columns(wall_masks, grid.width)
    stops_scan = _pruning_for(diagonals).stops_scan
    return [
        wall_masks.translate(stops_scan[_RIGHT]),
        transposed_masks.translate(stops_scan[_DOWN]),
        wall_masks.translate(stops_scan[_LEFT]),
        transposed_masks.translate(stops_scan[_UP]),
    ]


def _update_scan_stops(
    old: list[bytes], changed: Sequence[int], grid: Grid, diagonals: Diagonals
) -> list[bytes]:
    width = grid.width
    height = grid.rows + 2
    wall_masks = walls_around(grid)
    neighbors = {cell + step for cell in changed for step in steps_for(width)}
    new = []
    for direction, stops in zip(_STRAIGHT_DIRECTIONS, map(bytearray, old), strict=True):
        stops_scan = _pruning_for(diagonals).stops_scan[direction]
        is_transposed = direction in (_DOWN, _UP)
        for cell in neighbors:
            index = (cell % width) * height + cell // width if is_transposed else cell
            stops[index] = stops_scan[wall_masks[cell]]
        new.append(bytes(stops))
    return new


_scan_stops = cached(_build_scan_stops, _update_scan_stops)


def _suits(moves: Moves) -> bool:
    # If a diagonal costs as much as two straight moves, the pruning leaves too many moves.
    can_prune = moves.has_diagonals and moves.rules.diagonal_cost <= MAX_DIAGONAL_SHORTCUT
    return can_prune and sample_of(moves.grid).has_open_areas


def _allowance(problem: Problem, distance: float) -> float:
    """About the work that plain A* would need, if its heuristic were of little use."""
    setup = len(problem.grid.cells) / _CELLS_PER_SETUP_WORK
    return 2 * setup + blind_search_work(problem, distance) * _WORK_PER_OPEN_CELL


KERNEL = Method(
    "jumps", frozenset({"diagonals", "diagonal_cost"}), _suits, search, _allowance, one_goal=True
)
