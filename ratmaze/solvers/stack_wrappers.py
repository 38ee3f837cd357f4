"""The depth-first loop's view of a stack, or of a search that is traced.

The loop keeps its path in a list of cells, since nothing is faster than a real one. A `Trail` is
such a list that does more at each change.
"""

from array import array
from typing import SupportsIndex

from ratmaze._guards.checks import show
from ratmaze.cells import position_of
from ratmaze.errors import FaultyStackError
from ratmaze.geometry import Position
from ratmaze.stack import ArrayStack, ListStack, Stack

_DUTIES = {
    "clear": "remove every item",
    "push": "put the item on top",
    "pop": "remove the top item and return it",
    "peek": "return the top item and leave it there",
    "__len__": "count the items",
}
_OUR_STACKS: set[type] = {ListStack, ArrayStack}


class Trail(list[int]):
    """Notes each change to the path, and makes it on the stack too, if there is one.

    A stack of the user's own is held to the protocol, by comparing it with a list each time.
    """

    __slots__ = "_due", "_is_ours", "_stack", "_width", "events"

    def __init__(self, stack: Stack[Position] | None, width: int) -> None:
        #: Each push as its cell, and each pop as minus its cell. The last may be one that failed.
        self.events = array("i")
        self._stack, self._width = stack, width
        self._is_ours = type(stack) in _OUR_STACKS
        self._due: list[Position] = []

    def clear(self) -> None:
        super().clear()
        if self._stack is not None:
            self._stack.clear()
            self._check(self._stack, "clear")

    def append(self, cell: int) -> None:
        self.events.append(cell)
        list.append(self, cell)  # super() would take as long as all the rest
        if self._stack is not None:
            self._stack.push(item := position_of(cell, self._width))
            if not self._is_ours:
                self._due.append(item)
                self._check(self._stack, "push")

    def pop(self, index: SupportsIndex = -1) -> int:
        self.events.append(-(cell := list.pop(self, index)))
        if self._stack is not None:
            given = self._stack.pop()
            if not self._is_ours:
                due = self._due.pop()
                if not (isinstance(given, tuple) and given == due):
                    raise self._fault("pop()", given, due, f"pop() must {_DUTIES['pop']}")
                self._check(self._stack, "pop")
        return cell

    def _check(self, stack: Stack[Position], change: str) -> None:
        """The fault may lie with the method that shows it, or with the change before."""
        if (size := stack.__len__()) != len(self):  # len() has errors of its own
            raise self._fault_after(change, "__len__", size, len(self))
        if not self:
            return
        top, due = stack.peek(), self._due[-1]
        if not (isinstance(top, tuple) and top == due):
            raise self._fault_after(change, "peek", top, due)
        if (size := stack.__len__()) != len(self):
            duty = f"peek() must {_DUTIES['peek']}"
            raise self._fault("after peek(), __len__()", size, len(self), duty)

    def _fault_after(
        self, change: str, method: str, given: object, due: object
    ) -> FaultyStackError:
        item = _plain(self._due[-1]) if change == "push" else ""
        duties = f"{change}() must {_DUTIES[change]}, and {method}() must {_DUTIES[method]}"
        return self._fault(f"after {change}({item}), {method}()", given, due, duties)

    def _fault(self, method: str, given: object, due: object, duty: str) -> FaultyStackError:
        return FaultyStackError(
            f"{type(self._stack).__name__} broke the Stack protocol at event {len(self.events)}: "
            f"{method} gave {_plain(given)}, but it should have been {_plain(due)}; {duty}"
        )


def _plain(value: object) -> str:
    return show(tuple(value) if isinstance(value, Position) else value)
