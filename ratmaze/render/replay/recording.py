"""Run any solver, and make a timeline from whatever record it keeps."""

import textwrap

import attrs

from ratmaze._guards.checks import printable
from ratmaze.errors import FaultyStackError, StackFullError
from ratmaze.maze import Maze
from ratmaze.render.replay.search_timeline import SearchTimeline
from ratmaze.render.replay.user_solvers import record_user_solver
from ratmaze.solvers.a_star import AStarSolver
from ratmaze.solvers.breadth_first import BreadthFirstSolver
from ratmaze.solvers.depth_first import DepthFirstSolver, Failure, record_search
from ratmaze.solvers.protocol import Solver
from ratmaze.solvers.shortest import ShortestPathSolver
from ratmaze.solvers.trace import Record, record_of

_NAMES: dict[type, str] = {
    DepthFirstSolver: "Depth first",
    BreadthFirstSolver: "Breadth first",
    AStarSolver: "A*",
    ShortestPathSolver: "Shortest path",
}
_MAX_ERROR_LENGTH = 300


def name_of(solver: object) -> str:
    return _NAMES.get(type(solver), type(solver).__name__)


def record(maze: Maze, solver: Solver, name: str) -> SearchTimeline:
    # A subclass may search differently, so only these exact classes skip the checks.
    if type(solver) is DepthFirstSolver:
        return _depth_first(maze, solver, name)
    if type(solver) is BreadthFirstSolver or type(solver) is AStarSolver:
        return SearchTimeline.of(record_of(solver.trace(maze)), name)
    return record_user_solver(maze, solver, name)


def _depth_first(maze: Maze, solver: DepthFirstSolver, name: str) -> SearchTimeline:
    search, failure = record_search(solver, maze)
    capacity = _capacity(solver.stack, search)
    timeline = attrs.evolve(SearchTimeline.of(search, name), capacity=capacity)
    if failure is None:
        return timeline
    explanation = _explanation(timeline, solver, failure)
    return attrs.evolve(timeline, failure=explanation, failed_cell=abs(failure.event))


def _capacity(stack: object, search: Record) -> int | None:
    """The stack's `capacity`, unless the stack has held more, which shows that it is no limit."""
    capacity = getattr(stack, "capacity", None)
    if type(capacity) is int and max(search.depths, default=0) <= capacity:
        return capacity
    return None


def _explanation(timeline: SearchTimeline, solver: DepthFirstSolver, failure: Failure) -> str:
    """A sentence that says which operation of the stack failed, and why."""
    error = failure.error
    if isinstance(error, FaultyStackError):
        cause = str(error)
    elif isinstance(error, StackFullError):
        slots = timeline.capacity or 0
        cause = f"all {slots:,} slots are full" if slots > 1 else "the stack is full"
    else:
        cause = f"{type(solver.stack).__name__} raised {type(error).__name__}: {error}"
    # The cause holds the user's own text, and it may be printed in a terminal.
    cause = printable(textwrap.shorten(cause, _MAX_ERROR_LENGTH))

    if failure.event > 0:
        action = f"push {timeline.position_text(failure.event)}"
    elif failure.event < 0:
        action = f"pop {timeline.position_text(-failure.event)}"
    else:
        action = "clear"
    return f"{action} fails: {cause.rstrip(':.')}."
