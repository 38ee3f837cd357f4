"""Messages that name options as data, so that the library can say ``start=`` and the command
``--start``.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

# What stands for a value that the user must choose.
_FORMS = {"start": "(row, col)", "goal": "(row, col)"}
_FORMS |= {"start_pixel": "(row, col)", "goal_pixel": "(row, col)"}


class Option(NamedTuple):
    """An option that a message names, with the value that it advises, if there is one.

    The value of ``legend`` maps roles to their symbols, or to ``...`` for the user to fill in.
    """

    name: str
    value: object = ...


class Message(str):
    """A message in the library's words, which keeps its parts so that it can be worded again."""

    parts: tuple[str | Option, ...]

    def __new__(cls, *parts: str | Option) -> "Message":
        message = super().__new__(cls, "".join(worded(part, as_keyword) for part in parts))
        message.parts = parts
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, self.parts


def worded(message: str | Option, word_option: Callable[[Option], str]) -> str:
    """The message, with each of its options in the caller's words."""
    if isinstance(message, Message):
        return "".join(worded(part, word_option) for part in message.parts)
    return word_option(message) if isinstance(message, Option) else message


def as_keyword(option: Option) -> str:
    name, value = option
    if name == "legend" and isinstance(value, Mapping):
        roles = (f"{role}={'...' if x is ... else repr(x)}" for role, x in value.items())
        return f"legend=Legend({', '.join(roles)})"
    return f"{name}={_FORMS.get(name, '') if value is ... else repr(value)}"
