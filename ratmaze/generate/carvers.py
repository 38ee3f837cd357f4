"""A surface of rooms, and the ways to join them into a tree.

Each way's use of the random numbers is part of the promise that a seed keeps its maze.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, MutableSequence
from heapq import heappop, heappush
from itertools import permutations
from random import Random

from ratmaze._core.bits import walls_at
from ratmaze._core.grid import OPEN, SWAP_WALLS, WALL, Grid, split
from ratmaze._guards import checks
from ratmaze.generate.randomness import coins, dice, pick, shuffle

# Besides OPEN and WALL, a cell of a surface may hold one of these marks.
UNREACHED = 2  # a room that no passage leads to yet
IN_FRONTIER = 3  # an unreached room that Prim's algorithm may join next
WALKED = 4  # plus a direction from 0 to 3: a post that Wilson's walk left in that direction

_MASK_AS_ROOMS = bytes.maketrans(b"\0\1", bytes([WALL, UNREACHED]))
_ROOMS_AS_ONE = bytes(cell == UNREACHED for cell in range(256))
_TWO_AS_OPEN = bytes(OPEN if count == 2 else WALL for count in range(256))
_NEWEST_SHARE = 0.5  # 1 would make the growing tree a backtracker, and 0 much like Prim's


class Surface:
    """Cells in the maze's own layout: at first, rooms with a wall between each two.

    One step from a room is the wall beside it, and two steps the next room or, at the edge, the
    frame. So no algorithm checks bounds. A room outside a mask is wall, just as the frame is.
    """

    def __init__(self, room_rows: int, room_cols: int) -> None:
        self.room_rows = checks.whole("room_rows", room_rows)
        self.room_cols = checks.whole("room_cols", room_cols)
        self.rows, self.cols = checks.size(2 * self.room_rows + 1, 2 * self.room_cols + 1)
        self.width = self.cols + 2
        self.steps = (1, self.width, -1, -self.width)
        wall = bytes([WALL]) * self.width
        rooms = wall[:1] + bytes([WALL, UNREACHED]) * self.room_cols + wall[:2]
        self.cells = bytearray(wall + (wall + rooms) * self.room_rows + wall * 2)
        #: A byte for each room in reading order, 1 inside the mask; None if no room is left out.
        self.inside: bytes | None = None

    def keep_only(self, inside: bytes) -> None:
        if not all(inside):
            self.inside = inside
            rows = split(inside.translate(_MASK_AS_ROOMS), self.room_cols)
            for rooms, row in zip(self.room_lines(), rows, strict=True):
                self.cells[rooms.start : rooms.stop : 2] = row

    def room(self, row: int, col: int) -> int:
        return (2 * row + 2) * self.width + 2 * col + 2

    def room_lines(self) -> list[range]:
        """The rooms of each row."""
        firsts = (self.room(row, 0) for row in range(self.room_rows))
        return [range(first, first + 2 * self.room_cols, 2) for first in firsts]

    def random_room(self, rng: Random) -> int:
        while True:
            number = int(rng.random() * self.room_rows * self.room_cols)
            if self.inside is None or self.inside[number]:
                return self.room(*divmod(number, self.room_cols))

    def random_orders(self, rng: Random) -> Iterator[tuple[int, ...]]:
        """The four steps, in a fresh order each time."""
        return map(list(permutations(self.steps)).__getitem__, dice(rng, 24))

    def new_stack(self) -> list[int]:
        """An empty stack of rooms. A surface that records gives one that it can watch."""
        return []

    def with_all_passages_open(self) -> bytes:
        """The cells with no wall except the border, the posts and what is outside the mask."""
        rooms = self.cells.translate(_ROOMS_AS_ONE)
        # A room counts itself twice, and a passage has a room on either side. No other cell has 2.
        return walls_at(rooms, (0, 0, *self.steps)).translate(_TWO_AS_OPEN)

    def open_all_passages(self) -> None:
        """Prepare for an algorithm that builds walls."""
        self.cells[:] = self.with_all_passages_open()

    def finished(self) -> Grid:
        cells = self.cells.translate(bytes.maketrans(bytes([UNREACHED]), bytes([OPEN])))
        return Grid(self.rows, self.cols, bytes(cells))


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


def _leader(leaders: MutableSequence[int], member: int) -> int:
    while (leader := leaders[member]) != member:
        leaders[member] = member = leaders[leader]  # path halving keeps later calls short
    return member


def join(leaders: MutableSequence[int], one: int, other: int) -> bool:
    """Merge the sets of two members; false if they were one already."""
    one, other = _leader(leaders, one), _leader(leaders, other)
    leaders[other] = one
    return one != other
