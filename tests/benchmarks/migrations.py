"""Every row of docs/migrating.rst, run against the real peer.

The code comes from the page: it is the first literal in each cell. This file holds only the
names that the code uses, and for each row what it means for the two sides to agree.
"""

import ast
import random
from functools import partial
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import mazelib
import networkx as nx
import numpy as np
import tcod.path
from mazelib.generate.Prims import Prims
from mazelib.solve.ShortestPath import ShortestPath
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.core.util import smoothen_path
from pathfinding.finder.a_star import AStarFinder

import ratmaze
from ratmaze import Maze

PAGE = Path(__file__).parents[2] / "docs" / "migrating.rst"
INPUTS = 200
#: What tcod leaves in a cell that it does not reach.
FAR = np.iinfo(np.int32).max


def migrations(args):
    yield "there", "inputs", "agree"
    rows = list(rows_of(PAGE.read_text("utf-8")))
    if unmatched := CHECKS.keys() ^ {their_code for their_code, _ in rows}:
        raise SystemExit(f"each row needs a check, and each check a row: {sorted(unmatched)}")
    wrong = []
    for their_code, our_code in rows:
        make_input, agree = CHECKS[their_code]
        rng, faults = random.Random(args.seed), []
        for _ in range(INPUTS):
            there, here = make_input(rng)
            try:
                there.result = run(their_code, vars(there))
            except nx.NetworkXNoPath:
                there.result = None
            try:
                here.result = run(our_code, OUR_NAMES | vars(here))
                if not agree(there, here):
                    faults.append(f"differs on\n{here.maze}")
            except ratmaze.RatMazeError as error:
                faults.append(f"raises {error!r}")
        yield their_code[:52], INPUTS, INPUTS - len(faults)
        wrong += [f"{our_code} {fault}" for fault in faults[:1]]
    if wrong:
        raise SystemExit("\n".join(wrong))


def rows_of(page):
    """Their code and ours, for each row of each table."""
    for table in page.split(".. list-table::")[1:]:
        for row in table.split("   * - ")[2:]:
            yield [cell.split("`")[1] for cell in row.split("\n     - ")]


def run(code, names):
    """Run some statements, and give the value of the last if it has one."""
    *first, last = map(ast.unparse, ast.parse(code).body)
    exec("\n".join(first), names)
    if isinstance(ast.parse(last).body[0], ast.Expr):
        return eval(last, names)
    return exec(last, names)


def terrain(rng, most_cost, longest_side=8):
    """Costs with 0 on walls, and two open cells. A corner is as likely to be a wall as any cell."""
    rows, cols = rng.randint(3, longest_side), rng.randint(3, longest_side)
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    a, b = rng.sample(cells, 2)
    costs = np.zeros((rows, cols), np.int32)
    for cell in cells:
        if cell in (a, b) or rng.random() > 0.3:
            costs[cell] = rng.randint(1, most_cost)
    return costs, a, b


def tuples(positions):
    return [tuple(map(int, position)) for position in positions]


def as_good(their_path, our_path, maze):
    """Whether two paths have the same ends and cost, or both are empty. They may be a tie."""
    paths = tuples(their_path), tuples(our_path)
    facts = [
        (path[:1], path[-1:], sum(maze.move_cost(*move) for move in pairwise(path)))
        for path in paths
    ]
    return facts[0] == facts[1]


def moves_in(maze):
    return {cell: set(maze.neighbors(cell)) for cell in maze.open_cells()}


# python-pathfinding


def pathfinding_input(rng):
    costs, a, b = terrain(rng, 9)
    # Its obstacles may be negative too.
    weights = np.where(costs, costs, rng.choice([0, -1])).tolist()
    shared = {"m": np.sign(costs).tolist(), "weights": weights, "y": a[0], "x": a[1]}
    grid, maze = Grid(matrix=weights), Maze.from_costs(costs)
    solution = ratmaze.shortest_path(maze, start=a, goal=b)
    if not solution:
        solution = ratmaze.shortest_path(maze, start=a, goal=a)
    here = SimpleNamespace(**shared, maze=maze, a=a, b=b, solution=solution)
    there = SimpleNamespace(**shared, grid=grid, a=grid.node(*a[::-1]), b=grid.node(*b[::-1]))
    # Its smoothing needs two cells, and a lone cell given twice will do.
    there.path = [cell[::-1] for cell in tuples(solution.path)] * (1 if solution.steps else 2)
    there.Grid, there.AStarFinder = Grid, AStarFinder
    there.DiagonalMovement, there.smoothen_path = DiagonalMovement, smoothen_path
    return there, here


def moves_of_grid(grid, rule=DiagonalMovement.never):
    return {
        (node.y, node.x): {(other.y, other.x) for other in grid.neighbors(node, rule)}
        for row in grid.nodes
        for node in row
        if node.walkable
    }


