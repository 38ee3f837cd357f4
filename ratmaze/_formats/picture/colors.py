"""Tell what each colour of a picture is for: the walls, the floor, a mark on an end, or a route.

The result is a grey picture of dark walls on a light floor, without the marks and routes.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps, ImageStat

from ratmaze._core.outline import has_frame
from ratmaze._formats.picture import pixels
from ratmaze._formats.picture.picture_grid import pixel_grid
from ratmaze._formats.picture.pixels import (
    Box,
    area,
    between,
    components,
    extrema,
    grown,
    perimeter,
)
from ratmaze._formats.picture.tones import FAINT, FRINGE, MIN_CONTRAST, SOFT_EDGE, floor_tone

# A pixel's *chroma* is its largest channel minus its smallest.
_MIN_CHROMA = 48  # a pixel with at least this chroma is coloured
_VIVID_CHROMA = 80
# A pixel that has less than these shares of a colour's brightness and chroma is not of that colour.
# Compression has only spread the colour into it.
_MIN_BRIGHTNESS_SHARE = 0.6
_MIN_CHROMA_SHARE = 0.35
_HUE_TOLERANCE = 15  # how far two shades of one colour may differ, on a wheel of 256 hues
_GREEN = range(50, 125)  # hues, from lime to teal
_MAX_FLAT_COLORS = 8  # a picture with no more colours than this was neither smoothed nor compressed
_MIN_WALL_CONTRAST = 100  # walls that are this much darker than the floor are read by their grey
_NEARLY_BLACK = 80  # a grey below this is wall, even next to a colour
_MIN_FLOOR_SHARE = 0.2  # a light colour that covers this much of the picture is the floor
_MAX_MARK_SHARE = 0.5  # a mark spans at most this much of what is drawn
_SMALL_MARK = 10  # pixels; a mark may be this wide, however small the picture is
_MIN_MARK_FILL = 0.15  # a mark fills at least this much of its box
_MAX_MARK_ASPECT = 6  # a mark is at most this many times as long as it is wide
# The marks of one colour have a total perimeter below this many times the picture's longer side.
_MAX_MARKS_PERIMETER = 16
_SPECK_RATIO = 16  # in a blurred picture, a component this much smaller than the largest is noise
# Walls may have several colours. Each needs more than this share of the main colour's perimeter.
_MIN_WALL_PERIMETER_SHARE = 0.1
_MAX_MARK_COMPONENTS = 200  # the marks of one colour have at most this many components
_OUTLINE_RATIO = 3  # a mark is at least this many times as wide as a line drawn around it


class Mark(NamedTuple):
    """A small spot of strong colour, which may show an end."""

    box: Box
    is_green: bool


class Layers(NamedTuple):
    #: The picture that the layers were taken from.
    source: Image.Image
    #: Dark walls on a light floor, with floor in place of the marks and routes.
    grey: Image.Image
    #: A mask of the coloured pixels that were removed. They hide whatever is under them.
    removed_color: Image.Image | None = None
    marks: tuple[Mark, ...] = ()
    #: A mask of the colour that is too long for a mark. It is floor only if it joins two ends.
    routes: Image.Image | None = None


class Color(NamedTuple):
    mask: Image.Image
    perimeter: int
    #: The connected components of this colour, if all of them are small.
    marks: list[Mark]
    #: Whether it is light and covers much of the picture.
    is_floor: bool
    hue: int

    @property
    def is_mark_color(self) -> bool:
        """Whether it is just one or two marks, and so is not the colour of any wall."""
        return 0 < len(self.marks) <= 2


class _HueGroup(NamedTuple):
    """The pixels of about one hue."""

    hue: int
    mask: Image.Image
    #: The chroma of the most vivid tenth of them.
    chroma: int


def separate(image: Image.Image, light_walls: bool, threshold: int | None) -> Layers:
    """Split a picture into its grey walls, its marks and its routes.

    With a threshold, only the marks are removed, and every other colour counts as its grey.
    """
    source = image
    if light_walls:
        image = ImageOps.invert(image)
    grey = image.convert("L")
    if threshold is not None:
        grey = between(grey, 256 - threshold if light_walls else threshold)
    if image.mode == "L":
        return Layers(source, grey)
    colored = between(_chroma(image), _MIN_CHROMA)
    if not colored.getbbox():
        return Layers(source, grey)
    blurred = image.getcolors(_MAX_FLAT_COLORS) is None
    colors = _colors(image, light_walls, blurred)
    marks = [color for color in colors if color.is_mark_color]
    if threshold is not None or len(marks) == len(colors):
        return _with_colors_removed(source, grey, marks, blurred)
    walls = _wall_colors(colors, _black_walls(grey, colored, blurred))
    # Compression keeps greys sharper than colours, so use the grey if it shows the walls.
    tones = [_quantile_from_top(grey, wall.mask, 0.5) for wall in walls]
    if len(tones) > 1 or any(floor_tone(grey) - tone < _MIN_WALL_CONTRAST for tone in tones):
        grey = _likeness_to_floor(image, grey)
    marks_and_routes = [x for x in colors if not x.is_floor and all(x is not y for y in walls)]
    return _with_colors_removed(source, grey, marks_and_routes, blurred)


def _chroma(image: Image.Image) -> Image.Image:
    most, least = (reduce(pick, image.split()) for pick in (ImageChops.lighter, ImageChops.darker))
    return ImageChops.subtract(most, least)


def _colors(image: Image.Image, inverted: bool, blurred: bool) -> list[Color]:
    """The picture's colours, the commonest first."""
    hues, _, brightness = image.convert("HSV").split()
    grey, chroma = image.convert("L"), _chroma(image)
    light = between(grey, sum(extrema(grey)) / 2)
    plain_floor = area(ImageChops.darker(light, between(chroma, 0, _MIN_CHROMA)))
    min_floor_area = max(
        _MIN_FLOOR_SHARE * grey.width * grey.height, min(plain_floor, _SMALL_MARK**2)
    )
    drawn = pixels.extent(between(grey, 0, extrema(grey)[1] - FAINT))
    found: list[Color] = []
    for hue, mask, peak_chroma in _by_hue(hues, chroma):
        is_floor = area(ImageChops.darker(mask, light)) >= min_floor_area
        # Where two colours blend, the result is either a dull colour of any hue, or a vivid colour
        # of a similar hue.
        hue_tolerance = 128 if peak_chroma < _VIVID_CHROMA else 2 * _HUE_TOLERANCE
        if blurred and _is_fringe(
            mask, [x for x in found if _is_similar_hue(x.hue, hue, hue_tolerance)]
        ):
            continue
        # Compression bleeds a colour into the wall beside it, which stays darker or duller.
        bright = between(
            brightness, _MIN_BRIGHTNESS_SHARE * _quantile_from_top(brightness, mask, 0.5)
        )
        mask = reduce(
            ImageChops.darker, [mask, bright, between(chroma, _MIN_CHROMA_SHARE * peak_chroma)]
        )
        length = perimeter(mask)
        may_be_marks = not is_floor and 0 < length < _MAX_MARKS_PERIMETER * max(mask.size)
        boxes = _small_components(mask, drawn, blurred) if may_be_marks else []
        is_green = ((hue + 128) % 256 if inverted else hue) in _GREEN
        found.append(Color(mask, length, [Mark(box, is_green) for box in boxes], is_floor, hue))
    return found


