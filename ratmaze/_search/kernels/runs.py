"""A* over runs of open cells, for four moves on maps with large open areas.

**Idea.** A *run* is an unbroken stretch of open cells in a row, and is named by its first cell.
With four moves, a path loses nothing if it delays each sideways move until a wall forces it. So the
runs that a path crosses decide the whole path. A state of the search is a run and the column at
which it was entered, and there are far fewer of those than cells.

A chain of runs with no fork is a `Link`. A few numbers give the cost of following it from any
column. They do not depend on the start or the goal, so links are cached, and a query expands little
more than the forks.

**Invariant.** States are expanded in the order of A*, with the Manhattan distance as the heuristic.
A state is skipped only if it is *dominated*: an earlier state of the same run can walk to its
column for no greater cost.

**Tables.** `expanded` maps a run to the column and the cost of each of its expanded states. The
cache maps a run to the links that leave it.
"""

from heapq import heappop, heappush
from typing import TypeAlias

import attrs

from ratmaze._core.grid import OPEN, WALL
from ratmaze._core.moves import Moves, Problem
from ratmaze._search.kernels.local_cache import Entry, LocalCache, local_cache
from ratmaze._search.method import WORK_PER_YIELD, Method, Search
from ratmaze._search.sampling import blind_search_work, sample_of

# A link ends at any row whose number is a multiple of this, so that a short query stays short.
_MAX_LINK_ROWS = 32
# A run with this many links is beside a row of many short walls, where a plain search is quicker.
_MAX_LINKS = 200
_WORK_PER_STATE = 8
_WORK_PER_LINK = 3
_WORK_PER_GATE = 8
_COLS_PER_WORK = 200
# Cell 0 is part of the frame, so no run has this name.
_NO_RUN = 0

# The loops make many of these, and a plain tuple is the quickest to make and to unpack.
#: A run's first cell, and the wall after its last cell.
_Span: TypeAlias = tuple[int, int]
#: A row, and the first and the last column from which a path can go on to the next run.
_Gate: TypeAlias = tuple[int, int, int]
#: The links of a path, as a linked list: the last link, and the trail before it.
_Trail: TypeAlias = "tuple[Link, _Trail] | None"
#: Priority, tie breaker, cost so far, run, column, parent run and trail.
_State: TypeAlias = tuple[int, int, int, int, int, int, _Trail]


@attrs.define
class Link:
    """A chain of runs, straight up or straight down.

    To follow it, a path first moves sideways to the nearest column from `min_col` to `max_col`.
    After `length` more moves it is in `end_run`, and its column has changed by `col_shift`.
    """

    min_col: int
    max_col: int
    col_shift: int
    length: int
    #: `_NO_RUN` if the link is a dead end.
    end_run: int
    end_row: int
    #: The first column of any of its runs, and the column after the last.
    left: int
    right: int
    #: The gates from each run to the next, in order. Most are left out where the two runs have
    #: exactly the same columns.
    gates: list[_Gate]


