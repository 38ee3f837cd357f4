"""Compare a solver with ratmaze's own, and find a small maze on which it fails."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import isclose, prod
from random import Random

from ratmaze._maze_as_code import as_code
from ratmaze.maze import Maze, moves_of
from ratmaze.solution import Solution
from ratmaze.solvers.protocol import Solver, answer_of, check_is_solver
from ratmaze.solvers.shortest import ShortestPathSolver
from ratmaze.testing.from_bytes import maze_from
from ratmaze.testing.shrinking import CAUGHT_ERRORS, check_cases

_SHAPES = sorted([*product(range(1, 9), repeat=2), (3, 20), (20, 3), (17, 17)], key=prod)
_MAZES_PER_SHAPE = 30


def check_solver(solver: Solver, *, shortest: bool = False, rules: bool = False) -> None:
    """Check that a solver returns a legal path when a maze has a route, and no path otherwise.

    It tries about 2,000 mazes, the smallest first. They are the same on every run, and it writes
    no file. It has no time limit, so if the solver never returns, neither does the check.

    :param shortest: The path must also be a cheapest one.
    :param rules: Also try diagonals, directions, wrap, portals, costs and several goals.
    :raises AssertionError: With the smallest failing maze as code to paste, and what was expected.

    >>> check_solver(BreadthFirstSolver(), shortest=True)
    >>> check_solver(DepthFirstSolver(), shortest=True)
    Traceback (most recent call last):
    AssertionError: DepthFirstSolver fails on this maze:
    ...
    """
    check_is_solver(solver)
    source = Random(0).randbytes
    cases = (
        maze_from(source, rows, cols, rules=rules, bytes_per_row=cols)
        for rows, cols in _SHAPES
        for _ in range(_MAZES_PER_SHAPE)
    )
    check_cases(cases, _simpler_mazes, partial(_describe_failure, solver, shortest))


def _describe_failure(solver: Solver, shortest: bool, maze: Maze) -> str | None:
    best = ShortestPathSolver().solve(maze)
    try:
        answer = Solution(maze, answer_of(solver, maze).path)  # which checks the path
    except CAUGHT_ERRORS as error:
        got = f"{type(error).__name__}: {error}"
    else:
        is_cheapest = isclose(answer.cost or 0, best.cost or 0)
        if bool(answer) == bool(best) and (is_cheapest or not shortest):
            return None
        got = f"{answer.path}, of cost {answer.cost}" if answer else "no route"
    wanted = f"a path of cost {best.cost}" if shortest else "a path"
    expected = f"{wanted}, such as {list(map(tuple, best.path))}" if best else "no route"
    return (
        f"{type(solver).__name__} fails on this maze:\n\n    maze = {as_code(maze)}\n\n"
        f"expected {expected}, but got {got}"
    )


def _simpler_mazes(maze: Maze) -> Iterator[Maze]:
    """The mazes that have one option, goal, portal or wall removed."""
    for name in sorted(moves_of(maze).active_options):
        # A diagonal among the directions needs the rule for diagonals.
        if name != "diagonals" or not maze.directions:
            yield maze.replace(**{name: None})
    if len(maze.goals) > 1:
        for goal in maze.goals:
            yield maze.replace(goal=set(maze.goals) - {goal})
    for entrance in maze.portals:
        portals = dict(maze.portals)
        del portals[entrance]
        yield maze.replace(portals=portals)
    for position in product(range(maze.rows), range(maze.cols)):
        if not maze.is_open(position):
            yield maze.without_walls(position, cost=1)
