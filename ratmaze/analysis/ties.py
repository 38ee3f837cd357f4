"""All the least-cost paths at once, without listing them."""

from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count
from math import inf
from typing import Any

from ratmaze._core.grid import TIE, Grid
from ratmaze._search.best_first import BestFirst
from ratmaze._search.waves import FIRST_LABEL, waves
from ratmaze.cells import CellSet
from ratmaze.maze import Maze, as_maze


def count_shortest_paths(maze: Maze) -> int:
    """The exact number of least-cost paths to any goal; 0 with no route.

    Costs within a relative 1e-9 tie. It takes linear time, times a logarithm with costs or
    diagonals.

    >>> count_shortest_paths(Maze.blank(20, 20))
    35345263800
    """
    last = deque(_ways_to_a_goal(maze), maxlen=1)
    return last[0][1] if last else 0


def shortest_path_cells(maze: Maze) -> CellSet:
    """The cells that lie on any least-cost path, ends included; empty with no route.

    It takes as long as :func:`count_shortest_paths`.

    >>> shortest_path_cells(Maze.blank(3, 3, goal=(1, 1)))
    CellSet([(0, 0), (0, 1), (1, 0), (1, 1)])
    """
    cells = sorted(cell for cell, _ in _ways_to_a_goal(maze))
    return CellSet(array("i", cells), maze._grid.width)


def _ways_to_a_goal(maze: Maze) -> Iterator[tuple[int, int]]:
    """Each cell on a least-cost path, with its number of ways on to a goal. The start is last."""
    grid, start, goals = as_maze(maze)._question()
    if grid.is_uniform and grid.diagonals == "never":
        return _by_waves(grid, start, goals)
    return _by_costs(grid, start, goals)


def _by_waves(grid: Grid, start: int, goals: frozenset[int]) -> Iterator[tuple[int, int]]:
    labels, steps = list(grid.cells), grid.steps
    spreading = waves(grid, labels, [start], count(FIRST_LABEL))
    ways = dict.fromkeys(next(filter(None, map(goals.intersection, spreading)), ()), 1)
    while ways:
        yield from ways.items()
        earlier: dict[int, int] = {}
        for cell, number in ways.items():
            if (label := labels[cell] - 1) >= FIRST_LABEL:
                for step in steps:
                    if labels[near := cell + step] == label:
                        earlier[near] = earlier.get(near, 0) + number
        ways = earlier


def _by_costs(grid: Grid, start: int, goals: frozenset[int]) -> Iterator[tuple[int, int]]:
    order, best, goal_costs = _settled_up_to_a_goal(grid, start, goals)
    neighbors = grid.adjacency()
    ways = dict.fromkeys(goal_costs, 1)
    for cell in reversed(order):
        # Forgetting each cell in turn rules out cycles, even of costs too small to change a sum.
        most, best[cell] = goal_costs.get(cell, best[cell]) * (1 + TIE), inf
        if number := ways.pop(cell, 0):
            yield cell, number
            price = grid.price(cell)
            for near in neighbors(cell):
                if best[near] + price * grid.length(near - cell) <= most:
                    ways[near] = ways.get(near, 0) + number


def _settled_up_to_a_goal(
    grid: Grid, start: int, goals: frozenset[int]
) -> tuple[Sequence[int], Any, dict[int, float]]:
    """The cells that cost no more than the cheapest goal, in order; their costs; the goals'."""
    search, order, most, goal_costs = BestFirst(grid), array("i"), inf, {}
    best = search.best
    for cell in search.settle([start]):
        if best[cell] > most:
            break
        order.append(cell)
        if cell in goals:
            goal_costs[cell], best[cell] = best[cell], inf  # no path goes on from a goal
            most = min(most, goal_costs[cell] * (1 + TIE))
    return order, best, goal_costs