def search(problem: Problem) -> Search:
    grid, _, start, [goal] = problem
    cells = grid.cells
    width = grid.width
    cache: LocalCache[list[Link]] = local_cache(grid, "runs")
    entries = cache.entries
    goal_row, goal_col = divmod(goal, width)
    goal_run = cells.rfind(WALL, 0, goal) + 1
    start_run = cells.rfind(WALL, 0, start) + 1

    expanded: dict[int, list[tuple[int, int]]] = {}
    queue: list[_State] = [(0, 0, 0, start_run, start % width, _NO_RUN, None)]
    tie_breaker = 0  # it counts down, so the newest of equal states is popped first
    work = 0.0
    while queue:
        priority, _, cost_so_far, run, col, parent_run, trail = heappop(queue)
        if run == goal_run:
            return _path_along(trail, start, goal, width)
        if work > WORK_PER_YIELD:
            yield work, priority
            work = 0

        is_new_run = run not in expanded
        if is_new_run:
            expanded[run] = [(col, cost_so_far)]
        else:
            earlier_states = expanded[run]
            work += len(earlier_states)
            if _is_dominated(earlier_states, col, cost_so_far):
                continue
            earlier_states.append((col, cost_so_far))

        entry = entries.get(run) or _find_and_store_links(cache, cells, width, run)
        if entry is None:
            return None
        links = entry.value
        if (
            entry.top < goal_row < entry.bottom
            and entry.left < goal_col < entry.right
            and _may_pass_goal(links, run // width, goal_row, goal_col)
        ):
            # Follow the links again, and this time stop at the goal's run.
            links = (_find_links(cells, width, run, goal_run) or entry).value
            work += entry.work
        work += entry.work if is_new_run else _WORK_PER_STATE + _WORK_PER_LINK * len(links)

        for link in links:
            if link.end_run != _NO_RUN and link.end_run != parent_run:
                first_col = link.min_col if col < link.min_col else col
                first_col = link.max_col if first_col > link.max_col else first_col
                end_col = first_col + link.col_shift
                cost = cost_so_far + abs(first_col - col) + link.length
                priority = cost + abs(link.end_row - goal_row) + abs(end_col - goal_col)
                tie_breaker -= 1
                state = priority, tie_breaker, cost, link.end_run, end_col, run, (link, trail)
                heappush(queue, state)
    return []


def _is_dominated(earlier_states: list[tuple[int, int]], col: int, cost: int) -> bool:
    # With any() and a generator, this would take twice as long.
    for earlier_col, earlier_cost in earlier_states:
        if earlier_cost + abs(earlier_col - col) <= cost:
            return True
    return False


def _may_pass_goal(links: list[Link], first_row: int, goal_row: int, goal_col: int) -> bool:
    """Whether the goal is inside the bounding box of any of these links."""
    for link in links:
        if link.left <= goal_col <= link.right and (
            first_row <= goal_row <= link.end_row or link.end_row <= goal_row <= first_row
        ):
            return True
    return False


def _find_and_store_links(
    cache: LocalCache[list[Link]], cells: bytes, width: int, run: int
) -> Entry[list[Link]] | None:
    entry = _find_links(cells, width, run, _NO_RUN)
    if entry:
        cache.store(run, entry)
    return entry


def _find_links(cells: bytes, width: int, run: int, stop_run: int) -> Entry[list[Link]] | None:
    """The links that leave a run, or None if there are too many. They stop at `stop_run`."""
    end = cells.find(WALL, run)
    links = []
    for step in width, -width:
        next_runs = _runs_between(cells, run + step, end + step, _MAX_LINKS)
        if len(next_runs) == _MAX_LINKS:
            return None
        for next_run in next_runs:
            links.append(_follow_link(cells, width, step, (run, end), next_run, stop_run))

    row, left = divmod(run, width)
    right = left + end - run
    top = bottom = row
    work: float = _WORK_PER_STATE
    for link in links:
        top = link.end_row if link.end_row < top else top
        bottom = link.end_row if link.end_row > bottom else bottom
        left = link.left if link.left < left else left
        right = link.right if link.right > right else right
        work += _WORK_PER_LINK + len(link.gates) * _WORK_PER_GATE
        work += abs(link.end_row - row) * (1 + (link.right - link.left) / _COLS_PER_WORK)
    # The links also depend on the cells around them. `right` is one of those already.
    return Entry(links, work, top - 1, bottom + 1, left - 1, right)


def _runs_between(cells: bytes, first: int, end: int, max_count: int) -> list[_Span]:
    """The first few runs that have a cell in ``range(first, end)``."""
    runs: list[_Span] = []
    run_end = first
    while run_end < end and len(runs) < max_count:
        cell = cells.find(OPEN, run_end, end)
        if cell < 0:
            break
        run_end = cells.find(WALL, cell)
        runs.append((cell if cell > first else cells.rfind(WALL, 0, cell) + 1, run_end))
    return runs


def _follow_link(
    cells: bytes, width: int, step: int, run: _Span, next_run: _Span, stop_run: int
) -> Link:
    """The link that goes from `run` into `next_run`, which is one `step` above or below it.

    It ends at a fork, at a dead end, at `stop_run`, or at a multiple of `_MAX_LINK_ROWS`. Calls to
    ``min`` and ``max`` would take a third of this function's time.
    """
    first, end = run
    row_step = step // width
    row = first_row = first // width
    gates: list[_Gate] = []
    left = width
    right = 0
    while True:
        # Go into the next run. The gate is the columns that the two runs share.
        old_first = first + step  # the run that is being left, moved into the new row
        old_end = end + step
        first, end = next_run
        row_start = (row + row_step) * width
        shared_first = old_first if old_first > first else first
        shared_end = old_end if old_end < end else end
        gates.append((row, shared_first - row_start, shared_end - row_start - 1))
        row += row_step
        left = first - row_start if first - row_start < left else left
        right = end - row_start if end - row_start > right else right

        # It is a fork if the new run also touches another run of the row that was left.
        if (
            first == stop_run
            or (first < old_first and cells.find(OPEN, first - step, old_first - step) >= 0)
            or (end > old_end and cells.find(OPEN, old_end - step, end - step) >= 0)
        ):
            break

        # Skip the rows in which the run has exactly the same columns. They need no gate.
        run_with_walls = cells[first - 1 : end + 1]
        while (
            row % _MAX_LINK_ROWS
            and first != stop_run
            and cells.startswith(run_with_walls, first + step - 1)
        ):
            first += step
            end += step
            row += row_step
        if first == stop_run or not row % _MAX_LINK_ROWS:
            break

        next_runs = _runs_between(cells, first + step, end + step, max_count=2)
        if len(next_runs) != 1:
            if not next_runs:
                first = _NO_RUN
            break
        [next_run] = next_runs

    min_col, max_col, col_shift, sideways_moves = _combine_gates(gates)
    length = abs(row - first_row) + sideways_moves
    return Link(min_col, max_col, col_shift, length, first, row, left, right, gates)


def _combine_gates(gates: list[_Gate]) -> tuple[int, int, int, int]:
    """A link's `min_col`, `max_col` and `col_shift`, and the sideways moves that it forces."""
    _, min_col, max_col = gates[0]
    col_shift = 0
    sideways_moves = 0
    for _, gate_min, gate_max in gates:
        gate_min -= col_shift
        gate_max -= col_shift
        if gate_min > max_col:  # every path must move right, so all join the rightmost one
            min_col = max_col
            col_shift += gate_min - max_col
            sideways_moves += gate_min - max_col
        elif gate_max < min_col:  # the same, to the left
            max_col = min_col
            col_shift -= min_col - gate_max
            sideways_moves += min_col - gate_max
        else:
            min_col = gate_min if gate_min > min_col else min_col
            max_col = gate_max if gate_max < max_col else max_col
    return min_col, max_col, col_shift, sideways_moves


def _path_along(trail: _Trail, start: int, goal: int, width: int) -> list[int]:
    """The cells of the path. It goes straight up or down, except where it would miss a gate."""
    links = []
    while trail:
        link, trail = trail
        links.append(link)
    path: list[int] = []
    cell = start  # the first cell that is not in `path` yet
    col = start % width
    for link in reversed(links):
        first_row, _, _ = link.gates[0]
        step = width if link.end_row > first_row else -width
        for row, gate_min, gate_max in link.gates:
            if not gate_min <= col <= gate_max:
                corner = row * width + col
                path += range(cell, corner, step)
                col = gate_min if col < gate_min else gate_max
                cell = row * width + col
                path += range(corner, cell, 1 if corner < cell else -1)
        end = link.end_row * width + col
        path += range(cell, end, step)
        cell = end
    path += range(cell, goal, 1 if cell < goal else -1)
    path.append(goal)
    return path


def _suits(moves: Moves) -> bool:
    return sample_of(moves.grid).has_open_areas


KERNEL = Method("runs", frozenset(), _suits, search, blind_search_work, one_goal=True)
