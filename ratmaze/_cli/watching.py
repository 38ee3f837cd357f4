"""``--watch``, which plays a search in the terminal, and ``--solver``, which picks the search."""

import argparse
import shutil
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from ratmaze._cli.terminal import is_dumb
from ratmaze.maze import Maze, moves_of
from ratmaze.render.characters import STYLES
from ratmaze.render.replay.recording import name_of, record
from ratmaze.render.replay.screen import Screen
from ratmaze.render.replay.timeline import spread
from ratmaze.solution import Solution
from ratmaze.solvers.a_star import AStarSolver
from ratmaze.solvers.breadth_first import BreadthFirstSolver
from ratmaze.solvers.depth_first import DepthFirstSolver
from ratmaze.solvers.protocol import Solver
from ratmaze.solvers.shortest import ShortestPathSolver

_SOLVERS: dict[str, type[Solver]] = {
    "depth-first": DepthFirstSolver,
    "breadth-first": BreadthFirstSolver,
    "a-star": AStarSolver,
    "shortest": ShortestPathSolver,
}
_SHORT_NAMES = {"dfs": "depth-first", "bfs": "breadth-first", "astar": "a-star", "a*": "a-star"}
_MOST_FRAMES, _MOST_SECONDS, _MOST_SECONDS_PER_FRAME = 100, 4.0, 0.2
_HIDE_CURSOR, _SHOW_CURSOR, _ERASE_LINE = "\x1b[?25l", "\x1b[?25h", "\x1b[K"


def add_options(command: argparse.ArgumentParser, default: Any) -> None:
    add = command.add_argument
    add("--watch", action="store_true", default=default, help="play the search in the terminal")
    add(
        "--solver",
        type=lambda name: _SHORT_NAMES.get(name.lower(), name),
        choices=_SOLVERS,
        default=default,
        help="the way to search; by default depth-first",
    )


def solver_named(name: str | None, maze: Maze, needs_record: bool) -> Solver:
    """The solver of a name. The fastest keeps no record, so one that does may stand in for it."""
    if name == "shortest" and needs_record:
        name = "breadth-first" if moves_of(maze).simplified().all_cost_one else "a-star"
    return _SOLVERS[name or "depth-first"]()


def can_watch(args: Namespace) -> bool:
    return bool(args.watch) and sys.stdout.isatty() and not is_dumb()


def filmed(maze: Maze, solver: Solver, style: str, color: bool) -> tuple[Solution, list[list[str]]]:
    """Search, and draw every frame ahead, so that any maze plays at the same pace."""
    timeline = record(maze, solver, name_of(solver))
    columns, lines = shutil.get_terminal_size()
    screen = Screen(timeline, STYLES[style], color, columns - 1, lines)  # the last column may wrap
    assert timeline.solution is not None  # the command's solvers have no stack that could fail
    moments = timeline.moments(spread(timeline.end, _MOST_FRAMES))
    return timeline.solution, list(map(screen.lines, moments))


def play(frames: Sequence[Sequence[str]]) -> None:
    """Draw each frame over the one before, and leave the last on the screen."""
    pace, began = min(_MOST_SECONDS / len(frames), _MOST_SECONDS_PER_FRAME), time.monotonic()
    back = ""
    try:
        for number, frame in enumerate(frames):
            ahead = began + number * pace - time.monotonic()
            if ahead < -pace and frame is not frames[-1]:
                continue  # a slow terminal misses frames, and still ends on time
            time.sleep(max(ahead, 0))
            # The cursor is hidden only within a frame, so even a kill or Ctrl-Z leaves it showing.
            lines = "\n".join(line + _ERASE_LINE for line in frame)
            print(f"{_HIDE_CURSOR}{back}{lines}{_SHOW_CURSOR}", end="", flush=True)
            back = f"\r\x1b[{len(frame) - 1}A"
    except KeyboardInterrupt:
        print(f"\x1b[0m{_SHOW_CURSOR}", flush=True)
        raise
    print()
