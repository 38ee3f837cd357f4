"""Find a cheapest path by whichever method suits the problem.

The choice goes by facts that are the same on every call, never by what is cached, so that a
question always gets the same path.
"""

from collections.abc import Iterator
from functools import cache, partial
from math import inf

from ratmaze._core.bounds import least_length
from ratmaze._core.moves import Moves
from ratmaze._core.problem import Problem
from ratmaze._core.rules import Rules
from ratmaze._search import astar, waves
from ratmaze._search.kernels import (
    buckets,
    corridors,
    detours,
    guided_buckets,
    jumps,
    nearby,
    runs,
    small,
)
from ratmaze._search.legs import by_legs
from ratmaze._search.method import Method, Search
from ratmaze._search.pockets import sealed_pocket

#: In the order in which they are tried. Two with the same search share one run of it.
METHODS = (
    small.KERNEL,
    nearby.CLOSE,
    detours.KERNEL,
    runs.KERNEL,
    nearby.WINDOW,
    corridors.LOOK_FIRST,
    corridors.KERNEL,
    jumps.KERNEL,
    astar.SPARSE,
    guided_buckets.KERNEL,
    buckets.KERNEL,
    astar.BY_LEGS,
    astar.BEFORE_BREADTH_FIRST,
    waves.BREADTH_FIRST,
)
MOST_GOALS_IN_TURN = 8
_RULES_AMONG_ROOMS = frozenset({"diagonals", "diagonal_cost", "portals", "costs"})
_JUMP_RULES = frozenset({"wrap", "portals"})
_WORK_BEFORE_POCKET_CHECK = 1500


def cheapest_path(problem: Problem, most_work: float = inf) -> list[int] | None:
    """A path of the least cost; empty if there is none; None only if that is past `most_work`."""
    if problem.start in problem.goals:
        return [problem.start]
    problem = _simplified(problem)
    paused: dict[object, Search] = {}
    patience: float = _WORK_BEFORE_POCKET_CHECK
    for method, allowance in plan(problem):
        # A method for one goal may spend its allowance on each goal and on each jump.
        few = (problem.moves.few_jumps or []) if method.one_goal else []
        turns = len(problem.goals) + len(few) if method.one_goal else 1
        if (search := paused.get(method.search)) is None:
            search = by_legs(method, problem, few) if turns > 1 else method.search(problem)
            paused[method.search] = search
        spent = 0.0
        try:
            while spent <= allowance * turns:
                work, least = next(search)
                if work > most_work:
                    break
                most_work, patience, spent = most_work - work, patience - work, spent + work
                if spent > allowance * turns:
                    allowance = method.allowance(problem, least)
                if patience < 0:
                    # With the goals walled in, any search would go on to see everything.
                    if sealed_pocket(problem):
                        return []
                    patience = inf
        except StopIteration as finished:
            if finished.value is not None:
                return finished.value  # type: ignore[no-any-return]
    return None


def plan(problem: Problem) -> Iterator[tuple[Method, float]]:
    """The methods that serve a problem, in turn, each with the work that it may spend at first."""
    _, moves, start, goals = problem
    in_turn = len(goals) <= MOST_GOALS_IN_TURN
    if moves.is_regular or in_turn:
        apart = min([least_length(moves, start, goal) for goal in goals])
    else:
        apart = 0  # with so many goals one is likely near, and measuring each would be slow
    for method in _knowing(moves.in_force, in_turn and moves.few_jumps is not None):
        if allowance := method.allowance(problem, apart):
            yield method, allowance
    yield astar.PLAIN, inf


@cache
def _knowing(in_force: frozenset[str], has_few_legs: bool) -> list[Method]:
    """The methods that know these rules. One for a single goal leaves the jumps to `by_legs`."""
    return [
        method
        for method in METHODS
        if (
            has_few_legs and in_force - _JUMP_RULES <= method.knows
            if method.one_goal
            else in_force <= method.knows
        )
    ]


def _simplified(problem: Problem) -> Problem:
    grid, given, start, goals = problem
    if not given.in_force:
        return problem
    moves = given.simplified()
    is_strict = moves.has_diagonals and moves.rules.sides_needed == 2
    # Among rooms, a post stands beside every diagonal or at its end.
    if is_strict and moves.in_force <= _RULES_AMONG_ROOMS and corridors.room_layout(grid):
        straight = Rules(portals=moves.rules.portals)
        moves = given.cached("among rooms", partial(Moves, grid, straight, moves.costs))
    return problem if moves is given else Problem(grid, moves, start, goals)
