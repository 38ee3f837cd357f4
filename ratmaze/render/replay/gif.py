"""The replay as a GIF, or one frame of it as a PNG. Needs Pillow."""

import io
from collections.abc import Sequence
from itertools import combinations

from PIL import Image, ImageColor

from ratmaze.render.replay.slides import Frames
from ratmaze.render.replay.timeline import Timeline, spread
from ratmaze.render.stage import WASH
from ratmaze.render.theme import Theme

MOST_FRAMES = 150


def film(drawing: Frames, timelines: Sequence[Timeline], theme: Theme) -> bytes:
    palette = _palette(theme)
    times = spread(max(timeline.end for timeline in timelines), MOST_FRAMES)
    frames = [x.quantize(palette=palette, dither=Image.Dither.NONE) for x in drawing.at(times)]
    pace = max(70, min(8000 // len(frames), 400))
    # It takes longer to read what went wrong than to see a path.
    rest = 7000 if any(timeline.failure for timeline in timelines) else 2500
    frames[0].save(
        stream := io.BytesIO(),
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=[pace] * (len(frames) - 1) + [rest],
        loop=0,
    )
    return stream.getvalue()


def slide(drawing: Frames, time: int) -> bytes:
    [frame] = drawing.at([time])
    frame.save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


def _palette(theme: Theme) -> Image.Image:
    """Blends of the theme's colours. With one palette, a frame stores only what has changed."""
    roles = "floor", "wall", "costs", "path", "explored", "start", "goal", "rat", "portal"
    colors = {role: bytes(ImageColor.getrgb(getattr(theme, role))) for role in roles}
    # Letters and the shades of costs, taken or not, need finer blends than edges do.
    cheap, dear = (_blend(colors[role], colors["rat"], WASH) for role in ("explored", "costs"))
    fine = [(colors["floor"], colors["wall"]), (colors["floor"], colors["costs"]), (cheap, dear)]
    blends = dict.fromkeys(
        _blend(one, other, part / parts)
        for pairs, parts in [(fine, 12), (list(combinations(colors.values(), 2)), 4)]
        for one, other in pairs
        for part in range(parts + 1)
    )
    palette = Image.new("P", (1, 1))
    palette.putpalette(b"".join(blends))
    return palette


def _blend(one: bytes, other: bytes, share: float) -> bytes:
    return bytes(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
