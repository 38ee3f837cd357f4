"""The pictures that a notebook asks for. It keeps both, since some viewers will show no SVG."""

import io

from ratmaze._core.extras import has_pillow
from ratmaze.analysis.distances import DistanceMap
from ratmaze.render.composition import Subject, compose
from ratmaze.render.theme import DEFAULT_THEME
from ratmaze.render.vector import NOTEBOOK_CELLS
from ratmaze.render.vector import preview as svg

__all__ = ["png", "svg"]


def png(subject: Subject) -> bytes | None:
    """What `svg` draws, or nothing without Pillow."""
    if not has_pillow():
        return None
    from ratmaze.render.raster import paint

    most_cells = NOTEBOOK_CELLS // (4 if isinstance(subject, DistanceMap) else 1)
    scene = compose(subject, DEFAULT_THEME, "thick", most_cells=most_cells)[1]
    paint(scene).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()
