"""Breadth-first search with the whole grid as one integer, for four moves in small mazes.

Four shifts move every cell of a wave at once. While the grid fits a few dozen machine words, that
is quicker than visiting even two cells. Waves three apart share one integer, which is all that
the walk back needs.
"""

from math import inf

from ratmaze._core.bits import open_bits
from ratmaze._core.grid import Grid
from ratmaze._core.problem import Problem
from ratmaze._core.tables import table
from ratmaze._search.method import Method, Search

_MOST_CELLS = 4500


@table
def _open(grid: Grid) -> int:
    return open_bits(grid.cells)


def search(problem: Problem) -> Search:
    yield 0, 0  # on so few cells, it is over before there could be a reason to stop it
    grid, moves, start, goals = problem
    width, wave, targets = grid.width, 1 << start, sum([1 << goal for goal in goals])
    free, depth = _open(grid) ^ wave, 0
    older, old, new = 0, 0, wave
    while not wave & targets:
        wave |= wave << width - 1  # with the next line, the four moves in three shifts
        wave = (wave | wave << width + 1) >> width & free
        if not wave:
            return []
        free ^= wave
        older, old, new = old, new, older | wave
        depth += 1

    cell = (wave & targets).bit_length() - 1
    size = len(grid.cells) // 8 + 1
    planes = [plane.to_bytes(size, "little") for plane in (old, older, new)]
    path, steps = [cell], moves.fixed_steps()
    for back in range(depth):
        plane = planes[back % 3]
        for step in steps:
            near = cell - step
            if plane[near >> 3] >> (near & 7) & 1:
                break
        path.append(cell := near)
    return path[::-1]


def _allowance(problem: Problem, _apart: float) -> float:
    return inf if len(problem.grid.cells) <= _MOST_CELLS else 0


KERNEL = Method("small", frozenset(), _allowance, search)
