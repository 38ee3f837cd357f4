"""A* over runs of open cells, for four moves on maps with broad open areas.

A *run* is an unbroken stretch of open cells in a row. With four moves it never hurts to put off a
sideways move until a wall forces it. So a path is fixed by the runs that it crosses, and a search
needs only one state for each way into a run, not one for each cell. A state is dropped when an
earlier one in its run could walk to it for no more.

Runs that follow one another with no fork make a *link*. Its effect on any traveller is the same
few numbers: step sideways into a span of columns, then come out a fixed distance later. Links do
not depend on the ends, so they are cached, and a query visits little but the forks.
"""

from heapq import heappop, heappush
from typing import Any, NamedTuple

from ratmaze._core.grid import OPEN, WALL
from ratmaze._core.moves import Moves, Problem
from ratmaze._search.kernels.local_cache import Box, local_cache
from ratmaze._search.method import WORK_PER_YIELD, Method, Search
from ratmaze._search.sampling import blind_search_work, sample_of

_BAND = 32  # links end at every so many rows, so that a near query walks little
_MOST_LINKS = 200  # a run with so many is a row of pillars, on which a plain search is quicker
_WORK_PER_STATE, _WORK_PER_LINK, _WORK_PER_GATE = 8, 3, 8
_COLS_PER_WORK = 200


class Link(NamedTuple):
    low: int  # the span of columns to enter by
    high: int
    shift: int  # the change of column from there on
    steps: int
    run: int  # the first cell of the run that it ends in; 0 for a dead end
    row: int  # and its row
    left: int  # the columns that it spans
    right: int
    gates: list[tuple[int, int, int]]  # (row, low, high): leave that row within those columns


def search(problem: Problem) -> Search:
    grid, _, start, [goal] = problem
    cells, width, cache = grid.cells, grid.width, local_cache(grid, "runs")
    known, (goal_row, goal_col) = cache.entries, divmod(goal, width)
    goal_run = cells.rfind(WALL, 0, goal) + 1
    seen: dict[int, list[tuple[int, int]]] = {}
    queue: list[Any] = [(0, 0, 0, cells.rfind(WALL, 0, start) + 1, start % width, 0, None)]
    order, work = 0, 0.0
    while queue:
        total, _, paid, run, col, before, trail = heappop(queue)
        if run == goal_run:
            return _lay_path(trail, start, goal, width)
        if work > WORK_PER_YIELD:
            yield work, total
            work = 0
        if is_new := run not in seen:
            seen[run] = [(col, paid)]
        else:
            work += len(states := seen[run])
            if _is_outdone(states, col, paid):
                continue
            states.append((col, paid))
        if (entry := known.get(run)) is None:
            if (entry := _links(cells, width, run, 0)) is None:
                return None
            cache.keep(run, entry)
        (links, onward), making, (top, bottom, left, right) = entry
        if top < goal_row < bottom and left < goal_col < right:
            rise = run // width - goal_row
            for link in links:
                if link.left <= goal_col <= link.right and rise * (link.row - goal_row) <= 0:
                    # This link may pass the goal, so follow them all again, and stop there.
                    links, onward = (_links(cells, width, run, goal_run) or entry)[0]
                    work += making
                    break
        work += making if is_new else _WORK_PER_STATE + _WORK_PER_LINK * len(links)
        for low, high, shift, steps, ahead, row, link in onward:
            if ahead != before:
                entry_col = low if col < low else high if col > high else col
                cost, out = paid + abs(entry_col - col) + steps, entry_col + shift
                order -= 1
                total = cost + abs(row - goal_row) + abs(out - goal_col)
                heappush(queue, (total, order, cost, ahead, out, run, (link, trail)))
    return []


def _is_outdone(states: list[tuple[int, int]], col: int, paid: int) -> bool:
    """Whether an earlier state of the same run could walk to this one for no more."""
    for at, earlier in states:  # noqa: SIM110, since a generator would double the time
        if earlier + abs(at - col) <= paid:
            return True
    return False


def _touching(cells: bytes, first: int, end: int, most: int) -> list[tuple[int, int]]:
    """The first few runs with a cell from `first` up to `end`, each as its own first and end."""
    found: list[tuple[int, int]] = []
    stop = first
    while stop < end and len(found) < most and (at := cells.find(OPEN, stop, end)) >= 0:
        stop = cells.find(WALL, at)
        found.append((at if at > first else cells.rfind(WALL, 0, at) + 1, stop))
    return found


