"""Draw scenes and lines of text on the pages of a PDF, with ReportLab.

Places are in points from the top left of the page.
"""

import io
import unicodedata
from functools import cache
from typing import Any, Final

from PIL import ImageColor  # ReportLab needs Pillow too
from reportlab.lib.colors import Color
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ratmaze.render.shapes import Labels, Lines, Markers, Route, Scene, Shape, Tiles, segments

_ROUND: Final = 1  # PDF's number for round ends and corners
_NONZERO_RULE = 1  # by the other rule of filling, two squares that overlap would leave a hole
_HAIRLINE = 0.5


@cache
def _font() -> Any:
    """ReportLab brings this font. It is embedded, so that a page prints the same everywhere."""
    pdfmetrics.registerFont(font := TTFont("ratmaze-Vera", "Vera.ttf"))
    return font


def missing_characters(text: str) -> list[str]:
    """Those that would show as a box, as nothing, or as something else."""
    glyphs = _font().face.charToGlyph
    return [x for x in text if not glyphs.get(ord(x)) or unicodedata.category(x).startswith("C")]


def text_width(text: str, size: float) -> float:
    return float(_font().stringWidth(text, size))


class Document:
    def __init__(self, paper: tuple[float, float], title: str) -> None:
        self.paper = paper
        self._stream, self._height = io.BytesIO(), paper[1]
        # An invariant file holds no date, so the same mazes always give the same bytes.
        self._canvas = Canvas(
            self._stream, paper, pageCompression=1, invariant=1, initialFontName=_font().fontName
        )
        self._canvas.setTitle(title)
        self._canvas.setCreator("ratmaze")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")

    def text(self, text: str, middle: float, baseline: float, size: float) -> None:
        if text:
            self._canvas.setFont(_font().fontName, size)
            self._canvas.drawCentredString(middle, self._height - baseline, text)

    def scene(self, scene: Scene, left: float, top: float, cell: float) -> None:
        """Draw a scene with the corner of its first cell at a place, and `cell` points a cell."""
        canvas = self._canvas
        canvas.saveState()
        # As in the SVG, the unit is a cell, and a cell's centre has whole coordinates.
        canvas.transform(cell, 0, 0, -cell, left + cell / 2, self._height - top - cell / 2)
        canvas.setFillColor(_color(scene.background))
        canvas.rect(-0.5, -0.5, scene.cols, scene.rows, stroke=0, fill=1)
        if scene.outline:
            canvas.setStrokeColor(_color(scene.outline[0]), scene.outline[1])
            canvas.setLineWidth(_HAIRLINE / cell)
            canvas.rect(-0.5, -0.5, scene.cols, scene.rows)
        for shape in scene.shapes:
            canvas.saveState()
            _draw(canvas, shape, scene.cell)
            canvas.restoreState()
        canvas.restoreState()

    def end_page(self) -> None:
        self._canvas.showPage()

    def finished(self) -> bytes:
        self._canvas.save()
        return self._stream.getvalue()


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
