import math
import random

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ratmaze
from ratmaze import Maze, MazeTypeError, MazeValueError, approach
from ratmaze.analysis import approaching
from support import judge
from support.strategies import any_mazes


def check(maze, target, max_cost, cost_by_position):
    cost_by_position = {
        at: cost
        for at, cost in cost_by_position.items()
        if max_cost is None or cost <= max_cost + 1e-9
    }
    best = min(
        cost_by_position,
        key=lambda at: (
            (at[0] - target[0]) ** 2 + (at[1] - target[1]) ** 2,
            round(cost_by_position[at], 7),
            at,
        ),
    )
    solution = approach(maze, target, max_cost=max_cost)
    assert solution.maze == maze.replace(goal=best)
    assert solution.cost == pytest.approx(cost_by_position[best])
    return solution


@given(any_mazes(side=20), st.randoms(use_true_random=True))
def test_it_agrees_with_networkx(maze, rng):
    cost_by_position = nx.single_source_dijkstra_path_length(judge.graph(maze), maze.start)
    for max_cost in (
        None,
        None,
        0,
        rng.choice([0.3, 1, 2, 3, 4.5]),
        rng.choice([*cost_by_position.values(), 300]),
    ):
        target = rng.randrange(maze.rows), rng.randrange(maze.cols)
        if max_cost and rng.random() < 0.5:
            target = tuple(
                max(x - rng.randint(0, 1), 0)
                for x in min(cost_by_position, key=lambda at: abs(cost_by_position[at] - max_cost))
            )
        solution = check(maze, target, max_cost, cost_by_position)
        assert solution.cost == pytest.approx(judge.check_path(solution.maze, solution.path))


@pytest.mark.parametrize("density", [0.1, 0.4, 0.45])
@pytest.mark.parametrize("rule", ["never", "one-open"])
def test_larger_maps_with_many_sealed_areas(density, rule):
    rng = random.Random(1)
    maze = ratmaze.generate.scatter(90, 110, density=density, seed=1)
    maze = maze.replace(diagonals=rule, start=next(iter(ratmaze.regions(maze)[density > 0.42])))
    cost_by_position = dict(ratmaze.distances(maze))
    for max_cost in [None, 3, 12, 30, 400] * 6:
        check(
            maze,
            (rng.randrange(90), rng.randrange((max_cost and min(max_cost, 110)) or 110)),
            max_cost,
            cost_by_position,
        )


def test_a_large_sealed_area():
    maze = Maze.blank(60, 60).with_walls((row, 20) for row in range(60))
    assert approach(maze, (40, 50)).path[-1] == (40, 19)


@pytest.mark.parametrize("rule", ["never", "both-open"])
def test_a_small_sealed_room_needs_no_flood_fill(rule, monkeypatch):
    monkeypatch.delattr(approaching, "flood")
    ring = [(r, c) for r in range(50, 57) for c in range(50, 57) if {r, c} & {50, 56}]
    maze = Maze.blank(99, 99, diagonals=rule).with_walls(ring)
    assert approach(maze, (53, 53)).path[-1] == (49, 53)


def test_many_sealed_corridors_take_one_search_that_fails(monkeypatch):
    paths, search = [], approaching.cheapest_path
    monkeypatch.setattr(
        approaching, "cheapest_path", lambda *x: paths.append(search(*x)) or paths[-1]
    )
    maze = Maze([[0] * 50, [1] * 50] * 60)
    for row in 11, 80:
        paths.clear()
        assert approach(maze, (row, 25)).path[-1] == (0, 25)
        assert paths.count([]) == 1


def test_max_cost_bounds_the_work_when_the_target_is_reachable_beyond_it(monkeypatch):
    paths, find = [], approaching.cheapest_path
    monkeypatch.setattr(approaching, "cheapest_path", lambda *a, **k: paths.append(find(*a, **k)))
    maze = Maze.blank(400, 400).with_walls((row, 2) for row in range(399))
    for rule in "never", "always":
        assert approach(maze.replace(diagonals=rule), (0, 3), max_cost=9).path == [(0, 0), (0, 1)]
    assert not any(paths)


def test_the_ends_of_the_maze_are_ignored():
    maze = Maze.blank(1, 5).replace(start=None, goal=(0, 2))
    assert approach(maze, (0, 0), start=(0, 4), max_cost=math.inf).path.letters == "LLLL"


@pytest.mark.parametrize(
    ("options", "error_type", "words"),
    [
        ({"target": (0, -1)}, MazeValueError, r"target \(0, -1\) is outside"),
        ({"target": (0.5, 1)}, MazeTypeError, "target must be a"),
        ({"start": (0, 1)}, MazeValueError, "is on a wall"),
        ({"max_cost": -1}, MazeValueError, "max_cost must be from 0"),
        ({"max_cost": math.nan}, MazeValueError, "max_cost must be from 0"),
        ({"maze": Maze([[1, 0, 0]])}, MazeValueError, "no start"),
        ({"maze": [[0]]}, MazeTypeError, "must be a Maze"),
    ],
)
def test_bad_input_is_named(options, error_type, words):
    with pytest.raises(error_type, match=words):
        approach(**{"maze": Maze([[0, 1, 0]]), "target": (0, 2)} | options)
