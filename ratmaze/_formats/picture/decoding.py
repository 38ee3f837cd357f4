"""From the bytes of a picture's file to its pixels, as 8-bit grey or RGB."""

import io
import warnings

from PIL import Image, ImageMath, ImageOps, UnidentifiedImageError

from ratmaze._core.checks import MAX_CELLS
from ratmaze._formats.picture.masks import extrema
from ratmaze._formats.picture.signatures import FORMATS
from ratmaze.errors import ParseError

_FORMATS = tuple(dict.fromkeys(FORMATS.values()))


def decode(data: bytes, background: str) -> Image.Image:
    """The picture as a viewer shows it, with `background` behind whatever is transparent."""
    image = _open(data)
    if image.mode in ("I", "F") or image.mode.startswith("I;"):
        image = _to_eight_bits(image)
    if image.has_transparency_data:
        behind = Image.new("RGBA", image.size, background)
        image = Image.alpha_composite(behind, image.convert("RGBA"))
    try:
        return image.convert("L" if image.mode in ("1", "L") else "RGB")
    except (ImportError, ValueError):  # Pillow may be built without colour management
        raise ParseError(f"the picture's colours are {image.mode}; save it as RGB") from None


def _open(data: bytes) -> Image.Image:
    too_large = f"the picture is past the limit of {MAX_CELLS:,} pixels; scale it down"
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
                return ImageOps.exif_transpose(image) or image
    except Image.DecompressionBombError:
        problem = too_large
    except UnidentifiedImageError:
        problem = f"this is not a picture in any of {', '.join(_FORMATS)}"
    except Exception as error:  # Pillow's decoders raise all kinds on damaged data
        problem = f"the picture is damaged: {error}"
    raise ParseError(problem)


def _to_eight_bits(image: Image.Image) -> Image.Image:
    """Scale deep greys by the bits that they use; Pillow's own conversion clips them to white."""
    deep = image.convert("F")
    deep.info = {}
    lightest = min(max(extrema(deep)[1], 0), 2**32)
    if image.mode == "F" and lightest <= 1:
        white = 1
    else:
        white = max(2 ** int(lightest).bit_length() - 1, 255)
    grey = deep.point(lambda tone: tone * (255 / white) + 0.5).convert("L")
    if (clear := image.info.get("transparency")) is not None:
        opaque = ImageMath.lambda_eval(lambda x: (x["deep"] != clear) * 255, deep=deep)
        grey.putalpha(opaque.convert("L"))
    return grey
