"""What every command does with its flags: read their values, refuse them, and advise them."""

import argparse
import re
import shlex
from collections.abc import Collection, Mapping
from random import SystemRandom
from typing import Any

from ratmaze.errors import POSITIONS, MazeValueError

FOUND, NO_ROUTE, BAD_INPUT = 0, 1, 2
LEGEND_FLAGS = {"wall": "--wall", "open": "--open", "start": "--start-mark", "goal": "--goal-mark"}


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


def as_flag(name: str, value: object) -> str:
    """An option that an error names, in the words of the command."""
    if name == "legend":
        roles = value if isinstance(value, Mapping) else {"wall": ..., "open": ...}
        return " ".join(_legend_flag(role, symbols) for role, symbols in roles.items())
    flag = f"--{name.replace('_', '-')}"
    if name in POSITIONS:
        return f"{flag} {','.join(map(str, value)) if isinstance(value, tuple) else 'R,C'}"
    return flag if value is ... or value is True else _with_value(flag, str(value))


def _legend_flag(role: str, symbols: Any) -> str:
    if symbols is ...:
        return f"{LEGEND_FLAGS[role]} SYMBOLS"
    if role == "costs":
        return " ".join(_with_value("--cost", f"{_spelled([x])}={symbols[x]}") for x in symbols)
    return _with_value(LEGEND_FLAGS[role], _spelled(symbols))


def _spelled(tokens: Collection[str]) -> str:
    end = "," * any(len(token) > 1 for token in tokens)
    return "," * ("," in tokens) + "".join(token + end for token in tokens if token != ",")


def _with_value(flag: str, value: str) -> str:
    # After a space, a value that begins with a dash would be taken for another flag.
    return flag + ("=" if value.startswith("-") else " ") + shlex.quote(value)
