"""The options for reading a maze from a file."""

import argparse
import contextlib
import io
import os
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import ratmaze
from ratmaze import Maze, Solution
from ratmaze._cli import output_flags, rule_flags
from ratmaze._cli.arguments import given, position, refuse
from ratmaze._core.advice import Message
from ratmaze.api import with_door_ends
from ratmaze.errors import MazeValueError, ParseError

LEGEND_FLAGS = {"wall": "--wall", "open": "--open", "start": "--start-mark", "goal": "--goal-mark"}


class Input(NamedTuple):
    maze: Maze
    #: Where the answer is to be drawn on the user's own picture, what does that in place of text.
    overlay: Callable[[Solution], None] | None = None


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group(
        "reading", "SYMBOLS are single characters, or tokens that each end in a comma: 200,201,"
    ).add_argument
    for role, flag in LEGEND_FLAGS.items():
        add(flag, dest=f"{role}_symbols", metavar="SYMBOLS", help=f"{role} cells")
    add(
        "--cost",
        type=_prices,
        action="extend",
        metavar="SYMBOLS=X",
        help="open cells that cost X; numbers alone cost what they say; may be repeated",
    )
    add("--encoding", help="the text's encoding, if not UTF-8")

    add = command.add_argument_group(
        "pictures", "For light walls on a dark floor, pass --wall 0."
    ).add_argument
    add("--overlay", metavar="OUT", help="draw a shortest path on the picture, and save it")
    for end in "start", "goal":
        add(f"--{end}-pixel", type=position, metavar="R,C", help=f"the {end}, for --overlay")
    add("--threshold", type=int, metavar="GREY", help="the darkest grey that is floor, 0 to 255")
    add("--cell-size", type=int, metavar="PIXELS", help="for a picture in which no grid is found")


def read(args: argparse.Namespace) -> Input:
    try:
        return _read_for_overlay(args) if args.overlay is not None else _read_maze(args)
    except ParseError as error:
        name = "<stdin>" if args.file == "-" else args.file
        raise MazeValueError(Message(f"{name}: ", error.message)) from None


def _read_maze(args: argparse.Namespace) -> Input:
    from ratmaze._formats.file_io import read_file
    from ratmaze._formats.picture.signatures import is_picture

    refuse(args, "needs --overlay", "start_pixel", "goal_pixel")
    data, suffix = read_file(_source(args))
    assert isinstance(data, bytes)

    def load(options: dict[str, Any]) -> Maze:
        # Standard input can be read only once, and what the flags mean depends on what it holds.
        stream = io.BytesIO(data)
        stream.name = f"maze{suffix}"
        return with_door_ends(ratmaze.load(stream, **options))

    if is_picture(data, suffix):
        return Input(load(_picture_options(args)))
    try:
        return Input(load(_text_options(args, _tokens)))
    except ParseError as error:
        # The comma of a flag such as --open ., is a symbol where the text is no table.
        if "," in (args.open_symbols or "") or repr(",") in error.message.partition("; ")[0]:
            with contextlib.suppress(MazeValueError):
                return Input(load(_text_options(args, list)))
        raise


def _read_for_overlay(args: argparse.Namespace) -> Input:
    from ratmaze._formats.picture.saving import format_for, save_image

    output_flags.spare_the_input(args.file, args.overlay)
    format_for(args.overlay)
    if args.output is None and not args.json:
        refuse(args, "does not apply to --overlay", "explored")
    elif args.output and os.path.realpath(args.output) == os.path.realpath(args.overlay):
        raise MazeValueError("-o and --overlay name the same file; pick two names")
    args.solver = args.solver or "shortest"  # among pixels, depth first would fill the corridors
    options = _picture_options(args) | given(args, "start_pixel", "goal_pixel")
    picture = ratmaze.read_picture(_source(args), **options)
    return Input(picture.maze, lambda solution: save_image(picture.draw(solution), args.overlay))


def _source(args: argparse.Namespace) -> Any:
    return sys.stdin.buffer if args.file == "-" else args.file


def _text_options(args: argparse.Namespace, split: Callable[[str], list[str]]) -> dict[str, Any]:
    options = rule_flags.maze_options(args) | given(args, "encoding", "cell_size", "threshold")
    flags = {role: getattr(args, f"{role}_symbols") for role in LEGEND_FLAGS}
    legend: dict[str, Any] = {role: split(x) for role, x in flags.items() if x is not None}
    for symbols, cost in args.cost or ():
        for token in split(symbols):
            if legend.setdefault("costs", {}).setdefault(token, cost) != cost:
                raise MazeValueError(f"--cost gives {token!r} two costs; keep one")
    return options | ({"legend": ratmaze.Legend(**legend)} if legend else {})


def _picture_options(args: argparse.Namespace) -> dict[str, Any]:
    refuse(args, "is for text, not for pictures", "encoding", "cost")
    for role, flag in LEGEND_FLAGS.items():
        if role != "wall" and getattr(args, f"{role}_symbols") is not None:
            raise MazeValueError(f"{flag} is for text, not for pictures")
    if args.wall_symbols not in (None, "0", "1"):
        raise MazeValueError("for a picture, --wall is 1 for dark walls or 0 for light ones")
    wall = {} if args.wall_symbols is None else {"wall": int(args.wall_symbols)}
    return rule_flags.maze_options(args) | given(args, "cell_size", "threshold") | wall


def _tokens(symbols: str) -> list[str]:
    if symbols.startswith(","):  # it ends no token, so it is a symbol
        return [",", *_tokens(symbols[1:])]
    return symbols.removesuffix(",").split(",") if "," in symbols else list(symbols)


def _prices(text: str) -> list[tuple[str, float]]:
    """Symbols, as they were written, with their cost."""
    symbols, _, cost = text.rpartition("=")
    try:
        if symbols:
            return [(symbols, float(cost))]
        return [(number + "," * (len(number) > 1), float(number)) for number in _tokens(cost)]
    except ValueError:
        problem = f"{text!r} is neither symbols with a cost, such as ~=3, nor numbers, such as 123"
        raise argparse.ArgumentTypeError(problem) from None
