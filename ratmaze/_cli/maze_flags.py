"""The options that say how to read a maze, and set its ends and its rules of movement."""

import argparse
import io
import sys
from collections.abc import Callable
from typing import Any

import ratmaze
from ratmaze import Maze, Picture
from ratmaze._cli.shared_flags import LEGEND_FLAGS, given_options, parse_position, refuse_if_given
from ratmaze._core.rules import DIAGONALS, WRAPS
from ratmaze._default_ends import with_door_ends
from ratmaze._formats.file_io import read_file
from ratmaze._formats.picture.file_types import is_picture
from ratmaze._formats.text.tokens import EMOJI_SELECTOR
from ratmaze.errors import MazeValueError, ParseError
from ratmaze.geometry import DIRECTION_BY_LETTER, Direction

# The names under which argparse stores the legend's flags. --wall applies to pictures too.
_TEXT_ONLY_SYMBOLS = "open", "start_mark", "goal_mark"
_SYMBOLS = "wall", *_TEXT_ONLY_SYMBOLS


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("ends and moves").add_argument
    add("--start", type=parse_position, metavar="R,C", help="the start: row and column, from 0")
    add(
        "--goal",
        type=parse_position,
        action="append",
        metavar="R,C",
        help="a goal; may be repeated",
    )
    add("--diagonals", choices=DIAGONALS, help="when a diagonal move is allowed")
    add(
        "--directions",
        type=_parse_directions,
        metavar="DIRECTION_INDEXES",
        help="only these: RD, or right,down-left",
    )
    add("--diagonal-cost", type=float, metavar="X", help="from 1 to 2; sqrt(2) by default")
    add("--wrap", choices=WRAPS, help="which edges are joined")
    add(
        "--portal",
        type=_parse_portal,
        action="append",
        metavar="R,C:R,C",
        help="a one-way move from the first cell to the second; may be repeated",
    )

    add = command.add_argument_group(
        "reading", "SYMBOLS are single characters, or tokens that each end in a comma: 200,201,"
    ).add_argument
    for role, flag in LEGEND_FLAGS.items():
        add(flag, metavar="SYMBOLS", help=f"{role} cells")
    add(
        "--cost",
        type=_parse_costs,
        action="extend",
        metavar="SYMBOLS=X",
        help="open cells that cost X; with only numbers, each is its own cost; may be repeated",
    )
    add("--encoding", help="the text's encoding, if not UTF-8")

    add = command.add_argument_group(
        "pictures", "For light walls on a dark floor, pass --wall 0."
    ).add_argument
    add("--overlay", metavar="OUT", help="draw a shortest path on the picture, and save it")
    for end in "start", "goal":
        add(f"--{end}-pixel", type=parse_position, metavar="R,C", help=f"the {end}, for --overlay")
    add("--threshold", type=int, metavar="GREY", help="the darkest grey that is floor, 0 to 255")
    add("--cell-size", type=int, metavar="PIXELS", help="for a picture in which no grid is found")


def read(args: argparse.Namespace) -> Maze | Picture:
    """The maze in the file or, for ``--overlay``, the picture that holds it."""
    options = given_options(
        args, "start", "goal", "diagonals", "directions", "diagonal_cost", "wrap"
    )
    options |= given_options(
        args, "encoding", "cell_size", "threshold", "start_pixel", "goal_pixel"
    )
    for entrance, exit_ in args.portal or ():
        portals = options.setdefault("portals", {})
        if portals.setdefault(entrance, exit_) != exit_:
            raise MazeValueError(f"--portal leaves {entrance} twice; a cell has at most one portal")
    try:
        return _read(args, options)
    except ParseError as error:
        name = "<stdin>" if args.file == "-" else args.file
        raise MazeValueError(f"{name}: {error}") from None


