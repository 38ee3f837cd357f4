"""Decide what a picture shows. The back ends only draw it."""

import math
from collections.abc import Iterable, Sequence
from itertools import compress, count, islice, pairwise
from operator import ne, sub
from typing import Literal, TypeAlias

import attrs

from ratmaze._core import checks
from ratmaze._core.advice import Message, Option
from ratmaze._core.grid import EXPLORED, WALL, border_gaps, is_carved
from ratmaze._core.ways import PORTAL, steps_for
from ratmaze.analysis.distances import DistanceMap, field_of
from ratmaze.errors import MazeValueError
from ratmaze.geometry import Position, PositionLike
from ratmaze.maze import Maze, grid_of, moves_of
from ratmaze.render.colors import ramp
from ratmaze.render.marks import marked
from ratmaze.render.shapes import Lines, Markers, Point, Route, Scene, Shape, Tiles
from ratmaze.render.theme import Theme
from ratmaze.solution import Solution

Subject: TypeAlias = Maze | Solution | DistanceMap
Walls: TypeAlias = Literal["thick", "thin"]

_AIM, _LEAST_CELL, _MOST_CELL = 720, 2, 28
_LEAST_RADIUS, _LEAST_PATH = 4, 1.5
_HEAT_SHADES, _COST_SHADES = 48, 9


