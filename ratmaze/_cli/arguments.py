"""The command's options."""

import argparse
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn

from ratmaze import __version__
from ratmaze._core.grid import DIAGONALS
from ratmaze.errors import MazeValueError
from ratmaze.generate.carved import ALGORITHMS, ENDS
from ratmaze.render.characters import STYLES

LEGEND_FLAGS = {"wall": "--wall", "open": "--open", "start": "--start-mark", "goal": "--goal-mark"}
_WHEN = ("auto", "always", "never")
_KINDS = ("perfect", "scatter", "caves", *ALGORITHMS)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise MazeValueError(f"{message}; see `{self.prog} --help`")


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    # Left to itself, a bare --color would take the file's name for its value.
    words = [
        "--color=always" if word == "--color" and following not in _WHEN else word
        for word, following in pairwise([*argv, ""])
    ]
    return _parser().parse_args(words)


def _parser() -> argparse.ArgumentParser:
    top = _Parser(
        prog="ratmaze",
        description="Solve, make and draw grid mazes. With no command, a rat solves a fresh maze.",
        epilog="Exit status: 0 with a path, 1 with no route, 2 for bad input.",
    )
    top.add_argument("--version", action="version", version=f"ratmaze {__version__}")
    top.add_argument("--seed", type=int, help="repeat the maze of this seed")
    commands = top.add_subparsers(dest="command")
    _solve_options(commands.add_parser("solve", help="solve the maze in a file"))
    _generate_options(commands.add_parser("generate", help="make a maze"))
    return top


def _solve_options(solve: argparse.ArgumentParser) -> None:
    add = solve.add_argument
    add("file", metavar="FILE", help="a text or a picture; - for standard input")
    add("--shortest", action="store_true", help="find the cheapest path, not just any")
    add("--start", type=_position, metavar="R,C", help="the start: row and column, from 0")
    add("--goal", type=_position, action="append", metavar="R,C", help="a goal; may be repeated")
    add("--diagonals", choices=DIAGONALS, help="when a diagonal move is allowed")

    add = solve.add_argument_group(
        "reading", "SYMBOLS are single characters, or tokens that each end in a comma: 200,201,"
    ).add_argument
    for role, flag in LEGEND_FLAGS.items():
        add(flag, dest=f"{role}_symbols", type=_symbols, metavar="SYMBOLS", help=f"{role} cells")
    add("--encoding", help="the text's encoding, if not UTF-8")
    add("--cell-size", type=int, metavar="PIXELS", help="for a picture in which no grid is found")

    add = solve.add_argument_group("output").add_argument
    add("--style", choices=STYLES, help="the style of a text drawing")
    add("--explored", action="store_true", default=None, help="show the cells that were tried")
    add(
        "--color",
        nargs="?",
        const="always",
        choices=_WHEN,
        help="by default, on a terminal only, and not with NO_COLOR",
    )
    add("--json", action="store_true", help="print the outcome as JSON, in place of a drawing")
    _file_options(solve, ".txt, .csv, .json, .svg, .png, or an .html or .gif replay")


def _generate_options(generate: argparse.ArgumentParser) -> None:
    add = generate.add_argument
    add(
        "kind",
        nargs="?",
        default="perfect",
        type=_kind_or_size,
        metavar="KIND",
        help="perfect (the default), scatter or caves; or the name of a perfect maze's algorithm",
    )
    add("size", nargs="?", type=_size, metavar="ROWSxCOLS", help="in rooms if perfect, else cells")
    add("--size", dest="size_option", type=_size, metavar="ROWSxCOLS", help="the same, by name")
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
    _file_options(generate, ".txt, .csv, .json, .svg or .png")


def _file_options(command: argparse.ArgumentParser, suffixes: str) -> None:
    add = command.add_argument_group("saving").add_argument
    add("-o", "--output", metavar="OUT", help=f"save as {suffixes}")
    add("--walls", choices=("thick", "thin"), help="the walls of a picture")


def _position(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\(?\s*(-?\d+)\s*,\s*(-?\d+)\s*\)?", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a row and a column, such as 0,3")
    return int(found[1]), int(found[2])


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)(?:[xX,](\d+))?", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size, such as 10x30")
    return int(found[1]), int(found[2] or found[1])


def _kind_or_size(text: str) -> str | tuple[int, int]:
    if text[:1].isdigit():
        return _size(text)
    if text not in _KINDS:
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(_KINDS)}")
    return text


def _symbols(text: str) -> str | list[str]:
    return text.removesuffix(",").split(",") if len(text) > 1 and "," in text else text
