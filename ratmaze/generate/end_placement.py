"""Where the start and the goal of a perfect maze go.

Each function in `ENDS` takes the carved grid, and returns the cells of the start and the goal.
A *door* is a wall beside a room that is opened to become the start or the goal. No room lies
between a door and the edge of the grid, so a door never opens into a hole of a mask.
"""

from collections.abc import Callable, Collection, Iterable
from itertools import repeat
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from ratmaze._core.grid import EXPLORED, OPEN, Grid
from ratmaze._core.moves import Moves
from ratmaze._search.breadth_first import breadth_first_layers
from ratmaze.errors import MazeValueError, option

Ends: TypeAlias = Literal["corners", "farthest", "opposite", "random"]

#: Maps each room along one side of the maze to the wall that may become its door.
_SideDoors: TypeAlias = dict[int, int]

# With ends="opposite", a door that faces up must be in the top quarter of the shape, and likewise
# for the other sides. Otherwise it could be right beside a door that faces down.
_SIDE_DEPTH = 0.25


class _Sides(NamedTuple):
    top: _SideDoors
    bottom: _SideDoors
    left: _SideDoors
    right: _SideDoors


def _corner_ends(grid: Grid, _rng: Random) -> list[int]:
    """The doors above the first room and below the last room."""
    first_room = grid.cells.find(OPEN)
    last_room = grid.cells.rfind(OPEN)
    return [first_room - grid.width, last_room + grid.width]


def _farthest_ends(grid: Grid, rng: Random) -> list[int]:
    """The two doors that have the longest path between them.

    This is the usual method for the diameter of a tree. A search from any room finds the farthest
    door, and a second search finds the door that is farthest from that one.
    """
    sides = _sides(grid)
    facing_up_or_down = sides.bottom | sides.top
    # In an inner corner of a shape, two doors would open onto the same cell outside. The one that
    # faces left or right is dropped.
    used_outside = {_cell_outside(room, door) for room, door in facing_up_or_down.items()}
    doors = {
        room: door
        for room, door in (sides.right | sides.left).items()
        if _cell_outside(room, door) not in used_outside
    }
    doors |= facing_up_or_down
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
    """Of two opposite sides, keep only the rooms that are near the ends of the shape.

    :param coordinate: Gives a room's row, or its column. `low` is the side where that is small.
    """
    lowest = min(map(coordinate, low))
    highest = max(map(coordinate, high))
    depth = (highest - lowest) * _SIDE_DEPTH
    return (
        {room: door for room, door in low.items() if coordinate(room) <= lowest + depth},
        {room: door for room, door in high.items() if coordinate(room) >= highest - depth},
    )


def steps_to(targets: Collection[int], grid: Grid, source: int) -> dict[int, int]:
    """The number of steps from `source` to each target, by breadth-first search.

    Only the targets are stored, because a dict of all the cells would take ten times the memory.
    """
    layers = breadth_first_layers(Moves(grid), bytearray(grid.cells), [source], repeat(EXPLORED))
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
