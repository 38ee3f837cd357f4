"""The rat that a strategy steers."""

from array import array
from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from contextlib import suppress
from typing import NoReturn, TypeAlias

from ratmaze._core.directions import exits_by_wall_mask
from ratmaze._core.grid import WALL
from ratmaze._core.moves import Moves
from ratmaze._guards import checks
from ratmaze.errors import MazeTypeError, MazeValueError
from ratmaze.geometry import CLOCKWISE, DIRECTION_BY_LETTER, Direction, Position
from ratmaze.maze import Maze, moves_of, problem_of
from ratmaze.walk import StopReason, StrategyRun, Walk, walk_of

Strategy: TypeAlias = Callable[["Rat"], object]

# A "look" is a call that does not move the rat: `can_move`, `at_goal`, or a `move` that fails. A
# strategy that makes this many in a row is taken to be in an endless loop.
_MAX_LOOKS_PER_STEP = 100_000
# Right, down, left and up, and then the diagonals.
_STRAIGHT_FIRST = CLOCKWISE[::2] + CLOCKWISE[1::2]


class _Interrupt(BaseException):
    """Ends a strategy. It is a BaseException, so that ``except Exception`` does not catch it."""


class Rat:
    """All that a strategy sees of a maze. :func:`explore` makes one, and passes it to the strategy.

    A rat knows where it is and where the goals are, but sees only the cells beside it. It moves by
    direction, under the maze's rules, so it never takes a portal. Each call takes constant time.

    >>> def run_right(rat):
    ...     while rat.can_move("R"):
    ...         rat.move("R")
    ...     print(rat.position, rat.heading, rat.at_goal)
    >>> walk = explore(Maze([[0, 0, 1], [1, 0, 0]]), run_right)
    Position(row=0, col=1) Direction.RIGHT False
    """

    __slots__ = (
        "_cells",
        "_exits",
        "_goal_cells",
        "_goals",
        "_heading",
        "_looks",
        "_max_steps",
        "_moves",
        "_position",
        "_stop",
    )

    def __init__(self, maze: Maze, max_steps: int) -> None:
        problem = problem_of(maze)
        self._moves = moves_of(maze)
        self._goals = maze.goals
        self._goal_cells = problem.goals
        self._max_steps = max_steps
        self._stop: StopReason = "returned"  # unless `_interrupt` ends the strategy first
        self._cells = array("i")  # the walk so far
        self._enter(problem.start)
        self._heading = next(filter(self._exits.__contains__, _STRAIGHT_FIRST), Direction.RIGHT)

    @property
    def position(self) -> Position:
        """Where the rat is."""
        return self._position

    @property
    def heading(self) -> Direction:
        """The direction of its last move.

        At the start, it faces the first open one of right, down, left and up.
        """
        return self._heading

    @property
    def at_goal(self) -> bool:
        """Whether it stands on a goal. The walk goes on until the strategy returns."""
        self._count_look()
        return self._cells[-1] in self._goal_cells

    @property
    def shape(self) -> tuple[int, int]:
        """The maze's ``(rows, cols)``."""
        return self._moves.grid.rows, self._moves.grid.cols

    @property
    def goals(self) -> tuple[Position, ...]:
        """The maze's goals, in reading order."""
        return self._goals

    def can_move(self, direction: Direction | str) -> bool:
        """Whether a move is legal from here.

        :param direction: A :class:`Direction`, or one of the letters R, D, L and U.
        """
        self._count_look()
        return _as_direction(direction) in self._exits

    def move(self, direction: Direction | str) -> None:
        """Turn to face a direction, and take one step.

        :param direction: A :class:`Direction`, or one of the letters R, D, L and U.
        :raises MazeValueError: If the move is not legal. The message names the step.
        """
        direction = _as_direction(direction)
        step = len(self._cells)
        if step > self._max_steps:
            self._interrupt("out of steps")
        if direction not in self._exits:
            self._count_look()  # the strategy may catch the error, and try again for ever
            raise MazeValueError(
                f"step {step}: the rat cannot move {direction.name} from {tuple(self.position)}, "
                f"because {_obstacle(self._moves, self._cells[-1], direction)}; ask rat.can_move() "
                f"first, or pass max_steps={step - 1} to explore() to get the walk up to here"
            )
        self._heading = direction
        self._enter(self._exits[direction])

    def __repr__(self) -> str:
        return f"<Rat at {tuple(self.position)}, heading {self.heading.name}>"

    def _enter(self, cell: int) -> None:
        self._cells.append(cell)
        self._position = self._moves.grid.position(cell)
        self._exits = _exits_from(self._moves, cell)
        self._looks = 0

    def _count_look(self) -> None:
        self._looks += 1
        if self._looks > _MAX_LOOKS_PER_STEP:
            self._interrupt("stuck")

    def _interrupt(self, stop: StopReason) -> NoReturn:
        # The rat keeps the first reason, because a bare `except:` can swallow the interrupt.
        if self._stop == "returned":
            self._stop = stop
        raise _Interrupt


