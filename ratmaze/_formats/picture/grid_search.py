"""Find the grid of a picture.

`lattices` proposes grids, each with its evidence, and `grid_check` checks them against the pixels.
The result is the grid with the most evidence that passes. If a second one passes with nearly as
much evidence, the picture is ambiguous, unless that grid only subdivides the first.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from ratmaze._core.grid import OPEN, WALL
from ratmaze._formats.picture import cropping
from ratmaze._formats.picture.colors import Layers
from ratmaze._formats.picture.enclosure import as_rectangle, enclosed_grid
from ratmaze._formats.picture.grid_check import Misfit, checked_cells
from ratmaze._formats.picture.landmarks import find_landmarks
from ratmaze._formats.picture.lattices import (
    DECISIVE_EVIDENCE,
    MIN_RELIABLE_CELL,
    Proposal,
    profiles,
    propose,
)
from ratmaze._formats.picture.picture_grid import NARROW_SHARE, PictureGrid, narrow_share
from ratmaze._formats.picture.pixels import Box, Pixel, extent, extrema, grown, whole
from ratmaze._formats.picture.tones import FRINGE, MIN_CONTRAST, darkness

# If one grid has this many times as many cells on a side as another, it only subdivides the other.
_SUBDIVISION_RATIO = 1.4
_MAX_MISFITS = 12  # proposals to check before giving up
_MIN_BLURRED_CELL = 5.7  # pixels; in a smaller cell, blurred colour can look like a wall or a mark
_MIN_FRAME = 5  # cells on a side; a smaller ring of wall may be an obstacle on an open floor
_MIN_PLOT_SIDE = 13  # cells; in a smaller maze, it may be chance that no wall meets the outer wall
# This replaces NARROW_SHARE where an outer wall already shows that the picture is a maze.
_NARROW_SHARE_IF_WALLED = 0.005

_NO_FRAME = "it has no outer wall"
_NO_WALLS = "it has no walls"
_UNEVEN = "its walls are not on an even grid"
_MARGIN_OR_FLOOR = "nothing shows whether its margin is part of the maze"


class AmbiguousGrid(Misfit):
    """The picture can be read in several ways. No other crop is tried, as that would hide this."""


class _Search(NamedTuple):
    """What stays the same for every crop of the picture."""

    layers: Layers
    cell_size: int | None
    #: The pixels of the given ends and of the marks.
    ends: Sequence[Pixel]


def find_grid(
    layers: Layers, cell_size: int | None, has_ends: bool, given: Sequence[Pixel] = ()
) -> PictureGrid:
    """The grid of the first crop that has one.

    A maze with no outer wall is looked for only if its cell size or both its ends are known.
    Without those, only an outer wall shows that the picture is a maze.
    """
    search = _Search(layers, cell_size, [*given, *(mark.box.center for mark in layers.marks)])
    reasons = []
    for attempt in _attempts(search, may_be_unwalled=bool(cell_size or has_ends)):
        try:
            return attempt()
        except AmbiguousGrid:
            raise
        except Misfit as misfit:
            reasons.append(str(misfit))
    # Report the most specific reason.
    raise Misfit(min(reasons, key=lambda reason: (reason == _UNEVEN, reason == _NO_FRAME)))


def _attempts(search: _Search, may_be_unwalled: bool) -> list[Callable[[], PictureGrid]]:
    grey = search.layers.grey
    attempts: list[Callable[[], PictureGrid]] = []
    outline = cropping.outlined_box(grey, search.layers.removed_color) if may_be_unwalled else None
    if outline:
        attempts.append(partial(_unwalled_grid, search, outline, is_outlined=True))
    if frame := cropping.frame_over_outer_wall(grey):
        attempts.append(partial(_grid_under_frame, search, frame))
    attempts += [partial(_walled_grid, search, box) for box in cropping.crops(grey)]
    if may_be_unwalled and not outline:
        walls = cropping.walls_box(grey)
        walls_and_marks = Box.around([walls, *(mark.box for mark in search.layers.marks)])
        boxes = dict.fromkeys([walls, walls_and_marks, whole(grey)])
        attempts += [partial(_unwalled_grid, search, box) for box in boxes]
    return attempts


def _grid_under_frame(search: _Search, frame: cropping.Frame) -> PictureGrid:
    """The grid of a maze whose two doors are covered by a thin frame, as in a plot."""
    # A plot centres its frame on the maze's edge. Rounding to pixels can put the top and left sides
    # inside the maze, so try that too.
    rounded = frame.inside._replace(left=frame.outside.left, top=frame.outside.top)
    for box in frame.inside, rounded:
        with suppress(Misfit):
            grid = enclosed_grid(_best_grid(search, box, may_be_unwalled=False), [])
            if len(grid.doors or []) == 2 and 2 * frame.thickness < grid.axes.across.step:
                return grid
    raise Misfit(_UNEVEN)


def _walled_grid(search: _Search, box: Box) -> PictureGrid:
    marks = search.layers.marks
    grid = _best_grid(search, box, may_be_unwalled=False)
    grid = enclosed_grid(grid, [end for end in search.ends if not grid.is_outside(end)])
    if grid.doors is None or not any(OPEN in row for row in grid.rows):
        raise Misfit(_NO_FRAME)
    if grid.axes.across.line and not search.cell_size and _is_bare_outline(grid, search.layers):
        raise AmbiguousGrid(_NO_WALLS)
    _check_not_in_plot_frame(grid, search)
    has_two_doors = len(grid.doors) == 2
    if min(grid.shape) < _MIN_FRAME:
        middles = (Box.at(mark.box.center).grown(1).clipped(mark.box) for mark in marks)
        has_mark_outside = any(box.gap(middle) >= 0 for middle in middles)
        if has_mark_outside or not (marks or has_two_doors):
            raise Misfit(_MARGIN_OR_FLOOR)
    landmarks = find_landmarks(grid, search.layers)
    if landmarks.marks_behind_walls():  # the floor that such a mark is on is part of the maze
        raise Misfit(_MARGIN_OR_FLOOR)
    runs_door_to_door = has_two_doors and all(landmarks.door_at(x.box) for x in landmarks.marks)
    if search.ends and not runs_door_to_door:
        # The crop may have removed the real outer wall: if no other wall touches it, it looks like
        # a frame line. So prefer the grid of all the dark pixels, if there is one.
        outer = cropping.walls_box(search.layers.grey)
        if box != outer:
            with suppress(Misfit):
                return _walled_grid(search, outer)
    return grid


def _check_not_in_plot_frame(grid: PictureGrid, search: _Search) -> None:
    """Refuse a large maze of thin walls if its outer wall is unbroken and touches no other wall."""
    if search.cell_size or not grid.axes.across.has_thin_lines or min(grid.shape) < _MIN_PLOT_SIDE:
        return
    if not grid.doors and cropping.inside_frame_line(search.layers.grey, grid.box):
        raise AmbiguousGrid("its outer line touches no wall, so it may be the frame of a plot")


def _is_bare_outline(grid: PictureGrid, layers: Layers) -> bool:
    """Whether the only wall is a faint, unbroken line, which is how an empty floor is drawn."""
    darkest, lightest = extrema(layers.grey)
    is_faint = lightest - darkest < 2 * MIN_CONTRAST
    return is_faint and not grid.doors and WALL not in _between_rooms(grid)


def _unwalled_grid(search: _Search, box: Box, is_outlined: bool = False) -> PictureGrid:
    """The grid of a maze with no outer wall. `is_outlined` says that a faint line bounds it."""
    marks = search.layers.marks
    if not is_outlined and any(box.gap(Box.at(mark.box.center)) >= 0 for mark in marks):
        raise Misfit(_NO_FRAME)
    grid = _best_grid(search, box, may_be_unwalled=True)
    if not search.cell_size and not any(WALL in row for row in grid.rows):
        raise Misfit(_NO_WALLS)
    _check_not_in_plot_frame(grid, search)
    if not is_outlined and not _shows_its_extent(grid, search):
        raise Misfit(_MARGIN_OR_FLOOR)
    # An end that lies outside an outer wall shows that the floor there is part of the maze.
    enclosed = enclosed_grid(grid, search.ends)
    if search.ends and not any(map(enclosed.is_outside, search.ends)):
        return enclosed
    return as_rectangle(grid)


def _shows_its_extent(grid: PictureGrid, search: _Search) -> bool:
    """Whether it is clear where an unwalled grid ends, though a margin looks like open cells."""
    grey = search.layers.grey
    marked_cells = [Box.at(grid.cell_at(mark.box.center)) for mark in search.layers.marks]
    used_cells = Box.around([extent(grid.mask(WALL)), *marked_cells])
    if len(marked_cells) == 2 and Box.around(marked_cells) == used_cells:
        # The marks are in opposite corners, so the grid must end at them.
        return used_cells.size == grid.shape[::-1]
    margins = [abs(side - edge) for side, edge in zip(grid.box, whole(grey), strict=True)]
    if max(margins) >= grid.pitch - 0.5:  # there is room for another cell
        return False
    walls = cropping.walls_box(grey)
    walls_reach_a_side = any(side == edge for side, edge in zip(grid.box, walls, strict=True))
    is_of_given_size = grid.pitch == search.cell_size and not grid.axes.across.line
    return walls_reach_a_side or is_of_given_size


def _best_grid(search: _Search, box: Box, may_be_unwalled: bool) -> PictureGrid:
    """The one grid that explains a crop. It needs an outer wall, unless `may_be_unwalled`."""
    layers = search.layers
    dark = darkness(layers.grey.crop(box))
    colored = layers.removed_color.crop(box) if layers.removed_color else Image.new("L", box.size)
    has_blurred_color = layers.removed_color is not None and dark.getcolors(2) is None
    # Where colour may hide a wall, or look like one.
    near_color = grown(colored, FRINGE) if has_blurred_color else colored
    proposals = _proposals(search, dark, near_color, may_be_unwalled)

    best = None
    min_evidence = -math.inf  # what a second grid needs, to put the best one in doubt
    reasons = []
    for tried, (evidence, axes) in enumerate(proposals):
        if evidence < min_evidence or (tried == _MAX_MISFITS and not best):
            break
        if best and _is_same_or_finer((axes.down.cells, axes.across.cells), best.shape):
            continue
        if not best and has_blurred_color and axes.across.step < _MIN_BLURRED_CELL:
            # These cells are too small to check. If the grid is probably right, refuse the picture,
            # so that a less likely grid is not accepted instead.
            if evidence > 2 * DECISIVE_EVIDENCE:
                raise AmbiguousGrid("its colours run over cells this small")
            break
        try:
            grid = PictureGrid(checked_cells(dark, near_color, axes), box, axes)
            _check_plausible(grid, search, may_be_unwalled)
        except Misfit as misfit:
            if axes.across.pitch > MIN_RELIABLE_CELL:
                reasons.append(str(misfit))
            continue
        _check_not_ambiguous(grid, evidence, best, search)
        best = grid
        min_evidence = (
            min(each.evidence for each in proposals if each.axes == axes) - DECISIVE_EVIDENCE
        )
    if not best:
        raise Misfit(reasons[0] if reasons else _UNEVEN)
    return best


def _check_not_ambiguous(
    grid: PictureGrid, evidence: float, earlier: PictureGrid | None, search: _Search
) -> None:
    """A grid that passes must be the first to pass, and must not fit merely by chance."""
    if earlier:
        shapes = (f"{rows} x {cols}" for rows, cols in (earlier.shape, grid.shape))
        raise AmbiguousGrid(f"it could be {' or '.join(shapes)} cells")
    if (
        not search.cell_size
        and grid.pitch >= MIN_RELIABLE_CELL
        and evidence < 2 * DECISIVE_EVIDENCE
    ):
        raise AmbiguousGrid("it has too few walls to show the size of its cells")


def _proposals(
    search: _Search, dark: Image.Image, near_color: Image.Image, may_be_unwalled: bool
) -> list[Proposal]:
    """The grids to check, with the most evidence first."""
    proposals = set(propose(*profiles(dark), search.cell_size, may_be_unwalled))
    if search.layers.removed_color:
        # Colour may cut a wall short, so also try without the edges that are next to colour.
        across, down = profiles(dark, hidden=grown(near_color, 1))
        proposals.update(propose(across, down, search.cell_size, may_be_unwalled))
    return sorted(proposals, reverse=True)


def _is_same_or_finer(shape: tuple[int, int], other: tuple[int, int]) -> bool:
    return shape == other or math.prod(shape) >= _SUBDIVISION_RATIO**2 * math.prod(other)


def _check_plausible(grid: PictureGrid, search: _Search, may_be_unwalled: bool) -> None:
    """Refuse a grid that explains the pixels, but does not look like a maze."""
    if grid.axes.across.line:
        _check_rooms(grid)
    elif not search.cell_size:
        _check_not_too_fine(grid, search.layers, may_be_unwalled)
        if may_be_unwalled:
            _check_marks_are_cells(grid, search.layers)


def _check_not_too_fine(grid: PictureGrid, layers: Layers, may_be_unwalled: bool) -> None:
    """A grid that is too fine explains the pixels too, but has no passage that is one cell wide."""
    # The length of each run of equal rows. In a grid that is too fine, every row is repeated.
    repeats = [len(list(equal_rows)) for _, equal_rows in groupby(grid.rows)]
    if may_be_unwalled:
        marks_are_cells = all(mark.box.size == (grid.pitch, grid.pitch) for mark in layers.marks)
        scale_is_clear = len(layers.marks) > 1 and (marks_are_cells or 1 in repeats)
        min_narrow_share = NARROW_SHARE
    else:
        # A cave may have no narrow passage, but most of its rows differ from the row before. More
        # must differ if the picture was rescaled. Then a maze of thin walls can also fit a wrong
        # grid, with three blocks for each room and its wall.
        min_distinct_share = 3 / 4 if grid.pitch % 1 else 1 / 2
        rows = len(grid.rows)
        has_distinct_rows = rows >= _MIN_FRAME and len(repeats) > min_distinct_share * rows
        scale_is_clear = grid.pitch >= MIN_RELIABLE_CELL and has_distinct_rows
        min_narrow_share = _NARROW_SHARE_IF_WALLED
    if not scale_is_clear and narrow_share(grid) < min_narrow_share:
        raise Misfit(_UNEVEN)


def _check_marks_are_cells(grid: PictureGrid, layers: Layers) -> None:
    max_offset = 1.5 + grid.pitch / 8  # pixels
    for mark in layers.marks:
        offset = grid.distance(grid.cell_at(mark.box.center), mark.box)
        if grid.covers_several_cells(mark.box) or offset > max_offset:
            raise Misfit("its marks are not in the middle of its cells")


def _check_rooms(grid: PictureGrid) -> None:
    """Refuse thin walls that are really graph paper, or that belong to a grid of larger rooms."""
    between_rooms = _between_rooms(grid)
    if between_rooms and OPEN not in between_rooms:
        raise Misfit("every room is shut")
    thinner, thicker = sorted(axis.line for axis in grid.axes)
    if thicker > 2 * thinner:
        raise Misfit(_UNEVEN)
    if min(grid.shape) > 3 and (WALL not in between_rooms or narrow_share(grid) < NARROW_SHARE):
        raise Misfit("its walls are further apart than its cells")


def _between_rooms(grid: PictureGrid) -> bytes:
    """The cells that lie between two rooms, in a grid with thin walls."""
    beside = (row[2:-1:2] for row in grid.rows[1:-1:2])
    below = (row[1:-1:2] for row in grid.rows[2:-1:2])
    return b"".join([*beside, *below])
