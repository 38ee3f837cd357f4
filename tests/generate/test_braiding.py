import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import MazeValueError, generate
from support.strategies import any_mazes, seeds


def openable_dead_ends(maze):
    def can_open(row, col):
        walls = [
            (down, right)
            for down, right in [(0, 1), (1, 0), (0, -1), (-1, 0)]
            if not maze.is_open((row + down, col + right))
        ]
        return len(walls) == 3 and any(
            0 < row + down < maze.rows - 1
            and 0 < col + right < maze.cols - 1
            and maze.is_open((row + 2 * down, col + 2 * right))
            for down, right in walls
        )

    return sum(can_open(*cell) for cell in maze.open_cells())


@given(
    any_mazes(12, extras=())
    | st.builds(generate.perfect, st.integers(1, 8), st.integers(1, 8), seed=seeds),
    seeds,
)
def test_a_full_braid_leaves_nothing_to_open(maze, seed):
    braided = generate.braid(maze, seed=seed)
    assert openable_dead_ends(braided) == 0
    assert braided == maze.without_walls(set(braided.open_cells()) - set(maze.open_cells()), cost=1)
    assert generate.braid(maze, share=0, seed=seed) == maze


@pytest.mark.parametrize("share", [0.25, 0.5, 0.9])
def test_the_share_is_of_the_dead_ends(share):
    maze = generate.perfect(30, 30, algorithm="prim", seed=1)
    left = openable_dead_ends(generate.braid(maze, share=share, seed=1))
    assert left == pytest.approx(openable_dead_ends(maze) * (1 - share), abs=1.5)


def test_bad_share():
    with pytest.raises(MazeValueError, match="share must be from 0 to 1"):
        generate.braid(generate.perfect(2, 2), share=50)
