"""The answer to a maze: a path or no route, and what the search tried."""

import math
from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress, count, pairwise
from operator import mul
from typing import Any

import attrs

from ratmaze._core.grid import EXPLORED, OPEN, PATH, WALL
from ratmaze.cells import CellPath, CellSet, position_of
from ratmaze.errors import MazeValueError
from ratmaze.geometry import PositionLike, as_positions
from ratmaze.maze import Maze, as_maze

_REACHED_AS_EXPLORED = bytes([OPEN, WALL]).ljust(256, bytes([EXPLORED]))
_IS_EXPLORED = bytes(mark == EXPLORED for mark in range(256))


@attrs.frozen(init=False, repr=False, eq=False)
class Solution:
    """What a solver found. It is true if there is a path; "no route" is an answer, not an error.

    :param maze: The maze that was searched.
    :param path: The positions from the start to a goal, or none for no route.
    :param explored: The cells that were tried, if the solver keeps a record. Those on the path
        are left out.
    :raises MazeValueError: If the path is not legal moves from the start to the first goal that
        it meets, or visits a cell twice.

    >>> solution = Solution(Maze([[0, 0], [1, 0]]), [(0, 0), (0, 1), (1, 1)])
    >>> bool(solution), solution.steps, solution.cost
    (True, 2, 2)
    """

    #: The maze that was searched.
    maze: Maze
    #: The positions from the start to a goal, both included; empty with no route.
    path: CellPath
    # A search's own marks: anything but OPEN and WALL where it has been.
    _reached: bytes | bytearray | None

    def __init__(
        self,
        maze: Maze,
        path: Iterable[PositionLike] = (),
        explored: Iterable[PositionLike] | None = None,
    ) -> None:
        grid = as_maze(maze)._grid
        cells = [maze._open_cell("path cell", cell) for cell in as_positions("path cell", path)]
        if cells:
            _check_path(maze, cells)
        reached = None
        if explored is not None:
            reached = bytearray(grid.cells)
            for position in as_positions("explored cell", explored):
                reached[maze._open_cell("explored cell", position)] = EXPLORED
        self.__attrs_init__(maze, CellPath(cells, grid.width), reached)

    @classmethod
    def _of(
        cls, maze: Maze, cells: Sequence[int], reached: bytes | bytearray | None = None
    ) -> "Solution":
        """The result of one of our own searches, which needs no check."""
        solution = cls.__new__(cls)
        solution.__attrs_init__(maze, CellPath(cells, maze._grid.width), reached)
        return solution

    def __bool__(self) -> bool:
        return bool(self.path)

    @property
    def steps(self) -> int | None:
        """The number of moves; ``None`` with no route."""
        return len(self.path) - 1 if self else None

    @cached_property
    def cost(self) -> float | None:
        """The sum of the moves' costs; ``None`` with no route.

        It is an ``int`` where the costs are whole and there are no diagonals.
        """
        grid, cells = self.maze._grid, self.path._cells
        if not cells or (grid.costs is None and grid.diagonals == "never"):
            return self.steps
        prices = map(grid.price, cells[1:])
        if isinstance(grid.zero, int):
            return sum(prices)
        lengths = {step: grid.length(step) for step in grid.steps}
        return math.fsum(map(mul, prices, map(lengths.__getitem__, self.path._steps())))

    @cached_property
    def explored(self) -> CellSet | None:
        """The cells that were tried and left off the path; ``None`` if there is no record."""
        if self._reached is None:
            return None
        flags = self._marks(explored=True).translate(_IS_EXPLORED)
        return CellSet(array("i", compress(count(), flags)), self.maze._grid.width)

    def marks(self) -> list[list[int]]:
        """New rows of 0 for open, 1 for wall, 2 for path and 3 for explored.

        >>> solve([[0, 0, 0], [0, 1, 1], [0, 0, 0]]).marks()
        [[2, 3, 3], [2, 1, 1], [2, 2, 2]]
        """
        return list(map(list, self.maze._grid.unframe(self._marks(self._reached is not None))))

    def _marks(self, explored: bool) -> bytearray:
        if not explored:
            marks = bytearray(self.maze._grid.cells)
        elif self._reached is None:
            raise MazeValueError(
                "this solution has no record of explored cells; "
                "solve with BreadthFirstSolver() or DepthFirstSolver() to get one"
            )
        else:
            marks = bytearray(self._reached.translate(_REACHED_AS_EXPLORED))
        for cell in self.path._cells:
            marks[cell] = PATH
        return marks

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        recorded = self._reached is not None
        return (self.maze, self.path, recorded) == (
            other.maze,
            other.path,
            other._reached is not None,
        ) and self._marks(recorded) == other._marks(recorded)

    def __hash__(self) -> int:
        return hash((self.maze, tuple(self.path._cells)))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self.maze, self.path._cells, self._reached)

    def __repr__(self) -> str:
        return f"<Solution: {summary(self)}>"

    def __str__(self) -> str:
        from ratmaze import render

        return render.text(self)

    def _repr_svg_(self) -> str:
        from ratmaze.render.vector import preview

        return preview(self)


def summary(solution: Solution) -> str:
    """The outcome in a few words."""
    if not solution:
        return "no route"
    steps = f"{solution.steps} step{'' if solution.steps == 1 else 's'}"
    cost = "" if solution.cost == solution.steps else f", cost {solution.cost:.10g}"
    return f"{steps} from {tuple(solution.path[0])} to {tuple(solution.path[-1])}{cost}"


def _check_path(maze: Maze, cells: list[int]) -> None:
    grid, start, goals = maze._question()

    def place(cell: int) -> tuple[int, ...]:
        return tuple(position_of(cell, grid.width))

    if cells[0] != start:
        raise MazeValueError(f"the path begins at {place(cells[0])}, not the start {place(start)}")
    neighbors, seen = grid.adjacency(), {start}
    for here, there in pairwise(cells):
        if here in goals:
            raise MazeValueError(f"the path goes on past the goal {place(here)}; end it there")
        if there in seen:
            raise MazeValueError(f"the path visits {place(there)} twice; cut the loop out")
        if there not in neighbors(here):
            raise MazeValueError(
                f"the path goes from {place(here)} to {place(there)}, which is not a legal move"
            )
        seen.add(there)
    if cells[-1] not in goals:
        raise MazeValueError(f"the path ends at {place(cells[-1])}, which is not a goal")
