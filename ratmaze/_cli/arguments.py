"""The kinds of value that options take, and what every command does with them."""

import argparse
import re
from random import SystemRandom
from typing import Any

from ratmaze.errors import MazeValueError

FOUND, NO_ROUTE, BAD_INPUT = 0, 1, 2


def position(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\(?\s*(-?\d+)\s*,\s*(-?\d+)\s*\)?", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a row and a column, such as 0,3")
    return int(found[1]), int(found[2])


def size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)(?:[xX,](\d+))?", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size, such as 10x30")
    return int(found[1]), int(found[2] or found[1])


def given(args: argparse.Namespace, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(args, name)) is not None}


def refuse(args: argparse.Namespace, reason: str, *names: str) -> None:
    """No option is accepted and then ignored."""
    for name in given(args, *names):
        raise MazeValueError(f"--{name.removesuffix('_option').replace('_', '-')} {reason}")


def seed_of(args: argparse.Namespace) -> int:
    return SystemRandom().randrange(10**6) if args.seed is None else int(args.seed)
