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

# Tables for bytes.translate.
_REACHED_AS_EXPLORED = bytes([OPEN, WALL]).ljust(256, bytes([EXPLORED]))
_IS_EXPLORED = bytes(mark == EXPLORED for mark in range(256))


@attrs.frozen(init=False, repr=False, eq=False)
class Solution(NotebookPicture):
    """What a solver found. It is true if there is a path; "no route" is an answer, not an error.

    :param maze: The maze that was searched.
    :param path: The positions from the start to a goal; empty if there is no route. You can also
        pass the moves from the start, as letters such as ``"RRDD"`` or as a list of
        :class:`Direction`.
    :param explored: The cells that the search visited, if the solver records them. Cells on the
        path are ignored. :func:`render.animation` replays them in the order given.
    :raises MazeValueError: If the path does not begin at the start, makes an illegal move, visits
        a cell twice, or does not end at the first goal that it reaches.

    >>> solution = Solution(Maze([[0, 0], [1, 0]]), [(0, 0), (0, 1), (1, 1)])
    >>> bool(solution), solution.steps, solution.cost
    (True, 2, 2)
    """

    #: The maze that was searched.
    maze: Maze
    #: The positions from the start to a goal, both included; empty if there is no route.
    path: CellPath
    # The search's byte for each cell. Any value except OPEN and WALL means that it was visited.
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
            cells = _follow_directions(maze, cast(Order, path))
        else:
            positions = as_positions("path cell", path, grid.rows * grid.cols)
            cells = [checked_open_cell(grid, "path cell", position) for position in positions]
        if cells:
            _check_path(maze, cells)
        reached = order = None
        if explored is not None:
            reached = bytearray(grid.cells)
            order = array("i")
            for position in as_positions("explored cell", explored, grid.rows * grid.cols):
                cell = checked_open_cell(grid, "explored cell", position)
                if not reached[cell]:
                    reached[cell] = EXPLORED
                    order.append(cell)
        self.__attrs_init__(maze, CellPath(cells, grid.width, moves), reached, order)

    def __bool__(self) -> bool:
        return bool(self.path)

    @property
    def steps(self) -> int | None:
        """The number of moves; ``None`` if there is no route."""
        return len(self.path) - 1 if self else None

    @cached_property
    def cost(self) -> float | None:
        """The sum of the moves' costs; ``None`` if there is no route.

        It is an ``int`` if all cell costs are integers, and the maze either allows no diagonal
        moves or has a `diagonal_cost` of 1 or 2. Otherwise it is a ``float``.
        """
        return moves_of(self.maze).cost_of(cells_of(self.path)) if self else None

    @cached_property
    def explored(self) -> CellSet | None:
        """The visited cells that are not on the path; ``None`` if the solver kept no record."""
        if self._reached is None:
            return None
        flags = marks_of(self, explored=True).translate(_IS_EXPLORED)
        return CellSet(array("i", compress(count(), flags)), grid_of(self.maze).width)

    def up_to(self, max_cost: float) -> CellPath:
        """The longest first part of the path that costs at most `max_cost`.

        Use it to move a unit for one turn. The result is only the start if the first move costs
        more, and is empty if there is no route. The time is linear in the length of the result.

        >>> shortest_path([[0, 0, 0, 0]], costs=[[1, 1, 3, 1]]).up_to(4)
        CellPath([(0, 0), (0, 1), (0, 2)])
        """
        moves, cells = moves_of(self.maze), cells_of(self.path)
        limit = moves.cost_limit(max_cost)
        totals = accumulate(moves.costs_along(cells))
        steps = sum(1 for _ in takewhile(lambda total: total <= limit, totals))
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
        other_reached = _reached_marks(other)
        if self._reached is None or other_reached is None:
            return self._reached is other_reached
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


# Only these functions touch the private fields of a Solution. The rest of the package calls them.


def solution_of(
    maze: Maze,
    cells: Sequence[int],
    reached: bytes | bytearray | None = None,
    order: Sequence[int] | None = None,
) -> Solution:
    """The result of one of our own searches, which needs no check."""
    solution = object.__new__(Solution)
    moves = moves_of(maze)
    solution.__attrs_init__(maze, CellPath(cells, moves.grid.cols + 2, moves), reached, order)
    return solution


def _reached_marks(solution: Solution) -> bytes | bytearray | None:
    return solution._reached  # noqa: SLF001


def tried_in_order(solution: Solution) -> Sequence[int]:
    """The explored cells in the solver's order if that is known, and otherwise in reading order."""
    order = solution._order  # noqa: SLF001
    if order is None and solution.explored is not None:
        return cells_of(solution.explored)
    return order or ()


def marks_of(solution: Solution, explored: bool) -> bytearray:
    """A copy of the cells with the path marked. With `explored`, visited cells are marked too."""
    if not explored:
        marks = bytearray(grid_of(solution.maze).cells)
    elif (reached := _reached_marks(solution)) is None:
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
    """Describe the ends that are unset because their corners are walls; empty if there are none."""
    first, last = default_ends(grid_of(maze))
    walled = []
    if maze.start is None and not maze.is_open(first):
        walled.append(f"the start {tuple(first)}")
    if not maze.goals and not maze.is_open(last):
        walled.append(f"the goal {tuple(last)}")
    if len(walled) == 2:
        return f"{walled[0]} and {walled[1]} are walls"
    return f"{walled[0]} is a wall" if walled else ""


def _follow_directions(maze: Maze, directions: Order) -> list[int]:
    """The cells of the path that begins at the start and makes these moves."""
    moves = moves_of(maze)
    cells = [start_cell(maze)]
    for number, direction in enumerate(as_directions("path", directions), 1):
        here = cells[-1]
        index = CLOCKWISE.index(direction)
        is_allowed = moves.rules.direction_mask & (1 << index)
        there = moves.adjacent_cell(here, index)
        if there is None or not is_allowed or not moves.between(here, there):
            raise MazeValueError(
                f"move {number} of the path, {direction.name}, is not a legal move from "
                f"{tuple(moves.grid.position(here))}"
            )
        cells.append(there)
    return cells


def _check_path(maze: Maze, cells: list[int]) -> None:
    grid, moves, start, goals = problem_of(maze)

    def position(cell: int) -> tuple[int, ...]:
        return tuple(grid.position(cell))

    if cells[0] != start:
        raise MazeValueError(
            f"the path begins at {position(cells[0])}, not the start {position(start)}"
        )
    seen = {start}
    for here, there in pairwise(cells):
        if here in goals:
            raise MazeValueError(f"the path goes on past the goal {position(here)}; end it there")
        if there in seen:
            raise MazeValueError(
                f"the path visits {position(there)} twice; cut the loop out, or use "
                "Walk(maze, positions).solution, which does that"
            )
        if not moves.between(here, there):
            raise MazeValueError(
                f"the path goes from {position(here)} to {position(there)}, "
                "which is not a legal move"
            )
        seen.add(there)
    if cells[-1] not in goals:
        raise MazeValueError(f"the path ends at {position(cells[-1])}, which is not a goal")
