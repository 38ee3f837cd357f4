"""``ratmaze solve``, and ``ratmaze`` with no command."""

import argparse
import json
from argparse import Namespace
from typing import Any

import ratmaze
from ratmaze import Maze, Solution, generate, render
from ratmaze._cli import reading, rules, saving
from ratmaze._cli.arguments import FOUND, NO_ROUTE, given, refuse, seed_of
from ratmaze._cli.terminal import COLOR_CHOICES, in_color, stage
from ratmaze._formats.json import outcome
from ratmaze.errors import MazeValueError
from ratmaze.maze import moves_of
from ratmaze.render.characters import STYLES
from ratmaze.solution import summary

_REPLAYS = (".html", ".gif")


def add_demonstration(top: argparse.ArgumentParser) -> None:
    top.set_defaults(run=_demonstrate)
    top.add_argument("--seed", type=int, help="repeat the maze of this seed")


def add_command(commands: Any) -> None:
    solve = commands.add_parser("solve", help="solve the maze in a file")
    solve.set_defaults(run=_solve)
    add = solve.add_argument
    add("file", metavar="FILE", help="a text or a picture; - for standard input")
    add("--shortest", action="store_true", help="find the cheapest path, not just any")
    rules.add_options(solve)
    reading.add_options(solve)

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
    add("--json", action="store_true", help="print the outcome as JSON, in place of a drawing")
    saving.add_options(solve, ".txt, .csv, .json, .svg, .png, or an .html or .gif replay")


def _demonstrate(args: Namespace) -> int:
    seed = seed_of(args)
    solution = ratmaze.solve(generate.scatter(solvable=True, seed=seed))
    print("Welcome to ratmaze: the rat's path (#) runs between the walls (*), corner to corner.")
    print(render.text(solution, style="classic", color=in_color("auto")))
    print(f"{_verdict(solution)} Repeat this maze with --seed {seed}")
    return FOUND


def _solve(args: Namespace) -> int:
    refuse(args, "does not apply to solve", "seed")
    drawing = saving.drawing_options(args)
    saving.spare_the_input(args.file, args.output)
    with stage("Reading") as rename:
        maze, overlay = reading.read(args)
        rename("Solving")
        solution = ratmaze.solve(maze, solver=_solver(args, maze))
    if overlay:
        with stage("Drawing"):
            overlay(solution)
    if args.output is not None:
        _save_solution(args, solution, drawing)
    elif args.json or overlay:
        refuse(args, f"does not apply to --{'json' if args.json else 'overlay'}", "style", "color")
    else:
        print(render.text(solution, color=in_color(args.color), **given(args, "style", "explored")))
    if args.json:
        explored = {"explored": list(solution.explored or ())} if args.explored else {}
        print(json.dumps(outcome(solution) | explored))
    else:
        print(_verdict(solution, args.shortest))
    return FOUND if solution else NO_ROUTE


def _solver(args: Namespace, maze: Maze) -> ratmaze.Solver:
    if not args.shortest:
        return ratmaze.DepthFirstSolver()
    if not args.explored:
        return ratmaze.ShortestPathSolver()
    if not moves_of(maze).simplified().all_cost_one:
        raise MazeValueError("--shortest keeps no --explored cells with diagonals or costs")
    return ratmaze.BreadthFirstSolver()


def _save_solution(args: Namespace, solution: Solution, drawing: dict[str, Any]) -> None:
    options = drawing | given(args, "style", "explored")
    if args.color == "always":
        options["color"] = True
    if not args.output.lower().endswith(_REPLAYS):
        saving.save(solution, args.output, options)
    elif args.shortest:
        raise MazeValueError("a replay shows the depth-first search; drop --shortest")
    else:
        options.pop("explored", None)  # a replay always shows them
        saving.save(solution.maze, args.output, options)


def _verdict(solution: Solution, shortest: bool = False) -> str:
    if solution:
        return f"Found a {'shortest ' * shortest}path: {summary(solution)}."
    start, goals = solution.maze.start or (), solution.maze.goals
    return f"No route from {tuple(start)} to {tuple(goals[0]) if len(goals) == 1 else 'any goal'}."
