"""Other people's programs that turn our SVG and PDF files into pixels."""

import io
import os
import shutil
import subprocess

import pytest
from PIL import Image


def _missing(program):
    """Skip the test, except in CI, which installs these programs and must use them."""
    if os.environ.get("RATMAZE_NEEDS_RENDERERS"):
        pytest.fail(f"needs {program}")
    pytest.skip(f"needs {program}")


def drawn_by_cairo(svg, scale=1):
    """An SVG as an RGBA picture. Like a printer, CairoSVG paints no stroke of length zero."""
    try:
        import cairosvg
    except (ImportError, OSError):  # the second means that the Cairo library is missing
        _missing("CairoSVG")
    return Image.open(io.BytesIO(cairosvg.svg2png(svg.encode(), scale=scale))).convert("RGBA")


def printed(pdf, page=1, pixels_per_point=2):
    """A page of a PDF, as poppler draws it."""
    if not shutil.which("pdftoppm"):
        _missing("pdftoppm")
    command = ["pdftoppm", "-r", str(72 * pixels_per_point), "-f", str(page), "-l", str(page)]
    return Image.open(io.BytesIO(subprocess.check_output(command, input=pdf)))
