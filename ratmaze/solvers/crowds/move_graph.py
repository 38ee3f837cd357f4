"""The maze as the crowd planners see it: a graph of cell numbers, and the units on it."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from ratmaze._core.caching import Memo
from ratmaze.analysis.distances import distances, field_of
from ratmaze.geometry import Position
from ratmaze.maze import Maze, grid_of

#: Infinity as an integer. It is a tick that never comes, and also the distance to a goal that
#: cannot be reached.
NEVER = 10**9

#: The cell that a move leaves, and the cell that it enters.
Move: TypeAlias = tuple[int, int]
#: The cell of one unit at each tick, up to its last arrival. It stays on its goal after that.
Path: TypeAlias = list[int]


class Unit(NamedTuple):
    start: int
    goal: int
    #: The fewest moves from each cell to the goal if there were no other units, or NEVER. It is
    #: the heuristic of every search here.
    distance: Mapping[int, int]

    @property
    def min_steps(self) -> int:
        return self.distance[self.start]


class MoveGraph:
    """The legal moves of a maze, and which of them collide.

    The moves from a cell are computed when they are first needed, and then cached.
    """

    def __init__(self, maze: Maze) -> None:
        # Every move takes one tick, so a diagonal must count as 1 in the distances.
        self._maze = maze if maze.diagonals == "never" else maze.replace(diagonal_cost=1)
        self._grid = grid_of(maze)
        self._portals = maze.portals
        #: Maps cell -> neighbor -> conflicts. The conflicts are the moves that another unit may not
        #: make in the same tick as the move from that cell to that neighbor.
        self.exits: Mapping[int, dict[int, list[Move]]] = Memo(self._exits_of)

    def unit(self, start: Position, goal: Position) -> Unit:
        to_goal = field_of(distances(self._maze, to=goal))

        def distance_from(cell: int) -> int:
            return int(to_goal.cost(cell)) if to_goal.has(cell) else NEVER

        return Unit(self._grid.cell(*start), self._grid.cell(*goal), Memo(distance_from))

    def _exits_of(self, cell: int) -> dict[int, list[Move]]:
        here = self._grid.position(cell)
        exits = {}
        for there in self._maze.neighbors(here):
            neighbor = self._grid.cell(there.row, there.col)
            exits[neighbor] = [(neighbor, cell)]  # two units may not swap places
            if self._is_diagonal(here, there):
                exits[neighbor] += self._crossing_moves(here, there)
        return exits

    def _is_diagonal(self, here: Position, there: Position) -> bool:
        """Whether a legal move is diagonal. A move through a portal crosses nothing."""
        return here.row != there.row and here.col != there.col and self._portals.get(here) != there

    def _crossing_moves(self, here: Position, there: Position) -> list[Move]:
        """The moves along the other diagonal of the same four cells."""
        one_side = Position(here.row, there.col)
        other_side = Position(there.row, here.col)
        return [
            (self._grid.cell(*source), self._grid.cell(*target))
            for source, target in [(one_side, other_side), (other_side, one_side)]
            if self._is_diagonal(source, target)
        ]
