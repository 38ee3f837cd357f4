"""A plan for many units on one maze."""

from collections.abc import Sequence
from typing import overload

import attrs

from ratmaze._guards import checks
from ratmaze.geometry import Position
from ratmaze.maze import Maze
from ratmaze.walk import Walk


@attrs.frozen(repr=False)
class Crowd(Sequence[Walk]):
    """What :func:`plan_crowd` found: a :class:`Walk` for each trip, in the order of the trips.

    All the walks begin at tick 0, and each step takes one tick. A unit may step off its goal to
    let another pass, so its walk ends when it reaches the goal for the last time. It then stays
    there. If no plan exists, the crowd is false and empty, and it prints the reason. A crowd is
    immutable and equal by value.

    >>> crowd = plan_crowd(Maze.blank(2, 3), [((0, 0), (0, 2)), ((1, 0), (1, 1))])
    >>> crowd
    <Crowd: 2 units, 2 steps, cost 3>
    >>> crowd[0].positions
    CellPath([(0, 0), (0, 1), (0, 2)])
    >>> crowd.positions_at(2)
    (Position(row=0, col=2), Position(row=1, col=1))
    """

    #: The maze that the units share. Each walk has a copy of it, with its trip's start and goal.
    maze: Maze
    _walks: tuple[Walk, ...] = attrs.field(converter=tuple[Walk, ...])
    #: The indexes of the trips that have no route even with no other unit in the way.
    unreachable: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    # Why no plan exists; None if there is one.
    _failure: str | None = attrs.field(default=None, kw_only=True)

    def __bool__(self) -> bool:
        return self._failure is None

    def __len__(self) -> int:
        return len(self._walks)

    @overload
    def __getitem__(self, index: int) -> Walk: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Walk]: ...
    def __getitem__(self, index: int | slice) -> Walk | Sequence[Walk]:
        if not self and not isinstance(index, slice):
            # It must be an IndexError, which is also what ends a loop over the crowd.
            raise IndexError(f"the crowd has no walks, because {self._failure}")
        return self._walks[index]

    @property
    def steps(self) -> int | None:
        """The tick at which the last unit arrives, or the *makespan*; ``None`` with no plan."""
        return max((walk.steps for walk in self._walks), default=0) if self else None

    @property
    def cost(self) -> int | None:
        """The sum of the ticks at which the units arrive; ``None`` with no plan."""
        return sum(walk.steps for walk in self._walks) if self else None

    def positions_at(self, tick: int) -> tuple[Position, ...]:
        """Where each unit is at a tick, counted from 0.

        From tick :attr:`steps` on, every unit is on its goal.

        :raises MazeValueError: For a negative tick.
        """
        tick = checks.integer("tick", tick, 0)
        return tuple(walk.positions[min(tick, walk.steps)] for walk in self._walks)

    def __repr__(self) -> str:
        if self.steps is None:
            return f"<Crowd: no plan, because {self._failure}>"
        units, steps = checks.counted(len(self), "unit"), checks.counted(self.steps, "step")
        return f"<Crowd: {units}, {steps}, cost {self.cost}>"