def _by_hue(hues: Image.Image, chroma: Image.Image) -> Iterator[_HueGroup]:
    """Split the coloured pixels by hue, the commonest hue first."""
    remaining = between(chroma, _MIN_CHROMA)
    while remaining.getbbox():
        counts = hues.histogram(remaining)
        hue = counts.index(max(counts))
        near = [255 if _is_similar_hue(other, hue) else 0 for other in range(256)]
        mask = ImageChops.darker(hues.point(near), remaining)
        peak_chroma = _quantile_from_top(chroma, mask, 0.1)
        # A much higher chroma is another colour, such as a red mark among brown walls.
        mask = ImageChops.darker(mask, between(chroma, 0, peak_chroma + _MIN_CHROMA))
        remaining = ImageChops.subtract(remaining, mask)
        yield _HueGroup(hue, mask, peak_chroma)


def _is_similar_hue(hue: int, other: int, within: int = _HUE_TOLERANCE) -> bool:
    return (other - hue + within) % 256 <= 2 * within


def _quantile_from_top(values: Image.Image, mask: Image.Image, share: float) -> int:
    """The value that `share` of the pixels under a mask reach or exceed."""
    totals = list(accumulate(values.histogram(mask)))
    return bisect_left(totals, (1 - share) * totals[-1])


