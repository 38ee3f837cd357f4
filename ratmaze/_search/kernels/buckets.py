"""Dial's bucket search, for four moves with small whole costs.

Entering a cell costs the same from every side, so the first neighbour to offer it is its best.
Each cell is therefore labelled once and dropped into the bucket of its total; no cost is compared.

That holds for A* too, if the offers come in the right order. A move away from the goal adds twice
the least price more to cost plus estimate than one toward it does. So each cell makes its moves
toward the goal when its bucket comes up, and its moves away that many buckets later.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, count

from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves, Problem
from ratmaze._search.bounds import length_bound
from ratmaze._search.breadth_first import FIRST_LABEL
from ratmaze._search.method import WORK_PER_YIELD, Method, Search
from ratmaze._search.sampling import MAX_CHEAP_SHARE, cheap_share

_WORK_PER_CELL, _WORK_PER_BUCKET, _SETUP = 2, 6, 1 / 1000
_MOST_PRICE = 32


def byte_costs(moves: Moves) -> bytes:
    """The prices, if there are just four moves and each price fits a byte; otherwise none."""
    prices = moves.costs and moves.costs.by_cell
    return prices if isinstance(prices, bytes) and moves.is_four_way else b""


def labels(moves: Moves, sources: Mapping[int, int]) -> list[int]:
    """The cells, with its total on each that can be reached.

    No move may be able to improve the total that a source is given.
    """
    prices, down = byte_costs(moves), moves.grid.width
    marks, buckets = list(moves.grid.cells), defaultdict(list)
    for cell, total in sources.items():
        marks[cell] = total
        buckets[total].append(cell)
    while buckets:
        bucket = buckets.pop(paid := min(buckets))
        for cell in bucket:  # unrolled, like the waves
            if not marks[near := cell + 1]:
                marks[near] = total = paid + prices[near]
                buckets[total].append(near)
            if not marks[near := cell + down]:
                marks[near] = total = paid + prices[near]
                buckets[total].append(near)
            if not marks[near := cell - 1]:
                marks[near] = total = paid + prices[near]
                buckets[total].append(near)
            if not marks[near := cell - down]:
                marks[near] = total = paid + prices[near]
                buckets[total].append(near)
    return marks


def search(problem: Problem) -> Search:
    grid, moves, start, [goal] = problem
    yield len(grid.cells) * _SETUP, 0
    marks, prices, least = bytearray(grid.cells), byte_costs(moves), int(moves.min_cell_cost)
    assert moves.costs
    steps = moves.fixed_steps()
    sectors, (toward, away) = _sectors(grid, goal), _moves_by_sector(steps)
    # Bucket `least` is the current one, so a cell that is entered now belongs in that of its price.
    ahead: list[list[int]] = [[] for _ in range(int(moves.costs.max_cost) + 1)]
    leaving: deque[Sequence[int]] = deque([()] * (2 * least))
    ahead[least].append(start)
    marks[start], work, total = FIRST_LABEL, 0, least * length_bound(moves, start, goal)
    while not marks[goal]:
        leaving.append(bucket := ahead[least])
        for cells, moves_in in (leaving.popleft(), away), (bucket, toward):
            for cell in cells:  # unrolled, like the waves
                across, across_mark, along, along_mark, third, third_mark = moves_in[sectors[cell]]
                if not marks[near := cell + across]:
                    marks[near] = across_mark
                    ahead[prices[near]].append(near)
                if not marks[near := cell + along]:
                    marks[near] = along_mark
                    ahead[prices[near]].append(near)
                if third and not marks[near := cell + third]:
                    marks[near] = third_mark
                    ahead[prices[near]].append(near)
        if (work := work + _WORK_PER_CELL * len(bucket) + _WORK_PER_BUCKET) > WORK_PER_YIELD:
            yield work, total / least
            work = 0
        total += 1
        del ahead[least]
        ahead.append([])
        if not (ahead[least] or any(leaving) or any(ahead) or marks[goal]):
            return []
    path = [goal]
    while goal != start:
        path.append(goal := goal - steps[marks[goal] - FIRST_LABEL])
    return path[::-1]


def _sectors(grid: Grid, goal: int) -> bytes:
    """For each cell, which of the nine sectors around the goal it is in, in reading order."""
    row, col = divmod(goal, width := grid.width)
    above, level, below = (
        bytes([x]) * col + bytes([x + 1]) + bytes([x + 2]) * (width - col - 1) for x in (0, 3, 6)
    )
    return b"".join([above * row, level, below * (grid.rows + 1 - row)])


@lru_cache
def _moves_by_sector(steps: tuple[int, ...]) -> list[list[tuple[int, ...]]]:
    """Each sector's moves toward the goal, and its moves away, as three steps with their marks.

    A step of 0 fills a place that is not needed. The search ends before it leaves the goal.
    """
    right, down, left, up = marked = list(zip(steps, count(FIRST_LABEL)))
    toward = [[*across, *along] for along in ([down], [], [up]) for across in ([right], [], [left])]
    away = [[move for move in marked if move not in inward] for inward in toward]
    return [[(*chain(*moves), *[0] * 6)[:6] for moves in side] for side in (toward, away)]


def _suits(moves: Moves) -> bool:
    """The search passes every bucket, empty or not, so it needs low prices to be quick."""
    costs = moves.costs
    if not costs or not byte_costs(moves.without_jumps()):
        return False
    return costs.max_cost <= _MOST_PRICE and cheap_share(costs) < MAX_CHEAP_SHARE


KERNEL = Method("buckets", frozenset({"costs"}), _suits, search, setup=_SETUP, one_goal=True)
