"""Pillow is optional, and slow to import, so it is asked for only when a picture needs it."""

import importlib

from ratmaze.errors import MissingExtraError


def require_pillow() -> None:
    try:
        importlib.import_module("PIL.Image")
    except ImportError:
        raise MissingExtraError(
            'pictures need Pillow, from the "image" extra: run `pip install pillow`, '
            'or `pip install ".[image]"` in a clone of ratmaze'
        ) from None
