"""What goes on each page of a PDF: numbered puzzles, and then their answers."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ratmaze._guards import checks
from ratmaze._guards.extras import require_reportlab
from ratmaze.errors import MazeTypeError, MazeValueError, option
from ratmaze.geometry import PositionLike
from ratmaze.render.composition import Drawing
from ratmaze.render.maze_layout import Walls
from ratmaze.render.paper import MARGIN, PAPER
from ratmaze.render.subjects import Subject, maze_in, refuse_if_replay_only, with_answer
from ratmaze.render.theme import DEFAULT_THEME, Theme

_PER_PAGE_CHOICES = 1, 2, 4, 6
_MIN_ANSWERS_PER_PAGE = 4
# The default captions of a puzzle and of an answer.
_CAPTIONS = "Maze {n}", "Answer {n}"
_CAPTIONS_OF_ONE_MAZE = "", "Answer"


class _SectionLayout(NamedTuple):
    """The layout of the puzzles, or that of the answers."""

    caption: str
    per_page: int

    def caption_of(self, number: int) -> str:
        return self.caption.replace("{n}", str(number))


class _Figure(NamedTuple):
    """One maze on a page."""

    drawing: Drawing
    caption: str


class _Page(NamedTuple):
    figures: list[_Figure]
    #: The page is divided into this many boxes. On a section's last page, some may stay empty.
    box_count: int


def pdf(
    subject: Subject | Iterable[Subject],
    on_page: Callable[[int, int], object] = lambda number, total: None,
    /,
    *,
    paper: str = PAPER,
    margin: float = MARGIN,
    gutter: float = 0,
    per_page: int = 1,
    captions: Sequence[str] | None = None,
    font: str | os.PathLike[str] | None = None,
    answers: bool = False,
    title: str | None = None,
    theme: Theme | None = None,
    walls: Walls | None = None,
    explored: bool = False,
    route: Iterable[PositionLike] | None = None,
    highlight: Iterable[PositionLike] | None = None,
) -> bytes:
    """The bytes of the PDF that ``save`` writes.

    The options are checked before `subject` is iterated, since making its mazes may be slow.
    `on_page` is called before each page is drawn, with its number and the number of pages.
    """
    require_reportlab()
    from ratmaze.render.pdf import Pages

    pages = Pages(paper, margin, gutter, title, font)
    answers = checks.bit("answers", answers)
    is_list = not isinstance(subject, Subject)
    theme = DEFAULT_THEME if theme is None else checks.instance("theme", theme, Theme)
    _check_per_page(per_page, is_list)
    for name, positions in ("route", route), ("highlight", highlight):
        if positions is not None and is_list:
            raise MazeValueError(f"{name}= is for one maze, not for a list")
    layouts = _section_layouts(captions, per_page, is_list, answers)
    for layout in layouts:
        # This raises an error if the caption, or a maze under it, would not fit.
        pages.fit_caption(layout.caption_of(1), pages.body.split(layout.per_page)[0])

    subjects = [subject] if isinstance(subject, Subject) else _checked_subjects(subject)
    drawings = [Drawing(each, theme, walls, explored, route, highlight) for each in subjects]
    sections = [_puzzles(drawings), _answers(drawings)] if answers else [drawings]
    contents = [
        page
        for section, layout in zip(sections, layouts, strict=True)
        for page in _paginate(section, layout)
    ]
    for number, (page, body) in enumerate(pages.each_page(contents), 1):
        on_page(number, len(contents))
        for figure, box in zip(page.figures, body.split(page.box_count), strict=False):
            pages.figure(figure.drawing, box, figure.caption)
    return pages.finish()


def _check_per_page(per_page: int, is_list: bool) -> None:
    if checks.integer("per_page", per_page) not in _PER_PAGE_CHOICES:
        raise MazeValueError(f"{option('per_page')} takes 1, 2, 4 or 6, not {per_page}")
    if per_page > 1 and not is_list:
        raise MazeValueError(f"{option('per_page')} is for a list, not for one maze")


def _section_layouts(
    captions: Sequence[str] | None, per_page: int, is_list: bool, answers: bool
) -> list[_SectionLayout]:
    """The layout of the puzzles and, if there are answers, that of the answers."""
    default_captions = _CAPTIONS if is_list else _CAPTIONS_OF_ONE_MAZE
    puzzle_caption, answer_caption = _checked_captions(captions) or default_captions
    layouts = [_SectionLayout(puzzle_caption, per_page)]
    if answers:
        answers_per_page = max(per_page, _MIN_ANSWERS_PER_PAGE) if is_list else 1
        layouts.append(_SectionLayout(answer_caption, answers_per_page))
    return layouts


def _paginate(drawings: list[Drawing], layout: _SectionLayout) -> Iterator[_Page]:
    figures = []
    for number, drawing in enumerate(drawings, 1):
        caption = layout.caption_of(number)
        if drawing.answers and not drawing.subject:  # a solution with no path is false
            caption = f"{caption}: no route" if caption else "no route"
        figures.append(_Figure(drawing, caption))
    for first in range(0, len(figures), layout.per_page):
        yield _Page(figures[first : first + layout.per_page], layout.per_page)


def _checked_captions(captions: Sequence[str] | None) -> Sequence[str] | None:
    if captions is None:
        return None
    is_pair = isinstance(captions, list | tuple) and len(captions) == 2
    if not is_pair or not all(isinstance(caption, str) for caption in captions):
        raise MazeTypeError(
            f"captions must be two texts, such as {_CAPTIONS}, not {checks.show(captions)}"
        )
    if unknown := re.search(r"\{(?!n\})[^{}]*\}", " ".join(captions)):
        raise MazeValueError(f"a caption has {unknown[0]}, but a maze's number is written {{n}}")
    return captions


def _checked_subjects(subjects: object) -> list[Subject]:
    if isinstance(subjects, str | bytes) or not isinstance(subjects, Iterable):
        refuse_if_replay_only(subjects)
        raise MazeTypeError(
            f".pdf holds a maze, a solution, a distance map, a walk or a list of them, not "
            f"{checks.show(subjects)}"
        )
    if not (listed := list(subjects)):
        raise MazeValueError("the list is empty, so the PDF would have no page")
    for number, subject in enumerate(listed):
        refuse_if_replay_only(subject)
        if not isinstance(subject, Subject):
            raise MazeTypeError(
                f"item {number} of the list is {checks.show(subject)}; use a Maze, a Solution, "
                "a DistanceMap, a Walk or a TiledMaze"
            )
    return listed


def _puzzles(drawings: list[Drawing]) -> list[Drawing]:
    """Only the mazes, with no path or explored cells that would reveal an answer."""
    return [each._replace(subject=maze_in(each.subject), explored=False) for each in drawings]


def _answers(drawings: list[Drawing]) -> list[Drawing]:
    answers = []
    for index, drawing in enumerate(drawings):
        try:
            solved = with_answer(drawing.subject)
        except MazeValueError as error:
            item = f"item {index} of the list: " if len(drawings) > 1 else ""
            raise MazeValueError(f"{item}{error}") from None
        answers.append(drawing._replace(subject=solved, route=None, highlight=None, answers=True))
    return answers
