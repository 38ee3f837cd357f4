"""Paths and sets that keep cell numbers, and make positions only when asked."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import repeat
from math import inf
from operator import eq, sub
from typing import Any, overload

from ratmaze._core.moves import Moves, directions_along
from ratmaze.errors import MazeValueError
from ratmaze.geometry import CLOCKWISE, DIRECTION_BY_LETTER, Direction, Position, new_position

# Both are indexed by a move's way, the last of which is a portal's.
_DIRECTIONS = (*CLOCKWISE, None)
_LETTERS = "?".join(DIRECTION_BY_LETTER).encode().ljust(256, b"?")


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


def new_array(values: Any, dtype: Any, copy: bool | None) -> Any:
    """What ``__array__`` returns: a copy of an array, in a type that has room for its values."""
    import numpy

    if copy is False:
        raise MazeValueError("this cannot become an array without a copy; leave out copy=False")
    kind = values.dtype if dtype is None else numpy.dtype(dtype)
    if kind.kind in "biu" and kind != values.dtype and values.size:
        if (most := values.max().item()) == inf:
            raise MazeValueError(f"{kind} cannot hold the inf of a cell with no cost; use float")
        for value in most, values.min().item():
            if kind.kind != "b" and not (room := numpy.iinfo(kind)).min <= int(value) <= room.max:
                raise MazeValueError(f"{kind} cannot hold the value {value:.10g}; use a wider type")
    return values.astype(kind)


def grid_array(marks: bytes | bytearray, width: int, dtype: Any, copy: bool | None) -> Any:
    """The same, for bytes that are laid out like the cells."""
    import numpy

    return new_array(numpy.frombuffer(marks, "uint8").reshape(-1, width)[1:-1, 1:-1], dtype, copy)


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

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy  # only NumPy calls this method, so it is loaded already

        rows_and_cols = divmod(numpy.array(self._cells, int) - self._width - 1, self._width)
        return new_array(numpy.stack(rows_and_cols, axis=1), dtype, copy)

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
    ``numpy.asarray`` gives it as n rows of two.

    >>> path = solve([[0, 1], [0, 0]]).path
    >>> path == [(0, 0), (1, 0), (1, 1)], path[-1], path.letters
    (True, Position(row=1, col=1), 'DR')
    """

    __slots__ = ("_jumping",)

    def __init__(self, cells: Sequence[int], width: int, moves: Moves | None = None) -> None:
        self._cells = cells
        self._width = width
        # Only moves that may jump are kept, since any other can be told from its two cells.
        self._jumping = None if moves is None or moves.is_regular else moves

    def __reduce__(self) -> tuple[Any, ...]:
        return CellPath, (self._cells, self._width, self._jumping)

    @overload
    def __getitem__(self, index: int) -> Position: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Position]: ...
    def __getitem__(self, index: int | slice) -> Position | Sequence[Position]:
        if not isinstance(index, slice):
            return position_of(self._cells[index], self._width)
        part = CellPath(self._cells[index], self._width, self._jumping)
        reverses = index.step == -1 and (self._jumping is None or self._jumping.is_reversible)
        return part if index.step in (None, 1) or reverses else tuple(part)

    def __contains__(self, position: object) -> bool:
        return cell_of(position, self._width) in self._cells

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CellPath | list | tuple):
            return NotImplemented
        if isinstance(other, CellPath) and other._width == self._width:
            return list(self._cells) == list(cells_of(other))
        return len(self) == len(other) and all(map(eq, self, other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    @property
    def directions(self) -> tuple[Direction | None, ...]:
        """The moves, in order, with ``None`` for one through a portal."""
        ways = directions_along(self._cells, self._width, self._jumping)
        return tuple(map(_DIRECTIONS.__getitem__, ways))

    @property
    def letters(self) -> str:
        """The moves spelled with ``R``, ``D``, ``L`` and ``U``; an error if one has no letter."""
        ways = bytes(directions_along(self._cells, self._width, self._jumping))
        letters = ways.translate(_LETTERS).decode()
        if (index := letters.find("?")) >= 0:
            kind = "is diagonal" if _DIRECTIONS[ways[index]] else "takes a portal"
            raise MazeValueError(
                f"the move from {tuple(self[index])} {kind} and has no letter; use path.directions"
            )
        return letters


class CellSet(_Cells, Set[Position]):
    """A read-only set of :class:`Position` that iterates in reading order.

    It equals a ``set`` of the same positions; ``&``, ``|``, ``-`` and ``^`` give a ``frozenset``.
    ``numpy.asarray`` gives it as n rows of two.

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


def cells_of(positions: CellPath | CellSet) -> Sequence[int]:
    """The package's one way to the cell numbers of a path or a set."""
    return positions._cells  # noqa: SLF001