def _links(
    cells: bytes, width: int, run: int, stop_at: int
) -> tuple[tuple[list[Link], list[Any]], float, Box] | None:
    """The links from a run, the work of finding them, and their box; None if they are too many."""
    end, (row, col) = cells.find(WALL, run), divmod(run, width)
    links = []
    for step in width, -width:
        if len(following := _touching(cells, run + step, end + step, _MOST_LINKS)) == _MOST_LINKS:
            return None
        for beside in following:
            links.append(_follow(cells, width, step, (run, end), beside, stop_at))
    top, bottom, left, right, work = row, row, col, col + end - run, float(_WORK_PER_STATE)
    onward = []
    for link in links:
        low, high, shift, steps, ahead, last_row, link_left, link_right, gates = link
        if ahead:  # a plain tuple is quicker to unpack, and a dead end needs no unpacking at all
            onward.append((low, high, shift, steps, ahead, last_row, link))
        top = last_row if last_row < top else top
        bottom = last_row if last_row > bottom else bottom
        left = link_left if link_left < left else left
        right = link_right if link_right > right else right
        work += _WORK_PER_LINK + len(gates) * _WORK_PER_GATE
        work += abs(last_row - row) * (1 + (link_right - link_left) / _COLS_PER_WORK)
    return (links, onward), work, (top - 1, bottom + 1, left - 1, right)


def _follow(
    cells: bytes, width: int, step: int, run: tuple[int, int], ahead: tuple[int, int], stop_at: int
) -> Link:
    """The link that leaves `run` for `ahead`, up to a fork, a band's edge or the run `stop_at`.

    It compares numbers by hand, since calls to ``min`` and ``max`` would take a third of its time.
    """
    (first, end), down = run, step // width
    row = first_row = first // width
    gates, left, right = [], width, 0
    while True:
        # The run that is being left lies beside the cells from `near` up to `far`.
        near, far, (first, end), base = first + step, end + step, ahead, (row + down) * width
        gates.append(
            (row, (near if near > first else first) - base, (far if far < end else end) - base - 1)
        )
        row += down
        left = first - base if first - base < left else left
        right = end - base if end - base > right else right
        if (
            first == stop_at
            or (first < near and cells.find(OPEN, first - step, near - step) >= 0)
            or (end > far and cells.find(OPEN, far - step, end - step) >= 0)
        ):
            break
        shape = cells[first - 1 : end + 1]
        while row % _BAND and first != stop_at and cells.startswith(shape, first + step - 1):
            first, end, row = first + step, end + step, row + down  # the same run again
        if first == stop_at or not row % _BAND:
            break
        if len(following := _touching(cells, first + step, end + step, most=2)) != 1:
            first = first if following else 0
            break
        [ahead] = following
    low, high, shift, sideways = _effect(gates)
    return Link(low, high, shift, abs(row - first_row) + sideways, first, row, left, right, gates)


def _effect(gates: list[tuple[int, int, int]]) -> tuple[int, int, int, int]:
    """A link's span of entry, its shift and its sideways steps."""
    _, low, high = gates[0]
    shift = sideways = 0
    for _, gate_low, gate_high in gates:
        gate_low, gate_high = gate_low - shift, gate_high - shift
        if gate_low > high:
            low, shift, sideways = high, shift + gate_low - high, sideways + gate_low - high
        elif gate_high < low:
            high, shift, sideways = low, shift + gate_high - low, sideways + low - gate_high
        else:
            low = gate_low if gate_low > low else low
            high = gate_high if gate_high < high else high
    return low, high, shift, sideways


def _lay_path(trail: Any, start: int, goal: int, width: int) -> list[int]:
    links = []
    while trail:
        link, trail = trail
        links.append(link)
    path: list[int] = []
    cell, col = start, start % width
    for link in reversed(links):
        down = width if link.row > link.gates[0][0] else -width
        for row, low, high in link.gates:
            if not low <= col <= high:
                path += range(cell, corner := row * width + col, down)
                col = low if col < low else high
                path += range(corner, cell := row * width + col, 1 if corner < cell else -1)
        path += range(cell, cell := link.row * width + col, down)
    path += range(cell, goal, 1 if cell < goal else -1)
    path.append(goal)
    return path


def _suits(moves: Moves) -> bool:
    return sample_of(moves.grid).has_open_areas


KERNEL = Method("runs", frozenset(), _suits, search, blind_search_work, one_goal=True)
