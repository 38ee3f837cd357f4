"""The ``ratmaze`` command: a thin layer over the public API.

Each command sets ``run`` to the function that does its work.
"""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn, TextIO

from ratmaze import __version__
from ratmaze._cli import book, generating, solving, windows
from ratmaze._cli.shared_flags import BAD_INPUT, as_flag, refuse_if_given
from ratmaze._cli.terminal import COLOR_CHOICES
from ratmaze._guards.checks import printable
from ratmaze.errors import OPTION_FORMATTER, MazeValueError, RatMazeError

# The exit status that a shell reports for a program that was ended by SIGINT, or by SIGPIPE.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    # While the command runs, errors name options as flags, such as --walls, and not as walls=.
    wording_token = OPTION_FORMATTER.set(as_flag)
    try:
        args = _parse_arguments(sys.argv[1:] if argv is None else argv)
        if not sys.stdout or (not sys.stdin and getattr(args, "file", None) == "-"):
            return _fail("standard input or output is closed")
        if windows.IS_WINDOWS:
            windows.prepare_stdout()
        status: int = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _fail("interrupted", _INTERRUPTED)
    except RatMazeError as error:
        return _fail(str(error))
    except UnicodeEncodeError as error:
        return _fail(f"this terminal's {error.encoding} cannot show the drawing; use --style plain")
    except MemoryError:
        return _fail("out of memory; use a smaller maze")
    except OSError as error:
        return _report_os_error(error)
    finally:
        OPTION_FORMATTER.reset(wording_token)
    return status


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise MazeValueError(f"{message}; see `{self.prog} --help`")


def _parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    # In `--color maze.txt`, argparse would take the file's name as the value of --color.
    words = [
        "--color=always" if word == "--color" and following not in COLOR_CHOICES else word
        for word, following in pairwise([*argv, ""])
    ]
    args = _parser().parse_args(words)
    if args.command not in (None, "solve"):
        refuse_if_given(args, f"does not apply to {args.command}", "solver", "order", "fog")
    if args.command == "book":
        refuse_if_given(args, "does not apply to book", "watch", "speed")
    return args


def _parser() -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = _Parser(
        prog="ratmaze",
        description="Solve, make and draw grid mazes. With no command, a rat solves a fresh maze.",
        epilog="Exit status: 0 with a path, 1 with no route or a failed walk, 2 for bad input.",
    )
    parser.add_argument("--version", action="version", version=f"ratmaze {__version__}")
    solving.add_demo(parser)
    commands = parser.add_subparsers(dest="command")
    solving.add_command(commands)
    generating.add_command(commands)
    book.add_command(commands)
    return parser


def _report_os_error(error: OSError) -> int:
    if isinstance(error, BrokenPipeError) or (windows.IS_WINDOWS and windows.is_closed_pipe(error)):
        _redirect_to_null(sys.stdout)
        return _PIPE_CLOSED
    if error.filename is None:
        _redirect_to_null(sys.stdout)
    return _fail(f"{error.filename or 'input or output'}: {error.strerror or error}")


def _fail(message: str, status: int = BAD_INPUT) -> int:
    # This must not raise: an uncaught exception gives exit status 1, which means "no route".
    try:
        if sys.stderr:
            print(f"ratmaze: {printable(message)}", file=sys.stderr, flush=True)
    except OSError:
        _redirect_to_null(sys.stderr)
    return status


def _redirect_to_null(stream: TextIO) -> None:
    """Python flushes the stream as it exits. With this, that flush cannot fail again."""
    with contextlib.suppress(OSError), open(os.devnull, "w") as null:
        os.dup2(null.fileno(), stream.fileno())
