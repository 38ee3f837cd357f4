"""Find a plan with two planners that take turns, and then shorten it.

Prioritized planning is fast and its plans are short, but it can fail where a plan exists, and it
cannot prove that none does. LaCAM is complete and copes with dense crowds, but its plans have many
detours, and it is slow where moves are one-way. So each makes up for the other.
"""

from collections.abc import Sequence
from random import Random

from ratmaze._guards import checks
from ratmaze.errors import MazeValueError
from ratmaze.solvers.crowds.budget import Budget
from ratmaze.solvers.crowds.floor import Floor, Path, Unit
from ratmaze.solvers.crowds.improvement import improve
from ratmaze.solvers.crowds.lacam import ConfigurationSearch
from ratmaze.solvers.crowds.prioritized import PrioritizedPlanner
from ratmaze.solvers.crowds.reservations import Reservations

# The states that a stage may try in one turn, for each cell on the units' own shortest paths. So
# the time of a turn grows in proportion to the number of units.
_PRIORITIZED_EFFORT = 8
_LACAM_EFFORT = 24
_IMPROVEMENT_EFFORT = 5
# A smaller problem counts as this many cells, since the extra work takes only milliseconds.
_MIN_PATH_CELLS = 300


def find_paths(floor: Floor, units: Sequence[Unit], max_states: int) -> list[Path] | None:
    """A path for each unit, or None if no plan exists. Each unit must have a route of its own."""
    rng = Random(0)  # it only breaks ties, and does so in the same way in every call
    path_cells = max(sum(unit.min_steps + 1 for unit in units), _MIN_PATH_CELLS)
    plan = _first_plan(floor, units, path_cells, max_states, rng)
    if plan is None:
        return None
    improve(floor, units, plan, Budget(min(_IMPROVEMENT_EFFORT * path_cells, max_states)), rng)
    return [plan.paths[index] for index in range(len(units))]


def _first_plan(
    floor: Floor, units: Sequence[Unit], path_cells: int, max_states: int, rng: Random
) -> Reservations | None:
    prioritized = PrioritizedPlanner(floor, units, rng)
    lacam = ConfigurationSearch(floor, units, rng)
    states_left = max_states
    while states_left > 0:
        plan = prioritized.run(Budget(min(_PRIORITIZED_EFFORT * path_cells, states_left)))
        if plan is None:
            plan = lacam.run(Budget(min(_LACAM_EFFORT * path_cells, states_left)))
        if plan is not None or lacam.is_exhausted:
            return plan
        states_left -= _LACAM_EFFORT * path_cells
    raise MazeValueError(
        f"the search tried {checks.counted(max_states, 'state', ',')} and found no plan, but one "
        "may still exist; raise max_states=, or plan for fewer units"
    )
