"""Count the least-cost paths and find their cells, without listing the paths.

A search first finds each cell's cost from the start. Dynamic programming then goes backward from
the goals, along the moves that lie on a least-cost path. The number of paths from a cell is the sum
of the numbers from the cells that those moves lead to.
"""

from array import array
from collections import deque
from collections.abc import Iterator, MutableSequence, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from ratmaze._core.moves import Moves
from ratmaze._search import mode
from ratmaze._search.best_first import FIRST_STAMP
from ratmaze._search.breadth_first import FIRST_LABEL, breadth_first_layers
from ratmaze._search.cost_search import find_costs
from ratmaze.cells import CellSet
from ratmaze.maze import Maze, grid_of, problem_of, start_cell


def count_shortest_paths(maze: Maze) -> int:
    """The exact number of least-cost paths to any goal; 0 if there is no route.

    Integer costs are compared exactly. Other costs count as equal if they differ by at most one
    part in 10⁹. It takes O(n) time for n cells, or O(n log n) with costs or diagonals.

    >>> count_shortest_paths(Maze.blank(20, 20))
    35345263800
    """
    last_group = deque(_path_counts(maze), maxlen=1)
    return last_group[0][start_cell(maze)] if last_group else 0


def shortest_path_cells(maze: Maze) -> CellSet:
    """The cells that lie on any least-cost path, ends included; empty if there is no route.

    It takes as long as :func:`count_shortest_paths`.

    >>> shortest_path_cells(Maze.blank(3, 3, goal=(1, 1)))
    CellSet([(0, 0), (0, 1), (1, 0), (1, 1)])
    """
    cells = sorted(set().union(*_path_counts(maze)))
    return CellSet(array("i", cells), grid_of(maze).width)


def _path_counts(maze: Maze) -> Iterator[dict[int, int]]:
    """Yield the cells that lie on a least-cost path, in groups.

    A group is a dict from a cell to the number of least-cost paths from it to a goal.

    The first group is the cheapest goals. Each of the others has the cells with one cost from the
    start, and they come from the highest cost down. So the start is in the last group.
    """
    _, moves, start, goals = problem_of(maze)
    if start in goals:
        yield {start: 1}
        return
    moves = moves.simplified()
    slack = 1 + moves.tolerance
    cell_costs = moves.costs.by_cell if moves.costs else None
    wall_masks = moves.lazy_wall_masks()
    moves_into = moves.moves_by_mask(backward=True)
    cost_so_far, marks, steps = _costs_from_start(moves, start, goals, slack)

    goal_costs = {x: cost_so_far[x] for x in goals if marks[x] and cost_so_far[x] < inf}
    path_cost = min(goal_costs.values(), default=0)
    for goal in goals:
        marks[goal] = 0  # no path continues from a goal
    # The groups that are still to come, by cost. The goals come first, so their key is infinite.
    groups = {inf: {goal: 1 for goal, cost in goal_costs.items() if cost <= path_cost * slack}}
    negated_costs = [-inf] if goal_costs else []  # a heap of the keys of `groups`
    while negated_costs:
        group_cost = -heappop(negated_costs)
        group = groups.pop(group_cost)
        yield group
        max_cost = (path_cost if group_cost == inf else group_cost) * slack
        # The group that was added to last. The next parent usually belongs there too.
        parent_group = group
        parent_group_cost = None
        for cell, path_count in group.items():
            cell_cost = cell_costs[cell] if cell_costs else 1
            for step, length, _ in moves_into[wall_masks[cell]]:
                parent = cell + step
                if not marks[parent] or cost_so_far[parent] + cell_cost * length > max_cost:
                    continue
                cost = cost_so_far[parent]
                # A move may cost too little to change a float sum. To avoid cycles, such a move is
                # followed only if it is the one by which the search entered the cell.
                if cost >= group_cost and step != -steps[marks[cell] - FIRST_STAMP]:
                    continue
                if cost != parent_group_cost:
                    if cost not in groups:
                        heappush(negated_costs, -cost)
                    parent_group = groups.setdefault(cost, {})
                    parent_group_cost = cost
                parent_group[parent] = parent_group.get(parent, 0) + path_count


class _CostsFromStart(NamedTuple):
    #: For each cell that was reached, its cost. Breadth-first search adds `FIRST_LABEL` to each.
    cost_so_far: Sequence[float]
    #: For each cell, 0 if it was not reached. After A*, these are the search's `parent_move`.
    marks: MutableSequence[int]
    #: After A*, the step of each move. After breadth-first search it is not needed, and is empty.
    steps: Sequence[int]


def _costs_from_start(
    moves: Moves, start: int, goals: frozenset[int], slack: float
) -> _CostsFromStart:
    """Search far enough to reach every cell that is on a least-cost path to a goal."""
    compiled = mode.compiled
    if moves.all_cost_one and not compiled:
        labels = list(moves.grid.cells)
        for layer in breadth_first_layers(moves, labels, [start], count(FIRST_LABEL)):
            if not goals.isdisjoint(layer):
                break
        return _CostsFromStart(labels, labels, ())
    result = find_costs(moves, compiled, {start: 0}, goals, slack=slack)
    return _CostsFromStart(result.cost_so_far, result.parent_move, result.steps)
