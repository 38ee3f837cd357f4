"""Ratios of the fastest peer's time to ours, side by side. Above 1, we are faster."""

import copy
import math
import random
from collections import Counter
from functools import partial
from statistics import geometric_mean, median

from ratmaze import Maze, Solution, generate, load, shortest_path, solve

from ..support.data import SHARED, scenarios
from . import peers
from .maps import trips
from .timing import in_both_modes, ms, once, timed

SEEDS = 5
QUERIES = 40
GAME_MAPS = ["arena", "den520d", "brc202d", "Berlin_0_256"]


def solvable(make, seed):
    candidates = (make(seed=seed * 1000 + number) for number in range(1000))
    return [maze for _, maze in zip(range(SEEDS), filter(solve, candidates), strict=False)]


def costly(side, seed):
    rng = random.Random(seed)
    return Maze.blank(side, side, costs=[rng.choices(range(1, 10), k=side) for _ in range(side)])


def race(call, maze, queries, rivals, warming=None):
    """Our times for the queries in each mode, the fastest rival's, and its name.

    It checks that the answers agree. With `warming`, each side is built and asked those questions
    first, and then each query once.
    """
    walls, costs = maze.to_lists(), maze.costs and list(map(list, maze.costs))

    def measured(build, warming_questions):
        if warming is None:
            return timed(lambda: [build()(*query) for query in queries])
        once(find := build(), warming_questions)
        return once(find, queries)

    def ours():
        subject, options = (copy.deepcopy(maze), {}) if warming else (walls, {"costs": costs})
        return lambda start, goal: call(subject, start=start, goal=goal, **options)

    (by_default, solutions), (accelerated, _) = in_both_modes(partial(measured, ours, warming))
    times = {}
    for name, peer in rivals.items():
        times[name], paths = measured(
            partial(peer, walls, costs, maze.diagonals), (warming or [])[:1]
        )
        for solution, path in zip(solutions, paths, strict=True):
            checked = Solution(solution.maze, path.positions())
            assert checked, name
            if call is not solve and not math.isclose(checked.cost, solution.cost, rel_tol=1e-6):
                # With diagonals it sometimes misses the published optimum; its time still counts.
                assert name == "pathfinding"
                assert checked.cost > solution.cost
    best = min(times, key=times.get)
    return (by_default, accelerated), times[best], best


def summarised(results):
    by_mode = ([theirs / ours[mode] for ours, theirs, _ in results] for mode in (0, 1))
    [(name, _)] = Counter(name for _, _, name in results).most_common(1)
    return *(f"{median(ratios):.2f} ({min(ratios):.2f})" for ratios in by_mode), name


def paths(args):
    yield (
        "median (worst) of 5 seeds",
        "default",
        "ratio: default",
        "accelerated",
        "",
        "Python or DFS",
    )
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
            groups += [{"w9 DFS": groups[0]["w9 DFS"]}] if call is solve else []
            warmings = [trips(x, 20, args.seed) if prepared else None for x in mazes]
            results = [
                [
                    race(call, x, [(x.start, x.goals[0])], rivals, warming)
                    for x, warming in zip(mazes, warmings, strict=True)
                ]
                for rivals in groups
            ]
            yield (
                f"{call.__name__}, {kind}, {'prepared' if prepared else 'from lists'}",
                ms(median(ours[0] for ours, _, _ in results[0])),
                *(cell for group in results for cell in summarised(group)),
            )
        listing = median(timed(partial(list, shortest_path(x).path))[0] for x in mazes)
        yield f"  list(path) of a shortest path, {kind}", ms(listing)


def maps(args):
    yield f"Moving AI, prepared, {QUERIES} queries", "default", "ratio: default", "accelerated"
    for rule in "never", "both-open":
        headline = []
        for file in sorted(SHARED.glob("movingai/*.map")):
            maze, is_game = load(file, diagonals=rule), file.stem in GAME_MAPS
            asked = random.Random(args.seed).sample(
                [row[:2] for row in scenarios(file)], 50 + QUERIES
            )
            groups = [peers.compiled(diagonal=rule != "never")]
            groups += [peers.PYTHON] * (is_game and not args.quick)
            results = [
                race(shortest_path, maze, asked[50:], rivals, asked[:50]) for rivals in groups
            ]
            ratios = [theirs / took for ours, theirs, _ in results for took in ours]
            headline += [ratios] * is_game
            cells = [f"{ratio:.2f}" for ratio in ratios]
            yield f"{file.stem}, diagonals {rule}", ms(results[0][0][0] / QUERIES), *cells
        means = [f"{geometric_mean(ratios):.2f}" for ratios in zip(*headline, strict=True)]
        yield "  game and street maps, geometric mean", "", *means
