"""Perfect mazes, with exactly one way between any two rooms, and where their ends go.

Each way to place the ends takes the carved grid, and gives two cells. A door always has a clear
line to the edge of the grid, so it never opens into a hole of a mask.
"""

from collections.abc import Callable, Collection
from itertools import repeat
from random import Random
from typing import Literal, TypeAlias

from ratmaze._core.grid import EXPLORED, OPEN, Grid
from ratmaze._core.moves import Moves
from ratmaze._guards import checks
from ratmaze._search.waves import waves
from ratmaze.carving_record import Carving
from ratmaze.cells import positions_of
from ratmaze.errors import MazeValueError, option
from ratmaze.generate import carvers, random_walks
from ratmaze.generate.carvers import Surface
from ratmaze.generate.mask_rooms import Mask, rooms_inside
from ratmaze.generate.randomness import Seed, source
from ratmaze.generate.recording import RecordingSurface
from ratmaze.maze import Maze, maze_of

Algorithm: TypeAlias = Literal[
    "backtracker",
    "kruskal",
    "prim",
    "wilson",
    "aldous-broder",
    "hunt-and-kill",
    "growing-tree",
    "eller",
    "division",
    "sidewinder",
    "binary-tree",
]
Ends: TypeAlias = Literal["corners", "farthest", "opposite", "random"]

_FOR_ANY_SHAPE = {
    "backtracker": carvers.backtracker,
    "kruskal": carvers.kruskal,
    "prim": carvers.prim,
    "wilson": random_walks.wilson,
    "aldous-broder": random_walks.aldous_broder,
    "hunt-and-kill": carvers.hunt_and_kill,
    "growing-tree": carvers.growing_tree,
}
ALGORITHMS = _FOR_ANY_SHAPE | {
    "eller": carvers.eller,
    "division": carvers.division,
    "sidewinder": carvers.sidewinder,
    "binary-tree": carvers.binary_tree,
}

#: Rooms, each with the wall of it that may become a door.
Side: TypeAlias = dict[int, int]

# A shape's top is the top quarter of its height, and so on. Beyond that, a door that faces up
# could be right beside one that faces down.
_DEPTH_OF_A_SIDE = 0.25


def perfect(
    room_rows: int,
    room_cols: int,
    *,
    algorithm: Algorithm = "backtracker",
    ends: Ends = "corners",
    mask: "Mask | None" = None,
    seed: Seed = None,
) -> Maze:
    """A carved maze with exactly one way between any two rooms, made in about linear time.

    It has 2 * rooms + 1 cells a side. Where its ends are doors, the start is the first in reading
    order.

    :param algorithm: ``"backtracker"``, ``"kruskal"``, ``"prim"``, ``"wilson"``,
        ``"aldous-broder"``, ``"hunt-and-kill"`` or ``"growing-tree"``; or, with no mask,
        ``"eller"``, ``"division"``, ``"sidewinder"`` or ``"binary-tree"``. The :doc:`/gallery`
        shows them.
    :param ends: ``"corners"`` for doors above the first room and below the last. ``"opposite"``
        for the doors on opposite sides with the longest way between them, which suits a puzzle.
        ``"farthest"`` for those anywhere on the border, which may be side by side. ``"random"``
        for two different rooms, and no doors.
    :param mask: The shape of the maze. It is rows with a value for each room, true where there is
        to be one; or a Pillow image, which is stretched to the rooms, margin and all, and whose
        dark part is the maze. Specks of an image, of up to three rooms, are left out. Pieces are
        joined by the shortest corridors. All outside the shape is wall, which pictures leave blank,
        and the doors open outward, never into a hole.
    :param seed: An ``int`` or a ``random.Random``.
    :raises MazeValueError: For a mask that is empty or of another size, or with an algorithm that
        needs a rectangle; or for random ends in a single room.

    >>> print(generate.perfect(2, 5, seed=1))
    #S#########
    #.#.#.....#
    #.#.#####.#
    #.........#
    #########G#
    >>> print(generate.perfect(2, 3, mask=[[0, 1, 0], [1, 1, 1]], seed=1))
    ###S###
    ###.###
    ###.###
    #.....#
    #####G#
    """
    return _carve(Surface(room_rows, room_cols), algorithm, ends, mask, seed)


def carving(
    room_rows: int,
    room_cols: int,
    *,
    algorithm: Algorithm = "backtracker",
    ends: Ends = "corners",
    mask: "Mask | None" = None,
    seed: Seed = None,
) -> Carving:
    """Make a maze as :func:`perfect` does, and record each step for :func:`render.animation`.

    It takes the same arguments, and the record's ``maze`` equals the maze that they give there.
    The replay shows the backtracker's stack, Prim's frontier and Wilson's random walk. Recording
    takes about linear time and memory, but is several times slower than :func:`perfect`.

    >>> record = generate.carving(5, 8, seed=1)
    >>> record.maze == generate.perfect(5, 8, seed=1)
    True
    """
    surface = RecordingSurface(room_rows, room_cols)
    maze = _carve(surface, algorithm, ends, mask, seed)
    return Carving(maze, algorithm, surface.history(maze))


def _carve(
    surface: Surface, algorithm: Algorithm, ends: Ends, mask: "Mask | None", seed: Seed
) -> Maze:
    checks.choice("algorithm", algorithm, ALGORITHMS)
    checks.choice("ends", ends, ENDS)
    rng = source(seed)
    if mask is not None:
        if algorithm not in _FOR_ANY_SHAPE:
            advice = f"with a mask, use one of {', '.join(_FOR_ANY_SHAPE)}"
            raise MazeValueError(
                f"{option('algorithm', algorithm)} needs a whole rectangle; {advice}"
            )
        surface.keep_only(rooms_inside(mask, surface.room_rows, surface.room_cols))
    ALGORITHMS[algorithm](surface, rng)
    grid = surface.finished()
    start, goal = ENDS[ends](grid, rng)
    cells = bytearray(grid.cells)
    cells[start] = cells[goal] = OPEN
    moves = Moves(Grid(grid.rows, grid.cols, bytes(cells)))
    return maze_of(moves, *positions_of([start, goal], grid.width))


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
