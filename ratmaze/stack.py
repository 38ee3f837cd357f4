"""The stack that depth-first search backtracks on, and two ways to build one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, Protocol, runtime_checkable

import attrs

from ratmaze._guards import checks
from ratmaze.errors import StackEmptyError, StackFullError

if TYPE_CHECKING:
    # T defaults to Any, so that `stack = ArrayStack(9)` needs no annotation. Before Python 3.13,
    # only the TypeVar of `typing_extensions` takes a default. Type checkers include that package.
    from typing_extensions import TypeVar

    T = TypeVar("T", default=Any)
else:
    from typing import TypeVar

    T = TypeVar("T")


@runtime_checkable
class Stack(Protocol[T]):
    """Last in, first out. Any class with these five methods is a stack."""

    def push(self, item: T, /) -> object:
        """Put an item on top. A stack that is full may raise an error, or return ``False``."""

    def pop(self) -> T:
        """Remove the top item and return it; an ``IndexError`` if there is none."""

    def peek(self) -> T:
        """Return the top item; an ``IndexError`` if there is none."""

    def clear(self) -> object:
        """Remove every item."""

    def __len__(self) -> int:
        """The number of items."""


@attrs.define(eq=False, repr=False)
class ListStack(Generic[T]):
    """A :class:`Stack` that grows as needed. It iterates from the bottom up.

    >>> stack = ListStack()
    >>> stack.push("a"); stack.push("b")
    >>> stack.pop(), stack.peek(), len(stack)
    ('b', 'a', 1)
    >>> stack
    <ListStack: ['a']>
    """

    _items: list[T] = attrs.field(factory=list, init=False)

    def push(self, item: T) -> None:
        self._items.append(item)

    def pop(self) -> T:
        if not self._items:
            raise StackEmptyError("cannot pop: the stack is empty")
        return self._items.pop()

    def peek(self) -> T:
        if not self._items:
            raise StackEmptyError("cannot peek: the stack is empty")
        return self._items[-1]

    def clear(self) -> None:
        self._items.clear()

    def is_empty(self) -> bool:
        """Whether it holds no items."""
        return not self._items

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._items!r}>"


@attrs.define(init=False, eq=False, repr=False)
class ArrayStack(Generic[T]):
    """A :class:`Stack` that allocates `capacity` slots once, and never grows.

    A push onto a full one raises :class:`StackFullError` and changes nothing. It iterates from
    the bottom up.

    >>> stack = ArrayStack(1)
    >>> stack.push("a")
    >>> stack.push("b")
    Traceback (most recent call last):
    ratmaze.errors.StackFullError: cannot push 'b': the stack is full at its capacity of 1; ...
    """

    _slots: list[Any]
    _size: int

    def __init__(self, capacity: int) -> None:
        # No search needs more slots than the largest maze has cells.
        checks.within("capacity", checks.integer("capacity", capacity, None), 0, checks.MAX_CELLS)
        self._slots = [None] * capacity
        self._size = 0

    @property
    def capacity(self) -> int:
        """The most items that it can hold."""
        return len(self._slots)

    def push(self, item: T) -> None:
        if self._size == len(self._slots):
            raise StackFullError(
                f"cannot push {item!r}: the stack is full at its capacity of {self._size}; "
                "for a search, ArrayStack(maze.open_count) is always big enough"
            )
        self._slots[self._size] = item
        self._size += 1

    def pop(self) -> T:
        if not self._size:
            raise StackEmptyError("cannot pop: the stack is empty")
        self._size -= 1
        item: T = self._slots[self._size]
        self._slots[self._size] = None  # so that the item can be freed
        return item

    def peek(self) -> T:
        if not self._size:
            raise StackEmptyError("cannot peek: the stack is empty")
        item: T = self._slots[self._size - 1]
        return item

    def clear(self) -> None:
        self._slots[: self._size] = [None] * self._size
        self._size = 0

    def is_empty(self) -> bool:
        """Whether it holds no items."""
        return self._size == 0

    def is_full(self) -> bool:
        """Whether every slot is used, so that a push would fail."""
        return self._size == len(self._slots)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[T]:
        return iter(self._slots[: self._size])

    def __repr__(self) -> str:
        return f"<ArrayStack: {self._size} of {self.capacity} slots used>"
