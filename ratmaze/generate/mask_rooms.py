"""The rooms that a mask keeps, and the corridors that connect them."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ratmaze._core.grid import split
from ratmaze._core.packing import as_dense, rows_of_shape
from ratmaze._guards.checks import show
from ratmaze._maze_options import Rows
from ratmaze.analysis.connectivity import regions
from ratmaze.cells import CellSet
from ratmaze.errors import MazeTypeError, MazeValueError
from ratmaze.generate.mask_pictures import dark_rooms
from ratmaze.generate.union_find import union
from ratmaze.maze import Maze

if TYPE_CHECKING:
    import PIL.Image

Mask: TypeAlias = "Rows | PIL.Image.Image"

# A speck is a tiny component, such as the tip of a shape that broke off when a picture was scaled.
_MAX_SPECK_ROOMS = 3
_NONE = -1


def rooms_inside(mask: Mask, rows: int, cols: int) -> bytes:
    """A byte for each room in reading order: 1 if it is in the maze. Those rooms are connected."""
    pillow = sys.modules.get("PIL.Image")  # if it was never imported, the mask is not an image
    is_picture = pillow is not None and isinstance(mask, pillow.Image)
    read_rooms = dark_rooms if is_picture else _true_rooms
    inside = bytearray(read_rooms(mask, rows, cols))
    if not any(inside):
        raise _empty_mask_error(is_picture, rows, cols)
    components = regions(Maze(split(inside, cols), wall=0))  # the largest is first
    speck_rooms = [room for part in components if len(part) <= _MAX_SPECK_ROOMS for room in part]
    # Specks are dropped only if the largest component has more rooms than all of them together.
    if is_picture and len(components[0]) > max(_MAX_SPECK_ROOMS, len(speck_rooms)):
        for row, col in speck_rooms:
            inside[row * cols + col] = 0
        components = [part for part in components if len(part) > _MAX_SPECK_ROOMS]
    if len(components) > 1:
        for room in _corridors(components, rows, cols):
            inside[room] = 1
    return bytes(inside)


def _empty_mask_error(is_picture: bool, rows: int, cols: int) -> MazeValueError:
    if not is_picture:
        return MazeValueError("the mask has no true value, so the maze would have no rooms")
    return MazeValueError(
        f"the mask has no dark part at {rows} x {cols} rooms, so the maze would be empty; "
        "if it is an outline, fill the shape with a dark colour"
    )


def _true_rooms(mask: Any, rows: int, cols: int) -> bytes:
    """A byte for each room of a mask that is given as rows: 1 if its value is true."""
    expectation = f"the maze has {rows} x {cols} rooms; give it one value for each room"
    mask_rows = rows_of_shape("mask", as_dense("mask", mask), rows, cols, expectation)
    values = list(chain.from_iterable(mask_rows))
    # A string or a list would count as true, whatever it holds.
    iterable_types = tuple(each for each in set(map(type, values)) if issubclass(each, Iterable))
    if iterable_types:
        index = next(i for i, value in enumerate(values) if isinstance(value, iterable_types))
        raise MazeTypeError(
            f"room {divmod(index, cols)} of the mask is {show(values[index])}; use true or false"
        )
    return bytes(map(bool, values))


class _Voronoi(NamedTuple):
    """The result of one breadth-first search from all components. Each list is indexed by room."""

    #: The number of the nearest component.
    owners: list[int]
    #: The distance to it.
    steps: list[int]
    #: The next room toward it.
    parents: list[int]
    #: (length, room, neighbor) for each two neighboring rooms that have different owners. The
    #: length is that of the corridor that would join their owners through them.
    meetings: list[tuple[int, int, int]]


def _corridors(components: Sequence[CellSet], rows: int, cols: int) -> Iterator[int]:
    """The rooms of short corridors that connect the components.

    This is K. Mehlhorn's approximation of a Steiner tree. Wherever the areas nearest to two
    components meet, there is a possible corridor, and Kruskal's algorithm picks among those.
    """
    voronoi = _voronoi_of(components, rows, cols)
    sets = list(range(len(components)))
    for _, one, other in sorted(voronoi.meetings):
        if union(sets, voronoi.owners[one], voronoi.owners[other]):
            for room in one, other:
                while voronoi.steps[room]:
                    yield room
                    room = voronoi.parents[room]


def _voronoi_of(components: Sequence[CellSet], rows: int, cols: int) -> _Voronoi:
    owners = [_NONE] * (rows * cols)
    steps = [0] * (rows * cols)
    parents = [_NONE] * (rows * cols)
    meetings = []
    for number, component in enumerate(components):
        for row, col in component:
            owners[row * cols + col] = number
    queue = [room for room, owner in enumerate(owners) if owner != _NONE]
    for room in queue:
        col = room % cols
        left = room - 1 if col > 0 else _NONE
        right = room + 1 if col < cols - 1 else _NONE
        for neighbor in room - cols, room + cols, left, right:
            if not 0 <= neighbor < len(owners) or owners[neighbor] == owners[room]:
                continue
            if owners[neighbor] == _NONE:
                owners[neighbor] = owners[room]
                steps[neighbor] = steps[room] + 1
                parents[neighbor] = room
                queue.append(neighbor)
            else:
                meetings.append((steps[room] + steps[neighbor], room, neighbor))
    return _Voronoi(owners, steps, parents, meetings)
