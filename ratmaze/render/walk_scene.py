"""The still picture of a walk: its line, over cells that are darker the more they were visited."""

from ratmaze.render.cell_numbers import CellNumbers
from ratmaze.render.color_scale import ColorScale, with_scale
from ratmaze.render.shapes import Fill, Markers, Scene, Shape
from ratmaze.render.stage import Stage
from ratmaze.render.subjects import MarkedMaze
from ratmaze.walk import Walk, visit_counts

_MAX_SHADES = 12
_MIN_OPACITY, _MAX_OPACITY = 0.2, 0.9
_MAX_OPACITY_STEP = 0.25  # so that two visits do not look like very many


def walk_scene(stage: Stage, walk: Walk, marks: MarkedMaze, min_font_size: float) -> Scene:
    visits = visit_counts(walk)
    scale = _color_scale(stage.theme.rat, max(visits.values()))
    shapes: list[Shape] = [
        *stage.cost_shades(),
        scale.tiles(stage, "visits", visits.keys(), visits.values()),
        *stage.walls(),
        *stage.highlight(marks.highlight),
    ]
    if not stage.has_tiny_cells:  # there the line would hide the shades
        shapes += stage.route(marks.route)
    # The ends get markers even on paper, since an arrow could run into the scale.
    shapes += [*stage.portals(), *stage.ends()]
    if not walk:
        last = stage.points(marks.route[-1:])
        shapes.append(Markers("rat", last, stage.theme.rat, stage.marker_radius(1)))

    # The line is enough to show a single visit.
    repeated = {cell: count for cell, count in visits.items() if count > 1}
    numbers = CellNumbers(stage, repeated.keys(), repeated.values(), min_font_size)
    shapes += numbers.on_discs("counts", list(numbers.texts))

    scene = stage.scene(shapes)
    return scene if stage.is_data else with_scale(scene, scale, stage.theme.wall, min_font_size)


def _color_scale(color: str, max_visits: int) -> ColorScale:
    shades = min(max_visits, _MAX_SHADES)
    step = min((_MAX_OPACITY - _MIN_OPACITY) / max(shades - 1, 1), _MAX_OPACITY_STEP)
    fills = [Fill(color, _MIN_OPACITY + shade * step) for shade in range(shades)]
    return ColorScale("Visits", 1, max_visits, fills)
