"""Breadth-first search, one layer at a time (Moore 1959, Lee 1961).

A *layer* is the cells that are the same number of steps from the sources. Each cell is marked with
the label of its layer, and no parents are stored: a cell's parent is any neighbor with the label
before. Where every move can be undone, neighbors are at most one layer apart. Three labels in
rotation are then enough to tell the layer before from the layer after.
"""

from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from itertools import count, cycle, islice, repeat

from ratmaze._core.grid import EXPLORED
from ratmaze._core.moves import Moves, Problem
from ratmaze._search.method import WORK_PER_YIELD, Method, Search

FIRST_LABEL = 2  # above OPEN and WALL
_ROTATION = (2, 3, 4)
_WORK_PER_LAYER = 3
_SETUP_PER_CELL = 1 / 200  # the work of copying the mark of one cell
# The directions back, in the order of preference: where there is a choice, go straight.
_STRAIGHT_FIRST = (0, 2, 4, 6, 1, 3, 5, 7)


def breadth_first_layers(
    moves: Moves,
    marks: MutableSequence[int],
    layer: list[int],
    labels: Iterator[int],
    backward: bool = False,
) -> Iterator[list[int]]:
    """Yield `layer` and each one after it, and mark their cells with `labels` in turn.

    The search enters only cells whose mark is 0. A layer lists its cells in the order in which
    they would join a queue.
    """
    if moves.is_four_way:
        return _layers_by_four_moves(moves.grid.width, marks, layer, labels)
    return _layers_by_any_moves(moves, marks, layer, labels, backward)


def _layers_by_any_moves(
    moves: Moves,
    marks: MutableSequence[int],
    layer: list[int],
    labels: Iterator[int],
    backward: bool,
) -> Iterator[list[int]]:
    label = next(labels)
    for cell in layer:
        marks[cell] = label
    yield layer
    wall_masks, steps = moves.steps(backward)
    for label in labels:
        next_layer = []
        for cell in layer:
            for step in steps[wall_masks[cell]]:
                if not marks[neighbor := cell + step]:
                    marks[neighbor] = label
                    next_layer.append(neighbor)
        if not next_layer:
            return
        yield next_layer
        layer = next_layer


def _layers_by_four_moves(
    width: int, marks: MutableSequence[int], layer: list[int], labels: Iterator[int]
) -> Iterator[list[int]]:
    """The same, with the four steps written out. A loop over them takes a quarter longer."""
    label = next(labels)
    for cell in layer:
        marks[cell] = label
    yield layer
    for label in labels:
        next_layer = []
        for cell in layer:
            if not marks[neighbor := cell + 1]:
                marks[neighbor] = label
                next_layer.append(neighbor)
            if not marks[neighbor := cell + width]:
                marks[neighbor] = label
                next_layer.append(neighbor)
            if not marks[neighbor := cell - 1]:
                marks[neighbor] = label
                next_layer.append(neighbor)
            if not marks[neighbor := cell - width]:
                marks[neighbor] = label
                next_layer.append(neighbor)
        if not next_layer:
            return
        yield next_layer
        layer = next_layer


def walk_back(
    moves: Moves, marks: Sequence[int], cell: int, labels: Iterable[int], backward: bool = False
) -> list[int]:
    """The path from `cell` toward the first layer, through a cell with each of `labels` in turn."""
    wall_masks, steps = moves.steps(not backward, _STRAIGHT_FIRST, sparse=True)
    fixed_steps = moves.fixed_steps(not backward, _STRAIGHT_FIRST)
    path = [cell]
    for label in labels:
        for step in fixed_steps or steps[wall_masks[cell]]:
            if marks[cell + step] == label:
                break
        cell += step
        path.append(cell)
    return path


class BreadthFirst:
    """One search from a problem's start."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._rotates = problem.moves.is_reversible
        cells = problem.grid.cells
        self._marks: MutableSequence[int] = bytearray(cells) if self._rotates else list(cells)
        labels = cycle(_ROTATION) if self._rotates else count(FIRST_LABEL)
        #: The layers that have not been asked for yet.
        self.layers = breadth_first_layers(problem.moves, self._marks, [problem.start], labels)

    def path_to(self, cell: int, depth: int) -> list[int]:
        """The path to a cell of the layer at `depth`."""
        earlier_labels: Iterable[int] = range(FIRST_LABEL, FIRST_LABEL + depth)[::-1]
        if self._rotates:
            earlier_labels = islice(
                cycle([_ROTATION[(depth - back) % 3] for back in (1, 2, 3)]), depth
            )
        return walk_back(self.problem.moves, self._marks, cell, earlier_labels)[::-1]

    def first_goal(self) -> list[int]:
        """The path to a goal in the first layer that has one; empty if none has."""
        goals = self.problem.goals
        for depth, layer in enumerate(self.layers):
            if not goals.isdisjoint(layer):
                return self.path_to(min(goals.intersection(layer)), depth)
        return []

    def reached(self) -> bytes | bytearray:
        """A copy of the grid's cells, with a mark above `WALL` on each cell that was reached."""
        marks = self._marks
        return marks if isinstance(marks, bytearray) else bytes(map(min, marks, repeat(EXPLORED)))


def search(problem: Problem) -> Search:
    yield len(problem.grid.cells) * _SETUP_PER_CELL, 0
    run = BreadthFirst(problem)
    goals = problem.goals
    work = 0
    for depth, layer in enumerate(run.layers):
        if not goals.isdisjoint(layer):
            return run.path_to(min(goals.intersection(layer)), depth)
        work += len(layer) + _WORK_PER_LAYER
        if work > WORK_PER_YIELD:
            yield work, depth
            work = 0
    return []


def _suits(moves: Moves) -> bool:
    return moves.all_cost_one


_SUPPORTED_RULES = frozenset({"diagonals", "diagonal_cost", "directions", "wrap", "portals"})
BREADTH_FIRST = Method("breadth first", _SUPPORTED_RULES, _suits, search, setup=_SETUP_PER_CELL)
