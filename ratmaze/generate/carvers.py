"""A surface of rooms, and the ways to join them into a tree.

Each way's use of the random numbers is part of the promise that a seed keeps its maze.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from random import Random

from ratmaze._core.grid import OPEN, SWAP_WALLS, WALL
from ratmaze.generate.randomness import coins, dice, pick, shuffle
from ratmaze.generate.surface import IN_FRONTIER, UNREACHED, Surface
from ratmaze.generate.union_find import _leader, join

_NEWEST_SHARE = 0.5  # 1 would make the growing tree a backtracker, and 0 much like Prim's


def backtracker(surface: Surface, rng: Random) -> None:
    """The recursive backtracker, which is a depth-first search in a random order.

    Carve to a random unreached neighbor and push it. If there is none, pop.
    """
    cells = surface.cells
    stack = surface.new_stack()
    room = surface.random_room(rng)
    cells[room] = OPEN
    stack.append(room)
    for order in surface.random_orders(rng):
        for step in order:
            if cells[neighbor := room + step + step] == UNREACHED:
                cells[room + step] = cells[neighbor] = OPEN
                stack.append(room := neighbor)
                break
        else:
            stack.pop()
            if not stack:
                return
            room = stack[-1]


def hunt_and_kill(surface: Surface, rng: Random) -> None:
    """Carve to a random unreached neighbor. With none, hunt from the top for a room with one."""
    cells = surface.cells
    # A heap gives the first such room in reading order without scanning the rows again and again.
    left_behind: list[int] = []
    room = surface.random_room(rng)
    cells[room] = OPEN
    for order in surface.random_orders(rng):
        for step in order:
            if cells[neighbor := room + step + step] == UNREACHED:
                cells[room + step] = cells[neighbor] = OPEN
                heappush(left_behind, room)
                room = neighbor
                break
        else:
            if not left_behind:
                return
            room = heappop(left_behind)


def kruskal(surface: Surface, rng: Random) -> None:
    """Take the walls in a random order, and remove each that parts two unjoined rooms."""
    cols, rooms = surface.room_cols, surface.room_rows * surface.room_cols
    # A wall is twice the number of its room, plus 1 if it is below the room and not to its right.
    # Arrays are a tenth the size of lists, which saves time in a loop that jumps about in memory.
    walls = array("i", (2 * number for number in range(rooms) if (number + 1) % cols))
    walls.extend(range(1, 2 * (rooms - cols), 2))
    if inside := surface.inside:
        between_rooms = (x for x in walls if inside[x >> 1] & inside[(x >> 1) + (1, cols)[x & 1]])
        walls = array("i", between_rooms)
    shuffle(rng, walls)
    leaders = array("i", range(rooms))
    for wall in walls:
        number, below = wall >> 1, wall & 1
        if join(leaders, number, number + (cols if below else 1)):
            surface.cells[surface.room(*divmod(number, cols)) + surface.steps[below]] = OPEN


def prim(surface: Surface, rng: Random) -> None:
    """Randomized Prim's algorithm: join a random room of the frontier to a neighbor in the maze."""
    cells = surface.cells
    frontier = [surface.random_room(rng)]
    for order in surface.random_orders(rng):
        if not frontier:
            return
        index = int(rng.random() * len(frontier))
        room = frontier[index]
        frontier[index] = frontier[-1]
        frontier.pop()
        is_joined = False
        for step in order:
            if cells[neighbor := room + step + step] == UNREACHED:
                cells[neighbor] = IN_FRONTIER
                frontier.append(neighbor)
            elif cells[neighbor] == OPEN and not is_joined:
                cells[room + step] = OPEN
                is_joined = True
        cells[room] = OPEN


