"""Paths and sets that store cell indexes, and make positions only on demand."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import repeat
from math import inf
from operator import eq, sub
from typing import Any, overload

from ratmaze._core.moves import Moves, directions_along
from ratmaze.errors import MazeValueError
from ratmaze.geometry import CLOCKWISE, DIRECTION_BY_LETTER, Direction, Position, new_position

# Both map a direction index to its public form. The index after the eight directions is a portal.
# In _LETTERS, diagonals and portals are "?".
_DIRECTIONS = (*CLOCKWISE, None)
_LETTERS = "?".join(DIRECTION_BY_LETTER).encode().ljust(256, b"?")


def position_of(cell: int, width: int) -> Position:
    return new_position(divmod(cell - width - 1, width))


def positions_of(cells: Iterable[int], width: int) -> Iterator[Position]:
    return map(new_position, map(divmod, map(sub, cells, repeat(width + 1)), repeat(width)))


def cell_of(position: Any, width: int) -> int:
    """The cell at a position, or 0 if it is not a valid position. Cell 0 is in the frame.

    The number of rows is not known here, so a position below the grid still gets a cell index.
    """
    try:
        row, col = position
        if 0 <= col < width - 2 and row == int(row) and col == int(col):
            return (int(row) + 1) * width + int(col) + 1 if row >= 0 else 0
    except (TypeError, ValueError, OverflowError):
        pass
    return 0


def new_array(values: Any, dtype: Any, copy: bool | None) -> Any:
    """The result for ``__array__``: a copy of `values`. A `dtype` that is too small is refused."""
    import numpy

    if copy is False:
        raise MazeValueError("this cannot become an array without a copy; leave out copy=False")
    target = values.dtype if dtype is None else numpy.dtype(dtype)
    is_bool_or_integer = target.kind in "biu"
    if is_bool_or_integer and target != values.dtype and values.size:
        max_value = values.max().item()
        if max_value == inf:
            raise MazeValueError(f"{target} cannot hold the inf of a cell with no cost; use float")
        if target.kind != "b":
            limits = numpy.iinfo(target)
            for value in max_value, values.min().item():
                if not limits.min <= int(value) <= limits.max:
                    raise MazeValueError(
                        f"{target} cannot hold the value {value:.10g}; use a wider type"
                    )
    return values.astype(target)


def grid_array(marks: bytes | bytearray, width: int, dtype: Any, copy: bool | None) -> Any:
    """`new_array` for bytes in the cell layout. The frame is removed."""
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

    It equals a list or a tuple of the same positions, and has the same hash as that tuple.
    ``numpy.asarray`` gives an array of shape ``(n, 2)``.

    >>> path = solve([[0, 1], [0, 0]]).path
    >>> path == [(0, 0), (1, 0), (1, 1)], path[-1], path.letters
    (True, Position(row=1, col=1), 'DR')
    """

    __slots__ = ("_moves_with_jumps",)

    def __init__(self, cells: Sequence[int], width: int, moves: Moves | None = None) -> None:
        self._cells = cells
        self._width = width
        # Without portals or wrapping, two cells determine a direction, so `moves` is not kept.
        self._moves_with_jumps = None if moves is None or moves.is_regular else moves

    def __reduce__(self) -> tuple[Any, ...]:
        return CellPath, (self._cells, self._width, self._moves_with_jumps)

    @overload
    def __getitem__(self, index: int) -> Position: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Position]: ...
    def __getitem__(self, index: int | slice) -> Position | Sequence[Position]:
        if not isinstance(index, slice):
            return position_of(self._cells[index], self._width)
        part = CellPath(self._cells[index], self._width, self._moves_with_jumps)
        # A slice is a CellPath only if `directions` still works for it. So it must skip no cell,
        # and can run backward only if each reversed move has a known direction.
        is_reversible = self._moves_with_jumps is None or self._moves_with_jumps.is_reversible
        if index.step in (None, 1) or (index.step == -1 and is_reversible):
            return part
        return tuple(part)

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
        indexes = directions_along(self._cells, self._width, self._moves_with_jumps)
        return tuple(map(_DIRECTIONS.__getitem__, indexes))

    @property
    def letters(self) -> str:
        """The moves as the letters ``R``, ``D``, ``L`` and ``U``.

        :raises MazeValueError: If a move is diagonal or goes through a portal.
        """
        indexes = bytes(directions_along(self._cells, self._width, self._moves_with_jumps))
        letters = indexes.translate(_LETTERS).decode()
        index = letters.find("?")
        if index >= 0:
            problem = "is diagonal" if _DIRECTIONS[indexes[index]] else "takes a portal"
            raise MazeValueError(
                f"the move from {tuple(self[index])} {problem} and has no letter; "
                "use path.directions"
            )
        return letters


class CellSet(_Cells, Set[Position]):
    """A read-only set of :class:`Position` that iterates in reading order.

    It equals a ``set`` of the same positions; ``&``, ``|``, ``-`` and ``^`` give a ``frozenset``.
    ``numpy.asarray`` gives an array of shape ``(n, 2)``.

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
    """The cell indexes of a path or a set, for use inside the package."""
    return positions._cells  # noqa: SLF001
