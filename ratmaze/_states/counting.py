"""Find all the cheapest routes of a search, and count them.

The moves that lie on some cheapest route form a graph. It has no cycle unless some moves cost
nothing, so its routes can be counted in topological order, by Kahn's algorithm.
"""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from ratmaze._guards.checks import show
from ratmaze._states.numbers import checked_cost, is_at_most
from ratmaze._states.query import Cost, State
from ratmaze._states.search import StateSearch
from ratmaze.errors import MazeValueError


class CheapestRoutes(NamedTuple):
    """The graph of the moves that lie on some cheapest route."""

    start: State
    #: The goals that tie for the least cost.
    goals: list[State]
    #: For each state on a cheapest route, the states that come just before it on such a route.
    predecessors: dict[State, set[State]]


def cheapest_routes(search: StateSearch) -> CheapestRoutes:
    """The graph for a search that has settled every state that could be on a cheapest route."""
    costs = search.settled_costs()
    start = search.query.start
    least_cost = costs[search.goals[0]]
    goals = [goal for goal in set(search.goals) if is_at_most(costs[goal], least_cost)]
    best_predecessors = _best_predecessors(search, costs)

    # Keep only the states that lead to one of those goals.
    predecessors: dict[State, set[State]] = {}
    to_visit = goals.copy()
    while to_visit:
        state = to_visit.pop()
        if state not in predecessors:
            predecessors[state] = set(best_predecessors.get(state, ()))
            if state != start:
                # The search's own parent always counts, even if rounding failed the test of costs.
                predecessors[state].add(search.parents[state])
            to_visit += predecessors[state]
    return CheapestRoutes(start, goals, predecessors)


def _best_predecessors(search: StateSearch, costs: dict[State, Cost]) -> dict[State, list[State]]:
    """For each settled state, the states from which one move reaches it at its least cost."""
    moves = search.query.moves
    goals = set(search.goals)
    predecessors: dict[State, list[State]] = {}
    for state, cost_so_far in costs.items():
        if state in goals:
            continue  # a route ends at the first goal that it meets
        for neighbor, cost in moves(state):
            if type(cost) is not int:
                cost = checked_cost(state, neighbor, cost)
            total = cost_so_far + cost
            least = costs.get(neighbor)
            if least is None:
                continue
            # The move must be free, or lead to a state that costs strictly more. Otherwise a loop
            # whose costs are smaller than the tolerance would look like a loop of free moves.
            is_free_or_costs_more = cost_so_far < least or cost_so_far == total
            if is_free_or_costs_more and (total == least or is_at_most(total, least)):
                predecessors.setdefault(neighbor, []).append(state)
    return predecessors


def count_routes(routes: CheapestRoutes) -> int:
    """Count backward from the goals. A state is ready once all its successors are counted."""
    uncounted_successors = Counter(chain.from_iterable(routes.predecessors.values()))
    counts = dict.fromkeys(routes.goals, 1)  # the routes from each state to a goal
    ready = routes.goals.copy()
    while ready:
        state = ready.pop()
        count = counts.pop(state)
        if not routes.predecessors[state]:
            return count  # only the start has no predecessor
        for predecessor in routes.predecessors[state]:
            counts[predecessor] = counts.get(predecessor, 0) + count
            uncounted_successors[predecessor] -= 1
            if not uncounted_successors[predecessor]:
                ready.append(predecessor)
    uncounted = [state for state, successors in uncounted_successors.items() if successors]
    raise MazeValueError(
        "the cheapest routes are endless, since moves that cost nothing lead from "
        f"{show(_state_on_a_loop(routes, uncounted))} back to it; give one of those moves a "
        "cost, or leave it out"
    )


def _state_on_a_loop(routes: CheapestRoutes, uncounted: list[State]) -> State:
    """Each uncounted state has an uncounted successor, so following them must repeat a state."""
    successors = {
        predecessor: state for state in uncounted for predecessor in routes.predecessors[state]
    }
    seen = set()
    state = routes.start
    while state not in seen:
        seen.add(state)
        state = successors[state]
    return state
