"""From the bytes of a picture's file to its pixels, as 8-bit grey or RGB."""

import io
import warnings

from PIL import Image, UnidentifiedImageError

from ratmaze._core.checks import MAX_CELLS
from ratmaze._formats.picture.signatures import FORMATS
from ratmaze._images import flattened
from ratmaze.errors import ParseError

_FORMATS = tuple(dict.fromkeys(FORMATS.values()))


def decode(data: bytes, background: str) -> Image.Image:
    """The picture as a viewer shows it, with `background` behind whatever is transparent."""
    image = _open(data)
    try:
        return flattened(image, background)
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
                image.load()
                return image
    except Image.DecompressionBombError:
        problem = too_large
    except UnidentifiedImageError:
        problem = f"this is not a picture in any of {', '.join(_FORMATS)}"
    except Exception as error:  # Pillow's decoders raise all kinds on damaged data
        problem = f"the picture is damaged: {error}"
    raise ParseError(problem)
