"""The picture of a tiled maze. Its walls and its path are lines through many points.

The maze's plan gives each place as a complex number, ``right + down * 1j``, from the centre of the
picture. The plan's unit is the width of a passage, which is two cells of the scene.
"""

import cmath
import math
from collections.abc import Iterable
from itertools import pairwise

from ratmaze.render.arrows import Arrow
from ratmaze.render.shapes import Labels, Point, Polylines, Scene, Shape
from ratmaze.render.sizes import GRID_LINE_COLOR, Sizes, default_cell_size
from ratmaze.render.theme import Theme
from ratmaze.tiled_maze import Side, TiledMaze, plan_of

_MIN_CELL = 4  # pixels; a diagonal wall needs more of them than a vertical one
_THICK_WALL = 0.8  # in cells; this leaves room for the path where a ring's rooms split in two
_ARC_STEP = 0.04  # radians; an arc is drawn as straight lines this short, so no corner shows
_NUMBER_WIDTH = 1.8  # in cells, for the digits of a room's number and a space


def scene_shape(maze: TiledMaze) -> tuple[int, int]:
    """The rows and the columns of cells that the maze's picture takes."""
    if maze.tiling == "round":
        # The radius is the rings and the central room, each two cells wide. The one extra cell
        # holds the outer wall.
        side = 2 * 2 * (maze.size + 1) + 1
        return side, side
    corners = [corner for side in plan_of(maze).sides for corner in (side.first, side.last)]
    bottom = max(corner.imag for corner in corners)
    right = max(corner.real for corner in corners)
    return math.ceil(4 * bottom) + 1, math.ceil(4 * right) + 1


def tiled_scene(
    maze: TiledMaze, theme: Theme, thin: bool, answers: bool, arrow_length: float
) -> Scene:
    rows, cols = scene_shape(maze)
    cell = theme.cell_size or max(default_cell_size(rows, cols), _MIN_CELL)
    sizes = Sizes(theme, thin, stride=1, rows=rows, cols=cols, cell=cell)
    layers = _Layers(maze, sizes)
    shapes: list[Shape] = []
    if theme.grid_lines:
        shapes.append(layers.grid_lines())
    shapes.append(layers.walls())
    if answers:
        shapes.append(layers.path())
    shapes += layers.ends(arrow_length)
    if theme.numbers:
        shapes.append(layers.numbers())
    return Scene(rows, cols, cell, sizes.margin, theme.floor, shapes)


class _Layers:
    """Makes each layer of a tiled maze's picture."""

    def __init__(self, maze: TiledMaze, sizes: Sizes) -> None:
        self._maze = maze
        self._sizes = sizes
        self._theme = sizes.theme
        self._plan = plan_of(maze)
        self._is_round = maze.tiling == "round"
        passages = set(maze.passages)
        # For each pair of rooms that a passage joins, the side between them.
        self._open_sides = {
            (side.room, side.other): side
            for side in self._plan.sides
            if (side.room, side.other) in passages
        }

    def walls(self) -> Polylines:
        closed = (
            side
            for side in self._plan.sides
            if (side.room, side.other) not in self._open_sides and side not in self._plan.doors
        )
        width = self._sizes.wall_width if self._sizes.thin else _THICK_WALL * self._sizes.cell
        return Polylines("walls", self._lines_along(closed), self._theme.wall, width)

    def grid_lines(self) -> Polylines:
        lines = self._lines_along(self._open_sides.values())
        return Polylines("grid", lines, GRID_LINE_COLOR, self._sizes.grid_line_width)

    def path(self) -> Polylines:
        rooms, doors = self._maze.path, self._plan.doors
        crossed = (self._open_sides[min(pair), max(pair)] for pair in pairwise(rooms))
        goal = self._midpoint(doors[1]) if len(doors) > 1 else 0j
        exits = [*map(self._midpoint, crossed), goal]  # where the path leaves each room
        places = [self._midpoint(doors[0])]
        for room, exit_ in zip(rooms, exits, strict=True):
            centre = self._plan.centres[room]
            if self._is_round:
                # The path follows the middle of the ring, from the room's entrance to its exit.
                places += [_with_length(places[-1], abs(centre)), _with_length(exit_, abs(centre))]
            else:
                places.append(centre)
            places.append(exit_)
        return Polylines("path", [self._line(places)], self._theme.path, self._sizes.path_width)

    def ends(self, arrow_length: float) -> list[Shape]:
        doors = self._plan.doors
        start = self._door("start", doors[0], arrow_length)
        if len(doors) > 1:
            return [start, self._door("goal", doors[1], arrow_length)]
        # The goal is the centre, which is twice as wide as a door.
        goal = self._sizes.end_markers("goal", [self._point(0j)])
        return [start, goal._replace(radius=2 * goal.radius)]

    def numbers(self) -> Labels:
        centres = self._plan.centres
        size = _NUMBER_WIDTH * self._sizes.cell / (len(str(len(centres))) + 1)
        texts = [(self._point(centre), str(room)) for room, centre in enumerate(centres)]
        return Labels("numbers", texts, self._theme.wall, max(size, 1))

    def _door(self, name: str, door: Side, arrow_length: float) -> Shape:
        midpoint = self._midpoint(door)
        col, row = self._point(midpoint)
        if not arrow_length:
            return self._sizes.end_markers(name, [(col, row)])
        outward = _with_length(midpoint - self._plan.centres[door.room], 1)
        gap = self._sizes.arrow_gap
        arrow = Arrow((row, col), (outward.imag, outward.real), name, gap, arrow_length)
        return arrow.shape(self._theme, self._sizes.cell)

    def _midpoint(self, side: Side) -> complex:
        straight = (side.first + side.last) / 2
        if not self._is_round:
            return straight
        # The midpoint of an arc is farther from the centre than the midpoint of its chord.
        return _with_length(straight, (abs(side.first) + abs(side.last)) / 2)

    def _lines_along(self, sides: Iterable[Side]) -> list[list[Point]]:
        return [self._line([side.first, side.last]) for side in sides]

    def _line(self, places: list[complex]) -> list[Point]:
        return list(map(self._point, _with_arcs(places) if self._is_round else places))

    def _point(self, place: complex) -> Point:
        col = 2 * place.real + (self._sizes.cols - 1) / 2
        row = 2 * place.imag + (self._sizes.rows - 1) / 2
        return col, row


def _with_length(vector: complex, length: float) -> complex:
    """A vector in the same direction as `vector`, with the given length."""
    return cmath.rect(length, cmath.phase(vector))


def _with_arcs(places: list[complex]) -> list[complex]:
    """Bend a line around the picture's centre, by adding places along arcs.

    Two consecutive places at different angles are joined by the shorter arc between them.
    """
    curved = places[:1]
    for first, last in pairwise(places):
        angle = cmath.phase(last / first) if first and last else 0
        steps = math.ceil(abs(angle) / _ARC_STEP)
        curved += [first * cmath.rect(1, angle * step / steps) for step in range(1, steps)]
        curved.append(last)
    return curved
