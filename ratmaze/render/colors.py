"""The colours that SVG, a canvas and Pillow all understand."""

import re

from ratmaze._core.checks import show
from ratmaze.errors import MazeValueError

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


def check_color(name: str, color: object, *, named: bool = True) -> None:
    if isinstance(color, str) and (
        re.fullmatch("#([0-9a-fA-F]{3}){1,2}", color)
        or (named and color.lower() in _CSS_NAMES.split())
    ):
        return
    forms = "'#rrggbb' or a CSS colour's name" if named else "'#rrggbb'"
    raise MazeValueError(f"{name} must be {forms}, not {show(color)}")


def ramp(stops: tuple[str, ...], count: int) -> list[str]:
    """`count` colours that run evenly through the hexadecimal `stops`."""
    digits = (stop[1:] if len(stop) == 7 else "".join(x + x for x in stop[1:]) for stop in stops)
    channels = list(map(bytes.fromhex, digits))
    colors = []
    for index in range(count):
        place = index * (len(stops) - 1) / (count - 1)
        stop = min(int(place), len(stops) - 2)
        pairs = zip(channels[stop], channels[stop + 1], strict=True)
        colors.append("#" + bytes(round(a + (b - a) * (place - stop)) for a, b in pairs).hex())
    return colors
