"""Read the cells of a proposed grid, and refuse the grid unless it explains the pixels.

Along each axis, the *cores* of the rooms or blocks take turns with the *seams* between them, where
edges and thin walls lie. Every core must be of one tone all over, and every seam all along.
"""

from functools import reduce
from itertools import compress, pairwise, zip_longest
from typing import NamedTuple

from PIL import Image, ImageChops

from ratmaze._core.grid import OPEN, WALL, split
from ratmaze._formats.picture.lattices import Axes, Axis, Span
from ratmaze._formats.picture.pixels import (
    Box,
    Combine,
    between,
    extrema,
    grown,
    rows_of,
    transposed,
)
from ratmaze._formats.picture.tones import FAINT, FRINGE, INK, NOISY, SOLID

_FAINT_LINE = 56  # noise does not make a seam this dark all along
_AS_WALL = bytes(WALL if darkness >= INK else OPEN for darkness in range(256))


class Misfit(Exception):
    """The reason why a grid is not the picture's. It never leaves the reader."""


class Cells(NamedTuple):
    rows: list[bytes]
    #: Whether the blocks have grid lines between them.
    ruled: bool = False


class _Range(NamedTuple):
    """The least and the greatest darkness in each of a table of places."""

    least: Image.Image
    most: Image.Image


def read_cells(dark: Image.Image, painted: Image.Image | None, axes: Axes) -> Cells:
    walls = _read_cores(dark, painted, axes)
    across, down = axes
    if across.line:
        if walls.getbbox():
            raise Misfit("some of its rooms are filled in")
        return Cells(_thin_walls(dark, painted, axes))
    flipped = transposed(dark), painted and transposed(painted), transposed(walls), (down, across)
    ruled = [_is_ruled(dark, painted, walls, axes), _is_ruled(*flipped)]
    if True in ruled and False in ruled:
        raise Misfit("it has lines between its open cells")
    if True in ruled and not walls.getbbox():
        raise Misfit("every room is shut")
    return Cells(split(walls.tobytes().translate(_AS_WALL), walls.width), True in ruled)


def _read_cores(dark: Image.Image, painted: Image.Image | None, axes: Axes) -> Image.Image:
    """A mask of the rooms or blocks that are wall."""
    cols, rows = (axis.cores() for axis in axes)
    least, most = (
        _pool(dark, rows, cols, combine) for combine in (ImageChops.darker, ImageChops.lighter)
    )
    # In cores of a few pixels, noise cannot be told from a faint third tone, unless there is none.
    clean = min(stop - first for first, stop in cols + rows) >= 3 or least.getcolors(4)
    faint = FAINT if clean else NOISY
    unclear = ImageChops.darker(between(least, faint), between(most, 0, SOLID))
    mixed = ImageChops.darker(between(least, 0, INK), between(most, INK))
    walls = between(least, INK)
    doubts = ImageChops.lighter(unclear, mixed).tobytes()
    if 255 not in doubts:
        return walls
    certain = ImageChops.invert(grown(painted, FRINGE) if painted else Image.new("L", dark.size))
    index = -1
    while (index := doubts.find(255, index + 1)) >= 0:
        row, col = divmod(index, len(cols))
        name = (2 * row + 1, 2 * col + 1) if axes[0].line else (row, col)
        if unclear.getpixel((col, row)):
            raise Misfit(f"cell {name} is neither dark nor light")
        core = Box(cols[col][0], rows[row][0], cols[col][1], rows[row][1])
        counts = dark.crop(core).histogram(certain.crop(core))
        inked, bare = sum(counts[INK:]), sum(counts[:INK])
        if 2 * min(inked, bare) >= min(core.size):  # anything less is a speck of dust
            raise Misfit(f"cell {name} is part dark and part light")
        walls.putpixel((col, row), 255 * (inked > bare))
    return walls


def _is_ruled(
    dark: Image.Image, painted: Image.Image | None, walls: Image.Image, axes: Axes
) -> bool | None:
    """Whether lines part the open blocks, one above the other; None if nothing shows it."""
    across, down = axes
    seams = _seams(down)[1:-1]
    if not any(first < stop for first, stop in seams):
        return None
    above, below = (walls.crop((0, top, walls.width, top + len(seams))) for top in (0, 1))
    both_wall = ImageChops.darker(above, below).tobytes()
    taken = ImageChops.lighter(above, below)
    if painted:
        taken = ImageChops.lighter(taken, _along(painted, seams, across.cores()).most)
    both_open = ImageChops.invert(taken).tobytes()
    # Tiles may all stand apart, but a gap between only some of them is a passage.
    gaps = _along(ImageChops.invert(dark), seams, across.cores()).least.tobytes()
    gaps = bytes(compress(gaps, both_wall))
    if gaps and max(gaps) > 255 - INK and 2 * min(gaps) < max(gaps):
        raise Misfit("it has passages that are narrower than its cells")
    least, most = (
        bytes(compress(x.tobytes(), both_open)) for x in _along(dark, seams, across.cores())
    )
    if not least:
        return None
    if min(least) >= FAINT / 2 and 3 * min(least) > max(most):
        return True
    if max(least) >= _FAINT_LINE or max(most) >= INK:
        raise Misfit("it has lines between its open cells")
    return False


