"""The reservation table: the cells and moves that the planned units take at each tick."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ratmaze.solvers.crowds.move_graph import NEVER, Move, Path


class Schedule:
    """The visits to one cell, in order of time, and the safe intervals between them.

    In safe interval ``i`` the cell is free for ``free_from[i] <= tick < free_until[i]``, which may
    be no tick at all. The unit ``visitors[i]`` holds the cell from the end of that interval to the
    beginning of the next.
    """

    __slots__ = ("free_from", "free_until", "visitors")

    def __init__(self) -> None:
        self.free_from = [0]
        self.free_until = [NEVER]
        self.visitors: list[int] = []

    def add_visit(self, unit: int, arrival: int, departure: int) -> None:
        index = bisect_left(self.free_until, arrival)
        self.free_until.insert(index, arrival)
        self.free_from.insert(index + 1, departure)
        self.visitors.insert(index, unit)

    def remove_visit(self, arrival: int) -> None:
        index = bisect_left(self.free_until, arrival)
        del self.free_until[index], self.free_from[index + 1], self.visitors[index]

    def visitors_between(self, first_tick: int, last_tick: int) -> list[int]:
        """The units that hold the cell at any time from one tick to another, both included."""
        first = bisect_right(self.free_from, first_tick) - 1
        return self.visitors[first : bisect_right(self.free_until, last_tick)]


class Reservations:
    """A set of paths that do not collide. Units are named by their index in the list of trips."""

    def __init__(self) -> None:
        self.paths: dict[int, Path] = {}
        self.schedules: defaultdict[int, Schedule] = defaultdict(Schedule)
        #: For each tick, the moves that end at that tick.
        self.moves: defaultdict[int, set[Move]] = defaultdict(set)

    def add(self, unit: int, path: Path) -> None:
        self.paths[unit] = path
        arrival = 0
        for tick, move in _moves_along(path):
            self.schedules[path[arrival]].add_visit(unit, arrival, tick)
            self.moves[tick].add(move)
            arrival = tick
        self.schedules[path[-1]].add_visit(unit, arrival, NEVER)

    def remove(self, unit: int) -> Path:
        path = self.paths.pop(unit)
        self.schedules[path[0]].remove_visit(0)
        for tick, move in _moves_along(path):
            self.schedules[path[tick]].remove_visit(tick)
            self.moves[tick].remove(move)
        return path


def _moves_along(path: Path) -> Iterator[tuple[int, Move]]:
    """Each move of a path with the tick at which it ends. A wait is not a move."""
    for tick, (here, there) in enumerate(pairwise(path), start=1):
        if here != there:
            yield tick, (here, there)
