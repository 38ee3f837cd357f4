"""The cells that were read from a picture, where they lie in it, and facts about them."""

from typing import NamedTuple

from PIL import Image

from ratmaze._core.grid import OPEN, WALL, split
from ratmaze._formats.picture.lattices import Axes, blocks
from ratmaze._formats.picture.pixels import Box, Pixel, area, between, transposed, whole

# In a maze drawn at a pixel a cell, usually this share of the open cells are narrow passages.
NARROW_SHARE = 0.05


class PictureGrid(NamedTuple):
    """The cells of a picture, 1 for wall, and where they lie in it."""

    rows: list[bytes]
    box: Box
    axes: Axes

    def cell_at(self, pixel: Pixel) -> Pixel:
        """The cell that holds a pixel, or else the nearest."""
        across, down = self.axes
        return down.cell_at(pixel[0] - self.box.top), across.cell_at(pixel[1] - self.box.left)

    def pixel_of(self, cell: Pixel) -> Pixel:
        across, down = self.axes
        return self.box.top + down.centre(cell[0]), self.box.left + across.centre(cell[1])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def pitch(self) -> float:
        return min(axis.pitch for axis in self.axes)

    def mask(self, value: int) -> Image.Image:
        """A mask of the cells that are `OPEN`, or `WALL`, at a pixel a cell."""
        cells = Image.frombytes("L", self.shape[::-1], b"".join(self.rows))
        return between(cells, value, value + 1)

    def is_vague(self, mark: Box) -> bool:
        """Whether a mark is too large to name one room or block."""
        return max(mark.size) > 1.5 * self.pitch + 0.25

    def could_be_hidden_by(self, mark: Box) -> bool:
        """Whether a mark is on the grid, and broad enough to cover a wall beside its own cell."""
        line = self.axes[0].line
        broadest = self.pitch + line if line else 2 * self.pitch
        # A mark as broad as the maze also hides the walls that would show the size of its cells.
        span = max(axis.parts * axis.pitch for axis in self.axes)
        return self.box.gap(mark) < 0 and min(mark.size) > min(broadest, span)


def pixel_grid(walls: Image.Image) -> PictureGrid:
    """Each pixel of a mask as a cell."""
    rows = split(walls.tobytes().replace(b"\xff", bytes([WALL])), walls.width)
    width, height = walls.size
    return PictureGrid(rows, whole(walls), (blocks(width, width), blocks(height, height)))


def border(rows: list[bytes]) -> list[bytes]:
    return [rows[0], rows[-1], bytes(row[0] for row in rows), bytes(row[-1] for row in rows)]


def door_count(rows: list[bytes]) -> int:
    return sum(side.count(bytes([WALL, OPEN])) for side in border(rows))


def has_frame(rows: list[bytes]) -> bool:
    """Whether there are four corners of wall, and few doors or mostly wall between them."""
    sides = border(rows)
    if not all(len(side) >= 3 and side[0] == side[-1] == WALL for side in sides):
        return False
    return door_count(rows) <= 2 or all(4 * side.count(OPEN) < len(side) for side in sides)


def narrow_share(grid: PictureGrid) -> float:
    """The share of the open cells that have a wall on two opposite sides."""
    floor = grid.mask(OPEN)
    narrow = sum(x.tobytes().count(b"\0\xff\0") for x in (floor, transposed(floor)))
    return narrow / max(area(floor), 1)


def has_wide_passages(grid: PictureGrid) -> bool:
    """Whether the cells are the pixels of a drawing, rather than the squares of a maze."""
    return grid.pitch == 1 and narrow_share(grid) < NARROW_SHARE
