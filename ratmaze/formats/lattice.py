"""Fit an even lattice to the edges of a picture's walls, one axis at a time.

With *thick* walls every cell has the same size. With *thin* ones, lines and rooms take turns.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Profile(NamedTuple):
    """What a picture shows along one axis."""

    length: int
    edges: Sequence[int]  # where walls begin or end
    borders: tuple[int, int]  # the thickness of the two outer walls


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


def fit(across: Profile, down: Profile) -> tuple[Axis, Axis]:
    """The coarsest lattice that fits exactly or, failing a clear one, allowing for scaling."""
    if across.edges and not down.edges:  # such as a single corridor: take the cells to be square
        first = fit(across, across)[0]
        return first, _like(first, down.length, across.borders)
    if down.edges and not across.edges:
        return fit(down, across)[::-1]
    exact, loose = _coarsest(across, down, exact=True), _coarsest(across, down, exact=False)
    # Thin walls under a heavier border can fit a fine, thick lattice exactly.
    return exact if is_clear(*exact) and exact[0].thin >= loose[0].thin else loose


def is_clear(across: Axis, down: Axis) -> bool:
    """Whether the cells are too large for just any picture to fit."""
    return across.thin or min(across.pitch, down.pitch) >= 3


def _like(model: Axis, length: int, borders: tuple[int, int]) -> Axis:
    count = max(round(length / model.pitch), 1)
    thin = model.thin and length > model.pitch
    return thin_axis(length, count, borders) if thin else thick_axis(length, count)


def _coarsest(across: Profile, down: Profile, exact: bool) -> tuple[Axis, Axis]:
    thick = _fit_thick(across, exact), _fit_thick(down, exact)
    lines, bars = _fit_thin(across, exact), _fit_thin(down, exact)
    if not lines or not bars:
        return thick
    coarser = len(lines.centres) + len(bars.centres) < sum(len(axis.centres) for axis in thick)
    square = max(lines.pitch, bars.pitch) < 1.25 * min(lines.pitch, bars.pitch)
    stretched = min(len(lines.centres), len(bars.centres)) > 7  # too many lines to fit by chance
    return (lines, bars) if coarser and (square or stretched) else thick


def _fit_thick(profile: Profile, exact: bool) -> Axis:
    """The fewest equal cells whose sides hold every edge; at worst, a cell a pixel."""
    length, edges, borders = profile
    fewest = math.ceil(length / (1.5 * max(borders)))  # the border is at least a cell thick
    for count in range(fewest, length // 2 + 1):
        pitch = length / count
        slack = _slack(pitch, edges, exact)
        if all(_off(edge, pitch) <= slack for edge in edges):
            return thick_axis(length, count)
    return thick_axis(length, length)


def _fit_thin(profile: Profile, exact: bool) -> Axis | None:
    """The fewest rooms whose lines hold every edge."""
    length, edges, borders = profile
    line, span = max(borders), length - sum(borders) / 2
    for rooms in range(1, int(span / (line + 1)) + 1):
        pitch = span / rooms
        slack = _slack(pitch - line, edges, exact)
        # Inner lines may be finer than the border, but a broad line must not hide detail.
        least = 0 if 3 * line < pitch and not exact else line / 2 - slack
        if all(least <= _off(edge - borders[0] / 2, pitch) <= line / 2 + slack for edge in edges):
            return thin_axis(length, rooms, borders)
    return None


def _off(place: float, pitch: float) -> float:
    """The distance to the nearest multiple of `pitch`."""
    return abs((place + pitch / 2) % pitch - pitch / 2)


def _slack(size: float, edges: Sequence[int], exact: bool) -> float:
    """How far scaling may have moved an edge. A few edges between small cells fit by chance."""
    if exact or size < 2 or (size < 6 and len(edges) < 8):
        return 1e-6
    return min(size / 4, 1 + size / 25) + 1e-6
