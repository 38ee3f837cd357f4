"""Jump point search (Harabor and Grastien), for eight moves that cut no corner, on open maps.

Of the many equal paths over open ground, only the one that takes its diagonal moves first is
followed. It turns only at a *jump point*: a cell, reached straight, beside which a wall has just
ended. A* visits nothing else, and ``bytes.find`` scans the ground between them.

What follows a jump point does not depend on the ends, so it is cached. Instead of being found by
the scans, the goal is sighted directly from each jump point.
"""

from heapq import heappop, heappush
from math import inf

from ratmaze._core.grid import WALL, Grid, by_columns, table
from ratmaze._search.best_first import EXACT_SLANT

Jump = tuple[int, int, float, int, int]  # a cell, the step into it, the cost, its row and column

_CELLS_A_CACHED_POINT = 50


_by_columns = table(by_columns)


@table
def _known_jumps(grid: Grid) -> dict[tuple[int, int], list[Jump]]:
    return {}


def search(grid: Grid, start: int, goal: int, scan: bool = True) -> list[int] | None:
    """Without `scan`, gives up unless the goal is in sight of the start."""
    cells, width, known, extra = grid.cells, grid.width, _known_jumps(grid), EXACT_SLANT - 1
    goal_row, goal_col = divmod(goal, width)
    columns, height = _by_columns(grid), grid.rows + 2
    turned = goal_col * height + goal_row
    left, right = cells.rfind(WALL, 0, goal) - goal, cells.find(WALL, goal) - goal
    top, bottom = columns.rfind(WALL, 0, turned) - turned, columns.find(WALL, turned) - turned
    best, parents = {start: 0.0}, {start: 0}
    queue = [(0.0, -0.0, start, 0, start // width - goal_row, start % width - goal_col)]
    while queue:
        _, paid, cell, step, down, across = heappop(queue)
        if (paid := -paid) > best[cell]:
            continue
        # The way to the goal is clear only if its last, straight leg is.
        if abs(down) > abs(across):
            in_line = top < (down - abs(across) if down > 0 else down + abs(across)) < bottom
        else:
            in_line = left < (across - abs(down) if across > 0 else across + abs(down)) < right
        if in_line and _slant_is_clear(cells, width, cell, goal):
            return _lay_path(parents, cell, goal, width)
        if not scan:
            return None
        if (jumps := known.get((cell, step))) is None:
            jumps = _jumps_from(grid, columns, cell, step)
            if len(known) * _CELLS_A_CACHED_POINT < len(cells) + 100_000:
                known[cell, step] = jumps
        for point, step, cost, row, col in jumps:
            if (cost := paid + cost) < best.get(point, inf):
                best[point], parents[point] = cost, cell
                down, across = row - goal_row, col - goal_col
                rise, run = abs(down), abs(across)
                to_go = rise + extra * run if rise > run else run + extra * rise
                heappush(queue, (cost + to_go, -cost, point, step, down, across))
    return []


def _scan(lines: bytes, width: int, cell: int, forward: bool) -> int:
    """The steps along a line to its next jump point; 0 if a wall comes first."""
    if forward:
        end = wall = lines.find(WALL, cell)
        for side in (-width, width):
            if (found := lines.find(b"\1\0", cell + side, end + side)) >= 0:
                end = found + 1 - side
        return end - cell if end != wall else 0
    end = wall = lines.rfind(WALL, 0, cell)
    for side in (-width, width):
        if (found := lines.rfind(b"\0\1", end + 1 + side, cell + 1 + side)) >= 0:
            end = found - side
    return cell - end if end != wall else 0


def _jumps_from(grid: Grid, columns: bytes, origin: int, arrival: int) -> list[Jump]:
    """The jump points that follow `origin` when it is entered by `arrival`; 0 for the start."""
    cells, width, height = grid.cells, grid.width, grid.rows + 2
    jumps: list[Jump] = []

    def look(cell: int, step: int, cost: float) -> None:
        if abs(step) == 1:
            steps = _scan(cells, width, cell, step > 0)
        else:
            steps = _scan(columns, height, cell % width * height + cell // width, step > 0)
        if steps:
            point = cell + steps * step
            jumps.append((point, step, cost + steps, *divmod(point, width)))

    if arrival:
        sides = (width, -width) if abs(arrival) == 1 else (1, -1)
        turns = [x for x in sides if cells[origin + x - arrival] and not cells[origin + x]]
        straights, slants = [arrival, *turns], [(arrival, turn) for turn in turns]
    else:
        straights = [1, width, -1, -width]
        slants = [(one, other) for one in (1, -1) for other in (width, -width)]
    for step in straights:
        look(origin, step, 0)
    for one, other in slants:
        cell, cost = origin, 0.0
        while not (cells[cell + one] or cells[cell + other] or cells[cell + one + other]):
            cell, cost = cell + one + other, cost + EXACT_SLANT
            look(cell, one, cost)
            look(cell, other, cost)
    return jumps


def _legs(cell: int, end: int, width: int) -> tuple[range, range]:
    """The diagonal and then the straight leg from `cell` up to `end`."""
    down, across = end // width - cell // width, end % width - cell % width
    vertical, sideways = width if down > 0 else -width, 1 if across > 0 else -1
    turn = cell + min(abs(down), abs(across)) * (vertical + sideways)
    straight = vertical if abs(down) > abs(across) else sideways
    return range(cell, turn, vertical + sideways), range(turn, end, straight)


def _slant_is_clear(cells: bytes, width: int, cell: int, goal: int) -> bool:
    slant = _legs(cell, goal, width)[0]
    sideways = slant.step - (width if slant.step > 0 else -width)
    return not any(
        cells[at + sideways] or cells[at + slant.step - sideways] or cells[at + slant.step]
        for at in slant
    )


def _lay_path(parents: dict[int, int], cell: int, goal: int, width: int) -> list[int]:
    path, end = [goal], goal
    while cell:
        slant, straight = _legs(cell, end, width)
        path += straight[::-1]
        path += slant[::-1]
        end, cell = cell, parents[cell]
    return path[::-1]
