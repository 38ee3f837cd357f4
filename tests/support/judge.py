"""The rules of a maze, written again from plain lists. Shares no code with the solvers."""

import math
from itertools import pairwise

import networkx as nx
import pytest

CLOCKWISE = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
SIDES_NEEDED = {"never": 3, "both-open": 2, "one-open": 1, "always": 0}


class Rules:
    def __init__(self, maze):
        self.needed = SIDES_NEEDED[maze.diagonals]
        self.costs = maze.costs
        self.open = {
            (row, col)
            for row, line in enumerate(maze.to_lists())
            for col, wall in enumerate(line)
            if not wall
        }

    def legal(self, here, there):
        down, right = there[0] - here[0], there[1] - here[1]
        if there not in self.open or (down, right) not in CLOCKWISE:
            return False
        sides = ((here[0], there[1]) in self.open) + ((there[0], here[1]) in self.open)
        return not (down and right) or sides >= self.needed

    def neighbors(self, here, order=CLOCKWISE):
        around = [(here[0] + down, here[1] + right) for down, right in order]
        return [there for there in around if self.legal(here, there)]

    def cost(self, here, there):
        return math.dist(here, there) * (self.costs[there[0]][there[1]] if self.costs else 1)

    def total(self, path):
        return sum(self.cost(*move) for move in pairwise(path))


def check_path(maze, path):
    """Assert that the path is legal, and return its cost."""
    rules, path = Rules(maze), [tuple(position) for position in path]
    assert path[0] == maze.start
    assert path[-1] in maze.goals
    assert not set(path[:-1]) & set(maze.goals)
    assert len(set(path)) == len(path)
    assert all(rules.legal(*move) for move in pairwise(path))
    return rules.total(path)


def check_solution(maze, solution):
    assert solution.maze == maze
    assert bool(solution) == bool(flood(maze) & set(maze.goals))
    if solution:
        assert solution.cost == pytest.approx(check_path(maze, solution.path))
        assert solution.steps == len(solution.path) - 1
    else:
        assert (solution.path, solution.steps, solution.cost) == ([], None, None)


def flood(maze):
    rules, seen, todo = Rules(maze), {maze.start}, [maze.start]
    while todo:
        fresh = set(rules.neighbors(todo.pop())) - seen
        seen |= fresh
        todo += fresh
    return seen


def graph(maze):
    rules, result = Rules(maze), nx.DiGraph()
    result.add_nodes_from(rules.open)
    result.add_weighted_edges_from(
        (here, there, rules.cost(here, there))
        for here in rules.open
        for there in rules.neighbors(here)
    )
    return result


def least(maze, weight="weight"):
    """The least cost to a goal by networkx, or the fewest steps with `weight=None`."""
    lengths = nx.shortest_path_length(graph(maze), maze.start, weight=weight)
    return min((lengths[goal] for goal in maze.goals if goal in lengths), default=None)


def moves_in(order):
    return list(dict.fromkeys([direction.value for direction in order] + CLOCKWISE))


def every_path(maze, order=()):
    """Every simple path, by brute force."""
    rules, moves = Rules(maze), moves_in(order)

    def extend(path):
        if path[-1] in maze.goals:
            yield path
            return
        for there in rules.neighbors(path[-1], moves):
            if there not in path:
                yield from extend([*path, there])

    return extend([maze.start])
