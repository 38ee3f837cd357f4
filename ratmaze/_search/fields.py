"""The stores behind a distance map, and the choice of the search that fills one."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, count, repeat
from math import inf
from operator import ge, sub
from typing import Any, Protocol

import attrs

from ratmaze._core.moves import Moves
from ratmaze._search.dijkstra import Dijkstra
from ratmaze._search.kernels import bit_waves, buckets
from ratmaze._search.waves import FIRST_LABEL, descend, waves

_SPARSE_SHARE = 1 / 200  # below this share of the grid, dicts cost less than filling arrays


class Field(Protocol):
    def reached(self) -> Iterable[int]:
        """The cells that have a cost, in reading order."""

    def has(self, cell: int) -> bool: ...

    def cost(self, cell: int) -> float: ...

    def costs(self, cells: Iterable[int]) -> Iterator[float]: ...

    def way_back(self, cell: int) -> Iterable[int]:
        """The cells from a reached cell to its source."""

    def step_back(self, cell: int) -> int | None: ...

    def as_array(self, numpy: Any) -> Any:
        """The costs as floats, laid out like the cells, with ``inf`` where there is none."""


@attrs.frozen
class StepField:
    moves: Moves
    labels: Sequence[int]
    backward: bool

    def reached(self) -> Iterable[int]:
        return compress(count(), map(ge, self.labels, repeat(FIRST_LABEL)))

    def has(self, cell: int) -> bool:
        return self.labels[cell] >= FIRST_LABEL

    def cost(self, cell: int) -> float:
        return self.labels[cell] - FIRST_LABEL

    def costs(self, cells: Iterable[int]) -> Iterator[float]:
        return map(sub, map(self.labels.__getitem__, cells), repeat(FIRST_LABEL))

    def way_back(self, cell: int) -> Iterable[int]:
        earlier = range(FIRST_LABEL, self.labels[cell])[::-1]
        return descend(self.moves, self.labels, cell, earlier, self.backward)

    def step_back(self, cell: int) -> int | None:
        if (label := self.labels[cell]) == FIRST_LABEL:
            return None
        return descend(self.moves, self.labels, cell, [label - 1], self.backward)[1]

    def as_array(self, numpy: Any) -> Any:
        steps = numpy.array(self.labels, float) - FIRST_LABEL
        return numpy.where(steps < 0, numpy.inf, steps)


@attrs.frozen
class PriceField(StepField):
    """Totals from Dial's search, which goes only forward.

    A way and its reverse enter the same cells but for their ends. So for travel to the sources,
    each source's label began with its own price, and every label holds its own price too many.
    """

    prices: bytes

    def cost(self, cell: int) -> float:
        return self.labels[cell] - FIRST_LABEL - (self.prices[cell] if self.backward else 0)

    def costs(self, cells: Iterable[int]) -> Iterator[float]:
        return map(self.cost, cells) if self.backward else super().costs(cells)

    def way_back(self, cell: int) -> Iterator[int]:
        yield cell
        while (earlier := self.step_back(cell)) is not None:
            yield (cell := earlier)

    def step_back(self, cell: int) -> int | None:
        if not self.cost(cell):
            return None
        label = self.labels[cell] - self.prices[cell]
        return descend(self.moves, self.labels, cell, [label], self.backward)[1]

    def as_array(self, numpy: Any) -> Any:
        return super().as_array(numpy) - numpy.frombuffer(self.prices, "B") * self.backward


def flood(moves: Moves, sources: Mapping[int, float], backward: bool, limit: float) -> Field:
    """The least cost of every cell within `limit`, from sources with their starting values."""
    size = len(moves.grid.cells)
    across = (
        2 * min(limit - min(sources.values()), size * moves.least_price) / moves.least_price + 1
    )
    sparse = len(sources) * across * across < size * _SPARSE_SHARE
    from_zero = all(value == 0 and type(value) is int for value in sources.values())
    if from_zero and limit == inf and (prices := buckets.small_prices(moves)):
        totals = {cell: FIRST_LABEL + prices[cell] * backward for cell in sources}
        return PriceField(moves, buckets.labels(moves, totals), backward, prices)
    if sparse or not from_zero or not moves.all_cost_one or limit < 0:
        search = Dijkstra(moves, sources, backward=backward, sparse=sparse)
        deque(search.buckets(limit), maxlen=0)
        return search
    most_steps = int(min(limit, size))
    labels = bit_waves.labels(moves, list(sources), most_steps)
    if labels is None:
        labels = list(moves.grid.cells)
        numbers = iter(range(FIRST_LABEL, FIRST_LABEL + most_steps + 1))
        deque(waves(moves, labels, list(sources), numbers, backward), maxlen=0)
    return StepField(moves, labels, backward)
