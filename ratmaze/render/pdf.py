"""Draw a scene with ReportLab."""

from typing import Final

from PIL import ImageColor  # ReportLab needs Pillow too
from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from ratmaze.render.shapes import Labels, Lines, Markers, Route, Scene, Shape, Tiles, segments

_ROUND: Final = 1  # PDF's number for round ends and corners
_NONZERO_RULE = 1  # by the other rule of filling, two squares that overlap would leave a hole
HAIRLINE = 0.5  # points


def draw(canvas: Canvas, scene: Scene, points_per_pixel: float) -> None:
    """Draw on a canvas whose unit is a pixel, and whose origin is the scene's top left."""
    # As in the SVG, the unit becomes a cell, and a cell's centre has whole coordinates.
    canvas.transform(scene.cell, 0, 0, scene.cell, *scene.pixel((0, 0)))
    canvas.setFillColor(_color(scene.background))
    # The margin is bare paper, unless there are numbers in it, which need the floor behind them.
    edge = any(shape.name == "numbers" for shape in scene.shapes) * scene.margin / scene.cell
    across, down = scene.cols + 2 * edge, scene.rows + 2 * edge
    canvas.rect(-0.5 - edge, -0.5 - edge, across, down, stroke=0, fill=1)
    if scene.outline:
        canvas.setStrokeColor(_color(scene.outline[0]), scene.outline[1])
        canvas.setLineWidth(HAIRLINE / points_per_pixel / scene.cell)
        canvas.rect(-0.5, -0.5, scene.cols, scene.rows)
    for shape in scene.shapes:
        canvas.saveState()
        _draw(canvas, shape, scene.cell)
        canvas.restoreState()


def _color(color: str) -> Color:
    """ReportLab's own names and short forms differ from those of CSS."""
    red, green, blue, *_ = ImageColor.getrgb(color)
    return Color(red / 255, green / 255, blue / 255)


def _draw(canvas: Canvas, shape: Shape, pixels_per_cell: int) -> None:
    match shape:
        case Tiles():
            _tiles(canvas, shape)
        case Lines():
            _lines(canvas, shape, shape.width / pixels_per_cell)
        case Route() if shape.lines:
            _route(canvas, shape, shape.width / pixels_per_cell)
        case Markers() if shape.points:
            _markers(canvas, shape, shape.radius / pixels_per_cell)
        case Labels():
            _labels(canvas, shape, pixels_per_cell)


def _tiles(canvas: Canvas, tiles: Tiles) -> None:
    corner = tiles.span / 2 - 1  # of the first cell, or of the square round the first room
    canvas.transform(tiles.span, 0, 0, tiles.span, corner, corner)
    for value, (color, opacity) in tiles.palette.items():
        if runs := list(segments(tiles.rows, value)):
            path = canvas.beginPath()
            for col, row, across, down in runs:
                path.rect(col, row, across + 1, down + 1)
            canvas.setFillColor(_color(color), opacity)
            canvas.drawPath(path, stroke=0, fill=1, fillMode=_NONZERO_RULE)


def _lines(canvas: Canvas, lines: Lines, width: float) -> None:
    # Each line is lengthened in place of square ends, which PDF does not draw on a lone post.
    path, half = canvas.beginPath(), width / 2
    for col, row, across, down in segments(lines.rows, 1):
        past_x, past_y = (0, half) if down else (half, 0)
        path.moveTo(col - past_x, row - past_y)
        path.lineTo(col + across + past_x, row + down + past_y)
    canvas.setStrokeColor(_color(lines.color), 1)
    canvas.setLineWidth(width)
    canvas.drawPath(path)


def _route(canvas: Canvas, route: Route, width: float) -> None:
    path = canvas.beginPath()
    for first, *others in route.lines:
        path.moveTo(*first)
        for point in others:
            path.lineTo(*point)
    canvas.setStrokeColor(_color(route.color), 1)
    canvas.setLineWidth(width)
    canvas.setLineCap(_ROUND)
    canvas.setLineJoin(_ROUND)
    canvas.drawPath(path)


def _markers(canvas: Canvas, markers: Markers, radius: float) -> None:
    path = canvas.beginPath()
    for x, y in markers.points:
        if markers.diamond:
            path.moveTo(x, y - radius)
            for corner in (x + radius, y), (x, y + radius), (x - radius, y):
                path.lineTo(*corner)
            path.close()
        else:
            path.circle(x, y, radius)
    canvas.setFillColor(_color(markers.color))
    canvas.drawPath(path, stroke=0, fill=1, fillMode=_NONZERO_RULE)


def _labels(canvas: Canvas, labels: Labels, pixels_per_cell: int) -> None:
    canvas.scale(1 / pixels_per_cell, -1 / pixels_per_cell)  # or the text would be upside down
    canvas.setFontSize(labels.size)
    canvas.setFillColor(_color(labels.color))
    for (x, y), text in labels.texts:
        canvas.drawCentredString(x * pixels_per_cell, -y * pixels_per_cell - labels.drop, text)
