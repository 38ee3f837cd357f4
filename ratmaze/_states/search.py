"""The search over a user's own states, and the count of its cheapest routes.

It is Dijkstra's search, which with an estimate is A*. While every move costs the same, it is a
breadth-first search, which keeps no costs and no heap. A state that is improved waits again, which
keeps the answer right under any estimate that is never too high.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from heapq import heappop, heappush
from itertools import chain, islice, repeat
from math import inf
from numbers import Rational, Real
from operator import add
from typing import Any, NamedTuple

from ratmaze._core.costs import MAX_COST, TIE
from ratmaze._guards.checks import show
from ratmaze.errors import MazeTypeError, MazeValueError

_NOTHING: Any = object()
# A float that is less by no more than this share differs only by rounding.
_ROUNDING = 1e-13
_SLACK = 1 + TIE
# Up to this, adding a float to a whole number cannot blur it with the next one.
_MOST_EXACT = 2**50


class Question(NamedTuple):
    """The arguments of a search, checked."""

    start: Any
    moves: Callable[[Any], Iterable[Any]]
    #: A state or a function; None for no goal.
    goal: Any
    estimate: Callable[[Any], Any] | None
    max_cost: Any
    max_states: int


class StateSearch:
    """One search, which can go on from where it stopped."""

    def __init__(self, question: Question) -> None:
        self.question = question
        #: For each state that has been met, the one before it on the cheapest way found.
        self.came: dict[Any, Any] = {question.start: question.start}
        #: The goals that have been settled. No route goes on from one.
        self.goals: list[Any] = []
        self._best: dict[Any, Any] = {question.start: 0}
        # States wait in buckets, each with its cost, and the heap holds the buckets' keys. So no
        # states are compared. Those that breadth-first search left waiting are in no bucket yet.
        self._buckets: dict[Any, list[tuple[Any, Any]]] = {}
        self._keys: list[Any] = []
        self._left_waiting = [question.start]
        self._unit: Any = 0

    def to_first_goal(self) -> None:
        start, moves, goal, estimate, max_cost, max_states = self.question
        if estimate is not None or max_cost is not None:
            return self.settle(max_cost, to_first_goal=True)
        is_goal, goal = _goal_test(goal)
        came, queue, unit = self.came, [start], _NOTHING
        waiting = iter(queue)
        self._left_waiting = []
        for state in waiting:
            if is_goal(state) if is_goal else state == goal:
                self.goals.append(state)
                break
            if (offered := moves(state)) is None:
                raise _bad_move(state, None)
            for move in offered:
                try:
                    near, cost = move
                    is_new = near not in came
                except (TypeError, ValueError) as error:
                    raise _bad_move(state, move) from error
                if cost is not unit:
                    number = _checked_cost(state, near, cost)
                    if unit is not _NOTHING and (type(cost), number) != (type(unit), self._unit):
                        self._left_waiting = list(waiting)
                        return self.settle(None, True, (state, chain([move], offered)))
                    unit, self._unit = cost, number
                if is_new:
                    if len(queue) == max_states:
                        raise _too_many(max_states)
                    came[near] = state
                    queue.append(near)
        self._left_waiting = list(waiting)
        return None

    def best(self) -> dict[Any, Any]:
        """The least cost found to each state. Those of a breadth-first search are added up now."""
        best, unit = self._best, self._unit
        if len(best) < len(self.came):
            for state, before in islice(self.came.items(), 1, None):
                best[state] = best[before] + unit
        for state in reversed(self._left_waiting):
            if (paid := best[state]) not in self._buckets:
                heappush(self._keys, paid)
            self._buckets.setdefault(paid, []).append((state, paid))
        self._left_waiting = []
        return best

    def settled(self) -> dict[Any, Any]:
        """The states that have been taken from the queue, with their costs."""
        best = self.best()
        found = best.copy()
        for state, paid in chain.from_iterable(self._buckets.values()):
            if paid == best[state]:
                del found[state]
        return found

    def way_to(self, state: Any) -> tuple[list[Any], Any]:
        """The states from the start to one that was met, and their cost."""
        way, came = [state], self.came
        while (before := came[state]) is not state:
            way.append(state := before)
        if len(self._best) < len(came):
            return way[::-1], reduce(add, repeat(self._unit, len(way) - 1), 0)
        return way[::-1], self._best[way[0]]

    def settle(self, most: Any, to_first_goal: bool = False, begun: Any = (None, ())) -> None:
        """Settle the states that could lie on a route of cost `most`; all of them for None.

        `begun` is a state that has been taken already, with its moves that are still to be tried.
        """
        _, moves, goal, estimate, max_cost, max_states = self.question
        (is_goal, goal), (state, offered) = _goal_test(goal), begun
        best, came, buckets, keys = self.best(), self.came, self._buckets, self._keys
        paid: Any = best.get(state)
        # A sum of floats may be too high by its rounding, and so may an estimate of exact costs.
        last_key = most and (most * _SLACK if most < MAX_COST else most)
        is_bounded = most is not None or estimate is not None
        while True:
            for move in offered:
                try:
                    near, cost = move
                    known = best.get(near)
                    if known is not None and known <= paid and cost >= 0:
                        continue
                except (TypeError, ValueError) as error:
                    raise _bad_move(state, move) from error
                if type(cost) is not int:
                    if type(cost) is not float or not 0.0 <= cost < inf:
                        cost = _checked_cost(state, near, cost)
                elif cost < 0:
                    _checked_cost(state, near, cost)
                try:
                    total = paid + cost
                except OverflowError:
                    raise _too_large(near) from None
                if known is None:
                    if max_cost is not None and not _ties_or_beats(total, max_cost):
                        continue
                    if len(best) == max_states:
                        raise _too_many(max_states)
                elif total >= known:
                    continue
                elif estimate and type(total) is float and known - total <= total * _ROUNDING:
                    continue  # to take it again would be to take all that follows it again
                best[near], came[near] = total, state
                key = total if estimate is None else _with_estimate(total, near, estimate(near))
                if (bucket := buckets.get(key)) is None:
                    buckets[key] = [(near, total)]
                    heappush(keys, key)
                else:
                    bucket.append((near, total))
            offered = ()
            if not keys or (is_bounded and _is_past(keys[0], last_key)):
                return
            # Of states with one key, the newest is likely the nearest to a goal.
            state, paid = (bucket := buckets[keys[0]]).pop()
            if not bucket:
                del buckets[heappop(keys)]
            if paid is not best[state]:
                continue
            if is_goal(state) if is_goal else state == goal:
                self.goals.append(state)
                if to_first_goal:
                    return
            elif (offered := moves(state)) is None:
                raise _bad_move(state, None)


def _is_past(key: Any, last_key: Any) -> bool:
    """An estimate of ``inf`` says that a state has no route."""
    return bool(key == inf or (last_key is not None and key > last_key))


def _goal_test(goal: Any) -> tuple[Callable[[Any], object] | None, Any]:
    """The user's function, or else a state to compare with, which is quicker than a call."""
    return (goal, None) if callable(goal) else (None, _NOTHING if goal is None else goal)


