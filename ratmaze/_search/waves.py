"""Breadth-first search as waves: each holds the cells one step farther than the last (Moore, Lee).

A cell is marked with the label of its wave, and that is the whole record: the way back leads to
any neighbour with the label before. Three labels in rotation are enough to tell before from after.
"""

from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from itertools import cycle, islice

from ratmaze._core.grid import Grid

FIRST_LABEL = 2  # above OPEN and WALL
ROTATION = (2, 3, 4)


def waves(
    grid: Grid, marks: MutableSequence[int], wave: list[int], labels: Iterator[int]
) -> Iterator[list[int]]:
    """Yield `wave` and each one after it, marked, as they spread over cells whose mark is 0."""
    down, passes = grid.width, grid.corner_rule()
    slants = grid.steps[1::2] if grid.diagonals != "never" else ()
    label = next(labels)
    for cell in wave:
        marks[cell] = label
    yield wave
    for label in labels:
        ahead = []
        for cell in wave:  # unrolled: a loop over the four steps takes a quarter longer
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
        for step in slants:
            for cell in wave:
                if not marks[near := cell + step] and (passes is None or passes(cell, step)):
                    marks[near] = label
                    ahead.append(near)
        if not ahead:
            return
        yield ahead
        wave = ahead


def descend(grid: Grid, marks: Sequence[int], cell: int, labels: Iterable[int]) -> list[int]:
    """The way from `cell` through one neighbour with each of `labels` in turn."""
    passes, steps = grid.corner_rule(), grid.steps
    if len(steps) > 4:
        steps = steps[::2] + steps[1::2]  # where there is a choice, go straight
    way = [cell]
    for label in labels:
        for step in steps:
            if marks[cell + step] == label and (passes is None or passes(cell, step)):
                break
        cell += step
        way.append(cell)
    return way


def fewest_steps(grid: Grid, start: int, goals: frozenset[int]) -> tuple[list[int], bytearray]:
    """A path of the fewest steps, empty if there is none, and the search's marks."""
    marks = bytearray(grid.cells)
    return first_goal(grid, marks, waves(grid, marks, [start], cycle(ROTATION)), goals), marks


def first_goal(
    grid: Grid, marks: Sequence[int], spreading: Iterable[list[int]], goals: frozenset[int]
) -> list[int]:
    """The path to a goal in the first wave that has one, where the labels are the ROTATION."""
    for depth, wave in enumerate(spreading):
        if not goals.isdisjoint(wave):
            return path_to(grid, marks, min(goals.intersection(wave)), depth)
    return []


def path_to(grid: Grid, marks: Sequence[int], cell: int, depth: int) -> list[int]:
    """The path to a cell of the wave at `depth`, where the labels are the ROTATION."""
    earlier = [ROTATION[(depth - back) % 3] for back in (1, 2, 3)]
    return descend(grid, marks, cell, islice(cycle(earlier), depth))[::-1]
