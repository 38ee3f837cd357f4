"""Text in any script, for GIFs. Needs Pillow, whose own font has little more than ASCII."""

import contextlib
import os
import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from PIL import Image, ImageDraw, ImageFont

from ratmaze._core import checks
from ratmaze.errors import MazeTypeError, MazeValueError

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

# Fonts of wide reach that come with Linux, macOS and Windows. Pillow looks for them by name.
SYSTEM_FONTS = (
    *("DejaVuSans.ttf", "NotoSans-Regular.ttf", "LiberationSans-Regular.ttf"),
    *("NotoSansCJK-Regular.ttc", "DroidSansFallbackFull.ttf", "wqy-microhei.ttc"),
    *("Arial Unicode.ttf", "PingFang.ttc", "arial.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf"),
)
_NO_CHARACTER = "\uffff"


class Lettering:
    """Draws each character with the first font that has it, and ``?`` if none has."""

    def __init__(self, size: int, file: str | os.PathLike[str] | None) -> None:
        self._size, self._is_plain = size, file is None
        self._first = ImageFont.load_default(size) if file is None else _opened(file, size)
        self._font_for, self._stamp = cache(self._search), cache(_stamp)
        self.width = cache(self._width)

    def missing(self, text: str) -> str:
        return "".join(dict.fromkeys(x for x in text if not self._font_for(x)))

    def _width(self, text: str) -> float:
        return sum(font.getlength(run) for font, run in self._runs(text))

    def write(
        self, draw: ImageDraw.ImageDraw, left: float, baseline: float, text: str, color: str
    ) -> None:
        for font, run in self._runs(text):
            # The frames repeat a few words. Other scripts may not run from left to right.
            for word in re.findall("[^ ]+ ?| ", run) if run.isascii() else [run]:
                mask, across, down, advance = self._stamp(font, word)
                draw.bitmap((round(left) + across, round(baseline) + down), mask, color)
                left += round(advance)

    def wrapped(self, text: str, width: float, most: int) -> list[str]:
        """At most so many lines that fit the width. They break at a space where there is one."""
        lines, text = list[str](), " ".join(text.split())
        while text and len(lines) < most:
            fits = min(len(text), int(width))
            while fits > 1 and (needed := self.width(text[:fits])) > width:
                fits = max(min(fits - 1, int(fits * width / needed)), 1)
            if fits < len(text) and " " in text[: fits + 1]:
                fits = text.rindex(" ", 0, fits + 1)
            lines.append(text[:fits])
            text = text[fits:].lstrip()
        if text:
            lines[-1] = f"{lines[-1][:-3]}..."
        return lines

    def _runs(self, text: str) -> Iterator[tuple[Font, str]]:
        if self._is_plain and text.isascii() and text.isprintable():
            yield self._first, text
            return
        text = "".join(x if self._font_for(x) else "?" for x in text)
        # One font for all of it keeps a word's letters alike.
        for font in filter(None, map(self._font_for, dict.fromkeys(text))):
            if all(_has(font, character) for character in set(text)):
                yield font, text
                return
        for found, run in groupby(text, self._font_for):
            yield found or self._first, "".join(run)

    def _search(self, character: str) -> Font | None:
        if _has(self._first, character):
            return self._first
        fonts = (_system_font(name, self._size) for name in SYSTEM_FONTS)
        return next((font for font in fonts if font and _has(font, character)), None)


def _stamp(font: Font, text: str) -> tuple[Image.Image, int, int, float]:
    """A mask of the text, its corner as seen from the start of the baseline, and its advance."""
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
    return mask, left, top, font.getlength(text)


def _opened(file: str | os.PathLike[str], size: int) -> Font:
    if not isinstance(file, str | os.PathLike):
        raise MazeTypeError(f"font must be the path of a font's file, not {checks.show(file)}")
    try:
        return ImageFont.truetype(os.fspath(file), size)
    except OSError as error:
        raise MazeValueError(f"cannot read the font {os.fspath(file)!r}: {error}") from None


@cache
def _system_font(name: str, size: int) -> Font | None:
    with contextlib.suppress(OSError):
        return ImageFont.truetype(name, size)
    return None


def _has(font: Font, character: str) -> bool:
    """A font draws every character that it lacks as one and the same box."""
    return character == " " or bytes(font.getmask(character)) != bytes(font.getmask(_NO_CHARACTER))
