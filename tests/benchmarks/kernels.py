"""A kernel must be at least twice as fast as the plain search on some workload, or be deleted."""

from collections import deque
from functools import partial
from itertools import count

from ratmaze import Maze, generate
from ratmaze._search import astar, waves
from ratmaze._search.dijkstra import Dijkstra
from ratmaze._search.kernels import (
    bit_waves,
    buckets,
    corridors,
    detours,
    guided_buckets,
    jumps,
    nearby,
    runs,
    small,
)
from ratmaze.maze import problem_of

from .against_peers import costly
from .cliffs import finish
from .maps import with_terrain
from .timing import ms, timed


def kernels(args):
    yield "prepared", "kernel", "plain search", "gain"
    noise = generate.scatter(300, 300, solvable=True, seed=args.seed)
    caves = generate.caves(300, 300, seed=args.seed)
    kruskal = generate.perfect(499, 499, algorithm="kruskal", seed=args.seed)
    terrain = with_terrain(caves, args.seed)
    for kernel, plain, workload, maze in [
        (small.KERNEL, waves, "20 x 60 scatter", generate.scatter(solvable=True, seed=args.seed)),
        (nearby.CLOSE, waves, "4000² open", Maze.blank(4000, 4000, goal=(3, 4))),
        (nearby.WINDOW, waves, "4000² open", Maze.blank(4000, 4000, goal=(10, 10))),
        (detours.KERNEL, waves, "300² scatter", noise),
        (runs.KERNEL, waves, "300² caves", caves),
        (corridors.KERNEL, waves, "999² Kruskal", kruskal),
        (jumps.KERNEL, astar, "300² caves, one-open", caves.replace(diagonals="one-open")),
        (guided_buckets.KERNEL, astar, "300² caves, terrain", terrain),
        (buckets.KERNEL, astar, "300² costs 1 to 9", costly(300, args.seed)),
    ]:
        searches = (partial(run, method, problem_of(maze)) for method in (kernel, plain))
        yield contest(f"{kernel.name}, {workload}", *searches)

    grid, moves, start, _ = problem_of(noise)
    yield contest(
        "bit_waves, distances, 300² scatter",
        lambda: bit_waves.labels(moves, [start], len(grid.cells)),
        lambda: deque(waves.waves(moves, list(grid.cells), [start], count(waves.FIRST_LABEL)), 0),
    )
    _, priced, source, _ = problem_of(terrain)
    yield contest(
        "buckets, distances, 300² caves, terrain",
        lambda: deque(
            buckets.spread(priced, list(priced.grid.cells), {source: waves.FIRST_LABEL}), 1
        ),
        lambda: deque(Dijkstra(priced, {source: 0}).buckets(), 0),
    )


def run(method, problem):
    return finish(method.search(problem))


def contest(name, kernel, plain):
    (fast, answer), (slow, _) = timed(kernel), timed(plain)
    assert answer, name
    return name, ms(fast), ms(slow), f"{slow / fast:.1f}"
