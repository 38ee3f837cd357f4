import weakref

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from ratmaze import ArrayStack, ListStack, MazeValueError, Stack, StackEmptyError, StackFullError


class StacksAgainstAList(RuleBasedStateMachine):
    @initialize(capacity=st.none() | st.integers(0, 4))
    def make(self, capacity):
        self.capacity, self.model = capacity, []
        self.stack = ListStack() if capacity is None else ArrayStack(capacity)

    @rule(item=st.none() | st.integers())
    def push(self, item):
        if len(self.model) == self.capacity:
            with pytest.raises(StackFullError, match=f"capacity of {self.capacity}"):
                self.stack.push(item)
        else:
            self.stack.push(item)
            self.model.append(item)

    @rule(method=st.sampled_from(["pop", "peek"]))
    def take(self, method):
        if self.model:
            expected = self.model.pop() if method == "pop" else self.model[-1]
            assert getattr(self.stack, method)() == expected
        else:
            with pytest.raises(StackEmptyError, match=method):
                getattr(self.stack, method)()

    @rule()
    def clear(self):
        self.stack.clear()
        self.model.clear()

    @invariant()
    def agree(self):
        assert list(self.stack) == self.model
        assert len(self.stack) == len(self.model)
        assert getattr(self.stack, "capacity", None) == self.capacity


TestStacks = StacksAgainstAList.TestCase


def test_both_follow_the_protocol():
    assert isinstance(ListStack(), Stack)
    assert isinstance(ArrayStack(1), Stack)
    assert len({ListStack(), ListStack(), ArrayStack(1), ArrayStack(1)}) == 4
    assert issubclass(StackEmptyError, IndexError)
    assert repr(ArrayStack(3)) == "<ArrayStack: 0 of 3 slots used>"


@pytest.mark.parametrize("method", ["pop", "clear"])
def test_an_array_stack_lets_go_of_its_items(method):
    stack = ArrayStack(2)
    stack.push(set())
    item = weakref.ref(stack.peek())
    getattr(stack, method)()
    assert item() is None


@pytest.mark.parametrize("capacity", [-1, 10**12])
def test_bad_capacity(capacity):
    with pytest.raises(MazeValueError, match="capacity"):
        ArrayStack(capacity)
