"""The maze of a replay, with the signs and the key that explain it, and its scene at any moment."""

from collections.abc import Mapping, Sequence
from itertools import product

from ratmaze.maze import Maze, grid_of, moves_of
from ratmaze.render.replay.timeline import Moment, Timeline, short
from ratmaze.render.shapes import Labels, Markers, Point, Route, Scene, Shape
from ratmaze.render.stage import Stage

_WAITING_DOT = 0.55  # of the radius of the start's disc
_LEAST_LABELLED_CELL, _MOST_PORTALS_NAMED = 18, 4
_LABEL_SIZE, _DIGIT = 0.36, 0.6  # in cells, and in sizes of the text
_DASH, _DASH_WIDTH, _OUTSIDE = 0.5, 0.08, 0.54  # in cells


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


def _signs(stage: Stage) -> list[Shape]:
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


class Backdrop:
    """The shapes that every moment shares."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.signs = stage, _signs(stage)
        self.costs, self.walls = stage.cost_shades(), stage.walls()
        #: The radius of the dot on a waiting cell.
        self.dot = min(_WAITING_DOT * stage.radius, stage.passage / 2)

    def scene(self, timeline: Timeline, moment: Moment) -> Scene:
        stage, theme, radius = self.stage, self.stage.theme, self.stage.radius

        def dots(name: str, cells: Sequence[int], color: str, radius: float) -> Markers:
            return Markers(name, stage.points(filter(None, cells)), color, radius)

        waiting = () if timeline.frontier.is_path else moment.waiting
        return stage.scene(
            [
                *stage.explored(moment.marks, self.costs),
                *self.walls,
                *stage.route(moment.path),
                *self.signs,
                dots("waiting", waiting, theme.path, max(self.dot, 1.2)),
                dots("failed", [moment.failed], theme.rat, 1.2 * radius),
                dots("failed", [moment.failed], theme.floor, 0.8 * radius),
                dots("rat", [moment.rat], theme.rat, radius),
            ]
        )
