"""The check that a grid explains a picture. It knows nothing of how the grid was proposed.

Along each axis, the *cores* of the rooms or blocks take turns with the *seams* between them, where
edges and thin walls lie. Every core must be of one tone all over, and every seam all along. So all
ink is wall or a ruled line, and no open cell is on ink.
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
_DARKER, _LIGHTER = ImageChops.darker, ImageChops.lighter


class Misfit(Exception):
    """The reason why a grid is not the picture's. It never leaves the reader."""


def checked_cells(dark: Image.Image, doubtful: Image.Image, axes: Axes) -> list[bytes]:
    """The rows of cells that the pixels show. A post that is not drawn is open.

    :param doubtful: A mask of where paint may hide or mimic ink.
    """
    walls = _checked_cores(dark, doubtful, axes)
    flipped = transposed(dark), transposed(doubtful), Axes(axes.down, axes.across)
    if axes.across.line:
        if walls.getbbox():
            raise Misfit("some of its rooms are filled in")
        level, upright = _checked_lines(dark, doubtful, axes), transposed(_checked_lines(*flipped))
        return _with_posts(level, upright, dark, doubtful, axes)
    ruled = {_is_ruled(walls, dark, doubtful, axes), _is_ruled(transposed(walls), *flipped)}
    if True in ruled and (False in ruled or not walls.getbbox()):
        raise Misfit(
            "it has lines between its open cells" if False in ruled else "every room is shut"
        )
    return split(walls.tobytes().translate(_AS_WALL), walls.width)


def _checked_cores(dark: Image.Image, doubtful: Image.Image, axes: Axes) -> Image.Image:
    """A mask of the rooms or blocks that are wall."""
    cols, rows = (axis.cores() for axis in axes)
    least, most = (_pool(dark, rows, cols, combine) for combine in (_DARKER, _LIGHTER))
    # In cores of a few pixels, noise cannot be told from a faint third tone, unless there is none.
    clean = min(stop - first for first, stop in cols + rows) >= 3 or least.getcolors(4)
    grey = _DARKER(between(least, FAINT if clean else NOISY), between(most, 0, SOLID))
    walls, mixed = between(least, DARK), _DARKER(between(least, 0, DARK), between(most, DARK))
    if mixed.getbbox() and doubtful.getbbox():  # the pixels clear of paint may settle it
        dark_mask = between(_pool(ImageChops.subtract(dark, doubtful), rows, cols, _LIGHTER), DARK)
        bare = between(_pool(_LIGHTER(dark, doubtful), rows, cols, _DARKER), 0, DARK)
        walls = _LIGHTER(walls, dark_mask)
        mixed = ImageChops.subtract(mixed, ImageChops.difference(dark_mask, bare))
    faults = {"neither dark nor light": grey, "part dark and part light": mixed}
    for fault, mask in faults.items():
        if mask.getbbox():
            row, col = divmod(mask.tobytes().find(255), len(cols))
            name = (2 * row + 1, 2 * col + 1) if axes.across.line else (row, col)
            raise Misfit(f"cell {name} is {fault}")
    return walls


def _is_ruled(
    walls: Image.Image, dark: Image.Image, doubtful: Image.Image, axes: Axes
) -> bool | None:
    """Whether lines part the open blocks, one above the other; None if nothing shows it."""
    seams, cores = _seams(axes.down)[1:-1], axes.across.cores()
    if not any(first < stop for first, stop in seams):
        return None
    above, below = (walls.crop((0, top, walls.width, top + len(seams))) for top in (0, 1))

    def across(grey: Image.Image, along: Combine, where: Image.Image) -> bytes:
        return bytes(compress(_along(grey, seams, cores, along).tobytes(), where.tobytes()))

    # Tiles may all stand apart, but a gap between only some of them is a passage.
    gaps = across(ImageChops.invert(_LIGHTER(dark, doubtful)), _DARKER, _DARKER(above, below))
    if gaps and max(gaps) > 255 - DARK and 2 * min(gaps) < max(gaps):
        raise Misfit("it has passages that are narrower than its cells")
    colored = _along(doubtful, seams, cores, _LIGHTER)
    both_open = ImageChops.invert(reduce(_LIGHTER, [above, below, colored]))
    if not (least := across(dark, _DARKER, both_open)):
        return None
    most = across(dark, _LIGHTER, both_open)
    if min(least) >= FAINT / 2 and 3 * min(least) > max(most):
        return True
    if max(least) >= _FAINT_LINE or max(most) >= DARK:
        raise Misfit("it has lines between its open cells")
    return False


