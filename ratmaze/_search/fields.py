"""The stores behind a distance map, and the choice of the search that fills one."""

from array import array
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, count, repeat
from math import inf
from operator import ge, sub
from typing import Any, TypeAlias

import attrs

from ratmaze._core.moves import Moves
from ratmaze._search import COMPILED, best_first
from ratmaze._search.cost_search import CostSearch
from ratmaze._search.kernels import bit_waves, buckets
from ratmaze._search.waves import FIRST_LABEL, descend, waves

# How many times as large as the area in reach a grid may be, to be worth a byte for each cell, and
# to be searched as a whole.
_MOST_FOR_BYTES, _MOST_FOR_WHOLE = 1000, 4
_MOST_BYTE_STEPS = 255 - FIRST_LABEL


@attrs.frozen
class StepField:
    """The labels of breadth-first waves."""

    moves: Moves
    labels: Sequence[int]
    backward: bool
    #: The cells that were reached, where they are too few to be worth a look at all the labels.
    cells: Sequence[int] | None = attrs.field(default=None, kw_only=True)

    def reached(self) -> Iterable[int]:
        """The cells that have a cost, in reading order."""
        if self.cells is not None:
            return sorted(self.cells)
        return compress(count(), map(ge, self.labels, repeat(FIRST_LABEL)))

    def has(self, cell: int) -> bool:
        return self.labels[cell] >= FIRST_LABEL

    def cost(self, cell: int) -> float:
        return self.labels[cell] - FIRST_LABEL

    def costs(self, cells: Iterable[int]) -> Iterator[float]:
        return map(sub, map(self.labels.__getitem__, cells), repeat(FIRST_LABEL))

    def way_back(self, cell: int) -> Iterable[int]:
        """The cells from a reached cell to its source."""
        earlier = range(FIRST_LABEL, self.labels[cell])[::-1]
        return descend(self.moves, self.labels, cell, earlier, self.backward)

    def step_back(self, cell: int) -> int | None:
        if (label := self.labels[cell]) == FIRST_LABEL:
            return None
        return descend(self.moves, self.labels, cell, [label - 1], self.backward)[1]

    def as_array(self, numpy: Any) -> Any:
        """The costs as floats, laid out like the cells, with ``inf`` where there is none."""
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


@attrs.frozen
class CostField:
    """The record of a search by `best_first`, whose stamp was 1."""

    best: Any
    came: Any
    steps: Sequence[int]
    is_whole: bool
    log: Sequence[int] | None

    def __reduce__(self) -> tuple[Any, ...]:
        best, came = (
            array(x.format, x.tobytes()) if isinstance(x, memoryview) else x
            for x in (self.best, self.came)
        )
        return CostField, (best, came, self.steps, self.is_whole, self.log)

    def reached(self) -> Iterable[int]:
        return compress(count(), self.came) if self.log is None else sorted(set(self.log))

    def has(self, cell: int) -> bool:
        return bool(self.came[cell])

    def cost(self, cell: int) -> float:
        cost: float = self.best[cell]
        return int(cost) if self.is_whole else cost

    def costs(self, cells: Iterable[int]) -> Iterator[float]:
        costs = map(self.best.__getitem__, cells)
        return map(int, costs) if self.is_whole else costs

    def way_back(self, cell: int) -> Iterable[int]:
        return best_first.way_back(self.came, self.steps, 1, cell)

    def step_back(self, cell: int) -> int | None:
        step = self.steps[self.came[cell] - 1]
        return cell - step if step else None

    def as_array(self, numpy: Any) -> Any:
        best = self.best
        if isinstance(best, dict):
            best = list(map(float, map(best.get, range(len(self.came)), repeat(0))))
        return numpy.where(numpy.asarray(self.came), numpy.asarray(best), inf)


Field: TypeAlias = StepField | CostField


def area_within(moves: Moves, limit: float) -> float:
    """About how many cells may lie within a cost of one cell."""
    grid = moves.grid
    across = 2 * min(max(limit, 0), len(grid.cells) * moves.least_price) / moves.least_price + 1
    return min(across, grid.rows + 2) * min(across, grid.width)


def flood(moves: Moves, sources: Mapping[int, float], backward: bool, limit: float) -> Field:
    """The least cost of every cell within `limit`, from sources with their starting values."""
    area = len(sources) * area_within(moves, limit - min(sources.values()))
    times_larger = len(moves.grid.cells) / area
    is_local = times_larger > _MOST_FOR_WHOLE
    if not COMPILED and all(value == 0 and type(value) is int for value in sources.values()):
        most_larger = _MOST_FOR_BYTES if moves.is_four_way else _MOST_FOR_WHOLE
        if moves.all_cost_one and times_larger <= most_larger:
            return _by_waves(moves, list(sources), backward, limit, is_local)
        if limit == inf and (prices := buckets.small_prices(moves)):
            totals = {cell: FIRST_LABEL + prices[cell] * backward for cell in sources}
            return PriceField(moves, buckets.spread(moves, totals), backward, prices)
    search = CostSearch(moves, sources, backward=backward, limit=limit, logged=is_local)
    search.advance()
    (best, came, _), log = search.record, search.log if is_local else None
    return CostField(best, came, search.move_list[1], search.plan.is_whole, log)


def _by_waves(
    moves: Moves, sources: list[int], backward: bool, limit: float, is_local: bool
) -> StepField:
    cells = moves.grid.cells
    most_steps = int(min(limit, len(cells)))
    if not is_local and (counted := bit_waves.labels(moves, sources, most_steps)):
        return StepField(moves, counted, backward)
    labels = bytearray(cells) if most_steps <= _MOST_BYTE_STEPS else list(cells)
    numbers = iter(range(FIRST_LABEL, FIRST_LABEL + most_steps + 1))
    spreading = waves(moves, labels, sources, numbers, backward)
    if is_local:
        return StepField(moves, labels, backward, cells=list(chain.from_iterable(spreading)))
    deque(spreading, maxlen=0)
    return StepField(moves, labels, backward)
