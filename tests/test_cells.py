import pickle

import numpy as np
import pytest

from ratmaze import Direction, Maze, MazeValueError, Solution, solve

CELLS = [(0, 0), (0, 1), (1, 1), (1, 0), (2, 0)]
PATH = Solution(Maze.blank(3, 2, goal=(2, 0)), CELLS).path
DEAD_ENDS = solve([[0, 0, 0], [0, 1, 1], [0, 0, 0]]).explored


def test_a_path_acts_like_a_tuple():
    assert PATH == CELLS
    assert PATH == tuple(CELLS) == pickle.loads(pickle.dumps(PATH))
    assert Solution(Maze.blank(3, 9, goal=(2, 0)), CELLS).path == PATH
    assert CELLS[:-1] != PATH
    assert CELLS[::-1] != PATH
    assert PATH[::-1] != PATH
    assert set(CELLS) != PATH
    assert hash(PATH) == hash(tuple(CELLS))
    assert (PATH[1].col, PATH[-1], PATH.index((1, 1))) == (1, (2, 0), 2)
    assert PATH[1:3] == CELLS[1:3]
    assert PATH[::2] == tuple(CELLS[::2])
    assert list(reversed(PATH)) == CELLS[::-1]


@pytest.mark.parametrize("non_member", [(2, 1), (0, 4), (1, -4), (-1, 5), (0.5, 1), None, "ab", 5])
def test_membership_never_wraps_round(non_member):
    assert (1, 0) in PATH
    assert non_member not in PATH
    assert non_member not in DEAD_ENDS


def test_moves():
    assert PATH.letters == "RDLD"
    assert PATH[::-1].letters == "URUL"
    assert PATH.directions == (Direction.RIGHT, Direction.DOWN, Direction.LEFT, Direction.DOWN)
    diagonal = solve([[0, 0, 1], [1, 1, 0]], diagonals="always").path
    assert diagonal.directions == (Direction.RIGHT, Direction.DOWN_RIGHT)
    with pytest.raises(MazeValueError, match=r"from \(0, 1\) is diagonal"):
        _ = diagonal.letters


def test_a_set_acts_like_a_frozenset():
    assert {(0, 1), (0, 2)} == DEAD_ENDS
    assert hash(DEAD_ENDS) == hash(frozenset(DEAD_ENDS))
    assert DEAD_ENDS - {(0, 1)} == {(0, 2)}
    assert (0, 2) in DEAD_ENDS


def test_a_long_repr_is_cut():
    assert repr(DEAD_ENDS) == "CellSet([(0, 1), (0, 2)])"
    assert repr(solve([[0] * 50]).path) == (
        "CellPath([(0, 0), (0, 1), (0, 2), (0, 3), ... 44 more ..., (0, 48), (0, 49)])"
    )


def test_as_arrays():
    assert np.asarray(PATH).tolist() == list(map(list, CELLS))
    assert np.asarray(DEAD_ENDS, float).tolist() == [[0, 1], [0, 2]]
    assert np.asarray(solve([[0]]).explored).shape == (0, 2)
    with pytest.raises(ValueError, match="copy"):
        PATH.__array__(copy=False)
