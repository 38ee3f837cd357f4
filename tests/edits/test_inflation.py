import itertools
import math
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Maze, MazeTypeError, MazeValueError, distances, parse, shortest_path
from support.judge import Rules
from support.strategies import any_mazes, with_only_open


@given(any_mazes(), st.sampled_from([0, 0.9, 1, math.sqrt(2), 2, 2.3, 0.3 / 0.1, 50]))
def test_a_round_unit(maze, radius):
    rules, reach = Rules(maze), range(-min(math.ceil(radius), 8), min(math.ceil(radius), 8) + 1)
    disc = [x for x in itertools.product(reach, reach) if math.hypot(*x) <= radius + 1e-9]
    walls = set(itertools.product(range(maze.rows), range(maze.cols))) - rules.open
    near = {rules.moved(wall, *offset) for wall in walls for offset in disc}
    assert maze.inflated(radius=radius) == with_only_open(maze, rules.open - near)


@given(any_mazes(), st.integers(1, 4), st.integers(1, 4))
def test_a_rectangular_unit(maze, rows, cols):
    rules, block = Rules(maze), list(itertools.product(range(rows), range(cols)))
    fitting = {
        cell
        for cell in rules.open
        if len(rules.open & {rules.moved(cell, *offset) for offset in block}) == rows * cols
    }
    assert maze.inflated(size=(rows, cols)) == with_only_open(maze, fitting)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({}, MazeValueError, "either radius="),
        ({"radius": 1, "size": (1, 1)}, MazeValueError, "either radius="),
        ({"radius": -1}, MazeValueError, "radius must be from 0"),
        ({"radius": math.nan}, MazeValueError, "not nan"),
        ({"size": 2}, MazeTypeError, r"size must be \(rows, cols\)"),
        ({"size": (2, 0)}, MazeValueError, "cols of size must be at least 1"),
    ],
)
def test_bad_unit(options, error, message):
    with pytest.raises(error, match=message):
        Maze.blank(2, 2).inflated(**options)


def test_an_end_that_was_dropped_is_named():
    hall = parse("###...###\n#S......#\n#.......#\n#......G#\n###...###").inflated(radius=1)
    assert shortest_path(hall.replace(start=None, goal=None)).steps == 4  # from door to door
    edited = hall.replace(diagonals="always").with_walls((2, 2)).with_costs({(2, 3): 2})
    for maze in hall, edited, hall.inflated(radius=0), pickle.loads(pickle.dumps(hall)):
        for query in shortest_path, distances:
            with pytest.raises(MazeValueError, match=r"no start: inflated\(\) dropped \(1, 1\)"):
                query(maze)
        with pytest.raises(MazeValueError, match=r"no goal: .* dropped \(3, 7\).*pass goal="):
            shortest_path(maze, start=(2, 4))
        assert shortest_path(maze, start=(2, 4), goal=(2, 5)).steps == 1
