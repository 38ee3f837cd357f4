"""A method must be twice as fast as the next in line on some ordinary work, or be deleted."""

import copy
from functools import partial
from unittest.mock import patch

from ratmaze import distances, generate
from ratmaze._search import breadth_first, choice
from ratmaze._search.kernels import (
    bit_layers,
    buckets,
    corridors,
    detours,
    jumps,
    octile_flood,
    runs,
    small,
)

from . import maps
from .mixes import ask
from .timing import ms, once, timed


def kernels(args):
    yield "prepared", "with it", "without it", "gain"
    noise = generate.scatter(300, 300, density=0.2, solvable=True, seed=args.seed)
    caves = generate.caves(300, 300, seed=args.seed)
    kruskal = generate.perfect(499, 499, algorithm="kruskal", seed=args.seed)
    terrain = maps.with_terrain(caves, args.seed)
    [segments] = [method for method in choice.METHODS if "segments" in method.name]
    cells = list(noise.open_cells())
    jump = {cells[len(cells) // 2]: cells[len(cells) // 2 + 9]}
    for method, workload, maze in [
        (small.KERNEL, "20 x 60 scatter", generate.scatter(solvable=True, seed=args.seed)),
        (detours.KERNEL, "300² scatter", noise),
        (runs.KERNEL, "300² caves", caves),
        (jumps.KERNEL, "300² caves, one-open", caves.replace(diagonals="one-open")),
        (corridors.KERNEL, "999² Kruskal", kruskal),
        (
            segments,
            "300² scatter, always, a portal",
            noise.replace(diagonals="always", portals=jump),
        ),
        (buckets.KERNEL, "300² caves, terrain", terrain),
        (
            breadth_first.BREADTH_FIRST,
            "999² Kruskal, a portal",
            kruskal.replace(portals={(1, 1): (3, 3)}),
        ),
    ]:
        trips = maps.trips(maze, 12 if maze.rows > 500 else 80, args.seed)
        others = tuple(x for x in choice.METHODS if x is not method)
        without = patch.object(choice, "METHODS", others)
        yield comparison_row(
            f"{method.name}, {workload}", partial(time_per_query, maze, trips), without
        )
    without = patch.object(bit_layers, "labels", lambda *_: None)
    yield comparison_row(
        "bit_layers, distances, 300² scatter", partial(time_of_distances, noise), without
    )
    without = patch.object(buckets, "byte_costs", lambda _: b"")
    yield comparison_row(
        "buckets, distances, 300² caves, terrain", partial(time_of_distances, terrain), without
    )
    without = patch.object(octile_flood, "suits", lambda _: False)
    diagonal = partial(time_of_distances, caves.replace(diagonals="both-open"))
    yield comparison_row("octile_flood, distances, 300² caves, both-open", diagonal, without)


def time_per_query(maze, trips):
    call, half = partial(ask, copy.deepcopy(maze)), len(trips) // 2
    once(call, trips[:half])
    return once(call, trips[half:])[0] / half


def time_of_distances(maze):
    return timed(partial(distances, maze))[0]


def comparison_row(name, measure, without):
    fast = measure()
    with without:
        slow = measure()
    return name, ms(fast), ms(slow), f"{slow / fast:.1f}"
