"""The least cost between some cells and all the others."""

from array import array
from collections.abc import ItemsView, Iterator, Mapping, Sequence, ValuesView
from functools import cached_property
from math import inf

import attrs

from ratmaze._core import checks
from ratmaze._core.grid import TIE
from ratmaze._search.fields import Field, flood
from ratmaze.cells import CellPath, cell_of, position_of, positions_of
from ratmaze.errors import MazeValueError, UnreachableError
from ratmaze.geometry import Position, PositionLike, Positions, as_positions
from ratmaze.maze import Maze, as_maze


@attrs.frozen(repr=False, eq=False, slots=False)
class DistanceMap(Mapping[Position, float]):
    """A read-only mapping of each reachable position, in reading order, to its least cost.

    :func:`distances` makes it. A position that it does not hold raises
    :class:`UnreachableError`, a ``KeyError``; test with ``in``, or use ``get``.
    """

    #: The maze that was measured.
    maze: Maze
    _field: Field
    _backward: bool

    @cached_property
    def _cells(self) -> Sequence[int]:
        return array("i", self._field.reached())

    def _find(self, position: object) -> int | None:
        grid = self.maze._grid
        cell = cell_of(position, grid.width)
        return cell if cell < len(grid.cells) and self._field.has(cell) else None

    def _cell(self, position: object) -> int:
        cell = self._find(position)
        if cell is None:
            raise UnreachableError(
                f"{checks.show(position)} is not in this distance map: it is no open cell, has no "
                "route, or is past max_cost; test with `position in distance_map`"
            )
        return cell

    def __getitem__(self, position: PositionLike) -> float:
        return next(self._field.costs([self._cell(position)]))

    def __contains__(self, position: object) -> bool:
        return self._find(position) is not None

    def __iter__(self) -> Iterator[Position]:
        return positions_of(self._cells, self.maze._grid.width)

    def __len__(self) -> int:
        return len(self._cells)

    def values(self) -> ValuesView[float]:
        """The costs."""
        return _Values(self)

    def items(self) -> ItemsView[Position, float]:
        """The pairs of position and cost."""
        return _Items(self)

    def path(self, position: PositionLike) -> CellPath:
        """A cheapest path in travel order: from a source to here, or from here to a target."""
        way = list(self._field.way_back(self._cell(position)))
        return CellPath(way if self._backward else way[::-1], self.maze._grid.width)

    def next_step(self, position: PositionLike) -> Position | None:
        """The neighbour on the way to the nearest source or target; ``None`` once on it."""
        cell = self._field.step_back(self._cell(position))
        return None if cell is None else position_of(cell, self.maze._grid.width)

    @cached_property
    def farthest(self) -> Position:
        """The position of the greatest cost; of several, the first in reading order."""
        most = max(self.values())
        index = next(i for i, cost in enumerate(self.values()) if most - cost <= most * TIE)
        return position_of(self._cells[index], self.maze._grid.width)

    def to_lists(self) -> list[list[float | None]]:
        """New rows of costs, with ``None`` where the map holds none."""
        grid = self.maze._grid
        flat: list[float | None] = [None] * len(grid.cells)
        for cell, cost in zip(self._cells, self.values(), strict=True):
            flat[cell] = cost
        return grid.unframe(flat)

    def __repr__(self) -> str:
        return f"<DistanceMap: {len(self):,} cells, up to {max(self.values()):.10g}>"

    def _repr_svg_(self) -> str:
        from ratmaze.render.vector import preview

        return preview(self)


# The inherited views would make each position, only to look it up again.
class _Values(ValuesView[float]):
    _mapping: DistanceMap

    def __iter__(self) -> Iterator[float]:
        return self._mapping._field.costs(self._mapping._cells)


class _Items(ItemsView[Position, float]):
    _mapping: DistanceMap

    def __iter__(self) -> Iterator[tuple[Position, float]]:
        return zip(self._mapping, self._mapping.values(), strict=True)


def distances(
    maze: Maze,
    *,
    sources: Positions | None = None,
    to: Positions | None = None,
    max_cost: float | None = None,
) -> DistanceMap:
    """The least cost from the nearest of `sources` to each cell, or from each to the nearest `to`.

    With costs the two differ, since a move pays for the cell that it enters. The maze's goals play
    no part. It takes linear time, times a logarithm with costs or diagonals.

    :param sources: One position or several; by default, the maze's start.
    :param to: One position or several, in place of `sources`.
    :param max_cost: Leave out the cells that cost more.
    :raises MazeValueError: For both `sources` and `to`, or one that is not an open cell.

    >>> chase = distances(Maze([[0, 0, 0], [1, 1, 0]]), to=(1, 2))
    >>> chase.to_lists()
    [[3, 2, 1], [None, None, 0]]
    >>> chase[0, 0], chase.next_step((0, 0))
    (3, Position(row=0, col=1))
    """
    maze = as_maze(maze)
    if sources is not None and to is not None:
        raise MazeValueError("distances go from sources= or toward to=; pass only one of them")
    name, given = ("sources", sources) if to is None else ("to", to)
    if given is None:
        cells = [maze._start_cell()]
    else:
        cells = sorted({maze._open_cell(name, position) for position in as_positions(name, given)})
    if not cells:
        raise MazeValueError(f"{name} is empty; pass at least one position")
    limit = inf if max_cost is None else checks.within("max_cost", max_cost, 0, inf)
    limit = inf if limit > 1e308 else limit * (1 + TIE)
    backward = to is not None
    return DistanceMap(maze, flood(maze._grid, cells, backward, limit), backward)
