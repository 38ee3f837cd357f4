"""Which ends `solve` and `shortest_path` use, and what they do where a corner is a wall."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratmaze import (
    DepthFirstSolver,
    Maze,
    MazeValueError,
    generate,
    load,
    save,
    shortest_path,
    solve,
)

both_calls = pytest.mark.parametrize("call", [solve, shortest_path])


@st.composite
def any_grids(draw):
    rows, cols = draw(st.integers(1, 8)), draw(st.integers(1, 8))
    share_of_walls = draw(st.sampled_from([0.3, 0.5, 0.7]))
    random = draw(st.randoms(use_true_random=True))
    return [[int(random.random() < share_of_walls) for _ in range(cols)] for _ in range(rows)]


def textbook_path(grid, wall=1):
    """Recursive backtracking from corner to corner; empty if there is no route."""
    goal = (len(grid) - 1, len(grid[0]) - 1)
    visited = set()

    def path_from(row, col):
        is_inside = 0 <= row <= goal[0] and 0 <= col <= goal[1]
        if not is_inside or grid[row][col] == wall or (row, col) in visited:
            return []
        visited.add((row, col))
        if (row, col) == goal:
            return [goal]
        for neighbor in (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col):
            if rest := path_from(*neighbor):
                return [(row, col), *rest]
        return []

    return path_from(0, 0)


def corners_are_walls(grid):
    return all(grid[row][col] for row in (0, -1) for col in (0, -1))


@settings(max_examples=400)
@given(any_grids())
def test_a_grid_with_an_open_corner_gets_the_textbook_answer(grid):
    if corners_are_walls(grid):
        grid[0][-1] = 0
    if textbook_path(grid, wall=0):
        with pytest.raises(MazeValueError, match="wall=0"):
            solve(grid)
    else:
        assert solve(grid).path == textbook_path(grid)
        assert bool(shortest_path(grid)) == bool(textbook_path(grid))
    if not corners_are_walls([[1 - cell for cell in row] for row in grid]):
        assert solve(grid, wall=0).path == textbook_path(grid, wall=0)


@settings(max_examples=200)
@given(any_grids())
def test_a_grid_with_four_walled_corners_is_solved_only_inside_an_outer_wall(grid):
    grid[0][0] = grid[0][-1] = grid[-1][0] = grid[-1][-1] = 1
    try:
        solution = solve(grid)
    except MazeValueError:
        return
    walls = np.array(grid)
    border = np.concatenate([walls[0], walls[-1], walls[1:-1, 0], walls[1:-1, -1]])
    is_carved = min(walls.shape) >= 5 and not walls[1::2, 1::2].any() and walls[::2, ::2].all()
    assert border.mean() >= 0.9 or is_carved
    assert solution.steps != 0


@both_calls
@pytest.mark.parametrize("form", [list, np.array, iter])
@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ([[0, 0], [0, 1]], "the goal (1, 1) is a wall"),
        ([[1, 0], [0, 0]], "the start (0, 0) is a wall"),
        ([[1, 0], [0, 1]], "the start (0, 0) and the goal (1, 1) are walls"),
    ],
)
def test_a_blocked_corner_is_no_route(call, form, grid, cause):
    solution = call(form(grid))
    assert (bool(solution), solution.steps, solution.path) == (False, None, [])
    assert repr(solution) == f"<Solution: no route: {cause}>"
    assert str(pickle.loads(pickle.dumps(solution))).endswith(f"\nThere is no route: {cause}.")
    assert solution.marks() == grid


def test_a_blocked_corner_can_be_drawn_and_leaves_the_stack_empty(tmp_path):
    stack = ["an earlier path"]
    solution = solve([[0, 0], [0, 1]], solver=DepthFirstSolver(stack=stack))
    assert (stack, solution.explored) == ([], set())
    for suffix in "svg", "png", "pdf", "txt":
        save(solution, tmp_path / f"blocked.{suffix}", explored=True)
    save(solution, tmp_path / "blocked.json")
    assert load(tmp_path / "blocked.json") == solution.maze


@both_calls
@pytest.mark.parametrize(
    ("grid", "options", "message"),
    [
        ([[1, 1, 1], [1, 0, 0], [1, 0, 1]], {}, r"start=\(1, 2\) and goal=\(2, 1\) or.* wall=0"),
        ([[1, 1, 1], [1, 0, 1], [1, 1, 1]], {}, r"\(1, 1\) is its only open cell.*wall=0"),
        ([[1, 1, 1], [1, 0, 1], [1, 1, 1]], {"start": (1, 1)}, "only open cell"),
        ([[1, 1], [0, 1]], {}, "no start.*wall=0"),
        ([[1, 0], [0, 1]], {"diagonals": "always"}, "no start.*wall=0"),
        ([[0, 0], [0, 1]], {"goal": (1, 1)}, "on a wall"),
        ([[0, 0], [0, 0]], {"goal": []}, "no goal"),
        (Maze([[0, 0], [0, 1]]), {}, "no goal"),
        ("00\n01", {}, "no goal"),
    ],
)
def test_a_probable_mistake_is_an_error(call, grid, options, message):
    with pytest.raises(MazeValueError, match=message):
        call(grid, **options)


def test_the_advice_of_those_errors_works():
    assert solve([[1, 1, 1], [1, 0, 0], [1, 0, 1]], start=(1, 2), goal=(2, 1)).steps == 2
    assert solve([[1, 1, 1], [1, 0, 1], [1, 1, 1]], wall=0).steps == 4
    assert solve([[1, 1, 1], [1, 0, 1], [1, 1, 1]], start=(1, 1), goal=(1, 1)).steps == 0


@both_calls
@pytest.mark.parametrize("options", [{"goal": (0, 0)}, {"start": (1, 1)}])
def test_an_end_on_the_other_corner_takes_no_steps(call, options):
    grid = [[0, 0], [0, 0]]
    assert call(grid, **options) == call(Maze(grid), **options)
    assert call(grid, **options).steps == 0


def test_a_solid_frame_gives_the_corners_inside_it():
    assert solve([[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 1, 1]]).path == [(1, 1), (1, 2)]


@both_calls
@pytest.mark.parametrize("form", [list, np.array, Maze])
def test_the_doors_of_a_carved_maze_are_its_ends(call, form):
    maze = generate.perfect(2, 2, seed=1)
    assert call(form(maze.to_lists())).maze == maze


def test_doors_need_nine_tenths_of_the_border_to_be_wall():
    def hall(rows):
        return [[1, 0, 1, 1, 1, 1], *[[1, 0, 0, 0, 0, 1]] * (rows - 2), [1, 1, 1, 1, 0, 1]]

    assert shortest_path(hall(6)).steps == 8  # 18 of 20
    with pytest.raises(MazeValueError, match="two doors"):
        shortest_path(hall(5))  # 16 of 18


def test_doors_that_no_route_joins_are_not_guessed():
    maze = generate.perfect(3, 3, seed=1)
    with pytest.raises(MazeValueError, match="no start"):
        solve(maze.with_walls(solve(maze).path[2]).to_lists())
