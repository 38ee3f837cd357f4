"""Propose the even grids that a picture's edges may lie on, with the evidence for each.

In a maze of *blocks* every cell has the same size. In one of *thin* walls, lines and rooms
alternate. The *evidence* for a grid is -log(p), where p is the probability that random edges would
fit it equally well. So it grows with each edge, with larger cells and with a closer fit.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from statistics import multimode
from typing import NamedTuple

from PIL import Image, ImageChops

from ratmaze._formats.picture.pixels import between, sampled_rows, transposed
from ratmaze._formats.picture.tones import dark_pixels

MIN_RELIABLE_CELL = 3  # pixels; any picture at all fits a grid of smaller cells
DECISIVE_EVIDENCE = math.log(50)  # the evidence by which one grid is clearly likelier than another
_MANY_ROOMS = 4  # this many rooms in a row do not fit by chance
_MIN_EDGE_CONTRAST = 64  # the least change of darkness across an edge
_EPSILON = 1e-6
_ROUNDING = 1  # pixels by which scaling may move any edge
# Lines count as thin only if the pitch divided by their thickness is more than this.
_MIN_PITCH_PER_LINE = 2.2
# This many of the best fits along each axis are paired with every fit along the other axis.
_BEST_FITS = 20


class Span(NamedTuple):
    """Consecutive pixels along one axis."""

    first: int
    #: The pixel after the last.
    stop: int


class Profile(NamedTuple):
    """What a picture shows along one axis, in pixels."""

    length: int
    edges: Sequence[int]  # where walls begin or end
    borders: tuple[int, int]  # the thickness of the two outer walls
    line: int  # the usual thickness of an inner wall
    is_sharp: bool  # whether every pixel is plainly wall or floor, as in a picture never smoothed


def profiles(dark: Image.Image, hidden: Image.Image | None = None) -> tuple[Profile, Profile]:
    """The profiles across and down, without the edges that lie in `hidden`."""
    across, down = _profile(dark, hidden), _profile(transposed(dark), hidden and transposed(hidden))
    # A picture of two parallel bars has edges along one axis only. The other axis then uses the
    # same wall thickness.
    return (
        across if across.edges else down._replace(length=across.length, edges=[]),
        down if down.edges else across._replace(length=down.length, edges=[]),
    )


def _profile(dark: Image.Image, hidden: Image.Image | None) -> Profile:
    dark_mask = dark_pixels(dark)
    runs = [row.split(b"\0") for row in sampled_rows(dark_mask) if 0 in row]
    before = _commonest_length(row[0] for row in runs) or 1
    after = _commonest_length(row[-1] for row in runs) or 1
    if max(before, after) > 3 * min(before, after):
        # Where a side is mostly open, the dark runs that touch it are walls that lead away from it.
        # Their length is not a thickness, so use the thickness of the other side.
        before = after = min(before, after)
    line = inner_wall_thickness(dark_mask)
    border = max(before, after)
    edges, is_sharp = _edges(dark, dark_mask, hidden), dark.getcolors(2) is not None
    return Profile(dark.width, edges, (before, after), min(line or border, border), is_sharp)


def inner_wall_thickness(walls: Image.Image) -> int:
    """The usual width of the walls that touch neither side of a mask, or 0 if there are none."""
    runs = (row.split(b"\0")[1:-1] for row in sampled_rows(walls))
    return _commonest_length(chain.from_iterable(runs)) or 0


def _commonest_length(runs: Iterable[bytes]) -> int | None:
    """The commonest length of the runs that are not empty."""
    return min(multimode(map(len, filter(None, runs))), default=None)


def _edges(dark: Image.Image, dark_mask: Image.Image, hidden: Image.Image | None) -> list[int]:
    """The columns at whose left a wall begins or ends, in any row."""

    def change(image: Image.Image, left: int, right: int) -> Image.Image:
        shifted = (ImageChops.offset(image, shift, 0) for shift in (left, -right))
        return ImageChops.difference(*shifted)

    # The blurred fringe of a wall is dark in some places and not in others, but changes gently.
    steep = between(ImageChops.lighter(change(dark, 1, 0), change(dark, 2, 1)), _MIN_EDGE_CONTRAST)
    found = ImageChops.darker(change(dark_mask, 1, 0), steep)
    if hidden:
        found = ImageChops.subtract(found, hidden)
    return [col for col, is_edge in enumerate(found.getprojection()[0]) if is_edge and col]


class Axis(NamedTuple):
    """A length cut into equal *parts* (rooms or blocks) of `pitch` pixels, starting at `first`."""

    length: int
    parts: int
    first: float
    pitch: float
    #: The thickness of a thin wall; 0 for blocks.
    line: int = 0

    @property
    def cells(self) -> int:
        return 2 * self.parts + 1 if self.line else self.parts

    @property
    def step(self) -> float:
        """From the centre of one cell to that of the next."""
        return self.pitch / 2 if self.line else self.pitch

    @property
    def has_thin_lines(self) -> bool:
        """Whether it has lines that are clearly thinner than its rooms."""
        return 0 < _MIN_PITCH_PER_LINE * self.line < self.pitch

    @property
    def tolerance(self) -> float:
        """How many pixels an edge may be from its place."""
        size = min(self.pitch - self.line, 8 * self.line) if self.line else self.pitch
        return min(size / 4, 1 + size / 8) if size >= 2 else 0

    def middle(self, cell: int) -> float:
        return self.first + (cell if self.line else cell + 0.5) * self.step

    def center(self, cell: int) -> int:
        """The pixel at a cell's middle."""
        return max(0, min(int(self.middle(cell)), self.length - 1))

    def cell_at(self, pixel: int) -> int:
        """The cell that holds a pixel, or otherwise the nearest."""
        index = max(0, min(int((pixel + 0.5 - self.first) // self.pitch), self.parts - 1))
        if not self.line:
            return index
        first, stop = self._core(index, self.line / 2)
        if pixel < first:
            return 2 * index
        return 2 * index + 1 if pixel < stop else 2 * index + 2

    def line_at(self, edge: int) -> int:
        """The number of the nearest line between two parts, where 0 is before the first."""
        return max(0, min(round((edge - self.first) / self.pitch), self.parts))

    def cores(self) -> list[Span]:
        """The part of each room or block that no blurred or misplaced edge reaches."""
        inset = self.line / 2
        if self.pitch - self.line > MIN_RELIABLE_CELL:
            inset += self.tolerance
        return [self._core(index, inset) for index in range(self.parts)]

    def _core(self, index: int, inset: float) -> Span:
        begin = self.first + index * self.pitch
        first = math.ceil(begin + inset - _EPSILON)
        stop = math.floor(begin + self.pitch - inset + _EPSILON)
        middle = int(begin + self.pitch / 2)
        return Span(max(min(first, middle), 0), min(max(stop, middle + 1), self.length))


class Axes(NamedTuple):
    across: Axis
    down: Axis


class Proposal(NamedTuple):
    evidence: float
    axes: Axes


class _Fit(NamedTuple):
    #: How far the worst edge is from its place. It comes first, so that the best fit is the least.
    deviation: float
    axis: Axis
    evidence: float
    #: Whether every edge is exactly in place, as in a picture that was never rescaled.
    is_exact: bool
    #: Whether nearly every grid line has an edge on it. Then this axis alone shows how many parts
    #: it has.
    shows_most_lines: bool


def blocks(length: int, count: int) -> Axis:
    return Axis(length, count, 0, length / count)


def propose(
    across: Profile, down: Profile, size: int | None, may_be_unwalled: bool
) -> Iterator[Proposal]:
    """The grids that fit. Cells must be square, unless both axes show most of their lines."""
    for axes_of in _block_axes, partial(_line_axes, may_be_unwalled=may_be_unwalled):
        cols, rows = (_fits(profile, axes_of(profile), size) for profile in (across, down))
        pairs = [(col, row) for col in cols[:_BEST_FITS] for row in rows]
        pairs += [(col, row) for col in cols[_BEST_FITS:] for row in rows[:_BEST_FITS]]
        for col, row in pairs:
            first, second = col.axis, row.axis
            pitch_tolerance = 2 * _ROUNDING * (1 / first.parts + 1 / second.parts)
            if abs(first.pitch - second.pitch) <= pitch_tolerance or (
                col.shows_most_lines and row.shows_most_lines
            ):
                evidence = col.evidence + row.evidence
                if col.is_exact and row.is_exact and first.pitch == second.pitch:
                    # An exact fit is stronger evidence. Each exact edge halves the probability of a
                    # fit by chance, which adds log(2). Equal pitches add a fixed amount.
                    evidence += (len(across.edges) + len(down.edges)) * math.log(
                        2
                    ) + 2 * DECISIVE_EVIDENCE
                # If the given cell size is not exactly the pitch, the evidence must be strong.
                if (
                    not size
                    or evidence > 2 * DECISIVE_EVIDENCE
                    or first.pitch == second.pitch == size
                ):
                    yield Proposal(evidence, Axes(first, second))


def _block_axes(profile: Profile) -> Iterator[Axis]:
    length = profile.length
    return (blocks(length, count) for count in [*range(1, length // 2 + 1), length])


def _line_axes(profile: Profile, may_be_unwalled: bool) -> Iterator[Axis]:
    """The axes of thin walls to try.

    An outer wall that is thicker than the others may have grown inward, outward, or on both sides.
    An outer wall that is not drawn lies just outside the picture.
    """
    length, borders, line = profile.length, profile.borders, profile.line
    half = line / 2
    # Maps the distances from the picture's two edges to the middles of the outer walls, to the
    # smallest number of rooms to try with those distances.
    min_rooms_by_offsets = {(half, half): _MANY_ROOMS if may_be_unwalled else 1}
    for share in 0.5, 1, 0:
        before, after = (half + share * max(border - line, 0) for border in borders)
        min_rooms_by_offsets.setdefault((before, after), _MANY_ROOMS)
    if may_be_unwalled:
        min_rooms_by_offsets |= dict.fromkeys(
            [(half, -half), (-half, half), (-half, -half), (0, 0)], _MANY_ROOMS
        )
    for (before, after), min_rooms in min_rooms_by_offsets.items():
        span = length - before - after
        for rooms in range(min_rooms, int(span / max(line + 1, MIN_RELIABLE_CELL)) + 1):
            axis = Axis(length, rooms, before, span / rooms, line)
            if axis.has_thin_lines or not may_be_unwalled:
                yield axis


def _fits(profile: Profile, axes: Iterator[Axis], size: int | None) -> list[_Fit]:
    """The best fit for each number of parts, sorted with the most evidence first."""
    fits: dict[int, _Fit] = {}
    for axis in axes:
        tolerance, edges = axis.tolerance + _EPSILON, profile.edges
        is_of_size = not size or abs(axis.pitch - size) <= 0.5
        if not is_of_size or any(_deviation(edge, profile, axis) > tolerance for edge in edges):
            continue
        deviation = max((_deviation(edge, profile, axis) for edge in edges), default=0)
        evidence = len(edges) * math.log(axis.step / (2 * max(deviation, _ROUNDING)))
        is_uniform = not axis.pitch % 1 and (not axis.line or len(set(profile.borders)) == 1)
        # Rescaled blocks differ by a pixel, and could pass for exact lines and rooms.
        is_nearly_blocks = axis.line > 1 and abs(axis.pitch - 2 * axis.line) == 1
        is_exact = profile.is_sharp and deviation < _EPSILON and is_uniform and not is_nearly_blocks
        shown = set(map(axis.line_at, edges)) - {0, axis.parts}
        shows_most_lines = axis.cells > 2 * _MANY_ROOMS and len(shown) >= 0.9 * (axis.parts - 1)
        fit = _Fit(deviation, axis, evidence, is_exact, shows_most_lines)
        fits[axis.parts] = min(fit, fits.get(axis.parts, fit))
    return sorted(fits.values(), key=lambda fit: -fit.evidence)


def _deviation(edge: int, profile: Profile, axis: Axis) -> float:
    """How far an edge is from the nearest place that the grid has for one."""
    distance = abs(edge - axis.first - axis.line_at(edge) * axis.pitch) - axis.line / 2
    if not axis.line:
        return distance
    before, after = profile.borders
    # A thin wall may end anywhere inside the wall that it meets, but a wide one must end at the
    # edge of that wall.
    distance = max(distance, 0) if axis.has_thin_lines else abs(distance)
    return min(distance, abs(edge - before), abs(profile.length - after - edge))
