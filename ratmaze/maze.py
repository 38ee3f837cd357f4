"""The maze: walls, ends, allowed moves and costs, as one immutable value."""

from collections.abc import Iterable, Iterator
from itertools import compress, count
from types import EllipsisType
from typing import Any, Protocol, TypeAlias, TypedDict, Unpack

import attrs

from ratmaze._core import checks, ends
from ratmaze._core.advice import Message, Option
from ratmaze._core.grid import (
    DIAGONALS,
    OPEN,
    SWAP_WALLS,
    WALL,
    Diagonals,
    Grid,
    frame_flat,
    open_count,
)
from ratmaze._core.packing import pack_costs, pack_walls
from ratmaze.cells import positions_of
from ratmaze.errors import MazeTypeError, MazeValueError
from ratmaze.geometry import Position, PositionLike, Positions, as_position, as_positions


class _Array(Protocol):
    def tolist(self) -> Any: ...


Rows: TypeAlias = Iterable[Iterable[Any]] | _Array


class MazeOptions(TypedDict, total=False):
    """The keywords of :class:`Maze`, which every function that makes a maze passes on."""

    start: PositionLike | None
    goal: Positions | None
    wall: int
    diagonals: Diagonals
    costs: Rows | None


@attrs.frozen(init=False, repr=False)
class Maze:
    """A rectangle of wall and open cells, with its ends, allowed moves and costs.

    A maze is immutable, hashable and equal by value. It stores about a byte a cell, and holds at
    most 100 million cells.

    :param grid: Rows of 0 and 1: lists, tuples, bytes, any iterable of rows, or a 2-D array. It
        is copied.
    :param start: Where paths begin. By default the top-left corner or, inside a solid frame of
        wall, the corner within it. A default that falls on a wall or on the other end stays unset.
    :param goal: One position, or several, of which a path ends at any one. By default the
        bottom-right corner, by the same rule.
    :param wall: The value that marks a wall: 1 or 0.
    :param diagonals: ``"never"``; ``"both-open"`` or ``"one-open"``, where that many of the two
        cells beside the move must be open; or ``"always"``.
    :param costs: The price of entering each cell, in the grid's shape: finite and above 0 on open
        cells, ignored on walls. A diagonal move costs √2 times as much.
    :raises MazeValueError: For a cell that is not 0 or 1, a ragged or empty grid, a bad cost, or
        an end outside the grid or on a wall.
    :raises MazeTypeError: If the grid is not rows, or an end is not a position.

    >>> maze = Maze([[0, 0, 1], [1, 0, 0]])
    >>> print(maze)
    S.#
    #.G
    >>> maze.neighbors((0, 1))
    [Position(row=1, col=1), Position(row=0, col=0)]
    """

    _grid: Grid
    #: Where paths begin; ``None`` if unset.
    start: Position | None
    #: Where paths may end, in reading order; empty if unset.
    goals: tuple[Position, ...]

    def __init__(
        self,
        grid: Rows,
        *,
        start: PositionLike | None = None,
        goal: Positions | None = None,
        wall: int = 1,
        diagonals: Diagonals = "never",
        costs: Rows | None = None,
    ) -> None:
        if isinstance(grid, Maze):
            raise MazeTypeError("this is a Maze already; to change it, call its replace()")
        packed = _with_rules(pack_walls(grid, wall), diagonals, costs)
        self.__attrs_init__(packed, *ends.with_defaults(packed, start, goal))

    @classmethod
    def _of(cls, grid: Grid, start: PositionLike | None, goal: Positions | None) -> "Maze":
        """A maze on a grid that is already packed, with no default ends."""
        maze = cls.__new__(cls)
        maze.__attrs_init__(grid, ends.checked_start(grid, start), ends.checked_goals(grid, goal))
        return maze

    @classmethod
    def blank(cls, rows: int, cols: int, **maze_options: Unpack[MazeOptions]) -> "Maze":
        """A maze with no walls.

        >>> print(Maze.blank(2, 3).with_walls([(0, 1)]))
        S#.
        ..G
        """
        rows, cols = checks.size(rows, cols)
        check_options(maze_options)
        checks.bit("wall", maze_options.get("wall", 1))
        return _on_walls(Grid(rows, cols, frame_flat(bytes(rows * cols), cols)), maze_options)

    @property
    def rows(self) -> int:
        """The number of rows."""
        return self._grid.rows

    @property
    def cols(self) -> int:
        """The number of columns."""
        return self._grid.cols

    @property
    def shape(self) -> tuple[int, int]:
        """``(rows, cols)``."""
        return self.rows, self.cols

    @property
    def diagonals(self) -> Diagonals:
        """The rule for diagonal moves."""
        return self._grid.diagonals

    @property
    def costs(self) -> tuple[tuple[float, ...], ...] | None:
        """The rows of costs, with 0 on walls, made anew on each use; ``None`` without costs."""
        costs = self._grid.costs
        return tuple(map(tuple, self._grid.unframe(costs.prices))) if costs else None

    @property
    def open_count(self) -> int:
        """The number of open cells."""
        return open_count(self._grid)

    def is_open(self, position: PositionLike) -> bool:
        """Whether a position is an open cell; false off the grid."""
        return ends.is_open(self._grid, as_position("position", position))

    def neighbors(self, position: PositionLike) -> list[Position]:
        """The cells one legal move away, clockwise from the right; none unless the cell is open."""
        grid, position = self._grid, as_position("position", position)
        if not ends.is_open(grid, position):
            return []
        return list(positions_of(grid.adjacency()(grid.cell(*position)), grid.width))

    def move_cost(self, source: PositionLike, target: PositionLike) -> float:
        """The cost of one move; an error if it is not legal."""
        grid = self._grid
        source, target = as_position("source", source), as_position("target", target)
        if target not in self.neighbors(source):
            raise MazeValueError(
                f"{tuple(source)} to {tuple(target)} is not a legal move; see maze.neighbors()"
            )
        entered = grid.cell(*target)
        return grid.price(entered) * grid.length(entered - grid.cell(*source))

    def open_cells(self) -> Iterator[Position]:
        """Every open cell, in reading order."""
        grid = self._grid
        return positions_of(compress(count(), grid.cells.translate(SWAP_WALLS)), grid.width)

    def to_lists(self) -> list[list[int]]:
        """New rows of 0 for open and 1 for wall. ``numpy.asarray(maze)`` gives the same."""
        return list(map(list, self._grid.unframe(self._grid.cells)))

    def replace(
        self,
        *,
        start: PositionLike | EllipsisType | None = ...,
        goal: Positions | EllipsisType | None = ...,
        diagonals: Diagonals | EllipsisType | None = ...,
        costs: Rows | EllipsisType | None = ...,
    ) -> "Maze":
        """A maze with these changed: what is omitted stays, and ``None`` clears.

        The walls and the tables that searches cache from them are shared, so new ends take
        constant time.

        >>> Maze.blank(9, 9).replace(start=(4, 4), goal=None)
        <Maze 9 x 9, start (4, 4), no goal>
        """
        return self._of(
            _with_rules(self._grid, "never" if diagonals is None else diagonals, costs),
            self.start if start is ... else start,
            self.goals if goal is ... else goal,
        )

    def with_walls(self, positions: Positions) -> "Maze":
        """A maze with these cells walled; an error for an end, or a position off the grid."""
        walls = as_positions("a wall", positions)
        if walled := {self.start, *self.goals}.intersection(walls):
            raise MazeValueError(
                f"cannot wall {min(map(tuple, filter(None, walled)))}, an end of the maze; "
                "move the end first, with replace()"
            )
        return self._painted(walls, WALL, 1)

    def without_walls(self, positions: Positions, cost: float | None = None) -> "Maze":
        """A maze with these walls opened, each at `cost`. Open cells keep their cost.

        A wall has no cost to go back to, so on a maze with costs, `cost` must be given.
        """
        if cost is None and self._grid.costs:
            raise MazeValueError(
                "this maze has costs, so say what the opened cells cost, with cost="
            )
        return self._painted(as_positions("a wall", positions), OPEN, 1 if cost is None else cost)

    def _painted(self, positions: Iterable[Position], value: int, cost: float) -> "Maze":
        old = self._grid
        cells = bytearray(old.cells)
        costs: list[float] = []
        if old.costs or cost != 1:
            costs += old.costs.prices if old.costs else [1] * len(cells)
        for position in positions:
            cell = ends.cell_inside(old, "wall", position)
            if costs and cells[cell] == WALL:
                costs[cell] = cost
            cells[cell] = value
        grid = Grid(old.rows, old.cols, bytes(cells))
        grid = _with_rules(grid, old.diagonals, grid.unframe(costs) if costs else None)
        return self._of(grid, self.start, self.goals)

    def _has_default_ends(self) -> bool:
        return (self.start, self.goals) == ends.with_defaults(self._grid, None, None)

    def _open_cell(self, name: str, position: Position) -> int:
        return self._grid.cell(*ends.on_open_cell(self._grid, name, position))

    def _start_cell(self) -> int:
        if self.start is None:
            raise ends.missing_end(self._grid, "start")
        return self._grid.cell(*self.start)

    def _question(self) -> tuple[Grid, int, frozenset[int]]:
        """What a search works on: the grid, the start's cell and the goals' cells."""
        grid, start = self._grid, self._start_cell()
        if not self.goals:
            raise ends.missing_end(grid, "goal")
        return grid, start, frozenset([grid.cell(*goal) for goal in self.goals])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy  # only NumPy calls this method, so it is loaded already

        if copy is False:
            raise MazeValueError("a maze cannot become an array without a copy")
        framed = numpy.frombuffer(self._grid.cells, "uint8").reshape(-1, self._grid.width)
        return framed[1:-1, 1:-1].astype(dtype or "uint8")

    def __repr__(self) -> str:
        facts = [f"Maze {self.rows} x {self.cols}"]
        facts.append(f"start {tuple(self.start)}" if self.start else "no start")
        if len(self.goals) == 1:
            facts.append(f"goal {tuple(self.goals[0])}")
        else:
            facts.append(f"{len(self.goals)} goals" if self.goals else "no goal")
        if self.diagonals != "never":
            facts.append(f"diagonals {self.diagonals}")
        if self._grid.costs:
            facts.append("with costs")
        return f"<{', '.join(facts)}>"

    def __str__(self) -> str:
        from ratmaze import render

        return render.text(self)

    def _repr_svg_(self) -> str:
        from ratmaze.render.vector import preview

        return preview(self)


