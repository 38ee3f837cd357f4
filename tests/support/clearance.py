"""How near a straight line comes to a maze's walls, by plain geometry."""

import math
from itertools import product


def wall_distance(maze, a, b, within=1):
    """The least distance from the segment a-b to any wall, or `within` if that is less.

    The segment must not enter a wall. Its nearest point to a wall's square is then one of its own
    ends, or the point nearest to a corner of the square.
    """
    margin = math.ceil(within)
    nearby_rows, nearby_cols = (
        range(max(min(first, last) - margin, 0), min(max(first, last) + margin + 1, size))
        for first, last, size in zip(a, b, maze.shape, strict=True)
    )
    distances = [within]
    for row, col in product(nearby_rows, nearby_cols):
        if not maze.is_open((row, col)):
            corners = product((row - 0.5, row + 0.5), (col - 0.5, col + 0.5))
            distances += [_distance_to_cell(end, row, col) for end in (a, b)]
            distances += [_distance_to_segment(corner, a, b) for corner in corners]
    return min(distances)


def _distance_to_cell(point, row, col):
    return math.hypot(max(abs(point[0] - row) - 0.5, 0), max(abs(point[1] - col) - 0.5, 0))


def _distance_to_segment(point, a, b):
    down = b[0] - a[0]
    right = b[1] - a[1]
    if down == right == 0:
        return math.dist(point, a)
    dot_product = (point[0] - a[0]) * down + (point[1] - a[1]) * right
    fraction = min(max(dot_product / (down**2 + right**2), 0), 1)
    return math.dist(point, (a[0] + fraction * down, a[1] + fraction * right))
