"""Braiding, which opens dead ends into loops."""

import re
from random import Random
from typing import overload

from ratmaze._core.bits import count_walls_at
from ratmaze._core.grid import OPEN, WALL, Grid
from ratmaze._core.outline import doors_of_shape
from ratmaze._guards import checks
from ratmaze.carving_record import Action, Carving, Change, history_of
from ratmaze.cells import positions_of
from ratmaze.generate.randomness import Seed, as_rng, pick, shuffle
from ratmaze.maze import Maze, grid_of


@overload
def braid(maze: Maze, *, share: float = 1.0, seed: Seed = None) -> Maze: ...
@overload
def braid(maze: Carving, *, share: float = 1.0, seed: Seed = None) -> Carving: ...
def braid(maze: Maze | Carving, *, share: float = 1.0, seed: Seed = None) -> Maze | Carving:
    """Add loops to a maze, by opening a wall in some or all of its dead ends. Takes linear time.

    A dead end is an open cell with walls on three sides. It can be opened if one of those walls
    has an open cell behind it and is not in the border. The maze keeps its start, goals, rules,
    costs and outline, and an opened wall costs 1.

    :param maze: A maze, or a :class:`Carving`. For a carving, the result is a longer carving that
        ends with the steps of braiding.
    :param share: The fraction to open of the dead ends that can be opened, from 0 to 1.
    :param seed: An ``int``, a ``random.Random`` or a NumPy generator.

    >>> print(generate.braid(generate.perfect(2, 5, seed=1), seed=1))
    #S#########
    #.#.......#
    #.#.#####.#
    #.........#
    #########G#
    """
    finished = maze.maze if isinstance(maze, Carving) else maze
    grid = grid_of(finished)
    walls = _walls_to_open(grid, as_rng(seed), checks.within("share", share, 0, 1))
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
    cells = bytearray(grid.cells)
    offsets = (1, grid.width, -1, -grid.width)
    # The walls beside the door of a shaped maze are its outline, which must stay whole.
    doors = doors_of_shape(grid) or {}

    def removable_walls(cell: int) -> list[int]:
        """The walls of a dead end that have an open cell behind them; none for any other cell."""
        wall_offsets = [offset for offset in offsets if cells[cell + offset]]
        if len(wall_offsets) != 3 or cell in doors:
            return []
        return [
            cell + offset
            for offset in wall_offsets
            if _is_inside_border(grid, cell + offset) and cells[cell + 2 * offset] == OPEN
        ]

    opened = []
    # In a maze that is not made of rooms and passages, such as a cave, opening one dead end can
    # make it possible to open another. So with a share of 1, this repeats until none is left.
    while dead_ends := [cell for cell in _dead_ends(cells, offsets) if removable_walls(cell)]:
        shuffle(rng, dead_ends)
        remaining = set(dead_ends)
        number_to_keep = len(dead_ends) - round(share * len(dead_ends))
        for cell in dead_ends:
            if len(remaining) > number_to_keep and (walls := removable_walls(cell)):
                wall = pick(rng, walls)
                cells[wall] = OPEN
                opened.append(wall)
                # This also ends any other dead end that was beside the same wall.
                remaining.difference_update([wall + offset for offset in offsets])
        if share < 1:
            break
    return opened


def _is_inside_border(grid: Grid, cell: int) -> bool:
    row, col = divmod(cell, grid.width)  # counted from 1, because of the frame
    return 1 < row < grid.rows and 1 < col < grid.cols


def _dead_ends(cells: bytearray, offsets: tuple[int, ...]) -> list[int]:
    wall_counts = count_walls_at(cells, offsets)  # a byte for each cell
    # A regular expression finds the bytes that equal 3 much faster than a Python loop.
    with_three_walls = map(re.Match.start, re.finditer(bytes([3]), wall_counts))
    return [cell for cell in with_three_walls if cells[cell] != WALL]
