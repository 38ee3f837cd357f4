"""Read a file up to a size limit, and write a file atomically."""

import os
from typing import IO, Any, TypeAlias

from ratmaze._guards import checks
from ratmaze.errors import MazeTypeError, MazeValueError, ParseError

Path: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 2**30


def read_file(file: Path | IO[bytes] | IO[str]) -> tuple[bytes | str, str]:
    """The contents of a path or an open file, and the suffix of its name."""
    if hasattr(file, "read"):
        name = getattr(file, "name", "")
        return _read_stream(file), suffix_of(name) if isinstance(name, str) else ""
    suffix = suffix_of(file)
    if isinstance(file, str) and "\n" in file:
        raise MazeValueError("load() takes a file's path; for maze text, call parse()")
    with open(file, "rb") as stream:
        _check_length(os.fstat(stream.fileno()).st_size)
        return _read_stream(stream), suffix


def _read_stream(stream: Any) -> bytes | str:
    chunks = [stream.read(0)]  # an empty str or bytes, to join the others with
    length = 0
    try:
        while chunk := stream.read(2**20):
            chunks.append(chunk)
            length += len(chunk)
            _check_length(length)
    except UnicodeDecodeError as error:
        problem = f"the file is not {error.encoding} text; open it with its encoding="
        raise ParseError(problem) from None
    contents: bytes | str = chunks[0].join(chunks)
    return contents


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise ParseError("the file is past the limit of 1 GiB")


def suffix_of(file: object) -> str:
    if not isinstance(file, str | os.PathLike):
        raise MazeTypeError(f"file must be a path, not {checks.show(file)}")
    return os.path.splitext(os.fsdecode(file))[1].lower()


def write_atomically(file: Path, data: bytes) -> None:
    """Write a temporary file and rename it, so that a failure leaves the old file unchanged."""
    try:
        if os.path.exists(file) and not os.path.isfile(file):
            # A pipe or a device has no old contents to keep, and a rename would destroy it.
            with open(file, "wb") as stream:
                stream.write(data)
        else:
            _replace_file(os.path.realpath(file), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(file)) from None


def _replace_file(target: str, data: bytes) -> None:
    temporary = os.path.join(os.path.dirname(target), f".ratmaze-{os.urandom(8).hex()}")
    try:
        with open(temporary, "xb") as stream:
            if os.path.exists(target):
                # A rename would replace even a read-only file, so check that it is writable.
                open(target, "ab").close()
                os.chmod(temporary, os.stat(target).st_mode)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(temporary, target)
    finally:
        if os.path.exists(temporary):
            os.remove(temporary)
