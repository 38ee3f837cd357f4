"""The font of a GIF or a PDF: finding it, and checking and drawing text in it. Needs Pillow."""

import os
import re
import sys
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import filterfalse
from math import inf
from typing import TypeAlias, cast

from PIL import Image, ImageDraw, ImageFont, features

from ratmaze._guards import checks
from ratmaze.errors import MazeTypeError, MazeValueError, option

FontFile: TypeAlias = str | os.PathLike[str]

# Pillow looks for a bare name among the system's fonts.
_USUAL = {"win32": "arial.ttf", "darwin": "Arial.ttf"}.get(sys.platform, "DejaVuSans.ttf")
_PAST_CYRILLIC = "\u0500"  # that font has the letters that come before this
_NO_CHARACTER, _PROBE_SIZE = "\uffff", 24
_BLANKS = " \t\n\r\u200c\u200d"  # the last two say whether letters join


class Lettering:
    """A font at a size in pixels. With no file it is Pillow's own, which has little but ASCII."""

    def __init__(self, size: float, file: FontFile | None) -> None:
        self._font = _opened(file, size)
        # Shaping would draw a lone mark on a dotted circle, whether the font has it or not.
        self._probe = _opened(file, _PROBE_SIZE, ImageFont.Layout.BASIC)
        self.file = str(self._font.path)
        self.width = cache(lambda text: self._font.getlength(self._legible(text)))
        self.stamp = cache(lambda text: _stamp(self._font, self._legible(text)))
        self._has = cache(self._draws)

    def checked(self, what: str, text: str) -> str:
        """The text as it is drawn; an error if it would not come out as it was typed."""
        text = unicodedata.normalize("NFC", text)  # a font may have é, but no accent to put on an e
        if letter := next(filterfalse(self._has, text), None):
            advice = "pass a TrueType file that has it"
            if not letter.isprintable():
                advice = "remove it"
            elif letter < _PAST_CYRILLIC and not self.file.endswith(_USUAL):
                advice += f", such as {option('font', _USUAL)}"
            else:
                advice += f" as {option('font')}"
            problem = f"{what} has {letter!r} (U+{ord(letter):04X}), which the font lacks"
            raise MazeValueError(f"{problem}; {advice}")
        if needs_shaping(text) and not features.check("raqm"):
            raise MazeValueError(
                f"{what} is in a script that Pillow can set only with the FriBiDi library, which "
                "it does not find; install that"
            )
        return text

    def write(
        self, draw: ImageDraw.ImageDraw, left: float, baseline: float, text: str, color: str
    ) -> None:
        """Draw a line, with ``?`` for each character that the font lacks."""
        # The frames of a GIF repeat a few words. Other scripts may not run from left to right.
        for word in re.findall("[^ ]+ ?| ", text) if text.isascii() else [text]:
            mask, across, down, advance = self.stamp(word)
            draw.bitmap((round(left) + across, round(baseline) + down), mask, color)
            left += round(advance)

    def _legible(self, text: str) -> str:
        return "".join(x if self._has(x) else "?" for x in unicodedata.normalize("NFC", text))

    def _draws(self, character: str) -> bool:
        """A font draws every character that it lacks as one and the same box."""
        if character in _BLANKS or unicodedata.category(character).startswith("C"):
            return character in _BLANKS
        return bytes(self._probe.getmask(character)) != bytes(self._probe.getmask(_NO_CHARACTER))


def wrapped(
    text: str, room: float, width: Callable[[str], float], most: float = inf, between: str = " "
) -> list[str]:
    """At most so many lines that fit the room. They break after `between` where there is one."""
    lines, text = list[str](), " ".join(text.split())
    while text and len(lines) < most:
        fits = min(len(text), int(room))
        while fits > 1 and (needed := width(text[:fits])) > room:
            fits = max(min(fits - 1, int(fits * room / needed)), 1)
        if fits < len(text) and between in text[: fits + 1]:
            fits = text.rindex(between, 0, fits + 1) + len(between) - 1
        lines.append(text[:fits])
        text = text[fits:].lstrip()
    if text:
        lines[-1] = f"{lines[-1][:-3]}..."
    return lines


def usual_font(text: str) -> str | None:
    """Pillow's own for ASCII, which is alike everywhere; otherwise the system's, if it is there."""
    try:
        return None if text.isascii() else Lettering(_PROBE_SIZE, _USUAL).file
    except MazeValueError:
        return None


def needs_shaping(text: str) -> bool:
    """Whether the text runs from the right, or has marks or joiners that change other letters."""
    return not text.isascii() and any(
        unicodedata.bidirectional(x) in ("R", "AL") or unicodedata.category(x) in ("Mn", "Mc", "Cf")
        for x in text
    )


def _stamp(font: ImageFont.FreeTypeFont, text: str) -> tuple[Image.Image, int, int, float]:
    """A mask of the text, its corner as seen from the start of the baseline, and its advance."""
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
    return mask, left, top, font.getlength(text)


def _opened(
    file: FontFile | None, size: float, layout: ImageFont.Layout | None = None
) -> ImageFont.FreeTypeFont:
    if file is None:
        return cast("ImageFont.FreeTypeFont", ImageFont.load_default(size))
    if not isinstance(file, str | os.PathLike):
        raise MazeTypeError(f"font must be the path of a font's file, not {checks.show(file)}")
    try:
        return ImageFont.truetype(os.fspath(file), size, layout_engine=layout)
    except (OSError, ValueError) as error:
        absent = f"there is no such file, here or among the fonts; name one like {_USUAL!r}"
        cause = error if os.path.isfile(file) else absent
        raise MazeValueError(f"cannot read the font {os.fspath(file)!r}: {cause}") from None
