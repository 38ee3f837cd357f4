"""What a picture is made of. A back end needs to know these and nothing about mazes.

Places are ``(col, row)`` of the scene's cells, and widths are in pixels.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]

#: Up to this radius a marker has too few pixels for a form, so a bitmap shows it as a square.
SPECK = 2


class Tiles(NamedTuple):
    """Squares, each filled with the colour and opacity that its byte names; 0 is left empty."""

    name: str
    rows: Sequence[bytes]
    palette: Mapping[int, tuple[str, float]]
    span: int = 1  # cells a side; squares of 2 are centred on the rooms
    width: int | None = None  # narrows each run of squares to a line through their centres


class Route(NamedTuple):
    """Lines with round ends and corners, each through two or more points."""

    name: str
    lines: Sequence[Sequence[Point]]
    color: str
    width: float


class Markers(NamedTuple):
    """Discs or diamonds."""

    name: str
    points: Sequence[Point]
    color: str
    radius: float
    diamond: bool = False


class Labels(NamedTuple):
    """Numbers or short words in ASCII, each centred on its point."""

    name: str
    texts: Sequence[tuple[Point, str]]
    color: str
    size: float

    @property
    def drop(self) -> float:
        """How far the baseline is below a point, which is half the height of a digit."""
        return 0.36 * self.size


Shape: TypeAlias = Tiles | Route | Markers | Labels


class Scene(NamedTuple):
    rows: int
    cols: int
    cell: int
    margin: int
    background: str
    shapes: Sequence[Shape]  # from the bottom up
    outline: tuple[str, float] | None  # the colour and opacity of a hairline round the cells
    stride: int = 1  # in an overview, the cells of the maze that each of these stands for

    @property
    def size(self) -> tuple[int, int]:
        return self.cols * self.cell + 2 * self.margin, self.rows * self.cell + 2 * self.margin

    def pixel(self, point: Point) -> Point:
        """Where a point is, from the top left of the picture."""
        col, row = point
        return self.margin + (col + 0.5) * self.cell, self.margin + (row + 0.5) * self.cell


def segments(rows: Sequence[bytes], value: int) -> Iterator[tuple[int, int, int, int]]:
    """Runs that cover the cells of a value, as ``(col, row, steps across, steps down)``.

    Runs across come first. A run down is added only where it covers a cell that those missed.
    """
    stride = len(rows[0]) + 1
    cells = b"\0".join(rows).translate(bytes(byte == value for byte in range(256))) + b"\0"
    for run in re.finditer(b"\1\1+", cells):
        row, col = divmod(run.start(), stride)
        yield col, row, run.end() - run.start() - 1, 0
    alone = (b"\0" + cells).replace(b"\0\1\0", b"\0\2\0").replace(b"\0\1\0", b"\0\2\0")[1:]
    columns = b"\0".join([alone[col::stride] for col in range(stride - 1)])
    for run in re.finditer(b"\1?\2(?:\1?\2)*\1?", columns):
        col, row = divmod(run.start(), len(rows) + 1)
        yield col, row, 0, run.end() - run.start() - 1
