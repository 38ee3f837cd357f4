"""Errors for the names that a new user may guess. Each suggests the right name.

A suggestion is better than an alias, which every reader would have to learn.
"""

import inspect
from collections.abc import Callable, Collection, Mapping
from typing import Any, NoReturn, TypeVar

from ratmaze.errors import MazeTypeError

Function = TypeVar("Function", bound=Callable[..., Any])


class WrongAttribute:
    """An attribute that does not exist, and whose error says what to use instead.

    This is a descriptor because ``__getattr__`` would slow down every attribute of its class.
    """

    def __init__(self, advice: str) -> None:
        self._advice = advice

    def __set_name__(self, owner: type, name: str) -> None:
        self._message = f"a {owner.__name__} has no attribute {name!r}; {self._advice}"

    def __get__(self, instance: object, owner: type) -> NoReturn:
        # Without name=, Python would add its own suggestion, which is this same attribute.
        raise AttributeError(self._message, name="")


def real_attributes(instance: object) -> list[str]:
    """The result for ``__dir__``, so that an editor does not offer a `WrongAttribute`."""
    members = vars(type(instance))
    names = object.__dir__(instance)
    return [name for name in names if not isinstance(members.get(name), WrongAttribute)]


def unknown_option(name: str, known: Collection[str], advice: Mapping[str, str]) -> MazeTypeError:
    """The error for an unknown keyword. `advice` maps likely guesses to what to use instead."""
    from difflib import get_close_matches  # slow to import

    if name in advice:
        return MazeTypeError(f"there is no option {name}=; {advice[name]}")
    if similar := get_close_matches(name, known, n=1, cutoff=0.75):
        return MazeTypeError(f"there is no option {name}=; did you mean {similar[0]}=?")
    return MazeTypeError(f"there is no option {name}=; the options are {', '.join(known)}")


def hide_catch_alls(function: Function) -> Function:
    """Leave catch-all parameters such as ``*_unnamed`` out of the signature that ``help`` shows.

    They exist only so that a wrong call gets a better error than Python's own.
    """
    signature = inspect.signature(function)
    shown = [each for each in signature.parameters.values() if not each.name.startswith("_")]
    function.__signature__ = signature.replace(parameters=shown)  # type: ignore[attr-defined]
    return function
