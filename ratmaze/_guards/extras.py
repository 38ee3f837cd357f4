"""The optional packages are slow to import, so each is asked for only when needed."""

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


def require(module: str, need: str, package: str, extra: str) -> None:
    try:
        importlib.import_module(module)
    except ImportError:
        raise MissingExtraError(
            f'{need}, from the "{extra}" extra: run `pip install {package}`, '
            f'or `pip install ".[{extra}]"` in a clone of ratmaze'
        ) from None
