"""What goes on each page of a PDF: numbered puzzles, and then their answers."""

import os
import re
from collections.abc import Callable, Iterable, Sequence

from ratmaze._guards import checks
from ratmaze._guards.extras import require_reportlab
from ratmaze.errors import MazeTypeError, MazeValueError, option
from ratmaze.geometry import PositionLike
from ratmaze.render.paper import MARGIN, PAPER, maze_in
from ratmaze.render.stage import Walls
from ratmaze.render.stills import Drawing, Subject, answered
from ratmaze.render.theme import DEFAULT_THEME, Theme

_PER_PAGE = 1, 2, 4, 6
_CAPTIONS, _CAPTIONS_OF_ONE = ("Maze {n}", "Answer {n}"), ("", "Answer")
_LEAST_ANSWERS_PER_PAGE = 4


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
    """The file that ``save`` writes. `on_page` is told of each page before it is drawn.

    The options are checked before the first of a list's subjects is asked for.
    """
    require_reportlab()
    from ratmaze.render.pdf import Pages

    pages = Pages(paper, margin, gutter, title, font)
    answers, is_one = checks.bit("answers", answers), isinstance(subject, Subject)
    theme = DEFAULT_THEME if theme is None else checks.instance("theme", theme, Theme)
    if checks.whole("per_page", per_page) not in _PER_PAGE:
        raise MazeValueError(f"{option('per_page')} takes 1, 2, 4 or 6, not {per_page}")
    if is_one and per_page > 1:
        raise MazeValueError(f"{option('per_page')} is for a list, not for one maze")
    for name, positions in ("route", route), ("highlight", highlight):
        if positions is not None and not is_one:
            raise MazeValueError(f"{name}= is for one maze, not for a list")
    captions = _checked(captions) or (_CAPTIONS_OF_ONE if is_one else _CAPTIONS)
    counts = [per_page, 1 if is_one else max(per_page, _LEAST_ANSWERS_PER_PAGE)][: 1 + answers]
    for caption, count in zip(captions, counts, strict=False):
        pages.caption(caption.replace("{n}", "1"), pages.body.parts(count)[0])

    subjects = [subject] if isinstance(subject, Subject) else _listed(subject)
    drawings = [Drawing(x, theme, walls, explored, route, highlight) for x in subjects]
    sections = [drawings]
    if answers:
        puzzles = [x._replace(subject=maze_in(x.subject), explored=False) for x in drawings]
        sections = [puzzles, _answers(drawings)]
    contents = [
        (enumerate(section[first : first + count], first + 1), caption, count)
        for section, caption, count in zip(sections, captions, counts, strict=False)
        for first in range(0, len(section), count)
    ]
    for page, ((figures, caption, count), body) in enumerate(pages.each(contents), 1):
        on_page(page, len(contents))
        for (number, drawing), box in zip(figures, body.parts(count), strict=False):
            words = caption.replace("{n}", str(number))
            if drawing.answers and not drawing.subject:
                words = f"{words}: no route".removeprefix(": ")
            pages.figure(drawing, box, words)
    return pages.finished()


def _checked(captions: Sequence[str] | None) -> Sequence[str] | None:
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


def _listed(subjects: object) -> list[Subject]:
    if isinstance(subjects, str | bytes) or not isinstance(subjects, Iterable):
        raise MazeTypeError(
            f".pdf holds a maze, a solution, a distance map or a list of them, not "
            f"{checks.show(subjects)}"
        )
    if not (listed := list(subjects)):
        raise MazeValueError("the list is empty, so the PDF would have no page")
    for number, subject in enumerate(listed):
        if not isinstance(subject, Subject):
            raise MazeTypeError(
                f"item {number} of the list is {checks.show(subject)}; use a Maze, a Solution, "
                "a DistanceMap or a TiledMaze"
            )
    return listed


def _answers(drawings: list[Drawing]) -> list[Drawing]:
    answers = []
    for number, (subject, theme, walls, explored, *_) in enumerate(drawings):
        try:
            answers.append(Drawing(answered(subject), theme, walls, explored, answers=True))
        except MazeValueError as error:
            item = f"item {number} of the list: " * (len(drawings) > 1)
            raise MazeValueError(f"{item}{error}") from None
    return answers
