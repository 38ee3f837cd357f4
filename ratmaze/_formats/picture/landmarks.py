"""Find the *landmarks* among a picture's cells: the coloured marks and the doors.

Each landmark is a place where the path may start or end. `ends` chooses among them.
"""

import math
from collections.abc import Sequence
from itertools import product
from operator import itemgetter
from typing import NamedTuple, TypeAlias, cast

from PIL import Image, ImageChops

from ratmaze._core.grid import OPEN
from ratmaze._formats.picture.colors import Layers, Mark
from ratmaze._formats.picture.picture_grid import Landmark, PictureGrid
from ratmaze._formats.picture.pixels import Box, Pixel, components, placed, rows_of, whole
from ratmaze._formats.picture.tones import FAINT, dark_pixels, darkness

_Rgb: TypeAlias = tuple[int, int, int]

_EXTRA_REACH = 4  # pixels; where cells are small, a mark may be this much further from its door
_MAX_FLAT_COLORS = 16  # cells of more colours than this come from a smoothed or noisy picture
_MAX_RARE_COLOR_CELLS = 4  # a colour that fills more cells is terrain, and not a mark


class Landmarks(NamedTuple):
    marks: Sequence[Landmark]
    doors: Sequence[Landmark]
    #: Two places are next to each other if there are fewer pixels than this between them.
    reach: int
    #: A mask of the walls in the whole picture, if they may stand between two places.
    walls: Image.Image | None = None
    #: The marks that stand for no cell.
    unused_marks: Sequence[Mark] = ()

    def are_adjacent(self, first: Box, second: Box, extra_reach: int = 0) -> bool:
        """Whether two places are close together, with a direct walk from one to the other."""
        if first.gap(second) >= self.reach + extra_reach:
            return False
        return self.walls is None or _can_walk_directly(self.walls, first, second)

    def door_at(self, place: Box, extra_reach: int = 0) -> Landmark | None:
        """The nearest of the doors that are adjacent to a place."""
        adjacent = (door for door in self.doors if self.are_adjacent(place, door.box, extra_reach))
        return min(adjacent, key=lambda x: math.dist(x.box.center, place.center), default=None)

    def marks_behind_walls(self) -> list[Mark]:
        """The unused marks that are close to a door, but have a wall between them and it."""
        ignoring_walls = self._replace(walls=None)
        return [mark for mark in self.unused_marks if ignoring_walls.door_at(mark.box, self.reach)]


def door_landmarks(grid: PictureGrid) -> Landmarks:
    """The landmarks of a picture that has no marks."""
    reach = max(math.ceil(grid.axes.across.step), grid.passage_pixels) + _EXTRA_REACH
    return Landmarks([], grid.doors or [], reach)


def find_landmarks(grid: PictureGrid, layers: Layers) -> Landmarks:
    landmarks = door_landmarks(grid)
    if not layers.marks:
        return landmarks
    walls = dark_pixels(darkness(layers.grey.crop(grid.box)))
    landmarks = landmarks._replace(walls=placed(walls, grid.box, layers.grey.size))
    marks_by_cell: dict[Pixel, Landmark] = {}
    unused = []
    for mark in layers.marks:
        if landmark := _landmark_for(mark, grid, landmarks):
            marks_by_cell.setdefault(landmark.cell, landmark)  # two colours in a cell are one mark
        else:
            unused.append(mark)
    return landmarks._replace(marks=list(marks_by_cell.values()), unused_marks=unused)


def _landmark_for(mark: Mark, grid: PictureGrid, landmarks: Landmarks) -> Landmark | None:
    """The cell that a mark stands for. For a mark in a door, or just outside, it is the door."""
    cell = _nearest_open_cell(mark.box, grid)
    if not cell or grid.is_outside(mark.box.center):
        if door := landmarks.door_at(mark.box, extra_reach=landmarks.reach):
            return door._replace(is_green=mark.is_green)
        if not cell or grid.box.gap(mark.box) >= 0:
            return None
    if not grid.passage_pixels:
        for door in landmarks.doors:
            if door.box.contains(grid.landmark_at(cell).box):
                return door._replace(is_green=mark.is_green)
    rows, cols = grid.shape
    is_in_corner = cell in product((0, rows - 1), (0, cols - 1))
    return Landmark(
        cell, mark.box, mark.is_green, grid.covers_several_cells(mark.box) and not is_in_corner
    )


