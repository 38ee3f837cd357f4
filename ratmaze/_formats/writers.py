"""The bytes of each file format that ``save`` writes."""

from collections.abc import Callable
from itertools import chain
from typing import Any, NamedTuple

import attrs

from ratmaze import render
from ratmaze._core import ends
from ratmaze._formats.json_documents import write_document
from ratmaze._formats.text.parsing import DRAWING_CAPTION, UTF_8, read_contents
from ratmaze._guards import checks
from ratmaze.errors import MazeTypeError, MazeValueError, RatMazeError, option
from ratmaze.maze import Maze, grid_of, moves_of
from ratmaze.render import Animation, book
from ratmaze.render.replay import table
from ratmaze.render.replay.worksheet import worksheet
from ratmaze.render.subjects import maze_in
from ratmaze.solution import Solution
from ratmaze.solvers.trace import Trace
from ratmaze.walk import Walk

_NUMBERS = render.TextStyle(
    wall="1", open="0", path="2", explored="3", start=None, goal=None, separator=","
)


def _txt(subject: Any, **options: Any) -> str:
    """Text that never reads back as another maze than the subject's."""
    text = render.text(subject, **options)
    try:
        read = read_contents(f"{text}\n", ".txt", UTF_8, legend=None, options={})
    except RatMazeError:
        read = None
    maze = subject.maze if isinstance(subject, Solution | Walk) else subject
    has_marks = any(options.get(name) is not None for name in ("route", "highlight"))
    if isinstance(subject, Solution | Walk) or has_marks:
        if read not in (None, maze):
            text += f"\n\n{DRAWING_CAPTION}"
    elif read != maze:
        facts = ("shape", "start", "goals") if read else ()
        changed = [fact for fact in facts if getattr(read, fact) != getattr(maze, fact)]
        lost = " or ".join([*sorted(moves_of(maze).in_force), *changed]) or "cells"
        raise MazeValueError(f"this file would not keep the maze's {lost}; save it as .json")
    return text


def _csv(subject: Any, **options: Any) -> str:
    if isinstance(subject, Walk):
        raise MazeTypeError(
            "in a .csv file, a walk's counts would look like the codes for its cells; "
            "save the walk as .txt, or save walk.solution"
        )
    style = _NUMBERS
    if isinstance(subject, Maze):
        defaults = ends.with_defaults(grid_of(subject), None, None)
        if (subject.start, subject.goals) != defaults:
            style = attrs.evolve(style, start="S", goal="G")
    return _txt(subject, style=style, **options)


def _png(subject: Any, **options: Any) -> bytes:
    image = render.image(subject, **options)
    # Both imports need Pillow, which `render.image` has just checked for.
    from ratmaze._formats.picture.saved_maze import png_with_record
    from ratmaze.render.raster import encode_image

    maze = maze_in(subject)
    if not isinstance(maze, Maze):  # a tiled maze has no grid to record
        return encode_image(image, "PNG")
    theme = options.get("theme", render.Theme())
    return png_with_record(image, maze, theme, options.get("walls") or "thick")


def _html(subject: Any, **options: Any) -> str:
    return render.animation(subject, **options).html()


def _gif(subject: Any, *, font: Any = None, **options: Any) -> bytes:
    return render.animation(subject, **options).gif(font=font)


class _Format(NamedTuple):
    encode: Callable[..., str | bytes]
    #: The function to which it passes the keywords that are not its own, and those that it sets.
    draw: Callable[..., object] | None = None
    fixed: tuple[str, ...] = ()
    #: What it is saved from, where the drawing does not say so itself.
    subjects: tuple[type, ...] = (object,)

    @property
    def options(self) -> list[str]:
        keywords = (each.__kwdefaults__ or () for each in (self.draw, self.encode) if each)
        return [name for name in chain.from_iterable(keywords) if name not in self.fixed]


_DEFAULT_FORMATS = {
    ".txt": _Format(_txt, render.text),
    ".csv": _Format(_csv, render.text, ("style", "color")),
    ".json": _Format(write_document, subjects=(Maze, Solution)),
    ".svg": _Format(render.svg),
    ".png": _Format(_png, render.image),
    ".pdf": _Format(book.pdf),
    ".html": _Format(_html, render.animation),
    ".gif": _Format(_gif, render.animation),
}
_FORMATS_BY_TYPE: dict[type, dict[str, _Format]] = {
    Animation: {
        ".html": _Format(Animation.html),
        ".gif": _Format(Animation.gif),
        ".png": _Format(Animation.png),
    },
    Trace: {".csv": _Format(table.as_csv), ".pdf": _Format(worksheet)},
}


def encode(subject: object, suffix: str, options: dict[str, Any]) -> bytes:
    formats = _FORMATS_BY_TYPE.get(kind := type(subject), _DEFAULT_FORMATS)
    of_what = f"for this {kind.__name__}, " * (kind in _FORMATS_BY_TYPE)
    checks.choice(f"{of_what}the file's suffix", suffix, formats)
    for name in sorted(options.keys() - formats[suffix].options):
        if others := ", ".join(other for other in formats if name in formats[other].options):
            raise MazeTypeError(f"{option(name)} does not apply to {suffix}, only to {others}")
        if kind is Animation and name in _DEFAULT_FORMATS[".html"].options:
            raise MazeTypeError(
                f"this Animation is made already; pass {name}= to render.animation()"
            )
        if name == "event":
            raise MazeTypeError("event= is for a replay; save what render.animation() gives")
        offered = ", ".join(f"{each}=" for each in formats[suffix].options) or "no options"
        raise MazeTypeError(f"there is no option {name}=; {suffix} takes {offered}")
    if not isinstance(subject, formats[suffix].subjects):
        kinds = " or ".join(each.__name__ for each in formats[suffix].subjects)
        raise MazeTypeError(f"{suffix} is saved from a {kinds}, not {checks.show(subject)}")
    data = formats[suffix].encode(subject, **options)
    return data if isinstance(data, bytes) else (data.removesuffix("\n") + "\n").encode()
