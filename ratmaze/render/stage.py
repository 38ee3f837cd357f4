"""Lay a maze out, and make each layer of its picture. The back ends only draw the layers."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import Literal, TypeAlias

import attrs

from ratmaze._core.grid import EXPLORED, WALL
from ratmaze._core.outline import border_gaps, is_carved, visible_walls, way_out
from ratmaze._guards import checks
from ratmaze.analysis import route_pieces
from ratmaze.analysis.distances import DistanceMap, field_of
from ratmaze.errors import MazeValueError, option
from ratmaze.maze import Maze, grid_of, moves_of
from ratmaze.render.arrows import Arrow, clear_of_walls
from ratmaze.render.shapes import Fill, Markers, Point, Route, Scene, Shape, Tiles
from ratmaze.render.sizes import Sizes, usual_cell
from ratmaze.render.theme import Theme

Walls: TypeAlias = Literal["thick", "thin"]

# These are multiples of a marker's radius.
_ENTRANCE_RING, _ENTRANCE_HOLE, _EXIT_DOT = 1.15, 0.8, 0.7
_LONE_DOT = 0.7  # the radius of a cell that a route only jumps to, in widths of the path
_LEAP_LINE = 0.3  # of the width of the path
_PORTAL_LINE = 1 / 16  # of a cell
_HIGHLIGHT_OPACITY, _OUTLINE_OPACITY = 0.8, 0.22
WASH = 0.2  # the opacity of the rat's colour over an explored cell, where costs hide its tint
_HEAT_SHADES, _COST_SHADES, _DEAREST_OPACITY = 48, 9, 0.8
_LONGEST_OVERVIEW = 4  # in sides of a square with as many cells


@attrs.frozen
class Stage(Sizes):
    """A maze laid out for drawing."""

    maze: Maze

    def sample(self, rooms_only: bool) -> list[slice]:
        """Where, in the grid's layout, each row of the picture is."""
        grid = grid_of(self.maze)
        first, step = (1, 2) if rooms_only else (0, self.stride)
        rows = range(first, grid.rows, step)
        return [slice(grid.cell(row, first), grid.cell(row, grid.cols), step) for row in rows]

    def fill(self, name: str, rows: Iterable[bytes], palette: dict[int, Fill]) -> Tiles:
        return Tiles(name, list(rows), palette, 2 if self.thin else 1)

    def points(self, cells: Iterable[int]) -> list[Point]:
        width, stride = grid_of(self.maze).width, self.stride
        return [((cell % width - 1) // stride, (cell // width - 1) // stride) for cell in cells]

    def cost_shades(self) -> list[Shape]:
        costs = moves_of(self.maze).simplified().costs
        if costs is None:
            return []
        # The shades go by ratio, so that a few very dear cells do not wash out all the others.
        least, spread = math.log(costs.least), math.log(costs.most) - math.log(costs.least) or 1
        prices = [costs.prices[row] for row in self.sample(self.thin)]
        shades = {
            price: math.ceil((math.log(price) - least) / spread * _COST_SHADES) if price else 0
            for price in set().union(*prices)
        }
        used = set(shades.values()) - {0}
        palette = {x: Fill(self.theme.costs, _DEAREST_OPACITY * x / _COST_SHADES) for x in used}
        return [self.fill("costs", (bytes(map(shades.__getitem__, x)) for x in prices), palette)]

    def heat(self, distances: DistanceMap) -> Tiles:
        field, rows = field_of(distances), self.sample(self.thin)
        shown = chain.from_iterable(range(row.start, row.stop, row.step) for row in rows)
        cells = list(filter(field.has, shown))
        costs = list(field.costs(cells))
        # Starting values may be negative, and then the scale begins below 0.
        least = min([0, *costs])
        spread = max(costs, default=least) - least or 1
        shades = bytearray(len(grid_of(self.maze).cells))
        for cell, cost in zip(cells, costs, strict=True):
            shades[cell] = 1 + round((cost - least) / spread * (_HEAT_SHADES - 1))
        colors = enumerate(_ramp(self.theme.heat, _HEAT_SHADES), 1)
        palette = {shade: Fill(color) for shade, color in colors}
        return self.fill("heat", (bytes(shades[row]) for row in rows), palette)

    def explored(self, marks: bytearray, costs: Sequence[Shape]) -> list[Shape]:
        """The explored cells, under the shades of the costs; over them, a cell would look cheap."""
        rows = [bytes(marks[row]) for row in self.sample(self.thin)]
        tint = self.fill("explored", rows, {EXPLORED: Fill(self.theme.explored)})
        wash = self.fill("wash", rows, {EXPLORED: Fill(self.theme.rat, WASH)})
        return [tint, *costs, wash] if costs else [tint]

    def highlight(self, cells: Sequence[int]) -> list[Shape]:
        if not cells:
            return []
        flags = bytearray(len(grid_of(self.maze).cells))
        for cell in cells:
            flags[cell] = 1
        rows = [bytes(flags[row]) for row in self.sample(rooms_only=False)]
        return [Tiles("highlight", rows, {1: Fill(self.theme.highlight, _HIGHLIGHT_OPACITY)})]

    def route(self, cells: Sequence[int]) -> list[Shape]:
        """A line through the cells, which breaks where it jumps. A cell left alone is a dot.

        A thin line spans each *leap*: a jump that is neither a portal nor a wrap.
        """
        if not cells:
            return []
        moves = moves_of(self.maze)
        pieces, portals = list(route_pieces.pieces(moves, cells)), set(moves.rules.portals)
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

    def _line(self, piece: route_pieces.Piece) -> list[Point]:
        """Where a piece wraps, its line runs on to the edge of the grid."""
        cells = [*piece.cells[: -1 : self.stride], piece.cells[-1]]
        stands_still = all(cell == cells[0] for cell in cells)
        points = self.points(cells[:1] if stands_still else route_pieces.corners(cells))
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

    def ends(self, arrow_length: float = 0) -> list[Shape]:
        """A marker on each end or, given its length in cells, an arrow at one that is a door."""
        grid, stride, shapes = grid_of(self.maze), self.stride, list[Shape]()
        walls = visible_walls(grid) if arrow_length else b""
        wall_reach = self.theme.line_width / 2 if self.thin else 0.5
        starts = [self.maze.start] if self.maze.start else []
        for name, places in ("goal", self.maze.goals), ("start", starts):
            doors = {x: way for x in places if arrow_length and (way := way_out(grid, x))}
            points = {(x.col // stride, x.row // stride): None for x in places if x not in doors}
            shapes.append(self.end_markers(name, list(points)))
            for door, way in doors.items():
                arrow = Arrow(door, way, name, self.arrow_gap, arrow_length)
                arrow = clear_of_walls(arrow, grid, walls, wall_reach)
                shapes.append(arrow.shape(self.theme, self.cell))
        return shapes

    def walls(self) -> list[Shape]:
        """The walls, with the grid lines and the numbers that the theme asks for."""
        walls, color = visible_walls(grid_of(self.maze)), self.theme.wall
        rows = [walls[row] for row in self.sample(rooms_only=False)]
        width = self.wall_width if self.thin else None
        shapes: list[Shape] = [Tiles("walls", rows, {WALL: Fill(color)}, width=width)]
        if self.theme.grid_lines:
            # Over thick walls the lines let cells be counted, but they would split a thin wall.
            shapes.insert(0 if self.thin else 1, self.grid_lines())
        if self.theme.numbers:
            shapes.append(self.numbers())
        return shapes

    def scene(self, shapes: Sequence[Shape]) -> Scene:
        margin = max(self.margin, self.numbers_margin if self.theme.numbers else 0)
        # With more gaps than two doors, the walls alone may not show where the grid ends.
        unframed = border_gaps(grid_of(self.maze)) > 2
        outline = Fill(self.theme.wall, _OUTLINE_OPACITY) if unframed else None
        return Scene(
            self.rows, self.cols, self.cell, margin, self.theme.floor, shapes, outline, self.stride
        )


def stage(maze: Maze, theme: Theme, walls: Walls, most_cells: float = math.inf) -> Stage:
    if is_thin(theme, walls) and not is_carved(grid_of(maze)):
        raise MazeValueError(
            f"{option('walls', 'thin')} needs a carved maze, with a room at each odd row and "
            f"column and a post between each four; use {option('walls', 'thick')}"
        )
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


def _ramp(stops: tuple[str, ...], count: int) -> list[str]:
    """`count` colours that run evenly through the hexadecimal `stops`."""
    digits = (stop[1:] if len(stop) == 7 else "".join(x + x for x in stop[1:]) for stop in stops)
    channels = list(map(bytes.fromhex, digits))
    colors = []
    for index in range(count):
        place = index * (len(stops) - 1) / (count - 1)
        stop = min(int(place), len(stops) - 2)
        colors.append("#" + blend(channels[stop], channels[stop + 1], place - stop).hex())
    return colors


def blend(one: bytes, other: bytes, share: float) -> bytes:
    return bytes(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
