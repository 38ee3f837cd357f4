from itertools import groupby
from statistics import mean

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Maze, MazeValueError, Stats, generate, parse, shortest_path, stats
from ratmaze.generate.perfect_mazes import ALGORITHMS, ENDS
from support import judge
from support.strategies import any_mazes, seeds


@given(any_mazes())
def test_the_counts_under_every_rule(maze):
    graph, path, found = judge.graph(maze), shortest_path(maze).path, stats(maze)
    dead_ends = {cell for cell, moves in graph.out_degree if moves == 1} - {maze.start, *maze.goals}
    assert found.dead_ends == len(dead_ends)
    if not path:
        assert found == Stats(None, None, None, len(dead_ends), None)
        return
    assert found.steps == len(path) - 1
    assert found.turns == max(len(list(groupby(path.directions))) - 1, 0)
    assert found.forks == sum(graph.out_degree(cell) >= 3 for cell in path)
    # With loops too, the deepest dead end counts, and no dead end counts twice.
    graph.remove_nodes_from(set(maze.goals))
    away = nx.multi_source_dijkstra_path_length(graph, path[:-1], weight=None) if path[1:] else {}
    depths = [away[cell] for cell in dead_ends if cell in away]
    assert 2 * max(depths, default=0) <= found.difficulty - found.steps <= 2 * sum(depths)


@given(st.sampled_from(list(ALGORITHMS)), st.sampled_from(list(ENDS)), seeds)
def test_difficulty_walks_to_the_deepest_dead_end_of_each_wrong_turn(algorithm, ends, seed):
    maze = generate.perfect(6, 7, algorithm=algorithm, ends=ends, seed=seed)
    tree, path = judge.graph(maze), list(shortest_path(maze).path)
    turns = {neighbor for cell in path[:-1] for neighbor in tree[cell]} - set(path)
    tree.remove_nodes_from(path)
    depths = [1 + max(nx.shortest_path_length(tree, turn).values()) for turn in turns]
    assert stats(maze).difficulty == len(path) - 1 + 2 * sum(depths)


def test_with_no_dead_end_the_difficulty_is_the_steps():
    assert stats(Maze.blank(1, 9)) == Stats(8, 0, 0, 0, 8)
    assert stats(Maze.blank(9, 9)).difficulty == 16
    assert stats(Maze([[0]])) == Stats(0, 0, 0, 0, 0)


def test_a_portal_may_be_a_wrong_turn():
    maze = parse("S.G\n###\n...").replace(portals={(0, 1): (2, 0)})
    assert stats(maze) == Stats(steps=2, turns=0, forks=1, dead_ends=2, difficulty=8)


def test_larger_mazes_are_harder():
    sides = 5, 10, 20
    means = [
        mean(stats(generate.perfect(n, n, seed=x)).difficulty for x in range(9)) for n in sides
    ]
    assert means[0] < means[1] / 2 < means[2] / 4


def test_it_needs_both_ends():
    with pytest.raises(MazeValueError, match="no goal"):
        stats(Maze.blank(2, 2).replace(goal=None))