def as_maze(value: object) -> Maze:
    return checks.instance("maze", value, Maze, "; pass Maze(grid), parse(text) or solution.maze")


def maze_from_walls(rows: Rows, options: MazeOptions) -> Maze:
    """The maze of rows that we made ourselves, where 1 is known to be the wall."""
    return _on_walls(attrs.evolve(pack_walls(rows, 1), may_be_inverted=False), options)


def _on_walls(grid: Grid, options: MazeOptions) -> Maze:
    grid = _with_rules(grid, options.get("diagonals", "never"), options.get("costs"))
    return Maze._of(grid, *ends.with_defaults(grid, options.get("start"), options.get("goal")))


def check_options(options: MazeOptions) -> None:
    for name in options:
        if name not in MazeOptions.__optional_keys__:
            known = ", ".join(MazeOptions.__annotations__)
            raise MazeTypeError(f"there is no option {name}=; a maze's options are {known}")


def overridden(maze: Maze, options: MazeOptions) -> Maze:
    """A finished maze under the options that came with it. An end of None is one not given."""
    if "wall" in options:
        problem = " says how to read a grid, but this maze is read already; drop it"
        raise MazeTypeError(Message(Option("wall"), problem))
    start, goal = options.get("start"), options.get("goal")
    return maze.replace(
        start=... if start is None else start,
        goal=... if goal is None else goal,
        diagonals=options.get("diagonals", ...),
        costs=options.get("costs", ...),
    )


def _with_rules(
    grid: Grid, diagonals: Diagonals | EllipsisType, costs: Rows | EllipsisType | None
) -> Grid:
    if diagonals is ... and costs is ...:
        return grid
    diagonals = grid.diagonals if diagonals is ... else diagonals
    checks.choice("diagonals", diagonals, DIAGONALS)
    packed = grid.costs if costs is ... else None if costs is None else pack_costs(costs, grid)
    return attrs.evolve(grid, diagonals=diagonals, costs=packed)
