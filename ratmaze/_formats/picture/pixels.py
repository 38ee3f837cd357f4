"""Whole-image operations on greys and masks. A mask is a grey image of only 0 and 255."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageChops, ImageDraw

from ratmaze._core.grid import split

Pixel: TypeAlias = tuple[int, int]  # row and column
Run: TypeAlias = tuple[int, int, int]  # a row, its first column, and the column past its last
Combine: TypeAlias = Callable[[Image.Image, Image.Image], Image.Image]

_LEAST_BAND = 8  # rows; it does not pay to skip fewer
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
    def centre(self) -> Pixel:
        return (self.top + self.bottom - 1) // 2, (self.left + self.right - 1) // 2

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def clipped(self, outer: "Box") -> "Box":
        return Box(*map(max, self[:2], outer[:2]), *map(min, self[2:], outer[2:]))

    def within(self, outer: "Box") -> "Box":
        """This box of a cropped picture, in the pixels of the picture that it was cropped from."""
        left, top = outer[:2]
        return Box(self.left + left, self.top + top, self.right + left, self.bottom + top)

    def gap(self, other: "Box") -> int:
        """The pixels between two boxes: 0 if they touch, and less if they overlap."""
        across = max(self.left - other.right, other.left - self.right)
        return max(across, self.top - other.bottom, other.top - self.bottom)


class Bands(NamedTuple):
    """Some bands of a picture, which can be worked on as one smaller picture."""

    boxes: list[Box]

    @property
    def height(self) -> int:
        return sum(band.size[1] for band in self.boxes)

    def of(self, image: Image.Image) -> Image.Image:
        pixels = b"".join(image.crop(band).tobytes() for band in self.boxes)
        return Image.frombytes(image.mode, (image.width, self.height), pixels)

    def restored(self, part: Image.Image, image: Image.Image) -> Image.Image:
        """A copy of the whole picture, with the smaller one back in its bands."""
        image = image.copy()
        for band, packed in self._packed():
            image.paste(part.crop(packed), band)
        return image

    def place_of(self, box: Box) -> Box:
        """Where a box of the smaller picture lies in the whole one."""
        shift = next(band.top - x.top for band, x in self._packed() if box.top < x.bottom)
        return box._replace(top=box.top + shift, bottom=box.bottom + shift)

    def _packed(self) -> Iterator[tuple[Box, Box]]:
        top = 0
        for band in self.boxes:
            yield band, band._replace(top=top, bottom=(top := top + band.size[1]))


class Patch(NamedTuple):
    """Pixels of a mask that are joined side to side."""

    runs: list[Run]

    @property
    def area(self) -> int:
        return sum(stop - first for _, first, stop in self.runs)

    @property
    def box(self) -> Box:
        return Box.around((first, row, stop, row + 1) for row, first, stop in self.runs)

    def mask(self, size: tuple[int, int]) -> Image.Image:
        width, height = size
        pixels = bytearray(width * height)
        for row, first, stop in self.runs:
            pixels[row * width + first : row * width + stop] = b"\xff" * (stop - first)
        return Image.frombytes("L", size, bytes(pixels))

    def lies_within(self, mask_rows: list[bytes]) -> bool:
        return all(0 not in mask_rows[row][first:stop] for row, first, stop in self.runs)

    def nearest(self, pixel: Pixel) -> Pixel:
        to_row, to_col = pixel
        closest = ((row, max(first, min(to_col, stop - 1))) for row, first, stop in self.runs)
        return min(closest, key=lambda near: (near[0] - to_row) ** 2 + (near[1] - to_col) ** 2)


def patches(mask: Image.Image) -> list[Patch]:
    """The connected components of a mask, in reading order, by union-find over its runs."""
    runs: list[Run] = []
    parents: list[int] = []

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    above = 0
    for row, pixels in enumerate(rows_of(mask)):
        row_begins = len(runs)
        for match in _RUN.finditer(pixels):
            first, stop = match.span()
            parents.append(own := len(runs))
            runs.append((row, first, stop))
            while above < row_begins and runs[above][1] < stop:
                if runs[above][2] > first:
                    parents[own] = root(above)
                    own = parents[own]
                if runs[above][2] > stop:
                    break  # it may touch the next run of this row too
                above += 1
        above = row_begins
    found: dict[int, Patch] = {}
    for index, run in enumerate(runs):
        if (key := root(index)) not in found:
            found[key] = Patch([])
        found[key].runs.append(run)
    return list(found.values())


def rows_of(grey: Image.Image) -> list[bytes]:
    return split(grey.tobytes(), grey.width)


def joined_diagonally(mask: Image.Image) -> Image.Image:
    """A pixel wider, so that pixels which met only at a corner meet side to side."""
    return ImageChops.lighter(mask, mask.crop((-1, 0, mask.width - 1, mask.height)))


def whole(image: Image.Image) -> Box:
    return Box(0, 0, *image.size)


def only_within(grey: Image.Image, box: Box) -> Image.Image:
    """A copy that is 0 outside the box."""
    return grey.crop(box).crop(whole(grey).within(Box(-box.left, -box.top, 0, 0)))


def sides(image: Image.Image) -> list[Image.Image]:
    """The top and bottom rows, and the left and right columns."""
    right, bottom = image.size
    rows = [(0, 0, right, 1), (0, bottom - 1, right, bottom)]
    return list(map(image.crop, [*rows, (0, 0, 1, bottom), (right - 1, 0, right, bottom)]))


def extrema(grey: Image.Image) -> tuple[int, int]:
    return grey.getextrema()  # type: ignore[return-value]


def between(grey: Image.Image, least: float, stop: float = 256) -> Image.Image:
    """A mask of the pixels whose value is at least `least`, and less than `stop`."""
    return grey.point([255 * (least <= value < stop) for value in range(256)])


def area(mask: Image.Image) -> int:
    return mask.tobytes().count(255)


def transposed(image: Image.Image) -> Image.Image:
    return image.transpose(Image.Transpose.TRANSPOSE)


def bands(grey: Image.Image, margin: int) -> list[Box]:
    """The stretches of rows that are not blank, with a margin. Those that would meet are one."""
    blank = bytes(grey.width)
    used = bytes(row != blank for row in rows_of(grey))
    found = re.finditer(rb"\x01+(?:\x00{1,%d}\x01+)*" % max(2 * margin, 1), used)
    return [
        Box(0, x.start(), grey.width, x.end()).grown(margin).clipped(whole(grey)) for x in found
    ]


def grown(grey: Image.Image, radius: int) -> Image.Image:
    """The greatest value within `radius` of each pixel. Pillow's own filter is far slower."""
    result = Image.new("L", grey.size)
    for box in bands(grey, max(radius, _LEAST_BAND)):
        band, (width, height) = grey.crop(box), box.size
        for across, down in [(1, 0), (0, 1)] * radius:
            before = band.crop((-across, -down, width - across, height - down))
            after = band.crop((across, down, width + across, height + down))
            band = ImageChops.lighter(band, ImageChops.lighter(before, after))
        result.paste(band, box)
    return result


