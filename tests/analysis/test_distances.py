import pickle

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Maze, MazeValueError, UnreachableError, distances
from support import judge
from support.strategies import mazes


@given(mazes(), st.sampled_from(["sources", "to"]), st.sampled_from([None, 0, 1, 2.5, 6]))
def test_against_networkx(maze, way, max_cost):
    graph = judge.graph(maze) if way == "sources" else judge.graph(maze).reverse()
    cutoff = max_cost and max_cost + 1e-9
    expected = nx.multi_source_dijkstra_path_length(graph, maze.goals, cutoff)
    found = distances(maze.replace(start=None), max_cost=max_cost, **{way: maze.goals})
    assert dict(found) == dict(found.items()) == pytest.approx(expected)
    assert list(found) == sorted(expected)
    assert found.to_lists() == [
        [found.get((row, col)) for col in range(maze.cols)] for row in range(maze.rows)
    ]
    most = pytest.approx(max(expected.values()))
    assert found.farthest == min(place for place, cost in expected.items() if cost == most)
    assert pickle.loads(pickle.dumps(found)) == found

    for position, cost in found.items():
        path = found.path(position)
        journey = maze.replace(start=path[0], goal=path[-1])
        assert judge.check_path(journey, path) == pytest.approx(cost)
        inward = path if way == "to" else path[::-1]
        assert inward[0] == position
        assert inward[-1] in maze.goals
        assert found.next_step(position) == (inward[1] if cost else None)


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
def test_what_it_does_not_hold(position):
    found = distances(Maze([[0, 1, 0]]))
    assert position not in found
    for ask in found.__getitem__, found.path, found.next_step:
        with pytest.raises(UnreachableError, match=r"^.{1,9} is not in this distance map"):
            ask(position)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sources": (0, 0), "to": (0, 0)}, "only one"),
        ({"to": []}, "to is empty"),
        ({"sources": (0, 1)}, "on a wall"),
        ({"max_cost": -1}, "max_cost"),
    ],
)
def test_bad_option(options, message):
    with pytest.raises(MazeValueError, match=message):
        distances(Maze([[0, 1, 0]]), **options)
