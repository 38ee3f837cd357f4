"""``ratmaze solve``, and ``ratmaze`` with no command."""

import argparse
import json
import shutil
import sys
from argparse import Namespace
from typing import Any

import ratmaze
from ratmaze import Maze, Solution, Solver, generate, render
from ratmaze._cli import maze_flags, output_flags, rule_flags, statistics, watching
from ratmaze._cli.arguments import FOUND, NO_ROUTE, given, refuse, seed_of
from ratmaze._cli.terminal import COLOR_CHOICES, in_color, stage
from ratmaze._formats.json_documents import outcome
from ratmaze.render.characters import STYLES
from ratmaze.render.replay.recording import name_of, record
from ratmaze.render.replay.timeline import Timeline
from ratmaze.solution import summary

_REPLAYS = (".html", ".gif")


def add_demonstration(top: argparse.ArgumentParser) -> None:
    top.set_defaults(run=_demonstrate)
    top.add_argument("--seed", type=int, help="repeat the maze of this seed")
    watching.add_options(top, default=None)


def add_command(commands: Any) -> None:
    solve = commands.add_parser("solve", help="solve the maze in a file")
    solve.set_defaults(run=_solve)
    add = solve.add_argument
    add("file", metavar="FILE", help="a text or a picture; - for standard input")
    add("--shortest", action="store_true", help="find the cheapest path, not just any")
    watching.add_options(solve, default=argparse.SUPPRESS)  # they may stand before the command
    rule_flags.add_options(solve)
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
    output_flags.add_options(
        solve, ".txt, .csv, .json, .svg, .png, .pdf, or an .html or .gif replay"
    )


def _demonstrate(args: Namespace) -> int:
    watching.check_options(args)
    seed, color = seed_of(args), in_color("auto")
    maze = generate.scatter(solvable=True, seed=seed)
    solution, timeline = _search(args, maze, watching.solver_for(args, maze, bool(args.watch)))
    print("Welcome to ratmaze: the rat's path (#) runs between walls (*), corner to corner.")
    if not (timeline and watching.play(timeline, "classic", color, args.speed)):
        print(render.text(solution, style="classic", color=color))
    _print_unbroken(_verdict(solution, args.solver), f"Repeat this maze with --seed {seed}")
    return FOUND


def _search(args: Namespace, maze: Maze, solver: Solver) -> tuple[Solution, Timeline | None]:
    """The answer, and the search too if it is to be watched."""
    if not watching.can_watch(args):
        return ratmaze.solve(maze, solver=solver), None
    timeline = record(maze, solver, name_of(solver))
    assert timeline.solution is not None  # the command's solvers have no stack that could fail
    return timeline.solution, timeline


def _print_unbroken(*sentences: str) -> None:
    """Print on one line, or on a line each where a terminal would break that one in mid-word."""
    line = " ".join(sentences)
    is_too_long = sys.stdout.isatty() and len(line) > shutil.get_terminal_size().columns
    print("\n".join(sentences) if is_too_long else line)


def _solve(args: Namespace) -> int:
    refuse(args, "does not apply to solve", "seed")
    if args.shortest:
        refuse(args, "and --shortest each pick the solver; give one of them", "solver")
        args.solver = "shortest"
    watching.check_options(args)
    if args.json:
        refuse(args, "does not apply to --json", "watch")
    drawing = output_flags.drawing_options(args)
    output_flags.spare_the_input(args.file, args.output)
    with stage("Reading") as rename:
        maze, overlay = maze_flags.read(args)
        rename("Solving")
        needs_record = bool(args.explored or args.watch or _saves_a_replay(args))
        solver = watching.solver_for(args, maze, needs_record)
        solution, timeline = _search(args, maze, solver)
    style, color = args.style or "plain", in_color(args.color)
    is_shown = timeline and watching.play(timeline, style, color, args.speed)
    if overlay:
        with stage("Drawing"):
            overlay(solution)
    if args.output is not None:
        _save_solution(args, solution, solver, drawing)
    elif args.json or (overlay and not args.watch):
        refuse(args, f"does not apply to --{'json' if args.json else 'overlay'}", "style", "color")
    elif not is_shown:
        print(render.text(solution, style=style, color=color, explored=bool(args.explored)))
    _print_outcome(args, solution)
    return FOUND if solution else NO_ROUTE


def _print_outcome(args: Namespace, solution: Solution) -> None:
    with stage("Measuring"):
        stats = ratmaze.stats(solution.maze) if args.stats else None
    if args.json:
        explored = {"explored": list(solution.explored or ())} if args.explored else {}
        print(
            json.dumps(outcome(solution) | explored | (statistics.as_json(stats) if stats else {}))
        )
        return
    print(_verdict(solution, args.solver))
    if stats:
        print(statistics.as_text(stats))


def _saves_a_replay(args: Namespace) -> bool:
    return bool(args.output and args.output.lower().endswith(_REPLAYS))


def _save_solution(
    args: Namespace, solution: Solution, solver: Solver, drawing: dict[str, Any]
) -> None:
    options = drawing | given(args, "style", "explored")
    if args.color == "always":
        options["color"] = True
    if args.watch and not args.output.lower().endswith(".txt"):
        options.pop("style", None)  # both are for the terminal, then
        options.pop("color", None)
    if _saves_a_replay(args):
        options.pop("explored", None)  # a replay always shows them
        output_flags.save(solution.maze, args.output, options | {"solver": solver})
    else:
        output_flags.save(solution, args.output, options)


def _verdict(solution: Solution, solver: str | None) -> str:
    if solution:
        shortest = "shortest " * (solver in ("shortest", "a-star"))
        return f"Found a {shortest}path: {summary(solution)}."
    start, goals = solution.maze.start or (), solution.maze.goals
    return f"No route from {tuple(start)} to {tuple(goals[0]) if len(goals) == 1 else 'any goal'}."
