"""Find the grid of a picture: of the proposals that pass the check, the one with most evidence.

A grid that is merely finer than one that passes says nothing new. Any other that passes, on nearly
as much evidence, leaves the picture in doubt.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from operator import sub

from PIL import Image

from ratmaze._core.grid import OPEN, WALL
from ratmaze._formats.picture.colors import Layers
from ratmaze._formats.picture.cropping import crops, outlined_box, walls_box
from ratmaze._formats.picture.enclosure import as_rectangle, enclosed_grid
from ratmaze._formats.picture.grid_check import Misfit, checked_cells
from ratmaze._formats.picture.landmarks import find_clues
from ratmaze._formats.picture.lattices import CLEAR_CELL, CLEAR_LEAD, profiles, propose
from ratmaze._formats.picture.picture_grid import NARROW_SHARE, PictureGrid, narrow_share
from ratmaze._formats.picture.pixels import Box, Pixel, extent, grown, whole
from ratmaze._formats.picture.tones import FRINGE, darkness

_FINER = 1.4  # a grid with this many times the cells a side is only a finer view of the same
_MAX_MISFITS = 12
_MIN_BLURRED_CELL = 5.7  # pixels a cell; in fewer, blurred colour can pass for a wall or a mark
_MIN_FRAME = 5  # cells a side; a smaller ring of wall may be an obstacle on an open floor
_NARROW_IF_WALLED = 0.005  # with an outer wall to show that it is a maze, fewer will do

_NO_FRAME = "it has no outer wall"
_UNEVEN = "its walls are not on an even grid"
_MARGIN_OR_FLOOR = "nothing shows whether its margin is part of the maze"


class InDoubt(Misfit):
    """Two grids explain the picture, so no other way of cropping it may settle the matter."""


def find_grid(
    layers: Layers, size: int | None, has_ends: bool, given: Sequence[Pixel] = ()
) -> PictureGrid:
    """Without a cell size or ends to go by, only an outer wall shows that this is a maze."""
    outline = outlined_box(layers.grey, layers.colored)
    ends = [*given, *(mark.box.centre for mark in layers.marks)]
    attempts = [partial(_walled_grid, layers, box, size, ends) for box in crops(layers.grey)]
    if outline and (size or has_ends):
        attempts.insert(0, partial(_unwalled_grid, layers, outline, size, ends, is_outlined=True))
    elif size or has_ends:
        dark_mask = walls_box(layers.grey)
        marked = Box.around([dark_mask, *(mark.box for mark in layers.marks)])
        boxes = dict.fromkeys([dark_mask, marked, whole(layers.grey)])
        attempts += [partial(_unwalled_grid, layers, box, size, ends) for box in boxes]
    reasons = []
    for attempt in attempts:
        try:
            return attempt()
        except InDoubt:
            raise
        except Misfit as misfit:
            reasons.append(str(misfit))
    raise Misfit(min(reasons, key=lambda reason: (reason == _UNEVEN, reason == _NO_FRAME)))


def _walled_grid(layers: Layers, box: Box, size: int | None, ends: Sequence[Pixel]) -> PictureGrid:
    grid = _only_grid(layers, box, size, open_ended=False)
    grid = enclosed_grid(grid, [end for end in ends if not grid.is_outside(end)])
    if grid.doors is None or not any(OPEN in row for row in grid.rows):
        raise Misfit(_NO_FRAME)
    strays = any(box.gap(Box.at(x.centre).grown(1).clipped(x)) >= 0 for x, _ in layers.marks)
    if min(grid.shape) < _MIN_FRAME and (strays or not (layers.marks or len(grid.doors) == 2)):
        raise Misfit(_MARGIN_OR_FLOOR)
    clues = find_clues(grid, layers.marks)
    runs_door_to_door = len(grid.doors) == 2 and all(map(clues.door_at, clues.marks))
    # An outer wall that no other wall touches looks like a frame line, but it lies on the grid.
    if ends and not runs_door_to_door and box != (outer := walls_box(layers.grey)):
        with suppress(Misfit):
            return _walled_grid(layers, outer, size, ends)
    return grid


def _unwalled_grid(
    layers: Layers, box: Box, size: int | None, ends: Sequence[Pixel], is_outlined: bool = False
) -> PictureGrid:
    if not is_outlined and any(box.gap(Box.at(mark.box.centre)) >= 0 for mark in layers.marks):
        raise Misfit(_NO_FRAME)
    grid = _only_grid(layers, box, size, open_ended=True)
    if not size and not any(WALL in row for row in grid.rows):
        raise Misfit("it has no walls")
    # With no outer wall or outline, a margin looks like open cells, and they look like a margin.
    marked = [Box.at(grid.cell_at(mark.box.centre)) for mark in layers.marks]
    used = Box.around([extent(grid.mask(WALL)), *marked])
    cornered = len(marked) == 2 and Box.around(marked) == used
    roomy = max(map(abs, map(sub, box, whole(layers.grey)))) >= grid.pitch - 0.5
    is_sized = grid.pitch == size and not grid.axes[0].line
    bare = all(map(sub, box, walls_box(layers.grey))) and not is_sized
    if not is_outlined and (used.size != grid.shape[::-1] if cornered else roomy or bare):
        raise Misfit(_MARGIN_OR_FLOOR)
    # Ends that lie outside an outer wall show that the floor there is part of the maze.
    enclosed = enclosed_grid(grid, ends)
    return enclosed if ends and not any(map(enclosed.is_outside, ends)) else as_rectangle(grid)


def _only_grid(layers: Layers, box: Box, size: int | None, open_ended: bool) -> PictureGrid:
    dark = darkness(layers.grey.crop(box))
    colored = layers.colored.crop(box) if layers.colored else Image.new("L", box.size)
    is_blurred = layers.colored and not dark.getcolors(2)
    doubtful = grown(colored, FRINGE) if is_blurred else colored
    # Paint may cut a wall short, so the edges are taken both with and without those beside it.
    hidden = [None, grown(doubtful, 1)] if layers.colored else [None]
    proposals = {x for mask in hidden for x in propose(*profiles(dark, mask), size, open_ended)}
    best, least, reasons = None, -math.inf, []
    for tried, (evidence, axes) in enumerate(sorted(proposals, reverse=True)):
        if evidence < least or (tried == _MAX_MISFITS and not best):
            break
        shape = axes[1].cells, axes[0].cells
        if best and (shape == best.shape or math.prod(shape) >= _FINER**2 * math.prod(best.shape)):
            continue
        if not best and is_blurred and axes[0].step < _MIN_BLURRED_CELL:
            if evidence > 2 * CLEAR_LEAD:  # it cannot be checked, and no other may take its place
                raise InDoubt("its colours run over cells this small, so read a larger original")
            break
        try:
            grid = PictureGrid(checked_cells(dark, doubtful, axes), box, axes)
            if axes[0].line:
                _check_rooms(grid)
            elif not size:
                _check_scale(grid, layers, open_ended)
        except Misfit as misfit:
            reasons += [str(misfit)] * (axes[0].pitch > CLEAR_CELL)
            continue
        if best:
            shapes = (" x ".join(map(str, x.shape)) for x in (best, grid))
            raise InDoubt(f"it could be {' or '.join(shapes)} cells")
        if not size and grid.pitch >= CLEAR_CELL and evidence < 2 * CLEAR_LEAD:
            raise InDoubt("it has too few walls to show the size of its cells")
        best, least = grid, min(x for x, same in proposals if same == axes) - CLEAR_LEAD
    if not best:
        raise Misfit(reasons[0] if reasons else _UNEVEN)
    return best


def _check_scale(grid: PictureGrid, layers: Layers, open_ended: bool) -> None:
    """A grid that is too fine explains the pixels too, but not the passages or the marks."""
    runs = [len(list(run)) for _, run in groupby(grid.rows)]
    if open_ended:
        are_cells = all(box.size == (grid.pitch, grid.pitch) for box, _ in layers.marks)
        is_shown = len(layers.marks) > 1 and (are_cells or 1 in runs)
    else:  # a cave may have no narrow passage, but most of its rows differ from the one before
        most = 3 / 4 if grid.pitch % 1 else 1 / 2  # rescaled thin walls can fit thirds of a room
        is_shown = grid.pitch >= CLEAR_CELL and len(runs) / most > sum(runs) >= _MIN_FRAME
    if not is_shown and narrow_share(grid) < (NARROW_SHARE if open_ended else _NARROW_IF_WALLED):
        raise Misfit(_UNEVEN)
    for box, _ in layers.marks if open_ended else ():
        if (
            grid.is_vague(box)
            or grid.distance(grid.cell_at(box.centre), box) > 1.5 + grid.pitch / 8
        ):
            raise Misfit("its marks are not in the middle of its cells")


def _check_rooms(grid: PictureGrid) -> None:
    """Refuse thin walls that are graph paper or tiles, far heavier one way, or further apart."""
    sides = b"".join(row[2 - odd % 2 : -1 : 2] for odd, row in enumerate(grid.rows[1:-1]))
    if sides and OPEN not in sides:
        raise Misfit("every room is shut")
    finer, heavier = sorted(axis.line for axis in grid.axes)
    if heavier > 2 * finer:
        raise Misfit(_UNEVEN)
    if min(grid.shape) > 3 and (WALL not in sides or narrow_share(grid) < NARROW_SHARE):
        raise Misfit("its walls are further apart than its cells")
