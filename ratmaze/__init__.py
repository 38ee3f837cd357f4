"""Solve, make, read and draw grid mazes."""

import importlib
from typing import TYPE_CHECKING

from ratmaze.analysis.all_paths import all_paths
from ratmaze.analysis.connectivity import chokepoints, regions
from ratmaze.analysis.distances import DistanceMap, distances
from ratmaze.analysis.ties import count_shortest_paths, shortest_path_cells
from ratmaze.api import shortest_path, solve
from ratmaze.cells import CellPath, CellSet
from ratmaze.errors import (
    FaultyStackError,
    MazeTypeError,
    MazeValueError,
    MissingExtraError,
    ParseError,
    RatMazeError,
    StackEmptyError,
    StackFullError,
    UnreachableError,
)
from ratmaze.geometry import Direction, Position
from ratmaze.maze import Maze, MazeOptions
from ratmaze.solution import Solution
from ratmaze.solvers.breadth_first import BreadthFirstSolver
from ratmaze.solvers.depth_first import DepthFirstSolver
from ratmaze.solvers.protocol import Solver
from ratmaze.solvers.shortest import ShortestPathSolver
from ratmaze.solvers.trace import Event, Trace
from ratmaze.stack import ArrayStack, ListStack, Stack

# Making, reading and drawing are loaded on first use, which halves the time of the import.
_ON_FIRST_USE = {
    "generate": "generate",
    "render": "render",
    "AStarSolver": "solvers.a_star",
    "search": "state_search",
    "Route": "state_search",
    "approach": "analysis.approaching",
    "line_of_sight": "analysis.sight",
    "waypoints": "analysis.sight",
    "stats": "analysis.difficulty",
    "Stats": "analysis.difficulty",
    "load": "files",
    "save": "files",
    "read_picture": "files",
    "Picture": "picture",
    "parse": "_formats.text.parsing",
    "Legend": "_formats.text.legend",
}

if TYPE_CHECKING:
    from ratmaze import generate, render
    from ratmaze._formats.text.legend import Legend
    from ratmaze._formats.text.parsing import parse
    from ratmaze.files import load, read_picture, save
    from ratmaze.picture import Picture
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'ratmaze' has no attribute {name!r}")
        module = importlib.import_module(f"ratmaze.{_ON_FIRST_USE[name]}")
        found = globals()[name] = module if name == _ON_FIRST_USE[name] else getattr(module, name)
        return found

    def __dir__() -> list[str]:
        return sorted({*globals(), *_ON_FIRST_USE})


__version__ = "0.1.0"

__all__ = [
    "ArrayStack",
    "BreadthFirstSolver",
    "CellPath",
    "CellSet",
    "DepthFirstSolver",
    "Direction",
    "DistanceMap",
    "Event",
    "FaultyStackError",
    "Legend",
    "ListStack",
    "Maze",
    "MazeOptions",
    "MazeTypeError",
    "MazeValueError",
    "MissingExtraError",
    "ParseError",
    "Picture",
    "Position",
    "RatMazeError",
    "ShortestPathSolver",
    "Solution",
    "Solver",
    "Stack",
    "StackEmptyError",
    "StackFullError",
    "Trace",
    "UnreachableError",
    "all_paths",
    "chokepoints",
    "count_shortest_paths",
    "distances",
    "generate",
    "load",
    "parse",
    "read_picture",
    "regions",
    "render",
    "save",
    "shortest_path",
    "shortest_path_cells",
    "solve",
]
