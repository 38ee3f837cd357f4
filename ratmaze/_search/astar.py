"""A*, the plain search for any rules and any costs.

Cells wait in buckets by their cost plus their estimate. With even costs, a bucket holds exact ties
and is taken last in first out, which follows one of many equal paths to its end. With terrain few
costs tie, so a bucket is half a move wide and is taken in order; a cell that is improved within it
waits again, and the goal's cost is final only once its bucket is done.
"""

from collections.abc import Iterable
from functools import partial
from heapq import heappop
from math import floor, inf

from ratmaze._core.bounds import guide
from ratmaze._core.problem import Problem
from ratmaze._search.dijkstra import Dijkstra, Entry, new_queue
from ratmaze._search.method import Method, Search
from ratmaze._search.pruning import ROUNDING, onward, tying
from ratmaze._search.sampling import cells_within, sample_of

_BUCKETS_PER_MOVE_IF_EVEN, _BUCKETS_PER_MOVE_WITH_TERRAIN = 2.0**34, 2.0
_WORK_PER_YIELD = 50  # a sparse search has little to spend
_MOST_PRICE_FOR_LEGS = 10**6
_EVERY_RULE = frozenset({"diagonals", "diagonal_cost", "directions", "wrap", "portals", "costs"})
WORK_PER_CELL = 5
# Setting up the arrays and tables of a search takes one unit of work for this many cells.
_CELLS_PER_SETUP_WORK = 20
# A sparse search may visit one cell in this many: by then the arrays would have been filled.
_CELLS_PER_SPARSE_VISIT = 1000


def search(problem: Problem, sparse: bool = False) -> Search:
    grid, moves, start, goals = problem
    if not sparse:
        yield len(grid.cells) / _CELLS_PER_SETUP_WORK, 0
    record = Dijkstra(moves, {start: 0}, sparse=sparse)
    best, came, width = record.best, record.came, grid.cols + 2
    kinds, first = onward(moves, False, sparse, int if record.number is int else tying)
    prices, scale = moves.costs.prices if moves.costs else None, 1 / record.span
    fineness = _BUCKETS_PER_MOVE_WITH_TERRAIN if prices else _BUCKETS_PER_MOVE_IF_EVEN
    row_gaps, col_gaps, extra = guide(moves, goals)
    extra = tying(extra)
    if record.number is int or record.span > moves.least_price:
        # Among costs this large or this far apart, rounding could make an estimate too high.
        row_gaps = col_gaps = bytes(max(len(row_gaps), len(col_gaps)))
    keys, waiting = new_queue()
    arrived: list[tuple[float, int]] = []
    best[start], work = record.number(0), 0
    waiting[0].append((start, best[start], first, 0))
    while keys and not arrived:
        bucket = waiting[key := heappop(keys)]
        for cell, paid, table, entered in bucket if prices else _newest_first(bucket):
            if paid > best[cell]:
                continue
            came[cell] = entered
            if cell in goals:
                arrived.append((paid, cell))
                if prices:
                    continue
                break
            for step, cost, after in table[kinds[cell]]:
                near = cell + step
                if prices:
                    cost *= prices[near]
                cost += paid
                if cost < best[near]:
                    best[near] = cost
                    rise, run = row_gaps[near // width], col_gaps[near % width]
                    # This is `octile` written out, since a call would add a tenth to the time.
                    to_go = rise + extra * run if rise > run else run + extra * rise
                    waiting[floor((cost * scale + to_go) * fineness)].append(
                        (near, cost, after, step)
                    )
            if (work := work + WORK_PER_CELL) > _WORK_PER_YIELD:
                yield work, 0 if arrived else key / fineness - ROUNDING
                work = 0
        del waiting[key]
    return list(record.way_back(min(arrived)[1]))[::-1] if arrived else []


def _newest_first(bucket: list[Entry]) -> Iterable[Entry]:
    while bucket:
        yield bucket.pop()


def _sparse_allowance(problem: Problem, apart: float) -> float:
    few = len(problem.grid.cells) / _CELLS_PER_SPARSE_VISIT
    return few * WORK_PER_CELL if apart < few and not _is_for_waves(problem) else 0


def _is_for_waves(problem: Problem) -> bool:
    """Whether breadth-first search would do as well, or has kernels of its own that came first."""
    grid, moves, _, _ = problem
    if not moves.all_cost_one or moves.is_four_way:
        return moves.all_cost_one
    # Among corridors, an estimate seldom points the way.
    return not (sample_of(grid).is_broad or sample_of(grid).speckled)


def _legs_allowance(problem: Problem, apart: float) -> float:
    """A guide to several goals at once also draws the search to where their lines cross, and
    one to a portal draws it there however little the portal helps.

    That matters only among specks, where a guide to one goal leaves little to search.
    """
    grid, moves, _, goals = problem
    has_legs = len(goals) > 1 or not moves.is_regular
    # Legs are compared as floats, which would round whole costs that are very large.
    has_legs &= not moves.costs or moves.costs.most < _MOST_PRICE_FOR_LEGS
    suits = has_legs and not moves.all_cost_one and sample_of(grid).speckled
    return _setup(problem) + cells_within(grid, apart) * WORK_PER_CELL / 4 if suits else 0


def _before_waves_allowance(problem: Problem, apart: float) -> float:
    """Where breadth-first search would also do, A* may take only as long as that would."""
    suits = problem.moves.all_cost_one and not _is_for_waves(problem)
    return _setup(problem) + cells_within(problem.grid, apart) if suits else 0


def _setup(problem: Problem) -> float:
    return len(problem.grid.cells) / _CELLS_PER_SETUP_WORK + _WORK_PER_YIELD


PLAIN = Method("A*", _EVERY_RULE, lambda _problem, _apart: inf, search)
SPARSE = Method("sparse A*", _EVERY_RULE, _sparse_allowance, partial(search, sparse=True))
BEFORE_BREADTH_FIRST = Method("A* for a while", _EVERY_RULE, _before_waves_allowance, search)
# The `partial` makes this a search of its own, so that the plain A* does not resume its run.
BY_LEGS = Method("A*, leg by leg", _EVERY_RULE, _legs_allowance, partial(search), one_goal=True)
