"""The generators against mazelib's, and the time that a book takes. Above 1, we are faster."""

import importlib
import multiprocessing
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from ratmaze import generate, stats
from ratmaze._cli import main

from .timing import ms, timed

SEEDS = 5
PATIENCE = 20  # seconds
MAZELIB = {
    "backtracker": "BacktrackingGenerator",
    "kruskal": "Kruskal",
    "prim": "Prims",
    "wilson": "Wilsons",
    "aldous-broder": "AldousBroder",
    "hunt-and-kill": "HuntAndKill",
    "growing-tree": "GrowingTree",
    "eller": "Ellers",
    "division": "Division",
    "sidewinder": "Sidewinder",
    "binary-tree": "BinaryTree",
    "dungeon": "DungeonRooms",
}
# mazelib's growing tree is a plain backtracker unless it is told to mix its choices as ours does.
MAZELIB_OPTIONS = {"GrowingTree": {"backtrack_chance": 0.5}}


def time_mazelib(name):
    generator = getattr(importlib.import_module(f"mazelib.generate.{name}"), name)
    return timed(lambda: generator(200, 200, **MAZELIB_OPTIONS.get(name, {})).generate())[0]


def maker(kind, rooms):
    if kind == "dungeon":
        return partial(generate.dungeon, 2 * rooms + 1, 2 * rooms + 1)
    return partial(generate.perfect, rooms, rooms, algorithm=kind)


def median_time(make, seed):
    return median(timed(partial(make, seed=seed + number))[0] for number in range(SEEDS))


def against_mazelib(name, ours):
    with multiprocessing.Pool(1) as pool:
        try:
            theirs = [pool.apply_async(time_mazelib, [name]).get(PATIENCE) for _ in range(SEEDS)]
        except multiprocessing.TimeoutError:
            return f"it takes over {PATIENCE} s"
        except OverflowError:
            return "it overflows"
    return f"{median(theirs) / ours:.1f} ({min(theirs) / ours:.1f})"


def generators(args):
    yield "200 x 200 rooms", "ours", "vs mazelib", "10 x the cells"
    for kind, name in MAZELIB.items():
        if args.only and kind not in args.only:
            continue
        ours, larger = (median_time(maker(kind, rooms), args.seed) for rooms in (200, 632))
        yield kind, ms(ours), against_mazelib(name, ours), f"{larger / ours:.1f} x"


def puzzles(args):
    yield "200 x 200 rooms", "ours"
    places = [complex(row, col) - 99.5 - 99.5j for row in range(200) for col in range(200)]
    ring = [[30 < abs(x) < 100 for x in places[n : n + 200]] for n in range(0, len(places), 200)]
    for ends in "farthest", "opposite", "random":
        make = partial(generate.perfect, 200, 200, ends=ends)
        yield f"backtracker, {ends} ends", ms(median_time(make, args.seed))
    for algorithm in "backtracker", "wilson", "aldous-broder":
        make = partial(generate.perfect, 200, 200, algorithm=algorithm, mask=ring)
        yield f"{algorithm}, in a ring", ms(median_time(make, args.seed))
    narrow = partial(generate.perfect, 2, 20_000, algorithm="aldous-broder")
    yield "aldous-broder, 2 x 20,000 rooms", ms(median_time(narrow, args.seed))
    fresh = partial(generate.perfect, 200, 200, seed=args.seed)
    yield "stats", ms(timed(stats, before=fresh)[0])
    pieces = [[row % 10 < 7 and col % 10 < 7 for col in range(200)] for row in range(200)]
    in_pieces = partial(generate.perfect, 200, 200, mask=pieces)
    yield "backtracker, in 400 pieces", ms(median_time(in_pieces, args.seed))
    for tiling, size in ("round", 110), ("hexagons", 116), ("triangles", 200):
        # A maze of another size comes first, so that the rooms are laid out afresh.
        make = partial(generate.tiled, tiling, seed=args.seed)
        seconds, maze = timed(lambda _, make=make, size=size: make(size), before=partial(make, 1))
        yield f"{tiling}, {len(maze.centres):,} rooms", ms(seconds)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "book.pdf")
        for line in "book 30", "book 30 --tiling round":
            words = [*line.split(), "--seed", str(args.seed), "-o", str(file)]
            seconds, status = timed(partial(main, words))
            assert status == 0
            yield f"ratmaze {line}", ms(seconds), f"{file.stat().st_size / 1000:.0f} kB"
