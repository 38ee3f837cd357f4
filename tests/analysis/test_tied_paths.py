import networkx as nx
import pytest
from hypothesis import given, settings

from ratmaze import Maze, count_shortest_paths, shortest_path_cells
from support import judge
from support.strategies import any_mazes


def cheapest_paths(maze):
    rules, max_cost = judge.Rules(maze), (judge.least_cost(maze) or 0) + 1e-9
    to_go = nx.multi_source_dijkstra_path_length(judge.graph(maze).reverse(), maze.goals)
    todo = [([maze.start], 0)] if maze.start in to_go else []
    while todo:
        path, cost = todo.pop()
        if path[-1] in maze.goals:
            yield path
        for there in set(rules.neighbors(path[-1])) - set(path):
            if (total := cost + rules.cost(path[-1], there)) + to_go.get(there, 1e99) <= max_cost:
                todo.append(([*path, there], total))


@settings(max_examples=300)
@given(any_mazes(side=6))
def test_against_brute_force(maze):
    paths = list(cheapest_paths(maze))
    assert count_shortest_paths(maze) == len(paths)
    assert shortest_path_cells(maze) == {cell for path in paths for cell in path}


@pytest.mark.parametrize("cost", [None, 0.1, 7])
def test_an_open_grid(cost):
    costs = cost and [[cost] * 20] * 20
    assert count_shortest_paths(Maze.blank(20, 20, costs=costs)) == 35_345_263_800
    if costs:  # an expensive goal makes the costs uneven, but changes no tie
        costs[-1] = [cost] * 19 + [cost * 3]
        assert count_shortest_paths(Maze.blank(20, 20, costs=costs)) == 35_345_263_800


def test_sums_tie_in_any_order():
    maze = Maze(
        [[0, 0, 0], [0, 1, 0], [0, 0, 0]], costs=[[1, 0.1, 0.2], [0.3, 1, 0.3], [0.2, 0.1, 0.01]]
    )
    assert count_shortest_paths(maze) == 2


def test_costs_too_small_to_change_a_sum():
    maze = Maze.blank(1, 5, costs=[[1, 1, 1e-30, 1e-30, 1e-30]], goal=[(0, 3), (0, 4)])
    assert count_shortest_paths(maze) == 1
    assert len(shortest_path_cells(maze)) == 4


@pytest.mark.parametrize("high_cost", [10**9, 10**30])
def test_integer_costs_tie_only_when_equal(high_cost):
    maze = Maze.blank(2, 2, costs=[[1, 1], [2, high_cost]])
    assert count_shortest_paths(maze) == 1
    assert shortest_path_cells(maze) == {(0, 0), (0, 1), (1, 1)}
