"""Check what is to be drawn on a maze, and turn it into cells."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ratmaze._core.advice import Message, Option
from ratmaze._core.checks import show
from ratmaze._core.ends import cell_inside
from ratmaze._core.grid import Grid
from ratmaze.cells import cells_of
from ratmaze.errors import MazeTypeError, MazeValueError
from ratmaze.geometry import PositionLike, as_positions
from ratmaze.maze import Maze, grid_of
from ratmaze.solution import Solution, marks_of


class Marked(NamedTuple):
    maze: Maze
    #: The cells, with a solution's path and explored cells if those were asked for.
    explored: bytearray | None
    route: Sequence[int]
    highlight: Sequence[int]


def marked(
    subject: object,
    explored: bool,
    route: Iterable[PositionLike] | None,
    highlight: Iterable[PositionLike] | None,
) -> Marked:
    """Check the options that every drawing of a maze or a solution takes."""
    if isinstance(subject, Solution):
        if route is not None:
            problem = "a Solution has its own path; to draw "
            raise MazeValueError(Message(problem, Option("route"), ", pass solution.maze"))
        marks = marks_of(subject, explored) if explored else None
        highlighted = _cells(grid_of(subject.maze), "highlight", highlight)
        return Marked(subject.maze, marks, cells_of(subject.path), highlighted)
    if not isinstance(subject, Maze):
        raise MazeTypeError(f"cannot draw {show(subject)} this way; pass a Maze or a Solution")
    if explored:
        problem = " needs a Solution; solve the maze first"
        raise MazeValueError(Message(Option("explored", True), problem))
    grid = grid_of(subject)
    return Marked(subject, None, _cells(grid, "route", route), _cells(grid, "highlight", highlight))


def _cells(grid: Grid, name: str, positions: Iterable[PositionLike] | None) -> list[int]:
    """A user's own rules may lead through walls, so any cell of the grid will do."""
    if positions is None:
        return []
    if hasattr(positions, "path"):
        raise MazeTypeError(f"{name} is {show(positions)}, not positions; pass its .path")
    name = f"a position of {name}"
    return [cell_inside(grid, name, position) for position in as_positions(name, positions)]
