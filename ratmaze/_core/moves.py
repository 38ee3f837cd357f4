"""The one place that knows which moves are legal, forward and backward, and what they cost.

A move is ``(step, length, way)``, and costs its length times the price of the cell that it enters.
A move *backward* from a cell is one that enters it, with the step reversed.

Loops get tables, not a call for each cell: ``table[kinds[cell]]`` holds a cell's moves. Its *kind*
is the byte of the walls around it. A cell at a portal or on an edge that wraps is *irregular*: it
is a kind of its own, minus its number, and its moves are worked out when first asked for.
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
Move: TypeAlias = tuple[int, float, int]
WallMasks: TypeAlias = Sequence[int] | Mapping[int, int]
StepTable: TypeAlias = Sequence[tuple[int, ...]] | Mapping[int, tuple[int, ...]]

# A search from jump to jump may need as many legs as the square of this.
_FEW_JUMPS = 6
# Making a position takes most of the time, and a search asks for each several times in a row.
_MOST_KEPT_POSITIONS = 2**14


@attrs.frozen(repr=False, slots=False)
class Moves:
    """All of a maze but its ends: the walls, the rules of movement and the costs."""

    grid: Grid
    rules: Rules = FOUR_MOVES
    costs: Costs | None = None

    #: Whether a move may be diagonal.
    has_diagonals: bool = attrs.field(init=False, eq=False)
    #: Whether every move goes to a cell that touches its own.
    is_regular: bool = attrs.field(init=False, eq=False)
    _tables: dict[object, Any] = attrs.field(init=False, eq=False, factory=dict)

    @has_diagonals.default
    def _find_diagonals(self) -> bool:
        return bool(self.rules.direction_mask & DIAGONAL)

    @is_regular.default
    def _find_regular(self) -> bool:
        return self.rules.wrap == "never" and not self.rules.portals

    def __reduce__(self) -> tuple[Any, ...]:
        return Moves, (self.grid, self.rules, self.costs)

    # What kind of moves these are.

    @property
    def wraps(self) -> tuple[bool, bool]:
        """Whether the rows wrap round, top to bottom, and whether the columns do."""
        wrap = self.rules.wrap
        return wrap in ("vertical", "both"), wrap in ("horizontal", "both")

    @property
    def is_four_way(self) -> bool:
        """Whether the moves are just right, down, left and up, onto any open cell."""
        return self.rules.direction_mask == STRAIGHT and self.is_regular

    @property
    def is_reversible(self) -> bool:
        """Whether every move is sure to have one that undoes it."""
        return not self.rules.portals and self.rules.direction_mask == opposite_directions(
            self.rules.direction_mask
        )

    @cached_property
    def active_options(self) -> frozenset[str]:
        """The names of the options that make these differ from four moves that all cost 1."""
        names = frozenset(compress(Rules._fields, map(ne, self.rules, FOUR_MOVES)))
        return names | {"costs"} if self.costs else names

    @cached_property
    def _simpler(self) -> "Moves | None":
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
        """Moves with the same cheapest paths, less any option that makes no difference to them."""
        return self._simpler or self

    def without_jumps(self) -> "Moves":
        """These moves but for those through a portal or over an edge."""
        if self.is_regular:
            return self
        return self.cached("without jumps", lambda: Moves(self.grid, self.local_rules, self.costs))

    @cached_property
    def few_jumps(self) -> list[tuple[int, int]] | None:
        """The pairs of cells that a portal or an edge joins; None if there are more than a few."""
        if self.is_regular:
            return []
        grid, numbers = self.grid, range(len(self.grid.cells))
        if sum(grid.cells[edge].count(OPEN) for edge in self._wrapping_edges) > 2 * _FEW_JUMPS:
            return None
        jumps = {(a, b) for a, b in self.rules.portals[: _FEW_JUMPS + 1]}
        for cell in {
            cell for edge in self._wrapping_edges for cell in numbers[edge] if not grid.cells[cell]
        }:
            walks = set(self.without_jumps().leaving(cell))
            jumps.update((cell, cell + move[0]) for move in self.leaving(cell) if move not in walks)
        if len(jumps) > _FEW_JUMPS:
            return None
        return sorted((a, b) for a, b in jumps if a != b)

    def for_reachability(self) -> "Moves":
        """Moves that reach the same cells as these, by as few ways as they can."""
        rules = self.rules
        # A diagonal with an open side reaches nothing that two straight moves do not.
        if not (
            self.has_diagonals
            and rules.open_sides_needed
            and rules.direction_mask & STRAIGHT == STRAIGHT
        ):
            return self
        return self.cached("fewest", lambda: Moves(self.grid, rules._replace(directions=STRAIGHT)))

    def undirected(self) -> "Moves":
        """Moves that join the same cells as these would if each could be made either way."""
        rules = self.rules
        portals = tuple(sorted({*rules.portals, *(pair[::-1] for pair in rules.portals)}))
        ways = rules.direction_mask | opposite_directions(rules.direction_mask)
        if ways == rules.direction_mask and portals == rules.portals:
            return self.for_reachability()
        return Moves(self.grid, rules._replace(directions=ways, portals=portals)).for_reachability()

    # What they cost.

    @property
    def all_cost_one(self) -> bool:
        return not self.costs and (self.rules.diagonal_cost == 1 or not self.has_diagonals)

    @property
    def zero_cost(self) -> float:
        """The cost of no move: an ``int`` exactly when every path's cost is one."""
        diagonal = self.rules.diagonal_cost if self.has_diagonals else 1
        return 0 * diagonal * self.min_cell_cost

    @property
    def tolerance(self) -> float:
        """The share of a cost within which another ties with it. Whole costs are exact."""
        return 0 if isinstance(self.zero_cost, int) else TIE_TOLERANCE

    @property
    def min_cell_cost(self) -> float:
        return self.costs.min_cost if self.costs else 1

    def cell_cost(self, cell: int) -> float:
        return self.costs.by_cell[cell] if self.costs else 1

    def cost_limit(self, max_cost: object) -> float:
        """A user's `max_cost`, checked, and raised to take in the costs that tie with it."""
        most = checks.within("max_cost", max_cost, 0, math.inf)
        return math.inf if most > 1e308 else most * (1 + self.tolerance)

    def costs_along(self, path: Sequence[int]) -> Iterable[float]:
        """The cost of each move of a legal path."""
        costs: Iterable[float] = repeat(1, len(path) - 1)
        if self.has_diagonals:
            lengths = (1, self.rules.diagonal_cost) * 4 + (1,)
            costs = map(lengths.__getitem__, directions_along(path, self.grid.width, self))
        if self.costs:
            costs = map(mul, costs, map(self.costs.by_cell.__getitem__, islice(path, 1, None)))
        return costs

    def cost_of(self, path: Sequence[int]) -> float:
        """The cost of a legal path."""
        if self.all_cost_one:
            return len(path) - 1
        return (sum if isinstance(self.zero_cost, int) else math.fsum)(self.costs_along(path))

    # One cell at a time, with no pass over the grid.

    def leaving(
        self, cell: int, backward: bool = False, order: tuple[int, ...] = DIRECTION_INDEXES
    ) -> tuple[Move, ...]:
        """The legal moves from an open cell, in the `order` of their ways, and then its portal."""
        kind = self.wall_mask_of(cell)
        if kind < 0:
            return self._irregular_moves(cell, backward, order)
        return regular_moves(self.grid.width, self.local_rules, backward, order)[kind]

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
        width, first = grid.width, grid.cell(0, 0)
        kinds, steps = self.steps(sparse=rows * cols > 10**6)
        made: dict[int, Position] = {}

        def neighbors(position: Any) -> list[Position]:
            is_pair = type(position) in PAIR_TYPES and len(position) == 2
            row, col = position if is_pair else (None, None)
            if not type(row) is int is type(col):
                row, col = as_position("position", position)
            found = []
            if 0 <= row < rows and 0 <= col < cols and not cells[cell := row * width + col + first]:
                for step in steps[kinds[cell]]:
                    if not cells[near := cell + step]:
                        if (there := made.get(near)) is None:
                            if len(made) > _MOST_KEPT_POSITIONS:
                                made.clear()
                            there = made[near] = new_position(divmod(near - first, width))
                        found.append(there)
            return found

        return neighbors

    def can_go_diagonally(self, cell: int, step: int, times: int) -> bool:
        """Whether the walls let a diagonal step be made so many times in a row, within the grid."""
        cells, width, end = self.grid.cells, self.grid.cols + 2, cell + step * times
        if WALL in cells[cell + step : max(end + step, 0) : step]:
            return False
        if not (needed := self.rules.open_sides_needed):
            return True
        vertical = width if step > 0 else -width
        one = cells[cell + vertical : end + vertical : step]
        other = cells[cell + step - vertical : end + step - vertical : step]
        if needed == 2:
            return WALL not in one and WALL not in other
        return not int.from_bytes(one) & int.from_bytes(other)

    def adjacent_cell(self, cell: int, way: int) -> int | None:
        """The cell that lies one way from another, wall or not; None past a closed edge."""
        near = self._around(cell)[way]
        return near if self.grid.contains(*self.grid.position(near)) else None

    def _around(self, cell: int) -> list[int]:
        """The cell that lies each way from a cell. Past a closed edge, it is part of the frame."""
        rows, cols, (rows_wrap, cols_wrap) = self.grid.rows, self.grid.cols, self.wraps
        row, col = divmod(cell, width := cols + 2)
        # These are indexed by an offset: 0, 1 or -1.
        lines = (
            (row, row % rows + 1, (row - 2) % rows + 1) if rows_wrap else (row, row + 1, row - 1)
        )
        places = (
            (col, col % cols + 1, (col - 2) % cols + 1) if cols_wrap else (col, col + 1, col - 1)
        )
        return [lines[down] * width + places[right] for down, right in OFFSETS]

    def wall_mask_of(self, cell: int) -> int:
        if cell in self.irregular_cells:
            return -cell
        return walls_around_cell(self.grid.cells, cell, self.grid.cols + 2)

    @cached_property
    def irregular_cells(self) -> frozenset[int]:
        if self.is_regular:
            return frozenset()
        edges = map(range(len(self.grid.cells)).__getitem__, self._wrapping_edges)
        return frozenset().union(*edges, *self.rules.portals)

    @property
    def _wrapping_edges(self) -> list[slice]:
        (top, left, right, bottom), (rows_wrap, cols_wrap) = border(self.grid), self.wraps
        return [top, bottom] * rows_wrap + [left, right] * cols_wrap

    @property
    def local_rules(self) -> Rules:
        """The rules that hold at a regular cell."""
        return self.rules if self.is_regular else self._rules_without_jumps

    @cached_property
    def _rules_without_jumps(self) -> Rules:
        return self.rules._replace(wrap="never", portals=())

    @cached_property
    def _portal_steps(self) -> dict[tuple[int, bool], list[int]]:
        steps: dict[tuple[int, bool], list[int]] = {}
        for entrance, exit_ in self.rules.portals:
            steps.setdefault((entrance, False), []).append(exit_ - entrance)
            steps.setdefault((exit_, True), []).append(entrance - exit_)
        return steps

    def _irregular_moves(
        self, cell: int, backward: bool, order: tuple[int, ...]
    ) -> tuple[Move, ...]:
        cells, around = self.grid.cells, self._around(cell)
        walls = sum([cells[near] << way for way, near in enumerate(around)])
        regular = regular_moves(self.grid.width, self.local_rules, backward, order)[walls]
        moves = [(around[way] - cell, length, way) for _, length, way in regular]
        moves += [(step, 1, PORTAL) for step in self._portal_steps.get((cell, backward), ())]
        cheapest: dict[int, Move] = {}
        for move in moves:
            if move[0] and move[1] < cheapest.setdefault(move[0], move)[1]:
                cheapest[move[0]] = move
        return tuple(cheapest.values())

    # Tables for loops.

    @cached_property
    def wall_masks(self) -> Sequence[int]:
        """The kind of every cell. The first use on a grid takes a pass over it."""
        if self.is_regular:
            return walls_around(self.grid)
        kinds = int_array_from_bytes(walls_around(self.grid))
        for cell in self.irregular_cells:
            kinds[cell] = -cell
        return kinds

    def lazy_wall_masks(self) -> WallMasks:
        """The same kinds, for a search too short to repay a pass over the grid."""
        return self.wall_masks if "wall_masks" in vars(self) else Memo(self.wall_mask_of)

    def moves_by_mask(
        self, backward: bool = False, order: tuple[int, ...] = DIRECTION_INDEXES
    ) -> Mapping[int, tuple[Move, ...]]:
        """The legal moves of each kind of cell."""
        regular = regular_moves(self.grid.width, self.local_rules, backward, order)
        if self.is_regular:
            return regular

        def moves_of_kind(kind: int) -> tuple[Move, ...]:
            return self._irregular_moves(-kind, backward, order) if kind < 0 else regular[kind]

        return self.cached(("moves", backward, order), lambda: Memo(moves_of_kind))

    def steps(
        self,
        backward: bool = False,
        order: tuple[int, ...] = DIRECTION_INDEXES,
        sparse: bool = False,
    ) -> tuple[WallMasks, StepTable]:
        """Kinds, and for each the steps that are legal wherever they land on an open cell.

        It is for loops whose own marks keep them off the walls. Where no corner can stop a move,
        all open cells are then of one kind, and there is no pass over the grid.
        """
        if fixed := self.fixed_steps(backward, order):
            return self.grid.cells, [fixed]
        kinds = self.lazy_wall_masks() if sparse else self.wall_masks
        if self.is_regular:
            return kinds, _regular_steps(self.grid.width, self.rules, backward, order)
        name = "steps", backward, order
        return kinds, self.cached(name, lambda: _steps_in(self.moves_by_mask(backward, order)))

    def fixed_steps(
        self, backward: bool = False, order: tuple[int, ...] = DIRECTION_INDEXES
    ) -> tuple[int, ...]:
        """Those steps, if they are the same for every cell; otherwise none."""
        if not self.is_regular or (self.has_diagonals and self.rules.open_sides_needed):
            return ()
        return _regular_steps(self.grid.cols + 2, self.rules, backward, order)[0]

    def cached(self, name: object, build: Callable[..., T], *arguments: object) -> T:
        """Keep what depends on all of these rules, and so cannot be a table of the grid."""
        found: T | None = self._tables.get(name)
        if found is None:
            found = self._tables[name] = build(*arguments)
        return found


