"""Breadth-first search for a near goal, with four moves.

It works on a copy of just the cells within reach, so the size of the grid does not matter.
"""

from functools import partial
from math import inf

from ratmaze._core.grid import Grid, frame
from ratmaze._core.moves import Moves
from ratmaze._core.problem import Problem
from ratmaze._search.method import Method, Search
from ratmaze._search.waves import BreadthFirst

_CLOSE_STEPS = 8  # within this, a plain search beats any other kernel's first query
_WINDOW_STEPS = 64
_HUGE_CELLS = 1_000_000  # copying this many takes as long as a search of the window


def search(problem: Problem, most_steps: int) -> Search:
    """Gives up if the path may be longer than `most_steps`."""
    yield most_steps, 0
    grid, _, start, goals = problem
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
    source = window.cell(row - rows[0], col - cols[0])
    path = BreadthFirst(
        Problem(window, Moves(window), source, frozenset(inside)), most_steps
    ).first_goal()
    corner, gap = firsts[0] - width - 1, width - window.width
    return [corner + cell + cell // window.width * gap for cell in path] or None


def _close_allowance(_problem: Problem, apart: float) -> float:
    return inf if apart <= _CLOSE_STEPS else 0


def _window_allowance(problem: Problem, apart: float) -> float:
    return inf if apart <= _WINDOW_STEPS and len(problem.grid.cells) > _HUGE_CELLS else 0


CLOSE = Method("close", frozenset(), _close_allowance, partial(search, most_steps=2 * _CLOSE_STEPS))
WINDOW = Method("window", frozenset(), _window_allowance, partial(search, most_steps=_WINDOW_STEPS))
