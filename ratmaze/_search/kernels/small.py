"""Breadth-first search (Lee 1961) on a bitboard, for four moves in small mazes.

**Idea.** A set of cells is one integer, with bit `i` for cell `i`. A shift then moves all the cells
of a layer at once. While the grid fits in a few dozen machine words, that is quicker than visiting
even two cells.

**Invariant.** `layer` holds the cells whose distance from the start is ``len(earlier_layers)``, and
`unvisited` holds the open cells that are in no layer so far.

**Tables.** `earlier_layers` maps a distance to its layer. No parents are stored: the path is found
by going back from the goal, each time to a neighbor in the layer before.
"""

from ratmaze._core.bits import open_bits
from ratmaze._core.caching import cached
from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves, Problem
from ratmaze._search.method import Method, Search

_MAX_CELLS = 4500


@cached
def _open_cells(grid: Grid) -> int:
    return open_bits(grid.cells)


def search(problem: Problem) -> Search:
    yield 0, 0  # on so few cells, the search is over before there could be a reason to pause it
    grid, _, start, goals = problem
    width = grid.cols + 2
    goal_bits = sum([1 << goal for goal in goals])
    # The four steps are -width, -1, 1 and width. Add `width` to each, and they are 0, `left_shift`,
    # `right_shift` and their sum. So two shifts up and one shift down make all four.
    left_shift = width - 1
    right_shift = width + 1

    layer = 1 << start
    unvisited = _open_cells(grid) ^ layer
    earlier_layers = []
    while not layer & goal_bits:
        earlier_layers.append(layer)
        layer |= layer << left_shift
        layer = ((layer | layer << right_shift) >> width) & unvisited
        if not layer:
            return []
        unvisited ^= layer

    cell = (layer & goal_bits).bit_length() - 1
    path = [cell]
    four_steps = 1 | 1 << left_shift | 1 << right_shift | 1 << (left_shift + right_shift)
    for layer in reversed(earlier_layers):
        neighbors = four_steps << (cell - width)
        cell = (neighbors & layer).bit_length() - 1
        path.append(cell)
    return path[::-1]


def _suits(moves: Moves) -> bool:
    return len(moves.grid.cells) <= _MAX_CELLS


KERNEL = Method("small", frozenset(), _suits, search)
