"""The moves and the kinds of cells, as the flat tables that `best_first` reads.

A cell's moves are a chain: each *move* is an index into the tables, and names the one that follows
it. For a regular cell, a move is the byte of the ways that are still to be tried. An irregular cell
has a place of its own after those, which leads to its moves once a search has needed them.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from operator import ne
from typing import Any, NamedTuple, TypeAlias

from ratmaze._core.costs import Costs
from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves
from ratmaze._core.rules import Rules
from ratmaze._core.tables import table
from ratmaze._core.ways import PORTAL, steps_for, walls_around, widened
from ratmaze._search.best_first import kind_of
from ratmaze._search.pruning import ways_worth_trying

#: The move by which a search is at a source.
SOURCE = 256
_UNLISTED = -1
# Listing the moves of a cell takes as long as copying this many items.
_ITEMS_PER_CELL = 400
# The last to be tried is the first to be followed. That must be a way which the pruning lets a
# path turn from, or the search would run past its turn: a diagonal, or else a horizontal one.
_IN_ORDER = (2, 6, 0, 4, 1, 3, 5, 7)


class Style(NamedTuple):
    backward: bool
    #: What turns a length into the number that the search adds up.
    length: Callable[[float], float]
    #: Whether the tables are arrays for the compiled loop, or lists.
    compiled: bool
    #: Whether the way into a cell leaves out some of the ways on.
    prunes: bool


#: The ways worth trying; and for each move its step, its length, the place among those ways of
#: the kinds of the cell that it enters, and the move that follows. Threads share a list, so it is
#: never changed.
MoveList: TypeAlias = tuple[Any, ...]


def first_list(moves: Moves, style: Style) -> MoveList:
    """The list in which no irregular cell has its moves yet."""
    regular = _regular(moves.grid.width, moves.local_rules, bool(moves.costs), style)
    if moves.is_regular:
        return regular
    places = len(moves.irregular_cells)
    return _extended(regular, [[0] * places] * 3 + [[_UNLISTED] * places])


def longer_list(known: MoveList, moves: Moves, style: Style, cell: int, pause: int) -> MoveList:
    """The list with an irregular cell's moves, and with enough of the next ones' to repay a pause.

    A pause copies the list, and `pause` items more.
    """
    worth_trying, *_, following = known
    cells, kinds_per_way = _irregular_cells(moves), len(worth_trying) // (PORTAL + 1)
    first = bisect_left(cells, cell)
    count = 1 + (len(following) + pause) // _ITEMS_PER_CELL
    rows: list[tuple[Any, ...]] = []
    firsts = {}
    for place, each in enumerate(cells[first : first + count], SOURCE + 1 + first):
        if following[place] != _UNLISTED or moves.grid.cells[each]:
            continue
        move = 0
        for step, length, way in reversed(moves.leaving(each, style.backward, _IN_ORDER)):
            rows.append((step, style.length(length), way * kinds_per_way, move))
            move = len(following) + len(rows) - 1
        firsts[place] = move
    longer = _extended(known, zip(*rows, strict=True))
    for place, move in firsts.items():
        longer[-1][place] = move
    return longer


@lru_cache(maxsize=64)
def _regular(width: int, rules: Rules, priced: bool, style: Style) -> MoveList:
    worth_trying, steps = (
        ways_worth_trying(rules, style.backward, priced, style.prunes),
        steps_for(width),
    )
    lengths = style.length(1), style.length(rules.diagonal_cost)
    kinds_per_way = len(worth_trying) // (PORTAL + 1)
    rows = [
        (steps[way], lengths[way % 2], way * kinds_per_way, ways ^ 1 << way)
        for ways, way in enumerate(_first_ways(), 1)
    ]
    staying = 0, 0, PORTAL * kinds_per_way, 0
    columns = [array(code) if style.compiled else [] for code in "idii"]
    return _extended((worth_trying, *columns), zip(staying, *rows, staying, strict=True))


@lru_cache
def _first_ways() -> list[int]:
    return [next(way for way in _IN_ORDER if ways >> way & 1) for ways in range(1, 256)]


def _extended(known: MoveList, more: Iterable[Any]) -> MoveList:
    columns = [column[:] for column in known[1:]]
    for column, values in zip(columns, more, strict=False):
        column.extend(values)
    return (known[0], *columns)


def _irregular_cells(moves: Moves) -> list[int]:
    return moves.cached(_irregular_cells, sorted, moves.irregular_cells)


def all_kinds(moves: Moves) -> Sequence[int]:
    """What `kind_of` gives for each regular cell, by one pass over the grid."""
    costs = moves.costs
    regular = (
        _kinds_with_prices(_PricedGrid(moves.grid, costs)) if costs else walls_around(moves.grid)
    )
    if moves.is_regular:
        return regular
    return with_irregular_kinds(moves, regular[:] if costs else widened(bytes(regular)))


def with_irregular_kinds(moves: Moves, kinds: Any) -> Sequence[int]:
    """The kind of an irregular cell is minus its place among the moves."""
    for place, cell in enumerate(() if moves.is_regular else _irregular_cells(moves), SOURCE + 1):
        kinds[cell] = -place
    return kinds  # type: ignore[no-any-return]


class _PricedGrid:
    """A grid whose tables are those of its costs, which belong to these walls alone."""

    def __init__(self, grid: Grid, costs: Costs) -> None:
        self.grid, self.prices, self.tables = grid, costs.prices, costs.tables


def _build(priced: _PricedGrid) -> Sequence[int]:
    grid, prices, size, unlike = priced.grid, priced.prices, len(priced.prices), 0
    digits = int.from_bytes(prices, "little") if isinstance(prices, bytes) else 0
    for way, step in enumerate(steps_for(grid.width)[:4]):
        if digits:
            changes = (digits ^ digits >> 8 * step).to_bytes(size, "little")
        else:
            changes = bytes(map(ne, prices, islice(prices, step, None)))
        ahead = int.from_bytes(changes.translate(bytes(1).ljust(256, bytes([1 << way]))), "little")
        unlike |= ahead | ahead << 8 * step + 4
    return widened(walls_around(grid), unlike.to_bytes(size + grid.width + 1, "little")[:size])


def _mend(old: Sequence[int], changed: Sequence[int], priced: _PricedGrid) -> Sequence[int]:
    kinds: Any = old[:]
    grid = priced.grid
    for cell in {centre + step for centre in changed for step in (0, *steps_for(grid.width))}:
        if not grid.cells[cell]:
            kinds[cell] = kind_of(grid.cells, priced.prices, cell, grid.width, True)
    return kinds  # type: ignore[no-any-return]


_kinds_with_prices = table(_build, _mend)
