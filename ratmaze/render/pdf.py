"""The pages of a PDF, with their titles, captions and numbers. Importing this needs ReportLab.

Coordinates here are in points from the top left of the page. ReportLab measures from the bottom
left, so each y is subtracted from the page's height before it is passed on.
"""

import hashlib
import io
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

import reportlab
from PIL import ImageOps  # ReportLab needs Pillow too
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ratmaze._guards import checks
from ratmaze.errors import MazeValueError, option
from ratmaze.render.composition import Drawing
from ratmaze.render.fonts import Font, FontFile, needs_shaping, wrapped
from ratmaze.render.paper import MAX_SIDE, MILLIMETRE, Box, fit, paper_size
from ratmaze.render.pdf_shapes import HAIRLINE, draw_scene
from ratmaze.render.shapes import Labels, Scene

T = TypeVar("T")

_DEFAULT_FONT = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
_TITLE_SIZE, _CAPTION_SIZE, _FOOTER_SIZE, _MIN_FONT_SIZE = 20, 13, 9, 7
_LINE_HEIGHT = 1.6  # in font sizes
_MIN_FIGURE_SIDE = 10 * MILLIMETRE
# Text that ReportLab cannot draw (see `needs_shaping`) becomes a bitmap with this font size, in
# pixels. For a title, that is over 900 dots per inch.
_BITMAP_FONT_SIZE = 256


