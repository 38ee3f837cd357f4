"""Round, hexagonal and triangular mazes. A tiling gives rooms and sides, and any carver joins them.

The order of the rooms and of the sides is part of the promise that a seed keeps its maze.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import Literal, TypeAlias

from ratmaze._guards import checks
from ratmaze.generate.carvers import join
from ratmaze.generate.randomness import Seed, pick, shuffle, source
from ratmaze.tiled_maze import OUTSIDE, Plan, Side, TiledMaze

#: For each room, the rooms beside it.
Neighbors: TypeAlias = list[list[int]]
Passages: TypeAlias = Iterator[tuple[int, int]]

_LARGEST = 200
_DEPTH_OF_DOORS = 0.1  # a door is within this share of the height from the top or the bottom


def _round(rings: int) -> Plan:
    """Rings round room 0. A ring divides its rooms in two once that leaves them nearer square."""
    centres, sides, inner = [0j], [], range(1)
    for radius in range(1, rings + 1):
        split = round(math.tau * radius / len(inner))
        ring = range(inner.stop, inner.stop + split * len(inner))
        for place, room in enumerate(ring):
            first, middle, last = (
                cmath.rect(1, math.tau * (place + share) / len(ring)) for share in (0, 0.5, 1)
            )
            centres.append((radius + 0.5) * middle)
            sides.append(Side(inner[place // split], room, radius * first, radius * last))
            beside = sorted((ring[place - 1], room))
            sides.append(Side(beside[0], beside[1], radius * first, (radius + 1) * first))
            if radius == rings:
                sides.append(Side(room, OUTSIDE, (radius + 1) * first, (radius + 1) * last))
        inner = ring
    return Plan(centres, sides)


def _hexagons(size: int) -> Plan:
    corners, reach = (-2j, 1 - 1j, 1 + 1j, 2j, -1 + 1j, -1 - 1j), 2 * size - 2
    rooms = [
        [complex(col, 3 * row) + corner for corner in corners]
        for row in range(1 - size, size)
        for col in range(abs(row) - reach, reach - abs(row) + 1, 2)
    ]
    return _polygons(rooms, math.sqrt(3) / 2, 1 / 2)


def _triangles(size: int) -> Plan:
    rooms = []
    for row in range(size):
        for col in range(-row, row + 1):
            down = -1j if (row + col) % 2 else 1j  # from the tip to the base
            middle = complex(col, 2 * row + 1 - size)
            rooms.append([middle - down, middle + down + 1, middle + down - 1])
    return _polygons(rooms, math.sqrt(3) / 2, 3 / 4)


def _polygons(rooms: list[list[complex]], across: float, down: float) -> Plan:
    """Rooms from their corners, which are whole multiples of two lengths, and so match exactly."""

    def scaled(point: complex) -> complex:
        return complex(point.real * across, point.imag * down)

    # A side is known by the sum of its corners, and holds the last room that has it.
    rooms_at, lines = dict[complex, int](), []
    for room, corners in enumerate(rooms):
        for first, last in pairwise([*corners, corners[0]]):
            if first + last not in rooms_at:
                lines.append((room, first, last))
            rooms_at[first + last] = room
    sides = [
        Side(room, OUTSIDE if (other := rooms_at[a + b]) == room else other, scaled(a), scaled(b))
        for room, a, b in lines
    ]
    return Plan([scaled(sum(corners) / len(corners)) for corners in rooms], sides)


def _backtracker(neighbors: Neighbors, rng: Random) -> Passages:
    stack = [pick(rng, range(len(neighbors)))]
    reached = set(stack)
    while stack:
        if fresh := [room for room in neighbors[stack[-1]] if room not in reached]:
            yield stack[-1], (room := pick(rng, fresh))
            reached.add(room)
            stack.append(room)
        else:
            stack.pop()


def _kruskal(neighbors: Neighbors, rng: Random) -> Passages:
    walls = [(room, x) for room, beside in enumerate(neighbors) for x in beside if room < x]
    shuffle(rng, walls)
    leaders = list(range(len(neighbors)))
    return (wall for wall in walls if join(leaders, *wall))


def _wilson(neighbors: Neighbors, rng: Random) -> Passages:
    # A room holds the way that the walk last left it, and so forgets any loop.
    joined, exits = {0}, {}
    for first in range(len(neighbors)):
        room = first
        while room not in joined:
            exits[room] = pick(rng, neighbors[room])
            room = exits[room]
        room = first
        while room not in joined:
            joined.add(room)
            yield room, exits[room]
            room = exits[room]


TILINGS = {"round": _round, "hexagons": _hexagons, "triangles": _triangles}
_CARVERS = {"backtracker": _backtracker, "kruskal": _kruskal, "wilson": _wilson}


def tiled(
    tiling: Literal["round", "hexagons", "triangles"],
    size: int,
    *,
    algorithm: Literal["backtracker", "kruskal", "wilson"] = "backtracker",
    seed: Seed = None,
) -> TiledMaze:
    """A puzzle to print, with exactly one way between any two rooms, made in about linear time.

    A round one leads to the centre, from the door that is farthest from it. The others lead from a
    door near the top to one near the bottom, with a long way between them.

    :param tiling: ``"round"``, ``"hexagons"`` in a hexagon, or ``"triangles"`` in a triangle.
    :param size: The rings round the centre, or the rooms a side; from 1 to 200.
    :param algorithm: ``"backtracker"``, ``"kruskal"`` or ``"wilson"``.
    :param seed: An ``int`` or a ``random.Random``.

    >>> (maze := generate.tiled("round", 8, seed=1))
    <TiledMaze round 8>
    >>> save(maze, "round.pdf", answers=True)
    """
    checks.choice("tiling", tiling, TILINGS)
    checks.choice("algorithm", algorithm, _CARVERS)
    size, rng = checked_size(size), source(seed)
    plan, neighbors = _laid_out(tiling, size)
    passages = sorted((min(pair), max(pair)) for pair in _CARVERS[algorithm](neighbors, rng))
    tree = _neighbors(len(neighbors), passages)
    border = [side for side in plan.sides if side.other == OUTSIDE]
    if tiling == "round":
        door, path = _farthest(tree, 0, border)
        doors = [door]
    else:
        levels = {side: (side.first + side.last).imag for side in border}
        top, bottom = min(levels.values()), max(levels.values())
        depth = _DEPTH_OF_DOORS * (bottom - top)
        upper = [side for side in border if levels[side] <= top + depth]
        lower = [side for side in border if levels[side] >= bottom - depth]
        way_out, _ = _farthest(tree, upper[0].room, lower)
        way_in, path = _farthest(tree, way_out.room, upper)
        doors = [way_in, way_out]
    return TiledMaze(tiling, size, tuple(passages), tuple(path), plan._replace(doors=doors))


def checked_size(size: int) -> int:
    return int(checks.within("a tiling's size", checks.whole("size", size, None), 1, _LARGEST))


@lru_cache(maxsize=1)  # the puzzles of a book come by size, and those of one size share a plan
def _laid_out(tiling: str, size: int) -> tuple[Plan, Neighbors]:
    plan = TILINGS[tiling](size)
    inner = [side[:2] for side in plan.sides if side.other != OUTSIDE]
    return plan, _neighbors(len(plan.centres), inner)


def _neighbors(rooms: int, pairs: Sequence[tuple[int, int]]) -> Neighbors:
    neighbors: Neighbors = [[] for _ in range(rooms)]
    for room, other in pairs:
        neighbors[room].append(other)
        neighbors[other].append(room)
    return neighbors


def _farthest(tree: Neighbors, root: int, sides: Sequence[Side]) -> tuple[Side, list[int]]:
    """The side whose room is farthest from the root, and the path from that room to the root."""
    toward_root, by_distance = {root: root}, [root]
    for room in by_distance:
        for other in tree[room]:
            if other not in toward_root:
                toward_root[other] = room
                by_distance.append(other)
    side_of = {side.room: side for side in sides}
    path = [next(room for room in reversed(by_distance) if room in side_of)]
    while path[-1] != root:
        path.append(toward_root[path[-1]])
    return side_of[path[0]], path
