"""A maze of round, hexagonal or triangular rooms."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import attrs

from ratmaze.maze import Pictured

OUTSIDE = -1


class Side(NamedTuple):
    """The wall or passage between a room and a later one or `OUTSIDE`, with its two corners."""

    room: int
    other: int
    first: complex
    last: complex


class Plan(NamedTuple):
    """Rooms and sides. A point is ``right + down * 1j`` from the middle, in widths of a passage."""

    centres: Sequence[complex]
    sides: Sequence[Side]
    #: The way in and, unless the goal is the centre, the way out.
    doors: Sequence[Side] = ()


@attrs.frozen(repr=False)
class TiledMaze(Pictured):
    """An immutable puzzle to print, made by :func:`.generate.tiled`. It is no :class:`Maze`.

    Its rooms are numbers from 0. :func:`save`, :func:`.render.svg`, :func:`.render.image` and
    notebooks draw it, and ``answers=True`` draws its path.

    >>> maze = generate.tiled("triangles", 2, seed=1)
    >>> maze.passages, maze.path
    (((0, 2), (1, 2), (2, 3)), (0, 2, 3))
    """

    #: ``"round"``, ``"hexagons"`` or ``"triangles"``.
    tiling: str
    #: Its rings, or its rooms a side.
    size: int
    #: The pairs of rooms with no wall between them, each with the lower number first.
    passages: tuple[tuple[int, int], ...]
    #: The rooms of the one way from the start to the goal.
    path: tuple[int, ...]
    _plan: Plan = attrs.field(eq=False)

    @property
    def start(self) -> int:
        """The room behind the door that leads in."""
        return self.path[0]

    @property
    def goal(self) -> int:
        """The centre of a round maze; in any other, the room with the door that leads out."""
        return self.path[-1]

    @cached_property
    def centres(self) -> tuple[tuple[float, float], ...]:
        """For each room, how far its centre is down and to the right of the picture's middle.

        The unit is two of a theme's cells, which is about the width of a passage.
        """
        return tuple((centre.imag, centre.real) for centre in self._plan.centres)

    def __repr__(self) -> str:
        return f"<TiledMaze {self.tiling} {self.size}>"


def plan_of(maze: TiledMaze) -> Plan:
    return maze._plan  # noqa: SLF001
