"""How near a straight line comes to a maze's walls, by plain geometry."""

import math
from itertools import product


def wall_distance(maze, a, b, within=1):
    """The least distance from a segment that enters no wall to any wall, if less than `within`."""
    (down, right), pad = (b[0] - a[0], b[1] - a[1]), math.ceil(within)
    sides = zip(a, b, maze.shape, strict=True)
    box = [range(max(min(x, y) - pad, 0), min(max(x, y) + pad + 1, side)) for x, y, side in sides]
    gaps = [within]
    for row, col in (cell for cell in product(*box) if not maze.is_open(cell)):
        for end in a, b:
            gaps += [math.hypot(max(abs(end[0] - row) - 0.5, 0), max(abs(end[1] - col) - 0.5, 0))]
        for corner in product((row - 0.5, row + 0.5), (col - 0.5, col + 0.5)):
            along = (corner[0] - a[0]) * down + (corner[1] - a[1]) * right
            share = min(max(along / (down**2 + right**2 or 1), 0), 1)
            gaps += [math.dist(corner, (a[0] + share * down, a[1] + share * right))]
    return min(gaps)
