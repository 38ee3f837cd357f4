import re
import sys

import pytest

import ratmaze
from ratmaze import (
    AStarSolver,
    BreadthFirstSolver,
    DepthFirstSolver,
    Maze,
    Solution,
    shortest_path,
    solve,
)
from ratmaze.testing import check_solver


class Solver:
    def __init__(self, solve):
        self.solve = solve


def ignoring(**options):
    """A solver that searches the maze as if these options were not set."""
    return Solver(lambda maze: Solution(maze, solve(maze.replace(**options)).path))


@pytest.mark.parametrize(
    ("solver", "options"),
    [
        (DepthFirstSolver(), {"rules": True}),
        (BreadthFirstSolver(), {"shortest": True}),
        (AStarSolver(), {"shortest": True, "rules": True}),
    ],
)
def test_our_solvers_pass(solver, options):
    assert check_solver(solver, **options) is None


@pytest.mark.parametrize(
    ("solver", "options", "cells", "words"),
    [
        (Solver(Solution), {}, 1, "but got no route"),
        (Solver(lambda maze: solve(maze.without_walls((0, 0)))), {}, 3, "another maze"),
        (Solver(lambda maze: 1 / 0), {}, 1, "ZeroDivisionError"),
        (DepthFirstSolver(), {"shortest": True}, 4, "a path of cost 1"),
        (BreadthFirstSolver(), {"shortest": True, "rules": True}, 6, "a path of cost"),
        (ignoring(wrap=None), {"rules": True}, 4, "wrap="),
        (ignoring(portals=None), {"rules": True}, 4, "portals="),
        (ignoring(directions=None), {"rules": True}, 3, "directions="),
    ],
)
def test_a_broken_solver_is_caught_on_a_small_maze(solver, options, cells, words):
    with pytest.raises(AssertionError, match=words) as caught:
        check_solver(solver, **options)
    maze = eval(re.search("maze = (.*)", str(caught.value))[1], vars(ratmaze))
    assert isinstance(maze, Maze)
    assert maze.rows * maze.cols <= cells


def test_a_path_that_costs_only_a_little_too_much_is_caught():
    def nearly_shortest(maze):
        best, other = shortest_path(maze), solve(maze)
        return other if best and other.cost < 1.1 * best.cost else best

    with pytest.raises(AssertionError, match="expected a path of cost"):
        check_solver(Solver(nearly_shortest), shortest=True, rules=True)


def test_a_solver_that_exits_is_a_failure_like_any_other():
    class Exits:
        def solve(self, maze):
            return solve(maze) or sys.exit("no way out")

    with pytest.raises(AssertionError, match="expected no route, but got SystemExit: no way out"):
        check_solver(Exits())
