"""The shapes that a picture is made of. A back end knows these, and nothing about mazes.

A point is a ``(col, row)`` pair, measured in cells, so the centre of a cell has integer
coordinates. Widths, radii and font sizes are in pixels.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]

#: A marker up to this radius has too few pixels for a disc, so a bitmap shows it as a square.
MAX_SQUARE_MARKER_RADIUS = 2


class Fill(NamedTuple):
    color: str
    opacity: float = 1


class Squares(NamedTuple):
    """A grid of squares. Each byte of `rows` is a key of `palette`, or else its square is empty."""

    name: str
    rows: Sequence[bytes]
    palette: Mapping[int, Fill]
    #: The side of a square, in cells. Squares of 2 are centred on the rooms of a carved maze.
    span: int = 1
    #: If given, each run of squares is narrowed to a line of this width through their centres.
    width: int | None = None


class Polylines(NamedTuple):
    """Lines through several points each, with round ends and corners."""

    name: str
    lines: Sequence[Sequence[Point]]
    color: str
    width: float
    #: Whether a bitmap must show it in whole pixels of its exact colour, with square corners.
    pixelated: bool = False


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
    def baseline_offset(self) -> float:
        """How far the baseline is below a point, which is half the height of a digit."""
        return 0.36 * self.size


class ColorBar(NamedTuple):
    """A rectangle that is divided equally among its fills, from left to right."""

    name: str
    top_left: Point
    width: int
    height: int
    fills: Sequence[Fill]

    def parts(self) -> Iterator[tuple[int, int, Fill]]:
        """Each fill with its offset and its width. They are whole pixels, so that no seam shows."""
        edges = [self.width * index // len(self.fills) for index in range(len(self.fills) + 1)]
        for (left, right), fill in zip(pairwise(edges), self.fills, strict=True):
            yield left, right - left, fill


Shape: TypeAlias = Squares | Polylines | Markers | Labels | ColorBar


class Footer(NamedTuple):
    """The space that is reserved under the grid, inside the margin, in pixels."""

    width: int = 0
    height: int = 0


class Scene(NamedTuple):
    """A whole picture: a grid of cells with a margin around it, and the shapes drawn on it."""

    rows: int
    cols: int
    #: The side of a cell, in pixels.
    cell: int
    margin: int
    background: str
    #: The layers, from the bottom up.
    shapes: Sequence[Shape]
    #: A very thin line around the grid.
    outline: Fill | None = None
    #: Above 1, this is an *overview* of a large maze: it shows one row and column in `stride`.
    stride: int = 1
    footer: Footer = Footer()

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height, in pixels."""
        width = max(self.cols * self.cell, self.footer.width)
        height = self.rows * self.cell + self.footer.height
        return width + 2 * self.margin, height + 2 * self.margin

    def pixel(self, point: Point) -> Point:
        """Where a point is, in pixels from the top left of the picture."""
        col, row = point
        return self.margin + (col + 0.5) * self.cell, self.margin + (row + 0.5) * self.cell


def runs_of(rows: Sequence[bytes], value: int) -> Iterator[tuple[int, int, int, int]]:
    """Cover the cells that hold `value` with straight runs, so that there are fewer things to draw.

    Each run is ``(col, row, steps across, steps down)``; it is a plain tuple because a picture may
    have millions. Horizontal runs come first. A vertical run is added only where it covers a cell
    that those missed. An isolated cell is a run of no steps, and overlaps no other run.
    """
    # For speed, regular expressions find the runs. They search a string with one byte for each
    # cell, which is 1 where the cell holds the value. A 0 after each row ends a run there.
    row_length = len(rows[0]) + 1
    is_value = bytes(byte == value for byte in range(256))
    cells = b"\0".join(rows).translate(is_value) + b"\0"
    for run in re.finditer(b"\1\1+", cells):
        row, col = divmod(run.start(), row_length)
        yield col, row, run.end() - run.start() - 1, 0
    # Mark with 2 the cells that no horizontal run covers. Matches overlap, so it takes two passes.
    marked = (b"\0" + cells).replace(b"\0\1\0", b"\0\2\0").replace(b"\0\1\0", b"\0\2\0")[1:]
    columns = b"\0".join([marked[col::row_length] for col in range(row_length - 1)])
    # A vertical run is a series of 2s, which may pass through single 1s.
    for run in re.finditer(b"\1?\2(?:\1?\2)*\1?", columns):
        col, row = divmod(run.start(), len(rows) + 1)
        yield col, row, 0, run.end() - run.start() - 1
