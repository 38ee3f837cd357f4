"""Tell what each colour of a picture is for: the walls, the floor, a mark on an end, or a route.

The result is a grey picture of dark walls on a light floor, with the marks and routes lifted off.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator
from functools import reduce
from itertools import accumulate

from PIL import Image, ImageChops, ImageOps, ImageStat

from ratmaze._formats.picture.cropping import is_framed
from ratmaze._formats.picture.paint import Color, Layers, Mark, lifted
from ratmaze._formats.picture.pixels import (
    Bands,
    Box,
    area,
    bands,
    between,
    extrema,
    grown,
    joined_diagonally,
    patches,
    perimeter,
    whole,
)
from ratmaze._formats.picture.tones import FRINGE, LEAST_CONTRAST, floor_tone

_STRONG = 48  # the least difference between two channels of a pixel that has a colour
_STRONG_IF_BLURRED = 80  # where colours run together, they make weaker ones of their own
_BLED_BRIGHTNESS, _BLED_CHROMA = 0.6, 0.35  # shares of a colour's own, below which it has only bled
_SAME_HUE = 15  # how far two shades of one colour may differ, on a wheel of 256 hues
_GREEN = range(50, 125)  # hues, from lime to teal
_FLAT_COLORS = 8  # a picture with no more colours than this was neither smoothed nor compressed
_DARK_ENOUGH = 100  # walls this much darker than the floor are read by their grey
_NEARLY_BLACK = 80  # a grey below this is wall, however close to a colour it lies
_FLOOR_SHARE = 0.2  # a light colour that covers this much of the picture is the floor's own
_MARK_SHARE = 0.5  # a mark spans at most this much of the picture
_DOT = 10  # pixels; a mark may be this wide, however small the picture
_MARK_FILL = 0.15  # a mark fills at least this much of its box
_MARKS_PERIMETER = 16  # a colour with a longer outline, in sides of the picture, is not marks
_NEGLIGIBLE = 0.1  # an outline this much shorter than the walls' is not that of more walls
_FEW_ROWS = 0.5  # colour in no more than this share of the rows is read from those rows alone
_MOST_PIECES = 200  # more pieces than this are not compared in pairs


def separate(image: Image.Image, light_walls: bool, threshold: int | None) -> Layers:
    """With a threshold, only marks are lifted off, and every other colour counts as its grey."""
    if light_walls:
        image = ImageOps.invert(image)
    grey = image.convert("L")
    if threshold is not None:
        grey = between(grey, 256 - threshold if light_walls else threshold)
    if image.mode == "L" or not (strong := between(_chroma(image), _STRONG)).getbbox():
        return Layers(grey)
    blurred = image.getcolors(_FLAT_COLORS) is None
    if threshold is None and (layers := _marks_alone(image, grey, strong, light_walls, blurred)):
        return layers
    colors = _colors(image, light_walls, blurred)
    if threshold is not None:
        return lifted(grey, [x for x in colors if 0 < len(x.marks) <= 2], blurred)
    walls = _wall_colors(colors, _black_walls(grey, strong, blurred))
    # Compression keeps greys sharper than colours, so the grey is kept wherever it will do.
    tones = [_strongest(grey, wall.mask, 0.5) for wall in walls]
    if len(tones) > 1 or any(floor_tone(grey) - tone < _DARK_ENOUGH for tone in tones):
        grey = _likeness_to_floor(image, grey)
    paint = [x for x in colors if not x.is_broad and all(x is not y for y in walls)]
    return lifted(
        grey, paint, blurred, _blends(image, paint) if len(paint) == len(colors) else None
    )


def _marks_alone(
    image: Image.Image, grey: Image.Image, strong: Image.Image, inverted: bool, blurred: bool
) -> Layers | None:
    """Most pictures have no colour but their marks, so only the rows near those need the work."""
    spots = [Box(*strong.crop(band).getbbox() or band) for band in bands(strong, FRINGE)]
    near = Bands(bands(strong, max(max(spot.size) for spot in spots) + 4 * FRINGE))
    if near.height > _FEW_ROWS * image.height or extrema(part := near.of(grey)) != extrema(grey):
        return None
    colors = _colors(near.of(image), inverted, blurred)
    if not all(0 < len(color.marks) <= 2 for color in colors):
        return None
    layers = lifted(part, colors, blurred, _blends(near.of(image), colors))
    assert layers.painted
    return layers._replace(
        grey=near.restored(layers.grey, grey),
        painted=near.restored(layers.painted, Image.new("L", grey.size)),
        marks=tuple(mark._replace(box=near.place_of(mark.box)) for mark in layers.marks),
    )


def _blends(image: Image.Image, paint: list[Color]) -> Image.Image | None:
    """Where two paints meet, they blend into hues of their own, which are no marks or routes."""
    chroma, black = _chroma(image), between(image.convert("L"), 0, _NEARLY_BLACK)
    if not ImageChops.subtract(black, between(chroma, _STRONG)).getbbox():
        return None  # paint may bleed into pale walls, and make them look like a blend
    near = grown(reduce(ImageChops.lighter, (color.mask for color in paint)), 2 * FRINGE)
    return ImageChops.darker(between(chroma, _STRONG_IF_BLURRED), near)


def _chroma(image: Image.Image) -> Image.Image:
    red, green, blue = image.split()
    least = ImageChops.darker(ImageChops.darker(red, green), blue)
    return ImageChops.subtract(_brightest_channel(image), least)


def _brightest_channel(image: Image.Image) -> Image.Image:
    red, green, blue = image.split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue)


def _colors(image: Image.Image, inverted: bool, blurred: bool) -> list[Color]:
    """The picture's colours, the commonest first."""
    hues, _, brightness = image.convert("HSV").split()
    grey, chroma = image.convert("L"), _chroma(image)
    light = between(grey, sum(extrema(grey)) / 2)
    plain_floor = area(ImageChops.darker(light, between(chroma, 0, _STRONG)))
    least_floor = max(_FLOOR_SHARE * grey.width * grey.height, min(plain_floor, _DOT**2))
    found: list[Color] = []
    for hue, mask, strength in _by_hue(hues, chroma):
        is_broad = area(ImageChops.darker(mask, light)) >= least_floor
        if blurred and found and (strength < _STRONG_IF_BLURRED or _is_fringe(mask, found)):
            continue
        # Compression bleeds a colour into the wall beside it, which stays darker or duller.
        bright = between(brightness, _BLED_BRIGHTNESS * _strongest(brightness, mask, 0.5))
        mask = reduce(ImageChops.darker, [mask, bright, between(chroma, _BLED_CHROMA * strength)])
        length = perimeter(mask)
        boxes = (
            _small_patches(mask)
            if not is_broad and 0 < length < _MARKS_PERIMETER * max(mask.size)
            else []
        )
        is_green = (hue + 128 * inverted) % 256 in _GREEN
        found.append(Color(mask, length, [Mark(box, is_green) for box in boxes], is_broad))
    return found


