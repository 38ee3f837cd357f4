"""The timeline of a search, computed from the pushes and pops of its frontier.

A search may have millions of events, so each is only one integer: a cell for a push, and its
negative for a pop. The player gets the same compact record, and assets/search.js repeats the logic
of `moments`. A browser test compares the two.
"""

from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import attrs

from ratmaze._core.directions import steps_for
from ratmaze._core.grid import EXPLORED
from ratmaze._guards.checks import counted
from ratmaze.cells import cells_of
from ratmaze.maze import grid_of, moves_of
from ratmaze.render.replay.portals import portal_moves
from ratmaze.render.replay.timeline import Moment, Sprite, Timeline
from ratmaze.render.replay.wording import rounded, rounded_sum
from ratmaze.solution import Solution
from ratmaze.solvers.trace import DIJKSTRA_QUEUE, OTHER_FRONTIER, UNKNOWN_FRONTIER, Record

_MAX_PORTALS_NAMED = 2


class Priority(NamedTuple):
    """What a priority queue sorts by."""

    total: float
    estimate: float
    cell: int


@attrs.frozen(slots=False, eq=False)
class SearchTimeline(Record, Timeline):
    """A search of a maze.

    A cell is *taken* once the rat has stood on it. In backtracking, where the stack holds the
    current path, that happens when the cell is pushed. In other searches, it is when it is popped.
    """

    name: str = ""
    capacity: int | None = None
    failure: str = ""
    #: The cell at which the search went wrong.
    failed_cell: int = 0

    @classmethod
    def of(cls, record: Record, name: str = "") -> Self:
        """The timeline of a record, which may be a timeline already."""
        return attrs.evolve(cls(**attrs.asdict(record, recurse=False)), name=name)

    @property
    def first_time(self) -> int:
        return 1

    @property
    def end(self) -> int:
        """A failure adds one moment after the events, and so does a search with no events."""
        if self.failure or not self.events:
            return len(self.events) + 1
        return len(self.events)

    @property
    def path(self) -> Sequence[int]:
        return cells_of(self.solution.path) if self.solution else ()

    @property
    def push_word(self) -> str:
        return "try" if self.frontier == UNKNOWN_FRONTIER else "push"

    @property
    def mark_meanings(self) -> Mapping[int, str]:
        if not self.events:
            return {}
        return {EXPLORED: "Tried" if self.frontier == UNKNOWN_FRONTIER else "Popped"}

    @property
    def path_meaning(self) -> str:
        return "Path" if self.frontier.is_path or self.solution else ""

    @property
    def waiting_meaning(self) -> str:
        return "Waiting" if self.frontier.name and not self.frontier.is_path else ""

    def action(self, time: int) -> str:
        """The word for event number `time`, counting from 1."""
        return self.push_word if self.events[time - 1] > 0 else "pop"

    def cell_at(self, time: int) -> int:
        """The cell of event number `time`, counting from 1."""
        return abs(self.events[time - 1])

    @cached_property
    def rat_cells(self) -> Sequence[int]:
        """The rat's cell at each time; 0 while it has taken none."""
        if self.frontier == UNKNOWN_FRONTIER:
            return [0, *self.events]
        cells = array("i", [0])
        if not self.frontier.is_path:
            for event in self.events:
                cells.append(-event if event < 0 else cells[-1])
            return cells
        stack = [0]
        for event in self.events:
            if event > 0:
                stack.append(event)
            else:
                stack.pop()
            cells.append(stack[-1])
        return cells

    def priority(self, score_index: int) -> Priority:
        score = self.scores[score_index]
        return Priority(score.cost + score.estimate, score.estimate, score.cell)

    def score_text(self, score_index: int) -> str:
        """The priority as text, such as "3+4=7", or only the cost in a search with no heuristic."""
        score = self.scores[score_index]
        if self.frontier == OTHER_FRONTIER:
            return ""
        if self.frontier == DIJKSTRA_QUEUE:
            return rounded(score.cost)
        parts = rounded_sum(score.cost, score.estimate)
        return f"{parts.cost}+{parts.estimate}={parts.total}"

    @cached_property
    def max_entry_length(self) -> int:
        lengths = (len(self.score_text(index)) + 1 for index in range(len(self.scores)))
        return super().max_entry_length + max(lengths, default=0)

    def _entries(self, cells: Sequence[int], moment: Moment) -> list[str]:
        positions = super()._entries(cells, moment)
        if not moment.score_index_of:
            return positions
        scores = (self.score_text(moment.score_index_of[cell]) for cell in cells)
        return [" ".join(entry).strip() for entry in zip(positions, scores, strict=True)]

    @cached_property
    def remarks(self) -> dict[int, str]:
        """Maps a time to an extra sentence for its caption, about a jump or a lowered cost."""
        remarks = defaultdict(str, self._jump_remarks())
        for score in self.scores:
            if score.cell != self.cell_at(score.time):
                remarks[score.time] += f" The cost of {self.position_text(score.cell)} falls."
        return dict(remarks)

    def _jump_remarks(self) -> dict[int, str]:
        """A remark on each push of a cell that is reached through a portal or over an edge."""
        moves = moves_of(self.maze)
        if not self.frontier.name or moves.is_regular:
            return {}
        adjacent = set(steps_for(moves.grid.width))
        portals = portal_moves(self.maze)
        remarks = {}
        for time, (rat, cell) in enumerate(zip(self.rat_cells, self.events, strict=False), 1):
            if not rat or cell < 0:
                continue
            if (rat, cell) in portals:
                remarks[time] = f" The portal at {self.position_text(rat)} leads to it."
            elif cell - rat not in adjacent and moves.between(rat, cell):
                position = self.position_text(rat)
                remarks[time] = f" The edges wrap, so it is a neighbor of {position}."
        return remarks

    @property
    def longest_caption(self) -> str:
        reason = max(self.frontier.why_pushed, self.frontier.why_popped, key=len)
        remark = max(self.remarks.values(), key=len, default="")
        return max(
            f"push {'0' * self.max_entry_length}, {reason}.{remark}", self.last_caption, key=len
        )

    @cached_property
    def last_counts(self) -> str:
        counts = []
        if self.solution is None or self.events or self.solution.explored is not None:
            counts.append(_count_taken({0, *self.rat_cells, *self.path}))
        if self.solution:
            counts += [counted(self.solution.steps or 0, "step", ","), _cost_text(self.solution)]
        elif not self.failure:
            counts.append("no route")
        return ", ".join(counts)

    @cached_property
    def last_caption(self) -> str:
        if self.failure:
            return self.failure
        if not self.events:
            if self.solution is not None and self.solution.explored is not None:
                return f"This solver explored no cell that is off its path.{self._portals_used()}"
            return f"This solver keeps no record of the cells that it took.{self._portals_used()}"
        time = len(self.events)
        event = self._event_text(time)
        if self.solution:
            caption = f"{event}.{self.remarks.get(time, '')} The rat has reached the goal!"
            if self.frontier.is_path:
                caption += " The stack holds the path."
            return caption + self._portals_used()
        if self.frontier.name and not self.depths[-1]:
            return f"{event}. The {self.frontier.name.lower()} is empty, so there is no route."
        return f"{event}. The search ends with no route."

    def _portals_used(self) -> str:
        """A sentence on the portals that the path goes through, if there are any."""
        portals = portal_moves(self.maze)
        used = [move for move in pairwise(self.path) if move in portals]
        if not used:
            return ""
        if len(used) > _MAX_PORTALS_NAMED:
            return f" The path takes {len(used):,} portals."
        jumps = (" to ".join(map(self.position_text, move)) for move in used)
        return f" The path takes the portal from {', then from '.join(jumps)}."

    def _event_text(self, time: int) -> str:
        return f"{self.action(time)} {self.position_text(self.cell_at(time))}"

    def _caption(self, time: int, score_index_of: Mapping[int, int]) -> str:
        """The caption at a time before the end."""
        if not time:
            return ""
        event = self.events[time - 1]
        if time == 1 and self.frontier != UNKNOWN_FRONTIER:
            reason = "the start"
        else:
            reason = self.frontier.why_pushed if event > 0 else self.frontier.why_popped
        if event < 0 and -event in score_index_of:  # a pop from a priority queue
            score = self.score_text(score_index_of[-event])
            if score:
                reason += f": {score}"
        return f"{self._event_text(time)}, {reason}.{self.remarks.get(time, '')}"

    def moments(self, times: Iterable[int]) -> Iterator[Moment]:
        state = _SearchState(self)
        for time in times:
            state.advance(min(time, self.end))
            yield self._moment(state)

    def _moment(self, state: "_SearchState") -> Moment:
        time = state.time
        waiting = state.waiting()
        path: Sequence[int] = waiting if self.frontier.is_path else ()
        if time == self.end:
            path = path or self.path
            rat = path[-1] if path else 0
            counts = self.last_counts
            caption = self.last_caption
        else:
            # Until the first pop from a queue, the rat waits on the cell that was pushed.
            rat = self.rat_cells[time]
            if time and not rat:
                rat = self.cell_at(time)
            counts = _count_taken(state.taken)
            caption = self._caption(time, state.score_index_of)
        return Moment(
            time=time,
            marks=state.marks,
            visits={},
            waiting=waiting,
            score_index_of=state.score_index_of,
            path=path,
            sprites=[Sprite(rat)] if rat else [],
            failed_cell=self.failed_cell if time == self.end else 0,
            counts=counts,
            caption=caption,
        )


