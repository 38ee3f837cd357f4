"""Serve a few goals, portals or tunnels with a method that knows one goal and no jumps.

A path is a chain of *legs*, each from the start or the end of a jump to a goal or the beginning of
one. This is A* over those few places, in which a leg is searched only while it could still be part
of the cheapest path.
"""

from heapq import heappop, heappush
from itertools import count
from typing import Any

from ratmaze._core.moves import Moves, Problem
from ratmaze._search.bounds import least_length
from ratmaze._search.method import Method, Search
from ratmaze._search.sampling import looks_open, plain_work

# Legs are compared as floats, which would round whole costs that are very large.
_MOST_PRICE = 10**6


def legs_allowance(problem: Problem, apart: float) -> float:
    """The work that A* may spend on each leg, where it could go straight to one place.

    Its estimate to several goals at once also draws it to where their lines cross, and its
    estimate to a portal draws it there however little the portal helps.
    """
    _, moves, _, goals = problem
    has_legs = len(goals) > 1 or not moves.is_regular
    is_exact = not moves.costs or moves.costs.most < _MOST_PRICE
    return plain_work(problem, apart) if has_legs and is_exact and looks_open(problem) else 0


def by_legs(method: Method, problem: Problem) -> Search:
    grid, moves, start, goals = problem
    walking, price, jumps = moves.without_jumps(), moves.least_price, moves.few_jumps or []
    to_go, order, settled = _lengths_to_go(walking, goals, jumps), count(), set[int]()
    # An entry has the least length of a whole path, then what has been walked and its length, then
    # the end of the next leg and its search; or no search, once the path has got that far.
    queue: list[Any] = [(0, 0, [start], 0, start, None)]
    while queue:
        least, _, path, length, end, search = heappop(queue)
        if search is None:
            if end in goals:
                return path[: min(map(path.index, goals.intersection(path))) + 1]  # type: ignore[no-any-return]
            if end not in settled:
                settled.add(end)
                for target, rest in to_go.items():
                    leg = (
                        _staying(end)
                        if target == end
                        else method.search(Problem(grid, walking, end, frozenset([target])))
                    )
                    bound = length + least_length(walking, end, target) + rest
                    heappush(queue, (bound, next(order), path, length, target, leg))
            continue
        try:
            work, bound = next(search)
        except StopIteration as finished:
            if finished.value is None:
                return None
            endings = (
                [[]] if end in goals else [[exit_] for entrance, exit_ in jumps if entrance == end]
            )
            for ending in endings if finished.value else ():
                whole = path[:-1] + finished.value + ending
                length = moves.cost_of(whole) / price
                rest = min([least_length(walking, whole[-1], x) + to_go[x] for x in to_go])
                heappush(queue, (length + rest, -next(order), whole, length, whole[-1], None))
        else:
            bound = max(least, length + bound + to_go[end])
            heappush(queue, (bound, next(order), path, length, end, search))
            yield work, queue[0][0]
    return []


def _staying(cell: int) -> Search:
    yield 0, 0
    return [cell]


def _lengths_to_go(
    walking: Moves, goals: frozenset[int], jumps: list[tuple[int, int]]
) -> dict[int, float]:
    """For each place where a leg may end, a length that no path from there to a goal undercuts."""
    to_go: dict[int, float] = dict.fromkeys(sorted(goals), 0)
    for _ in jumps:
        for entrance, exit_ in jumps:
            through = 1 + min([least_length(walking, exit_, x) + to_go[x] for x in to_go])
            to_go[entrance] = min(to_go.get(entrance, through), through)
    return to_go
