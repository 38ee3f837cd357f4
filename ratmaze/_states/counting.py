"""All the cheapest routes of a search at once, without listing them."""

from collections import Counter
from itertools import chain
from typing import Any, NamedTuple

from ratmaze._guards.checks import show
from ratmaze._states.numbers import checked_cost, ties_or_beats
from ratmaze._states.settling import StateSearch
from ratmaze.errors import MazeValueError


class Ties(NamedTuple):
    start: Any
    goals: list[Any]
    #: For each state on a cheapest route, those that come just before it on one.
    before: dict[Any, set[Any]]


def ties_of(search: StateSearch) -> Ties:
    """The cheapest routes of a search that has settled every state that could be on one."""
    best, (start, moves, *_), ends = search.settled(), search.question, set(search.goals)
    goals = [goal for goal in ends if ties_or_beats(best[goal], best[search.goals[0]])]
    tight: dict[Any, list[Any]] = {}
    for here, paid in best.items():
        for there, cost in () if here in ends else moves(here):
            total = paid + (cost if type(cost) is int else checked_cost(here, there, cost))
            known = best.get(there)
            # A move that costs something must lead onward, or tiny costs would pass for a loop.
            leads_on = known is not None and (paid < known or paid == total)
            if leads_on and (total == known or ties_or_beats(total, known)):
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
