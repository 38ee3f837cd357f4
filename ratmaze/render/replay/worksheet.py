"""A trace as a PDF worksheet: the maze, the rules, and a table for a student to fill in.

Lengths are in points.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import attrs

from ratmaze._core.rules import directions_in
from ratmaze._guards import checks
from ratmaze._guards.extras import require_reportlab
from ratmaze.errors import MazeValueError
from ratmaze.maze import moves_of
from ratmaze.render.maze_layout import Walls, lay_out
from ratmaze.render.paper import MARGIN, PAPER, POINTS_PER_PIXEL, SCENE_PIXELS_PER_POINT, Box
from ratmaze.render.replay.board import Board, corner_labels
from ratmaze.render.replay.key import rule_sentences
from ratmaze.render.replay.search_timeline import SearchTimeline
from ratmaze.render.replay.table import SEPARATOR, Row, all_rows, headings
from ratmaze.render.replay.wording import direction_text, rounded, rounded_sum
from ratmaze.render.shapes import Scene
from ratmaze.render.theme import DEFAULT_THEME, Theme
from ratmaze.solvers.trace import DIJKSTRA_QUEUE, PRIORITY_QUEUE, Trace, record_of

if TYPE_CHECKING:
    from ratmaze.render.pdf import Pages

_FONT_SIZE = 10
_LINE_HEIGHT = 14
_PADDING = 4
_COLUMN_STARTS = 0, 40, 82, 136  # of the event, the action, the cell and the frontier
_MIN_CELL = 7
_MAX_CELL = 40
_MAZE_SHARE = 0.38  # of the height of a page
_HANDWRITING_WIDTH = 1.4  # as a multiple of the width of printed text
_EXAMPLE_ROWS = 3  # these are filled in for the student
_MAX_ENTRIES = 20_000


class _Block(NamedTuple):
    """Something as wide as the page, such as a table row. It is never split between pages."""

    height: float
    draw: Callable[[Box], None]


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
    rows = list(all_rows(timeline, _MAX_ENTRIES))
    board = _board(timeline, theme, walls, pages.body)
    heading_row = _row_block(pages, headings(timeline))

    examples = min(_EXAMPLE_ROWS, len(rows) - 1)
    table = [_row_block(pages, row, is_blank=index >= examples) for index, row in enumerate(rows)]
    scene = board.scene(next(timeline.moments([0])))
    top = _maze_and_text(pages, scene, " ".join(_instructions(timeline)))
    contents = _split_into_pages(top, heading_row, table, pages.body.height)

    if checks.bit("answers", answers):
        table = [_row_block(pages, row) for row in rows]
        scene = board.scene(timeline.last_moment()._replace(sprites=()))
        summary = f"Answer key: {timeline.last_counts}. {timeline.failure}"
        top = _maze_and_text(pages, scene, summary)
        contents += _split_into_pages(top, heading_row, table, pages.body.height)

    for blocks, body in pages.each_page(contents):
        used = 0.0
        for block in blocks:
            block.draw(body._replace(top=body.top + used, height=block.height))
            used += block.height
    return pages.finish()


def _board(timeline: SearchTimeline, theme: Theme, walls: Walls, body: Box) -> Board:
    layout = lay_out(timeline.maze, theme, walls)
    # The numbers take about a cell on each side.
    cell = min(body.width / (layout.cols + 2), _MAZE_SHARE * body.height / (layout.rows + 2))
    if cell < _MIN_CELL:
        raise _does_not_fit()
    cell = min(cell, theme.cell_size * POINTS_PER_PIXEL if theme.cell_size else _MAX_CELL)
    theme = attrs.evolve(theme, numbers=True, grid_lines=True)
    layout = attrs.evolve(layout, theme=theme, cell=round(cell * SCENE_PIXELS_PER_POINT))
    board = Board(layout, timeline)
    if timeline.frontier == PRIORITY_QUEUE:
        estimates = {
            score.cell: rounded_sum(score.cost, score.estimate).estimate
            for score in timeline.scores
        }
        board.labels.append(corner_labels(layout, "estimates", estimates, top_left=False))
    return board


def _instructions(timeline: SearchTimeline) -> Iterator[str]:
    """Sentences that state every rule that the search followed."""
    maze = timeline.maze
    moves = moves_of(maze)
    adds_costs = timeline.frontier in (PRIORITY_QUEUE, DIJKSTRA_QUEUE)
    goal = f"the diamond at {tuple(maze.goals[0])}" if len(maze.goals) == 1 else "a diamond"
    yield f"Search from the disc at {tuple(maze.start or ())} to {goal}, and fill in the table."
    yield "A cell is (row, column)."
    if timeline.order:
        yield f"Try the moves in this order: {', '.join(_move_names(timeline))}."
        yield timeline.frontier.rule
    if moves.has_diagonals:
        needed = moves.rules.open_sides_needed or "neither"
        yield f"A diagonal needs {needed} of the 2 cells beside it open."
        if adds_costs:
            yield f"It costs {rounded(moves.rules.diagonal_cost)} times as much as a straight move."
    if adds_costs:
        yield "After each waiting cell, write the cost of the path to it."
    if timeline.frontier == PRIORITY_QUEUE:
        yield "Add its estimate, which is at its bottom right."
    if timeline.capacity is not None:
        yield f"The stack has {checks.counted(timeline.capacity, 'slot')}."
    if moves.costs:
        yield "A cell's own cost is at its top left."
    yield from filter(None, rule_sentences(maze))


def _move_names(timeline: SearchTimeline) -> Iterator[str]:
    """The maze's moves, in the order in which the search tries them."""
    rules = moves_of(timeline.maze).rules
    allowed = directions_in(rules.direction_mask)
    for direction in timeline.order:
        if direction in allowed:
            yield direction_text(direction)
    if rules.portals:
        yield "then a portal"


