"""Dijkstra's search, which with an estimate of the cost still to pay is A*.

Cells are settled in order of cost plus estimate. The estimate never falls by more than a move
costs, so a settled cell's cost is final. Cells that tie share one bucket, last in first out: that
keeps the heap small, and follows one of many equal paths to its end.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import compress, count, islice
from math import inf
from typing import Any

from ratmaze._core.grid import ROOT_2, Grid

_SOURCE = 9  # in `came`, after the numbers of the eight steps
# The root of 2 to ten digits, in few enough bits that sums are exact and equal paths do tie.
EXACT_SLANT = round(ROOT_2 * 2**34) / 2**34
_CELLS_A_SPARSE_VISIT = 2000  # filling arrays for this many cells takes as long


class _Overlay(dict[int, int]):
    """Marks over the cells that cost nothing until they are made."""

    def __init__(self, cells: bytes) -> None:
        self.cells = cells

    def __missing__(self, cell: int) -> int:
        return self.cells[cell]


class BestFirst:
    """One search. `sparse` suits one that will see little of the grid; the results are the same."""

    def __init__(self, grid: Grid, *, sparse: bool = False) -> None:
        self.grid = grid
        size = len(grid.cells)
        self.best: Any  # the least cost found to each cell
        self.came: Any  # the number, from 1, of the step into each cell; 0 where unreached
        if sparse:
            self.best, self.came = defaultdict(inf.__float__), Counter()
        else:
            exact = isinstance(grid.zero, int)  # a double would round large whole costs
            self.best, self.came = ([inf] if exact else array("d", [inf])) * size, bytearray(size)

    def settle(
        self,
        sources: Iterable[int],
        *,
        backward: bool = False,
        limit: float = inf,
        estimate: Callable[[int], float] | None = None,
        slant: float = ROOT_2,
    ) -> Iterator[int]:
        """Yield each cell within `limit` once its cost is final.

        `backward` finds the costs of travel to the sources, not from them.
        """
        grid, best, came = self.grid, self.best, self.came
        settled: Any = (bytearray if isinstance(came, bytearray) else _Overlay)(grid.cells)
        passes = grid.corner_rule()
        prices = grid.costs.prices if grid.costs else None
        lengths = (1, 1, 1, 1) if grid.diagonals == "never" else (1, slant) * 4
        moves = list(zip(grid.steps, lengths, count(1), strict=False))
        keys: list[float] = [-1]
        buckets = {keys[0]: list(sources)}
        for cell in buckets[-1]:
            best[cell], came[cell] = grid.zero, _SOURCE
        while keys:
            bucket = buckets[keys[0]]
            if not bucket:
                del buckets[heappop(keys)]
            elif not settled[cell := bucket.pop()]:
                settled[cell] = 1
                yield cell
                paid = best[cell]
                for step, cost, number in moves:
                    if settled[near := cell + step]:
                        continue
                    cost = paid + (cost * prices[cell if backward else near] if prices else cost)
                    if best[near] > cost <= limit and (
                        number & 1 or passes is None or passes(cell, step)  # odd ones are straight
                    ):
                        best[near], came[near] = cost, number
                        key = cost + estimate(near) if estimate else cost
                        if key in buckets:
                            buckets[key].append(near)
                        else:
                            buckets[key] = [near]
                            heappush(keys, key)

    def reached(self) -> Iterable[int]:
        """The cells that have a cost, in reading order."""
        came = self.came
        return compress(count(), came) if isinstance(came, bytearray) else sorted(came)

    def way_back(self, cell: int) -> Iterator[int]:
        """The cells from a reached cell to its source."""
        steps, came = self.grid.steps, self.came
        yield cell
        while (number := came[cell]) != _SOURCE:
            cell -= steps[number - 1]
            yield cell


def a_star(grid: Grid, start: int, goals: frozenset[int], apart: int) -> list[int]:
    """A path of the least cost; empty if there is none. No goal is nearer than `apart`."""
    estimate, few = _estimator(grid, goals), len(grid.cells) // _CELLS_A_SPARSE_VISIT
    for most in (few, None) if apart < few else (None,):
        search = BestFirst(grid, sparse=most is not None)
        settled = search.settle([start], estimate=estimate, slant=EXACT_SLANT)
        for goal in filter(goals.__contains__, islice(settled, most)):
            return list(search.way_back(goal))[::-1]
        if next(settled, None) is None:  # it ran out of cells, not of patience
            break
    return []


def _estimator(grid: Grid, goals: frozenset[int]) -> Callable[[int], float]:
    """The cost to the box around the goals, were every cell open and as cheap as the cheapest."""
    width, price = grid.width, grid.costs.least if grid.costs else 1
    top, bottom = min(goals) // width, max(goals) // width
    left, right = min(goal % width for goal in goals), max(goal % width for goal in goals)
    extra = price if grid.diagonals == "never" else price * (EXACT_SLANT - 1)

    def estimate(cell: int) -> float:
        row, col = cell // width, cell % width
        rise = top - row if row < top else row - bottom if row > bottom else 0
        run = left - col if col < left else col - right if col > right else 0
        return price * rise + extra * run if rise > run else price * run + extra * rise

    return estimate
