"""The frames of a GIF: each search with its name, its frontier and its counts. Needs Pillow."""

import os
from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw

from ratmaze.render.raster import paint
from ratmaze.render.replay.lettering import Lettering
from ratmaze.render.replay.still import Backdrop, shared, tiled
from ratmaze.render.replay.timeline import Moment, Timeline
from ratmaze.render.scene import Stage

_LINE, _PAD, _LIST_WIDTH, _LEAST_HEIGHT, _LEAST_WIDTH = 20, 10, 150, 200, 400
_MOST_TITLE_LINES, _MOST_CAPTION_LINES, _MOST_LISTED = 3, 8, 30
# Rows and columns are numbered where cells are this large, with this much room for each digit.
_LEAST_NUMBERED_CELL, _DIGIT_WIDTH, _GUTTER = 9, 7, 16


class Frames:
    """Lays the searches out, and draws them at any times."""

    def __init__(
        self,
        stage: Stage,
        timelines: Sequence[Timeline],
        title: str | None,
        font: str | os.PathLike[str] | None,
    ) -> None:
        self._stage = stage = shared(stage, timelines)
        self._timelines, self._title, self._theme = timelines, title or "", stage.theme
        self._backdrop, self.lettering = Backdrop.of(stage), Lettering(14, font)
        self._is_numbered = stage.cell >= _LEAST_NUMBERED_CELL and stage.stride == 1
        gutter, (across, down) = _GUTTER * self._is_numbered, stage.scene([]).size
        self._maze_corner = _PAD + gutter, _LINE + _PAD + gutter // 2
        self._list_left = self._maze_corner[0] + across + _PAD
        self._floor = self._maze_corner[1] + max(down, _LEAST_HEIGHT)
        self._width = max(self._list_left + _LIST_WIDTH, _LEAST_WIDTH)
        lines = max(2, *(len(self._caption(timeline.last_caption)) for timeline in timelines))
        self._height = self._floor + (1 + lines) * _LINE + _PAD

    def at(self, times: Sequence[int]) -> Iterator[Image.Image]:
        corners, width, height = tiled(len(self._timelines), self._width, self._height)
        title = self.lettering.wrapped(self._title, width - 2 * _PAD, _MOST_TITLE_LINES)
        top = len(title) * _LINE + _PAD * bool(title)
        frame = Image.new("RGB", (width, top + height), self._theme.floor)
        self._write(ImageDraw.Draw(frame), _PAD, _PAD // 2, title)
        for panels in zip(*(self._panels(each, times) for each in self._timelines), strict=True):
            for panel, (left, down) in zip(panels, corners, strict=True):
                frame.paste(panel, (left, top + down))
            yield frame

    def _panels(self, timeline: Timeline, times: Sequence[int]) -> Iterator[Image.Image]:
        blank = panel = Image.new("RGB", (self._width, self._height), self._theme.floor)
        name = self.lettering.wrapped(timeline.name, self._width - 2 * _PAD, 1)
        self._write(ImageDraw.Draw(blank), _PAD, 0, name)
        numbers = self._numbers()
        # A search that is over has its last panel drawn once, and shown again while others run.
        running = [time for time in times if time < timeline.end]
        for moment in timeline.moments([*running, timeline.end][: len(times)]):
            draw = ImageDraw.Draw(panel := blank.copy())
            scene = self._backdrop.scene(timeline, moment)
            panel.paste(paint(scene, smooth=self._stage.cell > 6), self._maze_corner)
            for corner, mask in numbers:
                panel.paste(self._theme.wall, corner, mask)
            if moment.heading:
                self._list(draw, timeline, moment)
            self._write(draw, _PAD, self._floor, [moment.counts, *self._caption(moment.caption)])
            yield panel
        yield from [panel] * (len(times) - len(running) - 1)

    def _numbers(self) -> list[tuple[tuple[int, int], Image.Image]]:
        """The numbers of the rows and those of the columns, each as a corner and a narrow mask."""
        if not self._is_numbered:
            return []
        mask, stage = Image.new("L", (self._list_left, self._floor)), self._stage
        draw, small, margin = ImageDraw.Draw(mask), Lettering(10, None), stage.scene([]).margin
        left, top = (corner + margin for corner in self._maze_corner)
        room = _DIGIT_WIDTH * len(str(max(stage.rows, stage.cols) - 1)) + 2
        every = next(step for step in (1, 2, 5, 10) if step * stage.cell >= room)
        for row in range(0, stage.rows, every):
            middle = top + (row + 0.5) * stage.cell
            small.write(draw, left - 4 - small.width(str(row)), middle + 4, str(row), "#bbb")
        for col in range(0, stage.cols, every):
            middle = left + (col + 0.5) * stage.cell
            small.write(draw, middle - small.width(str(col)) / 2, top - 4, str(col), "#bbb")
        strips = (0, top, left, mask.height), (0, 0, mask.width, top)
        return [(strip[:2], mask.crop(strip)) for strip in strips]

    def _list(self, draw: ImageDraw.ImageDraw, timeline: Timeline, moment: Moment) -> None:
        """A stack stands in a cup, which has a lid if it is fixed. A queue is a pipe."""
        theme, capacity = self._theme, timeline.capacity
        is_stack = timeline.frontier.takes == "newest"
        left, right = self._list_left, self._list_left + _LIST_WIDTH - 2 * _PAD
        rim, floor = _LINE + _PAD + _LINE * (1 + (capacity is not None)), self._floor - 4
        self._write(draw, left, _LINE + _PAD - 4, [moment.heading])
        room = min((floor - rim - 4) // _LINE, _MOST_LISTED)
        labels = timeline.listing(moment, room)
        overflows = moment.failed and capacity == len(moment.waiting)
        if capacity is not None and capacity <= room:
            rim = floor - 4 - capacity * _LINE
            for level in range(rim + 2, floor - 2, _LINE):
                draw.line([(left, level), (right, level)], theme.explored)
            draw.line([(left, rim), (right, rim)], theme.wall, 2)
        elif capacity is not None:  # too many slots to draw, so a gauge stands for them
            full = left + (right - left) * len(moment.waiting) / capacity
            draw.rectangle((left, rim - 5, full, rim), theme.rat if overflows else theme.path)
            draw.rectangle((left, rim - 5, right, rim), outline=theme.wall)
        for side in left, right:
            draw.line([(side, rim), (side, floor)], theme.wall, 2)
        if is_stack:
            draw.line([(left, floor), (right, floor)], theme.wall, 2)
        first = floor - 2 - len(labels) * _LINE if is_stack else rim
        for index, label in enumerate(labels):
            self._entry(draw, first + index * _LINE, label, None if index else theme.wall)
        if overflows:
            self._entry(draw, rim - _LINE - 4, timeline.place(moment.failed), theme.rat)

    def _entry(self, draw: ImageDraw.ImageDraw, top: int, label: str, fill: str | None) -> None:
        left, right = self._list_left, self._list_left + _LIST_WIDTH - 2 * _PAD
        if fill:
            draw.rounded_rectangle((left + 5, top + 1, right - 4, top + _LINE - 1), 3, fill)
        color = self._theme.floor if fill else self._theme.wall
        start = (left + right - self.lettering.width(label)) / 2
        self.lettering.write(draw, start, top + _LINE - 5, label, color)

    def _caption(self, text: str) -> list[str]:
        return self.lettering.wrapped(text, self._width - 2 * _PAD, _MOST_CAPTION_LINES)

    def _write(self, draw: ImageDraw.ImageDraw, left: int, top: int, lines: list[str]) -> None:
        for number, line in enumerate(lines, 1):
            self.lettering.write(draw, left, top + number * _LINE - 2, line, self._theme.wall)
