"""Split a route at its jumps, so that each piece can be drawn as one unbroken line."""

from collections.abc import Iterator, Sequence
from itertools import compress, count, islice, pairwise
from operator import ne, sub
from typing import NamedTuple

from ratmaze._core.directions import DIRECTION_INDEXES, OFFSETS, PORTAL, steps_for
from ratmaze._core.moves import Moves


class Piece(NamedTuple):
    """A part of a route in which each cell touches the next."""

    cells: Sequence[int]
    #: If the route enters the piece over an edge that wraps, that move as (down, right).
    wraps_in: tuple[int, int] | None
    #: The same for the move that leaves the piece.
    wraps_out: tuple[int, int] | None


def pieces(moves: Moves, route: Sequence[int]) -> Iterator[Piece]:
    """Split the route wherever it wraps, takes a portal, or jumps to a distant cell."""
    jumps = _jumps(moves, route)
    for first, end in pairwise([0, *sorted(jumps), len(route)]):
        yield Piece(route[first:end], jumps.get(first), jumps.get(end))


def _steps_along(cells: Sequence[int]) -> list[int]:
    return list(map(sub, islice(cells, 1, None), cells))


def corner_indexes(cells: Sequence[int]) -> list[int]:
    """The indexes of the first cell, of each cell where the line turns, and of the last cell."""
    steps = _steps_along(cells)
    differs_from_step_before = map(ne, islice(steps, 1, None), steps)
    return [0, *compress(count(1), differs_from_step_before), len(steps)]


def corners(cells: Sequence[int]) -> list[int]:
    """The first cell, each cell where the line turns, and the last cell."""
    return [cells[index] for index in corner_indexes(cells)]


def _jumps(moves: Moves, route: Sequence[int]) -> dict[int, tuple[int, int] | None]:
    """Maps the index of each cell that is jumped to, to the move if it wraps, or else to None."""
    ordinary_steps = {0, *steps_for(moves.grid.width)}
    jumps = {
        index: _wrap_between(moves, route[index - 1], route[index])
        for index, step in enumerate(_steps_along(route), 1)
        if step not in ordinary_steps
    }
    # A portal is a jump even if it joins two cells that touch.
    exit_by_entrance = dict(moves.rules.portals)
    if exit_by_entrance:
        for index, (cell, next_cell) in enumerate(pairwise(route), 1):
            if exit_by_entrance.get(cell) == next_cell and _is_portal_move(moves, cell, next_cell):
                jumps[index] = None
    return jumps


def _is_portal_move(moves: Moves, cell: int, next_cell: int) -> bool:
    move = moves.between(cell, next_cell)
    if move is None:
        return False
    _, _, direction = move
    return direction == PORTAL


def _wrap_between(moves: Moves, cell: int, other: int) -> tuple[int, int] | None:
    if not any(moves.wraps):
        return None
    # In a maze of one row or column, a diagonal leads to the same cell as a straight move.
    straight_first = (*DIRECTION_INDEXES[::2], *DIRECTION_INDEXES[1::2])
    return next(
        (
            OFFSETS[direction]
            for direction in straight_first
            if moves.adjacent_cell(cell, direction) == other
        ),
        None,
    )
