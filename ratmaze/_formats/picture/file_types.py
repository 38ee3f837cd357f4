"""The kinds of picture file: tell one from text, and write one, without importing Pillow."""

import io
import re
from typing import TYPE_CHECKING, Any

from ratmaze._formats.file_io import Path, suffix_of, write_atomically
from ratmaze.errors import MazeValueError

if TYPE_CHECKING:
    import PIL.Image

_JPEG_QUALITY = 95  # Pillow's usual 75 smears a thin path
# Pillow's name for the format of each suffix.
FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".gif": "GIF", ".bmp": "BMP"}
FORMATS |= {".tif": "TIFF", ".tiff": "TIFF", ".webp": "WEBP"}
FORMATS |= dict.fromkeys([".pbm", ".pgm", ".ppm", ".pnm"], "PPM")

# Data from a pipe has no suffix, so the first bytes must show the format. Each pattern is long
# enough that no text maze matches it.
_SIGNATURE = re.compile(
    rb"""
      \x89PNG
    | \xff\xd8\xff                                # JPEG
    | GIF8[79]a
    | BM .{12} [\x0c-\x7c] \0\0\0                 # BMP, to the length of its second header
    | II[*+]\0 | MM\0[*+]                         # TIFF
    | RIFF .{4} WEBP
    """,
    re.VERBOSE | re.DOTALL,
)
_GAP = rb"(?:\s|#[^\n]*+)++"
_PNM_HEADER = re.compile(rb"P([1-6])%s([1-9]\d{0,8})%s([1-9]\d{0,8})\s" % (_GAP, _GAP))


def is_picture(data: bytes, suffix: str) -> bool:
    return suffix in FORMATS or bool(_SIGNATURE.match(data)) or _is_pnm(data)


def _is_pnm(data: bytes) -> bool:
    """The header of a PNM file is plain text, so it counts only if its pixels follow."""
    if not (header := _PNM_HEADER.match(data)):
        return False
    kind, width, height = map(int, header.groups())
    return len(data) - header.end() >= width * height / (8 if kind == 4 else 1)


def format_for(file: Path) -> str:
    if (suffix := suffix_of(file)) not in FORMATS:
        raise MazeValueError(
            f"a picture's name must end in one of {', '.join(FORMATS)}, unlike {file}"
        )
    return FORMATS[suffix]


def save_image(image: "PIL.Image.Image", file: Path) -> None:
    kind, stream = format_for(file), io.BytesIO()
    options: dict[str, Any] = {"quality": _JPEG_QUALITY} if kind in ("JPEG", "WEBP") else {}
    image.save(stream, kind, **options)
    write_atomically(file, stream.getvalue())
