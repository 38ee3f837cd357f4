import math
import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Maze, MazeTypeError, MazeValueError, UnreachableError, distances, render
from support import judge
from support.strategies import any_mazes


@given(any_mazes(), st.sampled_from(["sources", "to"]), st.sampled_from([None, 0, 1, 2.5, 6]))
def test_against_networkx(maze, keyword, max_cost):
    graph = judge.graph(maze) if keyword == "sources" else judge.graph(maze).reverse()
    cutoff = max_cost and max_cost + 1e-9
    expected = nx.multi_source_dijkstra_path_length(graph, maze.goals, cutoff)
    found = distances(maze.replace(start=None), max_cost=max_cost, **{keyword: maze.goals})
    assert dict(found) == dict(found.items()) == pytest.approx(expected)
    assert list(found) == sorted(expected)
    assert found.to_lists() == [
        [found.get((row, col)) for col in range(maze.cols)] for row in range(maze.rows)
    ]
    highest = pytest.approx(max(expected.values()))
    assert found.farthest == min(position for position, cost in expected.items() if cost == highest)
    assert pickle.loads(pickle.dumps(found)) == found

    for position, cost in found.items():
        path = found.path(position)
        journey = maze.replace(start=path[0], goal=path[-1])
        assert judge.check_path(journey, path) == pytest.approx(cost)
        inward = path if keyword == "to" else path[::-1]
        assert inward[0] == position
        assert inward[-1] in maze.goals
        assert found.next_step(position) == (inward[1] if cost else None)


@given(any_mazes(), st.sampled_from(["sources", "to"]), st.data())
def test_starting_values(maze, keyword, data):
    numbers = st.sampled_from([0, 3, -2, 10, 2.0]) | st.sampled_from([0.5, -7.25])
    values = {goal: data.draw(numbers) for goal in maze.goals}
    max_cost = data.draw(st.sampled_from([None, 0, 4]))
    graph = judge.graph(maze) if keyword == "sources" else judge.graph(maze).reverse()
    graph.add_weighted_edges_from(("root", goal, value + 10) for goal, value in values.items())
    lengths = nx.single_source_dijkstra_path_length(graph, "root")
    del lengths["root"]
    limit = math.inf if max_cost is None else max_cost + 1e-9
    expected = {
        position: length - 10 for position, length in lengths.items() if length - 10 <= limit
    }
    found = distances(maze, max_cost=max_cost, **{keyword: values})
    assert dict(found) == pytest.approx(expected)
    assert np.asarray(found).tolist() == [
        [found.get((row, col), math.inf) for col in range(maze.cols)] for row in range(maze.rows)
    ]
    for position, cost in found.items():
        path = found.path(position)
        source = path[-1] if keyword == "to" else path[0]
        assert values[source] + judge.Rules(maze).total(path) == pytest.approx(cost)


def test_integer_values_stay_integers():
    found = distances(Maze.blank(1, 4), sources={(0, 0): 0, (0, 2): 10, (0, 3): np.int8(-1)})
    assert repr(found.to_lists()) == "[[0, 1, 0, -1]]"


def test_integer_costs_are_compared_exactly():
    maze = Maze.blank(1, 3, costs=[[1, 10**10, 1]])
    assert distances(maze).farthest == (0, 2)
    assert list(distances(maze, max_cost=10**10)) == [(0, 0), (0, 1)]


@pytest.mark.parametrize("rules", [{}, {"diagonals": "always", "costs": [[2, 0.5]]}])
@pytest.mark.parametrize(
    "options", [{"to": {(0, 1): 5}, "max_cost": 1}, {"to": []}, {"sources": {}, "max_cost": -3}]
)
def test_an_empty_map(options, rules):
    found = distances(Maze([[1, 0]], **rules), **options)
    assert (found, found.to_lists(), (0, 1) in found) == ({}, [[None, None]], False)
    assert np.isinf(found).all()
    assert render.svg(found).startswith("<svg")
    assert repr(found) == "<DistanceMap: 0 cells, up to 0>"
    with pytest.raises(MazeValueError, match="empty"):
        _ = found.farthest


def test_as_an_array():
    found = distances(Maze([[0, 0, 1, 0]]))
    assert np.asarray(found).tolist() == [[0, 1, math.inf, math.inf]]
    assert np.asarray(distances(Maze.blank(1, 2)), int).tolist() == [[0, 1]]
    assert np.isfinite(distances(Maze.blank(99, 99), max_cost=1)).sum() == 3
    with pytest.raises(MazeValueError, match="cannot hold the inf"):
        np.asarray(found, int)
    with pytest.raises(ValueError, match="copy"):
        found.__array__(copy=False)


