"""The exceptions, each derived from RatMazeError and from the built-in that fits.

A message names an option by calling `option`, so that the library can say ``start=`` and the
command ``--start``.
"""

from collections.abc import Callable, Mapping
from contextvars import ContextVar

#: The options whose value is a row and a column.
POSITION_OPTIONS = ("start", "goal", "start_pixel", "goal_pixel")


def _as_keyword(name: str, value: object) -> str:
    if name == "legend" and isinstance(value, Mapping):
        roles = (f"{role}={'...' if x is ... else repr(x)}" for role, x in value.items())
        return f"legend=Legend({', '.join(roles)})"
    if value is ...:
        return f"{name}=(row, col)" if name in POSITION_OPTIONS else f"{name}="
    return f"{name}={value!r}"


#: The command sets this while it runs.
OPTION_FORMATTER = ContextVar[Callable[[str, object], str]]("wording", default=_as_keyword)


def option(name: str, value: object = ...) -> str:
    """An option as the user would write it, with the value that is advised, if there is one.

    The value of ``legend`` maps roles to their symbols, or to ``...`` for the user to fill in.
    """
    return OPTION_FORMATTER.get()(name, value)


class RatMazeError(Exception):
    """The base of every error that ratmaze raises."""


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
        """The place and the cause, as ``str`` gives them."""
        place = f"line {self.line}, column {self.column}: " if self.line else ""
        return f"{place}{self.args[0]}"

    def __str__(self) -> str:
        return self.message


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
