"""What a still picture can show, and the checks of the options that mark its cells."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from ratmaze._core.ends import checked_cell
from ratmaze._core.grid import Grid
from ratmaze._guards.checks import show
from ratmaze.analysis.distances import DistanceMap
from ratmaze.carving_record import Carving
from ratmaze.cells import cells_of
from ratmaze.crowd import Crowd
from ratmaze.errors import MazeTypeError, MazeValueError, option
from ratmaze.geometry import PositionLike, as_positions
from ratmaze.maze import Maze, grid_of
from ratmaze.solution import Solution, marks_of
from ratmaze.solvers.shortest import ShortestPathSolver
from ratmaze.tiled_maze import TiledMaze
from ratmaze.walk import Walk

Subject: TypeAlias = Maze | Solution | DistanceMap | Walk | TiledMaze


class MarkedMaze(NamedTuple):
    """A maze, and the cells to mark on it."""

    maze: Maze
    #: A copy of the grid's cells with the explored ones marked, if they were asked for.
    explored: bytearray | None
    route: Sequence[int]
    highlight: Sequence[int]


def maze_in(subject: Subject) -> Maze | TiledMaze:
    return subject if isinstance(subject, Maze | TiledMaze) else subject.maze


def with_answer(subject: Subject) -> Solution | TiledMaze:
    """What ``answers=True`` draws. A solution and a tiled maze have their paths already."""
    if isinstance(subject, DistanceMap):
        raise MazeValueError("answers=True needs mazes, not a distance map")
    if isinstance(subject, Walk):
        raise MazeValueError(f"{option('answers', True)} needs mazes, not a walk; pass walk.maze")
    return ShortestPathSolver().solve(subject) if isinstance(subject, Maze) else subject


def refuse_if_replay_only(subject: object) -> None:
    """A crowd and a carving have no still picture, so the error names the calls that show them."""
    if isinstance(subject, Crowd | Carving):
        raise MazeTypeError(
            f"a {type(subject).__name__} is shown as a replay; pass it to render.animation(), or "
            "save it as .html or .gif. For a still picture, pass its .maze"
        )


def marked_maze(
    subject: object,
    explored: bool,
    route: Iterable[PositionLike] | None,
    highlight: Iterable[PositionLike] | None,
) -> MarkedMaze:
    """Check the options that text and pictures share, and turn their positions into cells."""
    if isinstance(subject, Solution):
        if route is not None:
            raise MazeValueError("a Solution has its own path; to draw route=, pass solution.maze")
        marks = marks_of(subject, explored) if explored else None
        highlighted = _cells(grid_of(subject.maze), "highlight", highlight)
        return MarkedMaze(subject.maze, marks, cells_of(subject.path), highlighted)
    if isinstance(subject, Walk):
        if route is not None:
            raise MazeValueError("a Walk has its own positions; to draw route=, pass walk.maze")
        if explored:
            raise MazeValueError(
                f"{option('explored', True)} needs a Solution; a walk always shows where it went"
            )
        highlighted = _cells(grid_of(subject.maze), "highlight", highlight)
        return MarkedMaze(subject.maze, None, cells_of(subject.positions), highlighted)
    refuse_if_replay_only(subject)
    if not isinstance(subject, Maze):
        raise MazeTypeError(
            f"cannot draw {show(subject)} this way; pass a Maze, a Solution or a Walk"
        )
    if explored:
        raise MazeValueError("explored=True needs a Solution; solve the maze first")
    grid = grid_of(subject)
    route_cells = _cells(grid, "route", route)
    return MarkedMaze(subject, None, route_cells, _cells(grid, "highlight", highlight))


def _cells(grid: Grid, name: str, positions: Iterable[PositionLike] | None) -> list[int]:
    """Walls are allowed too, since a user's own rules may lead through them."""
    if positions is None:
        return []
    if hasattr(positions, "path"):
        raise MazeTypeError(f"{name} is {show(positions)}, not positions; pass its .path")
    name = f"a position of {name}"
    given = as_positions(name, positions, grid.rows * grid.cols)
    return [checked_cell(grid, name, position) for position in given]
