"""Choose the next cell of every unit for one tick.

This is Priority Inheritance with Backtracking, or PIBT (K. Okumura and others, IJCAI 2019). In
order of priority, each unit takes the free neighbor that is nearest to its goal. If another unit
stands there, that one is pushed: it must choose at once, and may push a third. If it cannot move,
the first unit backtracks and tries its next best cell.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeAlias

from ratmaze.solvers.crowds.move_graph import NEVER, Move, MoveGraph, Unit
from ratmaze.solvers.crowds.swap_rule import SwapRule

#: The cell of each unit at one tick.
Configuration: TypeAlias = tuple[int, ...]

# Each push is a recursive call, so a longer line of units could pass Python's recursion limit.
_MAX_PUSH_DEPTH = 200


def candidate_cells(graph: MoveGraph, unit: Unit, cell: int, rng: Random) -> list[int]:
    """The cells that a unit may be on at the next tick: nearest to its goal first, ties at random.

    A one-way move after which the goal is out of reach is left out.
    """
    distance = unit.distance
    cells = [choice for choice in (cell, *graph.exits[cell]) if distance[choice] != NEVER]
    cells.sort(key=lambda choice: distance[choice] + rng.random())
    return cells


class PibtStep:
    """One run of PIBT, which tries to find the configuration that follows the current one."""

    def __init__(
        self, graph: MoveGraph, units: Sequence[Unit], current: Configuration, rng: Random
    ) -> None:
        self._graph = graph
        self._units = units
        self._current = current
        self._rng = rng
        self._occupants = {cell: index for index, cell in enumerate(current)}
        self._swap_rule = SwapRule(graph, units, self._occupants)
        # What has been decided so far: each unit's next cell, and those cells and moves as sets.
        self._next_cells: dict[int, int] = {}
        self._taken_cells: set[int] = set()
        self._taken_moves: set[Move] = set()

    def next_configuration(
        self, order: Sequence[int], forced_cells: Iterable[int]
    ) -> Configuration | None:
        """The next cell of every unit, or None if this attempt ends in a collision.

        :param order: The units, from the highest priority to the lowest.
        :param forced_cells: The next cells of the first few units in that order.
        """
        for index, cell in zip(order, forced_cells, strict=False):
            if not self._is_free(index, cell):
                return None
            self._take(index, cell)
        for index in order:
            if index not in self._next_cells and not self._choose(index, depth=0):
                return None
        return tuple([self._next_cells[index] for index in range(len(order))])

    def _choose(self, index: int, depth: int) -> bool:
        """Give a unit its next cell. If none is free, it stays, and the result is false."""
        here = self._current[index]
        cells = candidate_cells(self._graph, self._units[index], here, self._rng)
        follower = self._swap_rule.partner(index, here, cells[0], self._next_cells)
        if follower is not None:
            cells.reverse()  # back away from the goal, to a junction where the two can pass
        for cell in cells:
            if not self._is_free(index, cell):
                continue
            # Another unit on that cell must be pushed, unless it already has its next cell.
            occupant = self._occupants.get(cell, index)  # an empty cell counts as this unit's own
            must_push = occupant != index and occupant not in self._next_cells
            if must_push and depth == _MAX_PUSH_DEPTH:
                continue
            self._take(index, cell)
            if must_push and not self._choose(occupant, depth + 1):
                # The occupant stays, so its cell remains taken.
                self._taken_moves.remove((here, cell))
                continue
            if follower is not None and cell == cells[0]:
                self._pull(follower, here)  # this unit did back away, so its partner follows
            return True
        self._take(index, here)
        return False

    def _pull(self, index: int, cell: int) -> None:
        """Make a unit follow into a cell that has just been left, if it can."""
        is_legal = cell in self._graph.exits[self._current[index]]
        has_route = self._units[index].distance[cell] != NEVER
        if index not in self._next_cells and is_legal and has_route and self._is_free(index, cell):
            self._take(index, cell)

    def _is_free(self, index: int, cell: int) -> bool:
        """Whether a unit can go to a cell, or wait on it, with no collision so far."""
        if cell in self._taken_cells:
            return False
        here = self._current[index]
        return cell == here or self._taken_moves.isdisjoint(self._graph.exits[here][cell])

    def _take(self, index: int, cell: int) -> None:
        self._next_cells[index] = cell
        self._taken_cells.add(cell)
        self._taken_moves.add((self._current[index], cell))
