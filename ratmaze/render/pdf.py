"""Pages, and the text and the scenes on them, drawn with ReportLab, which importing this needs.

Places are in points from the top left of the page.
"""

import hashlib
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Final, TypeVar

import reportlab
from PIL import ImageColor, ImageOps  # ReportLab needs Pillow too
from reportlab.lib.colors import Color
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ratmaze._guards import checks
from ratmaze.errors import MazeValueError, option
from ratmaze.render.lettering import FontFile, Lettering, needs_shaping, wrapped
from ratmaze.render.paper import LONGEST_SIDE, MILLIMETRE, Box, fit, paper_size
from ratmaze.render.shapes import Labels, Markers, Point, Route, Scene, Shape, Tiles, segments
from ratmaze.render.stills import Drawing

T = TypeVar("T")

_USUAL_FONT = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
_TITLE_SIZE, _CAPTION_SIZE, _FOOTER_SIZE, _LEAST_SIZE = 20, 13, 9, 7
_LINE_HEIGHT = 1.6  # in sizes of its text
_LEAST_FIGURE = 10 * MILLIMETRE
_SHAPED_PIXELS = 256  # the size of shaped text, which makes over 900 dots an inch in a title
_ROUND: Final = 1  # PDF's number for round ends and corners
_HAIRLINE = 0.5  # points


class Pages:
    def __init__(
        self, paper: str, margin: float, gutter: float, title: str | None, font: FontFile | None
    ) -> None:
        width, self._height = size = paper_size(paper)
        margin = checks.within("margin", margin, 0, LONGEST_SIDE) * MILLIMETRE
        self._gutter = checks.within("gutter", gutter, 0, LONGEST_SIDE) * MILLIMETRE
        self._sheet = Box(
            margin, margin, width - 2 * margin - self._gutter, self._height - 2 * margin
        )
        _check_room(self._sheet)
        self._lettering = Lettering(_SHAPED_PIXELS, _USUAL_FONT if font is None else font)
        self._font = _embedded(self._lettering.file)
        title = "" if title is None else checks.instance("title", title, str).strip(" ")
        self._title, self._title_size = self._line("the title", title, self._sheet, _TITLE_SIZE)
        top = _LINE_HEIGHT * self._title_size
        #: The space between the title and the number of a page that has its gutter on the right.
        self.body = self._sheet._replace(
            top=margin + top, height=self._sheet.height - top - 2 * _FOOTER_SIZE
        )
        self._stream = io.BytesIO()
        # An invariant file holds no date, so the same mazes always give the same bytes.
        settings: dict[str, Any] = {"invariant": 1, "initialFontName": self._font}
        self._canvas = Canvas(self._stream, size, pageCompression=1, **settings)
        self._canvas.setTitle(self._title)
        self._canvas.setCreator("ratmaze")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")

    def each(self, contents: Sequence[T]) -> Iterator[tuple[T, Box]]:
        """Make a page for each of the contents, and give the body in which to draw that."""
        top, size = self._sheet.top, self._title_size
        for number, content in enumerate(contents, 1):
            # The first page lies on the right, so it is bound on its left.
            body = self.body._replace(left=self.body.left + self._gutter * (number % 2))
            self.centred(self._title, body.middle, top + size, size)
            yield content, body
            if len(contents) > 1:
                self.centred(str(number), body.middle, self._height - top, _FOOTER_SIZE)
            self._canvas.showPage()

    def width(self, text: str, size: float) -> float:
        if needs_shaping(text):
            return self._lettering.width(text) * size / _SHAPED_PIXELS
        return pdfmetrics.stringWidth(text, self._font, size)

    def wrapped(self, text: str, room: float, size: float, between: str = " ") -> list[str]:
        return wrapped(text, room, lambda line: self.width(line, size), between=between)

    def centred(self, text: str, x: float, baseline: float, size: float) -> None:
        self.text(text, x - self.width(text, size) / 2, baseline, size)

    def text(self, text: str, x: float, baseline: float, size: float) -> None:
        text = self._lettering.checked(checks.show(text), text)
        if needs_shaping(text):
            # ReportLab sets letters one by one from the left, so Pillow draws these.
            mask, across, down, _ = self._lettering.stamp(text)
            dot, ink = size / _SHAPED_PIXELS, ImageReader(ImageOps.invert(mask))
            corner = x + across * dot, self._height - baseline - (down + mask.height) * dot
            self._canvas.drawImage(ink, *corner, mask.width * dot, mask.height * dot)
        elif text:
            self._canvas.setFontSize(size)
            self._canvas.drawString(x, self._height - baseline, text)

    def frame(self, box: Box) -> None:
        corner = f"{box.left:.2f} {self._height - box.top:.2f}"
        self._canvas.addLiteral(f"{_HAIRLINE} w {corner} {box.width:.2f} {-box.height:.2f} re S")

    def figure(self, drawing: Drawing, box: Box, caption: str = "") -> None:
        """Draw a maze as large as fits in the middle of the box, with a caption close above it."""
        caption, size = self.caption(caption, box)
        taken = _LINE_HEIGHT * size
        scene, room = fit(drawing, box._replace(top=box.top + taken, height=box.height - taken))
        self.centred(caption, box.middle, room.top - taken + size, size)
        self.scene(scene, room)

    def caption(self, text: str, box: Box) -> tuple[str, float]:
        """A figure's caption as it is drawn, and its size; an error if the box cannot hold both."""
        _check_room(box._replace(height=box.height - _LINE_HEIGHT * _CAPTION_SIZE))
        return self._line("a caption", text, box._replace(width=0.9 * box.width), _CAPTION_SIZE)

    def scene(self, scene: Scene, box: Box) -> None:
        """Draw a scene with its margin, as large as fits in the middle of the box."""
        for shape in scene.shapes:
            if isinstance(shape, Labels):
                self._lettering.checked("a number", "".join(text for _, text in shape.texts))
        width, height = scene.size
        scale = min(box.width / width, box.height / height)
        left, top = box.middle - scale * width / 2, box.top + (box.height - scale * height) / 2
        self._canvas.saveState()
        self._canvas.transform(scale, 0, 0, -scale, left, self._height - top)
        _draw_scene(self._canvas, scene, scale)
        self._canvas.restoreState()

    def finished(self) -> bytes:
        self._canvas.save()
        # ReportLab makes the identifier of an invariant file from its title alone.
        pages, key, trailer = self._stream.getvalue().rpartition(b"/ID")
        digest = hashlib.sha256(pages).hexdigest()[:32]
        return pages + key + f" [<{digest}><{digest}>]".encode() + trailer.partition(b"]")[2]

    def _line(self, what: str, text: str, box: Box, largest: float) -> tuple[str, float]:
        if not text:
            return "", 0
        if set(text) & set("\t\n\r"):
            raise MazeValueError(f"{what} must be on one line, with no tab")
        text = self._lettering.checked(what, text)
        size = min(box.width / (self.width(text, 1) or 1), largest)
        if size < _LEAST_SIZE:
            raise MazeValueError(
                f"{what} has {len(text):,} characters, which do not fit on a line; use about "
                f"{int(len(text) * size / _LEAST_SIZE)}"
            )
        return text, size


