import numpy as np
import pytest

from ratmaze import DepthFirstSolver, Direction, MazeTypeError, MazeValueError, Position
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
