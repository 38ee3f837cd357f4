"""A picture as a mask."""

from typing import TYPE_CHECKING, Any

from ratmaze.errors import MazeValueError

if TYPE_CHECKING:
    import PIL.Image

_WHITE = 255
_LEAST_CONTRAST = 40  # a picture with less is all of one tone, dark or light


def rooms_within(picture: "PIL.Image.Image", most: tuple[int, int]) -> tuple[int, int]:
    """The largest size in rooms that keeps the picture's proportions."""
    scale = min(most[0] / picture.height, most[1] / picture.width)
    return max(round(picture.height * scale), 1), max(round(picture.width * scale), 1)


def without_margin(picture: "PIL.Image.Image") -> "PIL.Image.Image":
    """The picture in black and white, cropped to its dark part."""
    from PIL import ImageOps

    grey, is_dark = _tones(picture)
    dark = grey.point([_WHITE * flag for flag in is_dark])
    return ImageOps.invert(dark.crop(dark.getbbox()))


def _dark_rooms(picture: Any, rows: int, cols: int) -> bytes:
    """The rooms that are on average nearer the picture's darkest tone than its lightest."""
    from PIL import Image

    if not picture.width or not picture.height:
        return bytes(rows * cols)
    grey, is_dark = _tones(picture)
    return grey.resize((cols, rows), Image.Resampling.BOX).tobytes().translate(is_dark)


def _tones(picture: "PIL.Image.Image") -> tuple["PIL.Image.Image", bytes]:
    """The picture in grey, and a byte for each tone, which is 1 if that counts as dark."""
    from ratmaze._images import flattened

    try:
        grey: Any = flattened(picture, "white", least_white=1).convert("L")
    except (OSError, ValueError) as error:  # Pillow reads a file only once its pixels are needed
        raise MazeValueError(f"the mask's picture cannot be read: {error}") from None
    darkest, lightest = grey.getextrema()
    middle = (darkest + lightest if lightest - darkest >= _LEAST_CONTRAST else _WHITE) / 2
    return grey, bytes(tone < middle for tone in range(256))
