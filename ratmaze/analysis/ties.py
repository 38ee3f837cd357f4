"""All the least-cost paths at once, without listing them."""

from array import array
from collections import deque
from collections.abc import Iterator
from itertools import count, islice
from math import inf

from ratmaze._core.problem import Problem
from ratmaze._search.dijkstra import Dijkstra
from ratmaze._search.waves import FIRST_LABEL, waves
from ratmaze.cells import CellSet
from ratmaze.maze import Maze, grid_of, problem_of


def count_shortest_paths(maze: Maze) -> int:
    """The exact number of least-cost paths to any goal; 0 with no route.

    Whole costs are compared exactly, and others tie within a relative 1e-9. It takes linear time,
    times a logarithm with costs or diagonals.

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
    return CellSet(array("i", cells), grid_of(maze).width)


def _ways_to_a_goal(maze: Maze) -> Iterator[tuple[int, int]]:
    """Each cell on a least-cost path, with its number of ways on to a goal. The start is last."""
    problem = problem_of(maze)
    problem = problem._replace(moves=problem.moves.simplified())
    return _by_waves(problem) if problem.moves.all_cost_one else _by_costs(problem)


def _by_waves(problem: Problem) -> Iterator[tuple[int, int]]:
    grid, moves, start, goals = problem
    labels, (kinds, steps) = list(grid.cells), moves.steps(backward=True)
    spreading = waves(moves, labels, [start], count(FIRST_LABEL))
    ways = dict.fromkeys(next(filter(None, map(goals.intersection, spreading)), ()), 1)
    while ways:
        yield from ways.items()
        earlier: dict[int, int] = {}
        for cell, number in ways.items():
            if (label := labels[cell] - 1) >= FIRST_LABEL:
                for step in steps[kinds[cell]]:
                    if labels[near := cell + step] == label:
                        earlier[near] = earlier.get(near, 0) + number
        ways = earlier


def _by_costs(problem: Problem) -> Iterator[tuple[int, int]]:
    _, moves, start, goals = problem
    search, slack = Dijkstra(moves, {start: 0}), 1 + moves.tolerance
    order, goal_costs = _settled_up_to_a_goal(search, goals, slack)
    best, kinds, entering = search.best, moves.kinds, moves.table(backward=True)
    for goal in goals:
        best[goal] = inf  # no path goes on from a goal
    ways = dict.fromkeys(goal_costs, 1)
    for cell in reversed(order):
        # Forgetting each cell in turn rules out cycles, even of costs too small to change a sum.
        paid, best[cell] = best[cell], inf
        if number := ways.pop(cell, 0):
            yield cell, number
            most, price = goal_costs.get(cell, paid) * slack, moves.price(cell)
            for step, length, _ in entering[kinds[cell]]:
                if best[near := cell + step] + price * length <= most:
                    ways[near] = ways.get(near, 0) + number


def _settled_up_to_a_goal(
    search: Dijkstra, goals: frozenset[int], slack: float
) -> tuple["array[int]", dict[int, float]]:
    """The cells up to the cheapest goal, each after those that lead to it; and the goals' costs."""
    best, order, most = search.best, array("i"), inf
    for bucket in search.buckets():
        # The sort is stable, and a cell joins its bucket after the cell that it is entered from.
        fresh = [cell for cell, paid, _, _ in bucket if paid == best[cell]]
        fresh.sort(key=best.__getitem__)
        if fresh and best[fresh[0]] > most:
            break
        order.extend(fresh)
        for goal in goals.intersection(fresh):
            most = min(most, best[goal] * slack)
    return order, {
        goal: best[goal]
        for goal in goals
        if most < inf and best[goal] <= most
        if goals.isdisjoint(islice(search.way_back(goal), 1, None))
    }
