"""Trémaux's method, a depth-first search on foot. It uses only the public `Rat`."""

from collections import Counter

from ratmaze.geometry import Direction, Position
from ratmaze.walking.rat import Rat


def tremaux(rat: Rat) -> None:
    """Mark each passage on walking it, and never take a passage that has two marks."""
    # A passage joins two cells. It is marked at both ends, each a cell and a direction from there.
    marks = Counter[tuple[Position, Direction]]()
    visited: set[Position] = set()
    while not rat.at_goal:
        here = rat.position
        back = rat.heading.turned(2)
        exits = {direction: marks[here, direction] for direction in filter(rat.can_move, Direction)}
        if here in visited and exits[back] == 1:
            direction = back  # a new passage has led to an old cell, so it closes a loop
        elif exits and min(exits.values()) < 2:
            direction = min(exits, key=exits.__getitem__)
        else:
            return  # it is back at the start, and has walked every passage twice
        visited.add(here)
        rat.move(direction)
        marks[here, direction] += 1
        marks[rat.position, direction.turned(2)] += 1
