"""``ratmaze generate``."""

import argparse
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from ratmaze import Maze, generate
from ratmaze._cli import book, masks, saving
from ratmaze._cli.arguments import FOUND, given, refuse, seed_of, size
from ratmaze._cli.terminal import stage
from ratmaze._core import checks
from ratmaze.analysis.difficulty import stats
from ratmaze.generate.carved import ALGORITHMS, ENDS
from ratmaze.generate.randomness import source

_KINDS = ("perfect", "scatter", "caves", "dungeon", *ALGORITHMS)
_USUAL_ROOMS, _USUAL_CELLS, _USUAL_MASK_SIDE = (10, 30), (24, 72), 30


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
        help="perfect (the default), scatter, caves or dungeon; or a perfect maze's algorithm",
    )
    add("size", nargs="?", type=size, metavar="ROWSxCOLS", help="in rooms if perfect, else cells")
    add("--size", dest="size_option", type=size, metavar="ROWSxCOLS", help="the same, by name")
    add("--seed", type=int, default=argparse.SUPPRESS, help="repeat the maze of this seed")
    add("--algorithm", choices=ALGORITHMS, metavar="NAME", help="perfect: one of %(choices)s")
    add("--ends", choices=ENDS, help="perfect: where the start and the goal go")
    add("--mask", metavar="PICTURE", help="perfect: take the shape of this picture's dark part")
    add("--hardest-of", type=int, metavar="N", help="make N mazes, and keep the most difficult")
    add("--braid", type=float, metavar="SHARE", help="open this share of the dead ends, 0 to 1")
    add("--density", type=float, help="scatter: the chance of a wall, 0 to 1")
    add(
        "--solvable",
        action=argparse.BooleanOptionalAction,
        help="scatter: guarantee a route, as by default",
    )
    saving.add_options(command, ".txt, .csv, .json, .svg, .png or .pdf")
    book.add_command(commands)


def _generate(args: Namespace) -> int:
    seed, drawing = seed_of(args), saving.drawing_options(args)
    tries = 1 if args.hardest_of is None else checks.whole("--hardest-of", args.hardest_of)
    with stage("Making the maze") as rename:
        maze = _hardest(partial(_braided, _maker(args), args.braid), seed, tries, rename)
    if args.output is not None:
        saving.save(maze, args.output, drawing)
    else:
        print(maze)
    if args.seed is None and sys.stderr and sys.stderr.isatty():
        print(f"Repeat this maze with --seed {seed}", file=sys.stderr)
    return FOUND


def _hardest(
    make: Callable[[int], Maze], seed: int, tries: int, rename: Callable[[str], None]
) -> Maze:
    """The first maze is the seed's own. The others are not those of the seeds that follow it."""
    if tries == 1:
        return make(seed)
    seeds = source(seed)

    def attempt(number: int) -> Maze:
        rename(f"Making maze {number + 1:,} of {tries:,}")
        return make(seeds.getrandbits(64) if number else seed)

    return max(map(attempt, range(tries)), key=lambda maze: stats(maze).difficulty or 0)


def _braided(make: Callable[..., Maze], share: float | None, seed: int) -> Maze:
    maze = make(seed=seed)
    return maze if share is None else generate.braid(maze, share=share, seed=seed)


def _maker(args: Namespace) -> Callable[..., Maze]:
    """The generator that the options ask for, lacking only its seed."""
    if isinstance(args.kind, tuple):
        refuse(args, "is given twice", "size")
        args.kind, args.size = "perfect", args.kind
    if args.size:
        refuse(args, "is given twice", "size_option")
    shape, misfit = args.size or args.size_option, f"does not apply to {args.kind}"
    if args.kind in ("scatter", "caves", "dungeon"):
        refuse(args, misfit, "algorithm", "ends", "mask")
    if args.kind == "scatter":
        options = {"solvable": True} | given(args, "density", "solvable")
        return partial(generate.scatter, *shape or (), **options)
    refuse(args, misfit, "density", "solvable")
    if args.kind in ("caves", "dungeon"):
        return partial(getattr(generate, args.kind), *shape or _USUAL_CELLS)
    if args.kind != "perfect":
        refuse(args, misfit, "algorithm")
        args.algorithm = args.kind
    mask = masks.read(args, shape)
    shape = shape or (masks.rooms_for(mask, _USUAL_MASK_SIDE) if mask else _USUAL_ROOMS)
    return partial(generate.perfect, *shape, mask=mask, **given(args, "algorithm", "ends"))


def _kind_or_size(text: str) -> str | tuple[int, int]:
    if text[:1].isdigit():
        return size(text)
    if text not in _KINDS:
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(_KINDS)}")
    return text
