"""Tell the inside of a maze from its outside, and find its doors.

The *outside* is what a probe can reach from the picture's edge, where the probe is a disc that is
clearly wider than the passages. The doors are the openings where the maze's floor meets the
outside. This works both on the cells of a grid and on pixels.

A *bay* is a part of the outside that reaches into the maze's shape, like the inside of a U.
"""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain
from typing import NamedTuple

from PIL import Image, ImageChops

from ratmaze._core import outline
from ratmaze._core.grid import OPEN, WALL
from ratmaze._formats.picture import pixels
from ratmaze._formats.picture.picture_grid import Landmark, PictureGrid, pixel_grid, wall_rows
from ratmaze._formats.picture.pixels import (
    Box,
    Pixel,
    area,
    components,
    grown,
    mask_from_components,
    whole,
)

_MIN_PROBE = 3  # cells
# The widths of the probes, in passage widths. The narrow probe is meant to enter every bay, and the
# wide one to stay out of every door.
_NARROW_PROBE = 1.6
_WIDE_PROBE = 3.5
_MIN_BAY_AREA = 8  # in squares as wide as a passage
_MIN_PART_AREA = 16  # in the same squares; a smaller region is not a separate part of the maze
_MIN_MAZE_AREA = 64  # in the same squares; less floor than this may be the hollow of an obstacle
# When the maze's floor is compared with all floor, a region with no opening counts only this much.
_SEALED_WEIGHT = 0.25
# The area of the regions that have an opening but are not in the maze, divided by the maze's floor.
_MAX_OTHER_FLOOR_SHARE = 1 / 3
_LARGE_PART = 0.25  # a dark component that spans this share of the drawing is not lettering
_WIDE_PASSAGE = 8  # pixels


class _Region(NamedTuple):
    """A connected component of the floor that is not outside."""

    component: pixels.Component
    area: int
    #: How many of its pixels are next to the outside.
    openings: int

    @property
    def is_deep(self) -> bool:
        """Whether it is large for the width of its openings, unlike a notch or an open floor."""
        return self.area > self.openings**2

    def is_part_of_maze(self, min_area: int) -> bool:
        """Whether it has a door, and more than `min_area` pixels behind that."""
        return self.openings > 0 and self.is_deep and self.area > min_area


