"""``ratmaze solve``, and ``ratmaze`` with no command."""

import argparse
import json
import os
import shutil
import sys
from argparse import Namespace
from typing import Any

import attrs

import ratmaze
from ratmaze import (
    AStarSolver,
    BreadthFirstSolver,
    DepthFirstSolver,
    Maze,
    Picture,
    ShortestPathSolver,
    Solution,
    Solver,
    Stats,
    generate,
    render,
)
from ratmaze._cli import maze_flags, shared_flags
from ratmaze._cli.shared_flags import FOUND, NO_ROUTE, given, refuse, seed_of
from ratmaze._cli.terminal import COLOR_CHOICES, in_color, is_dumb, play, stage
from ratmaze._formats.json_documents import outcome
from ratmaze._formats.picture.file_types import format_for, save_image
from ratmaze._guards.checks import counted
from ratmaze.errors import MazeValueError
from ratmaze.maze import moves_of
from ratmaze.render.characters import STYLES, StyleName
from ratmaze.render.replay.recording import name_of, record
from ratmaze.render.replay.timeline import Timeline
from ratmaze.solution import summary

_SOLVERS: dict[str, type[Solver]] = {
    "depth-first": DepthFirstSolver,
    "breadth-first": BreadthFirstSolver,
    "a-star": AStarSolver,
    "shortest": ShortestPathSolver,
}
_SHORT_NAMES = {"dfs": "depth-first", "bfs": "breadth-first", "astar": "a-star", "a*": "a-star"}
_LEAST_SPEED = 0.01
_REPLAYS = (".html", ".gif")


def add_demonstration(top: argparse.ArgumentParser) -> None:
    top.set_defaults(run=_demonstrate)
    top.add_argument("--seed", type=int, help="repeat the maze of this seed")
    _add_search_options(top, default=None)


def add_command(commands: Any) -> None:
    solve = commands.add_parser("solve", help="solve the maze in a file")
    solve.set_defaults(run=_solve)
    add = solve.add_argument
    add("file", metavar="FILE", help="a text or a picture; - for standard input")
    add("--shortest", action="store_true", help="find the cheapest path, not just any")
    _add_search_options(solve, default=argparse.SUPPRESS)  # they may stand before the command
    maze_flags.add_options(solve)

    add = solve.add_argument_group("output").add_argument
    add("--style", choices=STYLES, help="the style of a text drawing")
    add("--explored", action="store_true", default=None, help="show the cells that were tried")
    add(
        "--color",
        nargs="?",
        const="always",
        choices=COLOR_CHOICES,
        help="by default on a terminal; FORCE_COLOR and NO_COLOR override that",
    )
    add("--stats", action="store_true", help="also print turns, forks, dead ends and difficulty")
    add("--json", action="store_true", help="print the outcome as JSON, in place of a drawing")
    shared_flags.add_saving_options(
        solve, ".txt, .csv, .json, .svg, .png, .pdf, or an .html or .gif replay"
    )


def _add_search_options(command: argparse.ArgumentParser, default: Any) -> None:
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


def _demonstrate(args: Namespace) -> int:
    _check_search(args)
    seed, color = seed_of(args), in_color("auto")
    maze = generate.scatter(solvable=True, seed=seed)
    solution, timeline = _search(args, maze, _solver_for(args, maze, bool(args.watch)))
    print("Welcome to ratmaze: the rat's path (#) runs between walls (*), corner to corner.")
    if not (timeline and play(timeline, "classic", color, args.speed)):
        print(render.text(solution, style="classic", color=color))
    ending = f"{_verdict(solution, args.solver)}\nRepeat this maze with --seed {seed}"
    would_wrap = sys.stdout.isatty() and len(ending) > shutil.get_terminal_size().columns
    print(ending if would_wrap else ending.replace("\n", " "))
    return FOUND


def _solve(args: Namespace) -> int:
    _check_mix(args)
    drawing = shared_flags.drawing_options(args)
    with stage("Reading") as rename:
        read = maze_flags.read(args)
        maze = read.maze if isinstance(read, Picture) else read
        rename("Solving")
        solver = _solver_for(args, maze, args.explored or args.watch or _saves_a_replay(args))
        solution, timeline = _search(args, maze, solver)
    style: StyleName = args.style or "plain"
    color = in_color(args.color)
    is_shown = timeline and play(timeline, style, color, args.speed)
    with stage("Saving") as rename:
        if args.output is not None:
            _save(args, solution, solver, drawing)
        if isinstance(read, Picture):
            save_image(read.draw(solution), args.overlay)
        rename("Measuring")
        stats = ratmaze.stats(maze) if args.stats else None
    if not (is_shown or args.output or args.json or (args.overlay and not args.watch)):
        print(render.text(solution, style=style, color=color, explored=bool(args.explored)))
    if args.json:
        explored = {"explored": list(solution.explored or ())} if args.explored else {}
        # These have a key of their own, since the outcome's steps may be those of a longer path.
        measures = {"stats": attrs.asdict(stats)} if stats else {}
        print(json.dumps(outcome(solution) | explored | measures))
    else:
        print(_verdict(solution, args.solver) + (f"\n{described(stats)}" if stats else ""))
    return FOUND if solution else NO_ROUTE