def _bad_move(state: object, move: Any) -> MazeTypeError:
    advice = "it must give pairs of (next_state, cost)"
    if isinstance(move, tuple | list) and len(move) == 2:
        _checked_cost(state, *move)
        advice = "a state must be hashable, so use tuples for lists and frozensets for sets"
    return MazeTypeError(f"moves gave {show(move)} for {show(state)}; {advice}")


def _too_many(max_states: int) -> MazeValueError:
    return MazeValueError(
        f"the search met more than {max_states:,} states; if they never end, bound them in moves "
        "or pass max_cost=, and otherwise raise max_states="
    )


def _ties_or_beats(cost: Any, other: Any) -> bool:
    """Whether a cost is at most another: exactly, unless either is a float."""
    return bool(cost <= other or (float in (type(cost), type(other)) and cost <= other * _SLACK))


def plain_number(value: Any) -> Any:
    """A number as an ``int``, a ``float`` or a ``Fraction``; None for anything else."""
    if getattr(value, "shape", None) == ():
        value = value.item()  # NumPy's scalars would overflow or round in their own types
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Rational) or (isinstance(value, Decimal) and value.is_finite()):
        return value if type(value) is Fraction else Fraction(value)
    return float(value) if isinstance(value, Real | Decimal) else None


def _checked_cost(state: object, near: object, cost: object) -> Any:
    number = plain_number(cost)
    if number is None or not 0 <= number < inf:
        raise (MazeTypeError if number is None else MazeValueError)(
            f"the move from {show(state)} to {show(near)} costs {show(cost)}; moves must give "
            "pairs of (next_state, cost), each cost a finite number, 0 or more"
        )
    return number


