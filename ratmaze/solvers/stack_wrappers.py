"""The stacks that a depth-first search runs on.

The search pushes cell numbers. With no stack from the user, it runs on a `CellStack`. Each other
class here is a stack that wraps another stack and adds one thing. They are listed from the
outermost, which the search calls, to the innermost, which holds the user's own object:

    RecordingStack    records each push and pop, for a trace
    PositionStack     converts cell numbers to positions and back
    CheckedStack      checks that a stack of the user's own follows the protocol
    SequenceStack     gives a list or a deque the methods that it lacks
"""

from array import array
from collections import deque
from collections.abc import Iterator
from typing import Any, Protocol, TypeGuard, TypeVar

from ratmaze._guards.checks import show
from ratmaze.cells import position_of
from ratmaze.errors import FaultyStackError, StackFullError
from ratmaze.geometry import Position
from ratmaze.stack import ArrayStack, ListStack, Stack

T = TypeVar("T")

# What each method of a stack must do, in the words of an error message.
_REQUIREMENTS = {
    "clear": "remove every item",
    "push": "put the item on top",
    "pop": "remove the top item and return it",
    "peek": "return the top item and leave it there",
    "__len__": "count the items",
}


class IterableStack(Stack[T], Protocol):
    """A stack from which the path can be read when the search ends."""

    def __iter__(self) -> Iterator[T]:
        """The items, from the bottom up."""


class CellStack(list[int]):
    """The private stack. It is a list, so that all methods except `peek` run at the speed of C."""

    __slots__ = ()

    push = list.append

    def peek(self) -> int:
        return self[-1]


class RecordingStack:
    """Records each push and pop of the stack that it wraps."""

    def __init__(self, inner: IterableStack[int]) -> None:
        self._inner = inner
        #: The events, in the form of `Record.events`. Each is recorded before it is passed on, so
        #: after an error the last event is the one that failed.
        self.events = array("i")

    def push(self, cell: int) -> None:
        self.events.append(cell)
        self._inner.push(cell)

    def pop(self) -> int:
        self.events.append(-self._inner.peek())
        return self._inner.pop()

    def peek(self) -> int:
        return self._inner.peek()

    def clear(self) -> None:
        self._inner.clear()

    def __len__(self) -> int:
        return len(self._inner)

    def __iter__(self) -> Iterator[int]:
        return iter(self._inner)


class PositionStack:
    """A stack of cell numbers, which keeps them as positions on the stack that it wraps."""

    def __init__(self, inner: IterableStack[Position], width: int) -> None:
        self._inner = inner
        self._width = width

    def push(self, cell: int) -> None:
        self._inner.push(position_of(cell, self._width))

    def pop(self) -> int:
        return self._cell_at(self._inner.pop())

    def peek(self) -> int:
        return self._cell_at(self._inner.peek())

    def clear(self) -> None:
        self._inner.clear()

    def __len__(self) -> int:
        return len(self._inner)

    def __iter__(self) -> Iterator[int]:
        return map(self._cell_at, self._inner)

    def _cell_at(self, position: Position) -> int:
        """The inverse of `position_of`. The grid's frame adds 1 to each row and column."""
        return (position.row + 1) * self._width + position.col + 1


