"""Tiled mazes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from ratmaze._guards import checks
from ratmaze.generate.graph_carvers import _CARVERS, Neighbors
from ratmaze.generate.randomness import Seed, source
from ratmaze.generate.tilings import TILINGS
from ratmaze.tiled_maze import OUTSIDE, Plan, Side, TiledMaze

_LARGEST = 200
_DEPTH_OF_DOORS = 0.1  # a door is within this share of the height from the top or the bottom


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
