"""Dijkstra's search over a user's own states, which with an estimate is A*.

A state is numbered when it is first met, so it is hashed once for each move that leads to it.
States wait in buckets by their exact key, so the heap holds plain numbers and never compares two
states. A state that is improved waits again, which keeps the answer right under any estimate that
is never too high.
"""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Any, NamedTuple

from ratmaze._core.advice import Message, Option
from ratmaze._core.checks import show
from ratmaze._core.costs import MAX_COST
from ratmaze._search.states.numbers import SLACK, checked_cost, ties_or_beats, with_estimate
from ratmaze.errors import MazeTypeError, MazeValueError


class Question(NamedTuple):
    """The arguments of a search, checked."""

    start: Any
    moves: Callable[[Any], Iterable[Any]]
    is_goal: Callable[[Any], object] | None
    estimate: Callable[[Any], Any] | None
    max_cost: Any
    max_states: int


class StateSearch:
    """One search, which can go on from where it stopped. The start is state number 0."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.numbers: dict[Any, int] = {question.start: 0}
        self.states: list[Any] = [question.start]
        #: For each state, the least cost found, and the state that it was reached from at that.
        self.best: list[Any] = [0]
        self.came: list[int] = [0]
        self.settled: list[bool] = [False]
        #: The goals that have been settled. No route goes on from one.
        self.goals: list[int] = []
        #: Every other move that tied when it was tried, as three items: from, to and total cost.
        self.ties: list[Any] = []
        self._waiting: dict[Any, list[int]] = {0: [0]}
        self._keys: list[Any] = [0]
        self._has_floats = False

    def settle(self, most: Any, to_first_goal: bool = False) -> None:
        """Settle the states that could lie on a route of cost `most`; all of them for None."""
        order = self._in_turn(most) if self.question.estimate is None else self._newest_first(most)
        while (goal := self._expand(order)) is not None:
            self.goals.append(goal)
            if to_first_goal:
                return

    def way_to(self, number: int) -> list[int]:
        """The states from the start to one that was met."""
        way = [number]
        while number:
            way.append(number := self.came[number])
        return way[::-1]

    def _in_turn(self, most: Any) -> Iterator[int]:
        keys, waiting = self._keys, self._waiting
        while keys and (most is None or ties_or_beats(keys[0], most)):
            yield from waiting[keys[0]]
            del waiting[heappop(keys)]

    def _newest_first(self, most: Any) -> Iterator[int]:
        """Of states with one key, the newest is likely the nearest to a goal."""
        keys, waiting = self._keys, self._waiting
        if most is not None:
            # An estimate may be too high by its rounding, even where the costs are exact.
            most = most * SLACK if most < MAX_COST else most
        while keys and keys[0] < inf and (most is None or keys[0] <= most):
            bucket = waiting[keys[0]]
            here = bucket.pop()
            if not bucket:
                del waiting[heappop(keys)]
            yield here

    def _expand(self, order: Iterator[int]) -> int | None:
        """Settle states and try their moves, until one is a goal."""
        _, moves, is_goal, estimate, max_cost, max_states = self.question
        numbers, states, best, came = self.numbers, self.states, self.best, self.came
        settled, ties, waiting, keys = self.settled, self.ties, self._waiting, self._keys
        has_floats, sound = self._has_floats, 1
        for here in order:
            if settled[here]:
                continue
            state, paid, settled[here] = states[here], best[here], True
            if is_goal is not None and is_goal(state):
                return here
            if (offered := moves(state)) is None:
                raise _bad_move(state, None)
            for move in offered:
                try:
                    near, cost = move
                    there = numbers.get(near)
                except (TypeError, ValueError) as error:
                    raise _bad_move(state, move) from error
                if cost is not sound:
                    if type(cost) is float and 0.0 <= cost < inf:
                        has_floats = self._has_floats = True
                    elif type(cost) is not int or cost < 0:
                        cost = checked_cost(state, near, cost)
                        has_floats = self._has_floats = has_floats or type(cost) is float
                    sound = cost
                total = paid + cost
                if there is None:
                    if max_cost is not None and not ties_or_beats(total, max_cost):
                        continue
                    if (there := len(states)) == max_states:
                        raise _too_many(max_states)
                    numbers[near] = there
                    states.append(near)
                    best.append(total)
                    came.append(here)
                    settled.append(False)
                elif total > (known := best[there]):
                    if has_floats and total <= known * SLACK:
                        ties += here, there, total
                    continue
                elif total == known or (settled[there] and ties_or_beats(known, total)):
                    ties += here, there, total
                    continue
                else:
                    if has_floats and known <= total * SLACK:
                        ties += came[there], there, known
                    best[there], came[there], settled[there] = total, here, False
                if estimate is not None:
                    total = with_estimate(total, near, estimate(near))
                if (bucket := waiting.get(total)) is None:
                    waiting[total] = [there]
                    heappush(keys, total)
                else:
                    bucket.append(there)
        return None


def _bad_move(state: object, move: Any) -> MazeTypeError:
    advice = "it must give pairs of (next_state, cost)"
    if isinstance(move, tuple | list) and len(move) == 2:
        advice = "a state must be hashable, so use tuples for lists and frozensets for sets"
    return MazeTypeError(f"moves gave {show(move)} for {show(state)}; {advice}")


def _too_many(max_states: int) -> MazeValueError:
    problem = f"the search met more than {max_states:,} states; if they never end, bound them in "
    advice = "moves or pass ", Option("max_cost"), ", and otherwise raise ", Option("max_states")
    return MazeValueError(Message(problem, *advice))
