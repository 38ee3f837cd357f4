"""The quickest path for one unit that avoids the units that are already planned.

This is Safe Interval Path Planning, or SIPP (M. Phillips and M. Likhachev, ICRA 2011). It is A* in
which a state is a cell and one of its safe intervals: a stretch of time in which no other unit is
there. A unit can wait anywhere in a safe interval, so only its earliest arrival matters, and a long
wait adds no states.
"""

from bisect import bisect_right
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import TypeAlias

from ratmaze.solvers.crowds.budget import Budget
from ratmaze.solvers.crowds.move_graph import NEVER, MoveGraph, Path, Unit
from ratmaze.solvers.crowds.reservations import Reservations

#: A cell, and the index of one of its safe intervals.
State: TypeAlias = tuple[int, int]


def quickest_path(
    graph: MoveGraph, unit: Unit, reserved: Reservations, budget: Budget, max_steps: int = NEVER - 1
) -> Path | None:
    """A path after which the unit can stay on its goal for ever.

    It is None if there is no such path within `max_steps`, or if the budget runs out.
    """
    # The unit can only stay in the goal's last safe interval, after every other unit has passed.
    goal_schedule = reserved.schedules[unit.goal]
    goal_free_from = goal_schedule.free_from[-1]
    goal = (unit.goal, len(goal_schedule.free_from) - 1)
    if goal_free_from > max_steps:
        return None

    start = (unit.start, 0)
    arrivals = {start: 0}  # the earliest arrival found in each state
    parents: dict[State, State] = {}  # the state before each one, on its quickest path
    # An entry is (lower bound of the path's steps, distance left, arrival, state).
    queue = [(0, 0, 0, start)]
    while queue and not budget.is_spent:
        _, _, now, state = heappop(queue)
        if now > arrivals[state]:
            continue
        budget.spend(1)
        if state == goal:
            return _path_to(goal, parents, arrivals)
        for successor, arrival, remaining in _successors(graph, unit, reserved, state, now):
            if arrival + remaining <= max_steps and arrival < arrivals.get(successor, NEVER):
                arrivals[successor] = arrival
                parents[successor] = state
                bound = max(arrival + remaining, goal_free_from)
                heappush(queue, (bound, remaining, arrival, successor))
    return None


def _successors(
    graph: MoveGraph, unit: Unit, reserved: Reservations, state: State, now: int
) -> Iterator[tuple[State, int, int]]:
    """Each safe interval of a neighbor that the unit can enter, after a wait if necessary.

    It comes with the earliest tick of arrival there, and the distance from there to the goal.
    """
    cell, interval = state
    # Another unit enters this cell at that tick, so this one must be on a neighbor by then.
    must_leave_by = reserved.schedules[cell].free_until[interval]
    for neighbor, conflicts in graph.exits[cell].items():
        schedule = reserved.schedules[neighbor]
        first_interval = bisect_right(schedule.free_until, now + 1)
        for index in range(first_interval, len(schedule.free_from)):
            arrival = max(now + 1, schedule.free_from[index])
            if arrival > must_leave_by:
                break
            while not reserved.moves[arrival].isdisjoint(conflicts):
                arrival += 1
            if arrival <= must_leave_by and arrival < schedule.free_until[index]:
                yield (neighbor, index), arrival, unit.distance[neighbor]


def _path_to(goal: State, parents: dict[State, State], arrivals: dict[State, int]) -> Path:
    goal_cell, _ = goal
    backward = [goal_cell]
    state = goal
    while state in parents:
        parent = parents[state]
        cell, _ = parent
        backward += [cell] * (arrivals[state] - arrivals[parent])
        state = parent
    return backward[::-1]