def growing_tree(surface: Surface, rng: Random) -> None:
    """Tunnel from a room that still has an unreached neighbour: the newest or a random one."""
    cells, first, random = surface.cells, surface.random_room(rng), rng.random
    cells[first] = OPEN
    # Each room joins both lists, and leaves each when it is found there with nowhere to tunnel.
    by_age, unordered, orders = [first], [first], surface.random_orders(rng)
    for _ in range(cells.count(UNREACHED)):
        rooms, order, ahead = by_age if random() < _NEWEST_SHARE else unordered, next(orders), 0
        while not ahead:
            place = -1 if rooms is by_age else int(random() * len(rooms))
            room = rooms[place]
            for step in order:
                if cells[room + step + step] == UNREACHED:
                    ahead = room + step + step
                    break
            else:
                rooms[place] = rooms[-1]
                rooms.pop()
        cells[room + step] = cells[ahead] = OPEN
        by_age.append(ahead)
        unordered.append(ahead)


def eller(surface: Surface, rng: Random) -> None:
    """Row by row: join neighbours of different sets at random, and lead each set down."""
    cells, cols, lines = surface.cells, surface.room_cols, surface.room_lines()
    heads, leaders = dice(rng, 2), list(range(cols))
    for rooms in lines:
        last = rooms is lines[-1]
        for col in range(cols - 1):
            if (last or next(heads)) and join(leaders, col, col + 1):
                cells[rooms[col] + 1] = OPEN
        if last:
            return
        sets = defaultdict(list)
        for col in range(cols):
            sets[_leader(leaders, col)].append(col)
        leaders = list(range(cols))
        for members in sets.values():
            going = [col for col in members if next(heads)]
            for col in (going := going or [pick(rng, members)]):
                cells[rooms[col] + surface.width] = OPEN
                leaders[col] = going[0]


def division(surface: Surface, rng: Random) -> None:
    """Split a chamber across its longer side by a wall with one gap; do the same to both halves."""
    surface.open_all_passages()
    cells, width, random = surface.cells, surface.width, rng.random
    walls = bytearray([WALL]) * max(surface.room_rows, surface.room_cols)
    chambers = [(surface.room(0, 0), surface.room_rows, 2 * width, surface.room_cols, 2)]
    while chambers:
        # Each side of a chamber is a number of rooms, and the stride from one to the next.
        corner, long, along, short, across = chambers.pop()
        while long > 1 and short > 1:
            if long < short or (long == short and random() < 0.5):
                long, along, short, across = short, across, long, along
            before = 1 + int(random() * (long - 1))
            beyond = corner + before * along
            wall = beyond - (along >> 1)
            cells[wall : wall + short * across : across] = walls[:short]
            cells[wall + int(random() * short) * across] = OPEN
            if before > 1:
                chambers.append((corner, before, along, short, across))
            corner, long = beyond, long - before


def sidewinder(surface: Surface, rng: Random) -> None:
    """Open the top row. Cut each other row into random runs, and lead each run up once."""
    cells, random = surface.cells, rng.random
    for rooms, between in _random_runs(surface, rng):
        above = rooms[0] - surface.width
        for passages in map(len, between.split(bytes([WALL]))):
            cells[above + 2 * int(random() * (passages + 1))] = OPEN
            above += 2 * passages + 2


def binary_tree(surface: Surface, rng: Random) -> None:
    """Open the top row. Lead each other room up or left at random, but up in the first column."""
    for rooms, between in _random_runs(surface, rng):
        above = bytes([OPEN]) + between.translate(SWAP_WALLS)
        surface.cells[rooms.start - surface.width : rooms.stop - surface.width : 2] = above


def _random_runs(surface: Surface, rng: Random) -> Iterator[tuple[range, bytearray]]:
    """Open the top row. Give the rooms of each other row, and the random walls put between them."""
    cells, gaps = surface.cells, surface.room_cols - 1
    top, *lines = surface.room_lines()
    cells[top[0] : top[-1]] = bytes(top[-1] - top[0])
    tosses = coins(rng, len(lines) * gaps, 0.5)
    for number, rooms in enumerate(lines):
        cells[rooms[0] + 1 : rooms[-1] : 2] = between = tosses[number * gaps : (number + 1) * gaps]
        yield rooms, between
