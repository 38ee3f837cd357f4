"""The picture of a distance map: each cell has the colour of its distance, and the number too.

In a maze without costs, these numbers are the ones that Lee's algorithm writes on the grid.
"""

from collections.abc import Sequence
from itertools import chain

from ratmaze.analysis.distances import DistanceMap, field_of
from ratmaze.maze import moves_of
from ratmaze.render import colors
from ratmaze.render.cell_numbers import CellNumbers
from ratmaze.render.color_scale import ColorScale, with_scale
from ratmaze.render.maze_layout import MazeLayout
from ratmaze.render.shapes import Fill, Scene, Shape
from ratmaze.render.subjects import MarkedMaze

_SHADES = 48


def heat_map(
    layout: MazeLayout, distances: DistanceMap, marked: MarkedMaze, min_font_size: float
) -> Scene:
    field = field_of(distances)
    rows = layout.row_slices(rooms_only=layout.thin)
    shown = chain.from_iterable(range(row.start, row.stop, row.step) for row in rows)
    cells = list(filter(field.has, shown))
    costs = list(field.costs(cells))
    scale = _color_scale(layout, costs)
    numbers = CellNumbers(layout, cells, costs, min_font_size)

    # The maze's start and goals play no part in a distance map, so they are not drawn.
    shapes: list[Shape] = [scale.layer(layout, "heat", cells, costs), *layout.walls()]
    shapes += [*layout.highlight(marked.highlight), *layout.route(marked.route), *layout.portals()]

    covered = {*marked.highlight, *marked.route, *chain(*moves_of(layout.maze).rules.portals)}
    text_colors = [
        colors.contrasting_text_color(colors.from_hex(fill.color)) for fill in scale.fills
    ]
    uncovered = {
        cell: text_colors[round(scale.position(field.cost(cell)))]
        for cell in numbers.texts
        if cell not in covered
    }
    shapes += numbers.labels("distances", uncovered)
    shapes += numbers.on_discs("distances", [cell for cell in numbers.texts if cell in covered])

    scene = layout.scene(shapes)
    if layout.user_chose_tiny_cells or not costs:
        return scene
    return with_scale(scene, scale, layout.theme.wall, min_font_size)


def _color_scale(layout: MazeLayout, costs: Sequence[float]) -> ColorScale:
    low = min(min(costs, default=0), 0)  # it is below 0 if a source has a negative starting value
    high = max(costs, default=low)
    gradient = colors.gradient([colors.from_hex(stop) for stop in layout.theme.heat], _SHADES)
    fills = [Fill(colors.to_hex(color)) for color in gradient]
    return ColorScale("Distance", low, high, fills if high > low else fills[:1])
