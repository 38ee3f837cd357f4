"""Call Numba, and keep its cache on disk valid.

Numba notices a change only in the file of the function that it was asked to compile, and not in
the functions that this one calls. But it names each cache file after its function. So each function
is compiled under a name that holds a hash of all the package's source.
"""

import contextlib
import hashlib
import marshal
from collections.abc import Callable, Iterator
from functools import cached_property, wraps
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar

import numba
from numba.extending import overload_method, register_jitable

T = TypeVar("T")

# These variables are never negative. Once Numba knows that, it stops testing at each use whether
# they count from the end of an array.
_UNSIGNED_VARIABLES = (
    "cell", "neighbor", "width", "left", "under", "over", "move", "index", "mask",
    "entry", "free_entry", "last_used", "top", "oldest", "last_ring", "slot",
)  # fmt: skip

# Numba's options for every function. The NumPy error model leaves out the test for division by 0.
_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "locals": dict.fromkeys(_UNSIGNED_VARIABLES, numba.uint32),
}

# In the name of each compiled function, this comes before the hash.
_HASH_PREFIX = "_source_"
# The functions that compiled code may call.
_callees: list[Callable[..., Any]] = []


def allow_calls_to(function: Callable[..., Any], *, inline: bool = False) -> None:
    """Let compiled code call a plain function. The function itself stays as it is."""
    register_jitable(forceinline=inline, **_OPTIONS)(function)
    _callees.append(function)


def allow_method_calls_to(method: Callable[..., Any], numba_type: type) -> None:
    """The same, for a function that is to be a method of a Numba type."""

    @wraps(method)
    def choose_implementation(*_argument_types: object) -> Callable[..., Any]:
        return method

    register = overload_method(numba_type, method.__name__, jit_options=_OPTIONS)  # type: ignore[call-arg]
    register(choose_implementation)
    _callees.append(method)


class Compiler:
    """Compiles the functions that Python calls."""

    def __init__(self, *, uses_cache: bool) -> None:
        self._uses_cache = uses_cache
        self._cache_folders: set[Path] = set()

    @cached_property
    def _suffix(self) -> str:
        return _HASH_PREFIX + _source_hash() if self._uses_cache else ""

    def compile(self, function: Callable[..., Any]) -> Any:
        """The compiled form of a function. Numba compiles it, or loads it, at its first call."""
        renamed = FunctionType(function.__code__, function.__globals__)
        renamed.__qualname__ = function.__qualname__ + self._suffix
        compiled = numba.njit(renamed, nogil=True, cache=self._uses_cache, **_OPTIONS)
        if self._uses_cache:
            self._cache_folders.add(Path(compiled.stats.cache_path))
        return compiled

    def delete_cache(self, *, only_outdated: bool) -> None:
        """Delete the cache files of our functions, as far as that is possible."""
        for folder in self._cache_folders:
            with contextlib.suppress(OSError):
                for file in folder.glob(f"*{_HASH_PREFIX}*.nb[ic]"):
                    if not (only_outdated and self._suffix in file.name):
                        file.unlink()


def build_with_cache(build: Callable[[Compiler], T]) -> T:
    """Call `build`, which compiles functions and calls each. A bad cache only makes it slower."""
    compiler = Compiler(uses_cache=True)
    try:
        built = build(compiler)
    except Exception:
        # A damaged file can raise any error as it is unpickled, and Numba has several errors for
        # a folder that it cannot write to. An error with another cause will be raised again.
        compiler.delete_cache(only_outdated=False)
        return build(Compiler(uses_cache=False))
    compiler.delete_cache(only_outdated=True)
    return built


def _source_hash() -> str:
    # Numba's cache does not record whether bounds are checked, either.
    digest = hashlib.sha256(str(numba.config.BOUNDSCHECK).encode())  # type: ignore[attr-defined]
    for file in _python_files(resources.files("ratmaze")):
        digest.update(file.read_bytes())
    # The files may have changed since they were imported. This process must not then save its old
    # code under the name that the new code will look for.
    # Version 2 of the marshal format always gives the same bytes for the same code.
    for function in _callees:
        digest.update(marshal.dumps(function.__code__, 2))
    return digest.hexdigest()[:12]


def _python_files(folder: Traversable) -> Iterator[Traversable]:
    for item in sorted(folder.iterdir(), key=lambda item: item.name):
        if item.name.endswith(".py"):
            yield item
        elif item.name != "__pycache__" and item.is_dir():
            yield from _python_files(item)
