"""Breadth-first search (BFS)."""

from array import array
from collections import deque

import attrs

from ratmaze._core.moves import Problem
from ratmaze._search.breadth_first import BreadthFirst
from ratmaze.geometry import CLOCKWISE
from ratmaze.maze import Maze, problem_of
from ratmaze.solution import Solution, solution_of
from ratmaze.solvers.protocol import Solver
from ratmaze.solvers.trace import QUEUE, Record, Trace


@attrs.frozen
class BreadthFirstSolver(Solver):
    """Finds a path of the fewest steps, in linear time.

    If the maze has costs or diagonals, that path may not be the cheapest; :func:`shortest_path`
    finds the cheapest. The solution's ``explored`` holds the cells off the path that are no farther
    from the start than the goal, or every reachable cell if there is no route.

    >>> solve([[0, 0, 0], [0, 0, 0]], goal=(1, 0), solver=BreadthFirstSolver()).marks()
    [[2, 3, 0], [2, 0, 0]]
    """

    def solve(self, maze: Maze) -> Solution:
        """Search the maze. If several goals are equally near, the first one to be queued wins."""
        problem = problem_of(maze)
        search = BreadthFirst(problem)
        path: list[int] = []
        for depth, layer in enumerate(search.layers):
            if not problem.goals.isdisjoint(layer):
                goal = next(cell for cell in layer if cell in problem.goals)
                path = search.path_to(goal, depth)
                break
        return solution_of(maze, path, search.reached())

    def trace(self, maze: Maze) -> Trace:
        """Search the maze, and return every push onto its queue and every pop from it.

        It is the textbook's loop: pop the front cell, stop if it is a goal, and otherwise push its
        unseen neighbors. With a route, the last event pops the path's goal. :meth:`solve` stops
        sooner, so its ``explored`` lacks the cells that are farther from the start than the goal.

        >>> for event in BreadthFirstSolver().trace(Maze([[0, 0, 0], [0, 1, 1]], goal=(1, 0))):
        ...     print(event.action, tuple(event.position), event.depth)
        push (0, 0) 1
        pop (0, 0) 0
        push (0, 1) 1
        push (1, 0) 2
        pop (0, 1) 1
        push (0, 2) 2
        pop (1, 0) 1
        """
        events = _queue_events(problem_of(maze))
        return Trace(Record(maze, QUEUE, events, self.solve(maze), CLOCKWISE))


def _queue_events(problem: Problem) -> "array[int]":
    """The events of the search. A push is the cell's number, and a pop is that number negated."""
    wall_masks, offsets = problem.moves.steps()
    seen = bytearray(problem.grid.cells)  # a wall counts as seen
    seen[problem.start] = True
    queue = deque([problem.start])
    events = array("i", queue)
    while queue:
        cell = queue.popleft()
        events.append(-cell)
        if cell in problem.goals:
            break
        for offset in offsets[wall_masks[cell]]:
            neighbor = cell + offset
            if not seen[neighbor]:
                seen[neighbor] = True
                queue.append(neighbor)
                events.append(neighbor)
    return events
