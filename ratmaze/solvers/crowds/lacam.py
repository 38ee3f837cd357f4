"""A complete search for a plan: it finds one whenever one exists.

This is LaCAM, lazy constraints addition search (K. Okumura, AAAI 2023). It is a depth-first search
over configurations, each of which gives the cell of every unit. A configuration has far too many
successors to list, so each visit makes only one, with PIBT. The first visit has no constraint.
Later visits force the next cell of the first unit, then of the first two, and so on, in every
combination. So in the end every successor is tried, although PIBT's first guess is usually enough.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

import attrs

from ratmaze.solvers.crowds.budget import Budget
from ratmaze.solvers.crowds.move_graph import MoveGraph, Unit
from ratmaze.solvers.crowds.pibt import Configuration, PibtStep, candidate_cells
from ratmaze.solvers.crowds.reservations import Reservations


@attrs.frozen(eq=False)
class _Node:
    configuration: Configuration
    parent: "_Node | None"
    #: For each unit, the ticks since it was last on its goal. More ticks give a higher priority.
    ticks_away: list[int]
    #: The units, from the highest priority to the lowest.
    order: list[int]
    #: The constraints that are still to be tried: each is the next cells of the first few units.
    constraints: Iterator[tuple[int, ...]]


class LacamSearch:
    """One run of LaCAM, which can go on from where its budget ran out."""

    def __init__(self, graph: MoveGraph, units: Sequence[Unit], rng: Random) -> None:
        self._graph = graph
        self._units = units
        self._rng = rng
        self._goals = tuple(unit.goal for unit in units)
        self._longest_first = sorted(range(len(units)), key=lambda index: -units[index].min_steps)
        root = self._new_node(tuple(unit.start for unit in units), None)
        self._nodes = {root.configuration: root}
        self._stack = [root]

    @property
    def is_exhausted(self) -> bool:
        """Whether every configuration in reach has been tried, which proves that no plan exists."""
        return not self._stack

    def run(self, budget: Budget) -> Reservations | None:
        """A path for every unit, or None if the budget or the configurations run out."""
        while self._stack and not budget.is_spent:
            node = self._stack[-1]
            if node.configuration == self._goals:
                return _plan_ending_at(node)
            forced_cells = next(node.constraints, None)
            if forced_cells is None:
                self._stack.pop()
                continue
            budget.spend(len(self._units))
            tick = PibtStep(self._graph, self._units, node.configuration, self._rng)
            successor = tick.next_configuration(node.order, forced_cells)
            if successor is not None:
                if successor not in self._nodes:
                    self._nodes[successor] = self._new_node(successor, node)
                # A known node is pushed again too. Going on from there keeps the plan shorter.
                self._stack.append(self._nodes[successor])
        return None

    def _new_node(self, configuration: Configuration, parent: _Node | None) -> _Node:
        before = parent.ticks_away if parent else [0] * len(configuration)
        ticks_away = [
            0 if cell == goal else ticks + 1
            for cell, goal, ticks in zip(configuration, self._goals, before, strict=True)
        ]
        order = sorted(self._longest_first, key=ticks_away.__getitem__, reverse=True)
        constraints = self._constraints(configuration, order)
        return _Node(configuration, parent, ticks_away, order, constraints)

    def _constraints(
        self, configuration: Configuration, order: list[int]
    ) -> Iterator[tuple[int, ...]]:
        """Every combination of next cells for the first n units, for n = 0, 1, 2 and so on."""
        yield ()
        options = []
        for index in order:
            cells = candidate_cells(
                self._graph, self._units[index], configuration[index], self._rng
            )
            self._rng.shuffle(cells)
            options.append(cells)
            yield from product(*options)


def _plan_ending_at(last: _Node) -> Reservations:
    configurations = [last.configuration]
    node = last
    while node.parent:
        node = node.parent
        configurations.append(node.configuration)
    plan = Reservations()
    for index, cells in enumerate(zip(*reversed(configurations), strict=True)):
        path = list(cells)
        while len(path) > 1 and path[-2] == path[-1]:
            path.pop()  # waiting on the goal is not part of a path
        plan.add(index, path)
    return plan
