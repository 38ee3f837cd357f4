"""Check that a grid explains a picture. This knows nothing of how the grid was proposed.

Along each axis, *cores* and *seams* alternate. A core is the middle part of a room or a block. A
seam lies between two cores, and holds the blurred edges and the thin walls. Each core must be of
one tone all over, and each seam along its whole length. Then every dark pixel belongs to a wall or
to a ruled line, and no open cell has dark pixels in it.
"""

from functools import reduce
from itertools import compress, pairwise, zip_longest

from PIL import Image, ImageChops

from ratmaze._core.grid import OPEN, WALL, split
from ratmaze._formats.picture.lattices import Axes, Axis, Span
from ratmaze._formats.picture.pixels import Combine, between, extrema, rows_of, transposed
from ratmaze._formats.picture.tones import DARK, FAINT, NOISY, SOLID

_FAINT_LINE = 56  # noise does not make a seam this dark all along
_AS_WALL = bytes(WALL if darkness >= DARK else OPEN for darkness in range(256))
# Pixel by pixel. For masks, these are the intersection and the union.
_MIN = ImageChops.darker
_MAX = ImageChops.lighter


class Misfit(Exception):
    """The reason why a grid is not the picture's. It never leaves the reader."""


def checked_cells(dark: Image.Image, near_color: Image.Image, axes: Axes) -> list[bytes]:
    """The rows of cells that the pixels show. A post that is not drawn is open.

    :param near_color: A mask of the pixels where colour may hide a wall, or look like one.
    """
    walls = _checked_cores(dark, near_color, axes)
    flipped = transposed(dark), transposed(near_color), Axes(axes.down, axes.across)
    if axes.across.line:
        if walls.getbbox():
            raise Misfit("some of its rooms are filled in")
        horizontal = _checked_lines(dark, near_color, axes)
        vertical = transposed(_checked_lines(*flipped))
        return _with_posts(horizontal, vertical, dark, near_color, axes)
    # Lines between open blocks are ruled lines only if they run in both directions.
    ruled = {_is_ruled(walls, dark, near_color, axes), _is_ruled(transposed(walls), *flipped)}
    if True in ruled and False in ruled:
        raise Misfit("it has lines between its open cells")
    if True in ruled and not walls.getbbox():
        raise Misfit("every room is shut")
    return split(walls.tobytes().translate(_AS_WALL), walls.width)


def _checked_cores(dark: Image.Image, near_color: Image.Image, axes: Axes) -> Image.Image:
    """A mask of the rooms or blocks that are wall."""
    cols, rows = (axis.cores() for axis in axes)
    min_darkness, max_darkness = (_pool(dark, rows, cols, combine) for combine in (_MIN, _MAX))
    # In cores of a few pixels, noise looks like a faint third tone. So a faint tone counts only if
    # the cores are larger, or if the picture has so few greys that it has no noise.
    can_detect_faint_tone = min(
        stop - first for first, stop in cols + rows
    ) >= 3 or min_darkness.getcolors(4)
    third_tone = _MIN(
        between(min_darkness, FAINT if can_detect_faint_tone else NOISY),
        between(max_darkness, 0, SOLID),
    )
    walls = between(min_darkness, DARK)
    mixed = _MIN(between(min_darkness, 0, DARK), between(max_darkness, DARK))
    if mixed.getbbox() and near_color.getbbox():
        # Judge a mixed core again, by only those of its pixels that are not near colour.
        surely_dark = between(_pool(ImageChops.subtract(dark, near_color), rows, cols, _MAX), DARK)
        surely_light = between(_pool(_MAX(dark, near_color), rows, cols, _MIN), 0, DARK)
        walls = _MAX(walls, surely_dark)
        mixed = ImageChops.subtract(mixed, ImageChops.difference(surely_dark, surely_light))
    faults = {"neither dark nor light": third_tone, "part dark and part light": mixed}
    for fault, mask in faults.items():
        if mask.getbbox():
            row, col = divmod(mask.tobytes().find(255), len(cols))
            name = (2 * row + 1, 2 * col + 1) if axes.across.line else (row, col)
            raise Misfit(f"cell {name} is {fault}")
    return walls


def _is_ruled(
    walls: Image.Image, dark: Image.Image, near_color: Image.Image, axes: Axes
) -> bool | None:
    """Whether horizontal lines are ruled between the open blocks; None if nothing shows it."""
    seams, cores = _seams(axes.down)[1:-1], axes.across.cores()
    if not any(first < stop for first, stop in seams):
        return None
    above, below = (walls.crop((0, top, walls.width, top + len(seams))) for top in (0, 1))

    def seam_values(grey: Image.Image, along: Combine, where: Image.Image) -> bytes:
        """The value from `_pool_seams` for each seam that the mask `where` selects."""
        return bytes(compress(_pool_seams(grey, seams, cores, along).tobytes(), where.tobytes()))

    # A gap between every two wall blocks is only a style of drawing. A gap between just some of
    # them is a passage.
    gaps = seam_values(ImageChops.invert(_MAX(dark, near_color)), _MIN, _MIN(above, below))
    if gaps and max(gaps) > 255 - DARK and 2 * min(gaps) < max(gaps):
        raise Misfit("it has passages that are narrower than its cells")
    colored = _pool_seams(near_color, seams, cores, _MAX)
    both_open = ImageChops.invert(reduce(_MAX, [above, below, colored]))
    min_darkness = seam_values(dark, _MIN, both_open)
    if not min_darkness:
        return None
    max_darkness = seam_values(dark, _MAX, both_open)
    if min(min_darkness) >= FAINT / 2 and 3 * min(min_darkness) > max(max_darkness):
        return True
    if max(min_darkness) >= _FAINT_LINE or max(max_darkness) >= DARK:
        raise Misfit("it has lines between its open cells")
    return False


