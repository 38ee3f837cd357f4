"""Tell the inside of a drawn maze from its outside, and find its doors.

The outside is what a probe that is clearly wider than the passages can reach from the edge. The
doors are where the maze's floor meets it. That holds for the cells of a grid as for bare pixels.
"""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain

from PIL import Image, ImageChops

from ratmaze._core import outline
from ratmaze._core.grid import OPEN, WALL
from ratmaze._formats.picture import pixels
from ratmaze._formats.picture.picture_grid import Landmark, PictureGrid, pixel_grid, wall_rows
from ratmaze._formats.picture.pixels import Box, Pixel, area, components, grown, mask_from, whole

_MIN_PROBE = 3  # cells
_NARROW_PROBE, _WIDE_PROBE = 1.6, 3.5  # passages; one gets into any bay, the other into no door
_BAY = 8  # the least area of one, in squares as wide as a passage
_SEALED = 0.25  # the weight of sealed floor, against the maze's own being most of the floor
_LARGE_PART = 0.25  # ink that spans this share of the drawing is wall, and not lettering
_WIDE_PASSAGE = 8  # pixels


def as_rectangle(grid: PictureGrid) -> PictureGrid:
    """The grid with the doors of its frame, if it has one."""
    if grid.axes[0].is_fine:  # a post between fine lines is wall, even where it is not drawn
        rows = list(map(bytearray, grid.rows))
        for row in rows[2:-1:2]:
            row[2:-1:2] = bytes([WALL]) * (len(row) // 2 - 1)
        grid = grid._replace(rows=list(map(bytes, rows)))
    if not outline.has_frame(walls := grid.walls):
        return grid
    return grid._replace(doors=[_door(grid, run, run[0]) for run in outline.doors(walls) or []])


def enclosed_grid(grid: PictureGrid, ends: Sequence[Pixel]) -> PictureGrid:
    """The grid with its doors, and with wall for its outside, if it has an outer wall."""
    plain = as_rectangle(grid)
    # A bay or a hole in a framed maze shows as blank rooms with no posts between them.
    has_blank_rooms = all(WALL not in row[1::2] for row in grid.rows[1::2])
    if plain.doors is not None and (outline.is_carved(grid.walls) or not has_blank_rooms):
        return plain
    drawn = grid.mask(WALL)
    shaped = _enclosed(plain, drawn, _reached(drawn, _MIN_PROBE), list(map(grid.cell_at, ends)))
    # All of the ink must be the maze's own wall, and not an obstacle on an open floor beside it.
    if not shaped or ImageChops.subtract(drawn, grown(shaped.mask(OPEN), 1)).getbbox():
        return plain
    doors, is_carved = len(shaped.doors or []), outline.is_carved(shaped.walls)
    if plain.doors is None:
        return shaped if is_carved or (2 * doors) ** 2 < area(shaped.mask(OPEN)) else plain
    # A door that is two rooms wide looks like a bay with more doors, and a shut room like a hole.
    is_wide = shaped.outside and pixels.shrunk(shaped.outside, 1).getbbox()
    return shaped if is_carved and is_wide and doors <= max(len(plain.doors), 2) else plain


def enclosed_drawing(walls: Image.Image, ends: Sequence[Pixel]) -> PictureGrid | None:
    """Each pixel as a cell, if the drawing has an outer wall."""
    passage = passage_width(large := _large_parts(walls))
    # Lettering and arrows must not pass for door posts. Where the ends are known, nothing depends
    # on the doors, and a short piece of wall that stands free helps to keep the probe out.
    bounds = walls if len(ends) > 1 else large
    outside = _reached(bounds, _WIDE_PROBE * passage)
    further = components(ImageChops.subtract(_reached(bounds, _NARROW_PROBE * passage), outside))
    bays = mask_from((part for part in further if part.area > _BAY * passage**2), outside.size)
    grid = pixel_grid(walls)._replace(passage=passage)
    return _enclosed(grid, bounds, ImageChops.lighter(outside, bays), ends)


def open_drawings(walls: Image.Image, ends: Sequence[Pixel]) -> Iterator[PictureGrid]:
    """A drawing with no outer wall: less its outside, less its margin, and then whole.

    A path should rather go through it than round it.
    """
    passage, bounds, blank = passage_width(walls), walls.copy(), Image.new("L", walls.size)
    for end in ends:
        bounds.paste(255, Box.at(end).grown(passage // 2))
    beyond, margin = _reached(bounds, _WIDE_PROBE * passage), ImageChops.invert(blank)
    margin.paste(0, Box.around([pixels.extent(walls), *map(Box.at, ends)]))
    for shut in ImageChops.lighter(beyond.crop(whole(beyond).grown(-1)), margin), margin, blank:
        yield pixel_grid(ImageChops.lighter(walls, shut))._replace(outside=blank, passage=passage)


def _reached(walls: Image.Image, probe: float) -> Image.Image:
    """A mask of the outside, with a margin of one pixel."""
    probe = max(min(round(probe), *walls.size), _MIN_PROBE)
    padded = ImageChops.invert(walls.crop(whole(walls).grown(probe)))
    reached = pixels.mask_of(outline.outside(*pixels.bits_of(padded), probe), padded.size)
    return reached.crop(whole(padded).grown(1 - probe))


def _enclosed(
    grid: PictureGrid, bounds: Image.Image, outside: Image.Image, ends: Sequence[Pixel]
) -> PictureGrid | None:
    """The grid with only the maze's own floor; None unless that meets the outside just at doors."""
    inner = whole(outside).grown(-1)
    beside = (ImageChops.offset(outside, *shift) for shift in [(1, 0), (-1, 0), (0, 1), (0, -1)])
    rim = reduce(ImageChops.lighter, beside).crop(inner)
    within, rim_rows = ImageChops.lighter(outside.crop(inner), bounds), pixels.rows_of(rim)
    pieces = [(x, x.count_in(rim_rows)) for x in components(ImageChops.invert(within))]
    # A nook in an outline, or an open floor, is no deeper than its mouths are wide.
    deep = [(piece, openings) for piece, openings in pieces if piece.area > openings**2]
    held = [piece for piece, _ in deep if any(piece.nearest(end) == end for end in ends)]
    # The largest of all may be a sealed middle, as in a maze that is a ring.
    ranked = sorted(deep, key=lambda x: (x[1] > 0, x[0].area))
    own = mask_from(held or [piece for piece, _ in ranked[-1:]], bounds.size)
    # A pocket among scattered blocks is outweighed by the other floor and the ink beyond it.
    beyond = area(bounds) - area(bounds.crop(pixels.extent(own).grown(grid.passage or 1)))
    if 2 * area(own) <= beyond + sum(
        x.area * (1 if openings else _SEALED) for x, openings in pieces
    ):
        return None
    floor = ImageChops.darker(own, grid.mask(OPEN))
    openings = ImageChops.darker(rim, own)
    doors = components(ImageChops.darker(grown(openings, 1), own) if grid.passage else openings)
    return grid._replace(
        rows=wall_rows(ImageChops.invert(floor)),
        doors=[_door(grid, door.pixels(), _middle(door, floor)) for door in doors],
        outside=ImageChops.invert(ImageChops.lighter(own, bounds)),
    )


def _door(grid: PictureGrid, cells: Sequence[Pixel], end: Pixel) -> Landmark:
    return Landmark(end, Box.around(grid.landmark_at(cell).box for cell in cells))


def _middle(door: pixels.Component, floor: Image.Image) -> Pixel:
    """The nearest floor to the middle of a door, in which an arrow may stand."""
    centre = door.box.centre
    return min(door.pixels(), key=lambda x: (not floor.getpixel(x[::-1]), math.dist(x, centre)))


def _large_parts(walls: Image.Image) -> Image.Image:
    """Without lettering and arrows, unless such small parts are nearly all of the ink."""
    least = _LARGE_PART * max(pixels.extent(walls).size)
    parts = (x for x in components(pixels.joined_diagonally(walls)) if max(x.box.size) >= least)
    large = ImageChops.darker(mask_from(parts, walls.size), walls)
    return large if 4 * area(large) > area(walls) else walls


def passage_width(walls: Image.Image) -> int:
    """Of the gaps from wall to wall, some run along a passage, and the shorter ones across it."""
    rows = chain(*map(pixels.sampled_rows, [walls, pixels.transposed(walls)]))
    gaps = sorted(len(gap) for row in rows for gap in row.split(b"\xff")[1:-1] if gap)
    return gaps[len(gaps) // 3] if gaps else 1


def without_pinholes(walls: Image.Image) -> Image.Image:
    """Among wide passages, a gap of a pixel or two is a break in a line."""
    if passage_width(walls) < _WIDE_PASSAGE:
        return walls
    framed = walls.crop(whole(walls).grown(1))
    return pixels.shrunk(grown(framed, 1), 1).crop(whole(framed).grown(-1))
