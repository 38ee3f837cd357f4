"""The answer to a maze: a path or no route, and what the search tried."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, compress, count, pairwise, takewhile
from typing import TYPE_CHECKING, Any, cast

import attrs

from ratmaze._core.ends import checked_open_cell, default_ends
from ratmaze._core.grid import EXPLORED, OPEN, PATH, WALL
from ratmaze._guards import checks
from ratmaze._notebook import NotebookPicture
from ratmaze.cells import CellPath, CellSet, cells_of, grid_array
from ratmaze.errors import MazeTypeError, MazeValueError, option
from ratmaze.geometry import CLOCKWISE, Direction, Order, PositionLike, as_directions, as_positions
from ratmaze.maze import Maze, grid_of, moves_of, problem_of, start_cell

_REACHED_AS_EXPLORED = bytes([OPEN, WALL]).ljust(256, bytes([EXPLORED]))
_IS_EXPLORED = bytes(mark == EXPLORED for mark in range(256))


@attrs.frozen(init=False, repr=False, eq=False)
class Solution(NotebookPicture):
    """What a solver found. It is true if there is a path; "no route" is an answer, not an error.

    :param maze: The maze that was searched.
    :param path: The positions from the start to a goal, or none for no route; or the moves from
        the start as letters, such as ``"RRDD"``, or as a list of :class:`Direction`.
    :param explored: The cells that were tried, if the solver keeps a record. Those on the path
        are left out. :func:`render.animation` replays them in the order given.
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
    # The explored cells in the order in which a user's solver passed them.
    _order: Sequence[int] | None = None

    def __init__(
        self,
        maze: Maze,
        path: Iterable[PositionLike] | str | Sequence[Direction] = (),
        explored: Iterable[PositionLike] | None = None,
    ) -> None:
        moves, grid = moves_of(maze), grid_of(maze)
        if isinstance(path, str) or (
            isinstance(path, Sequence) and path and isinstance(path[0], Direction)
        ):
            cells = _walk(maze, cast(Order, path))
        else:
            positions = as_positions("path cell", path, grid.rows * grid.cols)
            cells = [checked_open_cell(grid, "path cell", position) for position in positions]
        if cells:
            _check_path(maze, cells)
        reached = order = None
        if explored is not None:
            reached, order = bytearray(grid.cells), array("i")
            for position in as_positions("explored cell", explored, grid.rows * grid.cols):
                if not reached[cell := checked_open_cell(grid, "explored cell", position)]:
                    reached[cell] = EXPLORED
                    order.append(cell)
        self.__attrs_init__(maze, CellPath(cells, grid.width, moves), reached, order)

    def __bool__(self) -> bool:
        return bool(self.path)

    @property
    def steps(self) -> int | None:
        """The number of moves; ``None`` with no route."""
        return len(self.path) - 1 if self else None

    @cached_property
    def cost(self) -> float | None:
        """The sum of the moves' costs; ``None`` with no route.

        It is an ``int`` where the costs are whole, as is that of a diagonal if there are any.
        """
        return moves_of(self.maze).cost_of(cells_of(self.path)) if self else None

    @cached_property
    def explored(self) -> CellSet | None:
        """The cells that were tried and left off the path; ``None`` if there is no record."""
        if self._reached is None:
            return None
        flags = marks_of(self, explored=True).translate(_IS_EXPLORED)
        return CellSet(array("i", compress(count(), flags)), grid_of(self.maze).width)

    def up_to(self, max_cost: float) -> CellPath:
        """As much of the path as `max_cost` pays for, such as a unit's move in one turn.

        It holds just the start if the first move costs more, and is empty with no route. The time
        is linear in its own length.

        >>> shortest_path([[0, 0, 0, 0]], costs=[[1, 1, 3, 1]]).up_to(4)
        CellPath([(0, 0), (0, 1), (0, 2)])
        """
        moves, cells = moves_of(self.maze), cells_of(self.path)
        most, totals = moves.cost_limit(max_cost), accumulate(moves.costs_along(cells))
        steps = sum(1 for _ in takewhile(lambda total: total <= most, totals))
        return CellPath(cells[: steps + 1], moves.grid.width, moves)

    def marks(self) -> list[list[int]]:
        """New rows of 0 for open, 1 for wall, 2 for path and 3 for explored.

        ``numpy.asarray(solution)`` gives the same.

        >>> solve([[0, 0, 0], [0, 1, 1], [0, 0, 0]]).marks()
        [[2, 3, 3], [2, 1, 1], [2, 2, 2]]
        """
        marks = marks_of(self, explored=self._reached is not None)
        return list(map(list, grid_of(self.maze).unframe(marks)))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        marks = marks_of(self, explored=self._reached is not None)
        return grid_array(marks, grid_of(self.maze).width, dtype, copy)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        if (self.maze, self.path) != (other.maze, other.path):
            return False
        if self._reached is None or _record_of(other)[0] is None:
            return self._reached is _record_of(other)[0]
        return marks_of(self, explored=True) == marks_of(other, explored=True)

    def __hash__(self) -> int:
        return hash((self.maze, tuple(cells_of(self.path))))

    def __reduce__(self) -> tuple[Any, ...]:
        return solution_of, (self.maze, cells_of(self.path), self._reached, self._order)

    def __repr__(self) -> str:
        return f"<Solution: {summary(self)}>"

    def __str__(self) -> str:
        from ratmaze import render

        return render.text(self) if self else f"{render.text(self)}\nThere is {summary(self)}."

    if not TYPE_CHECKING:  # so that a type checker still reports these mistakes

        def __len__(self):
            raise MazeTypeError(
                "a Solution has no len(); use solution.steps for the number of moves, or "
                "len(solution.path) for the number of cells"
            )

        def __getitem__(self, index):
            # Python also calls this for a loop and for `in`, since there is no __iter__.
            raise MazeTypeError("a Solution is not a sequence; its positions are solution.path")


