import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Maze, MazeTypeError, MazeValueError, Solution, shortest_path, solve
from support import judge
from support.strategies import any_mazes

MAZE = Maze([[0, 0, 0], [0, 1, 0], [0, 0, 0]], goal=[(0, 2), (2, 2)])
TOP = [(0, 0), (0, 1), (0, 2)]


@given(any_mazes())
def test_is_a_value(maze):
    solution = solve(maze)
    rebuilt = Solution(maze, solution.path, solution.explored)
    for twin in rebuilt, pickle.loads(pickle.dumps(solution)):
        assert twin == solution
        assert hash(twin) == hash(solution)
        assert (twin.cost, twin.explored) == (solution.cost, solution.explored)
    assert Solution(maze, solution.path) != solution
    assert solution != solution.path


def test_explored_leaves_out_the_path():
    solution = Solution(MAZE, iter(TOP), explored=[(0, 1), (1, 0)])
    assert solution.explored == {(1, 0)}
    assert solution.marks() == [[2, 2, 2], [3, 1, 0], [0, 0, 0]]
    assert solution != Solution(MAZE, TOP, explored=[])
    assert Solution(MAZE, TOP).explored is None
    assert Solution(MAZE, TOP).marks() == [[2, 2, 2], [0, 1, 0], [0, 0, 0]]


def test_outcomes():
    at_goal, none = solve([[0]]), Solution(MAZE)
    assert (bool(at_goal), at_goal.path, at_goal.steps, at_goal.cost) == (True, [(0, 0)], 0, 0)
    assert (bool(none), none.path, none.steps, none.cost) == (False, [], None, None)
    assert repr(none) == "<Solution: no route>"
    assert repr(solve([[0, 0]])) == "<Solution: 1 step from (0, 0) to (0, 1)>"
    assert repr(solve([[0, 0, 0]], costs=[[9, 2, 3]])).endswith("(0, 2), cost 5>")


@pytest.mark.parametrize(
    ("path", "message"),
    [
        (TOP[1:], r"begins at \(0, 1\)"),
        (TOP[:2], r"ends at \(0, 1\)"),
        ([(0, 0), (0, 2)], r"from \(0, 0\) to \(0, 2\)"),
        ([(0, 0), (0, 1), (1, 2), (2, 2)], "not a legal move"),
        ([(0, 0), (1, 1)], r"\(1, 1\) is on a wall"),
        ([(0, 0), (0, -1)], "outside"),
        ([(0, 0), (1, 0), *TOP], r"visits \(0, 0\) twice"),
        ([*TOP, (1, 2), (2, 2)], r"past the goal \(0, 2\)"),
    ],
)
def test_checks_a_users_path(path, message):
    with pytest.raises(MazeValueError, match=message):
        Solution(MAZE, path)


def test_needs_a_maze():
    with pytest.raises(MazeTypeError, match="Maze"):
        Solution([[0]])


@given(any_mazes(), st.sampled_from([0, 0.3, 1, 2.5, 6, 10**400, math.inf]))
def test_up_to_is_the_longest_prefix_within_the_cost(maze, max_cost):
    solution, total = solve(maze), judge.Rules(maze).total
    path, part = solution.path, solution.up_to(max_cost)
    beginnings = [path[:length] for length in range(1, len(path) + 1)]
    assert part == max((x for x in beginnings if total(x) - 1e-9 <= max_cost), key=len, default=[])
    assert part.directions == path.directions[: len(part.directions)]
    assert solution.up_to(solution.cost or 0) == path


def test_up_to_refuses_a_negative_cost():
    with pytest.raises(MazeValueError, match="max_cost must be from 0"):
        solve([[0]]).up_to(-1)


@pytest.mark.parametrize("solver", [solve, shortest_path])
def test_the_array_of_a_solution_is_its_marks(solver):
    solution = solver([[0, 0, 0], [0, 1, 1], [0, 0, 0]])
    assert np.asarray(solution).tolist() == np.asarray(solution, int).tolist() == solution.marks()
    for answer in solution, solver([[0, 1, 0]]):
        with pytest.raises(MazeTypeError, match=r"is a Solution; pass its \.maze"):
            solver(answer)
