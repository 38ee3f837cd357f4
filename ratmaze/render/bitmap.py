"""Pictures as Pillow images."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ratmaze._core.extras import require_pillow
from ratmaze.geometry import PositionLike
from ratmaze.render.composition import Subject, compose
from ratmaze.render.scene import Walls
from ratmaze.render.theme import DEFAULT_THEME, Theme

if TYPE_CHECKING:
    import PIL.Image


def image(
    subject: Subject,
    /,
    *,
    theme: Theme = DEFAULT_THEME,
    walls: Walls = "thick",
    explored: bool = False,
    route: Iterable[PositionLike] | None = None,
    highlight: Iterable[PositionLike] | None = None,
) -> "PIL.Image.Image":
    """Draw what :func:`svg` draws, as an RGB Pillow image. ``save`` writes it as a PNG file.

    :raises MissingExtraError: Without the ``image`` extra, which is Pillow.

    >>> render.image(Maze.blank(2, 3), theme=render.Theme(cell_size=10)).size
    (40, 30)
    >>> save(generate.perfect(9, 9, seed=1), "maze.png", walls="thin")
    """
    require_pillow()
    from ratmaze.render.raster import paint

    return paint(compose(subject, theme, walls, explored, route, highlight)[1])