def _maze_and_text(pages: "Pages", scene: Scene, text: str) -> list[_Block]:
    lines = pages.wrapped(text, pages.body.width, _FONT_SIZE)
    return [
        _Block(scene.size[1] / SCENE_PIXELS_PER_POINT, partial(pages.scene, scene)),
        _Block((len(lines) + 1) * _LINE_HEIGHT, partial(_write, pages, lines)),
    ]


def _write(pages: "Pages", lines: Sequence[str], box: Box, padding: float = 0) -> None:
    for number, line in enumerate(lines):
        baseline = box.top + padding + _FONT_SIZE + number * _LINE_HEIGHT
        pages.text(line, box.left + padding, baseline, _FONT_SIZE)


def _row_block(pages: "Pages", row: Row, is_blank: bool = False) -> _Block:
    """A row with room to write its frontier by hand. A blank one shows only its number."""
    width = pages.body.width - _COLUMN_STARTS[-1] - 2 * _PADDING
    if max(pages.width(entry, _FONT_SIZE) for entry in row.frontier.split(SEPARATOR)) > width:
        raise _does_not_fit()

    def draw(box: Box) -> None:
        texts = [[row.event], [], [], []]
        if not is_blank:
            frontier = pages.wrapped(row.frontier, width, _FONT_SIZE, SEPARATOR)
            texts = [[row.event], [row.action], [row.cell], frontier]
        edges = pairwise([*_COLUMN_STARTS, box.width])
        for lines, (left, right) in zip(texts, edges, strict=True):
            column = box._replace(left=box.left + left, width=right - left)
            pages.frame(column)
            _write(pages, lines, column, _PADDING)

    handwritten = pages.wrapped(row.frontier, width / _HANDWRITING_WIDTH, _FONT_SIZE, SEPARATOR)
    return _Block(max(len(handwritten), 1) * _LINE_HEIGHT + 2 * _PADDING, draw)


def _split_into_pages(
    top: list[_Block], heading_row: _Block, table: Sequence[_Block], page_height: float
) -> list[list[_Block]]:
    """The blocks of each page. The table's headings are repeated on all of them."""
    pages = [[*top, heading_row]]
    for row in table:
        if sum(block.height for block in pages[-1]) + row.height > page_height:
            pages.append([heading_row])
        pages[-1].append(row)
    if any(sum(block.height for block in page) > page_height for page in pages):
        raise _does_not_fit()
    return pages


def _does_not_fit() -> MazeValueError:
    advice = "trace a smaller maze, or use a larger paper= or a smaller margin="
    return MazeValueError(f"this worksheet does not fit its page; {advice}")
