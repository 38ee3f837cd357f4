"""Dial's bucket search, for four moves with small whole costs.

Entering a cell costs the same from every side, so the first neighbour to offer it is its best.
Each cell is therefore labelled once and dropped into the bucket of its total; no cost is compared.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import inf

from ratmaze._core.moves import Moves
from ratmaze._core.problem import Problem
from ratmaze._search.method import WORK_PER_YIELD, Method, Search
from ratmaze._search.sampling import cheap_share
from ratmaze._search.waves import FIRST_LABEL

#: With more of the cells at the least price, the plain A* does better by following its estimate.
MOST_CHEAP_SHARE = 0.9
_CELLS_PER_SETUP_WORK, _WORK_PER_BUCKET = 30, 5


def small_prices(moves: Moves) -> bytes:
    """The prices, if there are just four moves and each price fits a byte; otherwise none."""
    prices = moves.costs and moves.costs.prices
    return prices if isinstance(prices, bytes) and moves.is_four_way else b""


def spread(
    moves: Moves, marks: list[int], sources: Mapping[int, int]
) -> Iterator[tuple[int, list[int]]]:
    """Label the cells whose mark is 0 with their totals, and yield each total with its cells.

    No move may be able to improve the total that a source is given.
    """
    prices, down = small_prices(moves), moves.grid.width
    buckets = defaultdict(list)
    for cell, total in sources.items():
        marks[cell] = total
        buckets[total].append(cell)
    while buckets:
        bucket = buckets.pop(paid := min(buckets))
        yield paid, bucket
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


def search(problem: Problem) -> Search:
    grid, moves, start, goals = problem
    yield len(grid.cells) / _CELLS_PER_SETUP_WORK, 0
    marks, prices, steps, work = list(grid.cells), small_prices(moves), moves.fixed_steps(), 0
    for _, bucket in spread(moves, marks, {start: FIRST_LABEL}):
        if not goals.isdisjoint(bucket):
            path = [cell := min(goals.intersection(bucket))]
            while cell != start:
                earlier = marks[cell] - prices[cell]
                for step in steps:
                    if marks[cell - step] == earlier:
                        break
                path.append(cell := cell - step)
            return path[::-1]
        if (work := work + len(bucket) + _WORK_PER_BUCKET) > WORK_PER_YIELD:
            yield work, 0
            work = 0
    return []


def _allowance(problem: Problem, apart: float) -> float:
    """It sees a whole disc around the start, and so must repay its copy of the grid."""
    grid, moves, _, _ = problem
    suits = moves.costs and small_prices(moves) and cheap_share(moves.costs) < MOST_CHEAP_SHARE
    return inf if suits and apart**2 > len(grid.cells) / _CELLS_PER_SETUP_WORK**2 else 0


KERNEL = Method("buckets", frozenset({"costs"}), _allowance, search)
