"""A moment of a replay as lines of text that fit a screen."""

import re
import textwrap
from collections.abc import Iterable
from itertools import zip_longest

import attrs

from ratmaze._core.grid import EXPLORED, WALL
from ratmaze.maze import grid_of, problem_of
from ratmaze.render.characters import TextStyle
from ratmaze.render.replay.timeline import Moment, Timeline

_LEAST_LISTED = 8
#: These also leave room for the command's verdict and the shell's prompt, which take their place.
CAPTION_LINES = 3
_RED, _GREEN, _YELLOW, _MAGENTA, _CYAN, _GREY = "1;91", "92", "93", "95", "96", "90"


class Screen:
    """Draws a timeline's moments, each as the same number of lines.

    Of a maze that is too large, it draws the part round the rat, and says which part that is.
    """

    def __init__(
        self, timeline: Timeline, style: TextStyle, color: bool, columns: int, lines: int
    ) -> None:
        self._timeline, self._color, self._columns = timeline, color, max(columns, 1)
        self._grid = grid = grid_of(timeline.maze)
        room, pitch = lines - 1 - CAPTION_LINES, len(style.wall + style.separator)
        self._entry_width = timeline.widest_entry + 2
        across, beside = columns // pitch, (columns - len(self._with_entry("", ""))) // pitch
        # The list and the frame give way where that lets more of the maze be shown.
        self._has_list, frame = beside >= grid.cols, 2 * (style.frame is not None)
        if grid.rows + frame > room or grid.cols + frame > (beside if self._has_list else across):
            style = attrs.evolve(style, frame=None)
        self.is_whole = grid.rows <= room and grid.cols <= across
        self._style, self._room = style, max(room - (not self.is_whole), 1)
        self._rows, self._cols = range(self._room)[: grid.rows], range(across or 1)[: grid.cols]

    def lines(self, moment: Moment) -> list[str]:
        timeline = self._timeline
        if moment.rat:
            row, col = self._grid.position(moment.rat)
            self._rows = _following(self._rows, row, self._grid.rows)
            self._cols = _following(self._cols, col, self._grid.cols)
        rows = self._maze(moment)
        if self._has_list and moment.heading:
            room = min(max(len(rows), _LEAST_LISTED), self._room)
            listing = timeline.listing(moment, room)
            blanks = [""] * (room - len(listing))
            listing = blanks + listing if timeline.frontier.takes == "newest" else listing + blanks
            no_row = " " * len(re.sub("\x1b.*?m", "", rows[0]))
            rows = [self._with_entry(x or no_row, y) for x, y in zip_longest(rows, listing)]
        if not self.is_whole:
            part = (
                f"rows {self._rows[0]}-{self._rows[-1]}, columns {self._cols[0]}-{self._cols[-1]}"
            )
            rows.append(f"Too large for the window: {part}"[: self._columns])
        facts = " | ".join(filter(None, [timeline.name, moment.heading, moment.counts]))
        if len(facts) > self._columns:
            facts = f"{timeline.name} | {moment.counts}"[: self._columns]
        caption = textwrap.wrap(moment.caption, self._columns)[:CAPTION_LINES]
        return [*rows, facts, *caption, *[""] * (CAPTION_LINES - len(caption))]

    def _with_entry(self, row: str, entry: str) -> str:
        return f"{row}  |{entry[: self._entry_width].center(self._entry_width)}|"

    def _maze(self, moment: Moment) -> list[str]:
        style, (_, moves, start, goals) = self._style, problem_of(self._timeline.maze)
        portals = moves.rules.portals
        layers: list[tuple[Iterable[int], str | None, str]] = [
            (() if self._timeline.frontier.is_path else moment.waiting, "+", _CYAN),
            (moment.path, style.path, _GREEN),
            ([exit_ for _, exit_ in portals], "p", _MAGENTA),
            ([entrance for entrance, _ in portals], "P", _MAGENTA),
            (goals, style.goal, _YELLOW),
            ([start], style.start, _YELLOW),
            ([moment.rat], "@", _RED),
        ]
        symbols: dict[int, str] = {}
        for cells, symbol, color in layers:
            if symbol:
                symbols |= dict.fromkeys(cells, self._painted(symbol, color))
        ground = {WALL: style.wall, EXPLORED: self._painted(style.explored, _GREY)}
        shown = ([self._grid.cell(row, col) for col in self._cols] for row in self._rows)
        rows = [
            [symbols.get(cell) or ground.get(moment.marks[cell], style.open) for cell in cells]
            for cells in shown
        ]
        if style.frame is not None:
            edge = [style.frame] * (len(rows[0]) + 2)
            rows = [edge, *([style.frame, *row, style.frame] for row in rows), edge]
        return list(map(style.separator.join, rows))

    def _painted(self, symbol: str, color: str) -> str:
        symbol = symbol.ljust(len(self._style.wall))
        return f"\x1b[{color}m{symbol}\x1b[0m" if self._color else symbol


def _following(shown: range, rat: int, count: int) -> range:
    """The rows or columns to show. They move only as far as keeps some in view round the rat."""
    ahead = len(shown) // 4
    first = min(max(shown.start, rat + ahead + 1 - len(shown)), rat - ahead, count - len(shown))
    return range(count)[max(first, 0) :][: len(shown)]
