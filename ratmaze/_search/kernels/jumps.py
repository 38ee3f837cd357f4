"""Jump point search (Harabor and Grastien), for eight moves on open maps, under any corner rule.

Of the many equal paths over open ground, only the one that takes its diagonal moves first is
followed, by the tables of `pruning`. It turns only at a *jump point*, where those offer a move that
open ground would not. A* visits nothing else, and ``bytes.find`` scans the lines between them.

What follows a jump point does not depend on the ends, so it is cached. Instead of being found by
the scans, the goal is sighted directly from each jump point.
"""

from heapq import heappop, heappush
from math import inf

from ratmaze._core.grid import WALL
from ratmaze._core.moves import Moves, Problem
from ratmaze._core.ways import PORTAL
from ratmaze._search.bounds import diagonal_extra, octile
from ratmaze._search.kernels.jump_scans import Jump, box_of, jumps_from
from ratmaze._search.kernels.local_cache import local_cache
from ratmaze._search.method import WORK_PER_YIELD, Method, Search
from ratmaze._search.pruning import MOST_SHORTCUT, ROUNDING, tying
from ratmaze._search.sampling import plain_work, sample_of

_CELLS_PER_SETUP_WORK = 20
_WORK_PER_OPEN_CELL, _WORK_PER_SIGHTING = 4, 10
_MOST_STARTS_KEPT = 256
_ROWS_LOOKED_AT = 100  # above and below the goal, since a column is slow to read


def search(problem: Problem) -> Search:
    grid, moves, start, [goal] = problem
    cells, width = grid.cells, grid.cols + 2
    goal_row, goal_col = divmod(goal, width)
    top, bottom, left, right = _walls_in_line(cells, width, goal)
    cache, extra = local_cache(grid, moves.rules), tying(diagonal_extra(moves))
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
            jumps, making, read = jumps_from(moves, cell, key & 7)
            cache.keep(key, (jumps, making, box_of(read, width)))
        for jump in jumps:
            point, cost, row, col, _ = jump
            cost += paid
            if point not in best or cost < best[point]:
                best[point], parents[point] = cost, cell
                to_go = octile(abs(row - goal_row), abs(col - goal_col), extra)
                heappush(queue, (cost + to_go, -cost, jump))
        if (work := work + making) > WORK_PER_YIELD:
            yield work, total - ROUNDING
            work = 0
    return []


def _jumps_from_start(moves: Moves, start: int) -> tuple[list[Jump], float]:
    """Starts are kept apart from jump points, since there are too many to mend after an edit."""
    recent: dict[int, tuple[list[Jump], float]] = moves.cached("jumps from starts", dict)
    if not (found := recent.get(start)):
        if len(recent) >= _MOST_STARTS_KEPT:
            recent.clear()
        found = recent[start] = jumps_from(moves, start, PORTAL)[:2]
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


def _suits(moves: Moves) -> bool:
    # A diagonal that costs two moves is no better than they are, so nothing could be left out.
    prunes = moves.has_diagonals and moves.rules.diagonal_cost <= MOST_SHORTCUT
    return prunes and sample_of(moves.grid).is_broad


def _allowance(problem: Problem, apart: float) -> float:
    """What A* would take if its estimate were of little use."""
    setup = len(problem.grid.cells) / _CELLS_PER_SETUP_WORK
    return 2 * setup + plain_work(problem, apart) * _WORK_PER_OPEN_CELL


KERNEL = Method(
    "jumps", frozenset({"diagonals", "diagonal_cost"}), _suits, search, _allowance, one_goal=True
)
