import copy
import math
import random

import pytest
from hypothesis import given

from ratmaze import Maze, MazeTypeError, MazeValueError, distances, shortest_path
from ratmaze._edits import cost_storage
from support.strategies import any_mazes, seeds, with_only_open

COST_LISTS = [
    [1, 2, 3],
    [1, 5, 300],
    [0.1],
    [0.25, 1, 2.5],
    [4],
    [1, 1, 1, 2.5],
    [3, 2**70],
    [1, 2**40],
]


@given(any_mazes(4, cost_lists=COST_LISTS), seeds)
def test_edited_costs_equal_those_of_a_new_maze(maze, seed):
    rng, maze = random.Random(seed), maze.replace(start=None, goal=None)
    for _ in range(12):
        cell, cells = (rng.randrange(maze.rows), rng.randrange(maze.cols)), set(maze.open_cells())
        cost = rng.choice([1, 2.0, 0.5, 300, 2**70])
        edited = maze.with_walls(cell) if cell in cells else maze.without_walls(cell, cost=cost)
        fresh = with_only_open(maze, cells ^ {cell}, cost)
        assert (edited, hash(edited), repr(edited.costs)) == (fresh, hash(fresh), repr(fresh.costs))
        maze = edited


@given(any_mazes(7, cost_lists=[None, *COST_LISTS]), seeds)
def test_with_costs_gives_the_same_maze_and_paths_as_a_new_maze(maze, seed):
    rng, cells = random.Random(seed), list(maze.open_cells())
    first = maze.costs or [[1] * maze.cols] * maze.rows
    rows = [list(row) for row in first]
    for _ in range(8):
        shortest_path(maze), distances(maze)  # these fill the caches that an edit must update
        choices = rng.sample([1, 2.0, 3, 9, 0.5, 2.5, 300, 2**70, None, None, None], 2)
        chosen = rng.sample(cells, min(len(cells), rng.choice([1, 1, 2, 3, 49])))
        new_costs = {(row, col): rng.choice(choices) or first[row][col] for row, col in chosen}
        for (row, col), cost in new_costs.items():
            rows[row][col] = cost
        maze = maze.with_costs(new_costs)
        if maze.costs is None:
            assert set(new_costs.values()) == {1}
            continue
        fresh = maze.replace(costs=rows)
        assert (maze, hash(maze), repr(maze.costs)) == (fresh, hash(fresh), repr(fresh.costs))
        assert shortest_path(maze) == shortest_path(fresh)
        assert distances(maze) == distances(fresh)


@pytest.mark.parametrize("usual", [[2, 3], [1.5, 2.5], [2, 300]])
@pytest.mark.parametrize("outlier", [1, 0.5, 2.25, 9, 1000])
def test_an_outlier_cost_is_undone_without_a_scan(usual, outlier, monkeypatch):
    maze = Maze.blank(4, 4, costs=[usual * 2] * 4)
    monkeypatch.setattr(cost_storage, "_with_exact_bounds", None)
    edited = maze.with_costs({(1, 0): outlier}).with_costs({(2, 0): 2 * outlier})
    assert edited.with_costs({(2, 0): usual[0]}).with_costs({(1, 0): usual[0]}) == maze
    assert edited.with_walls([(1, 0), (2, 0)]) == maze.with_walls([(1, 0), (2, 0)])


@pytest.mark.parametrize(
    ("costs", "error", "message"),
    [
        ([[1, 1]], MazeTypeError, r"replace\(costs="),
        ({(0, 1): 2}, MazeValueError, r"\(0, 1\) is on a wall.*without_walls"),
        ({(0, 2): 2}, MazeValueError, r"\(0, 2\) is outside"),
        ({0: 2}, MazeTypeError, "pair of integers"),
        ({(0, 0): 0}, MazeValueError, r"open cell \(0, 0\) is 0"),
        ({(0, 0): math.inf}, MazeValueError, "or the cell a wall"),
    ],
)
def test_with_costs_names_a_bad_argument(costs, error, message):
    with pytest.raises(error, match=message):
        Maze([[0, 1]]).with_costs(costs)


@pytest.mark.parametrize("large", [2**53 + 1, 2**70 + 1])
@given(seeds)
def test_large_integers_are_exact_again_once_no_cost_is_a_fraction(large, seed):
    rng = random.Random(seed)
    choices = [1, 2, 0.5, large, large + 2, large - 1]
    row = rng.choices(choices, k=3)
    maze = Maze.blank(1, 3, costs=[row])
    for _ in range(12):
        col = rng.randrange(3)
        row[col] = rng.choice(choices)
        maze = rng.choice([maze, copy.deepcopy(maze), maze.inflated(radius=0)])
        maze = maze.with_costs({(0, col): row[col]})
        assert repr(maze.costs) == repr(Maze.blank(1, 3, costs=[row]).costs)
