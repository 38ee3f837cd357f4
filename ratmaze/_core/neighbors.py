"""The neighbours of a position, for users' own searches."""

from collections.abc import Callable
from typing import Any

from ratmaze._core.grid import Grid
from ratmaze.geometry import PAIRS, Position, as_position, new_position

# Making a position takes most of the time, and a search asks for each several times in a row.
_MOST_KEPT_POSITIONS = 2**14


def neighbor_finder(grid: Grid, kinds: Any, steps: Any) -> Callable[[Any], list[Position]]:
    cells, rows, cols, width, first = grid.cells, grid.rows, grid.cols, grid.width, grid.cell(0, 0)
    made: dict[int, Position] = {}

    def neighbors(position: Any) -> list[Position]:
        is_pair = type(position) in PAIRS and len(position) == 2
        row, col = position if is_pair else (None, None)
        if not type(row) is int is type(col):
            row, col = as_position("position", position)
        found = []
        if 0 <= row < rows and 0 <= col < cols and not cells[cell := row * width + col + first]:
            for step in steps[kinds[cell]]:
                if not cells[near := cell + step]:
                    if (there := made.get(near)) is None:
                        if len(made) > _MOST_KEPT_POSITIONS:
                            made.clear()
                        there = made[near] = new_position(divmod(near - first, width))
                    found.append(there)
        return found

    return neighbors
