"""Draw a stack or a queue on a slide. Needs Pillow.

A stack's box is open at the top, unless its size is fixed. A queue's box is open at both ends.
"""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import ImageDraw

from ratmaze.render.fonts import Font
from ratmaze.render.replay.timeline import Moment, Timeline
from ratmaze.render.theme import Theme

_MAX_ENTRIES = 30


class Box(NamedTuple):
    """A rectangle, in pixels."""

    left: int
    top: int
    right: int
    bottom: int

    def moved(self, across: int, down: int) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)


class Pen(NamedTuple):
    """What is needed to draw and write on a slide."""

    draw: ImageDraw.ImageDraw
    font: Font
    theme: Theme
    line_height: int

    def write(self, left: int, top: int, lines: Sequence[str]) -> None:
        for number, text in enumerate(lines, 1):
            baseline = top + (number - 0.1) * self.line_height
            self.font.write(self.draw, left, baseline, text, self.theme.wall)

    @property
    def line_width(self) -> int:
        return self.line_height // 10

    def line_across(self, box: Box, height: int) -> None:
        """A horizontal line across a box."""
        self.draw.line([(box.left, height), (box.right, height)], self.theme.wall, self.line_width)


def draw_list(pen: Pen, area: Box, timeline: Timeline, moment: Moment) -> None:
    line = pen.line_height
    line_width = pen.line_width
    capacity = timeline.capacity
    is_stack = timeline.frontier.takes == "newest"
    overflows = bool(moment.failed_cell) and capacity == len(moment.waiting)
    labels = timeline.list_labels
    pen.write(area.left, area.top - 2 * line_width, [timeline.list_heading(moment), labels.first])
    pen.write(area.left, area.bottom - line - 2 * line_width, [labels.last])

    # A fixed stack has a free line above its box, to show the push that overflows it.
    lines_above = 2 if capacity is None else 3
    box = area._replace(top=area.top + lines_above * line, bottom=area.bottom - line - line_width)
    max_entries = min((box.bottom - box.top - 2 * line_width) // line, _MAX_ENTRIES)
    if capacity is not None and capacity <= max_entries:
        box = box._replace(top=box.bottom - 2 * line_width - capacity * line)
        _draw_slots(pen, box)
    elif capacity is not None:  # there are too many slots to draw
        _draw_gauge(pen, box, len(moment.waiting) / capacity, overflows)
    for side in box.left, box.right:
        pen.draw.line([(side, box.top), (side, box.bottom)], pen.theme.wall, line_width)
    if is_stack:
        pen.line_across(box, box.bottom)

    entries = timeline.list_entries(moment, max_entries)
    top = box.bottom - line_width - len(entries) * line if is_stack else box.top
    for index, entry in enumerate(entries):
        _draw_entry(pen, box, top + index * line, entry, None if index else pen.theme.wall)
    if overflows:
        refused = timeline.position_text(moment.failed_cell)
        _draw_entry(pen, box, box.top - line - 2 * line_width, refused, pen.theme.rat)


def _draw_slots(pen: Pen, box: Box) -> None:
    for height in range(box.top + pen.line_width, box.bottom - pen.line_width, pen.line_height):
        ends = [(box.left, height), (box.right, height)]
        pen.draw.line(ends, pen.theme.explored, pen.line_width // 2)
    pen.line_across(box, box.top)


def _draw_gauge(pen: Pen, box: Box, fraction_used: float, overflows: bool) -> None:
    """A bar above the box that shows how full the stack is."""
    top = box.top - pen.line_height // 4
    filled_to = box.left + (box.right - box.left) * fraction_used
    color = pen.theme.rat if overflows else pen.theme.path
    pen.draw.rectangle((box.left, top, filled_to, box.top), color)
    pen.draw.rectangle((box.left, top, box.right, box.top), outline=pen.theme.wall)


def _draw_entry(pen: Pen, box: Box, top: int, text: str, background: str | None) -> None:
    bottom = top + pen.line_height
    gap = pen.line_height // 4
    if background:
        corners = box.left + gap, top + 1, box.right - gap, bottom - 1
        pen.draw.rounded_rectangle(corners, gap // 2, background)
    color = pen.theme.floor if background else pen.theme.wall
    left = (box.left + box.right - pen.font.width(text)) / 2
    pen.font.write(pen.draw, left, bottom - gap, text, color)
