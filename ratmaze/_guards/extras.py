"""Check that an optional package is installed. Imports are slow, so they happen on first use."""

import importlib

from ratmaze.errors import MissingExtraError


def require_pillow() -> None:
    require("PIL.Image", "pictures need Pillow", "pillow", "image")


def has_pillow() -> bool:
    try:
        require_pillow()
    except MissingExtraError:
        return False
    return True


def require_reportlab() -> None:
    require("reportlab.pdfgen.canvas", "a PDF needs ReportLab", "reportlab", "pdf")


def require(module: str, reason: str, package: str, extra: str) -> None:
    try:
        importlib.import_module(module)
    except ImportError:
        raise MissingExtraError(
            f'{reason}, from the "{extra}" extra: run `pip install {package}`, '
            f'or `pip install ".[{extra}]"` in a clone of ratmaze'
        ) from None
