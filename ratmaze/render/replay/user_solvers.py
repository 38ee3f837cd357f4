"""Record a solver that a user wrote. It may have no trace, a wrong one, or one with no end."""

import sys
import traceback
from array import array
from collections import Counter, deque
from collections.abc import Iterable, MutableSequence, Sequence
from contextlib import suppress
from itertools import pairwise, starmap

import attrs

from ratmaze._core.ends import checked_open_cell
from ratmaze._guards import checks
from ratmaze.cells import cells_of
from ratmaze.errors import MazeTypeError, MazeValueError, RatMazeError
from ratmaze.geometry import as_position
from ratmaze.maze import Maze, grid_of, moves_of, problem_of
from ratmaze.render.replay.search_timeline import SearchTimeline
from ratmaze.solution import Solution, tried_in_order
from ratmaze.solvers.protocol import Solver, answer_of
from ratmaze.solvers.trace import (
    OTHER_FRONTIER,
    PATH_STACK,
    QUEUE,
    STACK,
    UNKNOWN_FRONTIER,
    Record,
    Score,
)

# A trace with this many events for each cell that it has pushed is taken to be endless. A search
# that marks its visited cells pushes each at most once from each neighbor, so it stays under 20.
_MAX_EVENTS_PER_CELL = 40
# No trace is stopped before this, since some searches restart often, as iterative deepening does.
_EVENTS_ALWAYS_ALLOWED = 300_000
# The replay of a stopped trace ends when one cell has been pushed this often.
_PUSHES_SHOWN = 8


def record_user_solver(maze: Maze, solver: Solver, name: str) -> SearchTimeline:
    trace = getattr(solver, "trace", None)
    events = array("i")
    try:
        # The trace comes first, because it can be stopped and `solve` cannot.
        if callable(trace) and not _read_events(maze, trace(maze), name, events):
            return _stopped_timeline(maze, events, name)
        solution = answer_of(solver, maze)
    except RecursionError as error:
        return _recursion_timeline(maze, events, name, error)
    if not callable(trace):
        return SearchTimeline(maze, UNKNOWN_FRONTIER, tried_in_order(solution), solution, name=name)
    return SearchTimeline.of(_as_record(maze, events, solution), name)


def _read_events(maze: Maze, trace: object, name: str, events: MutableSequence[int]) -> bool:
    """Check each event of a trace, and append it to `events`. False if the trace was stopped."""
    if not isinstance(trace, Iterable):
        raise MazeTypeError(f"the trace of {name} must be Events, not {checks.show(trace)}")
    grid = grid_of(maze)
    entries = Counter[int]()  # for each cell ever pushed, how many times it is on the frontier
    for number, event in enumerate(trace, 1):
        where = f"event {number} of the trace of {name}"
        if not isinstance(event, tuple | list) or len(event) != 3:
            raise MazeTypeError(
                f"{where} must be an Event(action, position, depth), not {checks.show(event)}"
            )
        action, position, _ = event
        checks.choice(f"the action of {where}", action, ("push", "pop"))
        position = as_position(f"the position of {where}", position)
        cell = checked_open_cell(grid, f"in {where},", position)
        if action == "push":
            entries[cell] += 1
            events.append(cell)
        elif entries[cell]:
            entries[cell] -= 1
            events.append(-cell)
        else:
            raise MazeValueError(f"{where} pops {tuple(position)}, which is not on its frontier")
        if number >= _EVENTS_ALWAYS_ALLOWED and number >= _MAX_EVENTS_PER_CELL * len(entries):
            return False
    return True


