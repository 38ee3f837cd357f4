"""A Pillow image as the mask of a maze. Its dark pixels are the shape."""

from typing import TYPE_CHECKING, Any

from ratmaze.errors import MazeValueError

if TYPE_CHECKING:
    import PIL.Image

_WHITE = 255
_MIN_CONTRAST = 40  # a picture with less contrast is all dark or all light


def largest_size_within(picture: "PIL.Image.Image", max_size: tuple[int, int]) -> tuple[int, int]:
    """The largest size in rooms that fits in `max_size` and keeps the picture's proportions."""
    max_rows, max_cols = max_size
    scale = min(max_rows / picture.height, max_cols / picture.width)
    return max(round(picture.height * scale), 1), max(round(picture.width * scale), 1)


def without_margin(picture: "PIL.Image.Image") -> "PIL.Image.Image":
    """The picture in black and white, cropped to its dark part."""
    from PIL import ImageOps

    grey, is_dark = _to_grey(picture)
    dark = grey.point([_WHITE if flag else 0 for flag in is_dark])
    return ImageOps.invert(dark.crop(dark.getbbox()))


def dark_rooms(picture: Any, rows: int, cols: int) -> bytes:
    """A byte for each room: 1 if its pixels are dark on average."""
    from PIL import Image

    if not picture.width or not picture.height:
        return bytes(rows * cols)
    grey, is_dark = _to_grey(picture)
    return grey.resize((cols, rows), Image.Resampling.BOX).tobytes().translate(is_dark)


def _to_grey(picture: "PIL.Image.Image") -> tuple["PIL.Image.Image", bytes]:
    """The picture in grey, and a byte for each grey level, which is 1 if that counts as dark.

    A level is dark if it is nearer to the picture's darkest level than to its lightest.
    """
    from ratmaze._images import flattened

    try:
        # With min_white=1, a deep grey image that holds only 0 and 1 is black and white.
        grey: Any = flattened(picture, "white", min_white=1).convert("L")
    except (OSError, ValueError) as error:  # Pillow reads a file only once its pixels are needed
        raise MazeValueError(f"the mask's picture cannot be read: {error}") from None
    darkest, lightest = grey.getextrema()
    has_contrast = lightest - darkest >= _MIN_CONTRAST
    threshold = (darkest + lightest) / 2 if has_contrast else _WHITE / 2
    return grey, bytes(level < threshold for level in range(256))
