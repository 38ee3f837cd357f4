import re
import subprocess
import sys

import pytest

import ratmaze
from ratmaze import AStarSolver, BreadthFirstSolver, DepthFirstSolver, Maze, Solution, solve
from ratmaze.testing import check_solver


class Solver:
    def __init__(self, solve):
        self.solve = solve


def without(**options):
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
        (without(wrap=None), {"rules": True}, 4, "wrap="),
        (without(portals=None), {"rules": True}, 4, "portals="),
        (without(directions=None), {"rules": True}, 3, "directions="),
    ],
)
def test_a_broken_solver_is_caught_on_a_small_maze(solver, options, cells, words):
    with pytest.raises(AssertionError, match=words) as caught:
        check_solver(solver, **options)
    maze = eval(re.search("maze = (.*)", str(caught.value))[1], vars(ratmaze))
    assert isinstance(maze, Maze)
    assert maze.rows * maze.cols <= cells


@pytest.mark.skipif(sys.platform == "emscripten", reason="Pyodide has no processes")
def test_the_checks_leave_no_file(tmp_path):
    code = "from ratmaze import *; from ratmaze.testing import *; check_stack(ListStack); "
    code += "check_solver(DepthFirstSolver())"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert list(tmp_path.iterdir()) == []


def test_a_solver_that_exits_is_a_failure_like_any_other():
    class Exits:
        def solve(self, maze):
            return solve(maze) or sys.exit("no way out")

    with pytest.raises(AssertionError, match="expected no route, but got SystemExit: no way out"):
        check_solver(Exits())
