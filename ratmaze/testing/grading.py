"""Hold a stack against a list, or a solver against ratmaze's own, and find a small failing case.

The checks do not run Hypothesis' own engine, which writes caches to disk and draws on the constants
of whatever modules are loaded, so that a verdict could differ from run to run.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from math import isclose, prod
from random import Random
from typing import Any, NamedTuple, TypeVar

from ratmaze._guards import checks
from ratmaze.maze import Maze, as_code, moves_of
from ratmaze.solution import Solution
from ratmaze.solvers.protocol import Solver, answer_of, check_is_solver
from ratmaze.solvers.shortest import ShortestPathSolver
from ratmaze.stack import Stack
from ratmaze.testing.strategies import maze_from

Case = TypeVar("Case")

_NAMES = ("stack", "other")
# Items repeat, and some are false, since a stack must not look at what it holds.
_ITEMS = (1, 2, 3, 0, None, (0, 0), (0, 1), "a")
_METHODS = ("push", "pop", "peek", "__len__", "clear")
_DEEPEST = 300

_SHAPES = sorted([*product(range(1, 9), repeat=2), (3, 20), (20, 3), (17, 17)], key=prod)
_MAZES_PER_SHAPE = 30

# Code under test may raise anything, or call exit(), and neither must end the grader.
_FAILURES = Exception, SystemExit


class _Call(NamedTuple):
    stack: int
    method: str
    item: object = None

    def __str__(self) -> str:
        if self.method == "__len__":
            return f"len({_NAMES[self.stack]})"
        return f"{_NAMES[self.stack]}.{self.method}({repr(self.item) * (self.method == 'push')})"


def check_stack(factory: Callable[[], Stack[Any]], *, capacity: int | None = None) -> None:
    """Check that the stacks that ``factory()`` makes behave as a list does.

    It makes runs of all five methods, with repeated items, two stacks alive at once, and up to 300
    items. They are the same on every call, and it writes no file.

    :param capacity: The most items that a fixed stack holds. A push past that must raise an error
        and change nothing.
    :raises AssertionError: With the shortest failing run as code to paste, and what was expected.

    >>> check_stack(ListStack)
    >>> check_stack(lambda: ArrayStack(5), capacity=5)
    """
    examples = "such as ListStack or lambda: ArrayStack(5)"
    checks.function("factory", factory, f"that makes a new stack on each call, {examples}")
    if capacity is not None:
        capacity = checks.whole("capacity", capacity, least=0)
    _check_cases(_runs(capacity), _shorter, partial(_stack_report, factory, capacity))


def _runs(capacity: int | None) -> Iterator[list[_Call]]:
    rng = Random(0)
    for length in range(1, 400):
        methods = rng.choices(_METHODS, weights=(8, 4, 2, 2, 1), k=length // 8 + 1)
        yield [_Call(int(rng.random() < 0.3), x, rng.choice(_ITEMS)) for x in methods]
    filling = [_Call(0, "push", number) for number in range(_DEEPEST)]
    emptying = [_Call(0, method) for method in ("__len__", "peek", "pop")] * (_DEEPEST + 1)
    yield [*filling, *emptying, *filling, _Call(0, "clear"), *emptying[:3], *filling, *emptying]
    if capacity is not None:
        yield [*filling[:1] * (capacity + 1), *emptying[:3]]


def _shorter(run: list[_Call]) -> Iterator[list[_Call]]:
    """The run with a stretch left out, the longest stretches first."""
    for power in reversed(range(len(run).bit_length())):
        for first in range(0, len(run), 2**power):
            yield run[:first] + run[first + 2**power :]


def _stack_report(factory: Callable[[], Any], capacity: int | None, run: list[_Call]) -> str | None:
    stacks: dict[int, Any] = {}
    lists: tuple[list[object], ...] = ([], [])
    name = name if (name := getattr(factory, "__name__", "")).isidentifier() else "factory"
    code, fault = "", None
    for call in run:
        if call.stack not in stacks:
            code += f"    {_NAMES[call.stack]} = {name}()\n"
            try:
                stacks[call.stack] = factory()
            except _FAILURES as raised:
                return f"{name} fails on this run:\n\n{code}\nexpected a stack, but got {raised!r}"
        code += f"    {call}\n"
        if fault := _fault(stacks[call.stack], lists[call.stack], call, capacity):
            fault = f"{type(stacks[call.stack]).__name__} fails on this run:\n\n{code}\n{fault}"
            break
    # Stacks that share a list would leave items to the next run, which could then not be repeated.
    for stack in stacks.values():
        with suppress(*_FAILURES):
            for _ in range(min(len(stack), len(run))):
                stack.pop()
    return fault


def _fault(stack: Any, items: list[object], call: _Call, capacity: int | None) -> str | None:
    """Make a call on a stack and on its list, and say how they differ."""
    method, error = call.method, None
    expected: Any = len(items) if method == "__len__" else None
    if method == "push" and len(items) == capacity:
        error, wanted = Exception, "an error, as the stack is full"
    elif method in ("pop", "peek") and not items:
        error, wanted = IndexError, "an IndexError, as the stack is empty"
    elif method in ("push", "clear"):
        wanted = "no error"
        items.append(call.item) if method == "push" else items.clear()
    else:
        expected = items.pop() if method == "pop" else items[-1] if method == "peek" else expected
        wanted = repr(expected)
    try:
        given = getattr(stack, method)(*[call.item] * (method == "push"))
    except _FAILURES as raised:
        is_right, got = error is not None and isinstance(raised, error), repr(raised)
    else:
        is_right = not error and (method in ("push", "clear") or given == expected)
        got = repr(given)
    return None if is_right else f"from {call}, expected {wanted}, but got {got}"


def check_solver(solver: Solver, *, shortest: bool = False, rules: bool = False) -> None:
    """Check that a solver gives a legal path in the maze that was asked, exactly when there is one.

    It tries the same 2,000 or so mazes on every run, the smallest first, and writes no file. A
    solver that never returns makes it wait for ever.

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
        maze_from(source, rows, cols, rules=rules, width=cols)
        for rows, cols in _SHAPES
        for _ in range(_MAZES_PER_SHAPE)
    )
    _check_cases(cases, _simpler, partial(_solver_report, solver, shortest))


