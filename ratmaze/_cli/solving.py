"""``ratmaze solve``, and ``ratmaze`` with no command."""

import argparse
import json
import os
import shutil
import sys
from argparse import Namespace
from typing import TYPE_CHECKING, Any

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
    Walk,
    generate,
    render,
)
from ratmaze._cli import maze_flags, shared_flags
from ratmaze._cli.shared_flags import (
    NO_ROUTE,
    SUCCESS,
    given_options,
    refuse_if_given,
    saves_a_replay,
    seed_of,
)
from ratmaze._cli.terminal import COLOR_CHOICES, can_play, play, progress, use_color
from ratmaze._formats.json_documents import solution_as_dict
from ratmaze._formats.picture.file_types import format_for, save_image
from ratmaze._guards.checks import counted
from ratmaze.errors import MazeValueError
from ratmaze.maze import moves_of
from ratmaze.render.characters import STYLES, StyleName
from ratmaze.render.replay.recording import name_of, record
from ratmaze.render.replay.subjects import timeline_of
from ratmaze.render.replay.timeline import Timeline
from ratmaze.solution import summary
from ratmaze.walk import describe_ending
from ratmaze.walking.exploring import STRATEGIES

if TYPE_CHECKING:
    from ratmaze._cli.shared_flags import Subcommands

_SOLVERS: dict[str, type[Solver]] = {
    "depth-first": DepthFirstSolver,
    "breadth-first": BreadthFirstSolver,
    "a-star": AStarSolver,
    "shortest": ShortestPathSolver,
}
_SOLVER_ALIASES = {
    "dfs": "depth-first",
    "bfs": "breadth-first",
    "astar": "a-star",
    "a*": "a-star",
    "trémaux": "tremaux",
}
_WALL_FOLLOWERS = ("left-hand", "right-hand")


def add_demo(parser: argparse.ArgumentParser) -> None:
    """Set up what runs when no command is given."""
    parser.set_defaults(run=_run_demo)
    parser.add_argument("--seed", type=int, help="repeat the maze of this seed")
    _add_search_options(parser, default=None)


def add_command(commands: "Subcommands") -> None:
    solve = commands.add_parser("solve", help="solve the maze in a file")
    solve.set_defaults(run=_solve)
    add = solve.add_argument
    add("file", metavar="FILE", help="a text or a picture; - for standard input")
    add("--shortest", action="store_true", help="find the cheapest path, not just any path")
    # With SUPPRESS, these keep a value that was given before the command's name.
    _add_search_options(solve, default=argparse.SUPPRESS)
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
    add("--json", action="store_true", help="print the outcome as JSON, instead of a drawing")
    shared_flags.add_saving_options(
        solve, ".txt, .csv, .json, .svg, .png, .pdf, or an .html or .gif replay"
    )


def _add_search_options(command: argparse.ArgumentParser, default: object) -> None:
    add = command.add_argument
    add(
        "--solver",
        type=lambda name: _SOLVER_ALIASES.get(name.lower(), name),
        choices=[*_SOLVERS, *STRATEGIES],
        default=default,
        metavar="NAME",
        help=f"a search of the whole maze: {', '.join(_SOLVERS)}; or the strategy of a rat that "
        f"walks: {', '.join(STRATEGIES)}; by default depth-first",
    )
    add(
        "--order",
        type=str.upper,
        metavar="LETTERS",
        default=default,
        help="the directions that depth-first tries first, such as ULRD",
    )
    add("--fog", action="store_true", default=default, help="show only what a walking rat has seen")
    shared_flags.add_watching_options(command, "play the search in the terminal", default)


