"""Which rooms a mask keeps."""

import sys
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeAlias

from ratmaze._core.checks import show
from ratmaze._core.grid import split
from ratmaze._core.packing import as_dense, row_batches
from ratmaze.analysis.connectivity import regions
from ratmaze.errors import MazeTypeError, MazeValueError
from ratmaze.maze import Maze, Rows

if TYPE_CHECKING:
    import PIL.Image

Mask: TypeAlias = "Rows | PIL.Image.Image"

_WHITE = 255
_LEAST_CONTRAST = 40  # a picture with less is all of one tone, dark or light
_LARGEST_CRUMB = 3  # the rooms that scaling may break off the tip of a shape
# An outline is looked for at this many pixels a side, and encloses this many times its own area.
_OUTLINE_SIDE, _OUTLINE_RATIO = 100, 2


def rooms_inside(mask: Mask, rows: int, cols: int) -> bytes:
    """A byte for each room in reading order, 1 where the mask keeps it; all those are joined."""
    pillow = sys.modules.get("PIL.Image")  # without it, the mask cannot be an image
    is_picture = pillow is not None and isinstance(mask, pillow.Image)
    inside = bytearray((_dark_rooms if is_picture else _true_rooms)(mask, rows, cols))
    if not any(inside):
        cause = f"has no dark part at {rows} x {cols} rooms" if is_picture else "is true nowhere"
        advice = _advice(mask, "") if is_picture else ""
        raise MazeValueError(f"the mask {cause}, so the maze would have no room{advice}")
    largest, *others = regions(Maze(split(inside, cols), wall=0))
    crumbs = list(chain.from_iterable(x for x in others if len(x) <= _LARGEST_CRUMB))
    if is_picture and len(largest) > max(_LARGEST_CRUMB, len(crumbs)):
        for row, col in crumbs:
            inside[row * cols + col] = 0
        others = [piece for piece in others if len(piece) > _LARGEST_CRUMB]
    if others:
        one, other = (tuple(next(iter(piece))) for piece in (largest, others[0]))
        advice = "; join them side to side"
        if is_picture:
            advice = _advice(mask, f"{advice}, or use more rooms if a thin part was lost")
        raise MazeValueError(
            f"the mask is in {len(others) + 1} pieces at {rows} x {cols} rooms: no way leads from "
            f"room {one} to room {other}{advice}"
        )
    return bytes(inside)


def without_margin(picture: "PIL.Image.Image") -> "PIL.Image.Image":
    """The picture in black and white, cropped to its dark part."""
    from PIL import ImageOps

    dark = _dark_part(picture)
    return ImageOps.invert(dark.crop(dark.getbbox()))


def _advice(picture: Any, otherwise: str) -> str:
    if picture.width and picture.height and _is_outline(picture):
        return "; the picture looks like an outline, so fill the shape with a dark colour"
    return otherwise


def _is_outline(picture: "PIL.Image.Image") -> bool:
    """Whether the dark part encloses much more than its own area."""
    from PIL import Image, ImageOps

    dark, side = _dark_part(picture), _OUTLINE_SIDE
    if not (box := dark.getbbox()):
        return False
    tones = dark.crop(box).resize((side, side), Image.Resampling.BOX)
    # Any trace of dark counts as wall, so that a thin line stays closed.
    framed = ImageOps.expand(tones, 1).tobytes().translate(b"\0" + b"\1" * _WHITE)
    enclosed = sum(len(x) for x in regions(Maze(split(framed, side + 2))) if (0, 0) not in x)
    return enclosed > _OUTLINE_RATIO * sum(tones.tobytes()) / _WHITE


def _true_rooms(mask: Any, rows: int, cols: int) -> bytes:
    mask = as_dense("mask", mask)
    if not isinstance(mask, Iterable) or isinstance(mask, str | bytes):
        raise MazeTypeError(
            f"mask must be rows of true and false or a Pillow image, not {show(mask)}; "
            "for a picture's file, pass PIL.Image.open(file)"
        )
    width, batches = row_batches("mask", mask if hasattr(mask, "ndim") else map(_no_text, mask))
    values = list(chain.from_iterable(chain.from_iterable(batches)))
    if (len(values), width) != (rows * cols, cols):
        raise MazeValueError(
            f"the mask is {len(values) // width} x {width}, but the maze has {rows} x {cols} "
            "rooms; give it one value for each room"
        )
    if nested := tuple(kind for kind in set(map(type, values)) if issubclass(kind, Iterable)):
        place = next(place for place, value in enumerate(values) if isinstance(value, nested))
        raise MazeTypeError(
            f"room {divmod(place, cols)} of the mask is {show(values[place])}; use true or false"
        )
    return bytes(map(bool, values))


def _no_text(row: object) -> object:
    if isinstance(row, str):
        raise MazeTypeError(
            f"a row of the mask is the text {show(row)}; use true and false, "
            'as in [[x == "#" for x in row] for row in rows]'
        )
    return row


def _dark_rooms(picture: Any, rows: int, cols: int) -> bytes:
    """The rooms that are on average nearer the picture's darkest tone than its lightest."""
    from PIL import Image

    if not picture.width or not picture.height:
        return bytes(rows * cols)
    grey, is_dark = _tones(picture)
    return grey.resize((cols, rows), Image.Resampling.BOX).tobytes().translate(is_dark)


def _dark_part(picture: "PIL.Image.Image") -> "PIL.Image.Image":
    """White where the picture is dark, and black elsewhere."""
    grey, is_dark = _tones(picture)
    return grey.point([_WHITE * flag for flag in is_dark])


def _tones(picture: "PIL.Image.Image") -> tuple["PIL.Image.Image", bytes]:
    """The picture in grey, and a byte for each tone, which is 1 if that counts as dark."""
    from ratmaze._core.flattening import flattened

    try:
        grey: Any = flattened(picture, "white", least_white=1).convert("L")
    except (OSError, ValueError) as error:  # Pillow reads a file only once its pixels are needed
        raise MazeValueError(f"the mask's picture cannot be read: {error}") from None
    darkest, lightest = grey.getextrema()
    middle = (darkest + lightest if lightest - darkest >= _LEAST_CONTRAST else _WHITE) / 2
    return grey, bytes(tone < middle for tone in range(256))
