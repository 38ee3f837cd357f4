"""The breadth-first solver."""

from array import array
from collections.abc import Iterator
from itertools import tee
from operator import neg

import attrs

from ratmaze._core.moves import Moves
from ratmaze._search.waves import BreadthFirst
from ratmaze.cells import cells_of
from ratmaze.geometry import CLOCKWISE
from ratmaze.maze import Maze, problem_of
from ratmaze.solution import Solution, solution_of
from ratmaze.solvers.trace import QUEUE, Record, Trace


@attrs.frozen
class BreadthFirstSolver:
    """Finds a path of the fewest steps, in linear time.

    With costs or diagonals that need not be the cheapest path; :func:`shortest_path` finds that.
    The solution's ``explored`` is the other cells that the search reached.

    >>> solve([[0, 0, 0], [0, 0, 0]], goal=(1, 0), solver=BreadthFirstSolver()).marks()
    [[2, 3, 0], [2, 0, 0]]
    """

    def solve(self, maze: Maze) -> Solution:
        """Search the maze."""
        search = BreadthFirst(problem_of(maze))
        return solution_of(maze, search.first_goal(), search.reached())

    def trace(self, maze: Maze) -> Trace:
        """Search the maze, and return every push onto its queue and every pop from it.

        The search takes a *wave* at a time: all the cells that are equally many steps from the
        start. It goes no farther than the first wave that holds a goal, so the cells of that wave
        add none to the queue. With a route, the last event pops the path's goal.

        >>> for event in BreadthFirstSolver().trace(Maze([[0, 0], [0, 1]], goal=(1, 0))):
        ...     print(event.action, tuple(event.position), event.depth)
        push (0, 0) 1
        pop (0, 0) 0
        push (0, 1) 1
        push (1, 0) 2
        pop (0, 1) 1
        pop (1, 0) 0
        """
        problem = problem_of(maze)
        search = BreadthFirst(problem)
        search.waves, waves = tee(search.waves)
        solution = solution_of(maze, search.first_goal(), search.reached())
        goal = cells_of(solution.path)[-1] if solution else None
        return Trace(
            Record(maze, QUEUE, _as_queue(problem.moves, waves, goal), solution, CLOCKWISE)
        )


def _as_queue(moves: Moves, waves: Iterator[list[int]], goal: int | None) -> "array[int]":
    """Spell waves as pushes and pops. A cell was pushed by the first one with a move to it."""
    kinds, steps = moves.steps()
    record = array("i", wave := next(waves))
    while goal not in wave and (ahead := next(waves, None)):
        joining = iter(ahead)
        near = next(joining)
        for cell in wave:
            record.append(-cell)
            while near and near - cell in steps[kinds[cell]]:
                record.append(near)
                near = next(joining, 0)
        wave = ahead
    record.extend(map(neg, wave if goal is None else wave[: wave.index(goal) + 1]))
    return record
