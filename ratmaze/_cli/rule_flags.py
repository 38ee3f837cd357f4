"""The options that set a maze's ends and its rules of movement."""

import argparse
from typing import Any

from ratmaze._cli.arguments import given, position
from ratmaze._core.rules import DIAGONALS, WRAPS
from ratmaze.errors import MazeValueError
from ratmaze.geometry import LETTERS, Direction


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("ends and moves").add_argument
    add("--start", type=position, metavar="R,C", help="the start: row and column, from 0")
    add("--goal", type=position, action="append", metavar="R,C", help="a goal; may be repeated")
    add("--diagonals", choices=DIAGONALS, help="when a diagonal move is allowed")
    add("--directions", type=_directions, metavar="WAYS", help="only these: RD, or right,down-left")
    add("--diagonal-cost", type=float, metavar="X", help="from 1 to 2; the root of 2 by default")
    add("--wrap", choices=WRAPS, help="which edges are joined")
    add(
        "--portal",
        type=_portal,
        action="append",
        metavar="R,C:R,C",
        help="a one-way move from the first cell to the second; may be repeated",
    )


def maze_options(args: argparse.Namespace) -> dict[str, Any]:
    options = given(args, "start", "goal", "diagonals", "directions", "diagonal_cost", "wrap")
    for entrance, exit_ in args.portal or ():
        if options.setdefault("portals", {}).setdefault(entrance, exit_) != exit_:
            raise MazeValueError(f"--portal leaves {entrance} twice; a cell has at most one portal")
    return options


def _directions(text: str) -> list[Direction]:
    if set(text.upper()) <= LETTERS.keys():
        return [LETTERS[letter] for letter in text.upper()]
    try:
        words = [word.strip().upper().replace("-", "_") for word in text.split(",")]
        return [LETTERS.get(word) or Direction[word] for word in words]
    except KeyError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is neither letters, such as RD, nor names, such as right,down-left"
        ) from None


def _portal(text: str) -> tuple[tuple[int, int], tuple[int, int]]:
    entrance, colon, exit_ = text.partition(":")
    if not colon:
        raise argparse.ArgumentTypeError(f"{text!r} is not two positions, such as 0,3:4,1")
    return position(entrance), position(exit_)
