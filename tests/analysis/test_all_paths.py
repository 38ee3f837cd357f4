from itertools import islice

import pytest
from hypothesis import given, settings

from ratmaze import DepthFirstSolver, Maze, MazeValueError, all_paths
from support import judge
from support.strategies import any_mazes, orders


@settings(max_examples=200)
@given(any_mazes(side=5, rules=["never"]) | any_mazes(side=3), orders)
def test_against_brute_force(maze, order):
    found = list(all_paths(maze, order=order))
    assert found == list(judge.every_path(maze, order))
    assert (found[0] if found else []) == DepthFirstSolver(order=order).solve(maze).path


def test_a_large_area_with_no_route_takes_no_long_wait():
    walled_off = Maze.blank(30, 30).with_walls([(28, 29), (29, 28)])
    assert list(all_paths(walled_off)) == []
    beside_the_start = Maze.blank(30, 30, goal=(1, 0)).with_walls([(1, 1), (2, 0)])
    assert list(all_paths(beside_the_start)) == [[(0, 0), (1, 0)]]
    assert len(set(islice(all_paths(Maze.blank(30, 30)), 200))) == 200


def test_bad_input_is_refused_before_the_first_path():
    with pytest.raises(MazeValueError, match="no goal"):
        all_paths(Maze([[0, 1]]))
