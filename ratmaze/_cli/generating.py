"""``ratmaze generate`` and ``ratmaze book``."""

import argparse
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from typing import TYPE_CHECKING, Any, cast

from ratmaze import Maze, generate, save
from ratmaze._cli import shared_flags
from ratmaze._cli.shared_flags import (
    FOUND,
    given,
    parse_size,
    refuse_if_given,
    saves_a_replay,
    seed_of,
)
from ratmaze._cli.terminal import can_play, play, progress, use_color
from ratmaze._formats.file_io import read_file, write_whole
from ratmaze._guards import checks
from ratmaze._guards.extras import require_pillow
from ratmaze.errors import MazeValueError, ParseError
from ratmaze.generate.by_difficulty import Puzzle, Series, Size, book_of, hardest_seed
from ratmaze.generate.end_placement import ENDS
from ratmaze.generate.mask_pictures import rooms_within, without_margin
from ratmaze.generate.perfect_mazes import ALGORITHMS
from ratmaze.generate.randomness import as_rng
from ratmaze.generate.tiled_mazes import checked_size
from ratmaze.generate.tilings import TILINGS
from ratmaze.render import book
from ratmaze.render.replay.subjects import timeline_of

if TYPE_CHECKING:
    from PIL.Image import Image

_KINDS = ("perfect", "scatter", "caves", "dungeon", *ALGORITHMS, *TILINGS)
# The sizes of one maze, and of a book's first and last. A shape is not recognised in fewer rooms.
_USUAL_CELLS = 24, 72
_USUAL_ROOMS = (10, 30), (7, 5), (50, 34)
_USUAL_IN_A_MASK = (30, 30), (16, 16), (44, 44)
_USUAL_OF_A_TILING = (12, 12), (4, 4), (24, 24)
_MAX_PUZZLES = 10_000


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
        help="perfect (the default), scatter, caves or dungeon; or an algorithm, or a tiling",
    )
    add(
        "size",
        nargs="?",
        type=parse_size,
        metavar="ROWSxCOLS",
        help="in rooms if perfect, else cells",
    )
    add(
        "--size", dest="size_option", type=parse_size, metavar="ROWSxCOLS", help="the same, by name"
    )
    _add_carving_options(command, "backtracker")
    add("--ends", choices=ENDS, help="perfect: where the start and the goal go")
    add("--hardest-of", type=int, metavar="N", help="make N mazes, and keep the most difficult")
    add("--density", type=float, help="scatter: the chance of a wall, 0 to 1")
    yes_or_no = argparse.BooleanOptionalAction
    add("--solvable", action=yes_or_no, help="scatter: guarantee a route, as by default")
    # With SUPPRESS, these keep a value that was given before the command's name.
    watch_help = "perfect: play the carving in the terminal"
    shared_flags.add_watching_options(command, watch_help, argparse.SUPPRESS)
    shared_flags.add_saving_options(
        command, ".txt, .csv, .json, .svg, .png, .pdf, or an .html or .gif replay of the carving"
    )

    command = commands.add_parser(
        "book",
        help="make a PDF of puzzles and their answers",
        description="Make a PDF of numbered puzzles of rising difficulty, and then their answers.",
    )
    command.set_defaults(run=_book, algorithm="wilson", ends="opposite")
    add = command.add_argument
    add("count", type=int, metavar="COUNT", help="the number of puzzles")
    add("-o", "--output", required=True, metavar="OUT", help="save as this .pdf")
    add("--from", dest="first", type=parse_size, metavar="ROWSxCOLS", help="the fewest rooms; 7x5")
    add("--to", dest="last", type=parse_size, metavar="ROWSxCOLS", help="the most rooms; 50x34")
    _add_carving_options(command, "wilson")
    add("--title", help="a heading for every page")
    add("--per-page", type=int, metavar="N", help="1 (the default), 2, 4 or 6 puzzles a page")
    add("--walls", choices=("thick", "thin"), help="thin by default")
    add("--answers", action=yes_or_no, default=True, help="end with the answers, as by default")
    shared_flags.add_page_options(command)


def _add_carving_options(command: argparse.ArgumentParser, algorithm: str) -> None:
    add, algorithms = command.add_argument, f"one of %(choices)s; {algorithm} by default"
    add("--seed", type=int, default=argparse.SUPPRESS, help="repeat what this seed made")
    add("--algorithm", choices=ALGORITHMS, metavar="NAME", help=algorithms)
    add("--tiling", choices=TILINGS, help="rooms that are not square; a size is then one number")
    add("--mask", action="append", metavar="PICTURE", help="take the shape of its dark part")
    add("--braid", type=float, metavar="SHARE", help="open this share of the dead ends, 0 to 1")