def _as_record(maze: Maze, events: Sequence[int], solution: Solution | None) -> Record:
    """Find out what the frontier is, by playing the events on both a stack and a queue."""
    moves = moves_of(maze)
    stack: list[int] = []
    queue: deque[int] = deque()
    is_stack = is_queue = is_path = True
    for index, event in enumerate(events):
        if event > 0:
            if is_path and index > 0:
                is_path = bool(stack and moves.between(stack[-1], event))
            stack.append(event)
            queue.append(event)
        else:
            is_stack &= stack.pop() == -event
            is_queue &= queue.popleft() == -event
    if is_stack and is_path and (solution is None or stack == list(cells_of(solution.path))):
        return Record(maze, PATH_STACK, events, solution)
    if is_stack != is_queue:  # if the events fit both, or neither, the kind is unknown
        return Record(maze, STACK if is_stack else QUEUE, events, solution)
    return Record(maze, OTHER_FRONTIER, events, solution, scores=_scores_by_next_pop(events))


def _scores_by_next_pop(events: Sequence[int]) -> list[Score]:
    """The real priorities are unknown, so each cell is scored by the time of its next pop."""
    next_pop: dict[int, int] = {}
    scores: list[Score] = []
    for time in range(len(events), 0, -1):
        event = events[time - 1]
        never_popped = len(events) + time  # such cells come last, in the order of their pushes
        scores.append(Score(time, abs(event), next_pop.get(abs(event), never_popped), 0))
        if event < 0:
            next_pop[-event] = time
    return scores[::-1]


def _failed_timeline(maze: Maze, events: Sequence[int], name: str, failure: str) -> SearchTimeline:
    timeline = SearchTimeline.of(_as_record(maze, events, None), name)
    return attrs.evolve(timeline, failure=failure, failed_cell=abs(events[-1]) if events else 0)


def _stopped_timeline(maze: Maze, events: Sequence[int], name: str) -> SearchTimeline:
    """The beginning of an endless search, long enough to show that it repeats cells."""
    shown = array("i")
    pushes = Counter[int]()
    for event in events:
        shown.append(event)
        if event > 0:
            pushes[event] += 1
            if pushes[event] == _PUSHES_SHOWN:
                break
    cell = shown[-1]
    failure = (
        f"The search was stopped: it had not ended after {len(events):,} events, and had pushed "
        f"{tuple(grid_of(maze).position(cell))} {events.count(cell):,} times. These are the first "
        f"{len(shown):,} events. Does it skip the cells that it has visited?"
    )
    return _failed_timeline(maze, shown, name, failure)


def _recursion_timeline(
    maze: Maze, events: Sequence[int], name: str, error: RecursionError
) -> SearchTimeline:
    failure = (
        "RecursionError: the stack of calls is full. Python allows "
        f"{sys.getrecursionlimit():,} calls, one inside another."
    )
    if not events:
        events = _cells_of_unfinished_calls(maze, error)
        if events:
            failure += " These are the calls that had not returned."
        failure += " To watch every call, give the solver a trace that yields its events."
    return _failed_timeline(maze, events, name, failure)


def _cells_of_unfinished_calls(maze: Maze, error: RecursionError) -> list[int]:
    """The cells in the arguments of the recursive calls, if they form a path from the start."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    # The recursive function is the one with the most frames.
    [(code, _)] = Counter(frame.f_code for frame in frames).most_common(1)
    # The last call is left out, since it may not have seen yet that its cell is a wall.
    calls = [frame.f_locals for frame in frames if frame.f_code is code][:-1]
    parameters = code.co_varnames[: code.co_argcount]
    values = [[call.get(parameter) for call in calls] for parameter in parameters]
    # A cell may be one parameter, or a row and a column next to each other.
    pairs = (zip(rows, cols, strict=True) for rows, cols in pairwise(values))
    candidates: list[Iterable[object]] = [*values, *pairs]
    grid, moves, start, _ = problem_of(maze)
    for positions in candidates:
        with suppress(RatMazeError):
            cells = [
                checked_open_cell(grid, "a call", as_position("a call", each)) for each in positions
            ]
            if cells[:1] == [start] and all(starmap(moves.between, pairwise(cells))):
                return cells
    return []
