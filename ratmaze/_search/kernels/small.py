"""Breadth-first search with the whole grid as one integer, for four moves in small mazes.

Four shifts move every cell of a wave at once. While the grid fits a few dozen machine words, that
is quicker than visiting even two cells. Waves three apart share one integer, which is all that
the walk back needs.
"""

from ratmaze._core.grid import Grid, table
from ratmaze._search.kernels.bits import open_bits

MOST_CELLS = 4500


@table
def _open(grid: Grid) -> int:
    return open_bits(grid.cells)


def search(grid: Grid, start: int, goals: frozenset[int]) -> list[int]:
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
    path, steps = [cell], grid.steps
    for back in range(depth):
        plane = planes[back % 3]
        for step in steps:
            near = cell - step
            if plane[near >> 3] >> (near & 7) & 1:
                break
        path.append(cell := near)
    return path[::-1]
