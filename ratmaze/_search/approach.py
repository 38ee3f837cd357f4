"""The cheapest path to the reachable cell that is nearest to a target.

The open cells nearest to the target can usually be reached, so they are first asked for like any
goal. Only if that fails is everything within reach listed.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import inf, isqrt
from typing import TypeAlias

from ratmaze._core.costs import TIE
from ratmaze._core.grid import OPEN, WALL, Grid
from ratmaze._core.moves import Moves, Problem
from ratmaze._search import COMPILED
from ratmaze._search.bounds import least_length
from ratmaze._search.choice import cheapest_path
from ratmaze._search.fields import area_within, flood
from ratmaze._search.pockets import sealed_pocket

#: A cheapest path; empty if there is none, and None for a search that gave up.
_Find: TypeAlias = Callable[[Problem], list[int] | None]
#: From the cells `first`, `middle` and `end` of a row to the cells of the kind next to `middle`,
#: one below it and one not. Any that is not from `first` up to `end` is ignored.
_Beside: TypeAlias = Callable[[int, int, int], Iterable[int]]

# Sealed pockets are ruled out one at a time, while there are no more than this.
_MOST_POCKETS = 16


def approach_path(moves: Moves, start: int, target: int, limit: float) -> list[int]:
    """Of equally near cells within `limit`, the path is to the cheapest and then the first."""
    grid, area, path = moves.grid, area_within(moves, limit), None
    if area >= len(grid.cells):
        # The cap takes in the whole grid, so it is no worse to begin as if there were none.
        path = _past_pockets(moves, start, target)
        if limit == inf and not path:
            path = _cheapest_of(moves, start, _nearest_reachable(moves, start, target))
    elif not COMPILED and least_length(moves, start, target) * moves.least_price <= 2 * limit:
        # For the interpreter, a search toward the target is quicker than listing all in reach.
        nearest = _nearest_open(grid, grid.cells, target, start)
        find = partial(cheapest_path, most_work=area / len(nearest))
        path = _cheapest_of(moves, start, nearest, find, limit)
    if path and (limit == inf or moves.cost_of(path) <= limit):
        return path
    field = flood(moves, {start: 0}, False, limit)
    cells = array("i", field.reached())
    costs = {cell: field.cost(cell) for cell in _nearest_among(grid, cells, target)}
    return list(field.way_back(_first_cheapest(moves, costs)))[::-1]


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
        path = _cheapest_of(moves, start, _nearest_open(moves.grid, marks, target, start), find)
        if path != []:
            return path
        marks = marks if isinstance(marks, bytearray) else bytearray(marks)
        for cell in sealed:
            marks[cell] = WALL
    return None


def _seal_pocket(problem: Problem, sealed: set[int]) -> bool:
    sealed |= (pocket := sealed_pocket(problem))
    return bool(pocket)


def _nearest_reachable(moves: Moves, start: int, target: int) -> list[int]:
    # Costs make no difference to what can be reached.
    free = Moves(moves.grid, moves.fewest().rules._replace(diagonal_cost=1)).simplified()
    reached = array("i", flood(free, {start: 0}, False, inf).reached())
    return _nearest_among(moves.grid, reached, target)


def _nearest_open(grid: Grid, marks: bytes | bytearray, target: int, known: int) -> list[int]:
    """Of the cells that are open in `marks`, of which `known` is one, all the nearest."""

    def beside(first: int, middle: int, end: int) -> Iterable[int]:
        return marks.rfind(OPEN, first, middle), marks.find(OPEN, middle, end)

    return _nearest(grid, beside, target, known) if marks[target] else [target]


def _nearest_among(grid: Grid, cells: Sequence[int], target: int) -> list[int]:
    """Of some cells in reading order, all the nearest."""

    def beside(_first: int, middle: int, _end: int) -> Iterable[int]:
        place = bisect_left(cells, middle)
        return cells[max(place - 1, 0) : place + 1]

    rows = range(cells[0] // grid.width, cells[-1] // grid.width + 1)
    return _nearest(grid, beside, target, cells[0], rows)


def _nearest(
    grid: Grid, beside: _Beside, target: int, known: int, rows: range | None = None
) -> list[int]:
    """Rows are looked at from the target's outward, and each offers at most two cells, one on
    either side of its column. So the work grows with the distance to the answer, not its square.
    """
    width, rows = grid.width, rows or range(1, grid.rows + 1)
    row, col = divmod(target, width)
    least = (known // width - row) ** 2 + (known % width - col) ** 2
    found: list[int] = []
    for rise in range(
        max(rows[0] - row, row - rows[-1], 0), max(rows[-1] - row, row - rows[0]) + 1
    ):
        if rise * rise > least:
            break
        reach = isqrt(least - rise * rise)
        for line in filter(rows.__contains__, {row - rise, row + rise}):
            middle = line * width + col
            first, end = middle - min(reach, col), middle + min(reach + 1, width - col)
            for cell in beside(first, middle, end):
                if first <= cell < end and (square := rise**2 + (cell - middle) ** 2) <= least:
                    found = [*found, cell] if square == least else [cell]
                    least = square
    return sorted(found)
