"""A moment of a replay as lines of text that fit a screen."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from math import ceil, inf

import attrs

from ratmaze._core.grid import EXPLORED, WALL
from ratmaze.maze import grid_of, moves_of, problem_of
from ratmaze.render.characters import TextStyle
from ratmaze.render.replay.timeline import Moment, Timeline

_LEAST_LISTED, _LEAST_BESIDE_LIST, _MOST_CAPTION_LINES = 8, 16, 4
# An overview draws a long path or frontier from about this many of its cells.
_MOST_DRAWN = 5000
_RED, _GREEN, _YELLOW, _MAGENTA, _CYAN, _GREY = "1;91", "92", "93", "95", "96", "90"


class Screen:
    """Draws a timeline's moments, each as the same number of lines.

    A maze that is too large is drawn as an overview, with a block of cells for each symbol.
    """

    def __init__(
        self, timeline: Timeline, style: TextStyle, color: bool, columns: int, lines: int
    ) -> None:
        self._timeline, self._color, self._columns = timeline, color, max(columns, 1)
        self._grid = grid = grid_of(timeline.maze)
        self._caption_lines = len(self._wrapped(timeline.last_caption, _MOST_CAPTION_LINES))
        self._room = max(lines - 1 - self._caption_lines, 1)
        pitch = len(style.wall + style.separator)
        # The frame and the list give way where that lets more of the maze be shown whole.
        if grid.rows + 2 > self._room or grid.cols + 2 > columns // pitch:
            style = attrs.evolve(style, frame=None)
        self._style, frame = style, 2 * (style.frame is not None)
        self._entry_width = len(str((grid.rows, grid.cols))) + 2
        across = columns // pitch - frame
        beside = (columns - len(self._with_entry("", ""))) // pitch - frame
        self._has_list = beside >= min(grid.cols, _LEAST_BESIDE_LIST if grid.cols > across else inf)
        self._tall = ceil(grid.rows / (self._room - frame))
        self._wide = ceil(grid.cols / max(beside if self._has_list else across, 1))
        self._no_row = " " * ((ceil(grid.cols / self._wide) + frame) * pitch - len(style.separator))

    def lines(self, moment: Moment) -> list[str]:
        timeline, rows = self._timeline, self._maze(moment)
        if self._has_list and moment.heading:
            room = min(max(len(rows), _LEAST_LISTED), self._room)
            listing = timeline.listing(moment, room)
            blanks = [""] * (room - len(listing))
            listing = blanks + listing if timeline.frontier.takes == "newest" else listing + blanks
            rows = [self._with_entry(x or self._no_row, y) for x, y in zip_longest(rows, listing)]
        name = timeline.name + " (overview)" * (self._tall * self._wide > 1)
        facts = " | ".join(filter(None, [name, moment.heading, moment.counts]))
        if len(facts) > self._columns:
            facts = f"{name} | {moment.counts}"[: self._columns]
        caption = self._wrapped(moment.caption, self._caption_lines)
        return [*rows, facts, *caption, *[""] * (self._caption_lines - len(caption))]

    def _with_entry(self, row: str, entry: str) -> str:
        return f"{row}  |{entry[: self._entry_width].center(self._entry_width)}|"

    def _wrapped(self, text: str, most: int) -> list[str]:
        return textwrap.wrap(text, self._columns, max_lines=most, placeholder="")

    def _maze(self, moment: Moment) -> list[str]:
        style, rows = self._style, self._ground(moment.marks)
        _, _, start, goals = problem_of(self._timeline.maze)
        portals = moves_of(self._timeline.maze).rules.portals
        layers: list[tuple[Sequence[int], str | None, str]] = [
            (() if self._timeline.frontier.is_path else moment.waiting, "+", _CYAN),
            (moment.path, style.path, _GREEN),
            ([exit_ for _, exit_ in portals], "p", _MAGENTA),
            ([entrance for entrance, _ in portals], "P", _MAGENTA),
            (list(goals), style.goal, _YELLOW),
            ([start], style.start, _YELLOW),
            ([moment.rat] if moment.rat else (), "@", _RED),
        ]
        is_overview = self._tall * self._wide > 1
        for cells, symbol, color in layers:
            step = 1 + len(cells) // _MOST_DRAWN * is_overview
            for cell in cells[::step] if symbol else ():
                row, col = self._grid.position(cell)
                rows[row // self._tall][col // self._wide] = self._painted(symbol or "", color)
        if style.frame is not None:
            edge = [style.frame] * (len(rows[0]) + 2)
            rows = [edge, *([style.frame, *row, style.frame] for row in rows), edge]
        return list(map(style.separator.join, rows))

    def _ground(self, marks: bytearray) -> list[list[str]]:
        grid, style = self._grid, self._style
        # A block goes by the cells at its corner: four, so as to see more than a maze's posts.
        downs, rights = (0, grid.width * (self._tall > 1)), (0, int(self._wide > 1))
        shifts = {down + right for down in downs for right in rights}
        tried, rows = self._painted(style.explored, _GREY), []
        for row in range(0, grid.rows, self._tall):
            first, end = grid.cell(row, 0), grid.cell(row, grid.cols)
            samples = (marks[first + shift : end + shift : self._wide] for shift in shifts)
            rows.append(
                [
                    tried if EXPLORED in block else style.open if _has_floor(block) else style.wall
                    for block in zip(*samples, strict=True)
                ]
            )
        return rows

    def _painted(self, symbol: str, color: str) -> str:
        symbol = symbol.ljust(len(self._style.wall))
        return f"\x1b[{color}m{symbol}\x1b[0m" if self._color else symbol


def _has_floor(block: tuple[int, ...]) -> bool:
    return block.count(WALL) < len(block)
