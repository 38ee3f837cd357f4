"""Random spanning trees of any graph, for the tiled mazes.

The carvers of square mazes are separate, because code that is written for a grid is faster. Here
too, the order in which an algorithm draws random numbers must not change.
"""

from collections.abc import Iterator
from random import Random
from typing import TypeAlias

from ratmaze.generate.randomness import pick, shuffle
from ratmaze.generate.union_find import union

#: For each room, the rooms beside it.
Neighbors: TypeAlias = list[list[int]]
#: Pairs of rooms with no wall between them.
Passages: TypeAlias = Iterator[tuple[int, int]]


def _backtracker(neighbors: Neighbors, rng: Random) -> Passages:
    stack = [pick(rng, range(len(neighbors)))]
    reached = set(stack)
    while stack:
        if unreached := [room for room in neighbors[stack[-1]] if room not in reached]:
            room = pick(rng, unreached)
            yield stack[-1], room
            reached.add(room)
            stack.append(room)
        else:
            stack.pop()


def _kruskal(neighbors: Neighbors, rng: Random) -> Passages:
    walls = [
        (room, other) for room, others in enumerate(neighbors) for other in others if room < other
    ]
    shuffle(rng, walls)
    parents = list(range(len(neighbors)))
    return (wall for wall in walls if union(parents, *wall))


def _wilson(neighbors: Neighbors, rng: Random) -> Passages:
    in_tree = {0}
    # Each room remembers only where the walk last went from it, which erases the loops.
    next_room: dict[int, int] = {}
    for first in range(len(neighbors)):
        room = first
        while room not in in_tree:
            next_room[room] = pick(rng, neighbors[room])
            room = next_room[room]
        room = first
        while room not in in_tree:
            in_tree.add(room)
            yield room, next_room[room]
            room = next_room[room]


GRAPH_CARVERS = {"backtracker": _backtracker, "kruskal": _kruskal, "wilson": _wilson}
