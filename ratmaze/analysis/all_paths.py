"""Every simple path, without wandering.

Depth-first search that frees cells as it backs out can take exponential time between two paths.
Here a cell from which no goal was found stays blocked, until the search backs out of an earlier
cell that did lead to one: only that can open a new way for it. The idea is Johnson's (1975), from
his listing of cycles.
"""

from collections.abc import Iterator, Sequence

from ratmaze._core.grid import OPEN, PATH, Grid
from ratmaze.cells import CellPath
from ratmaze.geometry import CLOCKWISE, Order, as_order
from ratmaze.maze import Maze, as_maze
from ratmaze.solvers.depth_first import steps_in_order


def all_paths(maze: Maze, *, order: Order = CLOCKWISE) -> Iterator[CellPath]:
    """Every path from the start to a goal that repeats no cell, lazily, in depth-first order.

    There may be astronomically many, but the wait for the next one, or for the end, is at most
    the number of cells times the length of a path.

    :param order: The directions to try first, as for :class:`DepthFirstSolver`.

    >>> [path.letters for path in all_paths(Maze.blank(2, 3), order="DLRU")]
    ['DRR', 'DRURD', 'RDR', 'RRD']
    """
    grid, start, goals = as_maze(maze)._question()
    return _paths(grid, start, goals, steps_in_order(grid, as_order(order)))


def _paths(
    grid: Grid, start: int, goals: frozenset[int], steps: Sequence[int]
) -> Iterator[CellPath]:
    neighbors, marks = grid.adjacency(steps), bytearray(grid.cells)
    path: list[int] = []
    blocked: list[int] = []  # every marked cell, in the order of marking
    fruitful = 0  # how many cells at the bottom of the path have led to a goal
    untried = [iter([start])]
    while untried:
        for cell in untried[-1]:
            if cell in goals:
                yield CellPath([*path, cell], grid.width)
                fruitful = len(path)
            elif not marks[cell]:
                marks[cell] = PATH
                blocked.append(cell)
                path.append(cell)
                untried.append(iter(neighbors(cell)))
                break
        else:
            untried.pop()
            if 0 < fruitful == len(path):
                fruitful -= 1
                while marks[path[-1]]:
                    marks[blocked.pop()] = OPEN
            del path[-1:]
