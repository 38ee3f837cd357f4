"""Jump point search (Harabor and Grastien), for eight moves on open maps, under any corner rule.

Of the many equal paths over open ground, only the one that takes its diagonal moves first is
followed, as in `pruning`. It turns only at a *jump point*, where a wall has just ended beside it.
A* visits nothing else, and ``bytes.find`` scans the straight lines between them.

What follows a jump point does not depend on the ends, so it is cached. Instead of being found by
the scans, the goal is sighted directly from each jump point.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from math import inf

from ratmaze._core.bounds import diagonal_extra
from ratmaze._core.grid import WALL, Grid, by_columns
from ratmaze._core.moves import Moves
from ratmaze._core.problem import Problem
from ratmaze._core.pruning import onward
from ratmaze._core.tables import table
from ratmaze._search.kernels.local_cache import Box, local_cache
from ratmaze._search.method import WORK_PER_YIELD, Method, Search
from ratmaze._search.sampling import sample_of

Jump = tuple[int, int, float, int, int]  # a cell, the step into it, the cost, its row and column

# A diagonal's cost is rounded to this many parts, so that sums are exact and equal paths do tie.
_PARTS = 2**34
_ENDLESS_RUN = 100  # scans that go this far past a near goal cost more than they save
_WORK_PER_POINT, _WORK_PER_SCAN, _CELLS_PER_SCANNING_WORK = 10, 6, 150
_WORK_PER_OPEN_CELL = 4


def _mend_columns(old: bytes, changed: Sequence[int], grid: Grid) -> bytes:
    columns = bytearray(old)
    for cell in changed:
        columns[cell % grid.width * (grid.rows + 2) + cell // grid.width] = grid.cells[cell]
    return bytes(columns)


_by_columns = table(by_columns, _mend_columns)


def search(problem: Problem) -> Search:
    grid, moves, start, [goal] = problem
    yield len(grid.cells) / _CELLS_PER_SCANNING_WORK
    cells, width, cache = grid.cells, grid.width, local_cache(grid, moves.rules)
    known, extra = cache.entries, round(diagonal_extra(moves) * _PARTS) / _PARTS
    goal_row, goal_col = divmod(goal, width)
    columns, turned = _by_columns(grid), goal_col * (grid.rows + 2) + goal_row
    left, right = cells.rfind(WALL, 0, goal) - goal, cells.find(WALL, goal) - goal
    top, bottom = columns.rfind(WALL, 0, turned) - turned, columns.find(WALL, turned) - turned
    best, parents, work = {start: 0.0}, {start: 0}, 0.0
    queue = [(0.0, -0.0, start, 0, start // width - goal_row, start % width - goal_col)]
    while queue:
        _, paid, cell, step, down, across = heappop(queue)
        if (paid := -paid) > best[cell]:
            continue
        # The way to the goal is clear only if its last, straight leg is.
        rise, run = abs(down), abs(across)
        if rise > run:
            in_line = top < (down - run if down > 0 else down + run) < bottom
        else:
            in_line = left < (across - rise if across > 0 else across + rise) < right
        if in_line:
            if _diagonal_is_clear(moves, cell, goal):
                return _lay_path(parents, cell, goal, width)
            work += min(rise, run)
        if not step and sample_of(grid).run_length > rise + run + _ENDLESS_RUN:
            return None
        if (entry := known.get((cell, step))) is None:
            cache.keep((cell, step), entry := _jumps_from(moves, columns, cell, step, 1 + extra))
        for point, step, cost, row, col in entry[0]:
            if (cost := paid + cost) < best.get(point, inf):
                best[point], parents[point] = cost, cell
                down, across = row - goal_row, col - goal_col
                rise, run = abs(down), abs(across)
                to_go = rise + extra * run if rise > run else run + extra * rise
                heappush(queue, (cost + to_go, -cost, point, step, down, across))
        if (work := work + entry[1]) > WORK_PER_YIELD:
            yield work
            work = 0
    return []


def _scan(lines: bytes, width: int, cell: int, forward: bool, early: int) -> int:
    """The steps along a line to its next jump point or, as a negative, to the wall before any.

    The point is beside the first open cell after a wall or, if `early` is 1, beside the wall's
    last.
    """
    if forward:
        end = wall = lines.find(WALL, cell)
        for side in (-width, width):
            if (found := lines.find(b"\1\0", cell + side + early, end + side + early)) >= 0:
                end = found + 1 - early - side
        return end - cell if end != wall else cell - wall
    end = wall = lines.rfind(WALL, 0, cell)
    for side in (-width, width):
        if (found := lines.rfind(b"\0\1", end + 1 + side - early, cell + 1 + side - early)) >= 0:
            end = found + early - side
    return cell - end if end != wall else wall - cell


def _jumps_from(
    moves: Moves, columns: bytes, origin: int, arrival: int, diagonal_cost: float
) -> tuple[list[Jump], float, Box]:
    """The jump points that follow a cell, the work of finding them, and the box that was read."""
    grid, early = moves.grid, int(moves.rules.sides_needed < 2)
    cells, width, height = grid.cells, grid.width, grid.rows + 2
    kind_of, tables = moves.kind_of, onward(moves, False, True, float)[1]
    jumps: list[Jump] = []
    seen, scanned, straight = [origin], 0, {1, -1, width, -width}
    # Each entry is a cell, the step into it and its cost. Only diagonals go on without a jump
    # point.
    todo = [(origin, arrival, 0.0)]
    for cell, entered, cost in todo:
        options = tables[entered][kind_of(cell)]
        if early and cell != origin and any(x != entered and x not in straight for x, _ in options):
            jumps.append((cell, entered, cost, *divmod(cell, width)))  # a corner may be cut here
            continue
        for step, _ in options:
            if step not in straight:
                todo.append((cell + step, step, cost + diagonal_cost))
                seen.append(cell + step)
                continue
            if step in (1, -1):
                steps = _scan(cells, width, cell, step > 0, early)
            else:
                steps = _scan(
                    columns, height, cell % width * height + cell // width, step > 0, early
                )
            seen.append(point := cell + abs(steps) * step)
            scanned += abs(steps)
            if steps > 0:
                jumps.append((point, step, cost + steps, *divmod(point, width)))
    cols = [cell % width for cell in seen]
    box = min(seen) // width - 1, max(seen) // width + 1, min(cols) - 1, max(cols) + 1
    return (
        jumps,
        _WORK_PER_POINT + _WORK_PER_SCAN * len(seen) + scanned / _CELLS_PER_SCANNING_WORK,
        box,
    )


def _legs(cell: int, end: int, width: int) -> tuple[range, range]:
    """The diagonal and then the straight leg from `cell` up to `end`."""
    down, across = end // width - cell // width, end % width - cell % width
    vertical, sideways = width if down > 0 else -width, 1 if across > 0 else -1
    turn = cell + min(abs(down), abs(across)) * (vertical + sideways)
    straight = vertical if abs(down) > abs(across) else sideways
    return range(cell, turn, vertical + sideways), range(turn, end, straight)


def _diagonal_is_clear(moves: Moves, cell: int, goal: int) -> bool:
    diagonal = _legs(cell, goal, moves.grid.width)[0]
    return moves.can_go_diagonally(cell, diagonal.step, len(diagonal))


def _lay_path(parents: dict[int, int], cell: int, goal: int, width: int) -> list[int]:
    path, end = [goal], goal
    while cell:
        diagonal, straight = _legs(cell, end, width)
        path += straight[::-1]
        path += diagonal[::-1]
        end, cell = cell, parents[cell]
    return path[::-1]


def _allowance(problem: Problem, _apart: float) -> float:
    """What A* would take to see everything, unless the walls are specks."""
    grid, moves, sample = problem.grid, problem.moves, sample_of(problem.grid)
    # A diagonal that costs two moves is no better than they are, so nothing could be left out.
    if sample.speckled or not moves.has_diagonals or moves.rules.diagonal_cost == 2:
        return 0
    return grid.rows * grid.cols * sample.openness * _WORK_PER_OPEN_CELL + 1000


KERNEL = Method(
    "jumps", frozenset({"diagonals", "diagonal_cost"}), _allowance, search, one_goal=True
)
