"""Move a path of pixels to the middle of its corridors, without taking it through a wall.

A pixel's *clearance* is its distance from the nearest wall, so the disc of that radius round it is
all floor. Points of the path climb to where the clearance is greatest, and two of them are joined
only if the line between lies within such a disc, as in the elastic bands of Quinlan and Khatib.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageChops

from ratmaze._formats.picture.pixels import Box, Pixel, bits_of, mask_of, whole

_ROUND = 0.85  # clearance is measured in octagons, which hold a disc of this share of their radius
_MOST_CLEARANCE = 127
_MOST_DETOURS = 3
_SMOOTHING_PASSES = 2
_KEPT_CLEARANCE = 0.9


class Corridors:
    """The clearance of each pixel of a maze, up to a tenth of its size."""

    def __init__(self, floor: Image.Image) -> None:
        self._most = min(max(min(floor.size) // 10, 2), _MOST_CLEARANCE)
        self._box = whole(floor)
        framed = floor.crop(self._box.grown(1))
        self._width = width = framed.width
        self._clearance = _clearance(framed, self._most).tobytes()
        self._steps = (1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width)

    def clearance(self, pixel: Pixel) -> int:
        return self._clearance[(pixel[0] + 1) * self._width + pixel[1] + 1]

    def centered(self, path: Sequence[Pixel]) -> list[Pixel]:
        """A line from the path's first pixel to its last."""
        stops = [*range(0, len(path) - 1, 2 * self._most), len(path) - 1]
        line = [path[0], self._climb(path[0])]
        for first, last in pairwise(stops):
            self._follow(path, first, last, self._climb(path[last]), line)
        return self._smoothed(self._pruned([*line, path[-1]]))

    def _follow(
        self, path: Sequence[Pixel], first: int, last: int, top: Pixel, line: list[Pixel]
    ) -> None:
        """Extend the line, from above ``path[first]``, to `top` above ``path[last]``."""
        if self._joined(line[-1], top):
            line.append(top)
        elif last - first > 1:
            middle = (first + last) // 2
            self._follow(path, first, middle, self._climb(path[middle]), line)
            self._follow(path, middle, last, top, line)
        else:
            line += self._bridge(line[-1], top, _MOST_DETOURS) or [path[first], path[last], top]

    def _bridge(self, source: Pixel, target: Pixel, detours: int) -> list[Pixel] | None:
        """The points after `source` on a way over the high ground, such as round a wall's tip."""
        if self._joined(source, target):
            return [target]
        row, col = (source[0] + target[0]) // 2, (source[1] + target[1]) // 2
        down, right = (target[1] - source[1]) // 2, (source[0] - target[0]) // 2
        # Where the tip stands between the two, the high ground lies to one side.
        for middle in (row, col), (row + down, col + right), (row - down, col - right):
            if detours and self._box.gap(Box.at(middle)) < 0 and self.clearance(middle):
                middle = middle if (top := self._climb(middle)) in (source, target) else top
                before = self._bridge(source, middle, detours - 1)
                if before and (after := self._bridge(middle, target, detours - 1)):
                    return before + after
        return None

    def _climb(self, pixel: Pixel) -> Pixel:
        clearance, steps = self._clearance, self._steps
        here = (pixel[0] + 1) * self._width + pixel[1] + 1
        while True:
            height = clearance[here]
            # From a wall's very edge, a diagonal step could slip through a slanting line.
            for step in steps if height > 1 else steps[:4]:
                if clearance[here + step] > height:
                    here += step
                    break
            else:
                row, col = divmod(here, self._width)
                return row - 1, col - 1

    def _joined(self, first: Pixel, second: Pixel) -> bool:
        radius = max(self.clearance(first), self.clearance(second))
        return math.dist(first, second) <= max(_ROUND * radius, 1)

    def _pruned(self, line: list[Pixel]) -> list[Pixel]:
        """Without the points that only turn back, or add nothing."""
        kept = line[:1]
        for point in line[1:]:
            while len(kept) > 1 and self._joined(kept[-2], point):
                kept.pop()
            kept.append(point)
        return kept

    def _smoothed(self, line: list[Pixel]) -> list[Pixel]:
        """With each point drawn toward its neighbours, where that costs it little clearance."""
        least = [_KEPT_CLEARANCE * self.clearance(point) for point in line]
        for index in [*range(1, len(line) - 1)] * _SMOOTHING_PASSES:
            before, here, after = line[index - 1 : index + 2]
            row, col = (round((before[i] + 2 * here[i] + after[i]) / 4) for i in (0, 1))
            moved = row, col
            roomy = moved != here and self.clearance(moved) >= least[index]
            if roomy and self._joined(before, moved) and self._joined(moved, after):
                line[index] = moved
        return line


def _clearance(floor: Image.Image, most: int) -> Image.Image:
    """How many times each pixel survives erosion, by a cross and a square in turn.

    The picture is one integer of a bit a pixel. Each erosion lies within the one before, so bit b
    of a pixel's count is the parity of the erosions at the multiples of 2**b that it survives.
    """
    left, row = bits_of(floor)
    planes = [0] * most.bit_length()
    for count in range(1, most + 1):
        for bit in range((count & -count).bit_length()):
            planes[bit] ^= left
        across = left & left << 1 & left >> 1
        upright = left if count % 2 else across
        left = across & upright << row & upright >> row
    total = Image.new("L", floor.size)
    for bit, plane in enumerate(planes):
        total = ImageChops.add(total, mask_of(plane, floor.size).point([0] * 255 + [1 << bit]))
    return total
