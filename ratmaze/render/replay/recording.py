"""Run any solver, and make a timeline of whatever record it keeps."""

import sys
import textwrap
import traceback
from array import array
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise, starmap
from typing import Any

import attrs

from ratmaze._core.ends import open_cell
from ratmaze._guards import checks
from ratmaze.cells import cells_of
from ratmaze.errors import (
    FaultyStackError,
    MazeTypeError,
    MazeValueError,
    RatMazeError,
    StackFullError,
)
from ratmaze.geometry import as_position
from ratmaze.maze import Maze, grid_of, moves_of, problem_of
from ratmaze.render.replay.search_timeline import SearchTimeline
from ratmaze.render.replay.wording import printable
from ratmaze.solution import Solution, tried_in_order
from ratmaze.solvers.a_star import AStarSolver
from ratmaze.solvers.breadth_first import BreadthFirstSolver
from ratmaze.solvers.depth_first import DepthFirstSolver, Failure, attempt
from ratmaze.solvers.protocol import Solver, answer_of
from ratmaze.solvers.shortest import ShortestPathSolver
from ratmaze.solvers.trace import OTHER, PATH_STACK, QUEUE, STACK, UNKNOWN, Record, Score, record_of

_NAMES: dict[type, str] = {
    DepthFirstSolver: "Depth first",
    BreadthFirstSolver: "Breadth first",
    AStarSolver: "A*",
    ShortestPathSolver: "Shortest path",
}
_LONGEST_ERROR = 300
# A search that marks its cells pushes each at most once from each side, which is under 20 events a
# cell. The spare events are for those that start again and again, as iterative deepening does.
_MOST_EVENTS_PER_CELL, _SPARE_EVENTS = 40, 300_000
_PUSHES_SHOWN = 8  # of one cell, in the replay of a search that was stopped


def name_of(solver: object) -> str:
    return _NAMES.get(type(solver), type(solver).__name__)


def record(maze: Maze, solver: Solver, name: str) -> SearchTimeline:
    # A subclass may search in its own way, so only our very classes are taken on trust.
    if type(solver) is DepthFirstSolver:
        return _depth_first(maze, solver, name)
    trace: Any = getattr(solver, "trace", None)
    if type(solver) in (BreadthFirstSolver, AStarSolver):
        return SearchTimeline.of(record_of(trace(maze)), name=name)
    events = array("i")
    try:
        # The trace comes first, because it can be stopped and `solve` cannot.
        if callable(trace) and not _read_to_its_end(maze, trace(maze), name, events):
            return _stopped(maze, events, name)
        solution = answer_of(solver, maze)
    except RecursionError as error:
        failure = (
            "RecursionError: the stack of calls is full. Python allows "
            f"{sys.getrecursionlimit():,} calls, one inside another."
        )
        if not events:
            events.extend(_open_calls(maze, error))
            failure += " These are the calls that had not returned." * bool(events)
            failure += " To watch every call, give the solver a trace that yields its events."
        return _failed(maze, events, name, failure)
    if not callable(trace):
        return SearchTimeline(maze, UNKNOWN, tried_in_order(solution), solution, name=name)
    return SearchTimeline.of(_users_record(maze, events, solution), name=name)


def _open_calls(maze: Maze, error: RecursionError) -> list[int]:
    """The way from the start that the arguments of the recursion's calls spell, if they do."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    [(code, _)] = Counter(frame.f_code for frame in frames).most_common(1)
    grid, moves, start, _ = problem_of(maze)
    # The last call may have had no time to see that its cell is a wall.
    calls = [frame.f_locals for frame in frames if frame.f_code is code][:-1]
    names = code.co_varnames[: code.co_argcount]
    arguments = [[call.get(name) for call in calls] for name in names]
    for places in *arguments, *(zip(*pair, strict=True) for pair in pairwise(arguments)):
        with suppress(RatMazeError):
            cells = [open_cell(grid, "a call", as_position("a call", x)) for x in places]
            if cells[:1] == [start] and all(starmap(moves.between, pairwise(cells))):
                return cells
    return []


def _failed(maze: Maze, events: Sequence[int], name: str, failure: str) -> SearchTimeline:
    cell = abs(events[-1]) if events else 0
    timeline = SearchTimeline.of(_users_record(maze, events, None), name)
    return attrs.evolve(timeline, failure=failure, failed=cell)


def _stopped(maze: Maze, events: Sequence[int], name: str) -> SearchTimeline:
    """The start of a search that goes round in circles: enough of it to see that it does."""
    shown, pushes = array("i"), Counter[int]()
    for event in events:
        shown.append(event)
        pushes[event] += event > 0
        if pushes[event] == _PUSHES_SHOWN:
            break
    cell = shown[-1]
    failure = (
        f"The search was stopped: it had not ended after {len(events):,} events, and had pushed "
        f"{tuple(grid_of(maze).position(cell))} {events.count(cell):,} times. These are the first "
        f"{len(shown):,} events. Does it skip the cells that it has visited?"
    )
    return _failed(maze, shown, name, failure)


def _depth_first(maze: Maze, solver: DepthFirstSolver, name: str) -> SearchTimeline:
    search, failure = attempt(solver, maze)
    timeline = attrs.evolve(
        SearchTimeline.of(search, name), capacity=_capacity(solver.stack, search)
    )
    if failure is None:
        return timeline
    words = _explained(timeline, solver, failure)
    return attrs.evolve(timeline, failure=words, failed=abs(failure.move))


def _capacity(stack: object, search: Record) -> int | None:
    """The stack's own capacity, unless it has held more, which shows that this is no limit."""
    capacity = getattr(stack, "capacity", None)
    return capacity if type(capacity) is int and max(search.depths, default=0) <= capacity else None


