"""A cache of results that each depend on one box of the grid, so that an edit spoils only a few."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ratmaze._core.caching import cached
from ratmaze._core.grid import Grid

#: The top and bottom rows and the left and right columns, all included, in the cell layout.
Box: TypeAlias = tuple[int, int, int, int]

_ROWS_PER_BAND = 16
# An entry takes some hundreds of bytes, so a large grid keeps only one for this many cells.
_CELLS_PER_ENTRY = 50
_ENTRIES_FOR_ANY_GRID = 40_000


class LocalCache:
    def __init__(self, grid: Grid) -> None:
        #: From a key to its result, the work of making it, and its box.
        self.entries: dict[Any, tuple[Any, float, Box]] = {}
        # The keys whose boxes have ever met each band of rows. Edited copies share this.
        self.bands: dict[int, set[Any]] = {}
        self.most = _ENTRIES_FOR_ANY_GRID + len(grid.cells) // _CELLS_PER_ENTRY

    def keep(self, key: object, entry: tuple[Any, float, Box]) -> None:
        if len(self.entries) < self.most:
            top, bottom, _, _ = entry[2]
            for band in range(top // _ROWS_PER_BAND, bottom // _ROWS_PER_BAND + 1):
                self.bands.setdefault(band, set()).add(key)
            self.entries[key] = entry


def _build(grid: Grid, *_name: object) -> LocalCache:
    return LocalCache(grid)


def _mend(old: LocalCache, changed: Sequence[int], grid: Grid, *_name: object) -> LocalCache:
    cache = LocalCache(grid)
    cache.entries, cache.bands = entries, bands = old.entries.copy(), old.bands
    for cell in changed:
        row, col = divmod(cell, grid.width)
        for key in list(bands.get(row // _ROWS_PER_BAND, ())):
            if entry := entries.get(key):
                top, bottom, left, right = entry[2]
                if left <= col <= right and top <= row <= bottom:
                    del entries[key]
    return cache


#: The grid's cache of the given name.
local_cache: Callable[..., LocalCache] = cached(_build, _mend)
