"""Join the slides of a replay into a GIF. Needs Pillow."""

from collections.abc import Sequence
from itertools import combinations

from PIL import Image, ImageColor

from ratmaze.render.colors import blend
from ratmaze.render.raster import encode_image
from ratmaze.render.replay.board import FOG_COLOR, UNIT_COLORS, visit_fills
from ratmaze.render.replay.slides import Slides
from ratmaze.render.replay.timeline import Timeline, evenly_spaced
from ratmaze.render.theme import Theme

_MAX_FRAMES = 150
# Pillow holds every frame in memory, at a byte a pixel, so a large GIF gets fewer frames.
_MAX_PIXELS_IN_ALL_FRAMES = 500_000_000

# These are in milliseconds.
_TARGET_DURATION = 8000
_MIN_FRAME_DURATION = 70
_MAX_FRAME_DURATION = 400
_PAUSE_AT_END = 2500
_PAUSE_AT_FAILURE = 7000  # it takes longer to read what went wrong than to see a path


def as_gif(slides: Slides, timelines: Sequence[Timeline], theme: Theme) -> bytes:
    width, height = slides.size
    times = evenly_spaced(
        min(timeline.first_time for timeline in timelines),
        max(timeline.end for timeline in timelines),
        min(_MAX_FRAMES, _MAX_PIXELS_IN_ALL_FRAMES // (width * height)),
    )
    duration = max(_MIN_FRAME_DURATION, min(_TARGET_DURATION // len(times), _MAX_FRAME_DURATION))
    has_failure = any(timeline.failure for timeline in timelines)
    durations = [duration] * (len(times) - 1)
    durations.append(_PAUSE_AT_FAILURE if has_failure else _PAUSE_AT_END)
    palette = _palette(theme)
    frames = (
        slide.quantize(palette=palette, dither=Image.Dither.NONE) for slide in slides.at(times)
    )
    first = next(frames)
    return encode_image(
        first, "GIF", save_all=True, append_images=frames, duration=durations, loop=0
    )


def _rgb(color: str) -> bytes:
    return bytes(ImageColor.getrgb(color))


def _blends(one: bytes, other: bytes, steps: int) -> list[bytes]:
    return [blend(one, other, step / steps) for step in range(steps + 1)]


def _palette(theme: Theme) -> Image.Image:
    """Blends of the theme's colours. With one palette for all, a frame stores only what changed."""
    roles = "floor", "wall", "costs", "path", "explored", "start", "goal", "rat", "portal"
    rgb = {role: _rgb(getattr(theme, role)) for role in roles}
    floor = rgb["floor"]
    # Letters and the shades of costs need finer blends than the edges of shapes do.
    colors = _blends(floor, rgb["wall"], 12) + _blends(floor, rgb["costs"], 12)
    for one, other in combinations(rgb.values(), 2):
        colors += _blends(one, other, 4)
    for fill in visit_fills(theme, on_terrain=False).values():
        colors += _blends(blend(floor, _rgb(fill.color), fill.opacity), rgb["wall"], 4)
    for color in FOG_COLOR, *UNIT_COLORS:
        colors += _blends(floor, _rgb(color), 4)
    colors.append(_rgb("white"))  # the numbers of a crowd's units
    palette = Image.new("P", (1, 1))
    palette.putpalette(b"".join(dict.fromkeys(colors)))
    return palette
