"""Directives whose pictures the library draws while the docs are built."""

import contextlib
import doctest
import io
import tempfile
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import ratmaze
from ratmaze import Maze, render


def _library() -> dict[str, Any]:
    """The names that ``from ratmaze import *`` gives."""
    return {name: getattr(ratmaze, name) for name in ratmaze.__all__}


def _evaluate(expression: str, /, **names: object) -> Any:
    return eval(expression, _library() | names)


def _names_made_by(text: str) -> dict[str, Any]:
    """Run the examples in a text, quietly and in a scratch folder."""
    names = _library()
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for example in doctest.DocTestParser().get_examples(text):
            if example.exc_msg is None:
                exec(example.source, names)
    return names


def _html(markup: str) -> nodes.Node:
    return nodes.raw("", markup, format="html")


class Drawn(SphinxDirective):
    """Shows pictures. Each line is an expression that gives SVG text or an animation.

    With ``:from-examples:``, it may use the names that the page's examples have made so far.
    """

    has_content = True
    option_spec: ClassVar = {"from-examples": directives.flag}

    def run(self) -> list[nodes.Node]:
        names = {}
        if "from-examples" in self.options:
            source, line_number = self.get_source_info()
            lines_above = Path(source).read_text("utf-8").split("\n")[:line_number]
            names = _names_made_by("\n".join(lines_above))
        pictures = [_evaluate(expression, **names) for expression in self.content]
        markup = "".join(
            picture if isinstance(picture, str) else picture._repr_html_() for picture in pictures
        )
        return [_html(f'<div class="drawn">{markup}</div>')]


class Specimen(SphinxDirective):
    """Shows one generator in the gallery: a picture, its code, and its percentage of dead ends.

    The argument is an expression that makes a maze from the variables `side` and `seed`.
    """

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        [expression] = self.arguments
        # A perfect maze is measured in rooms, and any other in cells. The sizes below make their
        # pictures about equally large.
        carved = "perfect" in expression
        maze = _evaluate(expression, side=14 if carved else 43, seed=1)
        theme = render.Theme(cell_size=11 if carved else 7)
        picture = render.svg(
            ratmaze.shortest_path(maze), walls="thin" if carved else "thick", theme=theme
        )
        samples = [_evaluate(expression, side=50, seed=seed) for seed in range(5)]
        share = sum(_dead_end_share(sample, carved) for sample in samples) / len(samples)
        return [
            _html(f'<div class="drawn">{picture}</div>'),
            nodes.literal_block(expression, expression, language="python"),
            nodes.paragraph(
                text=f"Dead ends: {share:.0%} of its {'rooms' if carved else 'open cells'}."
            ),
        ]


def _dead_end_share(maze: Maze, rooms_only: bool) -> float:
    cells = list(maze.open_cells())
    if rooms_only:
        cells = [cell for cell in cells if cell.row % 2 == cell.col % 2 == 1]
    return sum(len(maze.neighbors(cell)) == 1 for cell in cells) / len(cells)


def setup(app: Sphinx) -> None:
    app.add_directive("drawn", Drawn)
    app.add_directive("specimen", Specimen)
