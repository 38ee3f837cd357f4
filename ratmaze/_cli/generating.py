"""``ratmaze generate``."""

import argparse
import sys
from argparse import Namespace
from typing import Any

from ratmaze import Maze, generate
from ratmaze._cli import saving
from ratmaze._cli.arguments import FOUND, given, refuse, seed_of, size
from ratmaze._cli.terminal import stage
from ratmaze.generate.carved import ALGORITHMS, ENDS

_KINDS = ("perfect", "scatter", "caves", *ALGORITHMS)


def add_commands(commands: Any) -> None:
    command = commands.add_parser("generate", help="make a maze")
    command.set_defaults(run=_generate)
    add = command.add_argument
    add(
        "kind",
        nargs="?",
        default="perfect",
        type=_kind_or_size,
        metavar="KIND",
        help="perfect (the default), scatter or caves; or the name of a perfect maze's algorithm",
    )
    add("size", nargs="?", type=size, metavar="ROWSxCOLS", help="in rooms if perfect, else cells")
    add("--size", dest="size_option", type=size, metavar="ROWSxCOLS", help="the same, by name")
    add("--seed", type=int, default=argparse.SUPPRESS, help="repeat the maze of this seed")
    add("--algorithm", choices=ALGORITHMS, help="perfect: how to carve")
    add("--ends", choices=ENDS, help="perfect: where the doors go")
    add("--braid", type=float, metavar="SHARE", help="open this share of the dead ends, 0 to 1")
    add("--density", type=float, help="scatter: the chance of a wall, 0 to 1")
    add(
        "--solvable",
        action=argparse.BooleanOptionalAction,
        help="scatter: guarantee a route, as by default",
    )
    saving.add_options(command, ".txt, .csv, .json, .svg or .png")


def _generate(args: Namespace) -> int:
    seed, drawing = seed_of(args), saving.drawing_options(args)
    with stage("Making the maze"):
        maze = _make(args, seed)
        if args.braid is not None:
            maze = generate.braid(maze, share=args.braid, seed=seed)
    if args.output is not None:
        saving.save(maze, args.output, drawing)
    else:
        print(maze)
    if args.seed is None and sys.stderr and sys.stderr.isatty():
        print(f"Repeat this maze with --seed {seed}", file=sys.stderr)
    return FOUND


def _make(args: Namespace, seed: int) -> Maze:
    if isinstance(args.kind, tuple):
        refuse(args, "is given twice", "size")
        args.kind, args.size = "perfect", args.kind
    if args.size:
        refuse(args, "is given twice", "size_option")
    shape, misfit = args.size or args.size_option, f"does not apply to {args.kind}"
    if args.kind == "scatter":
        refuse(args, misfit, "algorithm", "ends")
        options = {"solvable": True} | given(args, "density", "solvable")
        return generate.scatter(*shape or (), seed=seed, **options)
    refuse(args, misfit, "density", "solvable")
    if args.kind == "caves":
        refuse(args, misfit, "algorithm", "ends")
        return generate.caves(*shape or (24, 72), seed=seed)
    if args.kind != "perfect":
        refuse(args, misfit, "algorithm")
        args.algorithm = args.kind
    return generate.perfect(*shape or (10, 30), seed=seed, **given(args, "algorithm", "ends"))


def _kind_or_size(text: str) -> str | tuple[int, int]:
    if text[:1].isdigit():
        return size(text)
    if text not in _KINDS:
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(_KINDS)}")
    return text
