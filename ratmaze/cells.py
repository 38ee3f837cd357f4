"""Paths and sets that keep cell numbers, and make positions only when asked."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import islice, repeat
from operator import eq, sub
from typing import Any, overload

from ratmaze.errors import MazeValueError
from ratmaze.geometry import CLOCKWISE, LETTERS, Direction, Position, new_position, step_of


def position_of(cell: int, width: int) -> Position:
    return new_position(divmod(cell - width - 1, width))


def positions_of(cells: Iterable[int], width: int) -> Iterator[Position]:
    return map(new_position, map(divmod, map(sub, cells, repeat(width + 1)), repeat(width)))


def cell_of(position: Any, width: int) -> int:
    """The cell at a position; below 1 if it is no position, or beside or above the grid."""
    try:
        row, col = position
        if 0 <= col < width - 2 and row == int(row) and col == int(col):
            return (int(row) + 1) * width + int(col) + 1 if row >= 0 else 0
    except (TypeError, ValueError, OverflowError):
        pass
    return 0


class _Cells:
    __slots__ = ("_cells", "_width")

    def __init__(self, cells: Sequence[int], width: int) -> None:
        self._cells = cells
        self._width = width

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._cells, self._width)

    def __len__(self) -> int:
        return len(self._cells)

    def __iter__(self) -> Iterator[Position]:
        return positions_of(self._cells, self._width)

    def __repr__(self) -> str:
        cells = self._cells
        few = cells if len(cells) <= 12 else [*cells[:4], *cells[-2:]]
        shown = [str(tuple(position)) for position in positions_of(few, self._width)]
        if len(few) < len(cells):
            shown.insert(4, f"... {len(cells) - len(few):,} more ...")
        return f"{type(self).__name__}([{', '.join(shown)}])"


class CellPath(_Cells, Sequence[Position]):
    """A read-only sequence of :class:`Position`, as solvers return it.

    It equals a list or a tuple of the same positions, and hashes as the tuple.

    >>> path = solve([[0, 1], [0, 0]]).path
    >>> path == [(0, 0), (1, 0), (1, 1)], path[-1], path.letters
    (True, Position(row=1, col=1), 'DR')
    """

    __slots__ = ()

    @overload
    def __getitem__(self, index: int) -> Position: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Position]: ...
    def __getitem__(self, index: int | slice) -> Position | Sequence[Position]:
        if not isinstance(index, slice):
            return position_of(self._cells[index], self._width)
        part = CellPath(self._cells[index], self._width)
        return part if index.step in (None, 1, -1) else tuple(part)

    def __contains__(self, position: object) -> bool:
        return cell_of(position, self._width) in self._cells

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CellPath | list | tuple):
            return NotImplemented
        if isinstance(other, CellPath) and other._width == self._width:
            return list(self._cells) == list(other._cells)
        return len(self) == len(other) and all(map(eq, self, other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def _steps(self) -> Iterator[int]:
        return map(sub, islice(self._cells, 1, None), self._cells)

    @property
    def directions(self) -> tuple[Direction, ...]:
        """The moves, in order."""
        by_step = {step_of(direction, self._width): direction for direction in CLOCKWISE}
        return tuple(map(by_step.__getitem__, self._steps()))

    @property
    def letters(self) -> str:
        """The moves spelled with ``R``, ``D``, ``L`` and ``U``; an error if one is diagonal."""
        by_step = {step_of(way, self._width): letter for letter, way in LETTERS.items()}
        try:
            return "".join(map(by_step.__getitem__, self._steps()))
        except KeyError as error:
            before = self[list(self._steps()).index(error.args[0])]
            raise MazeValueError(
                f"the move from {tuple(before)} is diagonal and has no letter; use path.directions"
            ) from None


class CellSet(_Cells, Set[Position]):
    """A read-only set of :class:`Position` that iterates in reading order.

    It equals a ``set`` of the same positions; ``&``, ``|``, ``-`` and ``^`` give a ``frozenset``.

    >>> solve([[0, 0, 0], [0, 1, 1], [0, 0, 0]]).explored == {(0, 1), (0, 2)}
    True
    """

    __slots__ = ()

    def __contains__(self, position: object) -> bool:
        cell = cell_of(position, self._width)
        index = bisect_left(self._cells, cell)
        return index < len(self._cells) and self._cells[index] == cell

    def __hash__(self) -> int:
        return hash(frozenset(self))

    @classmethod
    def _from_iterable(cls, positions: Iterable[Any]) -> frozenset[Any]:
        return frozenset(positions)
