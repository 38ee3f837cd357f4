"""Keep search objects for later queries, since a used one is much quicker to set up than a new one.

Its tables need no clearing, and the system has already supplied their memory.
"""

from collections.abc import MutableSequence
from typing import cast

from ratmaze._core.caching import cached
from ratmaze._core.grid import Grid
from ratmaze._search import best_first
from ratmaze._search.best_first import BestFirstSearch
from ratmaze._search.graphs import zeros
from ratmaze._search.mode import CompiledLoops

_MAX_SPARES = 4


class SearchPool:
    """Lends search objects, each to one thread at a time, for grids of up to `size` cells."""

    def __init__(
        self, size: int, compiled: CompiledLoops | None, number: type[int] | type[float] = float
    ) -> None:
        self._size = size
        self._compiled = compiled
        self._number = number
        self._spares: list[BestFirstSearch] = []

    def borrow(self) -> BestFirstSearch:
        try:
            return self._spares.pop()  # in one step, since another thread may take the last
        except IndexError:
            return self.new_search(*self.new_tables(fills_grid=False))

    def give_back(self, search: BestFirstSearch) -> None:
        if len(self._spares) < _MAX_SPARES:
            self._spares.append(search)

    def new_tables(
        self, *, fills_grid: bool
    ) -> tuple[MutableSequence[float], MutableSequence[int]]:
        """New tables for `cost_so_far` and `parent_move`."""
        parent_move: MutableSequence[int]
        if fills_grid and not self._compiled:
            parent_move = [0] * self._size  # the interpreter reads a list fastest
        else:
            parent_move = zeros("i", self._size, is_dense=fills_grid)
        # No array can hold integers of any size, so those go in a dict.
        cost_so_far = zeros("d", self._size, is_dense=fills_grid) if self._number is float else {}
        return cast(MutableSequence[float], cost_so_far), parent_move

    def new_search(
        self, cost_so_far: MutableSequence[float], parent_move: MutableSequence[int]
    ) -> BestFirstSearch:
        new_search = self._compiled.new_search if self._compiled else best_first.new_search
        return new_search(cost_so_far, parent_move)


def _new_pool(
    grid: Grid, compiled: CompiledLoops | None, number: type[int] | type[float]
) -> SearchPool:
    return SearchPool(len(grid.cells), compiled, number)


#: The pool of a grid. The grids that are made from it by small edits share the pool.
pool_of = cached(_new_pool, lambda old, *_: old)
