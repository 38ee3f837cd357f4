"""Check what a user asks to replay, and make a timeline of each part of it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias, cast

from ratmaze._guards import checks
from ratmaze.carving_record import Carving
from ratmaze.crowd import Crowd
from ratmaze.errors import MazeTypeError, MazeValueError, option
from ratmaze.maze import Maze, problem_of
from ratmaze.render.replay.carving_timeline import CarvingTimeline
from ratmaze.render.replay.recording import name_of, record
from ratmaze.render.replay.timeline import Timeline
from ratmaze.render.replay.walk_timelines import CrowdTimeline, WalkTimeline
from ratmaze.solvers.depth_first import DEPTH_FIRST
from ratmaze.solvers.protocol import Solver, check_is_solver
from ratmaze.walk import Walk, strategy_run_of

#: These hold their own steps, so they can be replayed as they are. A maze must be searched first.
Replayable: TypeAlias = Walk | Carving | Crowd
Subject: TypeAlias = Maze | Replayable | Sequence[Replayable] | Mapping[str, Replayable]
Solvers: TypeAlias = Solver | Sequence[Solver] | Mapping[str, Solver]


def timelines_of(subject: Subject, solver: Solvers | None, fog: bool) -> list[Timeline]:
    if isinstance(subject, Maze):
        if fog:
            raise MazeValueError(
                f"{option('fog')} is for a walk, since a solver sees the whole maze; "
                "replay what explore() gives"
            )
        return _searches(subject, DEPTH_FIRST if solver is None else solver)
    named = _with_headings(subject, _default_heading)
    if not named:
        raise MazeValueError("there is nothing to replay; give at least one walk")
    timelines = [timeline_of(each, name=name, fog=fog) for name, each in named.items()]
    if solver is not None:
        raise MazeValueError(f"{option('solver')} applies only to the replay of a Maze")
    if len(shapes := {timeline.maze.shape for timeline in timelines}) > 1:
        listed = " and ".join(f"{rows} x {cols}" for rows, cols in sorted(shapes))
        raise MazeValueError(f"replays side by side need mazes of one shape, not {listed}")
    return timelines


def timeline_of(subject: object, *, name: str | None = None, fog: bool = False) -> Timeline:
    """The timeline of one walk, carving or crowd."""
    if name is None:
        name = _default_heading(subject)
    if isinstance(subject, Walk):
        return WalkTimeline(subject, name, fog)
    if not isinstance(subject, Carving | Crowd):
        advice = "; pass its .maze, and a solver=" if hasattr(subject, "path") else ""
        raise MazeTypeError(
            "a replay is made from a Maze, or from one or more of Walk, Carving and Crowd, not "
            f"{checks.show(subject)}{advice}"
        )
    if fog:
        raise MazeValueError(f"{option('fog')} is for a walk, not a {type(subject).__name__}")
    if isinstance(subject, Carving):
        return CarvingTimeline(subject, name)
    if not subject:
        raise MazeValueError(f"there is nothing to replay in {subject!r}")
    return CrowdTimeline(subject, name)


def _searches(maze: Maze, solvers: Solvers) -> list[Timeline]:
    # A solver of the user's own might be a tuple or a mapping too.
    named = _with_headings([solvers] if hasattr(solvers, "solve") else solvers, name_of)
    if not named:
        raise MazeValueError("solver is empty; give at least one, such as DepthFirstSolver()")
    checked = {}
    for name, solver in named.items():
        check_is_solver(solver)
        checked[name] = cast("Solver", solver)
    problem_of(maze)  # refuses a maze that lacks a start or a goal
    return [record(maze, solver, name) for name, solver in checked.items()]


def _with_headings(given: object, default: Callable[[object], str]) -> dict[str, object]:
    """One thing, a list or a mapping, as a mapping from headings. Repeated ones are numbered."""
    if isinstance(given, Mapping):
        return {checks.instance("a heading", name, str): each for name, each in given.items()}
    if not isinstance(given, list | tuple):
        return {default(given): given}
    named = {default(each): each for each in given}
    if len(named) == len(given):
        return named
    return {f"{number}. {default(each)}": each for number, each in enumerate(given, 1)}


def _default_heading(subject: object) -> str:
    if isinstance(subject, Walk):
        return strategy_run_of(subject).strategy or "Walk"
    if isinstance(subject, Carving):
        return subject.algorithm
    return "Crowd"
