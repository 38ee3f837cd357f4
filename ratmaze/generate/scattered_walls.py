"""Mazes in which each cell is a wall by chance."""

from ratmaze._core.grid import OPEN, split
from ratmaze._guards import checks
from ratmaze.generate.randomness import Seed, as_rng, random_monotone_path, toss_coins
from ratmaze.maze import Maze
from ratmaze.solvers.depth_first import DepthFirstSolver

_MAX_TRIES = 8


def scatter(
    rows: int = 20,
    cols: int = 60,
    *,
    density: float = 0.3,
    solvable: bool = False,
    seed: Seed = None,
) -> Maze:
    """A maze in which each cell is a wall with probability `density`.

    The start and the goal are the top-left and bottom-right corners, which are always open. With
    the default arguments, about half of these mazes have no route.

    :param solvable: Guarantee a route. Up to eight grids are tried, and the first with a route is
        returned. If none has one, a random path of right and down moves is opened through the
        last grid, so the call takes linear time at any density.
    :param seed: An ``int``, a ``random.Random`` or a NumPy generator.

    >>> print(generate.scatter(3, 12, solvable=True, seed=1))
    S..##.......
    ##........##
    ####..##...G
    """
    rows, cols = checks.size(rows, cols)
    density = checks.within("density", density, 0, 1)
    rng = as_rng(seed)
    for _ in range(_MAX_TRIES):
        cells = toss_coins(rng, rows * cols, density)
        cells[0] = cells[-1] = OPEN
        maze = Maze(split(cells, cols))
        if not solvable or DepthFirstSolver().solve(maze):
            return maze
    for cell in random_monotone_path(rng, 0, rows - 1, cols - 1, cols):
        cells[cell] = OPEN
    return Maze(split(cells, cols))
