from collections import Counter
from itertools import combinations, permutations, product
from random import Random
from typing import get_args

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratmaze import RatMazeError, generate, shortest_path
from ratmaze.generate.end_placement import ENDS, Ends
from ratmaze.generate.perfect_mazes import ALGORITHMS
from ratmaze.generate.tilings import TILINGS
from support import judge
from support.strategies import seeds

sides = st.integers(1, 8)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@settings(max_examples=40)
@given(sides, sides, st.sampled_from(["corners", "farthest"]), seeds)
def test_is_a_spanning_tree_with_two_doors(algorithm, rows, cols, ends, seed):
    maze = generate.perfect(rows, cols, algorithm=algorithm, ends=ends, seed=seed)
    graph = judge.graph(maze).to_undirected()
    assert maze.shape == (2 * rows + 1, 2 * cols + 1)
    assert nx.is_tree(graph)
    assert sum(row % 2 and col % 2 for row, col in graph) == rows * cols
    assert all(row % 2 or col % 2 for row, col in graph)
    doors = [(r, c) for r, c in sorted(graph) if r in (0, 2 * rows) or c in (0, 2 * cols)]
    assert doors == [maze.start, *maze.goals]
    if ends == "corners":
        assert doors == [(0, 1), (2 * rows, 2 * cols - 1)]
    else:
        rooms = [(r, c) for r, c in graph if r % 2 and c % 2]
        outer = [(r, c) for r, c in rooms if r in (1, 2 * rows - 1) or c in (1, 2 * cols - 1)]
        distances = {room: nx.shortest_path_length(graph, room) for room in outer}
        longest = max((distances[one][other] for one, other in combinations(outer, 2)), default=0)
        assert shortest_path(maze).steps == longest + 2


@given(sides, sides, st.sampled_from(list(ALGORITHMS)), seeds)
def test_opposite_doors_have_the_longest_path_between_opposite_sides(rows, cols, algorithm, seed):
    maze = generate.perfect(rows, cols, algorithm=algorithm, ends="opposite", seed=seed)
    distances = dict(nx.shortest_path_length(judge.graph(maze)))
    down, across = range(1, 2 * rows, 2), range(1, 2 * cols, 2)
    lengths = [distances[1, one][down[-1], other] for one in across for other in across]
    lengths += [distances[one, 1][other, across[-1]] for one in down for other in down]
    assert shortest_path(maze).steps == max(lengths) + 2
    [goal] = maze.goals
    assert abs(goal.row - maze.start.row) == 2 * rows or abs(goal.col - maze.start.col) == 2 * cols
    assert maze.start < goal


def test_random_ends_are_any_two_rooms_and_make_no_door():
    mazes = [generate.perfect(2, 2, ends="random", seed=seed) for seed in range(200)]
    rooms = [(1, 1), (1, 3), (3, 1), (3, 3)]
    assert {(maze.start, *maze.goals) for maze in mazes} == set(permutations(rooms, 2))
    assert {maze.open_count for maze in mazes} == {7}


def test_a_binary_tree_leads_every_room_up_or_left():
    maze = generate.perfect(9, 12, algorithm="binary-tree", seed=1)
    for row, col in product(range(1, 19, 2), range(1, 25, 2)):
        assert maze.is_open((row - 1, col)) != maze.is_open((row, col - 1))


@pytest.mark.parametrize(
    ("algorithm", "share"),
    [
        ("hunt-and-kill", 0.1),
        ("growing-tree", 0.26),
        ("binary-tree", 0.25),
        ("aldous-broder", 0.29),
    ],
)
def test_each_has_its_own_share_of_dead_ends(algorithm, share):
    maze = generate.perfect(60, 60, algorithm=algorithm, seed=1)
    dead_ends = sum(len(maze.neighbors(cell)) == 1 for cell in maze.open_cells())
    assert dead_ends / 3600 == pytest.approx(share, abs=0.02)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_long_narrow_mazes(algorithm):
    for shape in (2, 5000), (5000, 2):
        assert generate.perfect(*shape, algorithm=algorithm, seed=1).open_count == 20_001


@pytest.mark.parametrize(
    ("algorithm", "uniform"), [("wilson", True), ("aldous-broder", True), ("backtracker", False)]
)
def test_uniformity_over_the_192_trees(algorithm, uniform):
    rng, samples_per_tree = Random(1), 30
    seen = Counter(
        generate.perfect(3, 3, algorithm=algorithm, seed=rng) for _ in range(192 * samples_per_tree)
    )
    counts = [*seen.values(), *[0] * (192 - len(seen))]
    chi_square = sum((count - samples_per_tree) ** 2 / samples_per_tree for count in counts)
    assert len(counts) == 192
    assert (chi_square < 257) == uniform  # 191 degrees of freedom, at p = 0.001


@pytest.mark.parametrize(
    ("shape", "options", "message"),
    [
        ((0, 3), {}, "room_rows must be at least 1"),
        ((3, 2.0), {}, "room_cols must be an integer"),
        ((5000, 5000), {}, "limit"),
        ((3, 3), {"algorithm": "dfs"}, "'backtracker'"),
        ((3, 3), {"ends": "far"}, "'farthest'"),
        ((1, 1), {"ends": "random"}, "needs two rooms"),
    ],
)
def test_bad_arguments(shape, options, message):
    with pytest.raises(RatMazeError, match=message):
        generate.perfect(*shape, **options)


def test_the_literal_types_list_the_names_that_run():
    assert get_args(generate.Algorithm) == tuple(ALGORITHMS)
    assert get_args(generate.Tiling) == tuple(TILINGS)
    assert get_args(Ends) == tuple(ENDS)
