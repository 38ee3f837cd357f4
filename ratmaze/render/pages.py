"""The pages of a PDF: their margins, title and numbers, and the text and figures that are on them.

Places are in points from the top left of the page. Importing this needs ReportLab.
"""

import hashlib
import io
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

import reportlab
from PIL import ImageOps  # ReportLab needs Pillow too
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ratmaze._core import checks
from ratmaze._core.advice import Message, Option
from ratmaze.errors import MazeValueError
from ratmaze.render import pdf
from ratmaze.render.fitting import fit
from ratmaze.render.lettering import FontFile, Lettering, needs_shaping
from ratmaze.render.paper import LONGEST_SIDE, MARGIN, MILLIMETRE, PAPER, Box, paper_size
from ratmaze.render.shapes import Labels, Point, Scene
from ratmaze.render.stills import Drawing

T = TypeVar("T")

_USUAL_FONT = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
_TITLE_SIZE, _CAPTION_SIZE, _FOOTER_SIZE, _LEAST_SIZE = 20, 13, 9, 7
_LINE_HEIGHT = 1.6  # in sizes of its text
_LEAST_FIGURE = 10 * MILLIMETRE
_SHAPED_PIXELS = 256  # the size of shaped text, which makes over 900 dots an inch in a title


class Pages:
    def __init__(
        self,
        *,
        paper: str = PAPER,
        margin: float = MARGIN,
        gutter: float = 0,
        title: str | None = None,
        font: FontFile | None = None,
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
        for number, content in enumerate(contents, 1):
            # The first page lies on the right, so it is bound on its left.
            body = self.body._replace(left=self.body.left + self._gutter * (number % 2))
            self.text(
                self._title, body.middle, self._sheet.top + self._title_size, self._title_size
            )
            yield content, body
            if len(contents) > 1:
                self.text(str(number), body.middle, self._height - self._sheet.top, _FOOTER_SIZE)
            self._canvas.showPage()

    def width(self, text: str, size: float) -> float:
        if needs_shaping(text):
            return self._lettering.width(text) * size / _SHAPED_PIXELS
        return pdfmetrics.stringWidth(text, self._font, size)

    def text(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float,
        align: Literal["left", "middle", "right"] = "middle",
    ) -> None:
        text = self._lettering.checked(checks.show(text), text)
        x -= self.width(text, size) * ("left", "middle", "right").index(align) / 2
        if needs_shaping(text):
            # ReportLab sets letters one by one from the left, so Pillow draws these.
            mask, across, down, _ = self._lettering.stamp(text)
            dot, ink = size / _SHAPED_PIXELS, ImageReader(ImageOps.invert(mask))
            corner = x + across * dot, self._height - baseline - (down + mask.height) * dot
            self._canvas.drawImage(ink, *corner, mask.width * dot, mask.height * dot)
        elif text:
            self._canvas.setFontSize(size)
            self._canvas.drawString(x, self._height - baseline, text)

    def rule(self, one: Point, other: Point) -> None:
        self._canvas.setLineWidth(pdf.HAIRLINE)
        self._canvas.line(one[0], self._height - one[1], other[0], self._height - other[1])

    def figure(self, drawing: Drawing, box: Box, caption: str = "") -> None:
        """Draw a maze as large as fits in the middle of the box, with a caption close above it."""
        caption, size = self.caption(caption, box)
        taken = _LINE_HEIGHT * size
        scene, room = fit(drawing, box._replace(top=box.top + taken, height=box.height - taken))
        self.text(caption, box.middle, room.top - taken + size, size)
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
        pdf.draw(self._canvas, scene, scale)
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
        larger = "there is no room for a maze on the page; use a larger ", Option("paper")
        smaller = ", or a smaller ", Option("margin"), ", ", Option("gutter")
        raise MazeValueError(Message(*larger, *smaller, " or ", Option("per_page")))


@cache
def _embedded(file: str) -> str:
    """The name of a font for ReportLab, which embeds it so that a page prints alike everywhere."""
    try:
        pdfmetrics.registerFont(TTFont(name := f"ratmaze {file}", file))
    except Exception as error:  # ReportLab raises all kinds on a file that is not TrueType
        problem = f"a PDF cannot hold this font ({error}); pass a TrueType file, .ttf, as "
        raise MazeValueError(Message(problem, Option("font"))) from None
    return name
