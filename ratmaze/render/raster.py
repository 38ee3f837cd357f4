"""Draw a scene with Pillow."""

import math
from itertools import chain

from PIL import Image, ImageColor, ImageDraw

from ratmaze._core.checks import MAX_CELLS
from ratmaze.errors import MazeValueError
from ratmaze.render.shapes import Lines, Markers, Point, Route, Scene, Tiles, segments

_MOST_PIXELS = 5 * MAX_CELLS
# A curve is drawn so many times larger and then reduced, unless it spans too many pixels for that.
_SMOOTHING_ZOOM, _MOST_SMOOTHED_PIXELS = 3, 1_500_000


def paint(scene: Scene, *, smooth: bool = True) -> Image.Image:
    width, height = scene.size
    if width * height > _MOST_PIXELS:
        raise MazeValueError(
            f"a picture of {width} x {height} pixels is too large; use a smaller "
            "Theme.cell_size, which the command calls --scale"
        )
    picture = Image.new("RGB", scene.size, scene.background)
    if scene.outline:
        color = (*ImageColor.getrgb(scene.outline[0]), round(255 * scene.outline[1]))
        box = scene.margin - 1, scene.margin - 1, width - scene.margin, height - scene.margin
        ImageDraw.Draw(picture, "RGBA").rectangle(box, outline=color)
    for shape in scene.shapes:
        if isinstance(shape, Tiles):
            _tiles(picture, scene, shape)
        elif isinstance(shape, Lines):
            _lines(picture, scene, shape)
        else:
            _curves(picture, scene, shape, _SMOOTHING_ZOOM if smooth else 1)
    return picture


def _tiles(picture: Image.Image, scene: Scene, tiles: Tiles) -> None:
    layer = Image.frombytes("P", (len(tiles.rows[0]), len(tiles.rows)), b"".join(tiles.rows))
    palette = bytearray(4 * 256)
    for value, (color, opacity) in tiles.palette.items():
        palette[4 * value : 4 * value + 4] = (*ImageColor.getrgb(color), round(255 * opacity))
    layer.putpalette(palette, "RGBA")
    side = scene.cell * tiles.span
    layer = layer.convert("RGBA").resize(
        (layer.width * side, layer.height * side), Image.Resampling.NEAREST
    )
    corner = scene.margin + (tiles.span - 1) * scene.cell // 2
    picture.paste(layer, (corner, corner), layer)


def _lines(picture: Image.Image, scene: Scene, lines: Lines) -> None:
    draw, cell, color = ImageDraw.Draw(picture), scene.cell, ImageColor.getrgb(lines.color)
    first = scene.margin + (cell - lines.width) // 2
    last = first + lines.width - 1
    for col, row, across, down in segments(lines.rows, 1):
        far = last + (col + across) * cell, last + (row + down) * cell
        draw.rectangle((first + col * cell, first + row * cell, *far), color)


def _curves(picture: Image.Image, scene: Scene, shape: Route | Markers, zoom: int) -> None:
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
    zoom = zoom if size[0] * size[1] < _MOST_SMOOTHED_PIXELS else 1
    mask = Image.new("L", (size[0] * zoom, size[1] * zoom))
    draw, reach = ImageDraw.Draw(mask), radius * zoom

    def centre(point: Point) -> Point:
        x, y = point[0] - left + 0.5, point[1] - top + 0.5
        return (x * scene.cell + pad) * zoom - 0.5, (y * scene.cell + pad) * zoom - 0.5

    for line in lines if is_route else ():
        draw.line(list(map(centre, line)), 255, max(round(2 * reach), 1))
    for x, y in map(centre, points) if reach > 1 or not is_route else ():
        if isinstance(shape, Markers) and shape.diamond:
            draw.polygon([(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)], 255)
        else:
            inner = max(reach - 0.5, 0)
            draw.ellipse((x - inner, y - inner, x + reach, y + reach), 255)
    corner = scene.margin + left * scene.cell - pad, scene.margin + top * scene.cell - pad
    picture.paste(ImageColor.getrgb(shape.color), corner, mask.reduce(zoom))
