"""The one loop against networkx, in whichever mode the tests run."""

import copy
import math
import pickle
import random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratmaze import Maze, count_shortest_paths, distances, generate, shortest_path
from ratmaze._search import move_lists
from ratmaze._search.best_first import kind_of
from ratmaze._search.cost_search import CostSearch
from ratmaze.cells import positions_of
from ratmaze.maze import problem_of
from ratmaze.testing import mazes
from support import judge

FAR_APART = [[1, 10**12], [1, 3, 2**70], [1e-300, 1.5, 1e299], [5e-324, 1], [0.5, 1, 1e9], [7, 300]]


def priced(maze, prices, seed=1):
    rng = random.Random(seed)
    return maze.replace(costs=[rng.choices(prices, k=maze.cols) for _ in range(maze.rows)])


def path_in_stretches(maze, stretch):
    _, moves, start, goals = problem_of(maze)
    search = CostSearch(moves, {start: 0}, goals)
    while not search.advance(stretch):
        assert search.least_length * moves.least_price <= (shortest_path(maze).cost or math.inf)
    return list(positions_of(search.path(), moves.grid.width))


@settings(max_examples=2 * settings().max_examples)
@given(mazes(max_rows=12, max_cols=12, rules=True).filter(lambda x: x.start not in x.goals))
def test_a_cheapest_path_that_pauses_and_caches_do_not_change(maze):
    path = path_in_stretches(maze, 10**6)
    assert (judge.check_path(maze, path) if path else None) == pytest.approx(judge.least(maze))
    assert path_in_stretches(maze, 10**6) == path == path_in_stretches(copy.deepcopy(maze), 7)


@given(mazes(rules=True), st.sampled_from(FAR_APART))
def test_prices_that_are_far_apart(maze, prices):
    maze = priced(maze.replace(diagonal_cost=1), prices)
    exact = all(isinstance(x, int) for row in maze.costs for x in row)
    expected = nx.single_source_dijkstra_path_length(judge.graph(maze), maze.start)
    found, least = distances(maze), judge.least(maze)
    assert dict(found) == (expected if exact else pytest.approx(expected, rel=1e-9, abs=0))
    cost = shortest_path(maze).cost
    assert cost == least or (not exact and math.isclose(cost, least))
    assert shortest_path(maze) == shortest_path(copy.deepcopy(maze))
    assert bool(count_shortest_paths(maze)) == (least is not None)
    assert pickle.loads(pickle.dumps(found)) == found
    assert np.isfinite(np.asarray(found)).sum() == len(found)


@given(mazes(rules=True))
def test_kinds_are_the_same_one_by_one_and_all_at_once(maze):
    grid, moves, _, _ = problem_of(maze)
    prices, kinds = moves.costs and moves.costs.prices, move_lists.all_kinds(moves)
    for cell in {grid.cell(*position) for position in maze.open_cells()} - moves.irregular_cells:
        assert kinds[cell] == kind_of(grid.cells, prices, cell, grid.width, bool(prices))


def test_a_queue_grows_for_many_sources_and_many_portals_into_one_cell():
    field = Maze.blank(40, 40)
    cells = list(field.open_cells())
    assert max(distances(field, sources=dict.fromkeys(cells[::2], 0.5)).values()) == 1.5
    hub = priced(field.replace(portals=dict.fromkeys(cells, (0, 0))), [1, 2.5])
    assert max(distances(hub, to=(0, 0)).values()) == hub.costs[0][0]


@pytest.mark.parametrize("prices", [[1e-300, 1e-299], [1, 2]])
def test_cheap_cells_beside_a_dear_one_are_each_taken_about_once(prices):
    maze = priced(generate.caves(60, 60, seed=1), prices)
    _, moves, start, _ = problem_of(maze.with_costs({maze.goals[0]: 1e299}))
    assert CostSearch(moves, {start: 0}).advance(2 * maze.open_count)


def test_a_queue_grows_when_each_cell_has_a_bucket_of_its_own():
    prices = np.random.default_rng(1).uniform(1, 1e6, (90, 90))
    maze = Maze.blank(90, 90, costs=prices, diagonals="always")
    assert distances(maze)[89, 89] == pytest.approx(judge.least(maze))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("prices", "diagonal_cost", "value"),
    [([0.5, 1e20], None, 0), ([1], None, 1e20), ([1], 2 - 1e-15, 0), ([1, 1, 1, 2], 2 - 1e-15, 0)],
)
def test_rounding_that_hides_a_detour_loses_no_cell(prices, diagonal_cost, value, seed):
    walls = generate.scatter(25, 25, density=0.05, solvable=True, seed=seed)
    maze = priced(walls.replace(diagonals="both-open", diagonal_cost=diagonal_cost), prices, seed)
    expected = nx.single_source_dijkstra_path_length(judge.graph(maze).reverse(), maze.start)
    found = distances(maze, to={maze.start: value})
    assert dict(found) == pytest.approx({at: value + cost for at, cost in expected.items()})
    assert shortest_path(maze).cost == pytest.approx(judge.least(maze))
