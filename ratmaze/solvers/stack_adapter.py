"""The depth-first loop's view of its stack.

The loop speaks the language of a list of cells, since nothing is faster than a real one. A user's
stack of positions stands behind an adapter.
"""

from typing import Protocol

from ratmaze._core.checks import show
from ratmaze.cells import position_of
from ratmaze.errors import FaultyStackError
from ratmaze.geometry import Position
from ratmaze.stack import ArrayStack, ListStack, Stack

_DUTIES = {
    "clear": "remove every item",
    "push": "put the item on top",
    "pop": "remove the top item and return it",
    "peek": "return the top item and leave it there",
}
_OUR_STACKS: set[type] = {ListStack, ArrayStack}


class Trail(Protocol):
    def append(self, cell: int, /) -> None: ...
    def pop(self) -> int: ...
    def __len__(self) -> int: ...
    def __getitem__(self, top: int, /) -> int: ...


def trail_on(stack: Stack[Position], cells: list[int], width: int) -> Trail:
    """A trail that keeps the path both in `cells` and on the stack, which it clears first."""
    is_ours = type(stack) in _OUR_STACKS
    return _StackTrail(stack if is_ours else _CheckedStack(stack), cells, width)


class _StackTrail:
    def __init__(self, stack: "Stack[Position] | _CheckedStack", cells: list[int], width: int):
        stack.clear()
        self._stack = stack
        self._cells = cells
        self._width = width

    def append(self, cell: int) -> None:
        self._stack.push(position_of(cell, self._width))
        self._cells.append(cell)

    def pop(self) -> int:
        self._stack.pop()
        return self._cells.pop()

    def __len__(self) -> int:
        return len(self._cells)

    def __getitem__(self, top: int) -> int:
        return self._cells[top]


class _CheckedStack:
    """Holds a user's stack to the protocol, by comparing it with a list after every change."""

    def __init__(self, stack: Stack[Position]) -> None:
        self._stack = stack
        self._due: list[Position] = []
        self._events = 0

    def clear(self) -> None:
        self._stack.clear()
        self._check_state("clear", "")

    def push(self, item: Position) -> None:
        self._events += 1
        self._stack.push(item)
        self._due.append(item)
        self._check_state("push", item)

    def pop(self) -> None:
        self._events += 1
        given, due = self._stack.pop(), self._due.pop()
        if not (isinstance(given, tuple) and given == due):
            raise self._fault("pop()", given, due, f"pop() must {_DUTIES['pop']}")
        self._check_state("pop", "")

    def _check_state(self, change: str, item: object) -> None:
        """The fault may lie with the method that shows it, or with the change before."""
        due, duty = self._due, f"{change}() must {_DUTIES[change]}"
        if (size := self._stack.__len__()) != len(due):  # len() has errors of its own
            method = f"after {change}({_plain(item) if item else ''}), __len__()"
            raise self._fault(method, size, len(due), f"{duty}, and __len__() must count the items")
        if not due:
            return
        if not (isinstance(top := self._stack.peek(), tuple) and top == due[-1]):
            method = f"after {change}({_plain(item) if item else ''}), peek()"
            raise self._fault(method, top, due[-1], f"{duty}, and peek() must {_DUTIES['peek']}")
        if (size := self._stack.__len__()) != len(due):
            raise self._fault(
                "after peek(), __len__()", size, len(due), f"peek() must {_DUTIES['peek']}"
            )

    def _fault(self, method: str, given: object, due: object, duty: str) -> FaultyStackError:
        return FaultyStackError(
            f"{type(self._stack).__name__} broke the Stack protocol at event {self._events}: "
            f"{method} gave {_plain(given)}, but it should have been {_plain(due)}; {duty}"
        )


def _plain(value: object) -> str:
    return show(tuple(value) if isinstance(value, Position) else value)
