"""A maze of round, hexagonal or triangular rooms."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import attrs

from ratmaze._notebook import NotebookPicture

#: Takes the place of the second room in a `Side` that is part of the outer wall.
OUTSIDE = -1


class Side(NamedTuple):
    """The edge between two rooms, which is either a wall or a passage."""

    room: int
    #: A room with a higher number, or `OUTSIDE`.
    other: int
    #: The points at the two ends of the edge.
    first: complex
    last: complex


class Plan(NamedTuple):
    """The floor plan of a tiled maze: where its rooms and their sides are.

    A point is the complex number ``right + down * 1j``, measured from the middle of the plan. The
    unit is the width of a passage.
    """

    #: The middle point of each room.
    centres: Sequence[complex]
    sides: Sequence[Side]
    #: The entrance and, unless the goal is the centre, the exit.
    doors: Sequence[Side] = ()


@attrs.frozen(repr=False)
class TiledMaze(NotebookPicture):
    """An immutable puzzle to print, made by :func:`.generate.tiled`. It is not a :class:`Maze`.

    Its rooms are numbers from 0. :func:`save`, :func:`.render.svg`, :func:`.render.image` and
    notebooks draw it, and ``answers=True`` draws its path.

    >>> maze = generate.tiled("triangles", 2, seed=1)
    >>> maze.passages, maze.path
    (((0, 2), (1, 2), (2, 3)), (0, 2, 3))
    """

    #: ``"round"``, ``"hexagons"`` or ``"triangles"``.
    tiling: str
    #: The number of rings, or of rooms along each side.
    size: int
    #: The pairs of rooms with no wall between them, each with the lower number first.
    passages: tuple[tuple[int, int], ...]
    #: The rooms on the only path from the start to the goal.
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

        The unit is twice the theme's ``cell_size``, which is about the width of a passage.
        """
        return tuple((centre.imag, centre.real) for centre in self._plan.centres)

    def __repr__(self) -> str:
        return f"<TiledMaze {self.tiling} {self.size}>"


def plan_of(maze: TiledMaze) -> Plan:
    return maze._plan  # noqa: SLF001
