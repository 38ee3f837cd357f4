"""Find a cheapest path by whichever method suits the problem.

The choice goes by facts that are the same on every call, never by what is cached, so that a
question always gets the same path.
"""

from collections.abc import Iterator
from math import inf

from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves, Problem
from ratmaze._core.rules import Rules
from ratmaze._search import COMPILED, cost_search, waves
from ratmaze._search.bounds import least_length
from ratmaze._search.kernels import buckets, corridors, detours, jumps, runs, small
from ratmaze._search.legs import by_legs, legs_allowance
from ratmaze._search.method import COMPILED_GAIN, Method, Search
from ratmaze._search.pockets import sealed_pocket
from ratmaze._search.sampling import looks_open, plain_work, sample_of

_RULES, _JUMP_RULES = frozenset({*Rules._fields, "costs"}), frozenset({"wrap", "portals"})

GENERAL = Method("A*", _RULES, bool, cost_search.search)
#: In the order in which they are tried. Whatever they leave goes to `GENERAL`.
METHODS = (
    small.KERNEL,
    detours.KERNEL,
    runs.KERNEL,
    jumps.KERNEL,
    corridors.KERNEL,
    Method("A* by legs", _RULES - _JUMP_RULES, bool, GENERAL.search, legs_allowance, one_goal=True),
    buckets.KERNEL,
    waves.BREADTH_FIRST,
)
MOST_GOALS_IN_TURN = 8
_RULES_AMONG_ROOMS = frozenset({"diagonals", "diagonal_cost", "portals", "costs"})
_WORK_BEFORE_POCKET_CHECK = 1500
_LEAST_VAST_CELLS, _LEAST_VAST_RUN = 100_000, 24


def cheapest_path(problem: Problem, most_work: float = inf) -> list[int] | None:
    """A path of the least cost; empty if there is none; None only if that is past `most_work`."""
    grid, given, start, goals = problem
    if start in goals:
        return [start]
    compiled = bool(COMPILED)
    moves, methods = given.cached((_methods_for, compiled), _methods_for, given, compiled)
    if moves:
        problem = Problem(grid, moves, start, goals)
    paused: dict[str, Search] = {}
    patience: float = _WORK_BEFORE_POCKET_CHECK
    for method, allowance in plan(problem, methods) if methods else [(GENERAL, inf)]:
        # A method for one goal may spend its allowance on each goal and on each jump.
        turns = len(goals) + len(problem.moves.few_jumps or ()) if method.one_goal else 1
        if (search := paused.get(method.name)) is None:
            search = by_legs(method, problem) if turns > 1 else method.search(problem)
            paused[method.name] = search
        spent = 0.0
        try:
            while spent <= allowance * turns:
                work, least = next(search)
                if work > most_work:
                    break
                most_work, patience, spent = most_work - work, patience - work, spent + work
                if spent > allowance * turns and method is not GENERAL:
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


def plan(problem: Problem, methods: list[Method]) -> Iterator[tuple[Method, float]]:
    """The methods that serve a problem, in turn, each with the work that it may spend at first."""
    grid, moves, start, goals = problem
    in_turn = len(goals) <= MOST_GOALS_IN_TURN
    # With many goals one is likely near, and measuring each would be slow.
    apart = min([least_length(moves, start, x) for x in goals]) if in_turn else 0
    for method in methods:
        if method.one_goal and not in_turn:
            continue
        if method.setup:
            # These search all round the start, where A* may go straight to the goal.
            look = method.setup * len(grid.cells)
            if looks_open(problem):
                yield GENERAL, look + plain_work(problem, apart)
            elif apart**2 < look * (COMPILED_GAIN if COMPILED else 1):
                yield GENERAL, look
        if allowance := method.allowance(problem, apart):
            yield method, allowance
    yield GENERAL, inf


def _methods_for(given: Moves, compiled: bool) -> tuple[Moves | None, list[Method]]:
    """Simpler moves with the same cheapest paths, if there are any, and the methods for them."""
    moves = given.simplified()
    is_strict = moves.has_diagonals and moves.rules.sides_needed == 2
    # Among rooms, a post stands beside every diagonal or at its end.
    if is_strict and moves.in_force <= _RULES_AMONG_ROOMS and corridors.room_layout(moves.grid):
        moves = Moves(moves.grid, Rules(portals=moves.rules.portals), moves.costs)
    # A method for one goal leaves a few jumps to `by_legs`.
    per_leg = moves.in_force if moves.few_jumps is None else moves.in_force - _JUMP_RULES
    methods = _past_compiled(moves.grid) if compiled else METHODS
    return None if moves is given else moves, [
        method
        for method in methods
        if (per_leg if method.one_goal else moves.in_force) <= method.knows and method.suits(moves)
    ]


def _past_compiled(grid: Grid) -> tuple[Method, ...]:
    """Compiled code is beaten only on a vast map, by skipping its open areas or its dead ends."""
    if len(grid.cells) < _LEAST_VAST_CELLS:
        return ()
    is_open = sample_of(grid).run_length > _LEAST_VAST_RUN
    return (runs.KERNEL, jumps.KERNEL) if is_open else (corridors.KERNEL,)
