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
    """The moves with these cells walled, less any portal that has an end among them."""
    changed = {cell: 0 for cell in cells if moves.grid.cells[cell] == OPEN}
    if not changed:
        return moves
    grid = _grid_with(moves.grid, changed, WALL)
    return Moves(
        grid,
        _without_walled_portals(grid, moves.rules),
        moves.costs and with_cell_costs(moves.costs, changed),
    )


def with_more_walls(moves: Moves, grid: Grid) -> Moves:
    """The same, for a whole grid in which every old wall still stands."""
    costs = moves.costs and without_wall_costs(moves.costs, grid.cells)
    return Moves(grid, _without_walled_portals(grid, moves.rules), costs)


def _without_walled_portals(grid: Grid, rules: Rules) -> Rules:
    portals = [(a, b) for a, b in rules.portals if grid.cells[a] == grid.cells[b] == OPEN]
    return rules._replace(portals=tuple(portals)) if rules.portals else rules


def without_walls(moves: Moves, cells: Iterable[int], cost: object) -> Moves:
    """The moves with these walls opened at a cost, which gives costs to a maze that had none."""
    changed = [cell for cell in cells if moves.grid.cells[cell] == WALL]
    if not changed:
        return moves
    prices = dict.fromkeys(changed, checked_cost(cost, changed[0], moves.grid))
    return Moves(_grid_with(moves.grid, changed, OPEN), moves.rules, _costs_with(moves, prices))


def with_costs(moves: Moves, costs: Mapping[int, object]) -> Moves:
    """The moves with these open cells repriced, on the same grid and so with its tables."""
    prices = {cell: checked_cost(cost, cell, moves.grid) for cell, cost in costs.items()}
    exact = moves.costs.rounded_integers if moves.costs else {}
    changed = {x: price for x, price in prices.items() if price != exact.get(x, moves.cell_cost(x))}
    return Moves(moves.grid, moves.rules, _costs_with(moves, changed)) if changed else moves


def _costs_with(moves: Moves, prices: Mapping[int, float]) -> Costs | None:
    if not moves.costs and set(prices.values()) == {1}:
        return None
    return with_cell_costs(moves.costs or _unit_costs(moves.grid), prices)


@cached
def _unit_costs(grid: Grid) -> Costs:
    return Costs(grid.cells.translate(SWAP_WALLS), 1, 1)


def _grid_with(grid: Grid, changed: Collection[int], value: int) -> Grid:
    cells = bytearray(grid.cells)
    for cell in changed:
        cells[cell] = value
    tables = grid.cache.after_edit(list(changed))
    return Grid(grid.rows, grid.cols, bytes(cells), grid.dropped_ends, tables)
