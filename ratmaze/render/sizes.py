"""The sizes of what is in a picture, and its numbers and grid lines. Lengths are in pixels."""

import math
from collections.abc import Sequence
from itertools import count

import attrs

from ratmaze.render.shapes import MAX_SQUARE_MARKER_RADIUS, Labels, Markers, Point, Route
from ratmaze.render.theme import Theme

_USUAL_PICTURE_SIDE, _LEAST_CELL, _MOST_CELL = 720, 2, 28
_LEAST_RADIUS, _LEAST_PATH_WIDTH, _CLEAR_OF_A_WALL = 4, 1.5, 0.25

# With thin walls a passage is two cells wide, so markers may be larger and a path takes less of it.
_THICK_RADIUS, _THIN_RADIUS, _THIN_PATH_SHARE = 0.42, 0.62, 0.7
_DIAMOND = 1.15  # of a disc's radius, so that it looks as heavy

# Numbers are a share of a cell, kept between two shares of the picture, and always legible.
_OF_A_CELL, _LEAST_OF_THE_PICTURE, _MOST_OF_THE_PICTURE, _LEAST_SIZE = 0.45, 1 / 60, 1 / 14, 10
_DIGIT, _SPACE = 0.64, 0.35  # widths, in sizes of the text
LINE_COLOR = "#a4a8ae"  # this shows on a dark wall and on a light floor alike
_LINE_OF_A_CELL, _LEAST_BETWEEN_LINES = 1 / 40, 4


@attrs.frozen
class Sizes:
    """The sizes of what is in a picture. With a `stride`, an overview of every so many cells."""

    theme: Theme
    thin: bool
    stride: int
    rows: int
    cols: int
    cell: int

    @property
    def passage(self) -> int:
        return self.cell * (2 if self.thin else 1)

    @property
    def wall_width(self) -> int:
        return max(round(self.cell * self.theme.line_width), 1) if self.thin else self.cell

    @property
    def radius(self) -> float:
        """The radius of what must be seen however small the cells are, such as the rat."""
        return max(self.cell * (_THIN_RADIUS if self.thin else _THICK_RADIUS), _LEAST_RADIUS)

    def kept_in(self, scale: float) -> float:
        """So many times the radius, but hiding no wall. An overview has no true walls to hide."""
        if self.stride > 1:
            return scale * self.radius
        if self.cell <= 2 * MAX_SQUARE_MARKER_RADIUS:
            return min(scale, 1) * self.cell / 2
        to_a_wall = self.cell - math.ceil(self.wall_width / 2) if self.thin else self.cell / 2
        return scale * min(self.radius, (to_a_wall - _CLEAR_OF_A_WALL) / _DIAMOND)

    @property
    def path_width(self) -> float:
        if self.stride > 1:
            return 2 * self.cell
        share = self.theme.path_width * (_THIN_PATH_SHARE if self.thin else 1)
        return max(self.passage * share, min(_LEAST_PATH_WIDTH, self.cell))

    @property
    def arrow_gap(self) -> float:
        """The cells that keep an arrow clear of the wall, and of a path that ends in the door."""
        return self.path_width / 2 / self.cell if self.thin else 0.5

    @property
    def margin(self) -> int:
        return max(self.cell // 3, _LEAST_RADIUS + 1)

    def end_markers(self, name: str, points: Sequence[Point]) -> Markers:
        diamond, color = name == "goal", getattr(self.theme, name)
        return Markers(name, points, color, self.kept_in(_DIAMOND if diamond else 1), diamond)

    @property
    def number_size(self) -> int:
        side = self.cell * max(self.rows, self.cols)
        size = min(_OF_A_CELL * self.cell, _MOST_OF_THE_PICTURE * side)
        return round(max(size, _LEAST_OF_THE_PICTURE * side, _LEAST_SIZE))

    @property
    def numbers_margin(self) -> int:
        """The room that the numbers need beside the cells."""
        widest = max(self._width((self.rows - 1) * self.stride), self.number_size)
        return math.ceil(widest + 2 * _SPACE * self.number_size)

    @property
    def grid_line_width(self) -> int:
        return max(round(_LINE_OF_A_CELL * self.cell), 1)

    def numbers(self) -> Labels:
        size, stride = self.number_size, self.stride

        def outside(extent: float) -> float:
            return -0.5 - (_SPACE * size + extent / 2) / self.cell

        widest = self._width((max(self.rows, self.cols) - 1) * self.stride)
        every = self._every(max(widest + _SPACE * size, size))
        first = int(self.thin and every == 2)  # number the rooms, not the walls between them
        texts: list[tuple[Point, str]] = [
            ((outside(self._width(row * stride)), row), str(row * stride))
            for row in range(first, self.rows, every)
        ]
        above = outside(size)
        texts += [((col, above), str(col * stride)) for col in range(first, self.cols, every)]
        return Labels("numbers", texts, self.theme.wall, size)

    def grid_lines(self) -> Route:
        width, between_rooms = self.grid_line_width, self.thin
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
        return _DIGIT * self.number_size * len(str(number))

    def _every(self, room: float) -> int:
        """The least of 1, 2, 5, 10, 20 and so on cells that is as long as `room`."""
        steps = (first * int(10**power) for power in count() for first in (1, 2, 5))
        return next(step for step in steps if step * self.cell >= room)


def usual_cell(rows: int, cols: int) -> int:
    return max(_LEAST_CELL, min(_USUAL_PICTURE_SIDE // max(rows, cols), _MOST_CELL))
