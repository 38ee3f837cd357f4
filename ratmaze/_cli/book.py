"""``ratmaze book``."""

import argparse
import math
import sys
from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING, cast

from ratmaze._cli import generator_flags, shared_flags
from ratmaze._cli.shared_flags import (
    SUCCESS,
    given_options,
    parse_size,
    seed_of,
)
from ratmaze._cli.terminal import progress
from ratmaze._formats.file_io import write_atomically
from ratmaze._guards import checks
from ratmaze.errors import MazeValueError
from ratmaze.generate.by_difficulty import Puzzle, Series, Size, book_of
from ratmaze.generate.mask_pictures import largest_size_within
from ratmaze.generate.randomness import as_rng
from ratmaze.render import book

if TYPE_CHECKING:
    from PIL.Image import Image

    from ratmaze._cli.shared_flags import Subcommands

_MAX_PUZZLES = 10_000


def add_command(commands: "Subcommands") -> None:
    command = commands.add_parser(
        "book",
        help="make a PDF of puzzles and their answers",
        description="Make a PDF of numbered puzzles, from easy to hard, and then their answers.",
    )
    command.set_defaults(run=_book, algorithm="wilson", ends="opposite")
    add = command.add_argument
    add("count", type=int, metavar="COUNT", help="the number of puzzles")
    add("-o", "--output", required=True, metavar="OUT", help="save as this .pdf")
    add(
        "--from",
        dest="first",
        type=parse_size,
        metavar="ROWSxCOLS",
        help="the first puzzle's size in rooms; 7x5 by default",
    )
    add(
        "--to",
        dest="last",
        type=parse_size,
        metavar="ROWSxCOLS",
        help="the last puzzle's size in rooms; 50x34 by default",
    )
    generator_flags.add_options(command, "wilson")
    add("--title", help="a heading for every page")
    add("--per-page", type=int, metavar="N", help="1 (the default), 2, 4 or 6 puzzles a page")
    add("--walls", choices=("thick", "thin"), help="thin by default")
    add(
        "--answers",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="end with the answers (the default)",
    )
    shared_flags.add_page_options(command)


def _book(args: Namespace) -> int:
    # Making the mazes is slow, so the options are checked first.
    if not args.output.lower().endswith(".pdf"):
        raise MazeValueError(f"a book is a PDF, so {args.output} must end in .pdf")
    checks.within("the number of puzzles", args.count, 1, _MAX_PUZZLES)
    seed = seed_of(args)
    masks = generator_flags.read_masks(args)
    first, last = _first_and_last_sizes(args)
    if len(masks) > args.count:
        raise MazeValueError("there are more masks than puzzles, so a --mask would go unused")
    rng = as_rng(seed)
    page_count = 0

    def make_puzzle(mask: "Image | None", rooms: Size) -> Puzzle:
        rows, cols = rooms
        size = str(rows) if args.tiling else f"{rows}x{cols}"
        set_status(f"Making mazes of size {size}")
        generator = generator_flags.generator_for_rooms(args, rooms, mask)
        return generator_flags.braid_if_asked(args, generator(seed=rng), rng)

    def series_for(mask: "Image | None") -> Series:
        """The puzzles of one mask. Their sizes are reduced to keep the mask's proportions."""
        make = partial(make_puzzle, mask)
        if mask is None:
            return Series(make, first, last)
        return Series(make, largest_size_within(mask, first), largest_size_within(mask, last))

    def on_page(number: int, total: int) -> None:
        nonlocal page_count
        page_count = total
        set_status(f"Drawing page {number:,} of {total:,}")

    with progress("Making the mazes") as set_status:
        options = given_options(
            args, "title", "walls", "answers", "per_page", *shared_flags.PAGE_OPTIONS
        )
        puzzles = book_of(list(map(series_for, masks)), args.count)
        write_atomically(args.output, book.pdf(puzzles, on_page, **options))
    if sys.stderr and sys.stderr.isatty():
        pages = checks.counted(page_count, "page", ",")
        report = f"Saved {pages} to {checks.printable(args.output)}."
        if args.seed is None:
            report += f" Repeat this book with --seed {seed}"
        print(report, file=sys.stderr)
    return SUCCESS


def _first_and_last_sizes(args: Namespace) -> tuple[Size, Size]:
    """If only one size is given, the other default is adjusted so that the sizes never decrease."""
    defaults = generator_flags.default_sizes(args)
    first = args.first or cast(Size, tuple(map(min, defaults.first, args.last or defaults.last)))
    last = args.last or cast(Size, tuple(map(max, defaults.last, first)))
    for flag, (rows, cols) in ("--to", last), ("--from", first):
        checks.integer(f"each side of {flag}", min(rows, cols))
        checks.size(2 * rows + 1, 2 * cols + 1)
        if args.tiling:
            generator_flags.tiling_size((rows, cols))  # raises an error for a bad size
    if math.prod(first) > math.prod(last):
        raise MazeValueError("--from has more rooms than --to, but the puzzles grow; swap them")
    if args.count == 1 and args.last:
        if args.first not in (None, last):
            raise MazeValueError("one puzzle has one size; give --from or --to, not both")
        first = last
    return first, last
