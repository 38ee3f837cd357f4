"""Sizes of paper, and how a picture is fitted to a page. Lengths are in points, 72 to the inch."""

import math
import re
from typing import NamedTuple

import attrs

from ratmaze._core.outline import is_carved
from ratmaze._guards import checks
from ratmaze.errors import MazeValueError, option
from ratmaze.maze import Maze, grid_of
from ratmaze.render.composition import Drawing, compose
from ratmaze.render.maze_layout import Walls
from ratmaze.render.shapes import Scene
from ratmaze.render.subjects import maze_in
from ratmaze.render.theme import DEFAULT_THEME, Theme
from ratmaze.render.tiled_scene import scene_shape
from ratmaze.solution import Solution
from ratmaze.walk import Walk

# The defaults.
PAPER = "a4"
MARGIN = 15  # millimetres; enough for any home printer
MILLIMETRE = 72 / 25.4
MAX_SIDE = 5080  # millimetres; PDF allows no more
POINTS_PER_PIXEL = 0.75  # as when a browser prints a picture
# A scene's sizes are integers, so it is made large enough that rounding changes no width visibly.
SCENE_PIXELS_PER_POINT = 3
_MIN_SCENE_CELL = 8  # pixels
_MIN_FONT_SIZE = 4.5  # for a number inside a cell
_NAMED_SIZES = {"a3": "297x420mm", "a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in"}
_UNITS = {"mm": MILLIMETRE, "cm": 10 * MILLIMETRE, "in": 72}

# These colours are nearly black in greyscale print. A black path would be hard to see among black
# walls, so walls are grey in a picture that has a path.
_PRINT_THEME = Theme(wall="#000000", path="#8f1010", start="#067a2b", goal="#14306b")
_WALL_COLOR_WITH_PATH = "#949494"
# A maze with few rooms fills the page too, but its lines do not grow past these widths.
_MAX_WALL_WIDTH, _MAX_PATH_WIDTH = 2.5, 8

# An arrow at a door has the larger of these two lengths, but no more than its box allows.
_ARROW_CELLS = 1.6  # cells
_MIN_ARROW = 18  # points
# A box allows an arrow of 4.5 % of its shorter side. In a small box that would be too short to see,
# so the limit is raised to 11 points, but never past 10 % of the side.
_ARROW_FRACTION = 0.045
_SMALL_BOX_ARROW = 11
_SMALL_BOX_ARROW_FRACTION = 0.1
_CLEARANCE = 1.5  # the space that is kept on each side of a maze, in lengths of the longest arrow


class Box(NamedTuple):
    """A rectangle on a page."""

    left: float
    top: float
    width: float
    height: float

    @property
    def centre_x(self) -> float:
        return self.left + self.width / 2

    def split(self, count: int) -> list["Box"]:
        """1, 2, 4 or 6 equal parts in reading order, with more of them along the longer side."""
        fewer = 1 if count <= 2 else 2
        more = count // fewer
        is_portrait = self.width <= self.height
        cols, rows = (fewer, more) if is_portrait else (more, fewer)
        width, height = self.width / cols, self.height / rows
        return [
            Box(self.left + col * width, self.top + row * height, width, height)
            for row in range(rows)
            for col in range(cols)
        ]


def paper_size(paper: str) -> tuple[float, float]:
    """The width and the height of a paper, from its name or from a text such as ``6x9in``."""
    text = "".join(checks.instance("paper", paper, str).lower().split())
    number = r"(\d*\.?\d+)"
    if found := re.fullmatch(f"{number}[x\xd7]{number}(mm|cm|in)", _NAMED_SIZES.get(text, text)):
        unit = _UNITS[found[3]]
        width, height = float(found[1]) * unit, float(found[2]) * unit
        if max(width, height) <= MAX_SIDE * MILLIMETRE:
            return width, height
    raise MazeValueError(
        f"{option('paper')} takes {', '.join(_NAMED_SIZES)}, or a width and a height of up to "
        f"{MAX_SIDE} mm with their unit, such as 6x9in or 148x210mm; not {checks.show(paper)}"
    )


def fit(drawing: Drawing, box: Box) -> tuple[Scene, Box]:
    """Make a scene as large as fits in `box`, with room for its arrows or numbers.

    Returns the scene, and the part of the box that it fills, which is centred vertically.
    """
    maze = maze_in(drawing.subject)
    theme = drawing.theme
    rows, cols = maze.shape if isinstance(maze, Maze) else scene_shape(maze)
    has_numbers = theme.numbers and isinstance(maze, Maze)
    max_arrow = 0 if has_numbers else _max_arrow_length(box)  # an arrow would cross the numbers
    clearance = _CLEARANCE * max_arrow
    points_per_cell = min(
        (box.width - 2 * clearance) / cols,
        (box.height - 2 * clearance) / rows,
        (theme.cell_size or math.inf) * POINTS_PER_PIXEL,
    )
    arrow = min(max(_ARROW_CELLS * points_per_cell, _MIN_ARROW), max_arrow)

    if drawing.walls is None and isinstance(maze, Maze):
        drawing = drawing._replace(walls=_default_walls(maze))
    has_path = (
        drawing.answers or drawing.route is not None or isinstance(drawing.subject, Solution | Walk)
    )
    drawing = drawing._replace(theme=_for_print(theme, points_per_cell, has_path))
    min_font_size = math.ceil(_MIN_FONT_SIZE / points_per_cell * _scene_cell(points_per_cell))
    scene = compose(drawing, arrow_length=arrow / points_per_cell, min_font_size=min_font_size)
    if not has_numbers:
        scene = scene._replace(margin=int(clearance / points_per_cell * scene.cell))

    scene_width, scene_height = scene.size
    points_per_pixel = min(points_per_cell / scene.cell, box.width / scene_width)
    height = min(box.height, scene_height * points_per_pixel)
    return scene, box._replace(top=box.top + (box.height - height) / 2, height=height)


def _max_arrow_length(box: Box) -> float:
    side = min(box.width, box.height)
    return min(max(_ARROW_FRACTION * side, _SMALL_BOX_ARROW), _SMALL_BOX_ARROW_FRACTION * side)


def _scene_cell(points_per_cell: float) -> int:
    """The side of a cell in the scene's pixels, from its side in points."""
    return max(round(points_per_cell * SCENE_PIXELS_PER_POINT), _MIN_SCENE_CELL)


def _default_walls(maze: Maze) -> Walls:
    # A small open grid also passes `is_carved`, but a carved maze has a wall in its corner.
    return "thin" if is_carved(grid_of(maze)) and not maze.is_open((0, 0)) else "thick"


def _for_print(theme: Theme, points_per_cell: float, has_path: bool) -> Theme:
    """A theme that suits paper, except in the settings that the user has changed."""
    printed = attrs.evolve(
        _PRINT_THEME,
        wall=_WALL_COLOR_WITH_PATH if has_path else _PRINT_THEME.wall,
        line_width=min(DEFAULT_THEME.line_width, _MAX_WALL_WIDTH / points_per_cell),
        path_width=min(DEFAULT_THEME.path_width, _MAX_PATH_WIDTH / points_per_cell),
    )
    changed = attrs.asdict(
        theme, filter=lambda field, value: value != getattr(DEFAULT_THEME, field.name)
    )
    changed["cell_size"] = _scene_cell(points_per_cell)
    return attrs.evolve(printed, **changed)