def _read(args: argparse.Namespace, options: dict[str, Any]) -> Maze | Picture:
    # Standard input can be read only once, and what the flags mean depends on what it holds.
    data, suffix = read_file(sys.stdin.buffer if args.file == "-" else args.file)
    assert isinstance(data, bytes)

    def load(**more_options: Any) -> Maze:
        stream = io.BytesIO(data)
        stream.name = f"maze{suffix}"
        return with_door_ends(ratmaze.load(stream, **options, **more_options))

    if args.overlay is not None or is_picture(data, suffix):
        refuse_if_given(
            args, "is for text, not for pictures", "encoding", "cost", *_TEXT_ONLY_SYMBOLS
        )
        if args.wall not in (None, "0", "1"):
            raise MazeValueError("for a picture, --wall is 1 for dark walls or 0 for light ones")
        if args.wall:
            options["wall"] = int(args.wall)
        return load() if args.overlay is None else ratmaze.read_picture(io.BytesIO(data), **options)
    return _load_text(args, load)


def _load_text(args: argparse.Namespace, load: Callable[..., Maze]) -> Maze:
    """Load a text with the legend that the flags give.

    A comma in a flag is ambiguous: ``--open .,`` is either the token ``.`` with its terminator, or
    two symbols. The first meaning is tried first, and the second if the text then fails to parse.
    """
    try:
        return load(legend=_legend(args, _split_tokens))
    except ParseError as error:
        problem, _, _advice = str(error).partition("; ")
        comma_is_unknown = repr(",") in problem  # the text has a comma that the legend lacks
        if not (comma_is_unknown or "," in (args.open or "")):
            raise
        try:
            return load(legend=_legend(args, list))
        except MazeValueError as second_error:
            if comma_is_unknown and isinstance(second_error, ParseError):
                # The first error would advise adding the comma to a flag that has it already.
                raise second_error from None
            raise error from None


def _legend(args: argparse.Namespace, split: Callable[[str], list[str]]) -> ratmaze.Legend | None:
    flags = given_options(args, *_SYMBOLS)
    legend: dict[str, Any] = {name.removesuffix("_mark"): split(flags[name]) for name in flags}
    for symbols, cost in args.cost or ():
        for token in split(symbols.replace(EMOJI_SELECTOR, "")):
            costs = legend.setdefault("costs", {})
            if costs.setdefault(token, cost) != cost:
                raise MazeValueError(f"--cost gives {token!r} two costs; keep one")
    return ratmaze.Legend(**legend) if legend else None


def _split_tokens(symbols: str) -> list[str]:
    """Split a SYMBOLS value at its commas or, if it has none, into single characters."""
    if symbols.startswith(","):  # no token comes before this comma, so it is a symbol itself
        return [",", *_split_tokens(symbols[1:])]
    return symbols.removesuffix(",").split(",") if "," in symbols else list(symbols)


def _parse_costs(text: str) -> list[tuple[str, float]]:
    """Parse ``SYMBOLS=X``, or only numbers, into pairs of a SYMBOLS value and its cost."""
    symbols, _, cost = text.rpartition("=")
    try:
        if symbols:
            return [(symbols, float(cost))]
        # A comma after a number of several characters keeps it one token when it is split again.
        numbers = _split_tokens(cost)
        return [(f"{number}," if len(number) > 1 else number, float(number)) for number in numbers]
    except ValueError:
        problem = f"{text!r} is neither symbols with a cost, such as ~=3, nor numbers, such as 123"
        raise argparse.ArgumentTypeError(problem) from None


def _parse_directions(text: str) -> list[Direction]:
    if set(text.upper()) <= DIRECTION_BY_LETTER.keys():
        return [DIRECTION_BY_LETTER[letter] for letter in text.upper()]
    try:
        words = [word.strip().upper().replace("-", "_") for word in text.split(",")]
        return [DIRECTION_BY_LETTER.get(word) or Direction[word] for word in words]
    except KeyError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is neither letters, such as RD, nor names, such as right,down-left"
        ) from None


def _parse_portal(text: str) -> tuple[tuple[int, int], tuple[int, int]]:
    entrance, colon, exit_ = text.partition(":")
    if not colon:
        raise argparse.ArgumentTypeError(f"{text!r} is not two positions, such as 0,3:4,1")
    return parse_position(entrance), parse_position(exit_)
