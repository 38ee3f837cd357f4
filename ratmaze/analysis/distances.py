"""Distance maps: the least cost from a few cells to all the others, or from all to a few."""

from array import array
from collections.abc import (
    Container,
    ItemsView,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
    Set,
    ValuesView,
)
from functools import cached_property
from math import inf
from typing import Any

import attrs

from ratmaze._core.costs import MAX_COST, TIE_TOLERANCE
from ratmaze._core.ends import checked_open_cell
from ratmaze._core.grid import Grid
from ratmaze._guards import checks
from ratmaze._notebook import NotebookPicture
from ratmaze._search.fields import Field, flood
from ratmaze.cells import CellPath, cell_of, new_array, positions_of
from ratmaze.errors import MazeValueError, UnreachableError
from ratmaze.geometry import Position, PositionLike, Positions, as_position, as_positions
from ratmaze.maze import Maze, grid_of, moves_of, start_cell

_AVOID_NOTHING = ()  # a test with ``is`` finds this default, and skips the checks


@attrs.frozen(repr=False, eq=False, slots=False)
class DistanceMap(Mapping[Position, float], NotebookPicture):
    """A read-only mapping from each reachable position to its least cost, in reading order.

    :func:`distances` makes it. Looking up any other position raises :class:`UnreachableError`,
    which is a ``KeyError``. To avoid that, test with ``in``, or use ``get``.

    ``numpy.asarray`` gives the grid of costs as floats, with ``inf`` for each cell that is not in
    the map. An integer `dtype` that cannot hold those values is refused.

    ``print`` gives the grid of costs, with ``#`` for a wall and ``.`` for an open cell that is not
    in the map. Costs that are not integers are rounded there.
    """

    #: The maze that was measured.
    maze: Maze
    _field: Field
    _backward: bool

    @cached_property
    def _grid(self) -> Grid:
        return grid_of(self.maze)

    @cached_property
    def _cells(self) -> Sequence[int]:
        return array("i", self._field.reached())

    def _find(self, position: object) -> int | None:
        grid = self._grid
        cell = cell_of(position, grid.width)
        return cell if cell < len(grid.cells) and self._field.has(cell) else None

    def _cell(self, position: object) -> int:
        cell = self._find(position)
        if cell is None:
            raise UnreachableError(
                f"{checks.show(position)} is not in this distance map: it is not an open cell, has "
                "no route, or costs more than max_cost; test with `position in distance_map`"
            )
        return cell

    def __getitem__(self, position: PositionLike) -> float:
        return self._field.cost(self._cell(position))

    def __contains__(self, position: object) -> bool:
        return self._find(position) is not None

    def __iter__(self) -> Iterator[Position]:
        return positions_of(self._cells, self._grid.width)

    def __len__(self) -> int:
        return len(self._cells)

    def values(self) -> ValuesView[float]:
        """The costs."""
        return _Values(self, self._field, self._cells)

    def items(self) -> ItemsView[Position, float]:
        """The pairs of position and cost."""
        return _Items(self)

    def path(self, position: PositionLike) -> CellPath:
        """A cheapest path in travel order: from a source to here, or from here to a target."""
        cells = list(self._field.path_to_source(self._cell(position)))
        if not self._backward:
            cells.reverse()
        return CellPath(cells, self._grid.width, moves_of(self.maze))

    def next_step(
        self, position: PositionLike, *, avoid: Positions = _AVOID_NOTHING
    ) -> Position | None:
        """The next position toward the nearest source or target; ``None`` if this is one.

        :param avoid: Cells not to step onto, such as those where other units stand. The result is
            then the best other step that comes nearer, or ``None`` if there is none. A set or a
            dict is not copied, so a large one takes no extra time.

        >>> chase = distances(Maze.blank(2, 2), to=(1, 1))
        >>> chase.next_step((0, 0), avoid={(0, 1)}), chase.next_step((0, 0), avoid=[(0, 1), (1, 0)])
        (Position(row=1, col=0), None)
        """
        avoided = () if avoid is _AVOID_NOTHING else _as_container("avoid", avoid)
        cell = self._cell(position)
        parent = self._field.step_back(cell)
        if parent is None:
            return None
        best = self._grid.position(parent)
        if best not in avoided:
            return best
        others = map(self._grid.position, self._nearer_neighbors(cell))
        return next((other for other in others if other not in avoided), None)

    def _nearer_neighbors(self, cell: int) -> list[int]:
        """The neighbors with a lower cost than a cell, by the total cost of going through each."""
        field = self._field
        moves = moves_of(self.maze)
        threshold = field.cost(cell)
        if not isinstance(threshold, int):
            # Rounding must not make a neighbor look nearer when it is equally far.
            threshold -= max(abs(threshold), moves.min_cell_cost) * TIE_TOLERANCE
        totals = {}
        for step, length, _ in moves.leaving(cell, backward=not self._backward):
            neighbor = cell + step
            neighbor_cost = field.cost(neighbor) if field.has(neighbor) else inf
            if neighbor_cost < threshold:
                entered = neighbor if self._backward else cell
                totals[neighbor] = neighbor_cost + length * moves.cell_cost(entered)
        return sorted(totals, key=totals.__getitem__)

    @cached_property
    def farthest(self) -> Position:
        """The position with the highest cost. If several tie, the first in reading order."""
        if not self:
            raise MazeValueError("this distance map is empty: it has no source within max_cost")
        highest = max(self.values())
        threshold = highest if isinstance(highest, int) else highest - abs(highest) * TIE_TOLERANCE
        index = next(index for index, cost in enumerate(self.values()) if cost >= threshold)
        return self._grid.position(self._cells[index])

    def to_lists(self) -> list[list[float | None]]:
        """The costs as a new list of rows, with ``None`` for each cell that is not in the map."""
        grid = self._grid
        flat: list[float | None] = [None] * len(grid.cells)
        for cell, cost in zip(self._cells, self.values(), strict=True):
            flat[cell] = cost
        return grid.unframe(flat)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy  # only NumPy calls this method, so it is loaded already

        framed = self._field.as_array(numpy).reshape(-1, self._grid.width)
        return new_array(framed[1:-1, 1:-1], dtype, copy)

    def __str__(self) -> str:
        grid = self._grid
        entries = ["#" if is_wall else "." for is_wall in grid.cells]
        for cell, text in zip(self._cells, _format_costs(list(self.values())), strict=True):
            entries[cell] = text
        width = max(map(len, entries))
        rows = grid.unframe([entry.rjust(width) for entry in entries])
        return "\n".join(map(" ".join, rows))

    def __repr__(self) -> str:
        return f"<DistanceMap: {len(self):,} cells, up to {max(self.values(), default=0):.10g}>"


