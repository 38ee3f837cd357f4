"""The public functions that read and write files: `load`, `read_picture` and `save`."""

from collections.abc import Iterable
from typing import IO, Unpack

from ratmaze._formats.file_io import Path, read_file, suffix_of, write_atomically
from ratmaze._formats.picture.file_types import is_picture
from ratmaze._formats.picture.request import Request, checked_request
from ratmaze._formats.save_options import SaveOptions
from ratmaze._formats.text.legend import Legend
from ratmaze._formats.text.parsing import UTF_8, read_contents
from ratmaze._formats.writers import encode
from ratmaze._guards.extras import require_pillow
from ratmaze._maze_options import MazeOptions, check_options
from ratmaze.carving_record import Carving
from ratmaze.crowd import Crowd
from ratmaze.errors import MazeValueError, option
from ratmaze.geometry import PositionLike
from ratmaze.maze import Maze
from ratmaze.picture import Picture
from ratmaze.render import Animation
from ratmaze.render.subjects import Subject
from ratmaze.solvers.trace import Trace


def load(
    file: Path | IO[bytes] | IO[str],
    *,
    legend: Legend | None = None,
    encoding: str = UTF_8,
    cell_size: int | None = None,
    threshold: int | None = None,
    **maze_options: Unpack[MazeOptions],
) -> Maze:
    """Read a maze from a file: any text that :func:`parse` reads, or a picture of a grid.

    For a picture of any other shape, or to draw on it, use :func:`read_picture`.

    :param file: A path, or an open file. The size limit is 1 GiB.
    :param legend: The symbols of a text file, if they are not the usual ones.
    :param encoding: The encoding of a text file, if it is not UTF-8.
    :param cell_size: The width of a cell in pixels, for a picture whose grid is not found
        automatically. With thin walls, it is the distance from one wall to the next. With 1, each
        pixel is a cell. A size that does not fit the picture is an error.
    :param threshold: A grey level from 0 to 255. In a picture, darker pixels are wall, and the
        others are floor.
    :param maze_options: The keywords of :class:`Maze`. They override the file's own settings. For
        a picture, ``wall=0`` means light walls on a dark floor.
    :raises ParseError: If the file is not a maze, or is ambiguous. The message gives the place, the
        cause and how to fix it.
    :raises OSError: If the file cannot be read.

    >>> save(Maze([[0, 1], [0, 0]]), "small.txt")
    >>> load("small.txt", diagonals="always")
    <Maze 2 x 2, start (0, 0), goal (1, 1), diagonals always>
    """
    check_options(maze_options)
    data, suffix = read_file(file)
    if isinstance(data, bytes) and is_picture(data, suffix):
        other_encoding = None if encoding == UTF_8 else encoding
        _refuse_options(
            "is for text, and this is a picture", legend=legend, encoding=other_encoding
        )
        return _read_picture(data, checked_request(maze_options, cell_size, threshold)).maze
    _refuse_options("is for pictures, and this is text", cell_size=cell_size, threshold=threshold)
    return read_contents(data, suffix, encoding, legend, maze_options)


def read_picture(
    file: Path | IO[bytes],
    *,
    start_pixel: PositionLike | None = None,
    goal_pixel: PositionLike | None = None,
    cell_size: int | None = None,
    threshold: int | None = None,
    **maze_options: Unpack[MazeOptions],
) -> Picture:
    """Read a picture of a maze of any shape, so that its path can be drawn on it.

    If the picture shows a grid, the maze is the same as from :func:`load`. Otherwise each pixel is
    a cell, and everything outside the maze is wall. The start and the goal are two small coloured
    marks; if one is green, it is the start. Without marks, they are the two doors in the outer
    wall. The time is about linear in the number of pixels.

    :param file: A path, or a file that is open in binary mode.
    :param start_pixel: The start, as the ``(row, col)`` of a pixel. A pixel outside the maze
        selects the nearest door.
    :param goal_pixel: The goal, in the same way.
    :param cell_size: As for :func:`load`.
    :param threshold: As for :func:`load`.
    :param maze_options: The keywords of :class:`Maze`; ``wall=0`` means light walls on a dark
        floor.
    :raises ParseError: If the walls, the start or the goal are ambiguous. The message lists the
        doors and marks that were found.
    :raises MissingExtraError: Without the ``image`` extra.
    :raises OSError: If the file cannot be read.

    >>> save(generate.perfect(5, 8, seed=1), "puzzle.png", walls="thin")
    >>> picture = read_picture("puzzle.png")
    >>> picture.maze
    <Maze 11 x 17, start (0, 1), goal (10, 15)>
    >>> picture.draw(shortest_path(picture.maze)).save("answer.png")
    """
    check_options(maze_options)
    request = checked_request(
        maze_options, cell_size, threshold, start_pixel, goal_pixel, any_shape=True
    )
    data, _ = read_file(file)
    if isinstance(data, str):
        raise MazeValueError('a picture is not text; open the file with mode "rb"')
    return _read_picture(data, request)


def _read_picture(data: bytes, request: Request) -> Picture:
    require_pillow()
    from ratmaze._formats.picture.reading import read

    return Picture(read(data, request))


def _refuse_options(reason: str, **options: object) -> None:
    """Raise an error if any of the options is not None."""
    for name, value in options.items():
        if value is not None:
            raise MazeValueError(f"{option(name)} {reason}")


def save(
    subject: Subject | Iterable[Subject] | Animation | Trace | Carving | Crowd,
    file: Path,
    **drawing_options: Unpack[SaveOptions],
) -> None:
    """Write a maze or a drawing to a file, in the format given by the file's suffix.

    - ``.txt``, ``.csv`` and ``.json`` store a maze, and :func:`load` then returns an equal maze.
    - ``.svg`` and ``.png`` are pictures of a maze, a solution, a distance map, a walk or a tiled
      maze.
    - ``.pdf`` has the same pictures as vector graphics. The mazes of a list are numbered.
    - ``.html`` and ``.gif`` are replays of an animation, a maze, a walk, a carving or a crowd.

    An animation saved as ``.png`` is a slide, which shows one frame. A :class:`Trace` is saved as a
    ``.csv`` table or as a ``.pdf`` worksheet; see :doc:`/recipes/teaching`.

    If saving fails, an existing file is left unchanged.

    :param drawing_options: The keywords of the function in :mod:`ratmaze.render` that draws the
        format. A PDF also takes ``paper``, ``margin``, ``gutter``, ``per_page``, ``captions``,
        ``font`` and ``answers``; see :doc:`/recipes/printing`. A GIF takes ``font``, and a slide
        takes ``font`` and ``event``.
    :raises MissingExtraError: For ``.png`` or ``.gif`` without the ``image`` extra, or ``.pdf``
        without the ``pdf`` extra.
    :raises MazeValueError: If the format would lose part of the maze; ``.json`` holds all of it.
    :raises OSError: If the file cannot be written.

    >>> maze = Maze.blank(2, 2, diagonals="always")
    >>> save(maze, "slanted.json")
    >>> load("slanted.json") == maze
    True
    """
    write_atomically(file, encode(subject, suffix_of(file), dict(drawing_options)))
