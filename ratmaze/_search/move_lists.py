"""The moves of a maze, as the flat tables that `best_first` reads.

A *move* is an index into the tables. The moves of one cell form a linked list, through `next_move`.
The tables have these parts, in order:

- Move 0 ends every list.
- Moves 1 to 255 serve all regular cells. The bits of such a move are the directions that are still
  to be tried. It goes in the first of them. Clearing that direction's bit gives its next move.
- `SOURCE` is the move by which a search arrives at a source.
- Each irregular cell (one at a portal, or on an edge that wraps) has a *header*. This is no real
  move. Its `next_move` is the cell's first move, or `UNLISTED`.
- The moves of the irregular cells. There may be very many, so they are listed only when a search
  comes near them.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, MutableSequence, Sequence
from copy import copy
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

import attrs

from ratmaze._core.directions import DIRECTION_INDEXES, PORTAL, steps_for
from ratmaze._core.moves import Moves
from ratmaze._core.rules import Rules
from ratmaze._search.pruning import directions_worth_trying

SOURCE = 256
#: `SOURCE` is never the next move of another, so its number can have this second meaning.
UNLISTED = SOURCE
_FIRST_HEADER = SOURCE + 1

#: The order in which directions are tried. The last one tried is the first one popped. That must be
#: a direction from which the pruning lets a path turn: a diagonal, or a horizontal one if there are
#: no diagonals. Otherwise the search would go straight past the cell where the path should turn.
_DIRECTION_ORDER = (2, 6, 0, 4, 1, 3, 5, 7)
# Listing the moves of one cell takes about as long as copying this many moves.
_COPIES_PER_LISTING = 100


class MoveOptions(NamedTuple):
    """What the tables depend on, besides the maze."""

    is_backward: bool
    #: Converts a length to the kind of number that the search adds up.
    convert_length: Callable[[float], float]
    #: Whether the tables are arrays, for the compiled loop. Otherwise they are lists.
    is_compiled: bool
    #: Whether to leave out the moves that `pruning` shows to be needless.
    prunes: bool


@attrs.frozen
class MoveTables:
    """`best_first` describes each table. Threads share them, so only a new copy is ever changed."""

    first_move: bytes
    row_after: MutableSequence[int]
    steps: MutableSequence[int]
    lengths: MutableSequence[float]
    next_move: MutableSequence[int]

    def copy(self) -> "MoveTables":
        return MoveTables(
            self.first_move,
            copy(self.row_after),
            copy(self.steps),
            copy(self.lengths),
            copy(self.next_move),
        )

    def add_move(self, step: int, length: float, direction: int, next_move: int) -> int:
        """Returns the number of the new move."""
        # `first_move` has a row for each direction of arrival, and a last one for `PORTAL`.
        row_length = len(self.first_move) // (PORTAL + 1)
        self.row_after.append(direction * row_length)
        self.steps.append(step)
        self.lengths.append(length)
        self.next_move.append(next_move)
        return len(self.steps) - 1

    def add_headers(self, count: int) -> None:
        for column in self.row_after, self.steps, self.lengths:
            column.extend([0] * count)
        self.next_move.extend([UNLISTED] * count)


def initial_tables(moves: Moves, options: MoveOptions) -> MoveTables:
    """The tables in which no irregular cell has its moves yet."""
    tables = _regular_tables(moves.grid.width, moves.local_rules, bool(moves.costs), options)
    if not moves.is_regular:
        tables = tables.copy()
        tables.add_headers(len(moves.irregular_cells))
    return tables


def max_move_count(moves: Moves) -> int:
    """The most moves that the tables can hold, once all are listed."""
    if moves.is_regular:
        return _FIRST_HEADER
    per_cell = 1 + len(DIRECTION_INDEXES)  # a header, and a move in each direction
    return _FIRST_HEADER + per_cell * len(moves.irregular_cells) + len(moves.rules.portals)


def write_headers(moves: Moves, headers: MutableSequence[int]) -> None:
    """Give each irregular cell its header, in a table that is indexed by cell."""
    for header, cell in enumerate(_irregular_cells_in_order(moves), _FIRST_HEADER):
        headers[cell] = header


def with_cell_listed(
    tables: MoveTables, moves: Moves, options: MoveOptions, cell: int
) -> MoveTables:
    """A copy of the tables that also has the moves of an irregular cell.

    It lists enough other unlisted cells to be worth the copy. So the total time is linear in the
    number of irregular cells, in whatever order a search meets them.
    """
    cells = _irregular_cells_in_order(moves)
    position = bisect_left(cells, cell)
    candidates = chain(range(position, len(cells)), reversed(range(position)))
    unlisted = (x for x in candidates if tables.next_move[_FIRST_HEADER + x] == UNLISTED)
    longer = tables.copy()
    for index in islice(unlisted, 1 + len(tables.steps) // _COPIES_PER_LISTING):
        move = 0
        if not moves.grid.cells[cells[index]]:
            leaving = moves.leaving(cells[index], options.is_backward, _DIRECTION_ORDER)
            for step, length, direction in reversed(leaving):
                move = longer.add_move(step, options.convert_length(length), direction, move)
        longer.next_move[_FIRST_HEADER + index] = move
    return longer


def _irregular_cells_in_order(moves: Moves) -> Sequence[int]:
    return moves.cached(_irregular_cells_in_order, sorted, moves.irregular_cells)


@lru_cache(maxsize=64)
def _regular_tables(width: int, rules: Rules, has_costs: bool, options: MoveOptions) -> MoveTables:
    first_move = directions_worth_trying(rules, options.is_backward, has_costs, options.prunes)
    if options.is_compiled:
        tables = MoveTables(first_move, array("i"), array("i"), array("d"), array("i"))
    else:
        tables = MoveTables(first_move, [], [], [], [])
    steps = steps_for(width)
    straight = options.convert_length(1)
    diagonal = options.convert_length(rules.diagonal_cost)
    tables.add_move(0, 0, PORTAL, 0)
    for remaining, direction in enumerate(_first_directions(), 1):
        length = diagonal if direction % 2 else straight
        tables.add_move(steps[direction], length, direction, remaining & ~(1 << direction))
    tables.add_move(0, 0, PORTAL, 0)  # SOURCE: as after a portal, every direction is worth trying
    return tables


@lru_cache
def _first_directions() -> list[int]:
    """For each set of directions from 1 to 255, as bits, the one to try first."""
    return [
        next(direction for direction in _DIRECTION_ORDER if directions >> direction & 1)
        for directions in range(1, 256)
    ]
