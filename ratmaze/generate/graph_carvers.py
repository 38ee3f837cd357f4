"""Carvers of any graph."""

from collections.abc import Iterator
from random import Random
from typing import TypeAlias

from ratmaze.generate.randomness import pick, shuffle
from ratmaze.generate.union_find import join

#: For each room, the rooms beside it.
Neighbors: TypeAlias = list[list[int]]
Passages: TypeAlias = Iterator[tuple[int, int]]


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


_CARVERS = {"backtracker": _backtracker, "kruskal": _kruskal, "wilson": _wilson}
