"""The only place that knows which moves are legal, forward and backward, and what they cost.

A move is ``(step, length, direction index)``. It costs its length times the cost of the cell that
it enters. A move *backward* from a cell is one that enters it, with the step reversed. A *jump* is
a move through a portal, or across an edge that wraps.

Search loops use lookup tables instead of a call for each cell: a cell's moves are
``moves_by_mask[wall_masks[cell]]``. A cell at a portal or on an edge that wraps is *irregular*,
because its walls do not determine its moves. Its entry in `wall_masks` is ``-cell``, and its moves
are computed on first use.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import compress, islice, pairwise, repeat
from operator import mul, ne, sub
from typing import Any, NamedTuple, TypeAlias, TypeVar

import attrs

from ratmaze._core.caching import Memo
from ratmaze._core.costs import TIE_TOLERANCE, Costs
from ratmaze._core.directions import (
    DIAGONAL,
    DIRECTION_INDEXES,
    OFFSETS,
    PORTAL,
    STRAIGHT,
    exits_by_wall_mask,
    int_array_from_bytes,
    opposite_directions,
    steps_for,
    walls_around,
    walls_around_cell,
)
from ratmaze._core.grid import OPEN, WALL, Grid, border
from ratmaze._core.rules import FOUR_MOVES, Rules
from ratmaze._guards import checks
from ratmaze.geometry import PAIR_TYPES, Position, as_position, new_position

T = TypeVar("T")
#: (step, length, direction index). It is a plain tuple, because loops unpack those fastest.
Move: TypeAlias = tuple[int, float, int]
WallMasks: TypeAlias = Sequence[int] | Mapping[int, int]
StepTable: TypeAlias = Sequence[tuple[int, ...]] | Mapping[int, tuple[int, ...]]

# With few jumps, a search can find the path from each jump to each other jump separately. The
# number of those paths is quadratic, so the limit is low.
_MAX_FEW_JUMPS = 6
# In `neighbors`, making a Position takes most of the time, and a search asks for each one often.
_MAX_CACHED_POSITIONS = 2**14


@attrs.frozen(repr=False, slots=False)
class Moves:
    """Everything in a maze except its ends: the walls, the rules of movement and the costs."""

    grid: Grid
    rules: Rules = FOUR_MOVES
    costs: Costs | None = None

    #: Whether a move may be diagonal.
    has_diagonals: bool = attrs.field(init=False, eq=False)
    #: Whether there are no portals and no edge wraps.
    is_regular: bool = attrs.field(init=False, eq=False)
    _cache: dict[object, Any] = attrs.field(init=False, eq=False, factory=dict)

    @has_diagonals.default
    def _find_diagonals(self) -> bool:
        return bool(self.rules.direction_mask & DIAGONAL)

    @is_regular.default
    def _find_regular(self) -> bool:
        return self.rules.wrap == "never" and not self.rules.portals

    def __reduce__(self) -> tuple[Any, ...]:
        return Moves, (self.grid, self.rules, self.costs)

    # Properties of the moves, and simpler versions of them.

    @property
    def wraps(self) -> tuple[bool, bool]:
        """Whether the top edge joins the bottom, and whether the left edge joins the right."""
        wrap = self.rules.wrap
        return wrap in ("vertical", "both"), wrap in ("horizontal", "both")

    @property
    def is_four_way(self) -> bool:
        """Whether the moves are just right, down, left and up, onto any open cell."""
        return self.rules.direction_mask == STRAIGHT and self.is_regular

    @property
    def is_reversible(self) -> bool:
        """Whether every move is guaranteed to have a reverse move."""
        directions = self.rules.direction_mask
        return not self.rules.portals and directions == opposite_directions(directions)

    @cached_property
    def active_options(self) -> frozenset[str]:
        """The names of the options that differ from the default: four moves that each cost 1."""
        names = frozenset(compress(Rules._fields, map(ne, self.rules, FOUR_MOVES)))
        return names | {"costs"} if self.costs else names

    @cached_property
    def _simpler(self) -> "Moves | None":
        """The result of `simplified`, or None for `self`: caching `self` is a reference cycle."""
        rules, costs = self.rules, self.costs
        if costs and costs.min_cost == costs.max_cost:
            costs = None
        if rules is not FOUR_MOVES and not self.has_diagonals:
            rules = rules._replace(diagonals="never", diagonal_cost=FOUR_MOVES.diagonal_cost)
        if not self.is_regular and self.few_jumps == []:
            rules = rules._replace(wrap="never", portals=())
        if rules.directions in (STRAIGHT, STRAIGHT | DIAGONAL):
            rules = rules._replace(directions=None)
        unchanged = costs is self.costs and rules == self.rules
        return None if unchanged else Moves(self.grid, rules, costs)

    def simplified(self) -> "Moves":
        """Moves with the same shortest paths, without the options that do not affect them."""
        return self._simpler or self

    def without_jumps(self) -> "Moves":
        """These moves, without portals and without wrapping."""
        if self.is_regular:
            return self
        return self.cached("without jumps", lambda: Moves(self.grid, self.local_rules, self.costs))

    @cached_property
    def few_jumps(self) -> list[tuple[int, int]] | None:
        """The (from, to) cells of every jump; None if there are more than a few."""
        if self.is_regular:
            return []
        grid = self.grid
        all_cells = range(len(grid.cells))
        if sum(grid.cells[edge].count(OPEN) for edge in self._wrapping_edges) > 2 * _MAX_FEW_JUMPS:
            return None
        jumps = set(self.rules.portals[: _MAX_FEW_JUMPS + 1])
        open_edge_cells = {
            cell
            for edge in self._wrapping_edges
            for cell in all_cells[edge]
            if not grid.cells[cell]
        }
        for cell in open_edge_cells:
            jump_moves = set(self.leaving(cell)) - set(self.without_jumps().leaving(cell))
            jumps.update((cell, cell + step) for step, _, _ in jump_moves)
        if len(jumps) > _MAX_FEW_JUMPS:
            return None
        return sorted((source, target) for source, target in jumps if source != target)

    def for_reachability(self) -> "Moves":
        """Moves that reach the same cells, without the diagonals if those add nothing."""
        rules = self.rules
        # A diagonal with an open side reaches nothing that two straight moves do not.
        has_all_straight = (rules.direction_mask & STRAIGHT) == STRAIGHT
        if not (self.has_diagonals and rules.open_sides_needed and has_all_straight):
            return self
        return self.cached(
            "straight", lambda: Moves(self.grid, rules._replace(directions=STRAIGHT))
        )

    def undirected(self) -> "Moves":
        """Moves that reach the cells that these would reach if every move could be reversed."""
        rules = self.rules
        portals = tuple(sorted({*rules.portals, *(pair[::-1] for pair in rules.portals)}))
        directions = rules.direction_mask | opposite_directions(rules.direction_mask)
        if directions == rules.direction_mask and portals == rules.portals:
            return self.for_reachability()
        return Moves(
            self.grid, rules._replace(directions=directions, portals=portals)
        ).for_reachability()

    # Costs.

    @property
    def all_cost_one(self) -> bool:
        return not self.costs and (self.rules.diagonal_cost == 1 or not self.has_diagonals)

    @property
    def zero_cost(self) -> float:
        """The cost of an empty path: 0 if every path's cost is an ``int``, and otherwise 0.0."""
        diagonal = self.rules.diagonal_cost if self.has_diagonals else 1
        return 0 * diagonal * self.min_cell_cost

    @property
    def tolerance(self) -> float:
        """The relative tolerance within which two costs are equal. Integer costs are exact."""
        return 0 if isinstance(self.zero_cost, int) else TIE_TOLERANCE

    @property
    def min_cell_cost(self) -> float:
        return self.costs.min_cost if self.costs else 1

    def cell_cost(self, cell: int) -> float:
        return self.costs.by_cell[cell] if self.costs else 1

    def cost_limit(self, max_cost: object) -> float:
        """Check a user's `max_cost`, and add the tolerance, so that equal costs are within it."""
        limit = checks.within("max_cost", max_cost, 0, math.inf)
        return math.inf if limit > 1e308 else limit * (1 + self.tolerance)

    def costs_along(self, path: Sequence[int]) -> Iterable[float]:
        """The cost of each move of a legal path."""
        costs: Iterable[float] = repeat(1, len(path) - 1)
        if self.has_diagonals:
            # By direction index: straight and diagonal moves alternate, and a portal is last.
            lengths = (1, self.rules.diagonal_cost) * 4 + (1,)
            costs = map(lengths.__getitem__, directions_along(path, self.grid.width, self))
        if self.costs:
            costs = map(mul, costs, map(self.costs.by_cell.__getitem__, islice(path, 1, None)))
        return costs

    def cost_of(self, path: Sequence[int]) -> float:
        """The cost of a legal path."""
        if self.all_cost_one:
            return len(path) - 1
        costs = self.costs_along(path)
        return sum(costs) if isinstance(self.zero_cost, int) else math.fsum(costs)

    # One cell at a time, with no pass over the grid.

    def leaving(
        self, cell: int, backward: bool = False, order: tuple[int, ...] = DIRECTION_INDEXES
    ) -> tuple[Move, ...]:
        """The legal moves from an open cell, with their directions in `order`, and portals last."""
        wall_mask = self.wall_mask_of(cell)
        if wall_mask < 0:
            return self._irregular_moves(cell, backward, order)
        return regular_moves(self.grid.width, self.local_rules, backward, order)[wall_mask]

    def between(self, cell: int, other: int) -> Move | None:
        """The move from an open cell to another, if there is one."""
        for move in self.leaving(cell):
            if cell + move[0] == other:
                return move
        return None

    @cached_property
    def neighbors(self) -> Callable[[Any], list[Position]]:
        """A function from a position to those one move away, quick enough for an inner loop."""
        grid = self.grid
        cells, rows, cols = grid.cells, grid.rows, grid.cols
        width = grid.width
        first = grid.cell(0, 0)
        wall_masks, steps = self.steps(sparse=rows * cols > 10**6)
        positions: dict[int, Position] = {}  # a cache, by cell

        def neighbors(position: Any) -> list[Position]:
            is_pair = type(position) in PAIR_TYPES and len(position) == 2
            row, col = position if is_pair else (None, None)
            if type(row) is not int or type(col) is not int:
                row, col = as_position("position", position)
            found = []
            if 0 <= row < rows and 0 <= col < cols and not cells[cell := row * width + col + first]:
                for step in steps[wall_masks[cell]]:
                    if not cells[neighbor := cell + step]:
                        if (there := positions.get(neighbor)) is None:
                            if len(positions) > _MAX_CACHED_POSITIONS:
                                positions.clear()
                            there = positions[neighbor] = new_position(
                                divmod(neighbor - first, width)
                            )
                        found.append(there)
            return found

        return neighbors

    def can_go_diagonally(self, cell: int, step: int, times: int) -> bool:
        """Whether the walls allow a diagonal step `times` times in a row, without wrapping."""
        cells = self.grid.cells
        width = self.grid.cols + 2
        end = cell + step * times
        if WALL in cells[cell + step : max(end + step, 0) : step]:
            return False
        needed = self.rules.open_sides_needed
        if not needed:
            return True
        vertical = width if step > 0 else -width
        # The cells that the moves pass on one side, and on the other.
        one = cells[cell + vertical : end + vertical : step]
        other = cells[cell + step - vertical : end + step - vertical : step]
        if needed == 2:
            return WALL not in one and WALL not in other
        return not int.from_bytes(one) & int.from_bytes(other)

    def adjacent_cell(self, cell: int, direction: int) -> int | None:
        """The next cell in a direction, even a wall; None beyond an edge that does not wrap."""
        neighbor = self._adjacent_cells(cell)[direction]
        return neighbor if self.grid.contains(*self.grid.position(neighbor)) else None

    def _adjacent_cells(self, cell: int) -> list[int]:
        """The next cell in each direction. Past an edge that does not wrap, it is in the frame."""
        rows, cols = self.grid.rows, self.grid.cols
        rows_wrap, cols_wrap = self.wraps
        width = cols + 2
        row, col = divmod(cell, width)  # these count the frame, so the first real row is 1
        # In these tuples, index 0 is the same row or column, 1 is the next, and -1 is the previous.
        near_rows = (
            (row, row % rows + 1, (row - 2) % rows + 1) if rows_wrap else (row, row + 1, row - 1)
        )
        near_cols = (
            (col, col % cols + 1, (col - 2) % cols + 1) if cols_wrap else (col, col + 1, col - 1)
        )
        return [near_rows[down] * width + near_cols[right] for down, right in OFFSETS]

    def wall_mask_of(self, cell: int) -> int:
        """The wall mask of a cell, or ``-cell`` if the cell is irregular."""
        if cell in self.irregular_cells:
            return -cell
        return walls_around_cell(self.grid.cells, cell, self.grid.cols + 2)

    @cached_property
    def irregular_cells(self) -> frozenset[int]:
        """The cells at either end of a portal, or on an edge that wraps."""
        if self.is_regular:
            return frozenset()
        edges = map(range(len(self.grid.cells)).__getitem__, self._wrapping_edges)
        return frozenset().union(*edges, *self.rules.portals)

    @property
    def _wrapping_edges(self) -> list[slice]:
        top, left, right, bottom = border(self.grid)
        rows_wrap, cols_wrap = self.wraps
        edges = []
        if rows_wrap:
            edges += [top, bottom]
        if cols_wrap:
            edges += [left, right]
        return edges

    @property
    def local_rules(self) -> Rules:
        """The rules that hold at a regular cell."""
        return self.rules if self.is_regular else self._rules_without_jumps

    @cached_property
    def _rules_without_jumps(self) -> Rules:
        return self.rules._replace(wrap="never", portals=())

    @cached_property
    def _portal_steps(self) -> dict[tuple[int, bool], list[int]]:
        """Maps (cell, backward) to the steps through the portals that leave or enter the cell."""
        steps: dict[tuple[int, bool], list[int]] = {}
        for entrance, exit_ in self.rules.portals:
            steps.setdefault((entrance, False), []).append(exit_ - entrance)
            steps.setdefault((exit_, True), []).append(entrance - exit_)
        return steps

    def _irregular_moves(
        self, cell: int, backward: bool, order: tuple[int, ...]
    ) -> tuple[Move, ...]:
        cells = self.grid.cells
        around = self._adjacent_cells(cell)
        walls = sum([cells[neighbor] << direction for direction, neighbor in enumerate(around)])
        regular = regular_moves(self.grid.width, self.local_rules, backward, order)[walls]
        moves = [(around[direction] - cell, length, direction) for _, length, direction in regular]
        moves += [(step, 1, PORTAL) for step in self._portal_steps.get((cell, backward), ())]
        # Of two moves to the same cell, keep the shorter. Drop a move from a cell to itself.
        move_by_step: dict[int, Move] = {}
        for move in moves:
            step, length, _ = move
            if step and (step not in move_by_step or length < move_by_step[step][1]):
                move_by_step[step] = move
        return tuple(move_by_step.values())

    # Lookup tables for search loops.

    @cached_property
    def wall_masks(self) -> Sequence[int]:
        """`wall_mask_of` for every cell. The first use on a grid scans all of it."""
        if self.is_regular:
            return walls_around(self.grid)
        wall_masks = int_array_from_bytes(walls_around(self.grid))
        for cell in self.irregular_cells:
            wall_masks[cell] = -cell
        return wall_masks

    def lazy_wall_masks(self) -> WallMasks:
        """The same masks, each computed on first use, for a search that visits few cells."""
        return self.wall_masks if "wall_masks" in vars(self) else Memo(self.wall_mask_of)

    def moves_by_mask(
        self, backward: bool = False, order: tuple[int, ...] = DIRECTION_INDEXES
    ) -> Mapping[int, tuple[Move, ...]]:
        """Maps each value of `wall_masks` to the legal moves from a cell that has it."""
        regular = regular_moves(self.grid.width, self.local_rules, backward, order)
        if self.is_regular:
            return regular

        def moves_for(wall_mask: int) -> tuple[Move, ...]:
            if wall_mask < 0:
                return self._irregular_moves(-wall_mask, backward, order)
            return regular[wall_mask]

        return self.cached(("moves", backward, order), lambda: Memo(moves_for))

    def steps(
        self,
        backward: bool = False,
        order: tuple[int, ...] = DIRECTION_INDEXES,
        sparse: bool = False,
    ) -> tuple[WallMasks, StepTable]:
        """Return ``(masks, table)``, where ``table[masks[cell]]`` is the steps to try from a cell.

        A step is legal if it lands on an open cell. The caller must check that, usually with its
        own marks of visited cells. If there are no jumps, and no diagonal move depends on the walls
        beside it, all open cells share one entry, and the grid is not scanned. With `sparse`, each
        mask is computed on first use.
        """
        if fixed := self.fixed_steps(backward, order):
            return self.grid.cells, [fixed]
        wall_masks = self.lazy_wall_masks() if sparse else self.wall_masks
        if self.is_regular:
            return wall_masks, _regular_steps(self.grid.width, self.rules, backward, order)
        name = "steps", backward, order
        return wall_masks, self.cached(name, lambda: _steps_in(self.moves_by_mask(backward, order)))

    def fixed_steps(
        self, backward: bool = False, order: tuple[int, ...] = DIRECTION_INDEXES
    ) -> tuple[int, ...]:
        """The steps to try, as in `steps`, if they are the same for every cell; otherwise empty."""
        if not self.is_regular or (self.has_diagonals and self.rules.open_sides_needed):
            return ()
        return _regular_steps(self.grid.cols + 2, self.rules, backward, order)[0]

    def cached(self, name: object, build: Callable[..., T], *arguments: object) -> T:
        """Cache a value that depends on the rules or the costs, and not only on the grid."""
        found: T | None = self._cache.get(name)
        if found is None:
            found = self._cache[name] = build(*arguments)
        return found


