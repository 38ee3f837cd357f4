"""Prepare a maze for `best_first`: choose the arithmetic, build the `Graph`, and cache it."""

import mmap
from array import array
from collections.abc import MutableSequence, Sequence
from math import frexp, inf, ldexp
from typing import Literal, NamedTuple, cast

import attrs

from ratmaze._core.moves import Moves
from ratmaze._search import move_lists
from ratmaze._search.best_first import Graph
from ratmaze._search.bounds import diagonal_extra
from ratmaze._search.mode import CompiledLoops
from ratmaze._search.move_lists import MoveOptions, MoveTables
from ratmaze._search.neighbor_masks import all_neighbor_masks
from ratmaze._search.pruning import rounded_length

# Up to this, floats hold integer costs exactly.
_MAX_EXACT = 2**52
# Pruning assumes that a detour costs more. In a float sum that is more than this many times the
# cost of a move, rounding may hide the difference.
_MAX_RATIO_TO_PRUNE = 2.0**40
# Where costs are not integers, a path must be cheaper by this share to be worth looking for.
_MIN_GAIN = 1e-11
# Below this many bytes, it is quicker to clear memory than to have the system do it page by page.
_MIN_MAPPED_BYTES = 2**17
_MIN_MAPPED_BYTES_IF_DENSE = 2**24

#: Stands in for a table that a graph does not have. Compiled code needs one of the usual type.
_NO_MASKS = array("i")
_NO_HEADERS = memoryview(array("i"))


def zeros(
    type_code: Literal["i", "d"], length: int, *, is_dense: bool = False
) -> MutableSequence[int]:
    """A table of zeros. A large one takes no time and no memory until it is used.

    :param is_dense: Whether most of the table is likely to be used.
    """
    size = length * (4 if type_code == "i" else 8)
    if size < (_MIN_MAPPED_BYTES_IF_DENSE if is_dense else _MIN_MAPPED_BYTES):
        memory = memoryview(bytearray(size))
    else:
        memory = memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))
    return cast(MutableSequence[int], memory.cast(type_code))


class Arithmetic(NamedTuple):
    """How a search adds up costs."""

    #: Whether every total is an integer.
    is_integer: bool
    #: ``float``, which is faster, unless the totals are integers that are too large for it.
    number: type[int] | type[float]
    #: Whether the totals are precise enough for `pruning`.
    prunes: bool


def arithmetic_for(moves: Moves, max_source_cost: float = 0) -> Arithmetic:
    """Choose the arithmetic for a search.

    :param max_source_cost: The largest absolute starting value of any source. It is an ``int``
        only if the starting values are.
    """
    max_cell_cost = moves.costs.max_cost if moves.costs else 1
    max_total = 2 * len(moves.grid.cells) * max_cell_cost + max_source_cost
    if isinstance(moves.zero_cost + max_source_cost, int):
        return Arithmetic(True, int if max_total > _MAX_EXACT else float, True)
    return Arithmetic(False, float, max_total < moves.min_cell_cost * _MAX_RATIO_TO_PRUNE)


class GraphVersion(NamedTuple):
    """A graph is replaced by a new version when it gains its masks, or more irregular moves."""

    tables: MoveTables
    #: The graph as an ordinary Python object, whose fields Python can read.
    plain: Graph
    #: What to pass to the search: `plain` itself, or its compiled form.
    graph: Graph


