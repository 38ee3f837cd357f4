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
from ratmaze._search import best_first, cost_search, mode, move_lists
from ratmaze._search.neighbor_masks import all_neighbor_masks, neighbor_mask
from ratmaze._search.search_pool import pool_of
from ratmaze.cells import positions_of
from ratmaze.maze import problem_of
from ratmaze.testing import mazes
from support import judge

FAR_APART = [[1, 10**12], [1, 3, 2**70], [1e-300, 1.5, 1e299], [5e-324, 1], [0.5, 1, 1e9], [7, 300]]


def with_costs(maze, costs, seed=1):
    rng = random.Random(seed)
    return maze.replace(costs=[rng.choices(costs, k=maze.cols) for _ in range(maze.rows)])


def path_with_pauses(maze, pops_between_pauses):
    grid, moves, start, goals = problem_of(maze)
    prepared = cost_search._graph_for_a_star(moves, mode.compiled)
    state = pool_of(grid, prepared.compiled, prepared.arithmetic.number).borrow()
    search = cost_search.RunningSearch(moves, prepared, state, {start: 0}, goals)
    while not search.advance(pops_between_pauses):
        assert search.min_length() * moves.min_cell_cost <= (shortest_path(maze).cost or math.inf)
    return list(positions_of(search.path(), moves.grid.width))


@settings(max_examples=2 * settings().max_examples)
@given(mazes(max_rows=12, max_cols=12, rules=True).filter(lambda x: x.start not in x.goals))
def test_a_cheapest_path_that_pauses_and_caches_do_not_change(maze):
    path = path_with_pauses(maze, 10**6)
    assert (judge.check_path(maze, path) if path else None) == pytest.approx(judge.least_cost(maze))
    assert path_with_pauses(maze, 10**6) == path == path_with_pauses(copy.deepcopy(maze), 7)


@given(mazes(rules=True), st.sampled_from(FAR_APART))
def test_costs_that_are_far_apart(maze, costs):
    maze = with_costs(maze.replace(diagonal_cost=1), costs)
    exact = all(isinstance(x, int) for row in maze.costs for x in row)
    expected = nx.single_source_dijkstra_path_length(judge.graph(maze), maze.start)
    found, least = distances(maze), judge.least_cost(maze)
    assert dict(found) == (expected if exact else pytest.approx(expected, rel=1e-9, abs=0))
    cost = shortest_path(maze).cost
    assert cost == least or (not exact and math.isclose(cost, least))
    assert shortest_path(maze) == shortest_path(copy.deepcopy(maze))
    assert bool(count_shortest_paths(maze)) == (least is not None)
    assert pickle.loads(pickle.dumps(found)) == found
    assert np.isfinite(np.asarray(found)).sum() == len(found)


@given(mazes(rules=True))
def test_masks_are_the_same_one_by_one_and_all_at_once(maze):
    grid, moves, _, _ = problem_of(maze)
    costs = moves.costs and moves.costs.by_cell
    masks = all_neighbor_masks(moves)
    for cell in {grid.cell(*position) for position in maze.open_cells()}:
        assert masks[cell] == neighbor_mask(grid.cells, costs, bool(costs), cell, grid.width)


def test_a_queue_grows_for_many_sources_and_many_portals_into_one_cell():
    field = Maze.blank(40, 40)
    cells = list(field.open_cells())
    assert max(distances(field, sources=dict.fromkeys(cells[::2], 0.5)).values()) == 1.5
    hub = with_costs(field.replace(portals=dict.fromkeys(cells, (0, 0))), [1, 2.5])
    assert max(distances(hub, to=(0, 0)).values()) == hub.costs[0][0]


@pytest.mark.parametrize("costs", [[1e-300, 1e-299], [1, 2]])
def test_cheap_cells_beside_an_expensive_one_are_each_expanded_about_once(costs):
    maze = with_costs(generate.caves(60, 60, seed=1), costs)
    _, moves, start, _ = problem_of(maze.with_costs({maze.goals[0]: 1e299}))
    expanded = cost_search.find_costs(moves, mode.compiled, {start: 0}, keeps_log=True).log
    assert maze.open_count <= len(expanded) < 2 * maze.open_count


def test_a_queue_grows_when_each_cell_has_a_bucket_of_its_own():
    costs = np.random.default_rng(1).uniform(1, 1e6, (90, 90))
    maze = Maze.blank(90, 90, costs=costs, diagonals="always")
    assert distances(maze)[89, 89] == pytest.approx(judge.least_cost(maze))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("costs", "diagonal_cost", "value"),
    [([0.5, 1e20], None, 0), ([1], None, 1e20), ([1], 2 - 1e-15, 0), ([1, 1, 1, 2], 2 - 1e-15, 0)],
)
def test_rounding_that_hides_a_detour_loses_no_cell(costs, diagonal_cost, value, seed):
    walls = generate.scatter(25, 25, density=0.05, solvable=True, seed=seed)
    maze = with_costs(
        walls.replace(diagonals="both-open", diagonal_cost=diagonal_cost), costs, seed
    )
    expected = nx.single_source_dijkstra_path_length(judge.graph(maze).reverse(), maze.start)
    found = distances(maze, to={maze.start: value})
    assert dict(found) == pytest.approx({at: value + cost for at, cost in expected.items()})
    assert shortest_path(maze).cost == pytest.approx(judge.least_cost(maze))


def test_the_stamp_starts_again_before_it_overflows(monkeypatch):
    """Each query raises the stamp by `max_moves`. A huge value reaches the overflow in a few."""
    monkeypatch.setattr(move_lists, "max_move_count", lambda _: best_first.MAX_STAMP // 3)
    maze = with_costs(generate.caves(20, 20, seed=1), [1, 2, 3])
    expected = distances(maze)
    for goal in list(expected)[1::12]:
        query = maze.replace(goal=goal)
        search = cost_search.a_star(problem_of(query), mode.compiled)
        with pytest.raises(StopIteration) as finished:  # noqa: PT012
            while True:
                next(search)
        path = positions_of(finished.value.value, maze.cols + 2)
        assert judge.check_path(query, path) == expected[goal]


@pytest.mark.parametrize("start", [(1, 0), (1, 999), (1, 1999)])
@pytest.mark.parametrize("jumps", ["wrap", "portals"])
def test_moves_that_jump_are_listed_with_linear_copying(jumps, start, monkeypatch):
    maze = Maze.blank(3, 2000, start=start, costs=[[1, 2] * 1000] * 3)
    portals = {(0, col): (2, col) for col in range(2000)}
    maze = maze.replace(wrap="both") if jumps == "wrap" else maze.replace(portals=portals)
    copied = []
    plain_copy = move_lists.MoveTables.copy

    def counted_copy(tables):
        copied.append(len(tables.steps))
        return plain_copy(tables)

    monkeypatch.setattr(move_lists.MoveTables, "copy", counted_copy)
    assert len(distances(maze)) == 6000
    assert 0 < sum(copied) < 150 * 4000
    copied.clear()
    distances(maze, sources={(1, 5): 3})
    assert not copied