def _solver_report(solver: Solver, shortest: bool, maze: Maze) -> str | None:
    best = ShortestPathSolver().solve(maze)
    try:
        answer = Solution(maze, answer_of(solver, maze).path)  # which checks the path
    except _FAILURES as error:
        got = f"{type(error).__name__}: {error}"
    else:
        is_cheapest = isclose(answer.cost or 0, best.cost or 0)
        if bool(answer) == bool(best) and (is_cheapest or not shortest):
            return None
        got = f"{answer.path}, of cost {answer.cost}" if answer else "no route"
    path = f"a path{f' of cost {best.cost}' * shortest}, such as {list(map(tuple, best.path))}"
    return (
        f"{type(solver).__name__} fails on this maze:\n\n    maze = {as_code(maze)}\n\n"
        f"expected {path if best else 'no route'}, but got {got}"
    )


def _simpler(maze: Maze) -> Iterator[Maze]:
    """The mazes with one option, goal, portal or wall less."""
    for name in sorted(moves_of(maze).in_force):
        # A diagonal among the directions needs the rule for diagonals.
        if name != "diagonals" or not maze.directions:
            yield maze.replace(**dict.fromkeys([name]))
    for goal in maze.goals if len(maze.goals) > 1 else ():
        yield maze.replace(goal=set(maze.goals) - {goal})
    for entrance in maze.portals:
        yield maze.replace(portals={a: b for a, b in maze.portals.items() if a != entrance})
    for position in product(range(maze.rows), range(maze.cols)):
        if not maze.is_open(position):
            yield maze.without_walls(position, cost=1)


def _check_cases(
    cases: Iterable[Case],
    simpler: Callable[[Case], Iterable[Case]],
    report: Callable[[Case], str | None],
) -> None:
    """Raise the report on the first case that has one, once nothing simpler has one too."""
    found = None
    while failure := next(((case, text) for case in cases if (text := report(case))), None):
        case, found = failure
        cases = simpler(case)
    if found:
        raise AssertionError(found)