class Problem(NamedTuple):
    """A maze's question in cell numbers."""

    grid: Grid
    moves: Moves
    start: int
    goals: frozenset[int]


new_problem = partial(tuple.__new__, Problem)  # skips the named tuple's Python-level __new__


def directions_along(path: Sequence[int], width: int, moves: Moves | None) -> Iterable[int]:
    """The way of each move of a legal path. Without `moves`, it must not jump."""
    if moves is None or moves.is_regular:
        by_step = dict(zip(steps_for(width), DIRECTION_INDEXES, strict=True))
        return map(by_step.__getitem__, map(sub, islice(path, 1, None), path))
    return (move[2] for pair in pairwise(path) if (move := moves.between(*pair)))


@lru_cache
def regular_moves(
    width: int, rules: Rules, backward: bool, order: tuple[int, ...]
) -> Mapping[int, tuple[Move, ...]]:
    # A diagonal passes the same two cells whichever way it is made, so one corner rule serves.
    exits, steps = exits_by_wall_mask(rules.open_sides_needed), steps_for(width)
    allowed = opposite_directions(rules.direction_mask) if backward else rules.direction_mask
    moves = [(steps[way], rules.diagonal_cost if way % 2 else 1, way) for way in order]
    return Memo(lambda walls: tuple([x for x in moves if (exits[walls] & allowed) >> x[2] & 1]))


@lru_cache
def _regular_steps(width: int, rules: Rules, backward: bool, order: tuple[int, ...]) -> StepTable:
    return _steps_in(regular_moves(width, rules, backward, order))


def _steps_in(moves: Mapping[int, tuple[Move, ...]]) -> StepTable:
    return Memo(lambda kind: tuple([move[0] for move in moves[kind]]))
