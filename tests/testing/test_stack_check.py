import re
import sys

import pytest

from ratmaze import (
    ArrayStack,
    ListStack,
    MazeTypeError,
)
from ratmaze.testing import check_stack


class CorrectStack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()

    def peek(self):
        return self.items[-1]

    def clear(self):
        self.items.clear()

    def __len__(self):
        return len(self.items)


def broken(**members):
    """A stack class in which these members replace the correct ones."""
    return type("Broken", (CorrectStack,), members)


def pop_by_value(self):
    top = self.items[-1]
    self.items.remove(top)
    return top


def holding_only(capacity):
    return broken(push=lambda self, item: len(self) < capacity and self.items.append(item))


@pytest.mark.parametrize(
    ("factory", "calls"),
    [
        (broken(pop=lambda self: self.items.pop() if self.items else None), 1),
        (broken(clear=lambda self: None), 3),
        (broken(push=lambda self, item: item in self.items or self.items.append(item)), 4),
        (broken(push=lambda self, item: item and self.items.append(item)), 2),
        (broken(push=lambda self, item: item is None or self.items.append(item)), 2),
        (broken(push=lambda self, x: (x == 0 and len(self)) or self.items.append(x)), 3),
        (broken(pop=pop_by_value), 5),
        (broken(items=[], __init__=lambda self: None), 2),
        (broken(peek=CorrectStack.pop), 3),
        (broken(peek=None), 1),
        (holding_only(16), 18),
        (holding_only(32), 34),
    ],
)
def test_a_broken_stack_is_caught_in_a_few_calls(factory, calls):
    with pytest.raises(AssertionError, match=r"expected .*, but got") as first:
        check_stack(factory)
    code = re.findall(r"^    (.*)", str(first.value), re.MULTILINE)
    assert len([line for line in code if "Broken()" not in line]) <= calls
    assert code[0] == "stack = Broken()"
    exec("\n".join(code[:-1]), {"Broken": broken()})
    with pytest.raises(AssertionError) as second:
        check_stack(factory)
    assert str(first.value) == str(second.value)


def test_a_push_may_return_false_when_the_stack_is_full():
    assert check_stack(holding_only(3), capacity=3) is None


def test_a_correct_stack_passes():
    assert check_stack(CorrectStack) is None


@pytest.mark.parametrize(
    ("factory", "capacity", "message"),
    [
        (ListStack, 3, "expected an error, as the stack is full"),
        (lambda: ArrayStack(2), 3, "expected no error, but got StackFullError"),
        (lambda: ArrayStack(2), None, r"stack = factory\(\)"),
    ],
)
def test_capacity(factory, capacity, message):
    with pytest.raises(AssertionError, match=message):
        check_stack(factory, capacity=capacity)


def test_a_stack_in_place_of_a_factory():
    with pytest.raises(MazeTypeError, match="a new stack on each call"):
        check_stack(ListStack())


def test_a_stack_that_cannot_be_made_or_that_exits_is_a_failure_like_any_other():
    class NeedsASize(ListStack):
        def __init__(self, size):
            pass

    class Exits(ListStack):
        def pop(self):
            return super().pop() if self else sys.exit("underflow")

    with pytest.raises(AssertionError, match=r"NeedsASize\(\)\n\nexpected a stack, but got TypeE"):
        check_stack(NeedsASize)
    with pytest.raises(AssertionError, match=r"expected an IndexError.* but got SystemExit"):
        check_stack(Exits)
