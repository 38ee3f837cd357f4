"""The cells that were read from a picture, where they lie in it, and facts about them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from ratmaze._core.grid import OPEN, WALL, Grid, frame, split
from ratmaze._formats.picture.lattices import Axes, blocks
from ratmaze._formats.picture.pixels import Box, Pixel, area, between, transposed, whole

# In a maze with one pixel for each cell, usually at least this share of the open cells are passages
# of one cell in width.
NARROW_SHARE = 0.05


class Landmark(NamedTuple):
    """A cell that may be an end, with the pixels of the mark or door that it stands for."""

    cell: Pixel
    box: Box
    is_green: bool = False
    #: Whether it is a mark that covers several cells. Then `cell` is only the middle one.
    covers_several_cells: bool = False


class PictureGrid(NamedTuple):
    """The cells of a picture, 1 for wall, and where they lie in it."""

    rows: list[bytes]
    box: Box
    axes: Axes
    #: None if the maze has no outer wall.
    doors: Sequence[Landmark] | None = None
    #: For a maze that is not a rectangle, a mask of the blank cells around it, which are now wall.
    outside: Image.Image | None = None
    #: For a drawing, the width of a passage in pixels. It is 0 if the picture fits a grid.
    passage_pixels: int = 0

    def cell_at(self, pixel: Pixel) -> Pixel:
        """The cell that holds a pixel, or otherwise the nearest."""
        across, down = self.axes
        return down.cell_at(pixel[0] - self.box.top), across.cell_at(pixel[1] - self.box.left)

    def pixel_of(self, cell: Pixel) -> Pixel:
        across, down = self.axes
        return self.box.top + down.center(cell[0]), self.box.left + across.center(cell[1])

    def landmark_at(self, cell: Pixel) -> Landmark:
        return Landmark(cell, Box.at(self.pixel_of(cell)))

    def distance(self, cell: Pixel, mark: Box) -> float:
        """The distance in pixels from the middle of a cell to the middle of a mark."""
        across, down = self.axes
        middle = self.box.left + across.middle(cell[1]), self.box.top + down.middle(cell[0])
        return math.dist(middle, ((mark.left + mark.right) / 2, (mark.top + mark.bottom) / 2))

    def is_outside(self, pixel: Pixel) -> bool:
        beyond = self.outside and self.outside.getpixel(self.cell_at(pixel)[::-1])
        return bool(beyond) or self.box.gap(Box.at(pixel)) >= 0

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def pitch(self) -> float:
        return min(axis.pitch for axis in self.axes)

    @property
    def walls(self) -> Grid:
        return Grid(*self.shape, frame(self.rows, self.shape[1]))

    def mask(self, value: int) -> Image.Image:
        """A mask of the cells that are `OPEN`, or `WALL`, with one pixel for each cell."""
        cells = Image.frombytes("L", self.shape[::-1], b"".join(self.rows))
        return between(cells, value, value + 1)

    def covers_several_cells(self, mark: Box) -> bool:
        """Whether a mark is too large to name one room or block."""
        return not self.passage_pixels and max(mark.size) > 1.5 * self.pitch + 0.25


def wall_rows(walls: Image.Image) -> list[bytes]:
    """Each pixel of a mask as a cell."""
    return split(walls.tobytes().replace(b"\xff", bytes([WALL])), walls.width)


def pixel_grid(walls: Image.Image) -> PictureGrid:
    axes = Axes(blocks(walls.width, walls.width), blocks(walls.height, walls.height))
    return PictureGrid(wall_rows(walls), whole(walls), axes)


def narrow_share(grid: PictureGrid) -> float:
    """The share of the open cells that have a wall on two opposite sides."""
    floor = grid.mask(OPEN)
    narrow = sum(x.tobytes().count(b"\0\xff\0") for x in (floor, transposed(floor)))
    return narrow / max(area(floor), 1)


def has_wide_passages(grid: PictureGrid) -> bool:
    """Whether the cells are the pixels of a drawing, rather than the squares of a maze."""
    return grid.pitch == 1 and narrow_share(grid) < NARROW_SHARE
