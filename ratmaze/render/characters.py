"""Mazes, solutions and walks as text."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

import attrs

from ratmaze._core.grid import EXPLORED, OPEN, PATH, WALL
from ratmaze._guards import checks
from ratmaze.errors import MazeValueError
from ratmaze.geometry import PositionLike
from ratmaze.maze import Maze, grid_of
from ratmaze.render.subjects import marked_maze
from ratmaze.solution import Solution
from ratmaze.walk import Walk, visit_counts

# Each cell is first given a mark, a small byte, and the marks are then replaced with symbols.
# These continue the grid's own marks: OPEN, WALL, PATH and EXPLORED.
_START, _GOAL = 4, 5
# A cell that a walk visited `count` times has the mark `_VISIT_MARK_OFFSET + count`. The offset
# keeps these marks above 10, the code of the newline that separates rows.
_VISIT_MARK_OFFSET = 14
# This count and all higher ones share one mark, and are shown as "+".
_MANY_VISITS = 10
# ANSI colour codes.
_BRIGHT_GREEN, _GREY, _BRIGHT_YELLOW, _BRIGHT_RED = 92, 90, 93, 91
_COLORS = {PATH: _BRIGHT_GREEN, EXPLORED: _GREY, _START: _BRIGHT_YELLOW, _GOAL: _BRIGHT_YELLOW}
_COLORS |= {_VISIT_MARK_OFFSET + count: _BRIGHT_RED for count in range(2, _MANY_VISITS + 1)}


@attrs.frozen(kw_only=True)
class TextStyle:
    """The symbols of a text drawing. The defaults are the ``"plain"`` style.

    Symbols may be longer than one character; they line up if they are equally wide.

    >>> style = render.TextStyle(wall="X", open="_", path="o", separator=" ")
    >>> print(render.text(solve([[0, 0, 0], [1, 0, 0]]), style=style))
    S o o
    X _ G
    """

    wall: str = "#"
    open: str = "."
    path: str = "*"
    explored: str = "o"
    #: ``None`` draws the start like any other cell.
    start: str | None = "S"
    #: ``None`` draws the goals like any other cell.
    goal: str | None = "G"
    #: The text between two cells of a row.
    separator: str = ""
    #: The symbol of a frame around the grid; ``None`` for no frame.
    frame: str | None = None

    def __attrs_post_init__(self) -> None:
        for name, symbol in attrs.asdict(self).items():
            if symbol is None and name in ("start", "goal", "frame"):
                continue
            checks.instance(name, symbol, str)
            # Marks are stored as control characters, so a symbol must not contain those.
            if any(char < "\t" or char == "\n" for char in symbol):
                raise MazeValueError(f"{name} is {symbol!r}; use printable text on one line")


StyleName: TypeAlias = Literal["plain", "classic", "matrix", "blocks"]

STYLES = {
    "plain": TextStyle(),
    "classic": TextStyle(
        wall="*", open=" ", path="#", explored=".", start=None, goal=None, frame="*"
    ),
    "matrix": TextStyle(wall="1", open="0", explored="-", start=None, goal=None, separator=" "),
    "blocks": TextStyle(wall="██", open="  ", path="••", explored="░░", start="S ", goal="G "),
}


def text(
    subject: Maze | Solution | Walk,
    /,
    *,
    style: StyleName | TextStyle = "plain",
    color: bool = False,
    explored: bool = False,
    route: Iterable[PositionLike] | None = None,
    highlight: Iterable[PositionLike] | None = None,
) -> str:
    """Draw a maze, a solution or a walk as lines of text, with no newline at the end.

    In a walk, a cell that was visited once has the path's symbol. One that was visited more often
    shows its count, or ``+`` for more than 9.

    :param style: ``"plain"``, ``"classic"``, ``"matrix"``, ``"blocks"`` or a :class:`TextStyle`.
    :param color: Add a terminal's colour codes: the path is bright green.
    :param explored: Show the cells that the solver explored but that are not on its path.
    :param route: Positions to draw as a path on a maze. They may jump, repeat and lie on walls.
    :param highlight: Positions to draw with the symbol for explored cells.
    :raises MazeValueError: For `explored` without a record of explored cells.

    >>> print(render.text(solve([[0, 0, 0], [0, 1, 1], [0, 0, 0]]), explored=True))
    Soo
    *##
    **G
    """
    if not isinstance(style, TextStyle):
        checks.choice("style", style, STYLES)
        style = STYLES[style]
    shown = marked_maze(subject, explored, route, highlight)
    maze = shown.maze
    grid = grid_of(maze)
    marks = shown.explored or bytearray(grid.cells)
    for mark, cells in (EXPLORED, shown.highlight), (PATH, shown.route):
        for cell in cells:
            marks[cell] = mark
    symbols = {OPEN: style.open, WALL: style.wall, PATH: style.path, EXPLORED: style.explored}
    if isinstance(subject, Walk):
        symbols |= _mark_visits(marks, subject, style)
    symbols |= _mark_ends(marks, maze, style)
    if color:
        for mark in symbols.keys() & _COLORS.keys():
            symbols[mark] = f"\x1b[{_COLORS[mark]}m{symbols[mark]}\x1b[0m"

    lines = _replace_marks(grid.lines(marks).decode(), symbols, style.separator)
    if style.frame is None:
        return lines
    return _framed(lines, maze.cols, style.frame, style.separator)


def _mark_visits(marks: bytearray, walk: Walk, style: TextStyle) -> dict[int, str]:
    """Mark the cells that were visited more than once, and return the symbols of those marks."""
    symbols = {}
    for cell, count in visit_counts(walk).items():
        if count > 1:
            marks[cell] = mark = _VISIT_MARK_OFFSET + min(count, _MANY_VISITS)
            symbols[mark] = (str(count) if count < _MANY_VISITS else "+").ljust(len(style.path))
    return symbols


def _mark_ends(marks: bytearray, maze: Maze, style: TextStyle) -> dict[int, str]:
    """Mark the ends for which the style has a symbol, and return those symbols."""
    grid = grid_of(maze)
    symbols = {}
    if style.goal is not None:
        symbols[_GOAL] = style.goal
        for goal in maze.goals:
            marks[grid.cell(*goal)] = _GOAL
    if style.start is not None and maze.start:
        symbols[_START] = style.start
        marks[grid.cell(*maze.start)] = _START
    return symbols


def _framed(lines: str, cols: int, frame: str, separator: str) -> str:
    left, right = frame + separator, separator + frame
    edge = separator.join([frame] * (cols + 2))
    return "\n".join([edge, *(left + line + right for line in lines.split("\n")), edge])


def _replace_marks(marks: str, symbols: dict[int, str], separator: str) -> str:
    """Turn lines of marks into lines of symbols. For speed, there is no loop over the cells."""
    if separator:
        marks = "\n".join(map(separator.join, marks.split("\n")))
    if all(len(symbol) == 1 and symbol.isascii() for symbol in symbols.values()):
        return marks.translate(symbols)  # translate is fast only for single ASCII characters
    for mark in sorted(symbols, reverse=True):  # rare marks go first, while the text is short
        marks = marks.replace(chr(mark), symbols[mark])
    return marks
