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
from typing import Any, TypeAlias

from ratmaze._core.costs import Costs
from ratmaze._core.grid import Grid
from ratmaze._core.moves import Kinds, Move, Moves, regular_moves
from ratmaze._core.rules import Rules
from ratmaze._core.tables import Memo, table
from ratmaze._core.ways import PORTAL, WAYS, steps_for, walls_around, walls_around_cell, widened

#: From a kind of cell to its moves, each a step, a length, and the table that holds after it.
Onward: TypeAlias = Mapping[int, tuple[tuple[int, float, Any], ...]]
#: What turns a length into the number that a search adds up.
Number: TypeAlias = Callable[[float], float]

_ALL_UNLIKE = 0xFF00


def onward(moves: Moves, backward: bool, sparse: bool, number: Number) -> tuple[Kinds, Onward]:
    """The kinds of the cells, and the table for a cell that no move has entered."""
    compared = bool(moves.costs) and not sparse
    kinds = _priced_kinds(moves) if compared else moves.sparse_kinds() if sparse else moves.kinds
    details = backward, _ALL_UNLIKE if moves.costs and not compared else 0, number
    if moves.is_regular:
        return kinds, _regular_tables(moves.grid.width, moves.rules, *details)[PORTAL]
    tables = moves.cached(
        ("onward", details), lambda _: _tables(moves.table(backward), moves.local_rules, *details)
    )
    return kinds, tables[0][PORTAL]


def tables_by_way(moves: Moves, number: Number) -> list[Onward]:
    """For regular moves with no costs, the table that holds after a move of each way."""
    return _regular_tables(moves.grid.width, moves.rules, False, 0, number)


@lru_cache
def _regular_tables(
    width: int, rules: Rules, backward: bool, unknown: int, number: Number
) -> list[Onward]:
    return _tables(regular_moves(width, rules, backward, WAYS), rules, backward, unknown, number)


def _tables(
    legal: Mapping[int, tuple[Move, ...]],
    rules: Rules,
    backward: bool,
    unknown: int,
    number: Number,
) -> list[Onward]:
    def worth_trying(arrival: int, kind: int) -> tuple[tuple[int, float, Any], ...]:
        # A wrap or a portal always ends on an irregular cell, where nothing is left out.
        walls, unlike = kind & 255, (kind | (kind | unknown) >> 8) & 255
        return tuple(
            (step, number(length), tables[way])
            for step, length, way in legal[kind if kind < 0 else walls]
            if kind < 0
            or arrival == PORTAL
            or not _is_needless(rules, backward, arrival, way, walls, unlike)
        )

    tables: list[Onward] = [Memo(partial(worth_trying, way)) for way in (*WAYS, PORTAL)]
    return tables


def tying(length: float) -> float:
    """A length to ten digits, in so few bits that sums of them are exact and equal paths do tie."""
    return round(length * 2**34) / 2**34


def _is_needless(
    rules: Rules, backward: bool, arrival: int, way: int, walls: int, unlike: int
) -> bool:
    turn = (way - arrival + 4) % 8 - 4  # in eighths of a circle, from -4 to 3
    sharpness, side = abs(turn), 1 if turn > 0 else -1

    def bit(eighths: int) -> int:
        return 1 << (arrival + side * eighths) % 8

    if sharpness == 4 or rules.directions:
        return sharpness == 4
    if sharpness == 3:
        return True
    if arrival % 2 or rules.diagonals == "never":
        # Two straight moves lead round the inside of the turn.
        return sharpness == 2 and arrival % 4 != 0 and not unlike & bit(3)
    # The cell before has a diagonal to the cell beside this one, unless a corner is in the way.
    if not sharpness or (rules.sides_needed == 2 and walls & bit(3)):
        return False
    pays_alike = not unlike & bit(4 if backward else sharpness)
    return pays_alike and (rules.diagonal_cost < 2 if sharpness == 2 else not unlike & bit(2))


def _priced_kinds(moves: Moves) -> Sequence[int]:
    assert moves.costs
    regular = _kinds_with_prices(_PricedGrid(moves.grid, moves.costs))
    if moves.is_regular:
        return regular
    return moves.cached("priced kinds", lambda _: moves.kinds_from(regular))[0]  # type: ignore[no-any-return]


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
