"""Keep the signatures in the API reference short.

Python expands a type alias, and prints a default value in full. This puts the short names back.
"""

import re
from typing import get_type_hints

from sphinx.addnodes import desc_signature
from sphinx.application import Sphinx
from sphinx.domains.python import PyObject, PythonDomain
from sphinx.util import logging
from sphinx.util.typing import stringify_annotation

from ratmaze import generate, geometry, maze, render
from ratmaze._core import rules
from ratmaze._formats import file_io

# The page api/types.rst explains each alias. They are replaced in this order, so an alias that
# contains another must come first.
_ALIASES = {
    "Positions": geometry.Positions,
    "PositionLike": geometry.PositionLike,
    "Order": geometry.Order,
    "Rows": maze.Rows,
    "Diagonals": rules.Diagonals,
    "Wrap": rules.Wrap,
    "FilePath": file_io.Path,
    "Seed": get_type_hints(generate.caves)["seed"],
}
# These types already appear by name. Their module path is private or missing, so it is replaced.
_NAMED_TYPES = re.compile(r"[~\w.]*\b(Mask|Changes|SaveOptions)\b")
_PRIVATE_TYPE = re.compile(r"\b_[A-Z]\w*")
# Maps the short form of a default value to the text that Python prints for it.
_DEFAULTS = {
    "Theme()": repr(render.Theme()),
    "''": repr(geometry.CLOCKWISE),
}


def _shortened(text: str) -> str:
    for name, alias in _ALIASES.items():
        text = text.replace(stringify_annotation(alias, "smart"), f"~ratmaze.{name}")
    text = _NAMED_TYPES.sub(r"~ratmaze.\1", text)
    for name in _PRIVATE_TYPE.findall(text):
        logging.getLogger(__name__).warning("the private type %s shows in %s", name, text)
    for short, long in _DEFAULTS.items():
        text = text.replace(long, short)
    # Parameters such as **_unknown exist only to give a wrong call a better error.
    return re.sub(r", \*\*_\w+: [~\w.]*Never", "", text)


def _shortening(directive: type[PyObject]) -> type[PyObject]:
    """A subclass of a Sphinx directive that shortens each signature."""

    # Autodoc's own event for signatures would miss overloads and the types of attributes.
    class Shortening(directive):
        def handle_signature(self, signature: str, node: desc_signature) -> tuple[str, str]:
            if "type" in self.options:
                self.options["type"] = _shortened(self.options["type"])
            return super().handle_signature(_shortened(signature), node)

    return Shortening


def setup(app: Sphinx) -> None:
    for name in "function", "class", "method", "attribute", "property":
        directive = _shortening(PythonDomain.directives[name])
        app.add_directive_to_domain("py", name, directive, override=True)
