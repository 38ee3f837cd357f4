"""Cache what searches compute about a grid or its costs.

A cached value may change how fast a query is answered, but never the answer.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")

# After more changes than this, building a value again is faster than updating it.
_MAX_UPDATED_CELLS = 64


class Cache(dict[object, Any]):
    """The cached values of one grid, or of one set of costs. `cached` makes the keys."""

    __slots__ = ("outdated", "updatable_keys")

    def __init__(self) -> None:
        #: The keys of the values that can be updated after an edit.
        self.updatable_keys: list[object] = []
        #: Maps a key to its value from before an edit, and the cells that have changed since.
        self.outdated: dict[object, tuple[Any, Sequence[int]]] = {}

    def after_edit(self, changed: Sequence[int]) -> "Cache":
        """The cache for an edited copy. A value is updated only when it is next used."""
        edited = Cache()
        if len(changed) > _MAX_UPDATED_CELLS:
            return edited
        for key, (old_value, changed_earlier) in list(self.outdated.items()):
            if len(changed_earlier) + len(changed) <= _MAX_UPDATED_CELLS:
                edited.outdated[key] = old_value, [*changed_earlier, *changed]
        for key in self.updatable_keys:
            edited.outdated[key] = self[key], changed
        return edited


def cached(build: Callable[..., T], update: Callable[..., T] | None = None) -> Callable[..., T]:
    """Cache ``build(owner, *arguments)`` in ``owner.cache``. The owner is a `Grid` or a `Costs`.

    After an edit, ``update(old_value, changed_cells, owner, *arguments)`` is called instead of
    `build`. It must not change the old value. There is no lock: at worst, two threads both build.
    """

    @functools.wraps(build)
    def lookup(owner: Any, *arguments: object) -> T:
        cache = owner.cache
        key = (build, arguments) if arguments else build
        value: T | None = cache.get(key)
        if value is None and key not in cache:
            outdated = cache.outdated.pop(key, None)
            if update and outdated:
                value = update(*outdated, owner, *arguments)
            else:
                value = build(owner, *arguments)
            cache[key] = value
            if update:
                cache.updatable_keys.append(key)
        return value  # type: ignore[return-value]

    return lookup


class Memo(dict[K, T], Generic[K, T]):
    """A dict that computes a missing value with ``make(key)``, and keeps it."""

    __slots__ = ("make",)

    def __init__(self, make: Callable[[K], T]) -> None:
        self.make = make

    def __missing__(self, key: K) -> T:
        value = self[key] = self.make(key)
        return value
