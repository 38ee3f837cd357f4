"""Caves. A cellular automaton (the 4-5 rule) makes them by smoothing random walls."""

from collections import deque
from itertools import repeat

from ratmaze._core.bits import count_walls_at
from ratmaze._core.grid import EXPLORED, OPEN, WALL, Grid, border, frame_flat
from ratmaze._core.moves import Moves
from ratmaze._guards import checks
from ratmaze._search.breadth_first import breadth_first_layers
from ratmaze.generate.randomness import Seed, as_rng, random_monotone_path, toss_coins
from ratmaze.maze import Maze

_WALL_PROBABILITY = 0.48
_SMOOTHING_ROUNDS = 4
# Tables for bytes.translate. The first is indexed by the number of walls among nine cells.
_MAJORITY = bytes(walls >= 5 for walls in range(256))
_UNREACHED_AS_WALL = bytes(mark != EXPLORED for mark in range(256))


def caves(rows: int, cols: int, *, seed: Seed = None) -> Maze:
    """One connected cave with a border of wall, made in linear time.

    It begins with random walls. Then, in each of four rounds, every cell becomes the same as the
    majority of its 3 x 3 neighborhood. The start and the goal are the top-left and bottom-right
    corners inside the border, and a winding tunnel between them is kept open. Open cells that are
    not connected to the tunnel become wall.

    :param seed: An ``int``, a ``random.Random`` or a NumPy generator.
    :raises MazeValueError: For fewer than 3 rows or columns.

    >>> print(generate.caves(7, 24, seed=1))
    ########################
    #S..........############
    #.................######
    ##.................#####
    #######.............####
    ##################....G#
    ########################
    """
    rows, cols = checks.size(checks.integer("rows", rows, 3), checks.integer("cols", cols, 3))
    rng = as_rng(seed)
    random_walls = toss_coins(rng, rows * cols, _WALL_PROBABILITY)
    grid = Grid(rows, cols, frame_flat(random_walls, cols))
    tunnel = list(random_monotone_path(rng, grid.cell(1, 1), rows - 3, cols - 3, grid.width))
    neighborhood = [down + right for down in (-grid.width, 0, grid.width) for right in (-1, 0, 1)]

    def with_border_and_tunnel(smoothed: bytes) -> bytearray:
        cells = bytearray(smoothed)
        for side in border(grid):
            cells[side] = bytes([WALL]) * len(cells[side])
        for cell in tunnel:
            cells[cell] = OPEN
        return cells

    cells = with_border_and_tunnel(grid.cells)
    for _ in range(_SMOOTHING_ROUNDS):
        cells = with_border_and_tunnel(count_walls_at(cells, neighborhood).translate(_MAJORITY))
    # Mark every cell that can be reached from the start. The deque only runs the search to its end.
    deque(breadth_first_layers(Moves(grid), cells, tunnel[:1], repeat(EXPLORED)), maxlen=0)
    return Maze(grid.unframe(cells.translate(_UNREACHED_AS_WALL)))