def as_rectangle(grid: PictureGrid) -> PictureGrid:
    """The grid read as a rectangular maze, with the doors of its outer wall if it has one."""
    if grid.axes.across.has_thin_lines:
        # Between thin lines, every inner post is wall, even where it is not drawn.
        rows = list(map(bytearray, grid.rows))
        for row in rows[2:-1:2]:
            row[2:-1:2] = bytes([WALL]) * (len(row) // 2 - 1)
        grid = grid._replace(rows=list(map(bytes, rows)))
    if not outline.has_frame(walls := grid.walls):
        return grid
    return grid._replace(doors=[_door(grid, run, run[0]) for run in outline.doors(walls) or []])


def enclosed_grid(grid: PictureGrid, ends: Sequence[Pixel]) -> PictureGrid:
    """The grid with its doors, and with wall for its outside, if it has an outer wall."""
    rectangle = as_rectangle(grid)
    # A bay or a hole in a framed maze shows as blank rooms with no posts between them.
    has_blank_rooms = all(WALL not in row[1::2] for row in grid.rows[1::2])
    if rectangle.doors is not None and (outline.is_carved(grid.walls) or not has_blank_rooms):
        return rectangle
    drawn = grid.mask(WALL)
    shaped = _enclosed(
        rectangle, drawn, _outside_mask(drawn, _MIN_PROBE), list(map(grid.cell_at, ends))
    )
    # Every dark cell must be the maze's own wall, and not an obstacle on an open floor beside it.
    if not shaped or ImageChops.subtract(drawn, grown(shaped.mask(OPEN), 1)).getbbox():
        return rectangle
    doors = len(shaped.doors or [])
    is_carved = outline.is_carved(shaped.walls)
    if rectangle.doors is None:
        return shaped if is_carved or (2 * doors) ** 2 < area(shaped.mask(OPEN)) else rectangle
    # Be careful with a maze that has a rectangular outer wall. A door that is two rooms wide looks
    # like a bay with several doors, and a closed room looks like a hole in the shape.
    is_wide = shaped.outside and pixels.shrunk(shaped.outside, 1).getbbox()
    return shaped if is_carved and is_wide and doors <= max(len(rectangle.doors), 2) else rectangle


def enclosed_drawing(walls: Image.Image, ends: Sequence[Pixel]) -> PictureGrid | None:
    """Each pixel as a cell, if the drawing has an outer wall."""
    large = _large_parts(walls)
    passage = passage_width(large)
    # Only large walls stop the probe, or a gap beside a letter or an arrow would count as a door.
    # If both ends are known, the doors do not matter. Then every wall is used, since even a short
    # one helps to keep the probe out.
    barriers = walls if len(ends) > 1 else large
    outside = _outside_mask(barriers, _WIDE_PROBE * passage)
    reached_only_by_narrow = components(
        ImageChops.subtract(_outside_mask(barriers, _NARROW_PROBE * passage), outside)
    )
    bays = mask_from_components(
        (part for part in reached_only_by_narrow if part.area > _MIN_BAY_AREA * passage**2),
        outside.size,
    )
    grid = pixel_grid(walls)._replace(passage_pixels=passage)
    return _enclosed(grid, barriers, ImageChops.lighter(outside, bays), ends)


def may_be_obstacle(grid: PictureGrid, ends: Sequence[Pixel]) -> bool:
    """Whether an enclosed drawing may be a hollow obstacle, such as a cup, and not a maze."""
    gaps = (door.box.gap(Box.at(end)) for door in grid.doors or [] for end in ends)
    has_end_at_door = any(gap < 2 * grid.passage_pixels for gap in gaps)
    max_area = _MIN_BAY_AREA if has_end_at_door else _MIN_MAZE_AREA
    return area(grid.mask(OPEN)) <= max_area * grid.passage_pixels**2


def open_drawings(walls: Image.Image, ends: Sequence[Pixel]) -> Iterator[PictureGrid]:
    """Ways to read a drawing with no outer wall, each with more floor than the one before.

    The first has only the floor between the walls. Unless that floor is a maze's corridors, the
    next adds the rest of their bounding box, and the last adds the margin.
    """
    passage = passage_width(walls)
    blank = Image.new("L", walls.size)

    def with_wall_over(mask: Image.Image) -> PictureGrid:
        return pixel_grid(ImageChops.lighter(walls, mask))._replace(
            outside=blank, passage_pixels=passage
        )

    margin = ImageChops.invert(blank)
    margin.paste(0, Box.around([pixels.extent(walls), *map(Box.at, ends)]))
    outside = _outside_mask(_with_ends_as_walls(walls, ends, passage), _WIDE_PROBE * passage)
    yield with_wall_over(ImageChops.lighter(outside.crop(whole(outside).grown(-1)), margin))
    if not has_corridors(walls, ends):
        yield with_wall_over(margin)
        yield with_wall_over(blank)


def has_corridors(walls: Image.Image, ends: Sequence[Pixel]) -> bool:
    """Whether a drawing with no outer wall is a maze, and not obstacles on an open floor."""
    passage = passage_width(walls)
    barriers = _with_ends_as_walls(walls, ends, passage)
    outside = _outside_mask(barriers, _WIDE_PROBE * passage)
    regions = _regions(barriers, outside, _next_to_outside(outside))
    # Floor with no opening counts too, since ruled lines cut corridors into single cells.
    return sum(region.area for region in regions if region.is_deep) > _MIN_MAZE_AREA * passage**2


def _with_ends_as_walls(walls: Image.Image, ends: Sequence[Pixel], passage: int) -> Image.Image:
    """Add a square of wall at each end, so that no end is counted as part of the outside."""
    barriers = walls.copy()
    for end in ends:
        barriers.paste(255, Box.at(end).grown(passage // 2))
    return barriers


def _outside_mask(walls: Image.Image, probe: float) -> Image.Image:
    """What a probe that is `probe` pixels wide can reach, as a mask with a margin of one pixel."""
    probe = max(min(round(probe), *walls.size), _MIN_PROBE)
    padded = ImageChops.invert(walls.crop(whole(walls).grown(probe)))
    reached = pixels.mask_from_bits(outline.outside(*pixels.bits_of(padded), probe), padded.size)
    return reached.crop(whole(padded).grown(1 - probe))


def _next_to_outside(outside: Image.Image) -> Image.Image:
    """A mask of the pixels that are next to the outside, without the margin of `_outside_mask`."""
    shifted = (ImageChops.offset(outside, *shift) for shift in [(1, 0), (-1, 0), (0, 1), (0, -1)])
    return reduce(ImageChops.lighter, shifted).crop(whole(outside).grown(-1))


def _regions(barriers: Image.Image, outside: Image.Image, rim: Image.Image) -> list[_Region]:
    not_floor = ImageChops.lighter(outside.crop(whole(outside).grown(-1)), barriers)
    rim_rows = pixels.rows_of(rim)
    return [
        _Region(component, component.area, component.count_in(rim_rows))
        for component in components(ImageChops.invert(not_floor))
    ]


def _maze_regions(regions: list[_Region], ends: Sequence[Pixel], passage: int) -> list[_Region]:
    """The regions that make up the maze: those that hold an end, or otherwise the largest."""
    deep = [region for region in regions if region.is_deep]
    chosen = [x for x in deep if any(x.component.overlaps(Box.at(end)) for end in ends)]
    if deep and not chosen:
        # Prefer a region with an opening: the largest of all may be the sealed middle of a ring.
        chosen = [max(reversed(deep), key=lambda region: (region.openings > 0, region.area))]
    if passage:
        # A maze with no route is in two parts, and the door of each is still a door.
        chosen += [
            x for x in deep if x.is_part_of_maze(_MIN_PART_AREA * passage**2) and x not in chosen
        ]
    return chosen


def _enclosed(
    grid: PictureGrid, barriers: Image.Image, outside: Image.Image, ends: Sequence[Pixel]
) -> PictureGrid | None:
    """The grid with only the maze's own floor, if that floor meets the outside only at doors."""
    rim = _next_to_outside(outside)
    regions = _regions(barriers, outside, rim)
    maze_regions = _maze_regions(regions, ends, grid.passage_pixels)
    maze_floor = mask_from_components((region.component for region in maze_regions), barriers.size)
    # A maze has more floor than all the other floor and the distant walls together. A small
    # enclosed space among obstacles has less.
    walls_beyond = area(barriers) - area(
        barriers.crop(pixels.extent(maze_floor).grown(grid.passage_pixels or 1))
    )
    all_floor = sum(x.area if x.openings else _SEALED_WEIGHT * x.area for x in regions)
    if 2 * area(maze_floor) <= walls_beyond + all_floor:
        return None
    # Where much of the outer wall is missing, one part of the maze can look like a maze with two
    # doors. With no ends known, those doors would become the ends.
    other_floor = sum(x.area for x in regions if x.openings and x not in maze_regions)
    if grid.passage_pixels and not ends and other_floor > _MAX_OTHER_FLOOR_SHARE * area(maze_floor):
        return None
    floor = ImageChops.darker(maze_floor, grid.mask(OPEN))
    openings = ImageChops.darker(rim, maze_floor)
    if grid.passage_pixels:  # the pixels of a slanted opening meet only at their corners
        openings = ImageChops.darker(grown(openings, 1), maze_floor)
    return grid._replace(
        rows=wall_rows(ImageChops.invert(floor)),
        doors=[_door(grid, door.pixels(), _middle(door, floor)) for door in components(openings)],
        outside=ImageChops.invert(ImageChops.lighter(maze_floor, barriers)),
    )


def _door(grid: PictureGrid, cells: Sequence[Pixel], end: Pixel) -> Landmark:
    return Landmark(end, Box.around(grid.landmark_at(cell).box for cell in cells))


def _middle(door: pixels.Component, floor: Image.Image) -> Pixel:
    """The floor that is nearest to the middle of a door, since an arrow may stand in the middle."""
    centre = door.box.center
    return min(door.pixels(), key=lambda x: (not floor.getpixel(x[::-1]), math.dist(x, centre)))


def _large_parts(walls: Image.Image) -> Image.Image:
    """The walls without lettering and arrows, unless such small parts are nearly all there is."""
    min_length = _LARGE_PART * max(pixels.extent(walls).size)
    parts = (
        x for x in components(pixels.joined_diagonally(walls)) if max(x.box.size) >= min_length
    )
    large = ImageChops.darker(mask_from_components(parts, walls.size), walls)
    return large if 4 * area(large) > area(walls) else walls


def passage_width(walls: Image.Image) -> int:
    """The usual width of a passage, from the gaps between walls in rows and columns.

    A long gap measures the length of a passage and not its width, so one of the shorter is taken.
    """
    rows = chain(*map(pixels.sampled_rows, [walls, pixels.transposed(walls)]))
    gaps = sorted(len(gap) for row in rows for gap in row.split(b"\xff")[1:-1] if gap)
    return gaps[len(gaps) // 3] if gaps else 1


def without_pinholes(walls: Image.Image) -> Image.Image:
    """Among wide passages, a gap of a pixel or two is only a break in a line, so fill it."""
    if passage_width(walls) < _WIDE_PASSAGE:
        return walls
    return pixels.closed(walls)
