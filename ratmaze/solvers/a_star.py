"""The textbook A* search (Hart, Nilsson and Raphael, 1968), with one priority queue of cells."""

from array import array
from collections.abc import Callable, MutableSequence
from heapq import heappop, heappush
from math import inf
from sys import float_info
from typing import Never, TypeAlias

import attrs

from ratmaze._core.caching import Memo
from ratmaze._core.grid import EXPLORED
from ratmaze._core.moves import Moves, Problem
from ratmaze._guards import checks
from ratmaze._guards.suggestions import hide_catch_alls, unknown_option
from ratmaze._search.bounds import heuristic_for
from ratmaze.geometry import CLOCKWISE, Position
from ratmaze.maze import Maze, problem_of
from ratmaze.solution import Solution, solution_of
from ratmaze.solvers.protocol import Solver
from ratmaze.solvers.trace import DIJKSTRA_QUEUE, PRIORITY_QUEUE, Record, Score, Trace

#: A function from a cell to an estimate of the cost from there to a goal.
Heuristic: TypeAlias = Callable[[int], float]

# The marks of a cell that has been reached: the textbook's open set and closed set.
_QUEUED = EXPLORED
_EXPANDED = EXPLORED + 1


def a_star(
    problem: Problem,
    heuristic: Heuristic,
    events: MutableSequence[int] | None = None,
    scores: list[Score] | None = None,
) -> tuple[list[int], bytearray]:
    """A path, which is empty if there is no route, and marks on the cells that were reached.

    For a trace, pass both `events` and `scores`, and the search appends to them. An event is the
    cell's number for a push, and that number negated for a pop.
    """
    grid, moves, start, goals = problem
    # A cell's wall mask has a bit for each neighbor that is a wall, so it decides the legal moves.
    wall_masks = moves.wall_masks
    moves_by_mask = moves.moves_by_mask()
    cell_costs = moves.costs.by_cell if moves.costs else None
    tolerance = moves.tolerance
    marks = bytearray(grid.cells)
    # For each cell that has been reached, the least cost so far and the cell before it.
    costs = {start: moves.zero_cost}
    parents: dict[int, int] = {}
    # An entry is (cost so far + estimate, estimate, cell).
    queue = [(0.0, 0.0, start)]
    while queue:
        _, _, cell = heappop(queue)
        if marks[cell] == _EXPANDED:
            continue  # the cell was queued again with a lower cost, and this is its old entry
        marks[cell] = _EXPANDED
        if events is not None:
            events.append(-cell)
        if cell in goals:
            return _path_to(cell, parents), marks
        cost_so_far = costs[cell]
        for offset, length, _ in moves_by_mask[wall_masks[cell]]:
            neighbor = cell + offset
            cost = cost_so_far + (length * cell_costs[neighbor] if cell_costs else length)
            mark = marks[neighbor]
            if mark and cost >= costs[neighbor]:
                continue
            if mark == _EXPANDED and costs[neighbor] - cost <= cost * tolerance:
                continue  # the gain is only a rounding error, so do not expand the cell again
            marks[neighbor] = _QUEUED
            costs[neighbor] = cost
            parents[neighbor] = cell
            estimate = heuristic(neighbor)
            heappush(queue, (cost + estimate, estimate, neighbor))
            if events is not None and scores is not None:
                if mark != _QUEUED:  # a lower cost for a cell that is in the queue is not a push
                    events.append(neighbor)
                scores.append(Score(len(events), neighbor, cost, estimate))
    return [], marks


def _path_to(cell: int, parents: dict[int, int]) -> list[int]:
    path = [cell]
    while cell in parents:
        cell = parents[cell]
        path.append(cell)
    return path[::-1]


