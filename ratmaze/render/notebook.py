"""The pictures that a notebook asks for. It keeps both, since some viewers will show no SVG."""

from ratmaze._guards.extras import has_pillow
from ratmaze.analysis.distances import DistanceMap
from ratmaze.render.shapes import Scene
from ratmaze.render.stills import Drawing, Subject, compose
from ratmaze.render.vector import draw
from ratmaze.tiled_maze import TiledMaze

NOTEBOOK_CELLS = 450 * 450
_MOST_ROOMS = 20_000  # the SVG of more is too long for a notebook, which has the PNG


def _small_scene(subject: Subject) -> Scene:
    """A scene that is small enough for a notebook, whatever the size of the maze."""
    most_cells = NOTEBOOK_CELLS // (4 if isinstance(subject, DistanceMap) else 1)
    return compose(Drawing(subject), most_cells)


def svg(subject: Subject) -> str | None:
    if isinstance(subject, TiledMaze) and len(subject.passages) >= _MOST_ROOMS:
        return None
    scene = _small_scene(subject)
    note = f"Overview: 1 row and column in {scene.stride}" if scene.stride > 1 else None
    return draw(scene, note, caption=True)


def png(subject: Subject) -> bytes | None:
    """What `svg` draws, or nothing without Pillow."""
    if not has_pillow():
        return None
    from ratmaze.render.raster import encoded, paint

    return encoded(paint(_small_scene(subject)), "PNG")
