"""Round, hexagonal and triangular mazes: a spanning tree of a tiling, and its doors."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from ratmaze._guards import checks
from ratmaze.generate.graph_carvers import GRAPH_CARVERS, Neighbors
from ratmaze.generate.randomness import Seed, as_rng
from ratmaze.generate.tilings import TILINGS, Tiling
from ratmaze.tiled_maze import OUTSIDE, Plan, Side, TiledMaze

_MAX_SIZE = 200
# The entrance is in the top tenth of the maze's height, and the exit is in the bottom tenth.
_DOOR_DEPTH = 0.1


def tiled(
    tiling: Tiling,
    size: int,
    *,
    algorithm: Literal["backtracker", "kruskal", "wilson"] = "backtracker",
    seed: Seed = None,
) -> TiledMaze:
    """A puzzle to print, with exactly one path between any two rooms, made in about linear time.

    The goal of a round maze is its centre, and the entrance is the door that is farthest from it.
    The other mazes have an entrance near the top and an exit near the bottom, with a long path
    between them.

    :param tiling: ``"round"``, ``"hexagons"`` in a hexagon, or ``"triangles"`` in a triangle.
    :param size: The number of rings, or of rooms along each side; from 1 to 200.
    :param algorithm: ``"backtracker"``, ``"kruskal"`` or ``"wilson"``.
    :param seed: An ``int``, a ``random.Random`` or a NumPy generator.

    >>> (maze := generate.tiled("round", 8, seed=1))
    <TiledMaze round 8>
    >>> save(maze, "round.pdf", answers=True)
    """
    checks.choice("tiling", tiling, TILINGS)
    checks.choice("algorithm", algorithm, GRAPH_CARVERS)
    size = checked_size(size)
    rng = as_rng(seed)
    plan, neighbors = _plan_and_neighbors(tiling, size)
    carved = GRAPH_CARVERS[algorithm](neighbors, rng)
    passages = sorted((min(pair), max(pair)) for pair in carved)
    tree = _neighbors(len(neighbors), passages)
    border = [side for side in plan.sides if side.other == OUTSIDE]
    if tiling == "round":
        entrance, path = _farthest(tree, 0, border)
        doors = [entrance]
    else:
        top, bottom = _top_and_bottom(border)
        exit_, _ = _farthest(tree, top[0].room, bottom)
        entrance, path = _farthest(tree, exit_.room, top)
        doors = [entrance, exit_]
    return TiledMaze(tiling, size, tuple(passages), tuple(path), plan._replace(doors=doors))


def _top_and_bottom(border: Sequence[Side]) -> tuple[list[Side], list[Side]]:
    """The sides of the border that are near its top, and those that are near its bottom."""
    # The y coordinate of each side's midpoint. It is doubled, which does not change the result.
    levels = {side: (side.first + side.last).imag for side in border}
    top = min(levels.values())
    bottom = max(levels.values())
    depth = _DOOR_DEPTH * (bottom - top)
    return (
        [side for side in border if levels[side] <= top + depth],
        [side for side in border if levels[side] >= bottom - depth],
    )


def checked_size(size: int) -> int:
    return int(checks.within("a tiling's size", checks.integer("size", size, None), 1, _MAX_SIZE))


@lru_cache(maxsize=1)  # a book makes its puzzles in order of size, so many can share a plan
def _plan_and_neighbors(tiling: str, size: int) -> tuple[Plan, Neighbors]:
    plan = TILINGS[tiling](size)
    inner = [(side.room, side.other) for side in plan.sides if side.other != OUTSIDE]
    return plan, _neighbors(len(plan.centres), inner)


def _neighbors(rooms: int, pairs: Sequence[tuple[int, int]]) -> Neighbors:
    neighbors: Neighbors = [[] for _ in range(rooms)]
    for room, other in pairs:
        neighbors[room].append(other)
        neighbors[other].append(room)
    return neighbors


def _farthest(tree: Neighbors, root: int, sides: Sequence[Side]) -> tuple[Side, list[int]]:
    """The side whose room is farthest from the root, and the path from that room to the root."""
    parents = {root: root}
    queue = [root]  # a breadth-first search, so the farthest rooms come last
    for room in queue:
        for neighbor in tree[room]:
            if neighbor not in parents:
                parents[neighbor] = room
                queue.append(neighbor)
    side_of = {side.room: side for side in sides}
    path = [next(room for room in reversed(queue) if room in side_of)]
    while path[-1] != root:
        path.append(parents[path[-1]])
    return side_of[path[0]], path
