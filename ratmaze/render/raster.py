"""Draw a scene with Pillow."""

import math

from PIL import Image, ImageColor, ImageDraw

from ratmaze._core.checks import MAX_CELLS
from ratmaze.errors import MazeValueError
from ratmaze.render.shapes import Lines, Markers, Point, Route, Scene, Tiles, segments

_SMOOTH_PIXELS = 1_500_000


def paint(scene: Scene, *, smooth: bool = True) -> Image.Image:
    width, height = scene.size
    if width * height > 5 * MAX_CELLS:
        raise MazeValueError(
            f"a picture of {width} x {height} pixels is too large; use a smaller Theme.cell_size"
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
        elif shape.points:
            _curves(picture, scene, shape, 3 if smooth else 1)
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
    radius = shape.width / 2 if isinstance(shape, Route) else shape.radius
    cols, rows = zip(*shape.points, strict=True)
    pad = math.ceil(radius) + 1
    size = [(max(axis) - min(axis) + 1) * scene.cell + 2 * pad for axis in (cols, rows)]
    zoom = zoom if size[0] * size[1] < _SMOOTH_PIXELS else 1
    mask = Image.new("L", (size[0] * zoom, size[1] * zoom))
    draw, left, top, reach = ImageDraw.Draw(mask), min(cols), min(rows), radius * zoom

    def centre(point: Point) -> tuple[float, float]:
        x, y = point[0] - left + 0.5, point[1] - top + 0.5
        return (x * scene.cell + pad) * zoom - 0.5, (y * scene.cell + pad) * zoom - 0.5

    centres = list(map(centre, shape.points))
    if isinstance(shape, Route):
        draw.line(centres, 255, max(round(2 * reach), 1))
    for x, y in centres if reach > 1 else ():
        if isinstance(shape, Markers) and shape.diamond:
            draw.polygon([(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)], 255)
        else:
            draw.ellipse((x - reach + 0.5, y - reach + 0.5, x + reach, y + reach), 255)
    corner = scene.margin + left * scene.cell - pad, scene.margin + top * scene.cell - pad
    picture.paste(ImageColor.getrgb(shape.color), corner, mask.reduce(zoom))
