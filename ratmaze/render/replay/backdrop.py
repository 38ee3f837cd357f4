"""A moment of a replay as a picture, with the signs and the key that explain its maze."""

import math
from collections.abc import Mapping, Sequence
from itertools import product

import attrs

from ratmaze.maze import Maze, grid_of, moves_of
from ratmaze.render.replay.timeline import Moment, Timeline, short
from ratmaze.render.shapes import Labels, Markers, Point, Route, Scene, Shape
from ratmaze.render.stage import Stage
from ratmaze.render.vector import draw, escape

_WAITING_DOT = 0.55  # of the radius of the start's disc
_SIDE_BY_SIDE_PIXELS, _WIDEST_ROW = 480, 1500
_LINE, _LEAST_WIDTH = 20, 280
# Lettering grows with a picture whose mean side, or whose cell, has more pixels than these.
_USUAL_SIDE, _USUAL_CELL = 520, 60
_LEAST_LABELLED_CELL, _MOST_PORTALS_NAMED = 18, 4
_LABEL_SIZE, _DIGIT = 0.36, 0.6  # in cells, and in sizes of the text
_DASH, _DASH_WIDTH, _OUTSIDE = 0.5, 0.08, 0.54  # in cells


def waiting_dot(stage: Stage) -> float:
    """The radius of the dot on a waiting cell."""
    return min(_WAITING_DOT * stage.radius, stage.passage / 2)


def shared(stage: Stage, timelines: Sequence[Timeline]) -> Stage:
    """A stage that leaves room for others beside it, unless the theme has set its size."""
    if len(timelines) == 1 or stage.theme.cell_size:
        return stage
    cell = max(_SIDE_BY_SIDE_PIXELS // max(stage.rows, stage.cols), 1)
    return attrs.evolve(stage, cell=min(cell, stage.cell))


def zoom_for(stage: Stage) -> float:
    side = stage.cell * math.sqrt(stage.rows * stage.cols)
    return max(side / _USUAL_SIDE, stage.cell / _USUAL_CELL, 1)


def tiled(
    count: int, width: int, height: int, zoom: float
) -> tuple[list[tuple[int, int]], int, int]:
    """The corners of equal panels that are set out in rows, and the size of the whole."""
    rows = math.ceil(count / max(zoom * _WIDEST_ROW // width, 1))
    across = math.ceil(count / rows)
    corners = [(index % across * width, index // across * height) for index in range(count)]
    return corners, across * width, rows * height


def key(maze: Maze) -> dict[str, str]:
    """A sentence for each thing in the picture that is neither a wall nor an end."""
    moves, position, sentences = moves_of(maze), grid_of(maze).position, {}
    if costs := moves.simplified().costs:
        least, most = short(costs.least), short(costs.most)
        sentences["costs"] = f"Entering a cell costs {least} to {most}; darker is dearer."
    if any(moves.wraps):
        sentences["wrap"] = "Dashed edges wrap round."
    if portals := moves.rules.portals:
        named = portals if len(portals) <= _MOST_PORTALS_NAMED else []
        pairs = (f"{tuple(position(a))} to {tuple(position(b))}" for a, b in named)
        sentences["portal"] = f"Portals lead from {', '.join(pairs) or 'a ring to a dot'}."
    return sentences


def corner_labels(stage: Stage, name: str, numbers: Mapping[int, float], down: int) -> Labels:
    """A number at the top left of each cell or, with a `down` of 1, at its bottom right."""
    texts = list(map(short, numbers.values()))
    size = min(_LABEL_SIZE, 0.9 / _DIGIT / max(map(len, texts), default=1))
    corners = [
        ((col + down * (0.45 - _DIGIT * size * len(text) / 2), row + down * 0.3), text)
        for (col, row), text in zip(stage.points(numbers), texts, strict=True)
    ]
    return Labels(name, corners, stage.theme.wall, round(size * stage.cell, 1))


def signs(stage: Stage) -> list[Shape]:
    """The portals and the ends, dashes along each edge that wraps, and the cost of each cell."""
    moves, dashes = moves_of(stage.maze), list[list[Point]]()
    if moves.wraps[0]:
        for edge, col in product([-_OUTSIDE, stage.rows - 1 + _OUTSIDE], range(stage.cols)):
            dashes.append([(col - _DASH / 2, edge), (col + _DASH / 2, edge)])
    if moves.wraps[1]:
        for edge, row in product([-_OUTSIDE, stage.cols - 1 + _OUTSIDE], range(stage.rows)):
            dashes.append([(edge, row - _DASH / 2), (edge, row + _DASH / 2)])
    shapes = [*stage.portals(), *stage.ends()]
    if dashes:
        shapes.append(Route("wrap", dashes, stage.theme.portal, max(_DASH_WIDTH * stage.cell, 1)))
    if moves.costs and stage.cell >= _LEAST_LABELLED_CELL and stage.stride == 1:
        prices = {cell: price for cell, price in enumerate(moves.costs.prices) if price}
        shapes.append(corner_labels(stage, "prices", prices, -1))
    return shapes


@attrs.frozen
class Backdrop:
    """The shapes that every moment shares."""

    stage: Stage
    costs: Sequence[Shape]
    walls: Sequence[Shape]
    signs: list[Shape]

    @classmethod
    def of(cls, stage: Stage) -> "Backdrop":
        return cls(stage, stage.cost_shades(), stage.walls_and_guides(), signs(stage))

    def scene(self, timeline: Timeline, moment: Moment) -> Scene:
        stage, theme, radius = self.stage, self.stage.theme, self.stage.radius

        def dots(name: str, cells: Sequence[int], color: str, radius: float) -> Markers:
            return Markers(name, stage.points(filter(None, cells)), color, radius)

        waiting = () if timeline.frontier.is_path else moment.waiting
        dot = max(waiting_dot(stage), 1.2)
        return stage.scene(
            [
                *stage.explored(moment.marks, self.costs),
                *self.walls,
                *stage.route(moment.path),
                *self.signs,
                dots("waiting", waiting, theme.path, dot),
                dots("failed", [moment.failed], theme.rat, 1.2 * radius),
                dots("failed", [moment.failed], theme.floor, 0.8 * radius),
                dots("rat", [moment.rat], theme.rat, radius),
            ]
        )


def svg(stage: Stage, timelines: Sequence[Timeline], title: str | None) -> str:
    """The end of each search, between its name and its counts."""
    backdrop, theme = Backdrop.of(shared(stage, timelines)), stage.theme
    (across, down), zoom = backdrop.stage.scene([]).size, zoom_for(backdrop.stage)
    line, across = round(_LINE * zoom), max(across, round(_LEAST_WIDTH * zoom))
    corners, width, height = tiled(len(timelines), across, down + 3 * line, zoom)
    panels = []
    for timeline, (left, top) in zip(timelines, corners, strict=True):
        moment = timeline.last_moment()
        counts = moment.counts + "; then the search failed" * bool(timeline.failure)
        panels.append(
            f'<g transform="translate({left} {top + line})">'
            f"{draw(backdrop.scene(timeline, moment), moment.caption)}"
            f'<text x="8" y="-2" font-weight="bold">{escape(timeline.name)}</text>'
            f'<text x="8" y="{down + 0.7 * line:.0f}">{counts}</text></g>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" font-size="{0.65 * line:.0f}" font-family="sans-serif" '
        f'fill="{theme.wall}"><title>{escape(title or "The end of a replay")}</title>'
        f'<rect width="{width}" height="{height}" fill="{theme.floor}"/>{"".join(panels)}</svg>'
    )
