"""Fit an even lattice to the edges of a picture's walls, one axis at a time.

With *thick* walls every cell has the same size. With *thin* ones, lines and rooms take turns.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_EXACT = 1e-6
_SMALL_CELL = 8  # pixels


class Profile(NamedTuple):
    """What a picture shows along one axis, in pixels."""

    length: int
    edges: Sequence[int]  # where walls begin or end
    borders: tuple[int, int]  # the thickness of the two outer walls
    line: int  # the usual thickness of an inner wall


class Axis(NamedTuple):
    centres: list[int]  # the pixel at the centre of each cell
    pitch: float  # from cell to cell if thick, from line to line if thin
    reach: int = 0  # how far a thin line may stray from its centre
    thin: bool = False


def fit(across: Profile, down: Profile) -> tuple[Axis, Axis]:
    """The coarsest lattice that fits exactly or, failing a clear one, allowing for scaling."""
    if across.edges and not down.edges:  # such as a single corridor: take the cells to be square
        first = fit(across, across)[0]
        blank = across._replace(length=down.length, edges=())
        return first, at_pitch(blank, first.pitch, first.thin)
    if down.edges and not across.edges:
        return fit(down, across)[::-1]
    exact, loose = _coarsest(across, down, exact=True), _coarsest(across, down, exact=False)
    # Thin walls can happen to fit a fine, thick lattice exactly.
    if is_clear(*exact) and exact[0].thin >= loose[0].thin:
        return exact
    finer, broader = sorted(axis.pitch / (2 if axis.thin else 1) for axis in loose)
    if loose != exact and finer < _SMALL_CELL and broader > 1.05 * finer:
        # Small cells that come out oblong were more likely miscounted than stretched.
        return thick_axis(across.length, across.length), thick_axis(down.length, down.length)
    return loose


def is_clear(across: Axis, down: Axis) -> bool:
    """Whether the cells are too large for just any picture to fit."""
    return min(across.pitch, down.pitch) >= 3


def at_pitch(profile: Profile, pitch: float, thin: bool) -> Axis:
    """The lattice whose pitch is known."""
    if not thin:
        return thick_axis(profile.length, max(round(profile.length / pitch), 1))
    first, span = min(_spans(profile), key=lambda placing: _off(placing[1], pitch))
    return _thin_axis(profile, first, span, max(round(span / pitch), 1))


def thick_axis(length: int, count: int) -> Axis:
    pitch = length / count
    return Axis([int((index + 0.5) * pitch) for index in range(count)], pitch)


def _thin_axis(profile: Profile, first: float, span: float, rooms: int) -> Axis:
    pitch = span / rooms
    centres = [int(first + index * pitch / 2) for index in range(2 * rooms + 1)]
    gap = pitch - profile.line
    return Axis(centres, pitch, int(profile.line / 2 + min(gap / 4, 2)) if gap > 3 else 0, True)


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
    length, edges, _, line = profile
    fewest = math.ceil(length / (1.4 * line))  # a wall is at least a cell thick

    def fits(count: int) -> bool:
        slack = _slack(length / count, edges, exact)
        return all(_off(edge, length / count) <= slack for edge in edges)

    first = next(filter(fits, range(fewest, length // 2 + 1)), None)
    if first is None:
        return thick_axis(length, length)
    # Among few and small cells, the slack also lets in a count that is one or two short.
    rivals = [count for count in (first, first + 1, first + 2) if 2 * count <= length]
    misfit = {x: sum(_off(edge, length / x) for edge in edges) * x for x in filter(fits, rivals)}
    return thick_axis(length, min(misfit, key=misfit.__getitem__))


def _fit_thin(profile: Profile, exact: bool) -> Axis | None:
    """The fewest rooms whose lines hold every edge."""
    length, edges, (before, after), line = profile
    inner = [edge for edge in edges if before < edge < length - after]
    for rooms in range(1, length // (line + 1) + 1):
        for first, span in _spans(profile):
            pitch = span / rooms
            slack = _slack(min(pitch - line, 8 * line), edges, exact)
            # The end of a fine line may fall anywhere on another, but a broad one hides no detail.
            least = 0 if 2.2 * line < pitch and not exact else line / 2 - slack
            if pitch >= line + 1 and all(
                least <= _off(edge - first, pitch) <= line / 2 + slack for edge in inner
            ):
                return _thin_axis(profile, first, span, rooms)
    return None


def _spans(profile: Profile) -> Iterator[tuple[float, float]]:
    """Where the first line may be, and how far off the last.

    A border that is heavier than the other lines has grown both ways, outward, or inward.
    """
    before, after = profile.borders
    for share in (0.5, 1, 0):
        first, last = (profile.line / 2 + share * (x - profile.line) for x in (before, after))
        yield first, profile.length - first - last


def _off(place: float, pitch: float) -> float:
    """The distance to the nearest multiple of `pitch`."""
    return abs((place + pitch / 2) % pitch - pitch / 2)


def _slack(size: float, edges: Sequence[int], exact: bool) -> float:
    """How far scaling may have moved an edge. A few edges between small cells fit by chance."""
    if exact or size < 2 or (size < 6 and len(edges) < 8):
        return _EXACT
    return min(size / 4, 1 + size / 8) + _EXACT
