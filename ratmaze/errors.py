"""The exceptions, each derived from RatMazeError and from the built-in that fits.

Their messages name options as data, so that the library can say ``start=`` and the command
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


class RatMazeError(Exception):
    """The base of every error that ratmaze raises."""

    @property
    def message(self) -> str:
        """What ``str`` gives, with the options that it names still held as data."""
        return self.args[0] if len(self.args) == 1 and isinstance(self.args[0], str) else str(self)


class MazeValueError(RatMazeError, ValueError):
    """An argument is of the right kind, but its value cannot be used."""


class MazeTypeError(RatMazeError, TypeError):
    """An argument is of the wrong kind."""


class ParseError(MazeValueError):
    """Text or a file that does not settle on one maze."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message, line, column)
        #: The line of the text, from 1; ``None`` for a picture.
        self.line = line
        #: The column of that line, from 1; ``None`` for a picture.
        self.column = column

    @property
    def message(self) -> str:
        place = f"line {self.line}, column {self.column}: " if self.line else ""
        return Message(place, self.args[0])

    def __str__(self) -> str:
        return str(self.message)


class MissingExtraError(RatMazeError, ImportError):
    """A feature needs an optional package that is not installed."""


class StackFullError(RatMazeError, IndexError):
    """A push onto a fixed stack that has no room left."""


class StackEmptyError(RatMazeError, IndexError):
    """A pop or a peek on an empty stack."""


class FaultyStackError(RatMazeError, ValueError):
    """A stack of your own gave something other than the :class:`Stack` protocol promises."""


class UnreachableError(RatMazeError, KeyError):
    """A position that a distance map does not hold."""

    __str__ = Exception.__str__  # KeyError would put the message in quotes
