"""A kernel must be at least twice as fast as the plain search on some workload, or be deleted."""

from collections import deque
from functools import partial
from itertools import count
from math import inf

from ratmaze import generate
from ratmaze._search.best_first import a_star
from ratmaze._search.kernels import bit_waves, buckets, corridors, detours, jumps, runs, small
from ratmaze._search.waves import FIRST_LABEL, fewest_steps, waves

from .against_peers import costly
from .timing import ms, timed


def kernels(args):
    yield "", "kernel", "plain search", "gain"
    noise = generate.scatter(300, 300, solvable=True, seed=args.seed)
    caves = generate.caves(300, 300, seed=args.seed)

    def plain_a_star(grid, start, goals):
        return a_star(grid, start, goals, inf)

    contests = {
        "small, 20 x 60 scatter": (
            generate.scatter(solvable=True, seed=args.seed),
            small.search,
            fewest_steps,
        ),
        "detours, 300² scatter": (
            noise,
            lambda grid, start, goals: detours.search(grid, start, *goals, inf),
            fewest_steps,
        ),
        "runs, 300² caves": (
            caves,
            lambda grid, start, goals: runs.search(grid, start, *goals, inf),
            fewest_steps,
        ),
        "corridors, 999² Kruskal": (
            generate.perfect(499, 499, algorithm="kruskal", seed=args.seed),
            lambda grid, start, goals: corridors.search(
                grid, start, *goals, corridors.lattice(grid)
            ),
            fewest_steps,
        ),
        "jumps, 300² caves, both-open": (
            caves.replace(diagonals="both-open"),
            lambda grid, start, goals: jumps.search(grid, start, *goals),
            plain_a_star,
        ),
        "buckets, 300² costs 1 to 9": (
            costly(300, args.seed),
            lambda grid, start, goals: buckets.search(grid, start, goals, grid.costs.prices),
            plain_a_star,
        ),
        "bit_waves, 300² scatter": (
            noise,
            lambda grid, start, _: bit_waves.labels(grid, [start], len(grid.cells)),
            lambda grid, start, _: deque(
                waves(grid, list(grid.cells), [start], count(FIRST_LABEL)), 0
            ),
        ),
    }
    for name, (maze, *searches) in contests.items():
        (fast, answer), (plain, _) = (timed(partial(x, *maze._question())) for x in searches)
        assert answer, name
        yield name, ms(fast), ms(plain), f"{plain / fast:.1f}"
