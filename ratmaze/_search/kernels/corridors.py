"""Dead-end filling and corridor walking, for four moves in carved mazes.

Where every post is a wall, a path goes from room to room, so the maze shrinks to a quarter of its
cells. The passages east and south are then two big integers, and a few operations on them close
every dead end at once, round after round. What is left is mostly corridor. Dijkstra's search runs
between its forks, and walks each corridor with one table look-up a room.
"""

from heapq import heappop, heappush
from typing import Any, NamedTuple

from ratmaze._core.bits import interleave, open_bits
from ratmaze._core.caching import cached
from ratmaze._core.grid import Grid, has_posts
from ratmaze._core.moves import Moves, Problem
from ratmaze._search.method import Method, Search

_LEAST_COLS = 32
_SETUP = 1 / 25
_ROUNDS_PER_CHECK = 8
_ROOMS_PER_ROUND = 350  # a round of filling takes as long as searching one room in this many
_WAYS = [[way for way in range(4) if exits >> way & 1] for exits in range(16)]
_ROOMS_PER_HALT = 251  # walks halt this often, so that none runs far past the path's length
_HALTED = bytes(exits | 16 for exits in range(256))
_ROOMS_PER_FORK = 8  # with forks closer together than this, breadth-first search is as fast


class RoomLayout(NamedTuple):
    """Where the rooms are: at every other cell of every other row, from `first`."""

    first: int
    rows: int
    cols: int


@cached
def room_layout(grid: Grid) -> RoomLayout | None:
    """The rooms between posts that stand in any alignment; None if there are none."""
    for top, left in (1, 1), (0, 0), (0, 1), (1, 0):
        if has_posts(grid, 1 - top, 1 - left):
            rows, cols = (grid.rows + 1 - top) // 2, (grid.cols + 1 - left) // 2
            return RoomLayout(grid.cell(top, left), rows, cols) if rows and cols else None
    return None


def search(problem: Problem) -> Search:
    grid, _, start, [goal] = problem
    rooms = room_layout(grid)
    assert rooms
    yield len(grid.cells) * _SETUP, 0
    sources, targets = _rooms_at(problem, rooms, start), _rooms_at(problem, rooms, goal)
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


def _rooms_at(problem: Problem, rooms: RoomLayout, cell: int) -> dict[int, int]:
    """The room that a cell is, or those that it joins: from each one's number to its cell."""
    found = {}
    for near in (cell, *[cell + move[0] for move in problem.moves.leaving(cell)]):
        row, col = divmod(near - rooms.first, problem.grid.width)
        if not row % 2 and not col % 2:
            found[row // 2 * rooms.cols + col // 2] = near
    return found


@cached
def _passages(grid: Grid) -> tuple[int, int]:
    """The rooms with a passage to the room east of them, and those with one south."""
    rooms, cells, width = room_layout(grid), grid.cells, grid.width
    assert rooms
    lines = range(rooms.first, rooms.first + 2 * width * rooms.rows, 2 * width)

    def at(step: int) -> int:
        return open_bits(b"".join([cells[x + step : x + step + 2 * rooms.cols : 2] for x in lines]))

    present = at(0)
    not_last = int(("0" + "1" * (rooms.cols - 1)) * rooms.rows, 2)
    return at(1) & present & present >> 1 & not_last, at(width) & present & present >> rooms.cols


def _exits_after_filling(grid: Grid, rooms: RoomLayout, kept: list[int]) -> bytearray | None:
    """A byte a room: a bit for each exit, clockwise from the east, and a fifth where walks halt."""
    (east, south), cols, count = _passages(grid), rooms.cols, rooms.rows * rooms.cols
    ends = sum(1 << room for room in set(kept))
    passages = east.bit_count() + south.bit_count()
    while True:
        for _ in range(_ROUNDS_PER_CHECK):
            west, north = east << 1, south << cols
            through = east & west | north & south | (east | west) & (north | south) | ends
            east &= through & through >> 1
            south &= through & through >> cols
        before, passages = passages, east.bit_count() + south.bit_count()
        if (before - passages) * _ROOMS_PER_ROUND <= _ROUNDS_PER_CHECK * count:
            break
    west, north = east << 1, south << cols
    forks = east & west & (north | south) | north & south & (east | west)
    if forks.bit_count() * _ROOMS_PER_FORK > count + 1000:
        return None
    exits = interleave([east, south, west, north, ends], count)
    exits[::_ROOMS_PER_HALT] = exits[::_ROOMS_PER_HALT].translate(_HALTED)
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


def _suits(moves: Moves) -> object:
    """Each leg between jumps would need a filling of its own, which would leave no gain."""
    is_large = moves.grid.cols >= _LEAST_COLS
    return moves.is_regular and is_large and room_layout(moves.grid)


KERNEL = Method("corridors", frozenset(), _suits, search, setup=_SETUP, one_goal=True)
