"""The moves that are worth trying from a cell, given the move that entered it.

This is the canonical ordering of Sturtevant and Rabin (2016), which generalizes the pruning rules
of jump point search. A move is pruned if the cell's parent can reach the same neighbor more
cheaply. It is also pruned on a tie, if the parent's other path ends with a *preferred* move, which
no tie ever prunes: a straight move where there are diagonals, and otherwise a vertical one. So
some cheapest path to every cell survives, whichever of its equally good parents each cell keeps.
On open ground, a cell has about one move left.

A wall can block the parent's other path, and a different cost can make it more expensive. The
neighbor is then *forced*, and the move is kept. The cell's neighbor mask tells both; see
`neighbor_masks`.
"""

from functools import lru_cache

from ratmaze._core.directions import (
    DIAGONAL,
    DIRECTION_INDEXES,
    PORTAL,
    exits_by_wall_mask,
    opposite_directions,
)
from ratmaze._core.rules import Rules

#: On a path of up to 30,000 diagonals, a sum of `rounded_length` is off by less than this.
MAX_LENGTH_ERROR = 1e-6
#: A longer diagonal than this may, after rounding, be no better than two straight moves.
MAX_DIAGONAL_SHORTCUT = 1.999


def rounded_length(length: float) -> float:
    """Round to a multiple of 2**-34, so that sums are exact and equally long paths tie."""
    return round(length * 2**34) / 2**34


@lru_cache(maxsize=32)
def directions_worth_trying(
    rules: Rules, is_backward: bool, has_costs: bool, prunes: bool = True
) -> bytes:
    """A table with a row for each direction of arrival, and in it a byte for each neighbor mask.

    The byte has a bit for each direction in which a move is legal and is not pruned. The last row
    is for arrival through a portal, or at a source.
    """
    allowed = opposite_directions(rules.direction_mask) if is_backward else rules.direction_mask
    # Each large integer here is a table of 256 bytes, so one operation acts on all of its bytes.
    legal = int.from_bytes(exits_by_wall_mask(rules.open_sides_needed)) & _in_each_byte(allowed)
    parts: list[bytes] = []
    for arrival in (*DIRECTION_INDEXES, PORTAL):
        kept_by_wall_mask = 0
        kept_by_cost_mask = 0
        for direction in DIRECTION_INDEXES:
            forcing = _forcing_bits(rules, is_backward, arrival, direction) if prunes else None
            if forcing is None:
                kept_by_wall_mask |= _in_each_byte(1 << direction)
            else:
                cost_bits, wall_bits = divmod(forcing, 256)
                # A wall also counts as a different cost.
                kept_by_wall_mask |= _has_any_of(wall_bits | cost_bits) << direction
                kept_by_cost_mask |= _has_any_of(cost_bits) << direction
        # The row has one part for each cost mask, and most of the parts are equal.
        kept_by_costs = kept_by_cost_mask.to_bytes(256)[: 256 if has_costs else 1]
        part_for = {
            kept: ((kept_by_wall_mask | _in_each_byte(kept)) & legal).to_bytes(256)
            for kept in set(kept_by_costs)
        }
        parts += map(part_for.__getitem__, kept_by_costs)
    return b"".join(parts)


def _in_each_byte(byte: int) -> int:
    return int.from_bytes(bytes([byte]) * 256)


@lru_cache(maxsize=256)
def _has_any_of(bits: int) -> int:
    """A table with 1 for each byte value that has any of these bits, and 0 for the others."""
    return int.from_bytes(bytes([bool(byte & bits) for byte in range(256)]))


def _forcing_bits(rules: Rules, is_backward: bool, arrival: int, direction: int) -> int | None:
    """The bits of a neighbor mask, any of which forces a move. None if it is never pruned."""
    turn = (direction - arrival + 4) % 8 - 4  # in eighths of a circle, from -4 to 3
    sharpness = abs(turn)
    side = 1 if turn > 0 else -1

    def wall_at(eighths: int) -> int:
        """The bit for a wall at ``45 * eighths`` degrees from ahead, on the side of the turn."""
        return 1 << (arrival + side * eighths) % 8

    def other_cost_at(eighths: int) -> int:
        return wall_at(eighths) << 8

    # With only some directions allowed, the parent's other path may not be legal.
    if arrival == PORTAL or sharpness == 0 or (rules.directions and sharpness < 4):
        return None
    if sharpness >= 3:
        return 0  # it leads to the parent, or to a cell that is one straight move from there

    arrived_diagonally = arrival % 2 == 1
    if arrived_diagonally or not rules.direction_mask & DIAGONAL:
        arrived_horizontally = arrival % 4 == 0
        if sharpness == 2 and not arrived_horizontally:
            return other_cost_at(3)  # two straight moves lead around the inside of the turn
        return None

    if sharpness == 2 and rules.diagonal_cost > MAX_DIAGONAL_SHORTCUT:
        return None
    # The parent has a diagonal to the cell beside this one, unless a corner is in the way.
    bits = other_cost_at(4 if is_backward else sharpness)
    if sharpness == 1:
        bits |= other_cost_at(2)
    if rules.open_sides_needed == 2:
        bits |= wall_at(3)
    return bits
