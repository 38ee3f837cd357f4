"""The JSON data from which the player's script draws a replay."""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

from ratmaze._core.directions import steps_for
from ratmaze._core.grid import EXPLORED, WALL
from ratmaze.geometry import CLOCKWISE
from ratmaze.maze import grid_of
from ratmaze.render.maze_layout import TERRAIN_DOT_RADIUS, MazeLayout
from ratmaze.render.replay.board import (
    FOG_COLOR,
    UNIT_COLORS,
    Board,
    cost_texts,
    visit_fills,
)
from ratmaze.render.replay.key import key
from ratmaze.render.replay.portals import portal_moves
from ratmaze.render.replay.search_timeline import SearchTimeline
from ratmaze.render.replay.timeline import FOG, Timeline
from ratmaze.render.replay.update_timeline import UpdateTimeline
from ratmaze.render.shapes import Fill, Shape, Squares
from ratmaze.render.vector import draw

JsonObject: TypeAlias = dict[str, object]

_SAMPLE_HEIGHT = 16  # pixels; the style sheet scales it with the text
_MAX_CELLS_WITH_COST_LABELS = 15_000  # with more, no window has room for legible numbers
_NUMBER = re.compile("0|[1-9][0-9]{0,8}")
_MARKS_AS_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


def player_data(layouts: Sequence[MazeLayout], timelines: Sequence[Timeline]) -> JsonObject:
    """The key, the boards and the timelines. Timelines that look alike share one board."""
    boards: list[JsonObject] = []
    # Maps a board's appearance to its index in `boards`.
    board_indexes: dict[Hashable, int] = {}
    timeline_data = []
    for layout, timeline in zip(layouts, timelines, strict=True):
        appearance = (
            type(timeline),
            id(layout.maze),
            timeline.walls_change,
            tuple(timeline.unit_goals),
        )
        if appearance not in board_indexes:
            board_indexes[appearance] = len(boards)
            boards.append(_board(Board(layout, timeline), timeline))
        timeline_data.append(_timeline(timeline) | {"board": board_indexes[appearance]})
    entries = [
        {"text": text, "sample": draw(sample) if sample else ""}
        for text, sample in key(timelines, layouts[0].theme, _SAMPLE_HEIGHT)
    ]
    return {"key": entries, "boards": boards, "timelines": timeline_data}


def _board(board: Board, timeline: Timeline) -> JsonObject:
    """The picture of a maze: its fixed layers as SVG, and the sizes and colours of the rest."""
    layout = board.layout
    theme = layout.theme
    scene = layout.scene([])

    def layer(shapes: Sequence[Shape]) -> str:
        return draw(scene._replace(shapes=shapes, background="none", outline=None))

    walls = board.walls
    if timeline.walls_change:  # keep only the numbers and the grid lines
        walls = [shape for shape in walls if not isinstance(shape, Squares)]
    # The *cover* is a canvas over the floor. It draws the fog, and thick walls that change.
    cover_fills = {FOG: Fill(FOG_COLOR)}
    if not layout.thin:
        cover_fills[WALL] = Fill(theme.wall)
    labelled = scene.rows * scene.cols <= _MAX_CELLS_WITH_COST_LABELS
    costs = cost_texts(layout) if labelled else {}
    return {
        "layers": {
            "floor": draw(scene),
            "costs": layer(board.cost_layers),
            "walls": layer(walls),
            "ruleMarkers": layer(board.rule_markers),
            "ends": layer(board.ends),
        },
        "rows": scene.rows,
        "cols": scene.cols,
        "width": scene.size[0],
        "height": scene.size[1],
        "cell": scene.cell,
        "margin": scene.margin,
        "thin": layout.thin,
        "steps": steps_for(grid_of(layout.maze).width),
        "portals": sorted(portal_moves(layout.maze)),
        "isTerrain": bool(board.cost_layers),
        "hasFog": board.has_fog,
        "wallsChange": timeline.walls_change,
        "costLabels": ",".join(costs.get(cell, "") for cell in range(max(costs, default=-1) + 1)),
        "wallWidth": layout.wall_width,
        "pathWidth": layout.path_width,
        "arrowWidth": board.arrow_width,
        "radius": layout.sprite_radius,
        "dotRadius": board.dot_radius,
        "terrainDotRadius": TERRAIN_DOT_RADIUS,
        "numberSize": layout.number_size,
        "marks": {"wall": WALL, "explored": EXPLORED, "fog": FOG},
        "visitFills": visit_fills(theme, on_terrain=bool(board.cost_layers)),
        "coverFills": cover_fills,
        "colors": {role: getattr(theme, role) for role in ("wall", "floor", "path", "rat")},
        "unitColors": UNIT_COLORS if timeline.unit_goals else None,
    }


