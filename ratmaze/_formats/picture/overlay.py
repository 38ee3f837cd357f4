"""Draw a path on the picture that its maze was read from."""

import statistics
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw

from ratmaze._core.grid import OPEN
from ratmaze._core.moves import Moves
from ratmaze._formats.picture.centerline import centered
from ratmaze._formats.picture.picture_grid import PictureGrid, has_wide_passages
from ratmaze._formats.picture.pixels import Pixel, between
from ratmaze.analysis.route_pieces import corners, pieces
from ratmaze.cells import CellPath, cells_of

_COLORS = ("#e6194b", "#0b6fc2", "#e100e1")  # the first that the picture does not use is taken
_PATH_SHARE = 0.4  # of a passage's width
_THINNEST = 3  # pixels, where the corridor has room for them
_WIDEST = 1 / 60  # of the picture's longer side, for a path over an open floor


def draw_path(image: Image.Image, grid: PictureGrid, moves: Moves, path: CellPath) -> Image.Image:
    drawn, stroke = image.convert("RGB"), Image.new("L", image.size)
    stretches = [piece.cells for piece in pieces(moves, cells_of(path)) if piece.cells]
    if grid.passage or has_wide_passages(grid):
        _stroke_corridors(stroke, grid, [list(map(moves.grid.position, x)) for x in stretches])
    else:
        width = max(round(_PATH_SHARE * (grid.pitch - grid.axes[0].line)), 1)
        for stretch in stretches:
            points = [grid.pixel_of(moves.grid.position(turn)) for turn in corners(stretch)]
            _stroke(stroke, points, [width] * len(points))
    drawn.paste(_color(drawn), mask=stroke)
    return drawn


def _stroke_corridors(stroke: Image.Image, grid: PictureGrid, stretches: list[list[Pixel]]) -> None:
    floor = grid.mask(OPEN)
    within = Image.new("L", floor.size)
    for line in centered(floor, stretches):
        rooms = [2 * clearance - 1 for _, clearance in line]
        # A door's own pixel lies against the outside, but the path to it need not be thin.
        rooms[0], rooms[-1] = max(rooms[:2]), max(rooms[-2:])
        usual = min(_PATH_SHARE * statistics.median_high(rooms), _WIDEST * max(floor.size))
        width = max(round(usual), _THINNEST)
        _stroke(within, [point for point, _ in line], [min(width, room) for room in rooms])
    stroke.paste(ImageChops.darker(within, floor), grid.box)


def _stroke(mask: Image.Image, line: Sequence[Pixel], widths: Sequence[int]) -> None:
    draw = ImageDraw.Draw(mask)
    # Only a line of odd width is centred on its pixels.
    points = [((col, row), width - 1 | 1) for (row, col), width in zip(line, widths, strict=True)]
    for (source, before), (target, after) in pairwise(points):
        draw.line([source, target], 255, min(before, after))
    for (x, y), width in points:
        if radius := width // 2:
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), 255)


def _color(image: Image.Image) -> str:
    """A colour whose hue is rare in the picture, so that the path is not taken for part of it."""
    sample = image.resize((256, 256), Image.Resampling.NEAREST)
    hues, saturation, brightness = sample.convert("HSV").split()
    saturation.paste(0, mask=between(brightness, 0, 64))
    counts = hues.histogram(between(saturation, 128))

    def use(color: str) -> int:
        hue = Image.new("RGB", (1, 1), color).convert("HSV").tobytes()[0]
        return sum(counts[(hue + shift) % 256] for shift in range(-24, 25)) // 512

    return min(_COLORS, key=use)
