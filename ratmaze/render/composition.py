"""Choose the layers of a still picture, and stack them into a scene."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ratmaze._core.grid import EXPLORED
from ratmaze._guards import checks
from ratmaze.analysis.distances import DistanceMap
from ratmaze.errors import MazeValueError, option
from ratmaze.geometry import PositionLike
from ratmaze.render.heat_map import heat_map
from ratmaze.render.maze_layout import Walls, is_thin, lay_out
from ratmaze.render.shapes import Fill, Scene
from ratmaze.render.sizes import check_bitmap_size
from ratmaze.render.subjects import Subject, marked_maze, with_answer
from ratmaze.render.theme import DEFAULT_THEME, Theme
from ratmaze.render.tiled_scene import tiled_scene
from ratmaze.render.walk_scene import walk_scene
from ratmaze.solution import Solution
from ratmaze.tiled_maze import TiledMaze
from ratmaze.walk import Walk

_MIN_FONT_SIZE = 8  # pixels


class Drawing(NamedTuple):
    """A subject, and the user's options for its picture."""

    subject: Subject
    theme: Theme = DEFAULT_THEME
    walls: Walls | None = None
    explored: bool = False
    route: Iterable[PositionLike] | None = None
    highlight: Iterable[PositionLike] | None = None
    answers: bool = False


def compose(
    drawing: Drawing,
    *,
    max_cells: float = math.inf,
    for_bitmap: bool = False,
    arrow_length: float = 0,
    min_font_size: float = _MIN_FONT_SIZE,
) -> Scene:
    """Check the options of a drawing, and make its scene.

    :param max_cells: A maze with more cells than this gets an overview.
    :param for_bitmap: Refuse a scene with too many pixels before any time is spent on its layers.
    :param arrow_length: If this is given, in cells, an end that is a door gets an arrow.
    :param min_font_size: The smallest legible text, in pixels.
    """
    subject = drawing.subject
    if checks.bit("answers", drawing.answers):
        subject = with_answer(subject)
    if isinstance(subject, TiledMaze):
        return _compose_tiled(subject, drawing, arrow_length)
    # A distance map takes the same options as its maze.
    to_mark = subject.maze if isinstance(subject, DistanceMap) else subject
    marked = marked_maze(to_mark, drawing.explored, drawing.route, drawing.highlight)
    walls = "thick" if drawing.walls is None else drawing.walls
    layout = lay_out(marked.maze, drawing.theme, walls, max_cells)
    if for_bitmap:
        check_bitmap_size(layout.cols * layout.cell, layout.rows * layout.cell)
    if isinstance(subject, DistanceMap):
        return heat_map(layout, subject, marked, min_font_size)
    if isinstance(subject, Walk):
        return walk_scene(layout, subject, marked, min_font_size)

    floor = layout.cost_layers()
    if marked.explored:
        tints = {EXPLORED: Fill(layout.theme.explored)}
        floor.append(layout.visited(marked.explored, tints, on_terrain=bool(floor)))
    route = marked.route
    if isinstance(subject, Solution) and not subject.steps:
        route = []  # a path of no steps would be a dot under the start's marker
    overlay = [*layout.highlight(marked.highlight), *layout.route(route), *layout.portals()]
    return layout.scene([*floor, *layout.walls(), *overlay, *layout.ends(arrow_length)])


def _compose_tiled(maze: TiledMaze, drawing: Drawing, arrow_length: float) -> Scene:
    given = {
        "explored": drawing.explored,
        "route": drawing.route is not None,
        "highlight": drawing.highlight is not None,
    }
    for name, is_given in given.items():
        if is_given:
            raise MazeValueError(f"{option(name)} needs a Maze, not a TiledMaze")
    thin = is_thin(drawing.theme, "thin" if drawing.walls is None else drawing.walls)
    return tiled_scene(maze, drawing.theme, thin, drawing.answers, arrow_length)