def same_grid(there, here):
    grid, maze = there.result, here.result
    return moves_of_grid(grid) == moves_in(maze) and all(
        grid.node(other.col, other.row).weight == maze.move_cost(cell, other)
        for cell, others in moves_in(maze).items()
        for other in others
    )


def same_rule(there, here):
    return moves_of_grid(there.grid, there.result) == moves_in(here.result)


def same_change(there, here):
    return moves_of_grid(there.grid) == moves_in(here.result)


def same_wrap(there, here):
    diagonal = here.result.replace(diagonals="one-open")
    theirs = moves_of_grid(there.grid, DiagonalMovement.if_at_most_one_obstacle)
    return same_change(there, here) and theirs == moves_in(diagonal)


def both_thin_the_path(there, here):
    path, theirs = here.solution.path, [(y, x) for x, y in there.result]
    return all(
        (kept[0], kept[-1]) == (path[0], path[-1]) and set(kept) <= set(path)
        for kept in (theirs, here.result)
    ) and all(ratmaze.line_of_sight(here.maze, *leg) for leg in pairwise(here.result))


def same_drawing(there, here):
    theirs = [line[1:-1] for line in there.result.splitlines()[1:-1]]
    return theirs == here.result.translate(str.maketrans(".*SG", " xxx")).splitlines()


PATHFINDING = {
    "Grid(matrix=m)": same_grid,
    "Grid(matrix=weights)": same_grid,
    "grid.node(x, y)": lambda there, here: (
        there.result.weight == here.maze.costs[here.result[0]][here.result[1]]
    ),
    "AStarFinder().find_path(a, b, grid)": lambda there, here: as_good(
        [(node.y, node.x) for node in there.result[0]], here.result, here.maze
    ),
    "DiagonalMovement.only_when_no_obstacle": same_rule,
    "DiagonalMovement.if_at_most_one_obstacle": same_rule,
    "DiagonalMovement.always": same_rule,
    "grid.set_passable_left_right_border()": same_wrap,
    "grid.set_passable_up_down_border()": same_wrap,
    "a.connect(b)": same_change,
    "smoothen_path(grid, path)": both_thin_the_path,
    "grid.grid_str(path=path)": same_drawing,
}


# tcod


def tcod_input(rng):
    cost, a, b = terrain(rng, 9)
    values = {a: rng.randint(-9, 9), b: rng.randint(-9, 9)}
    there = SimpleNamespace(**vars(tcod.path), cost=cost.copy(), a=a, b=b)
    there.graph = tcod.path.SimpleGraph(cost=there.cost, cardinal=1, diagonal=0)
    there.dist = tcod.path.maxarray(cost.shape, dtype=np.int32)
    for root, value in values.items():
        there.dist[root] = value
    return there, SimpleNamespace(cost=cost, maze=Maze.from_costs(cost), a=a, b=b, values=values)


def joined_tcod_input(rng):
    """A map with a way from `a` to `b`, whose `dist` is measured from `b` already."""
    while True:
        there, here = tcod_input(rng)
        there.dist[here.a] = FAR
        tcod.path.dijkstra2d(there.dist, there.cost, 1, 0, out=there.dist)
        if there.dist[here.a] < FAR:
            return there, here


def same_costs(theirs, ours):
    return np.array_equal(np.where(theirs == FAR, np.inf, theirs), ours)


def same_graph(graph, maze, root, scale=1):
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(root)
    finder.resolve()
    return same_costs(finder.distance, scale * np.asarray(ratmaze.distances(maze, sources=root)))


def same_without_start(there, here):
    paths = [[here.a, *path] if len(path) else [] for path in (there.result, here.result)]
    return as_good(*paths, here.maze)


TCOD = {
    "SimpleGraph(cost=cost, cardinal=1, diagonal=0)": lambda there, here: same_graph(
        there.result, here.result, here.a
    ),
    "SimpleGraph(cost=cost, cardinal=1, diagonal=1)": lambda there, here: same_graph(
        there.result, here.result, here.a
    ),
    "SimpleGraph(cost=cost, cardinal=2, diagonal=3)": lambda there, here: same_graph(
        there.result, here.result, here.a, scale=2
    ),
    # With no route, tcod gives the goal alone.
    "p = Pathfinder(graph); p.add_root(a); p.path_to(b)": lambda there, here: as_good(
        there.result if len(there.result) > 1 else [], here.result, here.maze
    ),
    "AStar(cost, diagonal=0).get_path(*a, *b)": same_without_start,
    "dijkstra2d(dist, cost, 1, 0, out=dist)": lambda there, here: same_costs(
        there.dist, here.result
    ),
    "cost[a] = 5": lambda there, here: same_graph(there.graph, here.result, here.b),
    "cost[a] = 0": lambda there, here: same_graph(there.graph, here.result, here.b),
}
TCOD_DOWNHILL = {
    "hillclimb2d(dist, a, True, False)": lambda there, here: as_good(
        there.result, here.result, here.maze
    ),
}


