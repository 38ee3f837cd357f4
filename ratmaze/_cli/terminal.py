"""Output that is only for a terminal: colour, a progress message, and playing a replay."""

import contextlib
import os
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator

from ratmaze._cli import windows
from ratmaze.render.characters import STYLES
from ratmaze.render.replay.screen import CAPTION_LINES, Screen
from ratmaze.render.replay.timeline import Timeline

COLOR_CHOICES = ("auto", "always", "never")

_QUIET_SECONDS = 1.0  # a command that ends sooner shows no progress message
_SECONDS_PER_UPDATE = 0.2
# The default speed, in events a second, is raised if the replay would take over `_MAX_SECONDS`.
_DEFAULT_SPEED = 5
_MAX_SECONDS = 4
_MIN_SECONDS_PER_FRAME = 0.04

# ANSI escape codes.
_HIDE_CURSOR = "\x1b[?25l"
_SHOW_CURSOR = "\x1b[?25h"
_LINE_UP = "\x1b[A"
_ERASE_LINE = "\x1b[K"
_ERASE_BELOW = "\x1b[J"
_RESET_COLOR = "\x1b[0m"

_program_start = time.monotonic()


def lacks_escape_codes() -> bool:
    """Whether the terminal would print escape codes as text."""
    if os.environ.get("TERM") == "dumb":
        return True
    return windows.IS_WINDOWS and not windows.enable_escape_codes()


def can_play() -> bool:
    """Whether the output is a terminal that can draw one frame over another."""
    return sys.stdout.isatty() and not lacks_escape_codes()


def use_color(when: str | None) -> bool:
    """Decide from the value of ``--color``, or otherwise from the environment."""
    if when not in ("auto", None):
        return when == "always"
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or can_play()


@contextlib.contextmanager
def progress(status: str) -> Iterator[Callable[[str], None]]:
    """Show what a slow command is doing, and the time so far. Yields a function to set the text."""
    finished = threading.Event()

    def set_status(text: str) -> None:
        nonlocal status
        status = text

    def show() -> None:
        width = 0
        with contextlib.suppress(OSError):
            while not finished.wait(_SECONDS_PER_UPDATE):
                seconds = time.monotonic() - _program_start
                if seconds >= _QUIET_SECONDS:
                    line = f"{status}... {seconds:.0f} s".ljust(width)
                    width = len(line)
                    print(f"\r{line}", end="", file=sys.stderr, flush=True)
            if width:
                print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)

    watcher = threading.Thread(target=show, daemon=True)
    if sys.stderr and sys.stderr.isatty():
        with contextlib.suppress(RuntimeError):  # Python in a browser has no threads
            watcher.start()
    try:
        yield set_status
    finally:
        finished.set()
        if watcher.is_alive():
            watcher.join()


def play(timeline: Timeline, style: str, color: bool, speed: float | None) -> bool:
    """Draw each frame over the previous one, and leave the last on the screen.

    Returns whether the whole maze fitted in the window. If not, the caller should print it.
    """
    columns, lines = shutil.get_terminal_size()
    screen = Screen(timeline, STYLES[style], color, columns - 1, lines)  # the last column may wrap
    speed = speed or max(_DEFAULT_SPEED, timeline.end / _MAX_SECONDS)
    back_to_top = ""  # the code that moves the cursor to the start of the previous frame
    try:
        times = _frame_times(timeline.first_time, timeline.end, speed)
        for frame in map(screen.lines, timeline.moments(times)):
            # The cursor is hidden only within a frame, so even a kill or Ctrl-Z leaves it showing.
            text = "\n".join(line + _ERASE_LINE for line in frame)
            print(f"{_HIDE_CURSOR}{back_to_top}{text}{_SHOW_CURSOR}", end="", flush=True)
            back_to_top = f"\r\x1b[{len(frame) - 1}A"
    except KeyboardInterrupt:
        print(_RESET_COLOR + _SHOW_CURSOR, flush=True)
        raise
    # Erase the caption, so that the result can be printed there without scrolling the maze away.
    print("\r" + _LINE_UP * (CAPTION_LINES - 1), end=_ERASE_BELOW)
    return screen.is_whole


def _frame_times(first: int, end: int, speed: float) -> Iterator[int]:
    """Wait until each frame is due, and yield its time. Frames that are overdue are skipped."""
    start = time.monotonic()
    shown = first
    yield shown
    while shown < end:
        next_frame_at = start + (shown - first + 1) / speed
        time.sleep(max(next_frame_at - time.monotonic(), _MIN_SECONDS_PER_FRAME))
        events_due = first + (time.monotonic() - start) * speed
        shown = int(min(max(shown + 1, events_due), end))
        yield shown
