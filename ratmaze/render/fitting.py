"""Fit a picture into a part of a sheet of paper. Lengths are in points, of which an inch has 72."""

import math
from typing import Any

import attrs

from ratmaze._core.outline import is_carved
from ratmaze.maze import Maze, grid_of
from ratmaze.render.paper import POINTS_PER_PIXEL, SCENE_PIXELS_PER_POINT, Box
from ratmaze.render.shapes import Scene
from ratmaze.render.stills import Drawing, Subject, compose
from ratmaze.render.theme import DEFAULT_THEME, Theme
from ratmaze.render.tiled_scene import shape_of
from ratmaze.solution import Solution
from ratmaze.tiled_maze import TiledMaze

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