def _with_estimate(paid: Any, state: object, estimate: Any) -> Any:
    """A cost so far plus the estimate of the rest, as exact as the cost is."""
    if type(estimate) not in (int, float) or not estimate >= 0:
        number = plain_number(estimate)
        if number is None or number != number:
            raise (MazeTypeError if number is None else MazeValueError)(
                f"the estimate for {show(state)} is {show(estimate)}; it must be a number"
            )
        estimate = max(number, 0)
    if type(estimate) is float and type(paid) is not float:
        if estimate == inf:
            return inf
        if type(paid) is not int or paid > _MOST_EXACT:
            return paid + Fraction(estimate)
    try:
        return paid + estimate
    except OverflowError:
        raise _too_large(state) from None


def _too_large(state: object) -> MazeValueError:
    return MazeValueError(
        f"the cost of {show(state)} adds a float to a number that is too large for one; give every "
        "cost and estimate as an int or a Fraction"
    )


class Ties(NamedTuple):
    start: Any
    goals: list[Any]
    #: For each state on a cheapest route, those that come just before it on one.
    before: dict[Any, set[Any]]


def ties_of(search: StateSearch) -> Ties:
    """The cheapest routes of a search that has settled every state that could be on one."""
    best, (start, moves, *_), ends = search.settled(), search.question, set(search.goals)
    goals = [goal for goal in ends if _ties_or_beats(best[goal], best[search.goals[0]])]
    tight: dict[Any, list[Any]] = {}
    for here, paid in best.items():
        for there, cost in () if here in ends else moves(here):
            total = paid + (cost if type(cost) is int else _checked_cost(here, there, cost))
            known = best.get(there)
            # A move that costs something must lead onward, or tiny costs would pass for a loop.
            leads_on = known is not None and (paid < known or paid == total)
            if leads_on and (total == known or _ties_or_beats(total, known)):
                tight.setdefault(there, []).append(here)
    before, todo = {}, goals[:]
    while todo:
        if (there := todo.pop()) not in before:
            earlier = before[there] = set(tight.get(there, ()))
            if there != start:
                earlier.add(search.came[there])
            todo += earlier
    return Ties(start, goals, before)


def count_routes(ties: Ties) -> int:
    """Count backward from the goals, taking each state once all those after it are done (Kahn)."""
    pending = Counter(chain.from_iterable(ties.before.values()))
    ways, ready = dict.fromkeys(ties.goals, 1), ties.goals[:]
    while ready:
        number = ways.pop(there := ready.pop())
        if not ties.before[there]:
            return number
        for here in ties.before[there]:
            ways[here] = ways.get(here, 0) + number
            pending[here] -= 1
            if not pending[here]:
                ready.append(here)
    raise MazeValueError(
        "the cheapest routes are endless, since moves that cost nothing lead from "
        f"{show(_on_a_loop(ties, pending))} back to it; give one of them a "
        "cost, or leave it out"
    )


def _on_a_loop(ties: Ties, pending: Counter[Any]) -> Any:
    """Each state that the count could not take leads on to another, so a walk comes round."""
    after = {here: there for there in +pending for here in ties.before[there]}
    here, seen = ties.start, set()
    while here not in seen:
        seen.add(here)
        here = after[here]
    return here
