"""Algorithms that join the rooms of a surface into a spanning tree, which is a perfect maze.

From a room, ``room + offset`` is a passage and ``room + offset + offset`` is the room behind it.
The passage to the right of a room is ``room + 1``, and the one below it ``room + surface.width``.

`surface.shuffled_offsets` never ends, so a ``for`` loop over it runs until the algorithm returns.

A seed must give the same maze in every release, so the order in which an algorithm draws random
numbers must not change.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from random import Random

from ratmaze._core.grid import OPEN, SWAP_WALLS, WALL
from ratmaze.generate.randomness import pick, roll_dice, shuffle, toss_coins
from ratmaze.generate.surface import IN_FRONTIER, UNREACHED, Surface
from ratmaze.generate.union_find import find, union

# How often the growing tree goes on from its newest room. With 1 it would be the backtracker, and
# with 0 much like Prim's algorithm.
_NEWEST_PROBABILITY = 0.5


def backtracker(surface: Surface, rng: Random) -> None:
    """The recursive backtracker, which is a depth-first search in a random order.

    Carve to a random unreached neighbor and push it. If there is none, pop.
    """
    cells = surface.cells
    stack = surface.new_stack()
    room = surface.random_room(rng)
    cells[room] = OPEN
    stack.append(room)
    for offsets in surface.shuffled_offsets(rng):
        for offset in offsets:
            if cells[neighbor := room + offset + offset] == UNREACHED:
                cells[room + offset] = cells[neighbor] = OPEN
                stack.append(neighbor)
                room = neighbor
                break
        else:
            stack.pop()
            if not stack:
                return
            room = stack[-1]


def hunt_and_kill(surface: Surface, rng: Random) -> None:
    """The hunt-and-kill algorithm.

    Carve to a random unreached neighbor. At a dead end, "hunt": go on from the first room in
    reading order that is in the maze and still has an unreached neighbor.
    """
    cells = surface.cells
    # The rooms that the walk has left, which may still have an unreached neighbor. As a heap, they
    # give the first in reading order without a scan of the rows for each hunt.
    left_behind: list[int] = []
    room = surface.random_room(rng)
    cells[room] = OPEN
    for offsets in surface.shuffled_offsets(rng):
        for offset in offsets:
            if cells[neighbor := room + offset + offset] == UNREACHED:
                cells[room + offset] = cells[neighbor] = OPEN
                heappush(left_behind, room)
                room = neighbor
                break
        else:
            if not left_behind:
                return
            room = heappop(left_behind)


def kruskal(surface: Surface, rng: Random) -> None:
    """Randomized Kruskal's algorithm.

    Take the walls in a random order, and remove each one whose two rooms are not yet connected.
    """
    cols = surface.room_cols
    room_count = surface.room_rows * cols
    # Rooms are numbered in reading order. The wall to the right of room n is 2n, and the wall below
    # it is 2n + 1. An array is a tenth the size of a list, so random access to it is quicker.
    walls = array("i", (2 * room for room in range(room_count) if (room + 1) % cols))
    walls.extend(range(1, 2 * (room_count - cols), 2))
    if mask := surface.mask:
        # Keep only the walls that have a room of the maze on both sides.
        to_other_room = (1, cols)
        walls = array(
            "i",
            (
                wall
                for wall in walls
                if mask[wall // 2] and mask[wall // 2 + to_other_room[wall % 2]]
            ),
        )
    shuffle(rng, walls)
    parents = array("i", range(room_count))
    for wall in walls:
        room = wall // 2
        is_below = wall % 2
        if union(parents, room, room + (cols if is_below else 1)):
            room_cell = surface.room(*divmod(room, cols))
            surface.cells[room_cell + (surface.width if is_below else 1)] = OPEN


def prim(surface: Surface, rng: Random) -> None:
    """Randomized Prim's algorithm: join a random room of the frontier to a neighbor in the maze."""
    cells = surface.cells
    frontier = [surface.random_room(rng)]
    for offsets in surface.shuffled_offsets(rng):
        if not frontier:
            return
        index = int(rng.random() * len(frontier))
        room = frontier[index]
        frontier[index] = frontier[-1]
        frontier.pop()
        is_joined = False
        for offset in offsets:
            if cells[neighbor := room + offset + offset] == UNREACHED:
                cells[neighbor] = IN_FRONTIER
                frontier.append(neighbor)
            elif cells[neighbor] == OPEN and not is_joined:
                cells[room + offset] = OPEN
                is_joined = True
        cells[room] = OPEN


