"""Loops in place of dead ends."""

import re
from random import Random
from typing import overload

from ratmaze._core.bits import walls_at
from ratmaze._core.grid import OPEN, WALL, Grid
from ratmaze._core.outline import doors_of_shape
from ratmaze._guards import checks
from ratmaze.carving_record import Action, Carving, Change, history_of
from ratmaze.cells import positions_of
from ratmaze.generate.randomness import Seed, pick, shuffle, source
from ratmaze.maze import Maze, grid_of


@overload
def braid(maze: Maze, *, share: float = 1.0, seed: Seed = None) -> Maze: ...
@overload
def braid(maze: Carving, *, share: float = 1.0, seed: Seed = None) -> Carving: ...
def braid(maze: Maze | Carving, *, share: float = 1.0, seed: Seed = None) -> Maze | Carving:
    """The maze with a share of its dead ends opened into loops, in linear time.

    A dead end is an open cell with walls on three sides. It can be opened if one of those has an
    open cell behind it and is not in the border; `share` counts only those. The ends, the
    rules, the costs and the outline of a shaped maze stay, and an opened wall costs 1.

    :param maze: A maze; or a :class:`Carving`, which gives a carving that goes on to braid it.
    :param share: From 0 for none to 1 for all.
    :param seed: An ``int`` or a ``random.Random``.

    >>> print(generate.braid(generate.perfect(2, 5, seed=1), seed=1))
    #S#########
    #.#.......#
    #.#.#####.#
    #.........#
    #########G#
    """
    finished = maze.maze if isinstance(maze, Carving) else maze
    grid = grid_of(finished)
    walls = _walls_to_open(grid, source(seed), checks.within("share", share, 0, 1))
    braided = finished.without_walls(positions_of(walls, grid.width), cost=1)
    if not isinstance(maze, Carving):
        return braided
    history = history_of(maze)
    steps = history.steps.copy()
    for wall in walls:
        steps.add(Action.BRAID, wall)
        steps.add(Change.OPENED, wall)
    return Carving(braided, maze.algorithm, history._replace(steps=steps))


def _walls_to_open(grid: Grid, rng: Random, share: float) -> list[int]:
    cells, steps = bytearray(grid.cells), (1, grid.width, -1, -grid.width)
    # Beside the door of a shaped maze lies its outline, which must stay whole like a border.
    doors = doors_of_shape(grid) or {}

    def exits(cell: int) -> list[int]:
        """The walls that could be opened, if the cell is a dead end."""
        walls = [cell + step for step in steps if cells[cell + step]]
        if len(walls) != 3 or cell in doors:
            return []
        inner = (wall for wall in walls if _is_inside(grid, wall))
        return [wall for wall in inner if cells[2 * wall - cell] == OPEN]

    opened = []
    # Outside carved mazes, one opening can bring another dead end within reach.
    while ends := [cell for cell in _dead_ends(cells, steps) if exits(cell)]:
        shuffle(rng, ends)
        left = set(ends)
        kept = len(ends) - round(share * len(ends))
        for cell in ends:
            if len(left) > kept and (walls := exits(cell)):
                wall = pick(rng, walls)
                cells[wall] = OPEN
                opened.append(wall)
                left.difference_update([wall + step for step in steps])
        if share < 1:
            break
    return opened


def _is_inside(grid: Grid, cell: int) -> bool:
    row, col = divmod(cell, grid.width)
    return 1 < row < grid.rows and 1 < col < grid.cols


def _dead_ends(cells: bytearray, steps: tuple[int, ...]) -> list[int]:
    three_walls = re.finditer(b"\3", walls_at(cells, steps))
    return [cell for found in three_walls if cells[cell := found.start()] != WALL]
