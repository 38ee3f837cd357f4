"""Whole-image operations on grey images and masks. A mask is a grey image of only 0 and 255.

`grown`, `shrunk` and `closed` are the dilation, erosion and closing of mathematical morphology.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageChops

from ratmaze._core.grid import split

Pixel: TypeAlias = tuple[int, int]  # the row and column of a pixel, or of a cell
Run: TypeAlias = tuple[int, int, int]  # a row, its first column, and the column past its last
Combine: TypeAlias = Callable[[Image.Image, Image.Image], Image.Image]

_SAMPLED_ROWS = 150
_RUN = re.compile(b"\xff\xff*")  # a literal first byte lets the search skip blank stretches quickly


class Box(NamedTuple):
    """A rectangle, in Pillow's order. The right and the bottom are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, boxes: Iterable[tuple[int, int, int, int]]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @classmethod
    def at(cls, pixel: Pixel) -> "Box":
        return cls(pixel[1], pixel[0], pixel[1] + 1, pixel[0] + 1)

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    @property
    def center(self) -> Pixel:
        return (self.top + self.bottom - 1) // 2, (self.left + self.right - 1) // 2

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def clipped(self, outer: "Box") -> "Box":
        return Box(*map(max, self[:2], outer[:2]), *map(min, self[2:], outer[2:]))

    def uncropped(self, outer: "Box") -> "Box":
        """This box of a cropped picture, in the pixels of the picture that it was cropped from."""
        left, top = outer[:2]
        return Box(self.left + left, self.top + top, self.right + left, self.bottom + top)

    def relative_to(self, outer: "Box") -> "Box":
        """This box in the pixels of a crop to `outer`, which undoes `uncropped`."""
        left, top = outer.left, outer.top
        return Box(self.left - left, self.top - top, self.right - left, self.bottom - top)

    def contains(self, other: "Box") -> bool:
        return other.clipped(self) == other

    def sides(self) -> list["Box"]:
        """The top and bottom rows, and the left and right columns."""
        return [
            self._replace(bottom=self.top + 1),
            self._replace(top=self.bottom - 1),
            self._replace(right=self.left + 1),
            self._replace(left=self.right - 1),
        ]

    def gap(self, other: "Box") -> int:
        """The pixels between two boxes: 0 if they touch, and less if they overlap."""
        across = max(self.left - other.right, other.left - self.right)
        return max(across, self.top - other.bottom, other.top - self.bottom)


class Component(NamedTuple):
    """A connected component of a mask: pixels that are joined side to side."""

    runs: list[Run]

    @property
    def area(self) -> int:
        return sum(stop - first for _, first, stop in self.runs)

    @property
    def box(self) -> Box:
        return Box.around((first, row, stop, row + 1) for row, first, stop in self.runs)

    def pixels(self) -> list[Pixel]:
        return [(row, col) for row, first, stop in self.runs for col in range(first, stop)]

    def overlaps(self, box: Box) -> bool:
        return any(
            box.top <= row < box.bottom and first < box.right and box.left < stop
            for row, first, stop in self.runs
        )

    def count_in(self, mask_rows: list[bytes]) -> int:
        return sum(mask_rows[row].count(255, first, stop) for row, first, stop in self.runs)

    def nearest(self, pixel: Pixel) -> Pixel:
        to_row, to_col = pixel
        closest = ((row, max(first, min(to_col, stop - 1))) for row, first, stop in self.runs)
        return min(closest, key=lambda near: (near[0] - to_row) ** 2 + (near[1] - to_col) ** 2)


def components(mask: Image.Image) -> list[Component]:
    """The connected components of a mask, in reading order, by union-find over its runs."""
    runs: list[Run] = []
    parents: list[int] = []

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    above = 0  # the index of the first run in the previous row that may touch the current run
    for row, pixels in enumerate(rows_of(mask)):
        row_begins = len(runs)
        for match in _RUN.finditer(pixels):
            first, stop = match.span()
            parents.append(own_root := len(runs))
            runs.append((row, first, stop))
            while above < row_begins and runs[above][1] < stop:
                if runs[above][2] > first:
                    parents[own_root] = root(above)
                    own_root = parents[own_root]
                if runs[above][2] > stop:
                    break  # it may touch the next run of this row too
                above += 1
        above = row_begins
    found: dict[int, list[Run]] = {}
    for index, run in enumerate(runs):
        found.setdefault(root(index), []).append(run)
    return list(map(Component, found.values()))


