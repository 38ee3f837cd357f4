"""Draw a scene with Pillow."""

import io
import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import Any

from PIL import Image, ImageColor, ImageDraw

from ratmaze._guards.checks import MAX_CELLS
from ratmaze.errors import MazeValueError
from ratmaze.render.lettering import Lettering
from ratmaze.render.shapes import (
    MAX_SQUARE_MARKER_RADIUS,
    Labels,
    Markers,
    Point,
    Route,
    Scene,
    Tiles,
    segments,
)

_MOST_PIXELS = 5 * MAX_CELLS
# A curve is drawn so many times larger and then reduced, unless it spans too many pixels for that.
_SMOOTHING_ZOOM, _MOST_SMOOTHED_PIXELS = 3, 1_500_000
# In a rough picture, a line that reaches no more pixels to each side is left with plain corners.
_ROUGH_CORNER = 2


def paint(scene: Scene, *, smooth: bool = True) -> Image.Image:
    width, height = scene.size
    if width * height > _MOST_PIXELS:
        raise MazeValueError(
            f"a picture of {width} x {height} pixels is past the limit of {_MOST_PIXELS:,}; use a "
            "smaller Theme.cell_size, which the command calls --scale"
        )
    picture = Image.new("RGB", scene.size, scene.background)
    if scene.outline:
        color = (*ImageColor.getrgb(scene.outline[0]), round(255 * scene.outline[1]))
        box = scene.margin - 1, scene.margin - 1, width - scene.margin, height - scene.margin
        ImageDraw.Draw(picture, "RGBA").rectangle(box, outline=color)
    for shape in scene.shapes:
        if isinstance(shape, Tiles) and shape.width:
            _lines(picture, scene, shape, shape.width)
        elif isinstance(shape, Tiles):
            _tiles(picture, scene, shape)
        elif isinstance(shape, Labels):
            _labels(picture, scene, shape)
        elif isinstance(shape, Markers) and shape.radius <= MAX_SQUARE_MARKER_RADIUS:
            _specks(picture, scene, shape)
        else:
            _curves(picture, scene, shape, smooth)
    return picture


def encoded(picture: Image.Image, kind: str, **options: Any) -> bytes:
    picture.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


def _tiles(picture: Image.Image, scene: Scene, tiles: Tiles) -> None:
    size, cells = (len(tiles.rows[0]), len(tiles.rows)), b"".join(tiles.rows)
    palette = bytearray(4 * 256)
    for value, (color, opacity) in tiles.palette.items():
        palette[4 * value : 4 * value + 4] = (*ImageColor.getrgb(color), round(255 * opacity))
    side, corner = scene.cell * tiles.span, scene.margin + (tiles.span - 1) * scene.cell // 2
    enlarged = size[0] * side, size[1] * side
    if [opacity for _, opacity in tiles.palette.values()] == [1]:
        # A stencil is several times faster than blending, and most layers are of one solid colour.
        [(color, _)] = tiles.palette.values()
        stencil = Image.frombytes("1", size, cells.translate(palette[3::4]), "raw", "1;8")
        picture.paste(color, (corner, corner), stencil.resize(enlarged, Image.Resampling.NEAREST))
    else:
        layer = Image.frombytes("P", size, cells)
        layer.putpalette(palette, "RGBA")
        layer = layer.convert("RGBA").resize(enlarged, Image.Resampling.NEAREST)
        picture.paste(layer, (corner, corner), layer)


def _lines(picture: Image.Image, scene: Scene, tiles: Tiles, width: int) -> None:
    [(value, (name, _))] = tiles.palette.items()  # lines are of one solid colour
    draw, cell, color = ImageDraw.Draw(picture), scene.cell, ImageColor.getrgb(name)
    first = scene.margin + (cell - width) // 2
    last = first + width - 1
    for col, row, across, down in segments(tiles.rows, value):
        far = last + (col + across) * cell, last + (row + down) * cell
        draw.rectangle((first + col * cell, first + row * cell, *far), color)


@lru_cache(4)
def _lettering(size: float) -> Lettering:
    """It renders each text once, for all the cells and all the frames that show it."""
    return Lettering(size, None)


def _labels(picture: Image.Image, scene: Scene, labels: Labels) -> None:
    draw, lettering = ImageDraw.Draw(picture), _lettering(labels.size)
    for point, text in labels.texts:
        x, y = scene.pixel(point)
        lettering.write(draw, x - lettering.width(text) / 2, y + labels.drop, text, labels.color)


def _specks(picture: Image.Image, scene: Scene, markers: Markers) -> None:
    side, color = max(round(2 * markers.radius), 1), ImageColor.getrgb(markers.color)
    for point in markers.points:
        left, top = (math.floor(middle - side / 2) for middle in scene.pixel(point))
        picture.paste(color, (left, top, left + side, top + side))


def _curves(picture: Image.Image, scene: Scene, shape: Route | Markers, smooth: bool) -> None:
    """Pillow has no antialiasing, so draw a mask of just this shape larger, and reduce it."""
    is_route = isinstance(shape, Route)
    radius = shape.width / 2 if isinstance(shape, Route) else shape.radius
    lines = shape.lines if isinstance(shape, Route) else [shape.points]
    if not (points := list(chain.from_iterable(lines))):
        return
    cols, rows = zip(*points, strict=True)
    left, top, pad = math.floor(min(cols)), math.floor(min(rows)), math.ceil(radius) + 1
    spans = math.ceil(max(cols)) - left + 1, math.ceil(max(rows)) - top + 1
    size = [span * scene.cell + 2 * pad for span in spans]
    zoom = _SMOOTHING_ZOOM if smooth and size[0] * size[1] < _MOST_SMOOTHED_PIXELS else 1
    mask = Image.new("L", (size[0] * zoom, size[1] * zoom))
    draw, reach = ImageDraw.Draw(mask), radius * zoom

    scale, least_round = scene.cell * zoom, 1 if smooth else _ROUGH_CORNER
    across, down = (((0.5 - edge) * scene.cell + pad) * zoom - 0.5 for edge in (left, top))

    def centres(points: Iterable[Point]) -> list[Point]:
        return [(col * scale + across, row * scale + down) for col, row in points]

    for line in lines if is_route else ():
        draw.line(centres(line), 255, max(round(2 * reach), 1))
    for x, y in centres(points) if not is_route or reach > least_round else ():
        # Pillow would round each side down, and so push the form off its centre.
        west, north = math.ceil(x - reach), math.ceil(y - reach)
        east, south = max(math.floor(x + reach), west), max(math.floor(y + reach), north)
        if isinstance(shape, Markers) and shape.diamond:
            draw.polygon([(x, north), (east, y), (x, south), (west, y)], 255)
        else:
            draw.ellipse((west, north, east, south), 255)
    corner = scene.margin + left * scene.cell - pad, scene.margin + top * scene.cell - pad
    picture.paste(ImageColor.getrgb(shape.color), corner, mask.reduce(zoom))
