"""All the cheapest routes of a search at once, without listing them."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from ratmaze._core.checks import show
from ratmaze._search.states.numbers import ties_or_beats
from ratmaze._search.states.settling import StateSearch
from ratmaze.errors import MazeValueError


class Ties(NamedTuple):
    """The cheapest routes of a search that has settled every state that could be on one."""

    search: StateSearch
    goals: list[int]
    #: For each state on a cheapest route, those that come just before it on one.
    before: dict[int, set[int]]


def ties_of(search: StateSearch) -> Ties:
    best, came, log = search.best, search.came, iter(search.ties)
    goals = [goal for goal in set(search.goals) if ties_or_beats(best[goal], best[search.goals[0]])]
    tried: dict[int, list[int]] = {}
    for here, there, total in zip(log, log, log, strict=True):
        # A move that costs something must lead onward, or tiny costs would pass for a free loop.
        leads_on = best[here] < best[there] or best[here] == total
        if leads_on and ties_or_beats(total, best[there]):
            tried.setdefault(there, []).append(here)
    before, todo = {}, goals[:]
    while todo:
        if (there := todo.pop()) not in before:
            earlier = before[there] = set(tried.get(there, ()))
            if there:
                earlier.add(came[there])
            todo += earlier
    return Ties(search, goals, before)


def count_routes(ties: Ties) -> int:
    """Count backward from the goals, taking each state once all those after it are done (Kahn)."""
    pending = Counter(chain.from_iterable(ties.before.values()))
    ways, ready = dict.fromkeys(ties.goals, 1), ties.goals[:]
    while ready:
        number = ways.pop(there := ready.pop())
        if not there and not ties.before[there]:
            return number
        for here in ties.before[there]:
            ways[here] = ways.get(here, 0) + number
            pending[here] -= 1
            if not pending[here]:
                ready.append(here)
    raise MazeValueError(
        "the cheapest routes are endless, since moves that cost nothing lead from "
        f"{show(ties.search.states[_on_a_loop(ties, pending)])} back to it; give one of them a "
        "cost, or leave it out"
    )


def _on_a_loop(ties: Ties, pending: Counter[int]) -> int:
    """Each state that the count could not take leads on to another, so a walk comes round."""
    after = {here: there for there in +pending for here in ties.before[there]}
    here, seen = 0, set()
    while here not in seen:
        seen.add(here)
        here = after[here]
    return here
