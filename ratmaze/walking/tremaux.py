"""Trémaux's method: a depth-first search in which the rat walks back out of each dead end.

It uses only the public `Rat`.
"""

from collections import Counter

from ratmaze.geometry import Direction, Position
from ratmaze.walking.rat import Rat

_HALF_TURN = 2  # in quarter turns


def tremaux(rat: Rat) -> None:
    """Mark each passage on walking it, and never take a passage that has two marks."""
    # A passage joins two cells. Its marks are counted at both ends, by (cell, direction).
    marks = Counter[tuple[Position, Direction]]()
    visited: set[Position] = set()
    while not rat.at_goal:
        here = rat.position
        back = rat.heading.turned(_HALF_TURN)
        open_directions = filter(rat.can_move, Direction)
        marks_here = {direction: marks[here, direction] for direction in open_directions}
        if here in visited and marks_here[back] == 1:
            direction = back  # a new passage has led to an old cell, so it closes a loop
        elif marks_here and min(marks_here.values()) < 2:
            direction = min(marks_here, key=marks_here.__getitem__)
        else:
            return  # it is back at the start, and has walked every passage twice
        visited.add(here)
        rat.move(direction)
        marks[here, direction] += 1
        marks[rat.position, direction.turned(_HALF_TURN)] += 1
