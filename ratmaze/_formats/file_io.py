"""Read the whole of a file or a stream, up to a limit."""

import os
from typing import IO, Any, TypeAlias

from ratmaze._core import checks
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
    chunks, length = [stream.read(0)], 0
    try:
        while chunk := stream.read(2**20):
            chunks.append(chunk)
            _check_length(length := length + len(chunk))
    except UnicodeDecodeError as error:
        problem = f"the file is not {error.encoding} text; open it with its encoding="
        raise ParseError(problem) from None
    whole: bytes | str = chunks[0].join(chunks)
    return whole


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise ParseError("the file is past the limit of 1 GiB")


def suffix_of(file: object) -> str:
    if not isinstance(file, str | os.PathLike):
        raise MazeTypeError(f"file must be a path, not {checks.show(file)}")
    return os.path.splitext(os.fsdecode(file))[1].lower()
