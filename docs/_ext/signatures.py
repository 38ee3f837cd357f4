"""Keep the signatures in the API reference short.

Python expands a type alias, and prints a default value in full. This puts the short names back.
"""

import re
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import stringify_annotation

from ratmaze import geometry, maze, render
from ratmaze._core import rules
from ratmaze._formats import file_io

# The page api/types.rst explains each. An alias comes before those that are a part of it.
_ALIASES = {
    "Positions": geometry.Positions,
    "PositionLike": geometry.PositionLike,
    "Order": geometry.Order,
    "Rows": maze.Rows,
    "Diagonals": rules.Diagonals,
    "Wrap": rules.Wrap,
    "FilePath": file_io.Path,
}
_DEFAULTS = {
    "Theme()": repr(render.Theme()),
    "''": repr(geometry.CLOCKWISE),
}


def _shortened(text: str | None) -> str | None:
    if not text:
        return text
    for name, alias in _ALIASES.items():
        text = text.replace(stringify_annotation(alias, "smart"), f"~ratmaze.{name}")
    for short, long in _DEFAULTS.items():
        text = text.replace(long, short)
    # Parameters such as **_unknown exist only to give a wrong call a better error.
    return re.sub(r", \*\*_\w+: [~\w.]*Never", "", text)


def _process(*arguments: Any) -> tuple[str | None, str | None]:
    *_, signature, result = arguments
    return _shortened(signature), _shortened(result)


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-signature", _process)
