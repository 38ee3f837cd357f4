import pytest

from ratmaze import Legend, ParseError, load, parse, shortest_path
from support.data import SHARED, needs_shared, scenarios

MAP = "type octile\nheight 2\nwidth 4\nmap\nGST.\nW@O.\n"


def test_terrain_is_not_ends():
    maze = parse(MAP)
    assert (str(maze), maze.diagonals) == ("S.#.\n###G", "both-open")
    assert parse(MAP, diagonals="never").diagonals == "never"
    assert parse(MAP, legend=Legend(open="W")).is_open((1, 0))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MAP.replace("height 2", "height 3"), "header says 3 x 4"),
        (MAP.replace("map\n", ""), "must follow"),
        (MAP.replace("T", "#"), "line 5, column 3.*unknown"),
        (MAP.replace("O.", "O"), "line 6"),
    ],
)
def test_errors(text, message):
    with pytest.raises(ParseError, match=message):
        parse(text)


@needs_shared
@pytest.mark.parametrize("file", sorted(SHARED.glob("movingai/*.map")), ids=lambda file: file.name)
def test_published_lengths(file):
    maze, rows = load(file), scenarios(file)
    for start, goal, length in rows[:: len(rows) // 4]:
        assert shortest_path(maze, start=start, goal=goal).cost == pytest.approx(length, abs=0.01)
