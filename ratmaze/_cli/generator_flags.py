"""The flags that ``ratmaze generate`` and ``ratmaze book`` share, and what they ask for."""

import argparse
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple, cast

from ratmaze import Maze, generate
from ratmaze._cli import shared_flags
from ratmaze._cli.shared_flags import given_options, refuse_if_given
from ratmaze._formats.file_io import read_file
from ratmaze._guards.extras import require_pillow
from ratmaze.errors import MazeValueError, ParseError
from ratmaze.generate.by_difficulty import Puzzle, Size
from ratmaze.generate.mask_pictures import without_margin
from ratmaze.generate.perfect_mazes import ALGORITHMS
from ratmaze.generate.tiled_mazes import checked_size
from ratmaze.generate.tilings import TILINGS

if TYPE_CHECKING:
    from PIL.Image import Image


class DefaultSizes(NamedTuple):
    """Sizes in rooms: of a single maze, and of the first and the last puzzle of a book."""

    single: Size
    first: Size
    last: Size


_RECTANGLE_SIZES = DefaultSizes(single=(10, 30), first=(7, 5), last=(50, 34))
# With fewer rooms than these, the shape of a mask is hard to recognise.
_MASK_SIZES = DefaultSizes(single=(30, 30), first=(16, 16), last=(44, 44))
_TILING_SIZES = DefaultSizes(single=(12, 12), first=(4, 4), last=(24, 24))


def add_options(command: argparse.ArgumentParser, default_algorithm: str) -> None:
    add = command.add_argument
    algorithm_help = f"one of %(choices)s; {default_algorithm} by default"
    add("--seed", type=int, default=argparse.SUPPRESS, help="repeat what this seed made")
    add("--algorithm", choices=ALGORITHMS, metavar="NAME", help=algorithm_help)
    add("--tiling", choices=TILINGS, help="rooms that are not square; a size is then one number")
    add("--mask", action="append", metavar="PICTURE", help="use the shape of its dark pixels")
    add("--braid", type=float, metavar="SHARE", help="open this fraction of dead ends, 0 to 1")


def default_sizes(args: Namespace) -> DefaultSizes:
    if args.tiling:
        return _TILING_SIZES
    return _MASK_SIZES if args.mask else _RECTANGLE_SIZES


def generator_for_rooms(
    args: Namespace, rooms: Size, mask: "Image | None"
) -> Callable[..., Puzzle]:
    """A function from ``seed=`` to a perfect maze or a tiled maze of this size."""
    options = given_options(args, "algorithm")
    if args.tiling:
        return partial(generate.tiled, args.tiling, tiling_size(rooms), **options)
    options |= given_options(args, "ends")
    return partial(generate.perfect, *rooms, mask=mask, **options)


def braid_if_asked(args: Namespace, maze: Puzzle, seed: int | Random) -> Puzzle:
    if args.braid is None:
        return maze
    return generate.braid(cast(Maze, maze), share=args.braid, seed=seed)


def tiling_size(rooms: Size) -> int:
    rows, cols = rooms
    if rows != cols:
        raise MazeValueError("a tiling's size is one number: its rings, or the rooms along a side")
    return checked_size(rows)


def read_masks(args: Namespace, rooms: Size | None = None) -> "list[Image | None]":
    """The picture of each ``--mask``, or ``[None]`` if there is no mask.

    The blank margin of a picture is cropped, unless it has exactly one pixel for each of `rooms`.
    """
    if args.tiling:
        refuse_if_given(args, "does not apply to a tiling", "mask", "braid")
    masks: list[Image | None] = []
    for file in args.mask or ():
        shared_flags.refuse_to_overwrite(file, args.output, "mask")
        require_pillow()
        from ratmaze._formats.picture.decoding import decode

        try:
            with open(file, "rb") as stream:
                data, _ = read_file(stream)
            picture = decode(cast(bytes, data), "white")
        except ParseError as error:
            raise MazeValueError(f"{file}: {error}") from None
        has_pixel_per_room = rooms == (picture.height, picture.width)
        masks.append(picture if has_pixel_per_room else without_margin(picture))
    return masks or [None]
