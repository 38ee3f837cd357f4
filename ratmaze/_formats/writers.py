"""Encode a maze or a drawing as the bytes of a file, in each format that ``save`` writes."""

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
from ratmaze.render.subjects import maze_in, refuse_if_replay_only
from ratmaze.solution import Solution
from ratmaze.solvers.trace import Trace
from ratmaze.walk import Walk

_CSV_STYLE = render.TextStyle(
    wall="1", open="0", path="2", explored="3", start=None, goal=None, separator=","
)


def _txt(subject: Any, **options: Any) -> str:
    """The subject as text. It is read back, to check that it cannot load as a different maze."""
    text = render.text(subject, **options)
    try:
        loaded = read_contents(f"{text}\n", ".txt", UTF_8, legend=None, options={})
    except RatMazeError:
        loaded = None
    maze = subject.maze if isinstance(subject, Solution | Walk) else subject
    has_marks = any(options.get(name) is not None for name in ("route", "highlight"))
    if isinstance(subject, Solution | Walk) or has_marks:
        if loaded not in (None, maze):
            text += f"\n\n{DRAWING_CAPTION}"
    elif loaded != maze:
        attributes = ("shape", "start", "goals") if loaded else ()
        changed = [name for name in attributes if getattr(loaded, name) != getattr(maze, name)]
        lost = " or ".join([*sorted(moves_of(maze).active_options), *changed]) or "cells"
        raise MazeValueError(f"this file would not keep the maze's {lost}; save it as .json")
    return text


def _csv(subject: Any, **options: Any) -> str:
    if isinstance(subject, Walk):
        raise MazeTypeError(
            "in a .csv file, a walk's counts would look like the codes for its cells; "
            "save the walk as .txt, or save walk.solution"
        )
    style = _CSV_STYLE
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
    """How to write one file format."""

    encode: Callable[..., str | bytes]
    #: The function in `render` to which `encode` passes its other keywords.
    draw: Callable[..., object] | None = None
    #: The keywords of `draw` that `encode` sets itself, so that the user cannot.
    fixed: tuple[str, ...] = ()
    #: The types that can be saved. By default, `encode` or `draw` checks the type.
    subjects: tuple[type, ...] = (object,)

    @property
    def options(self) -> list[str]:
        """The keywords that the user can pass."""
        functions = [self.draw, self.encode] if self.draw else [self.encode]
        keywords = (function.__kwdefaults__ or () for function in functions)
        return [name for name in chain.from_iterable(keywords) if name not in self.fixed]


# Maps each suffix to its format, for every subject whose type is not in `_FORMATS_BY_TYPE`.
_DEFAULT_FORMATS = {
    ".txt": _Format(_txt, render.text),
    ".csv": _Format(_csv, render.text, fixed=("style", "color")),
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
    subject_type = type(subject)
    formats = _FORMATS_BY_TYPE.get(subject_type, _DEFAULT_FORMATS)
    prefix = f"for this {subject_type.__name__}, " if subject_type in _FORMATS_BY_TYPE else ""
    file_format = formats[checks.choice(f"{prefix}the file's suffix", suffix, formats)]
    if unknown := options.keys() - file_format.options:
        raise _option_error(min(unknown), subject, suffix, formats)
    if not isinstance(subject, file_format.subjects):
        refuse_if_replay_only(subject)
        types = " or ".join(each.__name__ for each in file_format.subjects)
        raise MazeTypeError(f"{suffix} is saved from a {types}, not {checks.show(subject)}")
    data = file_format.encode(subject, **options)
    return data if isinstance(data, bytes) else (data.removesuffix("\n") + "\n").encode()


def _option_error(
    name: str, subject: object, suffix: str, formats: dict[str, _Format]
) -> MazeTypeError:
    """The error for an option that the suffix does not take. It says where the option belongs."""
    other_suffixes = ", ".join(other for other in formats if name in formats[other].options)
    if other_suffixes:
        return MazeTypeError(f"{option(name)} does not apply to {suffix}, only to {other_suffixes}")
    if isinstance(subject, Animation) and name in _DEFAULT_FORMATS[".html"].options:
        return MazeTypeError(
            f"an Animation cannot be changed when it is saved; pass {name}= to render.animation()"
        )
    if name == "event":
        return MazeTypeError("event= is for a replay; save the result of render.animation()")
    valid = ", ".join(f"{each}=" for each in formats[suffix].options) or "no options"
    return MazeTypeError(f"there is no option {name}=; {suffix} takes {valid}")
