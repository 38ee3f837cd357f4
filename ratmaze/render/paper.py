"""Sizes of paper, and the parts of a page. Lengths are in points, of which an inch has 72."""

import re
from typing import NamedTuple

from ratmaze._core import checks
from ratmaze._core.advice import Message, Option
from ratmaze.errors import MazeValueError

PAPER, MARGIN = "a4", 15  # the defaults; a home printer can reach to 15 mm from the edge
MILLIMETRE = 72 / 25.4
POINTS_PER_PIXEL = 0.75  # as a browser prints a picture
# A scene has whole pixels, so it is made large enough that rounding changes no width visibly.
SCENE_PIXELS_PER_POINT = 3
LONGEST_SIDE = 5080  # millimetres, which is all that PDF allows
_NAMED = {"a3": "297x420mm", "a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in"}
_UNITS = {"mm": MILLIMETRE, "cm": 10 * MILLIMETRE, "in": 72}


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    def parts(self, count: int) -> list["Box"]:
        """1, 2, 4 or 6 equal parts in reading order, with more of them along the longer side."""
        few = 1 if count <= 2 else 2
        across, down = (few, count // few) if self.width <= self.height else (count // few, few)
        width, height = self.width / across, self.height / down
        return [
            Box(self.left + col * width, self.top + row * height, width, height)
            for row in range(down)
            for col in range(across)
        ]


def paper_size(paper: str) -> tuple[float, float]:
    """The width and the height."""
    text, number = "".join(checks.instance("paper", paper, str).lower().split()), r"(\d*\.?\d+)"
    if found := re.fullmatch(f"{number}[x\xd7]{number}(mm|cm|in)", _NAMED.get(text, text)):
        width, height = (float(side) * _UNITS[found[3]] for side in found.groups()[:2])
        if max(width, height) <= LONGEST_SIDE * MILLIMETRE:
            return width, height
    raise MazeValueError(
        Message(
            Option("paper"),
            f" takes {', '.join(_NAMED)}, or a width and a height of up to {LONGEST_SIDE} mm with "
            f"their unit, such as 6x9in or 148x210mm; not {checks.show(paper)}",
        )
    )
