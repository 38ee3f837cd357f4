"""Hunt for mazes on which shortest_path is far slower than it should be."""

import copy
import random
from collections import defaultdict
from functools import partial
from statistics import median

import numpy as np

from ratmaze import AStarSolver, BreadthFirstSolver, Maze, generate, shortest_path

from . import maps
from .mixes import RULES
from .timing import ms, timed

MAZES, QUESTIONS = 150, 4


def pillars(walls, rng):
    top, pitch = rng.randrange(len(walls)), rng.randint(2, 9)
    if rng.random() < 0.5:
        walls[top : top + rng.randint(1, 9), 1::pitch] = 1
    else:
        walls[1 :: rng.randint(2, 9), 1::pitch] = 1


def shelves(walls, rng):
    gap, door = rng.choice([2, 3, 5, 13, 40]), rng.choice([1, 1, 4])
    for turn, row in enumerate(walls[gap::gap]):
        row[:] = 1
        at = rng.choice([0 if turn % 2 else len(row) - door, rng.randrange(len(row))])
        row[at : at + door] = 0


def comb(walls, rng):
    walls[rng.randint(1, 5) : rng.choice([None, -1]), 1 :: rng.choice([2, 3, 13])] = 1


def diagonal_walls(walls, rng):
    rows, cols = np.indices(walls.shape)
    on_line = (rows + rng.choice([-1, 1]) * cols) % rng.choice([4, 9, 31]) < rng.choice([1, 2])
    walls[on_line & (rows % rng.choice([7, 20, 90]) > 2)] = 1


def pockets(walls, rng):
    for _ in range(rng.choice([3, 30, 300])):
        top, left = (rng.randrange(side) for side in walls.shape)
        box = walls[top : top + rng.randint(3, 30), left : left + rng.randint(3, 30)]
        box[:] = 1
        box[rng.choice([0, 1, 1]) : -1, 1:-1] = 0


def specks(walls, rng):
    density = rng.choice([0.002, 0.02, 0.1, 0.3, 0.4])
    walls |= np.asarray(generate.scatter(*walls.shape, density=density, seed=rng))


