"""Cheap facts about a maze, from an even sample of its cells."""

import math
from typing import NamedTuple

from ratmaze._core.costs import Costs
from ratmaze._core.grid import Grid
from ratmaze._core.moves import Problem
from ratmaze._core.tables import table
from ratmaze._search.method import WORK_PER_YIELD

#: With more of the cells at the least price, A* does best by following its estimate.
MAX_CHEAP_SHARE = 0.9
_SAMPLES = 700
_CORRIDOR_RUN = 4


class Sample(NamedTuple):
    #: The share of the cells that are open.
    openness: float
    #: Whether the walls are specks, not lines or masses.
    speckled: bool
    #: The mean length of a row's runs of open cells.
    run_length: float

    @property
    def is_broad(self) -> bool:
        """Whether there are open areas, and not just corridors or gaps between specks."""
        return self.run_length > _CORRIDOR_RUN and not self.speckled


@table
def sample_of(grid: Grid) -> Sample:
    cells, width = grid.cells, grid.width
    stride = len(cells) // _SAMPLES | 1
    while math.gcd(stride, width) > 1:  # so that the sample falls on every column
        stride += 2
    first, end = width + 1, len(cells) - width
    here, left, above = (int.from_bytes(cells[first - x : end - x : stride]) for x in (0, 1, width))
    samples, walls = len(range(first, end, stride)), here.bit_count()
    opens, in_frame = samples - walls, samples * 2 / width
    corners = (here & ~left & ~above).bit_count()
    runs = (left & ~here).bit_count()
    return Sample(
        min(opens / (samples - in_frame), 1),
        corners > 0 and 4 * corners > walls - in_frame,
        opens / max(runs, 1),
    )


def plain_work(problem: Problem, steps: float) -> float:
    """About what a search all round the start takes to go so many steps across open ground."""
    grid = problem.grid
    area = min(grid.rows * grid.cols, 1.5 * steps * min(steps, grid.rows, grid.cols))
    return sample_of(grid).openness * area + WORK_PER_YIELD


def looks_open(problem: Problem) -> bool:
    """Whether the estimate of A* is likely to point the way, as it seldom does among corridors."""
    grid, moves, start, goals = problem
    if not moves.costs:
        return not moves.is_four_way and (sample_of(grid).is_broad or sample_of(grid).speckled)
    goal, width, prices = min(goals), grid.width, moves.costs.prices
    corner = start + goal % width - start % width
    across = prices[min(start, corner) : max(start, corner)]
    along = prices[min(corner, goal) : max(corner, goal) : width]
    cheap = across.count(moves.least_price) + along.count(moves.least_price)
    return cheap > MAX_CHEAP_SHARE * (len(across) + len(along))


@table
def cheap_share(costs: Costs) -> float:
    """The share of the open cells that cost the least, which is all that A* can count on."""
    sample: list[float] = list(costs.prices[:: len(costs.prices) // _SAMPLES | 1])
    return sample.count(costs.least) / max(len(sample) - sample.count(0), 1)
