"""Turn a Pillow image of any mode into 8-bit grey or RGB. Importing this needs Pillow."""

import contextlib
import warnings
from typing import cast

from PIL import Image, ImageMath, ImageOps


def flattened(image: Image.Image, background: str, min_white: int = 255) -> Image.Image:
    """The image as a viewer shows it, with `background` behind whatever is transparent.

    Greys of more than 8 bits are scaled to 8. White is the largest value that fits in the bits that
    the image uses, but at least `min_white`.
    """
    image = _upright(image)
    if image.mode == "F" or image.mode.startswith("I"):
        image = _to_eight_bits(image, min_white)
    if image.has_transparency_data:
        behind = Image.new("RGBA", image.size, background)
        image = Image.alpha_composite(behind, image.convert("RGBA"))
    return image.convert("L" if image.mode in ("1", "L") else "RGB")


def _upright(image: Image.Image) -> Image.Image:
    image = image.copy()
    # Invalid EXIF data raises many kinds of error, but the pixels are still good.
    with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _to_eight_bits(image: Image.Image, min_white: int) -> Image.Image:
    """Pillow's own conversion would clip every tone above 255 to white."""
    floats = image.convert("F")
    floats.info = {}
    lightest = min(max(cast("float", floats.getextrema()[1]), 0), 2**32)
    if image.mode == "F" and lightest <= 1:
        white = 1
    else:
        white = max(2 ** int(lightest).bit_length() - 1, min_white)
    grey = floats.point(lambda tone: tone * (255 / white) + 0.5).convert("L")
    transparent_value = image.info.get("transparency")
    if transparent_value is not None:
        opaque = ImageMath.lambda_eval(
            lambda x: (x["tone"] != transparent_value) * 255, tone=floats
        )
        grey.putalpha(opaque.convert("L"))
    return grey
