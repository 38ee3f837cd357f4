"""The colours and sizes of pictures."""

import re
from collections.abc import Iterable

import attrs

from ratmaze._guards import checks
from ratmaze.errors import MazeValueError

_DEFAULT_HEAT = ("#fff6bf", "#a5dfb4", "#4db8c9", "#4a7fd1", "#6a4fb3")
_MAX_CELL_SIZE = 100_000
# These are the names that SVG, a canvas and Pillow all understand.
_CSS_NAMES = """
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue
    blueviolet brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk
    crimson cyan darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki
    darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen
    darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue
    dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite
    gold goldenrod gray green greenyellow grey honeydew hotpink indianred indigo ivory khaki
    lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
    lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen
    lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen
    magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen
    mediumslateblue mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream
    mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid
    palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum
    powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown
    seagreen seashell sienna silver skyblue slateblue slategray slategrey snow springgreen
    steelblue tan teal thistle tomato turquoise violet wheat white whitesmoke yellow yellowgreen
"""


def _check_color(name: str, color: object, *, named: bool = True) -> None:
    if isinstance(color, str) and (
        re.fullmatch("#([0-9a-fA-F]{3}){1,2}", color)
        or (named and color.lower() in _CSS_NAMES.split())
    ):
        return
    forms = "'#rrggbb' or a CSS colour's name" if named else "'#rrggbb'"
    raise MazeValueError(f"{name} must be {forms}, not {checks.show(color)}")


def _color_tuple(colors: Iterable[str]) -> tuple[str, ...]:
    if not isinstance(colors, Iterable):
        raise MazeValueError(f"heat must be a list of colours, not {checks.show(colors)}")
    return tuple(colors)


@attrs.frozen(kw_only=True)
class Theme:
    """The colours and sizes of every kind of picture.

    A colour is ``"#rrggbb"``, ``"#rgb"`` or a CSS name. The default colours differ in lightness as
    well as in hue, and the start and the goal differ in shape, so pictures suit colour-blind
    readers and greyscale print. A picture has its own background, so it works on a dark page.

    :param start: The colour of the start's disc.
    :param goal: The colour of a goal's diamond.
    :param rat: The colour of the rat, of the cells that a walk visited, and of the dots that mark
        explored cells in a maze with costs.
    :param costs: The shade of the most expensive cells; cheaper ones are paler.
    :param portal: The colour of portals.
    :param highlight: The colour of the cells passed as ``highlight=``.
    :param heat: Hexadecimal colours for a distance map, from near to far.
    :param cell_size: The side of a cell, in pixels; with thin walls, a room is two cells wide.
        ``None`` picks a size from 2 to 28 that makes the picture about 720 pixels long.
    :param path_width: The width of the path, as a fraction of a passage.
    :param line_width: The width of a thin wall, as a fraction of a cell.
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
    heat: tuple[str, ...] = attrs.field(default=_DEFAULT_HEAT, converter=_color_tuple)
    cell_size: int | None = None
    path_width: float = 0.4
    line_width: float = 0.25
    numbers: bool = False
    grid_lines: bool = False

    def __attrs_post_init__(self) -> None:
        # The checks also convert NumPy's numbers to Python's, which JSON and Pillow require.
        for field in attrs.fields(Theme):
            name, value = field.name, getattr(self, field.name)
            if field.type is str:
                _check_color(name, value)
            elif field.type is bool:
                checks.bit(name, value)
            elif field.type is float:
                object.__setattr__(self, name, checks.within(name, value, 0, 1))
            elif name == "cell_size" and value is not None:
                pixels = checks.within(name, checks.integer(name, value), 1, _MAX_CELL_SIZE)
                object.__setattr__(self, name, pixels)
        for color in self.heat:
            _check_color("each colour of heat", color, named=False)
        if len(self.heat) < 2:
            raise MazeValueError("heat needs at least two colours: near and far")


DEFAULT_THEME = Theme()
