"""``ratmaze generate``."""

import argparse
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from ratmaze import generate, save
from ratmaze._cli import generator_flags, shared_flags
from ratmaze._cli.shared_flags import (
    SUCCESS,
    given_options,
    parse_size,
    refuse_if_given,
    saves_a_replay,
    seed_of,
)
from ratmaze._cli.terminal import can_play, play, progress, use_color
from ratmaze._guards import checks
from ratmaze.errors import MazeValueError
from ratmaze.generate.by_difficulty import Puzzle, Size, hardest_seed
from ratmaze.generate.end_placement import ENDS
from ratmaze.generate.mask_pictures import largest_size_within
from ratmaze.generate.perfect_mazes import ALGORITHMS
from ratmaze.generate.tilings import TILINGS
from ratmaze.render.replay.subjects import timeline_of

if TYPE_CHECKING:
    from ratmaze._cli.shared_flags import Subcommands

_KINDS_SIZED_IN_CELLS = ("scatter", "caves", "dungeon")
_KINDS = ("perfect", *_KINDS_SIZED_IN_CELLS, *ALGORITHMS, *TILINGS)
_DEFAULT_CAVE_SIZE = 24, 72  # in cells; for a dungeon too


def add_command(commands: "Subcommands") -> None:
    command = commands.add_parser("generate", help="make a maze")
    command.set_defaults(run=_generate)
    add = command.add_argument
    add(
        "kind",
        nargs="?",
        default="perfect",
        type=_kind_or_size,
        metavar="KIND",
        help="perfect (the default), scatter, caves or dungeon; or an algorithm, or a tiling",
    )
    add(
        "size",
        nargs="?",
        type=parse_size,
        metavar="ROWSxCOLS",
        help="in rooms; in cells for scatter, caves and dungeon",
    )
    add(
        "--size",
        dest="size_option",
        type=parse_size,
        metavar="ROWSxCOLS",
        help="the size, as an option",
    )
    generator_flags.add_options(command, "backtracker")
    add("--ends", choices=ENDS, help="perfect: where the start and the goal go")
    add("--hardest-of", type=int, metavar="N", help="make N mazes, and keep the most difficult")
    add("--density", type=float, help="scatter: the chance of a wall, 0 to 1")
    yes_or_no = argparse.BooleanOptionalAction
    add("--solvable", action=yes_or_no, help="scatter: guarantee a route (the default)")
    # With SUPPRESS, these keep a value that was given before the command's name.
    watch_help = "perfect: play the carving in the terminal"
    shared_flags.add_watching_options(command, watch_help, argparse.SUPPRESS)
    shared_flags.add_saving_options(
        command, ".txt, .csv, .json, .svg, .png, .pdf, or an .html or .gif replay of the carving"
    )


def _kind_or_size(text: str) -> str | Size:
    if text[:1].isdigit():
        return parse_size(text)
    if text not in _KINDS:
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(_KINDS)}")
    return text


def _generate(args: Namespace) -> int:
    shared_flags.check_speed(args)
    seed = seed_of(args)
    save_options = shared_flags.drawing_options(args)
    tries = 1 if args.hardest_of is None else checks.integer("--hardest-of", args.hardest_of)
    attempt_numbers = count(1)
    is_watched = args.watch and can_play()
    with progress("Making the maze") as set_status:
        generator = _choose_generator(args)

        def attempt(seed: int) -> Puzzle:
            set_status(f"Making maze {next(attempt_numbers):,} of {tries:,}")
            return generator_flags.braid_if_asked(args, generator(seed=seed), seed)

        chosen_seed = hardest_seed(attempt, seed, tries)
        carving = None
        if is_watched or saves_a_replay(args):
            carving = _record_carving(args, generator, chosen_seed)
            maze: Puzzle = carving.maze
        else:
            maze = generator_flags.braid_if_asked(args, generator(seed=chosen_seed), chosen_seed)
        if args.output is not None:
            set_status("Saving")
            save(carving if carving and saves_a_replay(args) else maze, args.output, **save_options)
    was_played_in_full = False
    if is_watched:
        was_played_in_full = play(timeline_of(carving), "plain", use_color("auto"), args.speed)
    if args.output is None and not was_played_in_full:
        print(maze)
    if args.seed is None and sys.stderr and sys.stderr.isatty():
        print(f"Repeat this maze with --seed {seed}", file=sys.stderr)
    return SUCCESS


def _record_carving(
    args: Namespace, generator: Callable[..., Puzzle], seed: int
) -> generate.Carving:
    """Record the making of the maze that `generator` gives, with its braiding."""
    # `_choose_generator` allows a replay only for `generate.perfect`, and `generate.carving` takes
    # the same arguments.
    assert isinstance(generator, partial)
    carving = generate.carving(*generator.args, **generator.keywords, seed=seed)
    if args.braid is None:
        return carving
    return generate.braid(carving, share=args.braid, seed=seed)


def _refuse_replay(args: Namespace, kind: str) -> None:
    reason = f"shows how a perfect maze of square rooms is carved, so it does not apply to {kind}"
    refuse_if_given(args, reason, "watch")
    if saves_a_replay(args):
        raise MazeValueError(f"a replay {reason}; save a picture, such as .svg or .png")


def _choose_generator(args: Namespace) -> Callable[..., Puzzle]:
    """The function from ``seed=`` to a maze that the options ask for."""
    if isinstance(args.kind, tuple):  # the user left out the kind, and began with the size
        refuse_if_given(args, "is given twice", "size")
        args.size = args.kind
        args.kind = "perfect"
    if args.size:
        refuse_if_given(args, "is given twice", "size_option")
    size = args.size or args.size_option
    if args.kind in _KINDS_SIZED_IN_CELLS:
        return _generator_sized_in_cells(args, size)
    return _generator_sized_in_rooms(args, size)


def _generator_sized_in_cells(args: Namespace, size: Size | None) -> Callable[..., Puzzle]:
    does_not_apply = f"does not apply to {args.kind}"
    refuse_if_given(args, does_not_apply, "algorithm", "ends", "mask", "tiling")
    _refuse_replay(args, args.kind)
    if args.kind == "scatter":
        options = {"solvable": True} | given_options(args, "density", "solvable")
        return partial(generate.scatter, *(size or ()), **options)
    refuse_if_given(args, does_not_apply, "density", "solvable")
    return partial(getattr(generate, args.kind), *(size or _DEFAULT_CAVE_SIZE))


def _generator_sized_in_rooms(args: Namespace, size: Size | None) -> Callable[..., Puzzle]:
    does_not_apply = f"does not apply to {args.kind}"
    refuse_if_given(args, does_not_apply, "density", "solvable")
    # A kind such as "round" or "prim" is short for --tiling round or --algorithm prim.
    if args.kind in TILINGS:
        refuse_if_given(args, does_not_apply, "tiling")
        args.tiling = args.kind
    elif args.kind in ALGORITHMS:
        refuse_if_given(args, does_not_apply, "algorithm")
        args.algorithm = args.kind
    if args.tiling:
        refuse_if_given(args, "does not apply to a tiling", "ends")
        _refuse_replay(args, "a tiling")
        if args.output is None:
            raise MazeValueError("a tiling has no text; pass -o and an .svg, .png or .pdf")
    mask, *other_masks = generator_flags.read_masks(args, size)
    if other_masks:
        raise MazeValueError("one maze has one --mask; `ratmaze book` takes several in turn")
    if size is None:
        size = generator_flags.default_sizes(args).single
        if mask is not None:
            size = largest_size_within(mask, size)
    return generator_flags.generator_for_rooms(args, size, mask)
