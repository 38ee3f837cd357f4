"""The record of a depth-first search: every push and pop."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple, overload

import attrs

from ratmaze.cells import position_of
from ratmaze.geometry import Position
from ratmaze.solvers.stack_adapter import Trail


class Event(NamedTuple):
    """One change to the stack."""

    #: ``"push"`` or ``"pop"``.
    action: Literal["push", "pop"]
    #: The cell that was pushed or popped.
    position: Position
    #: The stack's length afterwards.
    depth: int


class Recorder:
    """A trail that notes each push as its cell, and each pop as minus its cell."""

    def __init__(self, trail: Trail) -> None:
        self._trail = trail
        self.moves = array("i")

    def append(self, cell: int) -> None:
        self._trail.append(cell)
        self.moves.append(cell)

    def pop(self) -> int:
        cell = self._trail.pop()
        self.moves.append(-cell)
        return cell

    def __len__(self) -> int:
        return len(self._trail)

    def __getitem__(self, top: int) -> int:
        return self._trail[top]


@attrs.frozen(repr=False, slots=False, eq=False)
class Trace(Sequence[Event]):
    """A read-only sequence of :class:`Event`, made only when asked. It equals a list of them."""

    _moves: Sequence[int]
    _width: int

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


def cells_of_trace(trace: Trace) -> Sequence[int]:
    """The package's one way to a trace's record: each push as its cell, each pop as minus that."""
    return trace._moves  # noqa: SLF001
