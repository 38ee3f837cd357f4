"""Notice light walls on a dark floor, which would otherwise be read with wall and floor swapped."""

from PIL import ImageOps

from ratmaze._core.grid import OPEN, WALL
from ratmaze._formats.picture.cropping import has_ink_on_a_side, walls_box
from ratmaze._formats.picture.grid_check import Misfit
from ratmaze._formats.picture.grid_search import find_grid
from ratmaze._formats.picture.paint import Layers
from ratmaze._formats.picture.picture_grid import PictureGrid, border, door_count, has_frame
from ratmaze._formats.picture.pixels import area, extrema, patches, whole
from ratmaze._formats.picture.tones import darkness, ink

_MOSTLY = 2 / 3
_LEAST_SIDE = 7  # cells; a smaller grid looks carved by chance


def is_mostly_dark(layers: Layers) -> bool:
    dark = darkness(layers.grey.crop(walls_box(layers.grey)))
    least = max(_MOSTLY * dark.width * dark.height, layers.grey.width * layers.grey.height / 2)
    return area(ink(dark)) > least


def may_be_negative(layers: Layers, grid: PictureGrid) -> bool:
    """A quick look at a grid that was read, which spares most pictures a second reading."""
    if not has_frame(grid.rows) or _has_open_ring(grid.rows) or _marks_on(0, grid, layers):
        return True
    # What was peeled off as a margin may have been a light outer wall, with dark doors in it.
    cropped = grid.box != whole(layers.grey)
    return cropped and has_ink_on_a_side(darkness(layers.grey))


def is_carved_in_negative(layers: Layers) -> bool:
    """Whether the light parts are the walls of a maze of rooms.

    The floor of any carved maze looks carved too. But a floor is in one piece, where two doors cut
    the walls in two, and only a floor has marks in its rooms.
    """
    negative = ImageOps.invert(layers.grey)
    if layers.painted:
        negative.paste(extrema(negative)[1], mask=layers.painted)
    try:
        grid = find_grid(Layers(negative, layers.painted), size=None, has_ends=False)
    except Misfit:
        return False
    rooms = b"".join(row[1::2] for row in grid.rows[1::2])
    posts = b"".join(row[2:-1:2] for row in grid.rows[2:-1:2])
    if min(grid.shape) < _LEAST_SIDE or WALL in rooms or OPEN in posts:
        return False
    has_two_doors = door_count(grid.rows) == 2 and len(patches(grid.mask(WALL))) > 1
    return has_two_doors or _marks_on(1, grid, layers)


def _marks_on(parity: int, grid: PictureGrid, layers: Layers) -> bool:
    """Whether a mark is on a cell whose row and column are both odd, or both even."""
    cells = (grid.cell_at(mark.box.centre) for mark in layers.marks)
    return any(row % 2 == col % 2 == parity for row, col in cells)


def _has_open_ring(rows: list[bytes]) -> bool:
    """Whether the floor of a closed grid goes all the way round it, as an outer wall would."""
    inner = [row for row in rows if OPEN in row]
    if len(inner) < _LEAST_SIDE or door_count(rows):
        return False
    left, right = inner[0].find(OPEN), inner[0].rfind(OPEN)
    ring = border([row[left : right + 1] for row in inner])
    return sum(side.count(bytes([OPEN, WALL])) for side in ring) <= 2
