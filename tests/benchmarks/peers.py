"""Other libraries, each used as its docs recommend.

A peer takes lists of walls, lists of costs or None, and whether to move diagonally. It builds its
own structure, and returns a function from two ends to a path of (row, col).
"""

import math
from functools import partial

import networkx as nx
import numpy as np
import pyastar2d
import tcod.path
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from w9_pathfinding import envs, pf


class Path:
    """A peer's own result, and how to read it once the clock has stopped."""

    def __init__(self, raw, read):
        self.raw, self.read = raw, read

    def positions(self):
        return [] if self.raw is None else [tuple(map(int, self.read(x))) for x in self.raw]


def _prices(walls, costs):
    """An array with 0 on walls."""
    passable = 1 - np.array(walls, np.int8)
    return passable * np.array(costs, np.int8) if costs else passable


def pyastar(walls, costs, diagonal):
    prices = _prices(walls, costs)
    weights = np.where(prices, prices, np.float32(np.inf))
    return lambda start, goal: Path(pyastar2d.astar_path(weights, start, goal), tuple)


def tcod_pathfinder(walls, costs, diagonal):
    prices = _prices(walls, costs)
    if diagonal:
        graph, padded = tcod.path.CustomGraph(prices.shape), np.pad(prices, 1)
        graph.add_edges(edge_map=[[0, 5741, 0], [5741, 0, 5741], [0, 5741, 0]], cost=prices)
        for down in (-1, 1):
            for right in (-1, 1):
                sides = np.minimum(np.roll(padded, -down, 0), np.roll(padded, -right, 1))
                graph.add_edge((down, right), 8119, cost=prices, condition=sides[1:-1, 1:-1].copy())
        graph.set_heuristic(cardinal=5741, diagonal=8119)
    else:
        graph = tcod.path.SimpleGraph(cost=prices, cardinal=1, diagonal=0)

    def find(start, goal):
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return Path(finder.path_to(goal), tuple)

    return find


def tcod_distances(walls):
    prices = _prices(walls, None)

    def flood(start):
        found = tcod.path.maxarray(prices.shape, dtype=np.int32)
        found[start] = 0
        return tcod.path.dijkstra2d(found, prices, 1, None, out=found)

    return flood


def w9(algorithm, walls, costs, diagonal):
    prices = _prices(walls, costs) if costs else None
    weights = (
        np.where(prices, prices, -1).tolist() if costs else [[-x or 1 for x in y] for y in walls]
    )
    rule = envs.DiagonalMovement.only_when_no_obstacle if diagonal else envs.DiagonalMovement.never
    grid = envs.Grid(
        weights, diagonal_movement=rule, diagonal_movement_cost_multiplier=math.sqrt(2)
    )
    finder = algorithm(grid)
    return lambda start, goal: Path(finder.find_path(start[::-1], goal[::-1]), reversed)


def python_pathfinding(walls, costs, diagonal):
    grid = (
        Grid(matrix=_prices(walls, costs).tolist()) if costs else Grid(matrix=walls, inverse=True)
    )
    rule = DiagonalMovement.only_when_no_obstacle if diagonal else DiagonalMovement.never

    def find(start, goal):
        ends = grid.node(*start[::-1]), grid.node(*goal[::-1])
        path, _ = AStarFinder(diagonal_movement=rule).find_path(*ends, grid)
        return Path(path, lambda node: (node.y, node.x))

    return find


def networkx(walls, costs, diagonal):
    cells = {(r, c) for r, row in enumerate(walls) for c, wall in enumerate(row) if not wall}
    graph = nx.Graph()
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)][: 4 if diagonal else 2]:
        graph.add_edges_from(
            (
                ((r, c), (r + down, c + right))
                for r, c in cells
                if (r + down, c + right) in cells and {(r + down, c), (r, c + right)} <= cells
            ),
            weight=math.hypot(down, right),
        )
    weight = (lambda _, to, __: costs[to[0]][to[1]]) if costs else "weight"
    if costs or diagonal:
        return lambda start, goal: Path(nx.astar_path(graph, start, goal, math.dist, weight), tuple)
    return lambda start, goal: Path(nx.shortest_path(graph, start, goal), tuple)


def compiled(*, costs=False, diagonal=False, any_path=False):
    """The compiled peers that answer this question."""
    algorithms = [pf.AStar, pf.BiAStar]
    algorithms += [pf.BiDijkstra] if costs or diagonal else [pf.BFS, pf.BiBFS]
    algorithms += [pf.DFS, pf.GBS] if any_path else []
    peers = {f"w9 {x.__name__}": partial(w9, x) for x in algorithms} | {"tcod": tcod_pathfinder}
    # A diagonal costs pyastar2d no more than a straight move, which is another question.
    return peers if diagonal else peers | {"pyastar2d": pyastar}


# mazelib's solvers do not finish at these sizes, and take only its own kind of maze.
PYTHON = {"pathfinding": python_pathfinding, "networkx": networkx}
