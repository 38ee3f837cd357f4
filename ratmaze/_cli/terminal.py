"""Colour and progress, both of which are for a terminal and not for a pipe."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator

COLOR_CHOICES = ("auto", "always", "never")
_QUIET_SECONDS, _SECONDS_PER_UPDATE = 1.0, 0.2
_began = time.monotonic()


def is_dumb() -> bool:
    return os.environ.get("TERM") == "dumb"


def in_color(when: str | None) -> bool:
    if when not in ("auto", None):
        return when == "always"
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and not is_dumb())


@contextlib.contextmanager
def stage(name: str) -> Iterator[Callable[[str], None]]:
    """Once the command has run for a second, show what it is doing. Gives a way to rename it."""
    names, finished = [name], threading.Event()

    def show() -> None:
        width = 0
        with contextlib.suppress(OSError):
            while not finished.wait(_SECONDS_PER_UPDATE):
                if (seconds := time.monotonic() - _began) >= _QUIET_SECONDS:
                    line = f"{names[-1]}... {seconds:.0f} s".ljust(width)
                    width = len(line)
                    print(f"\r{line}", end="", file=sys.stderr, flush=True)
            if width:
                print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)

    watcher = threading.Thread(target=show, daemon=True)
    if sys.stderr and sys.stderr.isatty():
        with contextlib.suppress(RuntimeError):  # Python in a browser has no threads
            watcher.start()
    try:
        yield names.append
    finally:
        finished.set()
        if watcher.is_alive():
            watcher.join()
