"""The bytes of each file format that ``save`` writes."""

import io
from collections.abc import Callable
from typing import Any

import attrs

from ratmaze import render
from ratmaze._core import checks
from ratmaze._core.advice import Message, Option
from ratmaze._formats.json import write_document
from ratmaze._formats.text.parsing import DRAWING_CAPTION, parse
from ratmaze.errors import MazeTypeError, MazeValueError, RatMazeError
from ratmaze.maze import Maze
from ratmaze.solution import Solution

_NUMBERS = render.TextStyle(
    wall="1", open="0", path="2", explored="3", start=None, goal=None, separator=","
)


def _reads_as(text: str) -> Maze | None:
    try:
        return parse(text)
    except RatMazeError:
        return None


def _faithful(subject: Maze | Solution, text: str) -> bytes:
    """Text that never reads back as another maze than the subject's."""
    if isinstance(subject, Solution):
        if _reads_as(text) not in (None, subject.maze):
            text += f"\n\n{DRAWING_CAPTION}"
    elif (read := _reads_as(text)) != subject:
        facts = ("shape", "diagonals", "costs", "start", "goals")
        lost = [fact for fact in facts if read and getattr(read, fact) != getattr(subject, fact)]
        raise MazeValueError(
            f"this file would not keep the maze's {' or '.join(lost) or 'cells'}; save it as .json"
        )
    return f"{text}\n".encode()


def _txt(subject: Any, **options: Any) -> bytes:
    return _faithful(subject, render.text(subject, **options))


def _csv(subject: Any, explored: bool = False) -> bytes:
    style = _NUMBERS
    if isinstance(subject, Maze) and not subject._has_default_ends():
        style = attrs.evolve(style, start="S", goal="G")
    return _faithful(subject, render.text(subject, style=style, explored=explored))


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
    if isinstance(subject, render.Animation) and not options:
        return subject
    if isinstance(subject, Maze):
        return render.animation(subject, **options)
    raise MazeTypeError(
        "a replay is saved from a Maze, with the options of render.animation(), or from an "
        f"Animation, with none; not from {checks.show(subject)}"
    )


def _html(subject: Any, **options: Any) -> bytes:
    return _replay(subject, options).html().encode()


def _gif(subject: Any, **options: Any) -> bytes:
    return _replay(subject, options).gif()


_ENCODERS: dict[str, tuple[Callable[..., bytes], tuple[str, ...]]] = {
    ".txt": (_txt, ("style", "color", "explored")),
    ".csv": (_csv, ("explored",)),
    ".json": (_json, ()),
    ".svg": (_svg, ("theme", "walls", "explored", "title")),
    ".png": (_png, ("theme", "walls", "explored")),
    ".html": (_html, ("solver", "theme", "walls", "title")),
    ".gif": (_gif, ("solver", "theme", "walls", "title")),
}


def encode(subject: object, suffix: str, options: dict[str, Any]) -> bytes:
    checks.choice("the file's suffix", suffix, _ENCODERS)
    encoder, accepted = _ENCODERS[suffix]
    for name in options.keys() - accepted:
        offered = [part for option in accepted for part in (", ", Option(option))][1:]
        problem = f" does not apply to {suffix}, which takes "
        raise MazeTypeError(Message(Option(name), problem, *offered or ["no options"]))
    return encoder(subject, **options)
