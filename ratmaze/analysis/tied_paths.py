"""All the least-cost paths at once, without listing them."""

from array import array
from collections import deque
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any

from ratmaze._core.moves import Moves
from ratmaze._search import mode
from ratmaze._search.breadth_first import FIRST_LABEL, breadth_first_layers
from ratmaze._search.cost_search import find_costs
from ratmaze.cells import CellSet
from ratmaze.maze import Maze, grid_of, problem_of, start_cell


def count_shortest_paths(maze: Maze) -> int:
    """The exact number of least-cost paths to any goal; 0 with no route.

    Whole costs are compared exactly, and others tie within a relative 1e-9. It takes linear time,
    times a logarithm with costs or diagonals.

    >>> count_shortest_paths(Maze.blank(20, 20))
    35345263800
    """
    last = deque(_ways_to_a_goal(maze), maxlen=1)
    return last[0][start_cell(maze)] if last else 0


def shortest_path_cells(maze: Maze) -> CellSet:
    """The cells that lie on any least-cost path, ends included; empty with no route.

    It takes as long as :func:`count_shortest_paths`.

    >>> shortest_path_cells(Maze.blank(3, 3, goal=(1, 1)))
    CellSet([(0, 0), (0, 1), (1, 0), (1, 1)])
    """
    cells = sorted(set().union(*_ways_to_a_goal(maze)))
    return CellSet(array("i", cells), grid_of(maze).width)


def _ways_to_a_goal(maze: Maze) -> Iterator[dict[int, int]]:
    """The cells on least-cost paths, with their numbers of ways on to a goal.

    They come a cost at a time, from the dearest, and the start is among the last.
    """
    _, moves, start, goals = problem_of(maze)
    if start in goals:
        yield {start: 1}
        return
    moves = moves.simplified()
    slack, prices = 1 + moves.tolerance, moves.costs and moves.costs.by_cell
    best, reached, steps = _costs_up_to_a_goal(moves, start, goals, slack)
    kinds, entering = moves.lazy_wall_masks(), moves.moves_by_mask(backward=True)
    costs = {goal: best[goal] for goal in goals if reached[goal] and best[goal] < inf}
    least = min(costs.values(), default=0)
    levels = {inf: {goal: 1 for goal in costs if costs[goal] <= least * slack}}
    for goal in goals:
        reached[goal] = 0  # no path goes on from a goal
    order = [-inf] if costs else []
    while order:
        paid = -heappop(order)
        yield (ways := levels.pop(paid))
        most, level_cost, level = (least if paid == inf else paid) * slack, None, ways
        for cell, number in ways.items():
            price = prices[cell] if prices else 1
            for step, length, _ in entering[kinds[cell]]:
                if not reached[near := cell + step] or (cost := best[near]) + price * length > most:
                    continue
                # Of costs too small to change a sum, one way is followed, which rules out cycles.
                if cost >= paid and step != -steps[reached[cell] - 1]:
                    continue
                if cost != level_cost:
                    if cost not in levels:
                        heappush(order, -cost)
                    level_cost, level = cost, levels.setdefault(cost, {})
                level[near] = level.get(near, 0) + number


def _costs_up_to_a_goal(
    moves: Moves, start: int, goals: frozenset[int], slack: float
) -> tuple[Any, Any, Any]:
    """The cells' costs; a mark on each that has one; and by that mark, the step into it."""
    compiled = mode.compiled
    if moves.all_cost_one and not compiled:
        labels = list(moves.grid.cells)
        spreading = breadth_first_layers(moves, labels, [start], count(FIRST_LABEL))
        next(filter(None, map(goals.intersection, spreading)), None)
        return labels, labels, ()
    result = find_costs(moves, compiled, {start: 0}, goals, slack=slack)
    return result.cost_so_far, result.parent_move, result.steps
