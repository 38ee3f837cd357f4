"""Run the search of `best_first`, interpreted or compiled, and serve it when it pauses."""

from array import array
from collections.abc import Collection, Mapping, MutableSequence, Sequence
from functools import partial
from math import inf
from typing import NamedTuple, cast

from ratmaze._core.moves import Moves, Problem
from ratmaze._search import best_first
from ratmaze._search.best_first import FINISHED, PAUSED, BestFirstSearch
from ratmaze._search.bounds import line_gaps
from ratmaze._search.graphs import PreparedGraph, arithmetic_for, zeros
from ratmaze._search.method import COMPILED_GAIN, Search
from ratmaze._search.mode import CompiledLoops

#: The work of one pop in the interpreter, in the unit of `method.Search`.
WORK_PER_CELL = 4
# The number of pops before A* first yields to `choice`.
_FIRST_POPS = 32
_FIRST_COMPILED_POPS = 50_000
# Machine code does not hear Ctrl-C, so it returns to Python after this many pops.
_MAX_POPS_PER_CALL = 1_000_000
# Up to this size, a compiled search is over before there could be a reason to pause it.
_MAX_CELLS_FOR_ONE_CALL = 20_000
_MAX_SPARE_SEARCHES = 4
_NO_GAPS = array("d")


class SearchResult(NamedTuple):
    """The tables of a finished search, as `best_first` describes them. The stamp is the first."""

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
        self.prepared = prepared
        self.search = search
        self.version = prepared.latest
        self.pop_count = 0

        cells = [cell for cell in sources if sources[cell] <= limit]
        cells.sort(key=sources.__getitem__)
        cells.reverse()  # so that the cheapest is expanded first
        costs: Sequence[float] = [sources[cell] for cell in cells]
        self._row_gaps, self._col_gaps = line_gaps(moves, goals) if goals else (_NO_GAPS, _NO_GAPS)
        if prepared.arithmetic.number is float:
            costs = array("d", costs)
            limit = float(limit)
        else:
            self._row_gaps = list(map(int, self._row_gaps))
            self._col_gaps = list(map(int, self._col_gaps))
        graph = self.version.graph
        search.begin(graph, array("i", cells), costs, array("i", goals), limit, keeps_log)

    def advance(self, pops: float = inf) -> bool:
        """Pop so many more cells from the queue. Returns whether the search has finished."""
        end = self.pop_count + pops
        while self.pop_count < end:
            next_stop = int(min(end, self.pop_count + self._pops_for_next_call()))
            graph = self.version.graph
            status = self.search.advance(graph, self._row_gaps, self._col_gaps, next_stop)
            self._count_pops()
            if status == FINISHED:
                return True
            if status != PAUSED:
                self.version = self.prepared.with_cell_listed(self.version, self._moves, status)
        return False

    def _pops_for_next_call(self) -> float:
        """Stop when the table of neighbor masks becomes worth building, and then build it."""
        if not self.version.plain.has_masks:
            pops_left = self.prepared.pops_until_masks()
            if pops_left > 0:
                return min(pops_left, _MAX_POPS_PER_CALL)
            self.version = self.prepared.with_masks(self.version, self._moves)
        return _MAX_POPS_PER_CALL

    def _count_pops(self) -> None:
        pop_count = self.search.get_pop_count()
        self.prepared.count_pops(pop_count - self.pop_count)
        self.pop_count = pop_count

    def min_length(self) -> float:
        """While the search goes on, a lower bound on the length of any path to a goal."""
        min_priority = self.search.get_min_key() - self.version.plain.key_rounding
        # A key is rounded, but by less than one move.
        return max(min_priority / self._moves.least_price - 1, 0)

    def path(self) -> list[int]:
        """Once the search has finished, the path to a cheapest goal; empty if there is none."""
        return self.search.path(self.version.graph)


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
    :param goals: With these it is A*. It then finds the costs along every path that costs at most
        `slack` times as much as the cheapest.
    :param is_backward: Find the costs of travel to the sources, and not from them.
    :param keeps_log: List the cells, for a search that will see little of the grid.
    """
    arithmetic = arithmetic_for(moves, max(map(abs, sources.values())))
    prepared = moves.cached(
        (find_costs, compiled, arithmetic, bool(goals), is_backward, slack),
        partial(PreparedGraph, has_goals=bool(goals), is_backward=is_backward, slack=slack),
        moves,
        compiled,
        arithmetic,
    )
    cost_so_far, parent_move = _new_tables(moves, prepared, fills_grid=not (goals or keeps_log))
    search = _new_search(prepared, cost_so_far, parent_move)
    running = RunningSearch(moves, prepared, search, sources, goals, limit, keeps_log)
    running.advance()
    log = search.get_log() if keeps_log else None
    steps = running.version.tables.steps
    return SearchResult(cost_so_far, parent_move, steps, arithmetic.is_integer, log)


def a_star(problem: Problem, compiled: CompiledLoops | None = None) -> Search:
    """A* as one of the methods of `choice`, which may pause it or drop it."""
    running = begin_a_star(problem, compiled)
    try:
        is_compiled = running.prepared.compiled is not None
        pops = _FIRST_COMPILED_POPS if is_compiled else _FIRST_POPS
        work_per_pop = WORK_PER_CELL / COMPILED_GAIN if is_compiled else WORK_PER_CELL
        while not running.advance(pops):
            yield pops * work_per_pop, running.min_length()
            pops = max(pops, running.pop_count // 2)
        return running.path()
    finally:
        _give_back(running.search, running.prepared)


def begin_a_star(problem: Problem, compiled: CompiledLoops | None) -> RunningSearch:
    prepared = _graph_for_a_star(problem.moves, compiled)
    search = _borrow_search(problem.moves, prepared)
    return RunningSearch(problem.moves, prepared, search, {problem.start: 0}, problem.goals)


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
    row_gaps, col_gaps = line_gaps(moves, goals)
    search = _borrow_search(moves, prepared)
    path = search.find_path(prepared.latest.graph, start, goal, row_gaps, col_gaps)
    _give_back(search, prepared)
    return path


def _graph_for_a_star(moves: Moves, compiled: CompiledLoops | None) -> PreparedGraph:
    return moves.cached((a_star, compiled), _prepare_for_a_star, moves, compiled)


def _prepare_for_a_star(moves: Moves, compiled: CompiledLoops | None) -> PreparedGraph:
    return PreparedGraph(moves, compiled, arithmetic_for(moves), has_goals=True)


def _borrow_search(moves: Moves, prepared: PreparedGraph) -> BestFirstSearch:
    """A search object for this thread alone. One that was used before is quicker to set up."""
    try:
        return prepared.spare_searches.pop()  # in one step, since another thread may take the last
    except IndexError:
        return _new_search(prepared, *_new_tables(moves, prepared, fills_grid=False))


def _give_back(search: BestFirstSearch, prepared: PreparedGraph) -> None:
    if len(prepared.spare_searches) < _MAX_SPARE_SEARCHES:
        prepared.spare_searches.append(search)


def _new_tables(
    moves: Moves, prepared: PreparedGraph, *, fills_grid: bool
) -> tuple[MutableSequence[float], MutableSequence[int]]:
    """New tables for `cost_so_far` and `parent_move`."""
    size = len(moves.grid.cells)
    # A list is the quickest for the interpreter to read, but takes a pass over the grid to make.
    parent_move = [0] * size if fills_grid and not prepared.compiled else zeros("i", size)
    cost_so_far = zeros("d", size) if prepared.arithmetic.number is float else {}
    return cast(MutableSequence[float], cost_so_far), parent_move


def _new_search(
    prepared: PreparedGraph, cost_so_far: MutableSequence[float], parent_move: MutableSequence[int]
) -> BestFirstSearch:
    new_search = prepared.compiled.new_search if prepared.compiled else best_first.new_search
    return new_search(cost_so_far, parent_move)
