import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import MazeValueError, generate
from support.judge import reachable
from support.strategies import seeds


@given(st.integers(3, 30), st.integers(3, 30), seeds)
def test_a_cave_is_one_region_with_a_border_of_wall(rows, cols, seed):
    cave = generate.caves(rows, cols, seed=seed)
    assert (cave.start, cave.goals) == ((1, 1), ((rows - 2, cols - 2),))
    assert reachable(cave) == set(cave.open_cells())
    assert all(0 < row < rows - 1 and 0 < col < cols - 1 for row, col in cave.open_cells())


def test_too_small_for_a_cave():
    with pytest.raises(MazeValueError, match="rows must be at least 3"):
        generate.caves(2, 9)
