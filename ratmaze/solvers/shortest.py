"""The shortest-path solver, which picks a search to suit the maze and the question.

It goes by facts that are the same on every call, never by what is cached, so that a question
always gets the same path. The constants were measured with the benchmarks.
"""

from collections.abc import Iterator

import attrs

from ratmaze._core.grid import Grid
from ratmaze._search.best_first import a_star
from ratmaze._search.kernels import buckets, corridors, detours, jumps, runs, small
from ratmaze._search.nearby import fewest_steps_nearby, fewest_steps_pausing
from ratmaze._search.sampling import estimate_is_weak, texture
from ratmaze._search.waves import fewest_steps
from ratmaze.maze import Maze, as_maze
from ratmaze.solution import Solution

_OPEN_NOISE = 0.63  # among denser walls than this, regions are small and detours many
_BROAD_RUN = 9
_ENDLESS_RUN = 100  # scans that go this far past a near goal cost more than they save
_NEAR = 8  # steps within which a plain search beats any kernel's first query
_WINDOW = 64  # steps within which a huge maze is searched without copying it
_HUGE = 1_000_000  # cells
_LEAST_CARVED_WIDTH = 32
# How many cells a plain search visits in the time of one unit of a kernel's work.
_CELLS_A_SWEEP, _CELLS_A_STATE = 14, 25
_FILLING_SHARE = 1 / 25  # of the grid, visited in the time that it takes to fill dead ends
_COPYING_SHARE = 1 / 2000  # of the grid, visited in the time that it takes to copy it


@attrs.frozen
class ShortestPathSolver:
    """Finds a path of the least cost, by whichever method suits the maze.

    It takes at most about linear time, times a logarithm with costs or diagonals, and often far
    less; see :doc:`algorithms`. The same question always gives the same path. It keeps no record
    of explored cells.

    >>> ShortestPathSolver().solve(Maze.blank(2, 2, costs=[[1, 9], [2, 1]])).path.letters
    'DR'
    """

    def solve(self, maze: Maze) -> Solution:
        """Search the maze."""
        grid, start, goals = as_maze(maze)._question()
        if grid.costs and grid.is_uniform:
            grid = attrs.evolve(grid, costs=None)
        if grid.diagonals == "both-open" and corridors.lattice(grid):
            grid = attrs.evolve(grid, diagonals="never")  # a post stands beside every diagonal
        if grid.costs or grid.diagonals != "never":
            return Solution._of(maze, _weighted(grid, start, goals))
        return Solution._of(maze, _unweighted(grid, start, goals))


def _apart(grid: Grid, start: int, goals: frozenset[int]) -> int:
    """The Manhattan distance to the nearest goal."""
    width, (row, col) = grid.width, divmod(start, grid.width)
    return min([abs(goal // width - row) + abs(goal % width - col) for goal in goals])


def _unweighted(grid: Grid, start: int, goals: frozenset[int]) -> list[int]:
    if len(grid.cells) <= small.MOST_CELLS:
        return small.search(grid, start, goals)
    return next(path for path in _attempts(grid, start, goals) if path is not None)


def _attempts(grid: Grid, start: int, goals: frozenset[int]) -> Iterator[list[int] | None]:
    """The searches worth trying, in turn. Each gives up before it costs what the last one does."""
    apart, goal = _apart(grid, start, goals), min(goals)
    if apart <= _NEAR:
        yield fewest_steps_nearby(grid, start, goals, 2 * _NEAR)
    if len(goals) == 1:
        if apart > 4 * _WINDOW:  # a goal that is walled in would make any search see everything
            yield fewest_steps_nearby(grid, goal, frozenset([start]), _NEAR // 2)
        openness, speckled, run_length = texture(grid)
        open_cells = grid.rows * grid.cols * openness
        if speckled and openness > _OPEN_NOISE:
            plain_work = min(open_cells, 3 * apart**2 + 1000)
            yield detours.search(grid, start, goal, plain_work / (_CELLS_A_SWEEP + grid.cols / 400))
        elif run_length > _BROAD_RUN:
            yield runs.search(grid, start, goal, open_cells / _CELLS_A_STATE)
    if apart <= _WINDOW and len(grid.cells) > _HUGE:
        yield fewest_steps_nearby(grid, start, goals, _WINDOW)
    if len(goals) == 1 and grid.cols >= _LEAST_CARVED_WIDTH and (rooms := corridors.lattice(grid)):
        # Filling takes the same time however near the goal is, so first spend that long looking.
        plain = fewest_steps_pausing(grid, start, goal, len(grid.cells) * _FILLING_SHARE)
        yield next(plain)
        yield corridors.search(grid, start, goal, rooms)
        yield next(plain)
    yield fewest_steps(grid, start, goals)[0]


def _weighted(grid: Grid, start: int, goals: frozenset[int]) -> list[int]:
    apart, costs = _apart(grid, start, goals), grid.costs
    if not costs and grid.diagonals == "both-open" and len(goals) == 1:
        _, speckled, run_length = texture(grid)
        scan = run_length < apart + _ENDLESS_RUN
        path = None if speckled else jumps.search(grid, start, min(goals), scan)
        if path is not None:
            return path
    if (
        costs
        and isinstance(costs.prices, bytes)
        and grid.diagonals == "never"
        and apart**2 > len(grid.cells) * _COPYING_SHARE
        and estimate_is_weak(costs)
    ):
        return buckets.search(grid, start, goals, costs.prices)
    return a_star(grid, start, goals, apart)
