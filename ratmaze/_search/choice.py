"""Find a cheapest path by whichever method suits the problem.

The choice goes by facts that are the same on every call, never by what is cached, so that a
question always gets the same path.
"""

from collections.abc import Iterator
from functools import cache
from math import inf

from ratmaze._core.bounds import least_length
from ratmaze._core.moves import Moves
from ratmaze._core.problem import Problem
from ratmaze._search import astar, waves
from ratmaze._search.kernels import buckets, corridors, detours, jumps, nearby, runs, small
from ratmaze._search.method import Method, Search
from ratmaze._search.pockets import is_sealed_in

#: In the order in which they are tried. Two with the same search share one run of it.
METHODS = (
    small.KERNEL,
    nearby.CLOSE,
    detours.KERNEL,
    runs.KERNEL,
    nearby.WINDOW,
    corridors.LOOK_FIRST,
    corridors.KERNEL,
    waves.BREADTH_FIRST,
    jumps.KERNEL,
    astar.SPARSE,
    buckets.KERNEL,
    astar.GOAL_BY_GOAL,
)
MOST_GOALS_IN_TURN = 8
_WORK_BEFORE_POCKET_CHECK = 2000


def cheapest_path(problem: Problem) -> list[int]:
    """A path of the least cost; empty if there is none."""
    if problem.start in problem.goals:
        return [problem.start]
    problem = _simplified(problem)
    paused: dict[object, Search] = {}
    patience: float = _WORK_BEFORE_POCKET_CHECK
    for method, allowance in plan(problem):
        if (search := paused.get(method.search)) is None:
            in_turn = method.one_goal and len(problem.goals) > 1
            search = _goal_by_goal(method, problem) if in_turn else method.search(problem)
            paused[method.search] = search
        try:
            while (allowance := allowance - (work := next(search))) >= 0:
                if (patience := patience - work) < 0:
                    # With the goals walled in, any search would go on to see everything.
                    if is_sealed_in(problem):
                        return []
                    patience = inf
        except StopIteration as finished:
            if finished.value is not None:
                return finished.value  # type: ignore[no-any-return]
    raise AssertionError("the last method neither gives up nor runs out of its allowance")


def plan(problem: Problem) -> Iterator[tuple[Method, float]]:
    """The methods that serve a problem, in turn, each with the work that it may spend."""
    _, moves, start, goals = problem
    in_turn = len(goals) <= MOST_GOALS_IN_TURN
    if moves.is_regular or in_turn:
        apart = min([least_length(moves, start, goal) for goal in goals])
    else:
        apart = 0  # with so many goals one is likely near, and measuring each would be slow
    for method in _knowing(moves.in_force):
        if (in_turn or not method.one_goal) and (allowance := method.allowance(problem, apart)):
            yield method, allowance
    yield astar.PLAIN, inf


@cache
def _knowing(in_force: frozenset[str]) -> list[Method]:
    return [method for method in METHODS if in_force <= method.knows]


def _simplified(problem: Problem) -> Problem:
    grid, moves, start, goals = problem
    if not moves.in_force:
        return problem
    moves = moves.simplified()
    rules = moves.rules
    if rules.diagonals == "both-open" and moves.is_regular and not rules.directions:
        # Among rooms, a post stands beside every diagonal or at its end.
        moves = Moves(grid, costs=moves.costs) if corridors.room_layout(grid) else moves
    return Problem(grid, moves, start, goals)


def _goal_by_goal(method: Method, problem: Problem) -> Search:
    """Search for each goal alone, the nearest first, while one could still be the cheapest."""
    grid, moves, start, goals = problem
    best: list[int] = []
    least = inf
    for length, goal in sorted([(least_length(moves, start, goal), goal) for goal in goals]):
        if length * moves.least_price >= least:
            break
        path = yield from method.search(Problem(grid, moves, start, frozenset([goal])))
        if path is None:
            return None
        if path:
            del path[min(map(path.index, goals.intersection(path))) + 1 :]
            if (cost := moves.cost_of(path)) < least:
                best, least = path, cost
    return best