def _run_demo(args: Namespace) -> int:
    _check_search_options(args, saves_replay=False)
    seed = seed_of(args)
    color = use_color("auto")
    maze = generate.scatter(solvable=True, seed=seed)
    answer, timeline = _search(args, maze, needs_trace=bool(args.watch))
    print("Welcome to ratmaze: the rat's path (#) runs between walls (*), corner to corner.")
    was_played_in_full = timeline is not None and play(timeline, "classic", color, args.speed)
    if not was_played_in_full:
        print(render.text(answer, style="classic", color=color))
    result = _result_text(answer, args.solver)
    closing_lines = f"{result}\nRepeat this maze with --seed {seed}"
    # Print them as one line, unless the terminal would wrap it, which could split the seed.
    would_wrap = sys.stdout.isatty() and len(closing_lines) > shutil.get_terminal_size().columns
    print(closing_lines if would_wrap else closing_lines.replace("\n", " "))
    return SUCCESS if answer else NO_ROUTE


def _solve(args: Namespace) -> int:
    _apply_default_solver(args)
    _check_solve_options(args)
    save_options = shared_flags.drawing_options(args)
    with progress("Reading") as set_status:
        loaded = maze_flags.read(args)
        maze = loaded.maze if isinstance(loaded, Picture) else loaded
        set_status("Solving")
        needs_trace = bool(args.explored or args.watch or saves_a_replay(args))
        answer, timeline = _search(args, maze, needs_trace)
    style: StyleName = args.style or "plain"
    color = use_color(args.color)
    was_played_in_full = timeline is not None and play(timeline, style, color, args.speed)
    with progress("Saving") as set_status:
        if args.output is not None:
            _save(args, answer, save_options)
        if isinstance(loaded, Picture):
            save_image(loaded.draw(_solution_in(answer)), args.overlay)
        set_status("Measuring")
        stats = ratmaze.stats(maze) if args.stats else None
    has_other_output = args.output or args.json or (args.overlay and not args.watch)
    if not (was_played_in_full or has_other_output):
        print(render.text(answer, style=style, color=color, explored=bool(args.explored)))
    if args.json:
        _print_json(args, answer, stats)
    else:
        print(_result_text(answer, args.solver))
        if stats:
            print(describe_stats(stats))
    return SUCCESS if answer else NO_ROUTE


def _print_json(args: Namespace, answer: Solution | Walk, stats: Stats | None) -> None:
    solution = _solution_in(answer)
    document = solution_as_dict(solution)
    if args.explored:
        document["explored"] = list(solution.explored or ())
    # These are nested under their own keys, since their "steps" may differ from the path's.
    if isinstance(answer, Walk):
        document["walk"] = {"steps": answer.steps, "positions": list(answer.positions)}
    if stats:
        document["stats"] = attrs.asdict(stats)
    print(json.dumps(document))


def _solution_in(answer: Solution | Walk) -> Solution:
    """A solution itself, or the path of a walk, which is empty if the walk failed."""
    if isinstance(answer, Walk):
        return answer.solution or Solution(answer.maze)
    return answer


def _apply_default_solver(args: Namespace) -> None:
    """Set `args.solver` where --shortest or --overlay implies it."""
    if args.shortest:
        refuse_if_given(args, "and --shortest each pick the solver; give one of them", "solver")
    if args.shortest or (args.overlay and not args.solver):
        # In a picture a corridor is many pixels wide, and a depth-first path would fill it.
        args.solver = "shortest"


def _check_solve_options(args: Namespace) -> None:
    """Refuse options that do not go together, before anything is read or written."""
    refuse_if_given(args, "does not apply to solve", "seed")
    _check_search_options(args, saves_a_replay(args))
    if args.solver in STRATEGIES:
        refuse_if_given(
            args, "does not apply to a walk, whose drawing shows every cell of it", "explored"
        )
    terminal_options = ("style", "color") if args.output is None else ()
    if args.json:
        refuse_if_given(args, "does not apply to --json", "watch", *terminal_options)
    for output in args.output, args.overlay:
        shared_flags.refuse_to_overwrite(args.file, output)
    if args.overlay is None:
        refuse_if_given(args, "needs --overlay", "start_pixel", "goal_pixel")
        return
    format_for(args.overlay)
    if args.output and os.path.realpath(args.output) == os.path.realpath(args.overlay):
        raise MazeValueError("-o and --overlay name the same file; pick two names")
    if args.output is None and not args.json:
        unused = () if args.watch else terminal_options
        refuse_if_given(args, "does not apply to --overlay", "explored", *unused)


