"""The data model of a replay. A `Timeline` is a sequence of events, and a `Moment` is its state
at one time. *Time* is the number of events that have happened.

The player, the slides and the terminal draw only moments, so they need not know whether they show a
search, a walk, a crowd or a carving.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ratmaze._core.grid import EXPLORED
from ratmaze.geometry import Direction
from ratmaze.maze import Maze, grid_of
from ratmaze.render.replay.wording import position_text
from ratmaze.solvers.trace import Frontier

# A cell's *mark* says how to draw it. These add to the grid's own OPEN, WALL and EXPLORED.
VISITED_TWICE = EXPLORED + 1
VISITED_OFTEN = EXPLORED + 2
#: A cell that the rat has not seen, or a room that the generator has not reached.
FOG = EXPLORED + 3


class Sprite(NamedTuple):
    """A rat, or a unit of a crowd, on the board."""

    cell: int
    #: The direction in which it faces.
    heading: Direction | None = None


class Moment(NamedTuple):
    """The state of a replay at one time.

    `marks`, `visits` and `score_index_of` are not copies: computing the next moment changes them.
    """

    time: int
    #: The mark of each cell, in the grid's layout.
    marks: bytearray
    #: How often the rat has entered each cell, where that is shown as a number.
    visits: Mapping[int, int]
    #: The cells on the frontier. The last is the next to be popped.
    waiting: Sequence[int]
    #: For each cell on a priority queue, the index of its latest score in `Record.scores`.
    score_index_of: Mapping[int, int]
    path: Sequence[int]
    sprites: Sequence[Sprite]
    #: The cell at which a search went wrong; otherwise 0.
    failed_cell: int
    #: The totals so far, such as "6 cells taken".
    counts: str
    #: A sentence about the latest event.
    caption: str


class ListLabels(NamedTuple):
    """The words above and below a frontier's list, such as "front: pop" and "back: push"."""

    first: str
    last: str


class Timeline(ABC):
    """One thing that is replayed. A subclass need not set the attributes that have defaults."""

    maze: Maze
    #: The heading above its picture.
    name: str
    #: The stack or queue that is listed beside the maze. With an empty name, there is no list.
    frontier: Frontier
    #: The number of slots, if the frontier is a stack of fixed size.
    capacity: int | None = None
    #: What went wrong, if anything did.
    failure: str = ""

    @property
    @abstractmethod
    def end(self) -> int:
        """The time of the last moment."""

    @property
    @abstractmethod
    def longest_caption(self) -> str:
        """A text that takes as much room as any caption."""

    @property
    @abstractmethod
    def mark_meanings(self) -> Mapping[int, str]:
        """The key's text for each mark that can appear, except OPEN and WALL."""

    @abstractmethod
    def moments(self, times: Iterable[int]) -> Iterator[Moment]:
        """The moment at each of some increasing times. After the end, the last one repeats."""

    @property
    def first_time(self) -> int:
        """The first time at which there is something to see."""
        return 0

    @property
    def path_meaning(self) -> str:
        """The key's text for the path's line; empty if none is ever drawn."""
        return ""

    @property
    def waiting_meaning(self) -> str:
        """The key's text for the dots on the frontier's cells; empty if there are none."""
        return ""

    @property
    def walls_change(self) -> bool:
        """Whether the walls must be drawn from each moment's marks, and not from the maze."""
        return False

    @property
    def ends_shown_from(self) -> int | None:
        """The time from which the maze's start and goals are drawn; ``None`` for never."""
        return 0

    @property
    def unit_goals(self) -> Sequence[int]:
        """For a crowd, the goal of each unit. Its sprites are then numbered and coloured."""
        return ()

    @property
    def max_entry_length(self) -> int:
        """The most characters in an entry of the frontier's list."""
        return len(str(self.maze.shape))

    @property
    def list_labels(self) -> ListLabels:
        if self.frontier.takes == "newest":
            return ListLabels("top: push and pop", "bottom")
        if self.frontier.takes == "oldest":
            return ListLabels("front: pop", "back: push")
        return ListLabels(self.frontier.order, "")

    def shows_ends(self, moment: Moment) -> bool:
        return self.ends_shown_from is not None and moment.time >= self.ends_shown_from

    def last_moment(self) -> Moment:
        return next(self.moments([self.end]))

    def position_text(self, cell: int) -> str:
        return position_text(cell, grid_of(self.maze).width)

    def list_heading(self, moment: Moment) -> str:
        """Such as "Stack: 3 of 8"; empty if there is no list."""
        if not self.frontier.name:
            return ""
        heading = f"{self.frontier.name}: {len(moment.waiting):,}"
        return heading if self.capacity is None else f"{heading} of {self.capacity:,}"

    def list_entries(self, moment: Moment, max_lines: int) -> list[str]:
        """The entries of the frontier, beginning with the next to be popped."""
        waiting = moment.waiting if self.frontier.name else []
        if len(waiting) <= max_lines:
            return self._entries(waiting[::-1], moment)
        hidden = len(waiting) - max_lines + 1
        return [*self._entries(waiting[hidden:][::-1], moment), f"{hidden:,} more"]

    def _entries(self, cells: Sequence[int], moment: Moment) -> list[str]:
        width = grid_of(self.maze).width
        return [position_text(cell, width) for cell in cells]


def evenly_spaced(first: int, last: int, max_count: int) -> list[int]:
    """At most `max_count` times, which include `first` and `last`."""
    span = last - first
    return sorted({first + index * span // (max_count - 1) for index in range(max_count)})
