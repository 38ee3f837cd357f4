"""The replay as a GIF. Needs Pillow."""

import io
from collections.abc import Iterator
from itertools import combinations

from PIL import Image, ImageColor, ImageDraw, ImageFont

from ratmaze._core.grid import EXPLORED
from ratmaze.cells import position_of, positions_of
from ratmaze.maze import grid_of
from ratmaze.render.raster import paint
from ratmaze.render.scene import Stage
from ratmaze.render.theme import Theme
from ratmaze.solvers.trace import Trace, record_of

MOST_CELLS = 410 * 410
MOST_FRAMES = 150
_PANEL, _LINE, _LEAST_HEIGHT = 170, 20, 220


def film(stage: Stage, trace: Trace, title: str | None) -> bytes:
    below, above = stage.cost_shades(), [stage.walls()]
    frames, palette = [], _palette(stage.theme)
    for marks, stack, event in _moments(stage, trace):
        rat = stage.markers(
            "rat", positions_of(stack[-1:], grid_of(stage.maze).width), stage.theme.rat
        )
        shapes = [*below, stage.explored(marks), *above, *stage.route(stack), *stage.ends(), rat]
        maze = paint(stage.scene(shapes), smooth=stage.cell > 6)
        frame = _with_stack(maze, stage, stack, event, title)
        frames.append(frame.quantize(palette=palette, dither=Image.Dither.NONE))
    pace = max(70, min(8000 // len(frames), 400))
    frames[0].save(
        stream := io.BytesIO(),
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=[pace] * (len(frames) - 1) + [2500],
        loop=0,
    )
    return stream.getvalue()


def _palette(theme: Theme) -> Image.Image:
    """Blends of the theme's colours. With one palette, a frame stores only what has changed."""
    names = (theme.floor, theme.wall, theme.path, theme.explored, theme.start, theme.goal)
    colors = list(map(ImageColor.getrgb, (*names, theme.rat, theme.costs)))
    blends = {
        bytes(round(a + (b - a) * quarters / 4) for a, b in zip(one, other, strict=True)): None
        for one, other in combinations(colors, 2)
        for quarters in range(5)
    }
    palette = Image.new("P", (1, 1))
    palette.putpalette(b"".join(blends))
    return palette


def _moments(stage: Stage, trace: Trace) -> Iterator[tuple[bytearray, list[int], str]]:
    """The dead ends, the stack and the last event, at evenly spaced events from first to last."""
    shown = {index * (len(trace) - 1) // (MOST_FRAMES - 1) for index in range(MOST_FRAMES)}
    marks, stack = bytearray(grid_of(stage.maze).cells), []
    for index, move in enumerate(record_of(trace)[0]):
        if move > 0:
            stack.append(move)
        else:
            marks[stack.pop()] = EXPLORED
        if index in shown:
            action, position, _ = trace[index]
            yield marks, stack, f"{action} {tuple(position)}"


def _with_stack(
    maze: Image.Image, stage: Stage, stack: list[int], event: str, title: str | None
) -> Image.Image:
    theme, font = stage.theme, ImageFont.load_default(14)
    top = 28 if title else 0
    size = maze.width + _PANEL, top + max(maze.height, _LEAST_HEIGHT)
    frame = Image.new("RGB", size, theme.floor)
    frame.paste(maze, (0, top))
    draw = ImageDraw.Draw(frame)
    draw.text((8, 7), " ".join((title or "").split())[:200], theme.wall, font)
    left, right, floor = maze.width + 12, size[0] - 12, size[1] - 10
    draw.text((left, top + 6), event, theme.wall, font)
    draw.text((left, top + 6 + _LINE), f"Stack: {len(stack):,}", theme.wall, font)
    rim = top + 12 + 2 * _LINE
    draw.line([(left, rim), (left, floor), (right, floor), (right, rim)], theme.wall, 2)

    room = min((floor - rim) // _LINE, 30)
    hidden = len(stack) - room + 1 if len(stack) > room else 0
    labels = [f"{hidden:,} more"] if hidden else []
    labels += [str(tuple(position_of(cell, grid_of(stage.maze).width))) for cell in stack[hidden:]]
    for level, label in enumerate(labels, 1):
        y, on_top = floor - 2 - level * _LINE, level == len(labels)
        if on_top:
            draw.rounded_rectangle((left + 5, y + 1, right - 4, y + _LINE - 1), 3, theme.wall)
        color = theme.floor if on_top else theme.wall
        draw.text(((left + right) / 2, y + _LINE / 2), label, color, font, anchor="mm")
    return frame
