"""A trace as a table, with a row for each event and the frontier that it leaves.

It is printed as text, saved as CSV, or set on pages as a worksheet, whose lengths are in points.
"""

import csv
import io
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

import attrs

from ratmaze._guards import checks
from ratmaze._guards.extras import require_reportlab
from ratmaze.errors import MazeValueError
from ratmaze.geometry import CLOCKWISE
from ratmaze.maze import moves_of
from ratmaze.render.paper import MARGIN, PAPER, POINTS_PER_PIXEL, SCENE_PIXELS_PER_POINT, Box
from ratmaze.render.replay.backdrop import Backdrop, corner_labels
from ratmaze.render.replay.key import rule_sentences
from ratmaze.render.replay.search_timeline import SearchTimeline
from ratmaze.render.replay.wording import rounded, rounded_sum
from ratmaze.render.stage import Walls, stage
from ratmaze.render.theme import DEFAULT_THEME, Theme
from ratmaze.solvers.trace import BY_COST, PRIORITY_QUEUE, Trace, record_of

if TYPE_CHECKING:
    from ratmaze.render.pdf import Pages

_BETWEEN = "; "
_MOST_ROWS, _ROWS_AT_EACH_END, _MOST_LINE = 60, 20, 72
_MOST_CSV_ENTRIES = 10_000_000

_TEXT, _LINE, _PAD = 10, 14, 4
_COLUMNS = 0, 40, 82, 136  # where each begins
_ROWS_GIVEN, _MOST_ENTRIES = 3, 20_000
_HANDWRITING = 1.4  # the width of writing, in widths of print
_MAZE_SHARE, _LEAST_CELL, _LARGEST_CELL = 0.38, 7, 40


class _Block(NamedTuple):
    """A part of a page that is as wide as its body, and is never split."""

    height: float
    draw: Callable[..., None]  # it takes its box


def column_headings(timeline: SearchTimeline) -> list[str]:
    frontier = timeline.frontier
    return ["Event", "Action", "Cell", frontier.name and f"{frontier.name}, {frontier.order}"]


def rows(timeline: SearchTimeline, times: Sequence[int], most_listed: int) -> Iterator[list[str]]:
    for time, moment in zip(times, timeline.moments(times), strict=True):
        listing = timeline.listing(moment, most_listed)
        yield [
            str(time),
            timeline.action(time),
            timeline.position_text(timeline.cell_at(time)),
            _BETWEEN.join(listing),
        ]


def whole(timeline: SearchTimeline, most_entries: int) -> Iterator[list[str]]:
    """Every row with all of its frontier, which grows as the square of a long search."""
    entries = len(timeline.events) + sum(timeline.depths) * bool(timeline.frontier.name)
    if entries > most_entries:
        raise MazeValueError(
            f"the table of this trace would list {entries:,} cells, and this file takes "
            f"{most_entries:,}; trace a smaller maze, or loop over the trace for its events alone"
        )
    return rows(timeline, range(1, len(timeline.events) + 1), most_entries)


