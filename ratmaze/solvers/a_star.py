"""A* as the textbooks have it (Hart, Nilsson and Raphael), with one priority queue of cells."""

from array import array
from collections.abc import Callable, MutableSequence
from heapq import heappop, heappush
from math import inf
from sys import float_info
from typing import Any, Never

import attrs

from ratmaze._core.grid import EXPLORED
from ratmaze._core.moves import Moves, Problem
from ratmaze._core.tables import Memo
from ratmaze._guards import checks
from ratmaze._guards.pointers import hide_catch_alls, unknown_option
from ratmaze._search.bounds import estimator
from ratmaze.geometry import CLOCKWISE, Position
from ratmaze.maze import Maze, problem_of
from ratmaze.solution import Solution, solution_of
from ratmaze.solvers.protocol import Solver
from ratmaze.solvers.trace import BY_COST, PRIORITY_QUEUE, Record, Score, Trace

_WAITING, _TAKEN = EXPLORED, EXPLORED + 1


def a_star(
    problem: Problem,
    estimate: Callable[[int], float],
    events: MutableSequence[int] | None = None,
    scores: list[Score] | None = None,
) -> tuple[list[int], bytearray]:
    """A path, or nothing if there is no route, and marks on the cells that were reached."""
    grid, moves, start, goals = problem
    kinds, table, prices = moves.kinds, moves.table(), moves.costs and moves.costs.prices
    marks, tolerance = bytearray(grid.cells), moves.tolerance
    best, came_from, queue = {start: moves.zero}, {start: 0}, [(0.0, 0.0, start)]
    while queue:
        cell = heappop(queue)[2]
        if marks[cell] == _TAKEN:  # an entry that a cheaper one has overtaken
            continue
        marks[cell], paid = _TAKEN, best[cell]
        if events is not None:
            events.append(-cell)
        if cell in goals:
            return _path_to(cell, came_from), marks
        for step, length, _ in table[kinds[cell]]:
            near = cell + step
            cost = paid + (length * prices[near] if prices else length)
            if (mark := marks[near]) and cost >= best[near]:
                continue
            if mark == _TAKEN and best[near] - cost <= cost * tolerance:  # only rounding
                continue
            marks[near], best[near], came_from[near] = _WAITING, cost, cell
            left = estimate(near)
            heappush(queue, (cost + left, left, near))
            if events is not None and scores is not None:
                if mark != _WAITING:
                    events.append(near)
                scores.append(Score(len(events), near, cost, left))
    return [], marks


def _path_to(cell: int, came_from: dict[int, int]) -> list[int]:
    path = [cell]
    while cell := came_from[cell]:
        path.append(cell)
    return path[::-1]


@attrs.frozen(kw_only=True, init=False)
class AStarSolver(Solver):
    """Finds a path of the least cost by the textbook A* search, and keeps a record of it.

    It always takes the waiting cell whose cost so far plus its estimate is least; of several, the
    one with the least estimate, and then the first in reading order. That takes linear time, times
    a logarithm. The solution's ``explored`` is the other cells that joined its priority queue.
    When only the path matters, :func:`shortest_path` is faster.

    :param estimate: A function from a :class:`Position` to the cost that is left from there, in
        place of the solver's own, which is the cost across open ground. One that returns 0 makes
        this Dijkstra's search. The path is a cheapest one if the estimate is never too high. One
        that falls by more than a move costs can make the search take cells again, and so longer.
    :raises MazeTypeError: From ``solve`` or ``trace``, if the estimate is not a number.
    :raises MazeValueError: From either, if it is negative or NaN, or too large to add to a cost.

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
        return solution_of(maze, *a_star(problem, self._estimate_for(problem)))

    def trace(self, maze: Maze) -> Trace:
        """Search the maze, and return every push onto its priority queue and every pop from it.

        A cheaper way to a cell that is still waiting is no event.

        >>> [(x.action, *x.position) for x in AStarSolver().trace(Maze([[0, 0]]))]
        [('push', 0, 0), ('pop', 0, 0), ('push', 0, 1), ('pop', 0, 1)]
        """
        problem = problem_of(maze)
        estimate, start = self._estimate_for(problem), problem.start
        events = array("i", [start])
        scores = [Score(1, start, problem.moves.zero, estimate(start))]
        solution = solution_of(maze, *a_star(problem, estimate, events, scores))
        frontier = PRIORITY_QUEUE if any(score.estimate for score in scores) else BY_COST
        return Trace(Record(maze, frontier, events, solution, CLOCKWISE, scores))

    def _estimate_for(self, problem: Problem) -> Callable[[int], float]:
        if (estimate := self.estimate) is None:
            return _across_open_ground(problem)
        # Whole numbers of any size can be added to whole costs, but not to floats.
        most = float_info.max if problem.moves.tolerance else inf
        position_of = problem.grid.position
        return Memo[int, float](lambda x: _checked(estimate, position_of(x), most)).__getitem__


def _across_open_ground(problem: Problem) -> Callable[[int], float]:
    grid, moves, _, goals = problem
    length, price = estimator(Moves(grid, moves.rules), goals), moves.least_price
    if not moves.tolerance:
        return lambda cell: price * int(length(cell))  # whole costs may be too large for a float
    # Rounding would break at random the ties that should go to the cell nearest a goal.
    price *= 1 + moves.tolerance
    return lambda cell: price * length(cell)


def _checked(estimate: Callable[[Position], float], position: Position, most: float) -> float:
    left: Any = estimate(position)
    if type(left) in (int, float) and 0 <= left <= most:
        return left  # type: ignore[no-any-return]
    return checks.within(
        f"the estimate for {tuple(position)}", left, 0, most if isinstance(left, int) else inf
    )
