"""Every mix of map, diagonal rule and terrain, against the fastest compiled peer.

Each side is prepared by other questions, and then asked each timed question once.
"""

import copy
import math
import random
from collections import defaultdict
from functools import partial
from statistics import geometric_mean

import numpy as np

from ratmaze import Solution, distances, shortest_path

from . import maps, peers
from .timing import ms, once

RULES = ("never", "both-open", "one-open", "always")
WARMING, TIMED = 50, 30
# A peer caches nothing between questions, so a few are enough to warm it.
PEER_WARMING = 2


def every_mix(args, rules=RULES, terrains=(False, True)):
    for name, group, plain in maps.five_kinds(args.seed):
        trips = maps.trips(plain, WARMING + TIMED, args.seed)
        for has_terrain in terrains:
            priced = maps.with_terrain(plain, args.seed) if has_terrain else plain
            for rule in rules:
                label = f"{name}, {rule}{', terrain' * has_terrain}"
                if all(word in label + ", even" * (not has_terrain) for word in args.only):
                    # A copy has no cached tables.
                    yield label, group, copy.deepcopy(priced.replace(diagonals=rule)), trips


def ask(maze, start, goal):
    return shortest_path(maze, start=start, goal=goal)


def rivals_for(maze):
    walls, costs = maze.to_lists(), maze.costs and list(map(list, maze.costs))
    compiled = peers.compiled(costs=bool(costs), diagonal=maze.diagonals != "never")
    return {name: peer(walls, costs, maze.diagonals) for name, peer in compiled.items()}


def check_against(solutions, paths, name):
    for solution, path in zip(solutions, paths, strict=True):
        if solution:
            theirs = Solution(solution.maze, path.positions())
            assert math.isclose(theirs.cost, solution.cost, rel_tol=1e-6), name


def summary_group(group, maze):
    diagonal = maze.diagonals != "never"
    if maze.costs:
        return f"terrain, {'with diagonals' if diagonal else '4 moves'}"
    if group == "game maps":
        cuts_corners = maze.diagonals in ("one-open", "always")
        return f"game maps, {'one-open and always' if cuts_corners else maze.diagonals}"
    return f"noise, {'with diagonals' if diagonal else '4 moves'}" if group == "noise" else group


def means(ratios):
    for group, found in ratios.items():
        yield f"  mean: {group}", "", "", f"{geometric_mean(found):.2f}"


def mixes(args):
    yield "shortest_path", "first query", "a later one", "vs compiled"
    ratios = defaultdict(list)
    for label, group, maze, trips in every_mix(args):
        first = sum(once(partial(ask, copy.deepcopy(maze)), [trip])[0] for trip in trips[:5]) / 5
        once(partial(ask, maze), trips[:WARMING])
        ours, solutions = once(partial(ask, maze), trips[WARMING:])
        times = {}
        for name, find in rivals_for(maze).items():
            once(find, trips[:PEER_WARMING])
            times[name], paths = once(find, trips[WARMING:])
            check_against(solutions, paths, name)
        best = min(times, key=times.get)
        for key in "all", summary_group(group, maze):
            ratios[key].append(times[best] / ours)
        yield label, ms(first), ms(ours / TIMED), f"{times[best] / ours:.2f}", best
    yield from means(ratios)


def add_and_ask(mazes, wall, start, goal):
    mazes[0] = mazes[0].with_walls(wall)
    return ask(mazes[0], start, goal)


def add_and_find(find, wall, start, goal):
    find.add_wall(wall)
    return find(start, goal)


def edits(args):
    yield "add one wall, then ask", "", "ours", "vs compiled"
    ratios = defaultdict(list)
    for label, group, maze, trips in every_mix(args, RULES[:2], [False]):
        if group != "game maps":
            continue
        spare = sorted(set(maze.open_cells()) - {end for trip in trips for end in trip})
        walls = map(tuple, random.Random(args.seed).sample(spare, TIMED))
        questions = [(wall, *trip) for wall, trip in zip(walls, trips[WARMING:], strict=True)]
        once(partial(ask, maze), trips[:WARMING])
        ours, solutions = once(partial(add_and_ask, [maze]), questions)
        times = {}
        for name, find in rivals_for(maze).items():
            if hasattr(find, "add_wall"):
                times[name], paths = once(partial(add_and_find, find), questions)
                check_against(solutions, paths, name)
        best = min(times, key=times.get)
        ratios["game maps"].append(times[best] / ours)
        yield label, "", ms(ours / TIMED), f"{times[best] / ours:.2f}", best
    yield from means(ratios)


def measure(maze, start):
    return distances(maze, sources=start)


def floods(args):
    yield "distances", "first query", "a later one", "vs tcod"
    ratios = defaultdict(list)
    for label, _, maze, trips in every_mix(args):
        diagonal, starts = maze.diagonals != "never", [trip[:1] for trip in trips[:4]]
        for cost in [None, 1] if diagonal and not maze.costs else [None]:
            ruled = copy.deepcopy(maze.replace(diagonal_cost=cost))
            flood, unit = peers.tcod_distances(maze.to_lists(), maze.costs, maze.diagonals, cost)
            first, _ = once(partial(measure, ruled), starts[:1])
            once(flood, starts[:1])
            ours, found = once(partial(measure, ruled), starts[1:])
            theirs, expected = once(flood, starts[1:])
            reference = np.where(expected[0] < 2**31 - 1, expected[0] / unit, np.inf)
            assert np.allclose(np.asarray(found[0]), reference), label
            moves = "diagonal_cost=1" if cost else "with diagonals" if diagonal else "4 moves"
            ratios["terrain, " * bool(maze.costs) + moves].append(theirs / ours)
            yield (
                label + ", diagonal_cost=1" * bool(cost),
                ms(first),
                ms(ours / 3),
                f"{theirs / ours:.2f}",
            )
    yield from means(ratios)