def test_goes_from_the_start_and_through_goals():
    found = distances(Maze.blank(1, 4, goal=(0, 1)))
    assert found.to_lists() == [[0, 1, 2, 3]]
    assert repr(found) == "<DistanceMap: 4 cells, up to 3>"


def test_a_small_range_on_a_large_maze():
    found = distances(Maze.blank(300, 300), sources=(150, 150), max_cost=2)
    assert sorted(found.values()) == [0] + [1] * 4 + [2] * 8
    assert found.path((150, 152)).letters == "RR"
    assert (150, 153) not in found
    assert len(pickle.loads(pickle.dumps(found))) == 13


def test_max_cost_allows_for_rounding():
    assert len(distances(Maze.blank(1, 5, costs=[[0.1] * 5]), max_cost=0.3)) == 4
    assert len(distances(Maze.blank(1, 5), max_cost=10**400)) == 5


@pytest.mark.parametrize("position", [(0, 1), (0, 2), (9, 0), (-1, 0), (0, -5), "x"])
def test_a_position_that_is_not_in_the_map(position):
    found = distances(Maze([[0, 1, 0]]))
    assert position not in found
    for ask in found.__getitem__, found.path, found.next_step:
        with pytest.raises(UnreachableError, match=r"^.{1,9} is not in this distance map"):
            ask(position)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sources": (0, 0), "to": (0, 0)}, "only one"),
        ({"sources": (0, 1)}, "on a wall"),
        ({"max_cost": -1}, "max_cost"),
        ({"to": {(0, 0): math.nan}}, r"value of \(0, 0\) must be .* not nan"),
        ({"to": {(0, 0): -math.inf}}, "not -inf"),
    ],
)
def test_bad_option(options, message):
    with pytest.raises(MazeValueError, match=message):
        distances(Maze([[0, 1, 0]]), **options)


@given(any_mazes(), st.sampled_from(["sources", "to"]), st.randoms(use_true_random=True))
def test_next_step_takes_the_best_free_move_that_comes_nearer(maze, keyword, rng):
    graph = judge.graph(maze) if keyword == "to" else judge.graph(maze).reverse()
    values = {goal: rng.choice([0, 0, -1.2]) for goal in maze.goals}
    found = distances(maze, max_cost=rng.choice([None, 5]), **{keyword: values})
    taken = {cell for cell in found if rng.random() < 0.4}
    for at, cost in found.items():
        totals = {
            neighbor: found[neighbor] + move["weight"]
            for neighbor, move in graph[at].items()
            if neighbor not in taken and found.get(neighbor, math.inf) < cost - 1e-7
        }
        step = found.next_step(at, avoid=taken)
        if totals and found.next_step(at):
            assert totals[step] == pytest.approx(min(totals.values()))
        else:
            assert step is None


@pytest.mark.parametrize(
    "avoid", [(0, 1), [0, 1], [[0, 1]], ((0, 1),), {(0, 1): "orc"}, np.array([[0, 1]])]
)
def test_every_kind_of_positions_is_avoided(avoid):
    found = distances(Maze.blank(1, 3), to=(0, 2))
    assert [found.next_step(at, avoid=avoid) for at in [(0, 0), (0, 1)]] == [None, (0, 2)]
    with pytest.raises(MazeTypeError, match=r"each member of avoid must be .* not 'orc'"):
        found.next_step((0, 0), avoid={"orc": (0, 1)})


def test_an_array_that_is_too_narrow_is_refused():
    found = distances(Maze.blank(1, 343))
    assert np.asarray(found, "int16")[0, -1] == 342
    below_zero = distances(Maze.blank(1, 2), to={(0, 0): -1})
    for wide, value in (found, 342), (found.path((0, 342)), 342), (below_zero, -1):
        with pytest.raises(MazeValueError, match=f"uint8 cannot hold the value {value};"):
            np.asarray(wide, "uint8")


def test_print_gives_the_grid_of_numbers():
    maze = Maze([[0, 0, 0, 1, 0], [1, 1, 0, 1, 0]], costs=[[1, 2, 9, 0, 1], [0, 0, 90, 0, 1]])
    assert str(distances(maze)).split("\n") == ["  0   2  11   #   .", "  #   # 101   #   ."]
    assert str(distances(maze, sources=[])) == ". . . # .\n# # . # ."
    assert str(distances(Maze.blank(2, 2, diagonals="always"))) == "0.00 1.00\n1.00 1.41"
    assert str(distances(Maze.blank(1, 2), sources={(0, 0): -0.5})) == "-0.50  0.50"
    assert str(distances(Maze.blank(1, 2, costs=[[1e-5, 1e-5]]))) == "    0 1e-05"
