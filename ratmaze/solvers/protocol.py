"""The `Solver` protocol, and the checks on a solver that the user wrote."""

from typing import Protocol, runtime_checkable

from ratmaze._guards import checks
from ratmaze.errors import MazeTypeError, MazeValueError
from ratmaze.maze import Maze
from ratmaze.solution import Solution

_OUR_SOLVERS = "DepthFirstSolver(), BreadthFirstSolver(), AStarSolver() or ShortestPathSolver()"
_RETURN_ADVICE = "; return Solution(maze, path), or Solution(maze) for no route"


@runtime_checkable
class Solver(Protocol):
    """A search algorithm. Any object with this one method can be passed to :func:`solve`."""

    # Our own solvers inherit from this class, so that a type checker sees a list of different
    # solvers as a list of Solver.
    __slots__ = ()

    def solve(self, maze: Maze, /) -> Solution:
        """Search from the maze's start to any of its goals."""


def check_is_solver(solver: object) -> None:
    if isinstance(solver, str):
        raise MazeTypeError(
            f"solver must be an object, not the name {checks.show(solver)}; pass {_OUR_SOLVERS}; "
            "for a rat that walks, call explore(maze, 'tremaux') or another strategy"
        )
    checks.implements("solver", solver, ["solve"], _OUR_SOLVERS)


def answer_of(solver: Solver, maze: Maze) -> Solution:
    """Run a solver, and check that it returns a solution of the maze that it was given."""
    answer = checks.instance("the solver's answer", solver.solve(maze), Solution, _RETURN_ADVICE)
    if answer.maze is not maze and answer.maze != maze:
        raise MazeValueError(
            f"{type(solver).__name__} gave the solution of another maze, not the one it was given; "
            "return Solution(maze, path), which checks the path against that maze"
        )
    return answer
