"""The geometry of round, hexagonal and triangular mazes. A tiling gives rooms and their sides.

A point is a complex number, whose real part runs right and whose imaginary part runs down.
A seed must always give the same maze, so the order of the rooms and of the sides must not change.
"""

import cmath
import math
from itertools import pairwise
from typing import Literal, TypeAlias

from ratmaze.tiled_maze import OUTSIDE, Plan, Side

Tiling: TypeAlias = Literal["round", "hexagons", "triangles"]


def _round(rings: int) -> Plan:
    """Concentric rings of rooms around room 0.

    The first ring has six rooms. Each later ring has as many as the ring inside it, or twice as
    many, whichever makes its rooms closer to one unit wide.
    """
    centres = [0j]
    sides = []
    inner_ring = range(1)
    for radius in range(1, rings + 1):
        rooms_per_inner_room = round(math.tau * radius / len(inner_ring))
        ring = range(inner_ring.stop, inner_ring.stop + rooms_per_inner_room * len(inner_ring))
        for index, room in enumerate(ring):
            # These are unit vectors toward the room's two edges and its middle.
            first, middle, last = (
                cmath.rect(1, math.tau * (index + fraction) / len(ring)) for fraction in (0, 0.5, 1)
            )
            centres.append((radius + 0.5) * middle)
            inner_room = inner_ring[index // rooms_per_inner_room]
            sides.append(Side(inner_room, room, radius * first, radius * last))
            lower, higher = sorted((ring[index - 1], room))
            sides.append(Side(lower, higher, radius * first, (radius + 1) * first))
            if radius == rings:
                sides.append(Side(room, OUTSIDE, (radius + 1) * first, (radius + 1) * last))
        inner_ring = ring
    return Plan(centres, sides)


def _hexagons(size: int) -> Plan:
    """Rows of hexagons with a corner at the top, which together form a large hexagon."""
    # A column is half a hexagon wide, and the vertical unit is half an edge. So the centres are 2
    # apart within a row, and the rows are 3 apart. The corners are relative to a centre.
    corners = (-2j, 1 - 1j, 1 + 1j, 2j, -1 + 1j, -1 - 1j)
    max_col = 2 * size - 2
    rooms = [
        [complex(col, 3 * row) + corner for corner in corners]
        for row in range(1 - size, size)
        for col in range(abs(row) - max_col, max_col - abs(row) + 1, 2)
    ]
    return _polygons(rooms, math.sqrt(3) / 2, 1 / 2)


def _triangles(size: int) -> Plan:
    """Rows of triangles that point up and down in turn, which together form a large triangle."""
    rooms = []
    for row in range(size):
        for col in range(-row, row + 1):
            down = -1j if (row + col) % 2 else 1j  # from the tip to the base
            middle = complex(col, 2 * row + 1 - size)
            rooms.append([middle - down, middle + down + 1, middle + down - 1])
    return _polygons(rooms, math.sqrt(3) / 2, 3 / 4)


def _polygons(rooms: list[list[complex]], col_unit: float, row_unit: float) -> Plan:
    """A plan from the corners of each room.

    The corners are integer multiples of the two units, so shared corners are exactly equal.
    """

    def scaled(point: complex) -> complex:
        return complex(point.real * col_unit, point.imag * row_unit)

    # An edge's key is the sum of its two corners, or twice its midpoint, which is the same for the
    # rooms on both sides. This maps each key to the higher of those rooms.
    last_room_at: dict[complex, int] = {}
    edges = []
    for room, corners in enumerate(rooms):
        for first, last in pairwise([*corners, corners[0]]):
            if first + last not in last_room_at:
                edges.append((room, first, last))
            last_room_at[first + last] = room
    sides = []
    for room, first, last in edges:
        other = last_room_at[first + last]
        sides.append(Side(room, OUTSIDE if other == room else other, scaled(first), scaled(last)))
    return Plan([scaled(sum(corners) / len(corners)) for corners in rooms], sides)


TILINGS = {"round": _round, "hexagons": _hexagons, "triangles": _triangles}
