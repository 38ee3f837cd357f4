"""Play a search in the terminal, for ``--watch``."""

import shutil
import time
from collections.abc import Iterator

from ratmaze.render.characters import STYLES
from ratmaze.render.replay.screen import CAPTION_LINES, Screen
from ratmaze.render.replay.timeline import Timeline

_USUAL_SPEED, _MOST_SECONDS, _LEAST_SECONDS_PER_FRAME = 5, 4, 0.04
_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
_LINE_UP, _ERASE_LINE, _ERASE_BELOW = "\x1b[A", "\x1b[K", "\x1b[J"


def play(timeline: Timeline, style: str, color: bool, speed: float | None) -> bool:
    """Draw each frame over the one before, and leave the last. Tells if the maze was all shown."""
    columns, lines = shutil.get_terminal_size()
    screen = Screen(timeline, STYLES[style], color, columns - 1, lines)  # the last column may wrap
    speed, back = speed or max(_USUAL_SPEED, timeline.end / _MOST_SECONDS), ""
    try:
        for frame in map(screen.lines, timeline.moments(_times(timeline.end, speed))):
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


def _times(end: int, speed: float) -> Iterator[int]:
    """The time to show, whenever it is due. A slow terminal misses some, and still ends on time."""
    began, shown = time.monotonic(), 1
    yield shown
    while shown < end:
        time.sleep(max(began + shown / speed - time.monotonic(), _LEAST_SECONDS_PER_FRAME))
        yield (shown := int(min(max(shown, (time.monotonic() - began) * speed) + 1, end)))