def _kind_or_size(text: str) -> str | Size:
    if text[:1].isdigit():
        return parse_size(text)
    if text not in _KINDS:
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(_KINDS)}")
    return text


def _generate(args: Namespace) -> int:
    shared_flags.check_speed(args)
    seed = seed_of(args)
    drawing = shared_flags.drawing_options(args)
    tries = 1 if args.hardest_of is None else checks.whole("--hardest-of", args.hardest_of)
    attempt_numbers = count(1)
    is_watched = args.watch and can_play()
    with progress("Making the maze") as set_status:
        make = _choose_generator(args)

        def attempt(seed: int) -> Puzzle:
            set_status(f"Making maze {next(attempt_numbers):,} of {tries:,}")
            return _braided(args, make(seed=seed), seed)

        chosen_seed = hardest_seed(attempt, seed, tries)
        record = None
        if is_watched or saves_a_replay(args):
            record = _carving(args, make, chosen_seed)
        maze = record.maze if record else _braided(args, make(seed=chosen_seed), chosen_seed)
        if args.output is not None:
            set_status("Saving")
            save(record if record and saves_a_replay(args) else maze, args.output, **drawing)
    is_shown = is_watched and play(timeline_of(record), "plain", use_color("auto"), args.speed)
    if args.output is None and not is_shown:
        print(maze)
    if args.seed is None and sys.stderr and sys.stderr.isatty():
        print(f"Repeat this maze with --seed {seed}", file=sys.stderr)
    return FOUND


def _carving(args: Namespace, make: Callable[..., Puzzle], seed: int) -> generate.Carving:
    """The record of the perfect maze that `make` gives, and of its braiding."""
    assert isinstance(
        make, partial
    )  # of generate.perfect, since `_choose_generator` refuses other replays
    record = generate.carving(*make.args, **make.keywords, seed=seed)
    if args.braid is None:
        return record
    return generate.braid(record, share=args.braid, seed=seed)


def _refuse_replay(args: Namespace, kind: str) -> None:
    reason = f"shows how a perfect maze of square rooms is carved, so it does not apply to {kind}"
    refuse_if_given(args, reason, "watch")
    if saves_a_replay(args):
        raise MazeValueError(f"a replay {reason}; save a picture, such as .svg or .png")


def _choose_generator(args: Namespace) -> Callable[..., Puzzle]:
    """The generator that the options ask for, lacking only its seed."""
    if isinstance(args.kind, tuple):
        refuse_if_given(args, "is given twice", "size")
        args.kind, args.size = "perfect", args.kind
    if args.size:
        refuse_if_given(args, "is given twice", "size_option")
    shape, misfit = args.size or args.size_option, f"does not apply to {args.kind}"
    if args.kind in ("scatter", "caves", "dungeon"):
        refuse_if_given(args, misfit, "algorithm", "ends", "mask", "tiling")
        _refuse_replay(args, args.kind)
    if args.kind == "scatter":
        options = {"solvable": True} | given(args, "density", "solvable")
        return partial(generate.scatter, *shape or (), **options)
    refuse_if_given(args, misfit, "density", "solvable")
    if args.kind in ("caves", "dungeon"):
        return partial(getattr(generate, args.kind), *shape or _USUAL_CELLS)
    if args.kind != "perfect":
        refuse_if_given(args, misfit, option := "tiling" if args.kind in TILINGS else "algorithm")
        setattr(args, option, args.kind)
    if args.tiling:
        refuse_if_given(args, "does not apply to a tiling", "ends")
        _refuse_replay(args, "a tiling")
        if args.output is None:
            raise MazeValueError("a tiling has no text; pass -o and an .svg, .png or .pdf")
    mask, *others = _masks(args, shape)
    if others:
        raise MazeValueError("one maze has one --mask; `ratmaze book` takes several in turn")
    shape = shape or (rooms_within(mask, _usual(args)[0]) if mask else _usual(args)[0])
    return _room_generator(args, shape, mask)


