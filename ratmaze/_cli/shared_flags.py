"""The flags that all commands share, and helpers to parse a flag, refuse it, or name it."""

import argparse
import os
import re
import shlex
import stat
import sys
from collections.abc import Collection, Mapping
from random import SystemRandom
from typing import TYPE_CHECKING, Any, TypeAlias

from ratmaze._cli import windows
from ratmaze._guards import checks
from ratmaze.errors import POSITION_OPTIONS, MazeValueError
from ratmaze.render import Theme

if TYPE_CHECKING:
    #: What ``add_subparsers`` returns. argparse has no public name for it.
    Subcommands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]  # noqa: SLF001

# The exit statuses.
SUCCESS = 0
NO_ROUTE = 1
BAD_INPUT = 2

LEGEND_FLAGS = {"wall": "--wall", "open": "--open", "start": "--start-mark", "goal": "--goal-mark"}
_PICTURE_SUFFIXES = (".svg", ".png", ".html", ".gif")
_REPLAY_SUFFIXES = (".html", ".gif")
_MIN_SPEED = 0.01
PAGE_OPTIONS = "paper", "margin", "gutter", "captions", "font"


def parse_position(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\(?\s*(-?\d+)\s*,\s*(-?\d+)\s*\)?", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a row and a column, such as 0,3")
    return int(found[1]), int(found[2])


def parse_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)(?:[xX,](\d+))?", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size, such as 10x30")
    return int(found[1]), int(found[2] or found[1])


def given_options(args: argparse.Namespace, *names: str) -> dict[str, Any]:
    """The values of the named options, except those that the user did not give."""
    values = {name: getattr(args, name) for name in names}
    return {name: value for name, value in values.items() if value is not None}


def refuse_if_given(args: argparse.Namespace, reason: str, *names: str) -> None:
    """Raise an error if any of the named options was given, so that none is silently ignored."""
    for name in given_options(args, *names):
        # --size is stored as `size_option`, because `size` is the positional argument.
        raise MazeValueError(f"--{name.removesuffix('_option').replace('_', '-')} {reason}")


def seed_of(args: argparse.Namespace) -> int:
    return SystemRandom().randrange(10**6) if args.seed is None else int(args.seed)


def as_flag(name: str, value: object) -> str:
    """Write a Python keyword and its value as a flag, for an error message.

    A `value` of ``...`` means that the message names no value.
    """
    if name == "legend":
        roles = value if isinstance(value, Mapping) else {"wall": ..., "open": ...}
        return " ".join(_legend_flag(role, symbols) for role, symbols in roles.items())
    flag = f"--{name.replace('_', '-')}"
    if name in POSITION_OPTIONS:
        position = ",".join(map(str, value)) if isinstance(value, tuple) else "R,C"
        return f"{flag} {position}"
    return flag if value is ... or value is True else _with_value(flag, str(value))


def _legend_flag(role: str, symbols: Any) -> str:
    if symbols is ...:
        return f"{LEGEND_FLAGS[role]} SYMBOLS"
    if role == "costs":
        costs = (f"{_join_tokens([token])}={cost}" for token, cost in symbols.items())
        return " ".join(_with_value("--cost", cost) for cost in costs)
    return _with_value(LEGEND_FLAGS[role], _join_tokens(symbols))


def _join_tokens(tokens: Collection[str]) -> str:
    """Write tokens as a SYMBOLS value. This is the inverse of `_split_tokens` in maze_flags.py."""
    terminator = "," if any(len(token) > 1 for token in tokens) else ""
    text = "".join(token + terminator for token in tokens if token != ",")
    return f",{text}" if "," in tokens else text


def _with_value(flag: str, value: str) -> str:
    quoted = windows.quote(value) if windows.IS_WINDOWS else shlex.quote(value)
    # After a space, a value that begins with a dash would be taken for another flag.
    return flag + ("=" if value.startswith("-") else " ") + quoted


def add_watching_options(command: argparse.ArgumentParser, purpose: str, default: object) -> None:
    add = command.add_argument
    add("--watch", action="store_true", default=default, help=purpose)
    add(
        "--speed",
        type=float,
        metavar="EVENTS",
        default=default,
        help="events a second, for --watch",
    )


def check_speed(args: argparse.Namespace) -> None:
    if not args.watch:
        refuse_if_given(args, "needs --watch", "speed")
    if args.speed is not None and not args.speed >= _MIN_SPEED:
        raise MazeValueError(f"--speed must be at least {_MIN_SPEED}, not {args.speed:g}")


def saves_a_replay(args: argparse.Namespace) -> bool:
    return bool(args.output and args.output.lower().endswith(_REPLAY_SUFFIXES))


def add_saving_options(command: argparse.ArgumentParser, suffixes: str) -> None:
    add = command.add_argument_group("saving").add_argument
    add("-o", "--output", metavar="OUT", help=f"save as {suffixes}")
    add("--walls", choices=("thick", "thin"), help="the walls of a picture")
    add("--scale", type=int, metavar="PIXELS", help="the size of a cell in a picture")
    add("--title", help="a heading for a PDF or a replay, or the name of an SVG")
    add(
        "--answers",
        action="store_true",
        default=None,
        help="draw the path; a PDF has a second page",
    )
    add_page_options(command)


def add_page_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("the pages of a PDF").add_argument
    add("--paper", help="a3, a4 (the default), a5, letter, or a size such as 6x9in or 148x210mm")
    add("--margin", type=float, metavar="MM", help="the page's margin; 15 by default")
    add("--gutter", type=float, metavar="MM", help="more margin at the binding")
    add(
        "--captions",
        nargs=2,
        metavar=("PUZZLE", "ANSWER"),
        help="the caption above each puzzle and each answer; {n} is its number",
    )
    add("--font", metavar="FILE", help="a TrueType font for the text, also in a GIF")


def drawing_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords for ``save``. Raises an error for an option that does not suit the output."""
    if args.output is None:
        refuse_if_given(args, "needs -o and a picture's name", "walls", "title")
        refuse_if_given(args, "needs -o and a name that ends in .pdf", *PAGE_OPTIONS, "answers")
    if not (args.output or "").lower().endswith(_PICTURE_SUFFIXES):
        refuse_if_given(
            args, f"needs -o and a name that ends in {', '.join(_PICTURE_SUFFIXES)}", "scale"
        )
    options = given_options(args, "walls", "title", "answers", *PAGE_OPTIONS)
    if args.scale is not None:
        options["theme"] = Theme(cell_size=checks.integer("--scale", args.scale))
    return options


def refuse_to_overwrite(file: str, output: str | None, contents: str = "maze") -> None:
    """Raise an error if `output` is the input file, even under another name."""
    try:
        info = os.fstat(sys.stdin.fileno()) if file == "-" else os.stat(file)
        is_same = stat.S_ISREG(info.st_mode) and os.path.samestat(info, os.stat(output or ""))
    except OSError:
        return
    if is_same:
        raise MazeValueError(f"saving to {output} would replace the {contents}; pick another name")
