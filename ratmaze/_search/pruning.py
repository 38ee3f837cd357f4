"""The moves that are worth trying from a cell, given the move that entered it.

This is the canonical ordering of Sturtevant and Rabin (2016). A move is left out if the cell before
could reach its target for less, or for as much by a way whose last move is never left out on a tie:
a straight one where there are diagonals, and otherwise a vertical one. So some cheapest path to
every cell survives, whichever of its equal parents each cell keeps. On open ground a cell has
about one move left.

The comparison holds only among cells of one price. So with costs, the second byte of a cell's kind
has a bit for each neighbour whose price differs from its own.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

from ratmaze._core.costs import Costs
from ratmaze._core.grid import Grid
from ratmaze._core.moves import Kinds, Move, Moves, regular_moves
from ratmaze._core.rules import Rules
from ratmaze._core.tables import Memo, table
from ratmaze._core.ways import (
    DIAGONAL,
    PORTAL,
    WAYS,
    steps_for,
    walls_around,
    walls_around_cell,
    widened,
)

#: From a kind of cell to its moves, each a step, a length, and the table that holds after it.
Onward: TypeAlias = Mapping[int, tuple[tuple[int, float, Any], ...]]
#: What turns a length into the number that a search adds up.
Number: TypeAlias = Callable[[float], float]

#: Lengths by `tying` are off by less than this on paths of up to 30,000 diagonals.
ROUNDING = 1e-6
_ALL_UNLIKE = 0xFF00
# Lists are a tenth quicker to read than tables that fill as they are used, but take 5 ms to fill.
_LEAST_CELLS_FOR_LISTS = 50_000


def onward(moves: Moves, backward: bool, sparse: bool, number: Number) -> tuple[Kinds, Onward]:
    """The kinds of the cells, and the table for a cell that no move has entered."""
    compared = bool(moves.costs) and not sparse
    kinds = _priced_kinds(moves) if compared else moves.sparse_kinds() if sparse else moves.kinds
    style = _Style(
        moves.local_rules, backward, _ALL_UNLIKE if moves.costs and sparse else 0, number
    )
    if not moves.is_regular:
        return kinds, moves.cached(style, lambda: _tables(moves.table(backward), style))[PORTAL]
    as_lists = not compared and not sparse and len(moves.grid.cells) > _LEAST_CELLS_FOR_LISTS
    return kinds, _regular_tables(moves.grid.width, style, as_lists)[PORTAL]


class _Style(NamedTuple):
    rules: Rules
    backward: bool
    #: The bits to add to each kind, for prices that have not been compared.
    unknown: int
    number: Number


@lru_cache(maxsize=32)
def _regular_tables(width: int, style: _Style, as_lists: bool) -> list[Onward]:
    return _tables(regular_moves(width, style.rules, style.backward, WAYS), style, as_lists)


def _tables(
    legal: Mapping[int, tuple[Move, ...]], style: _Style, as_lists: bool = False
) -> list[Onward]:
    """The table that holds after a move of each way."""
    rules, backward, unknown, number = style

    def entry(arrival: int, kind: int) -> tuple[tuple[int, float, Any], ...]:
        # A wrap or a portal always ends on an irregular cell, where nothing is left out.
        ways = -1 if kind < 0 else ways_worth_trying(rules, backward, arrival, kind | unknown)
        moves = legal[kind if kind < 0 else kind & 255]
        return tuple(
            [(step, number(length), tables[way]) for step, length, way in moves if ways >> way & 1]
        )

    tables: list[Any] = [[] if as_lists else Memo(partial(entry, way)) for way in (*WAYS, PORTAL)]
    for way, entries in enumerate(tables if as_lists else ()):
        entries += [entry(way, walls) for walls in range(256)]
    return tables


def ways_worth_trying(rules: Rules, backward: bool, arrival: int, kind: int) -> int:
    """A bit for each way that is not left out, whether or not it is legal."""
    ways, conditions = _conditions(rules, backward, arrival)
    kind |= kind << 8  # a wall is unlike any open cell
    for way, saviours in conditions:
        if kind & saviours:
            ways |= way
    return ways


@lru_cache
def _conditions(rules: Rules, backward: bool, arrival: int) -> tuple[int, list[tuple[int, int]]]:
    """The ways that are always tried; and the others, each with the bits of a kind that save it."""
    saviours = {1 << way: _saviours(rules, backward, arrival, way) for way in WAYS}
    always = sum(way for way, bits in saviours.items() if bits is None)
    return always, [(way, bits) for way, bits in saviours.items() if bits]


def tying(length: float) -> float:
    """A length to ten digits, in so few bits that sums of them are exact and equal paths do tie."""
    return round(length * 2**34) / 2**34


def _saviours(rules: Rules, backward: bool, arrival: int, way: int) -> int | None:
    """The bits of a kind, any of which makes a move worth trying; None if it always is."""
    turn = (way - arrival + 4) % 8 - 4  # in eighths of a circle, from -4 to 3
    sharpness, side = abs(turn), 1 if turn > 0 else -1

    def wall(eighths: int) -> int:
        return 1 << (arrival + side * eighths) % 8

    def unlike(eighths: int) -> int:
        return wall(eighths) << 8

    if arrival == PORTAL or not sharpness or (rules.directions and sharpness < 4):
        return None
    if sharpness >= 3:
        return 0  # it leads to the cell before, or to one that is a straight move from there
    if arrival % 2 or not rules.ways & DIAGONAL:
        # Two straight moves lead round the inside of the turn.
        return unlike(3) if sharpness == 2 and arrival % 4 else None
    if sharpness == 2 and rules.diagonal_cost == 2:
        return None
    # The cell before has a diagonal to the cell beside this one, unless a corner is in the way.
    corner = wall(3) if rules.sides_needed == 2 else 0
    return corner | unlike(4 if backward else sharpness) | (unlike(2) if sharpness == 1 else 0)


def _priced_kinds(moves: Moves) -> Sequence[int]:
    assert moves.costs
    regular = _kinds_with_prices(_PricedGrid(moves.grid, moves.costs))
    if moves.is_regular:
        return regular
    return moves.cached("priced kinds", lambda: moves.kinds_from(regular))


class _PricedGrid:
    """A grid whose tables are those of its costs, which belong to these walls alone."""

    def __init__(self, grid: Grid, costs: Costs) -> None:
        self.grid, self.prices, self.tables = grid, costs.prices, costs.tables


def _build(priced: _PricedGrid) -> Sequence[int]:
    grid, prices = priced.grid, priced.prices
    if not isinstance(prices, bytes):
        # Comparing other numbers would take a loop, and as long as a search.
        return widened(walls_around(grid), b"\xff" * len(prices))
    size, digits, unlike = len(prices), int.from_bytes(prices, "little"), 0
    for way, step in enumerate(steps_for(grid.width)[:4]):
        changes = (digits ^ digits >> 8 * step).to_bytes(size, "little")
        ahead = int.from_bytes(changes.translate(bytes(1).ljust(256, bytes([1 << way]))), "little")
        unlike |= ahead | ahead << 8 * step + 4
    return widened(walls_around(grid), unlike.to_bytes(size + grid.width + 1, "little")[:size])


def _mend(old: Sequence[int], changed: Sequence[int], priced: _PricedGrid) -> Sequence[int]:
    kinds, grid, prices = old[:], priced.grid, priced.prices
    steps = steps_for(grid.width)
    for cell in {centre + step for centre in changed for step in (0, *steps)}:
        if not grid.cells[cell]:
            compared = isinstance(prices, bytes)
            unlike = [not compared or prices[cell + step] != prices[cell] for step in steps]
            high = sum(bit << way for way, bit in enumerate(unlike))
            kinds[cell] = high << 8 | walls_around_cell(grid.cells, cell, grid.width)  # type: ignore[index]
    return kinds


_kinds_with_prices = table(_build, _mend)
