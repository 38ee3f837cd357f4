"""Dial's algorithm (1969), for four moves with small integer costs.

**Idea.** The priority queue is a list of *buckets*, one for each integer priority. `labels` uses it
for Dijkstra's algorithm, and `search` for A*.

**Invariant.** The first move into a cell is on a cheapest path to it. That is because a cell costs
the same to enter from every side, and its neighbors are expanded from the cheapest up. So each cell
is marked once, and no costs are compared.

In A*, this needs the moves to be made in the right order. A move into a cell raises the priority by
that cell's cost, minus `min_cost` if it goes toward the goal, and plus `min_cost` if it goes away.
So a cell makes its moves toward the goal when its bucket is reached, and its moves away
``2 * min_cost`` buckets later. Both then lead to the bucket that is ``cost - min_cost`` ahead.

**Tables** of `search`:

- `marks` maps a cell to 0 if it is open and not reached yet. For a reached cell, it holds
  `FIRST_LABEL` plus the number of the move that entered it.
- ``buckets[min_cost + n]`` has the cells whose priority is n above the current one. So a cell that
  is entered now goes into ``buckets[its cost]``.
- `delayed` has the last ``2 * min_cost`` buckets, whose moves away are still to be made.
- `sectors` maps a cell to its side of the goal, which tells the moves that lead toward the goal.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, count
from typing import TypeAlias

from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves, Problem
from ratmaze._search.bounds import length_bound
from ratmaze._search.breadth_first import FIRST_LABEL
from ratmaze._search.method import WORK_PER_YIELD, Method, Search
from ratmaze._search.sampling import MAX_CHEAP_SHARE, cheap_share

_WORK_PER_CELL = 2
_WORK_PER_BUCKET = 6
_SETUP_PER_CELL = 1 / 1000
_MAX_CELL_COST = 32

#: For each sector, three moves in one flat tuple: a step, its mark, a step, its mark, and so on.
_MovesBySector: TypeAlias = list[tuple[int, ...]]


def byte_costs(moves: Moves) -> bytes:
    """The cell costs, if there are just four moves and each cost fits in a byte; or else empty."""
    cell_costs = moves.costs and moves.costs.by_cell
    return cell_costs if isinstance(cell_costs, bytes) and moves.is_four_way else b""


def labels(moves: Moves, sources: Mapping[int, int]) -> list[int]:
    """A copy of the grid's cells, in which each reachable cell holds its lowest total cost.

    `sources` maps cells to their starting totals, which are at least `FIRST_LABEL`. No path from
    another source may give a source a lower total.
    """
    cell_costs = byte_costs(moves)
    down = moves.grid.width
    totals = list(moves.grid.cells)
    buckets = defaultdict(list)
    for cell, total in sources.items():
        totals[cell] = total
        buckets[total].append(cell)
    while buckets:
        cost_so_far = min(buckets)
        for cell in buckets.pop(cost_so_far):
            if not totals[neighbor := cell + 1]:
                totals[neighbor] = total = cost_so_far + cell_costs[neighbor]
                buckets[total].append(neighbor)
            if not totals[neighbor := cell + down]:
                totals[neighbor] = total = cost_so_far + cell_costs[neighbor]
                buckets[total].append(neighbor)
            if not totals[neighbor := cell - 1]:
                totals[neighbor] = total = cost_so_far + cell_costs[neighbor]
                buckets[total].append(neighbor)
            if not totals[neighbor := cell - down]:
                totals[neighbor] = total = cost_so_far + cell_costs[neighbor]
                buckets[total].append(neighbor)
    return totals


def search(problem: Problem) -> Search:
    grid, moves, start, [goal] = problem
    yield len(grid.cells) * _SETUP_PER_CELL, 0
    assert moves.costs
    cell_costs = byte_costs(moves)
    min_cost = int(moves.min_cell_cost)
    steps = moves.fixed_steps()
    sectors = _sectors(grid, goal)
    moves_toward, moves_away = _moves_toward_and_away(steps)

    marks = bytearray(grid.cells)
    marks[start] = FIRST_LABEL
    buckets: list[list[int]] = [[] for _ in range(int(moves.costs.max_cost) + 1)]
    buckets[min_cost].append(start)
    delayed: deque[Sequence[int]] = deque([()] * (2 * min_cost))
    priority = min_cost * length_bound(moves, start, goal)
    work = 0
    while not marks[goal]:
        bucket = buckets[min_cost]  # it may grow while its cells are expanded
        delayed.append(bucket)
        for cells, moves_by_sector in (delayed.popleft(), moves_away), (bucket, moves_toward):
            for cell in cells:
                step1, mark1, step2, mark2, step3, mark3 = moves_by_sector[sectors[cell]]
                if not marks[neighbor := cell + step1]:
                    marks[neighbor] = mark1
                    buckets[cell_costs[neighbor]].append(neighbor)
                if not marks[neighbor := cell + step2]:
                    marks[neighbor] = mark2
                    buckets[cell_costs[neighbor]].append(neighbor)
                if step3 and not marks[neighbor := cell + step3]:
                    marks[neighbor] = mark3
                    buckets[cell_costs[neighbor]].append(neighbor)
        work += _WORK_PER_CELL * len(bucket) + _WORK_PER_BUCKET
        if work > WORK_PER_YIELD:
            yield work, priority / min_cost
            work = 0
        priority += 1
        del buckets[min_cost]
        buckets.append([])
        if not (buckets[min_cost] or any(delayed) or any(buckets) or marks[goal]):
            return []

    cell = goal
    path = [cell]
    while cell != start:
        cell -= steps[marks[cell] - FIRST_LABEL]
        path.append(cell)
    return path[::-1]


def _sectors(grid: Grid, goal: int) -> bytes:
    """The sector of each cell. Sector 4 is the goal, and 1, 3, 5 and 7 are in line with it.

    ::

        0 1 2
        3 4 5
        6 7 8
    """
    goal_row, goal_col = divmod(goal, grid.width)
    cols_on_right = grid.width - goal_col - 1
    row_above, row_of_goal, row_below = (
        bytes([first]) * goal_col + bytes([first + 1]) + bytes([first + 2]) * cols_on_right
        for first in (0, 3, 6)
    )
    return b"".join([row_above * goal_row, row_of_goal, row_below * (grid.rows + 1 - goal_row)])


@lru_cache
def _moves_toward_and_away(steps: tuple[int, ...]) -> tuple[_MovesBySector, _MovesBySector]:
    all_moves = list(zip(steps, count(FIRST_LABEL)))
    right, down, left, up = all_moves
    toward = []
    away = []
    for vertical in [down], [], [up]:
        for horizontal in [right], [], [left]:
            inward = horizontal + vertical
            toward.append(_as_three_moves(inward))
            away.append(_as_three_moves([move for move in all_moves if move not in inward]))
    return toward, away


def _as_three_moves(moves: list[tuple[int, int]]) -> tuple[int, ...]:
    """Pad with steps of 0, which lead to a cell that is marked already.

    Only the goal has four moves away, and the search ends before it needs those.
    """
    padded = [*moves, (0, 0), (0, 0), (0, 0)]
    return tuple(chain.from_iterable(padded[:3]))


def _suits(moves: Moves) -> bool:
    """The search goes through every bucket, even an empty one, so it needs low costs."""
    costs = moves.costs
    if not costs or not byte_costs(moves.without_jumps()):
        return False
    return costs.max_cost <= _MAX_CELL_COST and cheap_share(costs) < MAX_CHEAP_SHARE


KERNEL = Method(
    "buckets", frozenset({"costs"}), _suits, search, setup=_SETUP_PER_CELL, one_goal=True
)
