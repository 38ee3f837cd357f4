"""Solve, make, read and draw grid mazes."""

from ratmaze import generate, render
from ratmaze.api import solve
from ratmaze.cells import CellPath, CellSet
from ratmaze.errors import (
    MazeTypeError,
    MazeValueError,
    RatMazeError,
    StackEmptyError,
    StackFullError,
)
from ratmaze.geometry import Direction, Position
from ratmaze.maze import Maze, MazeOptions
from ratmaze.solution import Solution
from ratmaze.solvers.depth_first import DepthFirstSolver
from ratmaze.solvers.protocol import Solver
from ratmaze.solvers.trace import Event, Trace
from ratmaze.stack import ArrayStack, ListStack, Stack

__version__ = "0.1.0"

__all__ = [
    "ArrayStack",
    "CellPath",
    "CellSet",
    "DepthFirstSolver",
    "Direction",
    "Event",
    "ListStack",
    "Maze",
    "MazeOptions",
    "MazeTypeError",
    "MazeValueError",
    "Position",
    "RatMazeError",
    "Solution",
    "Solver",
    "Stack",
    "StackEmptyError",
    "StackFullError",
    "Trace",
    "generate",
    "render",
    "solve",
]
