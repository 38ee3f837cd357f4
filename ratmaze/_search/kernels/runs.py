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

from ratmaze._core.grid import OPEN, WALL, Grid, table

_BAND = 32  # links end at every so many rows, so that a near query walks little
_CELLS_A_CACHED_RUN = 100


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


@table
def _known_links(grid: Grid) -> dict[int, list[Link]]:
    return {}


def search(grid: Grid, start: int, goal: int, most_states: float) -> list[int] | None:
    """Gives up after `most_states` states."""
    cells, width, known = grid.cells, grid.width, _known_links(grid)
    goal_row, goal_col = divmod(goal, width)
    goal_run = cells.rfind(WALL, 0, goal) + 1
    seen: dict[int, list[tuple[int, int]]] = {}
    queue: list[Any] = [(0, 0, 0, cells.rfind(WALL, 0, start) + 1, start % width, 0, None)]
    order = 0
    while queue:
        _, _, paid, run, col, before, trail = heappop(queue)
        if run == goal_run:
            return _lay_path(trail, start, goal, width)
        if run not in seen:
            seen[run] = [(col, paid)]
        elif any(earlier + abs(at - col) <= paid for at, earlier in seen[run]):
            continue
        else:
            seen[run].append((col, paid))
        if -order > most_states:
            return None
        if (links := known.get(run)) is None:
            links = _links(cells, width, run, 0)
            if len(known) * _CELLS_A_CACHED_RUN < len(cells) + 100_000:
                known[run] = links
        here = run // width
        for link in links:
            if (
                link.left <= goal_col <= link.right
                and (here - goal_row) * (link.row - goal_row) <= 0
            ):
                links = _links(cells, width, run, goal_run)  # one of them may pass the goal
                break
        for link in links:
            low, high, shift, steps, ahead, row, _, _, _ = link
            if ahead and ahead != before:
                entry = low if col < low else high if col > high else col
                cost, out = paid + abs(entry - col) + steps, entry + shift
                order -= 1
                total = cost + abs(row - goal_row) + abs(out - goal_col)
                heappush(queue, (total, order, cost, ahead, out, run, (link, trail)))
    return []


def _touching(cells: bytes, first: int, end: int) -> list[tuple[int, int]]:
    """The runs that have a cell from `first` up to `end`, each as its own first and end."""
    found = []
    at = cells.find(OPEN, first, end)
    while at >= 0:
        stop = cells.find(WALL, at)
        found.append((at if at > first else cells.rfind(WALL, 0, at) + 1, stop))
        at = cells.find(OPEN, stop, end)
    return found


def _links(cells: bytes, width: int, run: int, stop_at: int) -> list[Link]:
    end = cells.find(WALL, run)
    return [
        _follow(cells, width, step, (run, end), ahead, stop_at)
        for step in (width, -width)
        for ahead in _touching(cells, run + step, end + step)
    ]


def _follow(
    cells: bytes, width: int, step: int, run: tuple[int, int], ahead: tuple[int, int], stop_at: int
) -> Link:
    """The link that leaves `run` for `ahead`, up to a fork, a band's edge or the run `stop_at`."""
    (first, end), down = run, step // width
    row = first_row = first // width
    gates, left, right = [], width, 0
    while True:
        base = (row + down) * width
        gates.append(
            (row, max(first + step, ahead[0]) - base, min(end + step, ahead[1]) - base - 1)
        )
        (first, end), row = ahead, row + down
        left, right = min(left, first - base), max(right, end - base)
        if first == stop_at or len(_touching(cells, first - step, end - step)) > 1:
            break
        shape = cells[first - 1 : end + 1]
        while row % _BAND and first != stop_at and cells.startswith(shape, first + step - 1):
            first, end, row = first + step, end + step, row + down  # the same run again
        if first == stop_at or not row % _BAND:
            break
        onward = _touching(cells, first + step, end + step)
        if len(onward) != 1:
            first = first if onward else 0
            break
        ahead = onward[0]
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
            low, high = max(low, gate_low), min(high, gate_high)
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
