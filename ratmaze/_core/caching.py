"""Caches of what searches work out about a maze.

A table may change how fast a question is answered, but never the answer.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")

# After more changes than this, a table is quicker to build again than to mend.
_MOST_MENDED_CELLS = 64


class Cache(dict[object, Any]):
    """The tables of one grid, or of one set of costs."""

    __slots__ = ("mendable", "outdated")

    def __init__(self) -> None:
        self.mendable: list[object] = []
        #: The tables from before an edit, each with the cells that have changed since.
        self.outdated: dict[object, tuple[Any, Sequence[int]]] = {}

    def after_edit(self, changed: Sequence[int]) -> "Cache":
        """The tables of an edited copy. Each is mended only if it is ever used."""
        edited = Cache()
        if (room := _MOST_MENDED_CELLS - len(changed)) >= 0:
            for key, (old, earlier) in list(self.outdated.items()):
                if len(earlier) <= room:
                    edited.outdated[key] = old, [*earlier, *changed]
            for key in self.mendable:
                edited.outdated[key] = self[key], changed
        return edited


def cached(build: Callable[..., T], mend: Callable[..., T] | None = None) -> Callable[..., T]:
    """Cache ``build(owner, *details)`` in ``owner.cache``. Racing threads at worst build twice.

    After an edit, ``mend(old_table, changed_cells, owner, *details)`` stands in for `build`. It
    must leave the old table as it was.
    """

    @functools.wraps(build)
    def lookup(owner: Any, *details: object) -> T:
        tables, key = owner.cache, (build, details) if details else build
        found: T | None = tables.get(key)
        if found is None and key not in tables:
            old = tables.outdated.pop(key, None)
            found = mend(*old, owner, *details) if mend and old else build(owner, *details)
            tables[key] = found
            if mend:
                tables.mendable.append(key)
        return found  # type: ignore[return-value]

    return lookup


class Memo(dict[K, T], Generic[K, T]):
    """A table that makes each entry when it is first asked for."""

    __slots__ = ("make",)

    def __init__(self, make: Callable[[K], T]) -> None:
        self.make = make

    def __missing__(self, key: K) -> T:
        value = self[key] = self.make(key)
        return value
