"""List every simple path, with no long wait between one path and the next.

Plain backtracking unmarks each cell as it leaves it, and can take exponential time between two
paths. Here, a cell from which no goal was found stays *blocked*. It is unblocked when the search
backtracks from an earlier cell that did lead to a goal, since only that can give it a new route.
The idea is from Johnson's algorithm for listing cycles (1975).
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

    The number of paths may be huge. But the time until the next path, or until the end, is at most
    proportional to the number of cells times the length of a path.

    :param order: The directions to try first, as for :class:`DepthFirstSolver`.

    >>> [path.letters for path in all_paths(Maze.blank(2, 3), order="DLRU")]
    ['DRR', 'DRURD', 'RDR', 'RRD']
    """
    return _paths(problem_of(maze), indexes_of_directions(as_order(order)))


def _paths(problem: Problem, order: tuple[int, ...]) -> Iterator[CellPath]:
    grid, moves, start, goals = problem
    wall_masks, steps = moves.steps(order=order)
    marks = bytearray(grid.cells)
    path: list[int] = []
    marked: list[int] = []  # the cells of the path and the blocked cells, in the order of marking
    successful_count = 0  # each cell of path[:successful_count] has led to a goal
    untried = [iter([start])]  # the start, and then the neighbors left to try from each path cell
    while untried:
        for cell in untried[-1]:
            if cell in goals:
                yield CellPath([*path, cell], grid.width, moves)
                successful_count = len(path)
            elif not marks[cell]:
                marks[cell] = PATH
                marked.append(cell)
                path.append(cell)
                untried.append(iter([cell + step for step in steps[wall_masks[cell]]]))
                break
        else:
            # Backtrack. If the last cell led to a goal, unmark it and all cells marked after it.
            untried.pop()
            if path and successful_count == len(path):
                successful_count -= 1
                while marks[path[-1]]:
                    marks[marked.pop()] = OPEN
            del path[-1:]  # the path is empty the last time
