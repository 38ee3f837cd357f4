"""The moves that are worth trying from a cell, given the move that entered it.

This is the canonical ordering of Sturtevant and Rabin (2016). A move is left out if the cell before
could reach its target for less, or for as much by a way whose last move is never left out on a tie:
a straight one where there are diagonals, and otherwise a vertical one. So some cheapest path to
every cell survives, whichever of its equal parents each cell keeps. On open ground a cell has
about one move left.

The comparison holds only among cells of one price. So with costs, the second byte of a cell's kind
has a bit for each neighbour whose price differs from its own.
"""

from functools import lru_cache

from ratmaze._core.rules import Rules
from ratmaze._core.ways import DIAGONAL, PORTAL, WAYS, exits_between, opposite

#: Lengths by `rounded_length` are off by less than this on paths of up to 30,000 diagonals.
MAX_LENGTH_ERROR = 1e-6
#: A diagonal that costs more may, once it is rounded, be no better than two straight moves.
MAX_DIAGONAL_SHORTCUT = 1.999


@lru_cache(maxsize=32)
def directions_worth_trying(
    rules: Rules, backward: bool, priced: bool, prunes: bool = True
) -> bytes:
    """For each way in and then each kind, a bit for each legal way out that is not left out."""
    allowed = opposite(rules.ways) if backward else rules.ways
    legal = int.from_bytes(exits_between(rules.sides_needed)) & _in_each_byte(allowed)
    rows: list[bytes] = []
    for arrival in (*WAYS, PORTAL) if prunes else [PORTAL] * (PORTAL + 1):
        # Both are tables of 256 bytes in one integer, by the low and the high byte of a kind.
        by_walls = by_prices = 0
        for way in WAYS:
            saviours = _saviours(rules, backward, arrival, way)
            if saviours is None:
                by_walls |= _in_each_byte(1 << way)
            else:
                # A wall is unlike any open cell.
                by_walls |= _meeting(saviours & 255 | saviours >> 8) << way
                by_prices |= _meeting(saviours >> 8) << way
        saved = by_prices.to_bytes(256)[: 256 if priced else 1]
        made = {x: ((by_walls | _in_each_byte(x)) & legal).to_bytes(256) for x in set(saved)}
        rows += map(made.__getitem__, saved)
    return b"".join(rows)


def _in_each_byte(byte: int) -> int:
    return int.from_bytes(bytes([byte]) * 256)


@lru_cache(maxsize=256)
def _meeting(bits: int) -> int:
    """A table with 1 for each byte that has any of these bits."""
    return int.from_bytes(bytes([bool(byte & bits) for byte in range(256)]))


def rounded_length(length: float) -> float:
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
    if sharpness == 2 and rules.diagonal_cost > MAX_DIAGONAL_SHORTCUT:
        return None
    # The cell before has a diagonal to the cell beside this one, unless a corner is in the way.
    corner = wall(3) if rules.sides_needed == 2 else 0
    return corner | unlike(4 if backward else sharpness) | (unlike(2) if sharpness == 1 else 0)
