"""Mazes from files, and mazes and drawings to files."""

import os
from typing import IO, Any, TypeAlias, Unpack

from ratmaze._core import checks
from ratmaze._core.advice import Message, Option
from ratmaze._core.extras import require_pillow
from ratmaze._formats.replacing import write_whole
from ratmaze._formats.text.decoding import UTF_8, read_contents
from ratmaze._formats.text.legend import Legend
from ratmaze._formats.writers import encode
from ratmaze.analysis.distances import DistanceMap
from ratmaze.errors import MazeTypeError, MazeValueError, ParseError
from ratmaze.maze import Maze, MazeOptions, check_options
from ratmaze.render import Animation
from ratmaze.solution import Solution

Path: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 2**30
_PICTURE_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp"}
_PICTURE_SUFFIXES |= {".pbm", ".pgm", ".ppm"}
_PICTURE_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")  # for pipes, which have no name


def load(
    file: Path | IO[bytes] | IO[str],
    *,
    legend: Legend | None = None,
    encoding: str = UTF_8,
    cell_size: int | None = None,
    **maze_options: Unpack[MazeOptions],
) -> Maze:
    """Read a maze from a file: any text that :func:`parse` reads, or a picture.

    :param file: A path, or an open file. It holds at most 1 GiB.
    :param legend: The symbols of a text, where they are not the usual ones.
    :param encoding: The encoding of a text, where it is not UTF-8.
    :param cell_size: The pixels a cell of a picture in which no grid is found; for thin walls, the
        pixels from wall to wall. 1 takes the pixels as they are.
    :param maze_options: The keywords of :class:`Maze`. They override what the file brings.
    :raises ParseError: With the place, the cause and what settles it.
    :raises OSError: If the file cannot be read.

    >>> save(Maze([[0, 1], [0, 0]]), "small.txt")
    >>> load("small.txt", diagonals="always")
    <Maze 2 x 2, start (0, 0), goal (1, 1), diagonals always>
    """
    check_options(maze_options)
    data, suffix = _read(file)
    if isinstance(data, bytes) and (
        suffix in _PICTURE_SUFFIXES or data.startswith(_PICTURE_SIGNATURES)
    ):
        if legend is not None or encoding != UTF_8 or "wall" in maze_options:
            raise MazeValueError(
                "a legend, an encoding and wall=0 are for text, but this is a picture"
            )
        require_pillow()
        from ratmaze._formats.picture.reading import read_picture

        size = None if cell_size is None else checks.whole("cell_size", cell_size)
        return read_picture(data, size, maze_options)
    if cell_size is not None:
        raise MazeValueError(Message(Option("cell_size"), " is for pictures, and this is text"))
    return read_contents(data, suffix, encoding, legend, maze_options)


def _read(file: Path | IO[bytes] | IO[str]) -> tuple[bytes | str, str]:
    if hasattr(file, "read"):
        name = getattr(file, "name", "")
        return _read_stream(file), _suffix(name) if isinstance(name, str) else ""
    suffix = _suffix(file)
    if isinstance(file, str) and "\n" in file:
        raise MazeValueError("load() takes a file's path; for maze text, call parse()")
    with open(file, "rb") as stream:
        _check_length(os.fstat(stream.fileno()).st_size)
        return _read_stream(stream), suffix


def _read_stream(stream: Any) -> bytes | str:
    chunks, length = [stream.read(0)], 0
    while chunk := _read_chunk(stream):
        chunks.append(chunk)
        _check_length(length := length + len(chunk))
    whole: bytes | str = chunks[0].join(chunks)
    return whole


def _read_chunk(stream: Any) -> bytes | str:
    try:
        chunk: bytes | str = stream.read(2**20)
    except UnicodeDecodeError as error:
        raise ParseError(
            f"the file is not {error.encoding} text; open it with its encoding="
        ) from None
    return chunk


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise ParseError("the file is past the limit of 1 GiB")


def _suffix(file: object) -> str:
    if not isinstance(file, str | os.PathLike):
        raise MazeTypeError(f"file must be a path, not {checks.show(file)}")
    return os.path.splitext(os.fsdecode(file))[1].lower()


def save(
    subject: Maze | Solution | DistanceMap | Animation, file: Path, **drawing_options: Any
) -> None:
    """Write a maze or a drawing to a file, in the format that its suffix names.

    A maze saved as ``.txt``, ``.csv`` or ``.json`` loads back equal. ``.svg`` and ``.png`` are
    pictures of a maze, a solution or a distance map. ``.html`` and ``.gif`` are replays, of an
    animation or a maze. If the save fails, a file that was there is left whole.

    :param drawing_options: The keywords of the function in :mod:`ratmaze.render` that draws the
        format.
    :raises MazeValueError: If the format would lose part of the maze; ``.json`` holds all of it.
    :raises OSError: If the file cannot be written.

    >>> maze = Maze.blank(2, 2, diagonals="always")
    >>> save(maze, "slanted.json")
    >>> load("slanted.json") == maze
    True
    """
    write_whole(file, encode(subject, _suffix(file), drawing_options))