@attrs.frozen(kw_only=True, init=False)
class AStarSolver(Solver):
    """Finds a cheapest path by the textbook A* search, and can record each step of the search.

    It always pops the cell with the least sum of its cost so far and the heuristic's estimate. A
    tie goes to the lower estimate, and then to the first cell in reading order. It takes
    O(n log n) time for n cells. The solution's ``explored`` holds the cells off the path that
    joined the priority queue. When only the path matters, :func:`shortest_path` is faster.

    :param estimate: The heuristic: a function from a :class:`Position` to an estimate of the cost
        from there to a goal. The default is the cost in a maze with no walls, such as the Manhattan
        distance. A heuristic that returns 0 makes this Dijkstra's algorithm. The path is a
        cheapest one if the heuristic is *admissible*: never too high. It should also be
        *consistent*: one move never lowers it by more than the cost of that move. Otherwise the
        search may expand a cell more than once, which is slower.
    :raises MazeTypeError: From ``solve`` or ``trace``, if an estimate is not a number.
    :raises MazeValueError: From ``solve`` or ``trace``, if an estimate is negative, NaN, or too
        large to add to a cost.

    >>> field = Maze.blank(9, 9, start=(4, 4), goal=(4, 8))
    >>> len(AStarSolver().solve(field).explored)
    9
    >>> len(AStarSolver(estimate=lambda position: 0).solve(field).explored)
    45
    """

    estimate: Callable[[Position], float] | None = attrs.field(default=None)

    @hide_catch_alls
    def __init__(
        self, *, estimate: Callable[[Position], float] | None = None, **_unknown: Never
    ) -> None:
        for name in _unknown:
            advice = {"heuristic": "pass the heuristic as estimate="}
            raise unknown_option(name, ["estimate"], advice)
        self.__attrs_init__(estimate=estimate)

    @estimate.validator
    def _check_estimate(self, _field: object, estimate: object) -> None:
        if estimate is not None:
            checks.function("estimate", estimate, "of a position, such as lambda position: 0")

    def solve(self, maze: Maze) -> Solution:
        """Search the maze."""
        problem = problem_of(maze)
        return solution_of(maze, *a_star(problem, self._heuristic_for(problem)))

    def trace(self, maze: Maze) -> Trace:
        """Search the maze, and return every push onto its priority queue and every pop from it.

        Lowering the cost of a cell that is already in the queue is not an event.

        >>> [(x.action, *x.position) for x in AStarSolver().trace(Maze([[0, 0]]))]
        [('push', 0, 0), ('pop', 0, 0), ('push', 0, 1), ('pop', 0, 1)]
        """
        problem = problem_of(maze)
        heuristic = self._heuristic_for(problem)
        start = problem.start
        events = array("i", [start])
        scores = [
            Score(time=1, cell=start, cost=problem.moves.zero_cost, estimate=heuristic(start))
        ]
        solution = solution_of(maze, *a_star(problem, heuristic, events, scores))
        frontier = PRIORITY_QUEUE if any(score.estimate for score in scores) else DIJKSTRA_QUEUE
        return Trace(Record(maze, frontier, events, solution, CLOCKWISE, scores))

    def _heuristic_for(self, problem: Problem) -> Heuristic:
        if self.estimate is None:
            return _default_heuristic(problem)
        return _checked_heuristic(problem, self.estimate)


def _has_integer_costs(problem: Problem) -> bool:
    return isinstance(problem.moves.zero_cost, int)


def _default_heuristic(problem: Problem) -> Heuristic:
    """The cost to a goal if there were no walls, and every cell cost as little as the cheapest."""
    grid, moves, _, goals = problem
    moves_without_costs = Moves(grid, moves.rules)
    distance = heuristic_for(moves_without_costs, goals)
    min_cost = moves.min_cell_cost
    if _has_integer_costs(problem):
        # Multiply two integers, because a huge cost would be rounded or overflow as a float.
        return lambda cell: min_cost * int(distance(cell))
    # A tie should go to the cell nearest to a goal, but rounding errors would decide it at random.
    # A slightly larger estimate outweighs those errors.
    min_cost *= 1 + moves.tolerance
    return lambda cell: min_cost * distance(cell)


def _checked_heuristic(problem: Problem, users_heuristic: Callable[[Position], float]) -> Heuristic:
    """The user's heuristic as a function of cells. It is called at most once for each cell."""
    position_of = problem.grid.position
    # An integer of any size can be added to an integer cost, but not to a float.
    max_estimate = inf if _has_integer_costs(problem) else float_info.max

    def checked_estimate(cell: int) -> float:
        position = position_of(cell)
        estimate = users_heuristic(position)
        if type(estimate) in (int, float) and 0 <= estimate <= max_estimate:
            return estimate
        # The full check is slower, but accepts other types of number and explains a wrong value.
        # Only an integer can be too large, since the float infinity is a legal estimate.
        limit = max_estimate if isinstance(estimate, int) else inf
        return checks.within(f"the estimate for {tuple(position)}", estimate, 0, limit)

    return Memo(checked_estimate).__getitem__
