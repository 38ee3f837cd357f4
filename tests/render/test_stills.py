import io
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from ratmaze import Maze, distances, render, solve

MAZE = Maze([[0, 0, 0], [1, 1, 0]])


@pytest.mark.parametrize("subject", [MAZE, solve(MAZE), distances(MAZE)])
def test_a_png_stands_beside_the_svg_if_pillow_is_there(subject, monkeypatch):
    assert Image.open(io.BytesIO(subject._repr_png_())).tobytes() == render.image(subject).tobytes()
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    assert subject._repr_png_() is None


def test_the_png_of_a_huge_maze_is_the_same_overview():
    maze = Maze.blank(3000, 3000)
    width = int(ElementTree.fromstring(maze._repr_svg_()).get("width"))
    assert Image.open(io.BytesIO(maze._repr_png_())).width == width < 1000
