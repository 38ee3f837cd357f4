"""The cheapest path to the reachable cell that is nearest to a target.

The open cells nearest to the target can usually be reached, so they are first asked for like any
goal. Only if that fails is everything within reach listed.
"""

from array import array
from collections.abc import Callable
from functools import partial
from itertools import chain
from math import inf
from typing import TypeAlias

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

#: A cheapest path; empty if there is none, and None for a search that gave up.
_Find: TypeAlias = Callable[[Problem], list[int] | None]

# Sealed pockets are ruled out one at a time, while they are no larger and no more than this.
_MOST_POCKET_CELLS, _MOST_POCKETS = 576, 16
# How many times as large as the area in reach a grid may be, to be worth a byte for each cell,
# and to be worth the arrays of a full search.
_MOST_FOR_BYTES, _MOST_FOR_ARRAYS = 1000, 30
_MOST_BYTE_STEPS = 255 - FIRST_LABEL


def approach_path(moves: Moves, start: int, target: int, limit: float) -> list[int]:
    """Of equally near cells within `limit`, the path is to the cheapest and then the first."""
    grid, area, path = moves.grid, _area(moves, limit), None
    if area >= len(grid.cells):
        # The cap takes in the whole grid, so it is no worse to begin as if there were none.
        path = _past_pockets(moves, start, target)
        if limit == inf and not path:
            path = _cheapest_of(moves, start, _nearest_reachable(moves, start, target))
    elif least_length(moves, start, target) * moves.least_price <= 2 * limit:
        nearest = nearest_open(grid, grid.cells, target, start)
        find = partial(_path_within, most_work=area / len(nearest))
        path = _cheapest_of(moves, start, nearest, find, limit)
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
    moves: Moves, start: int, goals: list[int], find: _Find = cheapest_path, limit: float = inf
) -> list[int] | None:
    """The path to the first of the cheapest goals; empty with none, and None if `find` gave up."""
    if len(goals) == 1 and limit == inf:
        return find(Problem(moves.grid, moves, start, frozenset(goals)))
    paths, costs = {}, {}
    for length, goal in sorted([(least_length(moves, start, goal), goal) for goal in goals]):
        if length * moves.least_price > limit:
            break
        if (path := find(Problem(moves.grid, moves, start, frozenset([goal])))) is None:
            return None
        if path:
            paths[goal], costs[goal] = path, moves.cost_of(path)
            limit = min(limit, costs[goal] * (1 + 2 * TIE))
    return paths[_first_cheapest(moves, costs)] if paths else []


def _path_within(problem: Problem, most_work: float) -> list[int] | None:
    """What `cheapest_path` gives for one goal, or None if that is more work than this."""
    if problem.start in problem.goals:
        return [problem.start]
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


def _past_pockets(moves: Moves, start: int, target: int) -> list[int] | None:
    """The answer, if only a few small pockets are nearer to the target."""
    sealed: set[int] = set()

    def find(problem: Problem) -> list[int] | None:
        # A search that fails may see the whole maze, so after one, pockets are looked for first.
        if sealed and (problem.goals <= sealed or _seal_pocket(problem, sealed)):
            return []
        return cheapest_path(problem) or ([] if _seal_pocket(problem, sealed) else None)

    marks: bytes | bytearray = moves.grid.cells
    for _ in range(_MOST_POCKETS):
        path = _cheapest_of(moves, start, nearest_open(moves.grid, marks, target, start), find)
        if path != []:
            return path
        marks = marks if isinstance(marks, bytearray) else bytearray(marks)
        for cell in sealed:
            marks[cell] = WALL
    return None


def _seal_pocket(problem: Problem, sealed: set[int]) -> bool:
    """Add the cells that lead to the goal, if they are few and the start is not among them."""
    grid, moves, start, goals = problem
    (kinds, steps), pocket, todo = moves.steps(backward=True, sparse=True), set(goals), [*goals]
    for cell in todo:
        if cell == start or len(pocket) > _MOST_POCKET_CELLS:
            return False
        for step in steps[kinds[cell]]:
            if not grid.cells[near := cell + step] and near not in pocket:
                pocket.add(near)
                todo.append(near)
    sealed |= pocket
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
