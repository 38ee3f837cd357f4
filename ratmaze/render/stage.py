"""Lay a maze out, and make each layer of its picture. The back ends only draw the layers."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

import attrs

from ratmaze._core import checks
from ratmaze._core.advice import Message, Option
from ratmaze._core.costs import Costs
from ratmaze._core.grid import EXPLORED, WALL
from ratmaze._core.outline import border_gaps, is_carved, visible_walls, way_out
from ratmaze.analysis import routes
from ratmaze.analysis.distances import DistanceMap, field_of
from ratmaze.errors import MazeValueError
from ratmaze.geometry import Position
from ratmaze.maze import Maze, grid_of, moves_of
from ratmaze.render import arrows
from ratmaze.render.scale import Guides
from ratmaze.render.shapes import SPECK, Lines, Markers, Point, Route, Scene, Shape, Tiles
from ratmaze.render.theme import Theme

Walls: TypeAlias = Literal["thick", "thin"]

# These are in pixels.
_USUAL_PICTURE_SIDE, _LEAST_CELL, _MOST_CELL = 720, 2, 28
_LEAST_RADIUS, _LEAST_PATH_WIDTH, _CLEAR_OF_A_WALL = 4, 1.5, 0.25

# With thin walls a passage is two cells wide, so markers may be larger and a path takes less of it.
_THICK_RADIUS, _THIN_RADIUS, _THIN_PATH_SHARE = 0.42, 0.62, 0.7
# These are multiples of a marker's radius. A diamond is larger, to look as heavy as a disc.
_DIAMOND, _ENTRANCE_RING, _ENTRANCE_HOLE, _EXIT_DOT = 1.15, 1.15, 0.8, 0.7
_LONE_DOT = 0.7  # the radius of a cell that a route only jumps to, in widths of the path
_LEAP_LINE = 0.3  # of the width of the path
_PORTAL_LINE = 1 / 16  # of a cell
_HIGHLIGHT_OPACITY, _OUTLINE_OPACITY = 0.8, 0.22
WASH = 0.2  # the opacity of the rat's colour over an explored cell, where costs hide its tint
_LONGEST_OVERVIEW = 4  # in sides of a square with as many cells


@attrs.frozen
class Scale:
    """The sizes of what is in a picture. With a `stride`, an overview of every so many cells."""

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
    def wall_width(self) -> int:
        return max(round(self.cell * self.theme.line_width), 1) if self.thin else self.cell

    @property
    def radius(self) -> float:
        """The radius of what must be seen however small the cells are, such as the rat."""
        return max(self.cell * (_THIN_RADIUS if self.thin else _THICK_RADIUS), _LEAST_RADIUS)

    def kept_in(self, scale: float) -> float:
        """So many times the radius, but hiding no wall. An overview has no true walls to hide."""
        if self.stride > 1:
            return scale * self.radius
        if self.cell <= 2 * SPECK:
            return min(scale, 1) * self.cell / 2
        to_a_wall = self.cell - math.ceil(self.wall_width / 2) if self.thin else self.cell / 2
        return scale * min(self.radius, (to_a_wall - _CLEAR_OF_A_WALL) / _DIAMOND)

    @property
    def guides(self) -> Guides:
        return Guides(self.rows, self.cols, self.cell, self.stride)

    @property
    def path_width(self) -> float:
        if self.stride > 1:
            return 2 * self.cell
        share = self.theme.path_width * (_THIN_PATH_SHARE if self.thin else 1)
        return max(self.passage * share, min(_LEAST_PATH_WIDTH, self.cell))

    @property
    def arrow_gap(self) -> float:
        """The cells that keep an arrow clear of the wall, and of a path that ends in the door."""
        return self.path_width / 2 / self.cell if self.thin else 0.5

    @property
    def margin(self) -> int:
        return max(self.cell // 3, _LEAST_RADIUS + 1)

    def end_markers(self, name: str, points: Sequence[Point], color: str) -> Markers:
        diamond = name == "goal"
        return Markers(name, points, color, self.kept_in(_DIAMOND if diamond else 1), diamond)


@attrs.frozen
class Stage(Scale):
    """A maze laid out for drawing."""

    maze: Maze
    #: The cells in the length of an arrow at a door; 0 to mark a door like any other end.
    arrow_length: float = 0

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
        width, stride = grid_of(self.maze).width, self.stride
        return [((cell % width - 1) // stride, (cell // width - 1) // stride) for cell in cells]

    def cost_shades(self) -> list[Shape]:
        costs = moves_of(self.maze).simplified().costs
        if costs is None:
            return []
        return [self.fill("costs", *shade_costs(costs, self.sample(self.thin), self.theme.costs))]

    def heat(self, distances: DistanceMap) -> Tiles:
        shading = shade_distances(distances, self.sample(self.thin), self.theme.heat)
        return self.fill("heat", *shading)

    def explored(self, marks: bytearray, costs: Sequence[Shape]) -> list[Shape]:
        """The explored cells, under the shades of the costs; over them, a cell would look cheap."""
        rows = [bytes(marks[row]) for row in self.sample(self.thin)]
        tint = self.fill("explored", rows, {EXPLORED: (self.theme.explored, 1)})
        wash = self.fill("wash", rows, {EXPLORED: (self.theme.rat, WASH)})
        return [tint, *costs, wash] if costs else [tint]

    def highlight(self, cells: Sequence[int]) -> list[Shape]:
        if not cells:
            return []
        flags = bytearray(len(grid_of(self.maze).cells))
        for cell in cells:
            flags[cell] = 1
        rows = [bytes(flags[row]) for row in self.sample(rooms_only=False)]
        return [Tiles("highlight", rows, {1: (self.theme.highlight, _HIGHLIGHT_OPACITY)})]

    def route(self, cells: Sequence[int]) -> list[Shape]:
        """A line through the cells, which breaks where it jumps. A cell left alone is a dot.

        A thin line spans each *leap*: a jump that is neither a portal nor a wrap.
        """
        if not cells:
            return []
        moves = moves_of(self.maze)
        pieces, portals = list(routes.pieces(moves, cells)), set(moves.rules.portals)
        jumps = ((x.cells[-1], y.cells[0]) for x, y in pairwise(pieces) if not x.wraps_out)
        lines, color, width = list(map(self._line, pieces)), self.theme.path, self.path_width
        shapes: list[Shape] = []
        if leaps := [self.points(jump) for jump in jumps if jump not in portals]:
            shapes.append(Route("leap", leaps, color, max(_LEAP_LINE * width, 1)))
        if long := [line for line in lines if len(line) > 1]:
            shapes.append(Route("path", long, color, width))
        if alone := [line[0] for line in lines if len(line) == 1]:
            shapes.append(Markers("path", alone, color, _LONE_DOT * width))
        return shapes

    def _line(self, piece: routes.Piece) -> list[Point]:
        """Where a piece wraps, its line runs on to the edge of the grid."""
        cells = [*piece.cells[: -1 : self.stride], piece.cells[-1]]
        stands_still = all(cell == cells[0] for cell in cells)
        points = self.points(cells[:1] if stands_still else routes.corners(cells))
        if piece.wraps_in:
            (col, row), (down, right) = points[0], piece.wraps_in
            points.insert(0, (col - right / 2, row - down / 2))
        if piece.wraps_out:
            (col, row), (down, right) = points[-1], piece.wraps_out
            points.append((col + right / 2, row + down / 2))
        return points

    def portals(self) -> list[Shape]:
        pairs, color = list(map(self.points, moves_of(self.maze).rules.portals)), self.theme.portal
        if not pairs:
            return []
        entrances, exits = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        return [
            Route("portal", pairs, color, max(self.cell * _PORTAL_LINE, 1)),
            Markers("portal", entrances, color, self.kept_in(_ENTRANCE_RING)),
            Markers("portal", entrances, self.theme.floor, self.kept_in(_ENTRANCE_HOLE)),
            Markers("portal", exits, color, self.kept_in(_EXIT_DOT)),
        ]

    def markers(self, name: str, places: Iterable[Position], color: str) -> Markers:
        points = {(col // self.stride, row // self.stride): None for row, col in places}
        return self.end_markers(name, list(points), color)

    def ends(self) -> list[Shape]:
        starts = [self.maze.start] if self.maze.start else []
        return [
            *self._ends("goal", self.maze.goals, self.theme.goal),
            *self._ends("start", starts, self.theme.start),
        ]

    def _ends(self, name: str, places: Sequence[Position], color: str) -> list[Shape]:
        if not self.arrow_length:
            return [self.markers(name, places, color)]
        grid = grid_of(self.maze)
        ways = {place: way_out(grid, place) for place in places}
        shapes: list[Shape] = [self.markers(name, (x for x in places if not ways[x]), color)]
        walls, wall_reach = visible_walls(grid), self.theme.line_width / 2 if self.thin else 0.5
        for door, way in ways.items():
            if way:
                arrow = arrows.Arrow(door, way, name == "start", self.arrow_gap, self.arrow_length)
                arrow = arrows.clear_of_walls(arrow, grid, walls, wall_reach)
                shapes.append(Route(name, arrow.lines(), color, arrow.line_width * self.cell))
        return shapes

    def walls(self) -> Shape:
        walls = visible_walls(grid_of(self.maze))
        rows = [walls[row] for row in self.sample(rooms_only=False)]
        if not self.thin:
            return Tiles("walls", rows, {WALL: (self.theme.wall, 1)})
        return Lines("walls", rows, self.theme.wall, self.wall_width)

    def walls_and_guides(self) -> list[Shape]:
        """The walls, with the grid lines and the numbers that the theme asks for."""
        shapes = [self.walls()]
        if self.theme.grid_lines:
            # Over thick walls the lines let cells be counted, but they would split a thin wall.
            shapes.insert(0 if self.thin else 1, self.guides.lines(between_rooms=self.thin))
        if self.theme.numbers:
            shapes.append(self.guides.numbers(self.theme.wall, has_rooms=self.thin))
        return shapes

    def scene(self, shapes: Sequence[Shape]) -> Scene:
        margin = max(self.margin, self.guides.margin if self.theme.numbers else 0)
        # With more gaps than two doors, the walls alone may not show where the grid ends.
        unframed = border_gaps(grid_of(self.maze)) > 2
        outline = (self.theme.wall, _OUTLINE_OPACITY) if unframed else None
        return Scene(
            self.rows, self.cols, self.cell, margin, self.theme.floor, shapes, outline, self.stride
        )


def stage(maze: Maze, theme: Theme, walls: Walls, most_cells: float = math.inf) -> Stage:
    if is_thin(theme, walls):
        _check_carved(maze)
    longest = _LONGEST_OVERVIEW * math.sqrt(most_cells)
    stride = math.ceil(
        max(math.sqrt(maze.rows * maze.cols / most_cells), max(maze.shape) / longest)
    )
    stride |= 1  # an even stride would show only the posts of a carved maze
    rows, cols = (math.ceil(side / stride) for side in maze.shape)
    cell = theme.cell_size or usual_cell(rows, cols)
    return Stage(theme, walls == "thin" and stride == 1, stride, rows, cols, cell, maze)


def is_thin(theme: Theme, walls: Walls) -> bool:
    """Whether the walls are thin; an error if either option is wrong."""
    checks.instance("theme", theme, Theme)
    checks.choice("walls", walls, ("thick", "thin"))
    return walls == "thin"


def usual_cell(rows: int, cols: int) -> int:
    return max(_LEAST_CELL, min(_USUAL_PICTURE_SIDE // max(rows, cols), _MOST_CELL))


def _check_carved(maze: Maze) -> None:
    if not is_carved(grid_of(maze)):
        needs = " needs a carved maze, with a room at each odd row and column and a post between "
        raise MazeValueError(
            Message(Option("walls", "thin"), needs, "each four; use ", Option("walls", "thick"))
        )


Shading: TypeAlias = tuple[list[bytes], dict[int, tuple[str, float]]]

_HEAT_SHADES, _COST_SHADES = 48, 9
_DEAREST_OPACITY = 0.8


def shade_costs(costs: Costs, rows: Sequence[slice], color: str) -> Shading:
    # The shades go by ratio, so that a few very dear cells do not wash out all the others.
    least, spread = math.log(costs.least), math.log(costs.most) - math.log(costs.least)
    prices = [costs.prices[row] for row in rows]
    shades = {
        price: math.ceil((math.log(price) - least) / (spread or 1) * _COST_SHADES) if price else 0
        for price in set().union(*prices)
    }
    used = set(shades.values()) - {0}
    palette = {shade: (color, _DEAREST_OPACITY * shade / _COST_SHADES) for shade in used}
    return [bytes(map(shades.__getitem__, row)) for row in prices], palette


def shade_distances(
    distances: DistanceMap, rows: Sequence[slice], stops: tuple[str, ...]
) -> Shading:
    field, lines = field_of(distances), [range(row.start, row.stop, row.step) for row in rows]
    held = [list(filter(field.has, line)) for line in lines]
    # Starting values may be negative, and then the scale begins below 0.
    costs = [list(field.costs(cells)) for cells in held]
    least = min(min((min(row, default=0) for row in costs), default=0), 0)
    spread = max((max(row, default=least) for row in costs), default=least) - least or 1
    shaded = []
    for line, cells, row in zip(lines, held, costs, strict=True):
        shades = bytearray(len(line))
        for cell, cost in zip(cells, row, strict=True):
            shade = 1 + round((cost - least) / spread * (_HEAT_SHADES - 1))
            shades[(cell - line.start) // line.step] = shade
        shaded.append(bytes(shades))
    colors = enumerate(_ramp(stops, _HEAT_SHADES), 1)
    return shaded, {shade: (color, 1) for shade, color in colors}


def _ramp(stops: tuple[str, ...], count: int) -> list[str]:
    """`count` colours that run evenly through the hexadecimal `stops`."""
    digits = (stop[1:] if len(stop) == 7 else "".join(x + x for x in stop[1:]) for stop in stops)
    channels = list(map(bytes.fromhex, digits))
    colors = []
    for index in range(count):
        place = index * (len(stops) - 1) / (count - 1)
        stop = min(int(place), len(stops) - 2)
        pairs = zip(channels[stop], channels[stop + 1], strict=True)
        colors.append("#" + bytes(round(a + (b - a) * (place - stop)) for a, b in pairs).hex())
    return colors
