import pytest
from hypothesis import given, settings

from ratmaze import Legend, ParseError, RatMazeError, parse
from support.strategies import maze_like_text

PICTURE = "#####\n#S#G#\n#.#.#\n#...#\n#####"
ARTS = [
    "+---+---+\n| S | G |\n+   +   +\n|       |\n+---+---+",
    "+--+--+\n|S | g|\n+  +  +\n|     |\n+--+--+",
    "+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+",
    "o---o---o\n| S | G |\no   o   o\n|       |\no---o---o",
    "+-------+\n| S | G |\n|   |   |\n|       |\n+-------+",
]


@pytest.mark.parametrize("art", ARTS)
def test_reads_as_a_carved_maze(art):
    for text in art, f"A title\n2 2\n{art}", "  " + art.replace("\n", " \r\n  "):
        assert str(parse(text)) == PICTURE


def test_doors_and_marks_in_the_wall():
    assert str(parse("+--+--+\n   |\n+--+--+")) == "#####\nS.#.G\n#####"
    assert str(parse("+ E+--+\n|     s\n+--+--+")) == "#G###\n#...S\n#####"
    assert str(parse("+--+--+\n|R   C|\n+--+--+", legend=Legend(start="R", goal="C"))) == (
        "#####\n#S.G#\n#####"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("+--+--+\n|    ||\n+--+--+", "evenly spaced"),
        ("+--+--+\n|     |\n+--+--+\n|     |", "line 4.*end with a line of posts"),
        ("+--+--+\n|     |\n+--+", "line 3.*7 wide"),
        ("+--+--+\n|     |\n+- +--+", "line 3, column 2.*out of place"),
        ("+--+--+\n|SG   |\n+--+--+", "line 2, column 3.*out of place"),
        ("+--+--+\n| *   |\n+--+--+", "unknown symbol '\\*'"),
    ],
)
def test_errors(text, message):
    with pytest.raises(ParseError, match=message):
        parse(text)


def test_uneven_art_names_the_legend_that_reads_it():
    text = "+-+--+\n|S  |G\n+--+-+"
    with pytest.raises(ParseError, match=r"pass legend=Legend\(wall='\+-\|', open=' '\)$"):
        parse(text)
    assert str(parse(text, legend=Legend(wall="+-|", open=" "))) == "######\n#S..#G\n######"


@settings(max_examples=300)
@given(maze_like_text(ARTS))
def test_damaged_art_gives_a_maze_or_our_error(text):
    try:
        maze = parse(text)
    except RatMazeError:
        return
    assert maze.rows <= text.count("\n") + 1