def _check_room(box: Box) -> None:
    if min(box.width, box.height) < _LEAST_FIGURE:
        raise MazeValueError(
            f"there is no room for a maze on the page; use a larger {option('paper')}, or a "
            f"smaller {option('margin')}, {option('gutter')} or {option('per_page')}"
        )


@cache
def _embedded(file: str) -> str:
    """The name of a font for ReportLab, which embeds it so that a page prints alike everywhere."""
    try:
        pdfmetrics.registerFont(TTFont(name := f"ratmaze {file}", file))
    except Exception as error:  # ReportLab raises all kinds on a file that is not TrueType
        advice = f"pass a TrueType file, .ttf, as {option('font')}"
        raise MazeValueError(f"a PDF cannot hold this font ({error}); {advice}") from None
    return name


def _draw_scene(canvas: Canvas, scene: Scene, points_per_pixel: float) -> None:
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
        canvas.setLineWidth(_HAIRLINE / points_per_pixel / scene.cell)
        canvas.rect(-0.5, -0.5, scene.cols, scene.rows)
    for shape in scene.shapes:
        canvas.saveState()
        _draw(canvas, shape, scene.cell)
        canvas.restoreState()


def _color(color: str) -> Color:
    """ReportLab's own names and short forms differ from those of CSS."""
    red, green, blue, *_ = ImageColor.getrgb(color)
    return Color(red / 255, green / 255, blue / 255)


def _draw(canvas: Canvas, shape: Shape, cell: int) -> None:
    match shape:
        case Tiles(_, rows, palette, span, width):
            side = round(width / cell, 4) if width else 1
            corner = span - 1 - span * side / 2  # of the square round the first cell or room
            canvas.transform(span, 0, 0, span, corner, corner)
            # A viewer keeps a line sharp if it is filled alone. Squares would show seams that way.
            between = " f " if width else " "
            for value, (color, opacity) in palette.items():
                runs = segments(rows, value)
                boxes = [f"{x} {y} {dx + side:.9g} {dy + side:.9g} re" for x, y, dx, dy in runs]
                if boxes:
                    canvas.setFillColor(_color(color), opacity)
                    canvas.addLiteral(f"{between.join(boxes)} f")  # PDF's own operators, for speed
        case Route(_, lines, color, width):
            canvas.setLineCap(_ROUND)
            canvas.setLineJoin(_ROUND)
            _stroke(canvas, lines, color, width / cell)
        case Markers(_, points, color, radius, True):
            # A diamond is a slanting line that is as wide as it is long.
            half = radius / cell / 2
            slants = ([(x - half, y - half), (x + half, y + half)] for x, y in points)
            _stroke(canvas, slants, color, math.hypot(2 * half, 2 * half))
        case Markers(_, points, color, radius):
            canvas.setFillColor(_color(color))
            for x, y in points:
                canvas.circle(x, y, radius / cell, stroke=0, fill=1)
        case Labels(_, texts, color, size):
            canvas.scale(1 / cell, -1 / cell)  # or the text would be upside down
            canvas.setFontSize(size)
            canvas.setFillColor(_color(color))
            for (x, y), text in texts:
                canvas.drawCentredString(x * cell, -y * cell - shape.drop, text)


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
