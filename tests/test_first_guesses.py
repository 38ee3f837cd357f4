"""What a new user may type first gets an error that names the right call."""

import inspect
import pydoc

import numpy as np
import pytest

from ratmaze import AStarSolver, DepthFirstSolver, Maze, MazeTypeError, render, solve

GRID = [[0, 0], [0, 0]]
MAZE = Maze(GRID)
SOLUTION = solve(MAZE)


@pytest.mark.parametrize(
    ("name", "advice"),
    [("goal", "maze.goals"), ("grid", "maze.to_lists"), ("solve", r"ratmaze.solve\(maze\)")],
)
def test_an_attribute_that_a_maze_lacks(name, advice):
    with pytest.raises(AttributeError, match=f"no attribute '{name}'.*{advice}"):
        getattr(MAZE, name)
    assert name not in dir(MAZE)
    assert "goals" in dir(MAZE)


@pytest.mark.parametrize(
    ("guess", "advice"),
    [
        (lambda: MAZE[0, 1], "maze.is_open"),
        (lambda: list(MAZE), "maze.open_cells"),
        (lambda: render(SOLUTION), r"render.text\(.*render.svg\(.*save\("),
        (lambda: len(SOLUTION), "solution.steps"),
        (lambda: list(SOLUTION), "solution.path"),
        (lambda: (0, 0) in SOLUTION, "solution.path"),
        (lambda: AStarSolver(heuristic=abs), "estimate="),
        (lambda: solve(GRID, heuristic=abs), r"AStarSolver\(estimate="),
        (lambda: solve(GRID, end=(0, 1)), "did you mean goal="),
        (lambda: Maze(GRID, end=(0, 1)), "did you mean goal="),
        (lambda: solve(GRID, diagonal=True), 'did you mean diagonals=.*"both-open"'),
        (lambda: solve(GRID, algorithm="bfs"), r"solver=BreadthFirstSolver\(\)"),
        (lambda: solve(MAZE, solver="tremaux"), r"explore\(maze, 'tremaux'\)"),
        (lambda: solve(MAZE, strat=(0, 1)), "did you mean start="),
        (lambda: solve(MAZE, colour="red"), "the options are start, goal"),
        (lambda: MAZE.with_walls(np.eye(2, dtype=bool)), r"numpy.argwhere\(mask\)"),
        (lambda: MAZE.without_walls([[False, True], [False, True]]), "boolean mask"),
    ],
)
def test_a_wrong_call_names_the_right_one(guess, advice):
    with pytest.raises(MazeTypeError, match=advice):
        guess()


def test_the_advice_for_a_mask_and_for_a_walled_end_works():
    mask = np.array([[True, True], [False, False]])
    with pytest.raises(ValueError, match=r"replace\(start=None\)"):
        MAZE.with_walls(np.argwhere(mask))
    assert MAZE.replace(start=None).with_walls(np.argwhere(mask)).to_lists() == mask.tolist()


def test_the_suggestions_do_not_confuse_numpy():
    assert np.array([SOLUTION, SOLUTION]).shape == np.array([MAZE, MAZE]).shape == (2, 2, 2)


def test_help_opens_on_a_short_signature():
    assert len(pydoc.plain(pydoc.render_doc(solve)).split("Find a path")[0]) < 260
    assert list(inspect.signature(solve).parameters) == ["grid", "solver", "legend", "maze_options"]
    assert repr(DepthFirstSolver(stack=[])) == "DepthFirstSolver(stack=[])"
    assert repr(DepthFirstSolver(order="U")).startswith("DepthFirstSolver(order=[Direction.UP, ")