def _explained(timeline: SearchTimeline, solver: DepthFirstSolver, failure: Failure) -> str:
    error, move = failure
    if isinstance(error, FaultyStackError):
        cause = str(error)
    elif isinstance(error, StackFullError):
        slots = timeline.capacity or 0
        cause = f"all {slots:,} slots are full" if slots > 1 else "the stack is full"
    else:
        cause = f"{type(solver.stack).__name__} raised {type(error).__name__}: {error}"
    place = timeline.position_text(abs(move))
    action = f"push {place}" if move > 0 else f"pop {place}" if move else "clear"
    # The cause is the user's own text, and it may be printed in a terminal.
    cause = printable(textwrap.shorten(cause, _LONGEST_ERROR))
    return f"{action} fails: {cause.rstrip(':.')}."


def _read_to_its_end(maze: Maze, trace: object, name: str, events: "array[int]") -> bool:
    """Add a user's events to `events`, as cells, and tell whether they came to an end.

    They are refused if they are not pushes and pops that could have been.
    """
    if not isinstance(trace, Iterable):
        raise MazeTypeError(f"the trace of {name} must be Events, not {checks.show(trace)}")
    grid, waiting = grid_of(maze), Counter[int]()
    for number, event in enumerate(trace, 1):
        where = f"event {number} of the trace of {name}"
        if not isinstance(event, tuple | list) or len(event) != 3:
            raise MazeTypeError(
                f"{where} must be an Event(action, position, depth), not {checks.show(event)}"
            )
        action, position, _ = event
        checks.choice(f"the action of {where}", action, ("push", "pop"))
        position = as_position(f"the position of {where}", position)
        cell, sign = open_cell(grid, f"in {where},", position), 1 if action == "push" else -1
        waiting[cell] += sign
        if waiting[cell] < 0:
            raise MazeValueError(f"{where} pops {tuple(position)}, which is not on its frontier")
        events.append(sign * cell)
        if number >= _SPARE_EVENTS and number >= _MOST_EVENTS_PER_CELL * len(waiting):
            return False
    return True


def _users_record(maze: Maze, events: Sequence[int], solution: Solution | None) -> Record:
    """Tell a stack from a queue by the cells that its pops take."""
    moves, stack, queue = moves_of(maze), list[int](), deque[int]()
    is_stack = is_queue = is_path = True
    for time, event in enumerate(events):
        if event > 0:
            is_path = is_path and bool(moves.between(stack[-1], event) if stack else not time)
            stack.append(event)
            queue.append(event)
        else:
            is_stack &= stack.pop() == -event
            is_queue &= queue.popleft() == -event
    if is_stack and is_path and (solution is None or stack == list(cells_of(solution.path))):
        return Record(maze, PATH_STACK, events, solution)
    if is_stack != is_queue:
        return Record(maze, STACK if is_stack else QUEUE, events, solution)
    # Its priorities are unknown, so each cell is scored by the time of its next pop.
    next_pop, scores = dict[int, int](), list[Score]()
    for time, event in reversed(list(enumerate(events, 1))):
        scores.append((time, abs(event), next_pop.get(abs(event), len(events) + time), 0))
        if event < 0:
            next_pop[-event] = time
    return Record(maze, OTHER, events, solution, scores=scores[::-1])
