"""The font of a GIF or a PDF: finding it, and checking and drawing text in it. Needs Pillow."""

import os
import re
import sys
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import filterfalse
from math import inf
from typing import NamedTuple, TypeAlias, cast

from PIL import Image, ImageDraw, ImageFont, features

from ratmaze._guards import checks
from ratmaze.errors import MazeTypeError, MazeValueError, option

FontFile: TypeAlias = str | os.PathLike[str]

# Given a file name with no folder, Pillow searches the system's font folders.
_SYSTEM_FONT = {"win32": "arial.ttf", "darwin": "Arial.ttf"}.get(sys.platform, "DejaVuSans.ttf")
_END_OF_CYRILLIC = "\u0500"  # the system font has all the letters that come before this
_NONCHARACTER = "\uffff"  # no font has a glyph for this
_PROBE_SIZE = 24
_MAX_POSITION_LENGTH = 20
_SPACE_IN_POSITION = re.compile(r"(?<=\d,) (?=\d+\))")
_BLANKS = " \t\n\r\u200c\u200d"  # the last two are the zero-width non-joiner and joiner


class RenderedText(NamedTuple):
    mask: Image.Image
    #: The mask's top left corner, measured from the start of the baseline.
    left: int
    top: int
    #: How far to the right the next text begins.
    advance: float


class Font:
    """A font at a size in pixels. With no file it is Pillow's own, which is mostly ASCII."""

    def __init__(self, size: float, file: FontFile | None) -> None:
        self._pillow_font = _open_font(file, size)
        # A second copy of the font, used only by `_has_glyph`. Its text shaping is off: shaping
        # adds a dotted circle to a lone combining mark, which would hide that the mark is missing.
        self._probe_font = _open_font(file, _PROBE_SIZE, ImageFont.Layout.BASIC)
        self.file = str(self._pillow_font.path)
        self.width = cache(lambda text: self._pillow_font.getlength(self._with_placeholders(text)))
        self.render = cache(lambda text: _render(self._pillow_font, self._with_placeholders(text)))
        self._can_draw = cache(self._has_glyph)

    def check_text(self, what: str, text: str) -> str:
        """Return the text as it is drawn. Raise an error if it would not look as it was typed."""
        text = unicodedata.normalize("NFC", text)  # a font may have é, but no accent to put on an e
        if letter := next(filterfalse(self._can_draw, text), None):
            advice = "pass a TrueType file that has it"
            if not letter.isprintable():
                advice = "remove it"
            elif letter < _END_OF_CYRILLIC and not self.file.endswith(_SYSTEM_FONT):
                advice += f", such as {option('font', _SYSTEM_FONT)}"
            else:
                advice += f" as {option('font')}"
            problem = f"{what} has {letter!r} (U+{ord(letter):04X}), which the font lacks"
            raise MazeValueError(f"{problem}; {advice}")
        if needs_shaping(text) and not features.check("raqm"):
            raise MazeValueError(
                f"{what} is in a script that Pillow can draw only with the FriBiDi library, which "
                "it does not find; install that"
            )
        return text

    def write(
        self, draw: ImageDraw.ImageDraw, left: float, baseline: float, text: str, color: str
    ) -> None:
        """Draw a line, with ``?`` for each character that the font lacks."""
        # The frames of a GIF repeat a few words, so ASCII is rendered and cached word by word.
        # Other text stays in one piece, since it may not run from left to right.
        for word in re.findall("[^ ]+ ?| ", text) if text.isascii() else [text]:
            rendered = self.render(word)
            corner = round(left) + rendered.left, round(baseline) + rendered.top
            draw.bitmap(corner, rendered.mask, color)
            left += round(rendered.advance)

    def _with_placeholders(self, text: str) -> str:
        composed = unicodedata.normalize("NFC", text)
        return "".join(char if self._can_draw(char) else "?" for char in composed)

    def _has_glyph(self, character: str) -> bool:
        """A font draws every character that it lacks as the same box, so compare with that box."""
        if character in _BLANKS or unicodedata.category(character).startswith("C"):
            return character in _BLANKS
        return bytes(self._probe_font.getmask(character)) != bytes(
            self._probe_font.getmask(_NONCHARACTER)
        )


def wrapped(
    text: str,
    max_width: float,
    width_of: Callable[[str], float],
    max_lines: float = inf,
    separator: str = " ",
) -> list[str]:
    """Break a text into lines, after a `separator` where possible.

    If it needs more than `max_lines`, it is cut off and ends in "...".
    """
    text = " ".join(text.split())
    lines: list[str] = []
    while text and len(lines) < max_lines:
        # Measuring is slow, so guess how many characters fit, and shrink the guess in proportion.
        length = min(len(text), int(max_width))
        while length > 1:
            width = width_of(text[:length])
            if width <= max_width:
                break
            length = max(min(length - 1, int(length * max_width / width)), 1)
        # In this copy, a position such as "(3, 4)" has no space at which it could be broken.
        breakable = _SPACE_IN_POSITION.sub("_", text[: length + _MAX_POSITION_LENGTH])
        if length < len(text) and separator in breakable[: length + 1]:
            length = breakable.rindex(separator, 0, length + 1) + len(separator) - 1
        lines.append(text[:length])
        text = text[length:].lstrip()
    if text:
        lines[-1] = f"{lines[-1][:-3]}..."
    return lines


def default_font_for(text: str) -> str | None:
    """The file of the system font, if the text is not ASCII. ``None`` means Pillow's own font."""
    try:
        return None if text.isascii() else Font(_PROBE_SIZE, _SYSTEM_FONT).file
    except MazeValueError:
        return None


def needs_shaping(text: str) -> bool:
    """Whether the text needs *shaping*: it cannot be drawn letter by letter from the left.

    That is true of right-to-left scripts, and of text with combining marks or joiners.
    """
    return not text.isascii() and any(
        unicodedata.bidirectional(char) in ("R", "AL")
        or unicodedata.category(char) in ("Mn", "Mc", "Cf")
        for char in text
    )


def _render(font: ImageFont.FreeTypeFont, text: str) -> RenderedText:
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
    return RenderedText(mask, left, top, font.getlength(text))


def _open_font(
    file: FontFile | None, size: float, layout: ImageFont.Layout | None = None
) -> ImageFont.FreeTypeFont:
    if file is None:
        return cast("ImageFont.FreeTypeFont", ImageFont.load_default(size))
    if not isinstance(file, str | os.PathLike):
        raise MazeTypeError(f"font must be the path of a font's file, not {checks.show(file)}")
    try:
        return ImageFont.truetype(os.fspath(file), size, layout_engine=layout)
    except (OSError, ValueError) as error:
        absent = f"there is no such file, here or among the fonts; name one like {_SYSTEM_FONT!r}"
        cause = error if os.path.isfile(file) else absent
        raise MazeValueError(f"cannot read the font {os.fspath(file)!r}: {cause}") from None
