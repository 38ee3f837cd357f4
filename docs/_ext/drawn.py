"""Directives whose pictures the library draws while the docs are built."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import ratmaze
from ratmaze import Maze, render


def _evaluate(expression: str, **names: object) -> Any:
    return eval(expression, {name: getattr(ratmaze, name) for name in ratmaze.__all__} | names)


def _html(markup: str) -> nodes.Node:
    return nodes.raw("", markup, format="html")


class Drawn(SphinxDirective):
    """Each line is an expression that gives SVG text or an animation."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        pictures = map(_evaluate, self.content)
        markup = "".join(x if isinstance(x, str) else x._repr_html_() for x in pictures)
        return [_html(f'<div class="drawn">{markup}</div>')]


class Specimen(SphinxDirective):
    """A kind of maze, from an expression in `side` and `seed`, and its share of dead ends."""

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        [expression] = self.arguments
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
    cells = [x for x in maze.open_cells() if not rooms_only or (x.row % 2 and x.col % 2)]
    return sum(len(maze.neighbors(cell)) == 1 for cell in cells) / len(cells)


def setup(app: Sphinx) -> None:
    app.add_directive("drawn", Drawn)
    app.add_directive("specimen", Specimen)
