"""Sizes of paper, and how a picture fits a part of a page. Lengths are in points, 72 an inch."""

import math
import re
from typing import Any, NamedTuple

import attrs

from ratmaze._core.outline import is_carved
from ratmaze._guards import checks
from ratmaze.errors import MazeValueError, option
from ratmaze.maze import Maze, grid_of
from ratmaze.render.shapes import Scene
from ratmaze.render.stills import Drawing, Subject, compose
from ratmaze.render.theme import DEFAULT_THEME, Theme
from ratmaze.render.tiled_scene import shape_of
from ratmaze.solution import Solution
from ratmaze.tiled_maze import TiledMaze

PAPER, MARGIN = "a4", 15  # the defaults; a home printer can reach to 15 mm from the edge
MILLIMETRE = 72 / 25.4
POINTS_PER_PIXEL = 0.75  # as a browser prints a picture
# A scene has whole pixels, so it is made large enough that rounding changes no width visibly.
SCENE_PIXELS_PER_POINT = 3
LONGEST_SIDE = 5080  # millimetres, which is all that PDF allows
_NAMED = {"a3": "297x420mm", "a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in"}
_UNITS = {"mm": MILLIMETRE, "cm": 10 * MILLIMETRE, "in": 72}

# These are nearly black on a printer with no colour. A black path would be lost among black walls,
# so the walls of an answer are grey.
_PRINT_COLORS = {"path": "#8f1010", "start": "#067a2b", "goal": "#14306b"}
_WALLS_OF_AN_ANSWER = "#949494"
# A maze of few rooms fills the page too, but its lines do not grow past these widths.
_WIDEST_WALL, _WIDEST_PATH = 2.5, 8
_LEAST_SCENE_CELL = 8  # pixels
_ARROW_CELLS, _SHORTEST_ARROW = 1.6, 18
# No arrow is longer than a share of its space's shorter side. In a small space the share is more.
_ARROW_SHARE, _LEAST_ARROW, _MOST_ARROW_SHARE = 0.045, 11, 0.1
_CLEARANCE = 1.5  # the room that is kept all round a maze, in lengths of the longest arrow


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    def parts(self, count: int) -> list["Box"]:
        """1, 2, 4 or 6 equal parts in reading order, with more of them along the longer side."""
        few = 1 if count <= 2 else 2
        across, down = (few, count // few) if self.width <= self.height else (count // few, few)
        width, height = self.width / across, self.height / down
        return [
            Box(self.left + col * width, self.top + row * height, width, height)
            for row in range(down)
            for col in range(across)
        ]


def paper_size(paper: str) -> tuple[float, float]:
    """The width and the height."""
    text, number = "".join(checks.instance("paper", paper, str).lower().split()), r"(\d*\.?\d+)"
    if found := re.fullmatch(f"{number}[x\xd7]{number}(mm|cm|in)", _NAMED.get(text, text)):
        width, height = (float(side) * _UNITS[found[3]] for side in found.groups()[:2])
        if max(width, height) <= LONGEST_SIDE * MILLIMETRE:
            return width, height
    raise MazeValueError(
        f"{option('paper')} takes {', '.join(_NAMED)}, or a width and a height of up to "
        f"{LONGEST_SIDE} mm with their unit, such as 6x9in or 148x210mm; not {checks.show(paper)}"
    )


def maze_in(subject: Subject) -> Maze | TiledMaze:
    return subject if isinstance(subject, Maze | TiledMaze) else subject.maze


def fit(drawing: Drawing, box: Box) -> tuple[Scene, Box]:
    """A scene with room for its arrows or numbers, and the middle part of the box that it fills."""
    maze, theme, walls = maze_in(drawing.subject), drawing.theme, drawing.walls
    rows, cols = maze.shape if isinstance(maze, Maze) else shape_of(maze)
    has_numbers = theme.numbers and isinstance(maze, Maze)
    side = min(box.width, box.height)
    longest_arrow = min(max(_ARROW_SHARE * side, _LEAST_ARROW), _MOST_ARROW_SHARE * side)
    longest_arrow *= not has_numbers  # an arrow would lie across them
    clearance = 2 * _CLEARANCE * longest_arrow
    cell = min((box.width - clearance) / cols, (box.height - clearance) / rows)
    cell = min(cell, (theme.cell_size or math.inf) * POINTS_PER_PIXEL)
    has_path = drawing.answers or isinstance(drawing.subject, Solution) or drawing.route is not None
    if walls is None and isinstance(maze, Maze):
        # A maze of one row of rooms has no posts to show that it is carved, so its corner must.
        walls = "thin" if is_carved(grid_of(maze)) and not maze.is_open((0, 0)) else "thick"
    arrow = min(max(_ARROW_CELLS * cell, _SHORTEST_ARROW), longest_arrow)
    drawing = drawing._replace(theme=_for_print(theme, cell, has_path), walls=walls)
    scene = compose(drawing, arrow_length=arrow / cell)
    if not has_numbers:
        scene = scene._replace(margin=int(clearance / 2 / cell * scene.cell))
    height = min(box.height, scene.size[1] * min(cell / scene.cell, box.width / scene.size[0]))
    return scene, box._replace(top=box.top + (box.height - height) / 2, height=height)


def _for_print(theme: Theme, cell: float, has_path: bool) -> Theme:
    """The theme, with what suits paper wherever it has kept the default."""
    suited = _PRINT_COLORS | {
        "wall": _WALLS_OF_AN_ANSWER if has_path else "#000000",
        "line_width": min(DEFAULT_THEME.line_width, _WIDEST_WALL / cell),
        "path_width": min(DEFAULT_THEME.path_width, _WIDEST_PATH / cell),
    }
    unset: dict[str, Any] = {
        name: suited[name]
        for name in suited
        if getattr(theme, name) == getattr(DEFAULT_THEME, name)
    }
    pixels = max(round(cell * SCENE_PIXELS_PER_POINT), _LEAST_SCENE_CELL)
    return attrs.evolve(theme, cell_size=pixels, **unset)
