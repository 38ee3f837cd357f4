"""Find the grid of a picture: try each place and spacing, and keep the first that explains it."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from PIL import Image

from ratmaze._core.grid import OPEN, WALL
from ratmaze._formats.picture import lattices
from ratmaze._formats.picture.cropping import is_framed, outlined_box, walls_box
from ratmaze._formats.picture.edges import Profile, profiles
from ratmaze._formats.picture.grid_check import Cells, Misfit, read_cells
from ratmaze._formats.picture.lattices import Axes, is_clear
from ratmaze._formats.picture.paint import Layers
from ratmaze._formats.picture.picture_grid import (
    NARROW_SHARE,
    PictureGrid,
    border,
    door_count,
    has_frame,
    narrow_share,
)
from ratmaze._formats.picture.pixels import Box, whole
from ratmaze._formats.picture.tones import darkness, ink

_RULED_TRIES = 3
_LEAST_FRAME = 5  # cells a side; a smaller ring of wall may be an obstacle on an open floor
_NARROW_IF_FRAMED = 0.005  # with a frame to show that it is a maze, fewer narrow passages will do

_NO_FRAME = "its walls have no four corners with a frame between them"
_UNEVEN = "its walls are not on an even grid"
_MARGIN_OR_FLOOR = "nothing shows whether its margin is part of the maze"


class _View(NamedTuple):
    """The part of a picture that may be its maze."""

    box: Box
    dark: Image.Image
    painted: Image.Image | None
    profiles: list[Profile]

    @classmethod
    def of(cls, layers: Layers, box: Box) -> "_View":
        dark, painted = darkness(layers.grey.crop(box)), layers.painted and layers.painted.crop(box)
        return cls(box, dark, painted, profiles(dark, None if layers.walls_on_top else painted))

    def read(self, axes: Axes) -> Cells:
        return read_cells(self.dark, self.painted, axes)


def find_grid(layers: Layers, size: int | None, has_ends: bool) -> PictureGrid:
    """Without a cell size or ends to go by, only a frame of wall shows that this is a maze."""
    view, picture = _View.of(layers, walls_box(layers.grey)), whole(layers.grey)
    outline = outlined_box(layers.grey, layers.painted)
    attempts: list[Callable[[], PictureGrid]] = [
        partial(_framed_grid, layers, view, size, outline or picture)
    ]
    if layers.painted:
        attempts.append(partial(_grid_by_all_edges, layers, view, size, outline or picture))
    if outline and (size or has_ends):
        attempts.insert(0, lambda: _unframed_grid(layers, _View.of(layers, outline), size))
    elif size or has_ends:
        marked = Box.around([view.box, *(mark.box for mark in layers.marks)])
        boxes = dict.fromkeys([view.box, marked, picture])
        attempts += [partial(_open_grid, layers, view, box, size) for box in boxes]
    reasons = []
    for attempt in attempts:
        try:
            return attempt()
        except Misfit as misfit:
            reasons.append(str(misfit))
    raise Misfit(next((x for x in reasons if x not in (_NO_FRAME, _UNEVEN)), reasons[-1]))


def _open_grid(layers: Layers, walls: _View, box: Box, size: int | None) -> PictureGrid:
    """With no frame and no outline, a margin looks like open cells, and they look like a margin."""
    if any(box.gap(Box.at(mark.box.centre)) >= 0 for mark in layers.marks):
        raise Misfit(_NO_FRAME)
    grid = _unframed_grid(layers, walls if box == walls.box else _View.of(layers, box), size)
    marked = [Box.at(grid.cell_at(mark.box.centre)) for mark in layers.marks]
    cornered = len(marked) == 2 and Box.around(marked).size == grid.shape[::-1]
    roomy = max(_margins(box, whole(layers.grey))) >= grid.pitch - 0.5
    bare = WALL not in b"".join(border(grid.rows)) and grid.pitch != size
    # The box round marks that spill out of their cells is larger than the maze.
    by_marks = box not in (walls.box, whole(layers.grey))
    spilled = by_marks and any(grid.is_vague(mark.box) for mark in layers.marks)
    # The picture's edge is no outer wall of a maze that has one of its own.
    framed_twice = grid.axes[0].line and box != walls.box and is_framed(walls.dark)
    if spilled or framed_twice or ((roomy or bare) and not cornered):
        raise Misfit(_MARGIN_OR_FLOOR)
    return grid


def _framed_grid(layers: Layers, view: _View, size: int | None, picture: Box) -> PictureGrid:
    across, down = view.profiles
    if size:
        grid = _first_fit(view, lattices.of_size(across, down, size, open_ended=False))
    elif not across.edges and not down.edges:
        raise Misfit(_NO_FRAME)
    else:
        grid = _ruled_grid(view) or _first_fit(view, lattices.framed(across, down))
        # Paint that notches the walls makes a few narrow places of its own.
        _check_scale(grid, NARROW_SHARE if view.painted else _NARROW_IF_FRAMED)
    if not has_frame(grid.rows) or not any(OPEN in row for row in grid.rows):
        raise Misfit(_NO_FRAME)
    if min(grid.shape) < _LEAST_FRAME or lattices.have_few_edges(across, down):
        margins = _margins(grid.box, picture)
        in_cells = max(margins) and not any(margin % grid.pitch for margin in margins)
        middles = (Box.at(mark.box.centre).grown(1).clipped(mark.box) for mark in layers.marks)
        marked_outside = any(grid.box.gap(middle) >= 0 for middle in middles)
        if marked_outside or (in_cells and door_count(grid.rows) != 2):
            raise Misfit(_MARGIN_OR_FLOOR)
    return grid


def _grid_by_all_edges(layers: Layers, view: _View, size: int | None, picture: Box) -> PictureGrid:
    """In a tiny maze, the only edges that show the grid may be those beside paint."""
    grid = _framed_grid(layers, view._replace(profiles=profiles(view.dark)), size, picture)
    if not is_clear(grid.axes):  # these are only the pixels of walls that the paint has notched
        raise Misfit(_UNEVEN)
    return grid


def _unframed_grid(layers: Layers, view: _View, size: int | None) -> PictureGrid:
    across, down = view.profiles
    if size:
        return _first_fit(view, lattices.of_size(across, down, size, open_ended=True))
    grid = _ruled_grid(view) or _first_fit(view, lattices.unframed(across, down))
    if len(layers.marks) < 2:
        _check_scale(grid, NARROW_SHARE)
    if not any(WALL in row for row in grid.rows):
        raise Misfit("it has no walls")
    for mark in layers.marks:  # a few walls may fit a grid that is coarser than the true one
        centre = mark.box.centre
        if grid.is_vague(mark.box):
            raise Misfit(_UNEVEN)
        if math.dist(centre, grid.pixel_of(grid.cell_at(centre))) > 1.5 + grid.pitch / 8:
            raise Misfit("its marks are not in the middle of its cells")
    return grid


def _ruled_grid(view: _View) -> PictureGrid | None:
    """Blocks with grid lines between them, which would otherwise pass for finer walls."""
    across, down = view.profiles
    fitting = lattices.square_blocks(across, down, exact=False)
    for axes in islice(fitting, _RULED_TRIES):
        means = view.dark.resize((axes[0].parts, axes[1].parts), Image.Resampling.BOX)
        if not ink(means).getbbox():
            continue  # lines with no blocks among them are thin walls
        try:
            rows, ruled = view.read(axes)
        except Misfit:
            continue
        return PictureGrid(rows, view.box, axes) if ruled else None
    return None


def _first_fit(view: _View, proposed: Iterator[Axes]) -> PictureGrid:
    reasons = []
    for axes in proposed:
        try:
            grid = PictureGrid(view.read(axes).rows, view.box, axes)
            if axes[0].line:
                _check_lines(grid)
        except Misfit as misfit:
            reasons.append(misfit if is_clear(axes) else Misfit(_UNEVEN))
        else:
            return grid
    raise reasons[-1] if reasons else Misfit(_UNEVEN)


def _check_lines(grid: PictureGrid) -> None:
    """Refuse thin walls that are only graph paper, or that lie on a coarser grid than this."""
    rows = grid.rows
    level = [row[1::2] for row in rows[::2]]
    rooms, cols = b"".join(rows[1::2]), grid.shape[1]
    upright = [rooms[col::cols] for col in range(0, cols, 2)]
    inner = b"".join(level[1:-1] + upright[1:-1])
    if inner and OPEN not in inner:
        raise Misfit("every room is shut")
    if min(axis.parts for axis in grid.axes) > 1 and WALL not in inner:
        raise Misfit("it has no walls between its rooms")
    used = (index for lines in (level, upright) for index, x in enumerate(lines) if WALL in x)
    if math.gcd(*used) != 1:
        raise Misfit("its walls are further apart than its cells")


def _check_scale(grid: PictureGrid, least_narrow: float) -> None:
    """Any picture fits a cell a pixel, but a maze drawn that way has passages one cell wide."""
    across, down = grid.axes
    oblong = abs(across.pitch - down.pitch) >= 0.5
    if not is_clear(grid.axes) and (oblong or narrow_share(grid) < least_narrow):
        raise Misfit(_UNEVEN)


def _margins(box: Box, picture: Box) -> list[int]:
    return [abs(inner - outer) for inner, outer in zip(box, picture, strict=True)]
