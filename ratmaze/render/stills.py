"""The functions that draw a still picture, for users and for notebooks."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Protocol

from ratmaze._guards.extras import has_pillow, require_pillow
from ratmaze.analysis.distances import DistanceMap
from ratmaze.geometry import PositionLike
from ratmaze.render.composition import Drawing, compose
from ratmaze.render.maze_layout import Walls
from ratmaze.render.shapes import Scene
from ratmaze.render.subjects import Subject
from ratmaze.render.theme import DEFAULT_THEME, Theme
from ratmaze.render.vector import draw
from ratmaze.tiled_maze import TiledMaze

if TYPE_CHECKING:
    import PIL.Image

#: For a maze with more cells than this, a notebook shows an *overview*: a smaller picture that has
#: only every n-th row and column.
NOTEBOOK_CELLS = 450 * 450
_MAX_NOTEBOOK_SVG_LENGTH = 2_000_000
# The SVG of a tiled maze with more rooms is too long for a notebook, which shows the PNG instead.
_MAX_NOTEBOOK_ROOMS = 20_000


class _Printer(Protocol):
    """The part of IPython's pretty printer that we use."""

    def text(self, text: str, /) -> None: ...


class _Svg(str):
    """Text that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        return str(self) if len(self) < _MAX_NOTEBOOK_SVG_LENGTH else None

    def _repr_pretty_(self, printer: _Printer, _cycle: bool) -> None:
        printer.text(f"<SVG text of {len(self):,} characters>")


def svg(
    subject: Subject,
    /,
    *,
    theme: Theme = DEFAULT_THEME,
    walls: Walls | None = None,
    answers: bool = False,
    explored: bool = False,
    route: Iterable[PositionLike] | None = None,
    highlight: Iterable[PositionLike] | None = None,
    title: str | None = None,
) -> str:
    """Draw a maze, a solution, a distance map, a walk or a tiled maze as SVG text.

    More expensive cells are darker. A portal is a ring with a thin line to a dot at its exit, and a
    path breaks where it jumps. Outside a maze that was made with a mask, the picture is blank. A
    notebook shows the text as a picture.

    A distance map is a heat map with a scale, and each distance is written in its cell if it fits
    there. These are the numbers of Lee's algorithm. A walk is a line over cells that are darker the
    more often they were visited, and a cell that was visited more than once shows its count. In a
    maze with costs, the shading shows only the costs. With thin walls, only the rooms have colours
    and numbers.

    :param walls: ``"thin"`` draws a carved maze with lines, like a printed puzzle. The
        default is ``"thick"``, and ``"thin"`` for a tiled maze.
    :param answers: Draw the path of a tiled maze, or a shortest path of a maze.
    :param explored: Show the cells that the solver explored but that are not on its path. In a
        maze with costs they get a dot, or diagonal stripes if the cells are too small for dots.
    :param route: Positions to draw as a path on a maze. They may repeat, lie on walls and jump;
        a thin line spans each jump that is neither a portal nor a wrap.
    :param highlight: Positions to fill with the theme's colour for them.
    :param title: The picture's name, for tooltips and screen readers.
    :raises MazeValueError: For thin walls on a maze that is not carved, or for `explored` without
        a record of explored cells.

    >>> render.svg(generate.perfect(5, 5, seed=1), walls="thin")[:4]
    '<svg'
    """
    scene = compose(Drawing(subject, theme, walls, explored, route, highlight, answers))
    return _Svg(draw(scene, title))


def image(
    subject: Subject,
    /,
    *,
    theme: Theme = DEFAULT_THEME,
    walls: Walls | None = None,
    answers: bool = False,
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

    drawing = Drawing(subject, theme, walls, explored, route, highlight, answers)
    return paint(compose(drawing, for_bitmap=True))


def _small_scene(subject: Subject) -> Scene:
    """A scene that is small enough for a notebook, whatever the size of the maze."""
    # In a heat map, few neighbors share a colour, so its SVG takes more text for each cell.
    max_cells = NOTEBOOK_CELLS // 4 if isinstance(subject, DistanceMap) else NOTEBOOK_CELLS
    return compose(Drawing(subject), max_cells=max_cells)


def notebook_svg(subject: Subject) -> str | None:
    if isinstance(subject, TiledMaze) and len(subject.passages) >= _MAX_NOTEBOOK_ROOMS:
        return None
    return draw(_small_scene(subject))


def notebook_png(subject: Subject) -> bytes | None:
    """A notebook stores this beside the SVG, since some viewers show no SVG. It needs Pillow."""
    if not has_pillow():
        return None
    from ratmaze.render.raster import encode_image, paint

    return encode_image(paint(_small_scene(subject)), "PNG")
