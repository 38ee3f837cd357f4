import io
import json
import random

import pytest
from hypothesis import given, settings

from ratmaze import (
    Legend,
    Maze,
    MazeValueError,
    ParseError,
    RatMazeError,
    generate,
    load,
    parse,
    shortest_path,
)
from support.data import SHARED, needs_shared
from support.rooms import carved, closed, rooms_of
from support.strategies import maze_like_text

PYAMAZE = '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0\n'
NUM = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0\n"


def pyamaze(grid):
    lines = [
        f'"({row}, {col})",' + ",".join(str(int(side in room)) for side in "RLUD")
        for row, rooms in enumerate(rooms_of(grid), 1)
        for col, room in enumerate(rooms, 1)
    ]
    random.Random(0).shuffle(lines)
    return "\r\n".join(["  cell  ,E,W,N,S", *lines])


def rooms_with_y_upward(grid):
    """Each room's x, y and walls to the north, east, south and west."""
    for x, column in enumerate(zip(*reversed(rooms_of(grid)), strict=True)):
        for y, room in enumerate(column):
            yield x, y, *(int(side not in room) for side in "URDL")


def num(grid):
    return "".join(" ".join(map(str, room)) + "\n" for room in rooms_with_y_upward(grid))


def maz(grid):
    return bytes(n + 2 * e + 4 * s + 8 * w for _, _, n, e, s, w in rooms_with_y_upward(grid))


def named_file(name, data):
    stream = io.BytesIO(data if isinstance(data, bytes) else data.encode())
    stream.name = name
    return stream


@given(carved())
def test_pyamaze(maze):
    text = pyamaze(closed(maze))
    as_a_spreadsheet = text.replace('",', ";").replace('"', "") + "\r\n;;;;"
    assert parse(text) == parse(f"Maze\n{as_a_spreadsheet}") == Maze(closed(maze))


def test_flags_may_be_written_as_floats():
    assert parse(PYAMAZE.replace('",1', '",1.00E+00')) == parse(PYAMAZE)


def test_an_open_outer_side_is_a_door():
    maze = generate.perfect(3, 4, seed=1)
    assert parse(pyamaze(maze.to_lists())) == maze


@given(carved())
def test_num(maze):
    read = load(named_file("a.num", num(closed(maze))))
    assert (read.to_lists(), read.start) == (closed(maze), (maze.rows - 2, 1))
    rooms = [(row, col) for row in range(1, maze.rows, 2) for col in range(1, maze.cols, 2)]
    centre = [x for x in rooms if max(abs(x[0] - maze.rows // 2), abs(x[1] - maze.cols // 2)) < 2]
    assert list(read.goals) == centre


def test_a_num_without_its_suffix_is_recognized_by_coordinates_above_1():
    assert parse(NUM).shape == (4, 6)
    grid = closed(generate.perfect(3, 3, seed=1))
    assert parse(num(grid), start=(1, 1), goal=(5, 5)) == Maze(grid)


@pytest.mark.parametrize("side", [16, 32])
def test_maz(side):
    grid = closed(generate.perfect(side, side, seed=side))
    assert load(io.BytesIO(maz(grid))) == load(named_file("a.num", num(grid)))


def drawing(grid, post):
    symbols = [[post, post], ["   ", "---"]], [[" ", "|"], ["   ", "   "]]
    return "\n".join(
        "".join(symbols[row % 2][col % 2][cell] for col, cell in enumerate(cells))
        for row, cells in enumerate(grid)
    )


@pytest.mark.parametrize(("side", "goals"), [(16, 4), (32, 0)])
def test_a_contest_maze_has_the_same_ends_as_a_drawing(side, goals):
    grid = closed(generate.perfect(side, side, seed=side))
    maze, text = load(io.BytesIO(maz(grid))), drawing(grid, "o")
    assert (parse(text), maze.start, len(maze.goals)) == (maze, (2 * side - 1, 1), goals)
    assert parse(text.replace("|   ", "| G ", 1)) == maze.replace(goal=(1, 1))
    assert parse(drawing(grid, "+")) == Maze(grid)


def test_a_maz_may_be_text():
    assert str(load(named_file("a.maz", "+-+-+\n|S G|\n+-+-+".ljust(256)))) == "#####\n#S.G#\n#####"


@needs_shared
@pytest.mark.parametrize("name", ["rooms/japan2002.maz", "rooms/example1.num"])
def test_real_files(name):
    answer, maze = json.loads((SHARED / "harder.json").read_text())[name], load(SHARED / name)
    assert (shortest_path(maze).steps, list(maze.shape)) == (answer["steps"], answer["shape"])


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", PYAMAZE.replace('",0,1', '",0,0'), r"\(1, 1\) is open.*\(1, 2\) is shut"),
        ("a.csv", PYAMAZE.replace("(1, 2)", "(1, 1)"), r"line 3.*\(1, 1\) is listed twice"),
        ("a.csv", PYAMAZE.replace("(1, 2)", "(999999999, 999999999)"), r"\(1, 2\) is not listed"),
        ("a.csv", PYAMAZE.replace("(1, 2)", "(1, 0)"), "line 3.*from 1"),
        ("a.csv", PYAMAZE.replace("E,W", "E,E"), "each of N, E, S and W once"),
        ("a.csv", PYAMAZE.replace(",S", ",S,seen"), "line 1.*pyamaze's columns"),
        ("a.csv", PYAMAZE + "Total,1,1,0,0", "line 4.*not a room"),
        ("a.csv", "cell,E,W,N,S", "no rooms"),
        ("a.num", NUM.replace("0 0 0", "0 0 1"), "x=0, y=1 is open.*x=0, y=0 is shut"),
        ("a.num", NUM[:-12], "x=1, y=1 is not listed"),
        ("a.num", "S.G", "x y N E S W"),
        ("a.maz", bytes(255), "255 bytes is not a micromouse maze"),
    ],
)
def test_errors(name, data, message):
    with pytest.raises(ParseError, match=message):
        load(named_file(name, data))


def test_no_option_is_ignored():
    for data in PYAMAZE, bytes([15] * 256):
        with pytest.raises(MazeValueError, match="remove wall="):
            load(named_file("a", data), wall=0)
        with pytest.raises(MazeValueError, match="remove legend="):
            load(named_file("a", data), legend=Legend())
    with pytest.raises(MazeValueError, match="encoding= is for text"):
        load(named_file("a", bytes([15] * 256)), encoding="ascii")


@settings(max_examples=300)
@given(maze_like_text([PYAMAZE, NUM]))
def test_a_damaged_list_gives_a_maze_or_our_error(text):
    try:
        maze = load(named_file("a.csv" if "cell" in text else "a.num", text))
    except RatMazeError:
        return
    assert maze.rows * maze.cols <= len(text) ** 2
