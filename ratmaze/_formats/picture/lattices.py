"""Propose even grids whose lines hold every edge of a picture's walls, one axis at a time.

In a maze of *blocks* every cell has the same size. In one of *thin* walls, lines and rooms take
turns. A proposal is only a guess until it has been held against the pixels.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple, TypeAlias, TypeVar

from ratmaze._formats.picture.edges import Profile

T = TypeVar("T")
Span: TypeAlias = tuple[int, int]  # the first pixel, and the one past the last

CLEAR_CELL = 3  # pixels; just any picture fits a grid of smaller cells
_SMALL_CELL = 8  # pixels; scaling can blur smaller cells into another count
_EXACT = 1e-6
_ROUNDING = 1.25  # pixels; the slack of a grid so coarse that more would let anything fit
_BLOCKY = 2.2  # lines that are no more than this many thicknesses apart are as broad as blocks
_OBLONG = 1.05  # cells whose sides differ by a greater ratio than this are not square
_FEW_EDGES = 8  # fewer edges than this fit small cells by chance
_MANY_ROOMS = 4  # this many rooms in a row do not fit by chance


class Axis(NamedTuple):
    """A length cut into parts, rooms or blocks, which begin at `first` and every `pitch` after."""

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

    def centre(self, cell: int) -> int:
        place = self.first + (cell if self.line else cell + 0.5) * self.step
        return max(0, min(int(place), self.length - 1))

    def cell_at(self, pixel: int) -> int:
        """The cell that holds a pixel, or else the nearest."""
        index = max(0, min(int((pixel + 0.5 - self.first) // self.pitch), self.parts - 1))
        if not self.line:
            return index
        first, stop = self._core(index, self.line / 2)
        return 2 * index + (pixel >= first) + (pixel >= stop)

    def cores(self) -> list[Span]:
        """The part of each room or block that no blurred or straying edge reaches."""
        if self.line:
            gap = self.pitch - self.line
            inset = self.line / 2 + (_play(min(gap, 8 * self.line)) if gap > CLEAR_CELL else 0)
        else:
            inset = _play(self.pitch) if self.pitch > CLEAR_CELL else 0
        return [self._core(index, inset) for index in range(self.parts)]

    def _core(self, index: int, inset: float) -> Span:
        begin = self.first + index * self.pitch
        first = math.ceil(begin + inset - _EXACT)
        stop = math.floor(begin + self.pitch - inset + _EXACT)
        middle = int(begin + self.pitch / 2)
        return max(min(first, middle), 0), min(max(stop, middle + 1), self.length)


Axes: TypeAlias = tuple[Axis, Axis]  # across, and down


def blocks(length: int, count: int) -> Axis:
    return Axis(length, count, 0, length / count)


def is_clear(axes: Axes) -> bool:
    return min(axis.pitch for axis in axes) >= CLEAR_CELL


def have_few_edges(across: Profile, down: Profile) -> bool:
    """Whether there is so little to go by that a grid may fit by chance."""
    return len(across.edges) + len(down.edges) < _FEW_EDGES


def framed(across: Profile, down: Profile) -> Iterator[Axes]:
    """The grids of a framed maze; none if its few edges leave the count of its cells in doubt."""
    axes = _framed_fit(across, down)
    finer, broader = sorted(axis.pitch for axis in axes)
    if all(
        len(profile.edges) >= _FEW_EDGES
        or (finer == broader and _is_as_drawn(profile, axis))
        or _longest_stretch(profile, axis) < _MANY_ROOMS
        or (broader <= _OBLONG * finer and _is_counted(profile, axis))
        for profile, axis in zip((across, down), axes, strict=True)
    ):
        if axes[0].line and not _are_square(*axes):
            # A stray edge can halve the rooms along one axis, so square ones are tried first.
            yield _with_pitch(axes[0], broader), _with_pitch(axes[1], broader)
        yield axes


def _with_pitch(axis: Axis, pitch: float) -> Axis:
    """The same span, in parts of about this size."""
    parts = max(round((span := axis.parts * axis.pitch) / pitch), 1)
    return axis._replace(parts=parts, pitch=span / parts)


def _is_as_drawn(profile: Profile, axis: Axis) -> bool:
    """Whether nothing shows that the picture was rescaled."""
    offs = {_off(edge - axis.first, axis.pitch) for edge in profile.edges}
    return profile.is_sharp and not axis.pitch % 1 and offs <= {axis.line / 2}


def _framed_fit(across: Profile, down: Profile) -> Axes:
    """The coarsest grid that fits exactly or, failing that, after scaling."""
    pixels = blocks(across.length, across.length), blocks(down.length, down.length)
    if across.edges and not down.edges:  # such as a single corridor: take the cells to be square
        first = _framed_fit(across, across)[0]
        blank = across._replace(length=down.length, edges=())
        second = (_lines_of_size if first.line else _blocks_of_size)(blank, first.pitch)
        return (first, second) if _are_square(first, second) else pixels
    if down.edges and not across.edges:
        return _framed_fit(down, across)[::-1]
    exact, loose = _coarsest(across, down, exact=True), _coarsest(across, down, exact=False)
    # Thin walls can happen to fit a fine grid of blocks exactly, at three or more to a room.
    only_fine = loose[0].line and not exact[0].line and loose[0].pitch > 2.5 * exact[0].pitch
    if is_clear(exact) and not only_fine:
        return exact
    finer, broader = sorted(axis.step for axis in loose)
    if loose != exact and finer < _SMALL_CELL and broader > _OBLONG * finer:
        # Small cells that come out oblong were more likely miscounted than stretched.
        return pixels
    if loose != exact and not (_is_counted(across, loose[0]) and _is_counted(down, loose[1])):
        return pixels
    return loose


def _is_counted(profile: Profile, axis: Axis) -> bool:
    """Whether edges come often enough to count the cells, if each may be a pixel out in size."""
    return _longest_stretch(profile, axis) <= max(axis.step / 2, _MANY_ROOMS)


def _longest_stretch(profile: Profile, axis: Axis) -> float:
    """The most rooms or blocks that pass without an edge."""
    ends = pairwise([0, *profile.edges, profile.length])
    return max(stop - first for first, stop in ends) / axis.pitch


def unframed(across: Profile, down: Profile) -> Iterator[Axes]:
    """The grids of a maze that may lack outer walls. With less to go by, cells must be square."""
    lines, bars = (_fit_lines(x, exact=False, open_ended=True) for x in (across, down))
    if lines and bars and _are_square(lines, bars) and all(map(_is_finely_lined, (lines, bars))):
        yield lines, bars
    exact = next(square_blocks(across, down, exact=True), None)
    if not (exact and is_clear(exact)) and not have_few_edges(across, down):
        yield from sorted(
            filter(is_clear, _rivals(square_blocks(across, down, exact=False), lambda x: x[0])),
            key=lambda axes: _misfit(across, axes[0]) + _misfit(down, axes[1]),
        )[:1]
    if exact:
        yield exact


def square_blocks(across: Profile, down: Profile, exact: bool) -> Iterator[Axes]:
    """Every grid of square blocks that fits, the coarsest first. Tiny ones must fit exactly."""
    for count in range(1, across.length // (1 if exact else CLEAR_CELL) + 1):
        first = blocks(across.length, count)
        second = _blocks_of_size(down, first.pitch)
        square = abs(second.parts * first.pitch - down.length) <= _slack(first.pitch, None, exact)
        if square and _holds(across, first, exact) and _holds(down, second, exact):
            yield first, second


def of_size(across: Profile, down: Profile, size: int, open_ended: bool) -> Iterator[Axes]:
    """The grids whose pitch rounds to `size`."""
    found = []
    exact = have_few_edges(across, down)
    are_thin = (3 if open_ended or exact else 1.5) * max(across.line, down.line, 1.5) < size
    if (
        are_thin
        and not (open_ended and exact)
        and not _hides_walls(across, size)
        and not _hides_walls(down, size)
    ):
        found.append(
            (_lines_of_size(across, size, open_ended), _lines_of_size(down, size, open_ended))
        )
    cols, rows = _blocks_of_size(across, size), _blocks_of_size(down, size)
    if _holds(across, cols, exact) and _holds(down, rows, exact):
        found.append((cols, rows))
    leeway = _EXACT if exact else 0.5
    return (axes for axes in found if all(abs(axis.pitch - size) <= leeway for axis in axes))


def _blocks_of_size(profile: Profile, pitch: float) -> Axis:
    return blocks(profile.length, max(round(profile.length / pitch), 1))


def _lines_of_size(profile: Profile, pitch: float, open_ended: bool = False) -> Axis:
    first, span = min(_placings(profile, open_ended), key=lambda placing: _off(placing[1], pitch))
    rooms = max(round(span / pitch), 1)
    return Axis(profile.length, rooms, first, span / rooms, profile.line)


def _coarsest(across: Profile, down: Profile, exact: bool) -> Axes:
    thick = _fit_blocks(across, exact), _fit_blocks(down, exact)
    if not (lines := _fit_lines(across, exact)) or not (bars := _fit_lines(down, exact)):
        return thick
    if exact and max(lines.parts, bars.parts) < _MANY_ROOMS and _BLOCKY * lines.line >= lines.pitch:
        alike = _fit_blocks(across, exact=False), _fit_blocks(down, exact=False)
        if (alike[0].cells, alike[1].cells) == (lines.cells, bars.cells):
            return alike  # read as lines, blocks would gain posts that are not drawn
    coarser = lines.cells + bars.cells < sum(axis.cells for axis in thick)
    stretched = min(lines.parts, bars.parts) >= _MANY_ROOMS
    return (lines, bars) if coarser and (_are_square(lines, bars) or stretched) else thick


def _is_finely_lined(axis: Axis) -> bool:
    return axis.parts >= _MANY_ROOMS and 3 * axis.line < axis.pitch


def _are_square(across: Axis, down: Axis) -> bool:
    return max(across.pitch, down.pitch) < 1.25 * min(across.pitch, down.pitch)


def _fit_blocks(profile: Profile, exact: bool) -> Axis:
    """The fewest equal cells whose sides hold every edge; at worst, a cell a pixel."""
    length = profile.length
    fewest = math.ceil(length / (1.4 * profile.line))  # a wall is at least a cell thick
    axes = (blocks(length, count) for count in range(fewest, length // 2 + 1))
    fitting = _rivals((axis for axis in axes if _holds(profile, axis, exact)), lambda x: x)
    return min(fitting, key=lambda axis: _misfit(profile, axis), default=blocks(length, length))


def _rivals(fitting: Iterator[T], axis_of: Callable[[T], Axis]) -> list[T]:
    """The first fit and those just after it, since slack may let in a count that is too short."""
    found = list(islice(fitting, 3))
    return [fit for fit in found if axis_of(fit).parts <= axis_of(found[0]).parts + 2]


def _holds(profile: Profile, axis: Axis, exact: bool) -> bool:
    slack = _slack(axis.pitch, profile.edges, exact)
    return all(_off(edge, axis.pitch) <= slack for edge in profile.edges)


def _misfit(profile: Profile, axis: Axis) -> float:
    return sum(_off(edge, axis.pitch) for edge in profile.edges) / axis.pitch


def _fit_lines(profile: Profile, exact: bool, open_ended: bool = False) -> Axis | None:
    """The fewest rooms whose lines hold every edge."""
    length, edges, (before, after), line, _ = profile
    inner = [edge for edge in edges if before < edge < length - after]
    placings = _placings(profile, open_ended)
    # A few rooms within a lopsided border are more likely blocks that fit by chance.
    fewest = _MANY_ROOMS if abs(before - after) >= max(line, 2) and not open_ended else 1
    for rooms in range(fewest, length // (line + 1) + 1):
        fitting = []
        for first, span in placings:
            pitch = span / rooms
            slack = _slack(min(pitch - line, 8 * line), edges, exact)
            if rooms < _MANY_ROOMS:
                slack = min(slack, _ROUNDING)
            # The end of a fine line may fall anywhere on another, but a broad one hides no detail.
            least = 0 if _BLOCKY * line < pitch and not exact else line / 2 - slack
            if (
                pitch >= line + 1
                and not _hides_walls(profile, pitch)
                and all(least <= _off(edge - first, pitch) <= line / 2 + slack for edge in inner)
            ):
                misfit = sum(abs(_off(edge - first, pitch) - line / 2) for edge in inner)
                fitting.append((misfit, Axis(length, rooms, first, pitch, line)))
        if fitting:
            return min(fitting, key=lambda fit: fit[0])[1]
    return None


def _hides_walls(profile: Profile, pitch: float) -> bool:
    """Whether a border that is broad enough to hold rooms has edges in it, and so is no border."""
    if not profile.edges:
        return False
    depths = profile.edges[0], profile.length - profile.edges[-1]
    pairs = zip(depths, profile.borders, strict=True)
    return any(border >= pitch and depth < border - profile.line for depth, border in pairs)


def _placings(profile: Profile, open_ended: bool) -> list[tuple[float, float]]:
    """Where the middle of the first line may be, and how far off the last.

    A border that is heavier than the other lines has grown both ways, outward, or inward. One that
    is not drawn lies just outside the picture.
    """
    half = profile.line / 2
    insets = [
        tuple(half + share * (border - profile.line) for border in profile.borders)
        for share in (0.5, 1, 0)
    ]
    if open_ended:
        insets += [(half, -half), (-half, half), (-half, -half), (0, 0)]
    return [(first, profile.length - first - last) for first, last in dict.fromkeys(insets)]


def _off(place: float, pitch: float) -> float:
    """The distance to the nearest multiple of `pitch`."""
    return abs((place + pitch / 2) % pitch - pitch / 2)


def _play(size: float) -> float:
    """How far scaling may have moved the edge of a cell of this size."""
    return min(size / 4, 1 + size / 8)


def _slack(size: float, edges: Sequence[int] | None, exact: bool) -> float:
    if exact or size < 2 or (size < 6 and edges is not None and len(edges) < _FEW_EDGES):
        return _EXACT
    return _play(size) + _EXACT
