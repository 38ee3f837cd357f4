"""Draw a scene as a bitmap, with Pillow."""

import io
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, product
from typing import Any

from PIL import Image, ImageColor, ImageDraw

from ratmaze.render.fonts import Font
from ratmaze.render.shapes import (
    MAX_SQUARE_MARKER_RADIUS,
    ColorBar,
    Fill,
    Labels,
    Markers,
    Point,
    Polylines,
    Scene,
    Shape,
    Squares,
    runs_of,
)
from ratmaze.render.sizes import check_bitmap_size

# Pillow has no antialiasing, so a curve is drawn larger and then reduced (supersampling). That is
# skipped where it would take too much memory.
_SUPERSAMPLING = 3
_MAX_SUPERSAMPLED_PIXELS = 1_500_000
# A line whose half-width in pixels is at most this keeps sharp corners, since round ones are slow
# to draw and would hardly show.
_MAX_UNROUNDED_RADIUS = 2
_MAX_UNROUNDED_RADIUS_WITH_ANTIALIASING = 1


def paint(scene: Scene, *, smooth: bool = True) -> Image.Image:
    """Draw an RGB picture. Without `smooth` there is no antialiasing, which is faster."""
    check_bitmap_size(*scene.size)
    picture = Image.new("RGB", scene.size, scene.background)
    if scene.outline:
        right = scene.margin + scene.cols * scene.cell
        bottom = scene.margin + scene.rows * scene.cell
        box = scene.margin - 1, scene.margin - 1, right, bottom
        ImageDraw.Draw(picture, "RGBA").rectangle(box, outline=_rgba(scene.outline))
    for shape in scene.shapes:
        _paint_shape(picture, scene, shape, smooth)
    return picture


def encode_image(picture: Image.Image, file_format: str, **options: Any) -> bytes:
    stream = io.BytesIO()
    picture.save(stream, file_format, **options)
    return stream.getvalue()


def _paint_shape(picture: Image.Image, scene: Scene, shape: Shape, smooth: bool) -> None:
    match shape:
        case Squares(width=int(width)):
            _thin_walls(picture, scene, shape, width)
        case Squares():
            _squares(picture, scene, shape)
        case Labels():
            _labels(picture, scene, shape)
        case Markers() if shape.radius <= MAX_SQUARE_MARKER_RADIUS:
            _square_markers(picture, scene, shape)
        case Markers():
            _markers(picture, scene, shape, smooth)
        case Polylines(pixelated=True):
            _pixelated_polylines(picture, scene, shape)
        case Polylines():
            _polylines(picture, scene, shape, smooth)
        case ColorBar():
            _color_bar(picture, scene, shape)


def _rgba(fill: Fill) -> tuple[int, ...]:
    color, opacity = fill
    return (*ImageColor.getrgb(color), round(255 * opacity))


def _squares(picture: Image.Image, scene: Scene, squares: Squares) -> None:
    """Make a picture with one pixel for each square, enlarge it and paste it."""
    cols, rows = len(squares.rows[0]), len(squares.rows)
    values = b"".join(squares.rows)
    palette = bytearray(4 * 256)
    for value, fill in squares.palette.items():
        palette[4 * value : 4 * value + 4] = _rgba(fill)
    side = scene.cell * squares.span
    size = cols * side, rows * side
    # Squares that span two cells are centred on the rooms, so they begin half a cell further in.
    corner = scene.margin + (squares.span - 1) * scene.cell // 2
    if [opacity for _, opacity in squares.palette.values()] == [1]:
        # Most layers have one opaque colour. A one-bit mask is several times faster than blending.
        [(color, _)] = squares.palette.values()
        alphas = values.translate(palette[3::4])
        # Pillow's raw mode "1;8" reads one byte for each pixel of a one-bit image.
        mask = Image.frombytes("1", (cols, rows), alphas, "raw", "1;8")
        picture.paste(color, (corner, corner), mask.resize(size, Image.Resampling.NEAREST))
    else:
        layer = Image.frombytes("P", (cols, rows), values)
        layer.putpalette(palette, "RGBA")
        layer = layer.convert("RGBA").resize(size, Image.Resampling.NEAREST)
        picture.paste(layer, (corner, corner), layer)


def _thin_walls(picture: Image.Image, scene: Scene, squares: Squares, width: int) -> None:
    [(value, (color_name, _))] = squares.palette.items()  # walls have one opaque colour
    color = ImageColor.getrgb(color_name)
    draw = ImageDraw.Draw(picture)
    cell = scene.cell
    offset = scene.margin + (cell - width) // 2
    for col, row, across, down in runs_of(squares.rows, value):
        left, top = offset + col * cell, offset + row * cell
        right, bottom = left + across * cell + width - 1, top + down * cell + width - 1
        draw.rectangle((left, top, right, bottom), color)


@lru_cache(4)
def _font(size: float) -> Font:
    """This is cached so that each text is rendered once, for all cells and all frames."""
    return Font(size, None)


