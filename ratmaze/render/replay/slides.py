"""A replay as pictures: each timeline with its frontier and its caption. Needs Pillow."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs
from PIL import Image, ImageDraw

from ratmaze.errors import MazeValueError
from ratmaze.render.fonts import Font, FontFile, default_font_for, wrapped
from ratmaze.render.maze_layout import MazeLayout
from ratmaze.render.raster import encode_image, paint
from ratmaze.render.replay.board import Board
from ratmaze.render.replay.key import key
from ratmaze.render.replay.slide_list import Box, Pen, draw_list
from ratmaze.render.replay.timeline import Moment, Timeline
from ratmaze.render.shapes import Scene

_FONT_SIZE = 0.7  # as a fraction of the height of a line
# These are in pixels, before any zoom.
_LINE_HEIGHT = 20
_MAX_MAZE_SIDE_IN_A_ROW = 480
_MAX_ROW_WIDTH = 1500
_MIN_SMOOTHED_CELL = 7
_MAX_SIDE = 65_535  # the most that a GIF can store
# In a picture that is larger than either of these, the text is enlarged in proportion.
_MAX_UNZOOMED_SIDE = 520  # the geometric mean of the maze's width and height
_MAX_UNZOOMED_CELL = 60
# These are in lines.
_MIN_LIST_WIDTH = 7
_MIN_LIST_HEIGHT = 12
_MIN_PANEL_WIDTH = 20
_MAX_TITLE_LINES = 3
_MAX_CAPTION_LINES = 8


class _HeaderItem(NamedTuple):
    """A line of the title or an entry of the key, and where it goes."""

    left: int
    line: int
    text: str
    sample: Scene | None = None


class Slides:
    """Lays the timelines out in rows of equal panels, and draws them at any times.

    A panel has the timeline's name, then the maze with the list to its right, and then the counts
    and the caption. The title and the key go above the panels.

    :raises MazeValueError: If a slide would have more than `max_pixels`.
    """

    def __init__(
        self,
        layouts: Sequence[MazeLayout],
        timelines: Sequence[Timeline],
        title: str,
        font: FontFile | None,
        max_pixels: int,
    ) -> None:
        self._layouts = [_shrunk(layout) for layout in layouts] if len(layouts) > 1 else layouts
        self._timelines = timelines
        self._title = title
        layout = self._layouts[0]  # they all have the same size and theme
        self._theme = layout.theme
        mean_side = layout.cell * math.sqrt(layout.rows * layout.cols)
        self._zoom = max(mean_side / _MAX_UNZOOMED_SIDE, layout.cell / _MAX_UNZOOMED_CELL, 1)
        self._line_height = round(_LINE_HEIGHT * self._zoom)
        self._padding = self._line_height // 2
        # The maze alone is checked first, since Pillow cannot open a font of a huge size.
        _check_size(layout.scene([]).size, max_pixels)
        if font is None:
            font = default_font_for(title + "".join(timeline.name for timeline in timelines))
        self._font = Font(round(_FONT_SIZE * self._line_height), font)
        self._lay_out()
        _check_size(self.size, max_pixels)

    def _lay_out(self) -> None:
        self._lay_out_panel()
        max_columns = max(self._zoom * _MAX_ROW_WIDTH // self._panel_width, 1)
        rows = math.ceil(len(self._timelines) / max_columns)
        self._columns = math.ceil(len(self._timelines) / rows)
        width = self._columns * self._panel_width
        self._header = self._lay_out_header(width - self._line_height)
        self._header_height = 0
        if self._header:
            self._header_height = (self._header[-1].line + 1) * self._line_height + self._padding
        self.size = width, self._header_height + rows * self._panel_height

    def _lay_out_panel(self) -> None:
        line = self._line_height
        timelines = self._timelines
        maze_width, maze_height = self._layouts[0].scene([]).size
        top = line + self._padding
        list_left = maze_width + line
        width = list_left
        list_right = list_left
        bottom = top + maze_height
        if any(timeline.frontier.name for timeline in timelines):
            widest = self._font.width("0" * max(each.max_entry_length for each in timelines))
            list_right += max(_MIN_LIST_WIDTH * line, round(widest) + self._padding)
            width = list_right + line
            bottom = max(bottom, top + _MIN_LIST_HEIGHT * line)
        self._list_box = Box(list_left, top, list_right, bottom)
        self._panel_width = max(width, _MIN_PANEL_WIDTH * line)
        caption_lines = max(2, *(len(self._wrapped(each.longest_caption)) for each in timelines))
        self._panel_height = bottom + (1 + caption_lines) * line + self._padding

    def _lay_out_header(self, width: int) -> list[_HeaderItem]:
        """The lines of the title, and then the entries of the key, which wrap like words."""
        measure = self._font.width
        title = wrapped(self._title, width, measure, _MAX_TITLE_LINES)
        if (stride := self._layouts[0].stride) > 1:
            title.append(f"Overview: 1 row and column in {stride}")
        items = [_HeaderItem(0, line, text) for line, text in enumerate(title)]
        left = 0
        line = len(title)
        for text, sample in key(
            self._timelines, self._theme, round(_FONT_SIZE * self._line_height)
        ):
            indent = self._indent(sample)
            if left and left + indent + measure(text) > width:
                left = 0
                line += 1
            first, *others = wrapped(text, width - indent, measure, _MAX_CAPTION_LINES)
            items.append(_HeaderItem(left, line, first, sample))
            for other in others:
                line += 1
                items.append(_HeaderItem(indent, line, other))
            left += indent + round(measure(text)) + self._line_height
        return items

    def _indent(self, sample: Scene | None) -> int:
        return sample.size[0] + self._padding // 2 if sample else 0

    def check_font(self) -> None:
        """Raise an error if the font cannot draw the user's words."""
        self._font.check_text("the title", self._title)
        for timeline in self._timelines:
            self._font.check_text("a heading", timeline.name)

    def png(self, time: int) -> bytes:
        return encode_image(next(self.at([time])), "PNG")

    def at(self, times: Sequence[int]) -> Iterator[Image.Image]:
        """The slide at each of some increasing times. Each is drawn over the one before."""
        slide = Image.new("RGB", self.size, self._theme.floor)
        pen = Pen(ImageDraw.Draw(slide), self._font, self._theme, self._line_height)
        for item in self._header:
            left, top = (
                self._padding + item.left,
                self._padding // 2 + item.line * self._line_height,
            )
            if item.sample:
                slide.paste(paint(item.sample), (left, top + self._line_height // 4))
            pen.write(left + self._indent(item.sample), top, [item.text])

        boards = list(map(Board, self._layouts, self._timelines))
        drawn_times = [-1] * len(boards)
        for moments in zip(*(each.moments(times) for each in self._timelines), strict=True):
            for index, moment in enumerate(moments):
                if moment.time != drawn_times[index]:  # a timeline that is over stays as it is
                    self._draw_panel(slide, pen, index, boards[index].scene(moment), moment)
                    drawn_times[index] = moment.time
            yield slide

    def _draw_panel(
        self, slide: Image.Image, pen: Pen, index: int, scene: Scene, moment: Moment
    ) -> None:
        timeline = self._timelines[index]
        row, column = divmod(index, self._columns)
        left = column * self._panel_width
        top = self._header_height + row * self._panel_height
        box = self._list_box.moved(left, top)
        slide.paste(
            self._theme.floor, (left, top, left + self._panel_width, top + self._panel_height)
        )
        left += self._padding
        pen.write(left, top, self._wrapped(timeline.name, 1))
        slide.paste(paint(scene, smooth=scene.cell >= _MIN_SMOOTHED_CELL), (left, box.top))
        if timeline.frontier.name:
            draw_list(pen, box, timeline, moment)
        pen.write(left, box.bottom, [moment.counts, *self._wrapped(moment.caption)])

    def _wrapped(self, text: str, max_lines: int = _MAX_CAPTION_LINES) -> list[str]:
        return wrapped(text, self._panel_width - self._line_height, self._font.width, max_lines)


def _shrunk(layout: MazeLayout) -> MazeLayout:
    """The layout at a size that suits a row of panels, unless the theme sets the size."""
    if layout.theme.cell_size:
        return layout
    cell = max(_MAX_MAZE_SIDE_IN_A_ROW // max(layout.rows, layout.cols), 1)
    return attrs.evolve(layout, cell=min(cell, layout.cell))


def _check_size(size: tuple[int, int], max_pixels: int) -> None:
    width, height = size
    if width * height > max_pixels or max(size) > _MAX_SIDE:
        raise MazeValueError(
            f"a picture of at least {width} x {height} pixels is past the limit of {max_pixels:,} "
            f"in all, or {_MAX_SIDE:,} a side; use a smaller Theme.cell_size, which the command "
            "calls --scale, or show fewer replays side by side"
        )
