"""Prioritized planning: plan one unit at a time, around the paths that are already planned.

With true distances as the heuristic, this is Hierarchical Cooperative A*, or HCA* (D. Silver, AIIDE
2005). An early unit can block a later one for good. The blocked unit then goes first, and planning
starts again.
"""

from collections.abc import Sequence

from ratmaze.solvers.crowds.budget import Budget
from ratmaze.solvers.crowds.floor import Floor, Unit
from ratmaze.solvers.crowds.reservations import Reservations
from ratmaze.solvers.crowds.safe_intervals import quickest_path


def plan_by_priority(floor: Floor, units: Sequence[Unit], budget: Budget) -> Reservations | None:
    """A path for every unit, or None once the budget is spent. A plan may exist even then."""
    # A unit with a short trip soon stands still, which delays the others less than moving does.
    order = sorted(range(len(units)), key=lambda index: units[index].min_steps)
    while not budget.is_spent:
        reserved = Reservations()
        for index in order:
            path = quickest_path(floor, units[index], reserved, budget)
            if path is None:
                order.remove(index)
                order.insert(0, index)
                break
            reserved.add(index, path)
        else:
            return reserved
    return None
