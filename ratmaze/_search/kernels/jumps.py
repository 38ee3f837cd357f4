"""Jump point search (Harabor and Grastien), for eight moves on open maps, under any corner rule.

Of the many equal paths over open ground, only the one that takes its diagonal moves first is
followed, by the tables of `pruning`. It turns only at a *jump point*, where those offer a move that
open ground would not. A* visits nothing else, and ``bytes.find`` scans the lines between them.

What follows a jump point does not depend on the ends, so it is cached. Instead of being found by
the scans, the goal is sighted directly from each jump point.
"""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple, TypeAlias

from ratmaze._core.caching import cached
from ratmaze._core.directions import DIRECTION_INDEXES, OFFSETS, PORTAL, steps_for, walls_around
from ratmaze._core.grid import WALL, Grid, by_columns, split
from ratmaze._core.moves import Moves, Problem
from ratmaze._core.rules import Diagonals, Rules
from ratmaze._search.bounds import diagonal_extra, octile
from ratmaze._search.kernels.local_cache import Box, local_cache
from ratmaze._search.method import WORK_PER_YIELD, Method, Search
from ratmaze._search.pruning import (
    MAX_DIAGONAL_SHORTCUT,
    MAX_LENGTH_ERROR,
    directions_worth_trying,
    rounded_length,
)
from ratmaze._search.sampling import blind_search_work, sample_of

_CELLS_PER_SETUP_WORK = 20
_WORK_PER_OPEN_CELL, _WORK_PER_SIGHTING = 4, 10
_WORK_PER_POINT, _WORK_PER_SCAN = 10, 2.5
_MOST_STARTS_KEPT = 256
_ROWS_LOOKED_AT = 100  # above and below the goal, since a column is slow to read

#: A jump point, the cost to it, its row and column, and eight times it plus the way into it.
Jump: TypeAlias = tuple[int, float, int, int, int]


def search(problem: Problem) -> Search:
    grid, moves, start, [goal] = problem
    cells, width = grid.cells, grid.cols + 2
    goal_row, goal_col = divmod(goal, width)
    top, bottom, left, right = _walls_in_line(cells, width, goal)
    cache, extra = local_cache(grid, moves.rules), rounded_length(diagonal_extra(moves))
    best, parents, known, work = {start: 0.0}, {start: 0}, cache.entries, 0.0
    queue: list[tuple[float, float, Jump]] = [(0, -0.0, (start, 0, *divmod(start, width), PORTAL))]
    while queue:
        total, paid, (cell, _, down, across, key) = heappop(queue)
        if (paid := -paid) > best[cell]:
            continue
        # The way to the goal is clear only if its last, straight leg is.
        down, across = down - goal_row, across - goal_col
        rise, run = abs(down), abs(across)
        if (
            top < (down - run if down > 0 else down + run) < bottom
            if rise > run
            else left < (across - rise if across > 0 else across + rise) < right
        ):
            diagonal = (-width if down > 0 else width) + (-1 if across > 0 else 1)
            if moves.can_go_diagonally(cell, diagonal, times := min(rise, run)):
                turn = cell + times * diagonal
                if rise <= run or WALL not in cells[min(turn, goal) : max(turn, goal) : width]:
                    return _lay_path(parents, cell, goal, width)
            work += _WORK_PER_SIGHTING
        if cell == start:
            yield len(cells) / _CELLS_PER_SETUP_WORK, 0
            jumps, making = _jumps_from_start(moves, start)
        elif entry := known.get(key):
            jumps, making, _ = entry
        else:
            jumps, making, read = _jumps_from(moves, cell, key & 7)
            cache.keep(key, (jumps, making, _box_of(read, width)))
        for jump in jumps:
            point, cost, row, col, _ = jump
            cost += paid
            if point not in best or cost < best[point]:
                best[point], parents[point] = cost, cell
                to_go = octile(abs(row - goal_row), abs(col - goal_col), extra)
                heappush(queue, (cost + to_go, -cost, jump))
        if (work := work + making) > WORK_PER_YIELD:
            yield work, total - MAX_LENGTH_ERROR
            work = 0
    return []


def _jumps_from_start(moves: Moves, start: int) -> tuple[list[Jump], float]:
    """Starts are kept apart from jump points, since there are too many to mend after an edit."""
    recent: dict[int, tuple[list[Jump], float]] = moves.cached("jumps from starts", dict)
    if not (found := recent.get(start)):
        if len(recent) >= _MOST_STARTS_KEPT:
            recent.clear()
        found = recent[start] = _jumps_from(moves, start, PORTAL)[:2]
    return found


def _walls_in_line(cells: bytes, width: int, goal: int) -> tuple[float, float, int, int]:
    """The nearest walls above, below, left and right of the goal, counted from it, if not far."""
    reach = _ROWS_LOOKED_AT * width
    above = cells[goal : max(goal - reach, 0) : -width].find(WALL)
    below = cells[goal : goal + reach : width].find(WALL)
    left, right = cells.rfind(WALL, 0, goal) - goal, cells.find(WALL, goal) - goal
    return -above if above > 0 else -inf, below if below > 0 else inf, left, right


