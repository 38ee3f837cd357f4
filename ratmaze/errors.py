"""The exceptions. Each derives from RatMazeError and from the built-in that fits."""


class RatMazeError(Exception):
    """The base of every error that ratmaze raises."""


class MazeValueError(RatMazeError, ValueError):
    """An argument is of the right kind, but its value cannot be used."""


class MazeTypeError(RatMazeError, TypeError):
    """An argument is of the wrong kind."""


class StackFullError(RatMazeError, IndexError):
    """A push onto a fixed stack that has no room left."""


class StackEmptyError(RatMazeError, IndexError):
    """A pop or a peek on an empty stack."""


class UnreachableError(RatMazeError, KeyError):
    """A position that a distance map does not hold."""

    __str__ = Exception.__str__  # KeyError would put the message in quotes
