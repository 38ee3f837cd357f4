import collections
import pickle
import re

import pytest
from hypothesis import given

from ratmaze import (
    ArrayStack,
    DepthFirstSolver,
    FaultyStackError,
    ListStack,
    Maze,
    MazeTypeError,
    Position,
    StackEmptyError,
    StackFullError,
    render,
    solve,
)
from support import judge
from support.data import cases, digits
from support.shapes import spiral
from support.strategies import any_mazes, orders


class DequeStack(collections.deque):
    push = collections.deque.append

    def peek(self):
        return self[-1]


@given(any_mazes(), orders)
def test_follows_the_textbook(maze, order):
    rules, moves = judge.Rules(maze), judge.moves_in(order)
    path, seen = [maze.start], {maze.start}
    while path and path[-1] not in maze.goals:
        unseen = [there for there in rules.neighbors(path[-1], moves) if there not in seen]
        seen.update(unseen[:1])
        path = [*path, unseen[0]] if unseen else path[:-1]

    solution = DepthFirstSolver(order=order).solve(maze)
    judge.check_solution(maze, solution)
    assert solution.path == path
    assert solution.explored == seen - set(path)


@given(any_mazes(), orders)
def test_every_stack_gives_the_same_solution_and_keeps_the_path(maze, order):
    plain = DepthFirstSolver(order=order)
    for stack in ListStack(), ArrayStack(maze.open_count), DequeStack(), [], collections.deque():
        (stack.push if hasattr(stack, "push") else stack.append)("left over")
        solver = DepthFirstSolver(order=order, stack=stack)
        assert solver.solve(maze) == plain.solve(maze)
        assert solver.trace(maze) == plain.trace(maze)
        assert list(stack) == plain.solve(maze).path
        assert all(isinstance(item, Position) for item in stack)


@given(any_mazes(), orders)
def test_the_trace_replays_to_the_path(maze, order):
    solver = DepthFirstSolver(order=order)
    trace, stack = solver.trace(maze), []
    assert trace[0] == ("push", maze.start, 1)
    for action, position, depth in trace:
        if action == "push":
            stack.append(position)
        else:
            assert (action, position) == ("pop", stack.pop())
        assert depth == len(stack)
    assert stack == solver.solve(maze).path
    assert trace[1::2] == list(trace)[1::2]
    assert trace[-1] == list(trace)[-1]
    assert pickle.loads(pickle.dumps(trace)) == trace != trace[1:]
    assert trace != len(trace)
    assert repr(trace) == f"<Trace: {len(trace)} events>"


@pytest.mark.parametrize("case", cases("classic_a"))
def test_classic_a(case):
    solution = solve(digits(case["grid"]))
    assert list(map(list, solution.path)) == case["path"]
    assert solution.marks() == digits(case["marks"])
    assert render.text(solution, style="classic").split("\n") == case["picture"]


@pytest.mark.parametrize("case", cases("classic_b"))
def test_classic_b(case):
    solver = DepthFirstSolver(order="ULRD", stack=ArrayStack(100))
    solution = solve(digits(case["grid"]), solver=solver)
    assert list(map(list, solution.path)) == case["path"]
    assert solution.marks() == digits(case["marks"])
    assert render.text(solution, style="matrix").split("\n") == case["picture"]


class ClassicStack(DequeStack):
    """Like the stack of the second classic program, it says whether a push worked."""

    def push(self, item):
        if len(self) == 2:
            return False
        self.append(item)
        return True


@pytest.mark.parametrize("stack", [ArrayStack(2), ClassicStack(), collections.deque(maxlen=2)])
def test_a_full_stack_is_an_error(stack):
    solver = DepthFirstSolver(stack=stack)
    assert solve([[0, 0]], solver=solver).steps == 1
    with pytest.raises(StackFullError, match=r"cannot push .* is full at .* 2;"):
        solve([[0, 0, 0]], solver=solver)
    assert list(stack) == [(0, 0), (0, 1)]


def test_a_push_that_returns_false_but_works_is_no_overflow():
    stack = type("Mine", (DequeStack,), {"push": lambda s, x: bool(s.append(x))})()
    assert solve([[0, 0, 0]], solver=DepthFirstSolver(stack=stack)).steps == 2