def _with_posts(
    level: Image.Image, upright: Image.Image, dark: Image.Image, doubtful: Image.Image, axes: Axes
) -> list[bytes]:
    (across, down), (cols, lines) = axes, map(_seams, axes)
    if lines[2:] and cols[2:] and _pool(doubtful, lines[1:-1], cols[1:-1], _DARKER).getbbox():
        raise Misfit("a patch of colour hides some of its walls")
    posts = _pool(_thick(dark, down), lines, cols, _LIGHTER)
    for sides, shift in (level, (0, 0)), (level, (1, 0)), (upright, (0, 0)), (upright, (0, 1)):
        posts.paste(255, shift, sides)
    if not (across.is_fine and down.is_fine):  # a post as broad as a block must show for itself
        xs, ys = ([(x, x + 1) for x in map(axis.center, range(0, axis.cells, 2))] for axis in axes)
        posts = _DARKER(posts, _pool(dark, ys, xs, _LIGHTER))
    rows = [bytearray(across.cells) for _ in range(down.cells)]
    for top, left, part in (0, 0, posts), (0, 1, level), (1, 0, upright):
        for row, cells in zip(rows[top::2], rows_of(part), strict=True):
            row[left::2] = cells
    return [bytes(row).translate(_AS_WALL) for row in rows]


def _checked_lines(dark: Image.Image, doubtful: Image.Image, axes: Axes) -> Image.Image:
    """A mask of the thin walls that run across, above and below each room."""
    across, down = axes
    seams, cores = _seams(down), across.cores()
    least = _along(_thick(dark, down), seams, cores, _DARKER)
    most = _along(dark, seams, cores, _LIGHTER)
    if doubtful.getbbox():  # a wall that shows clear of the paint goes on beneath it
        clear = between(_along(ImageChops.subtract(dark, doubtful), seams, cores, _LIGHTER), SOLID)
        beneath = _along(_LIGHTER(dark, doubtful), seams, cores, _DARKER)
        least = _LIGHTER(least, _DARKER(clear, beneath))
    walls = _DARKER(between(least, _FAINT_LINE), between(most, DARK))
    gaps = ImageChops.subtract(between(most, 0, DARK), between(least, _FAINT_LINE))
    if extrema(_LIGHTER(walls, gaps))[0] == 0:
        raise Misfit("some of its lines are faint, or stop part of the way along a room")
    # The picture's edge stands for an outer wall that is not drawn.
    for row in 0, walls.height - 1:
        side, middle = (0, row, walls.width, row + 1), down.middle(2 * row)
        if not 0.25 < middle < down.length - 0.25 and not walls.crop(side).getbbox():
            walls.paste(255, side)
    return walls


def _thick(dark: Image.Image, down: Axis) -> Image.Image:
    """The ink that has half the thickness of a wall, which a speck or a ruled line has not."""
    return reduce(_DARKER, (ImageChops.offset(dark, 0, y) for y in range(1, down.line // 2)), dark)


def _seams(axis: Axis) -> list[Span]:
    """What lies before, between and after the cores. A seam may be empty."""
    cores = [(0, 0), *axis.cores(), (axis.length, axis.length)]
    return [(before[1], after[0]) for before, after in pairwise(cores)]


def _along(grey: Image.Image, seams: list[Span], cores: list[Span], along: Combine) -> Image.Image:
    """For each seam that runs across, the greatest value across it, combined along it."""
    return _pooled_and_turned(_pooled_and_turned(grey, seams, _LIGHTER), cores, along)


def _pool(grey: Image.Image, rows: list[Span], cols: list[Span], combine: Combine) -> Image.Image:
    return _pooled_and_turned(_pooled_and_turned(grey, rows, combine), cols, combine)


def _pooled_and_turned(grey: Image.Image, spans: list[Span], combine: Combine) -> Image.Image:
    """A column for each span, combined from its rows. An empty span takes the row after it."""
    rows, size = rows_of(grey), (grey.width, len(spans))
    neutral = bytes([255 if combine is _DARKER else 0]) * grey.width
    groups = [rows[first:stop] or [rows[min(first, grey.height - 1)]] for first, stop in spans]
    layers = map(b"".join, zip_longest(*groups, fillvalue=neutral))
    return transposed(reduce(combine, (Image.frombytes("L", size, layer) for layer in layers)))
