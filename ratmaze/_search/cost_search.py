"""Run the search of `best_first`, interpreted or compiled, and build its tables on demand."""

from array import array
from collections.abc import Collection, Mapping, MutableSequence, Sequence
from functools import cache
from math import inf
from typing import NamedTuple

from ratmaze._core.moves import Moves, Problem
from ratmaze._search.best_first import FINISHED, NO_POP_LIMIT, PAUSED, BestFirstSearch
from ratmaze._search.bounds import gaps_to_cell, line_gaps
from ratmaze._search.graphs import PreparedGraph, arithmetic_for
from ratmaze._search.method import COMPILED_GAIN, Search
from ratmaze._search.mode import CompiledLoops
from ratmaze._search.neighbor_masks import Countdown, countdown_to_masks
from ratmaze._search.search_pool import SearchPool, pool_of

#: The work of one pop in the interpreter, in the unit of `method.Search`.
WORK_PER_CELL = 4
# The number of pops before A* first yields to `choice`.
_FIRST_POPS = 32
_FIRST_COMPILED_POPS = 50_000
# Machine code cannot be interrupted by Ctrl-C, so it returns to Python after this many pops.
_MAX_POPS_PER_CALL = 1_000_000
# Up to this size, a compiled search is over before there could be a reason to pause it.
_MAX_CELLS_FOR_ONE_CALL = 20_000
_NO_GAPS = array("d")


class SearchResult(NamedTuple):
    """The tables of a finished search, as in `best_first`. Their stamp is `FIRST_STAMP`."""

    cost_so_far: MutableSequence[float]
    parent_move: MutableSequence[int]
    steps: Sequence[int]
    #: Whether the costs stand for integers, even if they are stored as floats.
    is_integer: bool
    #: The cells that were expanded, if the search kept a log. A cell may be there more than once.
    log: Sequence[int] | None


class RunningSearch:
    """One query, from `sources`, which map cells to their starting values."""

    def __init__(
        self,
        moves: Moves,
        prepared: PreparedGraph,
        search: BestFirstSearch,
        sources: Mapping[int, float],
        goals: Collection[int],
        limit: float = inf,
        keeps_log: bool = False,
    ) -> None:
        self._moves = moves
        self._prepared = prepared
        self._search = search
        self.version = prepared.latest
        self.pop_count = 0

        self._row_gaps, self._col_gaps = line_gaps(moves, goals) if goals else (_NO_GAPS, _NO_GAPS)
        cells = [cell for cell in sources if sources[cell] <= limit]
        if len(cells) > 1:
            cells.sort(key=sources.__getitem__)
            cells.reverse()  # so that the cheapest is expanded first
        costs: Sequence[float] = list(map(sources.__getitem__, cells))
        if prepared.arithmetic.number is float:
            costs = array("d", costs)
            limit = float(limit)
        else:
            self._row_gaps = list(map(int, self._row_gaps))
            self._col_gaps = list(map(int, self._col_gaps))
        max_moves = self.version.plain.max_moves
        search.begin(max_moves, array("i", cells), costs, array("i", goals), limit, keeps_log)

    def advance(self, pops: int = NO_POP_LIMIT) -> bool:
        """Pop up to `pops` more cells. Returns whether the search has finished."""
        end = self.pop_count + pops
        while self.pop_count < end:
            pops = min(end - self.pop_count, _MAX_POPS_PER_CALL)
            countdown = self._build_masks_if_due()
            if countdown:
                pops = min(pops, max(countdown.pops_left, 1))  # another thread may lower it
            before = self.pop_count
            graph = self.version.graph
            status = self._search.advance(graph, self._row_gaps, self._col_gaps, before + pops)
            if countdown or status != FINISHED:
                self.pop_count = self._search.get_pop_count()
            if countdown:
                countdown.pops_left -= self.pop_count - before
            if status == FINISHED:
                return True
            if status != PAUSED:
                self.version = self._prepared.with_cell_listed(self.version, self._moves, status)
        return False

    def _build_masks_if_due(self) -> Countdown | None:
        """Returns the countdown to the table of neighbor masks, if that is still to be built."""
        moves = self._moves
        # Machine code works out a mask almost as fast as it can look one up.
        if self._prepared.compiled or self.version.plain.has_masks:
            return None
        countdown = countdown_to_masks(moves)
        if countdown.pops_left > 0:
            return countdown
        self.version = self._prepared.with_masks(self.version, moves)
        return None

    def min_length(self) -> float:
        """While the search goes on, a lower bound on the length of any path to a goal."""
        min_priority = self._search.get_min_key() - self.version.plain.key_rounding
        # A key is rounded, but by less than one move.
        return max(min_priority / self._moves.min_cell_cost - 1, 0)

    def path(self) -> list[int]:
        """Once the search has finished, the path to a cheapest goal; empty if there is none."""
        return self._search.path(self.version.tables.steps)


