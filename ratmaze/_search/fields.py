"""The two stores behind a distance map: steps counted by waves, and costs found by Dijkstra."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, repeat
from operator import ge, sub
from typing import Protocol

import attrs

from ratmaze._core.grid import Grid
from ratmaze._search.best_first import BestFirst
from ratmaze._search.kernels import bit_waves
from ratmaze._search.waves import FIRST_LABEL, descend, waves

_SPARSE_SHARE = 1 / 200  # below this share of the grid, dicts cost less than filling arrays


class Field(Protocol):
    def reached(self) -> Iterable[int]:
        """The cells that have a cost, in reading order."""

    def has(self, cell: int) -> bool: ...

    def costs(self, cells: Iterable[int]) -> Iterator[float]: ...

    def way_back(self, cell: int) -> Iterable[int]:
        """The cells from a reached cell to the nearest source."""

    def step_back(self, cell: int) -> int | None: ...


@attrs.frozen
class StepField:
    grid: Grid
    labels: Sequence[int]

    def reached(self) -> Iterable[int]:
        return compress(count(), map(ge, self.labels, repeat(FIRST_LABEL)))

    def has(self, cell: int) -> bool:
        return self.labels[cell] >= FIRST_LABEL

    def costs(self, cells: Iterable[int]) -> Iterator[float]:
        return map(sub, map(self.labels.__getitem__, cells), repeat(FIRST_LABEL))

    def way_back(self, cell: int) -> Iterable[int]:
        return descend(self.grid, self.labels, cell, range(FIRST_LABEL, self.labels[cell])[::-1])

    def step_back(self, cell: int) -> int | None:
        label = self.labels[cell]
        return (
            descend(self.grid, self.labels, cell, [label - 1])[1] if label > FIRST_LABEL else None
        )


@attrs.frozen
class CostField:
    search: BestFirst

    def reached(self) -> Iterable[int]:
        return self.search.reached()

    def has(self, cell: int) -> bool:
        return bool(self.search.came[cell])

    def costs(self, cells: Iterable[int]) -> Iterator[float]:
        return map(self.search.best.__getitem__, cells)

    def way_back(self, cell: int) -> Iterable[int]:
        return self.search.way_back(cell)

    def step_back(self, cell: int) -> int | None:
        way = self.search.way_back(cell)
        next(way)
        return next(way, None)


def flood(grid: Grid, sources: list[int], backward: bool, limit: float) -> Field:
    """The least cost of every cell within `limit` of the sources."""
    across = 2 * limit / (grid.costs.least if grid.costs else 1) + 1
    sparse = len(sources) * across * across < len(grid.cells) * _SPARSE_SHARE
    if sparse or grid.costs or grid.diagonals != "never":
        search = BestFirst(grid, sparse=sparse)
        deque(search.settle(sources, backward=backward, limit=limit), maxlen=0)
        return CostField(search)
    most_steps = int(min(limit, len(grid.cells)))
    labels = bit_waves.labels(grid, sources, most_steps)
    if labels is None:
        labels = list(grid.cells)
        numbers = iter(range(FIRST_LABEL, FIRST_LABEL + most_steps + 1))
        deque(waves(grid, labels, sources, numbers), maxlen=0)
    return StepField(grid, labels)
