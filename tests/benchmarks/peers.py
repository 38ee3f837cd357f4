"""Other libraries, each used as its docs recommend.

A peer takes lists of walls, lists of costs or None, and a diagonal rule. It builds its own
structure, and returns a function from two ends to a path of (row, col). Where the peer can change
a cell without building it again, that function has an attribute `set_cost`, for which 0 is a wall.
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


def _cost_array(walls, costs):
    """An array with 0 on walls."""
    passable = 1 - np.array(walls, np.int8)
    return passable * np.array(costs, np.int8) if costs else passable


def pyastar(walls, costs, rule):
    cell_costs = _cost_array(walls, costs)
    weights = np.where(cell_costs, cell_costs, np.float32(np.inf))

    def find(start, goal):
        return Path(pyastar2d.astar_path(weights, start, goal), tuple)

    find.set_cost = lambda position, new_cost: weights.__setitem__(position, new_cost or np.inf)
    return find


# tcod's costs are integers, and this ratio is the root of 2 to eight digits.
STRAIGHT, DIAGONAL = 5741, 8119


def _tcod_graph(cell_costs, rule, straight=STRAIGHT, diagonal=DIAGONAL):
    """A graph that shares the memory of `cell_costs`."""
    if rule in ("never", "always"):
        costs = (1, 0) if rule == "never" else (straight, diagonal)
        return tcod.path.SimpleGraph(cost=cell_costs, cardinal=costs[0], diagonal=costs[1])
    graph, combine = (
        tcod.path.CustomGraph(cell_costs.shape),
        np.minimum if rule == "both-open" else np.maximum,
    )
    graph.add_edges(
        edge_map=[[0, straight, 0], [straight, 0, straight], [0, straight, 0]], cost=cell_costs
    )
    padded = np.pad(cell_costs, 1)
    for down in (-1, 1):
        for right in (-1, 1):
            sides = combine(np.roll(padded, -down, 0), np.roll(padded, -right, 1))
            graph.add_edge(
                (down, right), diagonal, cost=cell_costs, condition=sides[1:-1, 1:-1].copy()
            )
    graph.set_heuristic(cardinal=straight, diagonal=diagonal)
    return graph


def tcod_pathfinder(walls, costs, rule):
    graph = _tcod_graph(cell_costs := _cost_array(walls, costs), rule)

    def find(start, goal):
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return Path(finder.path_to(goal), tuple)

    if rule in ("never", "always"):
        find.set_cost = cell_costs.__setitem__
    return find


def tcod_distances(walls, costs=None, rule="never", diagonal_cost=None):
    """A function from a cell to the grid of costs, and the cost there of one straight move."""
    cell_costs = _cost_array(walls, costs)
    straight, diagonal = (1, 1) if diagonal_cost == 1 or rule == "never" else (STRAIGHT, DIAGONAL)
    graph = _tcod_graph(cell_costs, rule, straight, diagonal)

    def flood(start):
        if rule in ("never", "always"):
            found = tcod.path.maxarray(cell_costs.shape, dtype=np.int32)
            found[start] = 0
            diagonal_step = diagonal if rule == "always" else None
            return tcod.path.dijkstra2d(found, cell_costs, straight, diagonal_step, out=found)
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        finder.resolve()
        return finder.distance

    return flood, straight


PEER_RULES = {
    "never": "never",
    "both-open": "only_when_no_obstacle",
    "one-open": "if_at_most_one_obstacle",
    "always": "always",
}


def w9(algorithm, walls, costs, rule):
    cell_costs = _cost_array(walls, costs) if costs else None
    weights = (
        np.where(cell_costs, cell_costs, -1).tolist()
        if costs
        else [[-x or 1 for x in y] for y in walls]
    )
    movement = getattr(envs.DiagonalMovement, PEER_RULES[rule])
    grid = envs.Grid(
        weights, diagonal_movement=movement, diagonal_movement_cost_multiplier=math.sqrt(2)
    )
    finder = algorithm(grid)

    def find(start, goal):
        return Path(finder.find_path(start[::-1], goal[::-1]), reversed)

    find.set_cost = lambda position, new_cost: grid.update_weight(position[::-1], new_cost or -1)
    return find


def python_pathfinding(walls, costs, rule):
    grid = (
        Grid(matrix=_cost_array(walls, costs).tolist())
        if costs
        else Grid(matrix=walls, inverse=True)
    )
    rule = getattr(DiagonalMovement, PEER_RULES[rule])

    def find(start, goal):
        ends = grid.node(*start[::-1]), grid.node(*goal[::-1])
        path, _ = AStarFinder(diagonal_movement=rule).find_path(*ends, grid)
        return Path(path, lambda node: (node.y, node.x))

    return find


def networkx(walls, costs, rule):
    diagonal = {"never": False, "both-open": True}[rule]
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
    # A diagonal costs pyastar2d no more than a straight move, which is another query.
    return peers if diagonal else peers | {"pyastar2d": pyastar}


# mazelib's solvers do not finish at these sizes, and take only its own kind of maze.
PYTHON = {"pathfinding": python_pathfinding, "networkx": networkx}
