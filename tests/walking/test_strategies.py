from collections import Counter
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Maze, MazeValueError, explore, generate, load, parse, shortest_path
from ratmaze.generate.end_placement import ENDS
from ratmaze.generate.perfect_mazes import ALGORITHMS
from ratmaze.walk import strategy_run_of
from ratmaze.walking import flood_fill
from ratmaze.walking.exploring import STRATEGIES
from support.data import SHARED, needs_shared
from support.judge import Rules, check_path, reachable
from support.strategies import any_mazes, seeds

HANDS = ["left-hand", "right-hand"]
plain_mazes = any_mazes(rules=["never"], extras=())
ISLAND = parse("""
    S....
    .###.
    .#G..
    .###.
    .....
""")


def checked_walk(maze, name):
    """The strategy's walk, which must be legal, end by itself, and stop at its first goal."""
    walk = explore(maze, name)
    rules = Rules(maze)
    assert walk.positions[0] == maze.start
    assert all(rules.legal(*move) for move in pairwise(walk.positions))
    assert set(walk.positions[:-1]).isdisjoint(maze.goals)
    assert strategy_run_of(walk) == (name, "returned")
    if walk:
        check_path(maze, walk.solution.path)
    if name not in HANDS:
        assert bool(walk) == bool(reachable(maze) & set(maze.goals))
    return walk


@pytest.mark.parametrize("name", STRATEGIES)
@given(any_mazes(side=6))
def test_under_any_rules_a_strategy_walks_legally_or_raises_with_advice_that_works(name, maze):
    try:
        checked_walk(maze, name)
    except MazeValueError as error:
        message = str(error)
    else:
        return
    assert f"{name} cannot walk a maze with" in message
    if "use the strategy tremaux" in message:
        checked_walk(maze, "tremaux")
    assert "a maze without" in message
    checked_walk(maze.replace(diagonals=None, directions=None, wrap=None, portals=None), name)


@given(any_mazes(extras=["wrap", "diagonal_cost"]))
def test_tremaux_walks_each_passage_at_most_once_in_each_direction(maze):
    positions = checked_walk(maze, "tremaux").positions
    if maze.wrap == "never" or min(maze.shape) > 2:  # otherwise two passages may join two cells
        assert max(Counter(pairwise(positions)).values(), default=1) == 1


@pytest.mark.parametrize("name", HANDS)
@given(plain_mazes)
def test_a_wall_follower_stops_exactly_when_it_would_repeat_itself(name, maze):
    walk = checked_walk(maze, name)
    moves = list(pairwise(walk.positions))
    assert len(set(moves)) == len(moves)
    if moves and not walk:
        heading = walk.positions.directions[-1]
        here = walk.positions[-1]
        turns = (1, 0, -1, 2) if name == "right-hand" else (-1, 0, 1, 2)
        choices = Rules(maze).neighbors(here, [heading.turned(turn).value for turn in turns])
        assert (here, choices[0]) in moves


@given(st.sampled_from(list(ALGORITHMS)), st.sampled_from(list(ENDS)), seeds)
def test_either_hand_solves_a_perfect_maze(algorithm, ends, seed):
    maze = generate.perfect(4, 5, algorithm=algorithm, ends=ends, seed=seed)
    for name in HANDS:
        assert checked_walk(maze, name).solution.path == shortest_path(maze).path


def test_each_hand_keeps_to_its_own_wall():
    maze = Maze.blank(3, 3)
    assert explore(maze, "left-hand").positions.letters == "RRDD"
    assert explore(maze, "right-hand").positions.letters == "DDRR"


def test_in_the_open_a_wall_follower_first_walks_to_a_wall():
    maze = Maze.blank(5, 5, start=(2, 2))
    assert explore(maze, "left-hand").positions.letters == "RRDD"
    assert explore(maze.replace(goal=(2, 3)), "right-hand").positions.letters == "R"


def test_a_wall_follower_can_fail_where_there_is_a_route():
    walk = explore(ISLAND, "left-hand")
    assert str(walk).endswith("took 16 steps and stopped at (0, 0), without reaching a goal.")
    assert walk.solution is None
    assert explore(ISLAND, "tremaux")


def check_each_step_lowers_the_distance(maze):
    """Flood the rat's whole map before each step, with networkx."""
    rats_map = nx.grid_2d_graph(*maze.shape)
    for here, there in pairwise(checked_walk(maze, "flood-fill").positions):
        rats_map.remove_nodes_from([cell for cell in rats_map[here] if not maze.is_open(cell)])
        distances = nx.multi_source_dijkstra_path_length(rats_map, set(maze.goals))
        assert distances[there] == distances[here] - 1


@given(plain_mazes)
def test_flood_fill_always_follows_a_shortest_route_on_its_map(maze):
    check_each_step_lowers_the_distance(maze)


@pytest.mark.parametrize("seed", range(3))
def test_flood_fill_in_a_maze_that_needs_many_plans(seed):
    check_each_step_lowers_the_distance(
        generate.braid(generate.perfect(7, 7, seed=seed), share=0.3, seed=1)
    )


def test_flood_fill_floods_a_small_part_of_a_large_maze(monkeypatch):
    maze = generate.perfect(40, 40, seed=1)
    flooded = []
    real_neighbors = flood_fill._neighbors

    def recording_neighbors(cell):
        flooded.append(cell)
        return real_neighbors(cell)

    monkeypatch.setattr(flood_fill, "_neighbors", recording_neighbors)
    walk = explore(maze, "flood-fill")
    assert walk
    assert len(flooded) / walk.steps < maze.rows * maze.cols / 100


@needs_shared
@pytest.mark.parametrize("file", sorted(SHARED.glob("micromouse/*")), ids=lambda file: file.stem)
def test_contest_mazes(file):
    maze = load(file)
    checked_walk(maze, "flood-fill")
    checked_walk(maze, "tremaux")


@needs_shared
def test_both_wall_followers_fail_on_a_real_contest_maze():
    maze = load(SHARED / "micromouse" / "classic_apec2019.txt")
    assert [bool(checked_walk(maze, name)) for name in HANDS] == [False, False]
