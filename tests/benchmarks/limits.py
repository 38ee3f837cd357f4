"""Promises that need no peer: overheads, growth and memory."""

import copy
import math
import os
import random
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import median
from unittest.mock import patch

import numpy as np

from ratmaze import (
    BreadthFirstSolver,
    Maze,
    chokepoints,
    distances,
    generate,
    load,
    parse,
    regions,
    save,
    shortest_path,
    solve,
)
from ratmaze._search import graphs
from ratmaze.generate.perfect_mazes import ALGORITHMS
from ratmaze.maze import problem_of

from ..support.data import SHARED, scenarios
from .timing import in_both_modes, ms, timed

breadth_first = BreadthFirstSolver().solve


def bare_depth_first(cells, width, start, goal):
    marks, stack, steps = bytearray(cells), [start], (1, width, -1, -width)
    marks[start] = 1
    while stack and (cell := stack[-1]) != goal:
        for step in steps:
            if not marks[cell + step]:
                marks[cell + step] = 1
                stack.append(cell + step)
                break
        else:
            stack.pop()
    return stack


def import_time():
    """With the bytecode cached, as it is once installed."""
    code = "import attrs, time; t = time.time(); import ratmaze; print(time.time() - t)"
    with tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, "-E", "-X", f"pycache_prefix={cache}", "-c", code]
        return median(float(subprocess.check_output(command)) for _ in range(9))


def basics(args):
    yield "", "ours", "over the yardstick", "at most"
    maze = generate.scatter(1000, 1000, solvable=True, seed=args.seed)
    walls, text = maze.to_lists(), str(maze)
    array = timed(lambda: np.array(walls))[0]
    for name, call, most in [
        ("Maze(lists)", lambda: Maze(walls), 0.5),
        ("parse(text)", lambda: parse(text), 1),
        ("str(maze)", lambda: str(maze), 1),
    ]:
        ours = timed(call)[0]
        yield f"{name}, 1000², over numpy.array(lists)", ms(ours), f"{ours / array:.2f}", most
    carved = generate.perfect(499, 499, seed=args.seed)
    grid, _, start, [goal] = problem_of(carved)
    bare = timed(lambda: bare_depth_first(grid.cells, grid.width, start, goal), budget=0.5)[0]
    ours = timed(lambda: solve(carved), budget=0.5)[0]
    yield "solve, 999² backtracker, over a bare loop", ms(ours), f"{ours / bare:.2f}", 1.3
    yield "import ratmaze, after attrs", ms(import_time()), "", "25 ms"
    yield "accelerate(): first, then cached", *map(ms, acceleration_times()), "10 s, 1 s"
    yield "shortest_path to the next cell, in each mode", *map(ms, in_both_modes(adjacent_cells))
    makers = {
        "scatter": lambda side: generate.scatter(side, side, seed=args.seed),
        "blank": lambda side: Maze.blank(side, side),
        "caves": lambda side: generate.caves(side, side, seed=args.seed),
        "carved": lambda side: generate.perfect(side // 2, side // 2, algorithm="eller", seed=1),
    }
    for kind, make in makers.items():
        pair = make(100), make(4000)
        for rule, steps in ("never", 8), ("never", 40), ("both-open", 40), ("always", 40):
            ratios = in_both_modes(partial(large_over_small, pair, rule, steps))
            name = f"{steps} steps, {kind}, diagonals {rule}: 4000² over 100²"
            yield name, "", " and ".join(f"{ratio:.2f}" for ratio in ratios), 3


def large_over_small(pair, rule, steps):
    small, large = (near_queries(maze.replace(diagonals=rule), steps) for maze in pair)
    return large / small


def adjacent_cells():
    ask = partial(shortest_path, Maze.blank(500, 500), start=(5, 5), goal=(5, 6))
    return timed(lambda: [ask() for _ in range(1000)])[0] / 1000


def acceleration_times():
    """With an empty cache, and then with a full one."""
    code = "import ratmaze, time; t = time.time(); ratmaze.accelerate(); print(time.time() - t)"
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache}
        for _ in range(2):
            yield float(subprocess.check_output([sys.executable, "-c", code], env=environment))


def near_queries(maze, steps):
    rng, times = random.Random(1), []
    while len(times) < 31:
        start = rng.randrange(maze.rows), rng.randrange(maze.cols)
        if maze.is_open(start):
            goal = distances(maze, sources=start, max_cost=steps).farthest
            times.append(timed(partial(shortest_path, maze, start=start, goal=goal), most=4)[0])
    return median(times)


def uncached(maze):
    return copy.deepcopy(maze)


