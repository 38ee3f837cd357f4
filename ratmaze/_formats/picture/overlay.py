"""Draw a path on the picture that its maze was read from, along the middle of its corridors.

A pixel's *clearance* is its distance from the nearest wall. Where the cells are pixels, the middle
is found as a cheapest path, with a high cost where the clearance is low. That search is limited to
the pixels that are *uphill* from the given path: those reached from it by moving away from the
walls. So the search stays in the same corridors.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from statistics import fmean, median_high

from PIL import Image, ImageChops, ImageDraw, ImageStat

from ratmaze._core.bits import interleave
from ratmaze._core.grid import OPEN
from ratmaze._core.moves import Moves
from ratmaze._formats.picture.picture_grid import PictureGrid, has_wide_passages, wall_rows
from ratmaze._formats.picture.pixels import Pixel, between, bits_of, rows_of, whole
from ratmaze.analysis.route_pieces import corners, pieces
from ratmaze.cells import CellPath, cells_of
from ratmaze.maze import Maze
from ratmaze.solvers.shortest import ShortestPathSolver

_COLORS = ("#e6194b", "#0b6fc2", "#e100e1")  # the first that the picture does not use is taken
_PATH_SHARE = 0.4  # of a passage's width
_MIN_WIDTH = 3  # pixels, where the corridor has room for them
_MAX_WIDTH_SHARE = 1 / 60  # of the picture's longer side, for a path over an open floor
_MAX_CLEARANCE = 127
_MEDIAN_COST = 16  # the cost of a pixel that has the median clearance
_MAX_COST = 255


def draw_path(image: Image.Image, grid: PictureGrid, moves: Moves, path: CellPath) -> Image.Image:
    drawn = image.convert("RGB")
    stroke = Image.new("L", image.size)
    segments = [piece.cells for piece in pieces(moves, cells_of(path)) if piece.cells]
    if grid.passage_pixels or has_wide_passages(grid):
        _stroke_corridors(stroke, grid, [list(map(moves.grid.position, x)) for x in segments])
    else:
        width = max(round(_PATH_SHARE * (grid.pitch - grid.axes.across.line)), 1)
        for segment in segments:
            points = [grid.pixel_of(moves.grid.position(turn)) for turn in corners(segment)]
            _stroke(stroke, points, [width] * len(points))
    drawn.paste(_color(drawn), mask=stroke)
    return drawn


def _stroke_corridors(stroke: Image.Image, grid: PictureGrid, segments: list[list[Pixel]]) -> None:
    floor = grid.mask(OPEN)
    unclipped = Image.new("L", floor.size)
    for line in _centered(floor, segments):
        free_widths = [2 * clearance - 1 for _, clearance in line]
        # A door's own pixel lies against the outside, but the path to it need not be thin.
        free_widths[0], free_widths[-1] = max(free_widths[:2]), max(free_widths[-2:])
        usual = min(_PATH_SHARE * median_high(free_widths), _MAX_WIDTH_SHARE * max(floor.size))
        width = max(round(usual), _MIN_WIDTH)
        _stroke(unclipped, [point for point, _ in line], [min(width, free) for free in free_widths])
    stroke.paste(ImageChops.darker(unclipped, floor), grid.box)


def _centered(floor: Image.Image, paths: list[list[Pixel]]) -> Iterator[list[tuple[Pixel, int]]]:
    """For each path, a line from its first pixel to its last, as points with their clearance."""
    path_mask = Image.new("L", floor.size)
    for row, col in chain(*paths):
        path_mask.putpixel((col, row), 255)
    clearance = _uphill_clearance(floor, path_mask)
    median = ImageStat.Stat(clearance, clearance).median[0]
    clearances = rows_of(clearance)
    # The cost falls with the cube of the clearance. If it fell only in proportion, a tight turn
    # close to a wall would cost no more than a wide turn in the middle.
    costs = [min(round(_MEDIAN_COST * (median / x) ** 3), _MAX_COST) or 1 for x in range(1, 256)]
    terrain = Maze(wall_rows(between(clearance, 0, 1)), costs=rows_of(clearance.point([0, *costs])))
    for path in paths:
        middle_line = ShortestPathSolver().solve(terrain.replace(start=path[0], goal=path[-1])).path
        # A diagonal move between two corners leaves no middle line. Such a path is drawn as it is.
        yield list(_smoothed(list(middle_line or path), clearances))


def _smoothed(line: Sequence[Pixel], clearances: list[bytes]) -> Iterator[tuple[Pixel, int]]:
    """Some of the points, each moved to the mean of those within half its clearance."""
    place = 0
    while place < len(line):
        row, col = line[place]
        reach = min(clearances[row][col] // 2, place, len(line) - 1 - place)
        rows, cols = zip(*line[place - reach : place + reach + 1], strict=True)
        yield (round(fmean(rows)), round(fmean(cols))), clearances[row][col]
        place += max(reach // 2, 1)


def _uphill_clearance(floor: Image.Image, path_mask: Image.Image) -> Image.Image:
    """The clearance of each pixel that lies uphill from a path, and 0 for all others.

    This is a distance transform by repeated erosion, with a cross and a square in turn. A pixel's
    clearance is the number of erosions that it takes to remove it from the floor, up to a tenth of
    the picture's size.

    Each mask is one integer, with one bit for each pixel. `bit_planes[b]` holds bit b of every
    pixel's count. When a count goes up by one, bit b flips only if the new count is a multiple of
    2**b, so only those planes are updated.
    """
    max_clearance = min(max(min(floor.size) // 10, 2), _MAX_CLEARANCE)
    frame = whole(floor).grown(1)
    eroded, row_bits = bits_of(floor.crop(frame))
    uphill, _ = bits_of(path_mask.crop(frame))
    bit_planes = [0] * max_clearance.bit_length()
    for count in range(1, max_clearance + 1):
        for bit in range((count & -count).bit_length()):
            bit_planes[bit] ^= eroded
        for step in 1, row_bits:
            uphill |= (uphill << step | uphill >> step) & eroded
        eroded_across = eroded & eroded << 1 & eroded >> 1
        source = eroded if count % 2 else eroded_across
        eroded = eroded_across & source << row_bits & source >> row_bits
    counts = interleave([plane & uphill for plane in bit_planes], row_bits * frame.size[1])
    framed = Image.frombytes("L", (row_bits, frame.size[1]), bytes(counts[::-1]))
    return framed.crop((1, 1, floor.width + 1, floor.height + 1))


def _stroke(mask: Image.Image, line: Sequence[Pixel], widths: Sequence[int]) -> None:
    draw = ImageDraw.Draw(mask)
    # Only a line of odd width is centred on its pixels.
    odd_widths = [width if width % 2 else width - 1 for width in widths]
    points = [((col, row), width) for (row, col), width in zip(line, odd_widths, strict=True)]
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

    def frequency(color: str) -> int:
        hue = Image.new("RGB", (1, 1), color).convert("HSV").tobytes()[0]
        return sum(counts[(hue + shift) % 256] for shift in range(-24, 25)) // 512

    return min(_COLORS, key=frequency)
