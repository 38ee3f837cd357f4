"""The picture that ``--mask`` names."""

import argparse
from typing import TYPE_CHECKING, cast

from ratmaze._cli.saving import spare_the_input
from ratmaze._core.extras import require_pillow
from ratmaze._formats.contents import read_file
from ratmaze.errors import MazeValueError, ParseError
from ratmaze.generate.mask_rooms import without_margin

if TYPE_CHECKING:
    from PIL.Image import Image


def read(args: argparse.Namespace, rooms: tuple[int, int] | None = None) -> "Image | None":
    """The picture, less its blank margin unless it has just one pixel for each of the rooms."""
    if args.mask is None:
        return None
    spare_the_input(args.mask, args.output, "mask")
    require_pillow()
    from ratmaze._formats.picture.decoding import decode

    try:
        with open(args.mask, "rb") as stream:
            picture = decode(cast(bytes, read_file(stream)[0]), "white")
    except ParseError as error:
        raise MazeValueError(f"{args.mask}: {error}") from None
    return picture if rooms == (picture.height, picture.width) else without_margin(picture)


def rooms_for(picture: "Image", longer_side: int) -> tuple[int, int]:
    """A size in rooms that keeps the picture's proportions."""
    scale = longer_side / max(picture.size)
    return max(round(picture.height * scale), 1), max(round(picture.width * scale), 1)