def _format_costs(costs: list[float]) -> Iterable[str]:
    """Integers in full. Floats get a common number of decimals, so that their points line up."""
    if all(isinstance(cost, int) for cost in costs):
        return map(str, costs)
    sizes = [abs(cost) for cost in costs if cost]
    if max(sizes, default=0) >= 1e9 or min(sizes, default=1) < 0.01:
        return (f"{cost:.3g}" for cost in costs)  # two decimals would hide some, or be too long
    return (f"{cost:.2f}" for cost in costs)


# The inherited views would make each position, only to look it up again.
class _Values(ValuesView[float]):
    def __init__(self, mapping: DistanceMap, field: Field, cells: Sequence[int]) -> None:
        super().__init__(mapping)
        self._field = field
        self._cells = cells

    def __iter__(self) -> Iterator[float]:
        return self._field.costs(self._cells)


class _Items(ItemsView[Position, float]):
    _mapping: DistanceMap

    def __iter__(self) -> Iterator[tuple[Position, float]]:
        return zip(self._mapping, self._mapping.values(), strict=True)


def field_of(distance_map: DistanceMap) -> Field:
    """A distance map's costs by cell number, for use inside the package."""
    return distance_map._field  # noqa: SLF001


def distances(
    maze: Maze,
    *,
    sources: Positions | Mapping[Any, float] | None = None,
    to: Positions | Mapping[Any, float] | None = None,
    max_cost: float | None = None,
) -> DistanceMap:
    """The least cost from the nearest of `sources` to each cell, or from each to the nearest `to`.

    Where every move costs 1, this is Lee's algorithm: a breadth-first flood that writes in each
    cell its number of steps. Otherwise it is Dijkstra's algorithm. It takes O(n) time for n cells,
    or O(n log n) with costs or diagonals.

    `sources` and `to` can give different results if some moves are one-way. They also can with
    costs, since a move's cost comes from the cell that it enters. The maze's goals are ignored.

    :param sources: One position or several; by default, the maze's start. A mapping gives each a
        starting value, any finite number, which is added to the cost of the paths from it. An
        empty collection gives an empty map.
    :param to: Like `sources`, but for the costs of travel to these positions.
    :param max_cost: Leave out the cells that cost more. It may be negative, but then it must not
        be below the lowest starting value.
    :raises MazeValueError: If both `sources` and `to` are given, or if a position in them is not
        an open cell.

    >>> chase = distances(Maze([[0, 0, 0], [1, 1, 0]]), to=(1, 2))
    >>> print(chase)
    3 2 1
    # # 0
    >>> chase.to_lists()
    [[3, 2, 1], [None, None, 0]]
    >>> chase[0, 0], chase.next_step((0, 0))
    (3, Position(row=0, col=1))
    """
    moves = moves_of(maze)
    if sources is not None and to is not None:
        raise MazeValueError("distances go from sources= or toward to=; pass only one of them")
    is_backward = to is not None
    name, given = ("to", to) if is_backward else ("sources", sources)
    values = {start_cell(maze): 0.0} if given is None else _starting_values(moves.grid, name, given)
    are_integers = not any(value % 1 for value in values.values())
    number = int if are_integers else float
    values = {cell: number(values[cell]) for cell in sorted(values)}

    limit = inf
    if max_cost is not None:
        lowest = min(0, min(values.values(), default=-inf))
        limit = checks.within("max_cost", max_cost, lowest, inf)
        if limit > 1e308:  # it may be an integer that is too large for a float
            limit = inf
        elif moves.tolerance or not are_integers:
            limit += (abs(limit) + abs(lowest)) * TIE_TOLERANCE
    if not values:
        # `flood` needs a source. One whose value is above the limit gives an empty map.
        values = {moves.grid.cell(0, 0): 1}
        limit = 0
    return DistanceMap(maze, flood(moves, values, is_backward, limit), is_backward)


def _as_container(name: str, positions: Any) -> Container[Position]:
    """Check positions for use with ``in``.

    In a set or a mapping, only the first member is checked. A game passes the same large set once
    for each unit, and checking it all would take quadratic time.
    """
    if not isinstance(positions, Set | Mapping):
        return as_positions(name, positions)
    as_position(f"each member of {name}", next(iter(positions), (0, 0)))
    return positions


def _starting_values(grid: Grid, name: str, given: Any) -> dict[int, float]:
    if not isinstance(given, Mapping):
        positions = as_positions(name, given, grid.rows * grid.cols)
        return {checked_open_cell(grid, name, position): 0 for position in positions}
    values = {}
    for key, value in given.items():
        position = as_position(name, key)
        if type(value) not in (int, float) or not -MAX_COST <= value <= MAX_COST:
            value = checks.within(f"the value of {tuple(position)}", value, -MAX_COST, MAX_COST)
        values[checked_open_cell(grid, name, position)] = value
    return values
