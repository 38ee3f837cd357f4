"""The cheapest path to the reachable cell that is nearest to a target.

The open cells nearest to the target can usually be reached, so they are first asked for like any
goal. Only if that fails is everything within reach listed.
"""

from array import array
from itertools import chain
from math import inf

from ratmaze._core.bounds import least_length
from ratmaze._core.costs import TIE
from ratmaze._core.grid import WALL
from ratmaze._core.moves import Moves
from ratmaze._core.problem import Problem
from ratmaze._search.cheapest_first import CheapestFirst
from ratmaze._search.choice import cheapest_path, plan
from ratmaze._search.fields import Field, StepField, flood
from ratmaze._search.nearest import nearest_among, nearest_open
from ratmaze._search.waves import FIRST_LABEL, waves

# Sealed rooms are ruled out one at a time, while they are no larger and no more than this.
_MOST_POCKET_CELLS, _MOST_POCKETS = 576, 8
# How many times as large as the area in reach a grid may be, to be worth a byte for each cell,
# and to be worth the arrays of a full search.
_MOST_FOR_BYTES, _MOST_FOR_ARRAYS = 1000, 30
_MOST_BYTE_STEPS = 255 - FIRST_LABEL


def approach_path(moves: Moves, start: int, target: int, limit: float) -> list[int]:
    """Of equally near cells within `limit`, the path is to the cheapest and then the first."""
    grid, area = moves.grid, _area(moves, limit)
    if area >= len(grid.cells):
        # The cap takes in the whole grid, so it is no worse to begin as if there were none.
        path = _past_pockets(moves, start, target)
        if limit == inf:
            return path or _cheapest_of(moves, start, _nearest_reachable(moves, start, target))
    elif least_length(moves, start, target) * moves.least_price <= 2 * limit:
        nearest = nearest_open(grid, grid.cells, target, start)
        path = _cheapest_of(moves, start, nearest, limit, area / len(nearest))
    else:
        path = []
    if path and (limit == inf or moves.cost_of(path) <= limit):
        return path
    field, cells = _within(moves, start, limit)
    costs = {cell: field.cost(cell) for cell in nearest_among(grid, cells, target)}
    return list(field.way_back(_first_cheapest(moves, costs)))[::-1]


def _area(moves: Moves, limit: float) -> float:
    """About how many cells may lie within a cost of one cell."""
    across = 2 * min(limit / moves.least_price, len(moves.grid.cells)) + 1
    return min(across, moves.grid.rows + 2) * min(across, moves.grid.width)


def _first_cheapest(moves: Moves, costs: dict[int, float]) -> int:
    most = min(costs.values()) * (1 + moves.tolerance)
    return min(cell for cell, cost in costs.items() if cost <= most)


def _cheapest_of(
    moves: Moves, start: int, goals: list[int], limit: float = inf, most_work: float = inf
) -> list[int]:
    """The path to the first of the cheapest goals; empty with none, or past `most_work` for one."""
    if len(goals) == 1 and most_work == inf:
        return cheapest_path(Problem(moves.grid, moves, start, frozenset(goals)))
    paths, costs = {}, {}
    for length, goal in sorted([(least_length(moves, start, goal), goal) for goal in goals]):
        if length * moves.least_price > limit:
            break
        path = _path_within(Problem(moves.grid, moves, start, frozenset([goal])), most_work)
        if path is None:
            return []
        if path:
            paths[goal], costs[goal] = path, moves.cost_of(path)
            limit = min(limit, costs[goal] * (1 + 2 * TIE))
    return paths[_first_cheapest(moves, costs)] if paths else []


def _path_within(problem: Problem, most_work: float) -> list[int] | None:
    """What `cheapest_path` gives for one goal, or None if that is more work than this."""
    if most_work == inf or problem.start in problem.goals:
        return cheapest_path(problem)
    problem = problem._replace(moves=problem.moves.simplified())
    for method, allowance in plan(problem):
        search = method.search(problem)
        try:
            while (work := next(search)) <= min(allowance, most_work):
                allowance, most_work = allowance - work, most_work - work
        except StopIteration as finished:
            if finished.value is not None:
                return finished.value  # type: ignore[no-any-return]
    return None


def _past_pockets(moves: Moves, start: int, target: int) -> list[int]:
    """The answer, if only a few small pockets are nearer to the target; otherwise empty."""
    marks: bytes | bytearray = moves.grid.cells
    for _ in range(_MOST_POCKETS):
        nearest = nearest_open(moves.grid, marks, target, start)
        if path := _cheapest_of(moves, start, nearest):
            return path
        marks = bytearray(marks)
        if not _wall_off(moves, marks, nearest):
            break
    return []


def _wall_off(moves: Moves, marks: bytearray, sealed: list[int]) -> bool:
    """Wall the cells that lead to those which cannot be reached, unless they are too many."""
    (kinds, steps), todo = moves.steps(backward=True, sparse=True), sealed[:]
    for cell in todo:
        marks[cell] = WALL
        for step in steps[kinds[cell]]:
            if not marks[near := cell + step]:
                marks[near] = WALL
                todo.append(near)
        if len(todo) > _MOST_POCKET_CELLS:
            return False
    return True


def _nearest_reachable(moves: Moves, start: int, target: int) -> list[int]:
    # Costs make no difference to what can be reached, and most diagonals make none.
    rules = (moves.two_way() if moves.is_reversible else moves).rules
    free = Moves(moves.grid, rules._replace(diagonal_cost=1)).simplified()
    reached = array("i", flood(free, {start: 0}, False, inf).reached())
    return nearest_among(moves.grid, reached, target)


def _within(moves: Moves, start: int, limit: float) -> tuple[Field, list[int]]:
    """The costs up to a limit, and their cells in reading order, with no look at the others."""
    cells = moves.grid.cells
    times_larger = len(cells) / _area(moves, limit)
    most_larger = _MOST_FOR_BYTES if moves.is_four_way else _MOST_FOR_ARRAYS
    if moves.all_cost_one and times_larger <= most_larger:
        steps = int(min(limit, len(cells)))
        labels = bytearray(cells) if steps <= _MOST_BYTE_STEPS else list(cells)
        rings = waves(moves, labels, [start], iter(range(FIRST_LABEL, FIRST_LABEL + steps + 1)))
        return StepField(moves, labels, False), sorted(chain.from_iterable(rings))
    search = CheapestFirst(moves, {start: 0}, sparse=times_larger > _MOST_FOR_ARRAYS)
    return search, sorted(set().union(*search.buckets(limit)))
