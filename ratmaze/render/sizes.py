"""The size of each thing in a picture. Lengths are in pixels, unless a comment says otherwise."""

import math
from collections.abc import Sequence
from itertools import count

import attrs

from ratmaze._guards.checks import MAX_CELLS
from ratmaze.errors import MazeValueError
from ratmaze.render.shapes import MAX_SQUARE_MARKER_RADIUS, Labels, Markers, Point, Polylines
from ratmaze.render.theme import Theme

_MAX_PIXELS = 5 * MAX_CELLS
_DEFAULT_PICTURE_SIDE = 720
_MIN_DEFAULT_CELL, _MAX_DEFAULT_CELL = 2, 28
_MIN_RADIUS = 4
_MIN_PATH_WIDTH = 1.5
_GAP_TO_A_WALL = 0.25

# With thin walls a passage is two cells wide, so markers may be larger and a path takes less of it.
_THICK_RADIUS, _THIN_RADIUS = 0.42, 0.62  # in cells
_THIN_PATH_FACTOR = 0.7
_DIAMOND_FACTOR = 1.15  # a diamond needs a larger radius than a disc to look equally large

# The font size of the row and column numbers is a fraction of a cell. It is kept between two
# fractions of the picture's longer side, and is never too small to read.
_FONT_PER_CELL = 0.45
_MIN_FONT_PER_SIDE, _MAX_FONT_PER_SIDE = 1 / 60, 1 / 14
_MIN_FONT_SIZE = 10
_DIGIT_WIDTH, _SPACE_WIDTH = 0.64, 0.35  # in font sizes

GRID_LINE_COLOR = "#a4a8ae"  # this shows both on a dark wall and on a light floor
_GRID_LINE_WIDTH = 1 / 40  # in cells
_MIN_GRID_LINE_SPACING = 4


