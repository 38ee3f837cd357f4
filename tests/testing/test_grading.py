import re
import subprocess
import sys

import pytest

import ratmaze
from ratmaze import (
    ArrayStack,
    AStarSolver,
    BreadthFirstSolver,
    DepthFirstSolver,
    ListStack,
    Maze,
    MazeTypeError,
    Solution,
    shortest_path,
    solve,
)
from ratmaze.testing import check_solver, check_stack


class Sound:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()

    def peek(self):
        return self.items[-1]

    def clear(self):
        self.items.clear()

    def __len__(self):
        return len(self.items)


def broken(**members):
    return type("Broken", (Sound,), members)


def pop_by_value(self):
    self.items.remove(top := self.items[-1])
    return top


def holding_only(most):
    return broken(push=lambda self, item: len(self) < most and self.items.append(item))


@pytest.mark.parametrize(
    ("factory", "calls"),
    [
        (broken(pop=lambda self: self.items.pop() if self.items else None), 1),
        (broken(clear=lambda self: None), 3),
        (broken(push=lambda self, item: item in self.items or self.items.append(item)), 4),
        (broken(push=lambda self, item: item and self.items.append(item)), 2),
        (broken(push=lambda self, item: item is None or self.items.append(item)), 2),
        (broken(push=lambda self, x: (x == 0 and len(self)) or self.items.append(x)), 3),
        (broken(pop=pop_by_value), 5),
        (broken(items=[], __init__=lambda self: None), 2),
        (broken(peek=Sound.pop), 3),
        (broken(peek=None), 1),
        (holding_only(16), 18),
        (holding_only(32), 34),
    ],
)
def test_a_broken_stack_is_caught_in_a_few_calls(factory, calls):
    with pytest.raises(AssertionError, match=r"expected .*, but got") as first:
        check_stack(factory)
    code = re.findall(r"^    (.*)", str(first.value), re.MULTILINE)
    assert len([line for line in code if "Broken()" not in line]) <= calls
    exec("\n".join(code[:-1]), {"Broken": broken()})
    with pytest.raises(AssertionError) as second:
        check_stack(factory)
    assert str(first.value) == str(second.value)


def test_a_push_may_return_false_when_the_stack_is_full():
    assert check_stack(holding_only(3), capacity=3) is None


def test_a_sound_stack_passes():
    assert check_stack(Sound) is None


@pytest.mark.parametrize(
    ("factory", "capacity", "message"),
    [
        (ListStack, 3, "expected an error, as the stack is full"),
        (lambda: ArrayStack(2), 3, "expected no error, but got StackFullError"),
        (lambda: ArrayStack(2), None, r"stack = factory\(\)"),
    ],
)
def test_capacity(factory, capacity, message):
    with pytest.raises(AssertionError, match=message):
        check_stack(factory, capacity=capacity)


def test_a_stack_in_place_of_a_factory():
    with pytest.raises(MazeTypeError, match="a new stack on each call"):
        check_stack(ListStack())


def test_a_stack_that_cannot_be_made_or_that_exits_is_a_failure_like_any_other():
    class NeedsASize(ListStack):
        def __init__(self, size):
            pass

    class Exits(ListStack):
        def pop(self):
            return super().pop() if self else sys.exit("underflow")

    with pytest.raises(AssertionError, match=r"NeedsASize\(\)\n\nexpected a stack, but got TypeE"):
        check_stack(NeedsASize)
    with pytest.raises(AssertionError, match=r"expected an IndexError.* but got SystemExit"):
        check_stack(Exits)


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
def test_the_checks_need_no_hypothesis_and_leave_no_file(tmp_path):
    code = "import sys; sys.modules['hypothesis'] = None; "
    code += "from ratmaze import *; from ratmaze.testing import *; check_stack(ListStack); "
    code += "check_solver(DepthFirstSolver()); print('passed'); mazes()"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == "passed\n"
    assert "MissingExtraError: grids() and mazes() need Hypothesis" in done.stderr
    assert list(tmp_path.iterdir()) == []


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