def find_costs(
    moves: Moves,
    compiled: CompiledLoops | None,
    sources: Mapping[int, float],
    goals: Collection[int] = (),
    *,
    is_backward: bool = False,
    limit: float = inf,
    slack: float = 0,
    keeps_log: bool = False,
) -> SearchResult:
    """The lowest cost of each cell, up to `limit`, by Dijkstra's algorithm.

    :param sources: Cells with their starting values, which are all ``int`` or all ``float``.
    :param goals: If there are any, the search is A*.
    :param slack: A factor. A* finds the costs along every path that costs at most `slack` times as
        much as the cheapest. With 0, it finds them along just one cheapest path.
    :param is_backward: Find the costs of travel to the sources, and not from them.
    :param keeps_log: List the cells, for a search that will see little of the grid.
    """
    arithmetic = arithmetic_for(moves, max(map(abs, sources.values())))
    options = compiled, arithmetic, bool(goals), is_backward, slack
    prepared = moves.cached((PreparedGraph, options), PreparedGraph, moves, *options)
    # The result keeps the tables, so this search cannot be a borrowed one.
    pool = pool_of(moves.grid, prepared.compiled, arithmetic.number)
    cost_so_far, parent_move = pool.new_tables(fills_grid=not (goals or keeps_log))
    search = pool.new_search(cost_so_far, parent_move)
    running = RunningSearch(moves, prepared, search, sources, goals, limit, keeps_log)
    running.advance()
    log = search.get_log() if keeps_log else None
    steps = running.version.tables.steps
    return SearchResult(cost_so_far, parent_move, steps, arithmetic.is_integer, log)


def a_star(problem: Problem, compiled: CompiledLoops | None = None) -> Search:
    """A* as one of the methods of `choice`, which may pause it or drop it."""
    moves = problem.moves
    prepared = _graph_for_a_star(moves, compiled)
    pool = pool_of(problem.grid, prepared.compiled, prepared.arithmetic.number)
    search = pool.borrow()
    try:
        running = RunningSearch(moves, prepared, search, {problem.start: 0}, problem.goals)
        pops = _FIRST_COMPILED_POPS if prepared.compiled else _FIRST_POPS
        work_per_pop = WORK_PER_CELL / COMPILED_GAIN if prepared.compiled else WORK_PER_CELL
        while not running.advance(pops):
            yield pops * work_per_pop, running.min_length()
            pops = max(pops, running.pop_count // 2)
        return running.path()
    finally:
        pool.give_back(search)


def a_star_in_one_call(problem: Problem, compiled: CompiledLoops) -> list[int] | None:
    """A cheapest path, or an empty list if there is none; None if the search may need to pause.

    On a small grid, compiled A* takes less time than the choice of a method would.
    """
    grid, moves, start, goals = problem
    if len(grid.cells) > _MAX_CELLS_FOR_ONE_CALL or len(goals) > 1 or not moves.is_regular:
        return None
    prepared = _graph_for_a_star(moves, compiled)
    if not prepared.compiled:
        return None
    [goal] = goals
    row_gaps, col_gaps = gaps_to_cell(grid, goal)
    pool = _pool_for_small_grids(compiled)
    search = pool.borrow()
    path = search.find_path(prepared.latest.graph, start, goal, row_gaps, col_gaps)
    pool.give_back(search)
    return path


def _graph_for_a_star(moves: Moves, compiled: CompiledLoops | None) -> PreparedGraph:
    return moves.cached((a_star, compiled), _prepare_for_a_star, moves, compiled)


def _prepare_for_a_star(moves: Moves, compiled: CompiledLoops | None) -> PreparedGraph:
    return PreparedGraph(moves, compiled, arithmetic_for(moves), has_goals=True)


@cache
def _pool_for_small_grids(compiled: CompiledLoops) -> SearchPool:
    """All small grids share one pool, so even the first query on a maze finds a used search."""
    return SearchPool(_MAX_CELLS_FOR_ONE_CALL, compiled)
