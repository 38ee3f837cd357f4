"""Solve, make, read and draw grid mazes.

A grid is rows of 0 for open and 1 for wall; if 1 is open in yours, pass ``wall=0``. A position is
``(row, col)``, and a path runs from the top left to the bottom right unless you pass ``start=`` or
``goal=``.

>>> import ratmaze
>>> print(ratmaze.solve([[0, 0, 1], [1, 0, 1], [1, 0, 0]]))
S*#
#*#
#*G

``solve`` backtracks, and ``shortest_path`` finds a path of the least cost. A ``Maze`` is a grid
with its ends and rules. ``load`` and ``save`` read and write files, ``generate`` makes mazes, and
``render`` draws them.
"""

import importlib
from typing import TYPE_CHECKING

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
from ratmaze.solvers.depth_first import DepthFirstSolver
from ratmaze.solvers.protocol import Solver
from ratmaze.solvers.shortest import ShortestPathSolver
from ratmaze.solvers.trace import Event, Trace
from ratmaze.stack import ArrayStack, ListStack, Stack

# All but the core is loaded on first use, which keeps the import quick.
_ON_FIRST_USE = {
    "Legend": "_formats.text.legend",
    "parse": "_formats.text.parsing",
    "accelerate": "acceleration",
    "all_paths": "analysis.all_paths",
    "approach": "analysis.approaching",
    "chokepoints": "analysis.connectivity",
    "regions": "analysis.connectivity",
    "Stats": "analysis.difficulty",
    "stats": "analysis.difficulty",
    "DistanceMap": "analysis.distances",
    "distances": "analysis.distances",
    "field_of_view": "analysis.field_of_view",
    "line_of_sight": "analysis.sight",
    "waypoints": "analysis.sight",
    "count_shortest_paths": "analysis.tied_paths",
    "shortest_path_cells": "analysis.tied_paths",
    "load": "files",
    "read_picture": "files",
    "save": "files",
    "generate": "generate",
    "Picture": "picture",
    "render": "render",
    "AStarSolver": "solvers.a_star",
    "BreadthFirstSolver": "solvers.breadth_first",
    "Route": "state_search",
    "search": "state_search",
    "TiledMaze": "tiled_maze",
}

if TYPE_CHECKING:
    from ratmaze import generate, render
    from ratmaze._formats.text.legend import Legend
    from ratmaze._formats.text.parsing import parse
    from ratmaze.acceleration import accelerate
    from ratmaze.analysis.all_paths import all_paths
    from ratmaze.analysis.approaching import approach
    from ratmaze.analysis.connectivity import chokepoints, regions
    from ratmaze.analysis.difficulty import Stats, stats
    from ratmaze.analysis.distances import DistanceMap, distances
    from ratmaze.analysis.field_of_view import field_of_view
    from ratmaze.analysis.sight import line_of_sight, waypoints
    from ratmaze.analysis.tied_paths import count_shortest_paths, shortest_path_cells
    from ratmaze.files import load, read_picture, save
    from ratmaze.picture import Picture
    from ratmaze.solvers.a_star import AStarSolver
    from ratmaze.solvers.breadth_first import BreadthFirstSolver
    from ratmaze.state_search import Route, search
    from ratmaze.tiled_maze import TiledMaze
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'ratmaze' has no attribute {name!r}")
        module = importlib.import_module(f"ratmaze.{_ON_FIRST_USE[name]}")
        found = globals()[name] = module if name == _ON_FIRST_USE[name] else getattr(module, name)
        return found

    def __dir__() -> list[str]:
        return sorted({*globals(), *_ON_FIRST_USE})


__version__ = "0.3.0"

__all__ = [
    "AStarSolver",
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
    "Route",
    "ShortestPathSolver",
    "Solution",
    "Solver",
    "Stack",
    "StackEmptyError",
    "StackFullError",
    "Stats",
    "TiledMaze",
    "Trace",
    "UnreachableError",
    "accelerate",
    "all_paths",
    "approach",
    "chokepoints",
    "count_shortest_paths",
    "distances",
    "field_of_view",
    "generate",
    "line_of_sight",
    "load",
    "parse",
    "read_picture",
    "regions",
    "render",
    "save",
    "search",
    "shortest_path",
    "shortest_path_cells",
    "solve",
    "stats",
    "waypoints",
]
