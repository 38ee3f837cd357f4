"""What games and puzzles ask for: a search over states, sight, new costs, and a game's frames."""

import heapq
import random
from collections import deque
from functools import partial
from statistics import mean
from time import process_time

import numpy as np
import tcod

import ratmaze
from ratmaze import Maze, generate

from .timing import ms, timed

MONSTERS, FRAMES, FRAMES_PER_DOOR, FRAMES_PER_CLICK, EYESIGHT = 200, 120, 4, 20, 12


def textbook_dijkstra(start, moves, goal):
    costs, came, heap = {start: 0}, {}, [(0, start)]
    while heap:
        paid, state = heapq.heappop(heap)
        if paid > costs[state]:
            continue
        if state == goal:
            return paid
        for near, cost in moves(state):
            total = paid + cost
            if near not in costs or total < costs[near]:
                costs[near], came[near] = total, state
                heapq.heappush(heap, (total, near))
    return None


def textbook_breadth_first(start, moves, goal):
    came, queue = {start: None}, deque([start])
    while queue and (state := queue.popleft()) != goal:
        for near, _ in moves(state):
            if near not in came:
                came[near] = state
                queue.append(near)
    path = [goal]
    while path[-1] != start:
        path.append(came[path[-1]])
    return path[::-1]


def through(cell_costs):
    def moves(here):
        row, col = here
        for near in (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col):
            if near in cell_costs:
                yield near, cell_costs[near]

    return moves


def turning(floor):
    def moves(state):
        row, col, down, right = state
        if (row + down, col + right) in floor:
            yield (row + down, col + right, down, right), 1
        yield (row, col, right, -down), 1000
        yield (row, col, -right, down), 1000

    return moves


def states(args):
    """A ratio above 1 means that `search`, or the maze's own method, is the faster."""
    rng, maze = random.Random(args.seed), generate.caves(300, 300, seed=args.seed)
    start, [goal], floor = tuple(maze.start), maze.goals, set(map(tuple, maze.open_cells()))
    carved = generate.perfect(150, 150, seed=args.seed)
    passages = dict.fromkeys(map(tuple, carved.open_cells()), 1)
    yield "", "search", "textbook Dijkstra", "ratio", "to breadth first"
    for name, first, moves, last in [
        ("cells that cost 1", start, through(dict.fromkeys(floor, 1)), goal),
        ("cells that cost 1 to 9", start, through({x: rng.randint(1, 9) for x in floor}), goal),
        ("three float costs", start, through({x: rng.choice([1, 1.5, 2.2]) for x in floor}), goal),
        ("a different float on each cell", start, through({x: rng.random() for x in floor}), goal),
        ("turns that cost 1000", (*start, 0, 1), turning(floor), (*goal, 0, 1)),
        ("a perfect maze", tuple(carved.start), through(passages), carved.goals[0]),
        ("one chain of states", 0, lambda n: [(n + 1, 1)], 50_000),
    ]:
        ours, route = timed(partial(ratmaze.search, first, moves, goal=last), budget=1)
        theirs, cost = timed(partial(textbook_dijkstra, first, moves, last), budget=1)
        assert route.cost == cost
        ratios = [theirs / ours]
        if route.cost == route.steps:
            plain, _ = timed(partial(textbook_breadth_first, first, moves, last), budget=1)
            ratios.append(plain / ours)
        yield name, ms(ours), ms(theirs), *(f"{ratio:.2f}" for ratio in ratios)

    def around(row, col):
        return (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)

    def time_of(moves):
        return timed(partial(ratmaze.search, start, moves, goal=goal), budget=1)[0]

    yield "", "through the maze", "through a set", "ratio"
    plain = time_of(lambda here: [(near, 1) for near in around(*here) if near in floor])
    for name, moves in [
        ("Maze.neighbors", lambda here: [(near, 1) for near in maze.neighbors(here)]),
        ("Maze.is_open", lambda here: [(near, 1) for near in around(*here) if maze.is_open(near)]),
    ]:
        ours = time_of(moves)
        yield f"a search through {name}", ms(ours), ms(plain), f"{plain / ours:.2f}"


class Game:
    """The player clicks and walks. Monsters that see the player give chase, or flee if hurt."""

    def __init__(self, world, seed):
        self.world, self.rng = world.replace(start=None, goal=None), random.Random(seed)
        places = self.rng.sample(list(world.open_cells()), 1 + MONSTERS + 30)
        self.player, self.monsters, self.doors = places[0], places[1:-30], places[-30:]
        self.hurt, self.walk = set(range(0, MONSTERS, 5)), []
        self.errands = [[] for _ in self.monsters]

    def anywhere(self):
        return self.rng.randrange(self.world.rows), self.rng.randrange(self.world.cols)

    def swing_a_door(self):
        door = self.rng.choice(self.doors)
        if not self.world.is_open(door):
            self.world = self.world.without_walls(door, cost=1)
        elif door != self.player and door not in self.monsters:
            self.world = self.world.with_walls(door)

    def move_player(self, clicked):
        if clicked:
            trip = ratmaze.approach(self.world, self.anywhere(), start=self.player)
            self.walk, self.drawn_line = list(trip.path[:0:-1]), ratmaze.waypoints(trip)
        if self.walk and self.world.is_open(self.walk[-1]):
            self.player = self.walk.pop()

    def move_monsters(self):
        world, player, taken = self.world, self.player, {self.player, *self.monsters}
        chase, flee = ratmaze.distances(world, to=player, max_cost=2 * EYESIGHT), None
        for number, at in enumerate(self.monsters):
            errand = self.errands[number]
            if at in chase and ratmaze.line_of_sight(world, at, player):
                errand.clear()
                if number in self.hurt and flee is None:
                    values = {place: -1.2 * cost for place, cost in chase.items()}
                    flee = ratmaze.distances(world, to=values, max_cost=0)
                step = (flee if number in self.hurt else chase).next_step(at, avoid=taken)
            else:
                if not errand:
                    trip = ratmaze.approach(world, self.anywhere(), start=at, max_cost=EYESIGHT)
                    errand += trip.path[:0:-1]
                step = errand.pop() if errand else None
            if step and step not in taken and world.is_open(step):
                taken.remove(at)
                taken.add(step)
                self.monsters[number] = step
            else:
                errand.clear()

    def play(self, frame):
        if frame % FRAMES_PER_DOOR == 0:
            self.swing_a_door()
        self.move_player(clicked=frame % FRAMES_PER_CLICK == 0)
        self.move_monsters()


