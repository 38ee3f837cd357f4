"""Where the ends go."""

from collections.abc import Callable, Collection
from itertools import repeat
from random import Random
from typing import Literal, TypeAlias

from ratmaze._core.grid import EXPLORED, OPEN, Grid
from ratmaze._core.moves import Moves
from ratmaze._search.waves import waves
from ratmaze.errors import MazeValueError, option

Ends: TypeAlias = Literal["corners", "farthest", "opposite", "random"]
#: Rooms, each with the wall of it that may become a door.
Side: TypeAlias = dict[int, int]
# A shape's top is the top quarter of its height, and so on. Beyond that, a door that faces up
# could be right beside one that faces down.
_DEPTH_OF_A_SIDE = 0.25


def _corner_ends(grid: Grid, _rng: Random) -> list[int]:
    return [grid.cells.find(OPEN) - grid.width, grid.cells.rfind(OPEN) + grid.width]


def _farthest_ends(grid: Grid, rng: Random) -> list[int]:
    """In a tree, the farthest from anywhere is one of the farthest pair, and leads to the other."""
    top, bottom, left, right = _sides(grid)
    upright = bottom | top
    # In an inner corner of a shape, two doors would open onto the same spot.
    taken = {2 * door - room for room, door in upright.items()}
    doors = {room: door for room, door in (right | left).items() if 2 * door - room not in taken}
    doors |= upright
    if len(doors) == 1:
        return _corner_ends(grid, rng)
    one = farthest(doors, steps_to(doors, grid, grid.cells.find(OPEN)))
    other = farthest(doors, steps_to(doors, grid, one))
    return sorted([doors[one], doors[other]])


def _opposite_ends(grid: Grid, _rng: Random) -> list[int]:
    """In a tree, one of a side's two farthest-apart rooms is its farthest from any other room."""
    top, bottom, left, right = _sides(grid)
    axes = [
        _outermost(top, bottom, lambda room: room // grid.width),
        _outermost(left, right, lambda room: room % grid.width),
    ]
    if grid.cols > grid.rows:
        axes.reverse()  # of two ways that are equally long, take the one along the longer side
    from_anywhere, ways = steps_to(top | left, grid, grid.cells.find(OPEN)), []
    for near, far in axes:
        steps = from_anywhere
        for _ in range(2):  # the first of those two rooms leads to the second
            steps = steps_to(near | far, grid, first := farthest(near, steps))
            last = farthest(far, steps)
            ways.append((steps[last], near[first], far[last]))
    return sorted(max(ways, key=lambda way: way[0])[1:])


def _random_ends(grid: Grid, rng: Random) -> list[int]:
    if grid.cells.count(OPEN) == 1:
        raise MazeValueError(
            f"{option('ends', 'random')} needs two rooms, and this maze has only one"
        )
    room_cols, rooms = grid.cols // 2, (grid.rows // 2) * (grid.cols // 2)
    chosen: list[int] = []
    while len(chosen) < 2:
        row, col = divmod(int(rng.random() * rooms), room_cols)
        room = grid.cell(2 * row + 1, 2 * col + 1)
        if grid.cells[room] == OPEN and room not in chosen:
            chosen.append(room)
    return chosen


def _sides(grid: Grid) -> list[Side]:
    """The rooms that are first in view from the top, the bottom, the left and the right."""
    cells, width = grid.cells, grid.width
    first, end = grid.cell(1, 1), grid.cell(grid.rows - 1, 0)
    columns = [range(room, end, 2 * width) for room in range(first, first + grid.cols - 1, 2)]
    rows = [range(room, room + grid.cols - 1, 2) for room in columns[0]]
    sides: list[Side] = []
    for lines, step in (columns, width), (rows, 1):
        sides += {}, {}
        for line in lines:
            if OPEN in (rooms := cells[line.start : line.stop : line.step]):
                near, far = line[rooms.find(OPEN)], line[rooms.rfind(OPEN)]
                sides[-2][near], sides[-1][far] = near - step, far + step
    return sides


def _outermost(near: Side, far: Side, place: Callable[[int], int]) -> tuple[Side, Side]:
    least, most = min(map(place, near)), max(map(place, far))
    depth = (most - least) * _DEPTH_OF_A_SIDE
    return (
        {room: door for room, door in near.items() if place(room) <= least + depth},
        {room: door for room, door in far.items() if place(room) >= most - depth},
    )


def steps_to(cells: Collection[int], grid: Grid, source: int) -> dict[int, int]:
    """The steps to each of some cells. A map of all cells would take ten times the memory."""
    spreading = waves(Moves(grid), bytearray(grid.cells), [source], repeat(EXPLORED))
    return {cell: steps for steps, wave in enumerate(spreading) for cell in wave if cell in cells}


def farthest(cells: Collection[int], steps: dict[int, int]) -> int:
    """Of cells that tie, it is the first in reading order."""
    return max(sorted(cells), key=steps.__getitem__)


ENDS = {
    "corners": _corner_ends,
    "farthest": _farthest_ends,
    "opposite": _opposite_ends,
    "random": _random_ends,
}
