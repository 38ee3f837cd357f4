"""Dead-end filling and then Dijkstra's algorithm, for four moves in carved mazes.

**Idea.** In a carved maze, every second cell of every second row is a *room*. The cells diagonally
between the rooms are *posts*, and are always walls. A path goes from room to room, so the search
needs only a quarter of the cells. Rooms are numbered in reading order.

The passages are the bits of two big integers, so a few operations close all the dead ends at once.
That is repeated for some rounds. What remains is mostly corridors. Dijkstra's algorithm runs on the
rooms where corridors end, and follows each corridor with one table lookup for each room.

**Invariant.** The rooms at the start and the goal are never filled. Any other dead end is on no
shortest path, so filling it changes no distance, and the filling may stop after any round.

**Tables.**

- `east` and `south` have a bit for each room with an open passage in that direction.
- `exits` has a byte for each room. Bits 0 to 3 are its passages, clockwise from the east, and a
  *direction* here is the number of such a bit. `_STOP` marks a room where each walk must stop.
- `parents` maps an expanded room to the room where the walk to it began, and that walk's first
  direction.
"""

from heapq import heappop, heappush
from typing import NamedTuple

import attrs

from ratmaze._core.bits import interleave, open_bits
from ratmaze._core.caching import cached
from ratmaze._core.grid import Grid, has_posts
from ratmaze._core.moves import Moves, Problem
from ratmaze._search.method import Method, Search

_MIN_COLS = 32
_SETUP_PER_CELL = 1 / 25
# After this many rounds of filling, check whether they still save time.
_ROUNDS_PER_CHECK = 8
# One round of filling takes as long as searching ``room count / _ROOMS_PER_ROUND`` rooms.
_ROOMS_PER_ROUND = 350
# If forks are more frequent than this, breadth-first search is as fast.
_MIN_ROOMS_PER_FORK = 8
# Walks stop at one room in this many, so that none goes on for much longer than the path is.
_ROOMS_PER_STOP = 251

_ALL_EXITS = 0b1111
_STOP = 0b10000
#: A table for ``bytes.translate`` that sets that bit.
_WITH_STOP = bytes(exits | _STOP for exits in range(256))
#: For each set of exits, its directions.
_DIRECTIONS_IN = [[x for x in range(4) if (exits >> x) & 1] for exits in range(_ALL_EXITS + 1)]
_NO_PARENT = -1
_NO_DIRECTION = 4


class RoomLayout(NamedTuple):
    """The cell of the first room, and the numbers of rows and columns of rooms."""

    first: int
    rows: int
    cols: int


@cached
def room_layout(grid: Grid) -> RoomLayout | None:
    """Where the rooms are, or None if the grid has no regular pattern of posts."""
    for top, left in (1, 1), (0, 0), (0, 1), (1, 0):
        if has_posts(grid, 1 - top, 1 - left):
            rows = (grid.rows + 1 - top) // 2
            cols = (grid.cols + 1 - left) // 2
            return RoomLayout(grid.cell(top, left), rows, cols) if rows and cols else None
    return None


@attrs.define(eq=False)
class _Move:
    """A move from one room to the next, in one of the four directions."""

    #: What it adds to the number of the room.
    room_step: int
    #: What each of its two halves adds to the number of the cell.
    cell_step: int
    direction_back: int
    #: The move that follows, by the `exits` of the room that is entered. None ends the walk.
    next_by_exits: "list[_Move | None]" = attrs.field(factory=lambda: [None] * (2 * _STOP))


def search(problem: Problem) -> Search:
    grid, _, start, [goal] = problem
    layout = room_layout(grid)
    assert layout
    yield len(grid.cells) * _SETUP_PER_CELL, 0
    start_rooms = _rooms_at(problem, layout, start)
    goal_rooms = _rooms_at(problem, layout, goal)
    exits = _exits_after_filling(grid, layout, {*start_rooms, *goal_rooms})
    if exits is None:
        return None

    moves = _four_moves(layout.cols, grid.width)
    parents: dict[int, tuple[int, int]] = {}
    queue = [(0, room, _NO_DIRECTION, _NO_PARENT, _NO_DIRECTION) for room in sorted(start_rooms)]
    while queue:
        cost_so_far, room, direction_back, parent, direction_from_parent = heappop(queue)
        if room in parents:
            continue
        parents[room] = parent, direction_from_parent
        if room in goal_rooms:
            path = _path_to(room, parents, exits, moves, start_rooms)
            # The start or the goal may be in a passage between two rooms.
            if path[0] != start:
                path.insert(0, start)
            if path[-1] != goal:
                path.append(goal)
            return path
        for direction in _DIRECTIONS_IN[exits[room] & _ALL_EXITS & ~(1 << direction_back)]:
            # Walk to the end of the corridor.
            end = room
            cost = cost_so_far
            next_move: _Move | None = moves[direction]
            while next_move is not None:
                move = next_move
                end += move.room_step
                cost += 1
                next_move = move.next_by_exits[exits[end]]
            heappush(queue, (cost, end, move.direction_back, room, direction))
    return []


