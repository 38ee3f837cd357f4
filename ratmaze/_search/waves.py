"""Breadth-first search as waves: each holds the cells one step farther than the last (Moore, Lee).

A cell is marked with the label of its wave, and that is the whole record: the way back leads to
any neighbour with the label before. Where every move can be undone, neighbours are at most one wave
apart, so three labels in rotation are enough to tell before from after.
"""

from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from itertools import count, cycle, islice, repeat

from ratmaze._core.grid import EXPLORED
from ratmaze._core.moves import Moves, Problem
from ratmaze._search.method import WORK_PER_YIELD, Method, Search

FIRST_LABEL = 2  # above OPEN and WALL
_ROTATION = (2, 3, 4)
_WORK_PER_WAVE = 3
_SETUP = 1 / 200
# The ways back in the order of preference: where there is a choice, go straight.
_STRAIGHT_FIRST = (0, 2, 4, 6, 1, 3, 5, 7)


def waves(
    moves: Moves,
    marks: MutableSequence[int],
    wave: list[int],
    labels: Iterator[int],
    backward: bool = False,
) -> Iterator[list[int]]:
    """Yield `wave` and each one after it, marked, as they spread over cells whose mark is 0.

    A wave lists its cells in the order in which they would join a queue.
    """
    label = next(labels)
    for cell in wave:
        marks[cell] = label
    yield wave
    down, is_four_way = moves.grid.width, moves.is_four_way
    kinds, steps = moves.steps(backward)
    for label in labels:
        ahead = []
        if is_four_way:
            for cell in wave:  # unrolled, since a loop over the four steps takes a quarter longer
                if not marks[near := cell + 1]:
                    marks[near] = label
                    ahead.append(near)
                if not marks[near := cell + down]:
                    marks[near] = label
                    ahead.append(near)
                if not marks[near := cell - 1]:
                    marks[near] = label
                    ahead.append(near)
                if not marks[near := cell - down]:
                    marks[near] = label
                    ahead.append(near)
        else:
            for cell in wave:
                for step in steps[kinds[cell]]:
                    if not marks[near := cell + step]:
                        marks[near] = label
                        ahead.append(near)
        if not ahead:
            return
        yield ahead
        wave = ahead


def descend(
    moves: Moves, marks: Sequence[int], cell: int, labels: Iterable[int], backward: bool = False
) -> list[int]:
    """The way from `cell` toward the first wave, through a cell with each of `labels` in turn."""
    kinds, steps = moves.steps(not backward, _STRAIGHT_FIRST, sparse=True)
    way, fixed_steps = [cell], moves.fixed_steps(not backward, _STRAIGHT_FIRST)
    for label in labels:
        for step in fixed_steps or steps[kinds[cell]]:
            if marks[cell + step] == label:
                break
        cell += step
        way.append(cell)
    return way


class BreadthFirst:
    """One search from a problem's start."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._rotates = problem.moves.is_reversible
        self._marks: MutableSequence[int] = (bytearray if self._rotates else list)(
            problem.grid.cells
        )
        labels = cycle(_ROTATION) if self._rotates else count(FIRST_LABEL)
        #: The waves that have not been asked for yet.
        self.waves = waves(problem.moves, self._marks, [problem.start], labels)

    def path_to(self, cell: int, depth: int) -> list[int]:
        """The path to a cell of the wave at `depth`."""
        earlier: Iterable[int] = range(FIRST_LABEL, FIRST_LABEL + depth)[::-1]
        if self._rotates:
            earlier = islice(cycle([_ROTATION[(depth - back) % 3] for back in (1, 2, 3)]), depth)
        return descend(self.problem.moves, self._marks, cell, earlier)[::-1]

    def first_goal(self) -> list[int]:
        """The path to a goal in the first wave that has one; empty if none has."""
        goals = self.problem.goals
        for depth, wave in enumerate(self.waves):
            if not goals.isdisjoint(wave):
                return self.path_to(min(goals.intersection(wave)), depth)
        return []

    def reached(self) -> bytes | bytearray:
        """The cells, with a mark above WALL wherever the search has been."""
        marks = self._marks
        return marks if isinstance(marks, bytearray) else bytes(map(min, marks, repeat(EXPLORED)))


def search(problem: Problem) -> Search:
    yield len(problem.grid.cells) * _SETUP, 0
    run, goals, work = BreadthFirst(problem), problem.goals, 0
    for depth, wave in enumerate(run.waves):
        if not goals.isdisjoint(wave):
            return run.path_to(min(goals.intersection(wave)), depth)
        if (work := work + len(wave) + _WORK_PER_WAVE) > WORK_PER_YIELD:
            yield work, depth
            work = 0
    return []


def _suits(moves: Moves) -> bool:
    return moves.all_cost_one


_KNOWS = frozenset({"diagonals", "diagonal_cost", "directions", "wrap", "portals"})
BREADTH_FIRST = Method("breadth first", _KNOWS, _suits, search, setup=_SETUP)
