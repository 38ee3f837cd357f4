"""A*, the plain search for any rules and any costs."""

from functools import partial
from math import inf

from ratmaze._core.bounds import guide
from ratmaze._core.grid import open_count
from ratmaze._core.problem import Problem
from ratmaze._search.dijkstra import Dijkstra
from ratmaze._search.method import Method, Search

_EVERY_RULE = frozenset({"diagonals", "diagonal_cost", "directions", "wrap", "portals", "costs"})
WORK_PER_CELL = 4
# Setting up the arrays and tables of a search takes one unit of work for this many cells.
_CELLS_PER_SETUP_WORK = 20
# A sparse search may visit one cell in this many: by then the arrays would have been filled.
_CELLS_PER_SPARSE_VISIT = 1000


def search(problem: Problem, sparse: bool = False) -> Search:
    grid, moves, start, goals = problem
    if not sparse:
        yield len(grid.cells) / _CELLS_PER_SETUP_WORK
    run = Dijkstra(moves, {start: 0}, sparse=sparse)
    for bucket in run.buckets(guide=guide(moves, goals)):
        if not goals.isdisjoint(bucket):
            goal = min(goals.intersection(bucket), key=lambda goal: (run.best[goal], goal))
            path = list(run.way_back(goal))[::-1]
            # A move too cheap to change a sum may lead on from one goal to another.
            return path[: min(map(path.index, goals.intersection(path))) + 1]
        yield len(bucket) * WORK_PER_CELL
    return []


def _sparse_allowance(problem: Problem, apart: float) -> float:
    few = len(problem.grid.cells) / _CELLS_PER_SPARSE_VISIT
    return few * WORK_PER_CELL if apart < few else 0


def _goal_by_goal_allowance(problem: Problem, _apart: float) -> float:
    """A guide to several goals at once also draws the search to where their lines cross."""
    return open_count(problem.grid) * WORK_PER_CELL / 2 if len(problem.goals) > 1 else 0


PLAIN = Method("A*", _EVERY_RULE, lambda _problem, _apart: inf, search)
SPARSE = Method("sparse A*", _EVERY_RULE, _sparse_allowance, partial(search, sparse=True))
GOAL_BY_GOAL = Method(
    "A*, goal by goal",
    _EVERY_RULE - {"costs"},
    _goal_by_goal_allowance,
    partial(search),
    one_goal=True,
)
