"""Find a plan with two planners that take turns, and then shorten it.

Prioritized planning is fast and its plans are short, but it can fail where a plan exists, and it
cannot prove that none does. LaCAM is complete and handles dense crowds, but its plans have many
detours, and it is slow where moves are one-way. So each is strong where the other is weak.
"""

from collections.abc import Sequence
from random import Random

from ratmaze._guards import checks
from ratmaze.errors import MazeValueError
from ratmaze.solvers.crowds.budget import Budget
from ratmaze.solvers.crowds.improvement import improve
from ratmaze.solvers.crowds.lacam import LacamSearch
from ratmaze.solvers.crowds.move_graph import NEVER, MoveGraph, Path, Unit
from ratmaze.solvers.crowds.prioritized import PrioritizedPlanner
from ratmaze.solvers.crowds.reservations import Reservations

# A stage's budget for one turn is one of these numbers times `_path_cells`, the size of the
# problem. So the time of a turn grows in proportion to the number of units.
_PRIORITIZED_STATES_PER_CELL = 8
_LACAM_STATES_PER_CELL = 24
_IMPROVEMENT_STATES_PER_CELL = 5
# A small problem gets the budget of one of this size, since that takes only milliseconds.
_MIN_PATH_CELLS = 300


def find_paths(graph: MoveGraph, units: Sequence[Unit], max_states: int) -> list[Path] | None:
    """A path for each unit, or None if no plan exists. Each unit alone must have a route."""
    rng = Random(0)  # it only breaks ties, and does so in the same way in every call
    plan = _first_plan(graph, units, max_states, rng)
    if plan is None:
        return None
    budget = Budget(min(_IMPROVEMENT_STATES_PER_CELL * _path_cells(units), max_states))
    improve(graph, units, plan, budget, rng)
    return [plan.paths[index] for index in range(len(units))]


def _path_cells(units: Sequence[Unit]) -> int:
    """The size of a problem: the number of cells on all the units' shortest paths."""
    return max(sum(unit.min_steps + 1 for unit in units), _MIN_PATH_CELLS)


def _first_plan(
    graph: MoveGraph, units: Sequence[Unit], max_states: int, rng: Random
) -> Reservations | None:
    prioritized = PrioritizedPlanner(graph, units, rng)
    lacam = LacamSearch(graph, units, rng)
    path_cells = _path_cells(units)
    states_left = max_states
    while states_left > 0:
        plan = prioritized.run(Budget(min(_PRIORITIZED_STATES_PER_CELL * path_cells, states_left)))
        if plan is None:
            plan = lacam.run(Budget(min(_LACAM_STATES_PER_CELL * path_cells, states_left)))
        if plan is not None or lacam.is_exhausted:
            return plan
        is_first_turn = states_left == max_states
        if is_first_turn and _has_stuck_region(graph, units, max_states, rng):
            return None
        # The limit applies to each planner separately. LaCAM has the larger budget, so it reaches
        # the limit first.
        states_left -= _LACAM_STATES_PER_CELL * path_cells
    raise MazeValueError(
        f"the search tried {checks.counted(max_states, 'state', ',')} and found no plan, but one "
        "may still exist; raise max_states=, or plan for fewer units"
    )


def _has_stuck_region(
    graph: MoveGraph, units: Sequence[Unit], max_states: int, rng: Random
) -> bool:
    """Whether the units in one connected component have no plan, even without the other units.

    That proves quickly that the whole crowd has no plan. A search of all the units together would
    try every arrangement in that component again for each arrangement outside it.
    """
    groups = _units_by_region(units)
    if len(groups) == 1:
        return False
    groups.sort(key=len)
    return any(_first_plan(graph, group, max_states, rng) is None for group in groups)


def _units_by_region(units: Sequence[Unit]) -> list[list[Unit]]:
    """Group the units by connected component.

    A unit belongs to a group if it can reach the goal of that group's first unit.
    """
    groups: list[list[Unit]] = []
    for unit in units:
        for group in groups:
            if group[0].distance[unit.start] != NEVER:
                group.append(unit)
                break
        else:
            groups.append([unit])
    return groups
