"""Cut a route into the pieces that a line can join."""

from collections.abc import Iterator, Sequence
from itertools import compress, count, islice, pairwise
from operator import ne, sub
from typing import NamedTuple

from ratmaze._core.directions import DIRECTION_INDEXES, OFFSETS, PORTAL, steps_for
from ratmaze._core.moves import Moves


class Piece(NamedTuple):
    """Cells of which each touches the next."""

    cells: Sequence[int]
    #: The rows and columns of the move over an edge that wraps, if it is entered by one.
    wraps_in: tuple[int, int] | None
    wraps_out: tuple[int, int] | None


def pieces(moves: Moves, route: Sequence[int]) -> Iterator[Piece]:
    """The route, broken wherever it wraps, takes a portal or jumps to a cell far off."""
    jumps = _jumps(moves, route)
    for first, end in pairwise([0, *sorted(jumps), len(route)]):
        yield Piece(route[first:end], jumps.get(first), jumps.get(end))


def _steps_along(cells: Sequence[int]) -> list[int]:
    return list(map(sub, islice(cells, 1, None), cells))


def corner_indexes(cells: Sequence[int]) -> list[int]:
    """The places along a line where it begins, turns and ends."""
    steps = _steps_along(cells)
    return [0, *compress(count(1), map(ne, islice(steps, 1, None), steps)), len(steps)]


def corners(cells: Sequence[int]) -> list[int]:
    """The first cell, each at which the line turns, and the last."""
    return [cells[place] for place in corner_indexes(cells)]


def _jumps(moves: Moves, route: Sequence[int]) -> dict[int, tuple[int, int] | None]:
    """The places in the route that are jumped to, each with its move if that wraps."""
    touching = {0, *steps_for(moves.grid.width)}
    far = [place for place, step in enumerate(_steps_along(route), 1) if step not in touching]
    jumps = {place: _wrap_between(moves, route[place - 1], route[place]) for place in far}
    if exits := dict(moves.rules.portals):
        for place, (cell, following) in enumerate(pairwise(route), 1):
            move = exits.get(cell) == following and moves.between(cell, following)
            if move and move[2] == PORTAL:
                jumps[place] = None
    return jumps


def _wrap_between(moves: Moves, cell: int, other: int) -> tuple[int, int] | None:
    if not any(moves.wraps):
        return None
    # In a maze of one row or column, a diagonal leads to the same cell as a straight move.
    straight_first = (*DIRECTION_INDEXES[::2], *DIRECTION_INDEXES[1::2])
    return next(
        (OFFSETS[way] for way in straight_first if moves.adjacent_cell(cell, way) == other), None
    )
