"""Mazes from files, and mazes and drawings to files."""

from collections.abc import Iterable
from typing import IO, Unpack

from ratmaze._formats.file_io import Path, read_file, suffix_of, write_whole
from ratmaze._formats.picture.file_types import is_picture
from ratmaze._formats.picture.request import Request, checked_request
from ratmaze._formats.save_options import SaveOptions
from ratmaze._formats.text.legend import Legend
from ratmaze._formats.text.parsing import UTF_8, read_contents
from ratmaze._formats.writers import encode
from ratmaze._guards.extras import require_pillow
from ratmaze.carving_record import Carving
from ratmaze.crowd import Crowd
from ratmaze.errors import MazeValueError, option
from ratmaze.geometry import PositionLike
from ratmaze.maze import Maze, MazeOptions, check_options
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

    :param file: A path, or an open file. It holds at most 1 GiB.
    :param legend: The symbols of a text, where they are not the usual ones.
    :param encoding: The encoding of a text, where it is not UTF-8.
    :param cell_size: The pixels a cell of a picture in which no grid is found; for thin walls, the
        pixels from wall to wall. 1 takes the pixels as they are. A size that does not explain the
        picture is an error.
    :param threshold: The darkest grey of a picture that is floor, from 0 to 255.
    :param maze_options: The keywords of :class:`Maze`. They override what the file brings. For a
        picture, ``wall=0`` means light walls on a dark floor.
    :raises ParseError: With the place, the cause and what settles it.
    :raises OSError: If the file cannot be read.

    >>> save(Maze([[0, 1], [0, 0]]), "small.txt")
    >>> load("small.txt", diagonals="always")
    <Maze 2 x 2, start (0, 0), goal (1, 1), diagonals always>
    """
    check_options(maze_options)
    data, suffix = read_file(file)
    if isinstance(data, bytes) and is_picture(data, suffix):
        other_encoding = None if encoding == UTF_8 else encoding
        _refuse("is for text, and this is a picture", legend=legend, encoding=other_encoding)
        return _read_picture(data, checked_request(maze_options, cell_size, threshold)).maze
    _refuse("is for pictures, and this is text", cell_size=cell_size, threshold=threshold)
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

    Where a grid fits, the maze is the one that :func:`load` gives. Otherwise each pixel is a cell,
    and all that lies outside the maze is wall. The ends are two small patches of colour, of which
    a green one starts, or else the two doors. The time is about linear in the pixels.

    :param file: A path, or a file that is open as binary.
    :param start_pixel: The start, as the ``(row, col)`` of a pixel. One that is outside the maze
        stands for the nearest door.
    :param goal_pixel: The goal, in the same way.
    :param cell_size: As for :func:`load`.
    :param threshold: The darkest grey that is floor, from 0 to 255.
    :param maze_options: The keywords of :class:`Maze`; ``wall=0`` means light walls on a dark
        floor.
    :raises ParseError: If the picture does not settle its walls or its ends. The message lists the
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


def _refuse(reason: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise MazeValueError(f"{option(name)} {reason}")


def save(
    subject: Subject | Iterable[Subject] | Animation | Trace | Carving | Crowd,
    file: Path,
    **drawing_options: Unpack[SaveOptions],
) -> None:
    """Write a maze or a drawing to a file, in the format that its suffix names.

    A maze saved as ``.txt``, ``.csv`` or ``.json`` loads back equal. ``.svg`` and ``.png`` are
    pictures of a maze, a solution, a distance map, a walk or a tiled maze. ``.html`` and ``.gif``
    are replays, of an animation or a maze. ``.pdf`` is vector pages, with numbered mazes if it is
    given a list. If the save fails, a file that was there is left whole.

    An animation's ``.png`` is a slide of one moment. A :class:`Trace` is saved as a ``.csv`` table
    or as a ``.pdf`` worksheet; see :doc:`/recipes/teaching`.

    :param drawing_options: The keywords of the function in :mod:`ratmaze.render` that draws the
        format. A PDF also takes ``paper``, ``margin``, ``gutter``, ``per_page``, ``captions``,
        ``font`` and ``answers``; see :doc:`/recipes/printing`. A GIF takes ``font``, and a slide
        ``font`` and ``event``.
    :raises MissingExtraError: For ``.png`` or ``.gif`` without the ``image`` extra, or ``.pdf``
        without the ``pdf`` extra.
    :raises MazeValueError: If the format would lose part of the maze; ``.json`` holds all of it.
    :raises OSError: If the file cannot be written.

    >>> maze = Maze.blank(2, 2, diagonals="always")
    >>> save(maze, "slanted.json")
    >>> load("slanted.json") == maze
    True
    """
    write_whole(file, encode(subject, suffix_of(file), dict(drawing_options)))
