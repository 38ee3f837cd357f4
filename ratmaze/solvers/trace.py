"""The record of a search: every push and pop of its stack or queue."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple, overload

import attrs

from ratmaze.cells import position_of
from ratmaze.geometry import Direction, Position
from ratmaze.maze import Maze, grid_of
from ratmaze.solution import Solution


class Frontier(NamedTuple):
    """A kind of frontier, such as a stack or a queue, and the words that a replay uses for it."""

    #: Such as "Queue"; empty for a search whose frontier is not known.
    name: str
    #: Which cell a pop removes: "newest" for a stack, "oldest" for a queue, and otherwise "any".
    takes: Literal["newest", "oldest", "any"]
    #: The order in which its cells are listed, in words, such as "top first".
    order: str
    #: What a caption says of a cell that is pushed, and of one that is popped.
    why_pushed: str
    why_popped: str
    #: Whether its cells are always the path so far.
    is_path: bool = False
    #: The rule that the library's solver follows, as a worksheet states it.
    rule: str = ""


_WHY_PUSHED = "a cell that must wait for its turn"

#: The stack of a backtracking search, which holds only the path so far.
PATH_STACK = Frontier(
    "Stack",
    "newest",
    "top first",
    "an open cell that the rat has not visited",
    "a dead end, so the rat backs up",
    is_path=True,
    rule="Push the first open neighbour of the top cell that has not been pushed before. If there "
    "is none, pop. Stop on pushing a goal.",
)
#: The stack of a search that pushes all the neighbors of a cell at once.
STACK = Frontier("Stack", "newest", "top first", _WHY_PUSHED, "the newest cell")
QUEUE = Frontier(
    "Queue",
    "oldest",
    "front first",
    _WHY_PUSHED,
    "the cell that has waited longest",
    rule="Pop the front cell. If it is a goal, stop. Otherwise push each of its open neighbours "
    "that has not been pushed before.",
)
PRIORITY_QUEUE = Frontier(
    "Priority queue",
    "any",
    "by cost + estimate",
    _WHY_PUSHED,
    "the cell with the least cost plus estimate",
    rule="Pop the first cell. Break ties by the least estimate, then by reading order. Push each "
    "of its open neighbours that is new. A cheaper path to a cell lowers its cost if it is "
    "waiting, and pushes it again if not. Stop on popping a goal.",
)
#: A priority queue whose estimates are all 0.
DIJKSTRA_QUEUE = PRIORITY_QUEUE._replace(
    order="by cost",
    why_popped="the cell with the least cost",
    rule=PRIORITY_QUEUE.rule.replace("by the least estimate, then ", ""),
)
#: The frontier of a user's solver whose events fit neither a stack nor a queue.
OTHER_FRONTIER = Frontier("Frontier", "any", "next to go first", _WHY_PUSHED, "the solver's choice")
#: For a user's solver that has no trace, so that only its explored cells are known.
UNKNOWN_FRONTIER = Frontier("", "any", "", "the next cell that the solver explored", "")


class Score(NamedTuple):
    """The priority that a cell is given when it is pushed, or when its cost is lowered."""

    #: When it was given, as the number of events so far.
    time: int
    cell: int
    #: The cost from the start to the cell, which textbooks call g.
    cost: float
    #: The heuristic's estimate of the cost from the cell to a goal, which textbooks call h.
    estimate: float


class Event(NamedTuple):
    """One change to a search's *frontier*: its stack or its queue."""

    #: ``"push"`` or ``"pop"``.
    action: Literal["push", "pop"]
    #: The cell that was pushed or popped.
    position: Position
    #: The frontier's size afterwards.
    depth: int


@attrs.frozen(slots=False, eq=False)
class Record:
    """All that is known of one search."""

    maze: Maze
    frontier: Frontier
    #: A push is the cell's number, and a pop is that number negated.
    events: Sequence[int]
    #: ``None`` if the search failed, or was stopped.
    solution: Solution | None
    #: The order in which it tries a cell's moves; empty for a solver of the user's own.
    order: Sequence[Direction] = ()
    #: Each priority that a cell was given, in order of time; empty for a stack or a plain queue.
    scores: Sequence[Score] = ()

    @cached_property
    def depths(self) -> Sequence[int]:
        """The size of the frontier after each event."""
        return array("i", accumulate(1 if event > 0 else -1 for event in self.events))


@attrs.frozen(repr=False, slots=False, eq=False)
class Trace(Sequence[Event]):
    """A read-only sequence of :class:`Event`, each made on demand.

    It is equal to a list of the same events. It prints as a table, whose middle rows are left out
    if it is long. :func:`save` writes the whole table as ``.csv``, or as a ``.pdf`` worksheet.

    >>> print(DepthFirstSolver().trace(Maze([[0, 0], [0, 1]], goal=(1, 0))))
    Event  Action  Cell    Stack, top first
        1  push    (0, 0)  (0, 0)
        2  push    (0, 1)  (0, 1); (0, 0)
        3  pop     (0, 1)  (0, 0)
        4  push    (1, 0)  (1, 0); (0, 0)
    """

    _record: Record

    @cached_property
    def _width(self) -> int:
        return grid_of(self._record.maze).width

    def _event(self, signed_cell: int, depth: int) -> Event:
        position = position_of(abs(signed_cell), self._width)
        return Event("push" if signed_cell > 0 else "pop", position, depth)

    def __len__(self) -> int:
        return len(self._record.events)

    def __iter__(self) -> Iterator[Event]:
        return map(self._event, self._record.events, self._record.depths)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        events, depths = self._record.events, self._record.depths
        if isinstance(index, slice):
            return list(map(self._event, events[index], depths[index]))
        return self._event(events[index], depths[index])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Trace | list | tuple):
            return NotImplemented
        return list(self) == list(other)

    def __repr__(self) -> str:
        return f"<Trace: {len(self):,} events>"

    def __str__(self) -> str:
        from ratmaze.render.replay.table import as_text

        return as_text(self)


def record_of(trace: Trace) -> Record:
    """The private record of a trace, for the rest of the package."""
    return trace._record  # noqa: SLF001
