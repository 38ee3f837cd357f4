"""Depth-first search: the rat that backs out of dead ends, with its path on a stack."""

from collections.abc import Set
from typing import NamedTuple

import attrs

from ratmaze._core.grid import EXPLORED
from ratmaze._core.moves import Kinds, Problem, StepTable
from ratmaze._core.ways import ways_in
from ratmaze._guards import checks
from ratmaze._search import COMPILED
from ratmaze.geometry import CLOCKWISE, Direction, Position, as_order
from ratmaze.maze import Maze, problem_of
from ratmaze.solution import Solution, solution_of
from ratmaze.solvers.stack_wrappers import Trail
from ratmaze.solvers.trace import PATH_STACK, Record, Trace
from ratmaze.stack import Stack

_STACK_METHODS = ("push", "pop", "peek", "clear", "__len__")


def backtrack(
    visited: bytearray, cell: int, goals: Set[int], kinds: Kinds, steps: StepTable, trail: list[int]
) -> None:
    """Leave a path from `cell` on `trail`, or nothing if there is no route.

    Walls count as visited. `accelerate` has Numba compile this, so it must keep to plain loops.
    """
    visited[cell] = EXPLORED
    trail.clear()
    trail.append(cell)
    while cell not in goals:
        for step in steps[kinds[cell]]:
            if not visited[cell + step]:
                cell += step
                visited[cell] = EXPLORED
                trail.append(cell)
                break
        else:  # a dead end: back up one cell
            trail.pop()
            if not trail:
                break
            cell = trail[-1]


def _visit(problem: Problem, order: tuple[Direction, ...], trail: list[int]) -> bytearray:
    """Backtrack through a maze, and return the visited marks."""
    kinds, steps = problem.moves.steps(order=ways_in(order))
    visited = bytearray(problem.grid.cells)
    backtrack(visited, problem.start, problem.goals, kinds, steps, trail)
    return visited


@attrs.frozen(kw_only=True)
class DepthFirstSolver:
    """Finds a path, not always a short one, by backtracking on a stack. Takes linear time.

    From the current cell it moves to the first open, unvisited neighbour in `order`; with none,
    it backs up one cell. The solution's ``explored`` is the dead ends that it backed out of.

    :param order: The directions to try first, as :class:`Direction` members or letters such as
        ``"ULRD"``. Other legal moves follow, clockwise from the right, and then a portal.
    :param stack: Any :class:`Stack`, such as an :class:`ArrayStack` or a :class:`ListStack`.
        It is cleared, gets a :class:`Position` for each move, and is left holding the path, the
        start at the bottom. A solver with a stack serves one thread at a time. Without one, each
        search has a private stack, which is faster.
    :raises StackFullError: From ``solve`` or ``trace``, if a fixed stack overflows.
    :raises FaultyStackError: From either, as soon as a stack of your own gives a wrong item or
        length. The message counts each push and each pop as one event.

    >>> stack = ArrayStack(4)
    >>> DepthFirstSolver(order="DR", stack=stack).solve(Maze.blank(2, 2)).path.letters
    'DR'
    >>> stack.peek(), len(stack)
    (Position(row=1, col=1), 3)
    """

    order: tuple[Direction, ...] = attrs.field(default=CLOCKWISE, converter=as_order)
    stack: Stack[Position] | None = attrs.field(default=None)

    @stack.validator
    def _check_stack(self, _field: object, stack: object) -> None:
        if stack is not None:
            checks.implements("stack", stack, _STACK_METHODS, "ListStack()")

    def solve(self, maze: Maze) -> Solution:
        """Search the maze."""
        problem, compiled = problem_of(maze), COMPILED.get(backtrack)
        if compiled and self.stack is None and problem.moves.is_regular:
            return solution_of(maze, *compiled(problem, ways_in(self.order)))
        trail = [] if self.stack is None else Trail(self.stack, problem.grid.width)
        visited = _visit(problem, self.order, trail)
        return solution_of(maze, trail[:], visited)

    def trace(self, maze: Maze) -> Trace:
        """Search the maze, and return every push and pop. Replayed on a list, they leave the path.

        >>> for event in DepthFirstSolver().trace(Maze([[0, 0], [0, 1]], goal=(1, 0))):
        ...     print(event.action, tuple(event.position), event.depth)
        push (0, 0) 1
        push (0, 1) 2
        pop (0, 1) 1
        push (1, 0) 2
        """
        record, failure = attempt(self, maze)
        if failure:
            raise failure.error
        return Trace(record)


DEPTH_FIRST = DepthFirstSolver()


class Failure(NamedTuple):
    """What a stack raised."""

    error: Exception
    #: The cell that was being pushed, or minus the one being popped; 0 if ``clear`` failed.
    move: int


def attempt(solver: DepthFirstSolver, maze: Maze) -> tuple[Record, Failure | None]:
    """The record of a search, as far as the solver's stack lets it get."""
    problem = problem_of(maze)
    trail = Trail(solver.stack, problem.grid.width)
    try:
        visited = _visit(problem, solver.order, trail)
    except MemoryError:
        raise
    except Exception as error:  # a stack of the user's own may raise anything
        failure = Failure(error, trail.events.pop() if trail.events else 0)
        return Record(maze, PATH_STACK, trail.events, None, solver.order), failure
    solution = solution_of(maze, trail[:], visited)
    return Record(maze, PATH_STACK, trail.events, solution, solver.order), None