def _is_fringe(mask: Image.Image, colors: list[Color]) -> bool:
    """Whether a hue is only the blurred edge of the commoner colours."""
    box = pixels.extent(mask).grown(FRINGE)
    beyond_fringes = mask.crop(box)
    for color in colors:
        if not color.is_floor:
            beyond_fringes = ImageChops.subtract(
                beyond_fringes, grown(color.mask.crop(box), FRINGE)
            )
    return 4 * area(beyond_fringes) < area(mask)


def _small_components(mask: Image.Image, drawn: Box, blurred: bool) -> list[Box]:
    """The boxes of the marks of one colour, or none if any component is too long for a mark."""
    pieces = components(mask)
    largest = max(piece.area for piece in pieces)
    boxes = [piece.box for piece in pieces if not blurred or _SPECK_RATIO * piece.area > largest]
    merged: list[Box] = []
    for box in boxes if len(boxes) <= _MAX_MARK_COMPONENTS else ():
        # Merge boxes that are close: a wall may cut a mark in pieces, and a word has a piece for
        # each letter.
        near = [x for x in merged if 2 * box.gap(x) < max(*box.size, *x.size)]
        merged = [x for x in merged if x not in near] + [Box.around([box, *near])]
    longest = max(_MAX_MARK_SHARE * max(drawn.size), _SMALL_MARK)
    small = all(max(box.size) <= min(longest, _MAX_MARK_ASPECT * min(box.size)) for box in merged)
    solid = area(mask) >= _MIN_MARK_FILL * sum(math.prod(box.size) for box in merged)
    return merged if small and solid else []


def _wall_colors(colors: list[Color], black: Image.Image) -> list[Color]:
    """The colours of the walls. Walls have a longer outline than any route between them."""
    not_marks = [color for color in colors if not color.is_mark_color]
    candidates = [color for color in not_marks if not color.is_floor]
    if not candidates and not black.getbbox():
        candidates = not_marks
    if not candidates:
        return []
    longest = max(candidates, key=lambda color: color.perimeter)
    box = pixels.extent(longest.mask)
    if not black.getbbox():
        marks = [mark.box for color in colors for mark in color.marks]
        if len(not_marks) == 1 and _is_route_between_marks(longest, marks):
            return []
        significant = [
            color
            for color in candidates
            if _MIN_WALL_PERIMETER_SHARE * longest.perimeter < color.perimeter
        ]
        return candidates if len(significant) > 2 else [longest]
    # Beside black walls, a colour is the walls only if the black is a caption or some lettering.
    black_among_color = 0
    if min(box.size) > 2 * FRINGE:
        black_among_color = perimeter(black.crop(box.grown(-FRINGE)))
    is_winding = perimeter(grown(longest.mask, FRINGE)) > 3 * sum(box.size)
    is_longer_than_black = longest.perimeter > max(
        perimeter(black), black_among_color / _MIN_WALL_PERIMETER_SHARE
    )
    return [longest] if is_winding and is_longer_than_black else []


def _is_route_between_marks(color: Color, marks: list[Box]) -> bool:
    """Whether a colour is one stroke from mark to mark, rather than a frame around one of them."""
    box = pixels.extent(color.mask)
    if len(marks) != 2 or not all(color.mask.crop(x.grown(FRINGE)).getbbox() for x in marks):
        return False
    framed = has_frame(pixel_grid(color.mask.crop(box)).walls)
    if framed and any(map(box.grown(-1).contains, marks)):
        return False
    return len(components(pixels.joined_diagonally(color.mask))) == 1


def _black_walls(grey: Image.Image, colored: Image.Image, blurred: bool) -> Image.Image:
    """The dark pixels that have no colour, and are not just the fringe of one."""
    lightest = extrema(grey)[1]
    without_color, without_fringe = grey.copy(), grey.copy()
    without_color.paste(lightest, mask=colored)
    without_fringe.paste(lightest, mask=grown(colored, FRINGE))
    darkest = extrema(without_fringe)[0]
    stands_out = lightest - darkest >= MIN_CONTRAST * (2 if blurred else 1)
    limit = (darkest + lightest) / 2 if stands_out else _NEARLY_BLACK
    return between(without_color, 0, limit)


