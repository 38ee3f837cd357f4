"""A cache in which each entry depends on only one rectangle of the grid.

After an edit, only the entries whose rectangle holds a changed cell are dropped.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import attrs

from ratmaze._core.caching import cached
from ratmaze._core.grid import Grid

T = TypeVar("T")

# To find the entries near a changed cell quickly, they are indexed by bands of this many rows.
_ROWS_PER_BAND = 16
# An entry takes some hundreds of bytes. So the number of entries in a cache is limited to
# ``_ENTRIES_FOR_ANY_GRID + cell count // _CELLS_PER_ENTRY``.
_ENTRIES_FOR_ANY_GRID = 40_000
_CELLS_PER_ENTRY = 50


@attrs.define
class Entry(Generic[T]):
    value: T
    #: The work of computing the value. A search reports it even if the value was cached.
    work: float
    #: The rectangle that the value depends on. It includes all four of these rows and columns,
    #: which are numbered like ``divmod(cell, width)``.
    top: int
    bottom: int
    left: int
    right: int


class LocalCache(Generic[T]):
    def __init__(self, grid: Grid) -> None:
        self.entries: dict[int, Entry[T]] = {}
        #: For each band of rows, the keys whose rectangles have ever touched it. Keys are never
        #: removed, so the edited copies of a grid can share this.
        self.keys_by_band: dict[int, set[int]] = {}
        self._max_entries = _ENTRIES_FOR_ANY_GRID + len(grid.cells) // _CELLS_PER_ENTRY

    def store(self, key: int, entry: Entry[T]) -> None:
        """Add an entry, unless the cache is full."""
        if len(self.entries) < self._max_entries:
            for band in range(entry.top // _ROWS_PER_BAND, entry.bottom // _ROWS_PER_BAND + 1):
                self.keys_by_band.setdefault(band, set()).add(key)
            self.entries[key] = entry


def _build(grid: Grid, _name: object) -> LocalCache[object]:
    return LocalCache(grid)


def _update(
    old: LocalCache[object], changed: Sequence[int], grid: Grid, _name: object
) -> LocalCache[object]:
    cache: LocalCache[object] = LocalCache(grid)
    cache.entries = old.entries.copy()
    cache.keys_by_band = old.keys_by_band
    for cell in changed:
        row, col = divmod(cell, grid.width)
        # The set is copied, since another thread may add to it.
        for key in list(cache.keys_by_band.get(row // _ROWS_PER_BAND, ())):
            entry = cache.entries.get(key)
            if entry and entry.left <= col <= entry.right and entry.top <= row <= entry.bottom:
                del cache.entries[key]
    return cache


#: ``local_cache(grid, name)`` is the grid's cache of that name. The caller gives the value's type.
local_cache: Callable[[Grid, object], LocalCache[Any]] = cached(_build, _update)
