"""Prioritized planning: plan one unit at a time, around the paths that are already planned.

With true distances as the heuristic, this is Hierarchical Cooperative A*, or HCA* (D. Silver, AIIDE
2005). An early unit can block a later one permanently. The blocked unit then goes first, and
planning starts again.
"""

from collections.abc import Sequence
from random import Random

from ratmaze.solvers.crowds.budget import Budget
from ratmaze.solvers.crowds.move_graph import MoveGraph, Unit
from ratmaze.solvers.crowds.reservations import Reservations
from ratmaze.solvers.crowds.safe_intervals import quickest_path


class PrioritizedPlanner:
    """Tries one order of the units after another, and remembers which have failed."""

    def __init__(self, graph: MoveGraph, units: Sequence[Unit], rng: Random) -> None:
        self._graph = graph
        self._units = units
        self._rng = rng
        # Short trips go first, since they end soon and so delay the others least.
        self._order = sorted(range(len(units)), key=lambda index: units[index].min_steps)
        self._failed_orders: set[tuple[int, ...]] = set()

    def run(self, budget: Budget) -> Reservations | None:
        """A path for every unit, or None once the budget is spent. A plan may exist even then."""
        while not budget.is_spent:
            plan = Reservations()
            for index in self._order:
                path = quickest_path(self._graph, self._units[index], plan, budget)
                if path is None:
                    self._reorder(blocked=index)
                    break
                plan.add(index, path)
            else:
                return plan
        return None

    def _reorder(self, blocked: int) -> None:
        self._failed_orders.add(tuple(self._order))
        self._order.remove(blocked)
        self._order.insert(0, blocked)
        if tuple(self._order) in self._failed_orders:
            self._rng.shuffle(self._order)  # otherwise two units could alternate at the front