def as_text(trace: Trace) -> str:
    timeline, times = SearchTimeline.of(record_of(trace)), range(1, len(trace) + 1)
    is_cut = len(times) > _MOST_ROWS
    shown = [*times[:_ROWS_AT_EACH_END], *times[-_ROWS_AT_EACH_END:]] if is_cut else times
    most_listed = max(_MOST_LINE // (timeline.widest_entry + len(_BETWEEN)), 2)
    table = [column_headings(timeline), *rows(timeline, shown, most_listed)]
    first, second, third = (max(len(row[column]) for row in table) for column in range(3))
    lines = [f"{a:>{first}}  {b:{second}}  {c:{third}}  {d}".rstrip() for a, b, c, d in table]
    if is_cut:
        lines.insert(
            -_ROWS_AT_EACH_END, f"{'...':>{first}}  {len(times) - len(shown):,} more events"
        )
    return "\n".join(lines + [timeline.failure] * bool(timeline.failure))


def as_csv(trace: Trace) -> bytes:
    timeline = SearchTimeline.of(record_of(trace))
    table = chain([column_headings(timeline)], whole(timeline, _MOST_CSV_ENTRIES))
    csv.writer(stream := io.StringIO(), lineterminator="\n").writerows(table)
    return stream.getvalue().encode()


def worksheet(
    trace: Trace,
    *,
    paper: str = PAPER,
    margin: float = MARGIN,
    gutter: float = 0,
    font: str | os.PathLike[str] | None = None,
    answers: bool = False,
    title: str | None = None,
    theme: Theme = DEFAULT_THEME,
    walls: Walls = "thick",
) -> bytes:
    require_reportlab()
    from ratmaze.render.pdf import Pages

    pages = Pages(paper, margin, gutter, title, font)
    timeline = SearchTimeline.of(record_of(trace))
    filled = [_row(pages, texts) for texts in whole(timeline, _MOST_ENTRIES)]
    backdrop = _backdrop(timeline, theme, walls, pages.body)
    given = min(_ROWS_GIVEN, len(filled) - 1)
    blanks = [row._replace(draw=partial(row.draw, is_blank=True)) for row in filled[given:]]
    words = " ".join(_instructions(timeline))
    sheets = [(next(timeline.moments([0])), words, filled[:given] + blanks)]
    if checks.bit("answers", answers):
        words = f"Key: {timeline.last_counts}. {timeline.failure}"
        sheets.append((timeline.last_moment()._replace(figures=()), words, filled))
    headings, contents = _row(pages, column_headings(timeline)), list[list[_Block]]()
    for moment, words, table in sheets:
        scene = backdrop.scene(moment)
        lines = pages.wrapped(words, pages.body.width, _TEXT)
        head = [
            _Block(scene.size[1] / SCENE_PIXELS_PER_POINT, partial(pages.scene, scene)),
            _Block((len(lines) + 1) * _LINE, partial(_write, pages, lines)),
        ]
        contents += _paged(head, headings, table, pages.body.height)
    for blocks, body in pages.each(contents):
        top = body.top
        for height, draw in blocks:
            draw(body._replace(top=top, height=height))
            top += height
    return pages.finished()


def _backdrop(timeline: SearchTimeline, theme: Theme, walls: Walls, body: Box) -> Backdrop:
    layout = stage(timeline.maze, theme, walls)
    # The numbers take about a cell on each side.
    cell = min(body.width / (layout.cols + 2), _MAZE_SHARE * body.height / (layout.rows + 2))
    if cell < _LEAST_CELL:
        raise _no_room()
    cell = min(cell, theme.cell_size * POINTS_PER_PIXEL if theme.cell_size else _LARGEST_CELL)
    theme = attrs.evolve(theme, numbers=True, grid_lines=True)
    layout = attrs.evolve(layout, theme=theme, cell=round(cell * SCENE_PIXELS_PER_POINT))
    backdrop = Backdrop(layout, timeline)
    estimates = {cell: rounded_sum(cost, left).estimate for _, cell, cost, left in timeline.scores}
    if timeline.frontier == PRIORITY_QUEUE:
        backdrop.labels.append(corner_labels(layout, "estimates", estimates, top_left=False))
    return backdrop


def _instructions(timeline: SearchTimeline) -> Iterator[str]:
    maze, rules = timeline.maze, moves_of(timeline.maze).rules
    has_costs = timeline.frontier in (PRIORITY_QUEUE, BY_COST)
    goals = "a diamond" if maze.goals[1:] else f"the diamond at {tuple(maze.goals[0])}"
    yield f"Search from the disc at {tuple(maze.start or ())} to {goals}, and fill in the table."
    yield "A cell is (row, column)."
    if timeline.order:
        ways = [way for way in timeline.order if rules.ways >> CLOCKWISE.index(way) & 1]
        names = ", ".join(way.name.lower().replace("_", "-") for way in ways)
        yield f"Try the moves in this order: {names}{', then a portal' * bool(rules.portals)}."
        yield timeline.frontier.rule
    if moves_of(maze).has_diagonals:
        needs = rules.sides_needed or "neither"
        yield f"A diagonal needs {needs} of the 2 cells beside it open."
        if has_costs:
            yield f"It costs {rounded(rules.diagonal_cost)} times as much as a straight move."
    if has_costs:
        yield "After each waiting cell, write the cost of the way to it."
    if timeline.frontier == PRIORITY_QUEUE:
        yield "Add its estimate, which is at its bottom right."
    if timeline.capacity is not None:
        yield f"The stack has {checks.counted(timeline.capacity, 'slot')}."
    if moves_of(maze).costs:
        yield "A cell's own cost is at its top left."
    yield from filter(None, rule_sentences(maze))


def _write(pages: "Pages", lines: Sequence[str], box: Box, pad: float = 0) -> None:
    for number, line in enumerate(lines):
        pages.text(line, box.left + pad, box.top + pad + _TEXT + number * _LINE, _TEXT)


def _row(pages: "Pages", texts: Sequence[str]) -> _Block:
    """A row with room to write its frontier by hand. A blank one has only its number."""
    width, listing = pages.body.width - _COLUMNS[-1] - 2 * _PAD, texts[-1]
    if max(pages.width(entry, _TEXT) for entry in listing.split(_BETWEEN)) > width:
        raise _no_room()

    def draw(box: Box, is_blank: bool = False) -> None:
        cells = [[text] for text in texts[: 1 if is_blank else -1]]
        cells += [[], [], []] if is_blank else [pages.wrapped(listing, width, _TEXT, _BETWEEN)]
        for lines, (left, right) in zip(cells, pairwise([*_COLUMNS, box.width]), strict=True):
            pages.frame(cell := box._replace(left=box.left + left, width=right - left))
            _write(pages, lines, cell, _PAD)

    written = pages.wrapped(listing, width / _HANDWRITING, _TEXT, _BETWEEN)
    return _Block(max(len(written), 1) * _LINE + 2 * _PAD, draw)


def _no_room() -> MazeValueError:
    advice = "trace a smaller maze, or use a larger paper= or a smaller margin="
    return MazeValueError(f"this worksheet does not fit its page; {advice}")


def _paged(
    head: list[_Block], headings: _Block, table: Sequence[_Block], height: float
) -> list[list[_Block]]:
    """The maze and the words, and then the rows, under their headings on every page."""
    pages = [[*head, headings]]
    for row in table:
        if sum(block.height for block in pages[-1]) + row.height > height:
            pages.append([headings])
        pages[-1].append(row)
    if any(sum(block.height for block in page) > height for page in pages):
        raise _no_room()
    return pages
