"""The texts here are what `save` wrote in earlier releases."""

import io

import pytest

from ratmaze import Legend, Maze, ParseError, load, render, save, solve

BLANK_FLOOR = render.TextStyle(open=" ")
COLUMN = Maze([[0], [0]], start=(1, 0), goal=(0, 0))


@pytest.mark.parametrize(
    ("text", "maze", "style"),
    [
        ("G \nS \n", COLUMN, "blocks"),
        ("S G\n", Maze.blank(1, 3), BLANK_FLOOR),
        ("S    \n     \n    G\n", Maze.blank(3, 5), BLANK_FLOOR),
        (
            "A B\n  B\n",
            Maze.blank(2, 3, goal=[(0, 2), (1, 2)]),
            render.TextStyle(open=" ", start="A", goal="B"),
        ),
        (
            "#,#,S,\n#,G,#,\n#,#,#,#\n",
            Maze([[1, 1, 0, 0], [1, 0, 1, 0], [1, 1, 1, 1]], start=(0, 2), goal=(1, 1)),
            render.TextStyle(open="", separator=","),
        ),
    ],
)
def test_a_saved_file_opens_as_it_was_saved(tmp_path, text, maze, style):
    assert load(io.StringIO(text)) == maze
    save(maze, tmp_path / "maze.txt", style=style)
    assert (tmp_path / "maze.txt").read_text() == text


def test_text_that_is_not_a_saved_file_keeps_its_blank_column():
    assert solve("G \nS ").maze.shape == load(io.StringIO("G \nS ")).shape == (2, 2)


def test_a_saved_file_that_could_be_a_table_names_the_legend_that_opens_it():
    text = "S #\n  G\n"
    with pytest.raises(ParseError, match=r"for cells, pass legend=Legend\(open=' '\)"):
        load(io.StringIO(text))
    assert load(io.StringIO(text), legend=Legend(open=" ")) == Maze([[0, 0, 1], [0, 0, 0]])
