"""Which rooms a mask keeps."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeAlias

from ratmaze._core.grid import split
from ratmaze._core.packing import as_dense, row_batches
from ratmaze._guards.checks import show
from ratmaze.analysis.connectivity import regions
from ratmaze.cells import CellSet
from ratmaze.errors import MazeTypeError, MazeValueError
from ratmaze.generate.mask_pictures import _dark_rooms
from ratmaze.generate.union_find import join
from ratmaze.maze import Maze, Rows

if TYPE_CHECKING:
    import PIL.Image

Mask: TypeAlias = "Rows | PIL.Image.Image"

_LARGEST_CRUMB = 3  # the rooms that scaling may break off the tip of a shape


def rooms_inside(mask: Mask, rows: int, cols: int) -> bytes:
    """A byte for each room in reading order, 1 where the mask keeps it; those are all joined."""
    pillow = sys.modules.get("PIL.Image")  # without it, the mask cannot be an image
    is_picture = pillow is not None and isinstance(mask, pillow.Image)
    inside = bytearray((_dark_rooms if is_picture else _true_rooms)(mask, rows, cols))
    if not any(inside):
        cause = f"has no dark part at {rows} x {cols} rooms" if is_picture else "is true nowhere"
        advice = "; if it is an outline, fill the shape with a dark colour" * is_picture
        raise MazeValueError(f"the mask {cause}, so the maze would have no room{advice}")
    pieces = regions(Maze(split(inside, cols), wall=0))
    crumbs = list(chain.from_iterable(x for x in pieces if len(x) <= _LARGEST_CRUMB))
    if is_picture and len(pieces[0]) > max(_LARGEST_CRUMB, len(crumbs)):
        for row, col in crumbs:
            inside[row * cols + col] = 0
        pieces = [piece for piece in pieces if len(piece) > _LARGEST_CRUMB]
    if len(pieces) > 1:
        for room in _corridors(pieces, rows, cols):
            inside[room] = 1
    return bytes(inside)


def _corridors(pieces: Sequence[CellSet], rows: int, cols: int) -> Iterator[int]:
    """The rooms of the shortest corridors that join the pieces.

    All pieces spread at once. Where two meet there is a corridor, and Kruskal's rule picks among
    those: K. Mehlhorn's method for a Steiner tree.
    """
    owners, steps, behind = ([-1] * (rows * cols) for _ in range(3))
    for number, piece in enumerate(pieces):
        for row, col in piece:
            owners[row * cols + col], steps[row * cols + col] = number, 0
    reached, meetings = [room for room, owner in enumerate(owners) if owner >= 0], []
    for room in reached:
        col = room % cols
        for beside in room - cols, room + cols, room - (col > 0), room + (col < cols - 1):
            if not 0 <= beside < len(owners) or owners[beside] == owners[room]:
                continue
            if owners[beside] < 0:
                owners[beside], steps[beside], behind[beside] = owners[room], steps[room] + 1, room
                reached.append(beside)
            else:
                meetings.append((steps[room] + steps[beside], room, beside))
    leaders = list(range(len(pieces)))
    for _, one, other in sorted(meetings):
        if join(leaders, owners[one], owners[other]):
            for room in one, other:
                while steps[room]:
                    yield room
                    room = behind[room]


def _true_rooms(mask: Any, rows: int, cols: int) -> bytes:
    width, batches = row_batches("mask", as_dense("mask", mask))
    values = list(chain.from_iterable(chain.from_iterable(batches)))
    if (len(values), width) != (rows * cols, cols):
        raise MazeValueError(
            f"the mask is {len(values) // width} x {width}, but the maze has {rows} x {cols} "
            "rooms; give it one value for each room"
        )
    if nested := tuple(kind for kind in set(map(type, values)) if issubclass(kind, Iterable)):
        place = next(place for place, value in enumerate(values) if isinstance(value, nested))
        raise MazeTypeError(
            f"room {divmod(place, cols)} of the mask is {show(values[place])}; use true or false"
        )
    return bytes(map(bool, values))
