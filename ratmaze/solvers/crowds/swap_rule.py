"""Notice two units that must change places in a corridor.

With PIBT alone, they would push each other back and forth without end. Under the swap rule
(K. Okumura, IJCAI 2023), one backs away to the nearest junction and the other follows, so that they
can pass there. The rule only makes the search faster. If it chooses badly, the search still finds
a valid plan.
"""

from collections.abc import Container, Mapping, Sequence

from ratmaze.solvers.crowds.move_graph import MoveGraph, Unit


class SwapRule:
    """The swap rule for the units as they stand at one tick."""

    def __init__(
        self, graph: MoveGraph, units: Sequence[Unit], occupants: Mapping[int, int]
    ) -> None:
        self._exits = graph.exits
        self._units = units
        #: The index of the unit on each occupied cell.
        self._occupants = occupants

    def partner(self, index: int, here: int, ahead: int, decided: Container[int]) -> int | None:
        """The unit that this one should lead back to a junction, if there is one.

        :param ahead: The cell that the unit would like to go to.
        :param decided: The units that already have their next cell.
        """
        if ahead == here:
            return None
        unit = self._units[index]
        # The partner may be ahead, where this unit would have to push it along the corridor.
        other = self._occupants.get(ahead)
        if (
            other is not None
            and other not in decided
            and self._must_swap(unit, self._units[other], here, ahead)
        ):
            return other if self._leads_to_junction(ahead, here) else None
        # Or it may be about to follow this unit into the corridor, and then push it.
        for neighbor in self._exits[here]:
            other = self._occupants.get(neighbor)
            if (
                other is not None
                and neighbor != ahead
                and self._must_swap(self._units[other], unit, here, ahead)
            ):
                return other if self._leads_to_junction(ahead, here) else None
        return None

    def _must_swap(self, pusher: Unit, pushed: Unit, behind: int, ahead: int) -> bool:
        """Whether two units in a corridor must change places, because pushing cannot help.

        Imagine that the pusher, on `behind`, pushes the other unit, on `ahead`, for as long as that
        brings the pusher nearer to its goal. They must swap if they pass no junction, and the
        pushed unit then needs to go back through the pusher.
        """
        while pusher.distance[ahead] < pusher.distance[behind]:
            next_cells = self._next_cells(behind, ahead)
            if len(next_cells) > 1:
                return False  # the pushed unit can step aside here
            if not next_cells:
                break
            behind, ahead = ahead, next_cells[0]
        wants_to_return = pushed.distance[behind] < pushed.distance[ahead]
        pusher_has_arrived = behind == pusher.goal
        pusher_wants_to_go_on = pusher.distance[ahead] < pusher.distance[behind]
        return wants_to_return and (pusher_has_arrived or pusher_wants_to_go_on)

    def _leads_to_junction(self, previous: int, cell: int) -> bool:
        """Whether a corridor, followed from one cell through the next, comes to a junction."""
        seen = {previous}
        while cell not in seen:
            seen.add(cell)
            next_cells = self._next_cells(previous, cell)
            if len(next_cells) != 1:
                return bool(next_cells)
            previous, cell = cell, next_cells[0]
        return False

    def _next_cells(self, previous: int, cell: int) -> list[int]:
        """The neighbors of a cell, except `previous` and any dead end that is filled."""
        return [
            neighbor
            for neighbor in self._exits[cell]
            if neighbor != previous and not self._is_filled_dead_end(neighbor)
        ]

    def _is_filled_dead_end(self, cell: int) -> bool:
        """Whether a cell is a dead end that holds a unit on its goal."""
        occupant = self._occupants.get(cell)
        if occupant is None:
            return False
        return self._units[occupant].goal == cell and len(self._exits[cell]) == 1
