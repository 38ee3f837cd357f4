"""The layers of a heat map, which is the picture of a distance map."""

from itertools import chain

from ratmaze.analysis.distances import DistanceMap, field_of
from ratmaze.maze import grid_of
from ratmaze.render import colors
from ratmaze.render.shapes import Fill, Tiles
from ratmaze.render.stage import Stage

_SHADES = 48


def heat(stage: Stage, distances: DistanceMap) -> Tiles:
    field, rows = field_of(distances), stage.sample(stage.thin)
    shown = chain.from_iterable(range(row.start, row.stop, row.step) for row in rows)
    cells = list(filter(field.has, shown))
    costs = list(field.costs(cells))
    # Starting values may be negative, and then the scale begins below 0.
    low = min([0, *costs])
    spread = max(costs, default=low) - low or 1
    shades = bytearray(len(grid_of(stage.maze).cells))
    for cell, cost in zip(cells, costs, strict=True):
        shades[cell] = 1 + round((cost - low) / spread * (_SHADES - 1))
    gradient = colors.gradient(list(map(colors.from_hex, stage.theme.heat)), _SHADES)
    palette = {shade: Fill(colors.to_hex(color)) for shade, color in enumerate(gradient, 1)}
    return stage.fill("heat", (bytes(shades[row]) for row in rows), palette)