class PreparedGraph:
    """What all the searches of one kind on one maze have in common.

    It is cached on the `Moves`, and does not refer back to it. A cycle would keep a large maze in
    memory until the garbage collector runs.
    """

    def __init__(
        self,
        moves: Moves,
        compiled: CompiledLoops | None,
        arithmetic: Arithmetic,
        has_goals: bool,
        is_backward: bool = False,
        slack: float = 0,
    ) -> None:
        self.arithmetic = arithmetic
        uses_floats = arithmetic.number is float
        #: None if the search runs in the interpreter, as it must for very large integers.
        self.compiled = compiled if uses_floats else None
        self._options = MoveOptions(
            is_backward,
            rounded_length if has_goals and uses_floats else arithmetic.number,
            self.compiled is not None,
            arithmetic.prunes,
        )
        tables = move_lists.initial_tables(moves, self._options)
        graph = _new_graph(
            moves, self.compiled, tables, self._options, arithmetic, has_goals, slack
        )
        #: The latest version. A search keeps the one that it began with, or makes the next.
        self.latest = self._version(tables, graph)

    def with_cell_listed(self, version: GraphVersion, moves: Moves, cell: int) -> GraphVersion:
        """The next version, which also has the moves of an irregular cell."""
        tables = move_lists.with_cell_listed(version.tables, moves, self._options, cell)
        graph = attrs.evolve(
            version.plain,
            row_after=tables.row_after,
            steps=tables.steps,
            lengths=tables.lengths,
            next_move=tables.next_move,
        )
        self.latest = version = self._version(tables, graph)
        return version

    def with_masks(self, version: GraphVersion, moves: Moves) -> GraphVersion:
        """The next version, which has the table of neighbor masks."""
        graph = attrs.evolve(version.plain, has_masks=True, masks=all_neighbor_masks(moves))
        self.latest = version = self._version(version.tables, graph)
        return version

    def _version(self, tables: MoveTables, plain: Graph) -> GraphVersion:
        graph = self.compiled.convert_graph(plain) if self.compiled else plain
        return GraphVersion(tables, plain, graph)


def _new_graph(
    moves: Moves,
    compiled: CompiledLoops | None,
    tables: MoveTables,
    options: MoveOptions,
    arithmetic: Arithmetic,
    has_goals: bool,
    slack: float,
) -> Graph:
    grid = moves.grid
    number = arithmetic.number
    min_cost = moves.min_cell_cost

    cell_costs = moves.costs.by_cell if moves.costs else grid.cells
    if compiled and not isinstance(cell_costs, bytes):
        cell_costs = compiled.convert_costs(cell_costs)

    if slack:
        prune_factor, prune_margin = number(slack), number(0)
    elif arithmetic.is_integer:
        prune_factor, prune_margin = number(1), number(1)
    else:
        prune_factor, prune_margin = 1 - _MIN_GAIN, 0.0

    if number is float:
        # The width of a bucket is a power of two. For Dijkstra's algorithm it is at most the
        # cheapest move, so that no cell improves another in its bucket. For A* it is half of that.
        exponent = frexp(min_cost)[1] - (2 if has_goals else 1)
        # A float has 52 bits of fraction, so floats near 1.5 * 2**(exponent + 52) are one bucket
        # width apart. The limits 1010 and 1000 prevent overflow.
        key_rounding = ldexp(1.5, min(exponent + 52, 1010))
        key_scale = ldexp(1, min(-exponent, 1000))
        max_hashed_key = 2.0**60 / key_scale
    else:
        key_rounding, key_scale, max_hashed_key = 0, 1, inf

    return Graph(
        width=grid.width,
        walls=grid.cells,
        has_costs=moves.costs is not None,
        cell_costs=cell_costs,
        is_backward=options.is_backward,
        has_masks=False,
        masks=_NO_MASKS,
        has_irregular_cells=not moves.is_regular,
        irregular_headers=_NO_HEADERS if moves.is_regular else _irregular_headers(moves),
        first_move=tables.first_move,
        row_after=tables.row_after,
        steps=tables.steps,
        lengths=tables.lengths,
        next_move=tables.next_move,
        max_moves=move_lists.max_move_count(moves),
        # A cell is the entrance of one portal at most, but it may be the exit of all of them.
        max_neighbors=8 + (len(moves.rules.portals) if options.is_backward else 1),
        min_cost=number(min_cost),
        diagonal_extra=options.convert_length(diagonal_extra(moves)),
        prune_factor=prune_factor,
        prune_margin=prune_margin,
        key_rounding=key_rounding,
        key_scale=key_scale,
        max_hashed_key=max_hashed_key,
    )


def _irregular_headers(moves: Moves) -> Sequence[int]:
    headers = zeros("i", len(moves.grid.cells))
    move_lists.write_headers(moves, headers)
    return headers
