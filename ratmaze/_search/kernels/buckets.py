"""Dial's bucket search, for four moves with small whole costs.

Entering a cell costs the same from every side, so the first settled neighbour to see a cell is its
best. Each cell is therefore marked once, with the way back, and dropped into the bucket of its
total cost; no cost is stored, or compared.
"""

from collections import defaultdict

from ratmaze._core.grid import Grid

_START, _RIGHT, _DOWN, _LEFT, _UP = range(2, 7)


def search(grid: Grid, start: int, goals: frozenset[int], prices: bytes) -> list[int]:
    marks, down = bytearray(grid.cells), grid.width
    marks[start] = _START
    buckets = defaultdict(list, {0: [start]})
    while buckets:
        bucket = buckets.pop(paid := min(buckets))
        if not goals.isdisjoint(bucket):
            path = [cell := min(goals.intersection(bucket))]
            steps = dict(enumerate(grid.steps, _RIGHT))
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
    return []