class CheckedStack:
    """Compares a user's stack with a list after each change, and raises at the first difference.

    A wrong stack would otherwise give a wrong path, or a search that never ends.
    """

    def __init__(self, inner: Stack[Any], name: str) -> None:
        self._inner = inner
        self._name = name
        self._expected: list[Position] = []
        self._event_count = 0

    def push(self, position: Position) -> None:
        self._event_count += 1
        # A stack in the style of C does not raise when it is full. Its push returns false.
        if self._inner.push(position) is False and self._inner_size() == len(self):
            raise StackFullError(
                f"cannot push {_shown(position)}: {self._name}.push() returned False, so the stack "
                f"is full at a size of {len(self)}; a capacity of maze.open_count is always enough"
            )
        self._expected.append(position)
        self._check_after("push", position)

    def pop(self) -> Position:
        self._event_count += 1
        actual = self._inner.pop()
        expected = self._expected.pop()
        if not _is_same_position(actual, expected):
            raise self._fault("pop()", actual, expected, "pop")
        self._check_after("pop")
        return expected

    def peek(self) -> Position:
        actual = self._inner.peek()
        expected = self._expected[-1]
        if not _is_same_position(actual, expected):
            raise self._fault("peek()", actual, expected, "peek")
        return expected

    def clear(self) -> None:
        self._inner.clear()
        self._expected.clear()
        self._check_after("clear")

    def __len__(self) -> int:
        return len(self._expected)

    def __iter__(self) -> Iterator[Position]:
        return iter(self._expected)

    def _inner_size(self) -> object:
        # len() would raise an error of its own for a size that is not an integer.
        return self._inner.__len__()

    def _check_after(self, change: str, item: Position | None = None) -> None:
        """Check the size and the top item after a call of the method named `change`.

        If one is wrong, the fault may be in that method or in the one that was used to check it,
        so the error names both.
        """
        size = len(self._expected)
        actual = self._inner_size()
        if actual != size:
            raise self._fault(f"{_after(change, item)}, __len__()", actual, size, change, "__len__")
        if size == 0:
            return
        top = self._expected[-1]
        actual = self._inner.peek()
        if not _is_same_position(actual, top):
            raise self._fault(f"{_after(change, item)}, peek()", actual, top, change, "peek")
        actual = self._inner_size()
        if actual != size:
            raise self._fault("after peek(), __len__()", actual, size, "peek")

    def _fault(
        self, call: str, actual: object, expected: object, *suspects: str
    ) -> FaultyStackError:
        """The error for a call with a wrong result. `suspects` are the methods to look at."""
        requirements = ", and ".join(
            f"{method}() must {_REQUIREMENTS[method]}" for method in suspects
        )
        return FaultyStackError(
            f"{self._name} broke the Stack protocol at event {self._event_count}: "
            f"{call} gave {_shown(actual)}, but it should have been {_shown(expected)}; "
            f"{requirements}"
        )


class SequenceStack:
    """A list or a deque as a stack. Its last item is the top."""

    def __init__(self, items: list[Any] | deque[Any]) -> None:
        self._items = items
        self._capacity = items.maxlen if isinstance(items, deque) else None

    def push(self, item: object) -> None:
        # A full deque would drop its first item to make room.
        if len(self._items) == self._capacity:
            raise StackFullError(
                f"cannot push {_shown(item)}: the deque is full at its maxlen of {self._capacity}; "
                "a maxlen of maze.open_count is always enough"
            )
        self._items.append(item)

    def pop(self) -> Any:
        return self._items.pop()

    def peek(self) -> Any:
        return self._items[-1]

    def clear(self) -> None:
        self._items.clear()

    def __len__(self) -> int:
        return len(self._items)


def is_plain_sequence(stack: object) -> TypeGuard[list[Any] | deque[Any]]:
    """Whether this is a list or a deque, and not a subclass that is meant to be a `Stack`."""
    has_stack_methods = hasattr(type(stack), "push") or hasattr(type(stack), "peek")
    return isinstance(stack, list | deque) and not has_stack_methods


def as_cell_stack(stack: Any, width: int) -> IterableStack[int]:
    """The stack of cell numbers for a search that was given `stack`, which may be None."""
    if stack is None:
        return CellStack()
    # Our own stacks need no checking. A user's subclass of one does, so this is not `isinstance`.
    if type(stack) in (ListStack, ArrayStack):
        return PositionStack(stack, width)
    name = type(stack).__name__
    if is_plain_sequence(stack):
        stack = SequenceStack(stack)
    return PositionStack(CheckedStack(stack, name), width)


def _is_same_position(actual: object, expected: Position) -> bool:
    # The type is tested first, because comparing an array would not give a bool.
    return isinstance(actual, tuple) and actual == expected


def _after(change: str, item: Position | None) -> str:
    """The words for a call in an error message, such as ``after push((0, 1))``."""
    return f"after {change}({'' if item is None else _shown(item)})"


def _shown(value: object) -> str:
    """A value as an error message writes it. A position is written as a plain pair."""
    return show(tuple(value) if isinstance(value, Position) else value)
