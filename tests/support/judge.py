"""The test oracle: a slow and simple implementation of a maze's rules, which judges the solvers.

It shares no code with them.
"""

from itertools import pairwise

import networkx as nx
import pytest

CLOCKWISE = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
# A diagonal move passes between two cells. This is how many of them must be open, so 3 forbids it.
SIDES_NEEDED = {"never": 3, "both-open": 2, "one-open": 1, "always": 0}


class Rules:
    """The legal moves of one maze, and their costs. A position is a plain (row, col)."""

    def __init__(self, maze):
        self.maze = maze
        self.costs = maze.costs
        self.portals = maze.portals
        self.sides_needed = SIDES_NEEDED[maze.diagonals]
        self.allowed = [each.value for each in maze.directions] if maze.directions else CLOCKWISE
        self.open = {
            (row, col)
            for row, line in enumerate(maze.to_lists())
            for col, wall in enumerate(line)
            if not wall
        }

    def moved(self, here, down, right):
        """The position at this offset, wrapped around the edges if the maze wraps."""
        row, col = here[0] + down, here[1] + right
        return (
            row % self.maze.rows if self.maze.wrap in ("vertical", "both") else row,
            col % self.maze.cols if self.maze.wrap in ("horizontal", "both") else col,
        )

    def lengths(self, here, order=CLOCKWISE):
        """Maps each neighbor to the length of the shortest move to it, before any cell's cost."""
        moves = []
        for down, right in order:
            if (down, right) not in self.allowed:
                continue
            there = self.moved(here, down, right)
            if down == 0 or right == 0:
                moves.append((there, 1))
            elif self._open_sides(here, down, right) >= self.sides_needed:
                moves.append((there, self.maze.diagonal_cost))
        if here in self.portals:
            moves.append((self.portals[here], 1))
        lengths = {}
        for there, length in moves:
            if there in self.open and there != here:
                lengths[there] = min(lengths.get(there, length), length)
        return lengths

    def _open_sides(self, here, down, right):
        return sum(self.moved(here, *side) in self.open for side in [(down, 0), (0, right)])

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
    rules = Rules(maze)
    path = [tuple(position) for position in path]
    assert path[0] == maze.start
    assert path[-1] in maze.goals
    assert not set(path[:-1]) & set(maze.goals)
    assert len(set(path)) == len(path)
    assert all(rules.legal(*move) for move in pairwise(path))
    return rules.total(path)


def check_solution(maze, solution):
    """Assert that a solution has a legal path if there is a route, and no path otherwise."""
    assert solution.maze == maze
    assert bool(solution) == bool(reachable(maze) & set(maze.goals))
    if solution:
        assert solution.cost == pytest.approx(check_path(maze, solution.path))
        assert solution.steps == len(solution.path) - 1
    else:
        assert (solution.path, solution.steps, solution.cost) == ([], None, None)


def reachable(maze):
    """The positions that can be reached from the start."""
    rules = Rules(maze)
    seen = {maze.start}
    to_visit = [maze.start]
    while to_visit:
        unseen = set(rules.neighbors(to_visit.pop())) - seen
        seen |= unseen
        to_visit += unseen
    return seen


def graph(maze):
    """The maze as a networkx graph, in which each edge's weight is the cost of that move."""
    rules = Rules(maze)
    result = nx.DiGraph()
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
    """All eight offsets: those of the directions in `order` first, and then the rest clockwise."""
    return list(dict.fromkeys([direction.value for direction in order] + CLOCKWISE))


def every_path(maze, order=()):
    """Every simple path, by brute force."""
    rules = Rules(maze)
    moves = moves_in(order)

    def extend(path):
        if path[-1] in maze.goals:
            yield path
            return
        for there in rules.neighbors(path[-1], moves):
            if there not in path:
                yield from extend([*path, there])

    return extend([maze.start])
