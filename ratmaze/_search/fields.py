"""The tables behind a distance map, and the choice of the search that fills them.

A *field* gives the cost of each cell that was reached, and the path from it back to a source. There
is one class for each form in which a search leaves its result.
"""

from abc import ABC, abstractmethod
from array import array
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, count, repeat
from math import inf
from operator import ge, lt, sub
from types import ModuleType
from typing import Any

import attrs

from ratmaze._core.moves import Moves
from ratmaze._search import mode
from ratmaze._search.best_first import FIRST_STAMP, append_ancestors
from ratmaze._search.breadth_first import FIRST_LABEL, breadth_first_layers, walk_back
from ratmaze._search.cost_search import find_costs
from ratmaze._search.kernels import bit_layers, buckets, octile_flood

# The ratio is the number of cells in the grid, divided by the number that the search can reach.
# Up to this ratio, it is worth copying a byte for each cell of the grid.
_MAX_RATIO_FOR_BYTES = 1000
# Up to this ratio, it is worth a pass over the whole grid.
_MAX_RATIO_FOR_PASS = 4
_MAX_STEPS_IN_BYTE = 255 - FIRST_LABEL


class Field(ABC):
    """Except for `has`, the methods take only cells that were reached."""

    __slots__ = ()

    @abstractmethod
    def reached(self) -> Iterable[int]:
        """The cells that have a cost, in reading order."""

    @abstractmethod
    def has(self, cell: int) -> bool:
        """Whether a cell has a cost."""

    @abstractmethod
    def cost(self, cell: int) -> float:
        """The lowest cost between a cell and any source."""

    @abstractmethod
    def step_back(self, cell: int) -> int | None:
        """The parent of a cell, which is one move nearer to a source; None at a source."""

    @abstractmethod
    def as_array(self, numpy: ModuleType) -> Any:
        """The costs as floats, laid out like the cells, with ``inf`` where there is none."""

    def costs(self, cells: Iterable[int]) -> Iterator[float]:
        return map(self.cost, cells)

    def path_to_source(self, cell: int) -> Iterable[int]:
        """The cells from this one to its source."""
        ancestor: int | None = cell
        while ancestor is not None:
            yield ancestor
            ancestor = self.step_back(ancestor)


@attrs.frozen
class StepField(Field):
    """The result of breadth-first search: each cell's label is `FIRST_LABEL` plus its steps."""

    moves: Moves
    labels: Sequence[int]
    is_backward: bool
    #: The cells that were reached, if they are too few to be worth a scan of all the labels.
    cells: Sequence[int] | None = attrs.field(default=None, kw_only=True)

    def reached(self) -> Iterable[int]:
        if self.cells is not None:
            return sorted(self.cells)
        return compress(count(), map(ge, self.labels, repeat(FIRST_LABEL)))

    def has(self, cell: int) -> bool:
        return self.labels[cell] >= FIRST_LABEL

    def cost(self, cell: int) -> float:
        return self.labels[cell] - FIRST_LABEL

    def costs(self, cells: Iterable[int]) -> Iterator[float]:
        return map(sub, map(self.labels.__getitem__, cells), repeat(FIRST_LABEL))

    def path_to_source(self, cell: int) -> Iterable[int]:
        earlier_labels = range(FIRST_LABEL, self.labels[cell])[::-1]
        return walk_back(self.moves, self.labels, cell, earlier_labels, self.is_backward)

    def step_back(self, cell: int) -> int | None:
        label = self.labels[cell]
        if label == FIRST_LABEL:
            return None
        return walk_back(self.moves, self.labels, cell, [label - 1], self.is_backward)[1]

    def as_array(self, numpy: ModuleType) -> Any:
        steps = numpy.array(self.labels, float) - FIRST_LABEL
        return numpy.where(steps < 0, numpy.inf, steps)


@attrs.frozen
class DialField(StepField):
    """The result of Dial's algorithm: each cell's label is `FIRST_LABEL` plus its cost.

    That search goes only forward. But a path and its reverse enter the same cells, except for their
    ends. So for travel to the sources, each source's label begins with its own cost, and each
    cell's own cost is taken off its label when it is read.
    """

    cell_costs: bytes

    def cost(self, cell: int) -> float:
        total = self.labels[cell] - FIRST_LABEL
        return total - self.cell_costs[cell] if self.is_backward else total

    def costs(self, cells: Iterable[int]) -> Iterator[float]:
        return map(self.cost, cells) if self.is_backward else super().costs(cells)

    def path_to_source(self, cell: int) -> Iterable[int]:
        return Field.path_to_source(self, cell)

    def step_back(self, cell: int) -> int | None:
        if not self.cost(cell):
            return None
        label = self.labels[cell] - self.cell_costs[cell]
        return walk_back(self.moves, self.labels, cell, [label], self.is_backward)[1]

    def as_array(self, numpy: ModuleType) -> Any:
        totals = super().as_array(numpy)
        return totals - numpy.frombuffer(self.cell_costs, "B") if self.is_backward else totals


