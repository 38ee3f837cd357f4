"""The depth-first loop's view of its stack.

The loop speaks the language of a list of cells, since nothing is faster than a real one. A user's
stack of positions stands behind an adapter.
"""

from typing import Protocol

from ratmaze._grid import Grid
from ratmaze.cells import position_of
from ratmaze.geometry import Position
from ratmaze.stack import Stack


class Trail(Protocol):
    def append(self, cell: int, /) -> None: ...
    def pop(self) -> int: ...
    def __len__(self) -> int: ...
    def __getitem__(self, top: int, /) -> int: ...


class StackTrail:
    """Drives a user's stack, and copies it into `cells`: a stack shows only its top."""

    def __init__(self, stack: Stack[Position], cells: list[int], grid: Grid) -> None:
        stack.clear()
        self._stack = stack
        self._cells = cells
        self._grid = grid
        self._width = grid.width

    def append(self, cell: int) -> None:
        self._stack.push(position_of(cell, self._width))
        self._cells.append(cell)

    def pop(self) -> int:
        self._stack.pop()
        return self._cells.pop()

    def __len__(self) -> int:
        return len(self._stack)

    def __getitem__(self, top: int) -> int:
        return self._grid.cell(*self._stack.peek())