def _likeness_to_floor(image: Image.Image, grey: Image.Image) -> Image.Image:
    """A grey in which walls of any colour are dark, even those as light as yellow."""
    tone = floor_tone(grey)
    floor = tuple(map(int, ImageStat.Stat(image, between(grey, tone, tone + 1)).median))
    unlike = ImageChops.difference(image, Image.new("RGB", image.size, floor))
    return ImageChops.invert(reduce(ImageChops.lighter, unlike.split()))


def _with_colors_removed(
    source: Image.Image, grey: Image.Image, colors: list[Color], blurred: bool
) -> Layers:
    if not colors:
        return Layers(source, grey)
    colored = Image.new("L", grey.size)
    routes = Image.new("L", grey.size)
    marks = [mark for color in colors for mark in color.marks]
    for color in colors:
        colored.paste(255, mask=color.mask)
        if not color.marks:
            routes.paste(255, mask=color.mask)
    if len(marks) == 3:  # a short route is small too, but it touches both of the marks
        marks = [x for x in marks if any(x.box.gap(y.box) > FRINGE for y in marks)] or marks
    grey = _with_floor_over(grey, colored, marks, blurred)
    return Layers(source, grey, colored, tuple(marks), routes if routes.getbbox() else None)


def _with_floor_over(
    grey: Image.Image, colored: Image.Image, marks: list[Mark], blurred: bool
) -> Image.Image:
    """Put floor in place of the coloured pixels, their fringe, and a line around each mark."""
    fringe = grown(colored, FRINGE)
    grey = grey.copy()
    # Make the coloured pixels black first, so that a light colour is not taken for the floor's
    # grey. If that leaves only black, use white for the floor.
    grey.paste(0, mask=colored)
    floor = floor_tone(grey) or 255
    grey.paste(floor, mask=colored)
    # JPEG artefacts beside colour can be darker than any wall. So take the walls' grey from further
    # away, unless there are no walls there.
    darkest = extrema(grey)[0]
    darkest_far_away = extrema(ImageChops.lighter(grey, fringe))[0]
    if 3 * (floor - darkest_far_away) > floor - darkest:
        darkest = darkest_far_away
    dark = between(grey, 0, (darkest + 2 * floor) / 3)
    # A thin wall that was scaled down is faint, and must be kept. More than one pixel away from a
    # colour, the fringe is fainter than such a wall, so the two can be told apart.
    faint = between(grey, 0, floor - (floor - darkest) * SOFT_EDGE / 255)
    dark = ImageChops.lighter(dark, ImageChops.subtract(faint, grown(colored, 1)))
    grey.paste(floor, mask=ImageChops.subtract(fringe, dark))
    if blurred:
        solid = between(grey, 0, darkest + FAINT)
        grey.paste(floor, mask=_specks(dark, ImageChops.subtract(fringe, solid)))
    for mark in marks:
        reach = max(mark.box.size) // _OUTLINE_RATIO + FRINGE
        near = mark.box.grown(reach).clipped(pixels.whole(grey))
        grey.paste(floor, near, _outline(dark.crop(near), mark.box, near))
    return grey.point([max(tone, darkest) for tone in range(256)])


def _outline(dark: Image.Image, mark: Box, near: Box) -> Image.Image:
    """A mask of the line around a mark, if that line stays within the box `near`."""
    for component in components(pixels.joined_diagonally(dark)):
        box = component.box.uncropped(near)
        if box.contains(mark.grown(1)) and near.grown(-1).contains(box):
            line = pixels.mask_from_components([component], dark.size)
            if len(components(ImageChops.invert(line))) > 1:  # an open line is a wall
                return line
    return Image.new("L", dark.size)


def _specks(dark: Image.Image, fringe: Image.Image) -> Image.Image:
    """The dark components that lie entirely in a fringe. A wall would continue beyond it."""
    inner = pixels.rows_of(pixels.joined_diagonally(fringe))
    near = components(pixels.joined_diagonally(ImageChops.darker(dark, grown(fringe, 1))))
    specks = pixels.mask_from_components(
        (x for x in near if x.count_in(inner) == x.area), dark.size
    )
    return ImageChops.darker(specks, fringe)
