"""The exceptions. Each derives from RatMazeError and from the built-in that fits."""

from ratmaze._core.advice import Message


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
