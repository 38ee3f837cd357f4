import weakref

import pytest

from ratmaze import ArrayStack, ListStack, MazeValueError, Stack, StackEmptyError, StackFullError
from ratmaze.testing import check_stack


def test_a_list_stack_behaves_as_a_list():
    assert check_stack(ListStack) is None


@pytest.mark.parametrize("capacity", [0, 1, 4, 500])
def test_an_array_stack_behaves_as_a_list_up_to_its_capacity(capacity):
    assert check_stack(lambda: ArrayStack(capacity), capacity=capacity) is None


@pytest.mark.parametrize("stack", [ListStack(), ArrayStack(2)])
def test_errors_and_iteration(stack):
    for method in "pop", "peek":
        with pytest.raises(StackEmptyError, match=method):
            getattr(stack, method)()
    stack.push("a")
    stack.push("b")
    assert list(stack) == ["a", "b"]
    if isinstance(stack, ArrayStack):
        with pytest.raises(StackFullError, match="capacity of 2"):
            stack.push("c")


def test_both_follow_the_protocol():
    assert isinstance(ListStack(), Stack)
    assert isinstance(ArrayStack(1), Stack)
    assert len({ListStack(), ListStack(), ArrayStack(1), ArrayStack(1)}) == 4
    assert issubclass(StackEmptyError, IndexError)
    assert repr(ArrayStack(3)) == "<ArrayStack: 0 of 3 slots used>"


@pytest.mark.parametrize("method", ["pop", "clear"])
def test_an_array_stack_keeps_no_reference_to_a_removed_item(method):
    stack = ArrayStack(2)
    stack.push(set())
    item = weakref.ref(stack.peek())
    getattr(stack, method)()
    assert item() is None


@pytest.mark.parametrize("capacity", [-1, 10**12])
def test_bad_capacity(capacity):
    with pytest.raises(MazeValueError, match="capacity"):
        ArrayStack(capacity)


def test_empty_and_full():
    grows, fixed = ListStack(), ArrayStack(2)
    states = []
    for item in 0, None, "last":
        states.append((grows.is_empty(), fixed.is_empty(), fixed.is_full()))
        grows.push(item)
        if not fixed.is_full():
            fixed.push(item)
    assert states == [(True, True, False), (False, False, False), (False, False, True)]
    assert repr(grows) == "<ListStack: [0, None, 'last']>"
