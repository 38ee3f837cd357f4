import json

import pytest

from ratmaze import Direction, Legend, Maze, MazeValueError, ParseError, parse, save

# Version 1, as it was released. Every later release must read this text.
VERSION_1 = """{
  "format": "ratmaze",
  "version": 1,
  "start": [0, 2],
  "goals": [[0, 0], [1, 1]],
  "diagonals": "one-open",
  "grid": [
    "010",
    "000"
  ],
  "costs": [
    [1.0, 0.0, 2.5],
    [3.0, 4.0, 5.0]
  ]
}"""


def test_version_1():
    expected = Maze(
        [[0, 1, 0], [0, 0, 0]],
        start=(0, 2),
        goal=[(0, 0), (1, 1)],
        diagonals="one-open",
        costs=[[1, 1, 2.5], [3, 4, 5]],
    )
    assert parse(VERSION_1) == expected
    assert parse(VERSION_1, start=(1, 0)) == expected.replace(start=(1, 0))
    with pytest.raises(MazeValueError, match="legend"):
        parse(VERSION_1, legend=Legend())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": None}, "lacks"),
        ({"version": 3}, "version is 3.*upgrade it"),
        ({"version": "1"}, "version is '1'.*as an integer"),
        ({"goal": [0, 0]}, "unknown key 'goal'"),
        ({"grid": [[0, 1]]}, "list of strings"),
        ({"grid": ["010", "0é0"]}, r"cell \(1, 1\) is 'é'"),
        ({"grid": ["010", "0"]}, "row 1"),
        ({"start": [0, 1]}, "line 4.*on a wall"),
        ({"goals": 7}, "goal must be"),
        ({"diagonals": []}, "diagonals must be"),
        ({"costs": "cheap"}, "costs must be"),
    ],
)
def test_errors(change, message):
    with pytest.raises(ParseError, match=message):
        parse(json.dumps(json.loads(VERSION_1) | change, indent=1))


def test_a_line_above_the_object():
    with pytest.raises(ParseError, match="only if nothing stands above"):
        parse(f"// my maze\n{VERSION_1}")


def test_broken_json():
    with pytest.raises(ParseError, match=r"line 4.*not valid JSON"):
        parse(VERSION_1.replace("1,", "1", 1))


VERSION_2 = """{
  "format": "ratmaze",
  "version": 2,
  "start": [0, 0],
  "goals": [[1, 1]],
  "diagonals": "always",
  "directions": ["RIGHT", "UP_LEFT"],
  "diagonal_cost": 1.5,
  "wrap": "both",
  "portals": [[[0, 0], [1, 0]]],
  "grid": [
    "01",
    "00"
  ],
  "costs": null
}
"""


def test_version_2_is_written_only_for_the_rules_that_need_it(tmp_path):
    maze = Maze([[0, 1], [0, 0]], diagonals="always")
    save(maze, file := tmp_path / "maze.json")
    assert json.loads(file.read_text())["version"] == 1
    maze = maze.replace(directions=["R", Direction.UP_LEFT], diagonal_cost=1.5, wrap="both")
    save(maze := maze.replace(portals={(0, 0): (1, 0)}), file)
    assert (file.read_text(), parse(VERSION_2)) == (VERSION_2, maze)
    for suffix in ".txt", ".csv":
        with pytest.raises(
            MazeValueError, match=r"directions or portals or wrap; save it as .json"
        ):
            save(maze, file.with_suffix(suffix))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 2', '"version": 1', "unknown key"),
        ('"UP_LEFT"', '"NW"', 'line 7.*"directions" is'),
        ("[[[0, 0], [1, 0]]]", "[0, 0]", 'line 10.*"portals" is'),
        ("[[[0, 0], [1, 0]]]", "[[[0, 0], [1, 0]], [[0, 0], [1, 1]]]", "each entrance only once"),
        ("[1, 0]]]", "[0, 1]]]", "line 10.*is on a wall"),
    ],
)
def test_errors_in_the_rules(old, new, message):
    with pytest.raises(ParseError, match=message):
        parse(VERSION_2.replace(old, new))
