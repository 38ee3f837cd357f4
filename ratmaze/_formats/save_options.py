"""The keywords of ``save``, for type checkers."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TypedDict

from ratmaze.geometry import PositionLike
from ratmaze.render.characters import StyleName, TextStyle
from ratmaze.render.maze_layout import Walls
from ratmaze.render.theme import Theme
from ratmaze.solvers.protocol import Solver


class SaveOptions(TypedDict, total=False):
    """The options of all formats together. ``save`` checks which of them apply to a file."""

    # Text and pictures.
    explored: bool
    route: Iterable[PositionLike] | None
    highlight: Iterable[PositionLike] | None
    # Text.
    style: StyleName | TextStyle
    color: bool
    # Pictures.
    theme: Theme
    walls: Walls | None
    answers: bool
    title: str | None
    font: str | os.PathLike[str] | None
    # The pages of a PDF.
    paper: str
    margin: float
    gutter: float
    per_page: int
    captions: Sequence[str] | None
    # Replays.
    solver: Solver | Sequence[Solver] | Mapping[str, Solver]
    fog: bool
    event: int | None
