"""Hold a stack against a list."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple

from ratmaze._guards import checks
from ratmaze.errors import MazeTypeError
from ratmaze.stack import Stack
from ratmaze.testing.shrinking import FAILURES, check_cases

_NAMES = ("stack", "other")
# Items repeat, and some are false, since a stack must not look at what it holds.
_ITEMS = (1, 2, 3, 0, None, (0, 0), (0, 1), "a")
_METHODS = ("push", "pop", "peek", "__len__", "clear")
_DEEPEST = 300


class _Call(NamedTuple):
    stack: int
    method: str
    item: object = None

    def __str__(self) -> str:
        if self.method == "__len__":
            return f"len({_NAMES[self.stack]})"
        return f"{_NAMES[self.stack]}.{self.method}({repr(self.item) * (self.method == 'push')})"


def check_stack(factory: Callable[[], Stack[Any]], *, capacity: int | None = None) -> None:
    """Check that the stacks that ``factory()`` makes behave as a list does.

    It makes runs of all five methods, with repeated items, two stacks alive at once, and up to 300
    items. They are the same on every call, and it writes no file.

    :param capacity: The most items that a fixed stack holds. A push past that must raise an error
        and change nothing.
    :raises AssertionError: With the shortest failing run as code to paste, and what was expected.

    >>> check_stack(ListStack)
    >>> check_stack(lambda: ArrayStack(5), capacity=5)
    """
    if not callable(factory):
        raise MazeTypeError(
            f"factory must make a new stack on each call, not be {checks.show(factory)}; pass a "
            "class such as ListStack, or a function such as lambda: ArrayStack(5)"
        )
    if capacity is not None:
        capacity = checks.whole("capacity", capacity, least=0)
    check_cases(_runs(capacity), _shorter, partial(_report, factory, capacity))


def _runs(capacity: int | None) -> Iterator[list[_Call]]:
    rng = Random(0)
    for length in range(1, 400):
        methods = rng.choices(_METHODS, weights=(8, 4, 2, 2, 1), k=length // 8 + 1)
        yield [_Call(int(rng.random() < 0.3), x, rng.choice(_ITEMS)) for x in methods]
    filling = [_Call(0, "push", number) for number in range(_DEEPEST)]
    emptying = [_Call(0, method) for method in ("__len__", "peek", "pop")] * (_DEEPEST + 1)
    yield [*filling, *emptying, *filling, _Call(0, "clear"), *emptying[:3], *filling, *emptying]
    if capacity is not None:
        yield [*filling[:1] * (capacity + 1), *emptying[:3]]


def _shorter(run: list[_Call]) -> Iterator[list[_Call]]:
    """The run with a stretch left out, the longest stretches first."""
    for power in reversed(range(len(run).bit_length())):
        for first in range(0, len(run), 2**power):
            yield run[:first] + run[first + 2**power :]


def _report(factory: Callable[[], Any], capacity: int | None, run: list[_Call]) -> str | None:
    stacks: dict[int, Any] = {}
    lists: tuple[list[object], ...] = ([], [])
    name = name if (name := getattr(factory, "__name__", "")).isidentifier() else "factory"
    code, fault = "", None
    for call in run:
        if call.stack not in stacks:
            code += f"    {_NAMES[call.stack]} = {name}()\n"
            try:
                stacks[call.stack] = factory()
            except FAILURES as raised:
                return f"{name} fails on this run:\n\n{code}\nexpected a stack, but got {raised!r}"
        code += f"    {call}\n"
        if fault := _fault(stacks[call.stack], lists[call.stack], call, capacity):
            fault = f"{type(stacks[call.stack]).__name__} fails on this run:\n\n{code}\n{fault}"
            break
    # Stacks that share a list would leave items to the next run, which could then not be repeated.
    for stack in stacks.values():
        with suppress(*FAILURES):
            for _ in range(min(len(stack), len(run))):
                stack.pop()
    return fault


def _fault(stack: Any, items: list[object], call: _Call, capacity: int | None) -> str | None:
    """Make a call on a stack and on its list, and say how they differ."""
    method, error = call.method, None
    expected: Any = len(items) if method == "__len__" else None
    if method == "push" and len(items) == capacity:
        error, wanted = Exception, "an error, as the stack is full"
    elif method in ("pop", "peek") and not items:
        error, wanted = IndexError, "an IndexError, as the stack is empty"
    elif method in ("push", "clear"):
        wanted = "no error"
        items.append(call.item) if method == "push" else items.clear()
    else:
        expected = items.pop() if method == "pop" else items[-1] if method == "peek" else expected
        wanted = repr(expected)
    try:
        given = getattr(stack, method)(*[call.item] * (method == "push"))
    except FAILURES as raised:
        is_right, got = error is not None and isinstance(raised, error), repr(raised)
    else:
        is_right = not error and (method in ("push", "clear") or given == expected)
        got = repr(given)
    return None if is_right else f"from {call}, expected {wanted}, but got {got}"
