"""The colours and sizes of pictures."""

from collections.abc import Iterable

import attrs

from ratmaze._core import checks
from ratmaze.errors import MazeValueError
from ratmaze.render.colors import check_color

_HEAT = ("#fff6bf", "#a5dfb4", "#4db8c9", "#4a7fd1", "#6a4fb3")
_LARGEST_CELL = 100_000


def _stops(colors: Iterable[str]) -> tuple[str, ...]:
    if not isinstance(colors, Iterable):
        raise MazeValueError(f"heat must be a list of colours, not {checks.show(colors)}")
    return tuple(colors)


# These give plain numbers for NumPy's, which JSON and Pillow would refuse.
def _cell_size(pixels: int | None) -> int | None:
    if pixels is None:
        return None
    return int(checks.within("cell_size", checks.whole("cell_size", pixels), 1, _LARGEST_CELL))


def _path_width(share: float) -> float:
    return checks.within("path_width", share, 0, 1)


def _line_width(share: float) -> float:
    return checks.within("line_width", share, 0, 1)


def _numbers(shown: bool) -> bool:
    return checks.bit("numbers", shown)


def _grid_lines(shown: bool) -> bool:
    return checks.bit("grid_lines", shown)


@attrs.frozen(kw_only=True)
class Theme:
    """The colours and sizes of every kind of picture.

    A colour is ``"#rrggbb"``, ``"#rgb"`` or a CSS name. The defaults differ in lightness as well as
    in hue, and the ends in shape, so they suit colour-blind readers and greyscale print. A picture
    brings its own background, so it suits a dark page too.

    :param start: The colour of the start's disc.
    :param goal: The colour of a goal's diamond.
    :param rat: The colour of the rat in an animation.
    :param costs: The shade of the dearest cells; cheaper ones get less of it.
    :param portal: The colour of portals.
    :param highlight: The colour of the cells passed as ``highlight=``.
    :param heat: Hexadecimal colours for a distance map, from near to far.
    :param cell_size: Pixels a cell; with thin walls, a room is two cells wide. ``None`` aims at a
        picture of about 720 pixels, with 2 to 28 a cell.
    :param path_width: The width of the path, as a share of a passage.
    :param line_width: The width of a thin wall, as a share of a cell.
    :param numbers: Number the rows and the columns, in the margin. Where cells are too small for
        that, every 2nd, 5th or 10th is numbered, and so on. A tiled maze has its rooms numbered.
    :param grid_lines: Draw grey lines between the cells; with thin walls, between the rooms.

    >>> 'stroke="crimson"' in render.svg(solve([[0, 0]]), theme=render.Theme(path="crimson"))
    True
    """

    wall: str = "#23272e"
    floor: str = "#ffffff"
    path: str = "#0b6fc2"
    explored: str = "#fad7c3"
    start: str = "#5fdba7"
    goal: str = "#ffb224"
    rat: str = "#d1451b"
    costs: str = "#a9853f"
    portal: str = "#9c36b5"
    highlight: str = "#ffe066"
    heat: tuple[str, ...] = attrs.field(default=_HEAT, converter=_stops)
    cell_size: int | None = attrs.field(default=None, converter=_cell_size)
    path_width: float = attrs.field(default=0.4, converter=_path_width)
    line_width: float = attrs.field(default=0.25, converter=_line_width)
    numbers: bool = attrs.field(default=False, converter=_numbers)
    grid_lines: bool = attrs.field(default=False, converter=_grid_lines)

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(Theme):
            if field.type is str:
                check_color(field.name, getattr(self, field.name))
        for color in self.heat:
            check_color("each colour of heat", color, named=False)
        if len(self.heat) < 2:
            raise MazeValueError("heat needs at least two colours: near and far")


DEFAULT_THEME = Theme()