def _nearest_open_cell(mark: Box, grid: PictureGrid) -> Pixel | None:
    """Of the open cells that a mark touches, the one nearest to its centre."""
    row, col = grid.cell_at(mark.center)
    # A large mark may touch many thousands of cells, so look no further than is needed.
    near = Box.at(mark.center).grown(math.ceil(grid.pitch)).clipped(mark)
    searched = near if grid.rows[row][col] == OPEN else mark
    top, left = grid.cell_at((searched.top - 1, searched.left - 1))
    bottom, right = grid.cell_at((searched.bottom, searched.right))
    touched = product(range(top, bottom + 1), range(left, right + 1))
    open_cells = [(row, col) for row, col in touched if grid.rows[row][col] == OPEN]
    return min(open_cells, key=lambda cell: grid.distance(cell, mark), default=None)


def _can_walk_directly(walls: Image.Image, first: Box, second: Box) -> bool:
    """Whether floor connects two places within the smallest rectangle around both."""
    region = Box.around([first, second]).grown(1).clipped(whole(walls))
    floor = ImageChops.invert(walls.crop(region))
    places = [place.relative_to(region) for place in (first, second)]
    return any(all(map(component.overlaps, places)) for component in components(floor))


def cells_of_rare_color(grid: PictureGrid, image: Image.Image, include_greys: bool) -> list[Pixel]:
    """The few cells whose colour is unlike all the rest, though too weak to count as a mark."""
    # Between thin walls only the rooms are sampled, since the middle of a line may be blurred.
    first, step = (1, 2) if grid.axes.across.line else (0, 1)
    rows, cols = (range(first, cells, step) for cells in grid.shape)
    if len(cols) < 2:
        return []
    pixel_rows = [grid.pixel_of((row, 0))[0] for row in rows]
    pick_columns = itemgetter(*(grid.pixel_of((0, col))[1] for col in cols))

    def sampled(band: Image.Image) -> Image.Image:
        if grid.pitch == 1:
            return band.crop(grid.box)
        lines = rows_of(band)
        values = b"".join(bytes(pick_columns(lines[row])) for row in pixel_rows)
        return Image.frombytes("L", (len(cols), len(rows)), values)

    cells = Image.merge(image.mode, list(map(sampled, image.split()))).convert("RGB")
    counts = cast("list[tuple[int, _Rgb]]", cells.getcolors(_MAX_FLAT_COLORS) or [])
    colors = [color for _, color in sorted(counts, reverse=True)]
    # The floor, and the walls if they are blocks, are the commonest colours of even a tiny maze.
    # So at least `2 // step` colours are common: two with blocks, and one with thin walls.
    common_count = max(sum(count > _MAX_RARE_COLOR_CELLS for count, _ in counts), 2 // step)
    common, rare = colors[:common_count], colors[common_count:]
    found = []
    for color in rare:
        is_grey = max(color) - min(color) < FAINT
        is_distinct = all(math.dist(color, other) >= FAINT for other in common)
        if is_distinct and (include_greys or not is_grey):
            found += [(rows[row], cols[col]) for row, col in _pixels_of_color(cells, color)]
    return sorted(found)


def _pixels_of_color(image: Image.Image, color: _Rgb) -> list[Pixel]:
    red, green, blue = (
        band.point([255 if value == wanted else 0 for value in range(256)])
        for band, wanted in zip(image.split(), color, strict=True)
    )
    mask = ImageChops.darker(red, ImageChops.darker(green, blue))
    return [pixel for component in components(mask) for pixel in component.pixels()]
