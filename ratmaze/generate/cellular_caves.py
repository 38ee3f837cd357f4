"""Caves."""

from collections import deque
from itertools import repeat

from ratmaze._core.bits import walls_at
from ratmaze._core.grid import EXPLORED, OPEN, WALL, Grid, border, frame_flat
from ratmaze._core.moves import Moves
from ratmaze._guards import checks
from ratmaze._search.waves import waves
from ratmaze.generate.randomness import Seed, coins, source, staircase
from ratmaze.maze import Maze

_ROCK_SHARE = 0.48
_SMOOTHING_ROUNDS = 4
_MAJORITY = bytes(walls >= 5 for walls in range(256))
_UNREACHED_AS_WALL = bytes(mark != EXPLORED for mark in range(256))


def caves(rows: int, cols: int, *, seed: Seed = None) -> Maze:
    """One connected cave in a solid frame, made in linear time. It is at least 3 by 3.

    Random rock is smoothed: four times, each cell becomes what most of the nine around it are.
    A winding tunnel between the ends, the top-left and bottom-right corners within the frame, is
    kept open throughout. Hollows that it does not reach are filled.

    :param seed: An ``int`` or a ``random.Random``.

    >>> print(generate.caves(7, 24, seed=1))
    ########################
    #S..........############
    #.................######
    ##.................#####
    #######.............####
    ##################....G#
    ########################
    """
    rows, cols = checks.size(checks.whole("rows", rows, 3), checks.whole("cols", cols, 3))
    rng = source(seed)
    grid = Grid(rows, cols, frame_flat(coins(rng, rows * cols, _ROCK_SHARE), cols))
    tunnel = list(staircase(rng, grid.cell(1, 1), rows - 3, cols - 3, grid.width))
    block = [down + right for down in (-grid.width, 0, grid.width) for right in (-1, 0, 1)]

    def constrained(smoothed: bytes) -> bytearray:
        cells = bytearray(smoothed)
        for side in border(grid):
            cells[side] = bytes([WALL]) * len(cells[side])
        for cell in tunnel:
            cells[cell] = OPEN
        return cells

    cells = constrained(grid.cells)
    for _ in range(_SMOOTHING_ROUNDS):
        cells = constrained(walls_at(cells, block).translate(_MAJORITY))
    deque(waves(Moves(grid), cells, tunnel[:1], repeat(EXPLORED)), maxlen=0)
    return Maze(grid.unframe(cells.translate(_UNREACHED_AS_WALL)))
