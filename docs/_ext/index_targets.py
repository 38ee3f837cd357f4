"""Point each index entry that stands before a heading at that heading's section.

Sphinx points it at an empty element. The search page then finds no text for the result's summary,
and throws an error from ``appendChild``.
"""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform


class PointIndexAtSections(SphinxTransform):
    # After docutils moves the targets onto sections (260), and before Sphinx collects them (850).
    default_priority = 500

    def apply(self, **_options: object) -> None:
        for index in self.document.findall(addnodes.index):
            index["entries"] = [
                (kind, text, self._section_id(target), *rest)
                for kind, text, target, *rest in index["entries"]
            ]

    def _section_id(self, target: str) -> str:
        node = self.document.ids.get(target)
        return node["ids"][0] if isinstance(node, nodes.section) else target


def setup(app: Sphinx) -> None:
    app.add_transform(PointIndexAtSections)
