"""Let Numba compile the classes of `best_first` and `bucket_queue` as they are written.

Numba cannot compile a plain class. It can compile a *structref*, which is a mutable record with
named fields. So each class gets a structref with the same fields and methods. In compiled code,
calling the class makes the structref, and each field takes the type of its first value.
"""

# Numba's extension functions have incomplete annotations.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from inspect import isfunction
from operator import attrgetter
from typing import Any

import attrs
import numpy
from numba import types
from numba.experimental import structref
from numba.extending import overload

from ratmaze._compiled.compiler import allow_calls_to, allow_method_calls_to
from ratmaze._core.directions import walls_around_cell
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


class CompiledGraph(structref.StructRefProxy):
    """Python's handle on a compiled graph."""


class CompiledSearch(structref.StructRefProxy):
    """Python's handle on a compiled search. `loops` gives it the `ENTRY_METHODS`."""


def _define_struct(plain_class: type, struct_type: type[_StructType]) -> None:
    structref.register(struct_type)
    structref.define_constructor(plain_class, struct_type, list(attrs.fields_dict(plain_class)))
    for name, method in vars(plain_class).items():
        if isfunction(method) and not name.startswith("__"):
            allow_method_calls_to(method, struct_type)


_define_struct(Graph, _GraphType)
_define_struct(BucketQueue, _QueueType)
_define_struct(BestFirstSearch, _SearchType)
structref.define_boxing(_GraphType, CompiledGraph)
structref.define_boxing(_SearchType, CompiledSearch)

allow_calls_to(walls_around_cell, inline=True)
allow_calls_to(neighbor_mask, inline=True)
allow_calls_to(bucket_queue.new_queue)
allow_calls_to(best_first.append_ancestors)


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
