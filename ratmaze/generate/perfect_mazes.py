"""Perfect mazes, which have exactly one path between any two rooms."""

from typing import Literal, TypeAlias

from ratmaze._core.grid import OPEN, Grid
from ratmaze._core.moves import Moves
from ratmaze._guards import checks
from ratmaze.carving_record import Carving
from ratmaze.cells import positions_of
from ratmaze.errors import MazeValueError, option
from ratmaze.generate import carvers, random_walks
from ratmaze.generate.end_placement import ENDS, Ends
from ratmaze.generate.mask_rooms import Mask, rooms_inside
from ratmaze.generate.randomness import Seed, as_rng
from ratmaze.generate.recording import RecordingSurface
from ratmaze.generate.surface import Surface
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

_ALGORITHMS_FOR_MASKS = {
    "backtracker": carvers.backtracker,
    "kruskal": carvers.kruskal,
    "prim": carvers.prim,
    "wilson": random_walks.wilson,
    "aldous-broder": random_walks.aldous_broder,
    "hunt-and-kill": carvers.hunt_and_kill,
    "growing-tree": carvers.growing_tree,
}
ALGORITHMS = _ALGORITHMS_FOR_MASKS | {
    "eller": carvers.eller,
    "division": carvers.division,
    "sidewinder": carvers.sidewinder,
    "binary-tree": carvers.binary_tree,
}


def perfect(
    room_rows: int,
    room_cols: int,
    *,
    algorithm: Algorithm = "backtracker",
    ends: Ends = "corners",
    mask: "Mask | None" = None,
    seed: Seed = None,
) -> Maze:
    """A carved maze with exactly one path between any two rooms, made in about linear time.

    The maze has ``2 * room_rows + 1`` rows and ``2 * room_cols + 1`` columns of cells. The start
    and the goal are usually *doors*, which are gaps in the outer wall. The start is then the door
    that comes first in reading order.

    :param algorithm: ``"backtracker"``, ``"kruskal"``, ``"prim"``, ``"wilson"``,
        ``"aldous-broder"``, ``"hunt-and-kill"`` or ``"growing-tree"``; or, with no mask,
        ``"eller"``, ``"division"``, ``"sidewinder"`` or ``"binary-tree"``. The :doc:`/gallery`
        shows them.
    :param ends: ``"corners"`` for doors above the first room and below the last. ``"opposite"``
        for the doors on opposite sides with the longest path between them, which suits a puzzle.
        ``"farthest"`` for the longest path between doors anywhere on the border, which may be side
        by side. ``"random"`` for two different rooms, and no doors.
    :param mask: The shape of the maze, as rows with one value for each room: true to keep it. It
        may also be a Pillow image, whose dark part is the maze. The whole image is stretched to
        the rooms, and specks of up to three rooms are left out. Separate pieces are joined by the
        shortest corridors. Everything outside the shape is wall, but pictures do not draw it. The
        doors open outward, never into a hole.
    :param seed: An ``int``, a ``random.Random`` or a NumPy generator.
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

    It takes the same arguments as :func:`perfect`, and the record's ``maze`` is the same maze.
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
    rng = as_rng(seed)
    if mask is not None:
        if algorithm not in _ALGORITHMS_FOR_MASKS:
            advice = f"with a mask, use one of {', '.join(_ALGORITHMS_FOR_MASKS)}"
            raise MazeValueError(
                f"{option('algorithm', algorithm)} needs a whole rectangle; {advice}"
            )
        surface.apply_mask(rooms_inside(mask, surface.room_rows, surface.room_cols))
    ALGORITHMS[algorithm](surface, rng)
    grid = surface.to_grid()
    start, goal = ENDS[ends](grid, rng)
    cells = bytearray(grid.cells)
    cells[start] = cells[goal] = OPEN
    moves = Moves(Grid(grid.rows, grid.cols, bytes(cells)))
    return maze_of(moves, *positions_of([start, goal], grid.width))
