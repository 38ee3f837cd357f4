"""Let Numba compile the classes of `best_first` and `bucket_queue` as they are written.

Numba cannot compile a plain class. It can compile a *structref*, which is a mutable record with
named fields. So each class gets a structref with the same fields and methods. In compiled code,
calling the class makes the structref, and each field takes the type of its first value.
"""

# Numba's extension functions have incomplete annotations.
# mypy: disable-error-code="no-untyped-call, call-arg"

from collections.abc import Callable
from functools import wraps
from inspect import isfunction
from operator import attrgetter
from typing import Any

import attrs
import numpy
from numba import types
from numba.experimental import structref
from numba.extending import overload, overload_method, register_jitable

from ratmaze._compiled.compiler import OPTIONS
from ratmaze._core.ways import walls_around_cell
from ratmaze._search import best_first, bucket_queue
from ratmaze._search.best_first import BestFirstSearch, Graph
from ratmaze._search.bucket_queue import BucketQueue
from ratmaze._search.neighbor_masks import neighbor_mask

#: The methods of a search that Python calls.
ENTRY_METHODS = (
    "begin", "advance", "path", "find_path", "get_pop_count", "get_min_key", "get_log"
)  # fmt: skip

#: The values of a graph's fields, in the order that `new_graph` takes.
fields_of_graph = attrgetter(*attrs.fields_dict(Graph))


def new_graph(*fields: Any) -> Graph:
    return Graph(*fields)


class _StructType(types.StructRef):
    def preprocess_fields(self, fields: Any) -> Any:
        """Give a field that begins as 0 the type "integer", and not the type "literal 0"."""
        return tuple((name, types.unliteral(field_type)) for name, field_type in fields)


# Numba's cache finds these classes by name, so they cannot be made in a function.


class _GraphType(_StructType):
    pass


class _QueueType(_StructType):
    pass


class _SearchType(_StructType):
    pass


class _Handle(structref.StructRefProxy):
    # Numba reads this in each call. Its own version is a property, which takes longer.
    _numba_type_ = structref.StructRefProxy._type  # noqa: SLF001


class CompiledGraph(_Handle):
    """Python's handle on a compiled graph."""


class CompiledSearch(_Handle):
    """Python's handle on a compiled search. `loops` gives it the `ENTRY_METHODS`."""


def _define_struct(plain_class: type, struct_type: type[_StructType]) -> None:
    structref.register(struct_type)
    structref.define_constructor(plain_class, struct_type, list(attrs.fields_dict(plain_class)))
    for name, method in vars(plain_class).items():
        if isfunction(method) and not name.startswith("__"):
            overload_method(struct_type, name, jit_options=OPTIONS)(_for_any_types(method))


def _for_any_types(method: Callable[..., Any]) -> Callable[..., Any]:
    """Numba calls the result with the types of the arguments, and compiles what that returns."""
    return wraps(method)(lambda *_types: method)


_define_struct(Graph, _GraphType)
_define_struct(BucketQueue, _QueueType)
_define_struct(BestFirstSearch, _SearchType)
structref.define_boxing(_GraphType, CompiledGraph)
structref.define_boxing(_SearchType, CompiledSearch)

register_jitable(forceinline=True, **OPTIONS)(walls_around_cell)
register_jitable(forceinline=True, **OPTIONS)(neighbor_mask)
register_jitable(**OPTIONS)(bucket_queue.new_queue)
register_jitable(**OPTIONS)(best_first.append_ancestors)


@overload(bucket_queue.new_table)
def _new_array(value: Any, length: Any) -> Callable[..., Any]:
    item_type = numpy.float64 if isinstance(value, types.Float) else numpy.uint32

    def new_array(value: Any, length: Any) -> Any:
        table = numpy.empty(length, item_type)
        for index in range(length):
            table[index] = value
        return table

    return new_array


@overload(bucket_queue.doubled)
def _doubled_array(table: Any) -> Callable[..., Any]:
    def doubled_array(table: Any) -> Any:
        longer = numpy.empty(2 * len(table), table.dtype)
        for index in range(len(table)):
            longer[index] = table[index]
        return longer

    return doubled_array
