"""Find a cheapest path by whichever method suits the problem.

The choice depends only on facts that are the same on every call, and never on what is cached. So a
query always gets the same path.
"""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import NamedTuple

from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves, Problem
from ratmaze._core.rules import Rules
from ratmaze._search import breadth_first, cost_search, mode
from ratmaze._search.bounds import length_bound
from ratmaze._search.kernels import buckets, corridors, detours, jumps, runs, small
from ratmaze._search.method import COMPILED_GAIN, Method, Search
from ratmaze._search.mode import CompiledLoops
from ratmaze._search.pockets import sealed_pocket
from ratmaze._search.sampling import blind_search_work, looks_open, sample_of
from ratmaze._search.segments import by_segments, segment_allowance

_ALL_RULES = frozenset({*Rules._fields, "costs"})
_JUMP_RULES = frozenset({"wrap", "portals"})
_RULES_FOR_DROPPING_DIAGONALS = frozenset({"diagonals", "diagonal_cost", "portals", "costs"})

#: A* in the interpreter. It suits every problem: its `suits` is ``bool``, which is true for any
#: `Moves`.
GENERAL = Method("A*", _ALL_RULES, bool, cost_search.a_star)
_BY_SEGMENTS = Method(
    "A* by segments",
    _ALL_RULES - _JUMP_RULES,
    bool,
    cost_search.a_star,
    segment_allowance,
    one_goal=True,
)
#: The faster methods, in the order in which they are tried. What they leave goes to A*.
METHODS = (
    small.KERNEL,
    detours.KERNEL,
    runs.KERNEL,
    jumps.KERNEL,
    corridors.KERNEL,
    _BY_SEGMENTS,
    buckets.KERNEL,
    breadth_first.BREADTH_FIRST,
)

#: A method that takes one goal at a time is not used for more goals than this.
MAX_GOALS_IN_TURN = 8
_WORK_BEFORE_POCKET_CHECK = 1500
# An interpreted method can beat compiled A* only on a map with at least this many cells.
_MIN_CELLS_TO_BEAT_COMPILED = 100_000
# A map counts as open if its rows have runs of open cells that are longer than this, on average.
_MIN_RUN_OF_OPEN_MAP = 24


class _Candidates(NamedTuple):
    """The methods that suit a maze, whatever its start and goals are."""

    #: Simpler moves with the same cheapest paths, if there are any.
    simpler_moves: Moves | None
    methods: list[Method]
    #: A*, in the mode that the query runs in.
    general: Method
    is_compiled: bool


def cheapest_path(problem: Problem, max_work: float = inf) -> list[int] | None:
    """A path of the least cost, or an empty list if there is none.

    The result is None only if the search would need more than `max_work`.
    """
    if problem.start in problem.goals:
        return [problem.start]
    compiled = mode.compiled
    if compiled and max_work == inf:
        path = cost_search.a_star_in_one_call(problem, compiled)
        if path is not None:
            return path
    candidates = problem.moves.cached(
        (_candidates_for, compiled), _candidates_for, problem.moves, compiled
    )
    if candidates.simpler_moves:
        problem = Problem(problem.grid, candidates.simpler_moves, problem.start, problem.goals)
    return _take_turns(problem, candidates, max_work)


def _take_turns(problem: Problem, candidates: _Candidates, max_work: float) -> list[int] | None:
    """Run each method until it has an answer or has used up its allowance of work."""
    paused: dict[str, Search] = {}
    work_until_pocket_check: float = _WORK_BEFORE_POCKET_CHECK
    for method, allowance in _schedule(problem, candidates):
        # A method for one goal may spend its allowance on each goal and on each jump.
        targets = len(problem.goals) + len(problem.moves.few_jumps or ()) if method.one_goal else 1
        search = paused.get(method.name)
        if search is None:
            search = by_segments(method, problem) if targets > 1 else method.search(problem)
            paused[method.name] = search
        spent = 0.0
        try:
            while spent <= allowance * targets:
                work, min_length = next(search)
                if work > max_work:
                    break
                max_work -= work
                spent += work
                if spent > allowance * targets and method is not candidates.general:
                    allowance = method.allowance(problem, min_length)
                work_until_pocket_check -= work
                if work_until_pocket_check < 0:
                    # If walls enclose the goals, any search would visit every reachable cell.
                    if sealed_pocket(problem):
                        return []
                    work_until_pocket_check = inf
        except StopIteration as finished:
            path: list[int] | None = finished.value
            if path is not None:
                return path
    return None


def _schedule(problem: Problem, candidates: _Candidates) -> Iterator[tuple[Method, float]]:
    """The methods to try, in turn, each with the work that it may spend at first."""
    grid, moves, start, goals = problem
    has_few_goals = len(goals) <= MAX_GOALS_IN_TURN
    distance: float = 0  # with many goals one is likely to be near, and measuring each is slow
    if candidates.methods and has_few_goals:
        distance = min([length_bound(moves, start, goal) for goal in goals])
    for method in candidates.methods:
        if method.one_goal and not has_few_goals:
            continue
        if method.setup:
            # Such a method searches all around the start, where A* may go straight to the goal.
            # So A* first gets as much work as the method needs just to set itself up.
            setup_work = method.setup * len(grid.cells)
            if looks_open(problem):
                yield candidates.general, setup_work + blind_search_work(problem, distance)
            elif distance**2 < setup_work * (COMPILED_GAIN if candidates.is_compiled else 1):
                yield candidates.general, setup_work
        if allowance := method.allowance(problem, distance):
            yield method, allowance
    yield candidates.general, inf


def _candidates_for(given: Moves, compiled: CompiledLoops | None) -> _Candidates:
    moves = given.simplified()
    needs_both_sides = moves.has_diagonals and moves.rules.open_sides_needed == 2
    could_drop_diagonals = (
        needs_both_sides and moves.active_options <= _RULES_FOR_DROPPING_DIAGONALS
    )
    # A carved maze has a wall (a *post*) at every second cell of every second row. Every diagonal
    # move passes beside a post or ends on one, so none is legal.
    if could_drop_diagonals and corridors.room_layout(moves.grid):
        moves = Moves(moves.grid, Rules(portals=moves.rules.portals), moves.costs)

    # A method for one goal need not know about a few jumps, since `by_segments` handles those.
    rules_in_segment = (
        moves.active_options if moves.few_jumps is None else moves.active_options - _JUMP_RULES
    )
    methods = []
    for method in _methods_faster_than_compiled(moves.grid) if compiled else METHODS:
        rules = rules_in_segment if method.one_goal else moves.active_options
        if rules <= method.supported_rules and method.suits(moves):
            methods.append(method)

    general = GENERAL
    if compiled:
        general = GENERAL._replace(search=partial(cost_search.a_star, compiled=compiled))
    # This is cached on `given`, so a reference to it would make a cycle.
    simpler_moves = None if moves is given else moves
    return _Candidates(simpler_moves, methods, general, compiled is not None)


def _methods_faster_than_compiled(grid: Grid) -> tuple[Method, ...]:
    """Compiled A* is beaten only on a very large map, by skipping its open areas or dead ends."""
    if len(grid.cells) < _MIN_CELLS_TO_BEAT_COMPILED:
        return ()
    if sample_of(grid).run_length > _MIN_RUN_OF_OPEN_MAP:
        return runs.KERNEL, jumps.KERNEL
    return (corridors.KERNEL,)
