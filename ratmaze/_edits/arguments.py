"""Check the positions that are passed to `Maze.with_walls` and `Maze.without_walls`."""

from collections.abc import Sequence
from typing import Any

from ratmaze._core.grid import Grid
from ratmaze.errors import MazeTypeError
from ratmaze.geometry import Position, as_positions


def positions_to_edit(positions: Any, grid: Grid) -> Sequence[Position]:
    """The positions as a list.

    A boolean mask is refused. If it had two columns, each row could be misread as ``(row, col)``.
    """
    first_row = positions[0] if isinstance(positions, list | tuple) and positions else positions
    is_mask = getattr(getattr(first_row, "dtype", None), "kind", "") == "b"
    if isinstance(first_row, list | tuple) and first_row:
        is_mask = isinstance(first_row[0], bool)
    if is_mask:
        raise MazeTypeError(
            "this is a boolean mask, but the cells must be (row, col) positions; "
            "pass numpy.argwhere(mask)"
        )
    return as_positions("a wall", positions, grid.rows * grid.cols)
