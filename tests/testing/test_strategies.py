import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

import ratmaze
from ratmaze import Maze, MazeValueError
from ratmaze._maze_as_code import as_code
from ratmaze.maze import moves_of
from ratmaze.testing import grids, mazes
from support import judge


@given(grids(max_rows=3, max_cols=5))
def test_grids_have_open_corners(grid):
    assert grid[0][0] == grid[-1][-1] == 0
    assert len(grid) <= 3
    assert len(grid[0]) <= 5


def test_grids_shrink_toward_small_and_open():
    grid = find(grids(), lambda grid: any(map(any, grid)), settings=settings(database=None))
    assert sum(map(sum, grid)) == 1
    # Three cells would do. Older Hypothesis stops at 2 x 3, since a narrower grid loses the wall.
    assert len(grid) * len(grid[0]) <= 6


@given(st.booleans(), st.booleans(), st.data())
def test_solvable(solvable, rules, data):
    maze = data.draw(mazes(solvable=solvable, rules=rules))
    assert (judge.least_cost(maze) is not None) == solvable
    assert rules or (len(maze.goals), moves_of(maze).active_options) == (1, set())


def test_every_rule_is_drawn():
    seen = set()

    @given(mazes(rules=True))
    def look(maze):
        seen.update(moves_of(maze).active_options, [len(maze.goals)])

    look()
    assert seen == {"diagonals", "directions", "diagonal_cost", "wrap", "portals", "costs", 1, 2, 3}


@given(mazes(rules=True), st.sampled_from([{}, {"start": None}, {"goal": None}]))
def test_a_maze_as_code_makes_it_again(maze, unset):
    maze = maze.replace(**unset)
    assert eval(as_code(maze), vars(ratmaze)) == maze


def test_a_report_holds_code_to_paste():
    @given(st.from_type(Maze))
    def fails(maze):
        assert maze.cols == 1

    with pytest.raises(AssertionError) as caught:
        fails()
    assert "Maze([[0, 0]], start=(0, 0), goal=(0, 1))" in "".join(caught.value.__notes__)


@pytest.mark.parametrize("options", [{"max_rows": 0}, {"max_rows": 1, "max_cols": 2}])
def test_sizes_that_hold_no_such_maze(options):
    with pytest.raises(MazeValueError, match="max_rows"):
        mazes(solvable=False, **options)