def growing_tree(surface: Surface, rng: Random) -> None:
    """Carve from a room that still has an unreached neighbor: the newest one, or a random one."""
    cells = surface.cells
    random = rng.random
    first = surface.random_room(rng)
    cells[first] = OPEN
    # Each room joins both lists. It leaves a list when it is picked from that list and has no
    # unreached neighbor. Two lists let both kinds of pick remove a room in constant time.
    by_age = [first]  # a stack, with the newest room last
    unordered = [first]
    shuffled_offsets = surface.shuffled_offsets(rng)
    for _ in range(cells.count(UNREACHED)):
        rooms = by_age if random() < _NEWEST_PROBABILITY else unordered
        offsets = next(shuffled_offsets)
        neighbor = None
        while neighbor is None:
            index = -1 if rooms is by_age else int(random() * len(rooms))
            room = rooms[index]
            for offset in offsets:
                if cells[room + offset + offset] == UNREACHED:
                    neighbor = room + offset + offset
                    break
            else:
                rooms[index] = rooms[-1]
                rooms.pop()
        cells[room + offset] = cells[neighbor] = OPEN
        by_age.append(neighbor)
        unordered.append(neighbor)


def eller(surface: Surface, rng: Random) -> None:
    """Eller's algorithm, which keeps the connected sets of only one row at a time.

    Join neighbors of different sets at random, and then carve down at least once from each set.
    """
    cells = surface.cells
    cols = surface.room_cols
    rows = surface.rows_of_rooms()
    coin_tosses = roll_dice(rng, 2)
    parents = list(range(cols))
    for rooms in rows:
        is_last_row = rooms is rows[-1]
        for col in range(cols - 1):
            if (is_last_row or next(coin_tosses)) and union(parents, col, col + 1):
                cells[rooms[col] + 1] = OPEN
        if is_last_row:
            return
        sets = defaultdict(list)
        for col in range(cols):
            sets[find(parents, col)].append(col)
        parents = list(range(cols))
        for members in sets.values():
            going_down = [col for col in members if next(coin_tosses)]
            if not going_down:
                going_down = [pick(rng, members)]
            for col in going_down:
                cells[rooms[col] + surface.width] = OPEN
                parents[col] = going_down[0]


def division(surface: Surface, rng: Random) -> None:
    """Recursive division: split a chamber by a wall with one gap, and then split both halves."""
    surface.open_all_passages()
    cells = surface.cells
    random = rng.random
    longest_wall = bytearray([WALL]) * max(surface.room_rows, surface.room_cols)
    # A chamber is a rectangle of rooms, kept as a plain tuple because that is much quicker to make:
    #   corner        the cell of its top-left room
    #   length        its number of rooms along one axis, which may be either
    #   stride        the offset from one room to the next along that axis
    #   breadth, cross_stride    the same two numbers for the other axis
    chambers = [(surface.room(0, 0), surface.room_rows, 2 * surface.width, surface.room_cols, 2)]
    while chambers:
        corner, length, stride, breadth, cross_stride = chambers.pop()
        while length > 1 and breadth > 1:
            if length < breadth or (length == breadth and random() < 0.5):
                length, breadth = breadth, length  # the wall cuts the longer side
                stride, cross_stride = cross_stride, stride
            first_length = 1 + int(random() * (length - 1))
            second_corner = corner + first_length * stride
            wall = second_corner - stride // 2  # the passage just before the second half
            cells[wall : wall + breadth * cross_stride : cross_stride] = longest_wall[:breadth]
            cells[wall + int(random() * breadth) * cross_stride] = OPEN  # the gap
            if first_length > 1:
                chambers.append((corner, first_length, stride, breadth, cross_stride))
            corner = second_corner
            length -= first_length


def sidewinder(surface: Surface, rng: Random) -> None:
    """Open the top row. Cut each other row into random runs, and carve up once from each run."""
    cells = surface.cells
    random = rng.random
    for rooms, passages in _rows_with_random_passages(surface, rng):
        above_run = rooms[0] - surface.width
        for open_passages in map(len, passages.split(bytes([WALL]))):
            rooms_in_run = open_passages + 1
            cells[above_run + 2 * int(random() * rooms_in_run)] = OPEN
            above_run += 2 * rooms_in_run


def binary_tree(surface: Surface, rng: Random) -> None:
    """Open the top row. From each other room, carve either left or up, at random."""
    for rooms, passages in _rows_with_random_passages(surface, rng):
        # A room goes up if there is a wall on its left, as there always is in the first column.
        above = bytes([OPEN]) + passages.translate(SWAP_WALLS)
        surface.cells[rooms.start - surface.width : rooms.stop - surface.width : 2] = above


def _rows_with_random_passages(surface: Surface, rng: Random) -> Iterator[tuple[range, bytearray]]:
    """Open the top row. In each other row, open each passage between two rooms on a coin toss.

    Yield the rooms of each of those rows, and OPEN or WALL for each passage between them.
    """
    cells = surface.cells
    per_row = surface.room_cols - 1
    top, *rows = surface.rows_of_rooms()
    cells[top[0] : top[-1]] = bytes([OPEN]) * (top[-1] - top[0])
    tosses = toss_coins(rng, len(rows) * per_row, 0.5)
    for number, rooms in enumerate(rows):
        passages = tosses[number * per_row : (number + 1) * per_row]
        cells[rooms[0] + 1 : rooms[-1] : 2] = passages
        yield rooms, passages
