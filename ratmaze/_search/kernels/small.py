"""Breadth-first search with the whole grid as one integer, for four moves in small mazes.

Four shifts move every cell of a wave at once. While the grid fits a few dozen machine words, that
is quicker than visiting even two cells.
"""

from ratmaze._core.bits import open_bits
from ratmaze._core.caching import cached
from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves, Problem
from ratmaze._search.method import Method, Search

_MOST_CELLS = 4500


@cached
def _open(grid: Grid) -> int:
    return open_bits(grid.cells)


def search(problem: Problem) -> Search:
    yield 0, 0  # on so few cells, it is over before there could be a reason to stop it
    grid, _, start, goals = problem
    width, wave, targets = grid.cols + 2, 1 << start, sum([1 << goal for goal in goals])
    free, earlier, less, more = _open(grid) ^ wave, [], width - 1, width + 1
    while not wave & targets:
        earlier.append(wave)
        wave |= wave << less  # with the next line, the four moves in three shifts
        wave = (wave | wave << more) >> width & free
        if not wave:
            return []
        free ^= wave

    path = [cell := (wave & targets).bit_length() - 1]
    neighbors = 1 | 1 << less | 1 << more | 1 << 2 * width
    for wave in reversed(earlier):
        path.append(cell := (neighbors << cell - width & wave).bit_length() - 1)
    return path[::-1]


def _suits(moves: Moves) -> bool:
    return len(moves.grid.cells) <= _MOST_CELLS


KERNEL = Method("small", frozenset(), _suits, search)
