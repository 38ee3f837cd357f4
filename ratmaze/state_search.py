"""The cheapest route under rules of your own."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from math import inf
from typing import Any, Generic, SupportsFloat, TypeVar

from ratmaze._guards import checks
from ratmaze._guards.checks import show
from ratmaze._states.search import Question, StateSearch, Ties, count_routes, plain_number, ties_of
from ratmaze.errors import MazeTypeError, MazeValueError

State = TypeVar("State", bound=Hashable)
_SEVERAL = "for several goals, pass goal=lambda state: state in goals"


class Route(Generic[State]):
    """What :func:`search` found. It is true if a goal was reached.

    The search stops at its first goal, and goes on to look for ties only when :attr:`count` or
    :attr:`best_states` is first read. That calls your functions again, so read them before you
    change anything that those functions use.

    >>> route = search(1, lambda n: [(n + 1, 1), (n * 2, 1)], goal=10)
    >>> route
    <Route: 4 steps from 1 to 10>
    >>> route.path, route.steps, route.cost, route.costs[8]
    ([1, 2, 4, 5, 10], 4, 4, 3)
    """

    def __init__(self, run: StateSearch) -> None:
        self._question = run.question
        self._run: StateSearch | None = run
        self._cost: float | None
        self._path, self._cost = run.way_to(run.goals[0]) if run.goals else ([], None)

    def __bool__(self) -> bool:
        return bool(self._path)

    @property
    def path(self) -> list[State]:
        """The states from the start to a goal, both included; empty with no route."""
        return self._path

    @property
    def cost(self) -> float | None:
        """The sum of the costs along :attr:`path`; ``None`` with no route."""
        return self._cost

    @property
    def steps(self) -> int | None:
        """The number of moves along :attr:`path`; ``None`` with no route."""
        return len(self._path) - 1 if self else None

    @cached_property
    def costs(self) -> Mapping[State, float]:
        """A mapping of each state that the search settled to its least cost.

        Without a goal, those are all that can be reached. An estimate can settle a state off the
        path too early, so the first look at the cost of one repeats the search without the
        estimate. Counting and listing the states never does.
        """
        assert self._run, "the costs are read before the search goes on"
        found = self._run.settled()
        if self._question.estimate is None:
            return found
        return _ConfirmedCosts(found, frozenset(self._path), self._question)

    @cached_property
    def count(self) -> int:
        """The exact number of cheapest routes to any goal; 0 with no route.

        A route is a sequence of states, so two moves between the same two states count as one.

        :raises MazeValueError: If a loop of moves that cost nothing makes the routes endless.
        """
        return count_routes(self._ties) if self else 0

    @cached_property
    def best_states(self) -> frozenset[State]:
        """The states on any cheapest route, ends included; empty with no route."""
        if not self:
            return frozenset()
        return frozenset(self._ties.before)

    @cached_property
    def _ties(self) -> Ties:
        _ = self.costs  # looking for ties settles more states, which must not join them
        # An error would leave the search in the middle of a state, so a second try starts afresh.
        run, self._run = self._run or StateSearch(self._question), None
        run.settle(self._cost)
        return ties_of(run)

    def __repr__(self) -> str:
        if not self:
            outcome = "no route" if self._question.goal is not None else "no goal"
            settled = len(self.costs)
            return f"<Route: {outcome}, {checks.counted(settled, 'state', ',')} settled>"
        steps, first, last = len(self._path) - 1, show(self._path[0]), show(self._path[-1])
        cost = f"{self._cost:.10g}" if isinstance(self._cost, float) else str(self._cost)
        cost = "" if self._cost == steps else f", cost {cost}"
        return f"<Route: {checks.counted(steps, 'step')} from {first} to {last}{cost}>"


class _ConfirmedCosts(Mapping[State, float]):
    """The costs that A* found, of which only those on its path are sure to be the least."""

    def __init__(self, found: dict[State, float], path: frozenset[State], question: Question):
        self._found, self._path, self._question = found, path, question

    @cached_property
    def _plain(self) -> dict[State, float]:
        most = max(self._found.values())
        run = StateSearch(self._question._replace(estimate=None, max_cost=most))
        run.settle(None)
        return run.best()

    def __getitem__(self, state: State) -> float:
        cost = self._found[state]
        return cost if state in self._path else self._plain[state]

    def __contains__(self, state: object) -> bool:
        return state in self._found

    def __iter__(self) -> Iterator[State]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)

    def __repr__(self) -> str:
        return f"<the costs of {len(self):,} states>"


def search(
    start: State,
    moves: Callable[[State], Iterable[tuple[State, SupportsFloat]]],
    *,
    goal: State | Callable[[State], object] | None = None,
    estimate: Callable[[State], SupportsFloat] | None = None,
    max_cost: SupportsFloat | None = None,
    max_states: int = 5_000_000,
) -> Route[State]:
    """Find a cheapest route through states of your own, by Dijkstra's search or A*.

    Costs that are ``int`` or ``Fraction`` are added and compared exactly, and floats tie within a
    relative 1e-9. It takes time linear in the moves that it tries, times a logarithm.

    :param start: The first state. A state is anything hashable, and need not be orderable.
    :param moves: A function from a state to its pairs of ``(next_state, cost)``, each cost finite
        and 0 or more.
    :param goal: A state, or a function that says whether a state is a goal; use a function for
        several goals, or for the state ``None``. A route ends at the first goal that it meets.
        Without a goal, all that can be reached is measured.
    :param estimate: A function from a state to a cost that no route from it to a goal undercuts,
        or ``inf`` if it has none. The nearer it is, the fewer states are tried. One that is too
        high may give a route that is not the cheapest.
    :param max_cost: Leave out the states that cost more.
    :param max_states: How many states the search may meet, since yours may never end.
    :returns: A route, which is false if no goal was reached.
    :raises MazeValueError: Past `max_states`, for a cost that is negative or not finite, or for an
        estimate without a goal.
    :raises MazeTypeError: For a state that is not hashable, or a move that is no such pair.

    >>> def pour(jugs):
    ...     small, large = jugs
    ...     down, up = min(small, 5 - large), min(large, 3 - small)
    ...     yield from [((3, large), 1), ((small, 5), 1), ((0, large), 1), ((small, 0), 1)]
    ...     yield from [((small - down, large + down), 1), ((small + up, large - up), 1)]
    >>> search((0, 0), pour, goal=lambda jugs: 4 in jugs).path
    [(0, 0), (0, 5), (3, 2), (0, 2), (2, 0), (2, 5), (3, 4)]
    """
    _check_hashable("start", start, "use tuples for lists and frozensets for sets")
    checks.function("moves", moves, "from a state to its pairs of (next_state, cost)")
    if estimate is not None:
        checks.function("estimate", estimate, "from a state to a number")
        if goal is None:
            problem = "estimate= leads toward a goal, and there is none"
            raise MazeValueError(f"{problem}; drop it, or pass goal=")
    cap, most_states = _checked_cap(max_cost), checks.whole("max_states", max_states)
    if not callable(goal):
        _check_hashable("goal", goal, _SEVERAL)
    run = StateSearch(Question(start, moves, goal, estimate, cap, most_states))
    try:
        run.to_first_goal()
    except (TypeError, AttributeError) as error:
        _check_costs_were_given(run, error)
        raise
    if not run.goals:
        _check_goal_is_one_state(run, goal)
    return Route(run)


def _check_goal_is_one_state(run: StateSearch, goal: object) -> None:
    """A tuple of goals, such as a maze's, passes for one state that is never reached."""
    kind = tuple if isinstance(start := run.question.start, tuple) else type(start)
    if (
        isinstance(goal, tuple | frozenset)
        and all(isinstance(member, kind) for member in goal)
        and any(member in run.came for member in goal)
    ):
        raise MazeTypeError(f"goal is {show(goal)}, which holds states but is not one; {_SEVERAL}")


def _check_hashable(name: str, state: object, advice: str) -> None:
    try:
        hash(state)
    except TypeError:
        raise MazeTypeError(
            f"{name} is {show(state)}, but a state must be hashable; {advice}"
        ) from None


def _checked_cap(max_cost: object) -> Any:
    """The cap, as exact as it was given; None for no cap."""
    if max_cost is None:
        return None
    cap = plain_number(max_cost)
    checks.within("max_cost", max_cost if cap is None else cap, 0, inf)
    return None if cap == inf else cap


def _check_costs_were_given(run: StateSearch, error: Exception) -> None:
    """A bare position passes for a pair of a state and a cost, and fails only a move later."""
    start, *others = run.came
    if isinstance(start, tuple) and others and all(isinstance(state, int) for state in others):
        move = others[0], run.best()[others[0]]
        raise MazeTypeError(
            f"moves gave {show(move)} for {show(start)}, which looks like a "
            "state with no cost; it must give pairs of (next_state, cost)"
        ) from error
