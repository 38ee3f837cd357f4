"""Dead-end filling and corridor walking, for four moves in carved mazes.

Where every post is a wall, a path goes from room to room, so the maze shrinks to a quarter of its
cells. The passages east and south are then two big integers, and a few operations on them close
every dead end at once, round after round. What is left is mostly corridor. Dijkstra's search runs
between its forks, and walks each corridor with one table look-up a room.
"""

from heapq import heappop, heappush
from itertools import chain
from typing import Any, NamedTuple

from ratmaze._core.grid import OPEN, Grid, table
from ratmaze._search.kernels.bits import interleave, open_bits

_ROUNDS_A_CHECK = 8
_ROOMS_A_ROUND = 350  # a round takes as long as searching one room in this many
_WAYS = [[way for way in range(4) if exits >> way & 1] for exits in range(16)]
_ROOMS_A_HALT = 251  # so that no walk runs far past the length of the path
_HALTED = bytes(exits | 16 for exits in range(256))
_ROOMS_A_FORK = 8  # with more forks than that, breadth-first search is as fast


class Lattice(NamedTuple):
    """Where the rooms are: at every other cell of every other row, from `first`."""

    first: int
    rows: int
    cols: int


@table
def lattice(grid: Grid) -> Lattice | None:
    """The rooms between a lattice of posts, of any alignment; None if there is none."""
    cells, width = grid.cells, grid.width
    for top, left in (1, 1), (0, 0), (0, 1), (1, 0):
        lines = range(top * width + left, len(cells), 2 * width)
        # Begin in the middle: the edges of many maps are solid.
        middle_first = chain(lines[len(lines) // 2 :], lines[: len(lines) // 2])
        if not any(OPEN in cells[line : line + width - left : 2] for line in middle_first):
            rows, cols = (grid.rows + 1 - top) // 2, (grid.cols + 1 - left) // 2
            return Lattice((top + 1) * width + left + 1, rows, cols) if rows and cols else None
    return None


def search(grid: Grid, start: int, goal: int, rooms: Lattice) -> list[int] | None:
    """The start and the goal must differ."""
    sources, targets = _rooms_at(grid, rooms, start), _rooms_at(grid, rooms, goal)
    exits = _exits_after_filling(grid, rooms, [*sources, *targets])
    if exits is None:
        return None
    moves = _moves(rooms.cols, grid.width)
    came: dict[int, tuple[int, int]] = {}
    queue = [(0, room, 4, -1, -1) for room in sorted(sources)]
    while queue:
        paid, fork, back, *origin = heappop(queue)
        if fork in came:
            continue
        came[fork] = origin[0], origin[1]
        if fork in targets:
            path = _walk_again(came, fork, exits, moves, sources)
            return [start] * (path[0] != start) + path + [goal] * (path[-1] != goal)
        for way in _WAYS[exits[fork] & ~(1 << back) & 15]:
            room, cost, move = fork, paid, moves[way]
            while move:
                step, turns, back, _ = move
                room += step
                cost += 1
                move = turns[exits[room]]
            heappush(queue, (cost, room, back, fork, way))
    return []


def _rooms_at(grid: Grid, rooms: Lattice, cell: int) -> dict[int, int]:
    """The room that a cell is, or those that it joins: from each one's number to its cell."""
    found = {}
    for near in (cell, *grid.adjacency()(cell)):
        row, col = divmod(near - rooms.first, grid.width)
        if not row % 2 and not col % 2:
            found[row // 2 * rooms.cols + col // 2] = near
    return found


@table
def _passages(grid: Grid) -> tuple[int, int]:
    """The rooms with a passage to the room east of them, and those with one south."""
    rooms, cells, width = lattice(grid), grid.cells, grid.width
    assert rooms
    lines = range(rooms.first, rooms.first + 2 * width * rooms.rows, 2 * width)

    def at(step: int) -> int:
        return open_bits(b"".join([cells[x + step : x + step + 2 * rooms.cols : 2] for x in lines]))

    present = at(0)
    not_last = int(("0" + "1" * (rooms.cols - 1)) * rooms.rows, 2)
    return at(1) & present & present >> 1 & not_last, at(width) & present & present >> rooms.cols


def _exits_after_filling(grid: Grid, rooms: Lattice, kept: list[int]) -> bytearray | None:
    """A byte a room: a bit for each exit, clockwise from the east, and a fifth where walks halt."""
    (east, south), cols, count = _passages(grid), rooms.cols, rooms.rows * rooms.cols
    ends = sum(1 << room for room in set(kept))
    passages = east.bit_count() + south.bit_count()
    while True:
        for _ in range(_ROUNDS_A_CHECK):
            west, north = east << 1, south << cols
            through = east & west | north & south | (east | west) & (north | south) | ends
            east &= through & through >> 1
            south &= through & through >> cols
        before, passages = passages, east.bit_count() + south.bit_count()
        if (before - passages) * _ROOMS_A_ROUND <= _ROUNDS_A_CHECK * count:
            break
    west, north = east << 1, south << cols
    forks = east & west & (north | south) | north & south & (east | west)
    if forks.bit_count() * _ROOMS_A_FORK > count + 1000:
        return None
    exits = interleave([east, south, west, north, ends], count)
    exits[::_ROOMS_A_HALT] = exits[::_ROOMS_A_HALT].translate(_HALTED)
    return exits


def _moves(cols: int, width: int) -> list[Any]:
    """For each way: its step in rooms, the next moves by exits, the way back, its step in cells.

    The next move is None anywhere but in a corridor.
    """
    steps = zip((1, cols, -1, -cols), (2, 3, 0, 1), (1, width, -1, -width), strict=True)
    moves: list[Any] = [(step, [None] * 32, back, cell_step) for step, back, cell_step in steps]
    for _, turns, back, _ in moves:
        for way in {0, 1, 2, 3} - {back}:
            turns[1 << back | 1 << way] = moves[way]
    return moves


def _walk_again(
    came: dict[int, tuple[int, int]],
    fork: int,
    exits: bytearray,
    moves: list[Any],
    sources: dict[int, int],
) -> list[int]:
    ways = []
    while came[fork][0] >= 0:
        fork, way = came[fork]
        ways.append(way)
    room, cell = fork, sources[fork]
    path = [cell]
    for way in reversed(ways):
        move = moves[way]
        while move:
            step, turns, _, cell_step = move
            path.append(cell := cell + cell_step)
            path.append(cell := cell + cell_step)
            room += step
            move = turns[exits[room]]
    return path