def _check_mix(args: Namespace) -> None:
    """Refuse options that do not go together, before anything is read or written."""
    refuse(args, "does not apply to solve", "seed")
    if args.shortest:
        refuse(args, "and --shortest each pick the solver; give one of them", "solver")
    if args.shortest or (args.overlay and not args.solver):
        args.solver = "shortest"  # among a picture's pixels, depth first would fill the corridors
    _check_search(args)
    for_the_terminal = ("style", "color") if args.output is None else ()
    if args.json:
        refuse(args, "does not apply to --json", "watch", *for_the_terminal)
    for output in args.output, args.overlay:
        shared_flags.spare_the_input(args.file, output)
    if args.overlay is None:
        refuse(args, "needs --overlay", "start_pixel", "goal_pixel")
        return
    format_for(args.overlay)
    if args.output and os.path.realpath(args.output) == os.path.realpath(args.overlay):
        raise MazeValueError("-o and --overlay name the same file; pick two names")
    if args.output is None and not args.json:
        unused = () if args.watch else for_the_terminal
        refuse(args, "does not apply to --overlay", "explored", *unused)


def _check_search(args: Namespace) -> None:
    if args.solver not in (None, "depth-first"):
        refuse(args, "applies only to --solver depth-first", "order")
    if not args.watch:
        refuse(args, "needs --watch", "speed")
    if args.speed is not None and not args.speed >= _LEAST_SPEED:
        raise MazeValueError(f"--speed must be at least {_LEAST_SPEED}, not {args.speed:g}")


def _solver_for(args: Namespace, maze: Maze, needs_record: bool) -> Solver:
    """The solver asked for. The fastest keeps no record, so one that does may stand in for it."""
    name = args.solver or "depth-first"
    if name == "shortest" and needs_record:
        name = "breadth-first" if moves_of(maze).simplified().all_cost_one else "a-star"
    return _SOLVERS[name](**given(args, "order"))


def _search(args: Namespace, maze: Maze, solver: Solver) -> tuple[Solution, Timeline | None]:
    """The answer, and the search too if it is to be watched."""
    if not (args.watch and sys.stdout.isatty()) or is_dumb():
        return ratmaze.solve(maze, solver=solver), None
    timeline = record(maze, solver, name_of(solver))
    assert timeline.solution is not None  # the command's solvers have no stack that could fail
    return timeline.solution, timeline


def _saves_a_replay(args: Namespace) -> bool:
    return bool(args.output and args.output.lower().endswith(_REPLAYS))


def _save(args: Namespace, solution: Solution, solver: Solver, drawing: dict[str, Any]) -> None:
    options = drawing | given(args, "explored")
    # With --watch, the style and the colour are for the terminal, unless the file is text too.
    if not args.watch or args.output.lower().endswith(".txt"):
        options |= given(args, "style") | ({"color": True} if args.color == "always" else {})
    if _saves_a_replay(args):
        options.pop("explored", None)  # a replay always shows them
        ratmaze.save(solution.maze, args.output, solver=solver, **options)
    else:
        ratmaze.save(solution, args.output, **options)


def _verdict(solution: Solution, solver: str | None) -> str:
    if solution:
        shortest = "shortest " * (solver in ("shortest", "a-star"))
        return f"Found a {shortest}path: {summary(solution)}."
    start, goals = solution.maze.start or (), solution.maze.goals
    return f"No route from {tuple(start)} to {tuple(goals[0]) if len(goals) == 1 else 'any goal'}."


def described(stats: Stats) -> str:
    dead_ends = f"The maze has {counted(stats.dead_ends, 'dead end')}"
    if stats.steps is None or stats.turns is None or stats.forks is None:
        return f"{dead_ends}."
    return (
        f"A shortest path has {counted(stats.steps, 'step')}, {counted(stats.turns, 'turn')} and "
        f"{counted(stats.forks, 'fork')}. {dead_ends} and a difficulty of {stats.difficulty}."
    )
