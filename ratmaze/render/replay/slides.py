"""A replay as a slide or a GIF: each search with its frontier and its words. Needs Pillow."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

import attrs
from PIL import Image, ImageColor, ImageDraw

from ratmaze.render.colors import blend
from ratmaze.render.lettering import FontFile, Lettering, usual_font, wrapped
from ratmaze.render.raster import encoded, paint
from ratmaze.render.replay.backdrop import Backdrop, key
from ratmaze.render.replay.timeline import Moment, Timeline, spread
from ratmaze.render.stage import WASH, Stage
from ratmaze.render.theme import Theme

_LINE, _TEXT = 20, 0.7  # pixels before any zoom, and the size of the text in lines
_LEAST_LIST_WIDTH, _LEAST_HEIGHT, _LEAST_WIDTH = 7, 10, 20  # in lines
_MOST_TITLE_LINES, _MOST_CAPTION_LINES, _MOST_LISTED = 3, 8, 30
_SIDE_BY_SIDE_PIXELS, _WIDEST_ROW = 480, 1500
# Lettering grows with a picture whose mean side, or whose cell, has more pixels than these.
_USUAL_SIDE, _USUAL_CELL = 520, 60
_MOST_FRAMES = 150


class Slides:
    """Lays the searches out in rows of equal panels, and draws them at any times."""

    def __init__(
        self, stage: Stage, timelines: Sequence[Timeline], title: str, font: FontFile | None
    ) -> None:
        if len(timelines) > 1 and not stage.theme.cell_size:
            cell = max(_SIDE_BY_SIDE_PIXELS // max(stage.rows, stage.cols), 1)
            stage = attrs.evolve(stage, cell=min(cell, stage.cell))
        self._stage, self._theme, self._backdrop = stage, stage.theme, Backdrop(stage)
        self._timelines, self._title = timelines, title
        side = stage.cell * math.sqrt(stage.rows * stage.cols)
        zoom = max(side / _USUAL_SIDE, stage.cell / _USUAL_CELL, 1)
        if font is None:
            font = usual_font(title + "".join(each.name for each in timelines))
        self._line = line = round(_LINE * zoom)
        self._pad, self._lettering = line // 2, Lettering(round(_TEXT * line), font)
        across, down = stage.scene([]).size
        widest = self._lettering.width("0" * max(each.widest_entry for each in timelines))
        self._left = across + line
        self._right = self._left + max(_LEAST_LIST_WIDTH * line, round(widest) + self._pad)
        self._floor = line + self._pad + max(down, _LEAST_HEIGHT * line)
        self._width = max(self._right + line, _LEAST_WIDTH * line)
        lines = max(2, *(len(self._wrapped(each.longest_caption)) for each in timelines))
        self._height = self._floor + (1 + lines) * line + self._pad
        self._rows = math.ceil(len(timelines) / max(zoom * _WIDEST_ROW // self._width, 1))

    def checked(self) -> "Slides":
        """These slides; an error if the font cannot draw the user's words."""
        self._lettering.checked("the title", self._title)
        for timeline in self._timelines:
            self._lettering.checked("a solver's heading", timeline.name)
        return self

    def png(self, time: int) -> bytes:
        return encoded(next(self._at([time])), "PNG")

    def gif(self, end: int) -> bytes:
        palette, slides = _palette(self._theme), self._at(spread(end, _MOST_FRAMES))
        first, *others = (x.quantize(palette=palette, dither=Image.Dither.NONE) for x in slides)
        pace = max(70, min(8000 // (1 + len(others)), 400))
        # It takes longer to read what went wrong than to see a path.
        rest = 7000 if any(timeline.failure for timeline in self._timelines) else 2500
        durations = [pace] * len(others) + [rest]
        return encoded(
            first, "GIF", save_all=True, append_images=others, duration=durations, loop=0
        )

    def _at(self, times: Sequence[int]) -> Iterator[Image.Image]:
        columns = math.ceil(len(self._timelines) / self._rows)
        width, height = columns * self._width, self._rows * self._height
        room, sentences = width - self._line, " ".join(key(self._stage.maze).values())
        heading = wrapped(self._title, room, self._lettering.width, _MOST_TITLE_LINES)
        heading += wrapped(sentences, room, self._lettering.width, _MOST_CAPTION_LINES)
        top = len(heading) * self._line + self._pad * bool(heading)
        slide = Image.new("RGB", (width, top + height), self._theme.floor)
        self._write(ImageDraw.Draw(slide), self._pad, self._pad // 2, heading)
        for panels in zip(*(self._panels(each, times) for each in self._timelines), strict=True):
            for index, panel in enumerate(panels):
                row, column = divmod(index, columns)
                slide.paste(panel, (column * self._width, top + row * self._height))
            yield slide

    def _panels(self, timeline: Timeline, times: Sequence[int]) -> Iterator[Image.Image]:
        blank = panel = Image.new("RGB", (self._width, self._height), self._theme.floor)
        name, pad = self._wrapped(timeline.name, 1), self._pad
        self._write(ImageDraw.Draw(blank), pad, 0, name)
        # A search that is over has its last panel drawn once, and shown again while others run.
        running = [time for time in times if time < timeline.end]
        for moment in timeline.moments([*running, timeline.end][: len(times)]):
            draw = ImageDraw.Draw(panel := blank.copy())
            scene = self._backdrop.scene(timeline, moment)
            panel.paste(paint(scene, smooth=self._stage.cell > 6), (pad, self._line + pad))
            if moment.heading:
                self._list(draw, timeline, moment)
            self._write(draw, pad, self._floor, [moment.counts, *self._wrapped(moment.caption)])
            yield panel
        yield from [panel] * (len(times) - len(running) - 1)

    def _list(self, draw: ImageDraw.ImageDraw, timeline: Timeline, moment: Moment) -> None:
        """A stack stands in a cup, which has a lid if it is fixed. A queue is a pipe."""
        theme, capacity, line = self._theme, timeline.capacity, self._line
        is_stack, stroke = timeline.frontier.takes == "newest", line // 10
        left, right, floor = self._left, self._right, self._floor - 2 * stroke
        heading = [moment.heading, *[timeline.frontier.order] * bool(timeline.scores)]
        rim = self._pad + line * (1 + len(heading) + (capacity is not None))
        self._write(draw, left, line + self._pad - 2 * stroke, heading)
        room = min((floor - rim - 2 * stroke) // line, _MOST_LISTED)
        labels = timeline.listing(moment, room)
        overflows = moment.failed and capacity == len(moment.waiting)
        if capacity is not None and capacity <= room:
            rim = floor - 2 * stroke - capacity * line
            for level in range(rim + stroke, floor - stroke, line):
                draw.line([(left, level), (right, level)], theme.explored, stroke // 2)
            draw.line([(left, rim), (right, rim)], theme.wall, stroke)
        elif capacity is not None:  # too many slots to draw, so a gauge stands for them
            full, top = left + (right - left) * len(moment.waiting) / capacity, rim - line // 4
            draw.rectangle((left, top, full, rim), theme.rat if overflows else theme.path)
            draw.rectangle((left, top, right, rim), outline=theme.wall)
        for side in left, right:
            draw.line([(side, rim), (side, floor)], theme.wall, stroke)
        if is_stack:
            draw.line([(left, floor), (right, floor)], theme.wall, stroke)
        first = floor - stroke - len(labels) * line if is_stack else rim
        for index, label in enumerate(labels):
            self._entry(draw, first + index * line, label, None if index else theme.wall)
        if overflows:
            self._entry(draw, rim - line - 2 * stroke, timeline.place(moment.failed), theme.rat)

    def _entry(self, draw: ImageDraw.ImageDraw, top: int, label: str, fill: str | None) -> None:
        left, right, bottom, gap = self._left, self._right, top + self._line, self._line // 4
        if fill:
            draw.rounded_rectangle((left + gap, top + 1, right - gap, bottom - 1), gap // 2, fill)
        color = self._theme.floor if fill else self._theme.wall
        start = (left + right - self._lettering.width(label)) / 2
        self._lettering.write(draw, start, bottom - gap, label, color)

    def _wrapped(self, text: str, most: int = _MOST_CAPTION_LINES) -> list[str]:
        return wrapped(text, self._width - self._line, self._lettering.width, most)

    def _write(self, draw: ImageDraw.ImageDraw, left: int, top: int, lines: list[str]) -> None:
        for number, text in enumerate(lines, 1):
            baseline = top + (number - 0.1) * self._line
            self._lettering.write(draw, left, baseline, text, self._theme.wall)


def _palette(theme: Theme) -> Image.Image:
    """Blends of the theme's colours. With one palette, a frame stores only what has changed."""
    roles = "floor", "wall", "costs", "path", "explored", "start", "goal", "rat", "portal"
    colors = {role: bytes(ImageColor.getrgb(getattr(theme, role))) for role in roles}
    # Letters and the shades of costs, taken or not, need finer blends than edges do.
    cheap, dear = (blend(colors[role], colors["rat"], WASH) for role in ("explored", "costs"))
    fine = [(colors["floor"], colors["wall"]), (colors["floor"], colors["costs"]), (cheap, dear)]
    blends = dict.fromkeys(
        blend(one, other, part / parts)
        for pairs, parts in [(fine, 12), (list(combinations(colors.values(), 2)), 4)]
        for one, other in pairs
        for part in range(parts + 1)
    )
    palette = Image.new("P", (1, 1))
    palette.putpalette(b"".join(blends))
    return palette
