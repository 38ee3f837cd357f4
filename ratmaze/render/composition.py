"""Decide which layers the picture of a maze, a solution or a distance map has."""

import math
from collections.abc import Iterable
from typing import TypeAlias

import attrs

from ratmaze.analysis.distances import DistanceMap
from ratmaze.geometry import PositionLike
from ratmaze.maze import Maze
from ratmaze.render.marks import marked
from ratmaze.render.scene import Stage, Walls, stage
from ratmaze.render.shapes import Scene, Shape
from ratmaze.render.theme import Theme
from ratmaze.solution import Solution

Subject: TypeAlias = Maze | Solution | DistanceMap


def compose(
    subject: Subject,
    theme: Theme,
    walls: Walls,
    explored: bool = False,
    route: Iterable[PositionLike] | None = None,
    highlight: Iterable[PositionLike] | None = None,
    most_cells: float = math.inf,
    arrow_length: float = 0,
) -> tuple[Stage, Scene]:
    drawn = subject.maze if isinstance(subject, DistanceMap) else subject
    maze, tried, path, highlighted = marked(drawn, explored, route, highlight)
    layout = attrs.evolve(stage(maze, theme, walls, most_cells), arrow_length=arrow_length)
    ground: list[Shape]
    if isinstance(subject, DistanceMap):
        ground, ends = [layout.heat(subject)], []  # the maze's ends play no part in it
    else:
        ground, ends = layout.cost_shades(), layout.ends()
    if tried:
        ground.append(layout.explored(tried))
    if isinstance(subject, Solution) and not subject.steps:
        path = []
    overlay = [*layout.highlight(highlighted), *layout.route(path), *layout.portals()]
    return layout, layout.scene([*ground, *layout.walls_and_guides(), *overlay, *ends])
