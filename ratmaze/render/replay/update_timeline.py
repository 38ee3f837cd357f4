"""A timeline that is a list of updates: for each time, the cells that change and the caption.

Walks, crowds and carvings are all replayed this way. Revealing a cell and carving a wall are both a
`Change`. The player receives the updates, so it needs no code for each kind of replay.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from ratmaze.maze import grid_of
from ratmaze.render.replay.timeline import Moment, Sprite, Timeline
from ratmaze.solvers.trace import UNKNOWN_FRONTIER


class Change(NamedTuple):
    """A cell gets a new mark."""

    cell: int
    mark: int
    #: The number to write in the cell; 0 for none.
    visits: int = 0


class Update(NamedTuple):
    """What happens at one time."""

    changes: Sequence[Change]
    sprites: Sequence[Sprite]
    counts: str
    caption: str
    #: The cells that leave the frontier, and then those that join it.
    popped: Sequence[int] = ()
    pushed: Sequence[int] = ()


class UpdateTimeline(Timeline):
    frontier = UNKNOWN_FRONTIER

    @abstractmethod
    def updates(self) -> Iterator[Update]:
        """One update for each time, from 0 to the end."""

    @property
    def first_marks(self) -> bytes:
        """The marks before the first update."""
        return grid_of(self.maze).cells

    @property
    def last_path(self) -> Sequence[int]:
        """The line to draw at the end."""
        return ()

    @cached_property
    def longest_caption(self) -> str:
        return max((update.caption for update in self.updates()), key=len)

    def moments(self, times: Iterable[int]) -> Iterator[Moment]:
        marks = bytearray(self.first_marks)
        visits: dict[int, int] = {}
        frontier: dict[int, None] = {}  # a set that keeps its order
        updates = self.updates()
        applied = 0  # the number of updates
        for time in (min(time, self.end) for time in times):
            for update in islice(updates, time + 1 - applied):
                for change in update.changes:
                    marks[change.cell] = change.mark
                    if change.visits:
                        visits[change.cell] = change.visits
                for cell in update.popped:
                    del frontier[cell]
                frontier.update(dict.fromkeys(update.pushed))
            applied = time + 1
            waiting = list(frontier)
            path = _joined(waiting) if self.frontier.is_path else []
            yield Moment(
                time=time,
                marks=marks,
                visits=visits,
                waiting=waiting,
                score_index_of={},
                path=self.last_path if time == self.end else path,
                sprites=update.sprites,
                failed_cell=0,
                counts=update.counts,
                caption=update.caption,
            )


def _joined(cells: list[int]) -> list[int]:
    """Make a path from cells that are two apart, such as rooms, by adding those between them."""
    path = cells[:1]
    for cell, following in pairwise(cells):
        path += [(cell + following) // 2, following]
    return path
