import re

import pytest

from ratmaze import Maze, MazeTypeError, MazeValueError, Solution, render, solve

SOLUTION = solve([[0, 0, 1, 0], [0, 1, 1, 1], [0, 0, 0, 0]])


@pytest.mark.parametrize(
    ("style", "lines"),
    [
        ("plain", ["So#.", "*###", "***G"]),
        ("classic", ["******", "*#.* *", "*#****", "*####*", "******"]),
        ("matrix", ["* - 1 0", "* 1 1 1", "* * * *"]),
        ("blocks", ["S ░░██  ", "••██████", "••••••G "]),
        (
            render.TextStyle(wall="W", separator=", ", frame="+", start=None),
            [
                "+, +, +, +, +, +",
                "+, *, o, W, ., +",
                "+, *, W, W, W, +",
                "+, *, *, *, G, +",
                "+, +, +, +, +, +",
            ],
        ),
    ],
)
def test_styles(style, lines):
    assert render.text(SOLUTION, style=style, explored=True).split("\n") == lines
    colored = render.text(SOLUTION, style=style, explored=True, color=True)
    assert re.sub("\x1b\\[\\d+m", "", colored).split("\n") == lines


def test_str_is_the_plain_style():
    assert str(SOLUTION) == "S.#.\n*###\n***G"
    assert str(SOLUTION.maze) == "S.#.\n.###\n...G"
    assert str(Maze([[1, 0, 1]])) == "#.#"


def test_the_classic_path_is_bright_green():
    assert render.text(SOLUTION, style="classic", color=True).count("\x1b[92m#\x1b[0m") == 6


def test_errors():
    with pytest.raises(MazeValueError, match="BreadthFirstSolver"):
        render.text(Solution(SOLUTION.maze), explored=True)
    with pytest.raises(MazeValueError, match="needs a Solution"):
        render.text(SOLUTION.maze, explored=True)
    with pytest.raises(MazeValueError, match="'blocks'"):
        render.text(SOLUTION, style="fancy")
    with pytest.raises(MazeTypeError, match="pass a Maze"):
        render.text([[0]])
    with pytest.raises(MazeValueError, match="printable"):
        render.TextStyle(wall="\1")
    with pytest.raises(MazeTypeError, match="path must be a str"):
        render.TextStyle(path=None)
