"""Keep default ends and paths inside the outer wall of a padded maze.

Short rows are padded with floor, which can add open cells outside that wall.
"""

import re
from typing import NamedTuple

from ratmaze._core.bits import cells_from, open_bits
from ratmaze._core.outline import outside
from ratmaze._formats.text.sheet_to_maze import with_default_ends
from ratmaze._maze_options import Changes, MazeOptions
from ratmaze.analysis.connectivity import regions
from ratmaze.maze import Maze, grid_of

# The outside is found by a flood fill from the margin with a square that is this many cells wide.
# The square is too wide to enter passages that are one cell wide.
_PROBE_SIZE = 2
# An outer wall has only a few gaps. A grid with more is an open map, and is skipped for speed.
_MAX_GAPS = 100


class _Surroundings(NamedTuple):
    """Bitsets over the cells of the maze, with an open margin added around it."""

    outside: int
    #: The open cells that touch the outside, and are not part of it.
    gaps: int
    #: The length of a row, with its margin.
    width: int
    #: The number of bits, with the margin.
    length: int
    #: The bit of the maze's top left cell.
    origin: int

    def is_outside(self, row: int, col: int) -> bool:
        return bool(self.outside >> (self.origin + row * self.width + col) & 1)

    def open_positions(self, maze: Maze, bits: int) -> set[tuple[int, int]]:
        cells = cells_from(bits >> self.origin, self.length)  # a set bit becomes a zero byte
        positions = (divmod(cell.start(), self.width) for cell in re.finditer(b"\0", cells))
        return set(filter(maze.is_open, positions))


def with_outside_closed(maze: Maze, options: MazeOptions) -> Maze:
    """Turn the outside of a padded maze into wall, if it is a second route between the two doors.

    A default start or goal in a corner of the grid is removed too, since it may lie on padding.
    """
    maze = _without_corner_ends(maze, options)
    ends = [end for end in (maze.start, *maze.goals) if end]
    around = _find_surroundings(maze)
    if len(ends) < 2 or not 2 <= around.gaps.bit_count() <= _MAX_GAPS:
        return maze
    if any(around.is_outside(*end) for end in ends):
        return maze
    outside_cells = around.open_positions(maze, around.outside)
    if not outside_cells:
        return maze

    closed = maze.with_walls(outside_cells)
    inside = next(region for region in regions(closed) if ends[0] in region)
    doors = {gap for gap in around.open_positions(maze, around.gaps) if gap in inside}
    if len(doors) != 2 or not inside >= set(ends):
        return maze
    only_outside = maze.replace(start=None, goal=None).with_walls(inside - doors)
    has_route_outside = any(region >= doors for region in regions(only_outside))
    return closed if has_route_outside else maze


def _without_corner_ends(maze: Maze, options: MazeOptions) -> Maze:
    unset: Changes = {}
    if maze.start == (0, 0):
        unset["start"] = None
    if maze.goals == ((maze.rows - 1, maze.cols - 1),):
        unset["goal"] = None
    return with_default_ends(maze, options, unset)


def _find_surroundings(maze: Maze) -> _Surroundings:
    grid = grid_of(maze)
    width = maze.cols + 2 * _PROBE_SIZE
    margin = bytes(_PROBE_SIZE * width + _PROBE_SIZE)
    cells = margin + bytes(2 * _PROBE_SIZE).join(grid.unframe(grid.cells)) + margin
    floor = open_bits(cells)
    beyond = outside(floor, width, _PROBE_SIZE)
    neighbors = beyond << 1 | beyond >> 1 | beyond << width | beyond >> width
    gaps = floor & ~beyond & neighbors
    return _Surroundings(beyond, gaps, width, length=len(cells), origin=len(margin))