@attrs.frozen
class Sizes:
    """The sizes of things in a picture, computed from its theme and its grid.

    It also makes the layers that depend only on these sizes, such as numbers and grid lines.
    """

    theme: Theme
    #: Whether walls are drawn as lines.
    thin: bool
    #: Above 1, this is an *overview* of a large maze: it shows one row and column in `stride`.
    stride: int
    #: The rows and the columns that are shown.
    rows: int
    cols: int
    #: The side of a cell.
    cell: int

    @property
    def has_tiny_cells(self) -> bool:
        """Whether a cell has too few pixels for curves, so that it gets squares in flat colours."""
        return self.stride == 1 and self.cell <= 2 * MAX_SQUARE_MARKER_RADIUS

    @property
    def user_chose_tiny_cells(self) -> bool:
        """Such a picture is usually read by a program, so no colour scale is added to it."""
        return self.has_tiny_cells and self.theme.cell_size is not None

    @property
    def passage_width(self) -> int:
        """The distance between the walls on the two sides of a corridor."""
        return 2 * self.cell if self.thin else self.cell

    @property
    def wall_width(self) -> int:
        return max(round(self.cell * self.theme.line_width), 1) if self.thin else self.cell

    @property
    def sprite_radius(self) -> float:
        """The radius of the rat. It has a minimum, so in tiny cells the rat covers some walls."""
        return max(self.cell * (_THIN_RADIUS if self.thin else _THICK_RADIUS), _MIN_RADIUS)

    def marker_radius(self, factor: float) -> float:
        """The radius of a fixed marker: `factor` times the rat's, or less if that hides a wall."""
        if self.stride > 1:  # an overview does not show the true walls anyway
            return factor * self.sprite_radius
        if self.has_tiny_cells:
            return min(factor, 1) * self.cell / 2
        to_wall = self.cell - math.ceil(self.wall_width / 2) if self.thin else self.cell / 2
        return factor * min(self.sprite_radius, (to_wall - _GAP_TO_A_WALL) / _DIAMOND_FACTOR)

    @property
    def path_width(self) -> float:
        if self.stride > 1:
            return 2 * self.cell
        fraction = self.theme.path_width * (_THIN_PATH_FACTOR if self.thin else 1)
        return max(self.passage_width * fraction, min(_MIN_PATH_WIDTH, self.cell))

    @property
    def arrow_gap(self) -> float:
        """The distance, in cells, that keeps an arrow clear of the wall and of the path's end."""
        return self.path_width / 2 / self.cell if self.thin else 0.5

    @property
    def margin(self) -> int:
        return max(self.cell // 3, _MIN_RADIUS + 1)

    def end_markers(self, name: str, points: Sequence[Point]) -> Markers:
        """Discs for the name ``"start"``, and diamonds for ``"goal"``."""
        if name == "goal":
            radius = self.marker_radius(_DIAMOND_FACTOR)
            return Markers(name, points, self.theme.goal, radius, diamond=True)
        return Markers(name, points, self.theme.start, self.marker_radius(1))

    @property
    def number_size(self) -> int:
        """The font size of the row and column numbers."""
        side = self.cell * max(self.rows, self.cols)
        size = min(_FONT_PER_CELL * self.cell, _MAX_FONT_PER_SIDE * side)
        return round(max(size, _MIN_FONT_PER_SIDE * side, _MIN_FONT_SIZE))

    @property
    def numbers_margin(self) -> int:
        """The margin that the row and column numbers need."""
        widest = max(self._number_width(self.rows - 1), self.number_size)
        return math.ceil(widest + 2 * _SPACE_WIDTH * self.number_size)

    @property
    def grid_line_width(self) -> int:
        return max(round(_GRID_LINE_WIDTH * self.cell), 1)

    def numbers(self) -> Labels:
        """The row numbers on the left, and the column numbers above."""
        size = self.number_size
        space = _SPACE_WIDTH * size

        def in_margin(extent: float) -> float:
            """The coordinate of the centre of a text that is `extent` wide or high."""
            return -0.5 - (space + extent / 2) / self.cell

        widest = self._number_width(max(self.rows, self.cols) - 1)
        step = nice_step(max(widest + space, size) / self.cell)
        first = 1 if self.thin and step == 2 else 0  # number the rooms, not the walls between them
        texts: list[tuple[Point, str]] = []
        for row in range(first, self.rows, step):
            texts.append(((in_margin(self._number_width(row)), row), str(row * self.stride)))
        for col in range(first, self.cols, step):
            texts.append(((col, in_margin(size)), str(col * self.stride)))
        return Labels("numbers", texts, self.theme.wall, size)

    def grid_lines(self) -> Polylines:
        """Lines between the cells. With thin walls they are between the rooms, where walls go."""
        width = self.grid_line_width
        step = nice_step(_MIN_GRID_LINE_SPACING / self.cell)
        # A line is sharp only if it covers whole pixels, so `inset` is an integer.
        if self.thin:
            inset = (self.cell - width) // 2
            step = math.lcm(step, 2)
            last_row, last_col = self.rows - 1, self.cols - 1
        else:
            inset = -(width // 2)
            last_row, last_col = self.rows, self.cols
        shift = (inset + width / 2) / self.cell - 0.5
        rows = [row + shift for row in (*range(0, last_row, step), last_row)]
        cols = [col + shift for col in (*range(0, last_col, step), last_col)]
        lines = [[(cols[0], row), (cols[-1], row)] for row in rows]
        lines += [[(col, rows[0]), (col, rows[-1])] for col in cols]
        return Polylines("grid", lines, GRID_LINE_COLOR, width)

    def _number_width(self, index: int) -> float:
        return text_width(str(index * self.stride), self.number_size)


def text_width(text: str, font_size: float) -> float:
    """An estimate that is wide enough for digits in any usual font, since SVG cannot measure."""
    return _DIGIT_WIDTH * font_size * len(text)


def nice_step(minimum: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50 and so on that is at least `minimum`."""
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= minimum)


def default_cell_size(rows: int, cols: int) -> int:
    fitting = _DEFAULT_PICTURE_SIDE // max(rows, cols)
    return max(_MIN_DEFAULT_CELL, min(fitting, _MAX_DEFAULT_CELL))


def check_bitmap_size(width: int, height: int) -> None:
    if width * height > _MAX_PIXELS:
        raise MazeValueError(
            f"the picture needs at least {width} x {height} pixels, which is past the limit of "
            f"{_MAX_PIXELS:,}; use a smaller Theme.cell_size, which the command calls --scale"
        )