def _labels(picture: Image.Image, scene: Scene, labels: Labels) -> None:
    draw = ImageDraw.Draw(picture)
    font = _font(labels.size)
    for point, text in labels.texts:
        x, y = scene.pixel(point)
        font.write(draw, x - font.width(text) / 2, y + labels.baseline_offset, text, labels.color)


def _square_markers(picture: Image.Image, scene: Scene, markers: Markers) -> None:
    side = max(round(2 * markers.radius), 1)
    color = ImageColor.getrgb(markers.color)
    for point in markers.points:
        left, top = (math.floor(centre - side / 2) for centre in scene.pixel(point))
        picture.paste(color, (left, top, left + side, top + side))


def _markers(picture: Image.Image, scene: Scene, markers: Markers, smooth: bool) -> None:
    if markers.points:
        mask = _Mask(scene, markers.points, markers.radius, smooth)
        mask.draw_markers(markers.points, markers.diamond)
        mask.paste(picture, markers.color)


def _color_bar(picture: Image.Image, scene: Scene, bar: ColorBar) -> None:
    draw = ImageDraw.Draw(picture, "RGBA")
    x, y = map(round, scene.pixel(bar.top_left))
    for offset, width, fill in bar.parts():
        left = x + offset
        draw.rectangle((left, y, left + width - 1, y + bar.height - 1), _rgba(fill))


def _pixelated_polylines(picture: Image.Image, scene: Scene, polylines: Polylines) -> None:
    """Draw with a square pen, as one thin line for each of the pen's pixels."""
    draw = ImageDraw.Draw(picture)
    color = ImageColor.getrgb(polylines.color)
    side = max(round(polylines.width), 1)
    for line in polylines.lines:
        centres = map(scene.pixel, line)
        corners = [(math.floor(x - side / 2), math.floor(y - side / 2)) for x, y in centres]
        for right, down in product(range(side), repeat=2):
            draw.line([(x + right, y + down) for x, y in corners], color)


def _polylines(picture: Image.Image, scene: Scene, polylines: Polylines, smooth: bool) -> None:
    points = list(chain.from_iterable(polylines.lines))
    if not points:
        return
    mask = _Mask(scene, points, polylines.width / 2, smooth)
    for line in polylines.lines:
        mask.draw_line(line)
    max_unrounded = _MAX_UNROUNDED_RADIUS_WITH_ANTIALIASING if smooth else _MAX_UNROUNDED_RADIUS
    if mask.radius > max_unrounded:
        mask.draw_markers(points)  # discs make the ends and the corners round
    mask.paste(picture, polylines.color)


class _Mask:
    """A supersampled mask that is just large enough for a pen of `radius` to visit `points`."""

    def __init__(self, scene: Scene, points: Sequence[Point], radius: float, smooth: bool) -> None:
        cols, rows = zip(*points, strict=True)
        left, top = math.floor(min(cols)), math.floor(min(rows))
        padding = math.ceil(radius) + 1
        width = (math.ceil(max(cols)) - left + 1) * scene.cell + 2 * padding
        height = (math.ceil(max(rows)) - top + 1) * scene.cell + 2 * padding
        zoom = _SUPERSAMPLING if smooth and width * height < _MAX_SUPERSAMPLED_PIXELS else 1
        self._zoom = zoom
        self._image = Image.new("L", (width * zoom, height * zoom))
        self._draw = ImageDraw.Draw(self._image)
        # Where the mask's top left corner goes in the picture.
        self._corner = (
            scene.margin + left * scene.cell - padding,
            scene.margin + top * scene.cell - padding,
        )
        # The rest is in the mask's own pixels. Pillow's coordinates are those of a pixel's centre.
        self.radius = radius * zoom
        self._cell = scene.cell * zoom
        self._origin_x = ((0.5 - left) * scene.cell + padding) * zoom - 0.5
        self._origin_y = ((0.5 - top) * scene.cell + padding) * zoom - 0.5

    def draw_line(self, points: Iterable[Point]) -> None:
        self._draw.line(self._pixels(points), 255, max(round(2 * self.radius), 1))

    def draw_markers(self, points: Iterable[Point], diamond: bool = False) -> None:
        for x, y in self._pixels(points):
            # Pillow would round each side down, and so push the marker off its centre.
            left, top = math.ceil(x - self.radius), math.ceil(y - self.radius)
            right = max(math.floor(x + self.radius), left)
            bottom = max(math.floor(y + self.radius), top)
            if diamond:
                self._draw.polygon([(x, top), (right, y), (x, bottom), (left, y)], 255)
            else:
                self._draw.ellipse((left, top, right, bottom), 255)

    def paste(self, picture: Image.Image, color: str) -> None:
        picture.paste(ImageColor.getrgb(color), self._corner, self._image.reduce(self._zoom))

    def _pixels(self, points: Iterable[Point]) -> list[Point]:
        cell, x, y = self._cell, self._origin_x, self._origin_y
        return [(col * cell + x, row * cell + y) for col, row in points]
