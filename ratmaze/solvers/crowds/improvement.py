"""Shorten a plan by large neighborhood search, as in MAPF-LNS (J. Li and others, IJCAI 2021).

Each round takes a unit that arrives late and a few of the units that are in its way, and plans
them again around all the others. The new paths are kept unless they cost more, so the plan is valid
after every round.
"""

from collections.abc import Sequence
from random import Random

from ratmaze.solvers.crowds.budget import Budget
from ratmaze.solvers.crowds.move_graph import NEVER, MoveGraph, Unit
from ratmaze.solvers.crowds.reservations import Reservations
from ratmaze.solvers.crowds.safe_intervals import quickest_path

_MAX_GROUP_SIZE = 4


def improve(
    graph: MoveGraph, units: Sequence[Unit], plan: Reservations, budget: Budget, rng: Random
) -> None:
    """Change the plan in place, until no unit is late or the budget is spent."""

    def delay(index: int) -> int:
        return len(plan.paths[index]) - 1 - units[index].min_steps

    # The first pass plans each late unit alone, which removes the simplest detours cheaply.
    in_groups = False
    while late_units := [index for index in range(len(units)) if delay(index) > 0]:
        late_units.sort(key=delay, reverse=True)
        for index in late_units:
            if budget.is_spent:
                return
            group = [index]
            if in_groups:
                blockers = sorted(_blockers(graph, units[index], plan, rng) - {index})
                group += rng.sample(blockers, min(len(blockers), _MAX_GROUP_SIZE - 1))
            _replan(graph, units, group, plan, budget)
        in_groups = True


def _blockers(graph: MoveGraph, unit: Unit, plan: Reservations, rng: Random) -> set[int]:
    """The units that this one would meet on a random shortest path, or while it is on its goal."""
    blockers = set(plan.schedules[unit.goal].visitors_between(unit.min_steps, NEVER - 1))
    cell = unit.start
    for tick in range(1, unit.min_steps + 1):
        remaining = unit.distance[cell]
        cell = rng.choice([x for x in graph.exits[cell] if unit.distance[x] < remaining])
        blockers.update(plan.schedules[cell].visitors_between(tick - 1, tick))
    return blockers


def _replan(
    graph: MoveGraph, units: Sequence[Unit], group: list[int], plan: Reservations, budget: Budget
) -> None:
    """Plan the group again in its order. Restore its old paths if that fails or costs more."""
    old_paths = {index: plan.remove(index) for index in group}
    # A unit's delay is the steps that it takes beyond its own shortest path. The new paths may
    # have as much delay in total as the old ones.
    delay_left = sum(len(path) - 1 - units[index].min_steps for index, path in old_paths.items())
    replanned = []
    for index in group:
        unit = units[index]
        path = quickest_path(graph, unit, plan, budget, max_steps=unit.min_steps + delay_left)
        if path is None:
            break
        plan.add(index, path)
        replanned.append(index)
        delay_left -= len(path) - 1 - unit.min_steps
    if len(replanned) == len(group):
        return
    for index in replanned:
        plan.remove(index)
    for index, path in old_paths.items():
        plan.add(index, path)