def _with_posts(
    horizontal: Image.Image,
    vertical: Image.Image,
    dark: Image.Image,
    near_color: Image.Image,
    axes: Axes,
) -> list[bytes]:
    """The rows of cells of a grid with thin walls. A *post* is a corner between rooms."""
    across, down = axes
    seam_cols, seam_rows = _seams(across), _seams(down)
    if (
        seam_rows[2:]
        and seam_cols[2:]
        and _pool(near_color, seam_rows[1:-1], seam_cols[1:-1], _MIN).getbbox()
    ):
        raise Misfit("a spot of colour hides some of its walls")
    posts = _pool(_thick_lines(dark, down), seam_rows, seam_cols, _MAX)
    for sides, shift in (
        (horizontal, (0, 0)),
        (horizontal, (1, 0)),
        (vertical, (0, 0)),
        (vertical, (0, 1)),
    ):
        posts.paste(255, shift, sides)
    if not (across.has_thin_lines and down.has_thin_lines):
        # A post that is as wide as a block is wall only if its own middle pixel is dark.
        xs, ys = (
            [Span(x, x + 1) for x in map(axis.center, range(0, axis.cells, 2))] for axis in axes
        )
        posts = _MIN(posts, _pool(dark, ys, xs, _MAX))
    rows = [bytearray(across.cells) for _ in range(down.cells)]
    for top, left, part in (0, 0, posts), (0, 1, horizontal), (1, 0, vertical):
        for row, cells in zip(rows[top::2], rows_of(part), strict=True):
            row[left::2] = cells
    return [bytes(row).translate(_AS_WALL) for row in rows]


def _checked_lines(dark: Image.Image, near_color: Image.Image, axes: Axes) -> Image.Image:
    """A mask of the horizontal thin walls, above and below each room."""
    across, down = axes
    seams, cores = _seams(down), across.cores()
    min_darkness = _pool_seams(_thick_lines(dark, down), seams, cores, _MIN)
    max_darkness = _pool_seams(dark, seams, cores, _MAX)
    if near_color.getbbox():  # a wall that shows beside the colour continues under it
        solid_beside_color = between(
            _pool_seams(ImageChops.subtract(dark, near_color), seams, cores, _MAX), SOLID
        )
        dark_or_colored = _pool_seams(_MAX(dark, near_color), seams, cores, _MIN)
        min_darkness = _MAX(min_darkness, _MIN(solid_beside_color, dark_or_colored))
    walls = _MIN(between(min_darkness, _FAINT_LINE), between(max_darkness, DARK))
    gaps = ImageChops.subtract(between(max_darkness, 0, DARK), between(min_darkness, _FAINT_LINE))
    if extrema(_MAX(walls, gaps))[0] == 0:
        raise Misfit("some of its lines are faint, or stop part of the way along a room")
    # The picture's edge stands for an outer wall that is not drawn.
    for row in 0, walls.height - 1:
        side, middle = (0, row, walls.width, row + 1), down.middle(2 * row)
        if not 0.25 < middle < down.length - 0.25 and not walls.crop(side).getbbox():
            walls.paste(255, side)
    return walls


def _thick_lines(dark: Image.Image, down: Axis) -> Image.Image:
    """Only the lines that are at least half as thick as a wall, unlike specks and ruled lines."""
    return reduce(_MIN, (ImageChops.offset(dark, 0, y) for y in range(1, down.line // 2)), dark)


def _seams(axis: Axis) -> list[Span]:
    """What lies before, between and after the cores. A seam may be empty."""
    cores = [Span(0, 0), *axis.cores(), Span(axis.length, axis.length)]
    return [Span(before.stop, after.first) for before, after in pairwise(cores)]


def _pool_seams(
    grey: Image.Image, seams: list[Span], cores: list[Span], along: Combine
) -> Image.Image:
    """A pixel for each horizontal seam above or below a core.

    Its value is the maximum over the seam's height, combined by `along` over the core's width.
    """
    return _pool_and_transpose(_pool_and_transpose(grey, seams, _MAX), cores, along)


def _pool(grey: Image.Image, rows: list[Span], cols: list[Span], combine: Combine) -> Image.Image:
    """Min or max pooling: one pixel for each pair of a span of rows and a span of columns."""
    return _pool_and_transpose(_pool_and_transpose(grey, rows, combine), cols, combine)


def _pool_and_transpose(grey: Image.Image, spans: list[Span], combine: Combine) -> Image.Image:
    """A column for each span, combined from its rows. An empty span takes the row after it."""
    rows, size = rows_of(grey), (grey.width, len(spans))
    neutral = bytes([255 if combine is _MIN else 0]) * grey.width
    groups = [rows[first:stop] or [rows[min(first, grey.height - 1)]] for first, stop in spans]
    layers = map(b"".join, zip_longest(*groups, fillvalue=neutral))
    return transposed(reduce(combine, (Image.frombytes("L", size, layer) for layer in layers)))
