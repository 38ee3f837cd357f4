"""What is for a terminal and not for a pipe: colour, progress, and playing a search."""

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
_QUIET_SECONDS, _SECONDS_PER_UPDATE = 1.0, 0.2
_DEFAULT_SPEED, _MAX_SECONDS, _MIN_SECONDS_PER_FRAME = 5, 4, 0.04
_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
_LINE_UP, _ERASE_LINE, _ERASE_BELOW = "\x1b[A", "\x1b[K", "\x1b[J"
_began = time.monotonic()


def is_dumb() -> bool:
    """Whether the terminal would print escape codes as text."""
    if os.environ.get("TERM") == "dumb":
        return True
    return windows.IS_WINDOWS and not windows.enable_escape_codes()


def can_play() -> bool:
    """Whether the output is a terminal that can draw one frame over another."""
    return sys.stdout.isatty() and not is_dumb()


def use_color(when: str | None) -> bool:
    if when not in ("auto", None):
        return when == "always"
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and not is_dumb())


@contextlib.contextmanager
def progress(name: str) -> Iterator[Callable[[str], None]]:
    """After a second, show what the command is doing. Yields a setter for that text."""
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


def play(timeline: Timeline, style: str, color: bool, speed: float | None) -> bool:
    """Draw each frame over the one before, and leave the last. Tells if the maze was all shown."""
    columns, lines = shutil.get_terminal_size()
    screen = Screen(timeline, STYLES[style], color, columns - 1, lines)  # the last column may wrap
    speed, back = speed or max(_DEFAULT_SPEED, timeline.end / _MAX_SECONDS), ""
    try:
        for frame in map(screen.lines, timeline.moments(_frame_times(timeline.end, speed))):
            # The cursor is hidden only within a frame, so even a kill or Ctrl-Z leaves it showing.
            text = "\n".join(line + _ERASE_LINE for line in frame)
            print(f"{_HIDE_CURSOR}{back}{text}{_SHOW_CURSOR}", end="", flush=True)
            back = f"\r\x1b[{len(frame) - 1}A"
    except KeyboardInterrupt:
        print(f"\x1b[0m{_SHOW_CURSOR}", flush=True)
        raise
    # The verdict takes the place of the caption, so that the top of the maze stays in the window.
    print("\r" + _LINE_UP * (CAPTION_LINES - 1), end=_ERASE_BELOW)
    return screen.is_whole


def _frame_times(end: int, speed: float) -> Iterator[int]:
    """The time to show, whenever it is due. A slow terminal misses some, and still ends on time."""
    began, shown = time.monotonic(), 1
    yield shown
    while shown < end:
        time.sleep(max(began + shown / speed - time.monotonic(), _MIN_SECONDS_PER_FRAME))
        yield (shown := int(min(max(shown, (time.monotonic() - began) * speed) + 1, end)))
