"""The key (legend) of a replay: a small sample of each thing in the picture, and what it means."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ratmaze._core.grid import EXPLORED
from ratmaze.maze import Maze, grid_of, moves_of
from ratmaze.render.replay.board import FOG_COLOR, UNIT_COLORS, visit_fills
from ratmaze.render.replay.timeline import FOG, Timeline
from ratmaze.render.replay.wording import rounded
from ratmaze.render.shapes import Fill, Markers, Polylines, Scene, Shape, Squares
from ratmaze.render.theme import Theme
from ratmaze.solvers.trace import DIJKSTRA_QUEUE, PRIORITY_QUEUE

_MAX_PORTALS_NAMED = 4
# A sample is a scene of 2 rows and 3 columns.
_ROWS, _COLS = 2, 3
_CENTRE = (1, 0.5)


class KeyEntry(NamedTuple):
    text: str
    #: ``None`` if the text explains the list, and not the picture.
    sample: Scene | None


class RuleSentences(NamedTuple):
    """A sentence for each of a maze's rules that shows in its picture; empty for the others."""

    costs: str = ""
    wrap: str = ""
    portals: str = ""


def rule_sentences(maze: Maze) -> RuleSentences:
    moves, grid = moves_of(maze), grid_of(maze)
    sentences = {}
    if costs := moves.simplified().costs:
        extremes = f"{rounded(costs.min_cost)} to {rounded(costs.max_cost)}"
        sentences["costs"] = f"Entering a cell costs {extremes}; darker costs more."
    if any(moves.wraps):
        sentences["wrap"] = "Dashed edges wrap around."
    if len(moves.rules.portals) > _MAX_PORTALS_NAMED:
        sentences["portals"] = "Portals lead from a ring to a dot."
    elif moves.rules.portals:
        pairs = (
            f"{tuple(grid.position(entrance))} to {tuple(grid.position(exit_))}"
            for entrance, exit_ in moves.rules.portals
        )
        sentences["portals"] = f"Portals lead from {', '.join(pairs)}."
    return RuleSentences(**sentences)


def key(timelines: Sequence[Timeline], theme: Theme, sample_height: int) -> list[KeyEntry]:
    """The entries that the timelines need, without repeats."""
    cell = sample_height // _ROWS
    entries: dict[str, KeyEntry] = {}
    for timeline in timelines:
        for text, shapes in [
            *_timeline_entries(timeline, theme, cell),
            *_rule_entries(timeline.maze, theme, cell),
        ]:
            sample = Scene(_ROWS, _COLS, cell, 0, theme.floor, shapes) if shapes else None
            entries.setdefault(text, KeyEntry(text, sample))
    return [entry for entry in entries.values() if entry.text]


def _timeline_entries(
    timeline: Timeline, theme: Theme, cell: int
) -> Iterator[tuple[str, list[Shape]]]:
    """The text and the shapes for each thing that the timeline draws."""
    on_terrain = bool(moves_of(timeline.maze).simplified().costs)
    fills = visit_fills(theme, on_terrain) | {FOG: Fill(FOG_COLOR)}
    meanings = dict(timeline.mark_meanings)
    visit_marks = [mark for mark in meanings if mark != FOG]
    if on_terrain and visit_marks:  # they all have the same dot
        counts_visits = len(visit_marks) > 1
        text = "Visited; the count is at bottom right" if counts_visits else meanings[EXPLORED]
        yield text, [Markers("sample", [_CENTRE], theme.rat, 0.4 * cell)]
    for mark, text in meanings.items():
        if mark == FOG or not on_terrain:
            yield text, [Squares("sample", [b"\1" * _COLS] * _ROWS, {1: fills[mark]})]
    yield timeline.waiting_meaning, [Markers("sample", [_CENTRE], theme.path, 0.6 * cell)]
    yield (
        timeline.path_meaning,
        [Polylines("sample", [[(0, 0.5), (2, 0.5)]], theme.path, 0.7 * cell)],
    )
    if timeline.unit_goals:
        yield "Unit", [Markers("sample", [_CENTRE], UNIT_COLORS[0], 0.85 * cell)]
        outside = Markers("sample", [_CENTRE], UNIT_COLORS[0], cell, diamond=True)
        yield "Its goal", [outside, outside._replace(color=theme.floor, radius=0.6 * cell)]
    if timeline.frontier == PRIORITY_QUEUE:
        yield "3+4=7 is cost so far + estimate to a goal.", []
    elif timeline.frontier == DIJKSTRA_QUEUE:
        yield "The number after a cell is its cost so far.", []


def _rule_entries(maze: Maze, theme: Theme, cell: int) -> Iterator[tuple[str, list[Shape]]]:
    sentences = rule_sentences(maze)
    shades = {1: Fill(theme.costs, 0.4), 2: Fill(theme.costs, 0.8)}
    yield sentences.costs, [Squares("sample", [b"\0\1\2"] * _ROWS, shades)]
    dashes = [[(-0.2, 0.5), (0.6, 0.5)], [(1.4, 0.5), (2.2, 0.5)]]
    yield sentences.wrap, [Polylines("sample", dashes, theme.portal, 0.3 * cell)]
    ring = Markers("sample", [_CENTRE], theme.portal, 0.9 * cell)
    yield sentences.portals, [ring, ring._replace(color=theme.floor, radius=0.6 * cell)]
