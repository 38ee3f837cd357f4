"""Solve, make, read and draw grid mazes.

A grid is a list of rows, in which 0 is open and 1 is a wall. If 1 is open in your grid, pass
``wall=0``. A position is ``(row, col)``. A path runs from the top left to the bottom right, unless
you pass ``start=`` or ``goal=``.

>>> import ratmaze
>>> print(ratmaze.solve([[0, 0, 1], [1, 0, 1], [1, 0, 0]]))
S*#
#*#
#*G

``solve`` backtracks, and ``shortest_path`` finds a lowest-cost path. A ``Maze`` is a grid
with its start, its goals and its rules of movement. ``load`` and ``save`` read and write files,
``generate`` makes mazes, and ``render`` draws them.
"""

import importlib
from typing import TYPE_CHECKING

from ratmaze._maze_options import MazeOptions as MazeOptions
from ratmaze.api import shortest_path as shortest_path
from ratmaze.api import solve as solve
from ratmaze.cells import CellPath as CellPath
from ratmaze.cells import CellSet as CellSet
from ratmaze.errors import FaultyStackError as FaultyStackError
from ratmaze.errors import MazeTypeError as MazeTypeError
from ratmaze.errors import MazeValueError as MazeValueError
from ratmaze.errors import MissingExtraError as MissingExtraError
from ratmaze.errors import ParseError as ParseError
from ratmaze.errors import RatMazeError as RatMazeError
from ratmaze.errors import StackEmptyError as StackEmptyError
from ratmaze.errors import StackFullError as StackFullError
from ratmaze.errors import UnreachableError as UnreachableError
from ratmaze.geometry import Direction as Direction
from ratmaze.geometry import Position as Position
from ratmaze.maze import Maze as Maze
from ratmaze.solution import Solution as Solution
from ratmaze.solvers.depth_first import DepthFirstSolver as DepthFirstSolver
from ratmaze.solvers.protocol import Solver as Solver
from ratmaze.solvers.shortest import ShortestPathSolver as ShortestPathSolver
from ratmaze.solvers.trace import Event as Event
from ratmaze.solvers.trace import Trace as Trace
from ratmaze.stack import ArrayStack as ArrayStack
from ratmaze.stack import ListStack as ListStack
from ratmaze.stack import Stack as Stack

# Maps each of the other public names to its module. They are imported on first use, which keeps
# `import ratmaze` fast.
_LAZY_IMPORTS = {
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
    "Crowd": "crowd",
    "load": "files",
    "read_picture": "files",
    "save": "files",
    "generate": "generate",
    "Picture": "picture",
    "render": "render",
    "AStarSolver": "solvers.a_star",
    "BreadthFirstSolver": "solvers.breadth_first",
    "plan_crowd": "solvers.crowds.planning",
    "Route": "state_search",
    "search": "state_search",
    "TiledMaze": "tiled_maze",
    "Walk": "walk",
    "explore": "walking.exploring",
    "Rat": "walking.rat",
}

if TYPE_CHECKING:
    from ratmaze import generate as generate
    from ratmaze import render as render
    from ratmaze._formats.text.legend import Legend as Legend
    from ratmaze._formats.text.parsing import parse as parse
    from ratmaze.acceleration import accelerate as accelerate
    from ratmaze.analysis.all_paths import all_paths as all_paths
    from ratmaze.analysis.approaching import approach as approach
    from ratmaze.analysis.connectivity import chokepoints as chokepoints
    from ratmaze.analysis.connectivity import regions as regions
    from ratmaze.analysis.difficulty import Stats as Stats
    from ratmaze.analysis.difficulty import stats as stats
    from ratmaze.analysis.distances import DistanceMap as DistanceMap
    from ratmaze.analysis.distances import distances as distances
    from ratmaze.analysis.field_of_view import field_of_view as field_of_view
    from ratmaze.analysis.sight import line_of_sight as line_of_sight
    from ratmaze.analysis.sight import waypoints as waypoints
    from ratmaze.analysis.tied_paths import count_shortest_paths as count_shortest_paths
    from ratmaze.analysis.tied_paths import shortest_path_cells as shortest_path_cells
    from ratmaze.crowd import Crowd as Crowd
    from ratmaze.files import load as load
    from ratmaze.files import read_picture as read_picture
    from ratmaze.files import save as save
    from ratmaze.picture import Picture as Picture
    from ratmaze.solvers.a_star import AStarSolver as AStarSolver
    from ratmaze.solvers.breadth_first import BreadthFirstSolver as BreadthFirstSolver
    from ratmaze.solvers.crowds.planning import plan_crowd as plan_crowd
    from ratmaze.state_search import Route as Route
    from ratmaze.state_search import search as search
    from ratmaze.tiled_maze import TiledMaze as TiledMaze
    from ratmaze.walk import Walk as Walk
    from ratmaze.walking.exploring import explore as explore
    from ratmaze.walking.rat import Rat as Rat
else:
    # Type checkers treat `import x as x` as public, so only the running program needs `__all__`.
    # Every public name that is imported above is a class or a function.
    __all__ = [name for name, value in globals().items() if name[0] != "_" and callable(value)]
    __all__ += _LAZY_IMPORTS

    def __getattr__(name: str) -> object:
        if name not in _LAZY_IMPORTS:
            raise AttributeError(f"module 'ratmaze' has no attribute {name!r}")
        module = importlib.import_module(f"ratmaze.{_LAZY_IMPORTS[name]}")
        is_subpackage = name == _LAZY_IMPORTS[name]
        value = module if is_subpackage else getattr(module, name)
        globals()[name] = value  # so that Python does not call this function for it again
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY_IMPORTS})


__version__ = "0.4.0"
