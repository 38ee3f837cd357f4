"""Ratios of the fastest peer's time to ours, side by side. Above 1, we are faster."""

import importlib
import math
import multiprocessing
import random
from collections import Counter
from functools import partial
from statistics import geometric_mean, median

from ratmaze import Maze, Solution, distances, generate, load, shortest_path, solve

from ..support.data import SHARED, scenarios
from . import peers
from .timing import ms, timed

SEEDS = 5
QUERIES = 40
GAME_MAPS = ["arena", "den520d", "brc202d", "Berlin_0_256"]


def solvable(make, seed):
    candidates = (make(seed=seed * 1000 + number) for number in range(1000))
    return [maze for _, maze in zip(range(SEEDS), filter(solve, candidates), strict=False)]


def costly(side, seed):
    rng = random.Random(seed)
    return Maze.blank(side, side, costs=[rng.choices(range(1, 10), k=side) for _ in range(side)])


def race(call, maze, queries, rivals, prepared):
    """Our time for the queries, the fastest rival's, and its name. Checks that answers agree."""
    walls, costs = maze.to_lists(), maze.costs and list(map(list, maze.costs))
    subject, options = (maze, {}) if prepared else (walls, {"costs": costs})

    def ours():
        return [call(subject, start=start, goal=goal, **options) for start, goal in queries]

    def theirs(peer, find=None):
        find = find or peer(walls, costs, maze.diagonals != "never")
        return [find(start, goal) for start, goal in queries]

    ours()
    our_time, solutions = timed(ours)
    times = {}
    for name, peer in rivals.items():
        find = peer(walls, costs, maze.diagonals != "never") if prepared else None
        times[name], paths = timed(partial(theirs, peer, find))
        for solution, path in zip(solutions, paths, strict=True):
            checked = Solution(solution.maze, path.positions())
            assert checked, name
            if call is not solve and not math.isclose(checked.cost, solution.cost, rel_tol=1e-6):
                # With diagonals it sometimes misses the published optimum; its time still counts.
                assert name == "pathfinding"
                assert checked.cost > solution.cost
    best = min(times, key=times.get)
    return our_time, times[best], best


def summarised(results):
    ratios = [theirs / ours for ours, theirs, _ in results]
    [(name, _)] = Counter(name for _, _, name in results).most_common(1)
    return f"{median(ratios):.2f} ({min(ratios):.2f})", name


def paths(args):
    yield "median (worst) of 5 seeds", "ours", "vs compiled", "", "vs Python", ""
    makers = {
        "1000² scatter 0.1": partial(generate.scatter, 1000, 1000, density=0.1),
        "1000² scatter 0.3": partial(generate.scatter, 1000, 1000),
        "999² backtracker": partial(generate.perfect, 499, 499),
        "999² Kruskal": partial(generate.perfect, 499, 499, algorithm="kruskal"),
        "20 x 60 scatter 0.3": generate.scatter,
        "512² costs 1 to 9": partial(costly, 512),
    }
    for kind, make in makers.items():
        mazes = solvable(make, args.seed)
        rows = [(shortest_path, False)] + [(shortest_path, True)] * ("1000²" in kind)
        rows += [(solve, False)] * ("999²" in kind or kind == "1000² scatter 0.3")
        for call, prepared in rows:
            groups = [peers.compiled(costs="costs" in kind, any_path=call is solve)]
            groups += [peers.PYTHON] * (call is shortest_path and not args.quick)
            results = [
                [race(call, x, [(x.start, x.goals[0])], rivals, prepared) for x in mazes]
                for rivals in groups
            ]
            yield (
                f"{call.__name__}, {kind}, {'prepared' if prepared else 'from lists'}",
                ms(median(ours for ours, _, _ in results[0])),
                *(cell for group in results for cell in summarised(group)),
            )
        listing = median(timed(partial(list, shortest_path(x).path))[0] for x in mazes)
        yield f"  list(path) of a shortest path, {kind}", ms(listing)
    results = list(map(race_distances, solvable(makers["1000² scatter 0.3"], args.seed)))
    ours = ms(median(ours for ours, _, _ in results))
    yield "distances, 1000² scatter 0.3, prepared", ours, *summarised(results)


def race_distances(maze):
    ours, found = timed(partial(distances, maze), budget=0.3)
    theirs, expected = timed(partial(peers.tcod_distances(maze.to_lists()), maze.start), budget=0.3)
    assert expected[expected < 2**31 - 1].tolist() == list(found.values())
    return ours, theirs, "tcod"


def maps(args):
    yield f"Moving AI, prepared, {QUERIES} queries", "a query", "vs compiled", "", "vs Python", ""
    for rule in "never", "both-open":
        headline = []
        for file in sorted(SHARED.glob("movingai/*.map")):
            maze, is_game = load(file, diagonals=rule), file.stem in GAME_MAPS
            queries = [row[:2] for row in random.Random(args.seed).sample(scenarios(file), QUERIES)]
            groups = [peers.compiled(diagonal=rule != "never")]
            groups += [peers.PYTHON] * (is_game and not args.quick)
            results = [race(shortest_path, maze, queries, rivals, True) for rivals in groups]
            headline += [[theirs / ours for ours, theirs, _ in results]] * is_game
            cells = [x for ours, theirs, name in results for x in (f"{theirs / ours:.2f}", name)]
            yield f"{file.stem}, diagonals {rule}", ms(results[0][0] / QUERIES), *cells
        means = [f"{geometric_mean(ratios):.2f}" for ratios in zip(*headline, strict=True)]
        yield (
            "  game and street maps, geometric mean",
            "",
            *(x for mean in means for x in (mean, "")),
        )


def terrain(args):
    yield f"den520d, costs 1, 1, 2 or 5, {QUERIES} queries", "a query", "vs compiled"
    rng, file = random.Random(args.seed), SHARED / "movingai" / "den520d.map"
    maze = load(file)
    costs = [rng.choices([1, 1, 2, 5], k=maze.cols) for _ in range(maze.rows)]
    queries = [row[:2] for row in rng.sample(scenarios(file), QUERIES)]
    for rule in "never", "both-open":
        rivals = peers.compiled(costs=True, diagonal=rule != "never")
        priced = maze.replace(diagonals=rule, costs=costs)
        ours, theirs, name = race(shortest_path, priced, queries, rivals, True)
        yield f"diagonals {rule}", ms(ours / QUERIES), f"{theirs / ours:.2f}", name


MAZELIB = {
    "backtracker": "BacktrackingGenerator",
    "kruskal": "Kruskal",
    "prim": "Prims",
    "wilson": "Wilsons",
    "eller": "Ellers",
    "division": "Division",
    "sidewinder": "Sidewinder",
}


def time_mazelib(name):
    generator = getattr(importlib.import_module(f"mazelib.generate.{name}"), name)
    return timed(lambda: generator(200, 200).generate())[0]


def generators(args):
    yield "200 x 200 rooms", "ours", "vs mazelib"
    for algorithm, name in MAZELIB.items():
        make = partial(generate.perfect, 200, 200, algorithm=algorithm)
        ours = median(timed(partial(make, seed=args.seed + number))[0] for number in range(SEEDS))
        with multiprocessing.Pool(1) as pool:
            try:
                theirs = [pool.apply_async(time_mazelib, [name]).get(20) for _ in range(SEEDS)]
                outcome = f"{median(theirs) / ours:.1f} ({min(theirs) / ours:.1f})"
            except multiprocessing.TimeoutError:
                outcome = "it takes over 20 s"
            except OverflowError:
                outcome = "it overflows"
        yield algorithm, ms(ours), outcome
