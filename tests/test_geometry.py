from itertools import count, cycle, repeat

import numpy as np
import pytest

from ratmaze import (
    DepthFirstSolver,
    Direction,
    Maze,
    MazeTypeError,
    MazeValueError,
    Position,
    Solution,
    Walk,
    distances,
    geometry,
    plan_crowd,
    render,
    solve,
)
from support.judge import CLOCKWISE


def test_directions_run_clockwise_from_the_right():
    assert [Position(0, 0).moved(direction) for direction in Direction] == CLOCKWISE
    assert Position(5, 7).moved(Direction.UP_RIGHT) == (4, 8)
    assert repr(Direction.UP) == "Direction.UP"


def test_an_order_may_be_given_as_letters():
    assert DepthFirstSolver(order="UL") == DepthFirstSolver(order=[Direction.UP, Direction.LEFT])


def test_bad_order():
    with pytest.raises(MazeValueError, match="letters R, D, L and U"):
        DepthFirstSolver(order="NESW")
    with pytest.raises(MazeTypeError, match="sequence of directions"):
        DepthFirstSolver(order={Direction.UP})


def test_moving_by_a_letter():
    assert Position(np.uint8(0), np.uint8(255)).moved("U").moved("R") == (-1, 256)
    with pytest.raises(MazeTypeError, match="the letters R, D, L and U"):
        Position(0, 0).moved("north")


@pytest.mark.parametrize("direction", Direction)
def test_a_quarter_turn_is_a_rotation(direction):
    down, right = direction.value
    assert direction.turned(1).value == (right, -down)
    assert direction.turned(-1).value == (-right, down)
    assert direction.turned(np.int8(6)).value == (-down, -right)
    assert direction.turned(0) is direction.turned(-4) is direction


def test_half_a_quarter_turn_is_refused():
    with pytest.raises(MazeTypeError, match="quarters must be"):
        Direction.UP.turned(0.5)


def test_an_endless_goal_is_refused():
    with pytest.raises(MazeValueError, match=r"goal comes from .* more than 1,000,008 items"):
        solve([[0, 0]], goal=repeat((0, 0)))


@pytest.mark.parametrize(
    "call",
    [
        lambda maze, positions: maze.replace(goal=positions),
        lambda maze, positions: maze.replace(start=None).with_walls(positions),
        lambda maze, positions: maze.without_walls(positions),
        lambda maze, positions: Solution(maze, explored=positions),
        lambda maze, positions: Walk(maze, positions),
        lambda maze, positions: distances(maze, to=positions),
        lambda maze, positions: render.text(maze, highlight=positions),
        lambda maze, positions: render.text(maze, route=positions),
    ],
)
def test_the_limit_on_an_iterator_grows_with_the_maze_and_a_list_has_none(call, monkeypatch):
    monkeypatch.setattr(geometry, "_MAX_ITERATOR_ITEMS", 10)
    maze = Maze.blank(2, 3)
    assert call(maze, repeat((0, 0), 34)) == call(maze, [(0, 0)] * 34)
    with pytest.raises(MazeValueError, match=r"more than 34 items.*pass a list"):
        call(maze, repeat((0, 0)))
    call(maze, [(0, 0)] * 35)


@pytest.mark.parametrize(
    "call",
    [
        lambda maze: Solution(maze, ((0, col) for col in count())),
        lambda maze: distances(maze).next_step((0, 1), avoid=repeat((0, 0))),
        lambda maze: maze.replace(directions=cycle("RD")),
        lambda _: DepthFirstSolver(order=cycle(Direction)),
    ],
)
def test_other_endless_iterators_are_refused(call, monkeypatch):
    monkeypatch.setattr(geometry, "_MAX_ITERATOR_ITEMS", 10)
    with pytest.raises(MazeValueError, match="may never end"):
        call(Maze.blank(2, 3))


def test_an_endless_trip_is_refused():
    with pytest.raises(MazeTypeError, match="trip 0 must be a"):
        plan_crowd(Maze.blank(2, 3), [repeat((0, 0))])