def shrunk(grey: Image.Image, radius: int) -> Image.Image:
    """The least value within `radius` of each pixel."""
    return ImageChops.invert(grown(ImageChops.invert(grey), radius))


def perimeter(mask: Image.Image) -> int:
    """The length of the line between a mask's pixels and the others."""
    shifted = (ImageChops.offset(mask, *shift) for shift in [(1, 0), (0, 1)])
    return sum(area(ImageChops.difference(mask, other)) for other in shifted)


def filled_hull(mask: Image.Image) -> Image.Image:
    corners, hull = _hull(mask), mask.copy()
    if len(corners) > 2:
        ImageDraw.Draw(hull).polygon(corners, 255)
    return hull


def _hull(mask: Image.Image) -> list[tuple[int, int]]:
    """The corners of the convex hull, as Pillow's points, by Andrew's monotone chain."""
    rows = [(y, row) for y, row in enumerate(rows_of(mask)) if 255 in row]
    right = _chain((row.rfind(255), y) for y, row in rows)
    return right + _chain((row.find(255), y) for y, row in reversed(rows))


def _chain(points: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    kept: list[tuple[int, int]] = []
    for x, y in points:
        while len(kept) > 1:
            (x0, y0), (x1, y1) = kept[-2:]
            if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                break
            kept.pop()
        kept.append((x, y))
    return kept
