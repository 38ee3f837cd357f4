"""The record of how a maze was carved. `generate` writes it, and `render` replays it."""

import enum
from array import array
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

import attrs

from ratmaze._guards import checks
from ratmaze.maze import Maze, grid_of

#: The data structure in which an algorithm keeps the cells that it is working on. The backtracker
#: has a stack of rooms, and Prim's algorithm an unordered frontier of rooms. Wilson's has a random
#: walk, which is a stack of posts. A post is a cell where the corners of four rooms meet.
Worklist: TypeAlias = Literal["stack", "frontier", "walk"]


class Action(enum.IntEnum):
    """What one step of a carving does."""

    BEGIN = 0  # opens the first room
    CARVE = 1  # opens a passage
    BUILD = 2  # adds a straight wall
    BACK_UP = 3  # pops a room from the backtracker's stack
    WANDER = 4  # moves Wilson's random walk by one post
    OPEN_DOOR = 5  # opens the start or the goal in the border
    BRAID = 6  # opens a wall of a dead end


class Change(enum.IntEnum):
    """What a step does to one cell.

    `StepLog` stores actions and changes in one array, so no value may also be that of an `Action`.
    """

    OPENED = 7
    WALLED = 8
    POPPED = 9
    PUSHED = 10


class CarvingStep(NamedTuple):
    """One step of a carving, in cell numbers. Its pops come before its pushes."""

    action: Action
    #: Where the algorithm is working.
    cell: int
    opened: list[int]
    walled: list[int]
    #: The cells that leave the worklist. Those of a stack are in order, from the top.
    popped: list[int]
    pushed: list[int]


@attrs.define
class StepLog:
    """A compact list of steps. An entry is a code and a cell, which take five bytes together.

    A step is one entry for its `Action`, followed by one for each `Change` that it makes.
    """

    _codes: bytearray = attrs.field(factory=bytearray)
    _cells: "array[int]" = attrs.field(factory=lambda: array("i"))

    def add(self, code: Action | Change, cell: int) -> None:
        self._codes.append(code)
        self._cells.append(cell)

    def copy(self) -> "StepLog":
        return StepLog(self._codes[:], self._cells[:])

    def __len__(self) -> int:
        return sum(map(self._codes.count, Action))

    def __iter__(self) -> Iterator[CarvingStep]:
        entries = zip(self._codes, self._cells, strict=True)
        step = _empty_step(*next(entries))
        for code, cell in entries:
            match code:
                case Change.OPENED:
                    step.opened.append(cell)
                case Change.WALLED:
                    step.walled.append(cell)
                case Change.POPPED:
                    step.popped.append(cell)
                case Change.PUSHED:
                    step.pushed.append(cell)
                case _:
                    yield step
                    step = _empty_step(code, cell)
        yield step


def _empty_step(action: int, cell: int) -> CarvingStep:
    return CarvingStep(Action(action), cell, [], [], [], [])


class History(NamedTuple):
    """All that a replay of a carving needs, besides the finished maze."""

    #: WALL or OPEN for each cell before the first step, laid out like the cells of the maze.
    first_cells: bytes
    #: There is at least one. Applied to `first_cells` in order, they give the finished maze.
    steps: StepLog
    worklist: Worklist | None


@attrs.frozen(repr=False)
class Carving:
    """How a maze was made, as :func:`generate.carving` records it.

    :func:`render.animation` replays it. It is immutable, and equal by value.

    >>> generate.carving(2, 5, seed=1)
    <Carving: backtracker, 22 steps, 5 x 11 cells>
    """

    #: The finished maze.
    maze: Maze
    #: The name of the algorithm, such as ``"backtracker"``.
    algorithm: str
    _history: History = attrs.field(hash=False)

    @property
    def steps(self) -> int:
        """The number of steps in the replay."""
        return len(self._history.steps)

    def __repr__(self) -> str:
        steps = checks.counted(self.steps, "step", ",")
        return f"<Carving: {self.algorithm}, {steps}, {self.maze.rows} x {self.maze.cols} cells>"


def history_of(carving: Carving) -> History:
    """The private history of a carving, for the rest of the package."""
    return carving._history  # noqa: SLF001


def caption(carving: Carving, step: CarvingStep) -> str:
    """A sentence that explains a step."""
    position = grid_of(carving.maze).position
    place = tuple(position(step.cell))
    has_stack = history_of(carving).worklist == "stack"
    match step.action:
        case Action.BEGIN if has_stack:
            return f"push {place}, the first room."
        case Action.CARVE if has_stack:
            return f"push {place}, a new room, and carve the passage to it."
        case Action.BACK_UP:
            return f"pop {tuple(position(step.popped[0]))}, which has no new room beside it."
        case Action.CARVE if step.cell == step.opened[0]:  # at a passage, and not at a room
            return f"Open the wall at {place}."
        case Action.WANDER if not step.pushed:
            return f"The random walk returns to {place}, so its loop is erased."
        case _:
            return _CAPTIONS[step.action].format(place)


_CAPTIONS = {
    Action.BEGIN: "Begin in the room {}.",
    Action.CARVE: "Carve a passage to the room {}.",
    Action.BUILD: "Build a wall at {}.",
    Action.WANDER: "The random walk goes on from the post {}.",
    Action.OPEN_DOOR: "Open a door at {}.",
    Action.BRAID: "Open the wall at {}, which turns a dead end into a loop.",
}
