"""Depth-first search: the rat that backs out of dead ends, with its path on a stack."""

from collections import deque
from collections.abc import Set
from typing import Any, NamedTuple

import attrs

from ratmaze._core.directions import indexes_of_directions
from ratmaze._core.grid import EXPLORED
from ratmaze._core.moves import StepTable, WallMasks
from ratmaze._guards import checks
from ratmaze._search import mode
from ratmaze.geometry import CLOCKWISE, Direction, Position, as_order
from ratmaze.maze import Maze, problem_of
from ratmaze.solution import Solution, solution_of
from ratmaze.solvers.protocol import Solver
from ratmaze.solvers.stack_wrappers import (
    IterableStack,
    RecordingStack,
    as_cell_stack,
    is_plain_sequence,
)
from ratmaze.solvers.trace import PATH_STACK, Record, Trace
from ratmaze.stack import Stack

_STACK_METHODS = ("push", "pop", "peek", "clear", "__len__")


def backtrack(
    stack: Stack[int],
    start: int,
    goals: Set[int],
    visited: bytearray,
    wall_masks: WallMasks,
    offsets: StepTable,
) -> None:
    """Leave a path from `start` to a goal on `stack`. With no route, the stack ends empty.

    A cell is a number, and a move adds an offset to it. A cell's wall mask has a bit for each
    neighbor that is a wall. ``offsets[wall_masks[cell]]`` lists the legal moves from a cell, in the
    order in which to try them. Walls are marked as visited in advance.

    After a call of `accelerate`, Numba compiles this function, so it must use only plain loops.
    """
    stack.clear()
    stack.push(start)
    visited[start] = EXPLORED
    cell = stack.peek()
    while cell not in goals:
        for offset in offsets[wall_masks[cell]]:
            if not visited[cell + offset]:
                cell += offset
                visited[cell] = EXPLORED
                stack.push(cell)
                break
        else:
            # A dead end. Go back to the cell that the rat came from.
            stack.pop()
            if not stack:
                return
            cell = stack.peek()


def _search(maze: Maze, order: tuple[Direction, ...], stack: IterableStack[int]) -> Solution:
    problem = problem_of(maze)
    wall_masks, offsets = problem.moves.steps(order=indexes_of_directions(order))
    visited = bytearray(problem.grid.cells)
    backtrack(stack, problem.start, problem.goals, visited, wall_masks, offsets)
    return solution_of(maze, list(stack), visited)


@attrs.frozen(kw_only=True, repr=False)
class DepthFirstSolver(Solver):
    """Finds a path, not always a short one, by backtracking on a stack. Takes linear time.

    From the current cell it moves to the first open, unvisited neighbor in `order`; with none,
    it backs up one cell. The solution's ``explored`` holds the dead ends that it backed out of.

    :param order: The directions to try first, as :class:`Direction` members or letters such as
        ``"ULRD"``. Other legal moves follow, clockwise from the right, and then a portal.
    :param stack: Any :class:`Stack`, such as an :class:`ArrayStack` or a :class:`ListStack`; or
        a plain ``list`` or ``deque``. The search clears it and pushes a :class:`Position` for each
        move. At the end it holds the path, with the start at the bottom. Do not use a solver
        that has a stack in two threads at once. By default, each search has a private stack, which
        is faster.
    :raises StackFullError: From ``solve`` or ``trace``, if a fixed stack overflows. A ``push``
        that returns ``False`` and adds nothing counts as an overflow.
    :raises FaultyStackError: From ``solve`` or ``trace``, as soon as a stack of your own gives a
        wrong item or length. The message counts each push and each pop as one event.

    >>> stack = ArrayStack(4)
    >>> DepthFirstSolver(order="DR", stack=stack).solve(Maze.blank(2, 2)).path.letters
    'DR'
    >>> stack.peek(), len(stack)
    (Position(row=1, col=1), 3)
    """

    order: tuple[Direction, ...] = attrs.field(default=CLOCKWISE, converter=as_order)
    stack: Stack[Position] | Stack[tuple[int, int]] | list[Any] | deque[Any] | None = attrs.field(
        default=None
    )

    @stack.validator
    def _check_stack(self, _field: object, stack: object) -> None:
        if stack is not None and not is_plain_sequence(stack):
            checks.implements("stack", stack, _STACK_METHODS, "ListStack()")

    def solve(self, maze: Maze) -> Solution:
        """Search the maze."""
        problem = problem_of(maze)
        # The compiled search, which `accelerate` turns on, has its own stack and cannot follow
        # portals or wrap around an edge.
        compiled = mode.compiled
        if compiled and self.stack is None and problem.moves.is_regular:
            return solution_of(maze, *compiled.run_rat(problem, indexes_of_directions(self.order)))
        return _search(maze, self.order, as_cell_stack(self.stack, problem.grid.width))

    def trace(self, maze: Maze) -> Trace:
        """Search the maze, and return every push and pop. Replayed on a list, they leave the path.

        >>> for event in DepthFirstSolver().trace(Maze([[0, 0], [0, 1]], goal=(1, 0))):
        ...     print(event.action, tuple(event.position), event.depth)
        push (0, 0) 1
        push (0, 1) 2
        pop (0, 1) 1
        push (1, 0) 2
        """
        record, failure = record_search(self, maze)
        if failure:
            raise failure.error
        return Trace(record)

    def __repr__(self) -> str:
        # The defaults are left out, since this is shown in the signature of `solve`.
        arguments = []
        if self.order != CLOCKWISE:
            arguments.append(f"order=[{', '.join(map(str, self.order))}]")
        if self.stack is not None:
            arguments.append(f"stack={self.stack!r}")
        return f"{type(self).__name__}({', '.join(arguments)})"


DEPTH_FIRST = DepthFirstSolver()


class Failure(NamedTuple):
    """An error that a stack raised during a search."""

    error: Exception
    #: The event that failed, in the form of `Record.events`; 0 if ``clear`` failed.
    event: int


def record_search(solver: DepthFirstSolver, maze: Maze) -> tuple[Record, Failure | None]:
    """Search and record each event. If the stack raises an error, the record ends there."""
    # This raises if the start or the goal is missing, which must not count as a stack's failure.
    problem = problem_of(maze)
    stack = RecordingStack(as_cell_stack(solver.stack, problem.grid.width))
    try:
        solution = _search(maze, solver.order, stack)
    except MemoryError:
        raise
    except Exception as error:  # a stack of the user's own may raise anything
        failure = Failure(error, stack.events.pop() if stack.events else 0)
        return Record(maze, PATH_STACK, stack.events, None, solver.order), failure
    return Record(maze, PATH_STACK, stack.events, solution, solver.order), None
