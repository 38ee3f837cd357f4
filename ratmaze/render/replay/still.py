"""A moment of a replay as a picture."""

import math
from collections.abc import Sequence

import attrs

from ratmaze.render.replay.timeline import Moment, Timeline
from ratmaze.render.scene import Stage
from ratmaze.render.shapes import Markers, Scene, Shape
from ratmaze.render.vector import draw, escape

_WAITING_DOT = 0.55  # of the radius of the start's disc
_SIDE_BY_SIDE_PIXELS, _WIDEST_ROW = 480, 1500
_LINE, _LEAST_WIDTH = 20, 280


def waiting_dot(stage: Stage) -> float:
    """The radius of the dot on a waiting cell."""
    return min(_WAITING_DOT * stage.radius, stage.passage / 2)


def shared(stage: Stage, timelines: Sequence[Timeline]) -> Stage:
    """A stage that leaves room for others beside it, unless the theme has set its size."""
    if len(timelines) == 1 or stage.theme.cell_size:
        return stage
    cell = max(_SIDE_BY_SIDE_PIXELS // max(stage.rows, stage.cols), 1)
    return attrs.evolve(stage, cell=min(cell, stage.cell))


def tiled(count: int, width: int, height: int) -> tuple[list[tuple[int, int]], int, int]:
    """The corners of equal panels that are set out in rows, and the size of the whole."""
    rows = math.ceil(count / max(_WIDEST_ROW // width, 1))
    across = math.ceil(count / rows)
    corners = [(index % across * width, index // across * height) for index in range(count)]
    return corners, across * width, rows * height


@attrs.frozen
class Backdrop:
    """The shapes that every moment shares."""

    stage: Stage
    costs: Sequence[Shape]
    walls: Shape
    landmarks: Sequence[Shape]

    @classmethod
    def of(cls, stage: Stage) -> "Backdrop":
        return cls(stage, stage.cost_shades(), stage.walls(), [*stage.portals(), *stage.ends()])

    def scene(self, timeline: Timeline, moment: Moment) -> Scene:
        stage, theme, radius = self.stage, self.stage.theme, self.stage.radius

        def dots(name: str, cells: Sequence[int], color: str, radius: float) -> Markers:
            return Markers(name, stage.points(filter(None, cells)), color, radius)

        waiting = () if timeline.frontier.is_path else moment.waiting
        dot = max(waiting_dot(stage), 1.2)
        return stage.scene(
            [
                *self.costs,
                stage.explored(moment.marks),
                self.walls,
                *stage.route(moment.path),
                *self.landmarks,
                dots("waiting", waiting, theme.path, dot),
                dots("failed", [moment.failed], theme.rat, 1.2 * radius),
                dots("failed", [moment.failed], theme.floor, 0.8 * radius),
                dots("rat", [moment.rat], theme.rat, radius),
            ]
        )


def svg(stage: Stage, timelines: Sequence[Timeline], title: str | None) -> str:
    """The end of each search, between its name and its counts."""
    backdrop, theme = Backdrop.of(shared(stage, timelines)), stage.theme
    across, down = backdrop.stage.scene([]).size
    corners, width, height = tiled(len(timelines), max(across, _LEAST_WIDTH), down + 3 * _LINE)
    panels = []
    for timeline, (left, top) in zip(timelines, corners, strict=True):
        moment = timeline.last_moment()
        counts = moment.counts + "; then the search failed" * bool(timeline.failure)
        panels.append(
            f'<g transform="translate({left} {top + _LINE})">'
            f"{draw(backdrop.scene(timeline, moment), moment.caption)}"
            f'<text x="8" y="-2" font-weight="bold">{escape(timeline.name)}</text>'
            f'<text x="8" y="{down + _LINE - 6}">{counts}</text></g>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" font-size="13" font-family="sans-serif" '
        f'fill="{theme.wall}"><title>{escape(title or "The end of a replay")}</title>'
        f'<rect width="{width}" height="{height}" fill="{theme.floor}"/>{"".join(panels)}</svg>'
    )
