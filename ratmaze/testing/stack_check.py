"""Compare a stack with a list, and find a short run of calls on which they differ."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple, TypeAlias

from ratmaze._guards import checks
from ratmaze.stack import Stack
from ratmaze.testing.shrinking import CAUGHT_ERRORS, check_cases

# A stack must work for any items, so these include None and 0, and a run pushes each many times.
_ITEMS = (1, 2, 3, 0, None, (0, 0), (0, 1), "a")
_METHODS = ("push", "pop", "peek", "__len__", "clear")
_MAX_ITEMS = 300


class _Call(NamedTuple):
    #: The index of the stack to call, 0 or 1. A run uses two stacks, to catch a class whose
    #: instances share their items.
    stack: int
    method: str
    #: The argument, if the method is ``push``.
    item: object = None

    @property
    def arguments(self) -> list[object]:
        return [self.item] if self.method == "push" else []

    def as_code(self, name: str) -> str:
        if self.method == "__len__":
            return f"len({name})"
        return f"{name}.{self.method}({', '.join(map(repr, self.arguments))})"


_Run: TypeAlias = list[_Call]


def check_stack(factory: Callable[[], Stack[Any]], *, capacity: int | None = None) -> None:
    """Check that the stacks that ``factory()`` makes behave as a list does.

    It makes many *runs*, which are sequences of calls to all five methods. They push repeated
    items, use two stacks at once, and fill a stack with up to 300 items. The runs are the same
    every time, and it writes no file.

    :param capacity: The most items that a fixed stack holds. A push past that must change nothing,
        and raise an error or return ``False``.
    :raises AssertionError: With the shortest failing run as code to paste, and what was expected.

    >>> check_stack(ListStack)
    >>> check_stack(lambda: ArrayStack(5), capacity=5)
    """
    examples = "such as ListStack or lambda: ArrayStack(5)"
    checks.function("factory", factory, f"that makes a new stack on each call, {examples}")
    if capacity is not None:
        capacity = checks.integer("capacity", capacity, minimum=0)
    check_cases(_runs(capacity), _shorter_runs, partial(_describe_failure, factory, capacity))


def _runs(capacity: int | None) -> Iterator[_Run]:
    """Random runs that grow longer, then one with many items, then one that overflows."""
    rng = Random(0)
    for number in range(1, 400):
        methods = rng.choices(_METHODS, weights=(8, 4, 2, 2, 1), k=number // 8 + 1)
        yield [_Call(int(rng.random() < 0.3), method, rng.choice(_ITEMS)) for method in methods]
    fill = [_Call(0, "push", number) for number in range(_MAX_ITEMS)]
    take_one = [_Call(0, "__len__"), _Call(0, "peek"), _Call(0, "pop")]
    take_all = take_one * (_MAX_ITEMS + 1)
    yield [*fill, *take_all, *fill, _Call(0, "clear"), *take_one, *fill, *take_all]
    if capacity is not None:
        yield [_Call(0, "push", 0)] * (capacity + 1) + take_one


def _shorter_runs(run: _Run) -> Iterator[_Run]:
    """The run with some consecutive calls left out, beginning with the largest cuts."""
    for power in reversed(range(len(run).bit_length())):
        for first in range(0, len(run), 2**power):
            yield run[:first] + run[first + 2**power :]


def _describe_failure(factory: Callable[[], Any], capacity: int | None, run: _Run) -> str | None:
    """Make the calls of a run. If one goes wrong, return the run as code, and what was wrong."""
    factory_name = getattr(factory, "__name__", "")
    if not factory_name.isidentifier():
        factory_name = "factory"
    stacks: dict[int, Any] = {}
    models: list[list[object]] = [[], []]  # what each stack should hold
    code = ""
    report = None
    for call in run:
        name = "stack" if call.stack == run[0].stack else "other"
        if call.stack not in stacks:
            code += f"    {name} = {factory_name}()\n"
            try:
                stacks[call.stack] = factory()
            except CAUGHT_ERRORS as error:
                return _report(factory_name, code, f"expected a stack, but got {error!r}")
        stack = stacks[call.stack]
        code += f"    {call.as_code(name)}\n"
        expected = _call_on_model(models[call.stack], call, capacity)
        if wrong_result := _wrong_result(stack, call, expected):
            fault = (
                f"from {call.as_code(name)}, expected {expected.description}, "
                f"but got {wrong_result}"
            )
            report = _report(type(stack).__name__, code, fault)
            break
    # Empty the stacks. If a faulty class shares one list among its instances, the items would stay
    # for the next run, and the code in that run's report would not reproduce its failure.
    for stack in stacks.values():
        with suppress(*CAUGHT_ERRORS):
            for _ in range(min(len(stack), len(run))):
                stack.pop()
    return report


def _report(name: str, code: str, fault: str) -> str:
    return f"{name} fails on this run:\n\n{code}\n{fault}"


class _Expected(NamedTuple):
    """What a call should do."""

    #: The right result, as the report states it.
    description: str
    #: Tells whether a value that the call returns is right.
    accepts: Callable[[object], bool]
    #: The class of error that is right, if there is one.
    error: type[Exception] | None = None


def _call_on_model(model: list[object], call: _Call, capacity: int | None) -> _Expected:
    """Make a call on the list, and return what the stack should do."""
    if call.method == "push" and len(model) == capacity:
        description = "an error, as the stack is full"
        return _Expected(description, lambda result: result is False, Exception)
    if call.method in ("pop", "peek") and not model:
        return _Expected("an IndexError, as the stack is empty", lambda result: False, IndexError)
    if call.method == "push":
        model.append(call.item)
        return _Expected("no error", lambda result: True)
    if call.method == "clear":
        model.clear()
        return _Expected("no error", lambda result: True)
    value: object
    if call.method == "pop":
        value = model.pop()
    elif call.method == "peek":
        value = model[-1]
    else:
        value = len(model)
    return _Expected(repr(value), lambda result: result == value)


def _wrong_result(stack: object, call: _Call, expected: _Expected) -> str | None:
    """Make a call on the stack. Return the repr of its result or its error, if that is wrong."""
    try:
        result = getattr(stack, call.method)(*call.arguments)
    except CAUGHT_ERRORS as error:
        return None if expected.error and isinstance(error, expected.error) else repr(error)
    return None if expected.accepts(result) else repr(result)
