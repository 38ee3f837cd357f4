"""``ratmaze book``."""

import argparse
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, TypeAlias

from ratmaze import Maze, generate
from ratmaze._cli import masks, saving
from ratmaze._cli.arguments import FOUND, given, seed_of, size
from ratmaze._cli.terminal import stage
from ratmaze._core import checks
from ratmaze._formats.replacing import write_whole
from ratmaze.analysis.difficulty import stats
from ratmaze.errors import MazeValueError
from ratmaze.generate.carved import ALGORITHMS
from ratmaze.generate.randomness import source
from ratmaze.render import book

Size: TypeAlias = tuple[int, int]

_USUAL_FIRST, _USUAL_LAST = (7, 5), (50, 34)
_USUAL_MASK_SIDES = 16, 44  # a shape is not recognised in fewer rooms
_MOST_PUZZLES = 10_000
_MOST_TRIES = 12  # for a maze that is new, and harder than all the smaller ones


def add_command(commands: Any) -> None:
    command = commands.add_parser(
        "book",
        help="make a PDF of puzzles and their answers",
        description="Make a PDF of numbered puzzles of rising difficulty, and then their answers.",
    )
    command.set_defaults(run=_book)
    add = command.add_argument
    add("count", type=int, metavar="COUNT", help="the number of puzzles")
    add("-o", "--output", required=True, metavar="OUT", help="save as this .pdf")
    add("--from", dest="first", type=size, metavar="ROWSxCOLS", help="the fewest rooms; 7x5")
    add("--to", dest="last", type=size, metavar="ROWSxCOLS", help="the most rooms; 50x34")
    add("--per-page", type=int, metavar="N", help="1 (the default), 2, 4 or 6 puzzles a page")
    add("--title", help="a heading for every page")
    add("--seed", type=int, default=argparse.SUPPRESS, help="repeat the book of this seed")
    add(
        "--algorithm",
        choices=ALGORITHMS,
        default="wilson",
        metavar="NAME",
        help="one of %(choices)s; wilson by default",
    )
    add("--mask", metavar="PICTURE", help="take the shape of this picture's dark part")
    add("--braid", type=float, metavar="SHARE", help="open this share of the dead ends, 0 to 1")
    add("--walls", choices=("thick", "thin"), help="thin by default")
    add(
        "--answers",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="end with the answers, as by default",
    )
    saving.add_page_options(command)


def _book(args: Namespace) -> int:
    # What can be refused is refused before the mazes are made.
    if not args.output.lower().endswith(".pdf"):
        raise MazeValueError(f"a book is a PDF, so {args.output} must end in .pdf")
    checks.within("the number of puzzles", args.count, 1, _MOST_PUZZLES)
    seed, mask = seed_of(args), masks.read(args)
    usual = [masks.rooms_for(mask, x) for x in _USUAL_MASK_SIDES] if mask else []
    sizes = _sizes(args, *usual or (_USUAL_FIRST, _USUAL_LAST))
    rng, pages = source(seed), 0

    def make(rooms: Size) -> Maze:
        options = {"algorithm": args.algorithm, "ends": "opposite", "mask": mask}
        maze = generate.perfect(*rooms, seed=rng, **options)
        return maze if args.braid is None else generate.braid(maze, share=args.braid, seed=rng)

    def on_page(number: int, total: int) -> None:
        nonlocal pages
        rename(f"Drawing page {number:,} of {(pages := total):,}")

    def mazes() -> Iterator[Maze]:
        puzzles: list[tuple[int, Maze]] = []
        for puzzle in _puzzles(make, sizes):
            puzzles.append(puzzle)
            rename(f"Making maze {len(puzzles):,} of {len(sizes):,}")
        yield from (maze for _, maze in sorted(puzzles, key=lambda puzzle: puzzle[0]))

    with stage("Making the mazes") as rename:
        options = given(args, "title", "walls", "answers", "per_page", *saving.PAGE_OPTIONS)
        write_whole(args.output, book.pdf(mazes(), on_page, **options))
    if sys.stderr and sys.stderr.isatty():
        repeat = f" Repeat this book with --seed {seed}" * (args.seed is None)
        print(
            f"Saved {checks.counted(pages, 'page', ',')} to {args.output}.{repeat}", file=sys.stderr
        )
    return FOUND


def _sizes(args: Namespace, usual_first: Size, usual_last: Size) -> list[Size]:
    """A size for each puzzle, in even steps. A default gives way to the size that is given."""
    first = args.first or tuple(map(min, usual_first, args.last or usual_last))
    last = args.last or tuple(map(max, usual_last, first))
    for flag, (rows, cols) in ("--to", last), ("--from", first):
        checks.whole(f"each side of {flag}", min(rows, cols))
        checks.size(2 * rows + 1, 2 * cols + 1)
    if first[0] * first[1] > last[0] * last[1]:
        raise MazeValueError("--from has more rooms than --to, but the puzzles rise; swap them")
    if args.count == 1 and args.last:
        if args.first not in (None, last):
            raise MazeValueError("one puzzle has one size; give --from or --to, not both")
        first = last
    (rows, cols), (last_rows, last_cols) = first, last
    shares = (number / max(args.count - 1, 1) for number in range(args.count))
    return [
        (round(rows + (last_rows - rows) * x), round(cols + (last_cols - cols) * x)) for x in shares
    ]


def _puzzles(make: Callable[[Size], Maze], sizes: list[Size]) -> Iterator[tuple[int, Maze]]:
    """A maze of each size with its difficulty, so chosen that sorting by that keeps the sizes."""
    seen, hardest = set(), 0
    for rooms, alike in groupby(sizes):
        hardest_smaller = hardest
        for _ in alike:
            for _ in range(_MOST_TRIES):
                maze = make(rooms)
                difficulty = stats(maze).difficulty or 0
                if difficulty > hardest_smaller and maze not in seen:
                    break
            seen.add(maze)
            hardest = max(hardest, difficulty)
            yield difficulty, maze
