"""Dial's bucket search, for four moves with small whole costs.

Entering a cell costs the same from every side, so the first settled neighbour to see a cell is its
best. Each cell is therefore marked once, with the way back, and dropped into the bucket of its
total cost; no cost is stored, or compared.
"""

from collections import defaultdict
from math import inf

from ratmaze._core.problem import Problem
from ratmaze._search.method import Method, Search
from ratmaze._search.sampling import estimate_is_weak

_START, _RIGHT, _DOWN, _LEFT, _UP = range(2, 7)


def search(problem: Problem) -> Search:
    grid, moves, start, goals = problem
    assert moves.costs
    marks, down, prices = bytearray(grid.cells), grid.width, moves.costs.prices
    marks[start] = _START
    buckets: dict[float, list[int]] = defaultdict(list, {0: [start]})
    while buckets:
        bucket = buckets.pop(paid := min(buckets))
        if not goals.isdisjoint(bucket):
            path = [cell := min(goals.intersection(bucket))]
            steps = dict(enumerate(moves.steps()[1][0], _RIGHT))
            while cell != start:
                path.append(cell := cell - steps[marks[cell]])
            return path[::-1]
        for cell in bucket:  # unrolled, like the waves
            if not marks[near := cell + 1]:
                marks[near] = _RIGHT
                buckets[paid + prices[near]].append(near)
            if not marks[near := cell + down]:
                marks[near] = _DOWN
                buckets[paid + prices[near]].append(near)
            if not marks[near := cell - 1]:
                marks[near] = _LEFT
                buckets[paid + prices[near]].append(near)
            if not marks[near := cell - down]:
                marks[near] = _UP
                buckets[paid + prices[near]].append(near)
        yield len(bucket)
    return []


def _allowance(problem: Problem, _apart: float) -> float:
    costs = problem.moves.costs
    return inf if costs and isinstance(costs.prices, bytes) and estimate_is_weak(costs) else 0


KERNEL = Method("buckets", frozenset({"costs"}), _allowance, search)