@attrs.frozen
class Stage:
    """A maze laid out for drawing. With a `stride`, an overview of every so many cells."""

    maze: Maze
    theme: Theme
    thin: bool
    stride: int
    rows: int
    cols: int
    cell: int

    @property
    def passage(self) -> int:
        return self.cell * (2 if self.thin else 1)

    @property
    def radius(self) -> float:
        return max(self.cell * (0.62 if self.thin else 0.42), _LEAST_RADIUS)

    @property
    def path_width(self) -> float:
        if self.stride > 1:
            return 2 * self.cell
        share = self.theme.path_width * (0.7 if self.thin else 1)
        return max(self.passage * share, min(_LEAST_PATH, self.cell))

    def sample(self, rooms_only: bool) -> list[slice]:
        """Where, in the grid's layout, each row of the picture is."""
        grid = grid_of(self.maze)
        first, step = (1, 2) if rooms_only else (0, self.stride)
        rows = range(first, grid.rows, step)
        return [slice(grid.cell(row, first), grid.cell(row, grid.cols), step) for row in rows]

    def fill(
        self, name: str, rows: Iterable[bytes], palette: dict[int, tuple[str, float]]
    ) -> Tiles:
        return Tiles(name, list(rows), palette, 2 if self.thin else 1)

    def points(self, cells: Iterable[int]) -> list[Point]:
        places = (divmod(cell, grid_of(self.maze).width) for cell in cells)
        return [((col - 1) // self.stride, (row - 1) // self.stride) for row, col in places]

    def cost_shades(self) -> list[Shape]:
        costs = moves_of(self.maze).simplified().costs
        if costs is None:
            return []
        # By ratio, so that a few very dear cells do not wash out all the others.
        least, spread = math.log(costs.least), math.log(costs.most) - math.log(costs.least)
        rows = [costs.prices[row] for row in self.sample(self.thin)]
        shades = {
            price: math.ceil((math.log(price) - least) / (spread or 1) * _COST_SHADES)
            if price
            else 0
            for price in set().union(*rows)
        }
        palette = {
            n: (self.theme.costs, 0.8 * n / _COST_SHADES) for n in set(shades.values()) - {0}
        }
        return [self.fill("costs", (bytes(map(shades.__getitem__, row)) for row in rows), palette)]

    def heat(self, distances: DistanceMap) -> Tiles:
        field, everywhere = field_of(distances), range(len(grid_of(self.maze).cells))
        rows = [everywhere[row] for row in self.sample(self.thin)]
        held = [list(filter(field.has, row)) for row in rows]
        most = max((max(field.costs(cells), default=0) for cells in held), default=0) or 1
        shaded = []
        for row, cells in zip(rows, held, strict=True):
            shades = bytearray(len(row))
            for cell, cost in zip(cells, field.costs(cells), strict=True):
                shades[(cell - row.start) // row.step] = 1 + round(cost / most * (_HEAT_SHADES - 1))
            shaded.append(bytes(shades))
        colors = enumerate(ramp(self.theme.heat, _HEAT_SHADES), 1)
        return self.fill("heat", shaded, {shade: (color, 1) for shade, color in colors})

    def explored(self, marks: bytearray) -> Tiles:
        opacity = 0.7 if moves_of(self.maze).costs else 1
        rows = (bytes(marks[row]) for row in self.sample(self.thin))
        return self.fill("explored", rows, {EXPLORED: (self.theme.explored, opacity)})

    def highlight(self, cells: Sequence[int]) -> list[Shape]:
        if not cells:
            return []
        flags = bytearray(len(grid_of(self.maze).cells))
        for cell in cells:
            flags[cell] = 1
        rows = [bytes(flags[row]) for row in self.sample(rooms_only=False)]
        return [Tiles("highlight", rows, {1: (self.theme.highlight, 0.8)})]

    def route(self, cells: Sequence[int]) -> list[Shape]:
        """A line through the cells, which breaks where it jumps. A cell left alone is a dot."""
        if len(cells) < 2:
            return []
        breaks = [0, *self._jumps(cells), len(cells)]
        pieces = [cells[first:end] for first, end in pairwise(breaks)]
        shapes: list[Shape] = [self._line(piece) for piece in pieces if len(piece) > 1]
        if alone := self.points(piece[0] for piece in pieces if len(piece) == 1):
            shapes.append(Markers("path", alone, self.theme.path, 0.7 * self.path_width))
        return shapes

    def _jumps(self, cells: Sequence[int]) -> list[int]:
        """The places in a route that are reached by a portal, or from a cell far off."""
        moves = moves_of(self.maze)
        touching = {0, *steps_for(moves.grid.width)}
        steps = map(sub, islice(cells, 1, None), cells)
        jumps = {place for place, step in zip(count(1), steps) if step not in touching}
        if entrances := dict(moves.rules.portals):
            for place, (cell, following) in enumerate(pairwise(cells), 1):
                move = entrances.get(cell) == following and moves.between(cell, following)
                if move and move[2] == PORTAL:
                    jumps.add(place)
        return sorted(jumps)

    def _line(self, cells: Sequence[int]) -> Route:
        cells = [*cells[: -1 : self.stride], cells[-1]]
        steps = list(map(sub, islice(cells, 1, None), cells))
        turns = compress(islice(cells, 1, None), map(ne, islice(steps, 1, None), steps))
        points = self.points([cells[0], *turns, cells[-1]])
        return Route("path", points, self.theme.path, self.path_width)

    def portals(self) -> list[Shape]:
        pairs, color = list(map(self.points, moves_of(self.maze).rules.portals)), self.theme.portal
        if not pairs:
            return []
        entrances, exits = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        return [
            *(Route("portal", pair, color, max(self.cell / 16, 1)) for pair in pairs),
            Markers("portal", entrances, color, 1.1 * self.radius),
            Markers("portal", entrances, self.theme.floor, 0.8 * self.radius),
            Markers("portal", exits, color, 0.62 * self.radius),
        ]

    def markers(self, name: str, places: Iterable[Position], color: str) -> Markers:
        points = {(col // self.stride, row // self.stride): None for row, col in places}
        diamond = name == "goal"
        return Markers(name, list(points), color, self.radius * (1.15 if diamond else 1), diamond)

    def ends(self) -> list[Shape]:
        maze, theme = self.maze, self.theme
        starts = [maze.start] if maze.start else []
        return [
            self.markers("goal", maze.goals, theme.goal),
            self.markers("start", starts, theme.start),
        ]

    def walls(self) -> Shape:
        rows = [grid_of(self.maze).cells[row] for row in self.sample(rooms_only=False)]
        if not self.thin:
            return Tiles("walls", rows, {WALL: (self.theme.wall, 1)})
        return Lines(
            "walls", rows, self.theme.wall, max(round(self.cell * self.theme.line_width), 1)
        )

    def scene(self, shapes: Sequence[Shape]) -> Scene:
        margin = max(self.cell // 3, _LEAST_RADIUS + 1)
        unframed = border_gaps(grid_of(self.maze)) > 2  # so no wall shows where the maze ends
        outline = (self.theme.wall, 0.22) if unframed else None
        return Scene(self.rows, self.cols, self.cell, margin, self.theme.floor, shapes, outline)


def stage(maze: Maze, theme: Theme, walls: Walls, most_cells: float = math.inf) -> Stage:
    checks.instance("theme", theme, Theme)
    checks.choice("walls", walls, ("thick", "thin"))
    if walls == "thin":
        _check_carved(maze)
    longest = 4 * math.sqrt(most_cells)
    stride = math.ceil(
        max(math.sqrt(maze.rows * maze.cols / most_cells), max(maze.shape) / longest)
    )
    stride |= 1  # an even one would see only the posts of a carved maze
    rows, cols = (math.ceil(side / stride) for side in maze.shape)
    cell = theme.cell_size or max(_LEAST_CELL, min(_AIM // max(rows, cols), _MOST_CELL))
    return Stage(maze, theme, walls == "thin" and stride == 1, stride, rows, cols, int(cell))


def _check_carved(maze: Maze) -> None:
    if not is_carved(grid_of(maze)):
        needs = " needs a carved maze, with a room at each odd row and column and a post between "
        raise MazeValueError(
            Message(Option("walls", "thin"), needs, "each four; use ", Option("walls", "thick"))
        )


def compose(
    subject: Subject,
    theme: Theme,
    walls: Walls,
    explored: bool = False,
    route: Iterable[PositionLike] | None = None,
    highlight: Iterable[PositionLike] | None = None,
    most_cells: float = math.inf,
) -> tuple[Stage, Scene]:
    drawn = subject.maze if isinstance(subject, DistanceMap) else subject
    maze, tried, path, lit = marked(drawn, explored, route, highlight)
    layout = stage(maze, theme, walls, most_cells)
    # The maze's ends play no part in a distance map.
    is_heat = isinstance(subject, DistanceMap)
    ends = [] if is_heat else layout.ends()
    ground = [layout.heat(subject)] if isinstance(subject, DistanceMap) else layout.cost_shades()
    if tried:
        ground.append(layout.explored(tried))
    overlay = [*layout.highlight(lit), *layout.portals(), *layout.route(path)]
    if overlay or isinstance(subject, Solution):
        return layout, layout.scene([*ground, layout.walls(), *overlay, *ends])
    # Here the ends hide no wall, so that the picture can be read back.
    return layout, layout.scene([*ground, *ends, layout.walls()])
