"""Fit an even lattice to the edges of a picture's walls, one axis at a time.

With *thick* walls every cell has the same size. With *thin* ones, lines and rooms take turns.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Axis(NamedTuple):
    """The pixel at the centre of each cell."""

    centres: list[int]
    pitch: float  # from cell to cell if thick, from line to line if thin
    reach: int = 0  # how far a thin line may stray from its centre
    thin: bool = False


def thick_axis(length: int, count: int) -> Axis:
    pitch = length / count
    return Axis([int((index + 0.5) * pitch) for index in range(count)], pitch)


def thin_axis(length: int, rooms: int, borders: tuple[int, int]) -> Axis:
    first, pitch = borders[0] / 2, (length - sum(borders) / 2) / rooms
    centres = [int(first + index * pitch / 2) for index in range(2 * rooms + 1)]
    gap = pitch - max(borders)
    return Axis(centres, pitch, int(max(borders) / 2 + min(gap / 4, 2)) if gap > 3 else 0, True)


def fit_thick(length: int, edges: Sequence[int], borders: tuple[int, int]) -> Axis:
    """The fewest equal cells whose sides hold every edge; at worst, a cell a pixel."""
    fewest = math.ceil(length / (1.5 * max(borders)))  # the border is at least a cell thick
    for count in range(fewest, length // 2 + 1):
        pitch = length / count
        slack = _slack(pitch, edges)
        if all(_off(edge, pitch) <= slack for edge in edges):
            return thick_axis(length, count)
    return thick_axis(length, length)


def fit_thin(length: int, edges: Sequence[int], borders: tuple[int, int]) -> Axis | None:
    """The fewest rooms whose lines hold every edge. `borders` is the outer lines' thickness."""
    line, span = max(borders), length - sum(borders) / 2
    for rooms in range(1, int(span / (line + 1)) + 1):
        pitch = span / rooms
        slack = _slack(pitch - line, edges)
        # Inner lines may be finer than the border, but a broad line must not hide detail.
        least = 0 if 3 * line < pitch else line / 2 - slack
        if all(least <= _off(edge - borders[0] / 2, pitch) <= line / 2 + slack for edge in edges):
            return thin_axis(length, rooms, borders)
    return None


def _off(place: float, pitch: float) -> float:
    """The distance to the nearest multiple of `pitch`."""
    return abs((place + pitch / 2) % pitch - pitch / 2)


def _slack(size: float, edges: Sequence[int]) -> float:
    """How far scaling may have moved an edge. A few edges between small cells fit by chance."""
    if size < 2 or (size < 6 and len(edges) < 8):
        return 1e-6
    return min(size / 4, 1 + size / 25) + 1e-6
