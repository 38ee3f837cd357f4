"""Read maze text: tell whether it is JSON, a list of rooms or a grid."""

from typing import Unpack

from ratmaze._core import checks
from ratmaze._core.advice import Message, Option
from ratmaze._formats import json_documents as document
from ratmaze._formats import room_lists
from ratmaze._formats.text.grid_text import read_cells
from ratmaze._formats.text.legend import Legend
from ratmaze._formats.text.splitting import without_empty_ends
from ratmaze._formats.text.text_rows import Sheet, error_at
from ratmaze.errors import MazeValueError
from ratmaze.maze import Maze, MazeOptions, check_options, overridden

DRAWING_CAPTION = "This is a drawing of a solution, and cannot be read as a maze."


def parse(text: str, *, legend: Legend | None = None, **maze_options: Unpack[MazeOptions]) -> Maze:
    """Read a maze from text: a drawing, a table, lists, thin-wall art, rooms, a map or JSON.

    It gives the right maze or an error, and never guesses; :doc:`/formats` has the rules. It takes
    linear time.

    :param legend: The symbols, where they are not the usual ones.
    :param maze_options: The keywords of :class:`Maze`. They override what the text brings.
    :raises ParseError: With the line, the column, the cause and what settles it.

    >>> parse('''
    ...     #####
    ...     #S#G#
    ...     #...#
    ...     #####
    ... ''')
    <Maze 4 x 5, start (1, 1), goal (1, 3)>
    """
    check_options(maze_options)
    text = checks.instance("text", text, str, "; to read a file, call load()")
    return read_text(text, "", legend, maze_options)


def read_text(text: str, suffix: str, legend: Legend | None, options: MazeOptions) -> Maze:
    text = _normalized(text)
    if text.rstrip().endswith(DRAWING_CAPTION):
        raise error_at(
            text, text.rindex(DRAWING_CAPTION), "this is a solution's drawing, not a maze"
        )
    if document.is_document(text):
        if not document.is_ours(text):
            return read_cells(document.unwrapped(text), legend, options)
        if legend is not None:
            problem = "ratmaze's JSON has fixed symbols; drop "
            raise MazeValueError(Message(problem, Option("legend")))
        return overridden(document.read_document(text), options)
    lines = without_empty_ends(Sheet(text, text), Legend())
    is_num = suffix == ".num" or (legend is None and room_lists.is_num(lines))
    if is_num or room_lists.is_pyamaze(lines):
        room_lists.refuse_symbols(legend, options)
        return (room_lists.read_num if is_num else room_lists.read_pyamaze)(lines, options)
    del lines  # it is a copy of the whole text
    return read_cells(text, legend, options)


def _normalized(text: str) -> str:
    text = text.removeprefix("\ufeff").replace("\N{NO-BREAK SPACE}", " ")
    if "\r" in text:
        # Python's csv module writes the first of these on Windows, unless it is told otherwise.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        problem = "a NUL character is not text; if this is UTF-16, pass "
        raise error_at(text, text.index("\0"), Message(problem, Option("encoding", "utf-16")))
    return text
