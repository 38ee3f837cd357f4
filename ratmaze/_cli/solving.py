"""What each command does."""

import json
import os
import stat
import sys
from argparse import Namespace
from random import SystemRandom
from typing import Any

import ratmaze
from ratmaze import Maze, Solution, generate, render
from ratmaze._cli.arguments import LEGEND_FLAGS
from ratmaze._core.advice import Message
from ratmaze._formats.json import outcome
from ratmaze.errors import MazeValueError, ParseError
from ratmaze.solution import summary

FOUND, NO_ROUTE, BAD_INPUT = 0, 1, 2
_REPLAYS = (".html", ".gif")


def run(args: Namespace) -> int:
    return {None: _demonstrate, "solve": _solve, "generate": _generate}[args.command](args)


def _demonstrate(args: Namespace) -> int:
    seed = _seed(args)
    solution = ratmaze.solve(generate.scatter(solvable=True, seed=seed))
    print("Welcome to ratmaze: the rat's path (#) runs between the walls (*), corner to corner.")
    print(render.text(solution, style="classic", color=_in_color("auto")))
    print(f"{_verdict(solution)} Repeat this maze with --seed {seed}")
    return FOUND


def _solve(args: Namespace) -> int:
    _refuse(args, "does not apply to solve", "seed")
    maze = _load(args)
    if args.output is not None and _is_the_input(args.output, args.file):
        raise MazeValueError(f"saving to {args.output} would replace the maze; pick another name")
    solution = ratmaze.solve(maze, solver=_solver(args, maze))
    if args.output is not None:
        _save_solution(args, solution)
    else:
        _refuse(args, "needs -o and a picture's name", "walls")
        if args.json:
            _refuse(args, "does not apply to --json", "style", "color")
        else:
            color = _in_color(args.color or "auto")
            print(render.text(solution, color=color, **_given(args, "style", "explored")))
    if args.json:
        explored = {"explored": list(solution.explored or ())} if args.explored else {}
        print(json.dumps(outcome(solution) | explored))
    else:
        print(_verdict(solution, args.shortest))
    return FOUND if solution else NO_ROUTE


def _is_the_input(output: str, file: str) -> bool:
    try:
        read = os.fstat(sys.stdin.fileno()) if file == "-" else os.stat(file)
        return stat.S_ISREG(read.st_mode) and os.path.samestat(read, os.stat(output))
    except OSError:
        return False


def _load(args: Namespace) -> Maze:
    options = _given(args, "start", "goal", "diagonals", "encoding", "cell_size")
    symbols = {role: getattr(args, f"{role}_symbols") for role in LEGEND_FLAGS}
    if any(given is not None for given in symbols.values()):
        options["legend"] = ratmaze.Legend(**symbols)
    try:
        return ratmaze.load(sys.stdin.buffer if args.file == "-" else args.file, **options)
    except ParseError as error:
        name = "<stdin>" if args.file == "-" else args.file
        raise MazeValueError(Message(f"{name}: ", error.message)) from None


def _solver(args: Namespace, maze: Maze) -> ratmaze.Solver:
    if not args.shortest:
        return ratmaze.DepthFirstSolver()
    if not args.explored:
        return ratmaze.ShortestPathSolver()
    if maze.diagonals != "never" or maze.costs:
        raise MazeValueError("--shortest keeps no --explored cells with diagonals or costs")
    return ratmaze.BreadthFirstSolver()


def _save_solution(args: Namespace, solution: Solution) -> None:
    options = _given(args, "style", "explored", "walls")
    if args.color == "always":
        options["color"] = True
    if not args.output.lower().endswith(_REPLAYS):
        ratmaze.save(solution, args.output, **options)
    elif args.shortest:
        raise MazeValueError("a replay shows the depth-first search; drop --shortest")
    else:
        options.pop("explored", None)  # a replay always shows them
        ratmaze.save(solution.maze, args.output, **options)


def _generate(args: Namespace) -> int:
    seed = _seed(args)
    maze = _make(args, seed)
    if args.braid is not None:
        maze = generate.braid(maze, share=args.braid, seed=seed)
    if args.output is not None:
        ratmaze.save(maze, args.output, **_given(args, "walls"))
    else:
        _refuse(args, "needs -o and a picture's name", "walls")
        print(maze)
    if args.seed is None and sys.stderr.isatty():
        print(f"Repeat this maze with --seed {seed}", file=sys.stderr)
    return FOUND


def _make(args: Namespace, seed: int) -> Maze:
    if isinstance(args.kind, tuple):
        _refuse(args, "is given twice", "size")
        args.kind, args.size = "perfect", args.kind
    if args.size:
        _refuse(args, "is given twice", "size_option")
    size, misfit = args.size or args.size_option, f"does not apply to {args.kind}"
    if args.kind == "scatter":
        _refuse(args, misfit, "algorithm", "ends")
        options = {"solvable": True} | _given(args, "density", "solvable")
        return generate.scatter(*size or (), seed=seed, **options)
    _refuse(args, misfit, "density", "solvable")
    if args.kind == "caves":
        _refuse(args, misfit, "algorithm", "ends")
        return generate.caves(*size or (24, 72), seed=seed)
    if args.kind != "perfect":
        _refuse(args, misfit, "algorithm")
        args.algorithm = args.kind
    return generate.perfect(*size or (10, 30), seed=seed, **_given(args, "algorithm", "ends"))


def _given(args: Namespace, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(args, name)) is not None}


def _refuse(args: Namespace, reason: str, *names: str) -> None:
    """No option is accepted and then ignored."""
    for name in _given(args, *names):
        raise MazeValueError(f"--{name.removesuffix('_option')} {reason}")


def _seed(args: Namespace) -> int:
    return SystemRandom().randrange(10**6) if args.seed is None else int(args.seed)


def _in_color(when: str) -> bool:
    return when == "always" or (
        when == "auto" and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    )


def _verdict(solution: Solution, shortest: bool = False) -> str:
    if solution:
        return f"Found a {'shortest ' * shortest}path: {summary(solution)}."
    start, goals = solution.maze.start or (), solution.maze.goals
    return f"No route from {tuple(start)} to {tuple(goals[0]) if len(goals) == 1 else 'any goal'}."
