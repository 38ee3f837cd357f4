"""Mazes of random rock: scattered as it falls, or smoothed into caves by a cellular automaton."""

from collections import deque
from itertools import repeat

from ratmaze._core.bits import walls_at
from ratmaze._core.grid import EXPLORED, OPEN, WALL, Grid, border, frame_flat, split
from ratmaze._core.moves import Moves
from ratmaze._guards import checks
from ratmaze._search.waves import waves
from ratmaze.generate.randomness import Seed, coins, source, staircase
from ratmaze.maze import Maze
from ratmaze.solvers.depth_first import DepthFirstSolver

_MOST_DRAWS = 8
_ROCK_SHARE = 0.48
_SMOOTHING_ROUNDS = 4
_MAJORITY = bytes(walls >= 5 for walls in range(256))
_UNREACHED_AS_WALL = bytes(mark != EXPLORED for mark in range(256))


def scatter(
    rows: int = 20,
    cols: int = 60,
    *,
    density: float = 0.3,
    solvable: bool = False,
    seed: Seed = None,
) -> Maze:
    """A maze in which each cell is a wall with probability `density`.

    The ends are the top-left and bottom-right corners, which are always open. At the defaults,
    about half of these mazes have no route.

    :param solvable: Guarantee a route. Up to eight grids are drawn, and the first with a route is
        returned. If none has one, a random staircase of right and down moves is opened through
        the last, so the call takes linear time at any density.
    :param seed: An ``int`` or a ``random.Random``.

    >>> print(generate.scatter(3, 12, solvable=True, seed=1))
    S..##.......
    ##........##
    ####..##...G
    """
    rows, cols = checks.size(rows, cols)
    density = checks.within("density", density, 0, 1)
    rng = source(seed)
    for _ in range(_MOST_DRAWS):
        cells = coins(rng, rows * cols, density)
        cells[0] = cells[-1] = OPEN
        maze = Maze(split(cells, cols))
        if not solvable or DepthFirstSolver().solve(maze):
            return maze
    for cell in staircase(rng, 0, rows - 1, cols - 1, cols):
        cells[cell] = OPEN
    return Maze(split(cells, cols))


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
