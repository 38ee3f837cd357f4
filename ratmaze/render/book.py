"""What goes on each page of a PDF: numbered puzzles, and then their answers."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ratmaze._core import checks
from ratmaze._core.advice import Message, Option
from ratmaze._core.extras import require_reportlab
from ratmaze.analysis.distances import DistanceMap
from ratmaze.errors import MazeTypeError, MazeValueError
from ratmaze.geometry import PositionLike
from ratmaze.maze import Maze
from ratmaze.render.composition import Subject
from ratmaze.render.fitting import Box, Drawing, fit, maze_in
from ratmaze.render.scene import Walls
from ratmaze.render.theme import Theme
from ratmaze.solution import Solution
from ratmaze.solvers.shortest import ShortestPathSolver

if TYPE_CHECKING:
    from ratmaze.render.pdf import Document

# Lengths are in points.
PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}
_MARGIN = 42.5  # 15 mm, which a home printer can reach
_TITLE_SIZE, _LEAST_TITLE_SIZE, _CAPTION_SIZE, _FOOTER_SIZE = 20, 9, 13, 9
_LINE_HEIGHT = 1.6  # in sizes of its text
_ANSWERS_ACROSS = _ANSWERS_DOWN = 2


class _Figure(NamedTuple):
    caption: str
    drawing: Drawing


class _Page(NamedTuple):
    figures: Sequence[_Figure]
    across: int = 1
    down: int = 1


def pdf(
    subject: Subject | Iterable[Subject],
    on_page: Callable[[int, int], object] = lambda number, total: None,
    /,
    *,
    paper: str = "a4",
    answers: bool = False,
    title: str | None = None,
    theme: Theme | None = None,
    walls: Walls | None = None,
    explored: bool = False,
    route: Iterable[PositionLike] | None = None,
    highlight: Iterable[PositionLike] | None = None,
) -> bytes:
    """The file that ``save`` writes. `on_page` is told of each page before it is drawn."""
    require_reportlab()
    from ratmaze.render.pdf import Document

    paper = checks.instance("paper", paper, str).lower()
    checks.choice("paper", paper, PAPERS)
    answers = checks.bit("answers", answers)
    if theme is not None:
        checks.instance("theme", theme, Theme)
    title, title_size = heading(title, paper)
    if isinstance(subject, Maze | Solution | DistanceMap):
        pages = _sheet(Drawing(subject, theme, walls, explored, route, highlight), answers)
    else:
        for name, positions in ("route", route), ("highlight", highlight):
            if positions is not None:
                raise MazeValueError(Message(Option(name), " is for one maze, not for a list"))
        pages = _book([Drawing(x, theme, walls, explored) for x in _listed(subject)], answers)
    document = Document(PAPERS[paper], title)
    for number, page in enumerate(pages, 1):
        on_page(number, len(pages))
        _draw(document, page, title, title_size, str(number) if len(pages) > 1 else "")
    return document.finished()


def _draw(document: "Document", page: _Page, title: str, title_size: float, footer: str) -> None:
    (width, height), caption_height = document.paper, _LINE_HEIGHT * _CAPTION_SIZE
    top = _MARGIN + _LINE_HEIGHT * title_size
    body = Box(_MARGIN, top, width - 2 * _MARGIN, height - _MARGIN - top - 2 * _FOOTER_SIZE)
    document.text(title, width / 2, _MARGIN + title_size, title_size)
    for (caption, drawing), box in zip(page.figures, _boxes(page, body), strict=False):
        taken = caption_height * bool(caption)
        fitted = fit(drawing, box._replace(top=box.top + taken, height=box.height - taken))
        baseline = box.top + fitted.slack + _CAPTION_SIZE  # a caption stays close to its maze
        document.text(caption, box.left + box.width / 2, baseline, _CAPTION_SIZE)
        document.scene(fitted.scene, fitted.left, fitted.top, fitted.cell)
    document.text(footer, width / 2, height - _MARGIN, _FOOTER_SIZE)
    document.end_page()


def heading(title: str | None, paper: str) -> tuple[str, float]:
    """A title as it is drawn, and the size at which it fits; an error if it cannot be drawn."""
    from ratmaze.render.pdf import missing_characters, text_width

    if title is None or not checks.instance("title", title, str).strip(" "):
        return "", 0
    title = unicodedata.normalize("NFC", title)  # the font has é, but no accent to put on an e
    if missing := missing_characters(title):
        raise MazeValueError(
            f"the title has {missing[0]!r} (U+{ord(missing[0]):04X}), which the PDF's font cannot "
            "draw; it has the letters, digits and punctuation of Western Europe, on one line"
        )
    size = min((PAPERS[paper][0] - 2 * _MARGIN) / text_width(title, 1), _TITLE_SIZE)
    if size < _LEAST_TITLE_SIZE:
        fitting = int(len(title) * size / _LEAST_TITLE_SIZE)
        raise MazeValueError(
            f"the title's {len(title):,} characters do not fit on a line; use about {fitting}"
        )
    return title, size


def _listed(subjects: object) -> list[Subject]:
    if isinstance(subjects, str | bytes) or not isinstance(subjects, Iterable):
        raise MazeTypeError(
            f".pdf holds a maze, a solution, a distance map or a list of them, not "
            f"{checks.show(subjects)}"
        )
    if not (listed := list(subjects)):
        raise MazeValueError("the list is empty, so the PDF would have no page")
    for number, subject in enumerate(listed):
        if not isinstance(subject, Maze | Solution | DistanceMap):
            raise MazeTypeError(
                f"item {number} of the list is {checks.show(subject)}; use a Maze, a Solution or "
                "a DistanceMap"
            )
    return listed


def _sheet(drawing: Drawing, answers: bool) -> list[_Page]:
    if not answers:
        return [_Page([_Figure("", drawing)])]
    return [_Page([_Figure("", _puzzle(drawing))]), _Page([_answer("Answer", drawing)])]


def _book(drawings: list[Drawing], answers: bool) -> list[_Page]:
    pages, solved, per_page = [], [], _ANSWERS_ACROSS * _ANSWERS_DOWN
    for number, drawing in enumerate(drawings, 1):
        try:
            solved += [_answer(f"Answer {number}", drawing)] if answers else []
        except MazeValueError as error:
            raise MazeValueError(
                Message(f"item {number - 1} of the list: ", error.message)
            ) from None
        pages.append(_Page([_Figure(f"Maze {number}", _puzzle(drawing) if answers else drawing)]))
    for first in range(0, len(solved), per_page):
        pages.append(_Page(solved[first : first + per_page], _ANSWERS_ACROSS, _ANSWERS_DOWN))
    return pages


def _puzzle(drawing: Drawing) -> Drawing:
    return drawing._replace(subject=maze_in(drawing.subject), explored=False)


def _answer(caption: str, drawing: Drawing) -> _Figure:
    solution = drawing.subject
    if isinstance(solution, DistanceMap):
        raise MazeValueError(Message(Option("answers", True), " needs mazes, not a distance map"))
    if isinstance(solution, Maze):
        solution = ShortestPathSolver().solve(solution)
    answer = Drawing(solution, drawing.theme, drawing.walls, drawing.explored)
    return _Figure(caption if solution else f"{caption}: no route", answer)


def _boxes(page: _Page, body: Box) -> Iterator[Box]:
    width, height = body.width / page.across, body.height / page.down
    for row in range(page.down):
        for col in range(page.across):
            yield Box(body.left + col * width, body.top + row * height, width, height)