class Problem(NamedTuple):
    """What a search must solve, with cell indexes instead of positions."""

    grid: Grid
    moves: Moves
    start: int
    goals: frozenset[int]


new_problem = partial(tuple.__new__, Problem)  # skips the named tuple's Python-level __new__


def directions_along(path: Sequence[int], width: int, moves: Moves | None) -> Iterable[int]:
    """The direction index of each move of a legal path. A path with a jump needs `moves`."""
    if moves is None or moves.is_regular:
        by_step = dict(zip(steps_for(width), DIRECTION_INDEXES, strict=True))
        return map(by_step.__getitem__, map(sub, islice(path, 1, None), path))
    return (move[2] for pair in pairwise(path) if (move := moves.between(*pair)))


@lru_cache
def regular_moves(
    width: int, rules: Rules, backward: bool, order: tuple[int, ...]
) -> Mapping[int, tuple[Move, ...]]:
    """Maps a wall mask to the legal moves from a regular cell."""
    # A diagonal passes the same two cells in both directions, so `exits` also works backward.
    exits = exits_by_wall_mask(rules.open_sides_needed)
    steps = steps_for(width)
    allowed = opposite_directions(rules.direction_mask) if backward else rules.direction_mask
    moves = [
        (steps[direction], rules.diagonal_cost if direction % 2 else 1, direction)
        for direction in order
    ]

    def legal_moves(wall_mask: int) -> tuple[Move, ...]:
        legal = exits[wall_mask] & allowed
        return tuple(
            [move for direction, move in zip(order, moves, strict=True) if legal >> direction & 1]
        )

    return Memo(legal_moves)


@lru_cache
def _regular_steps(width: int, rules: Rules, backward: bool, order: tuple[int, ...]) -> StepTable:
    return _steps_in(regular_moves(width, rules, backward, order))


def _steps_in(moves: Mapping[int, tuple[Move, ...]]) -> StepTable:
    return Memo(lambda wall_mask: tuple([step for step, _, _ in moves[wall_mask]]))
