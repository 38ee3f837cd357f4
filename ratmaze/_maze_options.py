"""The keyword options of a maze: their types, the check of their names, and applying them."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeAlias, TypedDict

from ratmaze._core.costs import pack_costs
from ratmaze._core.moves import Moves
from ratmaze._core.rules import Diagonals, Wrap, changed_rules
from ratmaze._guards.suggestions import unknown_option
from ratmaze.errors import MazeTypeError, option
from ratmaze.geometry import Order, PositionLike, Positions


class _Array(Protocol):
    def __array__(self) -> Any: ...


Rows: TypeAlias = Iterable[Iterable[Any]] | _Array

_CHOOSE_A_SOLVER = (
    "pass a solver to solve(), as in solve(grid, solver=BreadthFirstSolver()) or "
    "solver=AStarSolver(); shortest_path(grid) picks the fastest method itself"
)
#: Keywords that other libraries have, or that belong to a solver, with the advice for each.
_GUESSED_OPTIONS = {
    **dict.fromkeys(["end", "finish", "exit", "target", "destination"], "did you mean goal=?"),
    **dict.fromkeys(["source", "begin", "origin", "entrance"], "did you mean start=?"),
    **dict.fromkeys(["weight", "weights"], "did you mean costs=?"),
    **dict.fromkeys(
        ["diagonal", "allow_diagonal", "diagonal_movement"],
        'did you mean diagonals=? Its value is "both-open", "one-open" or "always"',
    ),
    **dict.fromkeys(["algorithm", "method", "solver"], _CHOOSE_A_SOLVER),
    **dict.fromkeys(
        ["heuristic", "estimate"],
        "it belongs to the solver, as in solver=AStarSolver(estimate=...)",
    ),
    "stack": "it belongs to the solver, as in solver=DepthFirstSolver(stack=...)",
    "order": "it belongs to the solver, as in solver=DepthFirstSolver(order=...)",
}


class Changes(TypedDict, total=False):
    """The keywords of :meth:`Maze.replace`."""

    start: PositionLike | None
    goal: Positions | None
    diagonals: Diagonals | None
    directions: Order | None
    diagonal_cost: float | None
    wrap: Wrap | None
    portals: Mapping[Any, PositionLike] | None
    costs: Rows | None


class MazeOptions(Changes, total=False):
    """The keywords of :class:`Maze`. Every function that makes a maze accepts them."""

    wall: int


def check_options(options: Mapping[str, object], already_read: bool = False) -> None:
    """Refuse an unknown option. If the grid is `already_read`, refuse ``wall`` too."""
    for name in options:
        if name not in MazeOptions.__optional_keys__:
            raise unknown_option(name, MazeOptions.__annotations__, _GUESSED_OPTIONS)
    if already_read and "wall" in options:
        raise already_read_error("wall")


def already_read_error(name: str) -> MazeTypeError:
    """The error for an option that applies only while a grid is being read."""
    problem = "says how to read a grid, but this maze is read already"
    return MazeTypeError(f"{option(name)} {problem}; drop it")


def apply_options(moves: Moves, options: Mapping[str, Any]) -> Moves:
    """The moves with the rules and the costs in `options` applied. Other options are ignored."""
    rules = changed_rules(moves.rules, moves.grid, options)
    costs = moves.costs
    if "costs" in options:
        costs = None if options["costs"] is None else pack_costs(options["costs"], moves.grid)
    if costs is moves.costs and rules == moves.rules:
        return moves
    return Moves(moves.grid, rules, costs)
