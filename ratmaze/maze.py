"""The maze: walls, ends, rules of movement and costs, as one immutable value."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, count, starmap
from typing import TYPE_CHECKING, Any, Never, Unpack, cast

import attrs

from ratmaze._core import ends
from ratmaze._core.costs import walls_among
from ratmaze._core.grid import SWAP_WALLS, Grid, frame_flat, open_count
from ratmaze._core.moves import Moves, Problem, new_problem
from ratmaze._core.packing import pack_walls
from ratmaze._core.rules import Diagonals, Wrap, directions_in
from ratmaze._guards import checks
from ratmaze._guards.suggestions import (
    WrongAttribute,
    hide_catch_alls,
    real_attributes,
)
from ratmaze._maze_options import Changes, MazeOptions, Rows, apply_options, check_options
from ratmaze._notebook import NotebookPicture
from ratmaze.cells import grid_array, positions_of
from ratmaze.errors import MazeTypeError, MazeValueError
from ratmaze.geometry import (
    PAIR_TYPES,
    Direction,
    Order,
    Position,
    PositionLike,
    Positions,
    as_position,
)

_MOST_CELLS_AS_CODE = 1024


@attrs.frozen(init=False, repr=False)
class Maze(NotebookPicture):
    """A rectangle of wall and open cells, with its ends, its rules of movement and its costs.

    A maze is immutable, hashable and equal by value. It stores about a byte a cell, and holds at
    most 100 million cells. Every solver and every question honours every mix of these options.

    :param grid: Rows of 0 and 1: lists, tuples, bytes, any iterable of rows, or a 2-D array. It
        is copied.
    :param start: Where paths begin. By default the top-left corner or, inside a solid frame of
        wall, the corner within it. A default that falls on a wall or on the other end stays unset.
    :param goal: One position, or several, of which a path ends at any one. By default the
        bottom-right corner, by the same rule.
    :param wall: The value that marks a wall: 1 or 0.
    :param diagonals: When a diagonal move is allowed: ``"never"``; ``"both-open"`` or
        ``"one-open"``, where that many of the two cells beside the move must be open; or
        ``"always"``.
    :param directions: The only directions allowed, as :class:`Direction` members or letters such
        as ``"RD"``. A diagonal among them needs a rule for `diagonals`.
    :param diagonal_cost: What a diagonal move multiplies the cost of its cell by, from 1 to 2; √2
        by default. With 1 or 2 and whole costs, results are ``int``.
    :param wrap: ``"horizontal"`` joins the left edge to the right, ``"vertical"`` the top to the
        bottom, and ``"both"`` does both. Diagonals wrap too, under their rule.
    :param portals: A mapping of entrances to exits, all open cells. Each is one more move, one
        way, at the cost of entering its exit. Two ways into the same cell count as one move, at
        the lower cost, and no move leads to its own cell.
    :param costs: The price of entering each cell, in the grid's shape: finite and above 0 on open
        cells, ignored on walls.
    :raises MazeValueError: For a cell that is not 0 or 1, a ragged or empty grid, a bad cost or
        rule, or an end or a portal outside the grid or on a wall.
    :raises MazeTypeError: If the grid is not rows, or an end is not a position.

    >>> maze = Maze([[0, 0, 1], [1, 0, 0]])
    >>> print(maze)
    S.#
    #.G
    >>> maze.neighbors((0, 1))
    [Position(row=1, col=1), Position(row=0, col=0)]
    """

    _moves: Moves
    #: Where paths begin; ``None`` if unset.
    start: Position | None
    #: Where paths may end, in reading order; empty if unset.
    goals: tuple[Position, ...]

    @hide_catch_alls
    def __init__(
        self,
        grid: Rows,
        *,
        start: PositionLike | None = None,
        goal: Positions | None = None,
        wall: int = 1,
        diagonals: Diagonals | None = "never",
        directions: Order | None = None,
        diagonal_cost: float | None = None,
        wrap: Wrap | None = "never",
        portals: Mapping[Any, PositionLike] | None = None,
        costs: Rows | None = None,
        **_unknown: Never,
    ) -> None:
        if _unknown:
            check_options(_unknown)
        if isinstance(grid, Maze):
            raise MazeTypeError("this is a Maze already; to change it, call its replace()")
        if isinstance(getattr(grid, "maze", None), Maze):  # an answer may pass for an array
            raise MazeTypeError(f"the grid is a {type(grid).__name__}; pass its .maze")
        moves = Moves(pack_walls(grid, wall))
        rules = {"diagonals": diagonals, "directions": directions, "diagonal_cost": diagonal_cost}
        moves = apply_options(moves, rules | {"wrap": wrap, "portals": portals, "costs": costs})
        self.__attrs_init__(moves, *ends.with_defaults(moves.grid, start, goal))

    @classmethod
    def blank(cls, rows: int, cols: int, **maze_options: Unpack[MazeOptions]) -> "Maze":
        """A maze with no walls.

        >>> print(Maze.blank(2, 3).with_walls([(0, 1)]))
        S#.
        ..G
        """
        from ratmaze._maze_builders import maze_on_grid

        rows, cols = checks.size(rows, cols)
        check_options(maze_options)
        checks.bit("wall", maze_options.get("wall", 1))
        return maze_on_grid(Grid(rows, cols, frame_flat(bytes(rows * cols), cols)), maze_options)

    @classmethod
    def from_rooms(
        cls, rooms: Iterable[Iterable[Iterable[str]]], **maze_options: Unpack[MazeOptions]
    ) -> "Maze":
        """A carved maze from rows of rooms, each the letters of its open sides: R, D, L and U.

        Room ``(r, c)`` becomes cell ``(2 * r + 1, 2 * c + 1)``, and the options speak of cells.
        An open outer side is a door. Exactly two doors are the ends that are not given, in
        reading order; with no door, those are the first and the last room. It takes linear time.

        :raises MazeValueError: For neighbours that disagree on the side between them, another
            letter, or ragged or empty rows.
        :raises MazeTypeError: If `rooms` is not rows of rooms, or for ``wall``.

        >>> print(Maze.from_rooms([["UR", "LD"], ["R", "ULD"]]))
        #S###
        #...#
        ###.#
        #...#
        ###G#
        """
        from ratmaze._core.rooms import carve_rooms
        from ratmaze._maze_builders import maze_from_drawing

        check_options(maze_options)
        if "wall" in maze_options:
            raise MazeTypeError("wall= is for a grid, not for rooms; drop it")
        return maze_from_drawing(carve_rooms(rooms), maze_options)

    @classmethod
    def from_costs(cls, costs: Rows, **maze_options: Any) -> "Maze":
        """A maze from costs alone, with a wall wherever a cost is 0, negative or infinite.

        That is how tcod, python-pathfinding and pyastar2d keep their maps.

        :raises MazeValueError: For a cost that is NaN, or no number, with its position.

        >>> maze = Maze.from_costs([[1, 0, 1], [1, 5, 1]])
        >>> maze.to_lists(), shortest_path(maze).cost
        ([[0, 1, 0], [0, 0, 0]], 7)
        """
        from ratmaze._maze_builders import maze_from_walls

        check_options(maze_options, already_read=True)
        walls, maze_options["costs"] = walls_among(costs)
        return maze_from_walls(walls, cast(MazeOptions, maze_options))

    @property
    def rows(self) -> int:
        """The number of rows."""
        return self._moves.grid.rows

    @property
    def cols(self) -> int:
        """The number of columns."""
        return self._moves.grid.cols

    @property
    def shape(self) -> tuple[int, int]:
        """``(rows, cols)``."""
        return self.rows, self.cols

    @property
    def diagonals(self) -> Diagonals:
        """The rule for diagonal moves."""
        return self._moves.rules.diagonals

    @property
    def directions(self) -> tuple[Direction, ...] | None:
        """The only directions allowed, clockwise from the right; ``None`` if none were named."""
        ways = self._moves.rules.directions
        return None if ways is None else directions_in(ways)

    @property
    def diagonal_cost(self) -> float:
        """What a diagonal move multiplies the cost of its cell by."""
        return self._moves.rules.diagonal_cost

    @property
    def wrap(self) -> Wrap:
        """Which edges are joined."""
        return self._moves.rules.wrap

    @property
    def portals(self) -> dict[Position, Position]:
        """A new dict from each portal's entrance to its exit, in reading order."""
        position = self._moves.grid.position
        return {position(a): position(b) for a, b in self._moves.rules.portals}

    @property
    def costs(self) -> tuple[tuple[float, ...], ...] | None:
        """The rows of costs, with 0 on walls, made anew on each use; ``None`` without costs."""
        grid, costs = self._moves.grid, self._moves.costs
        return tuple(map(tuple, grid.unframe(costs.by_cell))) if costs else None

    @property
    def open_count(self) -> int:
        """The number of open cells."""
        return open_count(self._moves.grid)

    def is_open(self, position: PositionLike) -> bool:
        """Whether a position is an open cell; false off the grid."""
        # Users' searches call this in their inner loops, so a plain pair takes no further call.
        row, col = position if type(position) in PAIR_TYPES and len(position) == 2 else (None, None)
        if not type(row) is int is type(col):
            row, col = as_position("position", position)
        grid = self._moves.grid
        inside = 0 <= row < grid.rows and 0 <= col < (cols := grid.cols)
        return inside and not grid.cells[(row + 1) * (cols + 2) + col + 1]

    def neighbors(self, position: PositionLike) -> list[Position]:
        """The cells one legal move away, clockwise from the right and then through a portal.

        There are none unless the cell is open.
        """
        return self._moves.neighbors(position)

    def move_cost(self, source: PositionLike, target: PositionLike) -> float:
        """The cost of one move; an error if it is not legal."""
        moves, grid = self._moves, self._moves.grid
        source, target = as_position("source", source), as_position("target", target)
        if ends.is_open(grid, source) and ends.is_open(grid, target):
            entered = grid.cell(*target)
            if move := moves.between(grid.cell(*source), entered):
                return moves.cell_cost(entered) * move[1]
        raise MazeValueError(
            f"{tuple(source)} to {tuple(target)} is not a legal move; see maze.neighbors()"
        )

    def open_cells(self) -> Iterator[Position]:
        """Every open cell, in reading order."""
        grid = self._moves.grid
        return positions_of(compress(count(), grid.cells.translate(SWAP_WALLS)), grid.width)

    def to_lists(self) -> list[list[int]]:
        """New rows of 0 for open and 1 for wall. ``numpy.asarray(maze)`` gives the same."""
        grid = self._moves.grid
        return list(map(list, grid.unframe(grid.cells)))

    def replace(self, **options: Unpack[Changes]) -> "Maze":
        """A maze with other ends, rules or costs: what is omitted stays, and ``None`` clears.

        It takes the keywords of :class:`Maze` but for ``wall``. The walls and the tables that
        searches cache from them are shared, so new ends take constant time.

        >>> Maze.blank(9, 9).replace(start=(4, 4), goal=None)
        <Maze 9 x 9, start (4, 4), no goal>
        """
        check_options(options, already_read=True)
        moves = apply_options(self._moves, options)
        start = ends.checked_start(moves.grid, options.get("start", self.start))
        goals = ends.checked_goals(moves.grid, options.get("goal", self.goals))
        if (dropped := moves.grid.dropped_ends) and not dropped.keys().isdisjoint(options):
            dropped = {name: end for name, end in dropped.items() if name not in options}
            moves = attrs.evolve(moves, grid=attrs.evolve(moves.grid, dropped_ends=dropped))
        return assemble_maze(moves, start, goals)

    def with_walls(self, positions: Positions) -> "Maze":
        """A maze with these cells walled, less any portal on them.

        It takes about as long as copying the cells and the costs, and keeps what it can of the
        tables that searches have cached.

        :raises MazeValueError: For an end, or a position off the grid.
        """
        from ratmaze._edits import changes
        from ratmaze._edits.positions import positions_to_edit

        grid = self._moves.grid
        walls = positions_to_edit(positions, self._moves.grid)
        if walled := {self.start, *self.goals}.intersection(walls):
            end = min(map(tuple, filter(None, walled)))
            name = "start" if end == self.start else "goal"
            raise MazeValueError(
                f"cannot wall {end}, an end of the maze; first clear it with "
                f"replace({name}=None), or move it with replace({name}=(row, col))"
            )
        cells = [ends.checked_cell(grid, "wall", position) for position in walls]
        return self._with_moves(changes.with_walls(self._moves, cells))

    def without_walls(self, positions: Positions, cost: float | None = None) -> "Maze":
        """A maze with these walls opened, each at `cost`. Open cells keep their cost.

        A wall has no cost to go back to, so on a maze with costs, `cost` must be given. It takes
        as long as :meth:`with_costs`.
        """
        from ratmaze._edits import changes
        from ratmaze._edits.positions import positions_to_edit

        moves = self._moves
        walls = positions_to_edit(positions, self._moves.grid)
        if cost is None and moves.costs:
            raise MazeValueError("this maze has costs, so pass the cost= of the opened cells")
        cells = [ends.checked_cell(moves.grid, "wall", position) for position in walls]
        return self._with_moves(changes.without_walls(moves, cells, 1 if cost is None else cost))

    def with_costs(self, costs: Mapping[Any, float]) -> "Maze":
        """A maze with these open cells repriced. Without costs before, the other cells cost 1.

        It takes as long as :meth:`with_walls`, and keeps as much, but for the first cost among
        small whole ones that is a fraction or past 255.

        :param costs: A mapping of positions to the price of entering each: finite and above 0.
        :raises MazeValueError: For a bad cost, or a position that is not an open cell.

        >>> Maze.blank(2, 3).with_costs({(0, 1): 5, (1, 1): 2}).costs
        ((1, 5, 1), (1, 2, 1))
        """
        from ratmaze._edits import changes

        advice = ", as in {(0, 1): 5}; for rows of costs, call replace(costs=...)"
        checks.instance("costs", costs, Mapping, advice)  # type: ignore[type-abstract]
        grid, name = self._moves.grid, "repriced cell"
        advice = ", or open it with without_walls(position, cost=...)"
        prices = {
            ends.checked_open_cell(grid, name, as_position(name, position), advice): cost
            for position, cost in costs.items()
        }
        return self._with_moves(changes.with_costs(self._moves, prices))

    def inflated(self, *, radius: float | None = None, size: Sequence[int] | None = None) -> "Maze":
        """The maze as a larger unit finds it, with a wall wherever that unit cannot stand.

        An end or a portal that is covered is dropped. The walls grow across an edge that wraps.

        :param radius: Wall each cell within this distance of a wall, centre to centre. The edge of
            the grid is not a wall. A wall's corner lies 0.71 from its centre, so add that to the
            radius of a round unit that must not touch one.
        :param size: Instead, wall each cell where a unit of so many ``(rows, cols)``, with its top
            left there, would meet a wall or leave the grid. Such a unit pays only for that cell.

        >>> print(Maze.blank(3, 7).with_walls((1, 3)).inflated(radius=1))
        S..#...
        ..###..
        ...#..G
        """
        from ratmaze._edits import changes, inflation

        grid = Grid(self.rows, self.cols, inflation.inflated_cells(self._moves, radius, size))
        start = self.start if self.start and ends.is_open(grid, self.start) else None
        goals = tuple(goal for goal in self.goals if ends.is_open(grid, goal))
        dropped = dict(self._moves.grid.dropped_ends)
        if self.start and not start:
            dropped["start"] = self.start
        if self.goals and not goals:
            dropped["goal"] = self.goals[0]
        grid = attrs.evolve(grid, dropped_ends=dropped)
        return assemble_maze(changes.with_more_walls(self._moves, grid), start, goals)

    def _with_moves(self, moves: Moves) -> "Maze":
        return assemble_maze(moves, self.start, self.goals)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return grid_array(self._moves.grid.cells, self._moves.grid.width, dtype, copy)

    def __repr__(self) -> str:
        facts = [f"Maze {self.rows} x {self.cols}"]
        facts.append(f"start {tuple(self.start)}" if self.start else "no start")
        if len(self.goals) == 1:
            facts.append(f"goal {tuple(self.goals[0])}")
        else:
            facts.append(f"{len(self.goals)} goals" if self.goals else "no goal")
        portals = len(self._moves.rules.portals)
        wording = {
            "diagonals": f"diagonals {self.diagonals}",
            "directions": f"only {' '.join(way.name for way in self.directions or ())}",
            "diagonal_cost": f"diagonal cost {self.diagonal_cost:g}",
            "wrap": f"wrap {self.wrap}",
            "portals": checks.counted(portals, "portal"),
            "costs": "with costs",
        }
        facts += [words for name, words in wording.items() if name in self._moves.active_options]
        return f"<{', '.join(facts)}>"

    def __str__(self) -> str:
        from ratmaze import render

        return render.text(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """Hypothesis and IPython print this, so a small maze is code that can be pasted."""
        from ratmaze._maze_as_code import as_code

        printer.text(as_code(self) if self.rows * self.cols <= _MOST_CELLS_AS_CODE else repr(self))

    if not TYPE_CHECKING:  # so that a type checker still reports these mistakes
        goal = WrongAttribute("it may have several goals, so use maze.goals or maze.goals[0]")
        end = WrongAttribute("use maze.goals, or maze.goals[0]")
        grid = WrongAttribute("use maze.to_lists() for rows of 0 and 1, or numpy.asarray(maze)")
        width = WrongAttribute("use maze.cols")
        height = WrongAttribute("use maze.rows")
        solve = WrongAttribute("call ratmaze.solve(maze), or ratmaze.shortest_path(maze)")
        __dir__ = real_attributes

        def __getitem__(self, index):
            raise MazeTypeError(
                "a Maze cannot be indexed or looped over; use maze.is_open((row, col)) for one "
                "cell, maze.open_cells() for the open ones, or maze.to_lists() for its rows"
            )


# The rest of the package makes mazes, and looks inside them, through these functions alone.


def moves_of(maze: Maze) -> Moves:
    """All of a maze but its ends; an error for anything that is not a maze."""
    if not isinstance(maze, Maze):
        checks.instance("maze", maze, Maze, "; pass Maze(grid), parse(text) or solution.maze")
    return maze._moves  # noqa: SLF001


def grid_of(maze: Maze) -> Grid:
    return moves_of(maze).grid


def start_cell(maze: Maze) -> int:
    grid = grid_of(maze)
    if maze.start is None:
        raise ends.missing_end(grid, "start")
    return grid.cell(*maze.start)


def problem_of(maze: Maze) -> Problem:
    """What a search works on; an error if an end is unset."""
    moves, start, goals = moves_of(maze), maze.start, maze.goals
    grid = moves.grid
    if start is None or not goals:
        raise ends.missing_ends(grid, start, goals)
    # Every search begins here, so one goal takes no loop.
    cells = (grid.cell(goals[0][0], goals[0][1]),) if len(goals) == 1 else starmap(grid.cell, goals)
    return new_problem((grid, moves, grid.cell(start[0], start[1]), frozenset(cells)))


def maze_of(moves: Moves, start: PositionLike | None, goal: Positions | None) -> Maze:
    """A maze with just these ends, and no default for one that is None."""
    grid = moves.grid
    return assemble_maze(moves, ends.checked_start(grid, start), ends.checked_goals(grid, goal))


def assemble_maze(moves: Moves, start: Position | None, goals: tuple[Position, ...]) -> Maze:
    maze = object.__new__(Maze)
    maze.__attrs_init__(moves, start, goals)
    return maze
