"""Dungeons, laid out as in Rogue: a hall in each sector, and corridors between neighbours."""

from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from ratmaze._core.grid import OPEN, WALL, Grid
from ratmaze._core.moves import Moves
from ratmaze._guards import checks
from ratmaze.errors import MazeValueError
from ratmaze.generate import carvers
from ratmaze.generate.end_placement import farthest, steps_to
from ratmaze.generate.randomness import Seed, pick, shuffle, source
from ratmaze.maze import Maze, maze_of

_LEAST_HALL = 3
# A sector holds a hall, a wall on either side of it, and a gutter in which corridors bend.
_LEAST_SECTOR = _LEAST_HALL + 3
_LEAST_SIDE = 2 * _LEAST_SECTOR - 1
_USUAL_SECTOR_ROWS, _USUAL_SECTOR_COLS = 10, 14
_LOOP_SHARE = 0.3  # of the corridors that a tree would do without


class _Hall(NamedTuple):
    """Cells as offsets, so that a cell is one of `rows` plus one of `cols`."""

    rows: range
    cols: range

    @property
    def middle(self) -> int:
        return self.rows[len(self.rows) // 2] + self.cols[len(self.cols) // 2]


def dungeon(rows: int, cols: int, *, seed: Seed = None) -> Maze:
    """Rectangular halls joined by corridors, in a solid frame, made in linear time.

    Every open cell can be reached, and there are at least four halls and one loop. The start is
    the middle of a random hall, and the goal that of the hall which is the longest walk from it.

    :param seed: An ``int`` or a ``random.Random``.
    :raises MazeValueError: For fewer than 11 cells a side.

    >>> print(generate.dungeon(13, 40, seed=1))
    ########################################
    ####................###############...##
    ####....########....###############.G.##
    ####....########....###############...##
    ######.############.###############.####
    ######.############.###############.####
    ######......#######...#############.####
    ###########.#########.#############.####
    ########....#######.....########......##
    ########....#######...................##
    ########..S.............########......##
    ########....#######.....########......##
    ########################################
    """
    rows, cols = checks.size(rows, cols)
    if min(rows, cols) < _LEAST_SIDE:
        raise MazeValueError(
            f"{rows} x {cols} cells is too small for a dungeon, whose halls and corridors need at "
            f"least {_LEAST_SIDE} x {_LEAST_SIDE}"
        )
    rng, width = source(seed), cols + 2
    row_gutters = _gutters(rng, rows, _USUAL_SECTOR_ROWS, width)
    col_gutters = _gutters(rng, cols, _USUAL_SECTOR_COLS, 1)
    halls = [
        _Hall(_span(rng, top, bottom, width), _span(rng, left, right, 1))
        for top, bottom in pairwise(row_gutters)
        for left, right in pairwise(col_gutters)
    ]
    cells = bytearray([WALL]) * ((rows + 2) * width)
    for hall in halls:
        for row in hall.rows:
            cells[row + hall.cols.start : row + hall.cols.stop] = bytes(len(hall.cols))
    across = len(col_gutters) - 1
    for row, col, is_down in _links(rng, len(row_gutters) - 1, across):
        hall = halls[number := row * across + col]
        if is_down:
            _dig(cells, rng, hall, halls[number + across], row_gutters[row + 1])
        else:
            _dig(cells, rng, hall[::-1], halls[number + 1][::-1], col_gutters[col + 1])
    grid, start = Grid(rows, cols, bytes(cells)), pick(rng, halls).middle
    middles = {hall.middle for hall in halls}
    goal = farthest(middles, steps_to(middles, grid, start))
    return maze_of(Moves(grid), grid.position(start), grid.position(goal))


def _gutters(rng: Random, side: int, usual: int, step: int) -> list[int]:
    """The offsets of the lines between the sectors. The first and the last lie in the frame."""
    sizes = [_LEAST_SECTOR] * max(round((side + 1) / usual), 2)
    for _ in range(side + 1 - sum(sizes)):
        sizes[pick(rng, range(len(sizes)))] += 1
    return [step * line for line in accumulate(sizes, initial=0)]


def _span(rng: Random, before: int, after: int, step: int) -> range:
    """The offsets of a hall's rows, or of its columns, with a wall between it and each gutter."""
    free = range(before + 2 * step, after - step, step)
    length = pick(rng, range(_LEAST_HALL, len(free) + 1))
    first = pick(rng, range(len(free) - length + 1))
    return free[first : first + length]


def _links(rng: Random, down: int, across: int) -> list[tuple[int, int, bool]]:
    """The sectors to join to the one below or to the right: a random tree, and some more."""
    plan = carvers.Surface(down, across)
    carvers.kruskal(plan, rng)
    tree: list[tuple[int, int, bool]] = []
    spare: list[tuple[int, int, bool]] = []
    for row in range(down):
        for col in range(across):
            for is_down in [False] * (col + 1 < across) + [True] * (row + 1 < down):
                wall = plan.cells[plan.room(row, col) + plan.steps[is_down]]
                (tree if wall == OPEN else spare).append((row, col, is_down))
    shuffle(rng, spare)
    return tree + spare[: max(round(_LOOP_SHARE * len(spare)), 1)]


def _dig(
    cells: bytearray, rng: Random, one: tuple[range, ...], other: tuple[range, ...], gutter: int
) -> None:
    """Dig from a hall to the gutter, along that, and on to the next hall.

    Each hall is given as its offsets in the corridor's direction, and then as those across it.
    """
    (along, across), (far_along, far_across) = one, other
    out, back = pick(rng, across), pick(rng, far_across)
    for first, last, step in (
        (along[-1] + out, gutter + out, along.step),
        (gutter + min(out, back), gutter + max(out, back), across.step),
        (gutter + back, far_along[0] + back, along.step),
    ):
        cells[first : last + 1 : step] = bytes((last - first) // step + 1)