def _by_hue(hues: Image.Image, chroma: Image.Image) -> Iterator[tuple[int, Image.Image, int]]:
    """Part the coloured pixels into the shades of one colour at a time, with its hue and chroma."""
    left = between(chroma, _STRONG)
    while left.getbbox():
        counts = hues.histogram(left)
        hue = counts.index(max(counts))
        near = [255 * ((other - hue + _SAME_HUE) % 256 <= 2 * _SAME_HUE) for other in range(256)]
        mask = ImageChops.darker(hues.point(near), left)
        strength = _strongest(chroma, mask, 0.1)
        # What is far stronger still is another colour, such as a red mark among brown walls.
        mask = ImageChops.darker(mask, between(chroma, 0, strength + _STRONG))
        left = ImageChops.subtract(left, mask)
        yield hue, mask, strength


def _strongest(values: Image.Image, mask: Image.Image, share: float) -> int:
    """The value that `share` of a mask's pixels reach."""
    totals = list(accumulate(values.histogram(mask)))
    return bisect_left(totals, (1 - share) * totals[-1])


def _is_fringe(mask: Image.Image, colors: list[Color]) -> bool:
    """Whether a hue is only the blurred edge of the commoner colours."""
    box = Box(*mask.getbbox() or whole(mask)).grown(FRINGE)
    apart = mask.crop(box)
    for color in colors:
        if color.is_broad:
            continue
        apart = ImageChops.subtract(apart, grown(color.mask.crop(box), FRINGE))
    return 4 * area(apart) < area(mask)


