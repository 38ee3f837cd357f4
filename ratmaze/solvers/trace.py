"""The record of a search: every push and pop of its stack or queue."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple, overload

import attrs

from ratmaze.cells import position_of
from ratmaze.geometry import Position
from ratmaze.solution import Solution
from ratmaze.solvers.stack_adapter import Trail


class Event(NamedTuple):
    """One change to a search's *frontier*: its stack or its queue."""

    #: ``"push"`` or ``"pop"``.
    action: Literal["push", "pop"]
    #: The cell that was pushed or popped.
    position: Position
    #: The frontier's size afterwards.
    depth: int


class Recorder:
    """A trail that notes each push as its cell, and each pop as minus its cell.

    It notes a change before it makes it, so if a stack fails, the last note is what failed.
    """

    def __init__(self, trail: Trail) -> None:
        self._trail = trail
        self.moves = array("i")

    def append(self, cell: int) -> None:
        self.moves.append(cell)
        self._trail.append(cell)

    def pop(self) -> int:
        self.moves.append(-self._trail[-1])
        return self._trail.pop()

    def __len__(self) -> int:
        return len(self._trail)

    def __getitem__(self, top: int) -> int:
        return self._trail[top]


@attrs.frozen(repr=False, slots=False, eq=False)
class Trace(Sequence[Event]):
    """A read-only sequence of :class:`Event`, made only when asked. It equals a list of them."""

    _moves: Sequence[int]
    _width: int
    _solution: Solution | None = None

    @cached_property
    def _depths(self) -> Sequence[int]:
        return array("i", accumulate(1 if move > 0 else -1 for move in self._moves))

    def _event(self, move: int, depth: int) -> Event:
        return Event("push" if move > 0 else "pop", position_of(abs(move), self._width), depth)

    def __len__(self) -> int:
        return len(self._moves)

    def __iter__(self) -> Iterator[Event]:
        return map(self._event, self._moves, self._depths)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        if isinstance(index, slice):
            return list(map(self._event, self._moves[index], self._depths[index]))
        return self._event(self._moves[index], self._depths[index])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Trace | list | tuple):
            return NotImplemented
        return list(self) == list(other)

    def __repr__(self) -> str:
        return f"<Trace: {len(self):,} events>"


def record_of(trace: Trace) -> tuple[Sequence[int], Solution | None]:
    """The package's one way into a trace.

    It gives each push as its cell and each pop as minus that, and then what that search found.
    """
    return trace._moves, trace._solution  # noqa: SLF001
