"""Kinds of map, made from a seed."""

import random

from ratmaze import Maze, generate, load, regions

from ..support.data import SHARED

GAME_MAPS = ["den520d", "brc202d"]


def game_map(name):
    return load(SHARED / "movingai" / f"{name}.map", diagonals="never")


def small_rooms(side, seed, room=8):
    """Square rooms, with a door one cell wide in four walls of five."""
    rng = random.Random(seed)
    grid = [[int(not row % room or not col % room) for col in range(side)] for row in range(side)]
    for top in range(0, side, room):
        for left in range(0, side, room):
            if top and rng.random() < 0.8:
                grid[top][left + rng.randrange(1, room)] = 0
            if left and rng.random() < 0.8:
                grid[top + rng.randrange(1, room)][left] = 0
    return Maze(grid)


def five_kinds(seed):
    """Each map's name, its group in the summary, and the map."""
    yield from ((name, "game maps", game_map(name)) for name in GAME_MAPS)
    yield "512² noise", "noise", generate.scatter(512, 512, density=0.1, seed=seed)
    yield "512² rooms", "small rooms", small_rooms(512, seed)
    yield "80 x 50 cave", "the small cave", generate.caves(50, 80, seed=seed)


def with_terrain(maze, seed, patch=8):
    rng = random.Random(seed)
    patches = [rng.choices([1, 1, 1, 2, 3, 5], k=maze.cols // patch + 1) for _ in range(maze.rows)]
    rows, cols = range(maze.rows), range(maze.cols)
    return maze.replace(costs=[[patches[r // patch][c // patch] for c in cols] for r in rows])


def trips(maze, count, seed):
    """Pairs of ends, drawn evenly from the largest region."""
    rng, cells = random.Random(seed), list(regions(maze)[0])
    return [tuple(map(tuple, rng.sample(cells, 2))) for _ in range(count)]
