"""Breadth-first searches with a limit, for questions that do not need the whole maze."""

from collections.abc import Iterator
from itertools import cycle, islice
from math import inf

from ratmaze._core.grid import Grid, frame
from ratmaze._search.waves import ROTATION, first_goal, path_to, waves

_CELLS_A_WAVE = 3  # a wave costs as much again as visiting this many cells


def fewest_steps_pausing(
    grid: Grid, start: int, goal: int, most_cells: float
) -> Iterator[list[int] | None]:
    """Yields a path of the fewest steps; but first None, if it visits more than `most_cells`."""
    marks = bytearray(grid.cells)
    for depth, wave in enumerate(waves(grid, marks, [start], cycle(ROTATION))):
        if marks[goal]:
            yield path_to(grid, marks, goal, depth)
            return
        most_cells -= len(wave) + _CELLS_A_WAVE
        if most_cells < 0:
            most_cells = inf
            yield None
    yield []


def fewest_steps_nearby(
    grid: Grid, start: int, goals: frozenset[int], most_steps: int
) -> list[int] | None:
    """A path of at most `most_steps` steps; or None if there may be a longer one.

    It works on a copy of just the cells within reach, so the size of the grid does not matter.
    """
    width, (row, col) = grid.width, divmod(start, grid.width)
    rows = range(max(row - most_steps, 1), min(row + most_steps, grid.rows) + 1)
    cols = range(max(col - most_steps, 1), min(col + most_steps, grid.cols) + 1)
    firsts = range(rows[0] * width + cols[0], rows.stop * width, width)
    cells, across = grid.cells, len(cols)
    window = Grid(len(rows), across, frame([cells[x : x + across] for x in firsts], across))
    inside = {
        window.cell(goal // width - rows[0], goal % width - cols[0])
        for goal in goals
        if goal // width in rows and goal % width in cols
    }
    marks, source = bytearray(window.cells), window.cell(row - rows[0], col - cols[0])
    labels = islice(cycle(ROTATION), most_steps + 1)
    path = first_goal(window, marks, waves(window, marks, [source], labels), frozenset(inside))
    if not path and next(labels, None) is None:  # the labels ran out before the waves did
        return None
    corner, gap = firsts[0] - width - 1, width - window.width
    return [corner + cell + cell // window.width * gap for cell in path]
