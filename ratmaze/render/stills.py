"""The still pictures: their options, the layers that each has, and the calls that draw them."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ratmaze._core.ends import cell_inside
from ratmaze._core.grid import Grid
from ratmaze._guards import checks
from ratmaze._guards.checks import show
from ratmaze._guards.extras import has_pillow, require_pillow
from ratmaze.analysis.distances import DistanceMap
from ratmaze.cells import cells_of
from ratmaze.errors import MazeTypeError, MazeValueError, option
from ratmaze.geometry import PositionLike, as_positions
from ratmaze.maze import Maze, grid_of
from ratmaze.render.shapes import Scene, Shape
from ratmaze.render.stage import Walls, is_thin, stage
from ratmaze.render.theme import DEFAULT_THEME, Theme
from ratmaze.render.tiled_scene import tiled_scene
from ratmaze.render.vector import draw
from ratmaze.solution import Solution, marks_of
from ratmaze.solvers.shortest import ShortestPathSolver
from ratmaze.tiled_maze import TiledMaze

if TYPE_CHECKING:
    import PIL.Image

Subject: TypeAlias = Maze | Solution | DistanceMap | TiledMaze

NOTEBOOK_CELLS = 450 * 450
_NOTEBOOK_BYTES = 2_000_000
_NOTEBOOK_ROOMS = 20_000  # the SVG of more is too long for a notebook, which has the PNG


class _Svg(str):
    """Text that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        return str(self) if len(self) < _NOTEBOOK_BYTES else None

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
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
    """Draw a maze, a solution, a distance map or a tiled maze as SVG text.

    Costs show as shading. A portal is a ring with a thin line to a dot at its exit, and a path
    breaks where it jumps. Outside a maze that was made with a mask, the picture is blank. A
    notebook shows the text as a picture.

    :param walls: ``"thin"`` draws a carved maze with lines, like a printed puzzle. The
        default is ``"thick"``, and ``"thin"`` for a tiled maze.
    :param answers: Draw the path of a tiled maze, or a shortest path of a maze.
    :param explored: Show the cells that the solver tried and left.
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

    return paint(compose(Drawing(subject, theme, walls, explored, route, highlight, answers)))


def _small_scene(subject: Subject) -> Scene:
    """A scene that is small enough for a notebook, whatever the size of the maze."""
    most_cells = NOTEBOOK_CELLS // (4 if isinstance(subject, DistanceMap) else 1)
    return compose(Drawing(subject), most_cells)


def notebook_svg(subject: Subject) -> str | None:
    if isinstance(subject, TiledMaze) and len(subject.passages) >= _NOTEBOOK_ROOMS:
        return None
    return draw(_small_scene(subject))


def notebook_png(subject: Subject) -> bytes | None:
    """A notebook keeps this too, since some viewers will show no SVG. It needs Pillow."""
    if not has_pillow():
        return None
    from ratmaze.render.raster import encoded, paint

    return encoded(paint(_small_scene(subject)), "PNG")


class Drawing(NamedTuple):
    """A subject, and the options of its picture."""

    subject: Subject
    theme: Theme = DEFAULT_THEME
    walls: Walls | None = None
    explored: bool = False
    route: Iterable[PositionLike] | None = None
    highlight: Iterable[PositionLike] | None = None
    answers: bool = False


def answered(subject: Subject) -> Solution | TiledMaze:
    if isinstance(subject, DistanceMap):
        raise MazeValueError("answers=True needs mazes, not a distance map")
    return ShortestPathSolver().solve(subject) if isinstance(subject, Maze) else subject


def compose(drawing: Drawing, most_cells: float = math.inf, arrow_length: float = 0) -> Scene:
    subject, theme, walls, explored, route, highlight, answers = drawing
    if checks.bit("answers", answers):
        subject = answered(subject)
    if isinstance(subject, TiledMaze):
        for name in "explored", "route", "highlight":
            if getattr(drawing, name) is not getattr(Drawing(subject), name):
                raise MazeValueError(f"{option(name)} needs a Maze, not a TiledMaze")
        thin = is_thin(theme, "thin" if walls is None else walls)
        return tiled_scene(subject, theme, thin, answers, arrow_length)
    drawn = subject.maze if isinstance(subject, DistanceMap) else subject
    maze, tried, path, highlighted = marked(drawn, explored, route, highlight)
    layout = stage(maze, theme, "thick" if walls is None else walls, most_cells)
    ground: list[Shape]
    if isinstance(subject, DistanceMap):
        ground, ends = [layout.heat(subject)], []  # the maze's ends play no part in it
    else:
        ground, ends = layout.cost_shades(), layout.ends(arrow_length)
    if tried:
        ground = layout.explored(tried, ground)
    if isinstance(subject, Solution) and not subject.steps:
        path = []
    overlay = [*layout.highlight(highlighted), *layout.route(path), *layout.portals()]
    return layout.scene([*ground, *layout.walls(), *overlay, *ends])


def marked(
    subject: object,
    explored: bool,
    route: Iterable[PositionLike] | None,
    highlight: Iterable[PositionLike] | None,
) -> tuple[Maze, bytearray | None, Sequence[int], Sequence[int]]:
    """Check the options that every drawing of a maze or a solution takes.

    Gives the maze, a solution's marks if its explored cells are asked for, the route's cells and
    the highlighted ones.
    """
    if isinstance(subject, Solution):
        if route is not None:
            raise MazeValueError("a Solution has its own path; to draw route=, pass solution.maze")
        marks = marks_of(subject, explored) if explored else None
        highlighted = _cells(grid_of(subject.maze), "highlight", highlight)
        return subject.maze, marks, cells_of(subject.path), highlighted
    if not isinstance(subject, Maze):
        raise MazeTypeError(f"cannot draw {show(subject)} this way; pass a Maze or a Solution")
    if explored:
        raise MazeValueError("explored=True needs a Solution; solve the maze first")
    grid = grid_of(subject)
    return subject, None, _cells(grid, "route", route), _cells(grid, "highlight", highlight)


def _cells(grid: Grid, name: str, positions: Iterable[PositionLike] | None) -> list[int]:
    """A user's own rules may lead through walls, so any cell of the grid will do."""
    if positions is None:
        return []
    if hasattr(positions, "path"):
        raise MazeTypeError(f"{name} is {show(positions)}, not positions; pass its .path")
    name = f"a position of {name}"
    return [cell_inside(grid, name, position) for position in as_positions(name, positions)]
