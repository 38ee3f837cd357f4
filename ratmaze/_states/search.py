"""Find a cheapest route through the user's states: breadth-first search, Dijkstra's, or A*.

With no heuristic and no `max_cost`, the search begins breadth first, which needs no costs and no
heap. At the first move with a different cost, it changes to Dijkstra's algorithm and keeps the work
done so far. With a heuristic it is A*. A state that is reached again more cheaply goes back in the
queue, so the heuristic only has to be admissible, and need not be consistent.

Dijkstra's algorithm and A* are one loop in three parts, which pass on one state at a time:
`_expansions` pops a state, `_relax` tries its moves, and `_best_first` pushes the improved states.

The loops over moves handle the usual case inline, for speed. They call a function only for an
unusual number or an error.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from heapq import heappop, heappush
from itertools import chain, islice, repeat
from math import inf
from operator import add
from typing import TypeAlias

from ratmaze._guards.checks import show
from ratmaze._states.numbers import (
    add_estimate,
    checked_cost,
    is_at_most,
    overflow_error,
    with_tolerance,
)
from ratmaze._states.query import Cost, Query, State, UserMoves
from ratmaze.errors import MazeTypeError, MazeValueError

# Equal to no state and no cost. None cannot serve, since it may be a state.
_UNSET = object()
# If a float cost improves by no more than this fraction of itself, the change is only rounding.
_ROUNDING = 1e-13

#: A state that has been popped, its cost so far, and its moves that are still to be tried.
_Expansion: TypeAlias = tuple[State, Cost, UserMoves]
#: A state in the priority queue, and the cost so far with which it was pushed.
_Entry: TypeAlias = tuple[State, Cost]


class StateSearch:
    """One search, which can continue from where it stopped."""

    def __init__(self, query: Query) -> None:
        self.query = query
        #: For each state that has been reached, the state before it on the cheapest route so far.
        #: The start is its own parent.
        self.parents: dict[State, State] = {query.start: query.start}
        #: The goals that have been settled, cheapest first. No route continues past a goal.
        self.goals: list[State] = []
        # The least cost so far of each state. Breadth-first search leaves it to be filled in later.
        self._costs: dict[State, Cost] = {query.start: 0}
        # The priority queue: a bucket of (state, cost so far) for each key, and a heap of the keys.
        # So states are never compared, and they need not be orderable.
        self._buckets: dict[Cost, list[_Entry]] = {}
        self._keys: list[Cost] = []
        # The states that were still in the queue of breadth-first search when it stopped.
        self._frontier = [query.start]
        # The cost that every move had during breadth-first search.
        self._step_cost: Cost = 0

    def run_to_first_goal(self) -> None:
        if self.query.heuristic is None and self.query.max_cost is None:
            unfinished = self._breadth_first()
            if unfinished is not None:
                self._best_first(chain([unfinished], self._expansions(None, stop_at_goal=True)))
        else:
            self._best_first(self._expansions(self.query.max_cost, stop_at_goal=True))

    def settle_up_to(self, max_cost: Cost | None) -> None:
        """Settle every state that could be on a route of at most this cost; all, for None."""
        self._best_first(self._expansions(max_cost, stop_at_goal=False))

    def costs(self) -> dict[State, Cost]:
        """The least cost found so far for each state that has been reached."""
        self._leave_breadth_first()
        return self._costs

    def settled_costs(self) -> dict[State, Cost]:
        """A new dict of the costs of the states that have been popped from the queue."""
        costs = self.costs()
        settled = costs.copy()
        for state, cost_so_far in chain.from_iterable(self._buckets.values()):
            if cost_so_far == costs[state]:  # an entry with a higher cost is out of date
                del settled[state]
        return settled

    def route_to(self, state: State) -> tuple[list[State], Cost]:
        """The path from the start to a state that has been reached, and its cost."""
        parents = self.parents
        path = [state]
        while (parent := parents[state]) is not state:
            state = parent
            path.append(state)
        path.reverse()
        has_all_costs = len(self._costs) == len(parents)
        if has_all_costs:
            return path, self._costs[path[-1]]
        # Breadth-first search stored no costs. Add the moves one by one and do not multiply, so
        # that a float rounds as it does in `costs`.
        return path, reduce(add, repeat(self._step_cost, len(path) - 1), 0)

    def _breadth_first(self) -> _Expansion | None:
        """Search for as long as all moves cost the same.

        At the first move with another cost, return the state that was being expanded, with the
        moves that it has not tried yet. Return None if there is no such move.
        """
        moves = self.query.moves
        max_states = self.query.max_states
        goal_function, goal_state = _goal_test(self.query)
        parents = self.parents
        queue = [self.query.start]
        unexpanded = iter(queue)  # it also yields what is appended to the queue later
        # The cost of the previous move, as the user gave it. The next cost is usually the very same
        # object, and then needs no check.
        usual_cost = _UNSET
        self._frontier = []
        for state in unexpanded:
            if goal_function(state) if goal_function else state == goal_state:
                self.goals.append(state)
                break
            if (state_moves := moves(state)) is None:
                raise _bad_move_error(state, None)
            for move in state_moves:
                try:
                    neighbor, cost = move
                    is_new = neighbor not in parents
                except (TypeError, ValueError) as error:
                    raise _bad_move_error(state, move) from error
                if cost is not usual_cost:
                    number = checked_cost(state, neighbor, cost)
                    is_same = type(cost) is type(usual_cost) and number == self._step_cost
                    if usual_cost is not _UNSET and not is_same:
                        self._frontier = list(unexpanded)
                        return state, self.costs()[state], chain([move], state_moves)
                    usual_cost = cost
                    self._step_cost = number
                if is_new:
                    if len(queue) == max_states:
                        raise _too_many_states_error(max_states)
                    parents[neighbor] = state
                    queue.append(neighbor)
        self._frontier = list(unexpanded)
        return None

    def _leave_breadth_first(self) -> None:
        """Fill in the costs that breadth-first search left out, and queue its frontier by cost."""
        costs = self._costs
        step_cost = self._step_cost
        if len(costs) < len(self.parents):
            # A parent was always added to the dict before its children. The start comes first.
            for state, parent in islice(self.parents.items(), 1, None):
                costs[state] = costs[parent] + step_cost
        for state in reversed(self._frontier):
            cost_so_far = costs[state]
            if cost_so_far not in self._buckets:
                heappush(self._keys, cost_so_far)
            self._buckets.setdefault(cost_so_far, []).append((state, cost_so_far))
        self._frontier = []

    def _expansions(self, max_cost: Cost | None, stop_at_goal: bool) -> Iterator[_Expansion]:
        """Pop states in order of their keys. Record each goal, and yield each other state."""
        moves = self.query.moves
        goal_function, goal_state = _goal_test(self.query)
        costs = self.costs()
        buckets = self._buckets
        keys = self._keys
        # A key may be slightly too high, from rounding in a sum of floats or in the heuristic.
        max_key = inf if max_cost is None else with_tolerance(max_cost)
        has_cutoff = max_cost is not None or self.query.heuristic is not None
        while keys:
            key = keys[0]
            # Stop at the first key that is above the limit or infinite. The heuristic gives `inf`
            # for a state that has no route to a goal.
            if has_cutoff and (key > max_key or key == inf):
                return
            # Of the states with the same key, the newest is likely to be the nearest to a goal.
            bucket = buckets[key]
            state, cost_so_far = bucket.pop()
            if not bucket:
                del buckets[heappop(keys)]
            if cost_so_far is not costs[state]:
                continue  # the state was queued again with a lower cost
            if goal_function(state) if goal_function else state == goal_state:
                self.goals.append(state)
                if stop_at_goal:
                    return
            elif (state_moves := moves(state)) is None:
                raise _bad_move_error(state, None)
            else:
                yield state, cost_so_far, state_moves

    def _best_first(self, expansions: Iterable[_Expansion]) -> None:
        """Push each state that the expansions reach more cheaply, until there are no more."""
        heuristic = self.query.heuristic
        buckets = self._buckets
        keys = self._keys
        for entry in self._relax(expansions):
            state, key = entry  # the key is the cost so far, plus the estimate in A*
            if heuristic is not None:
                key = add_estimate(key, state, heuristic(state))
            if (bucket := buckets.get(key)) is None:
                buckets[key] = [entry]
                heappush(keys, key)
            else:
                bucket.append(entry)

    def _relax(self, expansions: Iterable[_Expansion]) -> Iterator[_Entry]:
        """Try the moves of each state. Record and yield each neighbor that gets a lower cost."""
        is_a_star = self.query.heuristic is not None
        max_cost = self.query.max_cost
        max_states = self.query.max_states
        costs = self._costs
        parents = self.parents
        for state, cost_so_far, state_moves in expansions:
            for move in state_moves:
                try:
                    neighbor, cost = move
                    old_cost = costs.get(neighbor)
                    if old_cost is not None and old_cost <= cost_so_far and cost >= 0:
                        continue
                except (TypeError, ValueError) as error:
                    raise _bad_move_error(state, move) from error
                if not (
                    (type(cost) is int and cost >= 0) or (type(cost) is float and 0.0 <= cost < inf)
                ):
                    cost = checked_cost(state, neighbor, cost)
                try:
                    new_cost = cost_so_far + cost
                except OverflowError:
                    raise overflow_error(neighbor) from None

                if old_cost is None:
                    is_kept = max_cost is None or is_at_most(new_cost, max_cost)
                    if is_kept and len(costs) == max_states:
                        raise _too_many_states_error(max_states)
                else:
                    is_kept = new_cost < old_cost and not (
                        is_a_star and _is_only_rounding(old_cost, new_cost)
                    )
                if is_kept:
                    costs[neighbor] = new_cost
                    parents[neighbor] = state
                    yield neighbor, new_cost


def _is_only_rounding(old_cost: Cost, new_cost: Cost) -> bool:
    """Whether a new cost is lower only because of a rounding error.

    A* ignores such a cost. Otherwise it would expand the state again, and all the states after it.
    """
    return type(new_cost) is float and old_cost - new_cost <= new_cost * _ROUNDING


def _goal_test(query: Query) -> tuple[Callable[[State], object] | None, State]:
    """The goal as ``(function, state)``. Use the function, or the state if the function is None.

    A goal state is not wrapped in a function, because a comparison is faster than a call.
    """
    if callable(query.goal):
        return query.goal, _UNSET
    return None, _UNSET if query.goal is None else query.goal


def _bad_move_error(state: State, move: object) -> MazeTypeError:
    advice = "it must give pairs of (next_state, cost)"
    if isinstance(move, tuple | list) and len(move) == 2:
        neighbor, cost = move
        checked_cost(state, neighbor, cost)  # raises if the cost is at fault, and not the state
        advice = "a state must be hashable, so use tuples for lists and frozensets for sets"
    return MazeTypeError(f"moves gave {show(move)} for {show(state)}; {advice}")


def _too_many_states_error(max_states: int) -> MazeValueError:
    return MazeValueError(
        f"the search reached more than {max_states:,} states; if there are infinitely many, limit "
        "them in moves or pass max_cost=, and otherwise raise max_states="
    )