class _SearchState:
    """The frontier and the marks of a search, which can be moved forward in time."""

    def __init__(self, timeline: SearchTimeline) -> None:
        self._timeline = timeline
        self.time = 0
        self.marks = bytearray(grid_of(timeline.maze).cells)
        #: The cells that the rat has stood on. It also holds 0, which in `rat_cells` means no cell.
        self.taken = {0}
        #: For each cell, the index of its latest score.
        self.score_index_of: dict[int, int] = {}
        self._next_score = 0
        # A stack or a queue is kept in order, with the next cell to be popped on the right.
        self._ordered = deque[int]()
        # Any other frontier is kept as the number of entries of each cell, and sorted when asked.
        self._unordered = Counter[int]()

    def advance(self, time: int) -> None:
        timeline = self._timeline
        self._apply(timeline.events[self.time : time])
        self.taken.update(timeline.rat_cells[self.time : time + 1])
        for index in range(self._next_score, len(timeline.scores)):
            score = timeline.scores[index]
            if score.time > time:
                break
            self.score_index_of[score.cell] = index
            self._next_score = index + 1
        self.time = time

    def _apply(self, events: Sequence[int]) -> None:
        frontier, marks = self._timeline.frontier, self.marks
        if frontier == UNKNOWN_FRONTIER:
            for cell in events:
                marks[cell] = EXPLORED
            return
        push = self._ordered.append if frontier.takes == "newest" else self._ordered.appendleft
        for event in events:
            if event < 0:
                marks[-event] = EXPLORED
            if frontier.takes == "any":
                self._unordered[abs(event)] += 1 if event > 0 else -1
            elif event > 0:
                push(event)
            else:
                self._ordered.pop()

    def waiting(self) -> list[int]:
        if self._timeline.frontier.takes != "any":
            return list(self._ordered)
        self._unordered = +self._unordered  # forget the cells that have no entry left
        return sorted(
            self._unordered.elements(),
            key=lambda cell: self._timeline.priority(self.score_index_of[cell]),
            reverse=True,
        )


def _count_taken(cells: set[int]) -> str:
    """Such as "6 cells taken". The set always holds 0, for no cell, which is not counted."""
    return counted(len(cells) - 1, "cell", ",") + " taken"


def _cost_text(solution: Solution) -> str:
    # An integer is written in full, and a float is rounded.
    digits = 15 if isinstance(solution.cost, int) else 7
    return f"cost {solution.cost:,.{digits}g}"