def _check_search_options(args: Namespace, saves_replay: bool) -> None:
    if args.solver not in (None, "depth-first"):
        refuse_if_given(args, "applies only to --solver depth-first", "order")
    if args.solver not in STRATEGIES:
        refuse_if_given(args, f"needs a rat that walks: --solver {', '.join(STRATEGIES)}", "fog")
    if not (args.watch or saves_replay):
        refuse_if_given(args, "needs --watch, or -o and a name that ends in .html or .gif", "fog")
    shared_flags.check_speed(args)


def _solver_for(args: Namespace, maze: Maze, needs_trace: bool) -> Solver:
    """The solver that the user chose.

    ``shortest`` keeps no record of its search. If one is needed, BFS or A* replaces it.
    """
    name = args.solver or "depth-first"
    if name == "shortest" and needs_trace:
        name = "breadth-first" if moves_of(maze).simplified().all_cost_one else "a-star"
    return _SOLVERS[name](**given_options(args, "order"))


def _search(
    args: Namespace, maze: Maze, needs_trace: bool
) -> tuple[Solution | Walk, Timeline | None]:
    """Solve or walk the maze. The timeline is ``None`` unless the terminal will play it."""
    is_watched = args.watch and can_play()
    if args.solver in STRATEGIES:
        walk = ratmaze.explore(maze, args.solver)
        if not is_watched:
            return walk, None
        return walk, timeline_of(walk, fog=bool(args.fog))
    solver = _solver_for(args, maze, needs_trace)
    if not is_watched:
        return ratmaze.solve(maze, solver=solver), None
    timeline = record(maze, solver, name_of(solver))
    assert timeline.solution is not None  # the command's solvers have no stack that could fail
    return timeline.solution, timeline


def _save(args: Namespace, answer: Solution | Walk, save_options: dict[str, Any]) -> None:
    options = save_options | given_options(args, "explored")
    # With --watch, the style and the colour are for the terminal, unless the file is text too.
    if not args.watch or args.output.lower().endswith(".txt"):
        options |= given_options(args, "style")
        if args.color == "always":
            options["color"] = True
    if not saves_a_replay(args):
        ratmaze.save(answer, args.output, **options)
    elif isinstance(answer, Walk):
        ratmaze.save(answer, args.output, fog=bool(args.fog), **options)
    else:
        options.pop("explored", None)  # a replay always shows them
        solver = _solver_for(args, answer.maze, needs_trace=True)
        ratmaze.save(answer.maze, args.output, solver=solver, **options)


def _result_text(answer: Solution | Walk, solver: str | None) -> str:
    if isinstance(answer, Walk):
        if answer or solver not in _WALL_FOLLOWERS:
            return describe_ending(answer)
        return f"{describe_ending(answer)}\nA wall follower can miss a route; try --solver tremaux."
    if answer:
        kind = "shortest path" if solver in ("shortest", "a-star") else "path"
        return f"Found a {kind}: {summary(answer)}."
    start = tuple(answer.maze.start or ())
    goals = answer.maze.goals
    return f"No route from {start} to {tuple(goals[0]) if len(goals) == 1 else 'any goal'}."


def describe_stats(stats: Stats) -> str:
    dead_ends = f"The maze has {counted(stats.dead_ends, 'dead end')}"
    if stats.steps is None or stats.turns is None or stats.forks is None:
        return f"{dead_ends}."
    return (
        f"A shortest path has {counted(stats.steps, 'step')}, {counted(stats.turns, 'turn')} and "
        f"{counted(stats.forks, 'fork')}. {dead_ends} and a difficulty of {stats.difficulty}."
    )
