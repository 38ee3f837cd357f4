"""Dijkstra's search, which with a guide to the goals is A*.

Cells wait in buckets, by their cost plus their estimate rounded down, so the heap holds a key for
each bucket and not for each cell. Without an estimate, a bucket is as wide as the cheapest move and
none of its cells can improve another (Dinitz). With one, a cell that is improved waits again.
Either way, once a bucket is done the cost of every cell in it is final.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import compress, count, repeat
from math import floor, inf
from operator import lt
from typing import Any

from ratmaze._core.bounds import Guide
from ratmaze._core.moves import Moves
from ratmaze._core.pruning import onward

# Up to this, floats hold whole costs exactly, with room for the rounding of an estimate.
_MOST_EXACT = 2**45
# A ratio of costs that keeps the number of every bucket finite.
_MOST_SPREAD = 1e200


class Dijkstra:
    """One search from `sources`, which map cells to their starting values.

    `backward` finds the costs of travel to the sources. `sparse` suits a search that will see
    little of the grid.
    """

    def __init__(
        self,
        moves: Moves,
        sources: Mapping[int, float],
        *,
        backward: bool = False,
        sparse: bool = False,
    ) -> None:
        self.moves, self.sources, self.backward, self.sparse = moves, sources, backward, sparse
        size, most_price = len(moves.grid.cells), moves.costs.most if moves.costs else 1
        #: No cost is larger than this, nor below minus this.
        self.most = 2 * size * most_price + max(map(abs, sources.values()))
        self.is_whole = isinstance(moves.zero, int) and set(map(type, sources.values())) == {int}
        #: The type that the loop adds up. Floats are quicker than ``int``, where they are exact.
        self.number: type = int if self.is_whole and self.most > _MOST_EXACT else float
        self.best: Any  # the least cost found to each cell
        self.came: Any  # the step into each cell; 0 for a source
        if sparse:
            self.best, self.came = defaultdict(inf.__float__), {}
        else:
            self.best = ([inf] if self.number is int else array("d", [inf])) * size
            self.came = array("i", [0]) * size

    def buckets(self, limit: float = inf, guide: Guide | None = None) -> Iterator[list[int]]:
        """Yield each bucket once it is done. A cell may stand twice, or again in a later one."""
        moves, best, came, backward = self.moves, self.best, self.came, self.backward
        kinds, tables = onward(moves, backward, self.sparse, self.number)
        prices, width = moves.costs.prices if moves.costs else None, moves.grid.width
        scale = 1 / max(moves.least_price, self.most / _MOST_SPREAD, 1 / _MOST_SPREAD)
        if (
            guided := guide is not None
            and self.number is float
            and scale * moves.least_price > 0.999
        ):
            row_gaps, col_gaps, extra = guide
        waiting: dict[int, list[int]] = {}
        for cell, value in self.sources.items():
            if value <= limit:
                best[cell], came[cell] = self.number(value), 0
                waiting.setdefault(floor(value * scale), []).append(cell)
        keys = sorted(waiting)
        done: Any = defaultdict(int) if self.sparse else bytearray(len(best))
        while keys:
            bucket = waiting[current := heappop(keys)]
            for cell in bucket:
                if done[cell]:
                    continue
                done[cell], paid = 1, best[cell]
                for step, cost in tables[came[cell]][kinds[cell]]:
                    near = cell + step
                    cost = paid + (cost * prices[cell if backward else near] if prices else cost)
                    if best[near] > cost <= limit:
                        best[near], came[near], done[near] = cost, step, 0
                        cost *= scale
                        if guided:
                            rise, run = row_gaps[near // width], col_gaps[near % width]
                            cost += rise + extra * run if rise > run else run + extra * rise
                        if (key := floor(cost)) in waiting:
                            waiting[key].append(near)
                        else:
                            waiting[key] = [near]
                            heappush(keys, key)
            del waiting[current]
            yield bucket

    def cost(self, cell: int) -> float:
        return next(self.costs([cell]))

    def costs(self, cells: Iterable[int]) -> Iterator[float]:
        """The costs of cells that were reached."""
        costs = map(self.best.__getitem__, cells)
        return map(int, costs) if self.is_whole else costs

    def has(self, cell: int) -> bool:
        return cell in self.came if self.sparse else bool(self.best[cell] < inf)

    def reached(self) -> Iterable[int]:
        """The cells that have a cost, in reading order."""
        return (
            sorted(self.came) if self.sparse else compress(count(), map(lt, self.best, repeat(inf)))
        )

    def way_back(self, cell: int) -> Iterator[int]:
        """The cells from a reached cell to its source."""
        came = self.came
        yield cell
        while step := came[cell]:
            yield (cell := cell - step)

    def step_back(self, cell: int) -> int | None:
        step: int = self.came[cell]
        return cell - step if step else None

    def as_array(self, numpy: Any) -> Any:
        if not self.sparse:
            return numpy.asarray(self.best, float)
        costs = numpy.full(len(self.moves.grid.cells), inf)
        costs[list(self.best)] = list(self.best.values())
        return costs
