"""The rules of a maze, written again from plain lists. Shares no code with the solvers."""

from itertools import pairwise

import networkx as nx
import pytest

CLOCKWISE = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
SIDES_NEEDED = {"never": 3, "both-open": 2, "one-open": 1, "always": 0}


class Rules:
    def __init__(self, maze):
        self.needed = SIDES_NEEDED[maze.diagonals]
        self.allowed = [way.value for way in maze.directions] if maze.directions else CLOCKWISE
        self.maze, self.costs, self.portals = maze, maze.costs, maze.portals
        self.open = {
            (row, col)
            for row, line in enumerate(maze.to_lists())
            for col, wall in enumerate(line)
            if not wall
        }

    def moved(self, here, down, right):
        row, col = here[0] + down, here[1] + right
        return (
            row % self.maze.rows if self.maze.wrap in ("vertical", "both") else row,
            col % self.maze.cols if self.maze.wrap in ("horizontal", "both") else col,
        )

    def lengths(self, here, order=CLOCKWISE):
        """The length of the shortest move to each neighbour."""
        found = []
        for down, right in order:
            sides = sum(self.moved(here, *side) in self.open for side in [(down, 0), (0, right)])
            if (down, right) in self.allowed and (not (down and right) or sides >= self.needed):
                length = self.maze.diagonal_cost if down and right else 1
                found.append((self.moved(here, down, right), length))
        found += [(self.portals[here], 1)] if here in self.portals else []
        return {
            there: min(length for other, length in found if other == there)
            for there, _ in found
            if there in self.open and there != here
        }

    def legal(self, here, there):
        return there in self.lengths(here)

    def neighbors(self, here, order=CLOCKWISE):
        return list(self.lengths(here, order))

    def cell_cost(self, there):
        return self.costs[there[0]][there[1]] if self.costs else 1

    def cost(self, here, there):
        return self.lengths(here)[there] * self.cell_cost(there)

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
    assert bool(solution) == bool(reachable(maze) & set(maze.goals))
    if solution:
        assert solution.cost == pytest.approx(check_path(maze, solution.path))
        assert solution.steps == len(solution.path) - 1
    else:
        assert (solution.path, solution.steps, solution.cost) == ([], None, None)


def reachable(maze):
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
        (here, there, length * rules.cell_cost(there))
        for here in rules.open
        for there, length in rules.lengths(here).items()
    )
    return result


def least_cost(maze, weight="weight"):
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
