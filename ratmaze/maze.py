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

_MAX_CELLS_AS_CODE = 1024


@attrs.frozen(init=False, repr=False)
class Maze(NotebookPicture):
    """A rectangle of wall and open cells, with its ends, its rules of movement and its costs.

    A maze is immutable and hashable, and two mazes with the same contents are equal. It takes about
    one byte per cell, and has at most 100 million cells. Every solver and every query supports
    every combination of these options.

    :param grid: Rows of 0 and 1: lists, tuples, bytes, any iterable of rows, or a 2-D array. It
        is copied.
    :param start: Where paths begin. The default is the top-left corner or, if the maze has a solid
        outer wall, the corner inside that wall. If the default is a wall or a goal, the start
        stays unset.
    :param goal: One position, or several; a path may end at any of them. The default is the
        bottom-right corner, with the same rules as for `start`.
    :param wall: The value that marks a wall: 1 or 0.
    :param diagonals: When a diagonal move is allowed: ``"never"``, ``"both-open"``, ``"one-open"``
        or ``"always"``. A diagonal move passes between two cells. ``"both-open"`` needs both of
        them to be open, and ``"one-open"`` needs at least one.
    :param directions: The only directions allowed, as :class:`Direction` members or letters such
        as ``"RD"``. If you include a diagonal, also pass `diagonals`.
    :param diagonal_cost: A diagonal move costs this times the cost of the cell that it enters. It
        is from 1 to 2, and √2 by default. If it is 1 or 2 and all cell costs are integers, the
        cost of a path is an ``int``.
    :param wrap: ``"horizontal"`` joins the left edge to the right, ``"vertical"`` joins the top to
        the bottom, and ``"both"`` does both. Diagonal moves wrap too, if `diagonals` allows them.
    :param portals: A mapping from entrances to exits, which must be open cells. Each portal adds a
        one-way move, which costs as much as entering its exit. If two moves join the same two
        cells, only the cheaper one counts. A move from a cell to itself is ignored.
    :param costs: The cost (or weight) of entering each cell, as rows in the shape of the grid. On
        open cells it must be finite and above 0. On walls it is ignored.
    :raises MazeValueError: If a cell is not 0 or 1, the grid is empty, or its rows differ in
        length. If a cost or a rule is not valid. If an end or a portal is outside the grid or on a
        wall.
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
        if isinstance(getattr(grid, "maze", None), Maze):  # a Solution also converts to an array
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
        """A carved maze from rows of rooms. A room is the letters of its open sides: R, D, L, U.

        Room ``(r, c)`` becomes cell ``(2 * r + 1, 2 * c + 1)``. Positions in the options are cells,
        not rooms. An open side on the border is a door. If there are exactly two doors, they are
        the default start and goal, in reading order. If there is no door, the defaults are the
        first room and the last. It takes linear time.

        :raises MazeValueError: If two neighboring rooms disagree about the side between them, a
            letter is unknown, or the rows are empty or differ in length.
        :raises MazeTypeError: If `rooms` is not rows of rooms, or if you pass ``wall``.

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

        That is how tcod, python-pathfinding and pyastar2d store their maps.

        :raises MazeValueError: If a cost is NaN or not a number. The message gives its position.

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
        mask = self._moves.rules.directions
        return None if mask is None else directions_in(mask)

    @property
    def diagonal_cost(self) -> float:
        """A diagonal move costs this times the cost of the cell that it enters."""
        return self._moves.rules.diagonal_cost

    @property
    def wrap(self) -> Wrap:
        """Which edges are joined."""
        return self._moves.rules.wrap

    @property
    def portals(self) -> dict[Position, Position]:
        """A new dict from each portal's entrance to its exit, in reading order."""
        position = self._moves.grid.position
        return {
            position(entrance): position(exit_) for entrance, exit_ in self._moves.rules.portals
        }

    @property
    def costs(self) -> tuple[tuple[float, ...], ...] | None:
        """The rows of costs, with 0 on walls, or ``None``. Each access builds the rows again."""
        grid, costs = self._moves.grid, self._moves.costs
        return tuple(map(tuple, grid.unframe(costs.by_cell))) if costs else None

    @property
    def open_count(self) -> int:
        """The number of open cells."""
        return open_count(self._moves.grid)

    def is_open(self, position: PositionLike) -> bool:
        """Whether a position is an open cell. It is false outside the grid."""
        # Users' searches call this in their inner loops, so a plain pair avoids further calls.
        row, col = position if type(position) in PAIR_TYPES and len(position) == 2 else (None, None)
        if type(row) is not int or type(col) is not int:
            row, col = as_position("position", position)
        grid = self._moves.grid
        cols = grid.cols
        inside = 0 <= row < grid.rows and 0 <= col < cols
        return inside and not grid.cells[(row + 1) * (cols + 2) + col + 1]

    def neighbors(self, position: PositionLike) -> list[Position]:
        """The cells one legal move away, clockwise from the right. A portal's exit is last.

        The list is empty if the position is a wall or outside the grid.
        """
        return self._moves.neighbors(position)

    def move_cost(self, source: PositionLike, target: PositionLike) -> float:
        """The cost of one move.

        :raises MazeValueError: If the move is not legal.
        """
        moves, grid = self._moves, self._moves.grid
        source, target = as_position("source", source), as_position("target", target)
        if ends.is_open(grid, source) and ends.is_open(grid, target):
            entered = grid.cell(*target)
            if move := moves.between(grid.cell(*source), entered):
                _, length, _ = move
                return moves.cell_cost(entered) * length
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
        """A copy of the maze with other ends, rules or costs.

        It takes the keywords of :class:`Maze`, except ``wall``. An option that you omit keeps its
        value, and ``None`` clears it. The copy shares the walls and what searches have cached about
        them, so changing the ends takes constant time.

        >>> Maze.blank(9, 9).replace(start=(4, 4), goal=None)
        <Maze 9 x 9, start (4, 4), no goal>
        """
        check_options(options, already_read=True)
        moves = apply_options(self._moves, options)
        start = ends.checked_start(moves.grid, options.get("start", self.start))
        goals = ends.checked_goals(moves.grid, options.get("goal", self.goals))
        dropped = moves.grid.dropped_ends
        if dropped and not dropped.keys().isdisjoint(options):
            # This end is set or cleared on purpose, so errors must no longer blame inflated().
            dropped = {name: end for name, end in dropped.items() if name not in options}
            moves = attrs.evolve(moves, grid=attrs.evolve(moves.grid, dropped_ends=dropped))
        return assemble_maze(moves, start, goals)

    def with_walls(self, positions: Positions) -> "Maze":
        """A copy of the maze with walls at these positions. Any portal on them is removed.

        It takes about as long as copying the cells and the costs. What searches have cached is
        kept where possible.

        :raises MazeValueError: If a position is the start, a goal, or outside the grid.
        """
        from ratmaze._edits import arguments, changes

        grid = self._moves.grid
        walls = arguments.positions_to_edit(positions, self._moves.grid)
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
        """A copy of the maze with the walls at these positions opened.

        Cells that are already open do not change. It is as fast as :meth:`with_costs`.

        :param cost: The cost of each opened cell. A maze with costs needs it, because a wall does
            not remember an earlier cost. Otherwise the default is 1.
        """
        from ratmaze._edits import arguments, changes

        moves = self._moves
        walls = arguments.positions_to_edit(positions, self._moves.grid)
        if cost is None and moves.costs:
            raise MazeValueError("this maze has costs, so pass the cost= of the opened cells")
        cells = [ends.checked_cell(moves.grid, "wall", position) for position in walls]
        return self._with_moves(changes.without_walls(moves, cells, 1 if cost is None else cost))

    def with_costs(self, costs: Mapping[Any, float]) -> "Maze":
        """A copy of the maze with new costs on these open cells.

        If the maze had no costs, the other cells cost 1. It is as fast as :meth:`with_walls`, and
        keeps the same caches. There is one exception. Costs are stored as bytes while all are
        integers up to 255. The first edit that adds a fraction or a larger cost must convert them
        all, so it is slower.

        :param costs: A mapping from positions to the cost of entering each: finite and above 0.
        :raises MazeValueError: If a cost is not valid, or a position is not an open cell.

        >>> Maze.blank(2, 3).with_costs({(0, 1): 5, (1, 1): 2}).costs
        ((1, 5, 1), (1, 2, 1))
        """
        from ratmaze._edits import changes

        advice = ", as in {(0, 1): 5}; for rows of costs, call replace(costs=...)"
        checks.instance("costs", costs, Mapping, advice)  # type: ignore[type-abstract]
        grid = self._moves.grid
        name = "position"
        advice = ", or open it with without_walls(position, cost=...)"
        costs_by_cell = {
            ends.checked_open_cell(grid, name, as_position(name, position), advice): cost
            for position, cost in costs.items()
        }
        return self._with_moves(changes.with_costs(self._moves, costs_by_cell))

    def inflated(self, *, radius: float | None = None, size: Sequence[int] | None = None) -> "Maze":
        """A maze for a unit larger than one cell, with a wall wherever that unit does not fit.

        This is also called obstacle inflation. An end or a portal that becomes a wall is removed.
        The walls also grow across an edge that wraps. Pass either `radius` or `size`.

        :param radius: For a round unit. Each cell within this distance of a wall becomes a wall,
            measured from centre to centre. The edge of the grid is not a wall. A wall's corner is
            0.71 from its centre, so add that to the radius if the unit must not touch a wall.
        :param size: For a rectangular unit of ``(rows, cols)`` cells, whose position is its
            top-left cell. A cell becomes a wall if the unit there would cover a wall or leave the
            grid. A move costs only what the top-left cell costs.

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
            "directions": f"only {' '.join(direction.name for direction in self.directions or ())}",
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
        """Hypothesis and IPython print this, so a small maze is shown as code to paste."""
        from ratmaze._maze_as_code import as_code

        printer.text(as_code(self) if self.rows * self.cols <= _MAX_CELLS_AS_CODE else repr(self))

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


# Only these functions touch the private fields of a Maze. The rest of the package calls them.


def moves_of(maze: Maze) -> Moves:
    """Everything in a maze except its ends. Anything that is not a maze gets an error."""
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
    """What a search works on. A maze that lacks an end gets an error."""
    moves, start, goals = moves_of(maze), maze.start, maze.goals
    grid = moves.grid
    if start is None or not goals:
        raise ends.missing_ends(grid, start, goals)
    # Every search begins here, so a single goal has a fast path.
    cells = (grid.cell(goals[0][0], goals[0][1]),) if len(goals) == 1 else starmap(grid.cell, goals)
    return new_problem((grid, moves, grid.cell(start[0], start[1]), frozenset(cells)))


def maze_of(moves: Moves, start: PositionLike | None, goal: Positions | None) -> Maze:
    """A maze with exactly these ends, which are checked. An end of None stays unset."""
    grid = moves.grid
    return assemble_maze(moves, ends.checked_start(grid, start), ends.checked_goals(grid, goal))


def assemble_maze(moves: Moves, start: Position | None, goals: tuple[Position, ...]) -> Maze:
    """A maze from parts that are already checked."""
    maze = object.__new__(Maze)
    maze.__attrs_init__(moves, start, goals)
    return maze
