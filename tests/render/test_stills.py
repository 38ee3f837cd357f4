"""The functions that draw a still picture, and the pictures that a notebook shows."""

import io
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from PIL import Image

from ratmaze import Maze, MazeTypeError, distances, generate, plan_crowd, render, save, solve
from support.shapes import serpentine
from support.svg import NS

MAZE = Maze([[0, 0, 0], [1, 1, 0]])


@pytest.mark.parametrize("subject", [MAZE, solve(MAZE), distances(MAZE)])
def test_a_notebook_also_gets_a_png_if_pillow_is_installed(subject, monkeypatch):
    assert Image.open(io.BytesIO(subject._repr_png_())).tobytes() == render.image(subject).tobytes()
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    assert subject._repr_png_() is None


def test_the_png_of_a_huge_maze_is_the_same_overview():
    maze = Maze.blank(3000, 3000)
    width = int(ElementTree.fromstring(maze._repr_svg_()).get("width"))
    assert Image.open(io.BytesIO(maze._repr_png_())).width == width < 1000


def test_a_notebook_gets_the_picture():
    maze = generate.perfect(3, 3, seed=1)
    for subject in maze, solve(maze), distances(maze):
        assert subject._repr_svg_() == render.svg(subject) == render.svg(subject)._repr_svg_()


def test_a_notebook_does_not_show_a_huge_svg():
    svg = render.svg(generate.scatter(1500, 1500, density=0.5, seed=1))
    printed = []
    svg._repr_pretty_(SimpleNamespace(text=printed.append), False)
    assert svg._repr_svg_() is None
    assert printed == [f"<SVG text of {len(svg):,} characters>"]


@pytest.mark.parametrize(
    "make",
    [
        lambda: generate.scatter(2000, 2000, density=0.5, seed=1),
        lambda: solve(serpentine(1001)),
        lambda: distances(generate.scatter(500, 500, solvable=True, seed=1)),
        lambda: Maze.blank(1, 100_000),
    ],
)
def test_a_notebook_gets_an_overview_of_a_huge_maze(make):
    svg = make()._repr_svg_()
    root = ElementTree.fromstring(svg)
    assert len(svg) < 1_500_000
    assert int(root.get("width")) < 4000
    assert root.find(f"{NS}text").text.startswith("Overview")


CARVING = generate.carving(2, 2, seed=1)


@pytest.mark.parametrize("subject", [CARVING, plan_crowd(MAZE, [((0, 0), (0, 2))])])
@pytest.mark.parametrize("draw", [render.text, render.svg, render.image])
def test_the_error_for_a_crowd_or_a_carving_names_calls_that_work(draw, subject):
    with pytest.raises(MazeTypeError, match=r"render\.animation\(\).*its \.maze"):
        draw(subject)
    assert render.animation(subject).maze == subject.maze
    assert draw(subject.maze)


@pytest.mark.parametrize("subject", [CARVING, [MAZE, CARVING]])
def test_a_pdf_of_a_carving_gets_the_same_advice(tmp_path, subject):
    with pytest.raises(MazeTypeError, match=r"render\.animation\(\)"):
        save(subject, tmp_path / "a.pdf")
