"""The exceptions. Each derives from RatMazeError and from the matching built-in exception.

A message names an option by calling `option`, so that the library can say ``start=`` while the
command says ``--start``.
"""

from collections.abc import Callable, Mapping
from contextvars import ContextVar

#: The options whose value is a row and a column.
POSITION_OPTIONS = ("start", "goal", "start_pixel", "goal_pixel")


def _as_keyword(name: str, value: object) -> str:
    if name == "legend" and isinstance(value, Mapping):
        roles = (
            f"{role}=..." if symbols is ... else f"{role}={symbols!r}"
            for role, symbols in value.items()
        )
        return f"legend=Legend({', '.join(roles)})"
    if value is ...:
        return f"{name}=(row, col)" if name in POSITION_OPTIONS else f"{name}="
    return f"{name}={value!r}"


#: The function that `option` calls. The command replaces it with one that writes flags.
OPTION_FORMATTER = ContextVar[Callable[[str, object], str]]("option_formatter", default=_as_keyword)


def option(name: str, value: object = ...) -> str:
    """An option as the user would write it, with a suggested value if one is given.

    The value of ``legend`` maps roles to their symbols, or to ``...`` for the user to fill in.
    """
    return OPTION_FORMATTER.get()(name, value)


class RatMazeError(Exception):
    """The base of every error that ratmaze raises."""


class MazeValueError(RatMazeError, ValueError):
    """An argument has the right type, but its value cannot be used."""


class MazeTypeError(RatMazeError, TypeError):
    """An argument has the wrong type."""


class ParseError(MazeValueError):
    """A text or a file is not a maze, or could mean more than one maze."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message, line, column)
        #: The line of the text, from 1; ``None`` for a picture.
        self.line = line
        #: The column of that line, from 1; ``None`` for a picture.
        self.column = column

    @property
    def message(self) -> str:
        """The place and the cause, the same as ``str(error)``."""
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
    """A stack that you passed in does not follow the :class:`Stack` protocol."""


class UnreachableError(RatMazeError, KeyError):
    """A position is not in a distance map, because no path reaches it."""

    __str__ = Exception.__str__  # KeyError would put the message in quotes
