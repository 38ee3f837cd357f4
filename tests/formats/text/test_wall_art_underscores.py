import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratmaze import Maze, ParseError, RatMazeError, parse
from support.rooms import carved, closed, rooms_of
from support.strategies import maze_like_text

ART = " _ _ _\n| |_  |\n|_ _ _|"


def drawn(grid, span=1, post=" "):
    rooms = rooms_of(grid)
    lines = [post + "".join(" _"["U" not in room] * span + post for room in rooms[0])]
    for row in rooms:
        sides = (" _"["D" not in x] * span + (post if "R" in x else "|") for x in row)
        lines.append((post if "L" in row[0] else "|") + "".join(sides))
    return "\n".join(lines)


@given(carved(min_side=2), st.sampled_from([(1, " "), (2, " "), (3, " "), (1, "."), (1, "_")]))
def test_any_maze_in_any_style(maze, style):
    grid = closed(maze)
    text = drawn(grid, *style)
    for variation in text, "  " + text.replace("\n", " \r\n  "), f"My maze\n{text}":
        assert parse(variation) == Maze(grid)


def test_a_corridor_with_no_posts_has_rooms_of_the_usual_width():
    assert (
        parse(" _____\n|_____|")
        == parse(" _ _ _\n|_ _ _|")
        == Maze([[1] * 7, [1, 0, 0, 0, 0, 0, 1], [1] * 7])
    )


def test_doors():
    assert str(parse(" _ _\n  | |\n|_ _ \n")) == ("#####\nS.#.#\n#.#.#\n#...G\n#####")
    assert parse(" _ _ _\n  |  _|\n| |_  |\n|_ _|  \n").to_lists() == [
        list(map(int, row))
        for row in ["1111111", "0010001", "1010111", "1010001", "1011101", "1000100", "1111101"]
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ART.replace("| |", "|S|"), "line 2, column 2: 'S' hides whether there is a wall"),
        (ART.replace("| |_ ", "|  | "), "not evenly spaced"),
        (ART.replace(" _ _ _\n", " _ _ _ _\n"), "line 1.*left or right wall"),
        (" _ _\n|_ _", "left or right wall"),
    ],
)
def test_errors(text, message):
    with pytest.raises(ParseError, match=message):
        parse(text)


@settings(max_examples=300)
@given(maze_like_text([ART, " _____\n|_  | |\n|_____|"]))
def test_damaged_art_gives_a_maze_or_our_error(text):
    try:
        maze = parse(text)
    except RatMazeError:
        return
    assert maze.rows <= 2 * text.count("\n") + 1
