"""One search as a series of moments. The page, the GIF and the terminal all show these."""

from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import attrs

from ratmaze._core.checks import counted
from ratmaze._core.grid import EXPLORED
from ratmaze.cells import cells_of
from ratmaze.maze import Maze, grid_of
from ratmaze.solution import Solution
from ratmaze.solvers.frontiers import UNKNOWN, Frontier

_PUSHED = EXPLORED + 1


class Moment(NamedTuple):
    """What there is to show after some events. Its marks and cells change with the next moment."""

    #: The cells, with EXPLORED on each that the search is done with.
    marks: bytearray
    #: The cells on the frontier. The last is the next to be taken.
    waiting: Sequence[int]
    path: Sequence[int]
    #: The cell that the search is at; 0 once it has found that there is no route.
    rat: int
    #: The cell at which the search went wrong; otherwise 0.
    failed: int
    #: Such as "Stack: 3 of 8".
    heading: str
    counts: str
    caption: str


@attrs.frozen(slots=False, eq=False)
class Timeline:
    """A search of a maze. *Time* counts the events that have happened."""

    name: str
    maze: Maze
    frontier: Frontier
    #: Each push as its cell, and each pop as minus its cell.
    events: Sequence[int]
    #: ``None`` if the stack failed, or the search was stopped.
    solution: Solution | None
    capacity: int | None = None
    #: What went wrong, and the cell at which it did.
    failure: str = ""
    failed: int = 0

    @property
    def end(self) -> int:
        """The last time. A failure takes a moment of its own, as does an answer with no record."""
        return len(self.events) + bool(self.failure or not self.events)

    @property
    def path(self) -> Sequence[int]:
        return cells_of(self.solution.path) if self.solution else ()

    @property
    def verb(self) -> str:
        """The word for a push."""
        return "try" if self.frontier is UNKNOWN else "push"

    def place(self, cell: int) -> str:
        return str(tuple(grid_of(self.maze).position(cell)))

    @cached_property
    def turns(self) -> Sequence[int]:
        """For each push, the number of pops before the one that undoes it.

        Pushes that are never undone follow all the others, in their own order.
        """
        turns, pops = array("i"), count()
        pushes = defaultdict[int, list[int]](list)
        for event in self.events:
            if event > 0:
                pushes[event].append(len(turns))
                turns.append(len(self.events) + len(turns))
            else:
                turns[pushes[-event].pop(0)] = next(pops)
                if not pushes[-event]:
                    del pushes[-event]
        return turns

    @cached_property
    def last_counts(self) -> str:
        counts = []
        if self.solution is None or self.events or self.solution.explored is not None:
            tried = bytearray(len(grid_of(self.maze).cells))
            for cells in self.events, self.path:
                for cell in cells:
                    tried[abs(cell)] = 1
            counts.append(_tried(tried.count(1)))
        if self.solution:
            counts += [counted(self.solution.steps or 0, "step", ","), _cost(self.solution)]
        elif not self.failure:
            counts.append("no route")
        return ", ".join(counts)

    @property
    def last_caption(self) -> str:
        if self.failure:
            return self.failure
        if not self.events:
            if self.solution is not None and self.solution.explored is not None:
                return "This solver explored no cell that is off its path."
            return "This solver keeps no record of the cells that it tried."
        event = self._event(len(self.events))
        if not self.solution:
            return f"{event}. The search ends with no route."
        holding = " The stack holds the path." * self.frontier.is_path
        return f"{event}. The rat has reached the goal!{holding}"

    def moments(self, times: Iterable[int]) -> Iterator[Moment]:
        """The moment at each of some rising times, from 1 up. Past the end, the last one stays."""
        marks, done, tried = bytearray(grid_of(self.maze).cells), 0, 0
        push, pop, waiting = self._empty_frontier()
        on_push, taken = EXPLORED if self.frontier is UNKNOWN else _PUSHED, 0
        for time in times:
            for event in self.events[done:time]:
                if event < 0:
                    marks[taken := -event] = EXPLORED
                    pop()
                else:
                    push(event)
                    if not marks[event]:
                        marks[event] = on_push
                        tried += 1
            done = time
            yield self._moment(time, marks, waiting(), taken, tried)

    def _empty_frontier(
        self,
    ) -> tuple[Callable[[int], object], Callable[[], object], Callable[[], Sequence[int]]]:
        """Functions that push, pop and list."""
        if self.frontier is UNKNOWN:
            return lambda cell: None, lambda: None, lambda: ()
        if self.frontier.takes == "newest":
            stack = list[int]()
            return stack.append, stack.pop, lambda: stack
        if self.frontier.takes == "oldest":
            queue = deque[int]()
            return queue.appendleft, queue.pop, lambda: list(queue)
        heap, turns = list[tuple[int, int]](), iter(self.turns)
        return (
            lambda cell: heappush(heap, (next(turns), cell)),
            lambda: heappop(heap),
            lambda: [cell for _, cell in sorted(heap, reverse=True)],
        )

    def _moment(
        self, time: int, marks: bytearray, waiting: Sequence[int], taken: int, tried: int
    ) -> Moment:
        frontier, is_over = self.frontier, time >= self.end
        path = waiting if frontier.is_path else self.path if is_over else ()
        limit = "" if self.capacity is None else f" of {self.capacity:,}"
        heading = frontier.name and f"{frontier.name}: {len(waiting):,}{limit}"
        if is_over:
            rat, counts, caption = path[-1] if path else 0, self.last_counts, self.last_caption
            return Moment(marks, waiting, path, rat, self.failed, heading, counts, caption)
        event = self.events[time - 1]
        rat = path[-1] if path else taken or abs(event)
        why = frontier.why_pushed if event > 0 else frontier.why_popped
        why = "the start" if time == 1 and frontier is not UNKNOWN else why
        caption = f"{self._event(time)}, {why}."
        return Moment(marks, waiting, path, rat, 0, heading, _tried(tried), caption)

    def _event(self, time: int) -> str:
        event = self.events[time - 1]
        return f"{self.verb if event > 0 else 'pop'} {self.place(abs(event))}"

    def last_moment(self) -> Moment:
        return next(self.moments([self.end]))

    def listing(self, moment: Moment, room: int) -> list[str]:
        """At most `room` lines that list the frontier, the next to be taken first."""
        waiting = moment.waiting
        hidden = len(waiting) - room + 1 if len(waiting) > room else 0
        return [*map(self.place, reversed(waiting[hidden:])), *[f"{hidden:,} more"] * bool(hidden)]


def spread(end: int, most: int) -> list[int]:
    """At most so many times, evenly spaced from 1 to `end`."""
    return sorted({1 + index * (end - 1) // (most - 1) for index in range(most)})


def _tried(cells: int) -> str:
    return counted(cells, "cell", ",") + " tried"


def _cost(solution: Solution) -> str:
    digits = 15 if isinstance(solution.cost, int) else 7
    return f"cost {solution.cost:,.{digits}g}"
