"""The still picture of a walk: its line, over cells that are darker the more they were visited."""

from ratmaze.render.cell_numbers import CellNumbers
from ratmaze.render.color_scale import ColorScale, with_scale
from ratmaze.render.maze_layout import MazeLayout
from ratmaze.render.shapes import Fill, Markers, Scene, Shape
from ratmaze.render.subjects import MarkedMaze
from ratmaze.walk import Walk, visit_counts

_MAX_SHADES = 12
_MIN_OPACITY, _MAX_OPACITY = 0.2, 0.9
_MAX_OPACITY_STEP = 0.25  # so that two visits do not look like very many


def walk_scene(layout: MazeLayout, walk: Walk, marked: MarkedMaze, min_font_size: float) -> Scene:
    visits = visit_counts(walk)
    scale = _color_scale(layout.theme.rat, max(visits.values()))
    shapes: list[Shape] = layout.cost_layers()
    # If cells have costs, darker means more expensive, so only the line and the counts show visits.
    has_visit_shades = not shapes
    if has_visit_shades:
        shapes.append(scale.layer(layout, "visits", visits.keys(), visits.values()))
    shapes += [*layout.walls(), *layout.highlight(marked.highlight)]
    if not (has_visit_shades and layout.has_tiny_cells):  # the line would hide those shades
        shapes += layout.route(marked.route)
    # The ends get markers even on paper, since an arrow could run into the scale.
    shapes += [*layout.portals(), *layout.ends()]
    if not walk:  # it did not reach a goal, so show where it stopped
        last = layout.points(marked.route[-1:])
        shapes.append(Markers("rat", last, layout.theme.rat, layout.marker_radius(1)))

    # The line is enough to show a single visit.
    repeated = {cell: count for cell, count in visits.items() if count > 1}
    numbers = CellNumbers(layout, repeated.keys(), repeated.values(), min_font_size)
    shapes += numbers.on_discs("counts", list(numbers.texts))

    scene = layout.scene(shapes)
    if layout.user_chose_tiny_cells or not has_visit_shades:
        return scene
    return with_scale(scene, scale, layout.theme.wall, min_font_size)


def _color_scale(color: str, max_visits: int) -> ColorScale:
    shades = min(max_visits, _MAX_SHADES)
    step = min((_MAX_OPACITY - _MIN_OPACITY) / max(shades - 1, 1), _MAX_OPACITY_STEP)
    fills = [Fill(color, _MIN_OPACITY + shade * step) for shade in range(shades)]
    return ColorScale("Visits", 1, max_visits, fills)
