"""The bytes of each file format that ``save`` writes."""

import io
from collections.abc import Callable
from typing import Any

import attrs

from ratmaze import render
from ratmaze._core import checks, ends
from ratmaze._core.advice import Message, Option
from ratmaze._formats.json import write_document
from ratmaze._formats.text.parsing import DRAWING_CAPTION, parse
from ratmaze.errors import MazeTypeError, MazeValueError, RatMazeError
from ratmaze.maze import Maze, grid_of, moves_of
from ratmaze.render import book
from ratmaze.solution import Solution

_NUMBERS = render.TextStyle(
    wall="1", open="0", path="2", explored="3", start=None, goal=None, separator=","
)


def _reads_as(text: str) -> Maze | None:
    try:
        return parse(text)
    except RatMazeError:
        return None


def _faithful(subject: Maze | Solution, text: str, options: dict[str, Any]) -> bytes:
    """Text that never reads back as another maze than the subject's."""
    maze, read = subject.maze if isinstance(subject, Solution) else subject, _reads_as(text)
    has_marks = any(options.get(name) is not None for name in ("route", "highlight"))
    if isinstance(subject, Solution) or has_marks:
        if read not in (None, maze):
            text += f"\n\n{DRAWING_CAPTION}"
    elif read != maze:
        facts = ("shape", "start", "goals") if read else ()
        changed = [fact for fact in facts if getattr(read, fact) != getattr(maze, fact)]
        lost = " or ".join([*sorted(moves_of(maze).in_force), *changed]) or "cells"
        raise MazeValueError(f"this file would not keep the maze's {lost}; save it as .json")
    return f"{text}\n".encode()


def _txt(subject: Any, **options: Any) -> bytes:
    return _faithful(subject, render.text(subject, **options), options)


def _csv(subject: Any, **options: Any) -> bytes:
    style = _NUMBERS
    if isinstance(subject, Maze):
        defaults = ends.with_defaults(grid_of(subject), None, None)
        if (subject.start, subject.goals) != defaults:
            style = attrs.evolve(style, start="S", goal="G")
    return _faithful(subject, render.text(subject, style=style, **options), options)


def _json(subject: Any) -> bytes:
    if not isinstance(subject, Maze | Solution):
        raise MazeTypeError(f".json holds a Maze or a Solution, not {checks.show(subject)}")
    return f"{write_document(subject)}\n".encode()


def _svg(subject: Any, **options: Any) -> bytes:
    return f"{render.svg(subject, **options)}\n".encode()


def _png(subject: Any, **options: Any) -> bytes:
    render.image(subject, **options).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


def _replay(subject: Any, options: dict[str, Any]) -> render.Animation:
    if isinstance(subject, Maze):
        return render.animation(subject, **options)
    if not isinstance(subject, render.Animation):
        raise MazeTypeError(
            f"a replay is saved from a Maze or an Animation, not {checks.show(subject)}"
        )
    for name in options:
        raise MazeTypeError(f"this Animation is made already; pass {name}= to render.animation()")
    return subject


def _html(subject: Any, **options: Any) -> bytes:
    return _replay(subject, options).html().encode()


def _gif(subject: Any, **options: Any) -> bytes:
    return _replay(subject, options).gif()


# Each encoder, with the function whose keywords it passes on, and any of those that it sets itself.
_ENCODERS: dict[str, tuple[Callable[..., bytes], Callable[..., object] | None, tuple[str, ...]]] = {
    ".txt": (_txt, render.text, ()),
    ".csv": (_csv, render.text, ("style", "color")),
    ".json": (_json, None, ()),
    ".svg": (_svg, render.svg, ()),
    ".png": (_png, render.image, ()),
    ".pdf": (book.pdf, book.pdf, ()),
    ".html": (_html, render.animation, ()),
    ".gif": (_gif, render.animation, ()),
}


def _options_of(suffix: str) -> list[str]:
    _, drawer, fixed = _ENCODERS[suffix]
    return [name for name in (drawer and drawer.__kwdefaults__) or () if name not in fixed]


def encode(subject: object, suffix: str, options: dict[str, Any]) -> bytes:
    checks.choice("the file's suffix", suffix, _ENCODERS)
    for name in sorted(options.keys() - _options_of(suffix)):
        if any(name in _options_of(other) for other in _ENCODERS):
            others = ", ".join(other for other in _ENCODERS if name in _options_of(other))
            raise MazeTypeError(
                Message(Option(name), f" does not apply to {suffix}, only to {others}")
            )
        offered = ", ".join(f"{option}=" for option in _options_of(suffix)) or "no options"
        raise MazeTypeError(f"there is no option {name}=; {suffix} takes {offered}")
    return _ENCODERS[suffix][0](subject, **options)