def test_the_rat_goes_where_peek_says(monkeypatch):
    maze = Maze([[0, 0, 0], [0, 1, 1], [0, 0, 0]])
    monkeypatch.setattr(ArrayStack, "peek", lambda stack: Position(2, 1))
    solution = solve(maze, solver=DepthFirstSolver(stack=ArrayStack(9)))
    assert solution.path == [(0, 0), (2, 2)]


def test_the_rat_cannot_run_without_push(monkeypatch):
    monkeypatch.setattr(ArrayStack, "push", lambda stack, item: None)
    with pytest.raises(StackEmptyError):
        solve([[0, 0]], solver=DepthFirstSolver(stack=ArrayStack(9)))


def test_a_peek_that_is_right_only_once_is_caught():
    answers = iter([(0, 0), (5, 5)])
    stack = type("Mine", (DequeStack,), {"peek": lambda s: next(answers)})()
    with pytest.raises(FaultyStackError, match=r"event 1: peek\(\) gave \(5, 5\)"):
        solve([[0, 0]], solver=DepthFirstSolver(stack=stack))


@pytest.mark.parametrize(
    ("stack", "message"),
    [
        (set(), r"has no method push\(\) or peek\(\);.*ListStack\(\)"),
        (type("Half", (list,), {"push": list.append})(), r"has no method peek\(\);"),
        (type("Odd", (DequeStack,), {"peek": property(DequeStack.peek)})(), r"no method peek"),
        (ListStack, "not the class ListStack"),
    ],
)
def test_what_is_not_a_stack(stack, message):
    with pytest.raises(MazeTypeError, match=message):
        DepthFirstSolver(stack=stack)


@pytest.mark.parametrize(
    ("faulty_methods", "message"),
    [
        (
            {"peek": lambda s: s[0]},
            "event 2:.*after push((0, 1)), peek() gave (0, 0), but it should have been (0, 1)",
        ),
        (
            {"pop": DequeStack.popleft},
            "event 4:.*pop() gave (0, 0), but it should have been (0, 2)",
        ),
        (
            {"pop": lambda s: s.rotate()},
            "event 4:.*pop() gave None, but it should have been (0, 2)",
        ),
        (
            {"pop": DequeStack.peek},
            "event 4:.*after pop(), __len__() gave 3, but it should have been 2",
        ),
        (
            {"__len__": lambda s: None},
            "event 0:.*after clear(), __len__() gave None, but it should have been 0",
        ),
        ({"__len__": lambda s: 0}, "event 1:.*__len__() gave 0, but it should have been 1"),
        ({"peek": DequeStack.pop}, "event 1:.*after peek(), __len__() gave 0.*leave it there"),
        (
            {"push": lambda s, x: None},
            "event 1:.*gave 0, but it should have been 1; push() must put the item",
        ),
        (
            {"clear": lambda s: None},
            "event 0:.*after clear(), __len__() gave 1, but it should have been 0",
        ),
        (
            {"push": DequeStack.appendleft},
            "event 2:.*peek() gave (0, 0), but it should have been (0, 1)",
        ),
    ],
)
@pytest.mark.parametrize("call", [DepthFirstSolver.solve, DepthFirstSolver.trace])
def test_a_faulty_stack_is_caught_at_its_first_mistake(faulty_methods, message, call):
    solver = DepthFirstSolver(stack=type("Mine", (DequeStack,), faulty_methods)(["left over"]))
    with pytest.raises(FaultyStackError, match="Mine.*" + re.sub("[()]", r"\\\g<0>", message)):
        call(solver, Maze([[0, 0, 0], [0, 1, 1], [0, 0, 0]]))


def test_needs_a_maze():
    with pytest.raises(MazeTypeError, match=r"Maze\(grid\)"):
        DepthFirstSolver().trace([[0]])


@pytest.mark.parametrize("shape", [(1, 1), (1, 100_000), (100_000, 1)])
def test_thin_mazes(shape):
    assert solve(Maze.blank(*shape)).steps == max(shape) - 1


def test_a_million_step_spiral():
    grid, end = spiral(1415)
    maze = Maze(grid, goal=end)
    assert solve(maze).steps == maze.open_count - 1 > 1_000_000
