"""The checks that a picture has two tones, the right way round, and the error for no grid."""

from PIL import Image, ImageOps

from ratmaze._core.advice import Message, Option
from ratmaze._formats.picture import polarity
from ratmaze._formats.picture.paint import Layers
from ratmaze._formats.picture.picture_grid import PictureGrid, has_wide_passages, pixel_grid
from ratmaze._formats.picture.pixels import Box, between, extrema
from ratmaze._formats.picture.request import Request
from ratmaze._formats.picture.tones import (
    FAINT,
    NOISY,
    SOLID,
    darkness,
    has_contrast,
    ink,
    third_tone,
)
from ratmaze.errors import ParseError


def no_grid(reason: str, request: Request) -> ParseError:
    any_shape = "read_picture, or the command's --overlay, reads a maze of any shape"
    if not request.cell_size:
        advice = f"{any_shape}; for a grid whose cells you know, pass "
        return ParseError(
            Message(f"found no grid in the picture: {reason}; {advice}", Option("cell_size"))
        )
    advice = "leave it out, to have the size found" if request.any_shape else any_shape
    size = Option("cell_size", request.cell_size)
    return ParseError(Message(size, f" does not fit the picture: {reason}; {advice}"))


def check_contrast(grey: Image.Image, request: Request) -> None:
    darkest, lightest = sorted(255 - x if request.light_walls else x for x in extrema(grey))
    if darkest == lightest and not request.cell_size:
        raise ParseError("the picture has no walls on a floor: it is all of one tone")
    if darkest != lightest and not has_contrast(grey):
        if_light = Message(", and ", Option("wall", 0), " if the lighter is the wall")
        raise ParseError(
            Message(
                f"the picture's greys, from {darkest} to {lightest}, are too alike to tell wall "
                "from floor; pass ",
                Option("threshold", (darkest + lightest + 1) // 2),
                " to part them there",
                "" if request.light_walls else if_light,
            )
        )


def check_two_tones(grey: Image.Image, box: Box, request: Request, are_cells: bool = True) -> None:
    grey = grey.crop(box)
    dark = darkness(grey)
    third = third_tone(dark)
    # Beside a passage of one pixel, no edge can be soft: each grey is a cell of its own.
    if are_cells and between(dark, NOISY, SOLID).getbbox():
        third = third if has_wide_passages(pixel_grid(ink(dark))) else between(dark, FAINT, SOLID)
    if not third.getbbox():
        return
    counts = (ImageOps.invert(grey) if request.light_walls else grey).histogram(third)
    used = [tone for tone, count in enumerate(counts) if count]
    tones = f"greys from {used[0]} to {used[-1]}" if used[1:] else f"a grey of about {used[0]}"
    row, col = divmod(third.tobytes().find(255), grey.width)
    raise ParseError(
        Message(
            f"the picture has a third tone, {tones}, at pixel "
            f"{(box.top + row, box.left + col)}, which may be wall or floor; pass ",
            Option("threshold"),
            ", the darkest grey that is " + ("wall" if request.light_walls else "floor"),
        )
    )


def check_nothing_hidden(layers: Layers, grid: PictureGrid, request: Request) -> None:
    """Paint counts as floor only where it can hide no wall, or the caller has given both ends."""
    if layers.walls_on_top or request.ends_given == 2:
        return
    broad = [mark.box for mark in layers.marks if grid.could_be_hidden_by(mark.box)]
    if broad and not has_wide_passages(grid):
        suffix = "_pixel" * request.any_shape
        raise ParseError(
            Message(
                f"the coloured mark at pixel {broad[0].centre} covers several cells, and may hide "
                "walls; if all that it covers is floor, pass ",
                Option(f"start{suffix}"),
                " and ",
                Option(f"goal{suffix}"),
            )
        )


def check_polarity(layers: Layers, request: Request, grid: PictureGrid | None) -> None:
    if "wall" in request.options:
        return
    if grid and not polarity.may_be_negative(layers, grid):
        return
    swapped = not grid and request.threshold is None and polarity.is_mostly_dark(layers)
    if swapped or polarity.is_carved_in_negative(layers):
        raise ParseError(
            Message(
                "the picture seems to have light walls on a dark floor; pass ",
                Option("wall", 0),
                " if it has, and ",
                Option("wall", 1),
                " if its walls are dark",
            )
        )
