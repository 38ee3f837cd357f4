"""The cheapest route under rules of your own."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from math import inf
from typing import Generic, Never, SupportsFloat, TypeVar, cast

from ratmaze._guards import checks
from ratmaze._guards.checks import show
from ratmaze._guards.suggestions import hide_catch_alls, unknown_option
from ratmaze._states.counting import CheapestRoutes, cheapest_routes, count_routes
from ratmaze._states.numbers import plain_number
from ratmaze._states.query import Cost, Query
from ratmaze._states.search import StateSearch
from ratmaze.errors import MazeTypeError, MazeValueError

State = TypeVar("State", bound=Hashable)
_SEVERAL_GOALS_ADVICE = "for several goals, pass goal=lambda state: state in goals"


class Route(Generic[State]):
    """What :func:`search` found. It is true if a goal was reached.

    The search stops at its first goal. It continues, to look for other routes of the same cost,
    only when :attr:`count` or :attr:`best_states` is first read. That calls your functions again,
    so read those attributes before you change anything that your functions use.

    >>> route = search(1, lambda n: [(n + 1, 1), (n * 2, 1)], goal=10)
    >>> route
    <Route: 4 steps from 1 to 10>
    >>> route.path, route.steps, route.cost, route.costs[8]
    ([1, 2, 4, 5, 10], 4, 4, 3)
    """

    def __init__(self, search: StateSearch) -> None:
        self._query = search.query
        # It is None once the search has been continued to look for ties.
        self._search: StateSearch | None = search
        self._path: list[State] = []
        self._cost: Cost | None = None
        if search.goals:
            self._path, self._cost = search.route_to(search.goals[0])

    def __bool__(self) -> bool:
        return bool(self._path)

    @property
    def path(self) -> list[State]:
        """The states from the start to a goal, both included; empty with no route."""
        return self._path

    @property
    def cost(self) -> float | None:
        """The sum of the costs along :attr:`path`; ``None`` with no route."""
        return cast("float | None", self._cost)  # it is a Fraction if the costs are

    @property
    def steps(self) -> int | None:
        """The number of moves along :attr:`path`; ``None`` with no route."""
        return len(self._path) - 1 if self else None

    @cached_property
    def costs(self) -> Mapping[State, float]:
        """A mapping of each state that the search settled to its least cost.

        Without a goal, those are all the states that can be reached. A heuristic can make the
        search settle a state off the path before its least cost is known. So the first time that
        you read the cost of a state off the path, the search is repeated without the heuristic.
        Counting or listing the states does not repeat it.
        """
        assert self._search, "the costs are read before the search continues"
        costs: Mapping[State, Cost] = self._search.settled_costs()
        if self._query.heuristic is not None:
            costs = _CostsAfterAStar(costs, frozenset(self._path), self._query)
        return cast("Mapping[State, float]", costs)

    @cached_property
    def count(self) -> int:
        """The exact number of cheapest routes to any goal; 0 with no route.

        A route is a sequence of states, so two moves between the same two states count as one.

        :raises MazeValueError: If a loop of moves that cost nothing makes the routes endless.
        """
        return count_routes(self._cheapest_routes) if self else 0

    @cached_property
    def best_states(self) -> frozenset[State]:
        """The states on any cheapest route, ends included; empty with no route."""
        if not self:
            return frozenset()
        return frozenset(self._cheapest_routes.predecessors)

    @cached_property
    def _cheapest_routes(self) -> CheapestRoutes:
        # Cache `costs` now, so that it does not include the states that are settled below.
        _ = self.costs
        # If a function of the user's raises an error below, the search is left with a state half
        # expanded. So it is used only once, and a second attempt begins a new search.
        search = self._search or StateSearch(self._query)
        self._search = None
        search.settle_up_to(self._cost)
        return cheapest_routes(search)

    def __repr__(self) -> str:
        if not self:
            outcome = "no route" if self._query.goal is not None else "no goal"
            settled = len(self.costs)
            return f"<Route: {outcome}, {checks.counted(settled, 'state', ',')} settled>"
        steps = len(self._path) - 1
        text = (
            f"{checks.counted(steps, 'step')} from {show(self._path[0])} to {show(self._path[-1])}"
        )
        if self._cost != steps:
            cost = f"{self._cost:.10g}" if isinstance(self._cost, float) else str(self._cost)
            text += f", cost {cost}"
        return f"<Route: {text}>"


class _CostsAfterAStar(Mapping[State, Cost]):
    """The costs of the states that A* settled.

    Only the costs on its path are sure to be the least. Dijkstra's algorithm gives the others, when
    the first of them is read.
    """

    def __init__(self, found: Mapping[State, Cost], path: frozenset[State], query: Query) -> None:
        self._found = found
        self._path = path
        self._query = query

    @cached_property
    def _dijkstra_costs(self) -> dict[State, Cost]:
        max_cost = max(self._found.values())
        search = StateSearch(self._query._replace(heuristic=None, max_cost=max_cost))
        search.settle_up_to(None)
        return search.costs()

    def __getitem__(self, state: State) -> Cost:
        cost = self._found[state]
        return cost if state in self._path else self._dijkstra_costs[state]

    def __contains__(self, state: object) -> bool:
        return state in self._found

    def __iter__(self) -> Iterator[State]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)

    def __repr__(self) -> str:
        return f"<the costs of {len(self):,} states>"


@hide_catch_alls
def search(
    start: State,
    moves: Callable[[State], Iterable[tuple[State, SupportsFloat]]],
    *,
    goal: State | Callable[[State], object] | None = None,
    estimate: Callable[[State], SupportsFloat] | None = None,
    max_cost: SupportsFloat | None = None,
    max_states: int = 5_000_000,
    **_unknown: Never,
) -> Route[State]:
    """Find a cheapest route through states of your own, by Dijkstra's algorithm or A*.

    Costs that are ``int`` or ``Fraction`` are added and compared exactly, and floats tie within a
    relative 1e-9. It takes O(m log m) time, for the m moves that it tries.

    :param start: The first state. A state is anything hashable, and need not be orderable.
    :param moves: A function from a state to its pairs of ``(next_state, cost)``, each cost finite
        and 0 or more.
    :param goal: A state, or a function that says whether a state is a goal; use a function for
        several goals, or for the state ``None``. A route ends at the first goal that it meets.
        Without a goal, the search finds the cost of every state that can be reached.
    :param estimate: The heuristic of A*: a function from a state to a lower bound of the cost from
        there to a goal, or to ``inf`` if there is no route. The closer it is to the true cost, the
        fewer states are tried. If it is ever too high, the route may not be the cheapest.
    :param max_cost: Leave out the states that cost more.
    :param max_states: How many states the search may reach, in case there are infinitely many.
    :returns: A route, which is false if no goal was reached.
    :raises MazeValueError: If the search reaches more than `max_states`, if a cost is negative or
        not finite, or if there is an estimate but no goal.
    :raises MazeTypeError: For a state that is not hashable, or a move that is not a pair of a
        state and a cost.

    >>> def pour(jugs):
    ...     small, large = jugs
    ...     down, up = min(small, 5 - large), min(large, 3 - small)
    ...     yield from [((3, large), 1), ((small, 5), 1), ((0, large), 1), ((small, 0), 1)]
    ...     yield from [((small - down, large + down), 1), ((small + up, large - up), 1)]
    >>> search((0, 0), pour, goal=lambda jugs: 4 in jugs).path
    [(0, 0), (0, 5), (3, 2), (0, 2), (2, 0), (2, 5), (3, 4)]
    """
    for name in _unknown:
        options = ["goal", "estimate", "max_cost", "max_states"]
        raise unknown_option(name, options, {"heuristic": "pass the heuristic as estimate="})
    _check_hashable("start", start, "use tuples for lists and frozensets for sets")
    checks.function("moves", moves, "from a state to its pairs of (next_state, cost)")
    if estimate is not None:
        checks.function("estimate", estimate, "from a state to a number")
        if goal is None:
            problem = "estimate= leads toward a goal, and there is none"
            raise MazeValueError(f"{problem}; drop it, or pass goal=")
    cost_limit = _checked_max_cost(max_cost)
    max_states = checks.integer("max_states", max_states)
    if not callable(goal):
        _check_hashable("goal", goal, _SEVERAL_GOALS_ADVICE)
    state_search = StateSearch(Query(start, moves, goal, estimate, cost_limit, max_states))
    try:
        state_search.run_to_first_goal()
    except (TypeError, AttributeError) as error:
        _check_costs_were_given(state_search, error)
        raise
    if not state_search.goals:
        _check_goal_is_one_state(state_search, goal)
    return Route(state_search)


def _check_goal_is_one_state(search: StateSearch, goal: object) -> None:
    """After a failed search, raise an error if `goal` is really several goals, like ``maze.goals``.

    A tuple can be a state too. It counts as several goals if its members have the type of the
    start, and the search has reached one of them.
    """
    start = search.query.start
    state_type = tuple if isinstance(start, tuple) else type(start)
    if (
        isinstance(goal, tuple | frozenset)
        and all(isinstance(member, state_type) for member in goal)
        and any(member in search.parents for member in goal)
    ):
        raise MazeTypeError(
            f"goal is {show(goal)}, which holds states but is not one; {_SEVERAL_GOALS_ADVICE}"
        )


def _check_hashable(name: str, state: object, advice: str) -> None:
    try:
        hash(state)
    except TypeError:
        raise MazeTypeError(
            f"{name} is {show(state)}, but a state must be hashable; {advice}"
        ) from None


def _checked_max_cost(max_cost: object) -> Cost | None:
    """The limit as a plain number, exact if it was given exactly; None for no limit."""
    if max_cost is None:
        return None
    limit = plain_number(max_cost)
    checks.within("max_cost", max_cost if limit is None else limit, 0, inf)
    return None if limit == inf else limit


def _check_costs_were_given(search: StateSearch, error: Exception) -> None:
    """Explain an error that came from `moves` giving positions with no costs.

    The search reads a bare ``(row, col)`` as ``(next_state, cost)``. It then calls the user's
    function with the row as a state, and that call fails.
    """
    start, *others = search.parents
    if isinstance(start, tuple) and others and all(isinstance(state, int) for state in others):
        move = others[0], search.costs()[others[0]]
        raise MazeTypeError(
            f"moves gave {show(move)} for {show(start)}, which looks like a "
            "state with no cost; it must give pairs of (next_state, cost)"
        ) from error
