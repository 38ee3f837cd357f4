"""Facts about a maze that are quick to find, from an even sample of its cells.

They serve only to choose a method of search, so they need not be exact.
"""

import math
from typing import NamedTuple

from ratmaze._core.caching import cached
from ratmaze._core.costs import Costs
from ratmaze._core.grid import Grid
from ratmaze._core.moves import Problem
from ratmaze._search.method import WORK_PER_YIELD

#: If a larger share of the cells than this has the lowest cost, the heuristic of A* guides it well.
MAX_CHEAP_SHARE = 0.9
_SAMPLE_SIZE = 700
# Runs of open cells that are no longer than this, on average, are taken for corridors.
_MAX_CORRIDOR_RUN = 4


class Sample(NamedTuple):
    #: The share of the cells that are open.
    openness: float
    #: Whether the walls are mostly single cells, and not lines or large blocks.
    has_scattered_walls: bool
    #: The mean length of a row's runs of open cells.
    run_length: float

    @property
    def has_open_areas(self) -> bool:
        """Whether there are open areas, and not just corridors or gaps between scattered walls."""
        return self.run_length > _MAX_CORRIDOR_RUN and not self.has_scattered_walls


@cached
def sample_of(grid: Grid) -> Sample:
    cells = grid.cells
    width = grid.width
    stride = len(cells) // _SAMPLE_SIZE | 1
    while math.gcd(stride, width) > 1:  # so that the sample falls on every column
        stride += 2
    first = width + 1
    end = len(cells) - width

    def walls_before(offset: int) -> int:
        """An integer with a bit for each sampled cell, set if ``cell - offset`` is a wall."""
        return int.from_bytes(cells[first - offset : end - offset : stride])

    here = walls_before(0)
    left = walls_before(1)
    above = walls_before(width)
    sample_size = len(range(first, end, stride))
    wall_count = here.bit_count()
    open_count = sample_size - wall_count
    frame_count = sample_size * 2 / width
    top_left_corners = (here & ~left & ~above).bit_count()
    run_starts = (left & ~here).bit_count()
    return Sample(
        openness=min(open_count / (sample_size - frame_count), 1),
        has_scattered_walls=top_left_corners > 0
        and 4 * top_left_corners > wall_count - frame_count,
        run_length=open_count / max(run_starts, 1),
    )


def blind_search_work(problem: Problem, steps: float) -> float:
    """About the work that a search with no heuristic needs, to go so far across open ground."""
    grid = problem.grid
    area = min(grid.rows * grid.cols, 1.5 * steps * min(steps, grid.rows, grid.cols))
    return sample_of(grid).openness * area + WORK_PER_YIELD


def looks_open(problem: Problem) -> bool:
    """Whether the heuristic of A* is likely to guide it well. Among corridors it seldom does."""
    grid, moves, start, goals = problem
    if not moves.costs:
        return not moves.is_four_way and (
            sample_of(grid).has_open_areas or sample_of(grid).has_scattered_walls
        )
    # Look at the costs along an L-shaped path from the start to a goal.
    goal = min(goals)
    width = grid.width
    corner = start + goal % width - start % width
    horizontal = moves.costs.by_cell[min(start, corner) : max(start, corner)]
    vertical = moves.costs.by_cell[min(corner, goal) : max(corner, goal) : width]
    cheap_count = horizontal.count(moves.min_cell_cost) + vertical.count(moves.min_cell_cost)
    return cheap_count > MAX_CHEAP_SHARE * (len(horizontal) + len(vertical))


@cached
def cheap_share(costs: Costs) -> float:
    """The share of open cells that have the lowest cost. The heuristic assumes that all do."""
    sample: list[float] = list(costs.by_cell[:: len(costs.by_cell) // _SAMPLE_SIZE | 1])
    return sample.count(costs.min_cost) / max(len(sample) - sample.count(0), 1)
