"""Breadth-first searches with a limit, for questions that do not need the whole maze."""

from itertools import cycle, islice, takewhile

from ratmaze._grid import Grid, frame
from ratmaze.solvers.waves import ROTATION, first_goal, waves

_CELLS_A_WAVE = 3  # a wave costs as much again as visiting this many cells


def fewest_steps_briefly(grid: Grid, start: int, goal: int, most_cells: int) -> list[int] | None:
    """A path of the fewest steps; or None, after about the time of visiting `most_cells` cells."""

    def affordable(wave: list[int]) -> bool:
        nonlocal most_cells
        most_cells -= len(wave) + _CELLS_A_WAVE
        return most_cells >= 0

    marks = bytearray(grid.cells)
    spreading = takewhile(affordable, waves(grid, marks, [start], cycle(ROTATION)))
    path = first_goal(grid, marks, spreading, frozenset([goal]))
    return None if most_cells < 0 else path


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