def _lay_path(parents: dict[int, int], cell: int, end: int, width: int) -> list[int]:
    """From each jump point to the next is a diagonal leg and then a straight one."""
    path = [end]
    while cell:
        down, across = end // width - cell // width, end % width - cell % width
        vertical, rise = (width, down) if down > 0 else (-width, -down)
        sideways, run = (1, across) if across > 0 else (-1, -across)
        straight, diagonal = vertical if rise > run else sideways, vertical + sideways
        turn = cell + (run if rise > run else rise) * diagonal
        path += range(end - straight, turn - straight, -straight)
        path += range(turn - diagonal, cell - diagonal, -diagonal)
        end, cell = cell, parents[cell]
    return path[::-1]


class _Turns(NamedTuple):
    """For each way into a cell, tables from the walls around that cell."""

    #: To 1 if it is a jump point.
    forced: list[bytes]
    #: For a straight way, to 1 if it is a jump point or cannot be left the same way.
    halts: list[bytes]
    #: To the ways worth trying from it.
    ways: list[list[tuple[int, ...]]]


@lru_cache
def _turns(diagonals: Diagonals) -> _Turns:
    bits = split(directions_worth_trying(Rules(diagonals), False, False), 256)
    listed = [tuple([way for way in DIRECTION_INDEXES if ways >> way & 1]) for ways in range(256)]
    # The first entry of each table is for open ground.
    forced = [bytes([bool(ways & ~after[0]) for ways in after]) for after in bits]
    halts = [bytes([ways != 1 << way for ways in bits[way]]) for way in DIRECTION_INDEXES]
    return _Turns(forced, halts, [[listed[ways] for ways in after] for after in bits])


def _build_halts(grid: Grid, diagonals: Diagonals) -> list[bytes]:
    """For each straight way, where a scan halts: by rows if it goes across, else by columns."""
    rows = walls_around(grid)
    columns, halts = by_columns(rows, grid.width), _turns(diagonals).halts
    return [(columns if way % 4 else rows).translate(halts[way]) for way in DIRECTION_INDEXES[::2]]


def _mend_halts(
    old: list[bytes], changed: Sequence[int], grid: Grid, diagonals: Diagonals
) -> list[bytes]:
    width, height, walls = grid.width, grid.rows + 2, walls_around(grid)
    around = {cell + step for cell in changed for step in steps_for(width)}
    planes = []
    for way, plane in zip(DIRECTION_INDEXES[::2], map(bytearray, old), strict=True):
        halts = _turns(diagonals).halts[way]
        for cell in around:
            plane[cell % width * height + cell // width if way % 4 else cell] = halts[walls[cell]]
        planes.append(bytes(plane))
    return planes


_halts = cached(_build_halts, _mend_halts)


def _jumps_from(moves: Moves, origin: int, arrival: int) -> tuple[list[Jump], float, list[int]]:
    """The jump points after a cell, the work of finding them, and the cells where scans ended."""
    grid, rules = moves.grid, moves.rules
    (forced, _, ways), walls = _turns(rules.diagonals), walls_around(grid)
    right, down, left, up = _halts(grid, rules.diagonals)
    width, height, diagonal_cost = grid.cols + 2, grid.rows + 2, rounded_length(rules.diagonal_cost)
    steps, read = steps_for(width), [origin]
    jumps: list[Jump] = []
    # These are the origin and the cells on its diagonals, each with its cost and the way into it.
    stations = [(origin, 0.0, *divmod(origin, width), arrival)]
    for cell, cost, row, col, entered in stations:
        for way in ways[entered][walls[cell]]:
            end_row, end_col = row, col
            if way == 0:
                end_col += (length := right.find(1, cell + 1) - cell)
            elif way == 4:
                end_col -= (length := cell - left.rfind(1, 0, cell))
            elif way == 2:
                turned = col * height + row
                end_row += (length := down.find(1, turned + 1) - turned)
            elif way == 6:
                turned = col * height + row
                end_row -= (length := turned - up.rfind(1, 0, turned))
            else:
                end, (rise, run) = cell + steps[way], OFFSETS[way]
                read.append(end)
                if forced[way][walls[end]]:
                    jumps.append((end, cost + diagonal_cost, row + rise, col + run, 8 * end + way))
                else:
                    stations.append((end, cost + diagonal_cost, row + rise, col + run, way))
                continue
            read.append(end := end_row * width + end_col)
            if forced[way][walls[end]]:
                jumps.append((end, cost + length, end_row, end_col, 8 * end + way))
    return jumps, _WORK_PER_POINT + _WORK_PER_SCAN * len(read), read


def _box_of(cells: list[int], width: int) -> Box:
    """The box that holds these cells and all that touch them."""
    cols = [cell % width for cell in cells]
    return min(cells) // width - 1, max(cells) // width + 1, min(cols) - 1, max(cols) + 1


def _suits(moves: Moves) -> bool:
    # A diagonal that costs two moves is no better than they are, so nothing could be left out.
    prunes = moves.has_diagonals and moves.rules.diagonal_cost <= MAX_DIAGONAL_SHORTCUT
    return prunes and sample_of(moves.grid).has_open_areas


def _allowance(problem: Problem, apart: float) -> float:
    """What A* would take if its estimate were of little use."""
    setup = len(problem.grid.cells) / _CELLS_PER_SETUP_WORK
    return 2 * setup + blind_search_work(problem, apart) * _WORK_PER_OPEN_CELL


KERNEL = Method(
    "jumps", frozenset({"diagonals", "diagonal_cost"}), _suits, search, _allowance, one_goal=True
)