def _thin_walls(dark: Image.Image, painted: Image.Image | None, axes: Axes) -> list[bytes]:
    across, down = axes
    floors = _read_lines(dark, painted, axes)
    posts = _read_lines(transposed(dark), painted and transposed(painted), (down, across))
    level, upright = rows_of(floors), transposed(posts)
    rows = [bytearray([255, 0] * across.parts + [255]) for _ in range(down.cells)]
    for row, lines in zip(rows[::2], level, strict=True):
        row[1::2] = lines
    for row, lines in zip(rows[1::2], rows_of(upright), strict=True):
        row[::2] = lines
    _open_bare_posts(rows, dark, axes)
    if painted and min(across.parts, down.parts) > 1:
        post_cols, post_rows = (_seams(axis)[1:-1] for axis in axes)
        if _pool(painted, post_rows, post_cols, ImageChops.darker).getbbox():
            raise Misfit("a patch of colour hides some of its walls")
    return [bytes(row).translate(_AS_WALL) for row in rows]


def _read_lines(dark: Image.Image, painted: Image.Image | None, axes: Axes) -> Image.Image:
    """A mask of the thin walls that run across, above and below each room."""
    across, down = axes
    seams, cores = _seams(down), across.cores()
    least, most = _along(dark, seams, cores)
    if painted:  # a wall that shows clear of the paint goes on beneath it
        clear = _along(ImageChops.subtract(dark, grown(painted, FRINGE)), seams, cores).most
        unbroken = _along(ImageChops.lighter(dark, painted), seams, cores).least
        least = ImageChops.lighter(least, ImageChops.darker(between(clear, SOLID), unbroken))
    walls = ImageChops.darker(between(least, _FAINT_LINE), between(most, INK))
    gaps = ImageChops.subtract(between(most, 0, INK), between(least, _FAINT_LINE))
    if extrema(ImageChops.lighter(walls, gaps))[0] == 0:
        raise Misfit("some of its lines are faint, or stop part of the way along a room")
    _check_even_thickness(dark, painted, axes)
    if down.first <= 0:  # where the outer wall is not drawn, the picture's edge stands for it
        walls.paste(255, (0, 0, walls.width, 1))
    if down.first + down.parts * down.pitch >= down.length - 0.25:
        walls.paste(255, (0, walls.height - 1, walls.width, walls.height))
    return walls


def _check_even_thickness(dark: Image.Image, painted: Image.Image | None, axes: Axes) -> None:
    """A broad seam has room for more than a line, which the darkest pixel across it would hide."""
    across, down = axes
    seams, cores = _seams(down), across.cores()
    broad = [(first, stop) for first, stop in seams if 3 * (stop - first) > down.pitch]
    if not broad:
        return

    def thickness(grey: Image.Image, along: Combine) -> Image.Image:
        inked = grey.point([darkness >= INK for darkness in range(256)])
        return _pool_cols(_pool_rows(inked, broad, ImageChops.add), cores, along)

    covered = ImageChops.lighter(dark, painted) if painted else dark
    most, least = thickness(dark, ImageChops.lighter), thickness(covered, ImageChops.darker)
    if extrema(ImageChops.subtract(most, least))[1] > FRINGE + down.line / 4:
        raise Misfit("some of its lines are of uneven thickness")


def _open_bare_posts(rows: list[bytearray], dark: Image.Image, axes: Axes) -> None:
    """A post is wall even where it is not drawn, unless a wide door in the border spans it."""
    cols, lines = map(_seams, axes)
    posts = _pool(dark, lines, cols, ImageChops.lighter)
    drawn = rows_of(posts)
    last_row, last_col = len(rows) - 1, len(rows[0]) - 1
    border = [(row, col) for row in (0, last_row) for col in range(0, last_col + 1, 2)]
    border += [(row, col) for col in (0, last_col) for row in range(2, last_row, 2)]
    for row, col in border:
        beside = [rows[row][max(col - 1, 1)], rows[row][min(col + 1, last_col - 1)]]
        beside += [rows[max(row - 1, 1)][col], rows[min(row + 1, last_row - 1)][col]]
        if drawn[row // 2][col // 2] < _FAINT_LINE and not any(beside):
            rows[row][col] = 0


def _seams(axis: Axis) -> list[Span]:
    """What lies before, between and after the cores. A seam may be empty."""
    cores = [(0, 0), *axis.cores(), (axis.length, axis.length)]
    return [(before[1], after[0]) for before, after in pairwise(cores)]


def _along(grey: Image.Image, seams: list[Span], cores: list[Span]) -> _Range:
    """For each seam that runs across, the range along it of the greatest value across it."""
    lines = _pool_rows(grey, seams, ImageChops.lighter)
    return _Range(*(_pool_cols(lines, cores, x) for x in (ImageChops.darker, ImageChops.lighter)))


def _pool(grey: Image.Image, rows: list[Span], cols: list[Span], combine: Combine) -> Image.Image:
    return _pool_cols(_pool_rows(grey, rows, combine), cols, combine)


def _pool_rows(grey: Image.Image, spans: list[Span], combine: Combine) -> Image.Image:
    """A row for each span, combined from all of its rows. An empty span takes the row after it."""
    rows, size = rows_of(grey), (grey.width, len(spans))
    neutral = bytes([255 if combine is ImageChops.darker else 0]) * grey.width
    groups = [rows[first:stop] or [rows[min(first, grey.height - 1)]] for first, stop in spans]
    layers = zip_longest(*groups, fillvalue=neutral)
    return reduce(combine, (Image.frombytes("L", size, b"".join(layer)) for layer in layers))


def _pool_cols(grey: Image.Image, spans: list[Span], combine: Combine) -> Image.Image:
    return transposed(_pool_rows(transposed(grey), spans, combine))
