"""The one loop of A* and Dijkstra's search, for every rule and any costs.

It touches nothing but numbers and flat tables, so the interpreter runs it on lists and dicts, and
Numba compiles this same source for arrays. `cost_search` makes the tables.

Cells wait in buckets by their cost plus their estimate, and the heap holds one item for a bucket,
not for a cell. A bucket is taken newest first, which follows one of many equal paths to its end.
A cell that is improved waits again, so the answer is right however wide the buckets are.
"""

from heapq import heappop, heappush
from math import floor
from typing import Any

from ratmaze._core.ways import walls_around_cell

#: The variables that are never negative. Told so, Numba skips a test for that at each index.
INDEXES = "cell near width left under over move place slot entry bucket joined free"
#: Buckets are found by their key, in a table of this size. Two keys that meet in one slot only
#: cost a second bucket for the same key.
SLOTS = 251


def settle(
    ground: Any, move_list: Any, record: Any, queue: Any, aim: Any, state: Any, budget: int
) -> tuple[list[tuple[Any, int]], int, Any, int, int, list[int], int, int]:
    """Take cells from the queue until it ends, or until the caller is needed.

    That is after `budget` cells, when the queue is short of room, or at an irregular cell whose
    moves are not listed yet. Where it pauses makes no difference to the order of the cells.
    """
    cells, prices, width, priced, backward, irregular, kinds, works_out_kinds = ground
    worth_trying, steps, lengths, arrivals, following = move_list
    best, came, stamp = record
    held, paid_at, below, slots, last_safe, rounding, scale, huge = queue
    guided, row_gaps, col_gaps, extra, least_price, keep, margin, logged = aim
    keys, buckets, free, limit, goal, before_goal = state
    heap = list(zip(keys, buckets))  # noqa: B905, since Numba has no `strict`
    log: list[int] = []
    looks_up_kinds = irregular or not works_out_kinds
    while heap and heap[0][0] <= limit + rounding:
        least_key, bucket = heap[0]
        last_key, joined = least_key, bucket
        while True:
            # Only before an entry is freed does `free` tell how much of the room has been used.
            if not budget or free >= last_safe:
                return heap, free, limit, goal, before_goal, log, budget, 0
            entry = below[bucket]
            if not entry:
                break
            cell, paid, move = held[entry], paid_at[entry], 0
            if paid <= best[cell]:
                kind = kinds[cell] if looks_up_kinds else 0
                if kind >= 0:
                    if works_out_kinds:
                        kind = kind_of(cells, prices, cell, width, priced)
                    move = came[cell] - stamp
                    place = arrivals[move] + kind
                    move = worth_trying[place]
                elif following[-kind] < 0:
                    return heap, free, limit, goal, before_goal, log, budget, cell
                else:
                    move = following[-kind]
                if logged:
                    log.append(cell)
            below[bucket], below[entry], free = below[entry], free, entry
            budget -= 1
            while move:
                near, cost = cell + steps[move], lengths[move]
                if priced:
                    cost *= prices[cell if backward else near]
                cost += paid
                mark = came[near]
                if mark < stamp or cost < best[near]:
                    total = cost
                    if guided:
                        rise, run = row_gaps[near // width], col_gaps[near % width]
                        total += least_price * (
                            rise + extra * run if rise > run else run + extra * rise
                        )
                    if total > limit:
                        pass
                    elif mark == stamp:  # a goal, from which no path goes on
                        best[near], goal, before_goal = cost, near, cell
                        limit = min(limit, cost * keep - margin)
                    else:
                        best[near], came[near] = cost, stamp + move
                        key = total + rounding  # so large a sum keeps only the bucket's digits
                        if key == last_key:
                            pass
                        elif key <= least_key:  # less only by rounding
                            last_key, joined = key, bucket
                        else:
                            slot = floor(key * scale) % SLOTS if -huge < key < huge else 0
                            if paid_at[slots[slot]] != key:
                                slots[slot], held[free], paid_at[free] = free, slot, key
                                heappush(heap, (key, free))
                                below[free], free = 0, below[free]
                            last_key, joined = key, slots[slot]
                        held[free], paid_at[free] = near, cost
                        below[free], below[joined], free = below[joined], free, below[free]
                move = following[move]
        heappop(heap)
        slots[held[bucket]], below[bucket], free = 0, free, bucket
    return heap[:0], free, limit, goal, before_goal, log, budget, 0


def kind_of(cells: Any, prices: Any, cell: int, width: int, priced: bool) -> int:
    """A bit for each way that has a wall, and above those, one for each that has another price."""
    walls = walls_around_cell(cells, cell, width)
    if not priced:
        return walls
    left = cell - 1
    under, over = left + width, left - width
    own = prices[cell]
    unlike: int = (
        (prices[left + 2] != own) + 2 * (prices[under + 2] != own)
        + 4 * (prices[under + 1] != own) + 8 * (prices[under] != own)
        + 16 * (prices[left] != own) + 32 * (prices[over] != own)
        + 64 * (prices[over + 1] != own) + 128 * (prices[over + 2] != own)
    )  # fmt: skip
    return walls + 256 * unlike


def way_back(came: Any, steps: Any, stamp: int, cell: int) -> list[int]:
    """The cells from a reached cell to its source."""
    way = [cell]
    step = steps[came[cell] - stamp]
    while step:
        cell -= step
        way.append(cell)
        step = steps[came[cell] - stamp]
    return way
