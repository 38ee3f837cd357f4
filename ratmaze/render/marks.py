"""What stands in each cell of a drawing."""

from ratmaze._core.checks import show
from ratmaze.errors import MazeTypeError, MazeValueError
from ratmaze.maze import Maze
from ratmaze.solution import Solution


def marked(subject: object, explored: bool) -> tuple[Maze, bytearray]:
    """The maze of a maze or a solution, and its cells marked as in ``Solution.marks``."""
    if isinstance(subject, Solution):
        return subject.maze, subject._marks(explored)
    if not isinstance(subject, Maze):
        raise MazeTypeError(f"cannot draw {show(subject)} this way; pass a Maze or a Solution")
    if explored:
        raise MazeValueError("explored=True needs a Solution; solve the maze first")
    return subject, bytearray(subject._grid.cells)
