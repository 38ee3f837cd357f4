"""Make a maze's `Moves` again with other walls or costs, in about the time of a copy."""

from collections.abc import Collection, Iterable, Mapping

from ratmaze._core.caching import cached
from ratmaze._core.costs import (
    Costs,
    checked_cost,
)
from ratmaze._core.grid import OPEN, SWAP_WALLS, WALL, Grid
from ratmaze._core.moves import Moves
from ratmaze._core.rules import Rules
from ratmaze._edits.cost_storage import with_cell_costs, without_wall_costs


def with_walls(moves: Moves, cells: Iterable[int]) -> Moves:
    """Turn these cells into walls, and remove any portal that starts or ends on one."""
    new_costs = {cell: 0 for cell in cells if moves.grid.cells[cell] == OPEN}
    if not new_costs:
        return moves
    grid = _grid_with(moves.grid, new_costs.keys(), WALL)
    costs = with_cell_costs(moves.costs, new_costs) if moves.costs else None
    return Moves(grid, _without_walled_portals(grid, moves.rules), costs)


def with_more_walls(moves: Moves, grid: Grid) -> Moves:
    """Like `with_walls`, but from a whole new grid, which must contain every old wall."""
    costs = without_wall_costs(moves.costs, grid.cells) if moves.costs else None
    return Moves(grid, _without_walled_portals(grid, moves.rules), costs)


def without_walls(moves: Moves, cells: Iterable[int], cost: object) -> Moves:
    """Open these walls. A `cost` other than 1 gives costs to a maze that had none."""
    opened = [cell for cell in cells if moves.grid.cells[cell] == WALL]
    if not opened:
        return moves
    new_costs = dict.fromkeys(opened, checked_cost(cost, opened[0], moves.grid))
    return Moves(_grid_with(moves.grid, opened, OPEN), moves.rules, _costs_with(moves, new_costs))


def with_costs(moves: Moves, costs: Mapping[int, object]) -> Moves:
    """Give these open cells new costs. The grid is shared, and so is its cache."""
    exact_integers = moves.costs.rounded_integers if moves.costs else {}
    new_costs = {}
    for cell, given in costs.items():
        cost = checked_cost(given, cell, moves.grid)
        if cost != exact_integers.get(cell, moves.cell_cost(cell)):
            new_costs[cell] = cost
    if not new_costs:
        return moves
    return Moves(moves.grid, moves.rules, _costs_with(moves, new_costs))


def _without_walled_portals(grid: Grid, rules: Rules) -> Rules:
    portals = [
        (entrance, exit_)
        for entrance, exit_ in rules.portals
        if grid.cells[entrance] == grid.cells[exit_] == OPEN
    ]
    return rules._replace(portals=tuple(portals)) if rules.portals else rules


def _costs_with(moves: Moves, new_costs: Mapping[int, float]) -> Costs | None:
    if not moves.costs and set(new_costs.values()) == {1}:
        return None
    return with_cell_costs(moves.costs or _unit_costs(moves.grid), new_costs)


@cached
def _unit_costs(grid: Grid) -> Costs:
    """A cost of 1 on every open cell."""
    return Costs(grid.cells.translate(SWAP_WALLS), 1, 1)


def _grid_with(grid: Grid, changed: Collection[int], value: int) -> Grid:
    """A copy of the grid in which the changed cells hold `value`: OPEN or WALL."""
    cells = bytearray(grid.cells)
    for cell in changed:
        cells[cell] = value
    cache = grid.cache.after_edit(list(changed))
    return Grid(grid.rows, grid.cols, bytes(cells), grid.dropped_ends, cache)
