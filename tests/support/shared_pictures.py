"""Read other people's pictures, each only once for the same options, since some take seconds."""

from functools import cache

from ratmaze import ParseError, read_picture
from support.data import SHARED


def read_any_shape(file, **options):
    return read_picture(file, **options).maze


@cache
def outcome(read, name, **options):
    """The maze that `read` finds in a shared file, or the error with which it refuses the file."""
    try:
        return read(SHARED / name, **options)
    except ParseError as error:
        return error
