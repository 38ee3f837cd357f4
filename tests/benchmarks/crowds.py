"""`plan_crowd` against w9-pathfinding's `HCAStar`, on the same trips."""

import random
from statistics import mean
from typing import NamedTuple

from w9_pathfinding import envs, mapf

from ratmaze import Maze, generate, plan_crowd, regions, shortest_path

from ..support.collisions import check_paths
from .timing import ms, once

TRIALS = 6
# HCAStar gives up on a path that is longer than this. Its default of 100 is too few for the cave.
MAX_LENGTH = 200


class Outcome(NamedTuple):
    seconds: float
    #: The sum of the times of arrival, over that of the units' own shortest paths; None if no plan.
    cost: float | None


def warehouse():
    """Shelves of six cells, with aisles one cell wide along them and two wide across."""
    return Maze([[row % 2 and col % 8 not in (0, 7) for col in range(40)] for row in range(21)])


def ours(maze, trips):
    return [walk.positions for walk in plan_crowd(maze, trips)]


def hca_star(maze):
    """A planner with its grid already built. The peer's positions are (x, y)."""
    weights = [[-1 if wall else 1 for wall in row] for row in maze.to_lists()]
    planner = mapf.HCAStar(envs.Grid(weights, edge_collision=True))

    def plan(_, trips):
        starts = [start[::-1] for start, _ in trips]
        goals = [goal[::-1] for _, goal in trips]
        paths = planner.mapf(starts, goals, max_length=MAX_LENGTH)
        return [[position[::-1] for position in path] for path in paths]

    return plan


def outcome(plan, maze, trips):
    seconds, [paths] = once(plan, [(maze, trips)])
    if not paths:
        return Outcome(seconds, None)
    check_paths(maze, trips, paths)
    alone = sum(shortest_path(maze, start=start, goal=goal).steps for start, goal in trips)
    return Outcome(seconds, sum(len(path) - 1 for path in paths) / alone)


def summary(outcomes):
    """How many were solved, their mean cost, and their mean time."""
    solved = [x for x in outcomes if x.cost is not None]
    if not solved:
        return "0"
    cost, seconds = mean(x.cost for x in solved), mean(x.seconds for x in solved)
    return f"{len(solved)}, {cost:.2f}, {ms(seconds)}"


def crowds(args):
    """The ratios are ours over the peer's, where both found a plan. So below 1, we are better."""
    rng = random.Random(args.seed)
    floors = [
        ("warehouse", warehouse(), [20, 50, 100, 200]),
        ("cave", generate.caves(40, 60, seed=args.seed), [20, 100, 200]),
        (
            "braided maze",
            generate.braid(generate.perfect(12, 12, seed=args.seed), seed=1),
            [20, 30],
        ),
    ]
    yield f"of {TRIALS}: solved, cost, time", "plan_crowd", "HCAStar", "cost ratio", "time ratio"
    for name, maze, counts in floors:
        cells, peer = [tuple(cell) for cell in regions(maze)[0]], hca_star(maze)
        ours(maze, [(cells[0], cells[-1])])  # the first call imports the planner
        for count in counts:
            mine, theirs = [], []
            for _ in range(TRIALS):
                trips = list(zip(rng.sample(cells, count), rng.sample(cells, count), strict=True))
                mine.append(outcome(ours, maze, trips))
                theirs.append(outcome(peer, maze, trips))
            label = f"{name} of {len(cells):,} cells, {count} units"
            yield label, summary(mine), summary(theirs), *ratios(mine, theirs)


def ratios(mine, theirs):
    both = [(x, y) for x, y in zip(mine, theirs, strict=True) if x.cost and y.cost]
    if not both:
        return []
    cost = mean(x.cost / y.cost for x, y in both)
    time = sum(x.seconds for x, _ in both) / sum(y.seconds for _, y in both)
    return [f"{cost:.2f}", f"{time:.1f}"]
