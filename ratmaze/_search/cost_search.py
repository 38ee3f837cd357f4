"""Run the loop of `best_first`, interpreted or compiled, and serve it when it pauses."""

import mmap
from array import array
from collections.abc import Collection, Mapping
from math import frexp, inf, ldexp
from typing import Any

from ratmaze._core.moves import Moves, Problem
from ratmaze._core.tables import table
from ratmaze._search import COMPILED, move_lists
from ratmaze._search.best_first import SLOTS, settle, way_back
from ratmaze._search.bounds import diagonal_extra, line_gaps
from ratmaze._search.method import COMPILED_GAIN, Search
from ratmaze._search.pruning import tying

WORK_PER_CELL = 4
# Up to this, floats hold whole costs exactly.
_MOST_EXACT = 2**52
# Pruning takes it that a detour costs more, which a sum of floats far above the price may hide.
_MOST_SPREAD_TO_PRUNE = 2.0**40
# Where costs are not whole, a path must gain this share to be worth looking for.
_LEAST_GAIN = 1e-11
# Working out the kind of one cell takes the interpreter as long as a pass over this many, or over
# this many with prices that do not fit a byte.
_CELLS_PER_KIND, _CELLS_PER_KIND_WITH_WIDE_PRICES = 50, 5
# The cells before a search first yields, and the most between two pauses, at which Ctrl-C is heard.
_FIRST_STRETCH, _FIRST_COMPILED_STRETCH, _LONGEST_STRETCH = 32, 50_000, 1_000_000
# Below this many bytes, clearing memory is quicker than having the system do so page by page.
_LEAST_MAPPED = 2**17
_MOST_STAMP, _MOST_SPARES = 2**30, 4

# Entry 0 ends each chain, entry 1 is the bucket of the sources, and the others are chained as free.
_LISTS: Any = [0] * 256, [inf, -inf] + [inf] * 254, list(range(1, 257)), [0] * SLOTS
_ARRAYS = tuple(map(array, "IdII", _LISTS))
_FIRST_KEYS, _FIRST_BUCKETS, _NO_GAPS = array("d", [-inf]), array("I", [1]), array("d")

# All edits of a maze share these: the records that searches have finished with, and the number of
# cells whose kinds have been worked out one by one.
_spare_records = table(lambda _grid: list[Any](), lambda old, _changed, _grid: old)
_kinds_worked_out = table(lambda _owner: [0], lambda old, _changed, _owner: old)


def _zeros(code: Any, count: int) -> Any:
    """Numbers that take no time and no memory until they are touched."""
    size = count * array(code).itemsize
    memory = (
        bytearray(size) if size < _LEAST_MAPPED else mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    )
    return memoryview(memory).cast(code)


class _Plan:
    """What the searches over one set of moves have in common. No value exceeds `spread`."""

    def __init__(
        self, moves: Moves, backward: bool, guided: bool, compiled: bool, spread: float = 0
    ) -> None:
        grid, costs, size = moves.grid, moves.costs, len(moves.grid.cells)
        most = 2 * size * (costs.most if costs else 1) + spread
        self.is_whole = isinstance(moves.zero + spread, int)
        self.number = number = int if self.is_whole and most > _MOST_EXACT else float
        self.compiled = compiled = compiled and number is float
        length = tying if guided and number is float else number
        prunes = self.is_whole or most < moves.least_price * _MOST_SPREAD_TO_PRUNE
        self.style = move_lists.Style(backward, length, compiled, prunes)
        self.move_list = move_lists.first_list(moves, self.style)
        self.estimating = length(diagonal_extra(moves)), number(moves.least_price)
        # After a path is found, another must cost at most its cost times the one, less the other.
        self.gain = (number(1), number(1)) if self.is_whole else (1 - _LEAST_GAIN, 0.0)
        # A bucket spans a power of two that is at most the cheapest move, or half that for A*.
        power = frexp(moves.least_price)[1] - 1 - guided
        rounding, scale = ldexp(1.5, min(power + 52, 1010)), ldexp(1, min(-power, 1000))
        self.keying = (rounding, scale, 2**60 / scale) if number is float else (0, 1, inf)
        prices = costs.prices if costs else grid.cells
        if compiled and isinstance(prices, tuple):
            prices = array("d", prices)
        self._terrain = grid.cells, prices, grid.width, bool(costs), backward, not moves.is_regular
        marks = _zeros("i", 1 if moves.is_regular else size)
        self.ground = (*self._terrain, move_lists.with_irregular_kinds(moves, marks), True)
        #: How many cells were taken before `look_up_kinds`; None after it, and for compiled code.
        self.without_kinds = None if compiled else _kinds_worked_out(costs or grid)
        per_kind = _CELLS_PER_KIND if type(prices) is bytes else _CELLS_PER_KIND_WITH_WIDE_PRICES
        self.most_without_kinds = size // per_kind

    def look_up_kinds(self, moves: Moves) -> None:
        self.ground = (*self._terrain, move_lists.all_kinds(moves), False)
        self.without_kinds = None


