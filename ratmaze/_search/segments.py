"""Handle a few goals and jumps with a method that supports only one goal and no jumps.

A *jump* is a move through a portal, or over an edge that wraps. A path is a chain of *segments*.
Each begins at the start or at the exit of a jump, and ends at a goal or at the entrance of a jump.

This is A* over those few places, with lazy evaluation of the edges: the search for a segment runs
only while that segment could still be part of the cheapest path.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from ratmaze._core.moves import Moves, Problem
from ratmaze._search.bounds import length_bound
from ratmaze._search.method import Method, Search
from ratmaze._search.sampling import blind_search_work, looks_open

# Segments are compared as floats, which would round integer costs that are very large.
_MAX_CELL_COST = 10**6


def segment_allowance(problem: Problem, distance: float) -> float:
    """The work that A* may spend on each segment, on a map where it can go straight to its target.

    One A* for the whole problem does worse there. Its heuristic is also low near every portal, and
    where one goal's row crosses another goal's column. So it wastes work on those places.
    """
    moves = problem.moves
    has_segments = len(problem.goals) > 1 or not moves.is_regular
    is_exact = not moves.costs or moves.costs.max_cost < _MAX_CELL_COST
    return (
        blind_search_work(problem, distance)
        if has_segments and is_exact and looks_open(problem)
        else 0
    )


class _Segment(NamedTuple):
    """A segment whose search has not finished."""

    target: int
    search: Search


class _Candidate(NamedTuple):
    """An item of the priority queue. A length is a cost divided by that of the cheapest cell."""

    #: A lower bound on the length of any complete path that begins in this way.
    bound: float
    tie_breaker: int
    #: The cells from the start so far, and their length.
    path: list[int]
    length: float
    #: The segment that comes next. None if the path has just arrived, and none is chosen yet.
    segment: _Segment | None


def by_segments(method: Method, problem: Problem) -> Search:
    """Search for a cheapest path, using `method` for each segment."""
    return _SegmentSearch(method, problem).run()


class _SegmentSearch:
    def __init__(self, method: Method, problem: Problem) -> None:
        self._method = method
        self._problem = problem
        self._walking = problem.moves.without_jumps()
        self._jumps = problem.moves.few_jumps or []
        #: For each place where a segment may end, a lower bound on the length left to a goal.
        self._heuristic = _lengths_to_goal(self._walking, problem.goals, self._jumps)
        self._counter = count()

    def run(self) -> Search:
        goals = self._problem.goals
        queue = [_Candidate(0, 0, [self._problem.start], 0, None)]
        expanded: set[int] = set()
        while queue:
            candidate = heappop(queue)
            if candidate.segment is None:
                place = candidate.path[-1]
                if place in goals:
                    return _without_detours(candidate.path, goals)
                if place not in expanded:
                    expanded.add(place)
                    for successor in self._segments_after(candidate):
                        heappush(queue, successor)
                continue
            target, search = candidate.segment
            try:
                work, min_length = next(search)
            except StopIteration as finished:
                if finished.value is None:
                    return None
                for successor in self._arrivals(candidate, finished.value):
                    heappush(queue, successor)
            else:
                _, _, path, length, segment = candidate
                bound = max(candidate.bound, length + min_length + self._heuristic[target])
                heappush(queue, _Candidate(bound, next(self._counter), path, length, segment))
                yield work, queue[0].bound
        return []

    def _segments_after(self, arrival: _Candidate) -> Iterator[_Candidate]:
        """Begin a search from the end of a path to each goal and each entrance."""
        place = arrival.path[-1]
        for target, remaining in self._heuristic.items():
            if target == place:
                search = _stay_at(place)
            else:
                problem = Problem(self._problem.grid, self._walking, place, frozenset([target]))
                search = self._method.search(problem)
            bound = arrival.length + length_bound(self._walking, place, target) + remaining
            segment = _Segment(target, search)
            yield _Candidate(bound, next(self._counter), arrival.path, arrival.length, segment)

    def _arrivals(self, candidate: _Candidate, segment_cells: list[int]) -> Iterator[_Candidate]:
        """Extend a path by a finished segment, and then by each jump from its end."""
        if not segment_cells:
            return
        moves = self._problem.moves
        walked = candidate.path[:-1] + segment_cells
        if walked[-1] in self._problem.goals:
            paths = [walked]
        else:
            paths = [[*walked, exit_] for entrance, exit_ in self._jumps if entrance == walked[-1]]
        for path in paths:
            length = moves.cost_of(path) / moves.min_cell_cost
            bound = length + _length_by_any(self._walking, path[-1], self._heuristic)
            # On a tie, an arrival comes before any segment that still needs searching.
            yield _Candidate(bound, -next(self._counter), path, length, None)


def _stay_at(cell: int) -> Search:
    yield 0, 0
    return [cell]


def _lengths_to_goal(
    walking: Moves, goals: frozenset[int], jumps: list[tuple[int, int]]
) -> dict[int, float]:
    """Lower bounds from each goal and each entrance to a goal, by the Bellman-Ford algorithm."""
    lengths: dict[int, float] = dict.fromkeys(sorted(goals), 0)
    for _ in jumps:
        for entrance, exit_ in jumps:
            through_jump = 1 + _length_by_any(walking, exit_, lengths)
            lengths[entrance] = min(lengths.get(entrance, through_jump), through_jump)
    return lengths


def _length_by_any(walking: Moves, cell: int, lengths: dict[int, float]) -> float:
    """A lower bound from a cell to a goal, by way of any of the places in `lengths`."""
    return min([length_bound(walking, cell, place) + rest for place, rest in lengths.items()])


def _without_detours(path: list[int], goals: frozenset[int]) -> list[int]:
    """The path up to its first goal, with every loop cut out.

    Each segment is searched on its own, so one may cross another, or pass over a goal. Such a path
    can tie with the cheapest if the detour costs so little that rounding hides it.
    """
    path = path[: min(map(path.index, goals.intersection(path))) + 1]
    last_visit = dict(zip(path, count()))
    if len(last_visit) == len(path):
        return path
    simple = []
    index = 0
    while index < len(path):
        simple.append(path[index])
        index = last_visit[path[index]] + 1
    return simple
