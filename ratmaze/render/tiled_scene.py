"""The picture of a tiled maze. Its walls and its path are lines through many points."""

import cmath
import math
from collections.abc import Iterable
from itertools import pairwise

from ratmaze.render.arrows import Arrow
from ratmaze.render.shapes import Labels, Point, Route, Scene, Shape
from ratmaze.render.sizes import LINE_COLOR, Sizes, usual_cell
from ratmaze.render.theme import Theme
from ratmaze.tiled_maze import Side, TiledMaze, plan_of

_LEAST_CELL = 4  # pixels; a slanting wall needs more of them than an upright one
_THICK_WALL = 0.8  # of a cell, which leaves room for the path where a ring divides
_STEP_OF_AN_ARC = 0.04  # radians, at which no corner can be seen
_NUMBER_SIZE = 1.8  # in cells, shared out among the digits and a space


def shape_of(maze: TiledMaze) -> tuple[int, int]:
    """The rows and the columns of cells that its picture takes. A plan's unit is two cells."""
    if maze.tiling == "round":
        return 4 * maze.size + 5, 4 * maze.size + 5
    corners = [corner for side in plan_of(maze).sides for corner in (side.first, side.last)]
    down, right = max(x.imag for x in corners), max(x.real for x in corners)
    return math.ceil(4 * down) + 1, math.ceil(4 * right) + 1


def tiled_scene(
    maze: TiledMaze, theme: Theme, thin: bool, answers: bool, arrow_length: float
) -> Scene:
    (rows, cols), (centres, sides, doors) = shape_of(maze), plan_of(maze)
    cell = theme.cell_size or max(usual_cell(rows, cols), _LEAST_CELL)
    scale, is_round = Sizes(theme, thin, 1, rows, cols, cell), maze.tiling == "round"

    def point(place: complex) -> Point:
        return 2 * place.real + (cols - 1) / 2, 2 * place.imag + (rows - 1) / 2

    def line(places: list[complex]) -> list[Point]:
        return list(map(point, _bent(places) if is_round else places))

    def along(some: Iterable[Side]) -> list[list[Point]]:
        return [line([side.first, side.last]) for side in some]

    def middle(side: Side) -> complex:
        """That of an arc lies beyond that of its chord."""
        chord = (side.first + side.last) / 2
        return _turned((abs(side.first) + abs(side.last)) / 2, chord) if is_round else chord

    passages = set(maze.passages)
    gaps = {side[:2]: side for side in sides if side[:2] in passages}
    walls = along(side for side in sides if side[:2] not in gaps and side not in doors)
    width = scale.wall_width if thin else _THICK_WALL * cell
    shapes: list[Shape] = [Route("walls", walls, theme.wall, width)]
    if theme.grid_lines:
        shapes.insert(0, Route("grid", along(gaps.values()), LINE_COLOR, scale.grid_line_width))
    ends = [*map(middle, doors), 0j][:2]
    if answers:
        between = (middle(gaps[min(pair), max(pair)]) for pair in pairwise(maze.path))
        places = ends[:1]
        for room, gate in zip(maze.path, [*between, ends[1]], strict=True):
            # In a ring, the path keeps to the middle from where it came in to where it leaves.
            turns = [_turned(abs(centres[room]), x) for x in (places[-1], gate)]
            places += [*turns, gate] if is_round else [centres[room], gate]
        shapes.append(Route("path", [line(places)], theme.path, scale.path_width))
    for name, end, door in zip(("start", "goal"), ends, [*doors, None], strict=False):
        if door and arrow_length:
            outward = _turned(1, end - centres[door.room])
            way = outward.imag, outward.real
            arrow = Arrow(point(end)[::-1], way, name, scale.arrow_gap, arrow_length)
            shapes.append(arrow.shape(theme, cell))
        else:
            marker = scale.end_markers(name, [point(end)])
            # The centre is twice as wide as a door.
            shapes.append(marker if door else marker._replace(radius=2 * marker.radius))
    if theme.numbers:
        size = _NUMBER_SIZE * cell / (len(str(len(centres))) + 1)
        numbers = [(point(centre), str(room)) for room, centre in enumerate(centres)]
        shapes.append(Labels("numbers", numbers, theme.wall, max(size, 1)))
    return Scene(rows, cols, cell, scale.margin, theme.floor, shapes, None)


def _turned(radius: float, toward: complex) -> complex:
    return cmath.rect(radius, cmath.phase(toward))


def _bent(places: list[complex]) -> list[complex]:
    """The line with an arc, the shorter way round the middle, wherever it keeps to one radius."""
    bent = places[:1]
    for first, last in pairwise(places):
        turn = cmath.phase(last / first) if first and last else 0
        steps = math.ceil(abs(turn) / _STEP_OF_AN_ARC)
        bent += [first * cmath.rect(1, turn * step / steps) for step in range(1, steps)]
        bent.append(last)
    return bent
