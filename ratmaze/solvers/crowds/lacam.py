"""A complete search for a plan: it finds one whenever one exists.

This is LaCAM, lazy constraints addition search (K. Okumura, AAAI 2023). It is a depth-first search
over configurations, each of which gives the cell of every unit. A configuration has far too many
successors to list, so each visit makes only one, with PIBT. The first visit leaves PIBT free.
Later visits force the next cell of the first unit, then of the first two, and so on, in every
combination. So in the end every successor is tried, although PIBT's first guess is usually enough.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

import attrs

from ratmaze.solvers.crowds.budget import Budget
from ratmaze.solvers.crowds.floor import Floor, Path, Unit
from ratmaze.solvers.crowds.pibt import Configuration, Tick, choices


@attrs.frozen(eq=False)
class _Node:
    configuration: Configuration
    parent: "_Node | None"
    #: For each unit, the ticks since it was last on its goal. The most has the highest priority.
    ticks_away: list[int]
    #: The units, from the highest priority to the lowest.
    order: list[int]
    #: The constraints that are still to be tried: each is the next cells of the first few units.
    constraints: Iterator[tuple[int, ...]]


def search_configurations(
    floor: Floor, units: Sequence[Unit], budget: Budget, rng: Random
) -> list[Path] | None:
    """A path for every unit. It is None if no plan exists, or if the budget runs out."""
    longest_trip_first = sorted(range(len(units)), key=lambda index: -units[index].min_steps)
    goals = tuple(unit.goal for unit in units)

    def constraints(configuration: Configuration, order: list[int]) -> Iterator[tuple[int, ...]]:
        yield ()
        options = []
        for index in order:
            options.append(choices(floor, units[index], configuration[index], rng))
            rng.shuffle(options[-1])
            yield from product(*options)

    def new_node(configuration: Configuration, parent: _Node | None) -> _Node:
        before = parent.ticks_away if parent else [0] * len(units)
        ticks_away = [
            0 if cell == goal else ticks + 1
            for cell, goal, ticks in zip(configuration, goals, before, strict=True)
        ]
        order = sorted(longest_trip_first, key=ticks_away.__getitem__, reverse=True)
        return _Node(configuration, parent, ticks_away, order, constraints(configuration, order))

    root = new_node(tuple(unit.start for unit in units), None)
    nodes = {root.configuration: root}
    stack = [root]
    while stack:
        node = stack[-1]
        if node.configuration == goals:
            return _paths_to(node)
        forced_cells = next(node.constraints, None)
        if forced_cells is None:
            stack.pop()
            continue
        budget.spend(len(units))
        if budget.is_spent:
            break
        tick = Tick(floor, units, node.configuration, rng)
        successor = tick.next_configuration(node.order, forced_cells)
        if successor is not None:
            if successor not in nodes:
                nodes[successor] = new_node(successor, node)
            # A known node is pushed again too. Going on from there keeps the plan shorter.
            stack.append(nodes[successor])
    return None


def _paths_to(last: _Node) -> list[Path]:
    configurations = [last.configuration]
    node = last
    while node.parent:
        node = node.parent
        configurations.append(node.configuration)
    paths = [list(cells) for cells in zip(*reversed(configurations), strict=True)]
    for path in paths:
        while len(path) > 1 and path[-2] == path[-1]:
            path.pop()  # waiting on the goal is not part of a path
    return paths
