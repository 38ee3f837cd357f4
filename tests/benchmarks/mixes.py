"""Every mix of map, diagonal rule and terrain, against the fastest compiled peer.

Each side is prepared by other queries, and then asked each timed question once.
"""

import copy
import math
import random
from collections import defaultdict
from functools import partial
from itertools import cycle
from statistics import geometric_mean

import numpy as np

from ratmaze import Solution, distances, shortest_path

from . import maps, peers
from .timing import in_both_modes, ms, once

RULES = ("never", "both-open", "one-open", "always")
WARMING, TIMED = 50, 30
# A peer caches nothing between queries, so a few are enough to warm it.
PEER_WARMING = 2
HEADINGS = "default", "accelerated", "ratio: default", "accelerated"


def every_mix(args, rules=RULES, terrains=(False, True)):
    for name, group, plain in maps.five_kinds(args.seed):
        trips = maps.trips(plain, WARMING + TIMED, args.seed)
        for has_terrain in terrains:
            terrain_maze = maps.with_terrain(plain, args.seed) if has_terrain else plain
            for rule in rules:
                label = f"{name}, {rule}{', terrain' * has_terrain}"
                if all(word in label + ", even" * (not has_terrain) for word in args.only):
                    yield label, group, terrain_maze.replace(diagonals=rule), trips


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
        by_mode = (f"{geometric_mean(mode):.2f}" for mode in zip(*found, strict=True))
        yield f"  mean: {group}", "", "", *by_mode


def prepared(maze, warming, queries, asker=lambda maze: partial(ask, maze)):
    """The time for the queries, and the answers, on a copy that has answered `warming`."""
    maze = copy.deepcopy(maze)
    once(partial(ask, maze), warming)
    return once(asker(maze), queries)


def row(label, ours, times):
    """Our time for a question and our ratio to the best peer, in each mode."""
    best = min(times, key=times.get)
    ratios = [times[best] / took for took, _ in ours]
    each = (ms(took / len(answers)) for took, answers in ours)
    return ratios, (label, *each, *(f"{ratio:.2f}" for ratio in ratios), best)


def mixes(args):
    yield "shortest_path", *HEADINGS
    ratios = defaultdict(list)
    for label, group, maze, trips in every_mix(args):
        ours = in_both_modes(partial(prepared, maze, trips[:WARMING], trips[WARMING:]))
        times = {}
        for name, find in rivals_for(maze).items():
            once(find, trips[:PEER_WARMING])
            times[name], paths = once(find, trips[WARMING:])
            for _, solutions in ours:
                check_against(solutions, paths, name)
        found, cells = row(label, ours, times)
        groups = ["all", summary_group(group, maze)]
        if group == "the small cave":
            groups.append("the small cave, all eight mixes")
        for key in groups:
            ratios[key].append(found)
        yield cells
    yield from means(ratios)


def editing(maze):
    def edit_and_ask(cell, new_cost, start, goal):
        nonlocal maze
        maze = maze.with_costs({cell: new_cost}) if new_cost else maze.with_walls(cell)
        return ask(maze, start, goal)

    return edit_and_ask


def edit_and_find(find, cell, new_cost, start, goal):
    find.set_cost(cell, new_cost)
    return find(start, goal)


def edits(args):
    yield "add one wall or change one cost, then query", *HEADINGS
    ratios = defaultdict(list)
    for label, group, maze, trips in every_mix(args, RULES[:2]):
        if group != "game maps":
            continue
        spare = sorted(set(maze.open_cells()) - {end for trip in trips for end in trip})
        cells = map(tuple, random.Random(args.seed).sample(spare, TIMED))
        cell_costs = cycle([0, 4] if maze.costs else [0])
        queries = [
            (cell, new_cost, *x)
            for cell, new_cost, x in zip(cells, cell_costs, trips[WARMING:], strict=False)
        ]
        ours = in_both_modes(partial(prepared, maze, trips[:WARMING], queries, editing))
        times = {}
        for name, find in rivals_for(maze).items():
            if hasattr(find, "set_cost"):
                times[name], paths = once(partial(edit_and_find, find), queries)
                for _, solutions in ours:
                    check_against(solutions, paths, name)
        found, cells = row(label, ours, times)
        ratios["terrain" if maze.costs else "even costs"].append(found)
        yield cells
    yield from means(ratios)


def measured(maze, starts):
    measure = partial(lambda maze, start: distances(maze, sources=start), copy.deepcopy(maze))
    once(measure, starts[:1])
    return once(measure, starts[1:])


def floods(args):
    yield "distances", *HEADINGS
    ratios = defaultdict(list)
    for label, _, maze, trips in every_mix(args):
        diagonal, starts = maze.diagonals != "never", [trip[:1] for trip in trips[:4]]
        for cost in [None, 1] if diagonal and not maze.costs else [None]:
            ours = in_both_modes(partial(measured, maze.replace(diagonal_cost=cost), starts))
            flood, unit = peers.tcod_distances(maze.to_lists(), maze.costs, maze.diagonals, cost)
            once(flood, starts[:1])
            theirs, expected = once(flood, starts[1:])
            reference = np.where(expected[0] < 2**31 - 1, expected[0] / unit, np.inf)
            for _, maps_found in ours:
                assert np.allclose(np.asarray(maps_found[0]), reference), label
            found, cells = row(label + ", diagonal_cost=1" * bool(cost), ours, {"tcod": theirs})
            moves = "diagonal_cost=1" if cost else "with diagonals" if diagonal else "4 moves"
            ratios["terrain, " * bool(maze.costs) + moves].append(found)
            yield cells
    yield from means(ratios)
