"""Lay a maze out for drawing, and make the layers that its pictures and replays share.

*Terrain* is a maze whose cells have different costs.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

import attrs

from ratmaze._core.grid import WALL
from ratmaze._core.outline import border_gaps, is_carved, visible_walls, way_out
from ratmaze._guards import checks
from ratmaze.analysis import route_pieces
from ratmaze.errors import MazeValueError, option
from ratmaze.maze import Maze, grid_of, moves_of
from ratmaze.render.arrows import Arrow, clear_of_walls
from ratmaze.render.shapes import Fill, Markers, Point, Polylines, Scene, Shape, Squares
from ratmaze.render.sizes import Sizes, default_cell_size
from ratmaze.render.theme import Theme

Walls: TypeAlias = Literal["thick", "thin"]

#: On terrain, darker means more expensive, so a visited cell gets a dot instead of a tint.
TERRAIN_DOT_RADIUS = 0.17  # as a fraction of the width of a passage
# In narrower passages, or in a picture with more cells, diagonal stripes replace those dots.
_MIN_DOTTED_WIDTH = 7  # pixels
_MAX_DOTTED_CELLS = 500 * 500  # each dot is a shape of its own in an SVG or a PDF

_HIGHLIGHT_OPACITY = 0.8
_OUTLINE_OPACITY = 0.22
_COST_SHADES = 9
_MAX_COST_OPACITY = 0.8

# The radii of a portal's markers, as multiples of the start's.
_ENTRANCE_RING, _ENTRANCE_HOLE, _EXIT_DOT = 1.15, 0.8, 0.7
_PORTAL_LINE_WIDTH = 1 / 16  # in cells
# These two are multiples of the path's width.
_PATH_DOT_RADIUS = 0.7
_JUMP_LINE_WIDTH = 0.3

# The overview of a narrow maze is at most this many times as long as a square with the same area.
_MAX_OVERVIEW_STRETCH = 4


@attrs.frozen
class MazeLayout(Sizes):
    """A maze with the sizes at which it is drawn. Most methods make one layer of the picture."""

    maze: Maze

    def row_slices(self, rooms_only: bool) -> list[slice]:
        """For each row of the picture, the slice of the grid's flat array that it shows."""
        grid = grid_of(self.maze)
        first = 1 if rooms_only else 0
        step = 2 if rooms_only else self.stride
        rows = range(first, grid.rows, step)
        return [slice(grid.cell(row, first), grid.cell(row, grid.cols), step) for row in rows]

    def floor_layer(self, name: str, rows: Iterable[bytes], palette: Mapping[int, Fill]) -> Squares:
        """A layer that colours the floor: each cell or, with thin walls, each room."""
        return Squares(name, list(rows), palette, span=2 if self.thin else 1)

    def points(self, cells: Iterable[int]) -> list[Point]:
        """The centre of each cell in the picture."""
        width = grid_of(self.maze).width
        stride = self.stride
        # The grid's array has a border of one cell around the maze, so 1 is subtracted.
        return [((cell % width - 1) // stride, (cell // width - 1) // stride) for cell in cells]

    def cost_layers(self) -> list[Shape]:
        """A layer in which more expensive cells are darker; no layer if all cost the same."""
        costs = moves_of(self.maze).simplified().costs
        if costs is None:
            return []
        # The scale is logarithmic, so that a few very expensive cells do not make all others pale.
        low = math.log(costs.min_cost)
        spread = (math.log(costs.max_cost) - low) or 1  # never 0, since it is a divisor
        rows = [costs.by_cell[row] for row in self.row_slices(self.thin)]
        shade_of = {
            cost: math.ceil((math.log(cost) - low) / spread * _COST_SHADES) if cost else 0
            for cost in set().union(*rows)
        }
        palette = {
            shade: Fill(self.theme.costs, _MAX_COST_OPACITY * shade / _COST_SHADES)
            for shade in set(shade_of.values()) - {0}
        }
        shades = (bytes(map(shade_of.__getitem__, row)) for row in rows)
        return [self.floor_layer("costs", shades, palette)]

    def marks_layer(self, name: str, marks: bytearray, palette: Mapping[int, Fill]) -> Squares:
        """A floor layer that fills each cell according to its mark."""
        rows = (bytes(marks[row]) for row in self.row_slices(self.thin))
        return self.floor_layer(name, rows, palette)

    def visited(self, marks: bytearray, tints: Mapping[int, Fill], on_terrain: bool) -> Shape:
        """The cells whose mark is a key of `tints`. On terrain they get dots, and not the tints."""
        if not on_terrain:
            return self.marks_layer("explored", marks, tints)
        if self.passage_width < _MIN_DOTTED_WIDTH or self.rows * self.cols > _MAX_DOTTED_CELLS:
            palette = dict.fromkeys(tints, Fill(self.theme.rat))
            return _striped(self.marks_layer("explored", marks, palette))
        shown = (range(row.start, row.stop, row.step) for row in self.row_slices(self.thin))
        cells = [cell for row in shown for cell in row if marks[cell] in tints]
        radius = TERRAIN_DOT_RADIUS * self.passage_width
        return Markers("explored", self.points(cells), self.theme.rat, radius)

    def highlight(self, cells: Sequence[int]) -> list[Shape]:
        if not cells:
            return []
        flags = bytearray(len(grid_of(self.maze).cells))
        for cell in cells:
            flags[cell] = 1
        rows = [bytes(flags[row]) for row in self.row_slices(rooms_only=False)]
        return [Squares("highlight", rows, {1: Fill(self.theme.highlight, _HIGHLIGHT_OPACITY)})]

    def route(self, cells: Sequence[int]) -> list[Shape]:
        """A line through the cells, which breaks where it jumps. A piece of one cell is a dot.

        A thin line spans each jump that is neither a portal nor a wrap. Its SVG class is ``leap``.
        """
        if not cells:
            return []
        moves = moves_of(self.maze)
        pieces = list(route_pieces.pieces(moves, cells))
        portals = set(moves.rules.portals)
        jumps = ((a.cells[-1], b.cells[0]) for a, b in pairwise(pieces) if not a.wraps_out)
        jump_ends = [self.points(jump) for jump in jumps if jump not in portals]
        lines = [self._line(piece) for piece in pieces]
        color = self.theme.path
        width = self.path_width

        shapes = self._jump_lines("leap", jump_ends, color, _JUMP_LINE_WIDTH * width)
        if long_lines := [line for line in lines if len(line) > 1]:
            shapes.append(Polylines("path", long_lines, color, width, self.has_tiny_cells))
        if dots := [line[0] for line in lines if len(line) == 1]:
            shapes.append(Markers("path", dots, color, _PATH_DOT_RADIUS * width))
        return shapes

    def _line(self, piece: route_pieces.Piece) -> list[Point]:
        """The corners of a piece. Where it wraps, the line continues to the edge of the grid."""
        cells = [*piece.cells[: -1 : self.stride], piece.cells[-1]]
        stands_still = all(cell == cells[0] for cell in cells)
        points = self.points(cells[:1] if stands_still else route_pieces.corners(cells))
        if self.cell == 1:  # half a cell would be less than a pixel
            return points
        if piece.wraps_in:
            col, row = points[0]
            down, right = piece.wraps_in
            points.insert(0, (col - right / 2, row - down / 2))
        if piece.wraps_out:
            col, row = points[-1]
            down, right = piece.wraps_out
            points.append((col + right / 2, row + down / 2))
        return points

    def _jump_lines(
        self, name: str, pairs: list[list[Point]], color: str, width: float
    ) -> list[Shape]:
        """Thin lines between distant cells. They are left out if a cell is only one pixel."""
        if not pairs or self.cell == 1:
            return []
        return [Polylines(name, pairs, color, max(width, 1), self.has_tiny_cells)]

    def portals(self) -> list[Shape]:
        """For each portal, a ring at its entrance and a thin line to a dot at its exit."""
        pairs = [self.points(portal) for portal in moves_of(self.maze).rules.portals]
        if not pairs:
            return []
        entrances = [entrance for entrance, _ in pairs]
        exits = [exit_ for _, exit_ in pairs]
        color = self.theme.portal
        shapes = self._jump_lines("portal", pairs, color, self.cell * _PORTAL_LINE_WIDTH)
        shapes.append(Markers("portal", entrances, color, self.marker_radius(_ENTRANCE_RING)))
        if not self.has_tiny_cells:  # in a tiny cell, the hole would cover the whole ring
            hole = self.marker_radius(_ENTRANCE_HOLE)
            shapes.append(Markers("portal", entrances, self.theme.floor, hole))
        shapes.append(Markers("portal", exits, color, self.marker_radius(_EXIT_DOT)))
        return shapes

    def ends(self, arrow_length: float = 0) -> list[Shape]:
        """A marker on the start and on each goal.

        :param arrow_length: If this is given, in cells, an end that is a door gets an arrow.
        """
        grid = grid_of(self.maze)
        walls = visible_walls(grid) if arrow_length else b""
        wall_radius = self.theme.line_width / 2 if self.thin else 0.5
        starts = [self.maze.start] if self.maze.start else []
        shapes: list[Shape] = []
        for name, ends in ("goal", self.maze.goals), ("start", starts):
            points, arrows = [], []
            for end in ends:
                if arrow_length and (outward := way_out(grid, end)):
                    arrow = Arrow(end, outward, name, self.arrow_gap, arrow_length)
                    arrows.append(clear_of_walls(arrow, grid, walls, wall_radius))
                else:
                    points.append((end.col // self.stride, end.row // self.stride))
            # In an overview, several goals may fall on one point.
            shapes.append(self.end_markers(name, list(dict.fromkeys(points))))
            shapes += [arrow.shape(self.theme, self.cell) for arrow in arrows]
        return shapes

    def walls(self) -> list[Shape]:
        """The walls, with the grid lines and the numbers that the theme asks for."""
        walls = visible_walls(grid_of(self.maze))
        rows = [walls[row] for row in self.row_slices(rooms_only=False)]
        width = self.wall_width if self.thin else None
        shapes: list[Shape] = [Squares("walls", rows, {WALL: Fill(self.theme.wall)}, width=width)]
        if self.theme.grid_lines:
            # Over thick walls the lines help to count cells, but they would split a thin wall.
            shapes.insert(0 if self.thin else 1, self.grid_lines())
        if self.theme.numbers:
            shapes.append(self.numbers())
        return shapes

    def scene(self, shapes: Sequence[Shape]) -> Scene:
        margin = max(self.margin, self.numbers_margin if self.theme.numbers else 0)
        # With more gaps than two doors, the walls alone may not show where the grid ends.
        needs_outline = border_gaps(grid_of(self.maze)) > 2
        outline = Fill(self.theme.wall, _OUTLINE_OPACITY) if needs_outline else None
        return Scene(
            self.rows, self.cols, self.cell, margin, self.theme.floor, shapes, outline, self.stride
        )


def _striped(squares: Squares) -> Squares:
    """Keep only every third diagonal, so that the shades of the costs show between them."""
    rows = []
    for index, row in enumerate(squares.rows):
        kept = bytearray(len(row))
        kept[index % 3 :: 3] = row[index % 3 :: 3]
        rows.append(bytes(kept))
    return squares._replace(rows=rows)


def lay_out(maze: Maze, theme: Theme, walls: Walls, max_cells: float = math.inf) -> MazeLayout:
    """Lay a maze out. If it has more than about `max_cells` cells, lay out an overview of it."""
    thin = is_thin(theme, walls)
    if thin and not is_carved(grid_of(maze)):
        raise MazeValueError(
            f"{option('walls', 'thin')} needs a carved maze, with a room at each odd row and "
            f"column and a post between each four; use {option('walls', 'thick')}"
        )
    stride = _stride(maze, max_cells)
    rows, cols = math.ceil(maze.rows / stride), math.ceil(maze.cols / stride)
    cell = theme.cell_size or default_cell_size(rows, cols)
    thin = thin and stride == 1  # an overview skips the rows and columns of the walls
    return MazeLayout(theme, thin, stride, rows, cols, cell, maze)


def _stride(maze: Maze, max_cells: float) -> int:
    """The n for which a picture of every n-th row and column is small enough."""
    stride_for_area = math.sqrt(maze.rows * maze.cols / max_cells)
    stride_for_length = max(maze.shape) / (_MAX_OVERVIEW_STRETCH * math.sqrt(max_cells))
    stride = math.ceil(max(stride_for_area, stride_for_length))
    # With an even stride, a carved maze would show only its posts, the corners between rooms.
    return stride if stride % 2 else stride + 1


def is_thin(theme: Theme, walls: Walls) -> bool:
    """Check both options, and tell whether the walls are thin."""
    checks.instance("theme", theme, Theme)
    checks.choice("walls", walls, ("thick", "thin"))
    return walls == "thin"