# The rest of the package makes solutions, and looks inside them, through these functions alone.


def solution_of(
    maze: Maze,
    cells: Sequence[int],
    reached: bytes | bytearray | None = None,
    order: Sequence[int] | None = None,
) -> Solution:
    """The result of one of our own searches, which needs no check."""
    solution, moves = object.__new__(Solution), moves_of(maze)
    solution.__attrs_init__(maze, CellPath(cells, moves.grid.cols + 2, moves), reached, order)
    return solution


def _record_of(solution: Solution) -> tuple[bytes | bytearray | None, Sequence[int] | None]:
    """The search's marks and the order of its cells, each if it was kept."""
    return solution._reached, solution._order  # noqa: SLF001


def tried_in_order(solution: Solution) -> Sequence[int]:
    """The explored cells as the solver passed them, or else in reading order."""
    order = _record_of(solution)[1]
    if order is None and solution.explored is not None:
        return cells_of(solution.explored)
    return order or ()


def marks_of(solution: Solution, explored: bool) -> bytearray:
    """The cells, with the path marked, and also those that were tried if `explored`."""
    if not explored:
        marks = bytearray(grid_of(solution.maze).cells)
    elif (reached := _record_of(solution)[0]) is None:
        raise MazeValueError(
            f"{option('explored', True)} needs a record of the cells that were tried, and this "
            "solution has none; solve with BreadthFirstSolver() or DepthFirstSolver() to get one"
        )
    else:
        marks = bytearray(reached.translate(_REACHED_AS_EXPLORED))
    for cell in cells_of(solution.path):
        marks[cell] = PATH
    return marks


def summary(solution: Solution) -> str:
    """The outcome in a few words."""
    if not solution:
        cause = _walled_ends(solution.maze)
        return f"no route: {cause}" if cause else "no route"
    steps = checks.counted(len(solution.path) - 1, "step")
    cost = "" if solution.cost == solution.steps else f", cost {solution.cost:.10g}"
    return f"{steps} from {tuple(solution.path[0])} to {tuple(solution.path[-1])}{cost}"


def _walled_ends(maze: Maze) -> str:
    """Words for the ends that are unset because their corners are walls; empty if there is none."""
    first, last = default_ends(grid_of(maze))
    walled = []
    if maze.start is None and not maze.is_open(first):
        walled.append(f"the start {tuple(first)}")
    if not maze.goals and not maze.is_open(last):
        walled.append(f"the goal {tuple(last)}")
    if len(walled) == 2:
        return f"{walled[0]} and {walled[1]} are walls"
    return f"{walled[0]} is a wall" if walled else ""


def _walk(maze: Maze, directions: Order) -> list[int]:
    moves, cells = moves_of(maze), [start_cell(maze)]
    for number, direction in enumerate(as_directions("path", directions), 1):
        here, way = cells[-1], CLOCKWISE.index(direction)
        there = moves.adjacent_cell(here, way)
        if (
            there is None
            or not moves.rules.direction_mask >> way & 1
            or not moves.between(here, there)
        ):
            raise MazeValueError(
                f"move {number} of the path, {direction.name}, is not a legal move from "
                f"{tuple(moves.grid.position(here))}"
            )
        cells.append(there)
    return cells


def _check_path(maze: Maze, cells: list[int]) -> None:
    grid, moves, start, goals = problem_of(maze)

    def place(cell: int) -> tuple[int, ...]:
        return tuple(grid.position(cell))

    if cells[0] != start:
        raise MazeValueError(f"the path begins at {place(cells[0])}, not the start {place(start)}")
    seen = {start}
    for here, there in pairwise(cells):
        if here in goals:
            raise MazeValueError(f"the path goes on past the goal {place(here)}; end it there")
        if there in seen:
            raise MazeValueError(
                f"the path visits {place(there)} twice; cut the loop out, or use "
                "Walk(maze, positions).solution, which does that"
            )
        if not moves.between(here, there):
            raise MazeValueError(
                f"the path goes from {place(here)} to {place(there)}, which is not a legal move"
            )
        seen.add(there)
    if cells[-1] not in goals:
        raise MazeValueError(f"the path ends at {place(cells[-1])}, which is not a goal")