class Horde(Game):
    """Every monster hunts the player, however far off, so each frame measures the whole map."""

    def move_monsters(self):
        chase, taken = ratmaze.distances(self.world, to=self.player), {self.player, *self.monsters}
        for number, at in enumerate(self.monsters):
            if at in chase and (step := chase.next_step(at, avoid=taken)):
                taken.remove(at)
                taken.add(step)
                self.monsters[number] = step


def worlds(seed):
    rng = random.Random(seed)
    for rows, cols in (50, 80), (256, 256):
        cave = generate.caves(rows, cols, seed=seed)
        patches = [rng.choices([1, 1, 1, 2, 3], k=cols // 8 + 1) for _ in range(rows // 8 + 1)]
        mud = [[patches[row // 8][col // 8] for col in range(cols)] for row in range(rows)]
        yield f"{cols} x {rows}, 4 moves", cave
        yield f"{cols} x {rows}, both-open", cave.replace(diagonals="both-open")
        yield f"{cols} x {rows}, both-open, terrain", cave.replace(diagonals="both-open", costs=mud)


def frame_times(game):
    for frame in range(FRAMES):
        began = process_time()
        game.play(frame)
        yield process_time() - began


def frames(args):
    """The first frame, in which every monster plans at once, is left out of the worst."""
    yield f"{MONSTERS} monsters", "mean frame", "worst frame", "all hunt: mean", "all hunt: worst"
    for name, world in worlds(args.seed):
        times = [list(frame_times(kind(world, args.seed))) for kind in (Game, Horde)]
        yield name, *(ms(of) for each in times for of in (mean(each), max(each[1:])))


def capped(args):
    """The time of `approach` with a cap should be the same on every size of map."""
    sides = 100, 300, 1000, 3000
    yield "approach, the target past max_cost=20", *(f"{side}²" for side in sides)
    for rule in "never", "both-open":
        calls = [
            partial(
                ratmaze.approach,
                Maze.blank(side, side, diagonals=rule),
                (args.seed % side, 0),
                start=(side // 2, side // 2),
                max_cost=20,
            )
            for side in sides
        ]
        yield f"open ground, {rule}", *(ms(timed(call)[0]) for call in calls)


def looking(look, eyes):
    """Each view is dropped at once, as in a game. Keeping them would charge tcod for new memory."""
    began = process_time()
    for eye in eyes:
        look(eye)
    return process_time() - began


def sight(args):
    """Above 1, we are faster. Only the first of tcod's two is symmetric, as ours is."""
    rng = random.Random(args.seed)
    peers = tcod.constants.FOV_SYMMETRIC_SHADOWCAST, tcod.constants.FOV_SHADOW
    yield "field_of_view", "each call", "tcod, symmetric", "tcod, quickest"
    for rows, cols, radius in (50, 80, 8), (256, 256, 20):
        for name, maze in [
            ("cave", generate.caves(rows, cols, seed=args.seed)),
            ("dungeon", generate.dungeon(rows, cols, seed=args.seed)),
            ("noise", generate.scatter(rows, cols, density=0.1, seed=args.seed)),
            ("open ground", Maze.blank(rows, cols)),
        ]:
            eyes = list(map(tuple, rng.choices(list(maze.open_cells()), k=1000)))
            ours = looking(partial(ratmaze.field_of_view, maze, radius=radius), eyes)
            theirs = partial(tcod.map.compute_fov, np.asarray(maze) == 0, radius=radius)
            times = [looking(partial(theirs, algorithm=peer), eyes) for peer in peers]
            ratios = (f"{time / ours:.2f}" for time in times)
            yield f"{cols} x {rows} {name}, radius {radius}", ms(ours / len(eyes)), *ratios


def cost_edits(args):
    """One edit of one cell. Only the first fraction among whole costs should stand out."""
    rng = np.random.default_rng(args.seed)
    new = {"a usual cost": 3, "the lowest": 1, "the highest": 99, "a fraction": 2.5}
    yield "with_costs", "with_walls", *new
    for side in 100, 1000:
        shape, cell = (side, side), (side // 2, side // 2)
        for name, costs in [
            ("no costs", None),
            ("whole costs", rng.choice([2, 4, 6], shape)),
            ("a different float on each cell", rng.uniform(2, 6, shape)),
        ]:
            maze = Maze.blank(*shape, costs=costs)
            edits = [partial(maze.with_costs, {cell: new_cost}) for new_cost in new.values()]
            times = [timed(edit)[0] for edit in (partial(maze.with_walls, cell), *edits)]
            yield f"{side}², {name}", *map(ms, times)
