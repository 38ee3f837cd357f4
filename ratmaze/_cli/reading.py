"""The options for reading a maze from a file."""

import argparse
import sys
from collections.abc import Callable
from typing import NamedTuple

import ratmaze
from ratmaze import Maze, Solution
from ratmaze._cli import rules
from ratmaze._cli.arguments import given
from ratmaze._core.advice import Message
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
        add(flag, dest=f"{role}_symbols", type=_symbols, metavar="SYMBOLS", help=f"{role} cells")
    add("--encoding", help="the text's encoding, if not UTF-8")
    add("--cell-size", type=int, metavar="PIXELS", help="for a picture in which no grid is found")


def read(args: argparse.Namespace) -> Input:
    options = rules.maze_options(args) | given(args, "encoding", "cell_size")
    symbols = {role: getattr(args, f"{role}_symbols") for role in LEGEND_FLAGS}
    if any(x is not None for x in symbols.values()):
        options["legend"] = ratmaze.Legend(**symbols)
    try:
        return Input(ratmaze.load(sys.stdin.buffer if args.file == "-" else args.file, **options))
    except ParseError as error:
        name = "<stdin>" if args.file == "-" else args.file
        raise MazeValueError(Message(f"{name}: ", error.message)) from None


def _symbols(text: str) -> str | list[str]:
    return text.removesuffix(",").split(",") if len(text) > 1 and "," in text else text
