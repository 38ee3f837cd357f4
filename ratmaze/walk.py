"""A walk through a maze. Unlike a path, it may repeat cells and wait."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, overload

import attrs

from ratmaze._core.ends import checked_open_cell
from ratmaze._core.moves import Moves
from ratmaze._guards import checks
from ratmaze._guards.suggestions import WrongAttribute, real_attributes
from ratmaze._notebook import NotebookPicture
from ratmaze.cells import CellPath, cells_of
from ratmaze.errors import MazeTypeError, MazeValueError
from ratmaze.geometry import CLOCKWISE, Direction, Position, PositionLike, as_positions
from ratmaze.maze import Maze, grid_of, moves_of
from ratmaze.solution import Solution, solution_of

#: Why a strategy's walk ended: its function returned, it reached the limit of steps, or it looped
#: without moving the rat.
StopReason: TypeAlias = Literal["returned", "out of steps", "stuck"]


class _WalkPositions(CellPath):
    """A :class:`CellPath` that may hold the same cell twice in a row, which is a wait."""

    __slots__ = ("_moves",)

    def __init__(self, cells: Sequence[int], moves: Moves) -> None:
        super().__init__(cells, moves.grid.width, moves)
        self._moves = moves

    def __reduce__(self) -> tuple[Any, ...]:
        return _WalkPositions, (cells_of(self), self._moves)

    def __repr__(self) -> str:
        return repr(CellPath(cells_of(self), self._moves.grid.width))

    @overload
    def __getitem__(self, index: int) -> Position: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Position]: ...
    def __getitem__(self, index: int | slice) -> Position | Sequence[Position]:
        found = super().__getitem__(index)
        if isinstance(found, CellPath):
            return _WalkPositions(cells_of(found), self._moves)
        return found

    @property
    def directions(self) -> tuple[Direction | None, ...]:
        """The moves, in order, with ``None`` for a wait and for a move through a portal."""
        cells = cells_of(self)
        moves = self._moves
        without_waits = [cell for cell, _ in groupby(cells)]
        directions = iter(CellPath(without_waits, moves.grid.width, moves).directions)
        return tuple(None if here == there else next(directions) for here, there in pairwise(cells))

    @property
    def letters(self) -> str:
        """The moves spelled with ``R``, ``D``, ``L`` and ``U``; an error if one has no letter."""
        for step, (here, there) in enumerate(pairwise(cells_of(self)), 1):
            if here == there:
                raise MazeValueError(
                    f"step {step} of the walk is a wait and has no letter; use positions.directions"
                )
        return super().letters


class StrategyRun(NamedTuple):
    """Which strategy made a walk in `explore`, and why it stopped."""

    #: The strategy's name, for the heading of a replay; empty for any other walk.
    strategy: str = ""
    stop: StopReason = "returned"


_NO_STRATEGY = StrategyRun()


# With slots, attrs 23.2 would replace the error of `walk.path` with one of its own.
@attrs.frozen(init=False, repr=False, slots=False)
class Walk(NotebookPicture):
    """The position of a rat, or of one unit of a crowd, at each step.

    ``bool(walk)`` says whether it ends on a goal.

    A walk may begin on any open cell, repeat cells and pass over a goal. The same position twice
    in a row is a wait. A walk is immutable, hashable and equal by value, and it prints with a line
    that says how it ended.

    :param maze: The maze, whose rules of movement each step must follow.
    :param positions: The first position, and then the position after each step.
    :raises MazeValueError: If there is no position, or a step is neither a legal move nor a wait.

    >>> maze = Maze([[0, 0, 0], [1, 0, 1]], goal=(1, 1))
    >>> walk = Walk(maze, [(0, 0), (0, 1), (0, 2), (0, 1), (1, 1)])
    >>> print(walk)
    S2*
    #G#
    The rat reached the goal (1, 1) in 4 steps.
    >>> walk.solution.path
    CellPath([(0, 0), (0, 1), (1, 1)])
    """

    #: The maze that was walked.
    maze: Maze
    #: The first position, and then the position after each step.
    positions: CellPath
    _strategy_run: StrategyRun = attrs.field(default=_NO_STRATEGY, eq=False)

    def __init__(self, maze: Maze, positions: Iterable[PositionLike]) -> None:
        moves = moves_of(maze)
        self.__attrs_init__(maze, _WalkPositions(_checked_cells(moves, positions), moves))

    def __bool__(self) -> bool:
        return self.positions[-1] in self.maze.goals

    @property
    def steps(self) -> int:
        """The number of moves and waits."""
        return len(self.positions) - 1

    @cached_property
    def solution(self) -> Solution | None:
        """The walk up to its first goal, with the loops cut out; ``None`` if it reached no goal.

        If the walk did not begin at the start, the solution's maze starts where the walk began.
        """
        grid = grid_of(self.maze)
        goals = {grid.cell(*goal) for goal in self.maze.goals}
        path = _loop_erased_path(cells_of(self.positions), goals)
        if path is None:
            return None
        return solution_of(self.maze.replace(start=self.positions[0]), path)

    # Users may expect `walk.path`, as on a solution. It raises an error that says what to use.
    if not TYPE_CHECKING:
        path = WrongAttribute("use walk.positions, or walk.solution.path for it without its loops")
        __dir__ = real_attributes

    def __repr__(self) -> str:
        steps = checks.counted(self.steps, "step")
        first, last = tuple(self.positions[0]), tuple(self.positions[-1])
        return f"<Walk: {steps} from {first} to {last}, {'a goal' if self else 'not a goal'}>"

    def __str__(self) -> str:
        from ratmaze import render

        return f"{render.text(self)}\n{describe_ending(self)}"


def _checked_cells(moves: Moves, positions: Iterable[PositionLike]) -> list[int]:
    if isinstance(positions, Walk):
        raise MazeTypeError("positions is a Walk; pass its .positions")
    if isinstance(positions, Set):
        raise MazeTypeError("positions is a set, which has no order; pass a list of the positions")
    if hasattr(positions, "path"):
        raise MazeTypeError(f"positions is {checks.show(positions)}; pass its .path")
    cells: list[int] = []
    given = as_positions("a position of the walk", positions, moves.grid.rows * moves.grid.cols)
    for step, position in enumerate(given):
        name = f"step {step} of the walk: position" if step else "the walk's first position"
        cell = checked_open_cell(moves.grid, name, position)
        if cells and cell != cells[-1] and not moves.between(cells[-1], cell):
            raise MazeValueError(
                f"step {step} of the walk goes from {tuple(moves.grid.position(cells[-1]))} to "
                f"{tuple(position)}, which is not a legal move; see maze.neighbors()"
            )
        cells.append(cell)
    if not cells:
        raise MazeValueError("the walk has no positions; give at least the one where it begins")
    return cells


def _loop_erased_path(cells: Iterable[int], goals: set[int]) -> list[int] | None:
    """The cells up to the first goal. Each return to a cell erases the loop that it closes."""
    path: dict[int, None] = {}  # a stack that can tell quickly whether it holds a cell
    for cell in cells:
        while cell in path:
            path.popitem()
        path[cell] = None
        if cell in goals:
            return list(path)
    return None


# The rest of the package makes walks, and describes them, through these functions.


def walk_of(maze: Maze, cells: Sequence[int], run: StrategyRun = _NO_STRATEGY) -> Walk:
    """A walk that we made ourselves, which needs no check."""
    walk = object.__new__(Walk)
    walk.__attrs_init__(maze, _WalkPositions(cells, moves_of(maze)), run)
    return walk


def strategy_run_of(walk: Walk) -> StrategyRun:
    return walk._strategy_run  # noqa: SLF001


def describe_ending(walk: Walk) -> str:
    """A sentence that says how the walk ended.

    It never says "no route", because a rat can miss a route that exists.
    """
    steps = checks.counted(walk.steps, "step", ",")
    last = tuple(walk.positions[-1])
    if walk:
        return f"The rat reached the goal {last} in {steps}."
    outcome = "after leaving the goal" if walk.solution else "without reaching a goal"
    match strategy_run_of(walk).stop:
        case "out of steps":
            return f"The rat used up its limit of {steps} at {last}, {outcome}."
        case "stuck":
            return f"The rat took {steps} to {last}, where its strategy looped without moving."
        case _:
            return f"The rat took {steps} and stopped at {last}, {outcome}."


def visit_counts(walk: Walk) -> Counter[int]:
    """How often the rat entered each cell. The first position counts, and a wait does not."""
    return Counter(cell for cell, _ in groupby(cells_of(walk.positions)))


class Moment(NamedTuple):
    """The rat at one position of its walk."""

    cell: int
    #: The direction of its latest move, not counting waits and portals. Until it has made such a
    #: move, this is the direction of the first one that it will make.
    heading: Direction
    #: How often it has entered this cell so far. A wait does not count.
    visits: int
    #: The cells, open or wall, that it sees here for the first time.
    newly_seen: tuple[int, ...]


def moments(walk: Walk) -> Iterator[Moment]:
    """One moment for each position of the walk, for drawing it."""
    moves = moves_of(walk.maze)
    directions = walk.positions.directions
    heading = next(filter(None, directions), Direction.RIGHT)
    visits = Counter[int]()
    seen = set[int]()
    previous = None
    for cell, direction in zip(cells_of(walk.positions), (None, *directions), strict=True):
        heading = direction or heading
        newly_seen: tuple[int, ...] = ()
        if cell not in visits:
            newly_seen = tuple(sorted(_cells_in_view(moves, cell) - seen))
            seen.update(newly_seen)
        if cell != previous:
            visits[cell] += 1
        previous = cell
        yield Moment(cell, heading, visits[cell], newly_seen)


def _cells_in_view(moves: Moves, cell: int) -> set[int]:
    """A cell and the four beside it, or the eight around it if the maze has diagonal moves."""
    # These are indexes into CLOCKWISE, in which every second direction is a diagonal.
    directions = range(0, len(CLOCKWISE), 1 if moves.has_diagonals else 2)
    neighbors = (moves.adjacent_cell(cell, direction) for direction in directions)
    return {cell, *(neighbor for neighbor in neighbors if neighbor is not None)}
