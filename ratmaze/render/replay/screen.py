"""A moment of a replay as lines of text that fit a screen."""

import re
import textwrap
from collections.abc import Iterable
from itertools import zip_longest

import attrs

from ratmaze._core.grid import EXPLORED, OPEN, WALL
from ratmaze.geometry import CLOCKWISE
from ratmaze.maze import grid_of, moves_of
from ratmaze.render.characters import TextStyle
from ratmaze.render.replay.timeline import FOG, VISITED_OFTEN, VISITED_TWICE, Moment, Timeline

#: After the last frame, the command's result and the shell's prompt are printed over these lines.
CAPTION_LINES = 3
_MIN_LIST_LINES = 8
# The rat's symbol for each direction in which it may face.
_HEADING_SYMBOLS = dict(zip(CLOCKWISE, ">\\v/<\\^/", strict=True))

# ANSI colour codes.
_RED = "1;91"
_GREEN = "92"
_YELLOW = "93"
_MAGENTA = "95"
_CYAN = "96"
_GREY = "90"
_UNIT_COLORS = ("94", "91", "92", "95", "93", "96")


class Screen:
    """Draws the moments of a timeline, each as the same number of lines.

    If the maze is too large, it draws the part around the rat, and says which part that is.
    """

    def __init__(
        self, timeline: Timeline, style: TextStyle, color: bool, columns: int, lines: int
    ) -> None:
        self._timeline = timeline
        self._color = color
        self._columns = max(columns, 1)
        self._grid = grid = grid_of(timeline.maze)
        self._entry_width = timeline.max_entry_length + 2

        cell_width = len(style.wall + style.separator)
        max_rows = lines - 1 - CAPTION_LINES
        max_cols = columns // cell_width
        list_width = len(self._with_entry(line="", entry=""))
        cols_beside_list = (columns - list_width) // cell_width
        #: Whether all of the maze is shown.
        self.is_whole = grid.rows <= max_rows and grid.cols <= max_cols

        # The list and the frame are left out if that lets more of the maze be shown.
        self._has_list = bool(timeline.frontier.name) and cols_beside_list >= grid.cols
        free_cols = cols_beside_list if self._has_list else max_cols
        frame_fits = grid.rows + 2 <= max_rows and grid.cols + 2 <= free_cols
        self._style = style if frame_fits else attrs.evolve(style, frame=None)

        # If only a part is shown, one line is needed to say which part.
        self._max_rows = max(max_rows if self.is_whole else max_rows - 1, 1)
        self._shown_rows = range(min(self._max_rows, grid.rows))
        self._shown_cols = range(min(max(max_cols, 1), grid.cols))

    def lines(self, moment: Moment) -> list[str]:
        if moment.sprites:
            row, col = self._grid.position(moment.sprites[0].cell)
            self._shown_rows = _scrolled(self._shown_rows, row, self._grid.rows)
            self._shown_cols = _scrolled(self._shown_cols, col, self._grid.cols)
        lines = self._maze_lines(moment)
        if self._has_list:
            lines = self._with_list(lines, moment)
        if not self.is_whole:
            rows, cols = self._shown_rows, self._shown_cols
            part = f"rows {rows[0]}-{rows[-1]}, columns {cols[0]}-{cols[-1]}"
            lines.append(f"Too large for the window: {part}"[: self._columns])
        caption = textwrap.wrap(moment.caption, self._columns)[:CAPTION_LINES]
        caption += [""] * (CAPTION_LINES - len(caption))
        return [*lines, self._status_line(moment), *caption]

    def _status_line(self, moment: Moment) -> str:
        name = self._timeline.name
        heading = self._timeline.list_heading(moment)
        line = " | ".join(filter(None, [name, heading, moment.counts]))
        return line if len(line) <= self._columns else f"{name} | {moment.counts}"[: self._columns]

    def _with_list(self, lines: list[str], moment: Moment) -> list[str]:
        height = min(max(len(lines), _MIN_LIST_LINES), self._max_rows)
        entries = self._timeline.list_entries(moment, height)
        blanks = [""] * (height - len(entries))
        is_stack = self._timeline.frontier.takes == "newest"
        entries = blanks + entries if is_stack else entries + blanks
        blank_line = " " * len(re.sub("\x1b.*?m", "", lines[0]))
        return [
            self._with_entry(line or blank_line, entry)
            for line, entry in zip_longest(lines, entries)
        ]

    def _with_entry(self, line: str, entry: str) -> str:
        return f"{line}  |{entry[: self._entry_width].center(self._entry_width)}|"

    def _maze_lines(self, moment: Moment) -> list[str]:
        style = self._style
        symbols = self._symbols(moment)
        visited = self._colored(style.explored, _GREY)
        by_mark = {
            OPEN: style.open,
            WALL: style.wall,
            EXPLORED: visited,
            VISITED_TWICE: visited,
            VISITED_OFTEN: visited,
            FOG: self._colored("?" * len(style.wall), _GREY),
        }
        rows = []
        for row in self._shown_rows:
            cells = (self._grid.cell(row, col) for col in self._shown_cols)
            rows.append([symbols.get(cell) or by_mark[moment.marks[cell]] for cell in cells])
        if style.frame is not None:
            edge = [style.frame] * (len(rows[0]) + 2)
            rows = [edge, *([style.frame, *row, style.frame] for row in rows), edge]
        return [style.separator.join(row) for row in rows]

    def _symbols(self, moment: Moment) -> dict[int, str]:
        """The symbol of each cell that shows more than its mark. Later ones cover earlier ones."""
        timeline = self._timeline
        style = self._style
        symbols: dict[int, str] = {}

        def put(cells: Iterable[int], symbol: str | None, color: str) -> None:
            if symbol:
                symbols.update(dict.fromkeys(cells, self._colored(symbol, color)))

        for cell, count in moment.visits.items():
            if count > 1:
                put([cell], str(count) if count < 10 ** len(style.wall) else "+", _CYAN)
        if not timeline.frontier.is_path:
            put(moment.waiting, "+", _CYAN)
        put(moment.path, style.path, _GREEN)
        portals = moves_of(timeline.maze).rules.portals
        put((exit_ for _, exit_ in portals if moment.marks[exit_] != FOG), "p", _MAGENTA)
        put((entrance for entrance, _ in portals if moment.marks[entrance] != FOG), "P", _MAGENTA)
        if timeline.shows_ends(moment):
            maze = timeline.maze
            put((self._grid.cell(*goal) for goal in maze.goals), style.goal, _YELLOW)
            put([self._grid.cell(*maze.start)] if maze.start else [], style.start, _YELLOW)
        for unit, goal in enumerate(timeline.unit_goals):
            put([goal], style.goal, _UNIT_COLORS[unit % len(_UNIT_COLORS)])
        for unit, (cell, heading) in enumerate(moment.sprites):
            if timeline.unit_goals:
                last_digits = str(unit)[-len(style.wall) :]
                put([cell], last_digits, _UNIT_COLORS[unit % len(_UNIT_COLORS)])
            else:
                put([cell], _HEADING_SYMBOLS[heading] if heading else "@", _RED)
        return symbols

    def _colored(self, symbol: str, color: str) -> str:
        symbol = symbol.ljust(len(self._style.wall))
        return f"\x1b[{color}m{symbol}\x1b[0m" if self._color else symbol


def _scrolled(shown: range, rat: int, count: int) -> range:
    """The rows or columns to show, moved just enough to keep a margin around the rat."""
    size = len(shown)
    margin = size // 4
    first = max(shown.start, rat + margin + 1 - size)
    first = max(min(first, rat - margin, count - size), 0)
    return range(first, first + size)
