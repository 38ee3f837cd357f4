"""The replay as HTML. Its style sheet and its script are in the folder `assets`.

The script builds the player in a shadow root, out of reach of the styles and scripts of the page
around it. The element's own content is a fallback, for when the script does not run.
"""

import json
from collections.abc import Sequence

from ratmaze.render.characters import STYLES
from ratmaze.render.maze_layout import MazeLayout
from ratmaze.render.replay.player_data import player_data
from ratmaze.render.replay.screen import Screen
from ratmaze.render.replay.timeline import Timeline
from ratmaze.render.vector import escape

# These are joined inside one function, so they can use each other's names without making globals.
_SCRIPT_FILES = (
    *("helpers.js", "search.js", "updates.js", "canvases.js", "board.js"),
    *("list.js", "layout.js", "controls.js", "main.js"),
)

# The attribute data-lm-suppress-shortcuts stops JupyterLab from taking the player's keys.
_PLAYER = """\
<div class="ratmaze-player" tabindex="0" role="group" aria-label="{label}" \
data-lm-suppress-shortcuts="true" data-replay="{replay}">{fallback}</div>"""

# An HTML sanitiser may show a <script> as visible text, but it removes unknown attributes. So the
# player's code is stored in an attribute. The short script that runs it is inside an element whose
# classes Jupyter hides.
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
# In Jupyter's pages, this class selects a monospace font.
_TEXT_FALLBACK = '<div class="jp-RenderedText"><pre>{}</pre></div>'
_FALLBACK_COLUMNS = 130
_FALLBACK_LINES = 50


def page(layouts: Sequence[MazeLayout], timelines: Sequence[Timeline], title: str | None) -> str:
    """A whole page that holds only the player."""
    player = _player(layouts, timelines, title, "This replay needs JavaScript.", is_whole_page=True)
    return _PAGE.format(title=_label(timelines, title), player=player, script=_script())


def fragment(
    layouts: Sequence[MazeLayout], timelines: Sequence[Timeline], title: str | None
) -> str:
    """A player for a page that has other things on it, and may not let scripts run."""
    lines = [title, ""] if title else []
    for timeline in timelines:
        screen = Screen(timeline, STYLES["blocks"], False, _FALLBACK_COLUMNS, _FALLBACK_LINES)
        lines += [*screen.lines(timeline.last_moment()), ""]
    lines.append("To play this replay, allow JavaScript; in Jupyter, trust the notebook.")
    # Text is the one kind of picture that every sanitiser lets through.
    fallback = _TEXT_FALLBACK.format(escape("\n".join(lines)))
    player = _player(layouts, timelines, title, fallback, is_whole_page=False)
    return player + _LOADER.format(script=escape(_script()))


def _player(
    layouts: Sequence[MazeLayout],
    timelines: Sequence[Timeline],
    title: str | None,
    fallback: str,
    is_whole_page: bool,
) -> str:
    replay = {"title": title, "isWholePage": is_whole_page, "style": _asset("player.css")}
    data = json.dumps(replay | player_data(layouts, timelines), separators=(",", ":"))
    return _PLAYER.format(label=_label(timelines, title), replay=escape(data), fallback=fallback)


def _label(timelines: Sequence[Timeline], title: str | None) -> str:
    return escape(title or ", ".join(timeline.name for timeline in timelines))


def _script() -> str:
    source = "\n".join(map(_asset, _SCRIPT_FILES))
    return f'(() => {{\n"use strict";\n{source}}})();'


def _asset(name: str) -> str:
    from importlib.resources import files  # slow to import, and only needed here

    return files("ratmaze.render.replay").joinpath("assets").joinpath(name).read_text("utf-8")
