"""Dungeons, laid out as in the game Rogue.

Some rows and columns, the *gutters*, cut the grid into *sectors*. Each sector holds one rectangular
*hall*. Corridors join the halls of neighboring sectors, and bend only in a gutter.

A row is stored as its index times the grid's width, and a column as its index. These are called
offsets. The number of a cell is then ``row + col``, and the same code can work along either axis.
"""

from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from ratmaze._core.grid import OPEN, WALL, Grid
from ratmaze._core.moves import Moves
from ratmaze._guards import checks
from ratmaze.errors import MazeValueError
from ratmaze.generate import carvers
from ratmaze.generate.end_placement import farthest, steps_to
from ratmaze.generate.randomness import Seed, as_rng, pick, shuffle
from ratmaze.generate.surface import Surface
from ratmaze.maze import Maze, maze_of

_MIN_HALL = 3
# A sector holds a hall, a wall on either side of it, and a gutter in which corridors bend.
_MIN_SECTOR = _MIN_HALL + 3
# There are at least two sectors along each side. One of their gutters is outside the maze.
_MIN_SIDE = 2 * _MIN_SECTOR - 1
_USUAL_SECTOR_ROWS = 10
_USUAL_SECTOR_COLS = 14
_LOOP_FRACTION = 0.3  # of the possible corridors that are not in the spanning tree


class _Hall(NamedTuple):
    rows: range
    cols: range

    @property
    def middle(self) -> int:
        return self.rows[len(self.rows) // 2] + self.cols[len(self.cols) // 2]

    def transposed(self) -> "_Hall":
        return _Hall(self.cols, self.rows)


class _Link(NamedTuple):
    """A corridor from a sector to the one below it or to its right."""

    row: int
    col: int
    is_down: bool


def dungeon(rows: int, cols: int, *, seed: Seed = None) -> Maze:
    """Rectangular halls joined by corridors, with a border of wall, made in linear time.

    Every open cell can be reached, and there are at least four halls and one loop. The start is
    the middle of a random hall, and the goal is the middle of the hall farthest from it.

    :param seed: An ``int``, a ``random.Random`` or a NumPy generator.
    :raises MazeValueError: For fewer than 11 rows or columns.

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
    if min(rows, cols) < _MIN_SIDE:
        raise MazeValueError(
            f"{rows} x {cols} cells is too small for a dungeon, whose halls and corridors need at "
            f"least {_MIN_SIDE} x {_MIN_SIDE}"
        )
    rng = as_rng(seed)
    width = cols + 2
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
            cells[row + hall.cols.start : row + hall.cols.stop] = bytes([OPEN]) * len(hall.cols)
    sector_cols = len(col_gutters) - 1
    for link in _links(rng, len(row_gutters) - 1, sector_cols):
        number = link.row * sector_cols + link.col
        hall = halls[number]
        if link.is_down:
            _dig_down(cells, rng, hall, halls[number + sector_cols], row_gutters[link.row + 1])
        else:
            right = halls[number + 1]
            _dig_down(cells, rng, hall.transposed(), right.transposed(), col_gutters[link.col + 1])
    grid = Grid(rows, cols, bytes(cells))
    start = pick(rng, halls).middle
    middles = {hall.middle for hall in halls}
    goal = farthest(middles, steps_to(middles, grid, start))
    return maze_of(Moves(grid), grid.position(start), grid.position(goal))


def _gutters(rng: Random, length: int, usual_sector: int, stride: int) -> list[int]:
    """The offsets of the gutters along one axis. The first and the last lie in the grid's frame."""
    sizes = [_MIN_SECTOR] * max(round((length + 1) / usual_sector), 2)
    for _ in range(length + 1 - sum(sizes)):
        sizes[pick(rng, range(len(sizes)))] += 1
    return [stride * line for line in accumulate(sizes, initial=0)]


def _span(rng: Random, gutter: int, next_gutter: int, stride: int) -> range:
    """Choose a hall's rows, or its columns, at random. A wall must fit beside each gutter."""
    free = range(gutter + 2 * stride, next_gutter - stride, stride)
    length = pick(rng, range(_MIN_HALL, len(free) + 1))
    first = pick(rng, range(len(free) - length + 1))
    return free[first : first + length]


def _links(rng: Random, sector_rows: int, sector_cols: int) -> list[_Link]:
    """A random spanning tree of the sectors, and some more links to make loops."""
    # The tree is a perfect maze that has one room for each sector.
    surface = Surface(sector_rows, sector_cols)
    carvers.kruskal(surface, rng)
    links = []
    for row in range(sector_rows):
        for col in range(sector_cols):
            if col + 1 < sector_cols:
                links.append(_Link(row, col, is_down=False))
            if row + 1 < sector_rows:
                links.append(_Link(row, col, is_down=True))
    tree = []
    spare = []
    for link in links:
        passage = surface.room(link.row, link.col) + (surface.width if link.is_down else 1)
        if surface.cells[passage] == OPEN:
            tree.append(link)
        else:
            spare.append(link)
    shuffle(rng, spare)
    return tree + spare[: max(round(_LOOP_FRACTION * len(spare)), 1)]


def _dig_down(cells: bytearray, rng: Random, upper: _Hall, lower: _Hall, gutter: int) -> None:
    """Dig down from a hall to the gutter, along the gutter, and down to the next hall.

    With both halls transposed, it digs to the right.
    """
    upper_col = pick(rng, upper.cols)
    lower_col = pick(rng, lower.cols)
    left, right = sorted((upper_col, lower_col))
    for first, last, stride in (
        (upper.rows[-1] + upper_col, gutter + upper_col, upper.rows.step),
        (gutter + left, gutter + right, upper.cols.step),
        (gutter + lower_col, lower.rows[0] + lower_col, upper.rows.step),
    ):
        cells[first : last + 1 : stride] = bytes([OPEN]) * ((last - first) // stride + 1)
