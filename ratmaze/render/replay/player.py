"""The replay as HTML. Its look and its behaviour are in player.css and player.js.

The script builds the player in a shadow root, out of reach of the styles and scripts of the page
around it. What the markup itself holds is shown only where the script does not run.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from ratmaze._core.ways import PORTAL, steps_for
from ratmaze.maze import grid_of, moves_of
from ratmaze.render.characters import STYLES
from ratmaze.render.replay.backdrop import Backdrop, key
from ratmaze.render.replay.screen import Screen
from ratmaze.render.replay.timeline import Timeline
from ratmaze.render.shapes import Route, Shape
from ratmaze.render.stage import WASH, Stage
from ratmaze.render.vector import draw, escape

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
<style>body {{ margin: 0 }} .ratmaze-player {{ margin: 0 }}</style>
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
    scene, theme, moves = stage.scene([]), stage.theme, moves_of(stage.maze)
    backdrop = Backdrop(stage)
    # A path may take a plain move that joins the same two cells as a portal does.
    joins = {pair: moves.between(*pair) for pair in moves.rules.portals}

    def overlay(shapes: Sequence[Shape]) -> str:
        return draw(scene._replace(shapes=shapes, background="none", outline=None))

    # The script gives these their course and their width.
    lines: list[Shape] = [Route(name, [], theme.path, 0) for name in ("rm-line", "rm-dots")]
    return {
        "layers": [
            draw(scene),
            *map(overlay, [backdrop.costs, backdrop.walls, lines, backdrop.signs]),
        ],
        "key": key(stage.maze),
        "rows": scene.rows,
        "cols": scene.cols,
        "size": scene.size,
        "cell": scene.cell,
        "margin": scene.margin,
        "thin": stage.thin,
        "steps": steps_for(moves.grid.width),
        "portals": [pair for pair, move in joins.items() if move and move[2] == PORTAL],
        "pathWidth": stage.path_width,
        "radius": stage.radius,
        "dot": backdrop.dot,
        "wash": WASH,
        "numberSize": stage.number_size,
        "colors": {x: getattr(theme, x) for x in ("explored", "rat", "floor", "costs", "portal")},
    }


def _search(timeline: Timeline) -> dict[str, Any]:
    path = () if timeline.frontier.is_path else timeline.path
    return {
        "name": timeline.name,
        "frontier": timeline.frontier._asdict(),
        "verb": timeline.verb,
        "capacity": timeline.capacity,
        "events": _spelled(timeline, timeline.events, timeline.rats),
        "path": _spelled(timeline, path, [0, *path]),
        "scores": ";".join(_scores(timeline)),
        "remarks": timeline.remarks,
        "widest": timeline.widest_entry,
        "deepest": max(timeline.depths, default=0),
        "end": timeline.end,
        "failed": timeline.failed,
        "hasFailed": bool(timeline.failure),
        "lastCounts": timeline.last_counts,
        "lastCaption": timeline.last_caption,
        "longestCaption": timeline.longest_caption,
    }


def _scores(timeline: Timeline) -> Iterator[str]:
    """Each as its time, its cell, its place among them all by priority, and its note."""
    in_turn = sorted(range(len(timeline.scores)), key=timeline.priority)
    ranks = {score: rank for rank, score in enumerate(in_turn)}
    for score, (time, cell, _, _) in enumerate(timeline.scores):
        yield f"{time},{cell},{ranks[score]},{timeline.note(score)}"


def _spelled(timeline: Timeline, events: Sequence[int], rats: Sequence[int]) -> str:
    """Events, mostly a character each.

    A push is the number of its direction from the rat, and a pop from a stack or a queue is ``-``.
    Any other event is its own number, in brackets.
    """
    digits = {step: str(way) for way, step in enumerate(steps_for(grid_of(timeline.maze).width))}
    pop = None if timeline.frontier.takes == "any" else "-"
    return "".join(
        (digits.get(event - rat) if event > 0 else pop) or f"({event})"
        for rat, event in zip(rats, events, strict=False)
    )
