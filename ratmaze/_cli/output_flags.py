"""The options for saving a result, which every command that saves shares."""

import argparse
import os
import stat
import sys
from typing import Any

from ratmaze._cli.arguments import given, refuse
from ratmaze._guards import checks
from ratmaze.errors import MazeValueError
from ratmaze.render import Theme

_PICTURES = (".svg", ".png", ".html", ".gif")
PAGE_OPTIONS = "paper", "margin", "gutter", "captions", "font"


def add_options(command: argparse.ArgumentParser, suffixes: str) -> None:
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
    add("--margin", type=float, metavar="MM", help="the blank edge; 15 by default")
    add("--gutter", type=float, metavar="MM", help="more margin at the binding")
    add(
        "--captions",
        nargs=2,
        metavar=("PUZZLE", "ANSWER"),
        help="the words over each puzzle and each answer; {n} is its number",
    )
    add("--font", metavar="FILE", help="a TrueType font for the words, of a GIF too")


def drawing_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords for ``save``; an error for one that has no picture to apply to."""
    if args.output is None:
        refuse(args, "needs -o and a picture's name", "walls", "title")
        refuse(args, "needs -o and a name that ends in .pdf", *PAGE_OPTIONS, "answers")
    if not (args.output or "").lower().endswith(_PICTURES):
        refuse(args, f"needs -o and a name that ends in {', '.join(_PICTURES)}", "scale")
    options = given(args, "walls", "title", "answers", *PAGE_OPTIONS)
    if args.scale is not None:
        options["theme"] = Theme(cell_size=checks.whole("--scale", args.scale))
    return options


def spare_the_input(file: str, output: str | None, holding: str = "maze") -> None:
    """Refuse an output that is the file being read, under any name."""
    try:
        read = os.fstat(sys.stdin.fileno()) if file == "-" else os.stat(file)
        is_same = stat.S_ISREG(read.st_mode) and os.path.samestat(read, os.stat(output or ""))
    except OSError:
        return
    if is_same:
        raise MazeValueError(f"saving to {output} would replace the {holding}; pick another name")
