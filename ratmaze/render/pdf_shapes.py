"""Draw a scene on a page of a PDF. Importing this needs ReportLab."""

import math
from collections.abc import Iterable, Sequence
from typing import Final

from PIL import ImageColor  # ReportLab needs Pillow too
from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from ratmaze.render.shapes import (
    ColorBar,
    Labels,
    Markers,
    Point,
    Polylines,
    Scene,
    Shape,
    Squares,
    runs_of,
)

HAIRLINE = 0.5  # points
_ROUND: Final = 1  # PDF's code for round ends and corners


def draw_scene(canvas: Canvas, scene: Scene, points_per_pixel: float) -> None:
    """Draw on a canvas whose unit is a pixel, and whose origin is the scene's top left."""
    canvas.setFillColor(_color(scene.background))
    grid = scene.margin, scene.margin, scene.cols * scene.cell, scene.rows * scene.cell
    # Around the grid the paper stays blank, unless there is text that needs a background.
    if scene.footer.height or any(shape.name == "numbers" for shape in scene.shapes):
        canvas.rect(0, 0, *scene.size, stroke=0, fill=1)
    else:
        canvas.rect(*grid, stroke=0, fill=1)
    if scene.outline:
        canvas.setStrokeColor(_color(scene.outline.color), scene.outline.opacity)
        canvas.setLineWidth(HAIRLINE / points_per_pixel)
        canvas.rect(*grid)
    # As in the SVG, the unit becomes a cell, and a cell's centre has integer coordinates.
    canvas.transform(scene.cell, 0, 0, scene.cell, *scene.pixel((0, 0)))
    for shape in scene.shapes:
        canvas.saveState()
        _draw_shape(canvas, shape, scene.cell)
        canvas.restoreState()


def _color(color: str) -> Color:
    """Pillow reads the colour, since ReportLab's names and short forms differ from those of CSS."""
    red, green, blue, *_ = ImageColor.getrgb(color)
    return Color(red / 255, green / 255, blue / 255)


def _draw_shape(canvas: Canvas, shape: Shape, cell: int) -> None:
    match shape:
        case Squares():
            _squares(canvas, shape, cell)
        case Polylines():
            canvas.setLineCap(_ROUND)
            canvas.setLineJoin(_ROUND)
            _stroke(canvas, shape.lines, shape.color, shape.width / cell)
        case Markers():
            _markers(canvas, shape, cell)
        case Labels():
            _labels(canvas, shape, cell)
        case ColorBar():
            _color_bar(canvas, shape, cell)


def _squares(canvas: Canvas, squares: Squares, cell: int) -> None:
    side = round(squares.width / cell, 4) if squares.width else 1
    corner = squares.span - 1 - squares.span * side / 2  # of the first square
    canvas.transform(squares.span, 0, 0, squares.span, corner, corner)
    # PDF's own operators are faster than ReportLab's calls: "re" adds a rectangle, and "f" fills.
    # Each thin wall gets its own "f", because viewers then draw it sharply. Full squares share
    # one "f", because otherwise faint lines would show between them.
    separator = " f " if squares.width else " "
    for value, (color, opacity) in squares.palette.items():
        rectangles = [
            f"{col} {row} {across + side:.9g} {down + side:.9g} re"
            for col, row, across, down in runs_of(squares.rows, value)
        ]
        if rectangles:
            canvas.setFillColor(_color(color), opacity)
            canvas.addLiteral(f"{separator.join(rectangles)} f")


def _markers(canvas: Canvas, markers: Markers, cell: int) -> None:
    radius = markers.radius / cell
    if markers.diamond:
        # A diamond is a diagonal line that is as wide as it is long.
        half = radius / 2
        lines = ([(x - half, y - half), (x + half, y + half)] for x, y in markers.points)
        _stroke(canvas, lines, markers.color, math.hypot(radius, radius))
    else:
        canvas.setFillColor(_color(markers.color))
        for x, y in markers.points:
            canvas.circle(x, y, radius, stroke=0, fill=1)


def _labels(canvas: Canvas, labels: Labels, cell: int) -> None:
    canvas.scale(1 / cell, -1 / cell)  # otherwise the text would be upside down
    canvas.setFontSize(labels.size)
    canvas.setFillColor(_color(labels.color))
    for (x, y), text in labels.texts:
        canvas.drawCentredString(x * cell, -y * cell - labels.baseline_offset, text)


def _color_bar(canvas: Canvas, bar: ColorBar, cell: int) -> None:
    x, y = bar.top_left
    for offset, width, fill in bar.parts():
        canvas.setFillColor(_color(fill.color), fill.opacity)
        canvas.rect(x + offset / cell, y, width / cell, bar.height / cell, stroke=0, fill=1)


def _stroke(canvas: Canvas, lines: Iterable[Sequence[Point]], color: str, width: float) -> None:
    path = canvas.beginPath()
    for first, *others in lines:
        path.moveTo(*first)
        for point in others:
            path.lineTo(*point)
    if path.getCode():
        canvas.setStrokeColor(_color(color), 1)
        canvas.setLineWidth(width)
        canvas.drawPath(path)
