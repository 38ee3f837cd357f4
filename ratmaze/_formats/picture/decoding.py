"""From the bytes of a picture's file to its pixels, as 8-bit grey or RGB."""

import io
import warnings
from functools import reduce

from PIL import Image, ImageChops, UnidentifiedImageError

from ratmaze._formats.picture.file_types import FORMATS
from ratmaze._formats.picture.pixels import area, between
from ratmaze._formats.picture.request import Request
from ratmaze._formats.picture.tones import NOISY
from ratmaze._guards.checks import MAX_CELLS
from ratmaze._images import flattened
from ratmaze.errors import ParseError

_FORMATS = tuple(dict.fromkeys(FORMATS.values()))
# If at most this share of the opaque pixels has the colour of the floor, they are not floor. They
# are only a label, or a halo around the walls.
_MIN_OPAQUE_FLOOR_SHARE = 0.1
_UNKNOWN_DARKNESS = 0.2  # the darkness of unknown ground, from 0 to 1, as in a robot's map


def decode(data: bytes, background: str) -> Image.Image:
    """The picture as a viewer shows it, with `background` behind whatever is transparent."""
    return _flat(open_image(data), background)


def decode_maze(image: Image.Image, request: Request) -> tuple[Image.Image, Image.Image]:
    """The picture as a viewer shows it, and as it is to be read.

    Transparent pixels are floor, unless the picture also has opaque floor. Then they are unknown
    ground, which is wall if the request has a threshold, and otherwise a third tone.
    """
    wall, floor = ("white", "black") if request.light_walls else ("black", "white")
    shown = _flat(image, floor)
    if not image.has_transparency_data:
        return shown, shown
    on_wall_color = _flat(image, wall)
    opaque = between(ImageChops.difference(shown, on_wall_color).convert("L"), 0, 1)
    differences = ImageChops.difference(shown, Image.new(shown.mode, shown.size, floor)).split()
    like_floor = between(reduce(ImageChops.lighter, differences), 0, NOISY)
    if area(ImageChops.darker(opaque, like_floor)) <= _MIN_OPAQUE_FLOOR_SHARE * area(opaque):
        return shown, shown
    # Unknown ground is read as a light grey or, with a threshold, as wall.
    return shown, Image.blend(
        shown, on_wall_color, _UNKNOWN_DARKNESS
    ) if request.threshold is None else on_wall_color


def _flat(image: Image.Image, background: str) -> Image.Image:
    try:
        return flattened(image, background)
    except (ImportError, ValueError):  # Pillow may be built without colour management
        raise ParseError(f"the picture's colours are {image.mode}; save it as RGB") from None


def open_image(data: bytes) -> Image.Image:
    # Pillow refuses twice its own limit, which a program may have lowered or lifted.
    limit = min(MAX_CELLS, 2 * (Image.MAX_IMAGE_PIXELS or MAX_CELLS))
    too_large = f"the picture is past the limit of {limit:,} pixels; scale it down"
    try:
        with warnings.catch_warnings(action="ignore"):
            Image.open(io.BytesIO(data), formats=_FORMATS).verify()  # decoding skips the checksums
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_CELLS:
                problem = too_large
            # A camera's further frames, in the format MPO, are only previews of the first.
            elif getattr(image, "is_animated", False) and image.format != "MPO":
                problem = "the picture has several frames; save the one with the maze by itself"
            else:
                image.load()
                return image
    except Image.DecompressionBombError:
        problem = too_large
    except UnidentifiedImageError:
        problem = f"this is not a picture in any of {', '.join(_FORMATS)}"
    except Exception as error:  # Pillow's decoders raise all kinds on damaged data
        problem = f"the picture is damaged: {error}"
    raise ParseError(problem)
