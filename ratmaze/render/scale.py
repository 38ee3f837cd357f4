"""The numbers of the rows and the columns, and the lines between cells. Lengths are in pixels."""

import math
from itertools import count
from typing import NamedTuple

from ratmaze.render.shapes import Labels, Point, Route

# Numbers are a share of a cell, kept between two shares of the picture, and always legible.
_OF_A_CELL, _LEAST_OF_THE_PICTURE, _MOST_OF_THE_PICTURE, _LEAST_SIZE = 0.45, 1 / 60, 1 / 14, 10
_DIGIT, _SPACE = 0.64, 0.35  # widths, in sizes of the text
LINE_COLOR = "#a4a8ae"  # this shows on a dark wall and on a light floor alike
_LINE_OF_A_CELL, _LEAST_BETWEEN_LINES = 1 / 40, 4


class Guides(NamedTuple):
    """The guides of a picture with so many cells, each of which stands for `stride` of a maze's."""

    rows: int
    cols: int
    cell: int
    stride: int = 1

    @property
    def size(self) -> int:
        side = self.cell * max(self.rows, self.cols)
        size = min(_OF_A_CELL * self.cell, _MOST_OF_THE_PICTURE * side)
        return round(max(size, _LEAST_OF_THE_PICTURE * side, _LEAST_SIZE))

    @property
    def margin(self) -> int:
        """The room that the numbers need beside the cells."""
        widest = max(self._width((self.rows - 1) * self.stride), self.size)
        return math.ceil(widest + 2 * _SPACE * self.size)

    @property
    def line_width(self) -> int:
        return max(round(_LINE_OF_A_CELL * self.cell), 1)

    def numbers(self, color: str, has_rooms: bool) -> Labels:
        def outside(extent: float) -> float:
            return -0.5 - (_SPACE * self.size + extent / 2) / self.cell

        widest = self._width((max(self.rows, self.cols) - 1) * self.stride)
        every, stride = self._every(max(widest + _SPACE * self.size, self.size)), self.stride
        first = int(has_rooms and every == 2)  # number the rooms, not the walls between them
        texts: list[tuple[Point, str]] = [
            ((outside(self._width(row * stride)), row), str(row * stride))
            for row in range(first, self.rows, every)
        ]
        above = outside(self.size)
        texts += [((col, above), str(col * stride)) for col in range(first, self.cols, every)]
        return Labels("numbers", texts, color, self.size)

    def lines(self, between_rooms: bool) -> Route:
        width = self.line_width
        # A line is sharp if it covers whole pixels. Between rooms it lies where a wall would.
        inset = (self.cell - width) // 2 if between_rooms else -(width // 2)
        shift = (inset + width / 2) / self.cell - 0.5
        every = math.lcm(self._every(_LEAST_BETWEEN_LINES), 1 + between_rooms)
        rows, cols = (
            [place + shift for place in (*range(0, last, every), last)]
            for last in (self.rows - between_rooms, self.cols - between_rooms)
        )
        lines = [[(cols[0], row), (cols[-1], row)] for row in rows]
        lines += [[(col, rows[0]), (col, rows[-1])] for col in cols]
        return Route("grid", lines, LINE_COLOR, width)

    def _width(self, number: int) -> float:
        return _DIGIT * self.size * len(str(number))

    def _every(self, room: float) -> int:
        """The least of 1, 2, 5, 10, 20 and so on cells that is as long as `room`."""
        steps = (first * int(10**power) for power in count() for first in (1, 2, 5))
        return next(step for step in steps if step * self.cell >= room)
