"""Round, hexagonal and triangular mazes. A tiling gives rooms and sides, and any carver joins them.

The order of the rooms and of the sides is part of the promise that a seed keeps its maze.
"""

import cmath
import math
from itertools import pairwise

from ratmaze.tiled_maze import OUTSIDE, Plan, Side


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


TILINGS = {"round": _round, "hexagons": _hexagons, "triangles": _triangles}
