"""Dijkstra's algorithm with buckets of width 1 (Dinitz 1978), for a distance map with diagonals.

**Idea.** A straight move costs 1, and a diagonal between 1 and 2. So every move leads to one of the
next two buckets, and three lists can replace the priority queue. The moves that are tried are those
of `pruning`, as in the general search.

**Invariant.** When a bucket is reached, the costs of its cells are final. No move costs less than
1, so no cell can improve another in its own bucket, and a bucket needs no order.

**Tables.** `cost_so_far` maps a cell to the lowest cost found for it. Each item of a bucket is a
cell, its cost, and its `_MovesByMask`. No parents are stored; `parent` finds them from the costs.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf
from typing import TypeAlias

from ratmaze._core.caching import Memo
from ratmaze._core.directions import DIRECTION_INDEXES, PORTAL, steps_for, walls_around
from ratmaze._core.moves import Moves
from ratmaze._core.rules import Rules
from ratmaze._search.pruning import MAX_DIAGONAL_SHORTCUT, directions_worth_trying

#: A move's step, its length, and the moves that are worth trying from the cell that it enters.
_Move: TypeAlias = tuple[int, float, "_MovesByMask"]
#: For each wall mask, the moves worth trying from a cell that was entered in a certain direction.
_MovesByMask: TypeAlias = list[tuple[_Move, ...]]

_SUPPORTED_RULES = frozenset({"diagonals", "diagonal_cost"})
# The directions back, in the order of preference: where there is a choice, go straight.
_STRAIGHT_FIRST = (0, 2, 4, 6, 1, 3, 5, 7)


def suits(moves: Moves) -> bool:
    """Whether this search applies. If so, moves can be undone, so it serves both directions."""
    is_fractional = 1 < moves.rules.diagonal_cost < MAX_DIAGONAL_SHORTCUT
    return moves.has_diagonals and is_fractional and moves.active_options <= _SUPPORTED_RULES


def costs_from(moves: Moves, sources: Iterable[int]) -> Sequence[float]:
    """The cost of each cell from the nearest source, or ``inf``."""
    wall_masks = walls_around(moves.grid)
    cost_so_far = array("d", [inf]) * len(wall_masks)
    moves_from_source = _moves_from_source(moves.grid.width, moves.rules)
    bucket = [(cell, 0.0, moves_from_source) for cell in sources]
    for cell, _, _ in bucket:
        cost_so_far[cell] = 0.0
    next_bucket: list[tuple[int, float, _MovesByMask]] = []
    end_of_next_bucket = 2.0
    while bucket or next_bucket:
        bucket_after_next = []
        for cell, cell_cost, moves_by_mask in bucket:
            if cell_cost <= cost_so_far[cell]:  # otherwise a cheaper path was found since
                for step, length, moves_after in moves_by_mask[wall_masks[cell]]:
                    neighbor = cell + step
                    cost = cell_cost + length
                    if cost < cost_so_far[neighbor]:
                        cost_so_far[neighbor] = cost
                        if cost < end_of_next_bucket:
                            next_bucket.append((neighbor, cost, moves_after))
                        else:
                            bucket_after_next.append((neighbor, cost, moves_after))
        bucket, next_bucket = next_bucket, bucket_after_next
        end_of_next_bucket += 1.0
    return cost_so_far


def parent(moves: Moves, cost_so_far: Sequence[float], cell: int) -> int | None:
    """The neighbor through which a reached cell got its cost; None at a source.

    This repeats the addition that `costs_from` made, so ``==`` is safe for these floats.
    """
    cost = cost_so_far[cell]
    for step, length, _ in moves.moves_by_mask(order=_STRAIGHT_FIRST)[moves.wall_masks[cell]]:
        if cost_so_far[cell + step] + length == cost:
            return cell + step
    return None


@lru_cache(maxsize=16)
def _moves_from_source(width: int, rules: Rules) -> _MovesByMask:
    worth_trying = directions_worth_trying(rules, False, False)
    tables: list[_MovesByMask] = [[] for _ in range(PORTAL + 1)]
    all_moves = [
        (step, rules.diagonal_cost if direction % 2 else 1.0, tables[direction])
        for direction, step in enumerate(steps_for(width))
    ]
    moves_in: Memo[int, tuple[_Move, ...]] = Memo(
        lambda directions: tuple([all_moves[x] for x in DIRECTION_INDEXES if directions >> x & 1])
    )
    for arrival, moves_by_mask in enumerate(tables):
        moves_by_mask += map(
            moves_in.__getitem__, worth_trying[256 * arrival : 256 * arrival + 256]
        )
    return tables[PORTAL]
