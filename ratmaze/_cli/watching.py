"""``--watch``, which plays a search in the terminal, and ``--solver``, which picks the search."""

import argparse
import shutil
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from ratmaze._cli.arguments import given, refuse
from ratmaze._cli.terminal import is_dumb
from ratmaze.errors import MazeValueError
from ratmaze.maze import Maze, moves_of
from ratmaze.render.characters import STYLES
from ratmaze.render.replay.screen import CAPTION_LINES, Screen
from ratmaze.render.replay.timeline import Timeline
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
_USUAL_SPEED, _MOST_SECONDS, _LEAST_SECONDS_PER_FRAME = 5, 4, 0.04
_LEAST_SPEED = 0.01
_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
_LINE_UP, _ERASE_LINE, _ERASE_BELOW = "\x1b[A", "\x1b[K", "\x1b[J"


def add_options(command: argparse.ArgumentParser, default: Any) -> None:
    add = command.add_argument
    add(
        "--solver",
        type=lambda name: _SHORT_NAMES.get(name.lower(), name),
        choices=_SOLVERS,
        default=default,
        help="the way to search; by default depth-first",
    )
    add(
        "--order",
        type=str.upper,
        metavar="LETTERS",
        default=default,
        help="the directions that depth-first tries first, such as ULRD",
    )
    add("--watch", action="store_true", default=default, help="play the search in the terminal")
    add("--speed", type=float, metavar="EVENTS", default=default, help="events a second to watch")


def check_options(args: Namespace) -> None:
    if args.solver not in (None, "depth-first"):
        refuse(args, "applies only to --solver depth-first", "order")
    if not args.watch:
        refuse(args, "needs --watch", "speed")
    if args.speed is not None and not args.speed >= _LEAST_SPEED:
        raise MazeValueError(f"--speed must be at least {_LEAST_SPEED}, not {args.speed:g}")


def solver_for(args: Namespace, maze: Maze, needs_record: bool) -> Solver:
    """The solver asked for. The fastest keeps no record, so one that does may stand in for it."""
    name = args.solver or "depth-first"
    if name == "shortest" and needs_record:
        name = "breadth-first" if moves_of(maze).simplified().all_cost_one else "a-star"
    return _SOLVERS[name](**given(args, "order"))


def can_watch(args: Namespace) -> bool:
    return bool(args.watch) and sys.stdout.isatty() and not is_dumb()


def play(timeline: Timeline, style: str, color: bool, speed: float | None) -> bool:
    """Draw each frame over the one before, and leave the last. Tells if the maze was all shown."""
    columns, lines = shutil.get_terminal_size()
    screen = Screen(timeline, STYLES[style], color, columns - 1, lines)  # the last column may wrap
    speed, back = speed or max(_USUAL_SPEED, timeline.end / _MOST_SECONDS), ""
    try:
        for frame in map(screen.lines, timeline.moments(_times(timeline.end, speed))):
            # The cursor is hidden only within a frame, so even a kill or Ctrl-Z leaves it showing.
            text = "\n".join(line + _ERASE_LINE for line in frame)
            print(f"{_HIDE_CURSOR}{back}{text}{_SHOW_CURSOR}", end="", flush=True)
            back = f"\r\x1b[{len(frame) - 1}A"
    except KeyboardInterrupt:
        print(f"\x1b[0m{_SHOW_CURSOR}", flush=True)
        raise
    # The verdict takes the place of the caption, so that the top of the maze stays in the window.
    print("\r" + _LINE_UP * (CAPTION_LINES - 1), end=_ERASE_BELOW)
    return screen.is_whole


def _times(end: int, speed: float) -> Iterator[int]:
    """The time to show, whenever it is due. A slow terminal misses some, and still ends on time."""
    began, shown = time.monotonic(), 1
    yield shown
    while shown < end:
        time.sleep(max(began + shown / speed - time.monotonic(), _LEAST_SECONDS_PER_FRAME))
        yield (shown := int(min(max(shown, (time.monotonic() - began) * speed) + 1, end)))