class Pages:
    """A PDF that is being written. Draw inside a loop over `each_page`, and then call `finish`."""

    def __init__(
        self, paper: str, margin: float, gutter: float, title: str | None, font: FontFile | None
    ) -> None:
        width, self._height = paper_size(paper)
        margin = checks.within("margin", margin, 0, MAX_SIDE) * MILLIMETRE
        self._gutter = checks.within("gutter", gutter, 0, MAX_SIDE) * MILLIMETRE
        self._printable = Box(
            margin, margin, width - 2 * margin - self._gutter, self._height - 2 * margin
        )
        _check_room(self._printable)
        self._font = Font(_BITMAP_FONT_SIZE, _DEFAULT_FONT if font is None else font)
        self._font_name = _register_font(self._font.file)
        title = "" if title is None else checks.instance("title", title, str).strip(" ")
        self._title, self._title_size = self._fit_on_a_line(
            "the title", title, self._printable, _TITLE_SIZE
        )
        heading = _LINE_HEIGHT * self._title_size
        #: The space between the title and the page number, on a page whose gutter is on the right.
        self.body = self._printable._replace(
            top=margin + heading, height=self._printable.height - heading - 2 * _FOOTER_SIZE
        )
        self._stream = io.BytesIO()
        # With `invariant`, the file holds no date, so the same mazes always give the same bytes.
        self._canvas = Canvas(
            self._stream,
            (width, self._height),
            pageCompression=1,
            invariant=1,
            initialFontName=self._font_name,  # type: ignore[arg-type, unused-ignore]
        )
        self._canvas.setTitle(self._title)
        self._canvas.setCreator("ratmaze")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")

    def each_page(self, contents: Sequence[T]) -> Iterator[tuple[T, Box]]:
        """Make a page for each item, and yield the item with the box in which to draw it."""
        top = self._printable.top
        size = self._title_size
        for number, content in enumerate(contents, 1):
            body = self.body
            if number % 2:  # an odd page lies on the right, so it is bound on its left
                body = body._replace(left=body.left + self._gutter)
            self.centred_text(self._title, body.centre_x, top + size, size)
            yield content, body
            if len(contents) > 1:
                self.centred_text(str(number), body.centre_x, self._height - top, _FOOTER_SIZE)
            self._canvas.showPage()

    def width(self, text: str, size: float) -> float:
        if needs_shaping(text):
            return self._font.width(text) * size / _BITMAP_FONT_SIZE
        return pdfmetrics.stringWidth(text, self._font_name, size)

    def wrapped(self, text: str, room: float, size: float, separator: str = " ") -> list[str]:
        return wrapped(text, room, lambda line: self.width(line, size), separator=separator)

    def centred_text(self, text: str, x: float, baseline: float, size: float) -> None:
        self.text(text, x - self.width(text, size) / 2, baseline, size)

    def text(self, text: str, x: float, baseline: float, size: float) -> None:
        text = self._font.check_text(checks.show(text), text)
        if needs_shaping(text):
            # ReportLab draws letters one by one from the left, so Pillow draws these.
            rendered = self._font.render(text)
            pixel = size / _BITMAP_FONT_SIZE  # in points
            width, height = rendered.mask.width * pixel, rendered.mask.height * pixel
            left = x + rendered.left * pixel
            bottom = self._height - baseline - rendered.top * pixel - height
            image = ImageReader(ImageOps.invert(rendered.mask))
            self._canvas.drawImage(image, left, bottom, width, height)
        elif text:
            self._canvas.setFontSize(size)
            self._canvas.drawString(x, self._height - baseline, text)

    def frame(self, box: Box) -> None:
        corner = f"{box.left:.2f} {self._height - box.top:.2f}"
        # PDF's operators: "w" sets the line width, "re" adds a rectangle, and "S" strokes it.
        self._canvas.addLiteral(f"{HAIRLINE} w {corner} {box.width:.2f} {-box.height:.2f} re S")

    def figure(self, drawing: Drawing, box: Box, caption: str = "") -> None:
        """Draw a maze as large as fits in the middle of the box, with a caption close above it."""
        caption, size = self.fit_caption(caption, box)
        line = _LINE_HEIGHT * size
        scene, filled = fit(drawing, box._replace(top=box.top + line, height=box.height - line))
        self.centred_text(caption, box.centre_x, filled.top - line + size, size)
        self.scene(scene, filled)

    def fit_caption(self, text: str, box: Box) -> tuple[str, float]:
        """A caption as it is drawn, and its font size. The box must also have room for a maze."""
        _check_room(box._replace(height=box.height - _LINE_HEIGHT * _CAPTION_SIZE))
        return self._fit_on_a_line(
            "a caption", text, box._replace(width=0.9 * box.width), _CAPTION_SIZE
        )

    def scene(self, scene: Scene, box: Box) -> None:
        """Draw a scene with its margin, as large as fits in the middle of the box."""
        for shape in scene.shapes:
            if isinstance(shape, Labels):
                self._font.check_text("a number", "".join(text for _, text in shape.texts))
        width, height = scene.size
        scale = min(box.width / width, box.height / height)
        left, top = box.centre_x - scale * width / 2, box.top + (box.height - scale * height) / 2
        self._canvas.saveState()
        self._canvas.transform(scale, 0, 0, -scale, left, self._height - top)
        draw_scene(self._canvas, scene, scale)
        self._canvas.restoreState()

    def finish(self) -> bytes:
        self._canvas.save()
        # With `invariant`, ReportLab derives the file's identifier from its title, so two books
        # could share one. Replace it with a hash of the contents.
        before_id, _, id_and_rest = self._stream.getvalue().rpartition(b"/ID")
        _, _, after_id = id_and_rest.partition(b"]")
        digest = hashlib.sha256(before_id).hexdigest()[:32]
        return before_id + f"/ID [<{digest}><{digest}>]".encode() + after_id

    def _fit_on_a_line(self, what: str, text: str, box: Box, max_size: float) -> tuple[str, float]:
        """The text as it is drawn, and the largest font size at which it fits the box's width."""
        if not text:
            return "", 0
        if set(text) & set("\t\n\r"):
            raise MazeValueError(f"{what} must be on one line, with no tab")
        text = self._font.check_text(what, text)
        size = min(box.width / (self.width(text, 1) or 1), max_size)
        if size < _MIN_FONT_SIZE:
            raise MazeValueError(
                f"{what} has {len(text):,} characters, which do not fit on a line; use about "
                f"{int(len(text) * size / _MIN_FONT_SIZE)}"
            )
        return text, size


def _check_room(box: Box) -> None:
    if min(box.width, box.height) < _MIN_FIGURE_SIDE:
        raise MazeValueError(
            f"there is no room for a maze on the page; use a larger {option('paper')}, or a "
            f"smaller {option('margin')}, {option('gutter')} or {option('per_page')}"
        )


@cache
def _register_font(file: str) -> str:
    """Register a font and return its name. It is embedded, so pages look the same anywhere."""
    name = f"ratmaze {file}"
    try:
        pdfmetrics.registerFont(TTFont(name, file))
    except Exception as error:  # ReportLab raises many types for a file that is not TrueType
        advice = f"pass a TrueType file, .ttf, as {option('font')}"
        raise MazeValueError(f"a PDF cannot hold this font ({error}); {advice}") from None
    return name
