"""Every simple path, without wandering.

Depth-first search that frees cells as it backs out can take exponential time between two paths.
Here a cell from which no goal was found stays blocked, until the search backs out of an earlier
cell that did lead to one: only that can open a new way for it. The idea is Johnson's (1975), from
his listing of cycles.
"""

from collections.abc import Iterator

from ratmaze._core.directions import indexes_of_directions
from ratmaze._core.grid import OPEN, PATH
from ratmaze._core.moves import Problem
from ratmaze.cells import CellPath
from ratmaze.geometry import CLOCKWISE, Order, as_order
from ratmaze.maze import Maze, problem_of


def all_paths(maze: Maze, *, order: Order = CLOCKWISE) -> Iterator[CellPath]:
    """Every path from the start to a goal that repeats no cell, lazily, in depth-first order.

    There may be astronomically many, but the wait for the next one, or for the end, is at most
    the number of cells times the length of a path.

    :param order: The directions to try first, as for :class:`DepthFirstSolver`.

    >>> [path.letters for path in all_paths(Maze.blank(2, 3), order="DLRU")]
    ['DRR', 'DRURD', 'RDR', 'RRD']
    """
    return _paths(problem_of(maze), indexes_of_directions(as_order(order)))


def _paths(problem: Problem, order: tuple[int, ...]) -> Iterator[CellPath]:
    grid, moves, start, goals = problem
    (kinds, steps), marks = moves.steps(order=order), bytearray(grid.cells)
    path: list[int] = []
    blocked: list[int] = []  # every marked cell, in the order of marking
    fruitful = 0  # how many cells at the bottom of the path have led to a goal
    untried = [iter([start])]
    while untried:
        for cell in untried[-1]:
            if cell in goals:
                yield CellPath([*path, cell], grid.width, moves)
                fruitful = len(path)
            elif not marks[cell]:
                marks[cell] = PATH
                blocked.append(cell)
                path.append(cell)
                untried.append(iter([cell + step for step in steps[kinds[cell]]]))
                break
        else:
            untried.pop()
            if 0 < fruitful == len(path):
                fruitful -= 1
                while marks[path[-1]]:
                    marks[blocked.pop()] = OPEN
            del path[-1:]
