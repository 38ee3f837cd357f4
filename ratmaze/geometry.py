"""Positions and directions."""

import enum
from collections.abc import Iterable, Sequence, Sized
from functools import partial
from itertools import islice
from operator import index
from typing import Any, NamedTuple, TypeAlias

from ratmaze._guards.checks import instance, integer, show
from ratmaze.errors import MazeTypeError, MazeValueError

PositionLike: TypeAlias = Sequence[int]
Positions: TypeAlias = PositionLike | Iterable[PositionLike]


class Direction(enum.Enum):
    """A move to one of the eight neighboring cells. The members run clockwise from the right.

    Its value is the change of ``(row, col)``.

    >>> Direction.DOWN_LEFT.value
    (1, -1)
    """

    RIGHT = (0, 1)
    DOWN_RIGHT = (1, 1)
    DOWN = (1, 0)
    DOWN_LEFT = (1, -1)
    LEFT = (0, -1)
    UP_LEFT = (-1, -1)
    UP = (-1, 0)
    UP_RIGHT = (-1, 1)

    def __repr__(self) -> str:
        return f"Direction.{self.name}"

    def turned(self, quarters: int) -> "Direction":
        """The direction after that many clockwise turns of 90°. Negative turns are anticlockwise.

        >>> Direction.UP.turned(1), Direction.UP.turned(-1), Direction.UP_LEFT.turned(2)
        (Direction.RIGHT, Direction.LEFT, Direction.DOWN_RIGHT)
        """
        eighths = 2 * integer("quarters", quarters, None)
        return CLOCKWISE[(CLOCKWISE.index(self) + eighths) % len(CLOCKWISE)]


Order: TypeAlias = str | Iterable[Direction]

CLOCKWISE = tuple(Direction)
DIRECTION_BY_LETTER = {direction.name[0]: direction for direction in CLOCKWISE[::2]}


class Position(NamedTuple):
    """A cell's row and column, from 0 at the top left. It equals the tuple ``(row, col)``.

    >>> Position(2, 3).moved(Direction.UP)
    Position(row=1, col=3)
    """

    row: int
    col: int

    def moved(self, direction: Direction | str) -> "Position":
        """The position one move away, which may be a wall or lie outside the maze.

        :param direction: A :class:`Direction`, or one of the letters R, D, L and U.
        """
        if isinstance(direction, str):
            direction = DIRECTION_BY_LETTER.get(direction, direction)
        advice = "; you can also use the letters R, D, L and U"
        down, right = instance("direction", direction, Direction, advice).value
        row, col = as_position("position", self)  # NumPy's small integers would overflow
        return Position(row + down, col + right)


new_position = partial(tuple.__new__, Position)  # skips the named tuple's Python-level __new__
PAIR_TYPES = frozenset({tuple, Position})  # the types of a position that are quick to check
_UNORDERED_TYPES = (set, frozenset, dict)
# An iterator may never end, so it is read only up to a limit. The limit grows with the maze, and
# leaves room for positions that repeat.
_MAX_ITERATOR_ITEMS = 1_000_000
_EXTRA_ITEMS_PER_CELL = 4


def as_position(name: str, value: Any) -> Position:
    try:
        if type(value) in PAIR_TYPES or not isinstance(value, _UNORDERED_TYPES):
            row, col = value
            return new_position((index(row), index(col)))
    except (TypeError, ValueError):
        pass
    raise MazeTypeError(f"{name} must be a (row, col) pair of integers, not {show(value)}")


def as_positions(name: str, value: Any, cell_count: int = 0) -> list[Position]:
    """One position, or a collection of them, as a list.

    `cell_count` is the size of the maze, if it is known. A larger maze allows a longer iterator.
    """
    # A fast path for one position.
    if type(value) in PAIR_TYPES and value and type(value[0]) is int:
        return [as_position(name, value)]
    if isinstance(value, tuple) and [getattr(part, "ndim", 0) for part in value] == [1, 1]:
        raise MazeTypeError(
            f"{name} is a tuple of two arrays, which could be rows and columns or two positions; "
            "use numpy.argwhere() in place of numpy.where(), or pass a list of positions"
        )
    if isinstance(value, Iterable) and not isinstance(value, str | set | frozenset | Sequence):
        value = _finite_list(name, value, cell_count)
    if isinstance(value, Iterable) and not isinstance(value, str):
        first = next(iter(value), ())
        if isinstance(first, Iterable) and not isinstance(first, str):
            return [as_position(name, item) for item in value]
    return [as_position(name, value)]


def _finite_list(name: str, items: Iterable[Any], cell_count: int = 0) -> list[Any]:
    """The items as a list. An iterator that seems endless is refused before memory runs out."""
    if isinstance(items, Sized):
        return list(items)
    limit = _MAX_ITERATOR_ITEMS + _EXTRA_ITEMS_PER_CELL * cell_count
    found = list(islice(items, limit + 1))
    if len(found) > limit:
        raise MazeValueError(
            f"{name} comes from an iterator with more than {limit:,} items, which may never end; "
            "if it does end, pass a list"
        )
    return found


def as_directions(name: str, value: Order) -> list[Direction]:
    if not isinstance(value, Iterable):
        raise MazeTypeError(f"{name} must be a sequence of directions, not {show(value)}")
    converted = [
        DIRECTION_BY_LETTER.get(item, item) if isinstance(item, str) else item
        for item in _finite_list(name, value)
    ]
    directions = [item for item in converted if isinstance(item, Direction)]
    if len(directions) < len(converted):
        raise MazeValueError(
            f"{name} is {show(value)}; use members of Direction, or the letters R, D, L and U"
        )
    return directions


def as_order(order: Order) -> tuple[Direction, ...]:
    """All eight directions: those in `order` first, then the rest clockwise."""
    if isinstance(order, set | frozenset):
        raise MazeTypeError(f"order must be a sequence of directions, not {show(order)}")
    return tuple(dict.fromkeys([*as_directions("order", order), *CLOCKWISE]))
