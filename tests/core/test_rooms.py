import itertools

import numpy as np
import pytest
from hypothesis import given

from ratmaze import Maze, MazeTypeError, MazeValueError
from ratmaze._core import packing
from ratmaze._core import rooms as rooms_module
from ratmaze._core.rooms import carve_rooms
from ratmaze._guards import checks
from support.rooms import carved, closed, rooms_of


@given(carved())
def test_rooms_carve_their_maze(maze):
    rooms, expected = rooms_of(maze.to_lists()), list(map(bytes, maze.to_lists()))
    assert carve_rooms(rooms) == carve_rooms(np.array(rooms)) == expected
    assert carve_rooms(map(set, row) for row in rooms) == expected


@pytest.mark.parametrize(
    ("rooms", "error", "message"),
    [
        ([["R", ""]], MazeValueError, r"right side of room \(0, 0\) is open.*\(0, 1\) is shut"),
        ([["", ""], ["", "U"]], MazeValueError, r"bottom side of room \(0, 1\) is shut.*\(1, 1\)"),
        ([["R", "L"], ["R"]], MazeValueError, "row 1 of rooms has 1 cells, but row 0 has 2"),
        ([["", "N"]], MazeValueError, r"room \(0, 1\) has the side 'N'"),
        ([[[1, 0]]], MazeValueError, "has the side 1"),
        ([], MazeValueError, "empty"),
        ([[]], MazeValueError, "empty"),
        ([[""] * 10_000] * 10_000, MazeValueError, "10000 x 10000 rooms is past the limit"),
        (["RL"], MazeTypeError, "row 0 of rooms is 'RL'"),
        (7, MazeTypeError, "rooms must be rows of rooms, not 7"),
        ([[5]], MazeTypeError, r"room \(0, 0\) is 5"),
        ([[{"R": False}]], MazeTypeError, "not the letters"),
    ],
    ids=lambda value: None if isinstance(value, str) else "",
)
def test_errors(rooms, error, message):
    with pytest.raises(error, match=message):
        carve_rooms(rooms)


def test_endless_rooms_stop_at_the_limit(monkeypatch):
    for module in checks, packing, rooms_module:
        monkeypatch.setattr(module, "MAX_CELLS", 600)
    for rooms in itertools.repeat([""]), [itertools.repeat("")]:
        with pytest.raises(MazeValueError, match="past the limit"):
            carve_rooms(rooms)


@given(carved())
def test_from_rooms_takes_two_doors_or_the_corner_rooms_for_its_ends(maze):
    assert Maze.from_rooms(rooms_of(maze.to_lists())) == maze
    assert Maze.from_rooms(rooms_of(closed(maze))) == Maze(closed(maze))


def test_from_rooms_takes_the_options_of_a_maze():
    maze = Maze.from_rooms([["LR", "LR"]], start=(1, 4), wrap="horizontal")
    assert (maze.start, maze.goals, maze.wrap) == ((1, 4), ((1, 0),), "horizontal")
    for option in "wall", "colour":
        with pytest.raises(MazeTypeError, match=f"{option}="):
            Maze.from_rooms([[""]], **{option: 0})