def _book(args: Namespace) -> int:
    # What can be refused is refused before the mazes are made.
    if not args.output.lower().endswith(".pdf"):
        raise MazeValueError(f"a book is a PDF, so {args.output} must end in .pdf")
    checks.within("the number of puzzles", args.count, 1, _MAX_PUZZLES)
    seed, masks, extremes = seed_of(args), _masks(args), _book_sizes(args)
    if len(masks) > args.count:
        raise MazeValueError("there are more masks than puzzles, so a --mask would go unused")
    rng, pages = as_rng(seed), 0

    def make(mask: "Image | None", rooms: Size) -> Puzzle:
        set_status(f"Making mazes of size {rooms[0]}" + f"x{rooms[1]}" * (not args.tiling))
        return _braided(args, _room_generator(args, rooms, mask)(seed=rng), rng)

    def maker(mask: "Image | None") -> Series:
        first, last = (rooms_within(mask, x) if mask else x for x in extremes)
        return Series(partial(make, mask), first, last)

    def on_page(number: int, total: int) -> None:
        nonlocal pages
        set_status(f"Drawing page {number:,} of {(pages := total):,}")

    with progress("Making the mazes") as set_status:
        options = given(args, "title", "walls", "answers", "per_page", *shared_flags.PAGE_OPTIONS)
        puzzles = book_of(list(map(maker, masks)), args.count)
        write_whole(args.output, book.pdf(puzzles, on_page, **options))
    if sys.stderr and sys.stderr.isatty():
        repeat = f" Repeat this book with --seed {seed}" * (args.seed is None)
        saved = f"Saved {checks.counted(pages, 'page', ',')} to {checks.printable(args.output)}."
        print(saved + repeat, file=sys.stderr)
    return FOUND


def _book_sizes(args: Namespace) -> tuple[Size, Size]:
    """The sizes of a book's first and last puzzles. A default gives way to a size that is given."""
    _, usual_first, usual_last = _usual(args)
    first = args.first or cast(Size, tuple(map(min, usual_first, args.last or usual_last)))
    last = args.last or cast(Size, tuple(map(max, usual_last, first)))
    for flag, (rows, cols) in ("--to", last), ("--from", first):
        checks.whole(f"each side of {flag}", min(rows, cols))
        checks.size(2 * rows + 1, 2 * cols + 1)
        if args.tiling:
            _size_of_a_tiling((rows, cols))
    if first[0] * first[1] > last[0] * last[1]:
        raise MazeValueError("--from has more rooms than --to, but the puzzles rise; swap them")
    if args.count == 1 and args.last:
        if args.first not in (None, last):
            raise MazeValueError("one puzzle has one size; give --from or --to, not both")
        first = last
    return first, last


def _usual(args: Namespace) -> tuple[Size, Size, Size]:
    return _USUAL_OF_A_TILING if args.tiling else _USUAL_IN_A_MASK if args.mask else _USUAL_ROOMS


def _room_generator(args: Namespace, rooms: Size, mask: "Image | None") -> Callable[..., Puzzle]:
    options = given(args, "algorithm")
    if args.tiling:
        return partial(generate.tiled, args.tiling, _size_of_a_tiling(rooms), **options)
    return partial(generate.perfect, *rooms, mask=mask, **options | given(args, "ends"))


def _braided(args: Namespace, maze: Puzzle, seed: int | Random) -> Puzzle:
    if args.braid is None:
        return maze
    return generate.braid(cast(Maze, maze), share=args.braid, seed=seed)


def _size_of_a_tiling(rooms: Size) -> int:
    if rooms[0] != rooms[1]:
        raise MazeValueError("a tiling's size is one number: its rings, or its rooms a side")
    return checked_size(rooms[0])


def _masks(args: Namespace, rooms: Size | None = None) -> "list[Image | None]":
    """The pictures, each less its blank margin unless it has just one pixel for each room."""
    if args.tiling:
        refuse_if_given(args, "does not apply to a tiling", "mask", "braid")
    masks: list[Image | None] = []
    for file in args.mask or ():
        shared_flags.refuse_to_overwrite(file, args.output, "mask")
        require_pillow()
        from ratmaze._formats.picture.decoding import decode

        try:
            with open(file, "rb") as stream:
                picture = decode(cast(bytes, read_file(stream)[0]), "white")
        except ParseError as error:
            raise MazeValueError(f"{file}: {error}") from None
        masks.append(picture if rooms == picture.size[::-1] else without_margin(picture))
    return masks or [None]