def _rooms_at(problem: Problem, layout: RoomLayout, cell: int) -> dict[int, int]:
    """The room at a cell, or the rooms that it joins. The result maps each room to its cell."""
    rooms = {}
    neighbors = [cell + step for step, _, _ in problem.moves.leaving(cell)]
    for candidate in cell, *neighbors:
        row, col = divmod(candidate - layout.first, problem.grid.width)
        if row % 2 == 0 and col % 2 == 0:
            rooms[row // 2 * layout.cols + col // 2] = candidate
    return rooms


@cached
def _passages(grid: Grid) -> tuple[int, int]:
    """The bits `east` and `south`, before any filling."""
    layout = room_layout(grid)
    assert layout
    width = grid.width

    def open_at(step: int) -> int:
        """A bit for each room that has an open cell at this step from it."""
        first = layout.first + step
        row_starts = range(first, first + 2 * width * layout.rows, 2 * width)
        return open_bits(b"".join([grid.cells[x : x + 2 * layout.cols : 2] for x in row_starts]))

    open_rooms = open_at(0)
    not_in_last_col = int(("0" + "1" * (layout.cols - 1)) * layout.rows, 2)
    east = open_at(1) & open_rooms & (open_rooms >> 1) & not_in_last_col
    south = open_at(width) & open_rooms & (open_rooms >> layout.cols)
    return east, south


def _exits_after_filling(grid: Grid, layout: RoomLayout, end_rooms: set[int]) -> bytearray | None:
    """The table `exits`; or None if so many forks remain that the maze does not suit the search."""
    east, south = _passages(grid)
    cols = layout.cols
    room_count = layout.rows * cols
    end_bits = sum(1 << room for room in end_rooms)
    passage_count = east.bit_count() + south.bit_count()
    while True:
        for _ in range(_ROUNDS_PER_CHECK):
            west = east << 1
            north = south << cols
            # Keep the rooms with two or more exits, and the passages that join two such rooms.
            kept = (east & west) | (north & south) | ((east | west) & (north | south)) | end_bits
            east &= kept & (kept >> 1)
            south &= kept & (kept >> cols)
        closed_count = passage_count - east.bit_count() - south.bit_count()
        passage_count -= closed_count
        if closed_count * _ROOMS_PER_ROUND <= _ROUNDS_PER_CHECK * room_count:
            break

    west = east << 1
    north = south << cols
    forks = (east & west & (north | south)) | (north & south & (east | west))
    # The added 1000 lets a small maze have a larger share of forks.
    if forks.bit_count() * _MIN_ROOMS_PER_FORK > room_count + 1000:
        return None
    exits = interleave([east, south, west, north, end_bits], room_count)  # the fifth is `_STOP`
    exits[::_ROOMS_PER_STOP] = exits[::_ROOMS_PER_STOP].translate(_WITH_STOP)
    return exits


def _four_moves(room_cols: int, width: int) -> list[_Move]:
    """The move in each direction. A walk goes on only through a room with exactly two exits."""
    moves = [
        _Move(room_step=1, cell_step=1, direction_back=2),
        _Move(room_step=room_cols, cell_step=width, direction_back=3),
        _Move(room_step=-1, cell_step=-1, direction_back=0),
        _Move(room_step=-room_cols, cell_step=-width, direction_back=1),
    ]
    for move in moves:
        for direction, next_move in enumerate(moves):
            if direction != move.direction_back:
                move.next_by_exits[1 << move.direction_back | 1 << direction] = next_move
    return moves


def _path_to(
    room: int,
    parents: dict[int, tuple[int, int]],
    exits: bytearray,
    moves: list[_Move],
    start_rooms: dict[int, int],
) -> list[int]:
    """The cells on the way to a room. They were not kept, so the walks are repeated."""
    directions = []
    parent, direction = parents[room]
    while parent != _NO_PARENT:
        directions.append(direction)
        room = parent
        parent, direction = parents[room]
    cell = start_rooms[room]
    path = [cell]
    for direction in reversed(directions):
        move: _Move | None = moves[direction]
        while move is not None:
            cell += move.cell_step
            path.append(cell)  # the passage
            cell += move.cell_step
            path.append(cell)  # the next room
            room += move.room_step
            move = move.next_by_exits[exits[room]]
    return path


def _suits(moves: Moves) -> bool:
    """With portals or wrap, each segment would need a filling of its own, which is too slow."""
    is_large = moves.grid.cols >= _MIN_COLS
    return moves.is_regular and is_large and room_layout(moves.grid) is not None


KERNEL = Method("corridors", frozenset(), _suits, search, setup=_SETUP_PER_CELL, one_goal=True)
