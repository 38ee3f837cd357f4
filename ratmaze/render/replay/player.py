"""The replay as HTML. Its look and its behaviour are in player.css and player.js.

The script builds the player in a shadow root, out of reach of the styles and scripts of the page
around it. What the markup itself holds is shown only where the script does not run.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from ratmaze._core.moves import Moves
from ratmaze._core.routes import pieces
from ratmaze._core.ways import steps_for
from ratmaze.maze import grid_of, moves_of
from ratmaze.render.characters import STYLES
from ratmaze.render.replay.screen import Screen
from ratmaze.render.replay.still import waiting_dot
from ratmaze.render.replay.timeline import Timeline
from ratmaze.render.scene import Stage
from ratmaze.render.shapes import Shape
from ratmaze.render.vector import draw, escape
from ratmaze.solvers.frontiers import UNKNOWN

_PLAYER = """\
<div class="ratmaze-player" tabindex="0" role="group" aria-label="{label}" \
data-lm-suppress-shortcuts="true" data-searches="{replay}">{fallback}</div>"""

# A sanitiser may turn a script into text, but it drops an attribute that it does not know. So the
# code travels in one, and the few lines that run it have the classes that Jupyter's pages hide.
_LOADER = """\
<div hidden class="hidden lm-Widget lm-mod-hidden" data-ratmaze-script="{script}"><script>\
document.querySelectorAll("[data-ratmaze-script]").forEach(function (holder) {{
  const text = holder.dataset.ratmazeScript;
  delete holder.dataset.ratmazeScript;
  holder.append(Object.assign(document.createElement("script"), {{ text }}));
}});</script></div>"""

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
{player}
<script>{script}</script>
</body>
</html>
"""
# In Jupyter's pages, it is this class that makes the letters equally wide.
_STILL = '<div class="jp-RenderedText"><pre>{}</pre></div>'
_STILL_COLUMNS, _STILL_LINES = 130, 50


def page(stage: Stage, timelines: Sequence[Timeline], title: str | None) -> str:
    player = _player(stage, timelines, title, "This replay needs JavaScript.", owns_page=True)
    return _PAGE.format(title=_label(timelines, title), player=player, script=_asset("player.js"))


def fragment(stage: Stage, timelines: Sequence[Timeline], title: str | None) -> str:
    """A player for a page that has other things on it, and may not let it run."""
    lines = [title, ""] if title else []
    for timeline in timelines:
        screen = Screen(timeline, STYLES["blocks"], False, _STILL_COLUMNS, _STILL_LINES)
        lines += [*screen.lines(timeline.last_moment()), ""]
    lines.append("To play this replay, allow JavaScript; in Jupyter, trust the notebook.")
    # Text is the one kind of picture that every sanitiser lets through.
    still = escape("\n".join(lines))
    player = _player(stage, timelines, title, _STILL.format(still), owns_page=False)
    return player + _LOADER.format(script=escape(_asset("player.js")))


def _label(timelines: Sequence[Timeline], title: str | None) -> str:
    return escape(title or ", ".join(timeline.name for timeline in timelines))


def _asset(name: str) -> str:
    from importlib.resources import files  # slow to import, and only needed here

    return files("ratmaze.render.replay").joinpath(name).read_text("utf-8")


def _player(
    stage: Stage, timelines: Sequence[Timeline], title: str | None, fallback: str, owns_page: bool
) -> str:
    replay = {
        "title": title,
        "ownsPage": owns_page,
        "style": _asset("player.css"),
        "maze": _maze(stage),
        "searches": list(map(_search, timelines)),
    }
    data = escape(json.dumps(replay, separators=(",", ":")))
    return _PLAYER.format(label=_label(timelines, title), replay=data, fallback=fallback)


def _maze(stage: Stage) -> dict[str, Any]:
    scene, theme, moves = stage.scene(stage.cost_shades()), stage.theme, moves_of(stage.maze)

    def overlay(shapes: Sequence[Shape]) -> str:
        return draw(scene._replace(shapes=shapes, background="none", outline=None), None)

    return {
        "layers": [
            draw(scene, None),
            overlay([stage.walls()]),
            overlay([*stage.portals(), *stage.ends()]),
        ],
        "rows": scene.rows,
        "cols": scene.cols,
        "size": scene.size,
        "cell": scene.cell,
        "margin": scene.margin,
        "thin": stage.thin,
        "steps": steps_for(moves.grid.width),
        "portals": [pair for pair in moves.rules.portals if _is_jumped(moves, pair)],
        "pathWidth": stage.path_width,
        "radius": stage.radius,
        "dot": waiting_dot(stage),
        "tint": stage.explored_opacity,
        "colors": {x: getattr(theme, x) for x in ("path", "explored", "rat", "floor")},
    }


def _is_jumped(moves: Moves, portal: tuple[int, int]) -> bool:
    """Whether a path would take a portal, and not a move that joins the same two cells."""
    piece = next(pieces(moves, portal))
    return len(piece.cells) == 1 and not piece.wraps_out


def _search(timeline: Timeline) -> dict[str, Any]:
    steps = steps_for(grid_of(timeline.maze).width)
    return {
        "name": timeline.name,
        "frontier": timeline.frontier._asdict(),
        "verb": timeline.verb,
        "capacity": timeline.capacity,
        "events": "".join(_spelled(timeline)),
        "path": "" if timeline.frontier.is_path else "".join(_walked(timeline.path, steps)),
        "end": timeline.end,
        "failed": timeline.failed,
        "hasFailed": bool(timeline.failure),
        "lastCounts": timeline.last_counts,
        "lastCaption": timeline.last_caption,
    }


def _spelled(timeline: Timeline) -> Iterator[str]:
    """The events, mostly a character each.

    A push is the number of its direction from the rat, or else ``(cell)``. A pop is ``-`` from a
    stack or a queue, and otherwise ``[n]``, where n counts back through the pushes so far.
    """
    frontier, steps = timeline.frontier, steps_for(grid_of(timeline.maze).width)
    if frontier is UNKNOWN:
        yield from _walked(timeline.events, steps)
        return
    digits, path, rat, pushes = _digits(steps), [0], 0, 0
    takes_any = frontier.takes == "any"
    taken = iter(_in_turn(timeline.turns) if takes_any else ())
    for event in timeline.events:
        if event > 0:
            yield digits.get(event - rat) or f"({event})"
            pushes += 1
            if frontier.is_path:
                path.append(rat := event)
        else:
            yield f"[{pushes - next(taken)}]" if takes_any else "-"
            if frontier.is_path:
                path.pop()
            rat = path[-1] if frontier.is_path else -event


def _in_turn(turns: Sequence[int]) -> list[int]:
    """The numbers of the pushes, in the order in which they are popped."""
    return sorted(range(len(turns)), key=turns.__getitem__)


def _walked(cells: Sequence[int], steps: Sequence[int]) -> Iterator[str]:
    """Cells spelled as pushes, each from the one before."""
    digits, before = _digits(steps), 0
    for cell in cells:
        yield digits.get(cell - before) or f"({cell})"
        before = cell


def _digits(steps: Sequence[int]) -> dict[int, str]:
    return {step: str(way) for way, step in enumerate(steps)}
