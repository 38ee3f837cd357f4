"""The private stack of a compiled depth-first search: an array and the number of items in it.

Numba cannot compile a subclass of ``list``. It can compile a *structref*, which is a mutable record
with named fields. The functions below give one the methods of the `Stack` protocol, so `backtrack`
compiles as it is written.
"""

from collections.abc import Callable
from typing import Any

import numpy
from numba import types
from numba.experimental import structref
from numba.extending import overload, overload_method, register_jitable


@structref.register
class _StackType(types.StructRef):
    pass


_FIELDS = [("items", types.int32[::1]), ("size", types.uint32)]
_STACK_TYPE = _StackType(_FIELDS)  # type: ignore[no-untyped-call]


@register_jitable
def new_stack(capacity: int) -> Any:
    """An empty stack. Nothing checks its bounds, so the capacity must be enough."""
    stack: Any = structref.new(_STACK_TYPE)  # type: ignore[call-arg]
    stack.items = numpy.empty(capacity, numpy.int32)
    stack.size = 0
    return stack


# Numba calls each of these with the types of the arguments, and compiles the function returned.


@overload_method(_StackType, "push", inline="always")
def _push(stack: Any, cell: Any) -> Callable[..., None]:
    def push(stack: Any, cell: Any) -> None:
        stack.items[stack.size] = cell
        stack.size += 1

    return push


@overload_method(_StackType, "pop", inline="always")
def _pop(stack: Any) -> Callable[..., int]:
    def pop(stack: Any) -> Any:
        stack.size -= 1
        return stack.items[stack.size]

    return pop


@overload_method(_StackType, "peek", inline="always")
def _peek(stack: Any) -> Callable[..., int]:
    def peek(stack: Any) -> Any:
        return stack.items[stack.size - 1]

    return peek


@overload_method(_StackType, "clear", inline="always")
def _clear(stack: Any) -> Callable[..., None]:
    def clear(stack: Any) -> None:
        stack.size = 0

    return clear


@overload(bool, inline="always")
def _has_items(stack: Any) -> Callable[..., bool] | None:
    def has_items(stack: Any) -> Any:
        return stack.size > 0

    return has_items if isinstance(stack, _StackType) else None
