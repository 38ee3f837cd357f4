"""Each method against networkx, on mazes that suit it and on mazes that do not."""

import math
import random
from itertools import count

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ratmaze import Maze, Solution, distances, generate
from ratmaze._search.breadth_first import FIRST_LABEL, breadth_first_layers
from ratmaze._search.choice import GENERAL
from ratmaze._search.kernels import (
    bit_layers,
    buckets,
    corridors,
    detours,
    jumps,
    octile_flood,
    runs,
    small,
)
from ratmaze.cells import positions_of
from ratmaze.maze import grid_of, moves_of, problem_of
from support import judge, shapes
from support.strategies import RULES, any_mazes, with_blocks, with_posts

thoroughly = settings(max_examples=2 * settings().max_examples)


def plain(side=30, rules=("never",), cost_lists=(None,), extras=(), max_goals=1):
    noise = any_mazes(side, rules, cost_lists, max_goals, extras)
    return noise | with_blocks(noise)


def path_by(method, maze):
    search = method.search(problem_of(maze))
    try:
        while True:
            next(search)
    except StopIteration as finished:
        return list(positions_of(finished.value, grid_of(maze).width))


MAZES_BY_METHOD = {
    small.KERNEL: plain(max_goals=3),
    detours.KERNEL: plain(),
    runs.KERNEL: plain(side=50),
    corridors.KERNEL: with_posts(plain(15)).filter(lambda x: corridors.room_layout(grid_of(x))),
    jumps.KERNEL: plain(rules=RULES[1:], extras=["diagonal_cost"]).filter(
        lambda maze: maze.diagonal_cost < 2
    ),
    buckets.KERNEL: plain(20, cost_lists=[[1, 2, 3], [1, 9, 255], [4, 5, 40]]),
}


@pytest.mark.parametrize("method", MAZES_BY_METHOD, ids=lambda method: method.name)
@thoroughly
@given(st.data())
def test_finds_a_cheapest_path(method, data):
    maze = data.draw(MAZES_BY_METHOD[method])
    assume(maze.start not in maze.goals)
    path = path_by(method, maze)
    assert (judge.check_path(maze, path) if path else None) == pytest.approx(judge.least_cost(maze))


@given(plain(20, RULES[1:], extras=["diagonal_cost"], max_goals=3))
def test_octile_flood(maze):
    moves, grid = moves_of(maze), grid_of(maze)
    assume(octile_flood.suits(moves))
    costs = octile_flood.costs_from(moves, [grid.cell(*goal) for goal in maze.goals])
    expected = nx.multi_source_dijkstra_path_length(judge.graph(maze), set(maze.goals))
    found = {grid.position(cell): cost for cell, cost in enumerate(costs) if cost < math.inf}
    assert found == pytest.approx(expected)
    rules = judge.Rules(maze)
    for position, cost in found.items():
        parent = octile_flood.parent(moves, costs, grid.cell(*position))
        if position in maze.goals:
            assert parent is None
        else:
            assert costs[parent] + rules.cost(grid.position(parent), position) == cost


@thoroughly
@given(plain(50, RULES, max_goals=3), st.sampled_from([0, 3, 10**6]))
def test_bit_layers(maze, max_steps):
    grid, moves, _, sources = problem_of(maze.replace(diagonal_cost=1))
    found = bit_layers.labels(moves, list(sources), max_steps)
    marks = list(grid.cells)
    list(breadth_first_layers(moves, marks, list(sources), count(FIRST_LABEL)))
    expected = [x if FIRST_LABEL <= x <= FIRST_LABEL + max_steps else 0 for x in marks]
    assert found is None or list(found) == expected


def test_bit_layers_past_one_byte():
    moves = moves_of(Maze.blank(150, 200))
    found = bit_layers.labels(moves, [moves.grid.cell(0, 0)], 10**6)
    assert [list(row) for row in moves.grid.unframe(found)] == [
        [FIRST_LABEL + row + col for col in range(200)] for row in range(150)
    ]


def test_bit_layers_give_up_in_one_long_corridor():
    moves = moves_of(Maze(shapes.serpentine(101)))
    assert bit_layers.labels(moves, [moves.grid.cell(0, 0)], 10**6) is None


def rubble(seed):
    """Slanted walls, which give many routes of nearly the same length."""
    rng, grid = random.Random(seed), [[0] * 50 for _ in range(50)]
    for _ in range(45):
        row, col, slant = rng.randrange(45), rng.randrange(5, 45), rng.choice([-1, 1])
        for step in range(rng.randint(2, 6)):
            grid[row + step][col + slant * step] = 1
    return Maze(grid)


# A miscounted step shows only if two routes nearly tie. That is rare, so this makes many queries.
@pytest.mark.parametrize(
    ("method", "maze"),
    [
        (runs.KERNEL, rubble(1)),
        (runs.KERNEL, generate.scatter(40, 40, seed=1)),
        (detours.KERNEL, rubble(2)),
        (detours.KERNEL, generate.scatter(40, 40, seed=2)),
        *((jumps.KERNEL, rubble(3).replace(diagonals=rule)) for rule in RULES[1:]),
        (GENERAL, rubble(4)),
        (corridors.KERNEL, generate.braid(generate.perfect(25, 25, seed=1), share=0.7, seed=1)),
    ],
)
def test_many_queries_on_one_maze(method, maze):
    rng, cells = random.Random(1), list(maze.open_cells())
    for start in rng.sample(cells, 12):
        costs = distances(maze, sources=start)
        for goal in set(rng.sample(cells, 25)) - {start}:
            query = maze.replace(start=start, goal=goal)
            path = path_by(method, query)
            assert Solution(query, path).cost == pytest.approx(costs.get(goal))


@pytest.mark.parametrize(("top", "left"), [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_posts_are_found_in_any_alignment(top, left):
    grid = [[row % 2 == top and col % 2 == left for col in range(9)] for row in range(6)]
    packed = grid_of(Maze(grid))
    assert corridors.room_layout(packed) == (packed.cell(1 - top, 1 - left), 3, 4 + left)