def _timeline(timeline: Timeline) -> JsonObject:
    frontier = timeline.frontier
    data: JsonObject = {
        "name": timeline.name,
        "frontier": {
            "name": frontier.name,
            "takes": frontier.takes,
            "order": frontier.order,
            "isPath": frontier.is_path,
            "listLabels": timeline.list_labels._asdict(),
            "capacity": timeline.capacity,
            "maxEntryLength": timeline.max_entry_length,
        },
        "end": timeline.end,
        "endsShownFrom": 0 if timeline.unit_goals else timeline.ends_shown_from,
        "hasFailed": bool(timeline.failure),
        "longestCaption": timeline.longest_caption,
    }
    if isinstance(timeline, SearchTimeline):
        return data | _search(timeline)
    assert isinstance(timeline, UpdateTimeline)
    return data | _updates(timeline)


def _search(timeline: SearchTimeline) -> JsonObject:
    """What assets/search.js reads."""
    path = () if timeline.frontier.is_path else timeline.path
    search = {
        "events": _encode_events(timeline, timeline.events, timeline.rat_cells),
        "path": _encode_events(timeline, path, [0, *path]),
        "scores": ";".join(_scores(timeline)),
        "pushWord": timeline.push_word,
        "whyPushed": timeline.frontier.why_pushed,
        "whyPopped": timeline.frontier.why_popped,
        "remarks": timeline.remarks,
        "failedCell": timeline.failed_cell,
        "lastCounts": timeline.last_counts,
        "lastCaption": timeline.last_caption,
    }
    max_waiting = max(timeline.depths, default=0)
    return {"search": search, "maxWaiting": max_waiting, "longestCounts": timeline.last_counts}


def _scores(timeline: SearchTimeline) -> Iterator[str]:
    """Each score as its time, its cell, its rank by priority among all scores, and its text."""
    by_priority = sorted(range(len(timeline.scores)), key=timeline.priority)
    ranks = {index: rank for rank, index in enumerate(by_priority)}
    for index, score in enumerate(timeline.scores):
        yield f"{score.time},{score.cell},{ranks[index]},{timeline.score_text(index)}"


def _encode_events(
    timeline: SearchTimeline, events: Sequence[int], rat_cells: Sequence[int]
) -> str:
    """Events as text, most of them in one character.

    A push is the number of its direction from the rat, and a pop from a stack or a queue is ``-``.
    Any other event is its own number, in brackets.
    """
    steps = steps_for(grid_of(timeline.maze).width)
    digits = {step: str(direction) for direction, step in enumerate(steps)}
    pop = None if timeline.frontier.takes == "any" else "-"
    return "".join(
        (digits.get(event - rat) if event > 0 else pop) or f"({event})"
        for rat, event in zip(rat_cells, events, strict=False)
    )


def _updates(timeline: UpdateTimeline) -> JsonObject:
    """What assets/updates.js reads. An update is a list of lists of integers.

    Captions differ mostly in their numbers, so each is stored as the index of a template, followed
    by the numbers that fill its gaps.
    """
    templates: dict[tuple[str, ...], int] = {}
    updates = []
    longest_counts = ""
    waiting = max_waiting = 0
    for update in timeline.updates():
        text = f"{update.counts}\n{update.caption}"
        template = templates.setdefault(tuple(_NUMBER.split(text)), len(templates))
        text_data = [template, *map(int, _NUMBER.findall(text))]
        sprites = [
            (cell, CLOCKWISE.index(heading) if heading else -1) for cell, heading in update.sprites
        ]
        changes = [*chain(*update.changes)]
        updates.append([text_data, [*chain(*sprites)], changes, update.popped, update.pushed])
        longest_counts = max(longest_counts, update.counts, key=len)
        waiting += len(update.pushed) - len(update.popped)
        max_waiting = max(max_waiting, waiting)
    first_marks = timeline.first_marks if timeline.walls_change else b""
    data = {
        "firstMarks": first_marks.translate(_MARKS_AS_DIGITS).decode(),
        "templates": list(templates),
        "byTime": updates,
        "lastPath": list(timeline.last_path),
    }
    return {"updates": data, "maxWaiting": max_waiting, "longestCounts": longest_counts}
