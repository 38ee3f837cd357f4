"""The replay as HTML. Its look and its behaviour are in player.css and player.js."""

import json
from collections.abc import Iterator, Sequence

from ratmaze._core.ways import steps_for
from ratmaze.geometry import CLOCKWISE
from ratmaze.maze import grid_of
from ratmaze.render.scene import Stage
from ratmaze.render.vector import draw, escape
from ratmaze.solvers.trace import Trace, record_of

_MARKUP = """\
<div class="ratmaze-player" tabindex="0" role="group" aria-label="{label}" \
data-lm-suppress-shortcuts="true" data-replay="{replay}">
<style>{style}</style>{heading}
<div class="rm-view">
<div class="rm-maze">{maze}<canvas aria-hidden="true"></canvas></div>
<div class="rm-panel"><div class="rm-column">
<div class="rm-depth"></div>
<ol class="rm-stack" tabindex="0" aria-label="The stack, top first"></ol>
</div></div>
</div>
<div class="rm-event" role="status">This needs JavaScript; in Jupyter, trust the notebook.</div>
<div class="rm-controls">
<button type="button" class="rm-back" aria-label="Step back" title="Left arrow">Back</button>
<button type="button" class="rm-play" title="Space">Play</button>
<button type="button" class="rm-forward" aria-label="Step forward" title="Right arrow">Step</button>
<input type="range" class="rm-slider" aria-label="Event" min="0" max="{events}" value="0">
<label>Speed <select class="rm-speed" aria-label="Speed"></select></label>
</div>
</div>
<script>{script}</script>"""

_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
</head>
<body>
{fragment}
</body>
</html>
"""
_UNTITLED = "Depth-first search"


def page(fragment: str, title: str | None) -> str:
    return _PAGE.format(title=escape(title or _UNTITLED), fragment=fragment)


def fragment(stage: Stage, trace: Trace, title: str | None) -> str:
    from importlib.resources import files  # slow to import, and only needed here

    scene, theme = stage.scene([*stage.cost_shades(), stage.walls(), *stage.ends()]), stage.theme
    replay = {
        "start": stage.maze.start,
        "moves": "".join(_spelled(record_of(trace)[0], grid_of(stage.maze).width)),
        "ways": [direction.value for direction in CLOCKWISE],
        "size": scene.size,
        "cell": scene.cell,
        "margin": scene.margin,
        "pathWidth": stage.path_width,
        "radius": stage.radius,
        "colors": {"path": theme.path, "explored": theme.explored, "rat": theme.rat},
    }
    assets = files("ratmaze.render.replay")
    return _MARKUP.format(
        label=escape(title or _UNTITLED),
        heading=f'<div class="rm-title">{escape(title)}</div>' if title else "",
        replay=escape(json.dumps(replay)),
        maze=draw(scene, f"A maze of {scene.rows} by {scene.cols} cells"),
        events=len(trace),
        style=assets.joinpath("player.css").read_text("utf-8"),
        script=assets.joinpath("player.js").read_text("utf-8"),
    )


def _spelled(cells: Sequence[int], width: int) -> Iterator[str]:
    """Each event after the first: the number of a push's direction, or - for a pop."""
    digits = {step: str(way) for way, step in enumerate(steps_for(width))}
    stack = [cells[0]]
    for move in cells[1:]:
        if move < 0:
            stack.pop()
            yield "-"
        else:
            yield digits[move - stack[-1]]
            stack.append(move)
