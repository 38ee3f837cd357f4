"""One search as a series of moments. The page, the GIF, the terminal and the table show these."""

from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import repeat
from typing import Any, NamedTuple

import attrs

from ratmaze._core.grid import EXPLORED
from ratmaze._core.ways import PORTAL, steps_for
from ratmaze._guards.checks import counted, show
from ratmaze.cells import cells_of, position_of
from ratmaze.maze import grid_of, moves_of
from ratmaze.solution import Solution
from ratmaze.solvers.trace import BY_COST, OTHER, UNKNOWN, Record

_MOST_CACHED = 1 << 13  # a table lists the same few thousand places and numbers again and again


class Moment(NamedTuple):
    """What there is to show after some events. Its marks and scores change with the next moment."""

    #: The cells, with EXPLORED on each that the search is done with.
    marks: bytearray
    #: The cells on the frontier. The last is the next to be taken.
    waiting: Sequence[int]
    #: The place in the timeline's scores of each cell's latest.
    scored: dict[int, int]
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
class Timeline(Record):
    """A search of a maze. *Time* counts the events that have happened.

    A cell is *taken* once the rat has stood on it: from its push if the stack is the path, and
    otherwise from its pop.
    """

    name: str = ""
    capacity: int | None = None
    #: What went wrong, and the cell at which it did.
    failure: str = ""
    failed: int = 0

    @classmethod
    def of(cls, record: Record, **more: Any) -> "Timeline":
        return cls(**attrs.asdict(record, recurse=False) | more)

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
        return "try" if self.frontier == UNKNOWN else "push"

    def place(self, cell: int) -> str:
        return _place(cell, grid_of(self.maze).width)

    def event(self, time: int) -> tuple[str, str]:
        """The action and the place of the event that ends at a time."""
        event = self.events[time - 1]
        return self.verb if event > 0 else "pop", self.place(abs(event))

    @cached_property
    def rats(self) -> Sequence[int]:
        """The rat's cell at each time; 0 while it has taken none."""
        if self.frontier == UNKNOWN:
            return [0, *self.events]
        rats, path, is_path = array("i", [0]), [0], self.frontier.is_path
        for event in self.events:
            if not is_path:
                path[0] = -event if event < 0 else path[0]
            elif event > 0:
                path.append(event)
            else:
                path.pop()
            rats.append(path[-1])
        return rats

    def priority(self, score: int) -> tuple[float, float, int]:
        """What a priority queue sorts by."""
        _, cell, cost, left = self.scores[score]
        return cost + left, left, cell

    def note(self, score: int) -> str:
        """Such as "3+4=7", or just the cost in a search with no estimate."""
        *_, cost, left = self.scores[score]
        if self.frontier == OTHER:
            return ""
        if self.frontier == BY_COST:
            return short(cost)
        return f"{short(cost)}+{short(left)}={short(cost + left)}"

    @cached_property
    def widest_entry(self) -> int:
        """The most characters in a line of the listing."""
        notes = (len(self.note(score)) + 1 for score in range(len(self.scores)))
        return len(str(self.maze.shape)) + max(notes, default=0)

    @cached_property
    def remarks(self) -> dict[int, str]:
        """What a caption adds at some times, to explain a change that would look like a fault."""
        moves, remarks = moves_of(self.maze), defaultdict[int, str](str)
        if self.frontier.name and not moves.is_regular:
            touching, exits = set(steps_for(moves.grid.width)), dict(moves.rules.portals)
            for time, (rat, cell) in enumerate(zip(self.rats, self.events, strict=False), 1):
                may_jump = rat and cell > 0 and (cell - rat not in touching or rat in exits)
                if may_jump and (move := moves.between(rat, cell)):
                    if move[2] == PORTAL:
                        remarks[time] = f" The portal at {self.place(rat)} leads to it."
                    elif move[0] not in touching:
                        remarks[time] = f" It joins {self.place(rat)} over the edge that wraps."
        for time, cell, _, _ in self.scores:
            if cell != abs(self.events[time - 1]):
                remarks[time] += f" The cost of {self.place(cell)} falls."
        return dict(remarks)

    @property
    def longest_caption(self) -> str:
        """A text that takes as much room as any caption."""
        why = max(self.frontier.why_pushed, self.frontier.why_popped, key=len)
        remark = max(self.remarks.values(), key=len, default="")
        return max(f"push {'0' * self.widest_entry}, {why}.{remark}", self.last_caption, key=len)

    @cached_property
    def last_counts(self) -> str:
        counts = []
        if self.solution is None or self.events or self.solution.explored is not None:
            counts.append(_taken({0, *self.rats, *self.path}))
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
            return "This solver keeps no record of the cells that it took."
        event = " ".join(self.event(len(self.events)))
        if not self.solution:
            return f"{event}. The search ends with no route."
        holding = " The stack holds the path." * self.frontier.is_path
        remark = self.remarks.get(len(self.events), "")
        return f"{event}.{remark} The rat has reached the goal!{holding}"

    def moments(self, times: Iterable[int]) -> Iterator[Moment]:
        """The moment at each of some rising times. Past the end, the last one stays."""
        marks, taken, done = bytearray(grid_of(self.maze).cells), {0}, 0
        takes, is_unknown, scores = self.frontier.takes, self.frontier == UNKNOWN, self.scores
        line, pool, scored, known = deque[int](), Counter[int](), dict[int, int](), 0
        join = line.append if takes == "newest" else line.appendleft
        for time in times:
            for event in self.events[done:time]:
                if event < 0 or is_unknown:
                    marks[abs(event)] = EXPLORED
                if takes == "any":
                    pool[abs(event)] += 0 if is_unknown else 1 if event > 0 else -1
                elif event > 0:
                    join(event)
                else:
                    line.pop()
            while known < len(scores) and scores[known][0] <= time:
                scored[scores[known][1]] = known
                known += 1
            taken.update(self.rats[done : time + 1])
            done, pool = time, +pool
            ranked = sorted(pool.elements(), key=lambda x: self.priority(scored[x]), reverse=True)
            yield self._moment(time, marks, [*line, *ranked], scored, taken)

    def _moment(
        self,
        time: int,
        marks: bytearray,
        waiting: Sequence[int],
        scored: dict[int, int],
        taken: set[int],
    ) -> Moment:
        frontier, is_over = self.frontier, time >= self.end
        path = waiting if frontier.is_path else self.path if is_over else ()
        limit = "" if self.capacity is None else f" of {self.capacity:,}"
        heading = frontier.name and f"{frontier.name}: {len(waiting):,}{limit}"
        state = marks, waiting, scored, path
        if is_over:
            rat = path[-1] if path else 0
            return Moment(*state, rat, self.failed, heading, self.last_counts, self.last_caption)
        if not time:
            return Moment(*state, 0, 0, heading, _taken(taken), "")
        event = self.events[time - 1]
        why = frontier.why_pushed if event > 0 else frontier.why_popped
        why = "the start" if time == 1 and frontier != UNKNOWN else why
        if -event in scored and (note := self.note(scored[-event])):
            why += f": {note}"
        caption = f"{' '.join(self.event(time))}, {why}.{self.remarks.get(time, '')}"
        return Moment(*state, self.rats[time] or abs(event), 0, heading, _taken(taken), caption)

    def last_moment(self) -> Moment:
        return next(self.moments([self.end]))

    def listing(self, moment: Moment, room: int) -> list[str]:
        """At most `room` lines that list the frontier, the next to be taken first."""
        waiting, scored = moment.waiting, moment.scored
        hidden = len(waiting) - room + 1 if len(waiting) > room else 0
        cells = waiting[hidden:][::-1]
        lines = list(map(_place, cells, repeat(grid_of(self.maze).width)))
        if scored:
            lines = [f"{self.place(cell)} {self.note(scored[cell])}".strip() for cell in cells]
        return lines + [f"{hidden:,} more"] * bool(hidden)


def spread(end: int, most: int) -> list[int]:
    """At most so many times, evenly spaced from 1 to `end`."""
    return sorted({1 + index * (end - 1) // (most - 1) for index in range(most)})


@lru_cache(_MOST_CACHED)
def _place(cell: int, width: int) -> str:
    return str(tuple(position_of(cell, width)))


@lru_cache(_MOST_CACHED)
def short(number: float) -> str:
    """A cost or an estimate, with no more digits than a class can read at a glance."""
    if isinstance(number, int):
        return show(number)
    return f"{number:.2g}" if number < 1 else f"{round(number, 2):g}"


def _taken(cells: set[int]) -> str:
    """The count of a set that holds 0 too."""
    return counted(len(cells) - 1, "cell", ",") + " taken"


def _cost(solution: Solution) -> str:
    digits = 15 if isinstance(solution.cost, int) else 7
    return f"cost {solution.cost:,.{digits}g}"
