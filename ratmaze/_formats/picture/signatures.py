"""Tell a picture from text, without Pillow."""

import re

# Pillow's name for the format of each suffix.
FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".gif": "GIF", ".bmp": "BMP"}
FORMATS |= {".tif": "TIFF", ".tiff": "TIFF", ".webp": "WEBP"}
FORMATS |= dict.fromkeys([".pbm", ".pgm", ".ppm", ".pnm"], "PPM")

# A pipe has no name. Each pattern takes in enough of its header that no maze's text matches it.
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