class CostSearch:
    """A search from `sources`, which map cells to starting values that are all of one type.

    With `goals` it is A*, and with a `slack` it goes on to settle every path that costs at most
    that many times the least. `backward` finds the costs of travel to the sources. `logged` keeps
    a list of the cells, for a search that will see little of the grid.
    """

    def __init__(
        self,
        moves: Moves,
        sources: Mapping[int, float],
        goals: Collection[int] = (),
        *,
        backward: bool = False,
        limit: float = inf,
        slack: float = 0,
        logged: bool = False,
        record: Any = None,
    ) -> None:
        kind = moves, backward, bool(goals), bool(COMPILED)
        spread = max(map(abs, sources.values()))
        if spread or type(spread) is float:
            plan = _Plan(*kind, spread)
        else:
            plan = moves.cached(kind[1:], _Plan, *kind)
        self.moves, self.plan, self.move_list, number = moves, plan, plan.move_list, plan.number
        size = len(moves.grid.cells)
        if record is None or number is int:
            # For the interpreter, a list is the quickest, where the search will fill it anyway.
            marks = _zeros("i", size) if plan.compiled or goals or logged else [0] * size
            record = {} if number is int else _zeros("d", size), marks, 1
        #: The least cost found to each cell; its move plus the stamp, which is above any mark of
        #: an earlier search and is itself the mark of a goal; and that stamp.
        self.record = best, came, stamp = record
        self.taken = 0
        self.log: list[int] = []
        held, paid_at, below, slots = _ARRAYS if plan.compiled else _LISTS
        self._queue: Any = held[:], paid_at[:], below[:], slots[:]
        for cell in goals:
            best[cell], came[cell] = inf, stamp
        free = self._seed(sources, limit)
        rows, cols = line_gaps(moves, goals) if goals else (_NO_GAPS, _NO_GAPS)
        if number is int:
            rows, cols = list(map(int, rows)), list(map(int, cols))
        gain = (number(slack), number(0)) if slack else plan.gain
        self._aim = (bool(goals), rows, cols, *plan.estimating, *gain, logged)
        limit = limit if number is int else float(limit)
        self._state: Any = _FIRST_KEYS, _FIRST_BUCKETS, free, limit, 0, 0

    def _seed(self, sources: Mapping[int, float], limit: float) -> int:
        """Put the sources in the first bucket, the least first. Returns the first free entry."""
        (held, paid_at, below, _), (best, came, stamp), entry = self._queue, self.record, 1
        while len(held) < len(sources) + 3:
            self._grow()
        for cell in sorted(sources, key=sources.__getitem__) if len(sources) > 1 else sources:
            if sources[cell] <= limit:
                entry += 1
                held[entry], came[cell] = cell, stamp + move_lists.SOURCE
                paid_at[entry] = best[cell] = self.plan.number(sources[cell])
        below[entry] = 0
        return entry + 1

    def _grow(self) -> None:
        held, paid_at, below, _ = self._queue
        below.extend(range(len(held) + 1, 2 * len(held) + 1))
        held *= 2
        paid_at *= 2

    def advance(self, count: int = 2**62) -> bool:
        """Take so many more cells from the queue. Returns whether the search has ended."""
        plan, moves, end = self.plan, self.moves, self.taken + count
        loop = COMPILED[settle] if plan.compiled else settle
        # Each move of a cell may take an entry for itself and one for a new bucket.
        spare = 20 + 2 * len(moves.rules.portals)
        while (budget := min(end - self.taken, _LONGEST_STRETCH)) > 0:
            if tally := plan.without_kinds:
                budget = min(budget, plan.most_without_kinds - tally[0])
                if budget <= 0:
                    plan.look_up_kinds(moves)
                    continue
            queue = (*self._queue, len(self._queue[0]) - spare, *plan.keying)
            heap, free, limit, goal, before_goal, log, left, unlisted = loop(
                plan.ground, self.move_list, self.record, queue, self._aim, self._state, budget
            )
            self.log += log
            self.taken += budget - left
            if tally:
                tally[0] += budget - left
            if not heap:
                self._arrival = goal, before_goal
                return True
            keys, buckets = zip(*heap, strict=True)
            waiting = (array("d", keys), array("I", buckets)) if plan.compiled else (keys, buckets)
            self._state = *waiting, free, limit, goal, before_goal
            if unlisted:
                longer = move_lists.longer_list(
                    self.move_list, moves, plan.style, unlisted, len(heap)
                )
                self.move_list = plan.move_list = longer
            elif left:
                self._grow()
        return False

    @property
    def least_length(self) -> float:
        """A length that no path undercuts, while the search goes on."""
        cost: float = self._state[0][0] - self.plan.keying[0]
        return max(cost / self.moves.least_price - 1, 0)

    def path(self) -> list[int]:
        """Once the search has ended, the path to a cheapest goal; empty with none."""
        goal, before_goal = self._arrival
        if not goal:
            return []
        walk = COMPILED[way_back] if self.plan.compiled else way_back
        path = walk(self.record[1], self.move_list[1], self.record[2], before_goal)
        path.reverse()
        path.append(goal)
        return path


def search(problem: Problem) -> Search:
    """A*, on a record that an earlier search has used, which therefore needs no clearing."""
    grid, moves, start, goals = problem
    spares = _spare_records(grid)
    try:
        record = spares.pop()  # in one step, since another thread may take the last
    except IndexError:
        record = None
    run = CostSearch(moves, {start: 0}, goals, record=record)
    count = _FIRST_COMPILED_STRETCH if run.plan.compiled else _FIRST_STRETCH
    work = WORK_PER_CELL / (COMPILED_GAIN if run.plan.compiled else 1)
    try:
        while not run.advance(count):
            yield count * work, run.least_length
            count = max(count, run.taken // 2)
        return run.path()
    finally:
        best, came, stamp = run.record
        if stamp < _MOST_STAMP and len(spares) < _MOST_SPARES and run.plan.number is float:
            spares.append((best, came, stamp + len(run.move_list[1])))