def carved(walls, rng):
    rows, cols = (side // 2 for side in walls.shape)
    maze = generate.perfect(rows, cols, algorithm=rng.choice(["backtracker", "prim"]), seed=rng)
    maze = generate.braid(maze, share=rng.choice([0, 0.3, 1]), seed=rng)
    walls[:] = np.asarray(maze)[: len(walls), : walls.shape[1]]


def caves(walls, rng):
    walls |= np.asarray(generate.caves(*walls.shape, seed=rng))


def nothing(walls, rng):
    pass


SHAPES = [pillars, shelves, comb, diagonal_walls, pockets, specks, carved, caves, nothing]


def random_maze(rng):
    """One or two shapes on a long, wide or square grid, under random rules; and their names."""
    cells, aspect = rng.choice([3000, 30_000, 200_000]), rng.choice([1, 1, 8, 1 / 8])
    walls = np.zeros((max(int(cells**0.5 / aspect), 4), max(int(cells**0.5 * aspect), 4)), "uint8")
    shapes = rng.sample(SHAPES, rng.randint(1, 2))
    for shape in shapes:
        shape(rng.choice([walls, walls.T]), rng)
    walls[0, :2] = 0
    maze = Maze(walls, diagonals=rng.choice(["never", *RULES])).replace(start=None, goal=None)
    ends = rng.sample(list(maze.open_cells()), 2)
    extras = {"diagonal_cost": 1, "wrap": "both", "directions": "RDL", "portals": dict([ends])}
    maze = maze.replace(**{name: x for name, x in extras.items() if rng.random() < 0.08})
    maze = maps.with_terrain(maze, rng.random()) if rng.random() < 0.2 else maze
    return " and ".join(shape.__name__ for shape in shapes), maze


def random_question(maze, cells, rng):
    start = rng.choice(cells)
    near = [(start[0] + rng.randint(-x, x), start[1] + rng.randint(-x, x)) for x in (5, 20, 20, 70)]
    choices = [*filter(maze.is_open, near), cells[0], cells[-1], *rng.sample(cells, 2)]
    return maze.replace(start=start, goal=rng.sample(choices, rng.choice([1, 1, 1, 3])))


def plain_search(maze):
    """The quicker of the textbook searches that find a cheapest path, and its time."""
    is_even = not maze.costs and maze.diagonals == "never"
    solvers = [AStarSolver(), *[BreadthFirstSolver()] * is_even]
    return min((first_query(solver.solve, maze) for solver in solvers), key=lambda x: x[0])


def first_query(call, maze):
    return timed(call, partial(copy.deepcopy, maze), budget=0.02, most=3)


def cliffs(args):
    yield "first query: (ours - 0.1 ms) / the plain search", "median", "worst", "over 2"
    rng, results = random.Random(args.seed), defaultdict(list)
    for _ in range(MAZES):
        shapes, walls = random_maze(rng)
        cells = list(walls.open_cells())
        for maze in (random_question(walls, cells, rng) for _ in range(QUESTIONS)):
            (plain, expected), (ours, found) = plain_search(maze), first_query(shortest_path, maze)
            assert abs((found.cost or 0) - (expected.cost or 0)) < 1e-6
            group = (
                "terrain" if maze.costs else "4 moves" if maze.diagonals == "never" else "diagonals"
            )
            note = f"{shapes}, {maze!r}: {ms(ours)} / {ms(plain)}, {found.steps} steps"
            results[group].append((max(ours - 1e-4, 0) / plain, note))
    yield from worst_of(results, args)


def worst_of(results, args):
    for group, found in results.items():
        ratios = [ratio for ratio, _ in found]
        over = f"{sum(ratio > 2 for ratio in ratios)} of {len(ratios)}"
        yield group, f"{median(ratios):.2f}", f"{max(ratios):.2f}", over
        for ratio, note in sorted(found, reverse=True)[: args.worst]:
            yield f"  {ratio:.1f}: {note}", ""


def open_fields(rng):
    """Blank ground under each rule that keeps a kernel out, or misleads one."""
    side = rng.choice([60, 300, 1000])
    far = rng.choice([(0, side - 1), (side - 1, 0)])
    half_mud = np.ones((side, side), int)
    half_mud[: side // 4] = 3
    blank = Maze.blank(side, side, diagonals=rng.choice(RULES * 2 + ("never",) * 4))
    return blank, {
        "no rule": blank,
        "wrap": blank.replace(wrap=rng.choice(["horizontal", "vertical", "both"])),
        "directions": blank.replace(directions=rng.choice(["RD", "RDL", "RDU"]), diagonals=None),
        "diagonal_cost": blank.replace(diagonal_cost=rng.choice([1, 1.5, 2])),
        "portals": blank.replace(portals={far: far[::-1]}),
        "one expensive cell": blank.with_costs({far: rng.choice([9, 2.5, 1000, 10**12])}),
        "mud elsewhere": blank.replace(costs=half_mud),
    }


def fields(args):
    yield "open ground: (ours - 0.1 ms) / AStarSolver", "median", "worst", "over 2"
    rng, results = random.Random(args.seed), defaultdict(list)
    for _ in range(MAZES // 5):
        blank, ruled = open_fields(rng)
        lines = range(blank.rows // 3, blank.rows)
        for rule, maze in ruled.items():
            start, *goals = sorted((rng.choice(lines), rng.choice(lines)) for _ in range(3))
            maze = maze.replace(start=start, goal=goals[: rng.choice([1, 1, 2])])
            for state, time in ("first", first_query), ("again", repeated_query):
                plain, ours = (time(call, maze)[0] for call in (AStarSolver().solve, shortest_path))
                note = f"{maze!r}: {ms(ours)} / {ms(plain)}"
                results[f"{rule}, {state}"].append((max(ours - 1e-4, 0) / plain, note))
    yield from worst_of(results, args)


def repeated_query(call, maze):
    return timed(partial(call, maze), budget=0.02, most=3)


def ask_each(maze):
    return [shortest_path(maze, goal=goal) for goal in maze.goals]


def goals(args):
    yield "prepared", "median", "worst"
    rng, several, sealed = random.Random(args.seed), [], []
    for _, _, plain in maps.five_kinds(args.seed):
        trips = maps.trips(plain, 8, args.seed)
        for terrain_maze in plain, maps.with_terrain(plain, args.seed):
            for maze in (terrain_maze.replace(diagonals=rule, start=trips[0][0]) for rule in RULES):
                far = [goal for _, goal in trips]
                for targets in far[:2], far, [far[0], *maze.neighbors(far[0])[:1]]:
                    question = maze.replace(goal=targets)
                    apart = timed(partial(ask_each, question), budget=0.02)[0]
                    several.append(timed(partial(shortest_path, question), budget=0.02)[0] / apart)
                (row, col), reach = far[1], range(-(radius := rng.randint(1, 5)), radius + 1)
                ring = {
                    (row + a, col + b) for a in reach for b in reach if radius in (abs(a), abs(b))
                }
                shut = maze.replace(goal=far[1]).with_walls(
                    filter(maze.is_open, ring - {maze.start})
                )
                took, found = first_query(shortest_path, shut)
                sealed += [] if found else [took]
    yield "2 to 8 goals at once, over each in turn", f"{median(several):.2f}", f"{max(several):.2f}"
    yield "a goal sealed in a pocket, first query", ms(median(sealed)), ms(max(sealed))