def mask_from_components(parts: Iterable[Component], size: tuple[int, int]) -> Image.Image:
    width, height = size
    pixels = bytearray(width * height)
    for row, first, stop in (run for part in parts for run in part.runs):
        pixels[row * width + first : row * width + stop] = b"\xff" * (stop - first)
    return Image.frombytes("L", size, bytes(pixels))


def rows_of(grey: Image.Image) -> list[bytes]:
    return split(grey.tobytes(), grey.width)


def sampled_rows(grey: Image.Image) -> list[bytes]:
    """A sample of the rows. The stride is odd, so that it includes both rooms and walls."""
    return rows_of(grey)[:: grey.height // _SAMPLED_ROWS | 1]


def bits_of(mask: Image.Image) -> tuple[int, int]:
    """A mask as one integer with one bit for each pixel, and the number of bits in a row."""
    packed = mask.convert("1", dither=Image.Dither.NONE).tobytes()
    return int.from_bytes(packed), 8 * len(packed) // mask.height


def mask_from_bits(bits: int, size: tuple[int, int]) -> Image.Image:
    return Image.frombytes("1", size, bits.to_bytes((size[0] + 7) // 8 * size[1])).convert("L")


def joined_diagonally(mask: Image.Image) -> Image.Image:
    """The mask made one pixel wider, so that diagonal neighbors are joined side to side."""
    return ImageChops.lighter(mask, mask.crop((-1, 0, mask.width - 1, mask.height)))


def whole(image: Image.Image) -> Box:
    return Box(0, 0, *image.size)


def extent(mask: Image.Image) -> Box:
    """The box around the pixels that are not 0, or the whole image if there are none."""
    return Box(*mask.getbbox() or whole(mask))


def placed(part: Image.Image, box: Box, size: tuple[int, int]) -> Image.Image:
    """Undo a crop: an image of `size` with `part` at `box`, and 0 everywhere else."""
    return part.crop((-box.left, -box.top, size[0] - box.left, size[1] - box.top))


def sides(image: Image.Image) -> list[Image.Image]:
    """The top and bottom rows, and the left and right columns."""
    return list(map(image.crop, whole(image).sides()))


def extrema(grey: Image.Image) -> tuple[int, int]:
    return grey.getextrema()  # type: ignore[return-value]


def between(grey: Image.Image, first: float, stop: float = 256) -> Image.Image:
    """A mask of the pixels whose value is at least `first`, and less than `stop`."""
    return grey.point([255 if first <= value < stop else 0 for value in range(256)])


def area(mask: Image.Image) -> int:
    return mask.tobytes().count(255)


def transposed(image: Image.Image) -> Image.Image:
    return image.transpose(Image.Transpose.TRANSPOSE)


def grown(grey: Image.Image, radius: int) -> Image.Image:
    """Dilation: the maximum within `radius` of each pixel. Pillow's own filter is far slower."""
    box = Box(*grey.getbbox() or (0, 0, 1, 1)).grown(radius)
    part, (width, height) = grey.crop(box), box.size
    for across, down in [(1, 0), (0, 1)] * radius:
        before = part.crop((-across, -down, width - across, height - down))
        after = part.crop((across, down, width + across, height + down))
        part = ImageChops.lighter(part, ImageChops.lighter(before, after))
    return placed(part, box, grey.size)


def shrunk(grey: Image.Image, radius: int) -> Image.Image:
    """Erosion: the minimum within `radius` of each pixel."""
    return ImageChops.invert(grown(ImageChops.invert(grey), radius))


def closed(mask: Image.Image) -> Image.Image:
    """The mask with its gaps of one or two pixels filled: a morphological closing."""
    padded = mask.crop(whole(mask).grown(1))
    return shrunk(grown(padded, 1), 1).crop(whole(padded).grown(-1))


def perimeter(mask: Image.Image) -> int:
    """The length of the line between a mask's pixels and the others."""
    shifted = (ImageChops.offset(mask, *shift) for shift in [(1, 0), (0, 1)])
    return sum(area(ImageChops.difference(mask, other)) for other in shifted)
