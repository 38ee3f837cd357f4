import json

import pytest

from ratmaze import Legend, Maze, MazeValueError, ParseError, parse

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
        ({"version": 3}, "version is 3"),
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


def test_broken_json():
    with pytest.raises(ParseError, match=r"line 4.*not valid JSON"):
        parse(VERSION_1.replace("1,", "1", 1))