@attrs.frozen
class OctileField(Field):
    """The result of `octile_flood`: each cell's cost, or ``inf``. Parents are found on demand."""

    moves: Moves
    cost_so_far: Sequence[float]

    def reached(self) -> Iterable[int]:
        return compress(count(), map(lt, self.cost_so_far, repeat(inf)))

    def has(self, cell: int) -> bool:
        return self.cost_so_far[cell] < inf

    def cost(self, cell: int) -> float:
        return self.cost_so_far[cell]

    def costs(self, cells: Iterable[int]) -> Iterator[float]:
        return map(self.cost_so_far.__getitem__, cells)

    def step_back(self, cell: int) -> int | None:
        return octile_flood.parent(self.moves, self.cost_so_far, cell)

    def as_array(self, numpy: ModuleType) -> Any:
        return numpy.asarray(self.cost_so_far)


@attrs.frozen
class DijkstraField(Field):
    """The result of the general search in `best_first`."""

    cost_so_far: Sequence[float]
    parent_move: Sequence[int]
    steps: Sequence[int]
    #: Whether the costs stand for integers, even if they are stored as floats.
    is_integer: bool
    #: The cells that were reached, if they are too few to be worth a scan of all the cells.
    log: Sequence[int] | None

    def __reduce__(self) -> tuple[object, ...]:
        tables = _picklable(self.cost_so_far), _picklable(self.parent_move)
        return DijkstraField, (*tables, self.steps, self.is_integer, self.log)

    def reached(self) -> Iterable[int]:
        return compress(count(), self.parent_move) if self.log is None else sorted(set(self.log))

    def has(self, cell: int) -> bool:
        return bool(self.parent_move[cell])

    def cost(self, cell: int) -> float:
        cost = self.cost_so_far[cell]
        return int(cost) if self.is_integer else cost

    def costs(self, cells: Iterable[int]) -> Iterator[float]:
        costs = map(self.cost_so_far.__getitem__, cells)
        return map(int, costs) if self.is_integer else costs

    def path_to_source(self, cell: int) -> Iterable[int]:
        path: list[int] = []
        append_ancestors(path, cell, self.parent_move, FIRST_STAMP, self.steps)
        return path

    def step_back(self, cell: int) -> int | None:
        step = self.steps[self.parent_move[cell] - FIRST_STAMP]
        return cell - step if step else None

    def as_array(self, numpy: ModuleType) -> Any:
        costs = self.cost_so_far
        if isinstance(costs, dict):  # integers that are too large for floats to hold exactly
            costs = [float(costs.get(cell, 0)) for cell in range(len(self.parent_move))]
        return numpy.where(numpy.asarray(self.parent_move), numpy.asarray(costs), inf)


def _picklable(table: Sequence[float]) -> Sequence[float]:
    return array(table.format, table.tobytes()) if isinstance(table, memoryview) else table


def area_within(moves: Moves, limit: float) -> float:
    """About how many cells can be reached from one source for a cost of at most `limit`."""
    grid = moves.grid
    radius = min(max(limit, 0), len(grid.cells) * moves.min_cell_cost) / moves.min_cell_cost
    diameter = 2 * radius + 1
    return min(diameter, grid.rows + 2) * min(diameter, grid.width)


def flood(moves: Moves, sources: Mapping[int, float], is_backward: bool, limit: float) -> Field:
    """The lowest cost of every cell within `limit`, from sources with their starting values."""
    area = len(sources) * area_within(moves, limit - min(sources.values()))
    size_ratio = len(moves.grid.cells) / area
    is_local = size_ratio > _MAX_RATIO_FOR_PASS
    compiled = mode.compiled
    # The interpreter has faster searches for the common cases.
    if not compiled and all(value == 0 and type(value) is int for value in sources.values()):
        max_ratio = _MAX_RATIO_FOR_BYTES if moves.is_four_way else _MAX_RATIO_FOR_PASS
        if moves.all_cost_one and size_ratio <= max_ratio:
            return _breadth_first(moves, list(sources), is_backward, limit, is_local)
        if limit == inf and (cell_costs := buckets.byte_costs(moves)):
            labels = {
                cell: FIRST_LABEL + (cell_costs[cell] if is_backward else 0) for cell in sources
            }
            return DialField(moves, buckets.labels(moves, labels), is_backward, cell_costs)
        if limit == inf and octile_flood.suits(moves):
            return OctileField(moves, octile_flood.costs_from(moves, sources))
    found = find_costs(
        moves, compiled, sources, is_backward=is_backward, limit=limit, keeps_log=is_local
    )
    return DijkstraField(
        found.cost_so_far, found.parent_move, found.steps, found.is_integer, found.log
    )


def _breadth_first(
    moves: Moves, sources: list[int], is_backward: bool, limit: float, is_local: bool
) -> StepField:
    cells = moves.grid.cells
    max_steps = int(min(limit, len(cells)))
    if not is_local and (bit_labels := bit_layers.labels(moves, sources, max_steps)):
        return StepField(moves, bit_labels, is_backward)
    labels = bytearray(cells) if max_steps <= _MAX_STEPS_IN_BYTE else list(cells)
    new_labels = iter(range(FIRST_LABEL, FIRST_LABEL + max_steps + 1))
    layers = breadth_first_layers(moves, labels, sources, new_labels, is_backward)
    if is_local:
        return StepField(moves, labels, is_backward, cells=list(chain.from_iterable(layers)))
    deque(layers, maxlen=0)  # run the search to its end
    return StepField(moves, labels, is_backward)
