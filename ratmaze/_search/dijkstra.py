"""Dijkstra's search, which finds the least cost of every cell.

Cells wait in buckets as wide as the cheapest move, so that none can improve another in its bucket
(Dinitz). The heap then holds a key for each bucket, and not for each cell.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import chain, compress, count, repeat
from math import floor, inf
from operator import itemgetter, lt
from typing import Any, TypeAlias

from ratmaze._core.moves import Moves
from ratmaze._core.tables import Memo
from ratmaze._search.pruning import Onward, onward

#: A cell, the cost at which it was reached, the moves worth trying from it, and the step into it.
Entry: TypeAlias = tuple[int, float, Onward, int]

# Up to this, floats hold whole costs exactly, with room for the rounding of an estimate.
_MOST_EXACT = 2**45
# A ratio of costs that keeps the number of every bucket finite.
_MOST_SPREAD = 1e200
_CELL = itemgetter(0)


def new_queue() -> tuple[list[int], Memo[int, list[Entry]]]:
    """A heap of keys, and the buckets by key. A bucket joins the heap when first asked for."""
    keys: list[int] = []

    def new_bucket(key: int) -> list[Entry]:
        heappush(keys, key)
        return []

    return keys, Memo(new_bucket)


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
        most = 2 * size * most_price + max(map(abs, sources.values()))
        self.is_whole = isinstance(moves.zero, int) and set(map(type, sources.values())) == {int}
        #: The type that is added up. Floats are quicker than ``int``, where they are exact.
        self.number: type = int if self.is_whole and most > _MOST_EXACT else float
        #: The cost that one bucket spans.
        self.span = max(moves.least_price, most / _MOST_SPREAD, 1 / _MOST_SPREAD)
        self.best: Any  # the least cost found to each cell
        self.came: Any  # the step into each cell that has been settled; 0 for a source
        self._seen: list[int] = []  # kept only under a limit, which may leave out most of the grid
        if sparse:
            self.best, self.came = defaultdict(inf.__float__), {}
        else:
            self.best = ([inf] if self.number is int else array("d", [inf])) * size
            self.came = array("i", [0]) * size

    def buckets(self, limit: float = inf) -> Iterator[list[Entry]]:
        """Yield each bucket once it is done. An entry that costs more than its cell is outdated."""
        moves, best, came, backward = self.moves, self.best, self.came, self.backward
        kinds, first = onward(moves, backward, self.sparse, self.number)
        prices, scale = moves.costs.prices if moves.costs else None, 1 / self.span
        keys, waiting = new_queue()
        for cell, value in self.sources.items():
            if value <= limit:
                best[cell] = self.number(value)
                waiting[floor(value * scale)].append((cell, best[cell], first, 0))
        while keys and keys[0] <= limit * scale + 1:
            bucket = waiting[key := heappop(keys)]
            if prices:
                for cell, paid, table, entered in bucket:
                    if paid <= best[cell]:
                        came[cell] = entered
                        for step, cost, after in table[kinds[cell]]:
                            near = cell + step
                            cost = paid + cost * prices[cell if backward else near]
                            if cost < best[near]:
                                best[near] = cost
                                waiting[floor(cost * scale)].append((near, cost, after, step))
            elif bucket:
                # Every move leads to one of the next two buckets, which saves a third of the time.
                soon, later, edge = (
                    waiting[key + 1],
                    waiting[key + 2],
                    self.number((key + 2) * self.span),
                )
                for cell, paid, table, entered in bucket:
                    if paid <= best[cell]:
                        came[cell] = entered
                        for step, cost, after in table[kinds[cell]]:
                            near = cell + step
                            cost += paid
                            if cost < best[near]:
                                best[near] = cost
                                (soon if cost < edge else later).append((near, cost, after, step))
            del waiting[key]
            if limit < inf:
                self._seen += map(_CELL, bucket)
            yield bucket
        for cell in chain(self._seen, map(_CELL, chain(*waiting.values()))):
            if best[cell] > limit:
                best[cell] = inf

    def cost(self, cell: int) -> float:
        return next(self.costs([cell]))

    def costs(self, cells: Iterable[int]) -> Iterator[float]:
        """The costs of cells that were reached."""
        costs = map(self.best.__getitem__, cells)
        return map(int, costs) if self.is_whole else costs

    def has(self, cell: int) -> bool:
        return bool((self.best.get(cell, inf) if self.sparse else self.best[cell]) < inf)

    def reached(self) -> Iterable[int]:
        """The cells that have a cost, in reading order."""
        if self.sparse or self._seen:
            return sorted(filter(self.has, set(self._seen)))
        return compress(count(), map(lt, self.best, repeat(inf)))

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
