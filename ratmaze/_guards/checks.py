"""Checks of simple arguments, shared so that all functions give the same error messages.

Each check takes the name of the argument, for the message, and raises if the value is not valid.
"""

import operator
import reprlib
from collections.abc import Collection
from numbers import Real
from typing import Any, TypeVar

from ratmaze.errors import MazeTypeError, MazeValueError

T = TypeVar("T")

MAX_CELLS = 100_000_000


def show(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"  # repr raises on very long integers
    return reprlib.repr(value)


def printable(text: str) -> str:
    """Escape control characters, so that a terminal shows them instead of acting on them."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def counted(number: int, noun: str, spec: str = "") -> str:
    """Such as "1 step" or "2 steps", with the number in the format `spec`."""
    ending = "" if number == 1 else "s"
    return f"{number:{spec}} {noun}{ending}"


def integer(name: str, value: Any, minimum: int | None = 1) -> int:
    """The value as an int. It must be at least `minimum`, unless that is None."""
    try:
        number = operator.index(value)
    except TypeError:
        raise MazeTypeError(f"{name} must be an integer, not {show(value)}") from None
    if minimum is not None and number < minimum:
        raise MazeValueError(f"{name} must be at least {minimum}, not {show(number)}")
    return number


def within(name: str, value: Any, minimum: float, maximum: float) -> float:
    """The value as an int or a float. Both bounds are inclusive."""
    if not isinstance(value, Real):
        raise MazeTypeError(f"{name} must be a number, not {show(value)}")
    # NumPy would compare in the value's own type, which the bounds may overflow.
    number: Any = value.item() if hasattr(value, "item") else value
    if not minimum <= number <= maximum:
        raise MazeValueError(f"{name} must be from {minimum} to {maximum}, not {show(value)}")
    try:
        return number if isinstance(number, int) else float(number)
    except OverflowError:  # a fraction may be too large for a float
        return int(number)


def is_bit(value: object) -> bool:
    """Whether a value is 0 or 1, as ``1.0``, ``True`` and NumPy's scalars may be."""
    try:
        return value in {0, 1}
    except TypeError:
        return False


def bit(name: str, value: object) -> bool:
    if not is_bit(value):
        raise MazeValueError(f"{name} must be 0 or 1, not {show(value)}")
    return bool(value)


def choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(map(repr, choices))
        raise MazeValueError(f"{name} must be one of {listed}, not {show(value)}")
    return value


def instance(name: str, value: object, kind: type[T], advice: str = "") -> T:
    if not isinstance(value, kind):
        raise MazeTypeError(f"{name} must be a {kind.__name__}, not {show(value)}{advice}")
    return value


def function(name: str, value: object, purpose: str) -> None:
    """Check that the value is callable. `purpose` continues "must be a function ..."."""
    if not callable(value):
        raise MazeTypeError(f"{name} must be a function {purpose}, not {show(value)}")


def implements(name: str, value: object, methods: Collection[str], example: str) -> None:
    """Check that the value is an object that has all the `methods`."""
    if isinstance(value, type):
        raise MazeTypeError(
            f"{name} must be an object, such as {example}, not the class {value.__name__}; "
            "call the class to make one"
        )
    if isinstance(value, str):
        raise MazeTypeError(f"{name} must be an object, not the name {show(value)}; pass {example}")
    missing = [f"{method}()" for method in methods if not _has_method(value, method)]
    if missing:
        raise MazeTypeError(
            f"{name} is {show(value)}, which has no method {' or '.join(missing)}; "
            f"add what is missing, or pass {example}"
        )


def _has_method(value: object, name: str) -> bool:
    # getattr on the object would run a property.
    is_property = isinstance(getattr(type(value), name, None), property)
    return not is_property and callable(getattr(value, name, None))


def size(rows: Any, cols: Any) -> tuple[int, int]:
    """A maze's shape as two ints. It must have at most `MAX_CELLS` cells."""
    rows = integer("rows", rows)
    cols = integer("cols", cols)
    if rows * cols > MAX_CELLS:
        raise MazeValueError(
            f"{show(rows)} x {show(cols)} cells is past the limit of {MAX_CELLS:,}; "
            "use a smaller maze"
        )
    return rows, cols
