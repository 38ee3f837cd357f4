"""The ``ratmaze`` command: a thin layer over the public API."""

import contextlib
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from ratmaze._cli.arguments import BAD_INPUT
from ratmaze._cli.flag_advice import in_flags
from ratmaze._cli.parser import parse_arguments
from ratmaze.errors import RatMazeError

# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    try:
        args = parse_arguments(sys.argv[1:] if argv is None else argv)
        if not sys.stdout or (not sys.stdin and getattr(args, "file", None) == "-"):
            return _fail("standard input or output is closed")
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        _abandon(sys.stdout)
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _fail("interrupted", _INTERRUPTED)
    except RatMazeError as error:
        return _fail(in_flags(error))
    except UnicodeEncodeError as error:
        return _fail(f"this terminal's {error.encoding} cannot show the drawing; use --style plain")
    except MemoryError:
        return _fail("out of memory; use a smaller maze")
    except OSError as error:
        if error.filename is None:
            _abandon(sys.stdout)
        return _fail(f"{error.filename or 'input or output'}: {error.strerror or error}")
    return status


def _fail(message: str, status: int = BAD_INPUT) -> int:
    # An escaping exception would exit with 1, which means that there is no route.
    try:
        if sys.stderr:
            print(f"ratmaze: {message}", file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)
    return status


def _abandon(stream: TextIO) -> None:
    """Keep Python from failing again on its last flush, as it exits."""
    with contextlib.suppress(OSError), open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