def _small_patches(mask: Image.Image) -> list[Box]:
    """The patches of one colour, or none if any is long. Specks beside larger ones are noise."""
    pieces = patches(mask)
    largest = max(piece.area for piece in pieces)
    boxes = [piece.box for piece in pieces if 16 * piece.area > largest]
    merged: list[Box] = []
    for box in boxes if len(boxes) <= _MOST_PIECES else ():
        # A wall may cut a mark in pieces, and a word is a piece for each letter.
        near = [x for x in merged if 2 * box.gap(x) < max(*box.size, *x.size)]
        merged = [x for x in merged if x not in near] + [Box.around([box, *near])]
    longest = max(_MARK_SHARE * max(mask.size), _DOT)
    small = all(max(box.size) <= min(longest, 6 * min(box.size)) for box in merged)
    solid = area(mask) >= _MARK_FILL * sum(math.prod(box.size) for box in merged)
    return merged if small and solid else []


def _wall_colors(colors: list[Color], black: Image.Image) -> list[Color]:
    """The colours of the walls. Walls have a longer outline than any route between them."""
    long = [color for color in colors if not 0 < len(color.marks) <= 2]
    candidates = [color for color in long if not color.is_broad] or (
        [] if black.getbbox() else long
    )
    if not candidates:
        return []
    longest = max(candidates, key=lambda color: color.perimeter)
    box = Box(*longest.mask.getbbox() or whole(black))
    if not black.getbbox():
        marks = [mark.box for color in colors for mark in color.marks]
        if len(long) == 1 and _is_lone_route(longest, marks):
            return []
        many = [color for color in candidates if _NEGLIGIBLE * longest.perimeter < color.perimeter]
        return candidates if len(many) > 2 else [longest]
    among = perimeter(black.crop(box.grown(-FRINGE))) if min(box.size) > 2 * FRINGE else 0
    winding = perimeter(grown(longest.mask, FRINGE)) > 3 * sum(box.size)
    outdoes_black = longest.perimeter > max(perimeter(black), among / _NEGLIGIBLE)
    return [longest] if winding and outdoes_black else []


def _is_lone_route(color: Color, marks: list[Box]) -> bool:
    """Whether a colour is one stroke from mark to mark, rather than a frame round either."""
    box = Box(*color.mask.getbbox() or whole(color.mask))
    if len(marks) != 2 or not all(color.mask.crop(x.grown(FRINGE)).getbbox() for x in marks):
        return False
    if is_framed(color.mask.crop(box)) and any(x.clipped(box.grown(-1)) == x for x in marks):
        return False
    return len(patches(joined_diagonally(color.mask))) == 1


def _black_walls(grey: Image.Image, strong: Image.Image, blurred: bool) -> Image.Image:
    """The dark pixels that have no colour, and are not just the fringe of one."""
    lightest = extrema(grey)[1]
    plain, clear = grey.copy(), grey.copy()
    plain.paste(lightest, mask=strong)
    clear.paste(lightest, mask=grown(strong, FRINGE))
    darkest = extrema(clear)[0]
    stands_out = lightest - darkest >= LEAST_CONTRAST * (2 if blurred else 1)
    limit = (darkest + lightest) / 2 if stands_out else _NEARLY_BLACK
    return between(plain, 0, limit)


def _likeness_to_floor(image: Image.Image, grey: Image.Image) -> Image.Image:
    """A grey in which walls of any colour are dark, even those as light as yellow."""
    tone = floor_tone(grey)
    floor = tuple(map(int, ImageStat.Stat(image, between(grey, tone, tone + 1)).median))
    unlike = ImageChops.difference(image, Image.new("RGB", image.size, floor))
    return ImageChops.invert(_brightest_channel(unlike))
