"""A priority queue of cells that sorts them only roughly, into buckets (Dial 1969, Dinitz 1978).

Cells whose priorities round to the same *key* share a bucket. A binary heap orders the buckets, so
it holds one item for each bucket and not one for each cell. Within a bucket, the newest cell is
popped first. That makes A* follow one of many equally good paths to its end.

A queued cell is an *entry*: an index into the tables `cells`, `costs` and `next_entry`. Entry 0
means "none". A bucket is a linked list of entries, in one of two forms:

- The bucket with the lowest key is a stack, from `top` to its oldest entry.
- Every other bucket is a ring. The heap and the hash table hold its oldest entry, whose
  `next_entry` is the newest one. So a new entry goes in right after the oldest, and cutting the
  ring there gives the stack.

Push and pop are written out in the loop of `best_first`, which says why. The interpreter runs this
class, and Numba compiles the same source.
"""

from math import inf
from typing import TypeVar

import attrs

Number = TypeVar("Number", bound=float)

#: The size of the hash table. If two keys collide, one of them gets a second bucket, which
#: does no harm.
SLOT_COUNT = 256
SLOT_MASK = SLOT_COUNT - 1
_FIRST_CAPACITY = 256


@attrs.define
class BucketQueue:
    #: For each entry, its cell.
    cells: list[int]
    #: For each entry, the cost so far of its cell when it was pushed.
    costs: list[float]
    #: For each entry, the next one in its bucket, or in the list of free entries.
    next_entry: list[int]
    #: The first of the entries that have been popped, and so are free to be used again.
    free_entry: int
    #: The entries above this one have not been used yet.
    last_used: int

    #: The lowest key, and the newest entry of its bucket. That bucket is no longer in the heap.
    min_key: float
    top: int
    #: The key and the oldest entry of each other bucket.
    heap: list[tuple[float, int]]
    #: The hash table that finds a bucket by its key: for each slot, a key and its oldest entry.
    slot_keys: list[float]
    slot_entries: list[int]

    def clear(self) -> None:
        self.free_entry = 0
        self.last_used = 0
        self.min_key = -inf
        self.top = 0
        self.heap.clear()
        self.slot_keys = new_table(inf, SLOT_COUNT)

    def push_source(self, cell: int, cost: float) -> None:
        """Before the first pop, add a cell that will be popped ahead of all the others."""
        if self.last_used + 1 == len(self.cells):
            self.grow()
        entry = self.last_used + 1
        self.last_used = entry
        self.cells[entry] = cell
        self.costs[entry] = cost
        self.next_entry[entry] = self.top
        self.top = entry

    def grow(self) -> None:
        self.cells = doubled(self.cells)
        self.costs = doubled(self.costs)
        self.next_entry = doubled(self.next_entry)


def new_queue() -> BucketQueue:
    """A queue that must be cleared before its first use."""
    entry = 0
    return BucketQueue(
        cells=new_table(0, _FIRST_CAPACITY),
        costs=new_table(0.0, _FIRST_CAPACITY),
        next_entry=new_table(0, _FIRST_CAPACITY),
        free_entry=0,
        last_used=0,
        min_key=0.0,
        top=0,
        heap=[(0.0, entry)],  # Numba must see an item to know the type of a list
        slot_keys=new_table(inf, SLOT_COUNT),
        slot_entries=new_table(0, SLOT_COUNT),
    )


# The interpreter is fastest with lists. In compiled code, these two functions give arrays instead.


def new_table(value: Number, length: int) -> list[Number]:
    return [value] * length


def doubled(table: list[Number]) -> list[Number]:
    return table + table
