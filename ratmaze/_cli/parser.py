"""Put the commands together. Each sets ``run`` to the function that does its work."""

import argparse
from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn

from ratmaze import __version__
from ratmaze._cli import generating, solving
from ratmaze._cli.arguments import refuse
from ratmaze._cli.terminal import COLOR_CHOICES
from ratmaze.errors import MazeValueError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise MazeValueError(f"{message}; see `{self.prog} --help`")


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    # Left to itself, a bare --color would take the file's name for its value.
    words = [
        "--color=always" if word == "--color" and following not in COLOR_CHOICES else word
        for word, following in pairwise([*argv, ""])
    ]
    args = _parser().parse_args(words)
    if args.command not in (None, "solve"):
        refuse(args, f"does not apply to {args.command}", "solver", "order", "watch", "speed")
    return args


def _parser() -> argparse.ArgumentParser:
    top = _Parser(
        prog="ratmaze",
        description="Solve, make and draw grid mazes. With no command, a rat solves a fresh maze.",
        epilog="Exit status: 0 with a path, 1 with no route, 2 for bad input.",
    )
    top.add_argument("--version", action="version", version=f"ratmaze {__version__}")
    solving.add_demonstration(top)
    commands = top.add_subparsers(dest="command")
    solving.add_command(commands)
    generating.add_commands(commands)
    return top
