"""The picture of a replay's maze: the layers that never change, and the scene at any moment."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product
from math import hypot

from ratmaze._core.grid import EXPLORED
from ratmaze.maze import moves_of
from ratmaze.render.maze_layout import MazeLayout
from ratmaze.render.replay.portals import arrowhead, dashed_arrow, portal_moves
from ratmaze.render.replay.timeline import (
    FOG,
    VISITED_OFTEN,
    VISITED_TWICE,
    Moment,
    Sprite,
    Timeline,
)
from ratmaze.render.replay.wording import rounded
from ratmaze.render.shapes import Fill, Labels, Markers, Point, Polylines, Scene, Shape, Squares
from ratmaze.render.theme import Theme

#: A middle grey, which differs from the walls and the floor of both light and dark themes.
FOG_COLOR = "#9ba2ad"
#: The units of a crowd take these in turn. White numbers are legible on all of them.
UNIT_COLORS = (
    *("#0b6fc2", "#c2260b", "#1b7f3b", "#8a33a8"),
    *("#8a5a00", "#007a80", "#c2187a", "#454d5a"),
)

# These are in pixels.
_MIN_LABELLED_CELL = 18
_MIN_DOT_RADIUS = 1.2
_MIN_UNIT_NUMBER = 7
# These are in cells.
_LABEL_SIZE = 0.36
_MAX_LABEL_WIDTH = 0.9
_LABEL_OFFSET_DOWN = 0.3  # from the centre of a cell to the middle of its label
_ROOM_LABEL_SCALE = 1.7  # a room is two cells wide, less its walls
_PORTAL_ARROW_WIDTH = 0.14
_WRAP_DASH_LENGTH = 0.5
_WRAP_DASH_WIDTH = 0.08
_WRAP_DASH_OFFSET = 0.54  # from the centre of an outermost cell
# These are fractions of the radius of a sprite.
_WAITING_DOT = 0.55
_UNIT_GOAL = 1.15
_UNIT_GOAL_HOLE = 0.8

_DIGIT_WIDTH = 0.6  # as a fraction of the font size


def visit_fills(theme: Theme, on_terrain: bool) -> dict[int, Fill]:
    """The fill for each mark of a visited cell."""
    if on_terrain:
        return dict.fromkeys([EXPLORED, VISITED_TWICE, VISITED_OFTEN], Fill(theme.rat))
    return {
        EXPLORED: Fill(theme.explored),
        VISITED_TWICE: Fill(theme.rat, 0.4),
        VISITED_OFTEN: Fill(theme.rat, 0.62),
    }


def cost_texts(layout: MazeLayout) -> dict[int, str]:
    """The cost of each open cell; nothing if the maze has no costs."""
    costs = moves_of(layout.maze).costs
    return {cell: rounded(cost) for cell, cost in enumerate(costs.by_cell if costs else ()) if cost}


def corner_labels(
    layout: MazeLayout,
    name: str,
    texts: Mapping[int, str],
    *,
    top_left: bool,
    in_rooms: bool = False,
) -> Labels:
    """A text in the top left or the bottom right corner of each cell, or of each room."""
    longest = max(map(len, texts.values()), default=1)
    size = min(_LABEL_SIZE, _MAX_LABEL_WIDTH / _DIGIT_WIDTH / longest)
    scale = _ROOM_LABEL_SCALE if in_rooms else 1
    toward_corner = -scale if top_left else scale
    placed = []
    for (col, row), text in zip(layout.points(texts), texts.values(), strict=True):
        across = _MAX_LABEL_WIDTH / 2 - _DIGIT_WIDTH * size * len(text) / 2
        point = col + toward_corner * across, row + toward_corner * _LABEL_OFFSET_DOWN
        placed.append((point, text))
    return Labels(name, placed, layout.theme.wall, round(size * layout.cell * scale, 1))


class Board:
    """Holds the layers that all moments share, and adds the others to make a moment's scene."""

    def __init__(self, layout: MazeLayout, timeline: Timeline) -> None:
        self.layout = layout
        self._timeline = timeline
        self._portals = portal_moves(layout.maze)
        self._has_labels = layout.cell >= _MIN_LABELLED_CELL and layout.stride == 1
        self.has_fog = FOG in timeline.mark_meanings
        self.arrow_width = max(_PORTAL_ARROW_WIDTH * layout.cell, 1)
        self.cost_layers = layout.cost_layers()
        self.walls = layout.walls()
        #: What shows the maze's rules of movement: its portals, and dashes along edges that wrap.
        self.rule_markers = self._rule_markers()
        #: The start and the goals. A crowd never shows the maze's own, but the goals of its units.
        self.ends = self._unit_goals() if timeline.ends_shown_from is None else layout.ends()
        self.labels: list[Shape] = []
        if self._has_labels and moves_of(layout.maze).costs:
            self.labels.append(
                corner_labels(layout, "cell-costs", cost_texts(layout), top_left=True)
            )
        self.dot_radius = min(_WAITING_DOT * layout.sprite_radius, layout.passage_width / 2)

    def scene(self, moment: Moment) -> Scene:
        layout = self.layout
        timeline = self._timeline
        # Fog hides these markers. Without fog they go on top, as a portal's line crosses walls.
        rule_markers = [*self.rule_markers, *self.labels]
        shapes = self._floor(moment.marks)
        if self.has_fog:
            shapes += [
                *rule_markers,
                layout.marks_layer("fog", moment.marks, {FOG: Fill(FOG_COLOR)}),
            ]
        shapes += self._walls(moment.marks)
        shapes += layout.route(moment.path)
        if not self.has_fog:
            shapes += rule_markers
        shapes += self._portal_arrows(moment.path)
        if timeline.unit_goals or timeline.shows_ends(moment):
            shapes += self.ends
        if not timeline.frontier.is_path:
            radius = max(self.dot_radius, _MIN_DOT_RADIUS)
            shapes.append(self._discs("waiting", moment.waiting, layout.theme.path, radius))
        shapes += self._visit_counts(moment.visits)
        if moment.failed_cell:
            shapes += [
                self._discs(
                    "failed", [moment.failed_cell], layout.theme.rat, 1.2 * layout.sprite_radius
                ),
                self._discs(
                    "failed", [moment.failed_cell], layout.theme.floor, 0.8 * layout.sprite_radius
                ),
            ]
        shapes += self._sprites(moment.sprites)
        return layout.scene([shape for shape in shapes if _is_legible(shape)])

    def _discs(self, name: str, cells: Iterable[int], color: str, radius: float) -> Markers:
        return Markers(name, self.layout.points(cells), color, radius)

    def _floor(self, marks: bytearray) -> list[Shape]:
        """The shades of the costs, and the cells that were visited."""
        fills = visit_fills(self.layout.theme, on_terrain=bool(self.cost_layers))
        fills = {mark: fills[mark] for mark in fills if mark in self._timeline.mark_meanings}
        if not fills:
            return [*self.cost_layers]
        return [
            *self.cost_layers,
            self.layout.visited(marks, fills, on_terrain=bool(self.cost_layers)),
        ]

    def _walls(self, marks: bytearray) -> list[Shape]:
        if not self._timeline.walls_change:
            return self.walls
        rows = [bytes(marks[row]) for row in self.layout.row_slices(rooms_only=False)]
        return [
            shape._replace(rows=rows) if isinstance(shape, Squares) else shape
            for shape in self.walls
        ]

    def _rule_markers(self) -> list[Shape]:
        layout = self.layout
        shapes = layout.portals()
        if self.has_fog:  # the line would reveal where a portal is, and where it leads
            shapes = [shape for shape in shapes if not isinstance(shape, Polylines)]
        if dashes := list(_wrap_dashes(layout)):
            width = max(_WRAP_DASH_WIDTH * layout.cell, 1)
            shapes.append(Polylines("wrap", dashes, layout.theme.portal, width))
        return shapes

    def _portal_arrows(self, path: Sequence[int]) -> list[Shape]:
        if not self._portals:
            return []
        layout = self.layout
        jumps = (move for move in pairwise(path) if move in self._portals)
        lines = [line for jump in jumps for line in dashed_arrow(*layout.points(jump))]
        return (
            [Polylines("portal-arrow", lines, layout.theme.path, self.arrow_width)] if lines else []
        )

    def _visit_counts(self, visits: Mapping[int, int]) -> list[Shape]:
        layout = self.layout
        if not visits or layout.passage_width < _MIN_LABELLED_CELL or layout.stride > 1:
            return []
        texts = {cell: str(count) for cell, count in visits.items()}
        if layout.thin:  # only the rooms have any area
            points = zip(texts, layout.points(texts), strict=True)
            texts = {cell: texts[cell] for cell, (col, row) in points if col % 2 and row % 2}
        return [corner_labels(layout, "visits", texts, top_left=False, in_rooms=layout.thin)]

    def _sprites(self, sprites: Sequence[Sprite]) -> list[Shape]:
        layout = self.layout
        cells = [sprite.cell for sprite in sprites]
        if self._timeline.unit_goals:
            discs = self._unit_markers("unit", cells, layout.sprite_radius)
            return [*discs, *self._unit_numbers(cells, "#ffffff", 1.3 * layout.sprite_radius)]
        shapes: list[Shape] = [self._discs("rat", cells, layout.theme.rat, layout.sprite_radius)]
        for cell, heading in sprites:
            if heading:
                shapes.append(self._heading_arrow(cell, heading.value))
        return shapes

    def _heading_arrow(self, cell: int, offset: tuple[int, int]) -> Polylines:
        """An arrowhead on the rat's disc that shows where it faces."""
        layout = self.layout
        [(col, row)] = layout.points([cell])
        down, right = (part / hypot(*offset) for part in offset)
        size = layout.sprite_radius / layout.cell
        tip = col + 0.5 * size * right, row + 0.5 * size * down
        line = arrowhead(tip, (right, down), 0.7 * size, 0.5 * size)
        return Polylines("heading", [line], layout.theme.floor, 0.28 * layout.sprite_radius)

    def _unit_goals(self) -> list[Shape]:
        """A hollow diamond for each unit, in its colour and with its number."""
        layout = self.layout
        goals = self._timeline.unit_goals
        hole = _UNIT_GOAL_HOLE * layout.sprite_radius
        number_size = (
            hole if len(goals) > 10 else layout.sprite_radius
        )  # two digits must fit in the hole
        return [
            *self._unit_markers("goal", goals, _UNIT_GOAL * layout.sprite_radius, diamond=True),
            Markers("goal", layout.points(goals), layout.theme.floor, hole, diamond=True),
            *self._unit_numbers(goals, layout.theme.wall, number_size),
        ]

    def _unit_markers(
        self, name: str, cells: Sequence[int], radius: float, diamond: bool = False
    ) -> list[Shape]:
        by_color = defaultdict(list)
        for unit, point in enumerate(self.layout.points(cells)):
            by_color[UNIT_COLORS[unit % len(UNIT_COLORS)]].append(point)
        return [Markers(name, points, color, radius, diamond) for color, points in by_color.items()]

    def _unit_numbers(self, cells: Sequence[int], color: str, size: float) -> list[Shape]:
        if len(cells) > 100:  # three digits
            size *= 0.7
        texts = [(point, str(unit)) for unit, point in enumerate(self.layout.points(cells))]
        return [Labels("unit-numbers", texts, color, round(size, 1))]


def _is_legible(shape: Shape) -> bool:
    """False for unit numbers that are too small to read on a slide.

    `Board.ends` keeps such numbers for the player, which can enlarge the maze.
    """
    if isinstance(shape, Labels) and shape.name == "unit-numbers":
        return shape.size >= _MIN_UNIT_NUMBER
    return True


def _wrap_dashes(layout: MazeLayout) -> Iterator[list[Point]]:
    """A dash beside each cell of each edge that wraps."""
    rows_wrap, cols_wrap = moves_of(layout.maze).wraps
    half = _WRAP_DASH_LENGTH / 2
    if rows_wrap:
        edges = [-_WRAP_DASH_OFFSET, layout.rows - 1 + _WRAP_DASH_OFFSET]
        for edge, col in product(edges, range(layout.cols)):
            yield [(col - half, edge), (col + half, edge)]
    if cols_wrap:
        edges = [-_WRAP_DASH_OFFSET, layout.cols - 1 + _WRAP_DASH_OFFSET]
        for edge, row in product(edges, range(layout.rows)):
            yield [(edge, row - half), (edge, row + half)]