# mazelib


def mazelib_input(rng, share_inside=0.3):
    shared = {"h": rng.randint(3, 7), "w": rng.randint(3, 7), "seed": rng.randrange(2**32)}
    m = mazelib.Maze(shared["seed"])
    m.generator = Prims(shared["h"], shared["w"])
    m.generate()
    m.generate_entrances(rng.random() >= share_inside, rng.random() >= share_inside)
    there = SimpleNamespace(**shared, m=m, Maze=mazelib.Maze, Prims=Prims)
    there.ShortestPath = ShortestPath
    return there, SimpleNamespace(**shared, m=m, maze=Maze(opened(m), start=m.start, goal=m.end))


def opened(m):
    grid = m.grid.copy()
    grid[m.start] = grid[m.end] = 0
    return grid


def both_perfect(there, here):
    inner = [np.asarray(grid)[1:-1, 1:-1] for grid in (there.m.grid, here.result)]
    trees = [nx.is_tree(nx.Graph(moves_in(Maze(grid)))) for grid in inner]
    return all(trees) and inner[0].shape == inner[1].shape


def same_kind_of_ends(there, here):
    """Whether both pairs of ends are on opposite sides, or both are inside."""

    def sides(*ends):
        last_row, last_col = here.result.rows - 1, here.result.cols - 1
        rows, cols = (set(numbers) for numbers in zip(*ends, strict=True))
        return sorted([len(rows & {0, last_row}), len(cols & {0, last_col})])

    return sides(there.m.start, there.m.end) == sides(here.result.start, *here.result.goals)


def both_repeat(there, here):
    """Whether each side's seed gives its own maze a second time."""
    again = Prims(there.h, there.w).generate()
    ours = ratmaze.generate.perfect(here.h, here.w, seed=here.seed)
    return np.array_equal(again, there.m.grid) and here.result == ours


MAZELIB = {
    "m.generator = Prims(h, w); m.generate()": both_perfect,
    "m.generate_entrances()": same_kind_of_ends,
    "m.generate_entrances(False, False)": same_kind_of_ends,
    "Maze(seed)": both_repeat,
    "m.grid": lambda there, here: np.array_equal(opened(there.m), here.result),
    "m": lambda there, here: here.result == here.maze,
}
# Its solver mostly finds nothing when an end is inside the maze, so these have both on the border.
MAZELIB_SOLVING = {
    "m.solver = ShortestPath(); m.solve()": lambda there, here: (
        tuples(there.m.solutions[0]) == tuples(here.result)
    ),
}


# networkx


def networkx_input(rng):
    # The number of simple paths soars on a larger grid.
    costs, a, b = terrain(rng, 1, longest_side=5)
    walls = tuples(np.argwhere(costs == 0))
    shared = {"r": costs.shape[0], "c": costs.shape[1], "walls": walls, "a": a, "b": b}
    graph = nx.grid_2d_graph(*costs.shape)
    graph.remove_nodes_from(walls)
    there = SimpleNamespace(**vars(nx), **shared, G=graph)
    return there, SimpleNamespace(**shared, maze=Maze(costs, wall=0))


def same_edges(graph, maze):
    return {node: set(graph[node]) for node in graph} == moves_in(maze)


NETWORKX = {
    "G = grid_2d_graph(r, c); G.remove_nodes_from(walls)": lambda there, here: same_edges(
        there.G, here.result
    ),
    "grid_2d_graph(r, c, periodic=True)": lambda there, here: same_edges(there.result, here.result),
    "shortest_path(G, a, b)": lambda there, here: as_good(
        there.result or [], here.result, here.maze
    ),
    "single_source_dijkstra_path_length(G, a)": lambda there, here: (
        there.result == dict(here.result)
    ),
    "all_simple_paths(G, a, b)": lambda there, here: (
        sorted(there.result) == sorted(map(tuples, here.result))
    ),
    "len(list(all_shortest_paths(G, a, b)))": lambda there, here: (
        (there.result or 0) == here.result
    ),
    "connected_components(G)": lambda there, here: (
        set(map(frozenset, there.result)) == set(map(frozenset, here.result))
    ),
}

OUR_NAMES = {name: getattr(ratmaze, name) for name in ratmaze.__all__} | {"numpy": np}
#: From a peer's code to what makes an input for it, and what compares the two sides.
CHECKS = {
    code: (make_input, agree)
    for make_input, checks in [
        (pathfinding_input, PATHFINDING),
        (tcod_input, TCOD),
        (joined_tcod_input, TCOD_DOWNHILL),
        (mazelib_input, MAZELIB),
        (partial(mazelib_input, share_inside=0), MAZELIB_SOLVING),
        (networkx_input, NETWORKX),
    ]
    for code, agree in checks.items()
}
