"""Fit a picture into a part of a sheet of paper. Lengths are in points, of which an inch has 72."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs

from ratmaze.geometry import PositionLike
from ratmaze.maze import Maze
from ratmaze.render.composition import Subject, compose
from ratmaze.render.guides import Guides
from ratmaze.render.scene import Walls, suits_thin_walls
from ratmaze.render.shapes import Scene
from ratmaze.render.theme import DEFAULT_THEME, Theme
from ratmaze.solution import Solution

# These are nearly black on a printer with no colour. A black path would be lost among black walls,
# so the walls of an answer are grey.
_PRINT_THEME = Theme(wall="#000000", path="#8f1010", start="#067a2b", goal="#14306b")
_WALLS_OF_AN_ANSWER = "#949494"
# A maze of few rooms fills the page too, but its lines do not grow past these widths.
_WIDEST_WALL, _WIDEST_PATH = 2.5, 8
_POINTS_PER_PIXEL = 0.75  # as a browser prints a picture
# A scene has whole pixels, so it is made large enough that rounding changes no width visibly.
_SCENE_PIXELS_PER_POINT, _LEAST_SCENE_CELL = 3, 8
_ARROW_CELLS, _SHORTEST_ARROW = 1.6, 18
_ARROW_SHARE = 0.045  # of the width of the space; no arrow is longer
_CLEARANCE = 1.5  # the room that is kept all round a maze, in lengths of the longest arrow


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Drawing(NamedTuple):
    """A subject and how to draw it. None stands for what suits paper."""

    subject: Subject
    theme: Theme | None
    walls: Walls | None
    explored: bool = False
    route: Iterable[PositionLike] | None = None
    highlight: Iterable[PositionLike] | None = None


class Fitted(NamedTuple):
    scene: Scene
    left: float
    top: float
    cell: float
    #: The height of the box that is left unused above the scene, and again below it.
    slack: float


def maze_in(subject: Subject) -> Maze:
    return subject if isinstance(subject, Maze) else subject.maze


def fit(drawing: Drawing, box: Box) -> Fitted:
    """The scene, as large as the box allows with its arrows, and in the middle of it."""
    subject, theme, walls, explored, route, highlight = drawing
    maze, longest_arrow = maze_in(subject), _ARROW_SHARE * box.width
    clearance = _CLEARANCE * longest_arrow
    width, height = box.width - 2 * clearance, box.height - 2 * clearance
    cell = min(width / maze.cols, height / maze.rows)
    if numbered := theme and theme.numbers:
        guides = Guides(maze.rows, maze.cols, _pixels(cell))
        beside = 2 * guides.margin / guides.cell
        cell = min(cell, box.width / (maze.cols + beside), box.height / (maze.rows + beside))
        clearance = beside * cell / 2
        height = box.height - 2 * clearance
    if theme and theme.cell_size:
        cell = min(cell, theme.cell_size * _POINTS_PER_PIXEL)
    has_path = isinstance(subject, Solution) or route is not None
    theme = attrs.evolve(theme or _print_theme(cell, has_path), cell_size=_pixels(cell))
    if walls is None:
        # A maze of one row of rooms has no posts to show that it is carved, so its corner must.
        walls = "thin" if suits_thin_walls(maze) and not maze.is_open((0, 0)) else "thick"
    # An arrow would lie across the numbers.
    arrow = 0 if numbered else min(max(_ARROW_CELLS * cell, _SHORTEST_ARROW), longest_arrow)
    _, scene = compose(subject, theme, walls, explored, route, highlight, arrow_length=arrow / cell)
    left, slack = box.left + (box.width - cell * maze.cols) / 2, (height - cell * maze.rows) / 2
    return Fitted(scene, left, box.top + clearance + slack, cell, slack)


def _pixels(cell: float) -> int:
    return max(round(cell * _SCENE_PIXELS_PER_POINT), _LEAST_SCENE_CELL)


def _print_theme(cell: float, has_path: bool) -> Theme:
    return attrs.evolve(
        _PRINT_THEME,
        wall=_WALLS_OF_AN_ANSWER if has_path else _PRINT_THEME.wall,
        line_width=min(DEFAULT_THEME.line_width, _WIDEST_WALL / cell),
        path_width=min(DEFAULT_THEME.path_width, _WIDEST_PATH / cell),
    )
