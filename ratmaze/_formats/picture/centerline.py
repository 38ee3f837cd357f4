"""Move a path of pixels to the middle of its corridors, without taking it through a wall.

A pixel's *clearance* is its distance from the nearest wall. The middle is the cheapest path over a
terrain that is dear where clearance is low, kept to the ground that rises from the given path.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from statistics import fmean

from PIL import Image, ImageChops, ImageStat

from ratmaze._formats.picture.picture_grid import cells_of
from ratmaze._formats.picture.pixels import Pixel, between, bits_of, mask_of, rows_of, whole
from ratmaze.maze import Maze
from ratmaze.solvers.shortest import ShortestPathSolver

_MOST_CLEARANCE = 127
_USUAL_PRICE, _MOST_PRICE = 16, 255


def centered(floor: Image.Image, paths: list[list[Pixel]]) -> Iterator[list[tuple[Pixel, int]]]:
    """For each path, a line from its first pixel to its last, as points with their clearance."""
    trail = Image.new("L", floor.size)
    for row, col in chain(*paths):
        trail.putpixel((col, row), 255)
    ground = _rising_ground(floor, trail)
    usual, clearances = ImageStat.Stat(ground, ground).median[0], rows_of(ground)
    # If the price fell only as fast as the clearance rises, a tight turn would cost no more.
    prices = [min(round(_USUAL_PRICE * (usual / x) ** 3), _MOST_PRICE) or 1 for x in range(1, 256)]
    terrain = Maze(cells_of(between(ground, 0, 1)), costs=rows_of(ground.point([0, *prices])))
    for path in paths:
        ridge = ShortestPathSolver().solve(terrain.replace(start=path[0], goal=path[-1])).path
        # A path that slips between two corners may have no such way, and then stays where it is.
        yield list(_smoothed(list(ridge or path), clearances))


def _smoothed(line: Sequence[Pixel], clearances: list[bytes]) -> Iterator[tuple[Pixel, int]]:
    """Some of the points, each moved to the mean of those within half its clearance."""
    place = 0
    while place < len(line):
        row, col = line[place]
        reach = min(clearances[row][col] // 2, place, len(line) - 1 - place)
        rows, cols = zip(*line[place - reach : place + reach + 1], strict=True)
        yield (round(fmean(rows)), round(fmean(cols))), clearances[row][col]
        place += max(reach // 2, 1)


def _rising_ground(floor: Image.Image, trail: Image.Image) -> Image.Image:
    """The clearance of the pixels that lie uphill from a trail, up to a tenth of the picture.

    Clearance is how many times a pixel survives erosion, by a cross and a square in turn. The
    picture is one integer of a bit a pixel. Each erosion lies within the one before, so bit b of a
    pixel's count is the parity of the erosions at the multiples of 2**b that it survives.
    """
    most, frame = min(max(min(floor.size) // 10, 2), _MOST_CLEARANCE), whole(floor).grown(1)
    (left, row), (uphill, _) = bits_of(floor.crop(frame)), bits_of(trail.crop(frame))
    planes = [0] * most.bit_length()
    for count in range(1, most + 1):
        for bit in range((count & -count).bit_length()):
            planes[bit] ^= left
        for step in 1, row:
            uphill |= (uphill << step | uphill >> step) & left
        across = left & left << 1 & left >> 1
        upright = left if count % 2 else across
        left = across & upright << row & upright >> row
    total = Image.new("L", frame.size)
    for bit, plane in enumerate(planes):
        digit = mask_of(plane & uphill, frame.size).point([0] * 255 + [1 << bit])
        total = ImageChops.add(total, digit)
    return total.crop(whole(total).grown(-1))