def growth(args):
    yield "median of 5 seeds", "316²", "1000²", "ten times the cells", "accelerated"

    def scatter(side, seed):
        return generate.scatter(side, side, solvable=True, seed=seed)

    def no_route(side, seed):
        """So that every search covers the whole maze, whatever its luck."""
        maze = scatter(side, seed)
        return maze.with_walls(maze.neighbors(maze.goals[0]))

    def lists(side, seed):
        return scatter(side, seed).to_lists()

    def wrapped_strip(side, _seed):
        """Ten rows, so that a fifth of the cells are on an edge. It has a tenth of the cells."""
        pairs = side * side // 200
        return Maze.blank(10, 2 * pairs, goal=(5, pairs), wrap="both", costs=[[1, 2] * pairs] * 10)

    def with_portals(side, seed):
        """One cell in a hundred is the entrance of a portal, to the cell three rows down."""
        maze = Maze.blank(side, side, costs=[[1, 2] * (side // 2)] * side)
        entrances = random.Random(seed).sample(range(side * (side - 3)), side * side // 100)
        return maze.replace(
            portals={divmod(x, side): divmod(x + 3 * side, side) for x in entrances}
        )

    jobs = {
        "Maze": (lists, Maze),
        "solve": (no_route, solve),
        "BreadthFirstSolver": (scatter, breadth_first),
        "shortest_path": (scatter, lambda maze: shortest_path(uncached(maze))),
        "distances": (scatter, distances),
        "distances, wrap": (wrapped_strip, lambda maze: distances(uncached(maze))),
        "distances, portals": (with_portals, lambda maze: distances(uncached(maze))),
        "shortest_path, wrap": (wrapped_strip, lambda maze: shortest_path(uncached(maze))),
        "shortest_path, portals": (with_portals, lambda maze: shortest_path(uncached(maze))),
        "regions": (scatter, regions),
        "chokepoints": (scatter, chokepoints),
        "parse, a drawing": (lambda *spec: str(scatter(*spec)), parse),
        "parse, nested lists": (lambda *spec: str(lists(*spec)), parse),
    }
    for name in ALGORITHMS:
        jobs[name] = (
            lambda side, seed: (side // 2, seed),
            lambda spec, name=name: generate.perfect(
                spec[0], spec[0], algorithm=name, seed=spec[1]
            ),
        )
    for name, (make, call) in jobs.items():
        measure = partial(small_and_large, make, call, args.seed)
        is_compiled = name.startswith(("solve", "shortest_path", "distances"))
        times = in_both_modes(measure) if is_compiled else [measure()]
        yield name, *map(ms, times[0]), *(f"{large / small:.1f}" for small, large in times)


def small_and_large(make, call, seed):
    return [
        median(timed(partial(call, make(side, seed + n)), budget=0.1)[0] for n in range(5))
        for side in (316, 1000)
    ]


def traced(call):
    """The result, the bytes that it holds, and the peak."""
    tracemalloc.start()
    try:
        return call(), *tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


def kept_and_peak(call, maze):
    # tracemalloc does not see mapped memory, so here a search's record is allocated whole.
    with patch.multiple(graphs, _MIN_MAPPED_BYTES=math.inf, _MIN_MAPPED_BYTES_IF_DENSE=math.inf):
        return traced(partial(call, uncached(maze)))[1:]


def memory(args):
    yield "bytes a cell, the path included", "kept", "peak", "accelerated: kept", "peak"
    side = 5000
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "maze.txt"
        save(generate.scatter(side, side, solvable=True, seed=args.seed), file)
        maze = load(file)
        for name, call in {
            "load": lambda: load(file),
            "solve": lambda: solve(maze),
            "shortest_path": lambda: shortest_path(maze),
            "save as .txt": lambda: save(maze, file),
            "save as .json": lambda: save(maze, file.with_suffix(".json")),
            "save its solution": lambda: save(shortest_path(maze), file.with_stem("solved")),
        }.items():
            yield f"{name}, 5000² scatter", *(f"{x / side**2:.1f}" for x in traced(call)[1:])
    for kind, maze in {
        "scatter": generate.scatter(700, 700, solvable=True, seed=args.seed),
        "Kruskal": generate.perfect(350, 350, algorithm="kruskal", seed=args.seed),
        "caves": generate.caves(700, 700, seed=args.seed),
    }.items():
        for name, call in {
            "BreadthFirstSolver": breadth_first,
            "distances": distances,
            "solve": solve,
            "distances, both-open": lambda maze: distances(maze.replace(diagonals="both-open")),
            "shortest_path": shortest_path,
            "shortest_path, both-open": partial(shortest_path, diagonals="both-open"),
        }.items():
            sizes = in_both_modes(partial(kept_and_peak, call, maze))
            yield f"{name}, 700² {kind}", *(f"{x / 700**2:.1f}" for x in chain(*sizes))


def every_scenario(args):
    yield "Moving AI", "rows", "greatest error"
    for file in sorted(SHARED.glob("movingai/*.map")):
        maze, rows = load(file), scenarios(file)
        errors = [abs(shortest_path(maze, start=a, goal=b).cost - cost) for a, b, cost in rows]
        assert max(errors) < 0.01
        yield file.stem, len(rows), f"{max(errors):.4f}"