def run_strategy(maze: Maze, strategy: Strategy, name: str, max_steps: int) -> Walk:
    """Put a rat on the start, and run the strategy until it returns or is interrupted."""
    rat = Rat(maze, max_steps)
    result = None
    with suppress(_Interrupt):
        result = strategy(rat)
    # The cells are copied, since the strategy may have kept the rat.
    walk = walk_of(maze, rat._cells[:], StrategyRun(name, rat._stop))  # noqa: SLF001
    if walk.steps == 0:
        _check_result(name, result)
    return walk


def _check_result(name: str, result: object) -> None:
    """Raise an error if a strategy returned or yielded its moves instead of making them."""
    if isinstance(result, Coroutine):
        result.close()  # otherwise Python also warns that it was never awaited
    if isinstance(result, Generator | AsyncGenerator | Coroutine):
        raise MazeTypeError(
            f"the strategy {name} would never run, because it uses yield or async; "
            "write a plain function that calls rat.move()"
        )
    moves = result if isinstance(result, str | list | tuple) else [result]
    if moves and all(map(_is_direction, moves)):
        raise MazeTypeError(
            f"the strategy {name} returned {checks.show(result)} and never moved the rat; it is "
            "called only once, so it must call rat.move() for each step, as in "
            "'while not rat.at_goal: rat.move(...)'"
        )


def _is_direction(value: object) -> bool:
    return isinstance(value, Direction) or (isinstance(value, str) and value in DIRECTION_BY_LETTER)


def _as_direction(direction: Direction | str) -> Direction:
    if isinstance(direction, Direction):
        return direction
    if isinstance(direction, str) and direction in DIRECTION_BY_LETTER:
        return DIRECTION_BY_LETTER[direction]
    error = MazeValueError if isinstance(direction, str) else MazeTypeError
    raise error(
        "direction must be a Direction, or one of the letters R, D, L and U, "
        f"not {checks.show(direction)}"
    )


def _exits_from(moves: Moves, cell: int) -> dict[Direction, int]:
    """The cell that each legal direction leads to."""
    if cell not in moves.irregular_cells:
        return {CLOCKWISE[index]: cell + offset for offset, _, index in moves.leaving(cell)}
    # Two directions can lead to the same cell, as on a grid that wraps after two columns. The rat
    # may take either, but `leaving` would give only one of them.
    neighbors = [moves.adjacent_cell(cell, index) for index in range(len(CLOCKWISE))]
    wall_mask = sum(
        1 << index
        for index, neighbor in enumerate(neighbors)
        if neighbor is None or moves.grid.cells[neighbor] == WALL
    )
    # Like the wall mask, these have one bit for each direction. The first applies the rule for
    # diagonals that pass a corner, and the second also applies the maze's `directions`.
    unblocked = exits_by_wall_mask(moves.rules.open_sides_needed)[wall_mask]
    legal = unblocked & moves.rules.direction_mask
    return {
        CLOCKWISE[index]: neighbor
        for index, neighbor in enumerate(neighbors)
        if legal >> index & 1 and neighbor is not None and neighbor != cell
    }


def _obstacle(moves: Moves, cell: int, direction: Direction) -> str:
    """Why a move is not legal."""
    neighbor = moves.adjacent_cell(cell, CLOCKWISE.index(direction))
    if neighbor is None:
        return "that is the edge of the maze"
    if moves.grid.cells[neighbor] == WALL:
        return f"{tuple(moves.grid.position(neighbor))} is a wall"
    return "the maze's rules of movement forbid it"
