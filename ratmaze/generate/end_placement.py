"""Where the start and the goal of a perfect maze go.

Each function in `ENDS` takes the carved grid, and returns the cells of the start and the goal.
A door always has a clear line to the edge of the grid, so it never opens into a hole of a mask.
"""

from collections.abc import Callable, Collection, Iterable
from itertools import repeat
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from ratmaze._core.grid import EXPLORED, OPEN, Grid
from ratmaze._core.moves import Moves
from ratmaze._search.waves import waves
from ratmaze.errors import MazeValueError, option

Ends: TypeAlias = Literal["corners", "farthest", "opposite", "random"]

#: Maps each room along one side of the maze to the wall that may become its door.
_SideDoors: TypeAlias = dict[int, int]

# For opposite ends, the top of a shape is the top quarter of its height, and so on. Deeper than
# that, a door that faces up could be right beside one that faces down.
_SIDE_DEPTH = 0.25


class _Sides(NamedTuple):
    top: _SideDoors
    bottom: _SideDoors
    left: _SideDoors
    right: _SideDoors


def _corner_ends(grid: Grid, _rng: Random) -> list[int]:
    return [grid.cells.find(OPEN) - grid.width, grid.cells.rfind(OPEN) + grid.width]


def _farthest_ends(grid: Grid, rng: Random) -> list[int]:
    """The two doors with the longest path. Like the diameter of a tree, this takes two searches.

    The door that is farthest from any room is one of the two, and the other is farthest from it.
    """
    sides = _sides(grid)
    vertical = sides.bottom | sides.top
    # In an inner corner of a shape, two doors would open onto the same cell outside.
    used_outside = {_cell_outside(room, door) for room, door in vertical.items()}
    doors = {
        room: door
        for room, door in (sides.right | sides.left).items()
        if _cell_outside(room, door) not in used_outside
    }
    doors |= vertical
    if len(doors) == 1:
        return _corner_ends(grid, rng)
    one = farthest(doors, steps_to(doors, grid, grid.cells.find(OPEN)))
    other = farthest(doors, steps_to(doors, grid, one))
    return sorted([doors[one], doors[other]])


def _cell_outside(room: int, door: int) -> int:
    """The cell on the other side of a room's door."""
    return door + (door - room)


def _opposite_ends(grid: Grid, _rng: Random) -> list[int]:
    """The two doors on opposite sides with the longest path.

    Take the two rooms of a side that are farthest apart. In a tree, one of them is the farthest
    room of that side from any other room, so only those two need a search.
    """
    sides = _sides(grid)
    side_pairs = [
        _outermost(sides.top, sides.bottom, lambda room: room // grid.width),
        _outermost(sides.left, sides.right, lambda room: room % grid.width),
    ]
    if grid.cols > grid.rows:
        side_pairs.reverse()  # of two equally long paths, prefer the one along the longer side
    from_any_room = steps_to(sides.top | sides.left, grid, grid.cells.find(OPEN))
    max_steps = -1
    doors = []
    for side, opposite in side_pairs:
        steps = from_any_room
        for _ in range(2):  # the search from the first of the two rooms finds the second
            room = farthest(side, steps)
            steps = steps_to(side | opposite, grid, room)
            opposite_room = farthest(opposite, steps)
            if steps[opposite_room] > max_steps:
                max_steps = steps[opposite_room]
                doors = [side[room], opposite[opposite_room]]
    return sorted(doors)


def _random_ends(grid: Grid, rng: Random) -> list[int]:
    if grid.cells.count(OPEN) == 1:
        raise MazeValueError(
            f"{option('ends', 'random')} needs two rooms, and this maze has only one"
        )
    room_cols = grid.cols // 2
    room_count = (grid.rows // 2) * room_cols
    chosen: list[int] = []
    while len(chosen) < 2:
        row, col = divmod(int(rng.random() * room_count), room_cols)
        room = grid.cell(2 * row + 1, 2 * col + 1)
        if grid.cells[room] == OPEN and room not in chosen:
            chosen.append(room)
    return chosen


def _sides(grid: Grid) -> _Sides:
    """The rooms that can be seen from outside, looking in from each of the four sides."""
    first = grid.cell(1, 1)
    end = grid.cell(grid.rows - 1, 0)
    columns = [range(room, end, 2 * grid.width) for room in range(first, first + grid.cols - 1, 2)]
    rows = [range(room, room + grid.cols - 1, 2) for room in columns[0]]
    top, bottom = _first_and_last_rooms(grid, columns, grid.width)
    left, right = _first_and_last_rooms(grid, rows, 1)
    return _Sides(top, bottom, left, right)


def _first_and_last_rooms(
    grid: Grid,
    lines: Iterable[range],
    offset: int,
) -> tuple[_SideDoors, _SideDoors]:
    """The first and the last open room of each line. `offset` leads one cell along the lines."""
    firsts: _SideDoors = {}
    lasts: _SideDoors = {}
    for line in lines:
        rooms = grid.cells[line.start : line.stop : line.step]
        if OPEN in rooms:
            first = line[rooms.find(OPEN)]
            last = line[rooms.rfind(OPEN)]
            firsts[first] = first - offset
            lasts[last] = last + offset
    return firsts, lasts


def _outermost(
    low: _SideDoors, high: _SideDoors, coordinate: Callable[[int], int]
) -> tuple[_SideDoors, _SideDoors]:
    """Two opposite sides, each cut down to the rooms within `_SIDE_DEPTH` of its extreme."""
    lowest = min(map(coordinate, low))
    highest = max(map(coordinate, high))
    depth = (highest - lowest) * _SIDE_DEPTH
    return (
        {room: door for room, door in low.items() if coordinate(room) <= lowest + depth},
        {room: door for room, door in high.items() if coordinate(room) >= highest - depth},
    )


def steps_to(targets: Collection[int], grid: Grid, source: int) -> dict[int, int]:
    """The steps from `source` to each target. Keeping all cells would take ten times the memory."""
    layers = waves(Moves(grid), bytearray(grid.cells), [source], repeat(EXPLORED))
    return {cell: steps for steps, layer in enumerate(layers) for cell in layer if cell in targets}


def farthest(cells: Collection[int], steps: dict[int, int]) -> int:
    """The cell with the most steps; of several, the first in reading order."""
    return max(sorted(cells), key=steps.__getitem__)


ENDS = {
    "corners": _corner_ends,
    "farthest": _farthest_ends,
    "opposite": _opposite_ends,
    "random": _random_ends,
}
