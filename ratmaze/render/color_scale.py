"""Show a number for each cell as a colour, with a scale under the maze that explains the colours.

Lengths are in pixels.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ratmaze.maze import grid_of
from ratmaze.render.cell_numbers import format_number
from ratmaze.render.maze_layout import MazeLayout
from ratmaze.render.shapes import ColorBar, Fill, Footer, Labels, Point, Scene, Squares
from ratmaze.render.sizes import nice_step, text_width

# The scale's font size is the larger of these two.
_FONT_PER_SIDE = 1 / 55  # times the picture's longer side
_MIN_FONT_FACTOR = 1.4  # times the smallest legible font size
# These are in font sizes.
_GAP = 0.6
_BAR_HEIGHT = 0.9
_MIN_BAR_WIDTH, _MAX_BAR_WIDTH = 6, 24
_NUMBERS_HEIGHT = 1.4


class ColorScale(NamedTuple):
    """A linear map from numbers to fills. `low` has the first fill, and `high` the last."""

    title: str
    low: float
    high: float
    fills: Sequence[Fill]

    def position(self, value: float) -> float:
        """Where a value lies among the fills. Rounding this gives the index of its fill."""
        if self.high == self.low:
            return 0
        return (value - self.low) / (self.high - self.low) * (len(self.fills) - 1)

    def layer(
        self, layout: MazeLayout, name: str, cells: Iterable[int], values: Collection[float]
    ) -> Squares:
        """The layer that fills each of `cells` according to its value."""
        shades = bytearray(len(grid_of(layout.maze).cells))  # 0 stays empty
        shade_of = {value: 1 + round(self.position(value)) for value in set(values)}
        for cell, value in zip(cells, values, strict=True):
            shades[cell] = shade_of[value]
        rows = (bytes(shades[row]) for row in layout.row_slices(layout.thin))
        return layout.floor_layer(name, rows, dict(enumerate(self.fills, 1)))


def with_scale(scene: Scene, scale: ColorScale, text_color: str, min_font_size: float) -> Scene:
    """Add the scale under the grid: its title, then a bar of its colours with numbers below."""
    grid_width, grid_height = scene.cols * scene.cell, scene.rows * scene.cell
    side = max(grid_width, grid_height)
    size = round(max(_FONT_PER_SIDE * side, _MIN_FONT_FACTOR * min_font_size))
    gap = round(_GAP * size)

    def point(x: float, y: float) -> Point:
        """`x` and `y` are measured from the bottom left corner of the grid."""
        return x / scene.cell - 0.5, scene.rows - 0.5 + y / scene.cell

    widest = max(text_width(format_number(end), size) for end in (scale.low, scale.high))
    spacing = widest + size  # the distance that two numbers need between their centres
    title_width = text_width(scale.title, size)
    # A number is centred on its colour, so it may stick out at each end of the bar.
    overhang = math.ceil(widest / 2)
    left = max(math.ceil(title_width) + gap, overhang)
    width = min(grid_width - left - overhang, _MAX_BAR_WIDTH * size)
    width = math.ceil(max(width, _MIN_BAR_WIDTH * size, 2 * spacing))
    height = round(_BAR_HEIGHT * size)
    bar = ColorBar("scale", point(left, gap), width, height, scale.fills)

    fill_width = width / len(scale.fills)
    numbers_middle = gap + height + _NUMBERS_HEIGHT * size / 2
    texts = [(point(title_width / 2, gap + height / 2), scale.title)]
    for value in _ticks(scale.low, scale.high, (width - fill_width) / spacing):
        x = left + (scale.position(value) + 0.5) * fill_width
        texts.append((point(x, numbers_middle), format_number(value)))
    labels = Labels("scale-numbers", texts, text_color, size)
    footer = Footer(left + width + overhang, gap + height + math.ceil(_NUMBERS_HEIGHT * size))
    return scene._replace(shapes=[*scene.shapes, bar, labels], footer=footer)


def _ticks(low: float, high: float, max_intervals: float) -> list[float]:
    """The values to write under the bar: both ends, and round integers between them."""
    if low == high:
        return [low]
    min_distance = (high - low) / max_intervals
    step = nice_step(min_distance)
    first = math.ceil((low + min_distance) / step)
    last = math.floor((high - min_distance) / step)
    between = (index * step for index in range(first, last + 1))
    return [low, *(value for value in between if low < value < high), high]
