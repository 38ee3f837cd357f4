"""Open a picture, and reduce it to how dark each pixel is. Needs Pillow."""

import io
import warnings
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageChops, ImageOps, UnidentifiedImageError

from ratmaze._core.checks import MAX_CELLS
from ratmaze.errors import ParseError

Box: TypeAlias = tuple[int, int, int, int]

_INK = 0.35  # this far from the floor's tone toward the walls', a pixel is part of a wall
_LEAST_CONTRAST = 40
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM")


class Tones(NamedTuple):
    grey: Image.Image
    marks: Image.Image | None  # where colour lies on an otherwise two-tone picture

    def crop(self, box: Box) -> "Tones":
        return Tones(self.grey.crop(box), self.marks.crop(box) if self.marks else None)


def open_tones(data: bytes) -> Tones:
    picture = _decode(data)
    if picture.mode in ("I", "F") or picture.mode.startswith("I;"):
        picture = picture.convert("F")  # a direct conversion would clip 16-bit greys to white
        top = max(extrema(picture)[1], 1)
        picture = picture.point(lambda tone: tone * (255 / top)).convert("L")
    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture.convert("RGBA"))
    grey = picture.convert("L")
    darkest, lightest = extrema(grey)
    for marks in _colored(picture):
        unmarked = grey.copy()
        unmarked.paste(lightest, mask=marks)
        # Where the colour is the floor's own or the walls', it marks nothing.
        walls_remain = extrema(unmarked)[0] < darkest + _LEAST_CONTRAST and has_contrast(unmarked)
        if walls_remain and 0 < 4 * marks.histogram()[255] < grey.width * grey.height:
            return Tones(unmarked, marks)
    return Tones(grey, None)


def _decode(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            Image.open(io.BytesIO(data), formats=_FORMATS).verify()  # decoding skips the checksums
            picture = Image.open(io.BytesIO(data), formats=_FORMATS)
        if picture.width * picture.height <= MAX_CELLS:
            return ImageOps.exif_transpose(picture) or picture
    except Image.DecompressionBombError:
        pass
    except UnidentifiedImageError:
        raise ParseError(f"this is not a picture in any of {', '.join(_FORMATS)}") from None
    except Exception as error:  # Pillow's decoders raise all kinds on damaged data
        raise ParseError(f"the picture is damaged: {error}") from None
    raise ParseError(f"the picture is past the limit of {MAX_CELLS:,} pixels; scale it down")


def _colored(picture: Image.Image) -> list[Image.Image]:
    """Masks of the pixels in any colour and, for when the walls have one, in a bright colour."""
    if picture.mode in ("1", "L"):
        return []
    red, green, blue = picture.convert("RGB").split()
    top = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    chroma = ImageChops.subtract(top, ImageChops.darker(ImageChops.darker(red, green), blue))
    colored = below(chroma, 48, invert=True)
    return [colored, ImageChops.subtract(colored, below(top, 160))] if colored.getbbox() else []


def extrema(grey: Image.Image) -> tuple[int, int]:
    return grey.getextrema()  # type: ignore[return-value]


def has_contrast(grey: Image.Image) -> bool:
    darkest, lightest = extrema(grey)
    return lightest - darkest >= _LEAST_CONTRAST


def below(grey: Image.Image, tone: float, *, invert: bool = False) -> Image.Image:
    """A mask of the pixels darker than `tone`."""
    return grey.point([255 * ((level < tone) != invert) for level in range(256)])


def sides(picture: Image.Image) -> list[Box]:
    right, bottom = picture.size
    across = [(0, 0, right, 1), (0, bottom - 1, right, bottom)]
    return [*across, (0, 0, 1, bottom), (right - 1, 0, right, bottom)]


def cropped_to_walls(tones: Tones) -> Tones:
    """Peel off margins, which are any tone lighter than the walls."""
    darkest, lightest = extrema(tones.grey)
    tolerance = (lightest - darkest) / 5
    for peeled in range(4):
        grey = tones.grey
        lows, highs = zip(*(extrema(grey.crop(side)) for side in sides(grey)), strict=True)
        margin = max(lows)
        # A faint outer wall looks like a margin too, but is not even all the way round.
        if margin - darkest <= tolerance or (peeled and max(highs) - min(lows) > tolerance):
            break
        tones = tones.crop(
            below(grey, margin - _INK * (margin - darkest)).getbbox() or (0, 0, 1, 1)
        )
    return tones


def darkness(grey: Image.Image) -> Image.Image:
    """The picture from 0 at the floor's tone to 255 at the walls'."""
    darkest, lightest = extrema(grey)
    counts = grey.histogram()
    floor = max(range((darkest + 3 * lightest) // 4, 256), key=counts.__getitem__)
    scale = 255 / max(floor - darkest, 1)
    return grey.point([min(max(round((floor - tone) * scale), 0), 255) for tone in range(256)])


def ink(dark: Image.Image) -> Image.Image:
    """A mask of the pixels that are part of a wall, from their darkness."""
    return below(dark, 255 * _INK, invert=True)
